//! Reads a whole text.

use acec_drs::{Diagnostic, Discourse};

use crate::lexicon::Entry;

/// Which language a text is read as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// ACE 6.7, with no extensions.
    pub strict: bool,
    /// No built-in content words, and no guessing.
    pub exact_lexicon: bool,
    /// `{{column}}` stands for a cell of a table.
    pub template: bool,
}

/// What a text says, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The DRS is empty if the text is rejected.
    pub discourse: Discourse,
    pub diagnostics: Vec<Diagnostic>,
    /// The entries that the reading relies on, once each, in the order of the text.
    pub entries: Vec<Entry>,
    /// The work done: grammar rules tried, and candidates looked at for anaphors.
    pub steps: u64,
}

impl Reading {
    pub fn is_accepted(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}
