//! Pairs whose keys share all but their low byte, and have small sets: one array of offsets and
//! ids. A lookup has no branch to mispredict, and a set needs no allocation of its own.

use std::ops::Range;

use super::set::merge_into;
use super::{Id, Trie, View, retain};

const SLOTS: usize = 256;
/// The cells are the offset of each slot's set, the end of the last, these two, and then the sets.
const KEYS_AT: usize = SLOTS + 1;
const EDITS_AT: usize = SLOTS + 2;
const HEADER: usize = SLOTS + 3;

/// Every edit copies the whole array, so one that is edited this often becomes a radix node.
const MOST_EDITS: Id = 48;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Packed<'a> {
    /// The key of slot 0.
    pub(super) first: Id,
    pub(super) cells: &'a [Id],
}

/// Whether so many pairs, with about `keys` keys from `low` to `high`, are best packed.
pub(super) fn suits(rows: usize, (low, high): (Id, Id), keys: impl FnOnce() -> usize) -> bool {
    (32..=4096).contains(&rows) && ((low ^ high) as usize) < SLOTS && rows <= 32 * keys()
}

impl<'a> Packed<'a> {
    pub(super) fn len(self) -> usize {
        self.cells.len() - HEADER
    }

    pub(super) fn keys(self) -> usize {
        self.cells[KEYS_AT] as usize
    }

    pub(super) fn bounds(self) -> (Id, Id) {
        (self.first, self.first + (SLOTS as Id - 1))
    }

    pub(super) fn is_worn(self) -> bool {
        self.cells[EDITS_AT] >= MOST_EDITS
    }

    #[inline]
    fn range(self, slot: usize) -> Range<usize> {
        self.cells[slot] as usize..self.cells[slot + 1] as usize
    }

    #[inline]
    fn set(self, slot: usize) -> View<'a> {
        let range = self.range(slot);
        View::prefix(&self.cells[range.start..], range.end - range.start)
    }

    #[inline]
    pub(super) fn get(self, key: Id) -> View<'a> {
        match key.wrapping_sub(self.first) as usize {
            slot @ ..SLOTS => self.set(slot),
            _ => View::EMPTY,
        }
    }

    /// A cell near the set of `key`. Reading it need not wait for the offset.
    pub(super) fn guess(self, key: Id) -> Id {
        self.cells[HEADER + key as usize % SLOTS * self.len() / SLOTS]
    }

    /// The keys that have a set, with it.
    pub(super) fn entries(self) -> impl Iterator<Item = (Id, View<'a>)> {
        // Listing the slots in use first spares the loop a branch that it could not predict.
        let (mut used, mut count) = ([0; SLOTS], 0);
        for (slot, ends) in self.cells[..=SLOTS].windows(2).enumerate() {
            used[count % SLOTS] = slot as u8;
            count += usize::from(ends[0] != ends[1]);
        }
        let used = used.into_iter().take(count);
        used.map(move |slot| (self.first + Id::from(slot), self.set(slot.into())))
    }

    /// The pair at this position.
    pub(super) fn row(self, row: usize) -> [Id; 2] {
        let slot = self.cells[1..=SLOTS].partition_point(|&end| end as usize <= HEADER + row);
        [self.first + slot as Id, self.cells[HEADER + row]]
    }

    /// The keys of `other` must lie within the bounds.
    pub(super) fn union(self, other: View) -> Trie {
        let mut packer = Packer::new(self.first, self.len() + other.len());
        packer.cells[EDITS_AT] = self.cells[EDITS_AT] + 1;
        let mut listed = Vec::new();
        other.for_each(|key, theirs| {
            let slot = (key - self.first) as usize;
            packer.copy(self, slot);
            let (ours, theirs) = (&self.cells[self.range(slot)], theirs.listed(&mut listed));
            merge_into(ours, theirs, packer.open(key));
        });
        packer.copy(self, SLOTS);
        packer.finish()
    }

    /// `None` if nothing is removed.
    pub(super) fn difference(self, other: View) -> Option<Trie> {
        let mut packer = Packer::new(self.first, self.len());
        let mut ids = Vec::new();
        for (key, ours) in self.entries() {
            ids.clear();
            ours.append_keys(&mut ids);
            retain(&mut ids, other.get(key), false);
            packer.open(key).extend_from_slice(&ids);
        }
        (packer.cells.len() < self.cells.len()).then(|| packer.finish())
    }
}

/// Takes sets by ascending key.
pub(super) struct Packer {
    first: Id,
    cells: Vec<Id>,
    /// How many slots have their offset.
    started: usize,
}

impl Packer {
    /// For the slots around `key`.
    pub fn new(key: Id, rows: usize) -> Self {
        let mut cells = Vec::with_capacity(HEADER + rows + 8);
        cells.resize(HEADER, 0);
        Self {
            first: key & !(SLOTS as Id - 1),
            cells,
            started: 0,
        }
    }

    /// Packs sorted, distinct pairs.
    pub fn of_pairs(pairs: &[[Id; 2]]) -> Trie {
        let mut packer = Self::new(pairs[0][0], pairs.len());
        packer.cells.extend(pairs.iter().map(|pair| pair[1]));
        let offsets = &mut packer.cells[..=SLOTS];
        for (row, pair) in pairs.iter().enumerate() {
            offsets[pair[0] as usize % SLOTS + 1] = (HEADER + row + 1) as Id;
        }
        let mut end = HEADER as Id;
        for offset in offsets {
            end = end.max(*offset);
            *offset = end;
        }
        packer.started = SLOTS + 1;
        packer.finish()
    }

    /// What is appended to the result, until the next call, is the set of `key`.
    pub fn open(&mut self, key: Id) -> &mut Vec<Id> {
        self.start_through((key - self.first) as usize);
        &mut self.cells
    }

    fn start_through(&mut self, slot: usize) {
        let end = self.cells.len() as Id;
        self.cells[self.started..slot + 1].fill(end);
        self.started = slot + 1;
    }

    /// Takes the sets of `source` from the next slot up to `end`.
    fn copy(&mut self, source: Packed, end: usize) {
        let (from, to) = (source.cells[self.started], source.cells[end]);
        let moved = self.cells.len() as Id - from;
        let offsets = self.cells[self.started..end].iter_mut();
        (offsets.zip(&source.cells[self.started..end]))
            .for_each(|(ours, theirs)| *ours = theirs + moved);
        (self.cells).extend_from_slice(&source.cells[from as usize..to as usize]);
        self.started = end;
    }

    pub fn finish(mut self) -> Trie {
        if self.cells.len() == HEADER {
            return Trie::EMPTY;
        }
        self.start_through(SLOTS);
        let ends = self.cells[..SLOTS].iter().zip(&self.cells[1..]);
        self.cells[KEYS_AT] = ends.map(|(start, end)| Id::from(start != end)).sum();
        Trie::Packed {
            first: self.first,
            cells: self.cells.into(),
        }
    }
}
