//! Aggregates. Each group is folded once in a run, so the work is linear in the matches.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::machine::{Halt, Machine};
use super::memo::Key;
use crate::plan::{Cursor, Grouping, Operand};
use crate::storage::{Id, Interner};
use crate::value::{AggregateKind, Function, NoValue, Number, Small, Unit, Value};

/// How many targets that are not `Small` wait before they are folded.
const BATCH: usize = 1024;

/// A fold in progress.
pub(super) struct Tally {
    kind: AggregateKind,
    /// The fold of the small targets that are plain numbers.
    plain: Option<Small>,
    /// The fold of the small targets of one other kind.
    measured: Option<Small>,
    others: Vec<Value>,
    /// A target of `others` that shows their kind, which a fold of them may no longer show.
    witness: Option<Value>,
    has_nonzero_plain: bool,
    fault: Option<NoValue>,
}

impl Tally {
    pub fn new(kind: AggregateKind) -> Self {
        Self {
            kind,
            plain: None,
            measured: None,
            others: Vec::new(),
            witness: None,
            has_nonzero_plain: false,
            fault: None,
        }
    }

    /// `None` if it is left to `add_value`.
    #[inline]
    fn add_small(&mut self, mut target: Small, repeats: usize) -> Option<()> {
        let (kind, unit) = (self.folding(), target.unit());
        if kind == AggregateKind::Sum && matches!(unit, None | Some(Unit::INSTANT)) {
            return None;
        } else if kind == AggregateKind::Sum && repeats != 1 {
            target = target.apply(&Function::Multiply, i64::try_from(repeats).ok()?.into())?;
        }
        let fold = match unit {
            Some(Unit::NONE) => &mut self.plain,
            _ => &mut self.measured,
        };
        *fold = Some(match *fold {
            None => target,
            Some(so_far) if so_far.unit() != unit => return None,
            Some(so_far) if kind == AggregateKind::Sum => so_far.apply(&Function::Add, target)?,
            Some(so_far) => match (kind, target.order(so_far)?) {
                (AggregateKind::Min, Ordering::Less) | (AggregateKind::Max, Ordering::Greater) => {
                    target
                }
                _ => so_far,
            },
        });
        self.has_nonzero_plain |= matches!(target, Small::Amount(it, Unit::NONE) if it.above != 0);
        Some(())
    }

    fn add_value(&mut self, mut target: Value, repeats: Number) -> Result<(), NoValue> {
        match &self.witness {
            Some(witness) if witness.order(&target).is_none() => return Err(NoValue::Undefined),
            None if target != Value::from(0) => self.witness = Some(target.clone()),
            Some(_) | None => {}
        }
        if self.folding() == AggregateKind::Sum && !repeats.is_one() {
            target = Function::Multiply.apply(&[target, Value::Number(repeats)])?;
        }
        self.others.push(target);
        if self.others.len() == BATCH {
            self.others = self.folding().fold(&self.others)?.into_iter().collect();
        }
        Ok(())
    }

    /// A count is a sum of ones.
    fn folding(&self) -> AggregateKind {
        match self.kind {
            AggregateKind::Count => AggregateKind::Sum,
            kind => kind,
        }
    }

    /// The result, if it is small and all targets were of one kind.
    fn small_result(&self) -> Option<Small> {
        let sum_of_none = (self.folding() == AggregateKind::Sum).then_some(Small::from(0));
        match (self.plain, self.measured) {
            _ if self.fault.is_some() || !self.others.is_empty() => None,
            (None, None) => sum_of_none,
            (plain, measured) => plain.xor(measured),
        }
    }

    fn finish(&mut self, values: &Interner) -> Result<Option<Value>, NoValue> {
        self.fault.map_or(Ok(()), Err)?;
        if let Some(measured) = self.measured {
            self.add_value(values.widen(measured), Number::ONE)?;
        }
        if self.has_nonzero_plain
            && self
                .witness
                .as_ref()
                .is_some_and(|it| !matches!(it, Value::Number(_)))
        {
            return Err(NoValue::Undefined);
        }
        self.others.extend(self.plain.map(|it| values.widen(it)));
        self.folding().fold(&self.others)
    }
}

impl<'a> Machine<'a> {
    /// The result for the group that the registers name, if it has one.
    pub(super) fn fold(&mut self, grouping: &'a Grouping) -> Result<Option<Id>, Halt> {
        let Some(memo) = grouping.memo else {
            return self.fold_afresh(grouping);
        };
        let key: Key = grouping.keys.iter().map(|&it| self.registers[it]).collect();
        if let Some(result) = self.memos[memo].get(&key) {
            return Ok(result);
        }
        let result = self.fold_afresh(grouping)?;
        self.memos[memo].insert(key, result);
        Ok(result)
    }

    fn fold_afresh(&mut self, grouping: &'a Grouping) -> Result<Option<Id>, Halt> {
        self.tally = Tally::new(grouping.kind);
        self.run(&grouping.steps)?;
        if let Some(small) = self.tally.small_result() {
            return self.values.intern_small(small).map(Some);
        }
        let result = self.tally.finish(self.values.get());
        let result = self.defined(result)?.flatten();
        result.map(|it| self.values.intern(&it)).transpose()
    }

    /// Adds `matches` matches with the present target.
    pub(super) fn tally(&mut self, target: Option<&Operand>, repeats: &[Cursor], matches: usize) {
        let repeats = repeats
            .iter()
            .map(|&it| self.cursors[it].len())
            .chain([matches]);
        if let Some(small) = target.map_or(Some(Small::from(1)), |it| self.small(it))
            && let Some(product) = repeats.clone().try_fold(1, usize::checked_mul)
            && self.tally.add_small(small, product).is_some()
        {
            return;
        }
        let product = repeats.fold(Number::ONE, |product, it| product * Number::from(it));
        let target = target.map_or(Ok(Value::from(1)), |it| {
            self.compute(it).map(Cow::into_owned)
        });
        let added = target.and_then(|it| self.tally.add_value(it, product));
        self.tally.fault = self.tally.fault.or(added.err());
    }
}
