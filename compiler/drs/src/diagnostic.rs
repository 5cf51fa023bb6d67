//! Diagnostics are data: one type feeds the terminal, JSON and the editor.

use acec_stdlib::messages::{Class, Message};

use crate::source::{Location, Span};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    pub entry: &'static Message,
    /// The construct id of a refusal.
    pub construct: Option<&'static str>,
    pub message: String,
    pub location: Option<Location>,
    pub labels: Vec<Label>,
    /// What to do about it.
    pub help: Option<String>,
    pub repairs: Vec<Repair>,
    /// The words and word classes that could have come next.
    pub expected: Vec<String>,
}

/// A further place that a diagnostic speaks of.
#[derive(Clone, Debug)]
pub struct Label {
    pub location: Location,
    pub message: String,
}

/// An edit of the diagnostic's source that a tool may apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    pub fn new(entry: &'static Message, message: impl Into<String>) -> Self {
        Self {
            entry,
            construct: None,
            message: message.into(),
            location: None,
            labels: Vec::new(),
            help: None,
            repairs: Vec::new(),
            expected: Vec::new(),
        }
    }

    pub fn at(mut self, location: Location) -> Self {
        self.location = Some(location);
        self
    }

    pub fn label(mut self, location: Location, message: impl Into<String>) -> Self {
        self.labels.push(Label {
            location,
            message: message.into(),
        });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn repair(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.repairs.push(Repair {
            span,
            replacement: replacement.into(),
        });
        self
    }

    pub fn is_error(&self) -> bool {
        self.entry.class == Class::Error
    }
}
