//! The calendar: the parts of a date, the time between two, and instants, which are all in UTC.

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, Span};
use serde::{Deserialize, Serialize};

use super::{MONTH, NoValue, Number, SECOND, Value};

/// The unit of an instant, which counts the seconds since 1970-01-01T00:00:00Z.
pub const INSTANT: &str = "utc:s";
/// The unit that moves a date by days other than Saturdays and Sundays.
pub const WEEKDAY: &str = "mon:fri";

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
/// Days are numbered from this one, so that their remainder by 7 is their place in the week.
const A_MONDAY: Date = Date::constant(2001, 1, 1);

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const DAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

/// A function of two values. A day may be given as a date or an instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Calendar {
    /// The `year`, `quarter`, `month` or `day` of a day, a month or a year, as a number.
    Number,
    /// Its `weekday`, `weekdays`, `month` or `month and year`, as a name such as `Fridays` or `March 2031`.
    Name,
    /// The first day of its `day`, `week`, `month`, `quarter` or `year`.
    FirstDay,
    LastDay,
    /// The seconds since midnight of an instant, in the zone `UTC`.
    TimeOfDay,
    /// How many whole years lie between two days. It is negative if the second is the earlier.
    Years,
    Months,
    Weeks,
    /// How many days from Monday to Friday follow the first day, up to and with the second.
    Weekdays,
    /// How many of the first period go into the second. Each is a name such as `month`.
    Periods,
}

impl Calendar {
    pub(super) fn apply(self, left: &Value, right: &Value) -> Result<Value, NoValue> {
        let count = |between: fn(Date, Date) -> Option<i64>| {
            between(day_of(left)?, day_of(right)?).map(Value::from)
        };
        let part = text(right).unwrap_or_default();
        let value = match self {
            Self::Number => number(left, part).map(Value::from),
            Self::Name => name(left, part),
            Self::FirstDay => extent(left, part).map(|it| Value::Date(it.0)),
            Self::LastDay => extent(left, part).map(|it| Value::Date(it.1)),
            Self::TimeOfDay => time_of_day(left).filter(|_| part == "UTC"),
            Self::Years => count(|from, to| Some(whole_months(from, to)? / 12)),
            Self::Months => count(whole_months),
            Self::Weeks => count(|from, to| Some((day_number(to) - day_number(from)) / 7)),
            Self::Weekdays => count(|from, to| Some(weekdays_to(to) - weekdays_to(from))),
            Self::Periods => text(left).and_then(|it| periods(it, part)),
        };
        value.ok_or(NoValue::Undefined)
    }
}

fn text(value: &Value) -> Option<&str> {
    match value {
        Value::Symbol(text) | Value::Text(text) => Some(text),
        _ => None,
    }
}

fn instant(value: &Value) -> Option<&Number> {
    match value {
        Value::Quantity { amount, unit } if &**unit == INSTANT => Some(amount),
        _ => None,
    }
}

fn civil(seconds: &Number) -> Option<DateTime> {
    let seconds = i64::try_from(seconds.floor()).ok()?;
    EPOCH.checked_add(SignedDuration::from_secs(seconds)).ok()
}

/// The date itself, or the date of an instant.
pub(super) fn day_of(value: &Value) -> Option<Date> {
    match value {
        Value::Date(date) => Some(*date),
        other => Some(civil(instant(other)?)?.date()),
    }
}

fn midnight(day: Date) -> Number {
    let since = day.to_datetime(Time::midnight()).duration_since(EPOCH);
    since.as_secs().into()
}

fn quantity(amount: Number, unit: &str) -> Value {
    let unit = unit.into();
    Value::Quantity { amount, unit }
}

fn time_of_day(value: &Value) -> Option<Value> {
    Some(quantity(instant(value)? - midnight(day_of(value)?), SECOND))
}

/// The sum or difference of two values, if one of them is an instant. A date beside it is its
/// midnight.
pub(super) fn with_instant(
    left: &Value,
    right: &Value,
    direction: i64,
) -> Option<Result<Value, NoValue>> {
    instant(left).or(instant(right))?;
    let seconds = |value: &Value| match value {
        Value::Date(day) => Some(midnight(*day)),
        other => instant(other).cloned(),
    };
    let value = match (seconds(left), seconds(right)) {
        (Some(later), Some(earlier)) if direction < 0 => Some(quantity(later - earlier, SECOND)),
        (Some(start), None) => moved(start, right, direction),
        (None, Some(start)) if direction > 0 => moved(start, left, direction),
        _ => None,
    };
    Some(value.ok_or(NoValue::Undefined))
}

fn moved(start: Number, period: &Value, direction: i64) -> Option<Value> {
    let step = match period {
        Value::Quantity { amount, unit } if &**unit == SECOND => amount * Number::from(direction),
        Value::Quantity { unit, .. } if [MONTH, WEEKDAY].contains(&&**unit) => {
            let day = civil(&start)?.date();
            let moved = super::functions::shift(day, period, direction).ok()?;
            midnight(day_of(&moved)?) - midnight(day)
        }
        other => other.is_zero().then_some(Number::ZERO)?,
    };
    Some(quantity(start + step, INSTANT))
}

fn day_number(day: Date) -> i64 {
    day.duration_since(A_MONDAY).as_hours() / 24
}

/// A running count of weekdays, which a weekend leaves as it is.
fn weekdays_to(day: Date) -> i64 {
    let number = day_number(day);
    number.div_euclid(7) * 5 + number.rem_euclid(7).min(4)
}

/// How many days away the weekday is that comes `count` weekdays after a day, or before it.
pub(super) fn days_for_weekdays(day: Date, count: i64) -> Option<i64> {
    let is_weekend = day_number(day).rem_euclid(7) > 4;
    let target = weekdays_to(day).checked_add(count)? + i64::from(is_weekend && count < 0);
    let number = target.div_euclid(5).checked_mul(7)? + target.rem_euclid(5);
    Some(if count == 0 {
        0
    } else {
        number - day_number(day)
    })
}

/// The most months that can be added to the earlier day without passing the later.
fn whole_months(from: Date, to: Date) -> Option<i64> {
    if to < from {
        return whole_months(to, from).map(|it| -it);
    }
    let index = |day: Date| i64::from(day.year()) * 12 + i64::from(day.month());
    let months = index(to) - index(from);
    let reached = from.checked_add(Span::new().try_months(months).ok()?);
    Some(months - i64::from(reached.ok()? > to))
}

/// The first day of a month that is named as `March 2031`, `Mar 2031` or `2031-03`.
fn month_named(name: &str) -> Option<Date> {
    let (year, month) = match name.split_once([' ', '-'])? {
        (year, month) if year.len() == 4 && month.len() == 2 => (year, month.parse().ok()?),
        (month, year) => {
            let is_it = |it: &&str| *it == month || it[..3] == *month;
            (year, MONTHS.iter().position(is_it)? as i8 + 1)
        }
    };
    Date::new(year.parse().ok().filter(|_| year.len() == 4)?, month, 1).ok()
}

fn year_numbered(value: &Value) -> Option<Date> {
    let Value::Number(year) = value else {
        return None;
    };
    let year = i16::try_from(year.numerator())
        .ok()
        .filter(|_| year.is_int())?;
    Date::new(year, 1, 1).ok()
}

/// A day of the value, if the value lies within one such part of the calendar.
fn day_within(value: &Value, part: &str) -> Option<Date> {
    let month = || month_named(text(value)?);
    day_of(value).or_else(|| match part {
        "year" => month().or_else(|| year_numbered(value)),
        "quarter" | "month" | "month and year" => month(),
        _ => None,
    })
}

fn number(value: &Value, part: &str) -> Option<i64> {
    let day = day_within(value, part)?;
    Some(match part {
        "year" => day.year().into(),
        "quarter" => ((day.month() + 2) / 3).into(),
        "month" => day.month().into(),
        "day" => day.day().into(),
        _ => return None,
    })
}

fn name(value: &Value, part: &str) -> Option<Value> {
    let names: &[&str] = if part == "weekday" { &DAYS } else { &MONTHS };
    // A weekday is its own weekday, and a year lies in no month.
    if text(value).is_some_and(|it| names.contains(&it)) || year_numbered(value).is_some() {
        return Some(value.clone());
    }
    let day = day_within(value, part)?;
    let month = MONTHS[day.month() as usize - 1];
    Some(match part {
        "weekday" => Value::symbol(DAYS[day_number(day).rem_euclid(7) as usize]),
        "month" => Value::symbol(month),
        "weekdays" => Value::symbol(format!("{}s", DAYS[day_number(day).rem_euclid(7) as usize])),
        "month and year" => Value::symbol(format!("{month} {}", day.year())),
        _ => return None,
    })
}

/// The first and the last day of a part of the calendar. A week starts on Monday.
fn extent(value: &Value, part: &str) -> Option<(Date, Date)> {
    let day = day_within(value, part)?;
    let month = |month| Date::new(day.year(), month, 1).ok();
    let later = |days: i64| day.checked_add(Span::new().days(days)).ok();
    Some(match part {
        "day" => (day, day),
        "week" => {
            let passed = day_number(day).rem_euclid(7);
            (later(-passed)?, later(6 - passed)?)
        }
        "month" => (day.first_of_month(), day.last_of_month()),
        "quarter" => {
            let last = (day.month() + 2) / 3 * 3;
            (month(last - 2)?, month(last)?.last_of_month())
        }
        "year" => (day.first_of_year(), day.last_of_year()),
        _ => return None,
    })
}

fn periods(part: &str, whole: &str) -> Option<Value> {
    let length = |period: &str| {
        Some(match period {
            "month" => (MONTH, 1u8),
            "quarter" => (MONTH, 3),
            "year" | "annum" => (MONTH, 12),
            "day" => (SECOND, 1),
            "week" => (SECOND, 7),
            "fortnight" => (SECOND, 14),
            _ => return None,
        })
    };
    if part == whole {
        return Some(Value::from(1));
    }
    let (part, whole) = (length(part)?, length(whole)?);
    (part.0 == whole.0).then(|| Value::Number(Number::from(whole.1) / Number::from(part.1)))
}
