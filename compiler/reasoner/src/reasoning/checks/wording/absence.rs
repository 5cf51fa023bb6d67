//! A "not" that some things meet by a denial, and others miss because nothing is said of them.

use acec_drs::Modal;
use acec_lower::Problem;
use acec_lower::logic::{Atom, Form, Part, Predicate, Word};
use acec_stdlib::messages::UNDECIDED_NEGATION;

use super::Suspicion;
use super::index::Index;
use super::speech::spoken;
use crate::answers::Verdict;
use crate::reasoning::usage::claims::{Sense, Source, is_denied_in, lemma};
use crate::reasoning::usage::conditions::Tested;

pub fn suspicion(tested: &Tested, index: &Index) -> Option<Suspicion> {
    let own = &tested.atom.predicate;
    let (negated, mut parts) = tested.negation()?;
    let is_ability = own.modals == [Modal::Can] && !index.is_policy;
    // "May not" asks for the prohibition itself, and a comparison is false by its values.
    if !(own.modals.is_empty() || is_ability)
        || negated.parts.iter().any(|it| it.as_atom().is_none())
        || negated.atoms().find(|it| is_denied_in(it, negated)) != Some(tested.atom)
        || index.weighs_denial(&own.word)
    {
        return None;
    }
    let mut groups = index.claims(lemma(own)?);
    groups.retain(|it| it.predicate.word == own.word && it.predicate.modals == own.modals);
    let claims = |sense| {
        let groups = groups.iter().filter(move |it| it.sense == sense);
        groups.flat_map(|it| &it.examples)
    };
    let denial = claims(Sense::Denied).next()?;
    // Where nothing grants it, "cannot" can only mean the prohibition.
    if is_ability && claims(Sense::Affirmed).next().is_none() {
        return None;
    }
    // A default with a list of grounds for refusal leaves cases open on purpose: "not" is "refused".
    let grounds = claims(Sense::Denied).filter(|it| it.source.is_rule());
    if grounds.count() > 1 && claims(Sense::Affirmed).any(|it| it.source == Source::Default) {
        return None;
    }

    // Two negations that are both undecided would hide each other.
    parts.retain(|it| !matches!(it.form, Form::Not(..) | Form::Default(_)));
    for var in negated.free_vars() {
        if !parts.iter().any(|it| it.mentions(&var)) {
            // "Who" ranges over the things that the word is said of.
            let at = tested.atom.args.iter().position(|it| *it == var.arg())?;
            groups.sort_by_key(|it| it.sense != Sense::Affirmed);
            let fillers = groups.iter().flat_map(|it| &it.examples);
            let mut nouns = fillers
                .filter_map(|it| it.fillers.get(at))
                .flat_map(|it| it.nouns());
            let of_denied = || index.noun_of(denial.fillers.get(at)?.constant.as_ref()?);
            let noun = nouns
                .find(|it| Some(*it) != own.word.noun())
                .or_else(of_denied)?;
            let kind = Predicate::plain(Word::Noun(noun.clone()));
            parts.push(Sense::Affirmed.test(Atom::new(kind, vec![var.arg()])));
        }
    }
    let place = tested.site.place;
    let denied: Part = Form::not(negated.clone()).at(place);
    parts.extend([negated.clone(), denied.into()].map(|it| Form::Unprovable(it).at(place)));

    let said = spoken(own, Sense::Denied);
    let message = format!("`{said}` holds only where a sentence denies it");
    let absent = match index.is_policy {
        true => format!("unless it {}", spoken(own, Sense::Affirmed)),
        false if is_ability => format!(
            "If … and it is not provable that X {} … then …",
            spoken(own, Sense::Affirmed)
        ),
        false => said.replacen("not", "not provably", 1),
    };
    let help = format!("to take in what is not known, write `{absent}`");
    let problem = Problem::new(UNDECIDED_NEGATION, tested.site, message).help(help);
    let lead = ", and nothing states or denies that";
    let mut suspicion = Suspicion::new(problem, denial.site, "this denies it for some").if_found(
        parts,
        lead,
        negated.clone(),
    );
    suspicion.harmless_at = tested.is_positive.then_some(Verdict::Yes);
    Some(suspicion)
}
