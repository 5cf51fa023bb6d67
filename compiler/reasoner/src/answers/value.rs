//! The values of an answer, each with its type.

use std::fmt;

use acec_engine::Value as Held;
use acec_lower::Units;

/// A thing or value that answers a question.
///
/// ```
/// use acec_reasoner::{Document, KnowledgeBase, Value};
///
/// let mut kb = KnowledgeBase::default();
/// kb.add(Document::ace("fees", "Ann pays $2.50."))?;
/// let answer = kb.ask("What does Ann pay?")?;
/// let Value::Quantity { amount, unit } = &answer.rows().unwrap()[0][0] else { panic!() };
/// assert_eq!((amount.to_f64(), unit.as_str()), (2.5, "USD"));
/// # Ok::<(), acec_reasoner::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A thing that has no name, as in "Ann owns a car".
    Unnamed,
    /// A thing's name.
    Name(String),
    /// Text that stood in double quotes, without them.
    String(String),
    /// A number with no unit. `15%` is 0.15.
    Number(Number),
    /// An amount of money or a measure, in the unit in which the answer gives it.
    Quantity {
        /// How many of the unit.
        amount: Number,
        /// A currency's code or a unit in the singular, such as `USD`, `kg` or `day`.
        unit: String,
    },
    /// A day of the calendar.
    Date {
        /// The year.
        year: i16,
        /// From 1 to 12.
        month: u8,
        /// From 1 to 31.
        day: u8,
    },
    /// Values in order, as in `[1, 2]`.
    List(Vec<Value>),
    /// Values in no order, as in `{1, 2}`.
    Set(Vec<Value>),
    /// Things that are taken together, as in "Ann and Bob".
    Group(Vec<Value>),
}

impl Value {
    pub(crate) fn of(value: &Held, units: &Units) -> Self {
        let members = |members: &[Held]| members.iter().map(|it| Self::of(it, units)).collect();
        match value {
            Held::Unnamed { .. } => Self::Unnamed,
            Held::Symbol(name) => Self::Name(name.to_string()),
            Held::Text(text) => Self::String(text.to_string()),
            Held::Number(number) => Self::Number(Number(number.clone())),
            Held::Quantity { amount, unit } => {
                let (unit, size) = units.shown(amount, unit);
                Self::Quantity {
                    amount: Number(amount / size),
                    unit: unit.to_owned(),
                }
            }
            Held::Date(date) => Self::Date {
                year: date.year(),
                month: date.month().unsigned_abs(),
                day: date.day().unsigned_abs(),
            },
            Held::List(list) => Self::List(members(list)),
            Held::Set(set) => Self::Set(members(set)),
            Held::Group(group) => Self::Group(members(group)),
        }
    }
}

/// An exact rational number of any size.
///
/// It displays as a decimal where that is exact, and otherwise as a fraction such as `1/3`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub(crate) acec_engine::Number);

impl Number {
    /// The number, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(self.0.numerator())
            .ok()
            .filter(|_| self.0.is_int())
    }

    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&acec_engine::syntax::decimal(&self.0).unwrap_or_else(|| self.0.to_string()))
    }
}
