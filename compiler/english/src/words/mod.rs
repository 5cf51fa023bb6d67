//! Words outside the user's lexicon: the built-in vocabulary, guesses and multi-word names.
//!
//! A sentence that has a parse with the declared words alone is left as it is. Any other gets every
//! entry that its words might have, and is accepted only if they allow one reading.

mod ambiguity;
mod built_in;
mod candidate;
mod dictionary;
mod gender;
mod guess;
mod hints;
mod lattice;
mod names;
mod neighbours;
mod pitfalls;
mod search;
mod settle;
mod spelling;
#[cfg(test)]
mod tests;
mod units;
mod warnings;

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;
use crate::lexicon::{Entry, Gender, Lexicon};
use crate::reading::Attempt;
use crate::syntax::Word;
use crate::token::{SentenceTokens, TokenKind};
use candidate::{Layer, PartOfSpeech};
use dictionary::Dictionary;

/// What one text has shown of its words.
pub(crate) struct Words<'t> {
    source: &'t Arc<Source>,
    options: Options,
    dictionary: Dictionary<'t>,
    /// The class of each guessed lemma, with the use that fixed it.
    classes: FxHashMap<Symbol, (PartOfSpeech, Location)>,
    /// The runs of capitalised words that can only be one name.
    joined_names: FxHashSet<Symbol>,
    /// Whether the text treats days, hours or the like as quantities.
    measures_nouns: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub steps: u64,
}

/// One use of a content word in a sentence that has a parse.
struct Use<'a> {
    sentence: &'a SentenceTokens,
    word: &'a Word,
    layer: Layer,
}

impl<'t> Words<'t> {
    pub(crate) fn new(source: &'t Arc<Source>, lexicon: &'t Lexicon, options: Options) -> Self {
        Self {
            source,
            options,
            dictionary: Dictionary::new(lexicon),
            classes: FxHashMap::default(),
            joined_names: FxHashSet::default(),
            measures_nouns: false,
            diagnostics: Vec::new(),
            steps: 0,
        }
    }

    fn lexicon(&self) -> &'t Lexicon {
        self.dictionary.lexicon
    }

    fn uses<'a>(&self, attempts: &'a [Attempt]) -> Vec<Use<'a>> {
        let mut uses = Vec::new();
        for Attempt { sentence, result } in attempts {
            for word in result.iter().flat_map(|parse| parse.words()) {
                let layer = match sentence.tokens[word.token].kind {
                    TokenKind::Prefixed(_) => Layer::Declared,
                    _ => self.dictionary.layer_of(&word.entry),
                };
                uses.push(Use {
                    sentence,
                    word,
                    layer,
                });
            }
        }
        uses
    }

    fn locate(&self, sentence: &SentenceTokens, token: usize) -> Location {
        sentence.locate_tokens(self.source, token..token + 1)
    }
}

impl Use<'_> {
    fn entry(&self) -> &Entry {
        &self.word.entry
    }

    fn part_of_speech(&self) -> PartOfSpeech {
        PartOfSpeech::of(self.entry().kind)
    }

    fn locate(&self, source: &Arc<Source>) -> Location {
        let token = self.word.token;
        self.sentence.locate_tokens(source, token..token + 1)
    }
}

/// Entries as a help line shows them.
fn declarations<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> String {
    let entries: Vec<_> = entries.into_iter().map(Entry::to_string).collect();
    format!("`{}`", entries.join(" "))
}

fn with_gender(entry: &Entry, gender: Gender) -> Entry {
    entry.clone().with_gender(gender)
}
