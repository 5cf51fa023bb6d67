//! What can be told of an atom's rows from its rule alone.

use acec_engine::{Atom, Comparison, Expression, Literal, Symbol, Term, Value};

use crate::rules::Compiled;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub relation: Symbol,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Constant(Value),
    Witness,
    NonWitness,
    /// Anything, but the same as the slot with this index, which may be its own.
    Any(usize),
}

impl Pattern {
    pub fn of(atom: &Atom, rule: &Compiled) -> Self {
        let equated = |term: &Term| {
            rule.rule.body.iter().find_map(|literal| match literal {
                Literal::Compare(
                    Expression::Term(left),
                    Comparison::Equal,
                    Expression::Term(right),
                ) => {
                    let other = [(left, right), (right, left)]
                        .into_iter()
                        .find(|it| it.0 == term);
                    other?.1.value(&[]).cloned()
                }
                _ => None,
            })
        };
        let slot = |(at, term): (usize, &Term)| match (
            term.value(&[]).cloned().or_else(|| equated(term)),
            term.variable(),
        ) {
            (Some(value), _) => Slot::Constant(value),
            (_, Some(it)) if rule.witnesses.contains(&it) => Slot::Witness,
            (_, Some(it)) if rule.non_witnesses.contains(&it) => Slot::NonWitness,
            (_, Some(_)) => Slot::Any(
                atom.arguments
                    .iter()
                    .position(|it| it == term)
                    .unwrap_or(at),
            ),
            (None, None) => Slot::Any(at),
        };
        Self {
            relation: atom.relation.clone(),
            slots: atom.arguments.iter().enumerate().map(slot).collect(),
        }
    }

    pub fn first_constant(&self) -> Option<(usize, &Value)> {
        self.slots
            .iter()
            .enumerate()
            .find_map(|(at, slot)| match slot {
                Slot::Constant(value) => Some((at, value)),
                _ => None,
            })
    }

    pub fn unifies(&self, other: &Self) -> bool {
        let fits = |a: &Self, b: &Self| {
            a.slots.iter().zip(&b.slots).all(|(own, theirs)| match own {
                Slot::Any(first) => theirs.meets(&b.slots[*first]),
                _ => own.meets(theirs),
            })
        };
        self.slots.len() == other.slots.len() && fits(self, other) && fits(other, self)
    }
}

impl Slot {
    fn meets(&self, other: &Self) -> bool {
        use Slot::{Any, Constant, NonWitness, Witness};
        match (self, other) {
            (Constant(a), Constant(b)) => a == b,
            (Witness, Constant(_) | NonWitness) | (Constant(_) | NonWitness, Witness) => false,
            (Any(_) | NonWitness, _) | (_, Any(_) | NonWitness) | (Witness, Witness) => true,
        }
    }
}
