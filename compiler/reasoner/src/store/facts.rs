//! The rows of the shapes, and the index of their values.

use std::hash::BuildHasher;

use acec_drs::Symbol;
use acec_engine::Value;
use rusqlite::{Row, params};
use rustc_hash::FxBuildHasher;

use super::database::{Database, json};
use crate::blocks::BlockId;
use crate::data::{Datum, SavedRow};
use crate::diagnostics::Error;

const SELECT: &str = "SELECT fact.id, fact.shape, block.name, fact.line, fact.cells, fact.sentence";
const WITH_BLOCK: &str = "CROSS JOIN block ON block.id = fact.block";
/// Counting stops here when the rarest of a pattern's values is sought.
pub(super) const MANY: i64 = 64;

#[derive(Clone)]
pub(super) struct Fact {
    pub id: i64,
    pub shape: i64,
    pub row: SavedRow,
}

impl Fact {
    pub fn fits(&self, pattern: &[Option<Value>]) -> bool {
        self.row.data().zip(pattern).all(|(datum, wanted)| {
            (wanted.as_ref()).is_none_or(|it| datum.value().unwrap_or_else(acec_lower::gap) == *it)
        })
    }
}

/// Fails unless the index has just the values of the facts. With no checksums, that is the only way
/// to see damage to either.
pub(super) fn check_index(database: &Database) -> Result<(), Error> {
    let digest = |mention: (i64, i64, &str, i64)| FxBuildHasher.hash_one(mention);
    let of_facts = database.all(&format!("{SELECT} FROM fact {WITH_BLOCK}"), [], |row| {
        let Fact { id, shape, row } = read(row)?;
        let keys = (0..).zip(row.data().map(|it| key(it.value().as_ref())));
        Ok(keys.fold(0, |all, (position, key)| {
            all ^ digest((shape, position, &key, id))
        }))
    })?;
    let of_index = database.all("SELECT * FROM mention", [], |row| {
        Ok(digest((
            row.get(0)?,
            row.get(1)?,
            row.get_ref(2)?.as_str()?,
            row.get(3)?,
        )))
    })?;
    match of_facts.iter().chain(&of_index).fold(0, |all, it| all ^ it) {
        0 => Ok(()),
        _ => Err(database.damaged("its facts and their index disagree")),
    }
}

pub(super) fn insert(
    database: &Database,
    shape: i64,
    block: BlockId,
    row: &SavedRow,
) -> Result<(), Error> {
    let cells = serde_json::to_string(&row.values).expect("strings serialise");
    let sql = "INSERT INTO fact (shape, block, line, cells, sentence) VALUES (?, ?, ?, ?, ?)";
    let id = database.execute(
        sql,
        params![shape, block.sql(), row.line as i64, cells, row.sentence],
    )?;
    for (position, datum) in (0i64..).zip(row.data()) {
        if let Datum::Amount(_, unit) = datum {
            let sql =
                "INSERT INTO unit VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET facts = facts + 1";
            database.execute(sql, params![shape, unit])?;
        }
        database.execute(
            "INSERT INTO mention VALUES (?, ?, ?, ?)",
            params![shape, position, key(datum.value().as_ref()), id],
        )?;
    }
    Ok(())
}

pub(super) fn delete(database: &Database, fact: &Fact) -> Result<(), Error> {
    for (position, datum) in (0i64..).zip(fact.row.data()) {
        if let Datum::Amount(_, unit) = datum {
            database.execute(
                "UPDATE unit SET facts = facts - 1 WHERE shape = ? AND unit = ?",
                params![fact.shape, unit],
            )?;
        }
        let sql = "DELETE FROM mention WHERE shape = ? AND position = ? AND value = ? AND fact = ?";
        database.execute(
            sql,
            params![fact.shape, position, key(datum.value().as_ref()), fact.id],
        )?;
    }
    database
        .execute("DELETE FROM fact WHERE id = ?", [fact.id])
        .map(drop)
}

pub(super) fn of_block(database: &Database, block: BlockId) -> Result<Vec<Fact>, Error> {
    database.all(
        &format!("{SELECT} FROM fact {WITH_BLOCK} WHERE fact.block = ?"),
        [block.sql()],
        read,
    )
}

/// The facts of a shape that have the known values, or `None` if finding them takes more than
/// `limit` rows.
pub(super) fn matching(
    database: &Database,
    shape: i64,
    pattern: &[Option<Value>],
    limit: i64,
) -> Result<Option<Vec<Fact>>, Error> {
    let known = (0i64..)
        .zip(pattern)
        .filter_map(|(position, value)| Some((position, key(Some(value.as_ref()?)))));
    let known: Vec<_> = known.collect();
    let from = format!(
        "{SELECT} FROM mention CROSS JOIN fact ON fact.id = mention.fact {WITH_BLOCK} \
         WHERE mention.shape = ? AND position = ?"
    );
    let mut found = match rarest(database, shape, &known)? {
        Some((position, value)) => database.all(
            &format!("{from} AND value = ? LIMIT ?"),
            params![shape, position, value, limit],
            read,
        )?,
        None => database.all(&format!("{from} LIMIT ?"), params![shape, 0, limit], read)?,
    };
    if found.len() as i64 == limit {
        return Ok(None);
    }
    found.retain(|fact| fact.fits(pattern));
    Ok(Some(found))
}

/// One fact for each of the first `limit` different values of a position, from `least` on.
pub(super) fn with_distinct_values(
    database: &Database,
    (shape, position): (i64, i64),
    least: &str,
    limit: i64,
) -> Result<Vec<Fact>, Error> {
    let mention = "FROM mention WHERE shape = ?1 AND position = ?2 AND value";
    let sql = format!(
        "WITH RECURSIVE step(key) AS (SELECT (SELECT min(value) {mention} >= ?3) UNION ALL \
         SELECT (SELECT min(value) {mention} > key) FROM step WHERE key IS NOT NULL LIMIT ?4) \
         {SELECT} FROM step CROSS JOIN fact ON fact.id = (SELECT min(mention.fact) {mention} = key) \
         {WITH_BLOCK}"
    );
    database.all(&sql, params![shape, position, least, limit], read)
}

pub(super) fn is_mentioned(
    database: &Database,
    (shape, position): (i64, i64),
    value: &Value,
) -> Result<bool, Error> {
    let sql =
        "SELECT EXISTS (SELECT 1 FROM mention WHERE shape = ? AND position = ? AND value = ?)";
    database.one(sql, params![shape, position, key(Some(value))])
}

fn rarest<'a>(
    database: &Database,
    shape: i64,
    known: &'a [(i64, String)],
) -> Result<Option<&'a (i64, String)>, Error> {
    if known.len() < 2 {
        return Ok(known.first());
    }
    let sql = "SELECT count(*) FROM (SELECT 1 FROM mention WHERE shape = ? AND position = ? AND value = ? LIMIT ?)";
    let mut best = (i64::MAX, None);
    for candidate @ (position, value) in known {
        let count: i64 = database.one(sql, params![shape, position, value, MANY])?;
        if count < best.0 {
            best = (count, Some(candidate));
        }
    }
    Ok(best.1)
}

/// One spelling for equal values. Those that no cell can hold are spelt as an empty cell is.
pub(super) fn key(value: Option<&Value>) -> String {
    let datum = match value {
        Some(Value::Symbol(name)) => Datum::Name(name),
        Some(Value::Text(text)) => Datum::String(text),
        Some(Value::Number(number)) => Datum::Number(number.clone()),
        Some(Value::Quantity { amount, unit }) => Datum::Amount(amount.clone(), unit),
        Some(Value::Date(date)) => Datum::Date(*date),
        Some(Value::List(_) | Value::Set(_) | Value::Group(_) | Value::Unnamed { .. }) | None => {
            Datum::Empty
        }
    };
    datum.to_string()
}

fn read(row: &Row) -> rusqlite::Result<Fact> {
    let saved = SavedRow {
        file: Symbol::from(row.get_ref(2)?.as_str()?),
        line: row.get::<_, u32>(3)? as usize,
        values: json(row, 4)?,
        sentence: row.get(5)?,
    };
    Ok(Fact {
        id: row.get(0)?,
        shape: row.get(1)?,
        row: saved,
    })
}
