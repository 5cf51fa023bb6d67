//! The sides of an "or". A later side may speak of a thing that an earlier side introduced.

use std::collections::VecDeque;

use acec_drs::{Atom as Simple, Condition, Drs, Referent, Term};
use rustc_hash::FxHashSet;

use super::{Reader, Scope, uses};
use crate::logic::Phrase;

impl Reader {
    /// The sides of a disjunction, which the DRS nests to the right.
    pub(super) fn sides<'a>(
        &mut self,
        first: &'a Drs,
        mut rest: &'a Drs,
        scope: &Scope,
    ) -> Vec<Phrase> {
        let mut boxes = vec![first];
        while let ([], [Condition::Or(next, later)]) = (&rest.referents[..], &rest.conditions[..]) {
            boxes.push(next);
            rest = later;
        }
        boxes.push(rest);
        let read = |at: usize| {
            let side = with_earlier_things(boxes[at], &boxes[..at]);
            for referent in &side.referents {
                self.copulas.carriers.remove(referent);
            }
            self.phrase(&side, scope)
        };
        (0..boxes.len()).map(read).collect()
    }
}

/// Gives a side a thing of its own for each that it takes from an earlier side, with the same noun,
/// adjectives and owner. A thing that the side does not tie to the rest of the sentence also keeps
/// the earlier tie: in "has a card that is expired or the card is stolen", both cards are had.
fn with_earlier_things(side: &Drs, earlier: &[&Drs]) -> Drs {
    let mut side = side.clone();
    // A side speaks only of those before it, so one pass backwards also finds the owners' owners.
    for (at, drs) in earlier.iter().enumerate().rev() {
        let taken = take_descriptions(&mut side, drs);
        if taken.is_empty() {
            continue;
        }
        let mut inner = FxHashSet::from_iter(side.referents.iter().copied());
        inner.extend(earlier[..=at].iter().flat_map(|it| &it.referents));
        for drs in [&side, drs] {
            drs.visit(&mut |it| inner.extend(it.boxes().flat_map(|it| &it.referents)));
        }
        let is_outer = |term: &Term| term.as_referent().is_some_and(|it| !inner.contains(&it));
        let is_name = |term: &Term| matches!(term, Term::Named(_) | Term::Cell(_));
        // To be some name or value is a test of a thing, and no tie.
        let relates_to_outer = |it: &Simple| !is_copula(it) && it.terms().into_iter().any(is_outer);
        let relates_to_name = |it: &Simple| !is_copula(it) && it.terms().into_iter().any(is_name);
        let is_an_outer = |it: &Simple| is_copula(it) && it.terms().into_iter().any(is_outer);
        let ties: [&dyn Fn(&Simple) -> bool; 3] =
            [&relates_to_outer, &is_an_outer, &relates_to_name];
        for thing in taken {
            for ends in ties {
                let mut own = Vec::new();
                side.visit(&mut |it| own.push(it));
                if tie(thing, &own, &inner, ends).is_some() {
                    break;
                }
                if let Some(links) = tie(thing, &Vec::from_iter(&drs.conditions), &inner, ends) {
                    take(&mut side, links);
                    take_descriptions(&mut side, drs);
                    break;
                }
            }
        }
    }
    side
}

fn is_copula(atom: &Simple) -> bool {
    matches!(atom, Simple::Predicate { verb, .. } if &**verb == "be")
}

/// Declares in `side` what it uses of the things of `earlier`, with their noun phrases.
fn take_descriptions(side: &mut Drs, earlier: &Drs) -> Vec<Referent> {
    let mut taken = Vec::new();
    loop {
        let used = uses(&side.conditions);
        let is_missing = |it: &&Referent| used.contains_key(*it) && !side.referents.contains(it);
        let missing = Vec::from_iter(earlier.referents.iter().filter(is_missing).copied());
        if missing.is_empty() {
            return taken;
        }
        let describes = |it: &&Condition| described(it).is_some_and(|it| missing.contains(&it));
        take(side, earlier.conditions.iter().filter(describes).cloned());
        side.referents.extend(&missing);
        taken.extend(missing);
    }
}

fn take(side: &mut Drs, conditions: impl IntoIterator<Item = Condition>) {
    let is_new = |it: &Condition| !side.conditions.contains(it);
    let new = Vec::from_iter(conditions.into_iter().filter(is_new));
    side.conditions.splice(0..0, new);
}

/// The thing to whose noun phrase a condition belongs.
pub(super) fn described(condition: &Condition) -> Option<Referent> {
    match condition {
        Condition::Atom(Simple::Object(object), _) => Some(object.referent),
        Condition::Atom(Simple::Property(property), _) => property.subject.as_referent(),
        Condition::Atom(Simple::Of { owned, .. }, _) => owned.as_referent(),
        Condition::Atom(Simple::HasPart { group, .. }, _) => group.as_referent(),
        Condition::Total(total) => Some(total.result),
        _ => None,
    }
}

/// The fewest conditions that lead from a thing, through `inner` things, to an atom that `ends` the
/// search.
fn tie(
    thing: Referent,
    conditions: &[&Condition],
    inner: &FxHashSet<Referent>,
    ends: &dyn Fn(&Simple) -> bool,
) -> Option<Vec<Condition>> {
    let mut seen = FxHashSet::from_iter([thing]);
    let mut pending = VecDeque::from([(thing, Vec::new())]);
    while let Some((from, path)) = pending.pop_front() {
        for &condition in conditions {
            let atoms = linking_atoms(condition);
            let referents = Vec::from_iter(atoms.iter().flat_map(|it| it.referents()));
            if !referents.contains(&from) {
                continue;
            }
            let mut path: Vec<Condition> = path.clone();
            path.push(condition.clone());
            if atoms.iter().any(|it| ends(it)) {
                return Some(path);
            }
            let is_next = |it: &Referent| inner.contains(it) && seen.insert(*it);
            let next = referents.into_iter().filter(is_next);
            pending.extend(next.map(|it| (it, path.clone())));
        }
    }
    None
}

/// The atoms by which a condition relates things, those under a modal included.
fn linking_atoms(condition: &Condition) -> Vec<&Simple> {
    match condition {
        Condition::Atom(Simple::Formula { .. }, _) => Vec::new(),
        Condition::Atom(atom, _) => vec![atom],
        Condition::Modal(_, inner) => inner.conditions.iter().flat_map(linking_atoms).collect(),
        _ => Vec::new(),
    }
}
