//! What a DRS does not keep of the way in which a policy is written.

use acec_drs::{Atom, Condition, Discourse, Drs, Number, Referent, Symbol, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::values::hundredfold;

/// Where a policy's owner writes a hyphen, "the" or a percentage.
#[derive(Clone, Debug, Default)]
pub struct Habits {
    /// Pairs of words with a hyphen between them, as `pair` spells them.
    hyphenated: FxHashSet<String>,
    /// The words after "has" and "have", among them each verb that is written in the perfect.
    after_have: FxHashSet<String>,
    /// The nouns that are written as "the fee of an order".
    attributes: FxHashSet<Symbol>,
    /// Those among them that are given as "the fee of an order is $5".
    given: FxHashSet<Symbol>,
    /// The nouns that are given a value with no owner: "the threshold is $500".
    particulars: FxHashSet<Symbol>,
    /// The attributes that are given or compared as percentages.
    in_percent: FxHashSet<Symbol>,
    /// The fractions that are written as percentages: in a calculation, and in a comparison.
    shares: FxHashSet<Number>,
    thresholds: FxHashSet<Number>,
}

/// Two words, the same in the singular and the plural.
fn pair(first: &str, second: &str) -> String {
    let [first, second] = [first, second].map(|it| it.trim_end_matches('s'));
    format!("{first}-{second}").to_lowercase()
}

/// Whether a sentence writes this number as a percentage.
fn has_as_percentage(sentence: &str, number: &Number) -> bool {
    // A row such as `| 0 | 0% |` has the same number in both ways.
    if sentence.starts_with('|') && !number.is_real() {
        return false;
    }
    let signs = ["%", "percent", "per cent"].into_iter();
    let mut ends = signs.flat_map(|it| sentence.match_indices(it));
    ends.any(|(end, _)| {
        let mut words =
            (sentence[..end].trim_end()).rsplit(|c: char| !c.is_ascii_digit() && c != '.');
        let written = words.next().and_then(Number::parse);
        written.is_some_and(|it| it.as_str().trim_end_matches(".0") == hundredfold(number))
    })
}

impl Habits {
    pub fn of(discourse: &Discourse) -> Self {
        let text = discourse.source.text();
        let written = |number| {
            let span = discourse.sentence(number)?.span;
            text.get(span.start..span.end)
        };
        Self::of_parts(text, &discourse.drs, &discourse.definites, &written)
    }

    /// `written` gives the text of the sentence that has a number.
    pub(crate) fn of_parts<'t>(
        text: &str,
        drs: &Drs,
        definites: &[Referent],
        written: &dyn Fn(u32) -> Option<&'t str>,
    ) -> Self {
        let mut habits = Self::default();
        habits.note_hyphens(text);
        habits.note_perfects(text);
        let (mut nouns, mut owned) = (FxHashMap::default(), FxHashMap::default());
        drs.visit(&mut |condition| match condition {
            Condition::Atom(Atom::Object(it), _) => drop(nouns.insert(it.referent, &it.noun)),
            Condition::Atom(Atom::Of { owned: it, .. }, _) => {
                owned.extend((it.as_referent()).and_then(|it| Some((it, *nouns.get(&it)?))))
            }
            _ => {}
        });
        let definite = definites.iter().filter_map(|it| owned.get(it));
        habits.attributes.extend(definite.map(|it| (*it).clone()));
        let outermost = FxHashSet::from_iter(&drs.referents);
        // "The rate" of "From 2015-01-01, the rate is 15%" is an attribute, though it has no owner.
        let mut subjects = FxHashMap::default();
        drs.visit(&mut |condition| match condition {
            Condition::Atom(
                Atom::Predicate {
                    event,
                    verb,
                    arguments,
                },
                _,
            ) if &**verb == "be"
                && matches!(arguments[..], [_, Term::Number(..) | Term::Cell(_)]) =>
            {
                subjects.extend(arguments[0].as_referent().map(|it| (*event, it)))
            }
            Condition::Atom(
                Atom::Preposition {
                    event, preposition, ..
                },
                _,
            ) if acec_stdlib::time::dates(preposition) || &**preposition == "in" => owned.extend(
                subjects
                    .get(event)
                    .and_then(|it| Some((*it, *nouns.get(it)?))),
            ),
            _ => {}
        });
        let attribute = |term: &Term| Some((*owned.get(&term.as_referent()?)?).clone());
        drs.visit(&mut |condition| {
            let Condition::Atom(atom, place) = condition else {
                return;
            };
            let sentence = written(place.sentence);
            let percentage = |term: &Term| match term {
                Term::Number(it, None) if has_as_percentage(sentence?, it) => Some(it.clone()),
                _ => None,
            };
            let sides = match atom {
                Atom::Formula { left, right, .. } => vec![left, right],
                Atom::Predicate { verb, .. } if &**verb == "be" => atom.terms(),
                _ => return,
            };
            let fraction = |term: &Term| percentage(term).filter(Number::is_real);
            if sides.iter().any(|it| percentage(it).is_some()) {
                (habits.in_percent).extend(sides.iter().filter_map(|it| attribute(it)));
                (habits.thresholds).extend(sides.iter().filter_map(|it| fraction(it)));
            }
            for side in sides.iter().filter(|it| matches!(it, Term::Expression(..))) {
                side.visit(&mut |term| habits.shares.extend(fraction(term)));
            }
            if matches!(atom, Atom::Predicate { .. }) && sides.len() == 2 {
                habits.attributes.extend(attribute(sides[0]));
                if let [Term::Referent(it), Term::Number(..) | Term::Date(_)] = sides[..]
                    && !owned.contains_key(it)
                    && outermost.contains(it)
                {
                    habits
                        .particulars
                        .extend(nouns.get(it).map(|it| (*it).clone()));
                }
                let is_kind = sides[1]
                    .as_referent()
                    .is_some_and(|it| nouns.get(&it).is_some_and(|it| &***it != "something"));
                habits
                    .given
                    .extend(attribute(sides[0]).filter(|_| !is_kind));
            }
        });
        habits
    }

    fn note_hyphens(&mut self, text: &str) {
        for word in text.split(|c: char| !c.is_alphabetic() && c != '-') {
            let parts = word.split('-').filter(|it| !it.is_empty());
            let pairs = parts.clone().zip(parts.skip(1));
            self.hyphenated.extend(pairs.map(|(a, b)| pair(a, b)));
        }
    }

    fn note_perfects(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_alphabetic());
        let words = words.filter(|it| !matches!(*it, "" | "not"));
        let pairs = words.clone().zip(words.skip(1));
        let after_have = pairs.filter(|it| matches!(it.0, "has" | "have"));
        (self.after_have).extend(after_have.map(|it| it.1.to_owned()));
    }

    pub fn extend(&mut self, other: &Self) {
        self.after_have.extend(other.after_have.iter().cloned());
        self.hyphenated.extend(other.hyphenated.iter().cloned());
        self.attributes.extend(other.attributes.iter().cloned());
        self.particulars.extend(other.particulars.iter().cloned());
        self.given.extend(other.given.iter().cloned());
        self.in_percent.extend(other.in_percent.iter().cloned());
        self.shares.extend(other.shares.iter().cloned());
        self.thresholds.extend(other.thresholds.iter().cloned());
    }

    /// Whether the attribute is given or compared as a percentage.
    pub fn is_in_percent(&self, attribute: &str) -> bool {
        self.in_percent.contains(attribute)
    }

    pub(super) fn is_hyphenated(&self, first: &str, second: &str) -> bool {
        self.hyphenated.contains(&pair(first, second))
    }

    pub(super) fn is_perfect(&self, participle: &str) -> bool {
        self.after_have.contains(participle)
    }

    pub(super) fn is_attribute(&self, noun: &str) -> bool {
        self.attributes.contains(noun)
    }

    pub(super) fn is_particular(&self, noun: &str) -> bool {
        self.particulars.contains(noun)
    }

    pub(super) fn is_given(&self, noun: &str) -> bool {
        self.given.contains(noun)
    }

    pub(super) fn is_share(&self, number: &Number) -> bool {
        self.shares.contains(number)
    }

    pub(super) fn is_threshold(&self, number: &Number) -> bool {
        self.thresholds.contains(number)
    }
}
