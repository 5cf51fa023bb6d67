//! The sorts of values: which can meet, and what a calculation makes of them.

use std::sync::LazyLock;

use acec_engine::{Calendar, Function, INSTANT, MONTH, Number, SECOND, Symbol, Value, WEEKDAY};
use dashu::base::UnsignedAbs;

/// What a value is. A plain number has one of three sorts, by what it can stand beside.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    /// A name, an unnamed thing or a group.
    Thing,
    Text,
    /// A plain number that is too large to be meant as a percentage.
    Number,
    /// A number that was written with `%`.
    Percentage,
    /// An amount of a currency, or a quantity of the dimension with this base unit.
    Measure(Symbol),
    Date,
    /// A list or set.
    Collection,
    /// A plain number below 2, or a quotient. It goes with numbers and with percentages.
    Ratio,
    /// A plain 0, which has an order with every measure.
    Zero,
    /// The sort of what cannot be seen, such as the rows that Datalog rules give.
    Any,
}

static DURATION: LazyLock<Sort> = LazyLock::new(|| Sort::Measure(SECOND.into()));

impl Sort {
    /// The sort of a value that was not written as a percentage.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(number) => Self::of_number(number),
            Value::Symbol(_) | Value::Unnamed { .. } | Value::Group(_) => Self::Thing,
            Value::Text(_) => Self::Text,
            Value::Quantity { unit, .. } => Self::Measure(unit.clone()),
            Value::Date(_) => Self::Date,
            Value::List(_) | Value::Set(_) => Self::Collection,
        }
    }

    pub fn of_written(value: &Value, is_percentage: bool) -> Self {
        match is_percentage {
            true => Self::Percentage,
            false => Self::of(value),
        }
    }

    /// Stands for every measure that a theory does not have.
    pub fn other_measure() -> Self {
        Self::Measure("".into())
    }

    fn of_number(number: &Number) -> Self {
        let is_small = match number.is_int() {
            true => i8::try_from(number.numerator()).is_ok_and(|it| (-1..=1).contains(&it)),
            false => number.numerator().unsigned_abs() < number.denominator() * 2u8,
        };
        match (number.is_zero(), is_small) {
            (true, _) => Self::Zero,
            (false, true) => Self::Ratio,
            (false, false) => Self::Number,
        }
    }

    /// Whether it is a number with no unit.
    pub fn is_plain(&self) -> bool {
        matches!(
            self,
            Self::Number | Self::Percentage | Self::Ratio | Self::Zero
        )
    }

    fn is_numeric(&self) -> bool {
        self.is_plain() || matches!(self, Self::Measure(_))
    }

    fn is_period(&self) -> bool {
        *self == Self::Zero
            || matches!(self, Self::Measure(it) if [SECOND, MONTH, WEEKDAY].contains(&&**it))
    }

    fn is_moment(&self) -> bool {
        *self == Self::Date || matches!(self, Self::Measure(it) if &**it == INSTANT)
    }

    /// Whether it makes sense to ask if values of the two sorts are equal.
    pub(crate) fn may_equal(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number, Self::Percentage) | (Self::Percentage, Self::Number) => false,
            _ => self == other || self.is_plain() && other.is_plain(),
        }
    }

    /// Whether it makes sense to ask which of two values of these sorts is greater.
    pub(crate) fn has_order_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Thing | Self::Collection, _) => false,
            (Self::Zero, Self::Measure(_)) | (Self::Measure(_), Self::Zero) => true,
            _ => self.may_equal(other) || self.is_moment() && other.is_moment(),
        }
    }

    /// Whether a test of text can take values of this sort.
    pub(crate) fn may_be_spelt(&self) -> bool {
        matches!(
            self,
            Self::Thing | Self::Text | Self::Number | Self::Ratio | Self::Zero
        )
    }

    /// The sort of a function's result. `None` if it has no value for operands of these sorts.
    pub(crate) fn after<'a>(function: &Function, a: &'a Self, b: &'a Self) -> Option<&'a Self> {
        let are_numeric = a.is_numeric() && b.is_numeric();
        match function {
            Function::Concatenate => Some(&Self::Text),
            Function::List | Function::Set => Some(&Self::Collection),
            Function::Group | Function::Unnamed(_) => Some(&Self::Thing),
            Function::Calendar(Calendar::Name) => Some(&Self::Thing),
            Function::Calendar(Calendar::FirstDay | Calendar::LastDay) => Some(&Self::Date),
            Function::Calendar(Calendar::TimeOfDay) => Some(&DURATION),
            Function::Calendar(_) => Some(&Self::Ratio),
            _ if *a == Self::Any || *b == Self::Any => Some(&Self::Any),
            Function::Add | Function::Subtract => match (a, b) {
                _ if a.is_moment() && b.is_moment() => {
                    (*function == Function::Subtract).then(|| &*DURATION)
                }
                (moment, period) if moment.is_moment() => period.is_period().then_some(a),
                (period, moment) if moment.is_moment() => {
                    (period.is_period() && *function == Function::Add).then_some(b)
                }
                _ => Self::sum(a, b).filter(|_| are_numeric),
            },
            _ if !are_numeric => None,
            Function::Round | Function::RoundUp | Function::RoundDown | Function::Remainder => {
                Some(a)
            }
            Function::Power => (a.is_plain() && b.is_plain()).then_some(&Self::Ratio),
            Function::Multiply => match (a, b) {
                (Self::Measure(_), Self::Measure(_)) => None,
                (Self::Measure(_), _) | (Self::Number, Self::Number) | (Self::Zero, _) => Some(a),
                (_, Self::Measure(_) | Self::Zero) => Some(b),
                _ => Some(&Self::Ratio),
            },
            Function::Divide | Function::Quotient => match (a, b) {
                (Self::Zero, _) => Some(a),
                (_, Self::Measure(_)) => (a == b).then_some(&Self::Ratio),
                (Self::Measure(_), _) => Some(a),
                _ => Some(&Self::Ratio),
            },
        }
    }

    fn sum<'a>(a: &'a Self, b: &'a Self) -> Option<&'a Self> {
        match (a, b) {
            (Self::Zero, _) => Some(b),
            _ if a == b || *b == Self::Zero => Some(a),
            _ => (a.is_plain() && b.is_plain()).then_some(&Self::Ratio),
        }
    }

    /// The sorts that say what some values are. Among other values, a 0 says nothing; nor does a
    /// small number among large ones or among percentages.
    pub fn telling(sorts: &[Self]) -> impl Iterator<Item = &Self> + Clone {
        sorts.iter().filter(|sort| match sort {
            Self::Zero => !(sorts.iter()).any(|it| it.is_numeric() && *it != Self::Zero),
            Self::Ratio => !sorts.contains(&Self::Number) && !sorts.contains(&Self::Percentage),
            _ => true,
        })
    }
}
