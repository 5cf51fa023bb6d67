//! The few rows of a stored table from which its part of the schema is inferred.

use std::sync::Arc;

use acec_drs::Cell;

use super::database::Database;
use super::facts::{self, MANY};
use super::packs::Projection;
use crate::blocks::Sample;
use crate::data::SavedRows;

/// How many different values are read of each kind in each column. It is more than a schema lists.
pub(super) const VALUES_READ: i64 = 100;

/// The keys of numbers and amounts, of strings, of names and of dates start with these.
const KINDS: [&str; 4] = ["#", "'", ":", "@"];

/// `None` if the store cannot be read. The question or change that follows then says why.
pub(super) fn of_shape(
    database: Arc<Database>,
    projections: Arc<[Projection]>,
    shape: i64,
    cells: Vec<Cell>,
) -> Option<Sample> {
    let columns = (0..cells.len() as i64).map(move |position| (shape, position));
    let mut found = Vec::new();
    for column in columns.clone() {
        for least in KINDS {
            found.extend(facts::with_distinct_values(&database, column, least, VALUES_READ).ok()?);
        }
    }
    found.sort_by_key(|fact| fact.id);
    found.dedup_by_key(|fact| fact.id);
    for projection in projections.iter().filter(|it| it.shape == shape) {
        found.extend(projection.sample(&database).ok()?);
    }
    let rows = SavedRows::new(cells, found.into_iter().map(|fact| fact.row).collect())?;
    Some(Sample {
        rows: Arc::new(rows),
        mentions: Box::new(move |value| {
            let is_packed_at = |position: i64, projection: &Projection| {
                let mut pattern = vec![None; position as usize];
                pattern.push(Some(value.clone()));
                !matches!(projection.matching(&database, &pattern, MANY), Ok(Some(it)) if it.is_empty())
            };
            columns.clone().any(|column| {
                facts::is_mentioned(&database, column, value).unwrap_or(true)
                    || projections
                        .iter()
                        .any(|it| it.shape == shape && is_packed_at(column.1, it))
            })
        }),
    })
}
