//! Expressions and conditions over registers. Small integers never become a `Value`.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::machine::{Halt, Machine};
use crate::plan::{Condition, Operand};
use crate::settings::Limit;
use crate::storage::{Id, Interner, inline_id, inline_integer, is_inline};
use crate::value::{Comparison, Function, NoValue, Test, Value};

/// Threads share the interner. Only a thread that works alone adds to it, so ids never depend on
/// timing.
pub(super) enum Values<'a> {
    Shared(&'a Interner),
    Own(&'a mut Interner),
}

impl Values<'_> {
    pub fn get(&self) -> &Interner {
        match self {
            Self::Shared(values) => values,
            Self::Own(values) => values,
        }
    }

    pub fn intern(&mut self, computed: &Computed) -> Result<Id, Halt> {
        let id = match *computed {
            Computed::Integer(integer) => inline_id(integer),
            Computed::Interned(id) => Some(id),
            Computed::Other(_) => None,
        };
        if let Some(id) = id {
            return Ok(id);
        }
        let value = computed.value(self.get()).into_owned();
        match self {
            Self::Shared(values) => values.find(&value).ok_or(Halt::NewValue),
            Self::Own(values) => Ok(values.intern(&value)),
        }
    }
}

#[derive(Clone)]
pub(super) enum Computed {
    Integer(i64),
    Interned(Id),
    Other(Box<Value>),
}

impl Computed {
    fn of(id: Id) -> Self {
        inline_integer(id).map_or(Self::Interned(id), Self::Integer)
    }

    pub fn value<'a>(&'a self, values: &'a Interner) -> Cow<'a, Value> {
        match self {
            Self::Integer(integer) => Cow::Owned((*integer).into()),
            Self::Interned(id) => values.value(*id),
            Self::Other(value) => Cow::Borrowed(value),
        }
    }
}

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

/// `None` leaves it to `Function::apply`.
fn apply_to_integers(function: &Function, left: i64, right: i64) -> Option<i64> {
    match function {
        Function::Add => left.checked_add(right),
        Function::Subtract => left.checked_sub(right),
        Function::Multiply => left.checked_mul(right),
        Function::Quotient => left.checked_div(right),
        Function::Remainder => left.checked_rem(right),
        Function::Divide if left.checked_rem(right)? == 0 => left.checked_div(right),
        _ => None,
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

    pub(super) fn compute(&self, operand: &Operand) -> Result<Computed, NoValue> {
        let (function, operands) = match operand {
            Operand::Register(register) => return Ok(Computed::of(self.registers[*register])),
            Operand::Apply(function, operands) => (function, operands),
        };
        let mut arguments = SmallVec::<[Computed; 4]>::new();
        for operand in operands.iter() {
            arguments.push(self.compute(operand)?);
        }
        if let [Computed::Integer(left), Computed::Integer(right)] = arguments[..]
            && let Some(result) = apply_to_integers(function, left, right)
        {
            return Ok(Computed::Integer(result));
        }
        let values = (arguments.iter()).map(|it| it.value(self.values.get()).into_owned());
        let result = function.apply(&values.collect::<SmallVec<[Value; 2]>>())?;
        Ok(Computed::Other(Box::new(result)))
    }

    /// The value of `operand` as an id, if it has one.
    pub(super) fn evaluate(&mut self, operand: &Operand) -> Result<Option<Id>, Halt> {
        let computed = self.defined(self.compute(operand))?;
        computed.map(|it| self.values.intern(&it)).transpose()
    }

    /// The distinct members of a collection.
    pub(super) fn members(&mut self, collection: &Operand) -> Result<Vec<Id>, Halt> {
        let members = self.defined(self.elements(collection))?.unwrap_or_default();
        let intern = |member| self.values.intern(&Computed::Other(Box::new(member)));
        let mut ids = members
            .into_iter()
            .map(intern)
            .collect::<Result<Vec<_>, _>>()?;
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    fn elements(&self, collection: &Operand) -> Result<Vec<Value>, NoValue> {
        let collection = self.compute(collection)?;
        let collection = collection.value(self.values.get());
        Ok(collection.elements().ok_or(NoValue::Undefined)?.to_vec())
    }

    #[inline]
    pub(super) fn compare_ids(&mut self, left: Id, comparison: Comparison, right: Id) -> bool {
        let is_identity = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if is_identity || is_inline(left.max(right)) {
            return compare(left, comparison, right);
        }
        let values = self.values.get();
        let holds = comparison.holds(&values.value(left), &values.value(right));
        self.met_no_value |= holds.is_none();
        holds == Some(true)
    }

    #[inline]
    pub(super) fn check(&mut self, condition: &Condition) -> Result<bool, Halt> {
        if let &Condition::Compare(Operand::Register(a), comparison, Operand::Register(b)) =
            condition
            && comparison.text_test().is_none()
        {
            return Ok(self.compare_ids(self.registers[a], comparison, self.registers[b]));
        }
        self.keep_to_budget()?;
        Ok(self.defined(self.holds(condition))? == Some(true))
    }

    fn holds(&self, condition: &Condition) -> Result<bool, NoValue> {
        let values = self.values.get();
        match condition {
            Condition::Compare(left, comparison, right) => {
                match (self.compute(left)?, self.compute(right)?) {
                    (Computed::Integer(a), Computed::Integer(b))
                        if comparison.text_test().is_none() =>
                    {
                        Ok(compare(a, *comparison, b))
                    }
                    (a, b) => (comparison.holds(&a.value(values), &b.value(values)))
                        .ok_or(NoValue::Undefined),
                }
            }
            Condition::Test {
                test,
                negated,
                operand,
            } => {
                let holds = match self.compute(operand)? {
                    Computed::Interned(id) if values.symbol(id).is_some() => {
                        matches!(test, Test::Named | Test::Symbol)
                    }
                    other => test.holds(&other.value(values)),
                };
                Ok(holds != *negated)
            }
            Condition::Element {
                element,
                negated,
                collection,
            } => {
                let collection = self.compute(collection)?;
                let collection = collection.value(values);
                let members = collection.elements().ok_or(NoValue::Undefined)?;
                Ok(members.contains(&values.value(self.registers[*element])) != *negated)
            }
        }
    }
}
