//! A question about something that no sentence or table supplies.

use acec_lower::{Problem, Site};
use rustc_hash::FxHashSet;

use crate::reasoning::usage::gaps::gaps;
use crate::reasoning::{Question, Theory};

impl Theory {
    /// "Not provable" is a fair answer where nothing is known, but a 0 or an empty list is not.
    pub(super) fn unsupplied_in(&self, question: &Question) -> Vec<Problem> {
        let mut found = gaps(&question.logic.phrase, self.linked());
        let (is_yes_or_no, mut seen) = (question.logic.asked.is_empty(), FxHashSet::default());
        found.retain(|it| {
            (!is_yes_or_no || it.setting.is_tallied && !it.setting.is_general)
                && seen.insert(it.predicate.clone())
        });
        let site = |place| Site { block: 0, place };
        (found.iter())
            .map(|it| Problem::unsupplied(&it.predicate, site(it.place)))
            .collect()
    }
}
