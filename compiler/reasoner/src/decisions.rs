//! A sheet of decisions: a row for each thing of a kind, and a column for each question about it.
//!
//! ```
//! use acec_reasoner::decisions::Outcome;
//! use acec_reasoner::{Document, KnowledgeBase};
//!
//! let mut kb = KnowledgeBase::default();
//! let text = "Policy: Claims\nA claim is small if its amount is under $100.\n\
//!             Cab and Inn are claims. The amount of Cab is $20.";
//! kb.add(Document::ace("claims.ace", text))?;
//! let sheet = kb.decide("What is a claim?", &["Which claim is small?"])?;
//! let rows = sheet.rows(0..sheet.len())?;
//! assert_eq!(rows[0].thing.text, "Cab");
//! assert_eq!(rows[0].decisions[0].outcome, Outcome::Yes);
//! assert_eq!(rows[1].decisions[0].outcome, Outcome::Undetermined);
//! # Ok::<(), acec_reasoner::Error>(())
//! ```

use std::fmt;
use std::ops::Range;

pub use crate::answers::decision::{Decision, Entry, Outcome, Row};
use crate::counters::Counters;
use crate::diagnostics::{Diagnostic, Error, publish};
use crate::knowledge::{KnowledgeBase, only};
use crate::reasoning::by_thing::{Column, Things};

/// Every question is answered when the sheet is made. A row is put into words when it is read.
pub struct Decisions {
    things: Things,
    columns: Vec<Column>,
    diagnostics: Vec<Diagnostic>,
    counters: Counters,
}

impl KnowledgeBase {
    /// Decides each thing that answers `things`, as in "What is a claim?".
    ///
    /// Each column is a question with "which claim". It gives yes or no if that is its only
    /// wh-word, and the values of the other if it has two: "What is the payout of which claim?"
    pub fn decide(&self, things: &str, columns: &[impl AsRef<str>]) -> Result<Decisions, Error> {
        let read = |text: &str| only(self.read_questions(text)?);
        let things = read(things)?;
        let questions = columns.iter().map(|it| read(it.as_ref()));
        let questions = questions.collect::<Result<Vec<_>, _>>()?;
        let texts = questions.iter().chain([&things]).map(|it| &it.context);
        let knowledge = self.in_memory(&Vec::from_iter(texts))?;

        let (things, index, mut answer) = knowledge.theory.things(things)?;
        let (mut columns, mut diagnostics) = (Vec::new(), Vec::new());
        for question in questions {
            diagnostics.extend(question.warnings.clone());
            let then = knowledge.at_the_time_of(&question)?;
            let theory = &then.as_ref().unwrap_or(&knowledge).theory;
            let (column, notes) = theory.column(question, &things, &index)?;
            diagnostics.extend(notes.diagnostics.into_iter().map(|it| it.0));
            answer.counters += notes.counters;
            columns.push(column);
        }
        Ok(Decisions {
            things,
            columns,
            diagnostics: publish(self.options.admit(diagnostics)?),
            counters: answer.counters,
        })
    }
}

impl Decisions {
    /// How many rows there are. A thing that may or may not be of the kind has one too.
    pub fn len(&self) -> usize {
        self.things.len()
    }

    /// Whether no thing is of the kind.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a column gives yes or no, and not values.
    ///
    /// # Panics
    /// If there is no such column.
    pub fn is_yes_or_no(&self, column: usize) -> bool {
        self.columns[column].is_yes_or_no()
    }

    /// The rows that are in a range. They are sorted by name, with `Claim-9` before `Claim-10`.
    pub fn rows(&self, range: Range<usize>) -> Result<Vec<Row>, Error> {
        self.read(range, false)
    }

    /// The same rows, each decision with its [`explanation`](Decision::explanation).
    pub fn rows_with_reasons(&self, range: Range<usize>) -> Result<Vec<Row>, Error> {
        self.read(range, true)
    }

    /// The warnings and notes about the questions.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The work that the questions took, beside what they left in the knowledge base.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    fn read(&self, range: Range<usize>, why: bool) -> Result<Vec<Row>, Error> {
        let end = range.end.min(self.len());
        let range = range.start.min(end)..end;
        let row = |thing| Row {
            thing,
            decisions: Vec::with_capacity(self.columns.len()),
        };
        let mut rows = Vec::from_iter(self.things.entries(range.clone()).into_iter().map(row));
        for column in &self.columns {
            let decisions = column.decisions(&self.things, range.clone(), why)?;
            (rows.iter_mut().zip(decisions)).for_each(|(row, it)| row.decisions.push(it));
        }
        Ok(rows)
    }
}

impl fmt::Debug for Decisions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decisions")
            .field("rows", &self.len())
            .field("columns", &self.columns.len())
            .finish_non_exhaustive()
    }
}
