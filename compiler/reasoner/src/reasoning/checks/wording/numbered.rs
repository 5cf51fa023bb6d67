//! Things of two kinds that are known by one number: employee 2 and claim 2.

use acec_engine::{Symbol, Value};
use acec_lower::Problem;
use acec_lower::logic::{Atom, Phrase, Predicate, Stage, VarSupply, Word};
use acec_stdlib::messages::SAME_ID;

use super::Suspicion;
use super::index::Index;
use super::speech::capitalised;
use crate::reasoning::Theory;
use crate::reasoning::usage::claims::{Claim, Claims, Expression, Sense, Source};

/// How many numbered kinds are compared, each with each.
const MAX_KINDS: usize = 12;

pub fn suspicions(index: &Index, theory: &Theory) -> Vec<Suspicion> {
    let is_kind = |it: &Claims| {
        it.sense == Sense::Affirmed
            && matches!(it.predicate.word, Word::Noun(_))
            && it.predicate.modals.is_empty()
            && it.examples.iter().any(is_numbered)
    };
    let mut kinds: Vec<(&Symbol, &Claim)> = Vec::new();
    for claims in index.all_claims(is_kind) {
        let kind =
            (claims.predicate.word.noun()).zip(claims.examples.iter().find(|it| is_numbered(it)));
        kinds.extend(kind.filter(|(noun, _)| kinds.iter().all(|it| it.0 != *noun)));
    }
    kinds.truncate(MAX_KINDS);
    let mut found = Vec::new();
    for (at, &(noun, claim)) in kinds.iter().enumerate() {
        for &(other, earlier) in &kinds[..at] {
            let words = [other, noun].map(|it| Word::Noun(it.clone()));
            let [a, b] = words.clone().map(|it| Expression(it, None));
            // The employees and the managers of one table are numbered together.
            let is_one_range = claim.site.block == earlier.site.block
                && theory.is_person(noun)
                && theory.is_person(other)
                || claim.fillers[0].nouns().any(|it| it == other)
                || index.is_bridged(&a, &b)
                || index.is_bridged(&b, &a);
            if is_one_range {
                continue;
            }
            let thing = VarSupply::of(Stage::Lookup).fresh("thing").arg();
            let both = words.map(|it| Atom::new(Predicate::plain(it), vec![thing.clone()]));
            let both = Vec::from(both.map(|it| Sense::Affirmed.test(it)));
            let message = format!("each {noun} is the same thing as the {other} with its number");
            let prefix = capitalised(noun);
            let help = format!(
                "make names of the numbers wherever a template has them, as in `{prefix}-{{{{id}}}}`"
            );
            let problem = Problem::new(SAME_ID, claim.site, message).help(help);
            let suspicion =
                Suspicion::new(problem, earlier.site, format!("this numbers each {other}"));
            found.push(suspicion.if_found(both.clone(), ", so", Phrase::of(both)));
        }
    }
    found
}

/// Whether the rows of a table give the noun to numbers, or to names such as `007`.
fn is_numbered(claim: &Claim) -> bool {
    claim.source == Source::Row
        && match &claim.fillers[0].sample {
            Some(Value::Number(_)) => true,
            Some(Value::Symbol(name)) => name.bytes().all(|it| it.is_ascii_digit()),
            _ => false,
        }
}
