//! A Parquet file. Only the columns that are named are read.
//!
//! As in JSON, a dot reaches into a struct, and a list gives a row for each element.

mod leaf;
mod spelling;

use std::panic::{AssertUnwindSafe, catch_unwind};

use bytes::Bytes;
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::grid::positions_in;
use super::rows::{Provider, Rows, malformed, quote_row};
use crate::diagnostics::{Error, whole_file};
use leaf::{Batch, Fault, Leaf, leaves};

/// How many records of each column are in words at one time.
const RECORDS_AT_ONCE: usize = 8192;
/// How many rows the lists of one record may multiply out to.
const MAX_COMBINATIONS: usize = 1_000_000;

pub(super) struct File {
    name: String,
    bytes: Bytes,
}

type Reader = SerializedFileReader<Bytes>;

impl File {
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        Self {
            name: name.to_owned(),
            bytes: bytes.into(),
        }
    }

    fn with_reader<T>(
        &self,
        work: impl FnOnce(&Reader, &[Leaf]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        // The library trusts some of the sizes that a file gives.
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let reader = Reader::new(self.bytes.clone()).map_err(|it| self.unreadable(it))?;
            work(
                &reader,
                &leaves(reader.metadata().file_metadata().schema_descr()),
            )
        }));
        outcome.unwrap_or_else(|_| Err(self.unreadable("it is damaged")))
    }

    fn unreadable(&self, cause: impl std::fmt::Display) -> Error {
        Error::unreadable(&self.name, cause)
    }

    fn push_all(&self, reader: &Reader, wanted: &[&Leaf], rows: &mut Rows) -> Result<(), Error> {
        let mut line = 1;
        for group in 0..reader.num_row_groups() {
            let group = reader
                .get_row_group(group)
                .map_err(|it| self.unreadable(it))?;
            let columns = wanted.iter().map(|it| group.get_column_reader(it.position));
            let mut columns: Vec<_> = columns
                .collect::<Result<_, _>>()
                .map_err(|it| self.unreadable(it))?;
            let mut left =
                usize::try_from(group.metadata().num_rows()).map_err(|it| self.unreadable(it))?;
            while left > 0 {
                let count = left.min(RECORDS_AT_ONCE);
                let read = |(leaf, column): (&&Leaf, _)| {
                    leaf.read(column, count)
                        .map_err(|fault| self.failure(leaf, line, fault))
                };
                let batches: Vec<_> = wanted
                    .iter()
                    .zip(&mut columns)
                    .map(read)
                    .collect::<Result<_, _>>()?;
                for record in 0..count {
                    self.push_record(wanted, &batches, record, line + record, rows)?;
                }
                (line, left) = (line + count, left - count);
            }
        }
        Ok(())
    }

    /// The fields of one element of a list stay together, and different lists multiply.
    fn push_record(
        &self,
        wanted: &[&Leaf],
        batches: &[Batch],
        record: usize,
        line: usize,
        rows: &mut Rows,
    ) -> Result<(), Error> {
        let lengths = || batches.iter().map(|it| it.length(record));
        if lengths().all(|it| it == 1) {
            return rows.push(line, batches.iter().map(|it| it.cell(record, 0)));
        }
        let (mut strides, mut combinations) = (Vec::new(), 1usize);
        for (at, length) in lengths().enumerate() {
            let sibling = wanted[..at]
                .iter()
                .position(|it| it.list == wanted[at].list);
            strides.push(sibling.map_or(combinations, |it| strides[it]));
            combinations = combinations.saturating_mul(if sibling.is_some() { 1 } else { length });
        }
        if combinations > MAX_COMBINATIONS {
            let location = quote_row(&self.name, line, wanted.iter().map(|it| &*it.name), None);
            let message = "the lists of this row give over a million combinations";
            return Err(malformed(
                location,
                message,
                Some("give each list its own template"),
            ));
        }
        (0..combinations).try_for_each(|combination| {
            let cells = batches.iter().zip(&strides);
            rows.push(
                line,
                cells.map(|(it, stride)| it.cell(record, combination / stride % it.length(record))),
            )?;
            rows.continue_record_if(combination > 0);
            Ok(())
        })
    }

    fn failure(&self, leaf: &Leaf, first_line: usize, fault: Fault) -> Error {
        match fault {
            Fault::Damage(cause) => self.unreadable(cause),
            Fault::Value(record, what) => {
                let location = quote_row(
                    &self.name,
                    first_line + record,
                    [&*leaf.name].into_iter(),
                    None,
                );
                let help = "leave the column out of the template, or write it as text";
                malformed(
                    location,
                    format!("column `{}` holds {what}", leaf.name),
                    Some(help),
                )
            }
        }
    }
}

impl Provider for File {
    fn name(&self) -> &str {
        &self.name
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        self.with_reader(|reader, leaves| {
            let names = Vec::from_iter(leaves.iter().map(|it| it.name.clone()));
            let positions = positions_in(rows.columns(), &names, || whole_file(&self.name))?;
            match Vec::from_iter(positions.iter().map(|&it| &leaves[it])) {
                none if none.is_empty() => Ok(()),
                wanted => self.push_all(reader, &wanted, rows),
            }
        })
    }

    fn headings(&self) -> Result<Vec<String>, Error> {
        self.with_reader(|_, leaves| Ok(leaves.iter().map(|it| it.name.clone()).collect()))
    }
}
