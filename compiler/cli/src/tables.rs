//! `--data FILE --as TEMPLATE`

use std::path::{Path, PathBuf};

use acec_reasoner::Error;
use acec_reasoner::data::{self, Table};
use serde::Deserialize;

use crate::inputs::{STANDARD_INPUT, is_standard_input, read_standard_input};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Data")]
pub struct DataOptions {
    /// A table: CSV, TSV, .facts, JSON, JSON Lines, xlsx or SQLite. FILE#PART picks a sheet, a
    /// table, a SELECT query or a JSON pointer
    #[arg(id = "data", long, value_name = "FILE", requires = "templates")]
    files: Vec<PathBuf>,
    /// What each row of the matching --data states, as in '{{name}} is a user.'
    #[arg(long = "as", value_name = "TEMPLATE", requires = "data")]
    templates: Vec<String>,
    /// How to read 1,250 and 1.250 where a column does not show it
    #[arg(long, value_enum, value_name = "MARK")]
    decimal_mark: Option<DecimalMark>,
    /// How to read 01/02/2031 where a column does not show it
    #[arg(long, value_enum, value_name = "ORDER")]
    date_order: Option<DateOrder>,
}

#[derive(Clone, Copy, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
enum DateOrder {
    Dmy,
    Mdy,
}

/// A table and its template: one `[[data]]` of a project.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Data {
    pub file: PathBuf,
    part: Option<String>,
    #[serde(rename = "as")]
    template: String,
    decimal_mark: Option<DecimalMark>,
    date_order: Option<DateOrder>,
}

impl DataOptions {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Opens a project's tables, then those of the options.
    pub fn open(&self, project: &[Data]) -> Result<Vec<Table>, Error> {
        let (files, templates) = (self.files.len(), self.templates.len());
        if files != templates {
            return Err(Error::usage(format!(
                "each `--data` needs one `--as`, but there are {files} and {templates}"
            )));
        }
        let named = self
            .files
            .iter()
            .zip(&self.templates)
            .map(|(file, template)| Data {
                file: file.clone(),
                part: None,
                template: template.clone(),
                decimal_mark: None,
                date_order: None,
            });
        project
            .iter()
            .cloned()
            .chain(named)
            .map(|data| self.open_one(&data))
            .collect()
    }

    fn open_one(&self, data: &Data) -> Result<Table, Error> {
        let parts = data.part.as_deref().map(|part| (&*data.file, part));
        let table = match parts.or_else(|| split_part(&data.file)) {
            Some((file, part)) => Table::open_part(file, part, &data.template)?,
            None if is_standard_input(&data.file) => {
                Table::decode(STANDARD_INPUT, read_standard_input()?, &data.template)?
            }
            None => Table::open(&data.file, &data.template)?,
        };
        let table = match data.decimal_mark.or(self.decimal_mark) {
            Some(DecimalMark::Point) => table.decimal_mark(data::DecimalMark::Point),
            Some(DecimalMark::Comma) => table.decimal_mark(data::DecimalMark::Comma),
            None => table,
        };
        Ok(match data.date_order.or(self.date_order) {
            Some(DateOrder::Dmy) => table.date_order(data::DateOrder::DayFirst),
            Some(DateOrder::Mdy) => table.date_order(data::DateOrder::MonthFirst),
            None => table,
        })
    }
}

/// `FILE#PART`. A file may have a `#` in its own name.
fn split_part(path: &Path) -> Option<(&Path, &str)> {
    let text = path.to_str().filter(|_| !path.exists())?;
    let mut splits = text
        .match_indices('#')
        .map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
    splits.find(|(file, _)| file.is_file())
}
