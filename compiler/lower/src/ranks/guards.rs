//! Rewrites a claim's rule so that it concludes nothing where it gives way.

use std::sync::Arc;

use acec_drs::Place;

use super::claims::{Claim, unmentioned};
use super::conflicts::{Overlap, Reach};
use crate::logic::{Form, Part, Phrase, Standing, VarSupply};
use crate::unit::{Conclusion, Implication};

#[derive(Clone)]
pub(super) struct Guard {
    pub overlap: Overlap,
    /// Tells which contest the condition stands for.
    pub place: Place,
}

/// The condition that a test fails.
pub(super) fn unless(test: &Phrase, place: Place, supply: &mut VarSupply) -> Part {
    Form::Unprovable(test.renamed(supply)).at(place)
}

impl Overlap {
    /// The test, for any of the things inside the claim's denial.
    pub(super) fn anywhere(&self, claim: &Claim) -> Phrase {
        let mut test = self.test.clone();
        if claim.is_denial {
            test.parts.extend(self.rest.iter().cloned());
            let inner = claim.opened().locals.into_iter();
            let used =
                Vec::from_iter(inner.filter(|var| test.parts.iter().any(|it| it.mentions(var))));
            test.locals.extend(used);
        }
        test
    }
}

/// Some conditions of a claim, where none of the guards holds for any thing.
pub(super) fn guarded(
    claim: &Claim,
    mut conditions: Phrase,
    guards: &[Guard],
    supply: &mut VarSupply,
) -> Phrase {
    let tests = guards
        .iter()
        .map(|it| unless(&it.overlap.anywhere(claim), it.place, supply));
    conditions.parts.extend(tests);
    conditions
}

/// The claim as it stands under its guards. A denial of "a laboratory" that gives way only for some
/// laboratories stands for each of the others, which takes a second claim.
pub(super) fn under(claim: &Claim, guards: &[Guard], supply: &mut VarSupply) -> Vec<Claim> {
    let mut whole = claim.clone();
    whole.rule.conditions = guarded(claim, claim.rule.conditions.clone(), guards, supply);
    let is_counted = claim.said.has(|it| matches!(it, Form::AtLeast(_)));
    if guards.iter().all(|it| it.overlap.reach != Reach::Each) || is_counted {
        return vec![whole];
    }
    let is_about_inner = |part: &Part| {
        let vars = part.free_vars();
        let is_verb = part.as_atom().is_some_and(|it| !it.predicate.describes());
        let is_inner = |it| claim.said.locals.contains(it);
        !is_verb
            && vars.iter().any(is_inner)
            && (vars.iter().all(is_inner) || claim.said.atoms().any(|it| !it.predicate.describes()))
    };
    let (described, denied): (Vec<_>, Vec<_>) =
        claim.said.parts.iter().cloned().partition(is_about_inner);
    let mut conditions = claim.rule.conditions.clone();
    conditions.locals.extend(claim.said.locals.iter().cloned());
    conditions
        .parts
        .extend(described.into_iter().map(|mut part| {
            if let Form::Atom(atom) = &mut part.form {
                *atom = unmentioned(atom);
            }
            part
        }));
    for Guard { overlap, place } in guards {
        match overlap.reach {
            Reach::Whole => conditions
                .parts
                .push(unless(&overlap.anywhere(claim), *place, supply)),
            Reach::Each => conditions.parts.push(unless(&overlap.test, *place, supply)),
            Reach::Generic => {}
        }
    }
    let said = Phrase::of(denied);
    let rule = Implication {
        conditions,
        conclusions: vec![Conclusion::Denial(Vec::new(), said.clone())],
        ..claim.rule.clone()
    };
    vec![
        whole,
        Claim {
            rule,
            said,
            ..claim.clone()
        },
    ]
}

/// The test that what a default denies holds other than by default. Only the atoms that `rival`
/// concludes could hold by default.
pub(super) fn holds_firmly(denial: &Claim, rivals: &[&Claim]) -> Phrase {
    let mut phrase = denial.said.clone();
    for part in &mut phrase.parts {
        if let Form::Atom(atom) = &mut part.form
            && atom.predicate.standing == Standing::Claimed
        {
            let mut concluded = rivals.iter().flat_map(|it| &it.beside);
            if concluded.any(|it| {
                it.weakened_to(&atom.predicate)
                    .is_some_and(|it| !it.is_empty())
            }) {
                atom.predicate = Arc::new(atom.predicate.with_standing(Standing::Firm));
            }
        }
    }
    phrase
}
