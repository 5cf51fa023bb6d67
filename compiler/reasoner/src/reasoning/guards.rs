//! Keeps a policy's rules guarded while its data has gaps.

use std::sync::Arc;

use acec_engine::{Fact, Program, Rule};
use acec_lower::logic::Predicate;
use acec_lower::unknowns::{Gaps, Opening, Unknowns};
use acec_lower::{Compiled, Query};
use rustc_hash::FxHashMap;

use super::{Question, Theory};
use crate::diagnostics::Error;

/// The guards and twins that are in the model.
#[derive(Clone, Default)]
pub(super) struct Guards {
    pub unknowns: Arc<Unknowns>,
    /// The position of each guarded rule among the linked ones.
    index: Arc<FxHashMap<Rule, usize>>,
    gaps: Arc<Gaps>,
    /// The periods of the question at hand, for which the data may have gaps too.
    pub asked: Vec<Fact>,
}

impl Guards {
    fn new(unknowns: Unknowns, gaps: Gaps, asked: Vec<Fact>) -> Self {
        let guarded = unknowns.guarded.iter();
        Self {
            index: Arc::new(guarded.map(|(at, it)| (it.rule.clone(), *at)).collect()),
            unknowns: Arc::new(unknowns),
            gaps: Arc::new(gaps),
            asked,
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
        self.guards = Guards::new(
            Unknowns::of(self.linked(), opening),
            gaps,
            self.guards.asked.clone(),
        );
        true
    }

    /// The theory with the guards for the periods that a question names, unless it has them.
    pub fn guarded_for(&self, question: &Question) -> Result<Option<Self>, Error> {
        let mut periods = self.linked().asked_periods(&question.logic.phrase);
        periods.retain(|it| !self.guards.asked.contains(it));
        if periods.is_empty() {
            return Ok(None);
        }
        let mut next = self.clone();
        // Unless the guards change, what the question computes is kept for the next one.
        next.model = self.model.shared_under(self.model.interrupt.clone());
        next.guards.asked.extend(periods);
        let mut opening = next.opening(None, &mut Gaps::clone(&self.guards.gaps));
        opening.merge(&self.guards.unknowns.opening);
        if opening != self.guards.unknowns.opening {
            next.start_clock();
            next.relink(self, None)?;
        }
        Ok(Some(next))
    }

    fn opening(&self, query: Option<&Query>, gaps: &mut Gaps) -> Opening {
        if !self.is_policy() {
            return Opening::default();
        }
        let units = Vec::from_iter(self.units());
        match self.has_stored_tables() {
            true => Opening::of_any_data(self.linked(), query, &units),
            false => gaps.opening(
                self.linked(),
                query,
                &units,
                &self.database(),
                &self.guards.asked,
            ),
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
