//! Keeps computed relations true to a change, by delete and rederive (Gupta, Mumick and
//! Subrahmanian), one component after another.
//!
//! A row is in doubt if some derivation of it in the old model uses what has changed. Such rows
//! are removed, those that still follow are put back, and then all that is new is derived. The old
//! model is a clone of the tables, which costs nothing until they differ.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::firing::Firing;
use super::fixpoint::{Evaluation, Mode, Pass};
use crate::plan::Trigger;
use crate::settings::Error;
use crate::state::{Compiled, Delta, RuleId, Subrule};
use crate::storage::{RelationId, Table, Tables, Trie};

/// More updates will follow this one, so an index pays sooner than it would for a single run.
const EXPECTED_RUNS: usize = 256;

/// What has changed in the catalog. Only rules for computed relations are listed.
#[derive(Default)]
pub(crate) struct Edits {
    pub stated: FxHashMap<RelationId, Delta>,
    pub added_rules: FxHashSet<RuleId>,
    pub removed_rules: FxHashMap<RelationId, Vec<Arc<Compiled>>>,
}

struct Update<'a> {
    edits: &'a Edits,
    old: Tables,
    /// The net change of each relation that is done.
    changes: FxHashMap<RelationId, Delta>,
}

impl Evaluation<'_> {
    /// `relations` are all that the edits can reach, sorted. The rules of one that is not
    /// `is_computed` are ignored.
    pub fn maintain(
        &mut self,
        edits: &Edits,
        relations: &[RelationId],
        is_computed: impl Fn(RelationId) -> bool,
    ) -> Result<(), Error> {
        let mut update = Update {
            edits,
            old: self.tables.clone(),
            changes: FxHashMap::default(),
        };
        let is_derived = |it: &RelationId| {
            is_computed(*it)
                && (self.catalog.has_rules(*it) || edits.removed_rules.contains_key(it))
        };
        let (derived, stated): (Vec<_>, Vec<_>) = relations.iter().copied().partition(is_derived);
        for relation in stated {
            if let Some(delta) = edits.stated.get(&relation) {
                self.restate(relation, delta);
                update.changes.insert(relation, delta.clone());
            }
        }
        for component in self.catalog.components(&derived) {
            self.maintain_component(&mut update, &component)?;
        }
        Ok(())
    }

    fn restate(&mut self, relation: RelationId, delta: &Delta) {
        let rows = self.catalog.relation(relation).stated.rows();
        self.tables.edit(relation, |table| {
            table.replace(rows.clone(), &delta.added, &delta.removed)
        });
        self.count_facts();
    }

    fn maintain_component(
        &mut self,
        update: &mut Update,
        relations: &[RelationId],
    ) -> Result<(), Error> {
        let (catalog, edits) = (self.catalog, update.edits);
        let rules = relations.iter().flat_map(|&it| catalog.rules_for(it));
        let rules: Vec<_> = rules.map(|it| &it.subrule).collect();
        let (added, kept): (Vec<_>, Vec<_>) = rules
            .iter()
            .partition(|it| edits.added_rules.contains(&it.rule));
        let is_edited = |it| edits.stated.contains_key(it) || edits.removed_rules.contains_key(it);
        let reads_change = |rule: &&Subrule| {
            rule.query
                .triggers()
                .any(|(it, _)| update.changes.contains_key(&it))
        };
        if added.is_empty() && !relations.iter().any(is_edited) && !kept.iter().any(reads_change) {
            return Ok(());
        }

        let (doubted, derived) = match self.doubt(update, relations, &kept)? {
            Some(doubted) => {
                let mut pass = Pass::new(Mode::Extend, relations);
                self.rederive(&mut pass, update, relations, &doubted, &kept)?;
                for rule in added {
                    self.fire_whole(&mut pass, rule)?;
                }
                self.fire_changes(&mut pass, update, &kept, true)?;
                self.saturate(&mut pass, &rules, EXPECTED_RUNS)?;
                self.examine_suspects()?;
                (doubted, pass.into_logs())
            }
            None => {
                self.reset(relations);
                self.compute(relations)?;
                let all = |tables: &Tables| {
                    relations
                        .iter()
                        .map(|&it| tables[it].rows().clone())
                        .collect()
                };
                (all(&update.old), all(self.tables))
            }
        };
        for ((&relation, doubted), derived) in relations.iter().zip(doubted).zip(derived) {
            let delta = Delta {
                added: derived.difference(&doubted).into(),
                removed: doubted.difference(&derived).into(),
            };
            if !delta.is_empty() {
                update.changes.insert(relation, delta);
            }
        }
        Ok(())
    }

    /// The rows in doubt for each relation, or `None` if they are too many to be worth finding.
    fn doubt(
        &mut self,
        update: &Update,
        relations: &[RelationId],
        kept: &[&Subrule],
    ) -> Result<Option<Vec<Trie>>, Error> {
        let mut pass = Pass::new(Mode::Doubt(&update.old), relations);
        // Rows in doubt are no new facts.
        self.runner.spent.facts = 0;
        for relation in relations {
            if let Some(delta) = update.edits.stated.get(relation) {
                pass.state(*relation, delta.removed.rows().clone());
            }
            for rule in update
                .edits
                .removed_rules
                .get(relation)
                .into_iter()
                .flatten()
            {
                self.fire_whole(&mut pass, &rule.subrule)?;
            }
        }
        self.fire_changes(&mut pass, update, kept, false)?;
        let is_complete = self.saturate(&mut pass, kept, EXPECTED_RUNS)?;
        Ok(is_complete.then(|| pass.into_logs()))
    }

    /// Removes the rows in doubt, and makes pending those that are stated or follow in one step.
    fn rederive(
        &mut self,
        pass: &mut Pass,
        update: &Update,
        relations: &[RelationId],
        doubted: &[Trie],
        kept: &[&Subrule],
    ) -> Result<(), Error> {
        let doubted: Vec<Table> = doubted.iter().cloned().map(Table::from).collect();
        for (&relation, doubted) in relations.iter().zip(&doubted) {
            if !doubted.is_empty() {
                self.tables
                    .edit(relation, |table| table.remove_all(doubted));
                let stated = self.catalog.relation(relation).stated.rows();
                pass.state(relation, doubted.rows().intersection(stated));
            }
            if let Some(delta) = update.edits.stated.get(&relation) {
                pass.state(
                    relation,
                    delta.added.rows().difference(self.tables[relation].rows()),
                );
            }
        }
        self.count_facts();
        for rule in kept {
            let seed = &doubted[relations.partition_point(|&it| it < rule.head)];
            if !seed.is_empty() {
                self.fire_once(
                    pass,
                    Firing::new(rule, Some(Trigger::Head), EXPECTED_RUNS),
                    seed,
                    None,
                )?;
            }
        }
        Ok(())
    }

    /// Runs `rules` on the changes of lower components: those that can give them more matches, or
    /// if not `gains`, fewer. Any change to a group of an aggregate can do both.
    fn fire_changes(
        &mut self,
        pass: &mut Pass,
        update: &Update,
        rules: &[&Subrule],
        gains: bool,
    ) -> Result<(), Error> {
        for rule in rules {
            for (relation, trigger) in rule.query.triggers() {
                let Some(Delta { added, removed }) = update.changes.get(&relation) else {
                    continue;
                };
                let seeds = match trigger {
                    Trigger::Atom(_) | Trigger::Head => {
                        [Some(if gains { added } else { removed }), None]
                    }
                    Trigger::Absent(_) => [Some(if gains { removed } else { added }), None],
                    Trigger::Inner { .. } => [Some(added), Some(removed)],
                };
                for seed in seeds.into_iter().flatten().filter(|it| !it.is_empty()) {
                    let firing = Firing::new(rule, Some(trigger), EXPECTED_RUNS);
                    self.fire_once(pass, firing, seed, Some(&update.old))?;
                }
            }
        }
        Ok(())
    }
}
