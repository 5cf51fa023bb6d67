//! The words by which a policy's DRS speaks of time. No text spells them, so none means them by chance.

/// The unit of an instant, which counts the seconds since 1970-01-01T00:00:00Z.
pub const INSTANT: &str = "utc:s";
/// The unit of the days that are no Saturday, Sunday or holiday.
pub const WORKING_DAY: &str = "working-day";
/// The unit of working days in a policy that has no holidays.
pub const WEEKDAY: &str = "mon:fri";
pub const HOLIDAY: &str = "holiday";

/// The preposition for the first day on which a statement holds.
pub const FROM: &str = "from:day";
/// The same for an attribute's value, which also ends the value before it.
pub const VALUE_FROM: &str = "from:change";
/// For the last day on which a statement holds.
pub const UNTIL: &str = "until:day";
/// For the day on which a statement is tested.
pub const ON: &str = "on:day";
/// For the day on which an attribute's value is looked up.
pub const VALUE_ON: &str = "on:change";
/// A test with this preposition is met by any day up to its object.
pub const BY: &str = "by:day";
/// For the day of which a question is asked.
pub const AS_OF: &str = "as-of:day";
/// For the period of a rate that may have been given for another period.
pub const PER: &str = "per:any";

/// The name of the variable for the years that a rule ranges over.
pub const EACH_YEAR: &str = "year:each";
/// The same for months.
pub const EACH_MONTH: &str = "month:each";

pub const AGE: &str = "age";
/// The attributes from which an age follows.
pub const DATES_OF_BIRTH: [&str; 3] = ["date-of-birth", "birth-date", "birthdate"];

/// Whether a statement with this preposition holds on some days only.
pub fn dates(preposition: &str) -> bool {
    [FROM, VALUE_FROM, UNTIL].contains(&preposition)
}

/// Whether this preposition says on which day a test is made.
pub fn picks_a_day(preposition: &str) -> bool {
    [ON, VALUE_ON, BY].contains(&preposition)
}

/// A preposition as English has it.
pub fn spoken(preposition: &str) -> &str {
    preposition.split_once(':').map_or(preposition, |it| it.0)
}
