//! What a cell of a sheet holds, spelt as any other table would spell it.

use jiff::SignedDuration;
use jiff::civil::{Date, Time, date};

use crate::data::float::{DIGITS, decimal};
use crate::data::number::is_digits;
use crate::data::rows::Cell;

const SECONDS_A_DAY: f64 = 86_400.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Text(Box<str>),
    /// With its unit or `%`, if the sheet shows one.
    Number(Box<str>),
    /// A number in a pattern, such as `0007` or `555-1234`.
    Code(Box<str>),
    /// Such as `#DIV/0!`.
    Error(Box<str>),
    /// A formula that no spreadsheet has worked out.
    Uncalculated,
    /// A number that is formatted as a date, and counts no day.
    NoDay(Box<str>),
}

/// A number as a file stores it.
#[derive(Clone, Copy)]
pub(super) struct Stored<'a> {
    pub value: f64,
    /// The file's own digits, which may be more than a float holds.
    pub digits: Option<&'a str>,
}

impl Stored<'_> {
    pub fn spelt(self) -> String {
        (self.digits.filter(|it| is_long(it))).map_or_else(|| decimal(self.value), str::to_owned)
    }
}

impl From<f64> for Stored<'_> {
    fn from(value: f64) -> Self {
        let digits = None;
        Self { value, digits }
    }
}

/// Whether a numeral is whole, and has more digits than a spreadsheet keeps.
pub(super) fn is_long(numeral: &str) -> bool {
    numeral.len() > DIGITS && is_digits(numeral) && !numeral.starts_with('0')
}

/// The day from which a workbook counts its dates.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Epoch {
    Year1900,
    Year1904,
}

impl Epoch {
    pub fn new(is_1904: bool) -> Self {
        if is_1904 {
            Self::Year1904
        } else {
            Self::Year1900
        }
    }

    fn day(self, count: i64) -> Option<Date> {
        let start = match (self, count) {
            (Self::Year1904, _) => date(1904, 1, 1),
            // Excel counts a 29 February 1900, which never was. Those who write earlier days do not.
            (Self::Year1900, 0 | 60) => return None,
            (Self::Year1900, 1..60) => date(1899, 12, 31),
            (Self::Year1900, _) => date(1899, 12, 30),
        };
        let day = start.checked_add(jiff::Span::new().try_days(count).ok()?);
        day.ok().filter(|it| it.year() > 0)
    }
}

impl Content {
    pub fn of_text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn of_bool(truth: bool) -> Self {
        Self::of_text(if truth { "true" } else { "false" })
    }

    /// A time of day or a duration, as in `09:30:00`, `36:00:00` or `-06:00:00`.
    pub fn of_time(days: f64) -> Self {
        Self::of_seconds((days * SECONDS_A_DAY).round() as i64)
    }

    pub fn of_seconds(seconds: i64) -> Self {
        let (sign, all) = (if seconds < 0 { "-" } else { "" }, seconds.unsigned_abs());
        let (hours, minutes, seconds) = (all / 3600, all / 60 % 60, all % 60);
        Self::Text(format!("{sign}{hours:02}:{minutes:02}:{seconds:02}").into())
    }

    /// The date alone.
    pub fn of_day(days: f64, epoch: Epoch) -> Self {
        Self::of_date(
            ((days * SECONDS_A_DAY).round() / SECONDS_A_DAY).floor(),
            epoch,
        )
    }

    /// The date alone of `2031-03-10T09:00:00`.
    pub fn of_iso_day(moment: &str) -> Self {
        Self::of_text(moment.split_once('T').map_or(moment, |it| it.0))
    }

    pub fn of_date(days: f64, epoch: Epoch) -> Self {
        let seconds = (days * SECONDS_A_DAY).round() as i64;
        let Some(day) = epoch.day(seconds.div_euclid(86_400)) else {
            return Self::NoDay(decimal(days).into());
        };
        Self::Text(match seconds.rem_euclid(86_400) {
            0 => day.to_string().into(),
            time => format!("{day} {}", Time::MIN + SignedDuration::from_secs(time)).into(),
        })
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Text(text)
            | Self::Code(text)
            | Self::Number(text)
            | Self::Error(text)
            | Self::NoDay(text) => text,
            Self::Uncalculated => "=…",
        }
    }

    /// The cell, or why there is none and what to do.
    pub fn cell(&self) -> Result<Cell<'_>, (String, Option<&'static str>)> {
        match self {
            Self::Text(text) | Self::Code(text) => Ok(Cell::Text(text)),
            Self::Number(text) => Ok(Cell::Number(text)),
            Self::Error(error) => Err((format!("this cell's formula gives {error}"), None)),
            Self::Uncalculated => Err((
                "this cell's formula was never calculated, so the file lacks its result".into(),
                Some("open the file in a spreadsheet, recalculate it, and save it again"),
            )),
            Self::NoDay(number) => Err((
                format!("this cell is formatted as a date, but {number} counts no day"),
                Some("enter the date again, empty the cell, or format it as a number"),
            )),
        }
    }
}
