//! Collects what a run concludes, less what is known already.

use smallvec::SmallVec;

use crate::storage::{Filter, Groups, Id, Trie, Union, View};

/// How much may wait before it is sorted into the result.
const WAITING_BYTES: usize = 16 << 20;

/// Kept from run to run, for its buffers.
#[derive(Default)]
pub(super) struct Buffers {
    /// The key whose sets `union` holds.
    key: Vec<Id>,
    union: Union,
    groups: Groups,
    /// Rows that came one at a time.
    cells: Vec<Id>,
    /// The set that a kernel is working on.
    pub candidates: Vec<Id>,
    /// The keys whose sets are being gathered.
    pub keys: Vec<Id>,
}

pub(super) struct Output<'a> {
    width: usize,
    pub known: View<'a>,
    /// For the union of the present key.
    filters: SmallVec<[Filter<'a>; 3]>,
    pub buffers: &'a mut Buffers,
    rows: Trie,
}

impl<'a> Output<'a> {
    pub fn new(width: usize, known: View<'a>, buffers: &'a mut Buffers) -> Self {
        Self {
            width,
            known,
            filters: SmallVec::new(),
            buffers,
            rows: Trie::EMPTY,
        }
    }

    /// The rows so far, apart from some that wait.
    pub fn rows(&self) -> &Trie {
        &self.rows
    }

    pub fn add_row(&mut self, row: impl Iterator<Item = Id>) {
        if self.width == 0 && self.known.is_empty() {
            self.rows = Trie::of_row(&[]);
        }
        self.buffers.cells.extend(row);
        if size_of_val(&*self.buffers.cells) >= WAITING_BYTES {
            self.flush_rows();
        }
    }

    /// The union that collects last columns for `key`. `filters` will be applied to it, and must be
    /// the same whenever the key is.
    #[inline]
    pub fn union_for(
        &mut self,
        key: impl Iterator<Item = Id> + Clone,
        filters: impl Iterator<Item = Filter<'a>>,
    ) -> &mut Union {
        let buffers = &*self.buffers;
        let is_same = key.clone().zip(&buffers.key).all(|(a, &b)| a == b);
        if !is_same || buffers.union.is_empty() || buffers.union.is_full() {
            self.flush_key();
            self.buffers.key.clear();
            self.buffers.key.extend(key.clone());
            // Scattered keys meet what is known once they are sorted: once each, and in order.
            if self.width == 1 || self.buffers.groups.is_next(&self.buffers.key) {
                self.filters.push((self.known.under(key), false));
            }
            filters.for_each(|filter| self.filters.push(filter));
        }
        &mut self.buffers.union
    }

    /// Whether keys have come out of order.
    pub fn is_scattered(&self) -> bool {
        self.buffers.groups.is_scattered()
    }

    #[inline]
    pub fn add_small_set(&mut self, key: impl Iterator<Item = Id>, set: View) {
        self.buffers.groups.push_scattered(key, set);
        if self.buffers.groups.bytes() >= WAITING_BYTES {
            self.flush_key();
            self.flush_groups();
        }
    }

    /// Takes over rows that are not known.
    pub fn absorb(&mut self, rows: Trie) {
        self.rows.absorb(rows);
    }

    pub fn finish(&mut self) -> Trie {
        self.flush_key();
        self.flush_groups();
        self.flush_rows();
        std::mem::take(&mut self.rows)
    }

    fn flush_key(&mut self) {
        let Buffers {
            key, union, groups, ..
        } = &mut *self.buffers;
        if !union.is_empty() && self.width == 1 {
            self.rows
                .absorb(union.take(&self.filters, |set| set.into_trie()));
        } else if !union.is_empty() {
            union.take(&self.filters, |set| groups.push(key, set));
            if groups.bytes() >= WAITING_BYTES {
                self.flush_groups();
            }
        }
        self.filters.clear();
    }

    fn flush_groups(&mut self) {
        let Buffers { groups, union, .. } = &mut *self.buffers;
        self.rows.absorb(groups.take(union, self.known));
    }

    fn flush_rows(&mut self) {
        let cells = &mut self.buffers.cells;
        if cells.len() == self.width && self.width > 0 {
            // The whole work of a round, in many a long recursion.
            if self.known.under(cells.iter().copied()).is_empty() {
                self.rows.absorb(Trie::of_row(cells));
            }
            cells.clear();
        } else if !cells.is_empty() {
            let mut rows = Trie::of_rows(cells, self.width);
            rows.remove_all(self.known);
            self.rows.absorb(rows);
        }
    }
}
