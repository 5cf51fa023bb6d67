//! Which file each block came from, so that a file is known however its path is spelt.

use std::path::{Component, Path, PathBuf};

use rusqlite::params;

use super::database::Database;
use crate::blocks::BlockId;
use crate::diagnostics::Error;

/// A store of any version can take this table, since a release that lacks it never looks at it.
const TABLE: &str =
    "CREATE TABLE IF NOT EXISTS origin (block INTEGER PRIMARY KEY, path TEXT NOT NULL) STRICT";

pub(super) struct Origins<'a> {
    database: &'a Database,
    /// Paths are kept as they lead from the store's folder, so a project can move with its store.
    folder: PathBuf,
}

impl<'a> Origins<'a> {
    /// The database must be open for writing.
    pub fn of(database: &'a Database, store: &Path) -> Result<Self, Error> {
        database.run(TABLE)?;
        let mut folder = store.canonicalize().unwrap_or_else(|_| store.to_owned());
        folder.pop();
        Ok(Self { database, folder })
    }

    /// Notes the file that a new block's name leads to, if there is one.
    pub fn record(&self, block: BlockId, name: &str) -> Result<(), Error> {
        let path = || {
            let (file, part) = file_and_part(Path::new("."), name)?;
            // A link keeps its own name, since it may lead to a newer file next time.
            let file = file.parent()?.canonicalize().ok()?.join(file.file_name()?);
            Some(format!("{}{part}", relative(&file, &self.folder).to_str()?))
        };
        if let Some(path) = path() {
            (self.database).execute(
                "INSERT INTO origin VALUES (?, ?)",
                params![block.sql(), path],
            )?;
        }
        Ok(())
    }

    pub fn forget_removed(&self) -> Result<(), Error> {
        (self.database).run("DELETE FROM origin WHERE block NOT IN (SELECT id FROM block)")
    }

    /// The blocks that have one of these names, or came from the file that one leads to.
    pub fn blocks_of(&self, names: &[String]) -> Result<Vec<BlockId>, Error> {
        let here = Path::new(".");
        let files = Vec::from_iter(names.iter().filter_map(|it| identity(here, it)));
        let is_named = |folder: &Path, path: &str| {
            identity(folder, path).is_some_and(|it| files.contains(&it))
        };
        let sql = "SELECT id, name, path FROM block LEFT JOIN origin ON origin.block = block.id";
        let mut blocks: Vec<(i64, String, Option<String>)> =
            (self.database).all(sql, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
        blocks.retain(|(_, name, path)| {
            names.contains(name)
                || match path {
                    Some(path) => is_named(&self.folder, path),
                    // Release 0.1.0 kept only the name.
                    None => is_named(here, name) || is_named(&self.folder, name),
                }
        });
        Ok(blocks
            .iter()
            .map(|it| BlockId(it.0.unsigned_abs()))
            .collect())
    }
}

/// It is equal for all names of one file, or of one `#PART` of a file.
fn identity(folder: &Path, name: &str) -> Option<(PathBuf, String)> {
    let (file, part) = file_and_part(folder, name)?;
    Some((file.canonicalize().ok()?, part.to_lowercase()))
}

/// A file may have a `#` in its own name.
fn file_and_part<'a>(folder: &Path, name: &'a str) -> Option<(PathBuf, &'a str)> {
    let ends = name.match_indices('#').map(|it| it.0);
    let splits = [name.len()]
        .into_iter()
        .chain(ends)
        .map(|at| name.split_at(at));
    splits
        .map(|(file, part)| (folder.join(file), part))
        .find(|it| it.0.is_file())
}

/// Both paths are canonical. One on another drive stays whole.
fn relative(file: &Path, folder: &Path) -> PathBuf {
    let pairs = file.components().zip(folder.components());
    match pairs.take_while(|(a, b)| a == b).count() {
        0 => file.to_owned(),
        shared => {
            let up = folder
                .components()
                .skip(shared)
                .map(|_| Component::ParentDir);
            up.chain(file.components().skip(shared)).collect()
        }
    }
}
