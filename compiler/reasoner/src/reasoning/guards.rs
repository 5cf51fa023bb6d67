//! Keeps a policy's rules guarded while its data has gaps.

use std::sync::Arc;

use acec_engine::{Program, Rule};
use acec_lower::logic::Predicate;
use acec_lower::unknowns::{Gaps, Opening, Unknowns};
use acec_lower::{Compiled, Query};
use rustc_hash::FxHashMap;

use super::Theory;

/// The guards and twins that are in the model.
#[derive(Clone, Default)]
pub(super) struct Guards {
    pub unknowns: Arc<Unknowns>,
    /// The position of each guarded rule among the linked ones.
    index: Arc<FxHashMap<Rule, usize>>,
    gaps: Arc<Gaps>,
}

impl Guards {
    fn new(unknowns: Unknowns, gaps: Gaps) -> Self {
        let guarded = unknowns.guarded.iter();
        Self {
            index: Arc::new(guarded.map(|(at, it)| (it.rule.clone(), *at)).collect()),
            unknowns: Arc::new(unknowns),
            gaps: Arc::new(gaps),
        }
    }

    pub fn compiled(&self, rule: &Rule) -> Option<&Compiled> {
        self.unknowns.guarded.get(self.index.get(rule)?)
    }
}

impl Theory {
    /// Brings the guards in line with the rules and the data. Returns whether they have changed.
    pub(super) fn guard(&mut self, before: &Self, has_retractions: bool) -> bool {
        let old = &before.guards.unknowns;
        let is_relinked = !Arc::ptr_eq(&self.rules, &before.rules);
        let mut gaps = match has_retractions {
            true => Gaps::default(),
            false => Gaps::clone(&self.guards.gaps),
        };
        let mut opening = self.opening(None, &mut gaps);
        // Guards for a gap that has been filled cost a little work. Taking them out would cost more.
        if !is_relinked {
            opening.merge(&old.opening);
        }
        if opening == old.opening && (!is_relinked || opening.is_empty()) {
            self.guards.gaps = Arc::new(gaps);
            return false;
        }
        self.guards = Guards::new(Unknowns::of(self.linked(), opening), gaps);
        true
    }

    fn opening(&self, query: Option<&Query>, gaps: &mut Gaps) -> Opening {
        if !self.is_policy() {
            return Opening::default();
        }
        let units = Vec::from_iter(self.units());
        match self.has_stored_tables() {
            true => Opening::of_any_data(self.linked(), query, &units),
            false => gaps.opening(self.linked(), query, &units, &self.database()),
        }
    }

    /// Guards the rules of a question. What it returns tells what is in doubt.
    pub(super) fn guard_query(&self, query: &mut Query) -> Unknowns {
        let unknowns = &self.guards.unknowns;
        let mut opening = self.opening(Some(query), &mut Gaps::clone(&self.guards.gaps));
        opening.merge(&unknowns.opening);
        unknowns.extend(self.linked(), query, opening)
    }

    /// The rules that are in the model.
    pub(super) fn loaded_rules(&self) -> Vec<&Rule> {
        let unknowns = &self.guards.unknowns;
        let certain = unknowns.certain(self.linked()).map(|it| &it.rule);
        (certain.chain(unknowns.rules.iter().map(|it| &it.rule))).collect()
    }

    /// The rules, with the guards that any data could need, and the facts that only those read. The
    /// twins that no guard reads are left out, unless `with_twins` is set.
    pub(super) fn guarded_for_any_data(&self, with_twins: bool) -> Program {
        let (linked, units) = (self.linked(), Vec::from_iter(self.units()));
        let unknowns = match self.is_policy() {
            true => Unknowns::of(linked, Opening::of_any_data(linked, None, &units)),
            false => Unknowns::default(),
        };
        let possible = match with_twins {
            true => unknowns.rules.iter().map(|it| &it.rule).collect(),
            false => unknowns.guarding(),
        };
        let reads_names = possible.iter().any(|it| Unknowns::reads_names(it));
        let units = units.iter().filter(|_| reads_names);
        let certain = unknowns.certain(linked).map(|it| &it.rule);
        Program {
            facts: units.flat_map(|it| unknowns.facts(linked, it)).collect(),
            rules: certain.chain(possible).cloned().collect(),
        }
    }

    /// Whether an answer that needs a value of this attribute says that it is missing.
    pub(super) fn asks_for(&self, attribute: &Predicate) -> bool {
        let relation = self.linked().names.find(attribute);
        relation.is_some_and(|it| self.guards.unknowns.opening.has_attribute(it))
    }
}
