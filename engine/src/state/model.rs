//! What evaluation has found, and what that took.

use std::ops::Index;
use std::sync::Arc;

use super::RuleId;
use crate::plan::RelationId;
use crate::settings::Counters;
use crate::storage::{Interner, Paged, Table};

/// Invariant: a computed relation reads only computed ones. Any other holds just its stated rows.
#[derive(Clone, Default)]
pub(crate) struct Model {
    pub tables: Tables,
    pub is_computed: Paged<bool, 1024>,
    pub values: Interner,
    pub ledger: Ledger,
}

impl Model {
    /// Makes room for relations that were declared. With no rules, they count as computed.
    pub fn extend_to(&mut self, relations: usize) {
        while self.is_computed.len() < relations {
            self.is_computed.push(true);
            self.tables.tables.push(Arc::default());
        }
    }
}

/// Clones share each table, and so the indexes that any of them adds to it.
#[derive(Clone, Default)]
pub(crate) struct Tables {
    tables: Paged<Arc<Table>>,
    /// The temporary tables of the evaluation in progress, numbered after `tables`.
    scratch: Vec<Table>,
    rows: usize,
}

impl Tables {
    /// The number of rows in all tables but the scratch ones.
    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn next_scratch(&self) -> RelationId {
        RelationId((self.tables.len() + self.scratch.len()) as u32)
    }

    pub fn add_scratch(&mut self) -> RelationId {
        let relation = self.next_scratch();
        self.scratch.push(Table::default());
        relation
    }

    pub fn drop_scratch(&mut self) {
        self.scratch = Vec::new();
    }

    pub fn edit<T>(&mut self, relation: RelationId, edit: impl FnOnce(&mut Table) -> T) -> T {
        if let Some(scratch) = relation.index().checked_sub(self.tables.len()) {
            return edit(&mut self.scratch[scratch]);
        }
        let table = Arc::make_mut(&mut self.tables[relation.index()]);
        self.rows -= table.len();
        let result = edit(table);
        self.rows += table.len();
        result
    }
}

impl Index<RelationId> for Tables {
    type Output = Table;

    fn index(&self, relation: RelationId) -> &Table {
        match relation.index().checked_sub(self.tables.len()) {
            None => &self.tables[relation.index()],
            Some(scratch) => &self.scratch[scratch],
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    pub total: Counters,
    accounts: Paged<Account>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Account {
    pub counters: Counters,
    /// Whether an expression of the rule has no value for some match of its atoms.
    pub lacks_value: bool,
}

impl Ledger {
    pub fn account(&mut self, rule: RuleId) -> &mut Account {
        while self.accounts.len() <= rule.0 as usize {
            self.accounts.push(Account::default());
        }
        &mut self.accounts[rule.0 as usize]
    }

    pub fn accounts(&self) -> impl Iterator<Item = (RuleId, &Account)> {
        (0..).map(RuleId).zip(self.accounts.iter())
    }
}
