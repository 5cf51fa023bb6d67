//! The few rows of a stored table from which its part of the schema is inferred.

use std::sync::Arc;

use acec_drs::Cell;

use super::database::Database;
use super::facts;
use crate::blocks::Sample;
use crate::data::SavedRows;

/// How many different values are read of each kind in each column. It is more than a schema lists.
const VALUES_READ: i64 = 100;

/// The keys of numbers and amounts, of strings, of names and of dates start with these.
const KINDS: [&str; 4] = ["#", "'", ":", "@"];

/// `None` if the store cannot be read. The question or change that follows then says why.
pub(super) fn of_shape(database: Arc<Database>, shape: i64, cells: Vec<Cell>) -> Option<Sample> {
    let columns = (0..cells.len() as i64).map(move |position| (shape, position));
    let mut found = Vec::new();
    for column in columns.clone() {
        for least in KINDS {
            found.extend(facts::with_distinct_values(&database, column, least, VALUES_READ).ok()?);
        }
    }
    found.sort_by_key(|fact| fact.id);
    found.dedup_by_key(|fact| fact.id);
    let rows = SavedRows::new(cells, found.into_iter().map(|fact| fact.row).collect())?;
    Some(Sample {
        rows: Arc::new(rows),
        mentions: Box::new(move |value| {
            (columns.clone()).any(|it| facts::is_mentioned(&database, it, value).unwrap_or(true))
        }),
    })
}
