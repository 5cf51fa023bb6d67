//! All that acec says about a text: errors, warnings and repairs. It stands above `reading`, and
//! changes no DRS.
//!
//! `diagnosis` is the part that every reading gets: `faults` words what reading has recorded, and
//! `word_warnings` checks the undeclared words. `repairs` rewrites a sentence until a diagnosis of
//! the rewrite finds no error, and `sentence_warnings` offers its own rewrites through `repairs`.

mod diagnosis;
mod entries;
mod faults;
mod headings;
mod repairs;
mod sentence_warnings;
mod spelling;
mod word_warnings;

use crate::reading::Interpretation;
use repairs::Repairer;

pub(crate) use diagnosis::{Advice, diagnose, sort_by_place};
pub(crate) use faults::{explain_limit, explain_token_fault};
pub(crate) use headings::misplaced_heading;
pub use headings::strict_heading;
pub(crate) use spelling::one_edit_from;

/// The diagnosis of a text, with repairs and with warnings about its wording.
pub(crate) fn advise(text: &Interpretation) -> Advice {
    let mut advice = diagnose(text);
    if let Some(error) = headings::heading_in_ace(text) {
        advice.diagnostics = vec![error];
        return advice;
    }
    let mut repairer = Repairer::new(text);
    repairer.repair_errors(&mut advice.diagnostics);
    sentence_warnings::warn(&mut repairer, &text.translation, &mut advice.diagnostics);
    advice.repair_steps = repairer.steps;
    advice
}
