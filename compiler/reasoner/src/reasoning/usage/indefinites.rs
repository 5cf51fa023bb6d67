//! The subjects that stand for one thing, though they read as a whole kind.

use acec_drs::{Atom, Condition, Discourse, Object, Place, Referent, Term};
use acec_engine::{Symbol, Value};
use acec_lower::{Site, Unit};
use acec_stdlib::messages::GENERIC;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{is_among, tokens};
use crate::reading::statements::visit_atoms;

/// How many sentences of a block are reported for one noun.
const MAX_PER_NOUN: usize = 5;

/// A subject that stands for one thing, and that no later sentence takes up.
pub struct Indefinite {
    pub noun: Symbol,
    pub site: Site,
    pub subject: Subject,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// "A claim".
    Bare,
    /// "A late claim", or "the fee of a claim".
    Narrowed,
    /// "Alcohol", which is a name because of its capital.
    Capital,
}

pub fn indefinites(discourse: &Discourse, unit: &Unit) -> Vec<Indefinite> {
    let mut found = capitals(discourse, unit);
    if !unit.survey.has_unnamed {
        return found;
    }
    let mut sentences = FxHashMap::<u32, Vec<(&Atom, u32)>>::default();
    let mut outermost = FxHashSet::<Referent>::from_iter(discourse.drs.referents.iter().copied());
    for condition in &discourse.drs.conditions {
        if let Condition::Default(inner) = condition {
            outermost.extend(&inner.referents);
        }
    }
    let mut last_use = FxHashMap::<Referent, u32>::default();
    visit_atoms(&discourse.drs, |atom, place| {
        for referent in atom.terms().into_iter().filter_map(Term::as_referent) {
            let last = last_use.entry(referent).or_default();
            *last = place.sentence.max(*last);
        }
        if opening(discourse, place.sentence).is_some() {
            let atoms = sentences.entry(place.sentence).or_default();
            atoms.push((atom, place.token.unwrap_or(u32::MAX)));
        }
    });
    let mut sentences = Vec::from_iter(sentences);
    sentences.sort_by_key(|it| it.0);
    let mut counts = FxHashMap::<&Symbol, usize>::default();
    for (sentence, atoms) in &sentences {
        let Some((object, token, subject)) = subject(discourse, *sentence, atoms) else {
            continue;
        };
        let is_taken_up = last_use
            .get(&object.referent)
            .is_some_and(|it| it > sentence);
        let allowed = discourse
            .sentence(*sentence)
            .map_or(&[][..], |it| &it.allowed);
        if is_taken_up
            || !outermost.contains(&object.referent)
            || allowed.iter().any(|it| **it == *GENERIC.id)
        {
            continue;
        }
        let count = counts.entry(&object.noun).or_default();
        *count += 1;
        if *count <= MAX_PER_NOUN {
            found.push(Indefinite {
                noun: object.noun.clone(),
                site: unit.site(Place {
                    sentence: *sentence,
                    token: Some(token),
                }),
                subject,
            });
        }
    }
    found
}

/// The position of the article that opens a sentence, after any clause number and "by default".
fn opening(discourse: &Discourse, sentence: u32) -> Option<usize> {
    let is_lead =
        |it: &str| !it.starts_with(char::is_alphabetic) || is_among(it, &["by", "default"]);
    let (at, word) = tokens(discourse, sentence)
        .enumerate()
        .find(|it| !is_lead(it.1))?;
    is_among(word, &["a", "an", "the"]).then_some(at)
}

/// The noun after the first "a" of a sentence, with its token, if that stands before every verb.
fn subject<'a>(
    discourse: &Discourse,
    sentence: u32,
    atoms: &[(&'a Atom, u32)],
) -> Option<(&'a Object, u32, Subject)> {
    let words = Vec::from_iter(tokens(discourse, sentence));
    let start = opening(discourse, sentence)?;
    let article = start
        + words[start..]
            .iter()
            .position(|it| is_among(it, &["a", "an"]))?;
    let objects = atoms.iter().filter_map(|(atom, token)| match atom {
        Atom::Object(object) if *token as usize > article => Some((object, *token)),
        _ => None,
    });
    let (object, token) = objects.min_by_key(|it| it.1)?;
    let follows = words.get(token as usize).copied().unwrap_or("");
    let is_narrowed = article > start
        || token as usize > article + 2
        || is_among(
            follows,
            &["who", "that", "which", "whose", "of", "'", "'s", "’s"],
        );
    let (mut says_little, own) = (!is_narrowed, Term::Referent(object.referent));
    for (atom, at) in atoms {
        match atom {
            Atom::Predicate {
                verb, arguments, ..
            } => {
                let has_name = arguments.iter().any(|it| matches!(it, Term::Named(_)));
                let is_named = &**verb == "be" && has_name && arguments.contains(&own);
                if is_named || *at as usize <= article {
                    return None;
                }
                says_little &= arguments.len() == 1;
            }
            Atom::Preposition { preposition, .. } => {
                says_little &= !is_among(preposition, &["after", "before", "until", "within"])
            }
            _ => {}
        }
    }
    // "A man waits" tells a story, whoever else is a man.
    let subject = if is_narrowed {
        Subject::Narrowed
    } else {
        Subject::Bare
    };
    (!says_little).then_some((object, token, subject))
}

/// The names that only ever open a sentence, and that no sentence gives a noun.
fn capitals(discourse: &Discourse, unit: &Unit) -> Vec<Indefinite> {
    let mut opening = Vec::new();
    for (thing, sentence) in &unit.things {
        let first = || tokens(discourse, *sentence).find(|it| it.starts_with(char::is_alphabetic));
        if let Value::Symbol(name) = thing
            && name.ends_with(char::is_lowercase)
            && first() == Some(name)
        {
            opening.push((thing, name, *sentence));
        }
    }
    if opening.is_empty() {
        return Vec::new();
    }
    let mut particular = FxHashSet::default();
    for fact in &unit.facts {
        particular.extend(
            fact.values
                .iter()
                .skip(usize::from(fact.predicate.word.noun().is_none())),
        );
    }
    let unexplained = opening.into_iter().filter(|it| !particular.contains(it.0));
    let as_noun = |(_, name, sentence): (_, &Symbol, u32)| Indefinite {
        noun: name.to_lowercase().into(),
        site: unit.site(Place {
            sentence,
            token: None,
        }),
        subject: Subject::Capital,
    };
    unexplained.map(as_noun).collect()
}
