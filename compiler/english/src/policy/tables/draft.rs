//! The sentence of a row, made of the author's words and acec's own.

use acec_drs::{Source, Span};

use super::{Flaw, flaw};
use crate::token::{SentenceTokens, Tabular, scan_policy};

#[derive(Clone)]
pub(super) struct Draft {
    row: Span,
    text: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy)]
struct Piece {
    /// Where it starts in the draft.
    start: usize,
    /// What it comes from.
    origin: Span,
    /// Whether it is as long as its origin, so that each word has its own place there.
    is_verbatim: bool,
}

impl Draft {
    pub fn new(row: Span) -> Self {
        Self {
            row,
            text: String::new(),
            pieces: Vec::new(),
        }
    }

    /// Adds words that stand for those at `origin`.
    pub fn say(&mut self, words: &str, origin: Span) -> &mut Self {
        self.push(words, origin, false)
    }

    /// Adds the author's words, which stand at `origin`.
    pub fn quote(&mut self, words: &str, origin: Span) -> &mut Self {
        self.push(words, origin, words.len() == origin.end - origin.start)
    }

    fn push(&mut self, words: &str, origin: Span, is_verbatim: bool) -> &mut Self {
        self.pieces.push(Piece {
            start: self.text.len(),
            origin,
            is_verbatim,
        });
        self.text.extend([words, " "]);
        self
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        let moved = |it: &Piece| Piece {
            start: it.start + self.text.len(),
            ..*it
        };
        self.pieces.extend(other.pieces.iter().map(moved));
        self.text.push_str(&other.text);
        self
    }

    /// Ends the sentence with its conditions. As items of a list, none can reach into the next.
    pub fn provided(mut self, conditions: &[Self]) -> Self {
        // The other letters would be taken for Roman numerals.
        let mut labels = "abcdefghjklmnopqrstuwyz".chars().cycle();
        for (index, condition) in conditions.iter().enumerate() {
            let label = labels.next().expect("a cycle has no end");
            let link = match index {
                0 if conditions.len() == 1 => "if".to_owned(),
                0 => format!("if: ({label})"),
                _ => format!("; and ({label})"),
            };
            self.say(&link, condition.row).append(condition);
        }
        let end = self.pieces.last().map_or(self.row, |it| it.origin);
        self.say(".", end);
        self
    }

    fn origin(&self, span: Span) -> Span {
        let piece = self.pieces[self.pieces.partition_point(|it| it.start <= span.start) - 1];
        let moved =
            |offset: usize| (piece.origin.start + offset - piece.start).min(piece.origin.end);
        match piece.is_verbatim {
            true => Span {
                start: moved(span.start),
                end: moved(span.end),
            },
            false => piece.origin,
        }
    }

    pub fn scanned(self) -> Result<SentenceTokens, Flaw> {
        let mut sentences = scan_policy(&Source::new("", &*self.text), false).into_iter();
        let mut sentence = sentences.next().expect("a draft has words");
        if sentence.span.end < self.text.trim_end().len() {
            let last = sentence.tokens.last().map_or(sentence.span, |it| it.span);
            return Err(flaw(
                self.origin(last),
                "the cell does not go on after this",
                "a cell holds one value or formula, with no full stop and no comment",
            ));
        }
        let tokens = sentence.tokens.iter_mut().map(|it| &mut it.span);
        for span in tokens.chain(sentence.faults.iter_mut().map(|it| &mut it.span)) {
            *span = self.origin(*span);
        }
        (sentence.span, sentence.tabular) = (self.row, Tabular::Row);
        Ok(sentence)
    }
}
