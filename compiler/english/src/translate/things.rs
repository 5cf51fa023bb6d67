//! The things that noun phrases stand for, and which of them an anaphor can reach.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use acec_drs::{Place, Referent, Symbol, Term};
use rustc_hash::FxHashMap;

use super::Antecedent;
use super::confusions::Equation;
use crate::lexicon::{Entry, Gender};
use crate::syntax::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ThingId(u32);

pub(super) struct Thing {
    pub term: Term,
    /// Narrowed by each pronoun that takes the thing.
    pub gender: Gender,
    pub number: Number,
    /// The place of its noun. Of two things, a pronoun prefers the one with the later place.
    pub place: Place,
    pub entry: Option<Entry>,
    pub variable: Option<Symbol>,
    pub has_adjectives: bool,
    /// The latest clause that gave it a value.
    pub equation: Option<Box<Equation>>,
    /// Where its noun was put among the conditions of the open boxes.
    pub noun_condition: Option<usize>,
    /// The addressee of a command is in the second person, so no other anaphor means it.
    pub is_addressed: bool,
    is_accessible: bool,
}

impl Thing {
    pub fn new(term: Term, gender: Gender, number: Number, place: Place) -> Self {
        Self {
            term,
            gender,
            number,
            place,
            entry: None,
            variable: None,
            has_adjectives: false,
            equation: None,
            noun_condition: None,
            is_addressed: false,
            is_accessible: false,
        }
    }

    pub fn fits(&self, gender: Gender, number: Number) -> bool {
        self.gender.meet(gender).is_some() && self.number.agrees(number)
    }

    pub fn as_antecedent(&self) -> Antecedent {
        Antecedent {
            place: self.place,
            gender: self.gender,
        }
    }
}

/// What each third-person pronoun asks for.
const PRONOUNS: [(Gender, Number); 5] = [
    (Gender::Masculine, Number::Singular),
    (Gender::Feminine, Number::Singular),
    (Gender::Neuter, Number::Singular),
    (Gender::Human, Number::Singular),
    (Gender::Open, Number::Plural),
];

#[derive(Default)]
pub(super) struct Things {
    all: Vec<Thing>,
    by_referent: Vec<Option<ThingId>>,
    /// The things of the open boxes. Names belong to no box.
    open: Vec<ThingId>,
    names: FxHashMap<(Term, Number), ThingId>,
    variables: FxHashMap<Symbol, ThingId>,
    /// For each of `PRONOUNS`, the things that once fitted it, oldest first. A search drops those
    /// that are out of reach or fit no longer, so each is passed over at most once.
    candidates: [Vec<ThingId>; PRONOUNS.len()],
}

impl Things {
    pub fn new_referent(&mut self) -> Referent {
        self.by_referent.push(None);
        Referent(self.by_referent.len() as u32 - 1)
    }

    /// The first referent that is still to be made.
    pub fn next_referent(&self) -> Referent {
        Referent(self.by_referent.len() as u32)
    }

    pub fn of_referent(&self, referent: Referent) -> Option<ThingId> {
        self.by_referent[referent.0 as usize]
    }

    pub fn noun_of(&self, referent: Referent) -> Option<&str> {
        Some(&self[self.of_referent(referent)?].entry.as_ref()?.lemma)
    }

    pub fn term(&self, id: ThingId) -> Term {
        self[id].term.clone()
    }

    /// Adds a thing that no anaphor can reach yet.
    pub fn add(&mut self, thing: Thing) -> ThingId {
        let id = ThingId(self.all.len() as u32);
        if let Term::Referent(referent) = thing.term {
            self.by_referent[referent.0 as usize].get_or_insert(id);
        }
        self.all.push(thing);
        id
    }

    /// Adds a thing to the innermost box.
    pub fn introduce(&mut self, thing: Thing) -> ThingId {
        let id = self.add(thing);
        self.open(id);
        id
    }

    /// A name is one thing in its paragraph, and counts from its first mention.
    pub fn name(&mut self, thing: Thing) -> ThingId {
        let key = (thing.term.clone(), thing.number);
        self.names.get(&key).copied().unwrap_or_else(|| {
            let id = self.add(thing);
            self.names.insert(key, id);
            self.offer(id);
            id
        })
    }

    /// Puts a thing in the innermost box, with its variable.
    pub fn open(&mut self, id: ThingId) {
        self.open.push(id);
        self.offer(id);
        if let Some(variable) = self[id].variable.clone() {
            self.variables.insert(variable, id);
        }
    }

    fn offer(&mut self, id: ThingId) {
        self[id].is_accessible = true;
        let recency = |id: ThingId| (self.all[id.0 as usize].place, id);
        for (candidates, (gender, number)) in self.candidates.iter_mut().zip(PRONOUNS) {
            if self.all[id.0 as usize].fits(gender, number)
                && let Err(index) =
                    candidates.binary_search_by_key(&recency(id), |&other| recency(other))
            {
                candidates.insert(index, id);
            }
        }
    }

    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    /// The things that were opened after the first `count`.
    pub fn opened_since(&self, count: usize) -> &[ThingId] {
        &self.open[count..]
    }

    /// Puts all but the first `count` open things out of reach.
    pub fn close(&mut self, count: usize) {
        for id in self.open.drain(count..) {
            self.all[id.0 as usize].is_accessible = false;
        }
    }

    pub fn forget_all(&mut self) {
        self.close(0);
        self.names = FxHashMap::default();
        self.candidates.iter_mut().for_each(Vec::clear);
    }

    pub fn variable(&self, name: &str) -> Option<ThingId> {
        self.variables
            .get(name)
            .copied()
            .filter(|&id| self[id].is_accessible)
    }

    pub fn define(&mut self, name: &Symbol, id: ThingId) {
        self[id].variable = Some(Arc::clone(name));
        self.variables.insert(Arc::clone(name), id);
    }

    /// The two latest things before a place that fit a pronoun, but for the `skipped` one.
    pub fn latest(
        &mut self,
        gender: Gender,
        number: Number,
        place: Place,
        skipped: Option<ThingId>,
        steps: &mut u64,
    ) -> [Option<ThingId>; 2] {
        let class = PRONOUNS
            .iter()
            .position(|&pronoun| pronoun == (gender, number));
        let candidates = &mut self.candidates[class.expect("`PRONOUNS` has every pronoun")];
        let mut found = [None; 2];
        let mut index = candidates.len();
        while index > 0 && found[1].is_none() {
            index -= 1;
            *steps += 1;
            let id = candidates[index];
            let thing = &self.all[id.0 as usize];
            if !thing.is_accessible || thing.is_addressed || !thing.fits(gender, number) {
                candidates.remove(index);
            } else if skipped != Some(id) && thing.place < place {
                found[usize::from(found[0].is_some())] = Some(id);
            }
        }
        found
    }
}

impl Index<ThingId> for Things {
    type Output = Thing;

    fn index(&self, id: ThingId) -> &Thing {
        &self.all[id.0 as usize]
    }
}

impl IndexMut<ThingId> for Things {
    fn index_mut(&mut self, id: ThingId) -> &mut Thing {
        &mut self.all[id.0 as usize]
    }
}
