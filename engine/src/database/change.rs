//! Adding and retracting facts and rules. A change happens whole or not at all.

use std::collections::BTreeMap;

use super::Database;
use crate::analysis::{check_safety, stratify};
use crate::evaluate::Edits;
use crate::program::{Fact, Literal, Origin, Program, Rule};
use crate::settings::{Error, Limit, MAX_COLUMNS, MAX_RULE_VARIABLES};
use crate::state::{Catalog, Delta, Occurrence, RuleId, Stated};
use crate::storage::{RelationId, Table};
use crate::value::Symbol;

impl Database {
    /// Retracts, then adds. Facts are a multiset by origin, and so are rules. Retracting what is not
    /// there does nothing. Computed relations stay computed, except one that gets its first rule
    /// and that no computed relation reads.
    pub fn change(&mut self, added: &Program, retracted: &Program) -> Result<(), Error> {
        self.atomically(|database| {
            if database.redefines_arity(added) {
                // What has the old arity must be gone before the new one is declared.
                database.apply(&Program::default(), retracted)?;
                return database.apply(added, &Program::default());
            }
            database.apply(added, retracted)
        })
    }

    /// Retracts all rows that loaders with this origin added to `relation`.
    pub fn unload(&mut self, relation: &str, origin: Origin) -> Result<(), Error> {
        let Some(relation) = self.catalog.find(relation) else {
            return Ok(());
        };
        self.atomically(|it| it.restate(relation, |stated| stated.unload(origin, None)))
    }

    pub(super) fn atomically(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let before = self.clone();
        change(self).inspect_err(|_| *self = before)
    }

    pub(super) fn restate(
        &mut self,
        relation: RelationId,
        edit: impl FnOnce(&mut Stated) -> Delta,
    ) -> Result<(), Error> {
        let mut edits = Edits::default();
        edits
            .stated
            .insert(relation, self.catalog.restate(relation, edit));
        self.maintain(&edits)
    }

    pub(super) fn declare(
        &mut self,
        name: &Symbol,
        arity: usize,
        origin: Origin,
    ) -> Result<RelationId, Error> {
        check_columns(arity, origin)?;
        let declared = self.catalog.declare(name, arity, origin);
        self.model.extend_to(self.catalog.relation_count());
        declared
    }

    /// Lets a relation that nothing uses any more take another arity.
    pub(super) fn release(&mut self, name: &str, arity: usize) {
        if let Some(relation) = self.catalog.find(name)
            && self.catalog.relation(relation).arity != arity
            && self.catalog.is_unused(relation)
        {
            self.catalog.redeclare(relation, arity, 0);
            (self.model.tables).edit(relation, |table| *table = Table::default());
        }
    }

    fn redefines_arity(&self, program: &Program) -> bool {
        uses(program).any(|(name, arity, _)| self.arity(name).is_some_and(|it| it != arity))
    }

    fn apply(&mut self, added: &Program, retracted: &Program) -> Result<(), Error> {
        uses(added).for_each(|(name, arity, _)| self.release(name, arity));
        for (name, arity, origin) in uses(added) {
            self.declare(name, arity, origin)?;
        }
        let mut edits = Edits::default();
        self.remove_rules(&retracted.rules, &mut edits);
        self.add_rules(&added.rules, &mut edits)?;
        self.change_facts(&added.facts, &retracted.facts, &mut edits);
        self.maintain(&edits)
    }

    fn remove_rules(&mut self, rules: &[Rule], edits: &mut Edits) {
        for rule in self.catalog.remove_rules(rules) {
            if self.model.is_computed[rule.subrule.head.index()] {
                edits
                    .removed_rules
                    .entry(rule.subrule.head)
                    .or_default()
                    .push(rule);
            }
        }
        for head in rules
            .iter()
            .filter_map(|it| self.catalog.find(&it.head.relation))
        {
            if !self.catalog.has_rules(head) {
                self.model.is_computed[head.index()] = true;
            }
        }
    }

    fn add_rules(&mut self, rules: &[Rule], edits: &mut Edits) -> Result<(), Error> {
        let mut added: Vec<(RuleId, RelationId)> = Vec::new();
        for rule in rules {
            let origin = rule.origin;
            (self.interrupt().poll()).map_err(|limit| Error::Limit { origin, limit })?;
            check_safety(rule).map_err(|cause| Error::Unsafe { origin, cause })?;
            if rule.variables.len() > MAX_RULE_VARIABLES {
                let limit = Limit::RuleSize;
                return Err(Error::Limit { origin, limit });
            }
            let head = self.declare(&rule.head.relation, rule.head.arguments.len(), origin)?;
            if !self.catalog.has_rules(head) && !edits.removed_rules.contains_key(&head) {
                self.model.is_computed[head.index()] = false;
            }
            added.push((
                self.catalog
                    .add_rule(rule, &mut self.model.values)
                    .subrule
                    .rule,
                head,
            ));
        }
        let mut heads: Vec<_> = added.iter().map(|&(_, head)| head).collect();
        heads.sort_unstable();
        heads.dedup();
        self.check_strata(&heads)?;

        // A computed relation reads only computed ones. What it now needs is computed by taking
        // all of its rules as new.
        let is_computed = |relation: &RelationId| self.model.is_computed[relation.index()];
        let is_needed =
            |&head: &RelationId| self.catalog.dependents(head).any(|it| is_computed(&it));
        added.retain(|(_, head)| is_computed(head));
        let rules = added
            .iter()
            .filter_map(|&(rule, _)| self.catalog.rule(rule));
        let read = rules.flat_map(|rule| rule.reads.iter().copied());
        let needed = heads
            .iter()
            .copied()
            .filter(|it| !is_computed(it) && is_needed(it));
        for relation in self.uncomputed_under(read.chain(needed)) {
            self.model.is_computed[relation.index()] = true;
            (edits.added_rules).extend(
                self.catalog
                    .rules_for(relation)
                    .map(|rule| rule.subrule.rule),
            );
        }
        edits
            .added_rules
            .extend(added.iter().map(|&(rule, _)| rule));
        Ok(())
    }

    /// A new cycle passes through one of `heads`, so only what depends on them can be on it.
    fn check_strata(&self, heads: &[RelationId]) -> Result<(), Error> {
        let reached = Catalog::reach(heads.iter().copied(), |it| self.catalog.dependents(it));
        for component in self.catalog.components(&reached) {
            let is_member = |relation: &RelationId| component.binary_search(relation).is_ok();
            let rules = component.iter().flat_map(|&it| self.catalog.rules_for(it));
            let recursive = rules.filter(|compiled| compiled.reads.iter().any(is_member));
            let rules: Vec<Rule> = recursive.map(|compiled| compiled.rule.clone()).collect();
            if !rules.is_empty()
                && let Err(cause) = stratify(&rules)
            {
                return Err(Error::NegativeCycle { rules, cause });
            }
        }
        Ok(())
    }

    fn change_facts(&mut self, added: &[Fact], retracted: &[Fact], edits: &mut Edits) {
        let mut occurrences = BTreeMap::<RelationId, Vec<Occurrence>>::new();
        let values = &mut self.model.values;
        for (facts, is_added) in [(retracted, false), (added, true)] {
            for fact in facts {
                let fits = |&it: &RelationId| self.catalog.relation(it).arity == fact.values.len();
                let id = |value| {
                    if is_added {
                        Some(values.intern(value))
                    } else {
                        values.find(value)
                    }
                };
                if let Some(relation) = self.catalog.find(&fact.relation).filter(fits)
                    && let Some(mut row) = fact.values.iter().map(id).collect::<Option<Vec<_>>>()
                {
                    self.catalog.relation(relation).store(&mut row);
                    occurrences.entry(relation).or_default().push(Occurrence {
                        row,
                        origin: fact.origin,
                        is_added,
                    });
                }
            }
        }
        for (relation, occurrences) in occurrences {
            let arity = self.catalog.relation(relation).arity;
            let delta = (self.catalog).restate(relation, |it| it.change(occurrences, arity));
            if !delta.is_empty() {
                edits.stated.insert(relation, delta);
            }
        }
    }

    fn maintain(&mut self, edits: &Edits) -> Result<(), Error> {
        let flags = self.model.is_computed.clone();
        let is_computed = |relation: RelationId| flags[relation.index()];
        let added = edits
            .added_rules
            .iter()
            .filter_map(|&it| self.catalog.rule(it));
        let edited = edits
            .stated
            .keys()
            .chain(edits.removed_rules.keys())
            .copied();
        let dependents = |relation| {
            self.catalog
                .dependents(relation)
                .filter(|&it| is_computed(it))
        };
        let reached = Catalog::reach(
            edited.chain(added.map(|rule| rule.subrule.head)),
            dependents,
        );
        self.evaluation().maintain(edits, &reached, is_computed)
    }
}

/// Each use of a relation: its name, its arity and where it is.
fn uses(program: &Program) -> impl Iterator<Item = (&Symbol, usize, Origin)> {
    let in_rules = program.rules.iter().flat_map(|rule| {
        let atoms = std::iter::once(&rule.head).chain(rule.body.iter().flat_map(Literal::atoms));
        atoms.map(|atom| (&atom.relation, atom.arguments.len(), rule.origin))
    });
    in_rules
        .chain((program.facts.iter()).map(|fact| (&fact.relation, fact.values.len(), fact.origin)))
}

pub(super) fn check_columns(arity: usize, origin: Origin) -> Result<(), Error> {
    let limit = Limit::Columns;
    match arity <= MAX_COLUMNS {
        true => Ok(()),
        false => Err(Error::Limit { origin, limit }),
    }
}
