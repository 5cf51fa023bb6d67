//! A text as an editor shows it, whether or not it is ACE yet.

use std::ops::Range;

use acec_drs::Span;
use acec_english::{Mark, TokenRole, WordClass};

use super::document::Document;
use super::reader::Reader;
use crate::diagnostics::{Diagnostic, publish};

/// A text's sentences and words. Each range is in the bytes of [`Document::text`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    /// The sentences, in order.
    pub sentences: Vec<Range<usize>>,
    /// The words and values, in order.
    pub words: Vec<Word>,
    /// What reading alone can find.
    pub diagnostics: Vec<Diagnostic>,
    /// The reader that made the outline, with this text's words remembered.
    pub reader: Reader,
}

/// A word or value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Word {
    /// Where it stands.
    pub range: Range<usize>,
    /// What it was read as.
    pub kind: WordKind,
    /// What the forms of a content word have in common.
    pub lemma: Option<String>,
    /// The word that it refers back to.
    pub antecedent: Option<Range<usize>>,
}

/// A part of speech, or a kind of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordKind {
    /// A word of the grammar, such as "every", or a preposition.
    FunctionWord,
    /// A common noun.
    Noun,
    /// A proper name.
    Name,
    /// A verb.
    Verb,
    /// An adjective or adverb.
    Modifier,
    /// A variable, such as `X`.
    Variable,
    /// A number, date or unit.
    Number,
    /// Text in double quotes.
    String,
}

impl Reader {
    /// Reads as much of a text as can be read, for an editor. It never fails.
    pub fn outline(&self, document: &Document) -> Outline {
        let options = self.options.english;
        let mut reader = self.clone();
        reader.glossary = self.glossary_for(document.text());
        let (reading, marks) = match &mut reader.glossary {
            Some(glossary) => {
                acec_english::read_policy_marked(&document.source, &self.lexicon, glossary)
            }
            None => acec_english::read_marked(&document.source, &self.lexicon, options),
        };
        let mut diagnostics = reading.diagnostics;
        diagnostics.extend(acec_drs::refusals(&reading.discourse));
        reader.lexicon.remember(&reading.entries);
        let sentences = reading.discourse.sentences.iter();
        Outline {
            sentences: sentences.map(|sentence| range(sentence.span)).collect(),
            words: marks.into_iter().map(word).collect(),
            diagnostics: publish(diagnostics),
            reader,
        }
    }
}

fn range(span: Span) -> Range<usize> {
    span.start..span.end
}

fn word(mark: Mark) -> Word {
    let (kind, lemma) = match mark.role {
        TokenRole::Content(entry) => (kind(entry.kind.class()), Some(entry.lemma.to_string())),
        TokenRole::FunctionWord => (WordKind::FunctionWord, None),
        TokenRole::Variable => (WordKind::Variable, None),
        TokenRole::Number => (WordKind::Number, None),
        TokenRole::String => (WordKind::String, None),
    };
    Word {
        range: range(mark.span),
        kind,
        lemma,
        antecedent: mark.antecedent.map(range),
    }
}

fn kind(class: WordClass) -> WordKind {
    match class {
        WordClass::Noun => WordKind::Noun,
        WordClass::Name => WordKind::Name,
        WordClass::Unit => WordKind::Number,
        WordClass::IntransitiveVerb | WordClass::TransitiveVerb | WordClass::DitransitiveVerb => {
            WordKind::Verb
        }
        WordClass::Adjective | WordClass::TransitiveAdjective | WordClass::Adverb => {
            WordKind::Modifier
        }
        WordClass::Preposition => WordKind::FunctionWord,
    }
}
