//! A table or query of an SQLite database. The database is opened for reading only.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};

use super::float::decimal;
use super::grid::positions_in;
use super::rows::{Cell, Provider, Rows};
use super::rows::{malformed, quote_row};
use crate::diagnostics::Error;
use crate::diagnostics::whole_file;

pub(super) struct Query {
    path: PathBuf,
    name: String,
    /// A table's name, or SQL.
    part: Option<String>,
}

impl Query {
    pub fn new(path: &Path, part: Option<&str>) -> Self {
        let name = match part {
            Some(table) if !table.contains(char::is_whitespace) => {
                format!("{}#{table}", path.display())
            }
            _ => path.display().to_string(),
        };
        Self {
            path: path.to_owned(),
            name,
            part: part.map(str::to_owned),
        }
    }

    fn sql(&self, database: &Connection) -> Result<String, Error> {
        let list = "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') \
                    AND name NOT GLOB 'sqlite_*' ORDER BY name";
        let tables: Vec<String> = database
            .prepare(list)
            .and_then(|mut list| list.query_map([], |row| row.get(0))?.collect())
            .map_err(|cause| self.failed(cause))?;
        let table = match (&self.part, &tables[..]) {
            (None, [only]) => Some(only),
            (None, _) => None,
            (Some(part), _) => tables.iter().find(|table| table.eq_ignore_ascii_case(part)),
        };
        let path = self.path.display();
        let message = match (table, &self.part) {
            (Some(table), _) => {
                return Ok(format!("SELECT * FROM \"{}\"", table.replace('"', "\"\"")));
            }
            (None, Some(sql)) if sql.trim().contains(char::is_whitespace) => {
                // SQLite would take a misspelt "column" for a string.
                let strings = DbConfig::SQLITE_DBCONFIG_DQS_DML;
                database
                    .set_db_config(strings, false)
                    .map_err(|cause| self.failed(cause))?;
                return Ok(sql.clone());
            }
            (None, Some(part)) => format!("`{path}` has no table `{part}`"),
            (None, None) => format!("`{path}` has {} tables", tables.len()),
        };
        let help = format!(
            "write `{path}#TABLE` or `{path}#SELECT …`; the tables are: {}",
            tables.join(", ")
        );
        Err(malformed(whole_file(&self.name), message, Some(&help)))
    }

    fn failed(&self, cause: rusqlite::Error) -> Error {
        Error::unreadable(&self.name, cause)
    }
}

impl Provider for Query {
    fn name(&self) -> &str {
        &self.name
    }

    fn headings(&self) -> Result<Vec<String>, Error> {
        let database = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY);
        let database = database.map_err(|cause| self.failed(cause))?;
        let query = database
            .prepare(&self.sql(&database)?)
            .map_err(|cause| self.failed(cause))?;
        Ok(query.column_names().map(str::to_owned).collect())
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        let failed = |cause| self.failed(cause);
        let database = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .map_err(failed)?;
        let mut query = database.prepare(&self.sql(&database)?).map_err(failed)?;
        if !query.readonly() {
            return Err(Error::usage(format!(
                "the query for `{}` must only read",
                self.name
            )));
        }
        let names: Vec<String> = query.column_names().map(str::to_owned).collect();
        let positions = positions_in(rows.columns(), &names, || whole_file(&self.name))?;
        rows.part = (self.part.clone()).filter(|it| it.contains(char::is_whitespace));
        let mut numerals = vec![String::new(); positions.len()];
        let (mut results, mut line) = (query.raw_query(), 0);
        while let Some(row) = results.next().map_err(failed)? {
            line += 1;
            for (&position, numeral) in positions.iter().zip(&mut numerals) {
                let refusal = |content: &str, help| {
                    let cells = names.iter().map(String::as_str);
                    let message = format!("column `{}` holds {content}", names[position]);
                    malformed(
                        quote_row(&self.name, line, cells, Some(position)),
                        message,
                        help,
                    )
                };
                numeral.clear();
                match row.get_ref_unwrap(position) {
                    ValueRef::Integer(number) => write!(numeral, "{number}"),
                    ValueRef::Real(number) if number.is_finite() => {
                        numeral.write_str(&decimal(number))
                    }
                    ValueRef::Null => continue,
                    value if value.as_str().is_ok() => continue,
                    ValueRef::Real(_) => return Err(refusal("an infinite number", None)),
                    ValueRef::Text(_) | ValueRef::Blob(_) => {
                        let help = "select `hex(…)` of it in a query";
                        return Err(refusal("bytes that are no text", Some(help)));
                    }
                }
                .expect("a string takes any text");
            }
            let cells = positions.iter().zip(&numerals).map(|(&position, numeral)| {
                row.get_ref_unwrap(position)
                    .as_str()
                    .map_or(Cell::Number(numeral), Cell::Text)
            });
            rows.push(line, cells)?;
        }
        Ok(())
    }
}
