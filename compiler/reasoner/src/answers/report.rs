//! The report on a change or a check.

use crate::blocks::BlockId;
use crate::diagnostics::{Diagnostic, Status};

/// What there is to say about a change that was taken, or about a check.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) status: Status,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) blocks: Vec<BlockId>,
}

impl Report {
    /// [`Status::Contradiction`] if a contradiction follows. Questions are still answered.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The warnings and notes, what was withdrawn, and any contradiction that follows.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A block for each document that was added, then one for each table.
    pub fn blocks(&self) -> &[BlockId] {
        &self.blocks
    }
}
