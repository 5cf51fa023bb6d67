//! What can be told of an atom's rows from its rule alone.

use std::sync::Arc;

use acec_engine::{Atom, Comparison, Expression, Literal, Symbol, Term, Value, Variable};

use crate::rules::{Compiled, MakerId};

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
    /// A witness of this maker.
    MadeBy(MakerId),
    /// As `Any`, but of all witnesses only those of these makers. Sorted.
    AnyOf(usize, Arc<[MakerId]>),
}

impl Pattern {
    pub fn of_conclusion(rule: &Compiled) -> Self {
        let mut pattern = Self::of(&rule.rule.head, rule, None, true);
        // Conclusions that differ only in their makers share a node, or there would be an edge for
        // each pair of rules. One that lies on a cycle is divided into its cases.
        for slot in &mut pattern.slots {
            if let Slot::AnyOf(first, makers) = slot
                && !makers.is_empty()
            {
                *slot = Slot::Any(*first);
            }
        }
        pattern
    }

    /// The rows that matter, of an atom of the literal with this index.
    pub fn of_condition(atom: &Atom, literal: usize, rule: &Compiled) -> Self {
        match rule.rule.body[literal] {
            Literal::Holds(_) => Self::of(atom, rule, None, true),
            Literal::Aggregate(_) => Self::of(atom, rule, Some(literal), false),
            _ => Self::of(atom, rule, None, false),
        }
    }

    fn of(atom: &Atom, rule: &Compiled, aggregate: Option<usize>, keeps_to_case: bool) -> Self {
        let of_variable = |variable: Variable, first: usize| {
            let makers = rule.makers.as_ref();
            let case = makers.and_then(|it| it.case(variable));
            let possible = makers.map(|it| it.of((aggregate, variable)));
            match (case.filter(|_| keeps_to_case), possible) {
                (Some(Some(maker)), _) => Slot::MadeBy(maker),
                (Some(None), _) => Slot::AnyOf(first, Arc::default()),
                (_, possible) if rule.witnesses.contains(&variable) => match possible.as_deref() {
                    Some(&[maker]) => Slot::MadeBy(maker),
                    _ => Slot::Witness,
                },
                _ if rule.non_witnesses.contains(&variable) => Slot::NonWitness,
                (_, Some(possible)) => Slot::AnyOf(first, possible),
                (_, None) => Slot::Any(first),
            }
        };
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
            (_, Some(variable)) => {
                let first = atom.arguments.iter().position(|it| it == term);
                of_variable(variable, first.unwrap_or(at))
            }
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

    /// A slot that holds only one maker's witnesses.
    pub fn last_maker(&self) -> Option<(usize, MakerId)> {
        let mut slots = self.slots.iter().enumerate().rev();
        slots.find_map(|(at, slot)| match slot {
            Slot::MadeBy(maker) => Some((at, *maker)),
            _ => None,
        })
    }

    pub fn unifies(&self, other: &Self) -> bool {
        let fits = |a: &Self, b: &Self| {
            a.slots.iter().zip(&b.slots).all(|(own, theirs)| match own {
                Slot::Any(first) => theirs.meets(&b.slots[*first]),
                Slot::AnyOf(first, _) => own.meets(theirs) && theirs.meets(&b.slots[*first]),
                _ => own.meets(theirs),
            })
        };
        self.slots.len() == other.slots.len() && fits(self, other) && fits(other, self)
    }
}

impl Slot {
    fn meets(&self, other: &Self) -> bool {
        use Slot::{Any, AnyOf, Constant, MadeBy, NonWitness, Witness};
        match (self, other) {
            (Constant(a), Constant(b)) => a == b,
            (MadeBy(a), MadeBy(b)) => a == b,
            (Witness | MadeBy(_), Constant(_) | NonWitness) => false,
            (MadeBy(maker), AnyOf(_, makers)) => makers.binary_search(maker).is_ok(),
            (Witness, AnyOf(_, makers)) => !makers.is_empty(),
            (Constant(_) | NonWitness | AnyOf(..), Witness | MadeBy(_)) => other.meets(self),
            (Any(_), _)
            | (_, Any(_))
            | (Witness | MadeBy(_), Witness | MadeBy(_))
            | (Constant(_) | NonWitness | AnyOf(..), Constant(_) | NonWitness | AnyOf(..)) => true,
        }
    }
}
