//! A file as the lines of a decision table or a scale, with its values spelt as a policy spells them.

use acec_engine::{Number, Value};

use super::cells::Spelling;
use super::conventions::{DateOrder, DecimalMark};
use super::date::Order;
use super::number::{Marks, Numeral};
use super::rows::{Cell, Rows, malformed};
use super::table::Table;
use crate::diagnostics::{Error, whole_file};

type Doubt = (&'static str, &'static str);

const UNCLEAR_MARK: Doubt = (
    "may have a decimal mark or a thousands separator",
    "write it with no separator between its thousands, and with more or fewer than three decimals",
);

impl Table {
    /// Every row as `| cell | cell |`, at the line that it has in the file.
    pub(crate) fn as_lines(&self) -> Result<String, Error> {
        let mut rows = Rows::new(self.name(), Vec::new());
        self.provider.provide(&mut rows)?;
        let is_filled =
            |column: &usize| (0..rows.len()).any(|it| rows.cell(it, *column) != Cell::Empty);
        let columns = Vec::from_iter((0..rows.columns().len()).filter(is_filled));
        if columns.is_empty() {
            let message = format!("`{}` has no table with headings", self.name());
            let help = "a table of rules comes from a CSV or TSV file, or from a sheet";
            return Err(malformed(whole_file(self.name()), message, Some(help)));
        }
        columns
            .iter()
            .try_for_each(|it| check_percentages(&rows, *it))?;
        let (mut text, mut line) = (String::new(), 1);
        for row in 0..rows.len() {
            text.extend(std::iter::repeat_n(
                '\n',
                rows.lines[row].saturating_sub(line),
            ));
            line = rows.lines[row];
            for &column in &columns {
                let cell = rows.cell(row, column);
                let spelt = respelt(cell, rows.has_semicolons).map_err(|(doubt, help)| {
                    let message = format!("`{}` {doubt}", cell.text());
                    malformed(rows.locate(row, column), message, Some(help))
                })?;
                let spelt = spelt.replace('|', "\\|").replace(char::is_control, " ");
                text.extend(["| ", &spelt, " "]);
            }
            text.push('|');
        }
        Ok(text)
    }
}

/// A sheet may hold 20% as a plain 0.2, which under the heading "rate (%)" would be 0.2%.
fn check_percentages(rows: &Rows, column: usize) -> Result<(), Error> {
    let number = |row| match rows.cell(row, column) {
        Cell::Number(text) if !text.ends_with('%') => {
            Some((row, Numeral::typed(text)?.value(DecimalMark::Point)))
        }
        _ => None,
    };
    let largest = (1..rows.len())
        .filter_map(number)
        .max_by(|a, b| a.1.cmp(&b.1));
    match largest.filter(|_| rows.cell(0, column).text().contains('%')) {
        Some((row, largest)) if !largest.is_zero() && largest <= Number::ONE => Err(malformed(
            rows.locate(row, column),
            "this may be a share of the whole, or a number of percent",
            Some("format the cells as percentages"),
        )),
        _ => Ok(()),
    }
}

fn respelt(cell: Cell, has_semicolons: bool) -> Result<String, Doubt> {
    let text = cell.text();
    match Spelling::of(cell) {
        Spelling::Date(date) if date.order == Order::Ambiguous => Err((
            "may have the day or the month first",
            "write the year first, as in 2031-03-10",
        )),
        Spelling::Date(date) if !date.has_time => {
            Ok((date.value(DateOrder::DayFirst)).map_or(text.to_owned(), |it| it.to_string()))
        }
        // In a column of ranges, "18-" is no negative number.
        Spelling::Numeral(numeral) if !text.ends_with('-') => {
            let is_english = !has_semicolons || matches!(numeral.unit, Some("USD" | "GBP"));
            if matches!(numeral.marks, Marks::Ambiguous(_)) && !is_english {
                return Err(UNCLEAR_MARK);
            }
            let value = numeral.value(DecimalMark::Point);
            Ok(match numeral.unit {
                _ if text.ends_with('%') => {
                    format!("{}%", Value::Number(value * Number::from(100)))
                }
                Some(unit) => with_unit(&Value::Number(value).to_string(), unit),
                None => Value::Number(value).to_string(),
            })
        }
        _ if has_semicolons => with_decimal_points(text),
        _ => Ok(text.to_owned()),
    }
}

fn with_unit(number: &str, unit: &str) -> String {
    match unit {
        _ if number.starts_with('-') => format!("{number} {unit}"),
        "USD" => format!("${number}"),
        "EUR" => format!("€{number}"),
        "GBP" => format!("£{number}"),
        _ => format!("{number} {unit}"),
    }
}

/// A cell such as "up to 2,5 kg", of a file whose semicolons are a sign of decimal commas.
fn with_decimal_points(text: &str) -> Result<String, Doubt> {
    let (mut spelt, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
        spelt.push_str(&rest[..start]);
        let run = rest[start..]
            .split(|it| !matches!(it, '0'..='9' | '.' | ','))
            .next();
        let digits = run.unwrap_or_default().trim_end_matches(['.', ',']);
        match Numeral::scan(digits).map(|it| (it.marks, it)) {
            Some((Marks::Show(DecimalMark::Comma), numeral)) => {
                spelt.push_str(&Value::Number(numeral.value(DecimalMark::Comma)).to_string())
            }
            Some((Marks::Ambiguous(_), _)) if !spelt.ends_with(['$', '£']) => {
                return Err(UNCLEAR_MARK);
            }
            _ => spelt.push_str(digits),
        }
        rest = &rest[start + digits.len()..];
    }
    Ok(spelt + rest)
}
