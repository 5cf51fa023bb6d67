//! A predicate's words, as a message cites them.

use acec_drs::{Keyword, Modal};
use acec_engine::Value;
use acec_lower::logic::{Modifier, Predicate, Word};
use acec_stdlib::vocabulary::{Inflection, inflect};

use crate::reasoning::usage::claims::{Sense, lemma};

/// Such as "cannot enter", "is rejected" or "the fee of".
pub fn spoken(predicate: &Predicate, sense: Sense) -> String {
    let word = lemma(predicate).map_or("", |it| it);
    let modal = match (sense, predicate.modals.first()) {
        (Sense::Denied, Some(Modal::Can)) => Some("cannot".to_owned()),
        (Sense::Denied, Some(&modal)) | (Sense::Forbidden(modal), _) => {
            Some(format!("{} not", modal.keyword()))
        }
        (Sense::Affirmed, Some(modal)) => Some(modal.keyword().to_owned()),
        (Sense::Affirmed | Sense::Denied, None) => None,
    };
    let complement = match &predicate.word {
        Word::Verb { .. } if word == "be" => Some(String::new()),
        Word::Verb { .. } => None,
        Word::Noun(_) => Some(indefinite(word)),
        Word::NounOf(_) => Some(format!("{} of", indefinite(word))),
        Word::Adjective { .. } | Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => {
            Some(word.to_owned())
        }
    };
    let said = match (modal, complement, sense == Sense::Denied) {
        (Some(modal), None, _) => format!("{modal} {word}"),
        (Some(modal), Some(complement), _) => format!("{modal} be {complement}"),
        (None, None, true) => format!("does not {word}"),
        (None, None, false) => inflect(word, Inflection::ThirdSingular),
        (None, Some(complement), true) => format!("is not {complement}"),
        (None, Some(complement), false) => format!("is {complement}"),
    };
    said.trim_end().to_owned()
}

/// Such as "the status of X is Cancelled".
pub fn valued(attribute: &Predicate, value: &Value) -> String {
    let value = match value {
        Value::Symbol(name) if name.starts_with(char::is_uppercase) => name.to_string(),
        Value::Symbol(name) => format!("p:{name}"),
        Value::Text(text) => format!("\"{text}\""),
        other => other.to_string(),
    };
    format!(
        "the {} of X is {value}",
        lemma(attribute).map_or("", |it| it)
    )
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect()
}

pub fn indefinite(noun: &str) -> String {
    let sounds_as_consonant = ["use", "uni", "eu", "one"]
        .iter()
        .any(|it| noun.starts_with(it));
    match noun.starts_with(['a', 'e', 'i', 'o', 'u']) && !sounds_as_consonant {
        true => format!("an {noun}"),
        false => format!("a {noun}"),
    }
}

/// Such as "from … to …".
pub fn modifiers(modifiers: &[&Modifier]) -> String {
    let words = modifiers.iter().map(|modifier| match modifier {
        Modifier::Preposition(preposition) => {
            format!("{} …", acec_stdlib::time::spoken(preposition))
        }
        Modifier::Adverb(adverb, _) => adverb.to_string(),
        Modifier::Asked(word) => word.keyword().to_owned(),
    });
    Vec::from_iter(words).join(" ")
}

/// Such as "may park in …".
pub fn qualified(predicate: &Predicate) -> String {
    let added = modifiers(&Vec::from_iter(&predicate.modifiers));
    format!("{} {added}", spoken(predicate, Sense::Affirmed))
        .trim_end()
        .to_owned()
}
