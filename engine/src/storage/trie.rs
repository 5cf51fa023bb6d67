//! A set of rows of one width, sorted. Fixing the first column gives a trie of the other columns,
//! so the last column is a set of ids for each key.

use std::ops::Range;
use std::sync::Arc;

use prefetch_index::prefetch_index;

use super::Id;
use super::bitmap::Bitmap;
use super::packed::Packed;
use super::radix::Radix;

/// The cells that fit in a `Trie` itself.
const INLINE_CELLS: usize = 5;
/// The most rows that a flat trie of several columns grows to.
pub(super) const FLAT_ROWS: usize = 128;

#[derive(Clone, Debug)]
pub(crate) enum Trie {
    /// As `Flat`, with no allocation.
    Inline {
        rows: u8,
        used: u8,
        cells: [Id; INLINE_CELLS],
    },
    /// Sorted rows, stored column after column.
    Flat { rows: u32, cells: Arc<[Id]> },
    /// A dense single column. Never empty.
    Bitmap(Arc<Bitmap>),
    /// Never empty.
    Packed { first: Id, cells: Arc<[Id]> },
    /// Never empty.
    Radix(Arc<Radix>),
}

/// A trie, or the part of one that lies under some keys.
#[derive(Clone, Copy, Debug)]
pub(crate) enum View<'a> {
    Flat(Columns<'a>),
    Bitmap(&'a Arc<Bitmap>),
    Packed(Packed<'a>),
    Radix(&'a Arc<Radix>),
}

/// Adjacent rows of a flat trie, from some column on. Each column starts `stride` cells after the
/// one before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Columns<'a> {
    cells: &'a [Id],
    stride: u32,
    rows: u32,
}

impl Default for Trie {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Trie {
    pub const EMPTY: Self = Self::Inline {
        rows: 0,
        used: 0,
        cells: [0; INLINE_CELLS],
    };

    /// `cells` holds sorted, distinct rows, column after column.
    pub(super) fn flat(rows: usize, cells: &[Id]) -> Self {
        if cells.len() > INLINE_CELLS {
            return Self::Flat {
                rows: rows as u32,
                cells: cells.into(),
            };
        }
        Self::Inline {
            rows: rows as u8,
            used: cells.len() as u8,
            cells: std::array::from_fn(|at| cells.get(at).copied().unwrap_or(0)),
        }
    }

    pub fn of_row(row: &[Id]) -> Self {
        Self::flat(1, row)
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        let flat = |rows, cells| {
            let stride = rows;
            View::Flat(Columns {
                cells,
                stride,
                rows,
            })
        };
        match self {
            Self::Inline { rows, used, cells } => flat(u32::from(*rows), &cells[..*used as usize]),
            Self::Flat { rows, cells } => flat(*rows, cells),
            Self::Bitmap(bitmap) => View::Bitmap(bitmap),
            &Self::Packed { first, ref cells } => View::Packed(Packed { first, cells }),
            Self::Radix(radix) => View::Radix(radix),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Inline { rows, .. } => usize::from(*rows),
            Self::Flat { rows, .. } => *rows as usize,
            Self::Packed { .. } => self.view().len(),
            Self::Bitmap(bitmap) => bitmap.len(),
            Self::Radix(radix) => radix.size.rows,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Inline { rows: 0, .. })
    }

    /// About how much memory this takes, counting shared nodes as its own.
    pub fn bytes(&self) -> usize {
        const ALLOCATION: usize = 32;
        match self {
            Self::Inline { .. } => 0,
            Self::Flat { cells, .. } | Self::Packed { cells, .. } => {
                ALLOCATION + size_of_val(&**cells)
            }
            Self::Bitmap(bitmap) => 3 * ALLOCATION + 8 * bitmap.words(),
            Self::Radix(radix) => size_of::<Radix>() + radix.size.bytes,
        }
    }
}

impl<'a> View<'a> {
    pub const EMPTY: Self = Self::sorted(&[]);
    /// The one row of no columns.
    pub const UNIT: Self = Self::Flat(Columns {
        cells: &[],
        stride: 1,
        rows: 1,
    });

    /// The set of the first `len` of `ids`. A kernel may read past them, so as not to branch.
    #[inline]
    pub(super) fn prefix(ids: &'a [Id], len: usize) -> Self {
        Self::Flat(Columns {
            cells: ids,
            stride: ids.len() as u32,
            rows: len as u32,
        })
    }

    /// A single column of ascending ids.
    pub const fn sorted(ids: &'a [Id]) -> Self {
        Self::Flat(Columns {
            cells: ids,
            stride: ids.len() as u32,
            rows: ids.len() as u32,
        })
    }

    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Flat(columns) => columns.len(),
            Self::Packed(packed) => packed.len(),
            Self::Bitmap(bitmap) => bitmap.len(),
            Self::Radix(radix) => radix.size.rows,
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        matches!(self, Self::Flat(Columns { rows: 0, .. }))
    }

    /// The number of columns. It means nothing if there are no rows.
    #[inline]
    pub fn width(self) -> usize {
        match self {
            Self::Flat(columns) => columns.width(),
            Self::Bitmap(_) => 1,
            Self::Packed(_) => 2,
            Self::Radix(radix) => radix.width,
        }
    }

    /// The number of distinct ids in the first column.
    #[inline(always)]
    pub fn keys(self) -> usize {
        match self {
            Self::Flat(columns) if columns.is_last() => columns.len(),
            Self::Flat(columns) => columns.count_keys(),
            Self::Bitmap(bitmap) => bitmap.len(),
            Self::Packed(packed) => packed.keys(),
            Self::Radix(radix) => radix.size.keys,
        }
    }

    /// No id of the first column lies outside these. There must be a row.
    pub fn bounds(self) -> (Id, Id) {
        match self {
            Self::Flat(columns) => (columns.cells[0], columns.cells[columns.len() - 1]),
            Self::Bitmap(bitmap) => bitmap.bounds(),
            Self::Packed(packed) => packed.bounds(),
            Self::Radix(radix) => radix.bounds(),
        }
    }

    /// The rest of the rows that start with `key`.
    #[inline(always)]
    pub fn get(self, key: Id) -> Self {
        let Self::Radix(root) = self else {
            return self.get_here(key);
        };
        // Plain tests, since a jump through a table is slow to predict.
        let mut radix = &**root;
        loop {
            let Some(slot) = radix.slot(key) else {
                return Self::EMPTY;
            };
            if radix.is_leaf() {
                return slot.view();
            } else if let &Trie::Packed { first, ref cells } = slot {
                return Packed { first, cells }.get(key);
            } else if let Trie::Radix(below) = slot {
                radix = below;
            } else {
                return slot.view().get_here(key);
            }
        }
    }

    #[inline(always)]
    fn get_here(self, key: Id) -> Self {
        match self {
            Self::Flat(columns) => columns.get(key),
            Self::Bitmap(bitmap) if bitmap.contains(key) => Self::UNIT,
            Self::Packed(packed) => packed.get(key),
            Self::Bitmap(_) | Self::Radix(_) => Self::EMPTY,
        }
    }

    /// The rest of the rows that start with `prefix`.
    pub fn under(self, prefix: impl IntoIterator<Item = Id>) -> Self {
        prefix.into_iter().fold(self, Self::get)
    }

    /// The id and the rest of the only row, if there is one and it is at hand.
    #[inline(always)]
    pub fn only(self) -> Option<(Id, Self)> {
        match self {
            Self::Flat(columns) if columns.rows == 1 => {
                Some((columns.cells[0], Self::Flat(columns.rest())))
            }
            _ => None,
        }
    }

    pub fn to_trie(self) -> Trie {
        match self {
            Self::Flat(columns) if columns.is_empty() => Trie::EMPTY,
            Self::Flat(columns) => match columns.width() {
                0 => Trie::of_row(&[]),
                1 => Trie::of_sorted(columns.first()),
                width => Trie::tabulate(columns.len(), width, |row, at| columns.cell(row, at)),
            },
            Self::Bitmap(bitmap) => Trie::Bitmap(bitmap.clone()),
            Self::Packed(Packed { first, cells }) => Trie::Packed {
                first,
                cells: cells.into(),
            },
            Self::Radix(radix) => Trie::Radix(radix.clone()),
        }
    }
}

impl<'a> Columns<'a> {
    #[inline]
    pub fn len(self) -> usize {
        self.rows as usize
    }

    pub fn is_empty(self) -> bool {
        self.rows == 0
    }

    pub(super) fn width(self) -> usize {
        match self.is_last() {
            true => self.cells.len().min(1),
            false => self.cells.len().div_ceil(self.stride as usize),
        }
    }

    #[inline]
    pub(super) fn is_last(self) -> bool {
        self.cells.len() <= self.stride as usize
    }

    #[inline]
    pub fn first(self) -> &'a [Id] {
        &self.cells[..self.len()]
    }

    /// The first column and what follows it, cut to `N` cells if there are that many.
    #[inline]
    pub(super) fn padded<const N: usize>(self) -> Option<&'a [Id; N]> {
        self.cells.first_chunk().filter(|_| self.len() <= N)
    }

    /// Asks for the start and the middle of the first column.
    #[inline]
    pub(super) fn prefetch(self) {
        prefetch_index(self.cells, 0);
        prefetch_index(self.cells, self.len() / 2);
    }

    #[inline]
    pub(super) fn cell(self, row: usize, column: usize) -> Id {
        self.cells[column * self.stride as usize + row]
    }

    pub(super) fn column(self, column: usize) -> &'a [Id] {
        &self.cells[column * self.stride as usize..][..self.len()]
    }

    /// These rows, which must not be none.
    #[inline]
    pub(super) fn slice(self, rows: Range<usize>) -> Self {
        Self {
            cells: &self.cells[rows.start..],
            stride: self.stride,
            rows: rows.len() as u32,
        }
    }

    /// All but the first column, which must hold one id.
    #[inline]
    pub(super) fn rest(self) -> Self {
        let cells = self.cells.get(self.stride as usize..).unwrap_or_default();
        Self { cells, ..self }
    }

    #[inline(never)]
    fn count_keys(self) -> usize {
        let keys = self.first();
        let changes = keys.iter().zip(&keys[1..]).map(|(a, b)| u32::from(a != b));
        1 + changes.sum::<u32>() as usize
    }

    #[inline(never)]
    fn get(self, key: Id) -> View<'a> {
        let keys = self.first();
        let start = keys.partition_point(|&it| it < key);
        match keys[start..].iter().take_while(|&&it| it == key).count() {
            0 => View::EMPTY,
            rows => View::Flat(self.slice(start..start + rows).rest()),
        }
    }
}
