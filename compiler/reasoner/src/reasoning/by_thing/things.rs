//! The things that get a row, in the order of their names.

use std::cmp::Ordering;
use std::ops::Range;

use acec_engine::{Symbol, Value};
use acec_lower::logic::{Part, Var};
use rustc_hash::FxHashMap;

use super::{Asked, entry};
use crate::answers::Answer;
use crate::answers::decision::Entry;
use crate::diagnostics::Error;
use crate::reasoning::{Question, Theory};

pub(crate) struct Things {
    asked: Asked,
    pub(super) noun: Symbol,
    pub(super) values: Vec<Value>,
}

/// The row of each thing.
pub(crate) type RowIndex = FxHashMap<Value, usize>;

impl Theory {
    /// The answers to "What is a claim?", with those that are in doubt.
    pub fn things(&self, question: Question) -> Result<(Things, RowIndex, Answer), Error> {
        let (asked, notes) = self.ask_of_all(question)?;
        let noun = match &asked.outputs[..] {
            [only] => (asked.question.logic.phrase.parts.iter()).find_map(|it| noun_of(it, only)),
            _ => None,
        };
        let noun = noun.cloned().ok_or_else(|| {
            let text = asked.question.text();
            Error::usage(format!(
                "`{text}` does not ask for the things of one kind, as `What is a claim?` does"
            ))
        })?;
        let rows = asked.rows().chain(asked.doubted_rows().cloned());
        let mut values = Vec::from_iter(rows.flatten().filter(|it| *it != acec_lower::gap()));
        // "Ann and Bob are clerks" makes their group a clerk too.
        values.retain(|it| !matches!(it, Value::Group(_)));
        values.sort_unstable_by(in_reading_order);
        values.dedup();
        let index = values.iter().cloned().zip(0..).collect();
        let things = Things {
            asked,
            noun,
            values,
        };
        Ok((things, index, notes))
    }
}

impl Things {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn entries(&self, rows: Range<usize>) -> Vec<Entry> {
        let words = self.asked.words();
        let values = self.values[rows].iter();
        values.map(|it| entry(&words, 0, it)).collect()
    }
}

/// The noun that a part says of a variable, in any of its wordings.
pub(super) fn noun_of<'a>(part: &'a Part, var: &Var) -> Option<&'a Symbol> {
    match part.as_atom() {
        Some(atom) => (atom.predicate.word.noun()).filter(|_| atom.args[0] == var.arg()),
        None => {
            let inner = part.contents().1.into_iter().flat_map(|it| &it.parts);
            inner.into_iter().find_map(|it| noun_of(it, var))
        }
    }
}

pub(super) fn in_reading_order(one: &Value, other: &Value) -> Ordering {
    match (one, other) {
        (Value::Symbol(one), Value::Symbol(other)) => {
            by_numbers(one.as_bytes(), other.as_bytes()).then_with(|| one.cmp(other))
        }
        _ => one.cmp(other),
    }
}

/// Compares runs of digits by their values, and all else byte by byte.
fn by_numbers(mut one: &[u8], mut other: &[u8]) -> Ordering {
    /// The digits at the start, less their leading zeros, and what follows them.
    fn number(text: &[u8]) -> (&[u8], &[u8]) {
        let length = text.iter().take_while(|it| it.is_ascii_digit()).count();
        let zeros = text.iter().take_while(|it| **it == b'0').count();
        (&text[zeros..length], &text[length..])
    }
    loop {
        let order = match (one.first(), other.first()) {
            (Some(a), Some(b)) if a.is_ascii_digit() && b.is_ascii_digit() => {
                let (a, b);
                ((a, one), (b, other)) = (number(one), number(other));
                (a.len(), a).cmp(&(b.len(), b))
            }
            (Some(a), Some(b)) => {
                (one, other) = (&one[1..], &other[1..]);
                a.cmp(b)
            }
            (a, b) => return a.cmp(&b),
        };
        if order.is_ne() {
            return order;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_sorted_by_the_numbers_in_them() {
        let sorted = [
            "A", "A-1", "A0", "A02", "A2", "A2b", "A10", "A10-9", "A10-10", "Ab", "B1",
        ];
        let sorted = sorted.map(Value::symbol);
        for (i, one) in sorted.iter().enumerate() {
            for (j, other) in sorted.iter().enumerate() {
                assert_eq!(in_reading_order(one, other), i.cmp(&j), "{one} {other}");
            }
        }
    }
}
