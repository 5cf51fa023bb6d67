//! The conditions of the open boxes, with an index for definite phrases.

use std::hash::{BuildHasher, Hash};
use std::mem;

use acec_drs::{Atom, Condition, Drs, Place, Referent};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::things::Things;

/// A hash of what a condition says, with one of its referents or that referent's noun.
/// A collision only costs time, since every candidate is compared.
pub(super) type Key = u64;

#[derive(Default)]
pub(super) struct Facts {
    conditions: Vec<Condition>,
    /// The positions of the conditions with each key, in rising order.
    postings: FxHashMap<Key, Vec<u32>>,
    /// How many conditions are in the index. It is extended only when a search needs it.
    indexed: usize,
}

impl Facts {
    pub fn len(&self) -> usize {
        self.conditions.len()
    }

    pub fn push(&mut self, condition: Condition) {
        self.conditions.push(condition);
    }

    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// Gives a referent's noun a new place, if it is still at this position.
    pub fn move_noun(&mut self, position: usize, referent: Referent, to: Place) {
        if let Some(Condition::Atom(Atom::Object(object), place)) =
            self.conditions.get_mut(position)
            && object.referent == referent
        {
            *place = to;
        }
    }

    pub fn into_conditions(self) -> Vec<Condition> {
        self.conditions
    }

    pub fn split_off(&mut self, start: usize, things: &Things) -> Vec<Condition> {
        self.index_exactly(self.indexed.min(start), things);
        self.conditions.split_off(start)
    }

    /// Makes the index cover the first `count` conditions and no others.
    pub fn index_exactly(&mut self, count: usize, things: &Things) {
        for position in (count..self.indexed).rev() {
            for key in keys(&self.conditions[position], things) {
                self.postings.get_mut(&key).and_then(Vec::pop);
            }
        }
        for position in self.indexed..count {
            for key in keys(&self.conditions[position], things) {
                self.postings.entry(key).or_default().push(position as u32);
            }
        }
        self.indexed = count;
    }

    pub fn with_key(&self, key: Key) -> &[u32] {
        self.postings.get(&key).map_or(&[], Vec::as_slice)
    }
}

fn keys(condition: &Condition, things: &Things) -> Vec<Key> {
    let mut keys = Vec::new();
    for condition in flattened(std::slice::from_ref(condition)) {
        let outline = Outline::of(condition);
        for &(position, referent) in &outline.referents {
            keys.extend([
                outline.key(position, referent),
                outline.noun_key(position, things.noun_of(referent)),
            ]);
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// The conditions, with each condition list replaced by its members.
pub(super) fn flattened(conditions: &[Condition]) -> Vec<&Condition> {
    let mut flat = Vec::with_capacity(conditions.len());
    for condition in conditions {
        match condition {
            Condition::List(members) => flat.extend(flattened(members)),
            _ => flat.push(condition),
        }
    }
    flat
}

/// The boxes of a condition. An "or" has all disjuncts of its nest.
pub(super) fn parts(mut condition: &Condition) -> Vec<&Drs> {
    let mut parts = Vec::new();
    while let Condition::Or(left, right) = condition
        && let [nested @ Condition::Or(..)] = &right.conditions[..]
    {
        parts.push(left);
        condition = nested;
    }
    parts.extend(condition.boxes());
    parts
}

/// A condition as the index sees it.
pub(super) struct Outline {
    /// A hash of all but its referents, its order and an object's count.
    shape: u64,
    /// The referents that it does not declare itself, each with its position in a simple condition.
    pub referents: Vec<(usize, Referent)>,
}

impl Outline {
    pub fn of(condition: &Condition) -> Self {
        let referents = match condition {
            Condition::Atom(atom, _) => atom.referents().into_iter().enumerate().collect(),
            _ => free_referents(condition)
                .into_iter()
                .map(|referent| (0, referent))
                .collect(),
        };
        Self {
            shape: shape(condition),
            referents,
        }
    }

    pub fn key(&self, position: usize, referent: Referent) -> Key {
        hash((self.shape, position, referent))
    }

    pub fn noun_key(&self, position: usize, noun: Option<&str>) -> Key {
        hash((self.shape, noun, position))
    }
}

fn free_referents(condition: &Condition) -> Vec<Referent> {
    let (mut used, mut declared) = (Vec::new(), Vec::new());
    condition.visit(&mut |inner| {
        used.extend(inner.own_referents());
        declared.extend(inner.boxes().flat_map(|inner| &inner.referents));
    });
    declared.sort_unstable();
    used.retain(|referent| declared.binary_search(referent).is_err());
    used
}

fn shape(condition: &Condition) -> u64 {
    let sum = |conditions: &[Condition]| conditions.iter().map(shape).fold(0, u64::wrapping_add);
    match condition {
        Condition::Atom(Atom::Object(object), _) => hash(&object.noun),
        Condition::Atom(atom, _) => hash(blanked(atom)),
        Condition::List(members) => sum(members),
        _ => {
            let boxes = parts(condition)
                .into_iter()
                .map(|inner| sum(&inner.conditions));
            hash((
                mem::discriminant(condition),
                boxes.fold(0, u64::wrapping_add),
            ))
        }
    }
}

/// An atom with all its referents the same.
pub(super) fn blanked(atom: &Atom) -> Atom {
    let mut blank = atom.clone();
    blank.rename(&mut |_| Referent(0));
    blank
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
