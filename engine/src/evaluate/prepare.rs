//! Rewrites the rules of a component for the tables at hand, before it is computed from scratch.
//! The scratch relations last for one evaluation, so updates never have to maintain them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::fixpoint::Evaluation;
use crate::plan::{Query, Scope, Source, Split, plan};
use crate::program::Origin;
use crate::settings::Error;
use crate::state::Subrule;
use crate::storage::{RelationId, Table};

/// A join of tables that are smaller than this together is not worth planning twice.
const SMALL_JOIN: usize = 256;
/// The most rows for each value that still make a column narrow.
const NARROW: f64 = 8.0;

/// The joins that several of the rules to be computed have.
#[derive(Default)]
pub(super) struct SharedJoins(FxHashMap<Query, Shared>);

#[derive(Default)]
struct Shared {
    /// How many rules have the join and are still to run.
    users: usize,
    table: Option<RelationId>,
}

impl SharedJoins {
    pub fn note(&mut self, query: &Query) {
        if let Some(atoms) = query.inner_join() {
            let part = query.factor(&atoms, RelationId(0)).part;
            self.0.entry(part).or_default().users += 1;
        }
    }
}

impl<'a> Evaluation<'a> {
    /// The subrules that compute `relations`, which gain the scratch relations that grow with them.
    pub(super) fn prepare(
        &mut self,
        relations: &mut Vec<RelationId>,
    ) -> Result<Vec<Cow<'a, Subrule>>, Error> {
        let (catalog, own) = (self.catalog, relations.clone());
        let is_growing =
            |source| matches!(source, Source::Relation(it) if own.binary_search(&it).is_ok());
        let reads_growing = |query: &Query| {
            query
                .triggers()
                .any(|(it, _)| is_growing(Source::Relation(it)))
        };
        let mut subrules = Vec::new();
        for rule in own.iter().flat_map(|&it| catalog.rules_for(it)) {
            let mut subrule = Cow::Borrowed(&rule.subrule);
            self.share_join(&mut subrule, is_growing)?;
            if !reads_growing(&subrule.query) {
                self.sort_for_band(&mut subrule)?;
                subrules.push(subrule);
                continue;
            }
            let is_narrow = |source, column| self.is_narrow(source, column);
            let mut parts = Vec::new();
            if let Some(atoms) = subrule.query.buried_join(is_growing, is_narrow) {
                let split = subrule.query.factor(&atoms, self.tables.next_scratch());
                parts.push(self.adopt(&mut subrule, split));
            }
            for fold in 0..subrule.query.body.folds.len() {
                if let Some(split) = subrule
                    .query
                    .tabulate_count(fold, self.tables.next_scratch())
                {
                    parts.push(self.adopt(&mut subrule, split));
                }
            }
            for part in parts {
                if reads_growing(&part.query) {
                    relations.push(part.head);
                    subrules.push(Cow::Owned(part));
                } else {
                    self.derive(&[part.head], &[&part])?;
                }
            }
            subrules.push(subrule);
        }
        Ok(subrules)
    }

    fn is_narrow(&self, source: Source, column: usize) -> bool {
        matches!(source, Source::Relation(it)
            if self.tables[it].len() as f64 <= NARROW * self.tables[it].distinct(column))
    }

    /// Has `subrule` search a band in a table that is made for that, if that costs less.
    fn sort_for_band(&mut self, subrule: &mut Cow<Subrule>) -> Result<(), Error> {
        let (query, origin) = (&subrule.query, subrule.origin);
        let rows: usize = query.triggers().map(|(it, _)| self.tables[it].len()).sum();
        if rows < SMALL_JOIN {
            return Ok(());
        }
        let is_narrow = |source, column| self.is_narrow(source, column);
        let splits = query.band_splits(self.tables.next_scratch(), is_narrow);
        for Split { part, rest } in splits {
            let alone = self.estimate(query, origin)?;
            if 4.0 * self.estimate(&part, origin)? < alone {
                let scratch = self.tables.add_scratch();
                self.derive(&[scratch], &[&subrule.with(scratch, part)])?;
                if self.estimate(&rest, origin)? < alone {
                    *subrule = Cow::Owned(subrule.with(subrule.head, rest));
                }
                break;
            }
        }
        Ok(())
    }

    /// Makes `subrule` the rest of a split on the next scratch relation, and returns the part.
    fn adopt(&mut self, subrule: &mut Cow<Subrule>, split: Split) -> Subrule {
        let part = subrule.with(self.tables.add_scratch(), split.part);
        *subrule = Cow::Owned(subrule.with(subrule.head, split.rest));
        part
    }

    /// Has `subrule` read a join that other rules have too from a table, if that costs less.
    fn share_join(
        &mut self,
        subrule: &mut Cow<Subrule>,
        is_growing: impl Fn(Source) -> bool,
    ) -> Result<(), Error> {
        let query = &subrule.query;
        let Some(atoms) = query.inner_join() else {
            return Ok(());
        };
        let part = query.factor(&atoms, RelationId(0)).part;
        let Some(shared) = self.shared.0.get_mut(&part) else {
            return Ok(());
        };
        let (users, mut table) = (shared.users, shared.table);
        shared.users = users.saturating_sub(1);
        let rows: usize = part.triggers().map(|(it, _)| self.tables[it].len()).sum();
        let is_fixed = !query.body.patterns().any(|it| is_growing(it.source));
        if !is_fixed || rows < SMALL_JOIN || (table.is_none() && users < 2) {
            return Ok(());
        }
        let origin = subrule.origin;
        let alone = self.estimate(query, origin)?;
        if table.is_none() && users as f64 * alone >= 1.5 * self.estimate(&part, origin)? {
            let scratch = self.tables.add_scratch();
            self.derive(&[scratch], &[&subrule.with(scratch, part.clone())])?;
            table = Some(scratch);
            self.shared.0.entry(part).or_default().table = table;
        }
        if let Some(rest) = table.map(|it| query.factor(&atoms, it).rest)
            && self.estimate(&rest, origin)? <= alone
        {
            *subrule = Cow::Owned(subrule.with(subrule.head, rest));
        }
        Ok(())
    }

    /// The cost of running `query` once, taking its indexes as shared with other rules.
    pub(super) fn estimate(&self, query: &Query, origin: Origin) -> Result<f64, Error> {
        let scope = Scope {
            tables: self.tables,
            seed: &Table::default(),
            growing: &[],
        };
        let plan = plan(query, scope, 16.0, &self.runner.settings.interrupt);
        Ok(plan.map_err(|limit| Error::Limit { origin, limit })?.cost)
    }
}
