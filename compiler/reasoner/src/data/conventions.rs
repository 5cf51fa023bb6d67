//! How a country spells its numbers and dates.

/// How `1,234` and `1.234` are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// How `01/02/2031` is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DateOrder {
    /// The first of February.
    DayFirst,
    /// The second of January.
    MonthFirst,
}

/// How the cells of a column are read where their spelling leaves a doubt.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conventions {
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    /// Whether `22:00` is a time of day, as it is in a policy, or a name.
    pub has_times: bool,
}
