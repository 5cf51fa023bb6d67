//! The tables of a knowledge base whose rows stay on disk.
//!
//! The theory has each such table with no rows. To answer a question, a copy of the theory gets a
//! second table with the same template and the rows that matter.

use std::sync::Arc;

use acec_engine::Value;
use rustc_hash::FxHashMap;

use super::database::Database;
use super::facts::{self, Fact};
use super::senses::Bindings;
use super::shape::cells_of;
use super::wikidata::Names;
use crate::blocks::{BlockId, Content, PartId};
use crate::data::{SavedRow, SavedRows};
use crate::diagnostics::Error;
use crate::reading::Text;
use crate::reasoning::Theory;

/// What a knowledge base has left on disk, and how it has changed since it was loaded.
#[derive(Clone)]
pub(super) struct OnDisk {
    pub database: Arc<Database>,
    pub tables: Vec<StoredTable>,
    /// The facts that were retracted since loading.
    pub hidden: Arc<FxHashMap<i64, Fact>>,
    /// The stored blocks that were removed since loading.
    pub removed: Vec<BlockId>,
    /// Present if the store holds Wikidata entities.
    pub bindings: Option<Bindings>,
    pub may_conflict: bool,
}

#[derive(Clone)]
pub(super) struct StoredTable {
    /// The part that stands for it in the theory.
    pub part: PartId,
    pub template: Text,
    pub rows: StoredRows,
}

/// Where the rows of a table are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StoredRows {
    /// The facts of one shape.
    Shape(i64),
    /// The claims of a Wikidata property: the subject, then the object.
    Claims(i64),
}

impl StoredTable {
    /// For each column of the theory's relation, its position in a stored row.
    pub fn positions(&self, theory: &Theory) -> Vec<usize> {
        let cells = cells_of(&self.template);
        let unit = theory.unit(self.part).expect("the theory has the table");
        let columns = unit.cells.iter();
        columns
            .filter_map(|(column, _)| cells.iter().position(|cell| cell == column))
            .collect()
    }
}

impl OnDisk {
    /// The rows with the known values, by position, or `None` if there are `limit` or more.
    pub fn fetch(
        &self,
        table: &StoredTable,
        pattern: &[Option<Value>],
        limit: i64,
        names: &mut Names,
    ) -> Result<Option<Vec<SavedRow>>, Error> {
        match table.rows {
            StoredRows::Claims(property) => names.claims(property, pattern, limit),
            StoredRows::Shape(shape) => Ok(facts::matching(&self.database, shape, pattern, limit)?
                .map(|found| {
                    let shown = found
                        .into_iter()
                        .filter(|fact| !self.hidden.contains_key(&fact.id));
                    shown.map(|fact| fact.row).collect()
                })),
        }
    }

    /// Some rows of a stored table, as a table in memory.
    pub fn content(&self, table: &StoredTable, rows: Vec<SavedRow>) -> Result<Content, Error> {
        let rows = SavedRows::new(cells_of(&table.template), rows);
        let rows = rows.ok_or_else(|| self.database.damaged("a fact does not fit its shape"))?;
        Ok(Content::Table(table.template.clone(), Arc::new(rows)))
    }
}
