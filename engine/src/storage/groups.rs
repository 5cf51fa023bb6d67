//! Making a trie from sets of last columns under their keys, given in any order and with repeats.

use std::ops::Range;
use std::sync::Arc;

use prefetch_index::prefetch_index;
use smallvec::SmallVec;

use super::packed::{self, Packer};
use super::radix::Radix;
use super::sort::sort_by_first;
use super::trie::FLAT_ROWS;
use super::{Id, Trie, Union, View};

/// A set up to this size is likely to end up inside another node, so it gets no node of its own.
const SMALL_SET: usize = 48;

#[derive(Default)]
pub(crate) struct Groups {
    groups: Vec<Group>,
    /// The columns of each key, and the small sets.
    ids: Vec<Id>,
    large: Vec<Trie>,
    key_width: usize,
    large_bytes: usize,
    is_scattered: bool,
}

#[derive(Clone, Copy)]
struct Group {
    first: Id,
    /// Where the key is in `ids`. It is followed by a small set, or by the index of a large one.
    at: u32,
    len: u32,
}

/// A set that is ready to be stored.
pub(crate) enum Set<'a> {
    Sorted(&'a [Id]),
    Built(Trie),
}

impl Set<'_> {
    pub fn into_trie(self) -> Trie {
        match self {
            Self::Sorted(ids) => Trie::of_sorted(ids),
            Self::Built(set) => set,
        }
    }
}

impl Groups {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.groups) + size_of_val(&*self.ids) + self.large_bytes
    }

    pub fn push(&mut self, key: &[Id], set: Set) {
        let (first, at) = (key[0], self.ids.len() as u32);
        self.key_width = key.len();
        self.is_scattered = !self.is_next(key);
        let len = match set {
            Set::Sorted([]) => return,
            Set::Built(set) if set.is_empty() => return,
            Set::Sorted(ids) if ids.len() <= SMALL_SET => {
                self.ids.extend(key.iter().copied());
                self.ids.extend_from_slice(ids);
                ids.len()
            }
            Set::Built(set) if set.len() <= SMALL_SET => {
                self.ids.extend(key.iter().copied());
                set.view().append_keys(&mut self.ids);
                set.len()
            }
            Set::Sorted(_) | Set::Built(_) => {
                let set = set.into_trie();
                self.ids.extend(key.iter().chain(&[self.large.len() as Id]));
                self.large_bytes += size_of::<Trie>() + set.bytes();
                self.large.push_mut(set).len()
            }
        };
        let len = u32::try_from(len).unwrap_or(u32::MAX);
        self.groups.push(Group { first, at, len });
    }

    pub fn is_small(set: View) -> bool {
        set.len() <= SMALL_SET
    }

    pub fn is_scattered(&self) -> bool {
        self.is_scattered
    }

    /// As `push`, for a small set that may hold known ids.
    #[inline]
    pub fn push_scattered(&mut self, key: impl Iterator<Item = Id>, set: View) {
        let at = self.ids.len();
        self.ids.extend(key);
        (self.key_width, self.is_scattered) = (self.ids.len() - at, true);
        set.append_keys(&mut self.ids);
        self.groups.push(Group {
            first: self.ids[at],
            at: at as u32,
            len: set.len() as u32,
        });
    }

    fn key(&self, group: &Group) -> &[Id] {
        &self.ids[group.at as usize..][..self.key_width]
    }

    fn set(&self, group: &Group) -> View<'_> {
        let after_key = &self.ids[group.at as usize + self.key_width..];
        match group.len as usize {
            len @ ..=SMALL_SET => View::prefix(after_key, len),
            _ => self.large[after_key[0] as usize].view(),
        }
    }

    /// Whether `key` comes after all keys so far, and those came in order.
    pub fn is_next(&self, key: &[Id]) -> bool {
        !self.is_scattered
            && self
                .groups
                .last()
                .is_none_or(|last| self.key(last).iter().lt(key))
    }

    /// Leaves out `known`, which must already be missing from each set that `is_next` allowed.
    pub fn take(&mut self, union: &mut Union, known: View) -> Trie {
        if self.groups.is_empty() {
            self.is_scattered = false;
            return Trie::EMPTY;
        }
        let mut groups = std::mem::take(&mut self.groups);
        let order = |this: &Self, a: &Group, b: &Group| match this.key_width {
            1 => a.first.cmp(&b.first),
            _ => this.key(a).cmp(this.key(b)),
        };
        if self.is_scattered {
            let finish = |run: &mut [Group]| run.sort_unstable_by(|a, b| order(self, a, b));
            sort_by_first(&mut groups, |group| group.first, &finish);
            self.unite(&groups, union, known);
            std::mem::swap(&mut groups, &mut self.groups);
        }
        let trie = if groups.is_empty() {
            Trie::EMPTY
        } else {
            self.build(&groups, 0)
        };
        self.groups = groups;
        self.groups.clear();
        self.ids.clear();
        self.large.clear();
        (self.large_bytes, self.is_scattered) = (0, false);
        trie
    }

    /// Pushes one group for each key of the sorted `groups`.
    fn unite(&mut self, groups: &[Group], union: &mut Union, known: View) {
        const BLOCK: usize = 32;
        let (mut next, mut fetched) = (0, 0);
        while let Some(group) = groups.get(next) {
            if next >= fetched {
                fetched = groups.len().min(next + BLOCK);
                let block = &groups[next..fetched];
                let after = groups[fetched..].iter().take(BLOCK);
                after.for_each(|it| prefetch_index(&self.ids, it.at as usize));
                let keys = block.iter().map(|it| it.first);
                known.prefetch(&keys.collect::<SmallVec<[Id; BLOCK]>>());
            }
            let key = SmallVec::<[Id; 4]>::from_slice(self.key(group));
            let has_key = |it: &&Group| it.first == key[0] && self.key(it).iter().eq(&key);
            while let Some(group) = groups.get(next).filter(has_key) {
                union.add(self.set(group));
                next += 1;
            }
            let known = known.under(key.iter().copied());
            union.take(&[(known, false)], |set| self.push(&key, set));
        }
    }

    /// The trie of the columns from `column` on. `groups` are sorted, and agree on those before it.
    fn build(&self, groups: &[Group], column: usize) -> Trie {
        let width = self.key_width + 1 - column;
        let key = |at: usize| match column {
            0 => groups[at].first,
            _ => self.key(&groups[at])[column],
        };
        if width == 1 {
            return match (
                groups[0].len as usize,
                self.ids.get(groups[0].at as usize + self.key_width),
            ) {
                (len, Some(&index)) if len > SMALL_SET => self.large[index as usize].clone(),
                _ => self.set(&groups[0]).to_trie(),
            };
        }
        let rows = groups.iter().map(|group| group.len as usize).sum();
        if width == 2 && packed::suits(rows, (key(0), key(groups.len() - 1)), || groups.len()) {
            let mut packer = Packer::new(key(0), rows);
            for (at, group) in groups.iter().enumerate() {
                self.set(group).append_keys(packer.open(key(at)));
            }
            return packer.finish();
        }
        if rows <= FLAT_ROWS {
            let mut cells = SmallVec::<[Id; 2 * FLAT_ROWS]>::from_elem(0, rows * width);
            let (slots, mut row) = (cells.as_mut_slice(), 0);
            for group in groups {
                self.set(group).for_each(|id, _| {
                    let cells = self.key(group)[column..].iter().chain([&id]);
                    cells
                        .enumerate()
                        .for_each(|(at, &id)| slots[at * rows + row] = id);
                    row += 1;
                });
            }
            return Trie::flat(rows, &cells);
        }
        let child = |range: Range<usize>, same_key: bool| {
            self.build(&groups[range], column + usize::from(same_key))
        };
        Trie::Radix(Arc::new(Radix::partition(groups.len(), width, key, child)))
    }
}
