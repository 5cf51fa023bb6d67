//! How messages speak of lexicon entries.

use acec_stdlib::vocabulary::Inflection;

use crate::lexicon::{Entry, Gender, WordClass};
use crate::words::{PartOfSpeech, inflection};

/// An entry's part in a sentence, in a message's words.
pub(super) fn describe(entry: &Entry) -> &'static str {
    match (entry.kind.class(), inflection(entry.kind)) {
        (_, Some(Inflection::Participle)) => "a passive verb",
        (WordClass::IntransitiveVerb, _) => "a verb with no object",
        (WordClass::TransitiveVerb, _) => "a verb with one object",
        (WordClass::DitransitiveVerb, _) if entry.preposition.is_some() => {
            "a verb with an object and a preposition"
        }
        (WordClass::DitransitiveVerb, _) => "a verb with two objects",
        (WordClass::TransitiveAdjective, _) => "an adjective with an object",
        (WordClass::Noun, None) => "a noun",
        _ => entry.kind.description(),
    }
}

/// Entries as a help line shows them.
pub(super) fn declarations<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> String {
    let entries: Vec<_> = entries.into_iter().map(Entry::to_string).collect();
    format!("`{}`", entries.join(" "))
}

/// The prefix that gives a word this entry's class, if one does.
pub(super) fn prefix(entry: &Entry) -> Option<&'static str> {
    Some(match (PartOfSpeech::of(entry.kind), entry.gender) {
        (PartOfSpeech::Noun, Gender::Neuter | Gender::Open) => "n",
        (PartOfSpeech::Noun, Gender::Human) => "h",
        (PartOfSpeech::Noun, Gender::Masculine) => "m",
        (PartOfSpeech::Noun, Gender::Feminine) => "f",
        (PartOfSpeech::Verb, _) => "v",
        (PartOfSpeech::Adjective | PartOfSpeech::Adverb, _) => "a",
        (PartOfSpeech::Name | PartOfSpeech::Unit | PartOfSpeech::Preposition, _) => return None,
    })
}
