//! Says what was assumed of undeclared words, and where the assumption is likely to be wrong.
//!
//! Where a word leaves the meaning of its sentence in doubt, the diagnostic is an error.

mod guesses;
mod misspellings;
mod pitfalls;
mod pronouns;

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source};

use crate::lexicon::Entry;
use crate::reading::{Interpretation, ParseAttempt};
use crate::syntax::Word;
use crate::token::{SentenceTokens, TokenKind};
use crate::words::{Layer, PartOfSpeech, TextWords};

/// Checks the words of the sentences that have a parse.
pub(super) fn warn(text: &Interpretation) -> Vec<Diagnostic> {
    let mut check = WordCheck {
        source: text.source,
        words: &text.words,
        diagnostics: pronouns::doubtful_pronouns(text),
    };
    if !text.options.exact_lexicon {
        let uses = word_uses(text);
        check.warn_of_guesses(&uses);
        check.warn_of_misspellings(&uses);
        check.warn_of_joined_names(&uses);
        check.warn_of_doubtful_forms(&uses);
        check.warn_of_compounds(&uses);
        check.warn_of_pitfalls(&text.attempts, &uses);
    }
    check.diagnostics
}

/// The checks of one text's words, and what they have found.
struct WordCheck<'t> {
    source: &'t Arc<Source>,
    words: &'t TextWords<'t>,
    diagnostics: Vec<Diagnostic>,
}

/// One use of a content word in a sentence that has a parse.
struct WordUse<'a> {
    sentence: &'a SentenceTokens,
    word: &'a Word,
    layer: Layer,
}

impl WordUse<'_> {
    fn entry(&self) -> &Entry {
        &self.word.entry
    }

    fn part_of_speech(&self) -> PartOfSpeech {
        PartOfSpeech::of(self.entry().kind)
    }

    fn locate(&self, source: &Arc<Source>) -> Location {
        self.sentence.locate_token(source, self.word.token)
    }
}

fn word_uses<'a>(text: &'a Interpretation) -> Vec<WordUse<'a>> {
    let mut uses = Vec::new();
    for ParseAttempt { sentence, result } in &text.attempts {
        for word in result.iter().flat_map(|parse| parse.words()) {
            let layer = match sentence.tokens[word.token].kind {
                TokenKind::Prefixed(_) => Layer::Declared,
                _ => text.words.dictionary.layer_of(&word.entry),
            };
            uses.push(WordUse {
                sentence,
                word,
                layer,
            });
        }
    }
    uses
}
