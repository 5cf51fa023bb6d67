//! The message catalogue, as callers see it.

use acec_stdlib::constructs;
use acec_stdlib::messages::{self, Example};

use super::diagnostic::Class;

/// What a diagnostic id or a construct id means.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The id, such as `ace/syntax`.
    pub id: &'static str,
    /// The class of the diagnostics that carry the id. A construct that has a meaning has none.
    pub class: Option<Class>,
    /// What happened, why it matters and what to do.
    pub text: String,
    /// Inputs that raise the diagnostic, or hold the construct.
    pub examples: &'static [&'static str],
    /// For a refused construct, texts that say the like and have a meaning.
    pub alternatives: &'static [&'static str],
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

/// Every diagnostic id, then every construct id.
pub fn explanations() -> impl Iterator<Item = Explanation> {
    let messages = messages::all().map(|message| {
        let (Example::Ace(example) | Example::Datalog(example) | Example::Described(example)) =
            &message.example;
        Explanation {
            id: message.id,
            class: Some(Class::of(message.class)),
            text: message.explanation.to_owned(),
            examples: std::slice::from_ref(example),
            alternatives: &[],
        }
    });
    let constructs = constructs::all().map(|construct| Explanation {
        id: construct.id,
        class: (!construct.supported).then_some(Class::Error),
        text: match construct.repair {
            Some(repair) => format!("{}\n\nhelp: {repair}", construct.summary),
            None => construct.summary.to_owned(),
        },
        examples: construct.examples,
        alternatives: if construct.supported {
            &[]
        } else {
            construct.counter_examples
        },
    });
    messages.chain(constructs)
}
