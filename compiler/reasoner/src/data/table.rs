//! A table, and which reader a file gets.

use std::path::Path;

use super::conventions::{Conventions, DateOrder, DecimalMark};
use super::delimited;
use super::json::{Notation, Records};
use super::rows::Provider;
use crate::diagnostics::Error;
use crate::reading::decode::decode;
use crate::reading::extension;

/// The first bytes of every SQLite database.
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// The first bytes of a ZIP archive (xlsx, ods) and of a compound file (xls).
const WORKBOOK_MAGIC: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
const PARQUET_MAGIC: &[u8] = b"PAR1";

/// Rows, and what each of them states.
pub struct Table {
    pub(crate) provider: Box<dyn Provider>,
    pub(crate) template: String,
    pub(crate) conventions: Conventions,
    /// A block's number, which keeps its rows apart from those of an earlier table of this name.
    pub(crate) edition: Option<u64>,
}

impl Table {
    /// The rows of a provider. `template` is ACE with a `{{column}}` wherever a value may stand.
    pub fn new(provider: impl Provider + 'static, template: &str) -> Self {
        Self {
            provider: Box::new(provider),
            template: template.to_owned(),
            conventions: Conventions::default(),
            edition: None,
        }
    }

    /// The rows of a CSV, TSV, `.facts`, JSON, JSON Lines, YAML, xlsx, Parquet or SQLite file.
    pub fn open(path: impl AsRef<Path>, template: &str) -> Result<Self, Error> {
        Self::open_file(path.as_ref(), None, template)
    }

    /// The rows of a part of a file: a workbook's sheet, a database's table or `SELECT` query, or
    /// the array at a JSON pointer.
    pub fn open_part(path: impl AsRef<Path>, part: &str, template: &str) -> Result<Self, Error> {
        Self::open_file(path.as_ref(), Some(part), template)
    }

    /// The rows of a file that is already in memory. A database cannot be read this way.
    pub fn decode(name: &str, bytes: Vec<u8>, template: &str) -> Result<Self, Error> {
        Self::decode_file(name, bytes, None, template)
    }

    /// The rows of a part of a file that is already in memory: a workbook's sheet, or the array at
    /// a JSON pointer.
    pub fn decode_part(
        name: &str,
        bytes: Vec<u8>,
        part: &str,
        template: &str,
    ) -> Result<Self, Error> {
        Self::decode_file(name, bytes, Some(part), template)
    }

    /// The name that messages and proofs give it.
    pub fn name(&self) -> &str {
        self.provider.name()
    }

    /// Settles the decimal mark. Without this, the cells of each column must show it.
    pub fn decimal_mark(mut self, mark: DecimalMark) -> Self {
        self.conventions.decimal_mark = Some(mark);
        self
    }

    /// Settles the order of day and month. Without this, the cells of each column must show it.
    pub fn date_order(mut self, order: DateOrder) -> Self {
        self.conventions.date_order = Some(order);
        self
    }

    fn open_file(path: &Path, part: Option<&str>, template: &str) -> Result<Self, Error> {
        let name = path.display().to_string();
        if is_database(path) {
            #[cfg(feature = "sqlite")]
            return Ok(Self::new(super::sqlite::Query::new(path, part), template));
            #[cfg(not(feature = "sqlite"))]
            return Err(Error::feature_missing(&name, "sqlite"));
        }
        let bytes = std::fs::read(path).map_err(|cause| Error::unreadable(&name, cause))?;
        Self::decode_file(&name, bytes, part, template)
    }

    fn decode_file(
        name: &str,
        bytes: Vec<u8>,
        part: Option<&str>,
        template: &str,
    ) -> Result<Self, Error> {
        if WORKBOOK_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
            #[cfg(feature = "xlsx")]
            return Ok(Self::new(
                super::workbook::Workbook::new(name, bytes, part),
                template,
            ));
            #[cfg(not(feature = "xlsx"))]
            return Err(Error::feature_missing(name, "xlsx"));
        }
        // A header may start with these letters too. A file that was cut short still starts with a page.
        if bytes
            .strip_prefix(PARQUET_MAGIC)
            .is_some_and(|it| it.ends_with(PARQUET_MAGIC) || it.starts_with(b"\x15"))
        {
            refuse_part(name, part)?;
            #[cfg(feature = "parquet")]
            return Ok(Self::new(super::parquet::File::new(name, bytes), template));
            #[cfg(not(feature = "parquet"))]
            return Err(Error::feature_missing(name, "parquet"));
        }
        let decoded = decode(name, bytes)?;
        let extension = extension(Path::new(name));
        let notation = match (extension.as_str(), decoded.text.trim_start()) {
            ("json", _) => Some(Notation::Json),
            ("jsonl" | "ndjson", _) => Some(Notation::JsonLines),
            ("yaml" | "yml", _) => Some(Notation::Yaml),
            ("csv" | "tsv" | "tab" | "facts", _) => None,
            (_, text) if text.starts_with("---\n") => Some(Notation::Yaml),
            (_, text) => text.starts_with(['[', '{']).then_some(Notation::Json),
        };
        if let Some(notation) = notation {
            return Ok(Self::new(
                Records::new(name, decoded, notation, part)?,
                template,
            ));
        }
        refuse_part(name, part)?;
        Ok(Self::new(
            delimited::Lines::new(name, decoded, &extension),
            template,
        ))
    }
}

fn refuse_part(name: &str, part: Option<&str>) -> Result<(), Error> {
    part.map_or(Ok(()), |part| {
        Err(Error::usage(format!(
            "`{name}` is one table, so it has no part `{part}`"
        )))
    })
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut table = f.debug_struct("Table");
        table
            .field("name", &self.provider.name())
            .field("template", &self.template);
        table.finish_non_exhaustive()
    }
}

/// Whether a file is an SQLite database, which only [`Table::open`] and [`Table::open_part`] read.
///
/// A pipe is none, and is left alone: it can be read only once.
pub fn is_database(path: impl AsRef<Path>) -> bool {
    use std::io::Read;
    let path = path.as_ref();
    let mut start = [0; SQLITE_MAGIC.len()];
    let read = |start: &mut [u8]| std::fs::File::open(path)?.read_exact(start);
    path.is_file() && read(&mut start).is_ok() && start == SQLITE_MAGIC
}
