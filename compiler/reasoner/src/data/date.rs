//! Dates as tables spell them.

use jiff::civil::Date;

use super::conventions::DateOrder;
use super::number::is_digits;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];
/// As in POSIX, the two-digit years from this one on are in the twentieth century.
const PIVOT_YEAR: i16 = 69;

/// A cell with the shape of a date. Its value may still depend on the order of day and month.
#[derive(Clone, Copy)]
pub(super) struct Written {
    year: i16,
    /// The day and the month, or the month and the day.
    parts: [i8; 2],
    pub order: Order,
    pub has_short_year: bool,
    /// A time other than midnight follows.
    pub has_time: bool,
}

/// What a date's spelling shows about the order of day and month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The day is first in `parts`, and the spelling says nothing about other dates.
    Plain,
    Shows(DateOrder),
    Ambiguous,
}

impl Written {
    pub fn scan(cell: &str) -> Option<Self> {
        let (date, has_time) = split_time(cell)?;
        let mut words = date
            .split([' ', ',', '-', '/', '.'])
            .filter(|word| !word.is_empty())
            .peekable();
        words.next_if(|word| index_of(word, &WEEKDAYS).is_some());
        let [a, b, c] = [words.next()?, words.next()?, words.next()?];
        if words.next().is_some() {
            return None;
        }
        let (year, parts, order) = match (index_of(a, &MONTHS), index_of(b, &MONTHS)) {
            (Some(month), _) => (c, [day(b)?, month], Order::Plain),
            (_, Some(month)) if a.len() == 4 && is_digits(a) => (a, [day(c)?, month], Order::Plain),
            (_, Some(month)) => (c, [day(a)?, month], Order::Plain),
            (None, None) => numeric(date, [a, b, c])?,
        };
        let has_short_year = year.len() == 2;
        let number: i16 = year.parse().ok().filter(|_| is_digits(year))?;
        let year = match (year.len(), number) {
            (2, PIVOT_YEAR..) => 1900 + number,
            (2, _) => 2000 + number,
            (4, _) => number,
            _ => return None,
        };
        Some(Self {
            year,
            parts,
            order,
            has_short_year,
            has_time,
        })
    }

    /// The date, in this order unless the spelling shows its own. `None` if there is no such day.
    pub fn value(&self, order: DateOrder) -> Option<Date> {
        let [first, second] = self.parts;
        let order = match self.order {
            Order::Plain => DateOrder::DayFirst,
            Order::Shows(own) => own,
            Order::Ambiguous => order,
        };
        match order {
            DateOrder::DayFirst => Date::new(self.year, second, first).ok(),
            DateOrder::MonthFirst => Date::new(self.year, first, second).ok(),
        }
    }
}

/// The year, the other two parts and their order, of a date in digits.
fn numeric<'a>(date: &str, [a, b, c]: [&'a str; 3]) -> Option<(&'a str, [i8; 2], Order)> {
    let separator = ['-', '/', '.']
        .into_iter()
        .find(|&mark| date.split(mark).eq([a, b, c]))?;
    let small = |word: &str| {
        word.parse::<i8>()
            .ok()
            .filter(|_| word.len() <= 2 && is_digits(word))
    };
    if a.len() == 4 {
        // `2031.1.4` is a version, and `4711-56-78` a code.
        let is_padded = b.len() == 2 && c.len() == 2;
        let is_likely = a.starts_with(['1', '2']) || small(b)? <= 12;
        let parts = [small(c)?, small(b)?];
        return (is_likely && (is_padded || separator != '.')).then_some((a, parts, Order::Plain));
    }
    let parts = [small(a)?, small(b)?];
    let is_padded = a.len() == 2 && b.len() == 2;
    let is_code = c.len() == 2 && (separator == '-' || (separator == '.' && !is_padded));
    let order = match parts {
        _ if is_code => return None,
        [1..=31, 1..=12] if separator == '.' || parts[0] == parts[1] => Order::Plain,
        [1..=12, 1..=12] => Order::Ambiguous,
        [13..=31, 1..=12] => Order::Shows(DateOrder::DayFirst),
        [1..=12, 13..=31] => Order::Shows(DateOrder::MonthFirst),
        _ => return None,
    };
    Some((c, parts, order))
}

/// The date before a time of day, and whether that time is other than midnight.
pub(super) fn split_time(cell: &str) -> Option<(&str, bool)> {
    let Some(colon) = cell.find(':') else {
        return Some((cell, false));
    };
    let date = cell[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let time = &cell[date.len()..];
    let clock = time.find(|c: char| !c.is_ascii_digit() && c != ':' && c != '.');
    let (clock, suffix) = time.split_at(clock.unwrap_or(time.len()));
    let is_zone = |c: char| c.is_ascii_digit() || "+-: APMapmZUTCG".contains(c);
    let is_morning = suffix.trim_start().starts_with(['A', 'a']);
    let clock = clock
        .strip_prefix("12")
        .filter(|_| is_morning)
        .unwrap_or(clock);
    let has_time = clock.contains(|c| matches!(c, '1'..='9'));
    suffix
        .chars()
        .all(is_zone)
        .then_some((date.strip_suffix(['T', ' '])?, has_time))
}

pub(super) fn starts_with_month(cell: &str) -> bool {
    let start = cell
        .as_bytes()
        .first_chunk::<3>()
        .map(|start| start.map(|byte| byte.to_ascii_lowercase()));
    start.is_some_and(|start| MONTHS.iter().any(|month| month.as_bytes()[..3] == start))
}

/// The place, from 1, of the name that a word of three letters or more starts.
fn index_of(word: &str, names: &[&str]) -> Option<i8> {
    let starts = |name: &&str| {
        name.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let index = names.iter().position(starts).filter(|_| word.len() >= 3)?;
    Some(index as i8 + 1)
}

fn day(word: &str) -> Option<i8> {
    let digits = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|suffix| word.strip_suffix(suffix));
    digits
        .unwrap_or(word)
        .parse()
        .ok()
        .filter(|day| (1..=31).contains(day))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_each_spelling() {
        for cell in [
            "2031-03-14",
            "2031/3/14",
            "2031.03.14",
            "14.3.2031",
            "14.03.31",
            "14/03/2031",
            "3/14/31",
            "14-Mar-31",
            "14 March 2031",
            "Friday, March 14th, 2031",
            "2031-03-14T00:00:00Z",
            "3/14/2031 12:00 AM",
        ] {
            let written = Written::scan(cell).expect(cell);
            assert!(
                written.order != Order::Ambiguous && !written.has_time,
                "{cell}"
            );
            assert_eq!(
                written.value(DateOrder::MonthFirst),
                Date::new(2031, 3, 14).ok(),
                "{cell}"
            );
        }
    }

    #[test]
    fn doubts_are_noticed() {
        assert_eq!(Written::scan("01/02/2031").unwrap().order, Order::Ambiguous);
        assert!(Written::scan("2031-03-14 09:30").unwrap().has_time);
        assert_eq!(
            Written::scan("2031-02-30")
                .unwrap()
                .value(DateOrder::DayFirst),
            None
        );
    }

    #[test]
    fn codes_are_no_dates() {
        for cell in [
            "10-11-12",
            "1.2.24",
            "2031.1.4",
            "4711-56-78",
            "User-1-2031",
            "1 2 2031",
            "12:30",
            "May 2031",
        ] {
            assert!(Written::scan(cell).is_none(), "{cell}");
        }
    }
}
