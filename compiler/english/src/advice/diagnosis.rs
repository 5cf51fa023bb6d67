//! The diagnostics that decide whether a text is accepted. They need no search for repairs.

use acec_drs::{Diagnostic, Source};

use super::{faults, word_warnings};
use crate::lexicon::Lexicon;
use crate::options::Options;
use crate::reading::{Interpretation, interpret};

/// The diagnostics of a text, and the work that finding them took.
pub(crate) struct Advice {
    pub diagnostics: Vec<Diagnostic>,
    /// The steps of the trial parses that explain faults.
    pub steps: u64,
    /// The steps of reading the drafts from which repairs are chosen.
    pub repair_steps: u64,
}

/// Of two diagnostics at one place, the one from the earlier stage of reading comes first.
pub(crate) fn diagnose(text: &Interpretation) -> Advice {
    let mut steps = 0;
    let mut diagnostics = faults::explain_faults(text, &mut steps);
    diagnostics.append(&mut word_warnings::warn(text));
    diagnostics.extend(
        text.translation
            .findings
            .iter()
            .map(faults::explain_finding),
    );
    Advice {
        diagnostics,
        steps,
        repair_steps: 0,
    }
}

/// Puts diagnostics in the order of the text. Those at one place keep their order.
pub(crate) fn sort_by_place(diagnostics: &mut [Diagnostic]) {
    diagnostics.sort_by_key(|diagnostic| diagnostic.location.as_ref().map(|at| at.span.start));
}

/// Reads a draft of a repair, and returns its errors in the order of its text.
pub(super) fn errors_in(
    draft: &str,
    lexicon: &Lexicon,
    options: Options,
    steps: &mut u64,
) -> Vec<Diagnostic> {
    let source = Source::new("", draft);
    let text = interpret(&source, lexicon, options);
    let advice = diagnose(&text);
    *steps += text.steps + advice.steps;
    let mut errors = advice.diagnostics;
    errors.retain(Diagnostic::is_error);
    sort_by_place(&mut errors);
    errors
}
