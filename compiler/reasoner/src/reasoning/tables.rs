//! Takes the rows of tables straight to the engine, and out of it again.

use std::sync::Arc;

use acec_engine::{Literal, Origin, Rule};
use acec_lower::logic::{Internal, Word};
use acec_lower::{Names, Site, Survey, TableContents, Unit};

use super::Theory;
use super::table_columns::{CodedColumn, TableColumn};
use crate::blocks::{Content, PartId};
use crate::diagnostics::Error;

/// A smaller table is as quick to read in any order, and shows too little of what its key is.
const MANY_ROWS: usize = 1024;

impl Theory {
    /// Loads the rows of a table into the relation that its template's rules read.
    pub(super) fn load_table(
        &mut self,
        unit: &Unit,
        content: &Content,
        names: &mut Names,
    ) -> Result<TableContents, Error> {
        let mut contents = TableContents::default();
        let Some(row) = unit.row() else {
            return Ok(contents);
        };
        let relation = names.name(&row.predicate, &Survey::default());
        let (width, origin) = (unit.cells.len(), table_origin(PartId(unit.block)));
        let database = self.model.own();
        let Content::Table(_, rows) = content else {
            if let Content::StoredTable(_, stored) = content {
                contents.units = stored.units.iter().cloned().collect();
            }
            let declared = database.loader(&relation, width, origin).finish();
            return declared
                .map(|()| contents)
                .map_err(|error| self.engine_failure(error));
        };
        let code = |(column, (cell, _)): (u32, &(acec_drs::Cell, _))| {
            let column = TableColumn {
                rows: &**rows,
                position: rows.position(cell),
                block: unit.block,
                column,
            };
            column.code(database)
        };
        let columns = Vec::from_iter((0..).zip(&unit.cells).map(code));
        if rows.len() >= MANY_ROWS {
            database.lead_with(&relation, width, key_of(&columns));
        }
        let mut codes = Vec::new();
        for column in columns {
            contents.has_gaps |= column.domain.has_gaps;
            let units = column.units.into_iter().collect();
            contents.units.extend(&units);
            contents.cell_units.push(units);
            contents.columns.push(Arc::new(column.domain));
            codes.push(column.codes);
        }
        contents.cells = rows.len() * width;
        let loaded = match width {
            0 => database.loader(&relation, width, origin).finish(),
            _ => database.load_columns(&relation, origin, codes),
        };
        loaded.map_err(|error| self.engine_failure(error))?;
        Ok(contents)
    }

    /// Has the relations that new rules conclude stored in the order in which their rows come from
    /// a table, and other attributes by their owners. That is how most rules look them up.
    pub(super) fn lay_out(&mut self, rules: &[Rule]) {
        let (names, database) = (&self.rules.linked.names, self.model.own());
        let word = |relation: &str| names.predicate(relation).map(|it| &it.word);
        for Rule { head, body, .. } in rules {
            let by_key = match body.first() {
                Some(Literal::Holds(row))
                    if database.len(&row.relation) >= MANY_ROWS
                        && matches!(
                            word(&row.relation),
                            Some(Word::Internal(Internal::Row(_)))
                        ) =>
                {
                    let key = &row.arguments[database.leading_column(&row.relation)];
                    head.arguments.iter().position(|it| it == key)
                }
                _ => None,
            };
            let by_owner = matches!(word(&head.relation), Some(Word::NounOf(_))).then_some(1);
            if let Some(column) = by_key.or(by_owner) {
                database.lead_with(&head.relation, head.arguments.len(), column);
            }
        }
    }

    /// Takes out the rows of those parts that are tables.
    pub(super) fn unload_tables(&mut self, parts: &[PartId]) -> Result<(), Error> {
        if parts.is_empty() {
            return Ok(());
        }
        for (id, relation, _) in self.row_relations() {
            if parts.contains(&id) {
                let unloaded = self.model.own().unload(&relation, table_origin(id));
                unloaded.map_err(|error| self.engine_failure(error))?;
            }
        }
        Ok(())
    }
}

/// The column that best tells the rows apart: one that is in order already, or has the most names.
fn key_of(columns: &[CodedColumn]) -> usize {
    let merit = |it: &CodedColumn| (it.codes.is_sorted_by(|a, b| a < b), it.names);
    let best = (0..columns.len())
        .rev()
        .max_by_key(|&at| merit(&columns[at]));
    best.unwrap_or(0)
}

fn table_origin(part: PartId) -> Origin {
    let site = Site {
        block: part.0,
        ..Site::default()
    };
    site.origin()
}
