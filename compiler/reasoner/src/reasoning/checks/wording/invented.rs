//! "The borrower of the loan" in a conclusion, which makes a new borrower beside the stated one.

use acec_engine::Test;
use acec_lower::Problem;
use acec_lower::logic::{Atom, Form, Predicate, Stage, VarSupply, Word};
use acec_stdlib::messages::INVENTED;

use super::Suspicion;
use super::index::Index;
use super::speech::indefinite;
use crate::reasoning::usage::Usage;
use crate::reasoning::usage::claims::{Claim, Claims, Sense, Source};
use crate::reasoning::usage::inventions::Invention;

/// How many of a block's facts are looked up in the model.
const MAX_FACTS: usize = 64;

pub fn suspicions(usage: &Usage, index: &Index) -> Vec<Suspicion> {
    // In a policy, such a phrase looks its thing up.
    if index.is_policy {
        return Vec::new();
    }
    let (facts, others): (Vec<_>, Vec<_>) =
        (usage.inventions.iter()).partition(|it| it.source == Source::Fact);
    let facts = facts
        .into_iter()
        .filter_map(|it| suspicion(it, index))
        .take(MAX_FACTS);
    facts
        .chain(others.into_iter().filter_map(|it| suspicion(it, index)))
        .collect()
}

fn suspicion(invention: &Invention, index: &Index) -> Option<Suspicion> {
    let Invention { noun, owner, .. } = invention;
    let word = Word::NounOf(Some(noun.clone()));
    let mut groups = index.claims(noun);
    groups.retain(|it| {
        it.sense == Sense::Affirmed && it.predicate.word == word && it.predicate.modals.is_empty()
    });
    let is_known = |it: &&Claim| {
        !it.fillers[0].is_unnamed
            && it.fillers[1].admits(owner.as_value().filter(|it| Test::Named.holds(it)))
            && it.site.origin() != invention.site.origin()
    };
    let stated = groups.iter().flat_map(|it| &it.examples).find(is_known);
    let stated =
        stated.or_else(|| had(noun, index).filter(|_| invention.source != Source::Fact))?;
    let a_noun = indefinite(noun);
    let message = format!("this brings in a new, unnamed {noun}, and does not look one up");
    let help = format!("find the {noun} in a condition, as in `If X is {a_noun} of … then … X …`");
    let problem = Problem::new(INVENTED, invention.site, message).help(help);
    let label = format!("this gives {a_noun}, of which it says nothing");
    let suspicion = Suspicion::new(problem, stated.site, label);
    if invention.source != Source::Fact {
        return Some(suspicion);
    }
    let known = VarSupply::of(Stage::Lookup).fresh(noun.clone()).arg();
    let atom = Atom::new(Predicate::plain(word), vec![known.clone(), owner.clone()]);
    let part = Sense::Affirmed.test(atom);
    let is_named = Form::Is(Test::Named, true, known).at(part.place());
    Some(suspicion.if_found(vec![part.clone(), is_named], ", though", part.into()))
}

/// A claim that gives the noun to a named thing that something has.
fn had<'a>(noun: &str, index: &Index<'a>) -> Option<&'a Claim> {
    let is_named = |it: &&Claims| it.sense == Sense::Affirmed && !it.has_unnamed;
    let kinds = index.claims(noun).into_iter().filter(is_named);
    let mut things = kinds.flat_map(|it| &it.examples);
    let havings = Vec::from_iter(index.claims("have").into_iter().filter(is_named));
    things.find(|thing| {
        let thing = &thing.fillers[0];
        let mut objects =
            (havings.iter().flat_map(|it| &it.examples)).filter_map(|it| it.fillers.get(1));
        objects.any(|it| it.sample.is_some() && it.sample == thing.sample)
    })
}
