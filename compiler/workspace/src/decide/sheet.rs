//! Decisions under their headings, and what the formats have in common.

use std::borrow::Cow;
use std::io;

use acec_reasoner::Error;
use acec_reasoner::decisions::{Decision, Decisions, Outcome, Row};
use rustc_hash::FxHashSet;

/// How many rows are in words at one time.
const ROWS_AT_ONCE: usize = 512;

// A column's heading with one of these after it names a further column.
pub(super) const UNIT: &str = "_unit";
pub(super) const STATUS: &str = "_status";
pub(super) const REASONS: &str = "_reasons";

pub struct Sheet {
    /// The heading of the things.
    pub kind: String,
    /// The heading of each column of `decisions`.
    pub headings: Vec<String>,
    pub decisions: Decisions,
    pub has_reasons: bool,
}

/// Why a sheet was not written to its end.
#[derive(Debug)]
pub enum WriteError {
    Deciding(Error),
    Output(io::Error),
}

impl From<Error> for WriteError {
    fn from(error: Error) -> Self {
        Self::Deciding(error)
    }
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Sheet {
    pub(super) fn new(
        kind: String,
        headings: Vec<String>,
        decisions: Decisions,
        has_reasons: bool,
    ) -> Result<Self, Error> {
        let mut taken = FxHashSet::from_iter([kind.to_lowercase()]);
        for heading in &headings {
            let mut names = ["", UNIT, STATUS, REASONS].into_iter();
            if heading.is_empty() || !names.all(|it| taken.insert(heading.to_lowercase() + it)) {
                return Err(Error::usage(format!(
                    "the heading `{heading}` is empty or taken; give another as `HEADING=COLUMN`"
                )));
            }
        }
        Ok(Self {
            kind,
            headings,
            decisions,
            has_reasons,
        })
    }

    /// The headings of a sheet for people, in which a cell says its own unit and status.
    pub(super) fn plain_headings(&self) -> Vec<String> {
        let reasons = self.headings.iter().filter(|_| self.has_reasons);
        let own = [&self.kind].into_iter().chain(&self.headings).cloned();
        own.chain(reasons.map(|it| format!("{it}{REASONS}")))
            .collect()
    }

    pub(super) fn each_row(
        &self,
        with_reasons: bool,
        progress: &dyn Fn(usize),
        mut take: impl FnMut(&Row) -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        for start in (0..self.decisions.len()).step_by(ROWS_AT_ONCE) {
            let rows = match with_reasons {
                true => self
                    .decisions
                    .rows_with_reasons(start..start + ROWS_AT_ONCE)?,
                false => self.decisions.rows(start..start + ROWS_AT_ONCE)?,
            };
            rows.iter().try_for_each(&mut take)?;
            progress(start + rows.len());
        }
        Ok(())
    }
}

/// The outcome, where yes, no or the values would not tell it.
pub(super) fn status(decision: &Decision) -> Option<Outcome> {
    Some(decision.outcome).filter(|it| !matches!(it, Outcome::Yes | Outcome::No | Outcome::Given))
}

pub(super) fn truth(decision: &Decision) -> Option<bool> {
    matches!(decision.outcome, Outcome::Yes | Outcome::No).then(|| decision.outcome == Outcome::Yes)
}

/// All that a decision says, in one cell.
pub(super) fn text(decision: &Decision) -> Cow<'_, str> {
    match (&decision.values[..], decision.outcome) {
        ([only], Outcome::Given) => Cow::Borrowed(&only.text),
        (_, Outcome::Given) => joined(decision).into(),
        ([], outcome) => outcome.to_string().into(),
        (_, outcome) => format!("{outcome}: {}", joined(decision)).into(),
    }
}

pub(super) fn joined(decision: &Decision) -> String {
    Vec::from_iter(decision.values.iter().map(|it| &*it.text)).join("; ")
}

/// The paragraph of each decision that has reasons.
pub(super) fn reasons(decision: &Decision) -> Option<String> {
    let explanation = decision.explanation.as_ref()?;
    Some(match explanation.missing() {
        [] => explanation.summary(),
        missing => format!("Missing: {}", missing.join(" ")),
    })
}
