//! Takes the rows of tables straight to the engine, and out of it again.

use std::sync::Arc;

use acec_engine::{Origin, Value};
use acec_lower::schema::{Domain, Source};
use acec_lower::{Names, Site, Survey, TableContents, Unit};

use super::Theory;
use crate::blocks::{Content, PartId};
use crate::data::Datum;
use crate::diagnostics::Error;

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
        let mut loader = self.model.own().loader(&relation, width, origin);
        if let Content::Table(_, rows) = content {
            let positions = Vec::from_iter(unit.cells.iter().map(|it| rows.position(&it.0)));
            let mut buffer = String::new();
            contents.cell_units.resize(width, Default::default());
            let mut columns = vec![Domain::default(); width];
            for row in 0..rows.len() {
                for ((column, &position), domain) in (0..).zip(&positions).zip(&mut columns) {
                    let source = Source::Cell {
                        block: unit.block,
                        row: row as u32,
                        column,
                    };
                    match rows.datum(row, position, &mut buffer) {
                        Datum::Name(name) => {
                            domain.note_name(name, source);
                            loader.push_symbol(name);
                        }
                        datum => {
                            let value = value_of(datum, column as usize, &mut contents);
                            domain.note_cell(&value, || rows.is_percentage(row, position), source);
                            loader.push_value(&value);
                        }
                    }
                }
            }
            contents.columns = columns.into_iter().map(Arc::new).collect();
            contents.cells = rows.len() * width;
        } else if let Content::StoredTable(_, stored) = content {
            (stored.units)
                .iter()
                .for_each(|it| contents.units.insert(it.clone()));
        }
        let loaded = loader.finish();
        loaded.map_err(|error| self.engine_failure(error))?;
        Ok(contents)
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

fn value_of(datum: Datum, cell: usize, contents: &mut TableContents) -> Value {
    if let Datum::Amount(_, unit) = datum
        && !contents.cell_units[cell].contains(unit)
    {
        contents.cell_units[cell].insert(unit.into());
        contents.units.insert(unit.into());
    }
    contents.has_gaps |= datum == Datum::Empty;
    // What the template says with an empty cell is not stated.
    datum.value().unwrap_or_else(acec_lower::gap)
}

fn table_origin(part: PartId) -> Origin {
    let site = Site {
        block: part.0,
        ..Site::default()
    };
    site.origin()
}
