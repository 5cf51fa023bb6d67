//! What comparisons, tests and aggregates make of values.

use std::cmp::Ordering;

use super::functions::commensurate;
use super::{AggregateKind, Comparison, Function, NoValue, Symbol, Test, TextTest, Value};

impl Value {
    pub fn symbol(name: impl Into<Symbol>) -> Self {
        Self::Symbol(name.into())
    }

    /// Reads `2031-03-10`, and no other form of a date.
    pub fn read_date(text: &str) -> Option<Self> {
        let date: jiff::civil::Date = text.parse().ok()?;
        (date.to_string() == text).then_some(Self::Date(date))
    }

    /// The members of a list, set or group.
    pub fn elements(&self) -> Option<&[Value]> {
        match self {
            Self::List(members) | Self::Set(members) | Self::Group(members) => Some(members),
            Self::Number(_)
            | Self::Symbol(_)
            | Self::Text(_)
            | Self::Quantity { .. }
            | Self::Date(_)
            | Self::Unnamed { .. } => None,
        }
    }

    /// The values directly inside this one.
    pub fn parts(&self) -> &[Value] {
        match self {
            Self::Unnamed { arguments, .. } => arguments,
            _ => self.elements().unwrap_or_default(),
        }
    }

    /// The order that rules see, which values of one kind and unit have. A number and a quantity
    /// have one only where their signs decide it. So the 0 of an empty sum is below any price, and
    /// a count that reaches a bound at 0 still reaches it as it grows.
    pub fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Symbol(a), Self::Symbol(b)) | (Self::Text(a), Self::Text(b)) => Some(a.cmp(b)),
            (Self::Date(a), Self::Date(b)) => Some(a.cmp(b)),
            (Self::Date(_), Self::Quantity { .. }) | (Self::Quantity { .. }, Self::Date(_)) => {
                Some(super::calendar::day_of(self)?.cmp(&super::calendar::day_of(other)?))
            }
            (Self::Number(a), Self::Quantity { amount: b, .. })
            | (Self::Quantity { amount: a, .. }, Self::Number(b)) => {
                (a.is_zero() || a.signum() != b.signum()).then(|| a.cmp(b))
            }
            _ => commensurate(self, other).ok().map(|(a, b, _)| a.cmp(b)),
        }
    }

    pub(super) fn is_zero(&self) -> bool {
        matches!(self, Self::Number(number) if number.is_zero())
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Number(integer.into())
    }
}

impl Comparison {
    /// The comparison that holds where this one is false.
    pub fn negation(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
            Self::Passes(test) => Self::Fails(test),
            Self::Fails(test) => Self::Passes(test),
        }
    }

    /// The comparison that holds with the sides exchanged. A test of text has none.
    pub(crate) fn converse(self) -> Option<Self> {
        match self {
            Self::Equal | Self::NotEqual => Some(self),
            Self::Less => Some(Self::Greater),
            Self::AtMost => Some(Self::AtLeast),
            Self::Greater => Some(Self::Less),
            Self::AtLeast => Some(Self::AtMost),
            Self::Passes(_) | Self::Fails(_) => None,
        }
    }

    pub fn text_test(self) -> Option<TextTest> {
        match self {
            Self::Passes(test) | Self::Fails(test) => Some(test),
            Self::Equal
            | Self::NotEqual
            | Self::Less
            | Self::AtMost
            | Self::Greater
            | Self::AtLeast => None,
        }
    }

    /// `None` if the two values have no order, or a test of text does not apply to them.
    pub fn holds(self, left: &Value, right: &Value) -> Option<bool> {
        match self {
            Self::Equal => Some(left == right),
            Self::NotEqual => Some(left != right),
            Self::Less => left.order(right).map(Ordering::is_lt),
            Self::AtMost => left.order(right).map(Ordering::is_le),
            Self::Greater => left.order(right).map(Ordering::is_gt),
            Self::AtLeast => left.order(right).map(Ordering::is_ge),
            Self::Passes(test) => test.holds(left, right),
            Self::Fails(test) => test.holds(left, right).map(|it| !it),
        }
    }
}

impl Test {
    pub fn holds(self, value: &Value) -> bool {
        match self {
            Self::Named => {
                !matches!(value, Value::Unnamed { .. })
                    && value.parts().iter().all(|part| self.holds(part))
            }
            Self::Symbol => matches!(value, Value::Symbol(_)),
            Self::Group => matches!(value, Value::Group(_)),
            Self::Ordered => matches!(
                value,
                Value::Number(_) | Value::Text(_) | Value::Quantity { .. } | Value::Date(_)
            ),
        }
    }
}

impl AggregateKind {
    /// Folds one target per match, in any order. `None` is the least or greatest of no values.
    /// Targets of different kinds or units leave the whole aggregate `Undefined`.
    pub fn fold(self, targets: &[Value]) -> Result<Option<Value>, NoValue> {
        let sample = targets.iter().find(|target| !target.is_zero());
        let is_alike = |sample: &Value, target: &Value| match sample {
            Value::Number(_) | Value::Quantity { .. } => commensurate(sample, target).is_ok(),
            _ => sample.order(target).is_some(),
        };
        let comparable = |target: &Value| sample.is_none_or(|it| is_alike(it, target));
        // The derived order breaks the one tie there is: between 0 and 0 of a unit.
        let order = |a: &&Value, b: &&Value| a.order(b).unwrap_or(Ordering::Equal).then(a.cmp(b));
        match self {
            Self::Count => Ok(Some(Value::Number(targets.len().into()))),
            _ if !targets.iter().all(comparable) => Err(NoValue::Undefined),
            Self::Sum if matches!(sample, Some(Value::Date(_))) => Err(NoValue::Undefined),
            Self::Sum => (targets.iter().cloned())
                .try_fold(Value::from(0), |sum, next| {
                    Function::Add.apply(&[sum, next])
                })
                .map(Some),
            Self::Min => Ok(targets.iter().min_by(order).cloned()),
            Self::Max => Ok(targets.iter().max_by(order).cloned()),
        }
    }
}
