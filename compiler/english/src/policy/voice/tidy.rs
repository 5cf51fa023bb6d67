//! Rewrites a DRS so that it has one condition for each thing that a person would say.

use std::collections::BTreeSet;

use acec_drs::{Atom, Condition, Drs, Object, Referent, Term, with_stack};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::policy::glossary::broader_term;

/// A DRS that says the same in a policy. Its boxes may declare referents that nothing uses.
pub(super) fn tidied(drs: &Drs) -> Drs {
    let mut drs = drs.clone();
    let mut last = 0;
    drs.visit(&mut |it| {
        last = it
            .own_referents()
            .iter()
            .fold(last, |last, it| last.max(it.0))
    });
    each_box(&mut drs, &mut |drs| {
        split_absences(drs);
        merge_nouns(drs);
        drop_nouns_of_totals(drs);
    });
    drs.conditions = drs
        .conditions
        .into_iter()
        .flat_map(|it| unnested(it, &mut last))
        .collect();
    drs
}

/// The DRS with each test in the first of its wordings, from which reading finds the others again.
pub(super) fn with_first_wordings(drs: &Drs) -> Drs {
    let mut drs = drs.clone();
    each_box(&mut drs, &mut |drs| {
        for condition in std::mem::take(&mut drs.conditions) {
            match condition {
                Condition::Or(first, rest) if origin(&first) == origin(&rest) => {
                    drs.conditions.extend(first.conditions)
                }
                other => drs.conditions.push(other),
            }
        }
        // A prohibition in the passive is stated in the active too.
        drs.conditions.dedup_by(|next, first| {
matches!((first, next), (Condition::Not(first), Condition::Not(next)) if origin(next).0.is_subset(&origin(first).0))
});
    });
    drs
}

/// The tokens and the constants of a box. Two wordings of one test have the same.
fn origin(drs: &Drs) -> (BTreeSet<Option<u32>>, BTreeSet<&Term>) {
    let (mut tokens, mut constants) = (BTreeSet::new(), BTreeSet::new());
    drs.visit(&mut |condition| {
        if let Condition::Atom(atom, place) = condition {
            tokens.insert(place.token);
            constants.extend((atom.terms().into_iter()).filter(|it| it.as_referent().is_none()));
        }
    });
    (tokens, constants)
}

/// Changes each box, the inner ones first.
fn each_box(drs: &mut Drs, change: &mut impl FnMut(&mut Drs)) {
    for inner in drs.conditions.iter_mut().flat_map(Condition::boxes_mut) {
        with_stack(|| each_box(inner, change));
    }
    change(drs);
}

/// "Not A or B" is "not A and not B".
fn split_absences(drs: &mut Drs) {
    let mut pending = std::mem::take(&mut drs.conditions);
    pending.reverse();
    while let Some(condition) = pending.pop() {
        match &condition {
            Condition::NotProvable(inner) if let [Condition::Or(a, b)] = &inner.conditions[..] => {
                pending.extend([b, a].map(|it| Condition::NotProvable(it.clone())))
            }
            _ => drs.conditions.push(condition),
        }
    }
}

/// The result of a total needs no "something" beside it.
fn drop_nouns_of_totals(drs: &mut Drs) {
    let results = FxHashSet::from_iter(drs.conditions.iter().filter_map(|it| match it {
        Condition::Total(total) => Some(total.result),
        _ => None,
    }));
    drs.conditions.retain(|it| {
        !matches!(atom_of(it), Some(Atom::Object(it)) if it.is_indefinite_pronoun() && results.contains(&it.referent))
    });
}

/// A rule whose conclusions are all rules, as with "otherwise", becomes a rule for each of them.
/// `last` is the highest referent in use.
fn unnested(rule: Condition, last: &mut u32) -> Vec<Condition> {
    let Condition::Implies {
        antecedent: outer,
        consequent,
    } = &rule
    else {
        return vec![rule];
    };
    let mut rules = Vec::new();
    for inner in &consequent.conditions {
        let Condition::Implies {
            antecedent,
            consequent,
        } = inner
        else {
            return vec![rule];
        };
        let (mut both, mut consequent) = (outer.clone(), consequent.clone());
        both.conditions
            .extend(antecedent.conditions.iter().cloned());
        let mut fresh = FxHashMap::default();
        each_box(&mut outer.clone(), &mut |it| {
            for referent in &it.referents {
                *last += 1;
                fresh.insert(*referent, Referent(*last));
            }
        });
        for drs in [&mut both, &mut consequent] {
            each_box(drs, &mut |it| {
                it.conditions.iter_mut().for_each(|it| rename(it, &fresh))
            });
        }
        rules.push(Condition::Implies {
            antecedent: both,
            consequent,
        });
    }
    rules
}

/// Renames the referents that a condition uses itself.
fn rename(condition: &mut Condition, names: &FxHashMap<Referent, Referent>) {
    let mut renamed = |it: Referent| names.get(&it).copied().unwrap_or(it);
    match condition {
        Condition::Atom(atom, _) => atom.rename(&mut renamed),
        Condition::Total(total) => {
            (total.result, total.of) = (renamed(total.result), renamed(total.of))
        }
        _ => {}
    }
}

fn is_narrower(noun: &str, other: &str) -> bool {
    std::iter::successors(broader_term(noun), |it| broader_term(it)).any(|it| *it == *other)
}

fn atom_of(condition: &Condition) -> Option<&Atom> {
    match condition {
        Condition::Atom(atom, _) => Some(atom),
        _ => None,
    }
}

/// Makes one thing of "something that is a nurse", and drops "is an order" beside "is a purchase
/// order".
fn merge_nouns(drs: &mut Drs) {
    let (mut objects, mut owners) = (
        FxHashMap::<Referent, Object>::default(),
        FxHashMap::default(),
    );
    let mut modified = FxHashSet::default();
    for atom in drs.conditions.iter().filter_map(atom_of) {
        match atom {
            Atom::Object(it) => drop(objects.insert(it.referent, it.clone())),
            Atom::Of { owned, owner } => owners.extend(owned.as_referent().map(|it| (it, owner))),
            Atom::Preposition { event, .. } | Atom::Adverb { event, .. } => {
                modified.insert(*event);
            }
            Atom::Query { referent, .. } => drop(modified.insert(*referent)),
            _ => {}
        }
    }
    // What each merged referent becomes, and the nouns that each subject has been given.
    let (mut merged, mut copulas) = (FxHashMap::default(), FxHashSet::default());
    let mut given = FxHashMap::<&Term, Vec<Referent>>::default();
    for atom in drs.conditions.iter().filter_map(atom_of) {
        let Atom::Predicate {
            event,
            verb,
            arguments,
        } = atom
        else {
            continue;
        };
        let ("be", [subject, Term::Referent(carrier)]) = (&**verb, &arguments[..]) else {
            continue;
        };
        let is_free = !modified.contains(event) && !modified.contains(carrier);
        let Some(said) =
            (objects.get(carrier).cloned()).filter(|it| is_free && &*it.noun != "something")
        else {
            continue;
        };
        let fits = |other: &Referent| {
            (owners.get(other).zip(owners.get(carrier))).is_none_or(|(a, b)| a == b)
        };
        let earlier = given.entry(subject).or_default();
        let implies_it = |it: &&Referent| {
            owners.get(it) == owners.get(carrier) && is_narrower(&objects[*it].noun, &said.noun)
        };
        let own = subject.as_referent().filter(fits);
        let kept = match own.and_then(|it| objects.get(&it).cloned()) {
            Some(own) if own.noun == said.noun || is_narrower(&own.noun, &said.noun) => {
                own.referent
            }
            Some(own) if &*own.noun == "something" || is_narrower(&said.noun, &own.noun) => {
                let quantity = own.quantity.or(said.quantity);
                let referent = own.referent;
                objects.insert(
                    referent,
                    Object {
                        referent,
                        quantity,
                        ..said
                    },
                );
                referent
            }
            _ if let Some(narrower) = earlier.iter().find(implies_it) => *narrower,
            _ => {
                earlier.push(*carrier);
                continue;
            }
        };
        if kept != *carrier && !merged.contains_key(&kept) && !merged.contains_key(carrier) {
            merged.insert(*carrier, kept);
            copulas.insert(*event);
        }
    }
    if merged.is_empty() {
        return;
    }
    drs.conditions.retain_mut(|condition| match condition {
        Condition::Atom(Atom::Predicate { event, .. }, _) => !copulas.contains(event),
        Condition::Atom(Atom::Object(it), _) => {
            *it = objects[&it.referent].clone();
            !merged.contains_key(&it.referent)
        }
        _ => true,
    });
    each_box(drs, &mut |drs| {
        let mut links = FxHashSet::default();
        drs.conditions.retain_mut(|condition| {
            rename(condition, &merged);
            let link = atom_of(condition).filter(|it| matches!(it, Atom::Of { .. }));
            link.is_none_or(|it| links.insert(it.clone()))
        });
    });
}
