//! A text as an editor shows it, whether or not it is ACE yet.

use std::ops::Range;

use acec_drs::{Location, Span};
use acec_english::{Mark, Role, WordClass};

use crate::diagnostic::{Diagnostic, publish};
use crate::document::Document;
use crate::knowledge::KnowledgeBase;
use crate::reader::{Reader, extended};
use crate::statements;

/// A text's sentences and words. Each range is in the bytes of [`Document::text`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    /// In order.
    pub sentences: Vec<Range<usize>>,
    /// In order.
    pub words: Vec<Word>,
    /// What reading alone can find.
    pub diagnostics: Vec<Diagnostic>,
    /// The reader that was given, with this text's words remembered.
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
#[expect(missing_docs)]
pub enum WordKind {
    FunctionWord,
    Noun,
    Name,
    Verb,
    Modifier,
    Variable,
    Number,
    String,
}

/// How one sentence was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Meaning {
    /// The sentence said again, with those whose things it refers to.
    pub paraphrase: Option<String>,
    /// Its facts and rules in Datalog.
    pub datalog: Vec<String>,
}

/// Reads as much of a text as can be read.
pub fn outline(reader: &Reader, document: &Document) -> Outline {
    let options = reader.options.english;
    let (reading, marks) = acec_english::read_marked(&document.source, &reader.lexicon, options);
    let mut diagnostics = reading.diagnostics;
    diagnostics.extend(acec_drs::refusals(&reading.discourse));
    let mut reader = reader.clone();
    reader.lexicon.remember(&reading.entries);
    let sentences = reading.discourse.sentences.iter();
    Outline {
        sentences: sentences.map(|sentence| range(sentence.span)).collect(),
        words: marks.into_iter().map(word).collect(),
        diagnostics: publish(diagnostics),
        reader,
    }
}

fn range(span: Span) -> Range<usize> {
    span.start..span.end
}

fn word(mark: Mark) -> Word {
    let (kind, lemma) = match mark.role {
        Role::Content(entry) => (kind(entry.kind.class()), Some(entry.lemma.to_string())),
        Role::FunctionWord => (WordKind::FunctionWord, None),
        Role::Variable => (WordKind::Variable, None),
        Role::Number => (WordKind::Number, None),
        Role::String => (WordKind::String, None),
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

/// The meaning of the sentence that holds a byte of one of the knowledge base's files.
pub fn meaning(knowledge: &KnowledgeBase, file: &str, offset: usize) -> Option<Meaning> {
    let mut texts = knowledge.parts.iter().filter_map(|it| it.content.text());
    let text = texts.find(|text| text.discourse.source.name() == file)?;
    let mut sentences = text.discourse.sentences.iter();
    let number = sentences.position(|it| range(it.span).contains(&offset))? as u32 + 1;

    let mut own = statements::split(&text.discourse.drs);
    own.retain(|statement| statements::sentences(statement).contains(&number));
    let drs = statements::keep(&text.discourse, own).drs;
    let Reader { options, lexicon } = &knowledge.reader;
    let lexicon = extended(lexicon, &text.entries);

    let is_own = |at: &Location| at.source.name() == file && at.sentence == Some(number);
    let mut datalog = Vec::new();
    for section in knowledge.theory.compiled() {
        if section.location.as_ref().is_some_and(is_own) {
            datalog.extend(section.program.facts.iter().map(ToString::to_string));
            datalog.extend(section.program.rules.iter().map(ToString::to_string));
        }
    }
    Some(Meaning {
        paraphrase: acec_english::paraphrase(&drs, &lexicon, options.english),
        datalog,
    })
}
