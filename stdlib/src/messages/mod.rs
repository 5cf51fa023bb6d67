//! The message catalogue: every diagnostic id, with what it means and an example.

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Error,
    Warning,
    Note,
}

/// One entry of the catalogue.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Message {
    pub id: &'static str,
    pub class: Class,
    /// What happened, why it matters and what to do, for the author of a policy.
    pub explanation: &'static str,
    /// An input that raises the message.
    pub example: Example,
}

/// An input that raises a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Example {
    /// A text that raises it under `acec query`, with the built-in vocabulary.
    Ace(&'static str),
    /// A program that raises it under `acec run`.
    Datalog(&'static str),
    /// A command or situation, where a text alone cannot raise it.
    Described(&'static str),
}

/// Declares a constant per entry, and `ENTRIES` with all of them.
macro_rules! catalogue {
    ($($name:ident = $class:ident $id:literal, $explanation:literal, $example:expr;)*) => {
        use super::{Class, Example::*, Message};

        $(pub const $name: &Message = &Message {
            id: $id,
            class: Class::$class,
            explanation: $explanation,
            example: $example,
        };)*

        pub(super) const ENTRIES: &[&Message] = &[$($name),*];
    };
}

mod answers;
mod datalog;
mod drs;
mod files;
mod grammar;
mod habits;
mod manual;
mod meaning;
mod misreadings;
mod policies;
mod ranks;
mod rule_tables;
mod schema;
mod totals;
mod wordings;
mod words;

pub use self::answers::*;
pub use self::manual::manual_page;
pub use self::misreadings::*;
pub use self::policies::*;
pub use self::ranks::*;
pub use self::rule_tables::*;
pub use self::schema::*;
pub use self::totals::*;
pub use self::wordings::*;
pub use self::{datalog::*, drs::*, files::*, grammar::*, habits::*, meaning::*, words::*};

/// Every entry, grouped by the stage that raises it.
pub fn all() -> impl Iterator<Item = &'static Message> {
    [
        files::ENTRIES,
        grammar::ENTRIES,
        policies::ENTRIES,
        ranks::ENTRIES,
        rule_tables::ENTRIES,
        words::ENTRIES,
        habits::ENTRIES,
        misreadings::ENTRIES,
        drs::ENTRIES,
        meaning::ENTRIES,
        schema::ENTRIES,
        answers::ENTRIES,
        wordings::ENTRIES,
        totals::ENTRIES,
        datalog::ENTRIES,
    ]
    .into_iter()
    .flatten()
    .copied()
}

/// The entry with this id.
pub fn find(id: &str) -> Option<&'static Message> {
    all().find(|message| message.id == id)
}
