//! Moves a thing out of a modal, a negation, an "or" or a quantifier, so that a later mention of
//! its variable reaches it.
//!
//! "If a user can edit a folder F and F is open" becomes "If there is a folder F and a user can
//! edit F and F is open". That is done only inside a condition or a question: in a fact or a
//! conclusion it would assert a thing that the author has only mentioned.

use std::ops::Range;

use acec_drs::{Atom, Condition, Drs, Referent, Term};

/// The way from a box into one of the boxes directly inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Step {
    condition: usize,
    /// The index among the boxes of that condition.
    inner: usize,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Antecedent,
    Consequent,
    Question,
    Other,
}

/// Makes `again` the same thing as `first`, which the tokens of `description` introduce. False,
/// with nothing changed, if no condition or question can hold the thing for both.
pub(super) fn widen(
    sentence: &mut Drs,
    first: Referent,
    description: &Range<usize>,
    again: Referent,
) -> bool {
    let (Some(source), Some(later)) = (path_to(sentence, first), path_to(sentence, again)) else {
        return false;
    };
    let (shared, rest) = source.split_at(shared_length(&source, &later));
    let is_tested = |step: &Step| matches!(step.role, Role::Antecedent | Role::Question);
    if !shared.iter().any(is_tested) || is_only_compared(sentence, [first, again]) {
        return false;
    }
    let home = follow(sentence, &later);
    home.referents.retain(|it| *it != again);
    extract(&mut home.conditions, &|it| is_noun_of(it, again));
    rename(&mut sentence.conditions, again, first);
    if let Some(step) = rest.first() {
        let target = follow(sentence, shared);
        let local = declared_in(&target.conditions[step.condition]);
        let thing = take_thing(follow(target, rest), first, description, &local);
        target.referents.extend(thing.referents);
        let before = step.condition..step.condition;
        target.conditions.splice(before, thing.conditions);
    }
    true
}

/// How many steps of `first` lead to the innermost box that the end of `later` sees too.
fn shared_length(first: &[Step], later: &[Step]) -> usize {
    let common = first.iter().zip(later).take_while(|(a, b)| a == b).count();
    let is_one_rule = first
        .get(common)
        .zip(later.get(common))
        .is_some_and(|(a, b)| {
            (a.role, b.role) == (Role::Antecedent, Role::Consequent)
                && (a.condition, a.inner + 1) == (b.condition, b.inner)
        });
    common + usize::from(is_one_rule)
}

/// Takes a thing out of its box with all of its description. If that speaks of another of the
/// `local` referents, which must stay behind, only the noun and adjectives go.
fn take_thing(home: &mut Drs, thing: Referent, tokens: &Range<usize>, local: &[Referent]) -> Drs {
    let describes = |condition: &Condition| {
        let token = condition.first_place().and_then(|place| place.token);
        let is_owner = matches!(condition, Condition::Atom(Atom::Of { owned, .. }, _) if *owned == Term::Referent(thing));
        is_owner || token.is_some_and(|token| tokens.contains(&(token as usize - 1)))
    };
    let (mut used, mut inner) = (Vec::new(), Vec::new());
    for condition in extract(&mut home.conditions.clone(), &describes) {
        condition.visit(&mut |it| used.extend(it.own_referents()));
        inner.extend(declared_in(&condition));
    }
    let is_introduced = |it: &Referent| *it >= thing && home.referents.contains(it);
    let is_whole =
        (used.iter()).all(|it| is_introduced(it) || inner.contains(it) || !local.contains(it));
    let moves = |it: &mut Referent| *it == thing || (is_whole && used.contains(it));
    let goes = |it: &Condition| describes(it) && (is_whole || it.own_referents() == [thing]);
    Drs {
        referents: home.referents.extract_if(.., moves).collect(),
        conditions: extract(&mut home.conditions, &goes),
    }
}

/// Removes and returns the chosen conditions of one box, also from its condition lists.
fn extract(
    conditions: &mut Vec<Condition>,
    is_chosen: &dyn Fn(&Condition) -> bool,
) -> Vec<Condition> {
    let mut chosen = Vec::new();
    for mut condition in std::mem::take(conditions) {
        if is_chosen(&condition) {
            chosen.push(condition);
            continue;
        }
        if let Condition::List(members) = &mut condition {
            chosen.extend(extract(members, is_chosen));
        }
        conditions.push(condition);
    }
    chosen
}

fn is_noun_of(condition: &Condition, referent: Referent) -> bool {
    matches!(condition, Condition::Atom(Atom::Object(object), _) if object.referent == referent)
}

/// Whether nothing but formulas speak of these referents, so that neither stands for a thing.
fn is_only_compared(sentence: &Drs, referents: [Referent; 2]) -> bool {
    let mut is_described = false;
    sentence.visit(&mut |condition| {
        if let Condition::Atom(atom, _) = condition
            && !matches!(atom, Atom::Formula { .. } | Atom::Object(_))
        {
            is_described |= atom.referents().iter().any(|it| referents.contains(it));
        }
    });
    !is_described
}

fn declared_in(condition: &Condition) -> Vec<Referent> {
    let mut declared = Vec::new();
    condition.visit(&mut |it| declared.extend(it.boxes().flat_map(|inner| &inner.referents)));
    declared
}

fn rename(conditions: &mut [Condition], from: Referent, to: Referent) {
    for condition in conditions {
        match condition {
            Condition::Atom(atom, _) => atom.rename(&mut |it| if it == from { to } else { it }),
            Condition::List(members) => rename(members, from, to),
            _ => (condition.boxes_mut()).for_each(|it| rename(&mut it.conditions, from, to)),
        }
    }
}

/// The steps to the box that declares a referent.
fn path_to(drs: &Drs, referent: Referent) -> Option<Vec<Step>> {
    if drs.referents.contains(&referent) {
        return Some(Vec::new());
    }
    drs.conditions
        .iter()
        .enumerate()
        .find_map(|(condition, it)| {
            let mut boxes = boxes_of(it).into_iter().enumerate();
            boxes.find_map(|(inner, (role, drs))| {
                let mut path = path_to(drs, referent)?;
                path.insert(
                    0,
                    Step {
                        condition,
                        inner,
                        role,
                    },
                );
                Some(path)
            })
        })
}

fn follow<'d>(drs: &'d mut Drs, path: &[Step]) -> &'d mut Drs {
    path.iter().fold(drs, |drs, step| {
        boxes_of_mut(&mut drs.conditions[step.condition]).swap_remove(step.inner)
    })
}

/// The boxes of a condition, or of the members of a condition list.
fn boxes_of(condition: &Condition) -> Vec<(Role, &Drs)> {
    match condition {
        Condition::List(members) => members.iter().flat_map(boxes_of).collect(),
        Condition::Implies {
            antecedent,
            consequent,
        } => vec![
            (Role::Antecedent, antecedent),
            (Role::Consequent, consequent),
        ],
        Condition::Question(inner) => vec![(Role::Question, inner)],
        _ => condition.boxes().map(|it| (Role::Other, it)).collect(),
    }
}

fn boxes_of_mut(condition: &mut Condition) -> Vec<&mut Drs> {
    match condition {
        Condition::List(members) => members.iter_mut().flat_map(boxes_of_mut).collect(),
        _ => condition.boxes_mut().collect(),
    }
}
