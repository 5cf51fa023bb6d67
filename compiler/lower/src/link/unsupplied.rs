//! The warning for a condition that nothing can satisfy.

use acec_stdlib::messages::UNSUPPLIED;

use super::{Background, Linked, Linker};
use crate::logic::{Predicate, Standing, preferred_name};
use crate::problem::{Problem, Site};
use crate::rules::Names;

/// A missing table can leave every rule unsupplied, and then more warnings say nothing new.
const MAX_UNSUPPLIED_NAMED: usize = 20;

impl Linker<'_> {
    /// Warns of each tested predicate that no block supplies. A theory with no facts at all gets no
    /// warning, since its rules only wait for their data. A policy's conditions are judged by the
    /// reasoner, which knows their words.
    pub(super) fn report_unsupplied(&mut self) {
        let mut found = Vec::new();
        let is_judged = self.survey.has_data && !self.survey.is_policy;
        for (predicate, site) in self.tested.iter().filter(|_| is_judged) {
            let is_authors = !predicate.is_internal() && predicate.standing == Standing::Claimed;
            if let Some(site) = site
                && is_authors
                && !supplies(self.background, &self.names, predicate)
            {
                found.push(Problem::unsupplied(predicate, *site));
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

impl Linked {
    /// Whether a sentence, a table or a Datalog relation can make a predicate hold.
    pub fn supplies(&self, predicate: &Predicate) -> bool {
        supplies(&self.background, &self.names, predicate)
    }
}

fn supplies(background: &Background, names: &Names, predicate: &Predicate) -> bool {
    let survey = &background.survey;
    let is_foreign = || match names.find(predicate) {
        Some(name) => survey.foreign.contains_key(name),
        None => survey.foreign.get(&*preferred_name(predicate)) == Some(&predicate.arity()),
    };
    let is_built_in =
        predicate.word.noun().is_some_and(|it| &**it == "element") && survey.has_collections;
    background.sources(predicate).next().is_some() || is_built_in || is_foreign()
}

impl Problem {
    pub fn unsupplied(predicate: &Predicate, site: Site) -> Self {
        let words = preferred_name(predicate).replace('_', " ");
        let message =
            format!("no sentence or table supplies `{words}`, so this condition matches nothing");
        let help =
            "state it somewhere, load it with --data, or check the spelling and the prepositions";
        Self::new(UNSUPPLIED, site, message).help(help)
    }
}
