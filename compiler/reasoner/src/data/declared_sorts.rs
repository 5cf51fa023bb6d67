//! Holds each cell to the sort that the template declares for its column.

use acec_drs::{Column, ColumnSort};
use acec_engine::Value;
use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::cells::{Fault, Spelling, yes_or_no};
use super::conventions::DecimalMark;
use super::date::split_time;
use super::number::is_digits;
use super::rows::Cell;

/// What is wrong with a cell, and what to do.
type Misfit = (String, &'static str);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sorts {
    /// The spellings of no and yes.
    answers: [&'static str; 2],
    /// What a spreadsheet's count of days starts from.
    day_zero: Date,
}

impl Sorts {
    /// Case counts in a value, so a template that tests for `"yes"` gets it in that spelling.
    pub fn of(template: &str) -> Self {
        let answers = match template.contains("\"yes\"") || template.contains("\"no\"") {
            true => ["no", "yes"],
            false => [acec_drs::Cell::NO, acec_drs::Cell::YES],
        };
        let day_zero = date(1899, 12, 30);
        Self { answers, day_zero }
    }

    pub(super) fn counting_from_1904(mut self, is_so: bool) -> Self {
        if is_so {
            self.day_zero = date(1904, 1, 1);
        }
        self
    }

    /// The text that reads as a value of the column's sort, if the cell's own text does not.
    pub fn respelt(self, column: &Column, text: &str) -> Result<Option<String>, Misfit> {
        let (Some(sort), false) = (column.sort, text.is_empty()) else {
            return Ok(None);
        };
        let misfit = |sort: &str| {
            let message = format!("`{text}` in column `{}` is no {sort}", column.name);
            (message, "correct it, or leave it empty")
        };
        let spelling = || Spelling::of(Cell::Text(text));
        let respelt = match sort {
            ColumnSort::Id | ColumnSort::Row => return Ok(None),
            ColumnSort::YesOrNo => yes_or_no(text)
                .map(|it| self.answers[usize::from(it)].to_owned())
                .ok_or_else(|| Fault::NeitherYesNorNo.describe(text, &column.name)),
            ColumnSort::Number if matches!(spelling(), Spelling::Numeral(_)) => return Ok(None),
            ColumnSort::Number => plain_number(text).ok_or_else(|| misfit("number")),
            ColumnSort::Percentage => percentage(text).ok_or_else(|| misfit("percentage")),
            ColumnSort::Date if matches!(spelling(), Spelling::Date(_)) => {
                let day = split_time(text).map(|it| it.0).filter(|it| *it != text);
                return Ok(day.map(str::to_owned));
            }
            ColumnSort::Date => (numbered_date(text, self.day_zero).map(|it| it.to_string()))
                .ok_or_else(|| misfit("date")),
        };
        respelt.map(Some)
    }
}

/// `007`, `+41441234567` and `1e3`, which are names where no sort is declared.
fn plain_number(text: &str) -> Option<String> {
    let (sign, unsigned) = match text.strip_prefix('-') {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    unsigned
        .starts_with(|it: char| it.is_ascii_digit())
        .then_some(())?;
    let digits = unsigned.trim_start_matches('0');
    let zero = if digits.starts_with(|it: char| it.is_ascii_digit()) {
        ""
    } else {
        "0"
    };
    let number = match digits.split_once(['e', 'E']) {
        Some((digits, power)) if is_digits(power) => format!("{sign}{zero}{digits}e+{power}"),
        _ => format!("{sign}{zero}{digits}"),
    };
    matches!(Spelling::of(Cell::Text(&number)), Spelling::Numeral(_)).then_some(number)
}

/// `20%` for `20` or `20%`, and `(5%)` for `(5)`.
fn percentage(text: &str) -> Option<String> {
    let mut spelt = match Spelling::of(Cell::Text(text)) {
        Spelling::Numeral(numeral) => numeral.unit.is_none().then(|| text.to_owned())?,
        _ => plain_number(text)?,
    };
    if let Some(at) = spelt.find(['e', 'E']) {
        // No `%` may follow an exponent, so the digits are written out.
        let Spelling::Numeral(numeral) = Spelling::of(Cell::Text(&spelt)) else {
            return None;
        };
        (!spelt[..at].contains(',')).then_some(())?;
        spelt = Value::Number(numeral.value(DecimalMark::Point)).to_string();
    }
    if !spelt.contains('%') {
        spelt.insert(spelt.rfind(|it: char| it.is_ascii_digit())? + 1, '%');
    }
    matches!(Spelling::of(Cell::Text(&spelt)), Spelling::Numeral(_)).then_some(spelt)
}

/// `20310310`, or a spreadsheet's count of days such as `47917`. A fraction is a time of that day.
fn numbered_date(text: &str, day_zero: Date) -> Option<Date> {
    let (text, fraction) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    is_digits(fraction).then_some(())?;
    match is_digits(text).then_some(text.len())? {
        8 => text.parse().ok(),
        5 => (day_zero.checked_add(text.parse::<i32>().ok()?.days())).ok(),
        _ => None,
    }
}
