//! Finds facts in a pack.

use acec_engine::Value;
use rusqlite::{Row, params};

use super::database::{Database, json};
use super::facts::{Fact, MANY, key};
use super::packs::{END_OF_ROW, END_OF_VALUE, Filler, Projection, entry, fact_id, hash};
use crate::data::{Datum, SavedRow};
use crate::diagnostics::Error;

/// Some rows of a pack, and the number of the first.
type Record = (u32, Vec<u8>);

impl Projection {
    /// The facts that have the known values, or `None` if finding them takes `limit` rows or more.
    pub fn matching(
        &self,
        database: &Database,
        pattern: &[Option<Value>],
        limit: i64,
    ) -> Result<Option<Vec<Fact>>, Error> {
        let mut known = Vec::new();
        for (filler, value) in self.layout.fillers.iter().zip(pattern) {
            let Some(value) = value else { continue };
            match filler {
                Filler::Column(position) => known.push((*position, hash(&key(Some(value))))),
                Filler::Fixed(own)
                    if Datum::parse(own).and_then(Datum::value).as_ref() == Some(value) => {}
                Filler::Fixed(_) => return Ok(Some(Vec::new())),
            }
        }
        if known.is_empty() {
            return (self.facts < limit).then(|| self.all(database)).transpose();
        }
        let rows = self.rows_of_rarest(database, &known, limit)?;
        if rows.len() as i64 >= limit {
            return Ok(None);
        }
        let mut found = self.facts_in(database, rows)?;
        found.retain(|fact| fact.fits(pattern));
        Ok(Some(found))
    }

    pub fn all(&self, database: &Database) -> Result<Vec<Fact>, Error> {
        let sql = "SELECT row FROM omission WHERE projection = ? ORDER BY row";
        let omitted: Vec<u32> = database.column(sql, [self.id])?;
        let (mut facts, sql) = (
            Vec::new(),
            "SELECT first, rows FROM pack_rows WHERE pack = ? ORDER BY first",
        );
        for (first, bytes) in database.all(sql, [self.pack], record)? {
            for (number, row) in (first..).zip(rows_of(&bytes)) {
                if omitted.binary_search(&number).is_err() {
                    facts.extend(self.fact(database, number, row)?);
                }
            }
        }
        Ok(facts)
    }

    /// Facts that show every sort of value of each cell, and all of its few values.
    pub fn sample(&self, database: &Database) -> Result<Vec<Fact>, Error> {
        let sql = "SELECT sample FROM projection WHERE id = ?";
        let samples: Vec<Vec<u32>> = database.all(sql, [self.id], |row| json(row, 0))?;
        self.facts_in(database, samples.concat())
    }

    /// `known` has the position and the hash of some values.
    fn rows_of_rarest(
        &self,
        database: &Database,
        known: &[(usize, u32)],
        limit: i64,
    ) -> Result<Vec<u32>, Error> {
        let mut most = if known.len() == 1 { limit } else { MANY };
        loop {
            for &value in known {
                let rows = self.rows_with(database, value, most)?;
                let is_last_try = most >= limit && known.last() == Some(&value);
                if (rows.len() as i64) < most || is_last_try {
                    return Ok(rows);
                }
            }
            most = most.saturating_mul(MANY).min(limit);
        }
    }

    /// The rising numbers of the rows with a hash at a position. It stops when it has `most`.
    fn rows_with(
        &self,
        database: &Database,
        (position, hash): (usize, u32),
        most: i64,
    ) -> Result<Vec<u32>, Error> {
        let sql = "SELECT entries FROM pack_index WHERE pack = ? AND position = ? AND last >= ? ORDER BY last LIMIT 1";
        let (mut rows, mut least, greatest) = (Vec::new(), entry(hash, 0), entry(hash, u32::MAX));
        while (rows.len() as i64) < most {
            let runs: Vec<Vec<u8>> =
                database.column(sql, params![self.pack, position as i64, least])?;
            let entries = runs.first().map_or(&[][..], |it| it.as_chunks().0);
            let start = entries.partition_point(|it| i64::from_le_bytes(*it) < least);
            let end = entries.partition_point(|it| i64::from_le_bytes(*it) <= greatest);
            rows.extend(
                entries[start..end.max(start)]
                    .iter()
                    .map(|it| i64::from_le_bytes(*it) as u32),
            );
            match entries.last().map(|it| i64::from_le_bytes(*it)) {
                Some(last) if (least..greatest).contains(&last) => least = last + 1,
                _ => break,
            }
        }
        Ok(rows)
    }

    /// `rows` are rising.
    fn facts_in(&self, database: &Database, rows: Vec<u32>) -> Result<Vec<Fact>, Error> {
        let (mut facts, mut pending) = (Vec::new(), &rows[..]);
        while let Some(&next) = pending.first() {
            let sql = "SELECT first, rows FROM pack_rows WHERE pack = ? AND first <= ? ORDER BY first DESC LIMIT 1";
            let (first, bytes) = database
                .all(sql, params![self.pack, next], record)?
                .pop()
                .unwrap_or_default();
            for (number, row) in (first..).zip(rows_of(&bytes)) {
                match pending.split_first() {
                    Some((&wanted, rest)) if wanted == number => pending = rest,
                    Some(_) => continue,
                    None => break,
                }
                let sql = "SELECT EXISTS (SELECT 1 FROM omission WHERE projection = ? AND row = ?)";
                if !(self.has_omissions && database.one(sql, params![self.id, number])?) {
                    facts.extend(self.fact(database, number, row)?);
                }
            }
            if pending.first() == Some(&next) {
                return Err(database.damaged("a row of a table is missing"));
            }
        }
        Ok(facts)
    }

    /// `None` if all its values are empty.
    fn fact(&self, database: &Database, number: u32, row: &[u8]) -> Result<Option<Fact>, Error> {
        let field = |at: usize| str::from_utf8(row.split(|it| *it == END_OF_VALUE).nth(at)?).ok();
        let value = |filler: &Filler| match filler {
            Filler::Column(position) => field(position + 1).map(str::to_owned),
            Filler::Fixed(value) => Some(value.clone()),
        };
        let read = || {
            Some(SavedRow {
                file: self.file.clone(),
                line: field(0)?.parse().ok()?,
                values: self
                    .layout
                    .fillers
                    .iter()
                    .map(value)
                    .collect::<Option<_>>()?,
                sentence: None,
            })
        };
        let row = read().ok_or_else(|| database.damaged("a row of a table does not read back"))?;
        Ok(row.values.iter().any(|it| !it.is_empty()).then(|| Fact {
            id: fact_id(self.id, number),
            shape: self.shape,
            row,
        }))
    }
}

fn record(row: &Row) -> rusqlite::Result<Record> {
    Ok((row.get(0)?, row.get(1)?))
}

fn rows_of(record: &[u8]) -> impl Iterator<Item = &[u8]> {
    record.split_inclusive(|it| *it == END_OF_ROW)
}
