//! Takes the rows of tables straight to the engine, and out of it again.

use acec_engine::{Loader, Origin, Value};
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
            for row in 0..rows.len() {
                for (cell, &position) in positions.iter().enumerate() {
                    push(
                        rows.datum(row, position, &mut buffer),
                        cell,
                        &mut loader,
                        &mut contents,
                    );
                }
            }
            contents.cells = rows.len() * width;
        } else if let Content::StoredTable(_, units) = content {
            units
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

fn push(datum: Datum, cell: usize, loader: &mut Loader, contents: &mut TableContents) {
    match datum {
        Datum::Name(name) => loader.push_symbol(name),
        Datum::String(text) => loader.push_value(&Value::Text(text.into())),
        Datum::Number(number) => loader.push_value(&Value::Number(number)),
        Datum::Date(date) => loader.push_value(&Value::Date(date)),
        Datum::Amount(amount, unit) => {
            if !contents.cell_units[cell].contains(unit) {
                contents.cell_units[cell].insert(unit.into());
                contents.units.insert(unit.into());
            }
            loader.push_value(&acec_lower::quantity(&amount, unit));
        }
        // What the template says with an empty cell is not stated.
        Datum::Empty => {
            contents.has_gaps = true;
            loader.push_value(&acec_lower::gap());
        }
    }
}

fn table_origin(part: PartId) -> Origin {
    let site = Site {
        block: part.0,
        ..Site::default()
    };
    site.origin()
}
