//! The rows of a sheet of decisions.

use std::fmt;

use super::{Answer, Value};

/// A thing, and what was decided of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The thing itself.
    pub thing: Entry,
    /// One for each column.
    pub decisions: Vec<Decision>,
}

/// What one question gives for one thing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// How it came out.
    pub outcome: Outcome,
    /// The values that are certain, sorted. An undetermined decision may have further ones.
    pub values: Vec<Entry>,
    /// The [reasons](Answer::reasons), what is [missing](Answer::missing) and their
    /// [summary](Answer::summary), if they were asked for.
    pub explanation: Option<Box<Answer>>,
}

/// A value in a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// A time of day or an instant is a string here.
    pub value: Value,
    /// As [`Answer::values`] spells it, but a string has no quotes, and an unnamed thing is
    /// `something`.
    pub text: String,
}

/// How a decision came out. It displays as one word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It follows.
    Yes,
    /// It is denied, or does not follow.
    No,
    /// There are values.
    Given,
    /// There is no value, and no missing input could give one.
    None,
    /// It depends on an input that is missing.
    Undetermined,
    /// It both follows and is denied.
    Contradictory,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Yes => "yes",
            Self::No => "no",
            Self::Given => "given",
            Self::None => "none",
            Self::Undetermined => "undetermined",
            Self::Contradictory => "contradictory",
        })
    }
}
