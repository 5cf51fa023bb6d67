//! Aggregates. Each group is folded once in a run, so the work is linear in the matches.

use super::compute::Computed;
use super::machine::{Halt, Key, Machine};
use crate::plan::{Cursor, Grouping, Operand};
use crate::storage::{Id, Interner};
use crate::value::{AggregateKind, Function, NoValue, Number, Value};

/// How many targets that are not small integers wait before they are folded.
const BATCH: usize = 1024;

/// A fold in progress.
pub(super) struct Tally {
    kind: AggregateKind,
    /// The fold of the targets that are small integers.
    integer: Option<i64>,
    others: Vec<Value>,
    /// A target of `others` that shows their kind, which a fold of them may no longer show.
    witness: Option<Value>,
    has_nonzero_integer: bool,
    fault: Option<NoValue>,
}

impl Tally {
    pub fn new(kind: AggregateKind) -> Self {
        Self {
            kind,
            integer: None,
            others: Vec::new(),
            witness: None,
            has_nonzero_integer: false,
            fault: None,
        }
    }

    fn add_integer(&mut self, target: i64, repeats: usize) -> Option<()> {
        self.has_nonzero_integer |= target != 0;
        self.integer = Some(match self.kind {
            AggregateKind::Count | AggregateKind::Sum => {
                let all = target.checked_mul(repeats.try_into().ok()?)?;
                all.checked_add(self.integer.unwrap_or(0))?
            }
            AggregateKind::Min => self.integer.unwrap_or(target).min(target),
            AggregateKind::Max => self.integer.unwrap_or(target).max(target),
        });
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

    /// Adds `target` as often as the product of `repeats` says.
    fn add(
        &mut self,
        target: &Computed,
        repeats: impl Iterator<Item = usize> + Clone,
        values: &Interner,
    ) {
        if let Computed::Integer(integer) = *target
            && let Some(product) = repeats.clone().try_fold(1, usize::checked_mul)
            && self.add_integer(integer, product).is_some()
        {
            return;
        }
        let product = repeats.fold(Number::ONE, |product, it| product * Number::from(it));
        let added = self.add_value(target.value(values).into_owned(), product);
        self.fault = self.fault.or(added.err());
    }

    fn finish(&mut self) -> Result<Option<Computed>, NoValue> {
        let sum_of_none = (self.folding() == AggregateKind::Sum).then_some(0);
        match (self.fault, &self.witness) {
            (Some(fault), _) => Err(fault),
            _ if self.others.is_empty() => Ok(self.integer.or(sum_of_none).map(Computed::Integer)),
            (_, Some(it)) if self.has_nonzero_integer && !matches!(it, Value::Number(_)) => {
                Err(NoValue::Undefined)
            }
            _ => {
                self.others.extend(self.integer.map(Value::from));
                let result = self.folding().fold(&self.others)?;
                Ok(result.map(|value| Computed::Other(Box::new(value))))
            }
        }
    }
}

impl<'a> Machine<'a> {
    /// The result for the group that the registers name, if it has one.
    pub(super) fn fold(&mut self, grouping: &'a Grouping) -> Result<Option<Id>, Halt> {
        let Some(memo) = grouping.memo else {
            return self.fold_afresh(grouping);
        };
        let key: Key = grouping.keys.iter().map(|&it| self.registers[it]).collect();
        if let Some(&result) = self.memos[memo].get(&key) {
            return Ok(result);
        }
        let result = self.fold_afresh(grouping)?;
        self.remember(memo, key, result);
        Ok(result)
    }

    fn fold_afresh(&mut self, grouping: &'a Grouping) -> Result<Option<Id>, Halt> {
        self.tally = Tally::new(grouping.kind);
        self.run(&grouping.steps)?;
        let result = self.tally.finish();
        let result = self.defined(result)?.flatten();
        result.map(|it| self.values.intern(&it)).transpose()
    }

    /// Adds `matches` matches with the present target.
    pub(super) fn tally(&mut self, target: Option<&Operand>, repeats: &[Cursor], matches: usize) {
        match target.map_or(Ok(Computed::Integer(1)), |it| self.compute(it)) {
            Ok(target) => {
                let repeats = repeats.iter().map(|&it| self.cursors[it].len());
                (self.tally).add(&target, repeats.chain([matches]), self.values.get());
            }
            Err(fault) => self.tally.fault = self.tally.fault.or(Some(fault)),
        }
    }
}
