//! The SQLite file behind a store.
//!
//! A store is in WAL mode: each connection sees one moment of it, and readers and the one writer
//! do not wait for each other.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, FileControl, MAIN_DB, OpenFlags, Params, Row, ffi};

use super::checksums::{self, PAGE_BYTES, SEAL_BYTES};
use crate::blocks::BlockId;
use crate::blocks::compiled::{bad_format, too_new};
use crate::diagnostics::Error;

/// "acec" in ASCII.
const APPLICATION_ID: i64 = 0x6163_6563;
pub(super) const ACE_VERSION: u32 = 1;
/// It has the tables of `policy.sql` too.
pub(super) const POLICY_VERSION: u32 = 2;
/// It has those tables even with no policy, the tables of packs, and a checksum on each page. Every
/// new store has this version, and no older store is given it.
const SEALED_VERSION: u32 = 3;
/// How long a writer waits for another, which may be importing a dump.
const PATIENCE: Duration = Duration::from_secs(3600);
/// Up to this size a store is checked whole before a write, and also before a read if it has no
/// checksums. Beyond it, only what is read is checked.
const CHECKED_BYTES: i64 = 8 << 20;
const CACHE_KIB: i64 = 64 << 10;

/// A connection inside a transaction. Dropping it rolls back what was not committed.
pub(super) struct Database {
    pub name: String,
    connection: Mutex<Connection>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
    /// Writes, and makes the file if there is none.
    Create,
}

impl Database {
    pub fn block_names(&self) -> Result<Vec<(BlockId, String)>, Error> {
        self.all("SELECT id, name FROM block", [], |row| {
            Ok((BlockId(row.get::<_, i64>(0)?.unsigned_abs()), row.get(1)?))
        })
    }

    pub fn begin(path: &Path, access: Access) -> Result<Self, Error> {
        let name = path.display().to_string();
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        if access == Access::Create {
            flags |= OpenFlags::SQLITE_OPEN_CREATE;
        } else {
            path.metadata()
                .map_err(|cause| Error::unreadable(&name, cause))?;
        }
        let connection = Connection::open_with_flags_and_vfs(path, flags, checksums::vfs())
            .map_err(|cause| failure(&name, cause))?;
        connection
            .busy_timeout(PATIENCE)
            .map_err(|cause| failure(&name, cause))?;
        let database = Self {
            name,
            connection: Mutex::new(connection),
        };
        database.run(&format!(
            "PRAGMA cache_size = -{CACHE_KIB}; PRAGMA trusted_schema = OFF"
        ))?;
        // A writer that was killed at its very start leaves a blank file.
        if database.is_blank()? {
            database.lay_out()?;
        }
        database.run(if access == Access::Read {
            "BEGIN"
        } else {
            "BEGIN IMMEDIATE"
        })?;
        database.check_format()?;
        if access != Access::Read {
            database.check_pages()?;
        }
        Ok(database)
    }

    pub fn commit(&self) -> Result<(), Error> {
        self.run("COMMIT")
    }

    fn is_blank(&self) -> Result<bool, Error> {
        let sql =
            "SELECT count(*) = 0 AND (SELECT * FROM pragma_application_id) = 0 FROM sqlite_schema";
        self.one(sql, [])
    }

    fn lay_out(&self) -> Result<(), Error> {
        // A change of journal mode fails at once, rather than waiting, if another is under way.
        let is_busy =
            |cause: &rusqlite::Error| cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy);
        if self.one::<i64>("PRAGMA page_count", [])? == 0 {
            self.run(&format!("PRAGMA page_size = {PAGE_BYTES}"))?;
            self.reserve(SEAL_BYTES as i32)?;
        }
        self.with(|connection| {
            loop {
                match connection.execute_batch("PRAGMA journal_mode = WAL") {
                    Err(cause) if is_busy(&cause) => std::thread::sleep(Duration::from_millis(2)),
                    result => return result,
                }
            }
        })?;
        self.run("BEGIN IMMEDIATE")?;
        if self.is_blank()? {
            self.run(include_str!("schema.sql"))?;
            // A blank file that another program made has no room for checksums.
            let mut version = ACE_VERSION;
            if self.has_seals()? {
                self.run(include_str!("policy.sql"))?;
                self.run(include_str!("packs.sql"))?;
                version = SEALED_VERSION;
            }
            self.run(&format!(
                "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}"
            ))?;
        }
        self.commit()
    }

    fn check_format(&self) -> Result<(), Error> {
        if self.one::<i64>("PRAGMA application_id", [])? != APPLICATION_ID {
            let message = format!(
                "`{}` is an SQLite database, but not a store of acec's",
                self.name
            );
            return Err(bad_format(
                &self.name,
                message,
                "to load its rows, use `--data` and `--as`",
            ));
        }
        match self.version()? {
            ACE_VERSION | POLICY_VERSION if !self.has_seals()? => Ok(()),
            SEALED_VERSION if self.has_seals()? => Ok(()),
            newer if newer > SEALED_VERSION => {
                Err(too_new(&self.name, newer.into(), SEALED_VERSION))
            }
            0 => Err(self.damaged("it has no format version")),
            _ => Err(self.damaged("its pages are not those of its format version")),
        }
    }

    /// Asks for so many bytes at the end of each page, unless that is negative. Returns how many
    /// there were.
    fn reserve(&self, mut bytes: i32) -> Result<i32, Error> {
        self.with(|it| it.file_control(Some(MAIN_DB), FileControl::ReserveBytes(&mut bytes)))?;
        Ok(bytes)
    }

    fn has_seals(&self) -> Result<bool, Error> {
        Ok(self.reserve(-1)? == SEAL_BYTES as i32)
    }

    /// Whether it has the newest format, with checksums and packs.
    pub fn is_sealed(&self) -> Result<bool, Error> {
        Ok(self.version()? == SEALED_VERSION)
    }

    pub fn version(&self) -> Result<u32, Error> {
        self.one("PRAGMA user_version", [])
    }

    /// Whether it is cheap to check whole.
    pub fn is_small(&self) -> Result<bool, Error> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        Ok(self.one::<i64>(sql, [])? <= CHECKED_BYTES)
    }

    pub fn check_pages(&self) -> Result<(), Error> {
        if !self.is_small()? || self.one::<String>("PRAGMA integrity_check(1)", [])? == "ok" {
            return Ok(());
        }
        Err(self.damaged("a page is malformed"))
    }

    pub fn damaged(&self, cause: &str) -> Error {
        damaged(&self.name, cause)
    }

    pub fn run(&self, sql: &str) -> Result<(), Error> {
        self.with(|connection| connection.execute_batch(sql))
    }

    /// Returns the id of the row that was inserted last.
    pub fn execute(&self, sql: &str, parameters: impl Params) -> Result<i64, Error> {
        self.with(|connection| {
            connection.prepare_cached(sql)?.execute(parameters)?;
            Ok(connection.last_insert_rowid())
        })
    }

    /// The first column of a query's only row.
    pub fn one<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        parameters: impl Params,
    ) -> Result<T, Error> {
        self.with(|connection| {
            connection
                .prepare_cached(sql)?
                .query_row(parameters, |row| row.get(0))
        })
    }

    /// The first column of each row.
    pub fn column<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        parameters: impl Params,
    ) -> Result<Vec<T>, Error> {
        self.all(sql, parameters, |row| row.get(0))
    }

    pub fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        self.with(|connection| {
            connection
                .prepare_cached(sql)?
                .query_map(parameters, read)?
                .collect()
        })
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        let connection: MutexGuard<_> = self
            .connection
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        work(&connection).map_err(|cause| failure(&self.name, cause))
    }
}

/// A column that holds JSON.
pub(super) fn json<T: serde::de::DeserializeOwned>(
    row: &Row,
    column: usize,
) -> rusqlite::Result<T> {
    let value = serde_json::from_str(row.get_ref(column)?.as_str()?);
    Ok(value.map_err(|cause| rusqlite::types::FromSqlError::Other(cause.into()))?)
}

fn failure(name: &str, cause: rusqlite::Error) -> Error {
    let unwritten = |cause| Error::unwritable(name, format!("{cause}; the store is as it was"));
    match cause.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => {
            let message = format!("`{name}` is not a store, or its start is damaged");
            bad_format(
                name,
                message,
                "the store comes first: `acec kb add STORE FILE`",
            )
        }
        _ if cause
            .sqlite_error()
            .is_some_and(|it| it.extended_code.get() == ffi::SQLITE_IOERR_DATA) =>
        {
            damaged(name, "a page does not match its checksum")
        }
        Some(ErrorCode::DiskFull) => unwritten("the disk is full"),
        Some(ErrorCode::SystemIoFailure) => unwritten("the disk is full or failing"),
        Some(ErrorCode::ReadOnly) => unwritten("it or its folder is read-only"),
        Some(ErrorCode::DatabaseBusy) => unwritten("another writer still holds it"),
        Some(ErrorCode::CannotOpen) => Error::unreadable(name, "it cannot be opened"),
        _ => damaged(name, &cause.to_string()),
    }
}

fn damaged(name: &str, cause: &str) -> Error {
    bad_format(
        name,
        format!("`{name}` is damaged: {cause}"),
        "restore it from a backup; it was left as it was",
    )
}
