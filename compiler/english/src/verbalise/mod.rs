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
mod verbs;
mod words;

pub(crate) use words::article;

use acec_drs::{Drs, Source, equivalent};

use self::layout::Layout;
use self::speaker::{Speaker, Style};
use self::words::{Prefixes, Words};
use crate::{Lexicon, Options, reading::read_plainly};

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

/// Says a DRS in ACE that reads back, under the same lexicon and options, to an equivalent DRS.
/// `None` if no wording does.
pub fn paraphrase(drs: &Drs, lexicon: &Lexicon, options: Options) -> Option<String> {
    let layout = Layout::of(drs);
    let usual = Words::new(lexicon, options);
    let ways = [
        (Style::Natural, usual.prefixes),
        (Style::Natural, Prefixes::Unlisted),
        (Style::Plain, usual.prefixes),
        (Style::Plain, Prefixes::Unlisted),
        (Style::Plain, Prefixes::All),
    ];
    let mut rejected = Vec::new();
    for (style, prefixes) in ways {
        let words = usual.with(prefixes);
        let Some(text) = say(&layout, words, style).filter(|it| !rejected.contains(it)) else {
            continue;
        };
        let reading = read_plainly(&Source::new("paraphrase", &text), lexicon, options);
        if reading.is_accepted() && equivalent(&reading.discourse.drs, drs) {
            return Some(text);
        }
        rejected.push(text);
    }
    None
}

fn say(layout: &Layout, words: Words, style: Style) -> Option<String> {
    Speaker::new(layout, words, style).text()
}
