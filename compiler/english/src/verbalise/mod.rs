//! From a DRS back to ACE.
//!
//! [`layout`] regroups the conditions into what phrases say: things, verbs and operators over
//! scopes. A [`Speaker`] then words them from left to right. It tries the wording that a person
//! would choose, and backs up to a plainer one where that would move a condition to another box.

mod anaphors;
mod clauses;
mod complements;
mod layout;
mod nouns;
mod phrase;
mod quantifiers;
mod questions;
mod regroup;
mod relatives;
mod sentences;
mod speaker;
mod terms;
mod text_tests;
mod verbs;
mod words;

pub(crate) use words::{article, quoted};

use acec_drs::Drs;
pub(crate) use terms::tightness;

use self::layout::Layout;
use self::speaker::{Speaker, Style};
use self::words::{Prefixes, Words};
use crate::lexicon::Lexicon;
use crate::options::Options;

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

/// The ways to say a DRS, from the most natural to the most explicit. Each is worded only when it
/// is asked for, and may equal an earlier one.
pub(crate) fn wordings<'a>(
    drs: &'a Drs,
    lexicon: &'a Lexicon,
    options: Options,
) -> impl Iterator<Item = String> + 'a {
    let layout = Layout::of(drs);
    let usual = Words::new(lexicon, options);
    let ways = [
        (Style::Natural, usual.prefixes),
        (Style::Natural, Prefixes::Unlisted),
        (Style::Plain, usual.prefixes),
        (Style::Plain, Prefixes::Unlisted),
        (Style::Plain, Prefixes::All),
    ];
    ways.into_iter()
        .filter_map(move |(style, prefixes)| say(&layout, usual.with(prefixes), style))
}

fn say(layout: &Layout, words: Words, style: Style) -> Option<String> {
    Speaker::new(layout, words, style).text()
}
