//! A program with its facts, and as much of its model as has been asked for.

mod change;
mod columns;
mod facts_file;
mod loader;

pub use columns::{Code, Column, Scale};
pub use facts_file::{ColumnType, FactsError, Malformation};
pub use loader::Loader;

use smallvec::SmallVec;

use crate::evaluate::Evaluation;
use crate::interrupt::Interrupt;
use crate::program::{Origin, Rule};
use crate::settings::{Counters, Error, Settings};
use crate::state::{Catalog, Model};
use crate::storage::{Id, Order, RelationId, Rows, View};
use crate::value::{Symbol, Value};
use crate::workers::Workers;

/// A clone takes constant time, and shares all that neither side changes.
///
/// A relation that is not computed shows only its stated rows, and an unknown one is empty.
#[derive(Clone)]
pub struct Database {
    settings: Settings,
    workers: Workers,
    catalog: Catalog,
    model: Model,
}

impl Default for Database {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Database {
    pub fn new(settings: Settings) -> Self {
        Self {
            workers: Workers::new(settings.threads),
            settings,
            catalog: Catalog::default(),
            model: Model::default(),
        }
    }

    /// Replaces `Settings::interrupt` for later calls, and for the clones that are made later.
    pub fn set_interrupt(&mut self, interrupt: Interrupt) {
        self.settings.interrupt = interrupt;
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.settings.interrupt
    }

    fn evaluation(&mut self) -> Evaluation<'_> {
        Evaluation::new(
            &self.catalog,
            &mut self.model,
            &self.settings,
            &self.workers,
        )
    }

    /// Computes these relations, and only what they need. From then on, changes keep them true.
    /// After an error, the relations that were finished stay computed.
    pub fn require(&mut self, relations: &[Symbol]) -> Result<(), Error> {
        let wanted = relations.iter().filter_map(|name| self.catalog.find(name));
        let components = self.catalog.components(&self.uncomputed_under(wanted));
        let (finished, outcome) = self.evaluation().compute_all(&components);
        for relation in components[..finished].iter().flatten() {
            self.model.is_computed[relation.index()] = true;
        }
        outcome
    }

    /// The relations that are not computed, among `relations` and all that they need.
    fn uncomputed_under(&self, relations: impl Iterator<Item = RelationId>) -> Vec<RelationId> {
        let is_missing = |relation: &RelationId| !self.model.is_computed[relation.index()];
        let inputs = |relation| self.catalog.inputs(relation).filter(is_missing);
        Catalog::reach(relations.filter(is_missing), inputs)
    }

    pub fn is_computed(&self, relation: &str) -> bool {
        (self.catalog.find(relation)).is_none_or(|it| self.model.is_computed[it.index()])
    }

    /// False if no row or rule has this value. It takes constant time.
    pub fn may_have(&self, value: &Value) -> bool {
        self.model.values.find(value).is_some()
    }

    pub fn len(&self, relation: &str) -> usize {
        (self.catalog.find(relation)).map_or(0, |it| self.model.tables[it].len())
    }

    /// Whether any fact or rule has had this value, even one that was retracted since.
    pub fn has_met(&self, value: &Value) -> bool {
        self.model.values.find(value).is_some()
    }

    /// `None` if nothing has used the relation.
    pub fn arity(&self, relation: &str) -> Option<usize> {
        Some(self.catalog.relation(self.catalog.find(relation)?).arity)
    }

    /// In an order that is the same on every run, but is not that of the values.
    pub fn rows<'a>(&'a self, relation: &str) -> impl Iterator<Item = Vec<Value>> + use<'a> {
        self.matching(relation, &vec![None; self.arity(relation).unwrap_or(0)])
    }

    /// The rows that have the values that `pattern` gives. The first lookup by some columns may
    /// build an index, which clones share and changes keep up.
    pub fn matching<'a>(
        &'a self,
        relation: &str,
        pattern: &[Option<Value>],
    ) -> impl Iterator<Item = Vec<Value>> + use<'a> {
        let lookup = self
            .lookup(relation, pattern)
            .unwrap_or_else(Lookup::nothing);
        let (mut row, mut rest): (_, Rows) = (lookup.row.clone(), lookup.rest.rows());
        std::iter::from_fn(move || {
            loop {
                let cells = rest.next_row()?;
                if lookup.allows(cells) {
                    (lookup.free.iter().zip(cells)).for_each(|(&at, &id)| row[at as usize] = id);
                    let value = |&id: &Id| self.model.values.value(id).into_owned();
                    return Some(row.iter().map(value).collect());
                }
            }
        })
    }

    /// How many rows `matching` would give, with no time spent on each unless they are few.
    pub fn count_matching(&self, relation: &str, pattern: &[Option<Value>]) -> usize {
        let lookup = self
            .lookup(relation, pattern)
            .unwrap_or_else(Lookup::nothing);
        if lookup.tested.is_empty() {
            return lookup.rest.len();
        }
        let mut rest = lookup.rest.rows();
        let passes = std::iter::from_fn(|| rest.next_row().map(|it| lookup.allows(it)));
        passes.filter(|&it| it).count()
    }

    fn lookup(&self, relation: &str, pattern: &[Option<Value>]) -> Option<Lookup<'_>> {
        /// So few wide rows under one key are searched, and need no index of their own.
        const FEW_ROWS: usize = 16;
        let relation = self.catalog.find(relation)?;
        let (layout, table) = (
            self.catalog.relation(relation),
            &self.model.tables[relation],
        );
        if layout.arity != pattern.len() {
            return None;
        }
        let id = |value: &Option<Value>| {
            value
                .as_ref()
                .map_or(Some(0), |it| self.model.values.find(it))
        };
        let row: Ids = pattern.iter().map(id).collect::<Option<_>>()?;
        let is_free = |&column: &u32| pattern[column as usize].is_none();
        let mut order: Order = (0..pattern.len() as u32).collect();
        layout.store(&mut order);
        if let [key, free @ ..] = &order[..]
            && free.len() > 1
            && !is_free(key)
            && let rest = table.rows().view().get(row[*key as usize])
            && rest.len() <= FEW_ROWS
        {
            return Some(Lookup {
                tested: (0..free.len() as u32)
                    .filter(|&at| !is_free(&free[at as usize]))
                    .collect(),
                free: free.into(),
                row,
                rest,
            });
        }
        order.sort_by_key(is_free);
        let places: Order = order.iter().map(|&it| layout.place(it as usize)).collect();
        let (given, free) = order.split_at(order.partition_point(|it| !is_free(it)));
        Some(Lookup {
            rest: (table.ordered(&places)).under(given.iter().map(|&column| row[column as usize])),
            free: free.into(),
            tested: Order::new(),
            row,
        })
    }

    /// The least origin that states this row.
    pub fn is_stated(&self, relation: &str, row: &[Value]) -> Option<Origin> {
        let relation = self.catalog.relation(self.catalog.find(relation)?);
        let ids = row.iter().map(|value| self.model.values.find(value));
        let mut ids = ids
            .collect::<Option<Ids>>()
            .filter(|it| it.len() == relation.arity)?;
        relation.store(&mut ids);
        relation.stated.origin(&ids)
    }

    /// In the order in which they were added.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.catalog.rules().map(|compiled| &compiled.rule)
    }

    pub fn rules_for<'a>(&'a self, relation: &str) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let relation = self.catalog.find(relation).into_iter();
        (relation.flat_map(|it| self.catalog.rules_for(it))).map(|compiled| &compiled.rule)
    }

    /// The rules in which an expression or a comparison has no value for some match of the atoms.
    /// Sorted, with no repeats. A range join of large tables may be listed for a value that no match has.
    pub fn rules_without_value(&self) -> Vec<Origin> {
        let accounts = self.model.ledger.accounts();
        let lacking = accounts.filter(|(_, account)| account.lacks_value);
        let rules = lacking.filter_map(|(rule, _)| self.catalog.rule(rule));
        let mut origins: Vec<_> = rules.map(|compiled| compiled.rule.origin).collect();
        origins.sort_unstable();
        origins.dedup();
        origins
    }

    /// All work since this database was new, that of the one it was cloned from included.
    pub fn counters(&self) -> Counters {
        self.model.ledger.total
    }

    /// The work of the rules of each origin, costliest first.
    pub fn costs(&self) -> Vec<(Origin, Counters)> {
        let mut by_origin = std::collections::BTreeMap::<Origin, Counters>::new();
        for (rule, account) in self.model.ledger.accounts() {
            if let Some(compiled) = self
                .catalog
                .rule(rule)
                .filter(|_| account.counters.firings > 0)
            {
                *by_origin.entry(compiled.rule.origin).or_default() += account.counters;
            }
        }
        let mut costs: Vec<_> = by_origin.into_iter().collect();
        costs.sort_by_key(|(_, counters)| std::cmp::Reverse(counters.work()));
        costs
    }
}

type Ids = SmallVec<[Id; 4]>;

/// The rows that may fit a pattern.
struct Lookup<'a> {
    /// The ids that the pattern gives, in their columns.
    row: Ids,
    /// The columns of `rest`.
    free: Order,
    /// The places in `free` that the pattern gives too.
    tested: Order,
    rest: View<'a>,
}

impl Lookup<'_> {
    fn nothing() -> Self {
        Self {
            row: Ids::new(),
            free: Order::new(),
            tested: Order::new(),
            rest: View::EMPTY,
        }
    }

    fn allows(&self, cells: &[Id]) -> bool {
        let is_given = |at: usize| cells[at] == self.row[self.free[at] as usize];
        self.tested.iter().all(|&at| is_given(at as usize))
    }
}
