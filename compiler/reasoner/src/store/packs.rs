//! The facts of long tables, many to a record of the database.
//!
//! A record for each fact and each of its values would cost far more than reading the table did.
//! So a *pack* holds the table's rows once, with a sorted index of each column, and a *projection*
//! says which columns make the facts of one shape.

use acec_drs::Symbol;
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::database::Database;
use crate::blocks::BlockId;
use crate::diagnostics::Error;

/// A shorter table is not packed, since a look-up must try every pack of its shape.
pub(super) const MIN_ROWS: usize = 1000;

// Neither byte occurs in UTF-8.
pub(super) const END_OF_VALUE: u8 = 0xff;
pub(super) const END_OF_ROW: u8 = 0xfe;

/// The facts of one shape in a pack.
pub(super) struct Projection {
    pub id: i64,
    pub pack: i64,
    pub shape: i64,
    pub block: BlockId,
    pub file: Symbol,
    /// How many there are.
    pub facts: i64,
    pub has_omissions: bool,
    pub layout: Layout,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Layout {
    /// One for each cell of the shape.
    pub fillers: Vec<Filler>,
    /// Those of its amounts.
    pub units: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Filler {
    Column(usize),
    /// A value that the template itself has.
    Fixed(String),
}

pub(super) fn load(database: &Database) -> Result<Vec<Projection>, Error> {
    if !database.is_sealed()? {
        return Ok(Vec::new());
    }
    let sql = "SELECT projection.id, pack.id, shape, block.id, block.name, facts, json, \
               EXISTS (SELECT 1 FROM omission WHERE omission.projection = projection.id) \
               FROM projection JOIN pack ON pack.id = projection.pack JOIN block ON block.id = pack.block \
               ORDER BY projection.id";
    database.all(sql, [], |row| {
        Ok(Projection {
            id: row.get(0)?,
            pack: row.get(1)?,
            shape: row.get(2)?,
            block: BlockId(row.get::<_, i64>(3)?.unsigned_abs()),
            file: row.get_ref(4)?.as_str()?.into(),
            facts: row.get(5)?,
            layout: super::database::json(row, 6)?,
            has_omissions: row.get(7)?,
        })
    })
}

/// The id of a packed fact is negative, so that it is never that of another fact.
pub(super) fn fact_id(projection: i64, row: u32) -> i64 {
    !(projection << 32 | i64::from(row))
}

pub(super) fn is_packed(fact: i64) -> bool {
    fact < 0
}

pub(super) fn retract(database: &Database, fact: i64) -> Result<(), Error> {
    let (projection, row) = (!fact >> 32, !fact as u32);
    omit(database, projection, row)?;
    let sql = "UPDATE projection SET facts = facts - 1 WHERE id = ?";
    database.execute(sql, [projection]).map(drop)
}

pub(super) fn omit(database: &Database, projection: i64, row: u32) -> Result<(), Error> {
    (database.execute(
        "INSERT INTO omission VALUES (?, ?)",
        params![projection, row],
    ))
    .map(drop)
}

/// Deletes what has no block or no fact left. Returns the shapes that have lost a projection.
pub(super) fn sweep(database: &Database) -> Result<Vec<i64>, Error> {
    let sql = "DELETE FROM projection WHERE facts = 0 \
               OR (SELECT block FROM pack WHERE pack.id = projection.pack) NOT IN (SELECT id FROM block) \
               RETURNING id, shape";
    let gone: Vec<(i64, i64)> = database.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
    for (projection, _) in &gone {
        database.execute("DELETE FROM omission WHERE projection = ?", [projection])?;
    }
    let sql = "DELETE FROM pack WHERE id NOT IN (SELECT pack FROM projection) RETURNING id";
    for pack in database.column::<i64>(sql, [])? {
        database.execute("DELETE FROM pack_rows WHERE pack = ?", [pack])?;
        database.execute("DELETE FROM pack_index WHERE pack = ?", [pack])?;
    }
    Ok(gone.iter().map(|it| it.1).collect())
}

/// An entry of an index. SQLite's integers are signed, so the hash has 31 bits.
pub(super) fn entry(hash: u32, row: u32) -> i64 {
    i64::from(hash >> 1) << 32 | i64::from(row)
}

/// Of a value's [key](super::facts::key). It is stored, so it can never change.
pub(super) fn hash(key: &str) -> u32 {
    crc32fast::hash(key.as_bytes())
}
