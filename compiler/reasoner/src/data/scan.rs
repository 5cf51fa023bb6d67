//! What a provider gave, for the testing kit. It is no part of the stable API.

use serde::{Deserialize, Serialize};

use super::rows::{Cell, Provider, Rows, record_of};
use super::table::Table;
use crate::diagnostics::Error;

/// The rows of one call of a provider.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scan {
    /// Each with its line.
    pub rows: Vec<(usize, Vec<ScannedCell>)>,
    /// It decides how `1,250` is read, so a replay needs it.
    has_semicolons: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    continuations: Vec<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    counts_from_1904: bool,
}

/// A [`Cell`] that owns its text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are those of `Cell`")]
pub enum ScannedCell {
    Empty,
    Text(String),
    Number(String),
}

impl Scan {
    /// Asks a provider for these columns.
    pub fn run(provider: &dyn Provider, columns: &[&str]) -> Result<Self, Error> {
        let columns = columns.iter().map(ToString::to_string).collect();
        let mut rows = Rows::new(provider.name(), columns);
        provider.provide(&mut rows)?;
        Ok(Self::of(&rows))
    }

    /// What has been pushed so far.
    pub fn of(rows: &Rows) -> Self {
        let cells = |row| {
            let cells = (0..rows.columns().len()).map(|column| match rows.cell(row, column) {
                Cell::Empty => ScannedCell::Empty,
                Cell::Text(text) => ScannedCell::Text(text.to_owned()),
                Cell::Number(text) => ScannedCell::Number(text.to_owned()),
            });
            (rows.lines[row], cells.collect())
        };
        Self {
            rows: (0..rows.len()).map(cells).collect(),
            has_semicolons: rows.has_semicolons,
            continuations: rows.continuations.clone(),
            counts_from_1904: rows.counts_from_1904,
        }
    }

    /// The number of a row's record. An array gives one record several rows, and a line may hold many.
    pub fn record(&self, row: usize) -> usize {
        record_of(&self.continuations, row)
    }

    /// Pushes the rows again.
    pub fn replay(&self, rows: &mut Rows) -> Result<(), Error> {
        rows.has_semicolons = self.has_semicolons;
        rows.counts_from_1904 = self.counts_from_1904;
        rows.continuations.clone_from(&self.continuations);
        (self.rows.iter())
            .try_for_each(|(line, cells)| rows.push(*line, cells.iter().map(ScannedCell::as_cell)))
    }
}

impl ScannedCell {
    fn as_cell(&self) -> Cell<'_> {
        match self {
            Self::Empty => Cell::Empty,
            Self::Text(text) => Cell::Text(text),
            Self::Number(text) => Cell::Number(text),
        }
    }

    /// As the provider spelt it.
    pub fn text(&self) -> &str {
        self.as_cell().text()
    }
}

impl Table {
    #[doc(hidden)]
    pub fn into_provider(self) -> Box<dyn Provider> {
        self.provider
    }
}
