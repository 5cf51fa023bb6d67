//! A sheet of an xlsx, xls or ods workbook.

use std::io::Cursor;

use calamine::{
    Data, DataRef, Range, Reader, SheetVisible, Sheets, XlsxError, open_workbook_auto_from_rs,
};

use super::grid::{HEADER_DEPTH, Layout, is_total, total_row};
use super::rows::{Cell, Provider, Rows};
use super::rows::{malformed, quote_row};
use crate::diagnostics::Error;
use crate::diagnostics::whole_file;

/// A spreadsheet keeps, and shows, this many significant digits.
const DIGITS: usize = 15;
/// A sheet is held as a rectangle, so its empty cells take memory too.
const MAX_EMPTY_CELLS: u64 = 20_000_000;

pub(super) struct Sheet {
    file: String,
    name: String,
    bytes: Vec<u8>,
    sheet: Option<String>,
}

/// A sheet in which the template's columns were found.
struct Found {
    title: String,
    cells: Range<Data>,
    layout: Layout,
}

impl Sheet {
    pub fn new(file: &str, bytes: Vec<u8>, sheet: Option<&str>) -> Self {
        let name = sheet.map_or(file.to_owned(), |sheet| format!("{file}#{sheet}"));
        Self {
            file: file.to_owned(),
            name,
            bytes,
            sheet: sheet.map(str::to_owned),
        }
    }

    /// The sheet that was named, or else the only visible one with the template's columns.
    fn find(&self, columns: &[String]) -> Result<Found, Error> {
        let failed = |cause| Error::unreadable(&self.file, cause);
        let mut workbook =
            open_workbook_auto_from_rs(Cursor::new(&self.bytes[..])).map_err(failed)?;
        let sheets = workbook.sheets_metadata().to_vec();
        let is_wanted = |sheet: &&calamine::Sheet| match &self.sheet {
            Some(wanted) => sheet.name.to_lowercase() == wanted.to_lowercase(),
            None => sheet.visible == SheetVisible::Visible,
        };
        let (mut found, mut first_error) = (Vec::new(), None);
        for sheet in sheets.iter().filter(is_wanted) {
            let cells = self.cells(&mut workbook, &sheet.name)?;
            if cells.is_empty() {
                continue;
            }
            let sample: Vec<_> = cells.rows().take(HEADER_DEPTH).map(texts).collect();
            match Layout::find(columns, &sample, |row| self.locate(&cells, row, None)) {
                Ok(layout) => found.push(Found {
                    title: sheet.name.clone(),
                    cells,
                    layout,
                }),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        let file = &self.file;
        let (message, titles): (_, Vec<_>) = match (found.len(), first_error) {
            (1, _) => return Ok(found.remove(0)),
            (0, Some(error)) => return Err(error),
            (0, None) => (
                format!("`{}` is no sheet with rows", self.name),
                sheets.into_iter().map(|sheet| sheet.name).collect(),
            ),
            (count, _) if columns.is_empty() => (
                format!("`{file}` has {count} sheets"),
                found.into_iter().map(|found| found.title).collect(),
            ),
            (count, _) => (
                format!("{count} sheets of `{file}` have the template's columns"),
                found.into_iter().map(|found| found.title).collect(),
            ),
        };
        let help = format!("write `{file}#SHEET`, with one of: {}", titles.join(", "));
        Err(malformed(whole_file(file), message, Some(&help)))
    }

    fn cells(
        &self,
        workbook: &mut Sheets<Cursor<&[u8]>>,
        sheet: &str,
    ) -> Result<Range<Data>, Error> {
        let failed = |cause: &dyn std::fmt::Display| Error::unreadable(&self.file, cause);
        let Sheets::Xlsx(workbook) = workbook else {
            return workbook.worksheet_range(sheet).map_err(|it| failed(&it));
        };
        let mut reader = match workbook.worksheet_cells_reader(sheet) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(Range::empty()),
            reader => reader.map_err(|it| failed(&it))?,
        };
        let (mut cells, mut rows, mut columns) = (Vec::new(), 0, 0);
        while let Some(cell) = reader.next_cell().map_err(|it| failed(&it))? {
            if *cell.get_value() != DataRef::Empty {
                let (row, column) = cell.get_position();
                (rows, columns) = (
                    rows.max(u64::from(row) + 1),
                    columns.max(u64::from(column) + 1),
                );
                cells.push(calamine::Cell::new(
                    (row, column),
                    Data::from(cell.get_value().clone()),
                ));
            }
        }
        if rows.saturating_mul(columns) > MAX_EMPTY_CELLS + cells.len() as u64 {
            return Err(failed(&format!(
                "`{sheet}` reaches row {rows} and column {columns}, which leaves more than \
                 {MAX_EMPTY_CELLS} cells empty"
            )));
        }
        Range::from_sparse(cells).map_err(|it| failed(&it))
    }

    fn locate(&self, cells: &Range<Data>, row: usize, marked: Option<usize>) -> acec_drs::Location {
        let texts = cells.rows().nth(row).map(texts).unwrap_or_default();
        quote_row(
            &self.name,
            line(cells, row),
            texts.iter().map(String::as_str),
            marked,
        )
    }
}

impl Provider for Sheet {
    fn name(&self) -> &str {
        &self.name
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        let Found { cells, layout, .. } = self.find(rows.columns())?;
        rows.diagnostics.extend(layout.skipped.clone());
        rows.widen(layout.positions.len());
        let mut buffers = vec![String::new(); layout.positions.len()];
        for (index, row) in cells.rows().enumerate().skip(layout.first_row()) {
            let Some(first) = row.iter().find(|data| **data != Data::Empty) else {
                continue;
            };
            if layout.header.is_some() && matches!(first, Data::String(label) if is_total(label)) {
                rows.diagnostics
                    .push(total_row(self.locate(&cells, index, None)));
            }
            let data = |position: usize| row.get(position).unwrap_or(&Data::Empty);
            for (&position, buffer) in layout.positions.iter().zip(&mut buffers) {
                if let Data::Error(error) = data(position) {
                    let location = self.locate(&cells, index, Some(position));
                    return Err(malformed(
                        location,
                        format!("this cell's formula gives {error}"),
                        None,
                    ));
                }
                spell(data(position), buffer);
            }
            let row = layout
                .positions
                .iter()
                .zip(&buffers)
                .map(|(&position, text)| match data(position) {
                    Data::Int(_) | Data::Float(_) => Cell::Number(text),
                    _ => Cell::Text(text),
                });
            rows.push(line(&cells, index), row)?;
        }
        Ok(())
    }
}

/// The number that the spreadsheet shows beside a row.
fn line(cells: &Range<Data>, row: usize) -> usize {
    cells.start().map_or(0, |(first, _)| first as usize) + row + 1
}

fn texts(row: &[Data]) -> Vec<String> {
    let text = |data| {
        let mut text = String::new();
        spell(data, &mut text);
        text
    };
    row.iter().map(text).collect()
}

fn spell(data: &Data, text: &mut String) {
    use std::fmt::Write;
    text.clear();
    match data {
        Data::Float(number) => {
            // Beyond these digits a formula's result is only the noise of binary fractions.
            let rounded =
                write!(text, "{number:.*e}", DIGITS - 1).map(|()| text.parse().unwrap_or(*number));
            text.clear();
            rounded.and_then(|number: f64| write!(text, "{number}"))
        }
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let seconds = (moment.as_f64() * 86_400.0).round() as u64;
            write!(
                text,
                "{:02}:{:02}:{:02}",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            )
        }
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => write!(text, "{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                write!(
                    text,
                    "{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"
                )
            }
        },
        other => write!(text, "{other}"),
    }
    .expect("a string takes any text");
}
