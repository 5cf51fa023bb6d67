//! What ranking leaves for linking and for reasons.

use std::collections::BTreeSet;
use std::sync::Arc;

use acec_drs::Place;
use rustc_hash::FxHashMap;

use crate::logic::{Atom, Part, Phrase};
use crate::problem::{Problem, Site};
use crate::unit::Unit;

/// A case in which one sentence gives way to another.
#[derive(Clone, Debug)]
pub struct Contest {
    pub loser: Site,
    pub winner: Site,
    /// Holds where the loser would have applied, and gives way.
    pub meeting: Phrase,
    /// What the loser would have said there. Empty if the loser is itself an exception.
    pub said: Phrase,
    /// What the winner concludes or denies there. `None` if it only says where the loser applies.
    pub winning: Option<Atom>,
    /// Whether two defaults give different values and neither wins, so that each gives way.
    pub is_tie: bool,
}

#[derive(Debug, Default)]
pub struct Ranks {
    pub contests: Vec<Contest>,
    /// The units in which something gives way, with their rules rewritten.
    pub(super) units: FxHashMap<u32, Arc<Unit>>,
    /// The sentences whose facts may give way, and so have become rules.
    pub(crate) displaced: BTreeSet<Site>,
    /// For each pair of tied defaults, where they meet, and the two things that they say.
    pub(crate) ties: Vec<(Site, Phrase, Phrase)>,
    pub(crate) warnings: Vec<Problem>,
}

/// The place of the condition that stands for a contest. No sentence has the number 0.
pub(super) fn place_of(contest: usize) -> Place {
    Place {
        sentence: 0,
        token: Some(contest as u32),
    }
}

/// The place of a condition that ranking adds for no one contest.
pub(super) const NO_CONTEST: Place = Place {
    sentence: 0,
    token: Some(u32::MAX),
};

impl Ranks {
    /// A unit, with the conditions under which its rules give way.
    pub fn ranked<'a>(&'a self, unit: &'a Unit) -> &'a Unit {
        self.units.get(&unit.block).map_or(unit, |it| it)
    }

    /// Lets the defaults of one of a unit's sentences hold beside any other count, amount or place.
    pub(crate) fn stop_yielding(&mut self, unit: &Unit, sentence: u32) {
        let ranked = self.units.entry(unit.block);
        Arc::make_mut(ranked.or_insert_with(|| Arc::new(unit.clone()))).stop_yielding(sentence);
    }

    /// The contest that a condition was added for.
    pub fn contest(&self, part: &Part) -> Option<&Contest> {
        let place = Some(part.place()).filter(|it| it.sentence == 0)?;
        self.contests.get(place.token? as usize)
    }
}
