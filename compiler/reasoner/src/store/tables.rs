//! The tables of a knowledge base whose rows stay on disk.
//!
//! The theory has each such table with no rows. To answer a question, a copy of the theory gets a
//! second table with the same template and the rows that matter.

use std::sync::Arc;

use acec_engine::Value;
use rustc_hash::FxHashMap;

use super::database::Database;
use super::facts::{self, Fact};
use super::packs::Projection;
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
    pub projections: Arc<[Projection]>,
    /// The facts that were retracted since loading, less the packed ones of removed blocks.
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
            StoredRows::Shape(shape) => {
                let found = self.facts(shape, pattern, limit)?;
                Ok(found.map(|all| all.into_iter().map(|fact| fact.row).collect()))
            }
        }
    }

    /// The facts of a shape that still stand and have the known values, or `None` if finding them
    /// takes `limit` rows or more.
    pub fn facts(
        &self,
        shape: i64,
        pattern: &[Option<Value>],
        limit: i64,
    ) -> Result<Option<Vec<Fact>>, Error> {
        let Some(mut found) = facts::matching(&self.database, shape, pattern, limit)? else {
            return Ok(None);
        };
        for projection in self.standing_projections().filter(|it| it.shape == shape) {
            match projection.matching(&self.database, pattern, limit - found.len() as i64)? {
                Some(more) => found.extend(more),
                None => return Ok(None),
            }
        }
        found.retain(|fact| !self.hidden.contains_key(&fact.id));
        Ok(Some(found))
    }

    /// Whether so many facts at most still stand. It is false if that cannot be told cheaply.
    pub fn holds_at_most(&self, most: usize) -> Result<bool, Error> {
        let packed: i64 = self.standing_projections().map(|it| it.facts).sum();
        let sql = "SELECT count(*) FROM (SELECT 1 FROM fact LIMIT ?)";
        let others: i64 = self.database.one(sql, [most as i64 + 1])?;
        Ok(self.bindings.is_none() && packed + others <= most as i64)
    }

    pub fn standing_projections(&self) -> impl Iterator<Item = &Projection> {
        self.projections
            .iter()
            .filter(|it| !self.removed.contains(&it.block))
    }

    /// Some rows of a stored table, as a table in memory.
    pub fn content(&self, table: &StoredTable, rows: Vec<SavedRow>) -> Result<Content, Error> {
        let rows = SavedRows::new(cells_of(&table.template), rows);
        let rows = rows.ok_or_else(|| self.database.damaged("a fact does not fit its shape"))?;
        Ok(Content::Table(table.template.clone(), Arc::new(rows)))
    }
}
