//! Expressions and conditions over registers. What fits in machine words never becomes a `Value`.

use std::borrow::Cow;
use std::cmp::Ordering;

use smallvec::SmallVec;

use super::machine::{Halt, Machine};
use crate::plan::{Condition, Operand, Register};
use crate::settings::Limit;
use crate::storage::{Id, Interner, NO_ID, is_name, order_as_ids, own_id};
use crate::value::{Comparison, Function, NoValue, Small, Test, Value};

/// Threads share the interner. Only a thread that works alone adds to it, so ids never depend on
/// timing.
pub(super) enum Values<'a> {
    Shared(&'a Interner),
    Own(&'a mut Interner),
}

impl Values<'_> {
    #[inline]
    pub fn get(&self) -> &Interner {
        match self {
            Self::Shared(values) => values,
            Self::Own(values) => values,
        }
    }

    pub fn intern(&mut self, value: &Value) -> Result<Id, Halt> {
        match self {
            Self::Shared(values) => values.find(value).ok_or(Halt::NewValue),
            Self::Own(values) => Ok(values.intern(value)),
        }
    }

    #[inline]
    pub fn intern_small(&mut self, small: Small) -> Result<Id, Halt> {
        match self {
            Self::Shared(values) => values.find_small(small).ok_or(Halt::NewValue),
            Self::Own(values) => Ok(values.intern_small(small)),
        }
    }
}

#[inline]
pub(super) fn compare<T: Ord>(left: T, comparison: Comparison, right: T) -> bool {
    match comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left < right,
        Comparison::AtMost => left <= right,
        Comparison::Greater => left > right,
        Comparison::AtLeast => left >= right,
        Comparison::Passes(_) | Comparison::Fails(_) => {
            unreachable!("a test of text is given values, and is no bound of a loop")
        }
    }
}

/// `None` leaves it to `Comparison::holds`.
#[inline]
fn compare_small(left: Small, comparison: Comparison, right: Small) -> Option<bool> {
    match comparison {
        Comparison::Equal => Some(left.is_same(right)),
        Comparison::NotEqual => Some(!left.is_same(right)),
        Comparison::Passes(_) | Comparison::Fails(_) => None,
        _ => Some(compare(left.order(right)?, comparison, Ordering::Equal)),
    }
}

impl Machine<'_> {
    /// Notes a missing value, and stops at one that is too large.
    pub(super) fn defined<T>(&mut self, result: Result<T, NoValue>) -> Result<Option<T>, Halt> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(NoValue::TooLarge) => Err(Halt::Limit(Limit::ValueSize)),
            Err(NoValue::Undefined) => {
                self.met_no_value = true;
                Ok(None)
            }
        }
    }

    #[inline(always)]
    fn small_in(&self, register: Register) -> Option<Small> {
        match self.registers[register] {
            NO_ID => Some(self.held[register]),
            id => self.values.get().small(id),
        }
    }

    /// The value of `operand`, if all of its calculation fits in machine words.
    #[inline(always)]
    pub(super) fn small(&self, operand: &Operand) -> Option<Small> {
        match operand {
            Operand::Register(register) => self.small_in(*register),
            Operand::Apply(function, operands) => self.apply_small(function, operands),
        }
    }

    fn apply_small(&self, function: &Function, operands: &[Operand]) -> Option<Small> {
        let [left, right, scales @ ..] = operands else {
            return None;
        };
        let (left, right) = (self.small(left)?, self.small(right)?);
        match scales {
            [] => left.apply(function, right),
            _ => self.round_in_scale(left, function, right, scales),
        }
    }

    #[inline(never)]
    fn round_in_scale(
        &self,
        value: Small,
        function: &Function,
        places: Small,
        scales: &[Operand],
    ) -> Option<Small> {
        for scale in scales {
            let scale = self.small(scale).filter(|_| function.rounds())?;
            if scale.unit() == value.unit() {
                let steps = value
                    .apply(&Function::Divide, scale)?
                    .apply(function, places)?;
                return steps.apply(&Function::Multiply, scale);
            }
        }
        value.apply(function, places)
    }

    fn value_in(&self, register: Register) -> Cow<'_, Value> {
        match self.registers[register] {
            NO_ID => Cow::Owned(self.values.get().widen(self.held[register])),
            id => self.values.get().value(id),
        }
    }

    pub(super) fn compute(&self, operand: &Operand) -> Result<Cow<'_, Value>, NoValue> {
        let (function, operands) = match operand {
            Operand::Register(register) => return Ok(self.value_in(*register)),
            Operand::Apply(function, operands) => (function, operands),
        };
        let mut arguments = SmallVec::<[Value; 2]>::new();
        for operand in operands.iter() {
            arguments.push(self.compute(operand)?.into_owned());
        }
        function.apply(&arguments).map(Cow::Owned)
    }

    /// Gives `variable` the value of `operand`. False if it has none.
    #[inline]
    pub(super) fn assign(&mut self, variable: Register, operand: &Operand) -> Result<bool, Halt> {
        self.registers[variable] = match *operand {
            Operand::Register(other) if self.registers[other] != NO_ID => self.registers[other],
            _ => match self.small(operand) {
                Some(small) if let Some(id) = own_id(small) => id,
                Some(small) if self.plan.needs_id[variable] => self.values.intern_small(small)?,
                Some(small) => {
                    self.held.resize(self.registers.len(), small);
                    self.held[variable] = small;
                    NO_ID
                }
                None => {
                    let value = self.compute(operand).map(Cow::into_owned);
                    match self.defined(value)? {
                        Some(value) => self.values.intern(&value)?,
                        None => return Ok(false),
                    }
                }
            },
        };
        Ok(true)
    }

    /// The members of a collection that is written out, if all are small.
    fn small_members(&self, collection: &Operand) -> Option<SmallVec<[Small; 4]>> {
        match collection {
            Operand::Apply(Function::List | Function::Set, members) if members.len() <= 64 => {
                let mut all = SmallVec::new();
                for member in members.iter() {
                    all.push(self.small(member)?);
                }
                Some(all)
            }
            Operand::Apply(..) | Operand::Register(_) => None,
        }
    }

    /// The distinct members of a collection.
    pub(super) fn members(&mut self, collection: &Operand) -> Result<SmallVec<[Id; 4]>, Halt> {
        let ids: Result<SmallVec<[Id; 4]>, _> = match self.small_members(collection) {
            Some(members) => (members.into_iter().map(|it| self.values.intern_small(it))).collect(),
            None => {
                let members = self.defined(self.elements(collection))?.unwrap_or_default();
                members.iter().map(|it| self.values.intern(it)).collect()
            }
        };
        let mut ids = ids?;
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    fn elements(&self, collection: &Operand) -> Result<Vec<Value>, NoValue> {
        let collection = self.compute(collection)?;
        Ok(collection.elements().ok_or(NoValue::Undefined)?.to_vec())
    }

    #[inline]
    pub(super) fn compare_ids(&mut self, left: Id, comparison: Comparison, right: Id) -> bool {
        let is_identity = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        match is_identity || order_as_ids(left, right) {
            true => compare(left, comparison, right),
            false => self.compare_values(left, comparison, right),
        }
    }

    fn compare_values(&mut self, left: Id, comparison: Comparison, right: Id) -> bool {
        let values = self.values.get();
        let of_small = || compare_small(values.small(left)?, comparison, values.small(right)?);
        let of_names = || {
            Some(compare(
                values.symbol(left)?,
                comparison,
                values.symbol(right)?,
            ))
        };
        let of_any = || comparison.holds(&values.value(left), &values.value(right));
        let holds = of_small().or_else(of_names).or_else(of_any);
        self.met_no_value |= holds.is_none();
        holds == Some(true)
    }

    #[inline]
    pub(super) fn check(&mut self, condition: &Condition) -> Result<bool, Halt> {
        if let &Condition::Compare(Operand::Register(a), comparison, Operand::Register(b)) =
            condition
            && comparison.text_test().is_none()
            && let (a, b) = (self.registers[a], self.registers[b])
            && a.max(b) != NO_ID
        {
            return Ok(self.compare_ids(a, comparison, b));
        }
        self.keep_to_budget()?;
        match self.holds_of_small(condition) {
            Some(holds) => Ok(holds),
            None => Ok(self.defined(self.holds(condition))? == Some(true)),
        }
    }

    /// `None` leaves it to `holds`.
    fn holds_of_small(&self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::Compare(left, comparison, right) => {
                compare_small(self.small(left)?, *comparison, self.small(right)?)
            }
            Condition::Test {
                test,
                negated,
                operand,
            } => {
                let holds = match self.small(operand) {
                    Some(_) => matches!(test, Test::Named | Test::Ordered),
                    None if is_name(self.registers[operand.register()?]) => {
                        matches!(test, Test::Named | Test::Symbol)
                    }
                    None => return None,
                };
                Some(holds != *negated)
            }
            Condition::Element {
                element,
                negated,
                collection,
            } => {
                let members = self.small_members(collection)?;
                let is_it = |own: Small| members.iter().any(|it| it.is_same(own));
                Some(self.small_in(*element).is_some_and(is_it) != *negated)
            }
        }
    }

    fn holds(&self, condition: &Condition) -> Result<bool, NoValue> {
        match condition {
            Condition::Compare(left, comparison, right) => {
                let (left, right) = (self.compute(left)?, self.compute(right)?);
                comparison.holds(&left, &right).ok_or(NoValue::Undefined)
            }
            Condition::Test {
                test,
                negated,
                operand,
            } => Ok(test.holds(&*self.compute(operand)?) != *negated),
            Condition::Element {
                element,
                negated,
                collection,
            } => {
                let collection = self.compute(collection)?;
                let members = collection.elements().ok_or(NoValue::Undefined)?;
                Ok(members.contains(&self.value_in(*element)) != *negated)
            }
        }
    }
}
