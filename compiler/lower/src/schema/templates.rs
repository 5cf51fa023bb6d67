//! What the rules of a unit say outright, for checks that would otherwise have to read its rows.

use crate::logic::{Arg, Atom, Form, Predicate, Word};
use crate::unit::{Conclusion, Implication, Unit};
use crate::values::gap;

impl Implication {
    pub(super) fn concluded(&self) -> impl Iterator<Item = &Atom> {
        self.conclusions.iter().filter_map(|it| match it {
            Conclusion::Atom(atom) => Some(atom),
            Conclusion::Denial(..) | Conclusion::Check(_) | Conclusion::Witness(_) => None,
        })
    }

    /// Whether it concludes or tests a word.
    pub fn uses(&self, word: &Word) -> bool {
        let has_it = |atom: &Atom| atom.predicate.word == *word;
        self.concluded().any(has_it)
            || (self.conditions).has(|form| matches!(form, Form::Atom(atom) if has_it(atom)))
    }
}

impl Unit {
    /// Whether a template says a noun of the values of a column.
    pub fn says_a_noun_of(&self, column: usize) -> bool {
        let cell = self.cells[column].1.arg();
        let mut atoms = self.implications.iter().flat_map(Implication::concluded);
        atoms.any(|it| matches!(it.predicate.word, Word::Noun(_)) && it.args[0] == cell)
    }

    /// Whether a table has no empty cell, and its template states a predicate with no condition.
    pub fn states_of_every_row(&self, predicate: &Predicate) -> bool {
        let is_unconditional = |rule: &Implication| {
            rule.conditions.parts.iter().all(|part| match &part.form {
                Form::Atom(atom) => atom.predicate.is_internal(),
                Form::Compare(_, _, Arg::Value(value)) => *value == gap(),
                _ => false,
            })
        };
        let states = |it: &&Implication| it.concluded().any(|it| *it.predicate == *predicate);
        !self.survey.has_gaps
            && self
                .implications
                .iter()
                .filter(states)
                .all(is_unconditional)
    }
}
