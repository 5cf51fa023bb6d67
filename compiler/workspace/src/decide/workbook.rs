//! A sheet as an xlsx workbook. Numbers, amounts and dates are real cells, and text is never a formula.

use std::io::Write;

use acec_reasoner::decisions::{Entry, Outcome};
use acec_reasoner::{Error, Number, Value};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use rustc_hash::FxHashMap;

use super::sheet::{self, Sheet, WriteError};

/// The rows of a worksheet, less the header.
const MAX_ROWS: usize = (1 << 20) - 1;
const MAX_CELL_LENGTH: usize = 32_767;
/// How many digits of a number a spreadsheet keeps.
const MAX_DIGITS: usize = 15;
/// In characters.
const COLUMN_WIDTH: usize = 16;
const REASONS_WIDTH: usize = 80;

pub(super) fn write(
    sheet: &Sheet,
    out: &mut dyn Write,
    progress: &dyn Fn(usize),
) -> Result<(), WriteError> {
    let rows = sheet.decisions.len();
    if rows > MAX_ROWS {
        let message = format!(
            "there are {rows} rows, and a worksheet holds {MAX_ROWS}; write CSV or Parquet"
        );
        return Err(Error::usage(message).into());
    }
    let mut workbook = Workbook::new();
    let mut cells = Cells {
        worksheet: workbook.add_worksheet(),
        formats: FxHashMap::default(),
        row: 0,
        column: 0,
    };
    cells.head(sheet).map_err(unfit)?;
    sheet.each_row(sheet.has_reasons, progress, |row| {
        (cells.row, cells.column) = (cells.row + 1, 0);
        cells.entry(&row.thing)?;
        for decision in &row.decisions {
            match (&decision.values[..], decision.outcome) {
                ([only], Outcome::Given) => cells.entry(only)?,
                _ => cells.text(&sheet::text(decision))?,
            }
        }
        let mut reasons = row.decisions.iter().filter_map(sheet::reasons);
        Ok(reasons.try_for_each(|it| cells.text(&it))?)
    })?;
    Ok(out.write_all(&workbook.save_to_buffer().map_err(unfit)?)?)
}

/// A worksheet, and the place of its next cell.
struct Cells<'a> {
    worksheet: &'a mut Worksheet,
    /// By the code of their number format.
    formats: FxHashMap<String, Format>,
    row: u32,
    column: u16,
}

impl Cells<'_> {
    fn head(&mut self, sheet: &Sheet) -> Result<(), XlsxError> {
        let (headings, bold) = (sheet.plain_headings(), Format::new().set_bold());
        self.worksheet
            .set_name("Decisions")?
            .set_freeze_panes(1, 1)?;
        for (column, heading) in (0..).zip(&headings) {
            let width = match usize::from(column) > sheet.headings.len() {
                true => REASONS_WIDTH,
                false => COLUMN_WIDTH.max(heading.chars().count() + 4),
            };
            self.worksheet.set_column_width(column, width as f64)?;
            self.worksheet
                .write_string_with_format(0, column, heading, &bold)?;
        }
        let last = (sheet.decisions.len() as u32, headings.len() as u16 - 1);
        self.worksheet.autofilter(0, 0, last.0, last.1).map(drop)
    }

    fn entry(&mut self, entry: &Entry) -> Result<(), Error> {
        let cell = match &entry.value {
            Value::Number(number) => fitting(number).map(|it| (it, digits(number, 0))),
            Value::Quantity { amount, unit } => {
                fitting(amount).map(|it| (it, with_unit(amount, unit)))
            }
            // Spreadsheets disagree about the days before March 1900.
            &Value::Date { year, month, day } if (year, month) >= (1900, 3) => {
                let date = ExcelDateTime::from_ymd(year.unsigned_abs(), month, day);
                date.ok().map(|it| (it.to_excel(), "yyyy-mm-dd".to_owned()))
            }
            _ => None,
        };
        let Some((number, code)) = cell else {
            return self.text(&entry.text);
        };
        let format =
            (self.formats.entry(code)).or_insert_with_key(|it| Format::new().set_num_format(it));
        let written =
            (self.worksheet).write_number_with_format(self.row, self.column, number, format);
        self.column += 1;
        written.map(drop).map_err(unfit)
    }

    fn text(&mut self, text: &str) -> Result<(), Error> {
        if text.len() > MAX_CELL_LENGTH && text.chars().count() > MAX_CELL_LENGTH {
            let (row, column) = (self.row + 1, self.column + 1);
            return Err(Error::usage(format!(
                "row {row}, column {column} has more than the {MAX_CELL_LENGTH} characters that a \
                 worksheet's cell holds; write CSV or Parquet"
            )));
        }
        let written = self.worksheet.write_string(self.row, self.column, text);
        self.column += 1;
        written.map(drop).map_err(unfit)
    }
}

/// `None` for a decimal of which a spreadsheet would lose digits.
fn fitting(number: &Number) -> Option<f64> {
    let (exact, float) = (number.to_string(), number.to_f64());
    let digits = exact.replace(['-', '.'], "");
    let fits = exact.contains('/') || digits.trim_matches('0').len() <= MAX_DIGITS;
    (fits && (float.is_normal() || exact == "0")).then_some(float)
}

/// The number format that shows all of a number's decimals, and at least `least` of them.
fn digits(number: &Number, least: usize) -> String {
    let decimals = match number.to_string() {
        fraction if fraction.contains('/') => 4,
        decimal => decimal.split_once('.').map_or(0, |it| it.1.len()),
    };
    match decimals.clamp(least, MAX_DIGITS) {
        0 => "0".to_owned(),
        decimals => format!("0.{}", "0".repeat(decimals)),
    }
}

fn with_unit(amount: &Number, unit: &str) -> String {
    let money = || format!("#,##{}", digits(amount, 2));
    match unit {
        "USD" => format!("\"$\"{}", money()),
        "EUR" => format!("\"€\"{}", money()),
        "GBP" => format!("\"£\"{}", money()),
        _ if unit.len() == 3 && unit.bytes().all(|it| it.is_ascii_uppercase()) => {
            format!("{} \"{unit}\"", money())
        }
        "day" | "week" | "month" | "year" | "hour" | "minute" | "second"
            if amount.to_i64() != Some(1) =>
        {
            format!("#,##{} \"{unit}s\"", digits(amount, 0))
        }
        _ => format!("#,##{} \"{}\"", digits(amount, 0), unit.replace('"', "")),
    }
}

fn unfit(cause: XlsxError) -> Error {
    Error::usage(format!("the decisions do not fit a workbook: {cause}"))
}
