//! Says that a text uses one guessed word in two ways.

use acec_drs::{Diagnostic, Location};
use acec_stdlib::messages;

use crate::advice::entries::declarations;
use crate::lexicon::Entry;
use crate::words::PartOfSpeech;

pub(super) fn two_parts_of_speech(
    entry: &Entry,
    here: Location,
    other: PartOfSpeech,
    there: Location,
) -> Diagnostic {
    let (one, other) = (
        PartOfSpeech::of(entry.kind).description(),
        other.description(),
    );
    let lemma = &entry.lemma;
    let message = format!("`{lemma}` is guessed to be {one} here and {other} elsewhere");
    Diagnostic::new(messages::GUESS_CONFLICT, message)
        .at(here)
        .label(there, format!("{other} here"))
        .help(format!("if both are meant, declare this one: `{entry}`"))
}

pub(super) fn two_genders(entry: &Entry, here: Location, there: Location) -> Diagnostic {
    let message = format!(
        "`{}` is guessed to be both a person and a thing",
        entry.lemma
    );
    Diagnostic::new(messages::GUESS_CONFLICT, message)
        .label(there, "this says the opposite")
        .at(here)
        .help(format!(
            "if it can be either, declare {}",
            declarations([entry])
        ))
}
