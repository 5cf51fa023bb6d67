//! Pairs whose keys share all but their low byte, and have small sets: one array of offsets and
//! ids. A lookup has no branch to mispredict, and a set needs no allocation of its own.

use std::iter::repeat_n;
use std::ops::Range;
use std::sync::Arc;

use prefetch_index::prefetch_index;

use super::{Id, Trie, View, retain};

const SLOTS: usize = 256;
/// The cells are the offset of each slot's set, the end of the last, these two, and then the sets.
const KEYS_AT: usize = SLOTS + 1;
const EDITS_AT: usize = SLOTS + 2;
const HEADER: usize = SLOTS + 3;

const CELLS_PER_LINE: usize = 16;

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

    /// Asks for the offset of `key`, and for where its set would be if all had one size.
    #[inline]
    pub(super) fn prefetch(self, key: Id) {
        let slot = key as usize % SLOTS;
        prefetch_index(self.cells, slot);
        prefetch_index(self.cells, HEADER + slot * self.len() / SLOTS);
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

    pub(super) fn append_keys(self, keys: &mut Vec<Id>) {
        let mut len = keys.len();
        keys.resize(len + self.keys() + 1, 0);
        for (key, ends) in (self.first..=self.bounds().1).zip(self.cells.windows(2)) {
            keys[len] = key;
            len += usize::from(ends[0] != ends[1]);
        }
        keys.pop();
    }

    /// The pair at this position.
    pub(super) fn row(self, row: usize) -> [Id; 2] {
        let slot = self.cells[1..=SLOTS].partition_point(|&end| end as usize <= HEADER + row);
        [self.first + slot as Id, self.cells[HEADER + row]]
    }

    /// The keys of `other` must lie within the bounds.
    pub(super) fn union(self, other: View) -> Trie {
        let lines = (0..self.cells.len()).step_by(CELLS_PER_LINE);
        lines.for_each(|at| prefetch_index(self.cells, at));
        // Each id that is new, with the cell before which it goes.
        let mut insertions = Vec::with_capacity(other.len());
        let (mut gained, mut listed) = ([0; SLOTS], Vec::new());
        other.for_each(|key, theirs| {
            let (slot, before) = ((key - self.first) as usize, insertions.len());
            let range = self.range(slot);
            let ours = &self.cells[range.clone()];
            for &id in theirs.listed(&mut listed) {
                if let Err(at) = ours.binary_search(&id) {
                    insertions.push(((range.start + at) as u32, id));
                }
            }
            gained[slot] = (insertions.len() - before) as Id;
        });

        let mut shared: Arc<[Id]> = repeat_n(0, self.cells.len() + insertions.len()).collect();
        let cells = Arc::get_mut(&mut shared).expect("it has just been made");
        let mut moved = 0;
        for slot in 0..SLOTS {
            cells[slot] = self.cells[slot] + moved;
            moved += gained[slot];
        }
        cells[SLOTS] = cells.len() as Id;
        cells[KEYS_AT] = count_keys(cells);
        cells[EDITS_AT] = self.cells[EDITS_AT] + 1;
        let mut from = HEADER;
        for (moved, &(at, id)) in insertions.iter().enumerate() {
            let at = at as usize;
            copy_run(&self.cells[from..], &mut cells[from + moved..], at - from);
            cells[at + moved] = id;
            from = at;
        }
        cells[from + insertions.len()..].copy_from_slice(&self.cells[from..]);
        Trie::Packed {
            first: self.first,
            cells: shared,
        }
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

/// Copies `len` cells, and may spoil some after them: a fixed length needs no call.
#[inline]
fn copy_run(from: &[Id], to: &mut [Id], len: usize) {
    const SHORT: usize = 16;
    match (from.first_chunk::<SHORT>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) if len <= SHORT => *to = *from,
        _ => to[..len].copy_from_slice(&from[..len]),
    }
}

fn count_keys(cells: &[Id]) -> Id {
    let ends = cells[..SLOTS].iter().zip(&cells[1..]);
    ends.map(|(start, end)| Id::from(start != end)).sum()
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

    pub fn finish(mut self) -> Trie {
        if self.cells.len() == HEADER {
            return Trie::EMPTY;
        }
        self.start_through(SLOTS);
        self.cells[KEYS_AT] = count_keys(&self.cells);
        Trie::Packed {
            first: self.first,
            cells: self.cells.into(),
        }
    }
}
