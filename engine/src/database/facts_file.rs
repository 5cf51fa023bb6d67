//! Soufflé's fact files: a row on each line, with tabs between its fields and no quoting.

use std::fmt;
use std::io::{self, Read, Write};

use dashu::integer::IBig;
use rustc_hash::FxHashMap;

use super::{Database, Loader};
use crate::storage::{Id, Trie, View, inline_integer, is_inline};
use crate::value::{MAX_VALUE_BYTES, Value};

const BLOCK_BYTES: usize = 1 << 17;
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
        bytes: &[u8],
        columns: &[ColumnType],
        line: &mut usize,
    ) -> Result<(), FactsError> {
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
            let start = at;
            match column {
                ColumnType::Number => {
                    let mut integer = 0_i64;
                    while let digit @ 0..=9 = bytes.get(at)?.wrapping_sub(b'0') {
                        integer = integer.wrapping_mul(10).wrapping_add(digit.into());
                        at += 1;
                    }
                    (1..=18)
                        .contains(&(at - start))
                        .then(|| self.push_integer(integer))?;
                }
                ColumnType::Symbol => {
                    at += bytes[at..].iter().position(|&byte| byte <= b'\r')?;
                    self.push_symbol(&text[start..at]);
                }
            }
            at += match (index == last, &bytes[at..]) {
                (false, [b'\t', ..]) | (true, [b'\n', ..]) => 1,
                (true, [b'\r', b'\n', ..]) => 2,
                _ => return None,
            };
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

impl Database {
    /// Writes the rows as a fact file, in the order of their values. A symbol is written bare.
    pub fn write_facts(&self, relation: &str, out: &mut dyn Write) -> io::Result<()> {
        let Some(relation) = self.catalog.find(relation) else {
            return Ok(());
        };
        let (rows, arity) = (
            self.model.tables[relation].rows().view(),
            self.catalog.relation(relation).arity,
        );
        let mut writer = Writer {
            spellings: self.spellings(rows, arity),
            prefix: Vec::new(),
            block: Vec::new(),
            out,
        };
        match arity {
            _ if rows.is_empty() => {}
            0 => writer.block = [UNIT_ROW, b"\n"].concat(),
            _ => writer.write(rows, arity)?,
        }
        writer.out.write_all(&writer.block)
    }

    /// The rank and the text of each id, unless all are small integers, which need neither.
    fn spellings(&self, rows: View, arity: usize) -> FxHashMap<Id, (usize, String)> {
        let mut ids = Trie::EMPTY;
        (0..arity as u32).for_each(|column| ids.absorb(Trie::projection(rows, &[column])));
        let mut list = Vec::new();
        ids.view().append_keys(&mut list);
        if list.iter().all(|&id| is_inline(id)) {
            return FxHashMap::default();
        }
        let mut values: Vec<_> = list
            .iter()
            .map(|&id| (self.model.values.value(id), id))
            .collect();
        values.sort_unstable();
        let spell = |value: &Value| match value {
            Value::Symbol(name) => name.to_string(),
            _ => value.to_string(),
        };
        (values.iter().enumerate())
            .map(|(rank, (value, id))| (*id, (rank, spell(value))))
            .collect()
    }
}

struct Writer<'a> {
    spellings: FxHashMap<Id, (usize, String)>,
    /// The start of the line.
    prefix: Vec<u8>,
    block: Vec<u8>,
    out: &'a mut dyn Write,
}

impl Writer<'_> {
    fn write(&mut self, rows: View, columns: usize) -> io::Result<()> {
        if self.spellings.is_empty() {
            return rows.try_for_each(&mut |id, rest| self.write_under(id, rest, columns));
        }
        let mut entries = Vec::with_capacity(rows.keys());
        rows.for_each(|id, rest| entries.push((self.spellings[&id].0, id, rest)));
        entries.sort_unstable_by_key(|&(rank, ..)| rank);
        (entries.into_iter()).try_for_each(|(_, id, rest)| self.write_under(id, rest, columns))
    }

    fn write_under(&mut self, id: Id, rest: View, columns: usize) -> io::Result<()> {
        let start = self.prefix.len();
        match inline_integer(id) {
            Some(integer) => self
                .prefix
                .extend(itoa::Buffer::new().format(integer).as_bytes()),
            None => self.prefix.extend(self.spellings[&id].1.as_bytes()),
        }
        if columns > 1 {
            self.prefix.push(b'\t');
            self.write(rest, columns - 1)?;
        } else {
            self.block.extend_from_slice(&self.prefix);
            self.block.push(b'\n');
            if self.block.len() >= BLOCK_BYTES {
                self.out.write_all(&self.block)?;
                self.block.clear();
            }
        }
        self.prefix.truncate(start);
        Ok(())
    }
}
