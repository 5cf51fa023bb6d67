//! Writing a fact file.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::UNIT_ROW;
use crate::database::Database;
use crate::storage::{Id, Trie, View, inline_integer, is_inline};
use crate::value::Value;

const BLOCK_BYTES: usize = 1 << 17;

impl Database {
    /// Writes the rows as a fact file, in the order of their values. A symbol is written bare.
    pub fn write_facts(&self, relation: &str, out: &mut dyn Write) -> io::Result<()> {
        let Some(relation) = self.catalog.find(relation) else {
            return Ok(());
        };
        let layout = self.catalog.relation(relation);
        let arity = layout.arity;
        let places = Vec::from_iter((0..arity).map(|it| layout.place(it)));
        let rows = self.model.tables[relation].ordered(&places);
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
