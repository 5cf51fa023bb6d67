//! The errors about what may stand beside the heading `Policy:`.

use std::sync::Arc;

use acec_drs::{Diagnostic, Location};
use acec_stdlib::messages;

use crate::diagnostics::{Error, Status, whole_file};
use crate::reading::{Document, Language};

pub(super) fn heading_of(document: &Document) -> Option<Location> {
    let span = acec_english::heading(document.text()).filter(|_| document.is_english())?;
    Some(Location {
        source: Arc::clone(&document.source),
        span,
        sentence: None,
    })
}

/// `heading` is `None` if the policy came with an earlier change.
pub(crate) fn mixed_headings(name: &str, heading: Option<Location>) -> Error {
    let (message, help) = match Language::of(name) {
        Language::Drs => (
            format!("`{name}` is a DRS, which cannot be part of a policy"),
            "`acec paraphrase` says it in English, which can",
        ),
        _ => (
            format!(
                "`{name}` was read without the heading `Policy:`, so it cannot be part of a policy"
            ),
            "add it from its text, together with the policy or after it; in a store, `acec kb add --replace` does that",
        ),
    };
    let problem = Diagnostic::new(messages::MIXED_HEADINGS, message).help(help);
    Error::single(
        Status::Rejected,
        problem.at(heading.unwrap_or_else(|| whole_file(name))),
    )
}

/// `heading` is `None` for a store that holds a policy.
pub(super) fn refused_by_strict(heading: Option<Location>) -> Error {
    let mut problem = acec_english::strict_heading();
    problem.location = heading;
    Error::single(Status::Rejected, problem)
}
