//! The rows that a provider gave, which are kept a column at a time.

use acec_drs::{Diagnostic, Location, Source, Span};
use acec_engine::Workers;
use acec_stdlib::messages;

use super::columns::{Columns, MAX_BYTES};
use crate::diagnostics::whole_file;
use crate::diagnostics::{Error, Status};

/// A source of rows.
///
/// A provider gives every row that it has, or fails with an error that says why. It never leaves
/// a row out in silence. Its order of rows does not matter, and a row may repeat.
pub trait Provider: Send + Sync {
    /// The name that messages and proofs give it.
    fn name(&self) -> &str;

    /// Pushes each row, with a cell for each of [`Rows::columns`].
    fn provide(&self, rows: &mut Rows) -> Result<(), Error>;

    /// The names of all its columns, from which a template can be proposed. Unless this is
    /// overridden, they are the first row that it gives when it is asked for no column.
    fn headings(&self) -> Result<Vec<String>, Error> {
        let mut rows = Rows::new(self.name(), Vec::new());
        self.provide(&mut rows)?;
        // A table of one column shows no header.
        if rows.columns.is_empty() {
            rows = Rows::new(self.name(), vec!["1".to_owned()]);
            self.provide(&mut rows)?;
        }
        let columns = (0..rows.columns.len()).filter(|_| rows.len() > 0);
        Ok(columns
            .map(|it| rows.cell(0, it).text().to_owned())
            .collect())
    }
}

/// One cell of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// No value. The sentences that use it are not stated for this row.
    Empty,
    /// A name, number, date, percentage or amount, as its spelling shows.
    Text(&'a str),
    /// A number as JSON spells it: `-1234.5` or `1e-3`. It may be followed by `%`, or by a space and
    /// a unit: `1.25 EUR`.
    Number(&'a str),
}

/// Finds a cell in its file, from its row's line and its index in [`Rows::columns`].
pub(super) type Locator = Box<dyn Fn(usize, usize) -> Option<Location> + Send + Sync>;

/// What a [`Provider`] pushes its rows to.
pub struct Rows {
    pub(super) name: String,
    columns: Vec<String>,
    pub(super) cells: Columns,
    pub(super) workers: Workers,
    pub(super) lines: Vec<usize>,
    /// The rows that are of the same record as the row before, in order. An array gives such rows.
    pub(super) continuations: Vec<usize>,
    /// Whether a count of days starts in 1904, as in some workbooks.
    pub(super) counts_from_1904: bool,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) locator: Option<Locator>,
    /// Semicolons between fields are a sign of decimal commas.
    pub(super) has_semicolons: bool,
    /// Which of a file's tables the rows are, where `name` does not say.
    pub(super) part: Option<String>,
}

impl Rows {
    pub(super) fn new(name: &str, columns: Vec<String>) -> Self {
        Self {
            name: name.to_owned(),
            columns,
            cells: Columns::default(),
            workers: Workers::new(1),
            lines: Vec::new(),
            continuations: Vec::new(),
            counts_from_1904: false,
            diagnostics: Vec::new(),
            locator: None,
            has_semicolons: false,
            part: None,
        }
    }

    /// The columns that the template names, in the order in which it first does.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Adds a row, with a cell for each of [`columns`](Self::columns). Messages and proofs cite it
    /// by `line`, counted from 1.
    pub fn push<'a>(
        &mut self,
        line: usize,
        cells: impl IntoIterator<Item = Cell<'a>>,
    ) -> Result<(), Error> {
        let (name, cells) = (&self.name, Vec::from_iter(cells));
        let (given, wanted) = (cells.len(), self.columns.len());
        if given != wanted {
            let message = format!("row {line} of `{name}` has {given} cells for {wanted} columns");
            return Err(malformed(whole_file(name), message, None));
        }
        if cells.iter().map(|it| it.text().len()).sum::<usize>() > MAX_BYTES {
            let message = format!("row {line} of `{name}` has over {} MiB", MAX_BYTES >> 20);
            return Err(malformed(whole_file(name), message, None));
        }
        self.cells.push(&cells);
        self.lines.push(line);
        Ok(())
    }

    /// Says whether the row that was pushed last is of the same record as the one before it.
    pub(super) fn continue_record_if(&mut self, continues: bool) {
        self.continuations
            .extend(continues.then_some(self.len() - 1));
    }

    pub(super) fn continues_record(&self, row: usize) -> bool {
        self.continuations.binary_search(&row).is_ok()
    }

    /// Makes room for all columns, if none was named. Then the headings are a row too.
    pub(super) fn widen(&mut self, width: usize) {
        if self.columns.is_empty() {
            self.columns = (1..=width).map(|it| it.to_string()).collect();
        }
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.cells.get(row, column).cell()
    }

    /// The cell's text, if it is a name just as it stands.
    pub(super) fn plain_name(&self, row: usize, column: usize) -> Option<&str> {
        self.cells.get(row, column).plain_name()
    }

    pub(super) fn locate(&self, row: usize, column: usize) -> Location {
        let line = self.lines[row];
        let found = self
            .locator
            .as_ref()
            .and_then(|locate| locate(line, column));
        found.unwrap_or_else(|| self.quote(row, Some(column)))
    }

    /// The cells of a row that the template uses.
    pub(super) fn quote(&self, row: usize, marked: Option<usize>) -> Location {
        let cells = (0..self.columns.len()).map(|column| self.cell(row, column).text());
        quote_row(&self.name, self.lines[row], cells, marked)
    }
}

impl<'a> Cell<'a> {
    #[inline]
    pub(super) fn text(self) -> &'a str {
        match self {
            Self::Empty => "",
            Self::Text(text) | Self::Number(text) => text,
        }
    }
}

/// The number of a row's record, from the rows that continue one.
pub(super) fn record_of(continuations: &[usize], row: usize) -> usize {
    row - continuations.partition_point(|it| *it <= row)
}

/// Shows a row that has no text of its own, with one cell marked, or else all.
pub(super) fn quote_row<'a>(
    name: &str,
    line: usize,
    cells: impl Iterator<Item = &'a str>,
    marked: Option<usize>,
) -> Location {
    let (mut text, mut span) = (String::new(), None);
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            text.push_str(" | ");
        }
        let start = text.len();
        text.push_str(&cell.replace('\n', " "));
        if marked == Some(index) {
            span = Some(Span {
                start,
                end: text.len(),
            });
        }
    }
    let span = span.unwrap_or(Span {
        start: 0,
        end: text.len(),
    });
    Location {
        source: Source::excerpt(name, text, line),
        span,
        sentence: None,
    }
}

pub(super) fn malformed(
    location: Location,
    message: impl Into<String>,
    help: Option<&str>,
) -> Error {
    let mut problem = Diagnostic::new(messages::MALFORMED_TABLE, message).at(location);
    problem.help = help.map(str::to_owned);
    Error::single(Status::Usage, problem)
}
