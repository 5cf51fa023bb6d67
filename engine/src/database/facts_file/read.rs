//! Reading a fact file.

use std::io::Read;

use dashu::integer::IBig;

use super::integers::{leading_integer, read_integer_rows, separator};
use super::{ColumnType, FactsError, Malformation, UNIT_ROW};
use crate::database::Loader;
use crate::value::{MAX_VALUE_BYTES, Value};

const BLOCK_BYTES: usize = 1 << 19;

impl Loader<'_> {
    /// Pushes the rows of a fact file. `columns` has a type for each column of the relation.
    pub fn read_facts(
        &mut self,
        mut input: impl Read,
        columns: &[ColumnType],
    ) -> Result<(), FactsError> {
        assert_eq!(columns.len(), self.arity, "each column has a type");
        let mut buffer = Vec::with_capacity(2 * BLOCK_BYTES);
        let mut line = 1;
        loop {
            let kept = buffer.len();
            let mut block = input.by_ref().take(BLOCK_BYTES as u64);
            if block.read_to_end(&mut buffer).map_err(FactsError::Io)? == 0 {
                return self.push_lines(&buffer, columns, &mut line);
            }
            if let Some(last) = buffer[kept..].iter().rposition(|&byte| byte == b'\n') {
                self.push_lines(&buffer[..=kept + last], columns, &mut line)?;
                buffer.drain(..=kept + last);
            }
        }
    }

    fn push_lines(
        &mut self,
        mut bytes: &[u8],
        columns: &[ColumnType],
        line: &mut usize,
    ) -> Result<(), FactsError> {
        if self.arity > 0 && !columns.contains(&ColumnType::Symbol) {
            let (cells, before) = (&mut self.cells, bytes);
            let pushed = cells.len();
            let read = || read_integer_rows(before, columns.len(), cells);
            bytes = self.database.workers.run(before.len() / 8, read);
            *line += (self.cells.len() - pushed) / self.arity;
        }
        let (mut text, is_valid) = match str::from_utf8(bytes) {
            Ok(text) => (text, true),
            Err(_) => (
                bytes.utf8_chunks().next().map_or("", |it| it.valid()),
                false,
            ),
        };
        let broken = (!is_valid).then(|| {
            let start;
            (text, start) = text.split_at(text.rfind('\n').map_or(0, |at| at + 1));
            start
        });
        while !text.is_empty() {
            let pushed = self.cells.len();
            text = self.push_plain_row(text, columns).map_or_else(
                || {
                    self.cells.truncate(pushed);
                    self.push_row(text, columns, *line)
                },
                Ok,
            )?;
            *line += 1;
        }
        broken.map_or(Ok(()), |start| {
            Err(malformed(*line, start, Malformation::NotUtf8))
        })
    }

    /// The fast way, for a well-formed row with short numbers. Returns the text after it.
    #[inline]
    fn push_plain_row<'t>(&mut self, text: &'t str, columns: &[ColumnType]) -> Option<&'t str> {
        let (bytes, mut at) = (text.as_bytes(), 0);
        let last = columns.len().checked_sub(1)?;
        for (index, column) in columns.iter().enumerate() {
            match column {
                ColumnType::Number => {
                    let (integer, digits) = leading_integer(bytes.get(at..)?)?;
                    self.push_integer(integer);
                    at += digits;
                }
                ColumnType::Symbol => {
                    let start = at;
                    at += bytes[at..].iter().position(|&byte| byte <= b'\r')?;
                    self.push_symbol(&text[start..at]);
                }
            }
            at += separator(&bytes[at..], index == last)?;
        }
        text.get(at..)
    }

    /// Returns the text after the row.
    fn push_row<'t>(
        &mut self,
        text: &'t str,
        columns: &[ColumnType],
        line: usize,
    ) -> Result<&'t str, FactsError> {
        let (row, rest) = match text.split_once('\n') {
            Some((row, rest)) => (row.strip_suffix('\r').unwrap_or(row), rest),
            None => (text, ""),
        };
        if columns.is_empty() && (row.is_empty() || row.as_bytes() == UNIT_ROW) {
            self.has_unit = true;
            return Ok(rest);
        }
        let (expected, found) = (columns.len(), row.split('\t').count());
        if found != expected {
            let fields = row.split_inclusive('\t').take(expected);
            let before = &row[..fields.map(str::len).sum()];
            return Err(malformed(
                line,
                before,
                Malformation::Fields { expected, found },
            ));
        }
        let mut start = 0;
        for (field, column) in row.split('\t').zip(columns) {
            match column {
                ColumnType::Symbol => self.push_symbol(field),
                ColumnType::Number => {
                    (self.push_number(field))
                        .map_err(|problem| malformed(line, &row[..start], problem))?;
                }
            }
            start += field.len() + 1;
        }
        Ok(rest)
    }

    fn push_number(&mut self, field: &str) -> Result<(), Malformation> {
        if let Ok(integer) = field.parse() {
            self.push_integer(integer);
            return Ok(());
        }
        let digits = field.strip_prefix(['-', '+']).unwrap_or(field);
        let not_an_integer = || Malformation::NotAnInteger(field.chars().take(40).collect());
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not_an_integer());
        } else if digits.len() > 3 * MAX_VALUE_BYTES {
            return Err(Malformation::NumberTooLong);
        }
        let integer: IBig = field.parse().map_err(|_| not_an_integer())?;
        self.push_value(&Value::Number(integer.into()));
        Ok(())
    }
}

/// `before` is the line up to the fault.
fn malformed(line: usize, before: &str, problem: Malformation) -> FactsError {
    FactsError::Malformed {
        line,
        column: before.chars().count() + 1,
        problem,
    }
}
