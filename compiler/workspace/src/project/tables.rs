//! A table's file and its template.

use std::path::{Path, PathBuf};

use acec_reasoner::Error;
use acec_reasoner::data::{self, Table};
use serde::Deserialize;

use crate::host::Host;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    Dmy,
    Mdy,
}

impl DecimalMark {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Comma => "comma",
        }
    }
}

impl DateOrder {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Dmy => "dmy",
            Self::Mdy => "mdy",
        }
    }
}

/// One `[[data]]` of a project, or one `--data` with its `--as`.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TableSource {
    /// It may end in `#PART`, in place of `part`.
    pub file: PathBuf,
    pub part: Option<String>,
    #[serde(rename = "as")]
    pub template: String,
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
}

impl TableSource {
    pub fn file_and_part(&self, host: &Host) -> (&Path, Option<&str>) {
        let named = self.part.as_deref().map(|part| (&*self.file, part));
        let (file, part) = named.or_else(|| split_part(host, &self.file)).unzip();
        (file.unwrap_or(&self.file), part)
    }

    /// `decimal_mark` and `date_order` hold unless the table has its own.
    pub(super) fn open(
        &self,
        host: &Host,
        decimal_mark: Option<DecimalMark>,
        date_order: Option<DateOrder>,
    ) -> Result<Table, Error> {
        let (file, part) = self.file_and_part(host);
        let table = host.open_table(file, part, &self.template)?;
        let table = match self.decimal_mark.or(decimal_mark) {
            Some(DecimalMark::Point) => table.decimal_mark(data::DecimalMark::Point),
            Some(DecimalMark::Comma) => table.decimal_mark(data::DecimalMark::Comma),
            None => table,
        };
        Ok(match self.date_order.or(date_order) {
            Some(DateOrder::Dmy) => table.date_order(data::DateOrder::DayFirst),
            Some(DateOrder::Mdy) => table.date_order(data::DateOrder::MonthFirst),
            None => table,
        })
    }
}

/// `FILE#PART`. A file may have a `#` in its own name.
fn split_part<'a>(host: &Host, path: &'a Path) -> Option<(&'a Path, &'a str)> {
    let text = path.to_str().filter(|_| host.files.kind(path).is_none())?;
    let mut splits = text
        .match_indices('#')
        .map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
    splits.find(|(file, _)| host.is_file(file))
}
