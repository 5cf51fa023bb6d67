//! Holds each cell to the sort that the template declares for its column.

use acec_drs::{Column, ColumnSort};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::data::cells::{Fault, Spelling, yes_or_no};
use crate::data::number::is_digits;
use crate::data::rows::Cell;

/// What is wrong with a cell, and what to do.
type Misfit = (String, &'static str);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sorts {
    /// The spellings of no and yes.
    answers: [&'static str; 2],
}

impl Sorts {
    /// Case counts in a value, so a template that tests for `"yes"` gets it in that spelling.
    pub fn of(template: &str) -> Self {
        let answers = match template.contains("\"yes\"") || template.contains("\"no\"") {
            true => ["no", "yes"],
            false => [acec_drs::Cell::NO, acec_drs::Cell::YES],
        };
        Self { answers }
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
            ColumnSort::Date if matches!(spelling(), Spelling::Date(_)) => return Ok(None),
            ColumnSort::Date => {
                (numbered_date(text).map(|it| it.to_string())).ok_or_else(|| misfit("date"))
            }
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

/// `20310310`, or a spreadsheet's count of days such as `47917`.
fn numbered_date(text: &str) -> Option<Date> {
    match is_digits(text).then_some(text.len())? {
        8 => text.parse().ok(),
        5 => (jiff::civil::date(1899, 12, 30).checked_add(text.parse::<i32>().ok()?.days())).ok(),
        _ => None,
    }
}
