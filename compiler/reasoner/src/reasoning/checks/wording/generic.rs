//! A fact about one unnamed thing, or about a name, that was meant as a rule for a whole kind.

use acec_lower::logic::{Predicate, Word};
use acec_lower::{Problem, Site};
use acec_stdlib::messages::GENERIC;

use super::Suspicion;
use super::index::Index;
use crate::reasoning::usage::Usage;
use crate::reasoning::usage::claims::Sense;
use crate::reasoning::usage::indefinites::{Indefinite, Subject};

pub fn suspicions(usage: &Usage, index: &Index) -> Vec<Suspicion> {
    let suspicion = |it: &Indefinite| {
        let noun = &it.noun;
        let mut kinds = index.claims(noun);
        kinds.retain(|it| it.sense == Sense::Affirmed && it.predicate.word.noun().is_some());
        let named = kinds
            .iter()
            .filter(|it| !it.has_unnamed)
            .flat_map(|it| &it.examples);
        let is_other = |site: &Site| site.origin() != it.site.origin();
        let named = named.map(|it| it.site).find(is_other);
        let named = named.map(|site| (site, format!("it says nothing of this {noun}")));
        let ruled = || {
            let site = index.test_of(&Predicate::plain(Word::Noun(noun.clone())));
            Some((
                site.filter(is_other)?,
                format!("this rule is about every {noun}"),
            ))
        };
        let (other, label) = match it.subject {
            Subject::Bare | Subject::Capital => named?,
            Subject::Narrowed => named.or_else(ruled)?,
        };
        let (message, help) = match it.subject {
            Subject::Bare | Subject::Narrowed => (
                format!("this speaks of one unnamed {noun}, so it is no rule for all"),
                "for a rule write `every` in place of `a`; for one thing start with `There is`"
                    .to_owned(),
            ),
            Subject::Capital => (
                format!(
                    "a capital makes `{noun}` the name of one thing, so this sentence is no rule for all"
                ),
                format!("for a rule write `Every {noun}`, or `All {noun}` if it is not counted"),
            ),
        };
        let problem = Problem::new(GENERIC, it.site, message).help(help);
        Some(Suspicion::new(problem, other, label))
    };
    // A policy reads such a sentence as the rule that it seems to be.
    let facts = usage.indefinites.iter().filter(|_| !index.is_policy);
    facts.filter_map(suspicion).collect()
}
