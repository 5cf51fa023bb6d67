//! From a DRS back to ACE.
//!
//! [`layout`] regroups the conditions into what phrases say: things, verbs and operators over
//! scopes. A [`Speaker`] then words them from left to right. It tries the wording that a person
//! would choose, and backs up to a plainer one where that would move a condition to another box.

mod anaphors;
mod clauses;
mod layout;
mod nouns;
mod phrase;
mod questions;
mod regroup;
mod relatives;
mod sentences;
mod speaker;
mod terms;
mod verbs;
mod words;

use acec_drs::Drs;

use self::layout::Layout;
use self::speaker::{Speaker, Style};
use self::words::Words;
use crate::{Lexicon, Options};

/// Says a DRS in ACE, one sentence to a line. `None` if it finds no wording.
///
/// The text is not read back. A lemma with no entry is inflected by rule, or gets a prefix under
/// `exact_lexicon`.
pub fn verbalise(drs: &Drs, lexicon: &Lexicon, options: Options) -> Option<String> {
    say(
        &Layout::of(drs),
        Words::new(lexicon, options),
        Style::Natural,
    )
}

/// As [`verbalise`], but a stated negation reads "It is false that …".
pub fn verbalise_denial(drs: &Drs, lexicon: &Lexicon, options: Options) -> Option<String> {
    say(
        &Layout::of(drs),
        Words::new(lexicon, options),
        Style::Denying,
    )
}

fn say(layout: &Layout, words: Words, style: Style) -> Option<String> {
    Speaker::new(layout, words, style).text()
}
