//! A sheet of an xlsx, xlsb, xls or ods workbook.
//!
//! calamine reads xlsx and xlsb. Of xls and ods it gives no formats, and holds each sheet as a full
//! rectangle, so those two have readers of their own.

mod archive;
mod biff;
mod content;
mod currency;
mod format;
mod ods;
mod sheet;
mod table;
mod xls;
mod xlsx;
mod xlsx_markup;

use super::grid::matching;
use super::rows::{Provider, Rows, malformed};
use crate::diagnostics::{Error, whole_file};
use archive::Archive;
use sheet::{Allowance, Sheet};
use table::SheetTable;

/// Why a file cannot be read.
type Damage = Box<dyn std::error::Error>;

/// Tells by its title, and by whether it is visible, if a sheet's cells are to be read.
type Wanted<'a> = &'a dyn Fn(&str, bool) -> bool;

pub(super) struct Workbook {
    file: String,
    name: String,
    bytes: Vec<u8>,
    sheet: Option<String>,
}

impl Workbook {
    pub fn new(file: &str, bytes: Vec<u8>, sheet: Option<&str>) -> Self {
        let name = sheet.map_or(file.to_owned(), |sheet| format!("{file}#{sheet}"));
        Self {
            file: file.to_owned(),
            name,
            bytes,
            sheet: sheet.map(str::to_owned),
        }
    }

    /// Every sheet. Only the one that was named has its cells, or else each visible one.
    fn sheets(&self, allowance: &Allowance) -> Result<Vec<Sheet>, Damage> {
        let is_wanted = |title: &str, is_visible| match &self.sheet {
            Some(wanted) => title.to_lowercase() == wanted.to_lowercase(),
            None => is_visible,
        };
        if !self.bytes.starts_with(b"PK") {
            return xls::read(&self.bytes, &is_wanted, allowance);
        }
        let mut archive = Archive::open(&self.bytes)?;
        match archive.has(ods::CONTENT) {
            true => ods::read(&mut archive, &is_wanted, allowance),
            false => xlsx::read(&self.bytes, &mut archive, &is_wanted, allowance),
        }
    }

    /// The only sheet with the template's columns.
    fn find<'a>(
        &'a self,
        sheets: &'a [Sheet],
        columns: &[String],
        allowance: &'a Allowance,
    ) -> Result<SheetTable<'a>, Error> {
        let (mut found, mut nearest) = (Vec::new(), None);
        for sheet in sheets.iter().filter(|it| !it.is_empty()) {
            let sample = sheet.sample(allowance);
            let sample = sample.map_err(|cause| Error::unreadable(&self.file, cause))?;
            let has = |row: &Vec<String>| {
                let has = |column: &&String| !matching(column, row).is_empty();
                columns.iter().filter(has).count()
            };
            let count = sample.iter().map(has).max();
            match SheetTable::find(&self.name, sheet, &sample, columns, allowance) {
                Ok(table) => found.push(table),
                Err(_) if nearest.as_ref().is_some_and(|(most, _)| *most >= count) => {}
                Err(error) => nearest = Some((count, error)),
            }
        }
        let file = &self.file;
        let rivals = found.iter().map(SheetTable::title).collect();
        let (message, titles): (_, Vec<_>) = match (found.len(), nearest) {
            (1, _) => return Ok(found.remove(0)),
            (0, Some((_, error))) => return Err(error),
            (0, None) => (
                format!("`{}` is no sheet with rows", self.name),
                sheets.iter().map(|sheet| &*sheet.title).collect(),
            ),
            (count, _) if columns.is_empty() => (format!("`{file}` has {count} sheets"), rivals),
            (count, _) => (
                format!("{count} sheets of `{file}` have the template's columns"),
                rivals,
            ),
        };
        let help = format!("write `{file}#SHEET`, with one of: {}", titles.join(", "));
        Err(malformed(whole_file(file), message, Some(&help)))
    }
}

impl Provider for Workbook {
    fn name(&self) -> &str {
        &self.name
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        let allowance = Allowance::for_file(self.bytes.len());
        let sheets = self.sheets(&allowance);
        let mut sheets = sheets.map_err(|cause| Error::unreadable(&self.file, cause))?;
        sheets.iter_mut().for_each(Sheet::put_in_order);
        let table = self.find(&sheets, rows.columns(), &allowance)?;
        table.provide(rows)
    }
}
