//! How an operation ended.

use std::fmt;

use acec_stdlib::messages;
use serde::Serialize;

use super::diagnostic::{Class, Diagnostic, publish, whole_file};

/// How an operation ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The input was taken.
    #[default]
    Accepted,
    /// The input is not ACE, or not Datalog.
    Rejected,
    /// A file, table or option is missing or malformed.
    Usage,
    /// The input is ACE, but acec gives it no meaning.
    Refused,
    /// The input contradicts itself or what was there.
    Contradiction,
    /// A limit stopped the work.
    Limit,
}

impl Status {
    /// The code with which `acec` exits.
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Accepted => 0,
            Self::Rejected => 1,
            Self::Usage => 2,
            Self::Refused => 3,
            Self::Contradiction => 4,
            Self::Limit => 5,
        }
    }

    /// The status of two operations together: that of the one that failed at the earlier stage.
    pub fn and(self, other: Self) -> Self {
        let stage = |status| match status {
            Self::Usage => 0,
            Self::Rejected => 1,
            Self::Refused => 2,
            Self::Limit => 3,
            Self::Contradiction => 4,
            Self::Accepted => 5,
        };
        std::cmp::min_by_key(self, other, |&status| stage(status))
    }
}

/// Why an operation failed. One that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) status: Status,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(status: Status, diagnostics: Vec<acec_drs::Diagnostic>) -> Self {
        let diagnostics = publish(diagnostics);
        Self {
            status,
            diagnostics,
        }
    }

    pub(crate) fn single(status: Status, diagnostic: acec_drs::Diagnostic) -> Self {
        Self::new(status, vec![diagnostic])
    }

    /// The error of a parser. The text is rejected, unless only limits stand in its way.
    pub(crate) fn unread(diagnostics: Vec<acec_drs::Diagnostic>) -> Self {
        let mut errors = diagnostics.iter().filter(|it| it.is_error());
        match errors.all(|it| it.entry == messages::LIMIT) {
            true => Self::new(Status::Limit, diagnostics),
            false => Self::new(Status::Rejected, diagnostics),
        }
    }

    /// The error of a change or question that was read, and cannot be carried out. Its status
    /// follows from its gravest diagnostic.
    pub(crate) fn failure(diagnostics: Vec<acec_drs::Diagnostic>) -> Self {
        let statuses = [
            (messages::UNSUPPORTED, Status::Refused),
            (messages::BAD_PATTERN, Status::Refused),
            (messages::LIMIT, Status::Limit),
            (messages::CONTRADICTION, Status::Contradiction),
            (messages::NO_MEANING, Status::Rejected),
            (messages::NO_SUCH_CLAUSE, Status::Rejected),
            (messages::REPEATED_LABEL, Status::Rejected),
            (messages::RANK_CYCLE, Status::Rejected),
        ];
        let gravest = statuses
            .into_iter()
            .find(|(entry, _)| diagnostics.iter().any(|found| found.entry == *entry));
        Self::new(gravest.map_or(Status::Usage, |it| it.1), diagnostics)
    }

    /// The error for a request that cannot be carried out as it was made.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::single(
            Status::Usage,
            acec_drs::Diagnostic::new(messages::USAGE, message),
        )
    }

    /// The error for a file that could not be read.
    pub fn unreadable(file: &str, cause: impl fmt::Display) -> Self {
        Self::io(file, format!("cannot read `{file}`: {cause}"))
    }

    /// The error for a file that could not be written.
    pub fn unwritable(file: &str, cause: impl fmt::Display) -> Self {
        Self::io(file, format!("cannot write `{file}`: {cause}"))
    }

    #[cfg(not(all(feature = "sqlite", feature = "xlsx", feature = "parquet")))]
    pub(crate) fn feature_missing(file: &str, feature: &str) -> Self {
        Self::unreadable(
            file,
            format!("this build lacks the cargo feature `{feature}`"),
        )
    }

    fn io(file: &str, message: String) -> Self {
        let diagnostic = acec_drs::Diagnostic::new(messages::IO, message);
        Self::single(Status::Usage, diagnostic.at(whole_file(file)))
    }

    /// The kind of failure. It is never [`Status::Accepted`].
    pub fn status(&self) -> Status {
        self.status
    }

    /// Every error that was found, with the warnings and notes beside them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// A line per error.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self
            .diagnostics
            .iter()
            .filter(|d| d.class() == Class::Error);
        let lines: Vec<_> = errors.map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
