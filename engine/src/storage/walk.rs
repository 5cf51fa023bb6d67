//! Visiting the keys and rows of a trie, in ascending order.

use std::convert::Infallible;

use super::bitmap::Bits;
use super::packed::Packed;
use super::radix::Radix;
use super::trie::Columns;
use super::{Id, View};

impl<'a> View<'a> {
    /// Visits each id of the first column, with the rest of its rows.
    #[inline]
    pub fn try_for_each<E>(
        self,
        visit: &mut impl FnMut(Id, Self) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Flat(columns) if columns.is_last() => {
                (columns.first().iter()).try_for_each(|&id| visit(id, Self::UNIT))
            }
            Self::Flat(columns) => {
                let mut start = 0;
                for run in columns.first().chunk_by(|a, b| a == b) {
                    let rows = columns.slice(start..start + run.len());
                    start += run.len();
                    visit(run[0], Self::Flat(rows.rest()))?;
                }
                Ok(())
            }
            Self::Bitmap(bitmap) => bitmap.iter().try_for_each(|id| visit(id, Self::UNIT)),
            Self::Packed(packed) => packed.entries().try_for_each(|(key, set)| visit(key, set)),
            Self::Radix(radix) => try_for_each_slot(radix, visit),
        }
    }

    pub fn for_each(self, mut visit: impl FnMut(Id, Self)) {
        let Ok(()) = self.try_for_each(&mut |key, rest| {
            visit(key, rest);
            Ok::<(), Infallible>(())
        });
    }

    /// Visits the distinct prefixes of `length` columns, each with the rest of its rows.
    pub fn for_each_prefix(self, length: usize, visit: &mut impl FnMut(&[Id], Self)) {
        fn descend<'a>(
            view: View<'a>,
            prefix: &mut [Id],
            column: usize,
            visit: &mut impl FnMut(&[Id], View<'a>),
        ) {
            view.for_each(|key, rest| {
                prefix[column] = key;
                match column + 1 == prefix.len() {
                    true => visit(prefix, rest),
                    false => descend(rest, prefix, column + 1, visit),
                }
            });
        }
        match length {
            _ if self.is_empty() => {}
            0 => visit(&[], self),
            _ => descend(self, &mut super::Order::from_elem(0, length), 0, visit),
        }
    }

    /// Appends the distinct ids of the first column.
    #[inline(always)]
    pub fn append_keys(self, ids: &mut Vec<Id>) {
        // A copy of fixed length needs neither a call nor a branch.
        if let Self::Flat(columns) = self
            && let Some(padded) = columns.padded::<8>().filter(|_| columns.is_last())
        {
            let len = ids.len() + columns.len();
            ids.extend_from_slice(padded);
            return ids.truncate(len);
        }
        self.append_many_keys(ids);
    }

    fn append_many_keys(self, ids: &mut Vec<Id>) {
        match self {
            Self::Flat(columns) if columns.is_last() => ids.extend_from_slice(columns.first()),
            Self::Flat(_) => self.for_each(|key, _| ids.push(key)),
            Self::Bitmap(bitmap) => bitmap.append_to(ids),
            Self::Packed(packed) => packed.append_keys(ids),
            Self::Radix(leaf) if leaf.is_leaf() => ids.extend(leaf.entries().map(|(key, _)| key)),
            Self::Radix(radix) => {
                (radix.entries()).for_each(|(_, slot)| slot.view().append_many_keys(ids))
            }
        }
    }

    /// The ids of a set, in `buffer` if they are not a list already.
    pub fn listed<'b>(self, buffer: &'b mut Vec<Id>) -> &'b [Id]
    where
        'a: 'b,
    {
        if let Self::Flat(columns) = self
            && columns.is_last()
        {
            return columns.first();
        }
        buffer.clear();
        self.append_keys(buffer);
        buffer
    }

    pub fn rows(self) -> Rows<'a> {
        Rows {
            row: Vec::new(),
            stack: vec![(0, Pending::of(self))],
        }
    }
}

fn try_for_each_slot<'a, E>(
    radix: &'a Radix,
    visit: &mut impl FnMut(Id, View<'a>) -> Result<(), E>,
) -> Result<(), E> {
    radix
        .entries()
        .try_for_each(|(key, slot)| match radix.is_leaf() {
            true => visit(key, slot.view()),
            false => slot.view().try_for_each(visit),
        })
}

/// The rows of a trie, found only as they are asked for.
pub(crate) struct Rows<'a> {
    row: Vec<Id>,
    /// What is left of each node on the path, and how many columns lie above it.
    stack: Vec<(usize, Pending<'a>)>,
}

enum Pending<'a> {
    Flat(Columns<'a>, usize),
    Bitmap(Bits<'a>),
    Packed(Packed<'a>, usize),
    Radix(&'a Radix, usize),
}

impl<'a> Pending<'a> {
    fn of(view: View<'a>) -> Self {
        match view {
            View::Flat(columns) => Self::Flat(columns, 0),
            View::Bitmap(bitmap) => Self::Bitmap(bitmap.iter()),
            View::Packed(packed) => Self::Packed(packed, 0),
            View::Radix(radix) => Self::Radix(radix, 0),
        }
    }
}

impl Rows<'_> {
    pub fn next_row(&mut self) -> Option<&[Id]> {
        loop {
            let (depth, pending) = self.stack.last_mut()?;
            self.row.truncate(*depth);
            match pending {
                Pending::Flat(columns, next) if *next < columns.len() => {
                    (self.row).extend((0..columns.width()).map(|at| columns.cell(*next, at)));
                    *next += 1;
                    return Some(&self.row);
                }
                Pending::Bitmap(bits) => {
                    if let Some(id) = bits.next() {
                        self.row.push(id);
                        return Some(&self.row);
                    }
                }
                Pending::Radix(radix, next) => {
                    let radix = *radix;
                    if let Some(gap) = radix.slots[*next..].iter().position(|it| !it.is_empty()) {
                        let index = *next + gap;
                        *next = index + 1;
                        if radix.is_leaf() {
                            self.row.push(radix.bounds().0 + index as Id);
                        }
                        let below = Pending::of(radix.slots[index].view());
                        self.stack.push((self.row.len(), below));
                        continue;
                    }
                }
                Pending::Packed(packed, next) if *next < packed.len() => {
                    self.row.extend(packed.row(*next));
                    *next += 1;
                    return Some(&self.row);
                }
                Pending::Flat(..) | Pending::Packed(..) => {}
            }
            self.stack.pop();
        }
    }
}
