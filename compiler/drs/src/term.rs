//! The arguments of DRS conditions.

use std::sync::Arc;

/// A lemma, name, unit or string.
pub type Symbol = Arc<str>;

/// A discourse referent. Its number is unique within one text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Referent(pub u32);

/// An exact decimal number of any size.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(Symbol);

impl Number {
    /// How long a number may be written. Reducing a fraction takes quadratic time.
    pub const MAX_DIGITS: usize = 200_000;

    /// Reads `-12` or `3.50`. A number with a point is a real, so `1.0` differs from `1`, as in APE.
    pub fn parse(text: &str) -> Option<Self> {
        let (sign, digits) = text
            .strip_prefix('-')
            .map_or(("", text), |rest| ("-", rest));
        let (whole, fraction) = match digits.split_once('.') {
            Some((whole, fraction)) => (whole, Some(fraction)),
            None => (digits, None),
        };
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        if !is_digits(whole) || !fraction.is_none_or(is_digits) {
            return None;
        }
        fn or_zero(part: &str) -> &str {
            if part.is_empty() { "0" } else { part }
        }
        let whole = or_zero(whole.trim_start_matches('0'));
        let fraction = fraction.map(|part| or_zero(part.trim_end_matches('0')));
        let is_zero = whole == "0" && fraction.is_none_or(|part| part == "0");
        let sign = if is_zero { "" } else { sign };
        Some(Self(match fraction {
            Some(fraction) => format!("{sign}{whole}.{fraction}").into(),
            None => format!("{sign}{whole}").into(),
        }))
    }

    /// The number with no needless zeros: `3`, `3.5`, `3.0`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_real(&self) -> bool {
        self.0.contains('.')
    }
}

impl From<usize> for Number {
    fn from(count: usize) -> Self {
        Self(count.to_string().into())
    }
}

/// An argument of a condition.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    Referent(Referent),
    Named(Symbol),
    /// `int(N)` or `real(N)`, with a unit's lemma if it has one. Money has its ISO code as the unit.
    Number(Number, Option<Symbol>),
    String(Symbol),
    List(Vec<Term>),
    Set(Vec<Term>),
    Expression(Operator, Box<Term>, Box<Term>),
    /// Extension: a valid date, spelt `YYYY-MM-DD`.
    Date(Symbol),
    /// Extension: the date of the run.
    Today,
    /// Extension: the instant of the run.
    Now,
    /// A `{{column}}` of a template. It stands wherever a value may.
    Cell(Cell),
}

impl Term {
    /// What text in quotes stands for in a policy: the name of that spelling, or the whole number
    /// that is spelt exactly so.
    pub fn quoted(text: &str) -> Self {
        let is_exact = |number: &Number| !number.is_real() && number.as_str() == text;
        let number =
            Number::parse(text).filter(|it| text.len() <= Number::MAX_DIGITS && is_exact(it));
        number.map_or_else(|| Self::Named(text.into()), |it| Self::Number(it, None))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Concatenate,
    /// Extension: the left term, rounded to as many places as the right one says.
    Round,
    RoundUp,
    RoundDown,
    /// Extension: the part of a date that the string on the right names, such as its `year`.
    DateNumber,
    /// Extension: its `weekday`, `month` or `month and year`.
    DateName,
    /// Extension: the first day of its `month`, or of another part of the calendar.
    FirstDay,
    LastDay,
    /// Extension: the time of day of an instant, in the zone on the right.
    TimeOfDay,
    /// Extension: how many whole years lie between two days.
    YearsBetween,
    MonthsBetween,
    WeeksBetween,
    WeekdaysBetween,
    /// Extension: how many of the period on the left go into that on the right.
    PeriodsIn,
}

/// A pattern for the operators that work on the calendar.
#[macro_export]
macro_rules! calendar_operator {
    () => {
        $crate::Operator::DateNumber
            | $crate::Operator::DateName
            | $crate::Operator::FirstDay
            | $crate::Operator::LastDay
            | $crate::Operator::TimeOfDay
            | $crate::Operator::YearsBetween
            | $crate::Operator::MonthsBetween
            | $crate::Operator::WeeksBetween
            | $crate::Operator::WeekdaysBetween
            | $crate::Operator::PeriodsIn
    };
}

/// The place in a template that a row fills.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The word as written, less any quotes: `{{age}}`, `Order-{{id}}`.
    pub pattern: Symbol,
    pub kind: CellKind,
}

impl Cell {
    /// The two names that a [`CellKind::YesOrNo`] can hold.
    pub const YES: &str = "Yes";
    pub const NO: &str = "No";
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CellKind {
    /// `{{age}}`: a name, number, date or amount, as the cell's text shows.
    Value,
    /// `"{{title}}"`: always a string.
    String,
    /// `"{{code}}"` in a policy: the value that the same text in quotes stands for.
    Quoted,
    /// `{{weight}} kg`: a number of this unit.
    Measured(Symbol),
    /// `If {{suspended}} then …` in a policy: the name `Yes` or `No`, in whichever words the cell has it.
    YesOrNo,
}
