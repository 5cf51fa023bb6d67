//! The table of each relation, found by the number of the relation.

use std::ops::Index;
use std::sync::Arc;

use super::paged::Paged;
use super::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RelationId(pub u32);

impl RelationId {
    pub fn index(self) -> usize {
        self.0 as usize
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
    /// Adds an empty table for the next relation.
    pub fn add(&mut self) {
        self.tables.push(Arc::default());
    }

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
