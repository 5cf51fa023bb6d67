//! The body of a rule, partly solved over values of which some are unknown.

use crate::program::{Atom, Literal, Rule, Term};
use crate::value::{Comparison, Value};

/// A row, or the bindings of a rule, with `None` for each value that is unknown.
pub type PartialRow = Vec<Option<Value>>;

pub(super) struct Goal<'a> {
    pub rule: &'a Rule,
    pub bindings: PartialRow,
    pub unsolved: Vec<&'a Literal>,
    pub purpose: Purpose,
}

/// What becomes of the rule's head once a goal is solved.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// The head is an answer to the call with this index.
    Answer(usize),
    /// The head may come or go with the change.
    Change,
    /// The head is dropped: only the lookups on the way matter.
    Visit,
}

impl<'a> Goal<'a> {
    /// Solves the comparisons and tests whose values are known, and tells whether they all hold.
    pub fn passes_known_conditions(&mut self) -> bool {
        let mut index = 0;
        while let Some(literal) = self.unsolved.get(index) {
            match truth_if_known(literal, &mut self.bindings) {
                Some(false) => return false,
                Some(true) => {
                    self.unsolved.remove(index);
                    // An equation may have bound a variable that an earlier condition lacked.
                    index = 0;
                }
                None => index += 1,
            }
        }
        true
    }

    /// Takes the atom that is likely to match the fewest rows: one whose values are all known, or
    /// else the one with the most known variables. A constant counts for less than a variable,
    /// since it often names a whole class.
    pub fn take_narrowest_atom(&mut self) -> Option<&'a Atom> {
        let is_known = |term: &Term| term.value(&self.bindings).is_some();
        let narrowness = |atom: &Atom| {
            let known = atom.arguments.iter().filter(|term| is_known(term));
            let variables = known.clone().filter_map(Term::variable).count();
            let known = known.count();
            (
                known == atom.arguments.len(),
                variables,
                known - variables,
                atom.arguments.first().is_some_and(is_known),
            )
        };
        let atoms = self.unsolved.iter().enumerate().filter_map(|(index, it)| {
            let Literal::Holds(atom) = it else {
                return None;
            };
            Some((index, atom))
        });
        let (index, atom) = atoms.rev().max_by_key(|(_, atom)| narrowness(atom))?;
        self.unsolved.remove(index);
        Some(atom)
    }
}

/// Whether a comparison or test holds, if that can be told. An equation binds a lone variable.
fn truth_if_known(literal: &Literal, bindings: &mut PartialRow) -> Option<bool> {
    match literal {
        Literal::Test {
            test,
            negated,
            operand,
        } => Some(test.holds(&operand.evaluate(bindings).ok()?) != *negated),
        Literal::Compare(left, comparison, right) => {
            let (unknown, value) = match (left.evaluate(bindings), right.evaluate(bindings)) {
                (Ok(left), Ok(right)) => return comparison.holds(&left, &right),
                (Err(_), Ok(value)) => (left, value),
                (Ok(value), Err(_)) => (right, value),
                (Err(_), Err(_)) => return None,
            };
            let variable = (unknown.variable()).filter(|_| *comparison == Comparison::Equal)?;
            bindings[variable.index()] = Some(value);
            Some(true)
        }
        Literal::Holds(_)
        | Literal::Absent(_)
        | Literal::Element { .. }
        | Literal::Aggregate(_) => None,
    }
}

/// The bindings, beyond `bindings`, under which `atom` may be `row`.
pub(super) fn unify(atom: &Atom, row: &PartialRow, bindings: &PartialRow) -> Option<PartialRow> {
    let mut bindings = bindings.clone();
    for (term, value) in atom.arguments.iter().zip(row) {
        let Some(value) = value else { continue };
        let known = match term {
            Term::Variable(variable) => {
                bindings[variable.index()].get_or_insert_with(|| value.clone())
            }
            Term::Constant(constant) => constant,
            Term::Wildcard => value,
        };
        if known != value {
            return None;
        }
    }
    Some(bindings)
}
