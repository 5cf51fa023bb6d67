//! Soufflé's fact files: a row on each line, with tabs between its fields and no quoting.

mod integers;
mod read;
mod write;

use std::{fmt, io};

/// How the row of no columns is written.
const UNIT_ROW: &[u8] = b"()";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Number,
    Symbol,
}

#[derive(Debug)]
pub enum FactsError {
    Io(io::Error),
    /// Lines and columns start at 1, and columns count characters.
    Malformed {
        line: usize,
        column: usize,
        problem: Malformation,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Malformation {
    Fields { expected: usize, found: usize },
    NotAnInteger(String),
    NumberTooLong,
    NotUtf8,
}

impl fmt::Display for Malformation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fields { expected, found } => {
                let fields = if *found == 1 { "field" } else { "fields" };
                write!(
                    out,
                    "this row has {found} {fields} and should have {expected}"
                )
            }
            Self::NotAnInteger(field) if field.is_empty() => out.write_str("a number is missing"),
            Self::NotAnInteger(field) => write!(out, "`{field}` is not a whole number"),
            Self::NumberTooLong => out.write_str("this number has too many digits"),
            Self::NotUtf8 => out.write_str("this text is not UTF-8"),
        }
    }
}
