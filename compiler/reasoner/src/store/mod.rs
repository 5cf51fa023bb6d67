//! A knowledge base that lasts.
//!
//! Rules are loaded whole. Plain facts stay on disk as rows (`shape`, `facts`, `packs`), and a question or
//! change reads only those that it can depend on (`paging`).

mod checksums;
mod database;
mod facts;
#[cfg(feature = "wikidata")]
mod import;
mod origins;
mod pack_columns;
mod pack_reading;
mod pack_writing;
mod packs;
mod pager;
mod paging;
mod policy;
mod reach;
mod sample;
mod senses;
mod shape;
mod stored;
mod tables;
mod wikidata;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use crate::answers::Report;
use crate::blocks::BlockId;
use crate::diagnostics::Error;
use crate::knowledge::{Change, KnowledgeBase};
use crate::options::Options;
use database::{Access, Database};
use origins::Origins;
use stored::Stored;

#[cfg(feature = "wikidata")]
pub use import::Imported;
pub use wikidata::Sense;

/// A knowledge base in an SQLite file.
///
/// Each change is one transaction: after a crash it is there whole or not at all. Any number of
/// processes may read and write at once; writers take turns.
#[derive(Clone, Debug)]
pub struct Store {
    path: PathBuf,
    options: Options,
}

/// What a store keeps about a block.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoredBlock {
    /// Its number. No later block gets it again.
    pub id: BlockId,
    /// The name of its document or table.
    pub name: String,
    /// When it was added, as in `2031-03-10T09:30:00Z`.
    pub added: String,
    /// How many facts and rules it added.
    pub statements: u64,
}

impl Store {
    /// Opens a store that exists.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        Database::begin(path.as_ref(), Access::Read)?;
        Ok(Self {
            path: path.as_ref().to_owned(),
            options,
        })
    }

    /// Opens a store, or makes an empty one if there is no such file.
    pub fn open_or_create(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        if !path.as_ref().exists() {
            Database::begin(path.as_ref(), Access::Create)?;
        }
        Self::open(path, options)
    }

    /// Whether a file starts as a store, or any other SQLite database, does.
    pub fn is_store(path: impl AsRef<Path>) -> bool {
        crate::data::is_database(path.as_ref())
    }

    /// The store as it is now, and any contradiction that follows from it.
    ///
    /// Facts are read when a question needs them. A change to the result does not reach the store,
    /// nor a later change to the store the result.
    pub fn load(&self) -> Result<(KnowledgeBase, Report), Error> {
        let stored = Stored::load(self.begin(Access::Read)?, &self.options)?;
        let report = stored.standing_contradictions()?;
        Ok((stored.joined(), report))
    }

    /// Makes a change, or fails and leaves the file as it was.
    pub fn change(&self, change: Change) -> Result<Report, Error> {
        self.write(change, false)
    }

    /// Makes a change that also removes the earlier blocks of what it adds: those with the same
    /// name, and those from the same file, however the path to it was spelt.
    pub fn replace(&self, change: Change) -> Result<Report, Error> {
        self.write(change, true)
    }

    fn write(&self, mut change: Change, replaces: bool) -> Result<Report, Error> {
        let database = self.begin(Access::Write)?;
        let origins = Origins::of(&database, &self.path)?;
        if replaces {
            let earlier = origins.blocks_of(&change.block_names())?;
            change = earlier.into_iter().fold(change, Change::remove_block);
        }
        writing::change(Arc::clone(&database), &self.options, change, &origins)
    }

    /// The blocks, oldest first.
    pub fn blocks(&self) -> Result<Vec<StoredBlock>, Error> {
        let sql = "SELECT id, name, added, statements FROM block ORDER BY id";
        self.begin(Access::Read)?.all(sql, [], |row| {
            Ok(StoredBlock {
                id: BlockId(row.get::<_, i64>(0)?.unsigned_abs()),
                name: row.get(1)?,
                added: row.get(2)?,
                statements: row.get::<_, i64>(3)?.unsigned_abs(),
            })
        })
    }

    /// The text that a block was made from, or its table's template, as it was added.
    pub fn source(&self, block: BlockId) -> Result<String, Error> {
        let texts = self
            .begin(Access::Read)?
            .column("SELECT text FROM source WHERE block = ?", [block.sql()])?;
        texts
            .into_iter()
            .next()
            .ok_or_else(|| Error::usage(format!("there is no block {block}")))
    }

    /// The Wikidata entities that carry a label: properties first, then items by rising id.
    pub fn senses(&self, label: &str) -> Result<Vec<Sense>, Error> {
        wikidata::senses(&*self.begin(Access::Read)?, label)
    }

    fn begin(&self, access: Access) -> Result<Arc<Database>, Error> {
        Database::begin(&self.path, access).map(Arc::new)
    }
}

impl BlockId {
    fn sql(self) -> i64 {
        self.0.cast_signed()
    }
}
