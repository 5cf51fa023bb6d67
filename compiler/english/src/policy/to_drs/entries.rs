//! The lexicon entries for the words of a DRS, with which its answers are worded.

use acec_drs::{Atom, Condition, Drs, NounClass, Symbol, Term};
use acec_stdlib::vocabulary::{Inflection, inflect};
use rustc_hash::FxHashSet;

use crate::lexicon::{Entry, Gender, Kind};
use crate::policy::words::Dictionary;
use crate::policy::words::classes::{GAUGES, head};
use acec_stdlib::units;

/// `definite_names` are those that the text writes with "the".
pub(crate) fn entries(
    drs: &Drs,
    definite_names: &FxHashSet<Symbol>,
    dictionary: &mut Dictionary,
) -> Vec<Entry> {
    let (mut seen, mut words) = (FxHashSet::default(), Vec::new());
    let mut note = |kind: Kind, lemma: &Symbol| {
        if seen.insert((kind, lemma.clone())) {
            words.push((kind, lemma.clone()));
        }
    };
    drs.visit(&mut |condition| {
        let Condition::Atom(atom, _) = condition else {
            return;
        };
        match atom {
            Atom::Object(object) if &*object.noun == "something" => {}
            Atom::Object(object) if object.class == NounClass::Mass => {
                note(Kind::NounMass, &object.noun)
            }
            Atom::Object(object) => note(Kind::NounSingular, &object.noun),
            Atom::Property(it) => note(
                if it.complement.is_some() {
                    Kind::TransitiveAdjective
                } else {
                    Kind::Adjective
                },
                &it.adjective,
            ),
            Atom::Predicate {
                verb, arguments, ..
            } if &**verb != "be" => {
                note(
                    [
                        Kind::IntransitivePlural,
                        Kind::TransitivePlural,
                        Kind::DitransitivePlural,
                    ][arguments.len() - 1],
                    verb,
                );
            }
            Atom::Adverb { adverb, .. } => note(Kind::Adverb, adverb),
            Atom::Preposition { preposition, .. } => note(Kind::Preposition, preposition),
            _ => {}
        }
        for term in atom.terms() {
            term.visit(&mut |term| match term {
                Term::Named(name) if definite_names.contains(name) => {
                    note(Kind::DefiniteNameSingular, name)
                }
                Term::Named(name) => note(Kind::NameSingular, name),
                Term::Number(_, Some(unit)) => note(Kind::UnitSingular, unit),
                _ => {}
            });
        }
    });
    let mut entries = Vec::new();
    for (kind, lemma) in words {
        // Symbols, currencies and the units that convert have their own spellings.
        if kind == Kind::UnitSingular
            && (units::find(&lemma).is_some() || !is_counted(&lemma, dictionary))
        {
            continue;
        }
        let inflected: &[_] = match kind {
            Kind::UnitSingular => &[(Kind::UnitPlural, Inflection::Plural)],
            Kind::NounSingular => &[(Kind::NounPlural, Inflection::Plural)],
            Kind::IntransitivePlural => &[(Kind::IntransitiveSingular, Inflection::ThirdSingular)],
            Kind::TransitivePlural => &[
                (Kind::TransitiveSingular, Inflection::ThirdSingular),
                (Kind::TransitiveParticiple, Inflection::Participle),
            ],
            Kind::DitransitivePlural => &[
                (Kind::DitransitiveSingular, Inflection::ThirdSingular),
                (Kind::DitransitiveParticiple, Inflection::Participle),
            ],
            _ => &[],
        };
        let is_noun = matches!(kind, Kind::NounSingular | Kind::NounMass);
        let gender = is_noun
            .then(|| dictionary.senses(head(&lemma)).gender)
            .flatten()
            .unwrap_or(Gender::Open);
        entries.push(Entry::new(kind, lemma.clone(), lemma.clone()).with_gender(gender));
        let form = |(kind, inflection): &(Kind, Inflection)| {
            Entry::new(*kind, inflect(&lemma, *inflection), lemma.clone()).with_gender(gender)
        };
        entries.extend(inflected.iter().map(form));
    }
    entries
}

/// Whether a unit is a word with a plural, as "degree" is.
fn is_counted(unit: &str, dictionary: &mut Dictionary) -> bool {
    let plural = dictionary.senses(&inflect(head(unit), Inflection::Plural));
    let is_word = unit.len() > 3
        && unit.chars().all(|it| it.is_lowercase() || it == '-')
        && !GAUGES.has(unit);
    is_word && !plural.is_guessed && (plural.unit.is_some() || plural.plural.is_some())
}
