//! The message catalogue, as callers see it.

use acec_stdlib::messages::{self, Example};

use crate::diagnostic::Class;

/// What a diagnostic id or a construct id means.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The id, such as `ace/syntax`.
    pub id: &'static str,
    /// The class of the diagnostics that carry the id.
    pub class: Class,
    /// What happened, why it matters and what to do.
    pub text: String,
    /// An input that raises it.
    pub example: Option<&'static str>,
}

/// Looks an id up. The `ace/` before a diagnostic id may be left out.
///
/// ```
/// let entry = acec_reasoner::explain("syntax").unwrap();
/// assert_eq!(entry.id, "ace/syntax");
/// ```
pub fn explain(id: &str) -> Option<Explanation> {
    explanations().find(|entry| entry.id == id || entry.id.strip_prefix("ace/") == Some(id))
}

/// Every entry of the catalogue.
pub fn explanations() -> impl Iterator<Item = Explanation> {
    messages::all().map(|message| {
        let (Example::Ace(example) | Example::Datalog(example) | Example::Described(example)) =
            message.example;
        Explanation {
            id: message.id,
            class: Class::of(message.class),
            text: message.explanation.to_owned(),
            example: Some(example),
        }
    })
}
