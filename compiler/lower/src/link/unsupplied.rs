//! The warning for a condition that nothing can satisfy.

use acec_stdlib::messages::UNSUPPLIED;

use super::Linker;
use crate::logic::{Standing, preferred_name};
use crate::problem::Problem;

/// A missing table can leave every rule unsupplied, and then more warnings say nothing new.
const MAX_UNSUPPLIED_NAMED: usize = 20;

impl Linker<'_> {
    /// Warns of each tested predicate that no block supplies. A theory with no facts at all gets no
    /// warning, since its rules only wait for their data.
    pub(super) fn report_unsupplied(&mut self) {
        let mut found = Vec::new();
        for (predicate, site) in self.tested.iter().filter(|_| self.survey.has_data) {
            let is_foreign = self
                .names
                .find(predicate)
                .is_some_and(|it| self.survey.foreign.contains_key(it));
            let is_built_in = predicate.word.noun().is_some_and(|it| &**it == "element")
                && self.survey.has_collections;
            let is_authors = !predicate.is_internal() && predicate.standing == Standing::Claimed;
            if let Some(site) = site
                && is_authors
                && !is_foreign
                && !is_built_in
                && self.background.sources(predicate).next().is_none()
            {
                let words = preferred_name(predicate).replace('_', " ");
                let message = format!(
                    "no sentence or table supplies `{words}`, so this condition matches nothing"
                );
                let help = "state it somewhere, load it with --data, or check the spelling and the prepositions";
                found.push(Problem::new(UNSUPPLIED, *site, message).help(help));
            }
        }
        let more = found.len().saturating_sub(MAX_UNSUPPLIED_NAMED);
        found.truncate(MAX_UNSUPPLIED_NAMED);
        if let Some(last) = found.last_mut().filter(|_| more > 0) {
            last.diagnostic.message += &format!(" (and {more} more like it)");
        }
        self.problems.extend(found);
    }
}
