//! Texts, and places in them.

use std::sync::{Arc, OnceLock};

use crate::diagnostic::Diagnostic;
use crate::ranking::Ranking;
use crate::structure::{Drs, Place};
use crate::term::{Referent, Symbol};

/// A text with the name that messages give it.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    first_line: usize,
    line_starts: OnceLock<Vec<usize>>,
    pub(crate) attachments: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::excerpt(name, text, 1)
    }

    /// A part of a file that starts at `first_line`, such as one row of a table.
    pub fn excerpt(
        name: impl Into<String>,
        text: impl Into<String>,
        first_line: usize,
    ) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
            first_line,
            line_starts: OnceLock::new(),
            attachments: OnceLock::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn first_line(&self) -> usize {
        self.first_line
    }

    /// The line and column of a byte offset. Both start at 1, and columns count characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(later).collect()
        });
        let line = starts.partition_point(|&start| start <= offset) - 1;
        let column = self.text[starts[line]..offset].chars().count();
        (self.first_line + line, column + 1)
    }
}

/// A range of bytes in a source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }
}

/// A span with its source, so that it can be shown anywhere.
#[derive(Clone, Debug)]
pub struct Location {
    pub source: Arc<Source>,
    pub span: Span,
    pub sentence: Option<u32>,
}

impl Location {
    pub fn text(&self) -> &str {
        self.span.of(self.source.text())
    }

    pub fn line_and_column(&self) -> (usize, usize) {
        self.source.line_and_column(self.span.start)
    }
}

/// Where a sentence stands, and what its author noted beside it.
#[derive(Clone, Debug, Default)]
pub struct Sentence {
    pub span: Span,
    /// Indexed by `Place::token`, less one.
    pub tokens: Vec<Span>,
    /// The clause number before the sentence, such as `4.2`.
    pub clause: Option<Symbol>,
    /// Empty except in a policy.
    pub ranking: Ranking,
    /// The warnings that a comment silences for this sentence.
    pub allowed: Vec<Symbol>,
}

/// A DRS with the text that it was read from.
#[derive(Clone, Debug)]
pub struct Discourse {
    pub source: Arc<Source>,
    pub drs: Drs,
    /// Indexed by `Place::sentence`, less one. Empty for a DRS that was given in APE's notation.
    pub sentences: Vec<Sentence>,
    /// The variables that the author gave to referents.
    pub variables: Vec<(Referent, Symbol)>,
    /// The referents that a definite phrase introduced, for want of an antecedent.
    pub definites: Vec<Referent>,
    /// Whether it was read as a policy, and not as ACE.
    pub is_policy: bool,
}

impl Discourse {
    /// A DRS that comes with no sentences.
    pub fn bare(source: Arc<Source>, drs: Drs) -> Self {
        Self {
            source,
            drs,
            sentences: Vec::new(),
            variables: Vec::new(),
            definites: Vec::new(),
            is_policy: false,
        }
    }

    pub fn sentence(&self, number: u32) -> Option<&Sentence> {
        self.sentences.get(number.checked_sub(1)? as usize)
    }

    /// Whether a sentence cites another clause, which no DRS shows.
    pub fn has_ranks(&self) -> bool {
        self.sentences.iter().any(|it| !it.ranking.ranks.is_empty())
    }

    /// Whether a comment in this text silences the diagnostic for its sentence. No error can be.
    pub fn silences(&self, diagnostic: &Diagnostic) -> bool {
        let location = diagnostic.location.as_ref();
        let location = location.filter(|it| Arc::ptr_eq(&it.source, &self.source));
        let sentence = location.and_then(|it| self.sentence(it.sentence?));
        let is_named = |it: &Sentence| it.allowed.iter().any(|id| **id == *diagnostic.entry.id);
        !diagnostic.is_error() && sentence.is_some_and(is_named)
    }

    /// The word at a place, or else its whole sentence.
    pub fn locate(&self, place: Place) -> Location {
        let span = self.sentence(place.sentence).map(|sentence| {
            let token = place
                .token
                .and_then(|n| sentence.tokens.get(n.checked_sub(1)? as usize));
            *token.unwrap_or(&sentence.span)
        });
        Location {
            source: Arc::clone(&self.source),
            span: span.unwrap_or_default(),
            sentence: Some(place.sentence),
        }
    }
}
