//! Bands: a variable that conditions hold between two values, as a date within three days of
//! another. Its loop takes only the keys between them, from a list that is sorted by value.

use smallvec::SmallVec;

use super::query::{Body, Condition, Operand, Pattern, Query, Register, Source};
use super::rewrite::Split;
use crate::storage::RelationId;
use crate::value::{Comparison, Function};

/// Fewer keys than this are tested one by one.
pub(crate) const FEW_KEYS: usize = 32;

#[derive(Debug)]
pub(crate) struct Band {
    pub bounds: Vec<Bound>,
    /// For each cursor of the loop, the registers that lead to it from its root.
    pub paths: Vec<SmallVec<[Register; 4]>>,
}

/// What a later step checks, with the variable alone on the left.
#[derive(Debug)]
pub(crate) struct Bound {
    pub comparison: Comparison,
    pub operand: Operand,
    /// Whether a term was moved across the comparison. That is sound only for `Small` arithmetic,
    /// which has no months.
    pub is_rearranged: bool,
}

impl Bound {
    pub fn is_lower(&self) -> bool {
        matches!(self.comparison, Comparison::Greater | Comparison::AtLeast)
    }
}

impl Condition {
    fn as_bound(&self, variable: Register) -> Option<Bound> {
        let Self::Compare(left, comparison, right) = self else {
            return None;
        };
        if matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            return None;
        }
        let converse = comparison.converse()?;
        let is_it = |operand: &Operand| operand.register() == Some(variable);
        let solve = |own: &Operand, comparison: Comparison, other: &Operand| {
            let apply = |function, a: &Operand, b: &Operand| {
                Operand::Apply(function, [a.clone(), b.clone()].into())
            };
            let (comparison, operand) = match own {
                _ if is_it(own) => (comparison, other.clone()),
                Operand::Apply(Function::Subtract, sides) if is_it(&sides[0]) => {
                    (comparison, apply(Function::Add, other, &sides[1]))
                }
                Operand::Apply(Function::Subtract, sides) if is_it(&sides[1]) => {
                    let operand = apply(Function::Subtract, &sides[0], other);
                    (comparison.converse()?, operand)
                }
                Operand::Apply(Function::Add, sides) if is_it(&sides[0]) => {
                    (comparison, apply(Function::Subtract, other, &sides[1]))
                }
                Operand::Apply(..) | Operand::Register(_) => return None,
            };
            Some(Bound {
                comparison,
                operand,
                is_rearranged: !is_it(own),
            })
        };
        solve(left, *comparison, right).or_else(|| solve(right, converse, left))
    }
}

impl Body {
    /// The bounds that the known registers put on `variable`, if there is one from each side that
    /// is no constant.
    pub(super) fn band(
        &self,
        variable: Register,
        is_known: impl Fn(Register) -> bool,
        is_constant: impl Fn(Register) -> bool,
    ) -> Option<Vec<Bound>> {
        if self.conditions.len() < 2 {
            return None;
        }
        let bounds = self
            .conditions
            .iter()
            .filter_map(|it| it.as_bound(variable));
        let bounds = Vec::from_iter(
            bounds.filter(|it| it.operand.all(&mut |it| it != variable && is_known(it))),
        );
        let varies = |it: &&Bound| !it.operand.all(&mut |it| is_constant(it));
        let has_side = |is_lower| {
            bounds
                .iter()
                .filter(varies)
                .any(|it| it.is_lower() == is_lower)
        };
        (has_side(true) && has_side(false)).then_some(bounds)
    }
}

impl Query {
    pub fn has_band(&self) -> bool {
        (0..self.variables).any(|it| self.band_of(it).is_some())
    }

    fn band_of(&self, variable: Register) -> Option<Vec<Bound>> {
        self.body
            .band(variable, |_| true, |it| it >= self.variables)
    }

    /// Joins first what belongs to the variable of a band, so that the band can be searched under
    /// the keys that its two sides share: the invoices of one supplier, by date.
    ///
    /// `is_narrow` tells whether a table has few rows for each value of a column.
    pub fn band_splits(
        &self,
        scratch: RelationId,
        is_narrow: impl Fn(Source, usize) -> bool,
    ) -> Vec<Split> {
        let split = |variable| {
            let bounds = self.band_of(variable)?;
            let chosen = self.side_of(variable, &self.inputs_of(&bounds), &is_narrow);
            let atoms = self.body.atoms.iter().enumerate();
            let (own, others): (Vec<_>, Vec<_>) = atoms.partition(|it| chosen.contains(&it.0));
            let is_key =
                |it: Register| it != variable && others.iter().any(|(_, atom)| atom.has(it));
            let mut split = self.factor(&chosen, scratch);
            let Pattern { columns, .. } = split.rest.body.atoms.last_mut()?;
            let mut pairs = Vec::from_iter(columns.iter().flatten().copied().zip(split.part.head));
            let joins = own.iter().filter(|it| !it.1.is_guard()).count() > 1;
            if !joins || !pairs.iter().any(|it| is_key(it.0)) {
                return None;
            }
            pairs.sort_by_key(|it| (!is_key(it.0), it.0 != variable));
            (*columns, split.part.head) = pairs.into_iter().map(|it| (Some(it.0), it.1)).unzip();
            Some(split)
        };
        (0..self.variables).filter_map(split).collect()
    }

    /// The variables from which the bounds are calculated.
    fn inputs_of(&self, bounds: &[Bound]) -> Vec<Register> {
        let mut inputs = Vec::new();
        (bounds.iter()).for_each(|it| it.operand.for_each(&mut |it| inputs.push(it)));
        for condition in self.body.conditions.iter().rev() {
            if let Condition::Compare(left, Comparison::Equal, right) = condition
                && [left, right]
                    .iter()
                    .any(|it| it.register().is_some_and(|it| inputs.contains(&it)))
            {
                condition.for_each(&mut |it| inputs.push(it));
            }
        }
        inputs.retain(|&it| it < self.variables);
        inputs
    }

    /// The atoms with `variable`, and those that add few rows to theirs and lack the `others`.
    fn side_of(
        &self,
        variable: Register,
        others: &[Register],
        is_narrow: impl Fn(Source, usize) -> bool,
    ) -> Vec<usize> {
        let atoms = &self.body.atoms;
        let mut chosen = Vec::<usize>::new();
        loop {
            let is_reached = |it: Register| chosen.iter().any(|&at| atoms[at].has(it));
            let belongs = |atom: &Pattern| {
                let leads_on = |(column, it): (usize, &Option<Register>)| {
                    it.is_some_and(is_reached) && is_narrow(atom.source, column)
                };
                (atom.has(variable) || atom.columns.iter().enumerate().any(leads_on))
                    && !others.iter().any(|&it| atom.has(it))
            };
            match (0..atoms.len()).find(|at| !chosen.contains(at) && belongs(&atoms[*at])) {
                Some(at) => chosen.push(at),
                None => return chosen,
            }
        }
    }
}
