//! A table's rows, each by itself beside the same knowledge.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use acec_drs::{Cell, Location};

use crate::answers::Report;
use crate::blocks::Content;
use crate::data::{Datum, Table, Values};
use crate::diagnostics::{Error, Status};
use crate::knowledge::{Change, Draft, KnowledgeBase};
use crate::reasoning::{Edit, Findings};

/// A table that has been read whole, so that each cell means what it means among its column.
pub struct RowByRow {
    /// It knows the template's words, and has none of the rows.
    knowledge: KnowledgeBase,
    /// The last part that it adds is the table.
    edit: Edit,
    /// A line with a list in it has several rows.
    by_line: BTreeMap<usize, Vec<usize>>,
}

impl KnowledgeBase {
    /// Reads a table whose rows are to be tried one at a time. The report is on its cells.
    pub fn row_by_row(&self, table: Table) -> Result<(RowByRow, Report), Error> {
        let mut knowledge = self.loaded()?.into_owned();
        let change = Change::new().add_table(table);
        let workers = self.theory.workers();
        let mut draft = Draft::read(
            change,
            &mut knowledge.vocabulary,
            self.options.english,
            &workers,
        )?;
        let edit = knowledge.edit(&mut draft, |_| false)?;
        let findings = Findings {
            status: Status::Accepted,
            diagnostics: Vec::new(),
        };
        let report = knowledge.report(draft, Ok(findings))?;
        let mut by_line = BTreeMap::<_, Vec<_>>::new();
        if let Some(Content::Table(_, rows)) = edit.added.last().map(|it| &it.content) {
            (0..rows.len())
                .for_each(|row| by_line.entry(rows.origin(row).1).or_default().push(row));
        }
        Ok((
            RowByRow {
                knowledge,
                edit,
                by_line,
            },
            report,
        ))
    }
}

impl RowByRow {
    /// The lines that have a row, in order.
    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.by_line.keys().copied()
    }

    /// The knowledge with what the template says of one line.
    pub fn with_line(&self, line: usize) -> Result<(KnowledgeBase, Report), Error> {
        self.with_rows(|_| self.by_line.get(&line).cloned().unwrap_or_default())
    }

    /// The knowledge with what the template says of the first record. One line of JSON may hold many.
    pub fn with_first_record(&self) -> Result<(KnowledgeBase, Report), Error> {
        self.with_rows(|rows| {
            Vec::from_iter((0..rows.len()).take_while(|&it| it == 0 || rows.continues_record(it)))
        })
    }

    fn with_rows(
        &self,
        choose: impl FnOnce(&dyn Values) -> Vec<usize>,
    ) -> Result<(KnowledgeBase, Report), Error> {
        let (mut knowledge, mut edit) = (self.knowledge.clone(), self.edit.clone());
        if let Some(Content::Table(_, rows)) = edit.added.last_mut().map(|it| &mut it.content) {
            let chosen = choose(&**rows);
            *rows = Arc::new(Chosen(Arc::clone(rows), chosen));
        }
        knowledge.theory.start_clock();
        let findings = knowledge.theory.change(edit);
        let report = knowledge.report(Draft::default(), findings)?;
        Ok((knowledge, report))
    }
}

impl fmt::Debug for RowByRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("RowByRow")
            .field("lines", &self.by_line.len()))
        .finish_non_exhaustive()
    }
}

/// Some rows of a table.
struct Chosen(Arc<dyn Values>, Vec<usize>);

impl Values for Chosen {
    fn position(&self, cell: &Cell) -> usize {
        self.0.position(cell)
    }

    fn len(&self) -> usize {
        self.1.len()
    }

    fn datum<'a>(&'a self, row: usize, position: usize, buffer: &'a mut String) -> Datum<'a> {
        self.0.datum(self.1[row], position, buffer)
    }

    fn is_percentage(&self, row: usize, position: usize) -> bool {
        self.0.is_percentage(self.1[row], position)
    }

    fn origin(&self, row: usize) -> (&str, usize) {
        self.0.origin(self.1[row])
    }

    fn locate(&self, row: usize) -> Location {
        self.0.locate(self.1[row])
    }
}
