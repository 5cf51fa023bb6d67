//! The rules of a policy's grammar, from tokens to syntax trees.
//!
//! Each rule gives every phrase that it finds. An unusual sense or construction adds to a reading's
//! cost. Which word is a verb, and what a conjunction joins, are the choices that make two readings
//! rivals; of readings that agree on those, the cheapest and then the first stands.

mod activities;
mod auxiliaries;
mod bounds;
mod calendar;
mod cells;
mod clauses;
mod complements;
mod coordination;
mod counts;
mod dated;
mod directives;
mod distances;
mod echoes;
mod ellipsis;
mod lists;
mod literals;
mod noun_phrases;
mod owners;
mod predicates;
mod questions;
mod rates;
mod relatives;
mod shared_words;
mod statements;
mod tails;
mod terms;
mod tiers;
mod values;
mod yes_no_cells;

use std::rc::Rc;

use super::syntax::{Number, Sentence};
use super::words::{Capital, Senses, Word, Worded};
use crate::lexicon::Kind;
use crate::parser::{Cursor, Failure, Found};

pub(crate) use cells::lone_literal;

/// The memoised rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rule {
    Clauses,
    Clause,
    Predicates(Form, Gapped),
    Predicate(Form, Gapped),
    Complements(Gapped),
    Complement(Gapped),
    Tail,
    Tails(Gapped),
    NounTails,
    Subject,
    Phrase,
    Operand,
    Sum,
    Share,
    Primary,
    Bound,
    Literal,
    NounPhrase,
    Nominal,
}

/// The form that a predicate's first verb must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Form {
    Finite(Number),
    Base,
    Participle,
    Gerund,
}

/// Whether a predicate lacks an object, which a relative or a question has put in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Gapped {
    No,
    Yes,
}

/// The kinds of choices that rival readings make.
#[derive(Clone, Copy, Hash)]
enum Choice {
    Verb,
    /// A conjunction joins phrases of this level that start at this token.
    Joins(u8, usize),
    Name,
    FarTail,
}

type Parser<'t> = crate::parser::Parser<'t, Rule, &'t [Word]>;

/// A reading of a sentence, and how unusual it is.
pub(crate) struct Parse {
    pub sentence: Rc<Sentence>,
    pub cost: u16,
}

/// The best few readings of a sentence, the cheapest first.
pub(crate) fn parse(worded: &Worded, steps: &mut u64) -> Result<Vec<Parse>, Failure> {
    let tokens = &worded.sentence.tokens;
    let found = Parser::run_for_rivals(tokens, &worded.words, steps, Parser::sentence)?;
    let parse = |(sentence, end): (_, Cursor)| Parse {
        sentence,
        cost: end.cost,
    };
    Ok(found.into_iter().map(parse).collect())
}

impl<'t> Parser<'t> {
    fn sentence(&mut self, at: Cursor) -> Found<Sentence> {
        let mut found = Found::new();
        let last = self.words.last().map(|it| &*it.spelling);
        if last != Some("?") {
            for (statement, end) in self.statement(at) {
                let sentence = Rc::new(Sentence::Statement(statement));
                found.extend(self.spelt(end, ".").map(|end| (sentence, end)));
            }
        }
        if last != Some(".") {
            for (question, end) in self.question(at) {
                let sentence = Rc::new(Sentence::Question(question));
                found.extend(self.spelt(end, "?").map(|end| (sentence, end)));
            }
        }
        self.with_days(at, found)
    }

    fn written(&self, at: Cursor) -> Option<&'t Word> {
        self.words.get(at.index())
    }

    /// The word at a position, in lower case unless it is a name. It adds nothing to the look-ahead.
    fn text(&self, at: Cursor) -> &'t str {
        self.token(at.index()).map_or("", |it| &it.text)
    }

    /// The senses of a word that is not known to be a name, where one of a kind could stand.
    fn senses(&mut self, at: Cursor, kind: Kind) -> Option<&'t Senses> {
        self.want_word(at, kind)?;
        let word = self.written(at)?;
        (!matches!(word.capital, Capital::Name | Capital::Variable)).then_some(&word.senses)
    }
}

/// The phrases, each made into something else.
fn mapped<T, U>(found: Found<T>, make: impl Fn(Rc<T>) -> U) -> Found<U> {
    Vec::from_iter(found.into_iter().map(|(it, end)| (Rc::new(make(it)), end)))
}
