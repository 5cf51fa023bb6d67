//! The cells of a table, a column at a time. Equal cells of a block of rows share an entry, so what
//! depends only on a cell's text is worked out once for all of them.

use std::ops::Range;

use super::cells::is_plain_name;
use super::plain::Plain;
use super::repeats::{Key, Repeats};
use super::rows::Cell;
use crate::reading::decode::normalise;

const BLOCK_ROWS: usize = u16::MAX as usize;
pub(super) const BATCH_ROWS: usize = 256;
/// A block ends once it has this much text, and no row or batch may have more. So offsets fit in 32 bits,
/// even if normalising makes a text three times as long.
pub(super) const MAX_BYTES: usize = 1 << 29;
/// If hardly any of so many cells is a repeat, the rest of the block are not searched for.
const TRIAL_ROWS: usize = 2048;

#[derive(Default)]
pub(super) struct Columns {
    blocks: Vec<Block>,
    /// Finds the entries of each column of the last block. Empty once that block is closed.
    finders: Vec<Option<Repeats>>,
    last_block_bytes: usize,
}

struct Block {
    rows: Range<usize>,
    columns: Vec<Column>,
}

/// One column of a block.
#[derive(Default)]
pub(super) struct Column {
    text: String,
    /// In the order in which they first occur. Two may have the same text.
    entries: Vec<Entry>,
    /// The entry of each row.
    cells: Vec<u16>,
    /// The kinds of its entries, a bit for each.
    kinds: u8,
}

#[derive(Clone, Copy)]
struct Entry {
    end: u32,
    first_row: u16,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Identifier = 1,
    Decimal = 2,
    Date = 4,
    /// Any other name that is one word.
    PlainName = 8,
    Text = 16,
    Number = 32,
}

/// Kinds of cells that a pass has no need to see.
#[derive(Clone, Copy)]
pub(super) struct Skipped(u8);

impl Skipped {
    pub const NONE: Self = Self(0);
    pub const IDENTIFIERS: Self = Self(Kind::Identifier as u8);
    pub const DECIMALS: Self = Self(Kind::Decimal as u8);
    /// Those that are `Plain`.
    pub const PLAIN: Self = Self(Kind::Identifier as u8 | Kind::Decimal as u8 | Kind::Date as u8);

    #[inline]
    fn has(self, kinds: u8) -> bool {
        kinds & !self.0 == 0
    }
}

/// Equal cells of one column.
#[derive(Clone, Copy)]
pub(super) struct Alike<'a> {
    /// The first row that has them.
    pub row: usize,
    column: &'a Column,
    entry: usize,
}

impl<'a> Alike<'a> {
    #[inline]
    fn kind(self) -> Kind {
        self.column.entries[self.entry].kind
    }

    #[inline]
    pub fn cell(self) -> Cell<'a> {
        match self.column.text(self.entry) {
            "" => Cell::Empty,
            text if self.kind() == Kind::Number => Cell::Number(text),
            text => Cell::Text(text),
        }
    }

    /// The text, if it is a name just as it stands.
    #[inline]
    pub fn plain_name(self) -> Option<&'a str> {
        matches!(self.kind(), Kind::Identifier | Kind::PlainName)
            .then(|| self.column.text(self.entry))
    }

    #[inline]
    pub fn is_plain(self) -> bool {
        Skipped::PLAIN.has(self.kind() as u8)
    }

    #[inline(always)]
    pub fn plain(self) -> Option<Plain<'a>> {
        let text = self.column.text(self.entry);
        match self.kind() {
            Kind::Identifier => Some(Plain::Identifier(text)),
            Kind::Decimal | Kind::Number => Plain::decimal(text),
            Kind::Date => Plain::date(text),
            Kind::PlainName | Kind::Text => None,
        }
    }
}

impl Column {
    #[inline]
    fn span(&self, entry: usize) -> Range<usize> {
        let start = entry.checked_sub(1).map_or(0, |it| self.entries[it].end);
        start as usize..self.entries[entry].end as usize
    }

    #[inline(always)]
    fn text(&self, entry: usize) -> &str {
        &self.text[self.span(entry)]
    }

    /// The entries, if the block starts at this row.
    #[inline]
    pub fn distinct(&self, start: usize, skipped: Skipped) -> impl Iterator<Item = Alike<'_>> {
        let entries = if skipped.has(self.kinds) {
            &[]
        } else {
            &self.entries[..]
        };
        let entries = entries
            .iter()
            .enumerate()
            .filter(move |it| !skipped.has(it.1.kind as u8));
        entries.map(move |(entry, it)| Alike {
            row: start + usize::from(it.first_row),
            column: self,
            entry,
        })
    }

    /// For each row, the place of its entry among `distinct`.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, finder: &mut Option<Repeats>) {
        let has_text = |entry: u16| self.text(entry.into()) == cell.text();
        match finder
            .as_ref()
            .and_then(|it| it.find(key_of(cell), has_text))
        {
            Some(entry) => self.cells.push(entry),
            None => self.push_new(cell, finder),
        }
    }

    fn push_new(&mut self, cell: Cell, finder: &mut Option<Repeats>) {
        let text = cell.text();
        let kind = match (cell, Plain::of(text)) {
            (Cell::Number(_), _) => Kind::Number,
            (_, Some(Plain::Identifier(_))) => Kind::Identifier,
            (_, Some(Plain::Decimal { .. })) => Kind::Decimal,
            (_, Some(Plain::Date(_))) => Kind::Date,
            _ if is_plain_name(text) => Kind::PlainName,
            _ => match normalise(text).trim() {
                tidy if tidy != text => return self.push(Cell::Text(tidy), finder),
                _ => Kind::Text,
            },
        };
        let entry = self.entries.len() as u16;
        self.text.push_str(text);
        self.entries.push(Entry {
            end: self.text.len() as u32,
            first_row: self.cells.len() as u16,
            kind,
        });
        self.cells.push(entry);
        self.kinds |= kind as u8;
        if self.entries.len() == TRIAL_ROWS && self.cells.len() < TRIAL_ROWS + TRIAL_ROWS / 64 {
            *finder = None;
        }
        if let Some(finder) = finder {
            finder.add(key_of(cell));
        }
    }
}

#[inline(always)]
fn key_of(cell: Cell) -> Key {
    Key::of(cell.text().as_bytes(), matches!(cell, Cell::Number(_)))
}

impl Columns {
    pub fn len(&self) -> usize {
        self.blocks.last().map_or(0, |it| it.rows.end)
    }

    /// Each row must have as many cells as the first, and at most `MAX_BYTES` of text.
    pub fn push(&mut self, row: &[Cell]) {
        let columns = self.open(1, row.len(), row.iter().map(|it| it.text().len()).sum());
        (columns.zip(row)).for_each(|((column, finder), &cell)| column.push(cell, finder));
    }

    /// Takes the fields at `positions` of some rows of `width` fields, which are at most
    /// `BATCH_ROWS` and lie within `bytes` of text. That is faster than one row after another.
    pub fn push_batch(&mut self, fields: &[&str], width: usize, positions: &[usize], bytes: usize) {
        let rows = fields.len() / width;
        if rows == 0 {
            return;
        }
        let mut guesses = [(0, false); BATCH_ROWS];
        for ((column, finder), &at) in self.open(rows, positions.len(), bytes).zip(positions) {
            let cell = |row: usize| Cell::Text(fields[row * width + at]);
            for (row, guess) in guesses[..rows].iter_mut().enumerate() {
                *guess = finder
                    .as_ref()
                    .map_or((0, false), |it| it.guess(key_of(cell(row))));
            }
            for (row, &(entry, is_right)) in guesses[..rows].iter().enumerate() {
                match is_right {
                    true => column.cells.push(entry),
                    false => column.push(cell(row), finder),
                }
            }
        }
    }

    /// The columns of a block that counts so many more rows, which they must now be given.
    fn open(
        &mut self,
        rows: usize,
        width: usize,
        bytes: usize,
    ) -> impl Iterator<Item = (&mut Column, &mut Option<Repeats>)> {
        let is_full =
            |it: &Block| it.rows.len() + rows > BLOCK_ROWS || self.last_block_bytes > MAX_BYTES;
        if self.finders.len() != width || self.blocks.last().is_none_or(is_full) {
            self.close();
            self.finders.resize(width, Some(Repeats::new()));
            self.blocks.push(Block {
                rows: self.len()..self.len(),
                columns: (0..width).map(|_| Column::default()).collect(),
            });
        }
        let block = self.blocks.last_mut().expect("a block is open");
        block.rows.end += rows;
        self.last_block_bytes += bytes;
        block.columns.iter_mut().zip(&mut self.finders)
    }

    /// Frees what only the adding of rows needs.
    pub fn close(&mut self) {
        (self.finders, self.last_block_bytes) = (Vec::new(), 0);
        for column in self
            .blocks
            .last_mut()
            .into_iter()
            .flat_map(|it| &mut it.columns)
        {
            column.text.shrink_to_fit();
            column.entries.shrink_to_fit();
            column.cells.shrink_to_fit();
        }
    }

    pub fn append(&mut self, later: Self) {
        self.close();
        let start = self.len();
        self.blocks.extend(later.blocks.into_iter().map(|it| Block {
            rows: start + it.rows.start..start + it.rows.end,
            ..it
        }));
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Alike<'_> {
        let block = &self.blocks[self.blocks.partition_point(|it| it.rows.end <= row)];
        let column = &block.columns[column];
        let entry = column.cells[row - block.rows.start].into();
        Alike { row, column, entry }
    }

    /// A column, block by block.
    pub fn blocks(&self, column: usize) -> impl Iterator<Item = (Range<usize>, &Column)> {
        (self.blocks.iter()).map(move |it| (it.rows.clone(), &it.columns[column]))
    }

    /// Each text of a column at least once, and first at its first row. The rows ascend.
    pub fn distinct(&self, column: usize, skipped: Skipped) -> impl Iterator<Item = Alike<'_>> {
        (self.blocks(column)).flat_map(move |(rows, it)| it.distinct(rows.start, skipped))
    }

    /// As `distinct`, with the number of rows that each stands for.
    pub fn counted(
        &self,
        column: usize,
        skipped: Skipped,
    ) -> impl Iterator<Item = (Alike<'_>, usize)> {
        let blocks = self
            .blocks(column)
            .filter(move |it| !skipped.has(it.1.kinds));
        blocks.flat_map(move |(rows, column)| {
            let mut counts = vec![0_u16; column.entries.len()];
            (column.cells.iter()).for_each(|&it| counts[usize::from(it)] += 1);
            (column.distinct(rows.start, skipped)).map(move |it| (it, counts[it.entry].into()))
        })
    }
}
