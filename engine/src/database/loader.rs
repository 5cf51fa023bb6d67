//! Stating many rows at once, with no allocation for each.

use super::Database;
use super::change::check_columns;
use crate::program::Origin;
use crate::settings::Error;
use crate::storage::{Id, Trie};
use crate::value::{Symbol, Value};

/// Takes cells, row after row. Nothing changes before `finish` or `retract`, and a row that is
/// repeated within one loader counts once.
#[must_use]
pub struct Loader<'a> {
    pub(super) database: &'a mut Database,
    relation: Symbol,
    pub(super) arity: usize,
    origin: Origin,
    pub(super) cells: Vec<Id>,
    /// Whether the one row of no columns was given.
    pub(super) has_unit: bool,
}

impl Database {
    pub fn loader(&mut self, relation: &str, arity: usize, origin: Origin) -> Loader<'_> {
        Loader {
            database: self,
            relation: relation.into(),
            arity,
            origin,
            cells: Vec::new(),
            has_unit: false,
        }
    }
}

impl Loader<'_> {
    pub fn push_symbol(&mut self, name: &str) {
        (self.cells).push(self.database.model.values.intern_symbol(name));
    }

    #[inline]
    pub fn push_integer(&mut self, integer: i64) {
        (self.cells).push(self.database.model.values.intern_integer(integer));
    }

    pub fn push_value(&mut self, value: &Value) {
        self.cells.push(self.database.model.values.intern(value));
    }

    /// States the rows.
    pub fn finish(mut self) -> Result<(), Error> {
        let rows = self.take_rows()?;
        self.database.atomically(|database| {
            database.release(&self.relation, self.arity);
            let relation = database.declare(&self.relation, self.arity, self.origin)?;
            database.restate(relation, |stated| stated.load(self.origin, &rows))
        })
    }

    /// Retracts the rows, which a loader with the same origin stated.
    pub fn retract(mut self) -> Result<(), Error> {
        let rows = self.take_rows()?;
        self.database.atomically(|database| {
            let relation = database.declare(&self.relation, self.arity, self.origin)?;
            database.restate(relation, |stated| stated.unload(self.origin, Some(rows)))
        })
    }

    fn take_rows(&mut self) -> Result<Trie, Error> {
        check_columns(self.arity, self.origin)?;
        let mut cells = std::mem::take(&mut self.cells);
        let catalog = &self.database.catalog;
        if let Some(relation) = catalog.find(&self.relation).map(|it| catalog.relation(it))
            && relation.lead > 0
            && relation.arity == self.arity
        {
            (cells.chunks_exact_mut(self.arity)).for_each(|row| relation.store(row));
        }
        match cells.len().checked_rem(self.arity).unwrap_or(cells.len()) {
            0 if self.has_unit => Ok(Trie::of_row(&[])),
            0 if cells.is_empty() => Ok(Trie::EMPTY),
            0 => {
                Ok((self.database.workers)
                    .run(cells.len(), || Trie::of_rows(&mut cells, self.arity)))
            }
            found => Err(Error::Arity {
                relation: self.relation.clone(),
                expected: self.arity,
                found,
                origin: self.origin,
            }),
        }
    }
}
