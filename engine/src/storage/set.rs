//! Kernels for tries of one column: sorted arrays where sparse, bitmaps where dense.

use std::sync::Arc;

use smallvec::SmallVec;

use super::bitmap::{Bitmap, words_between};
use super::{Id, Trie, View};

/// A bitmap is far faster, so it may take half as much memory again as the array.
fn is_dense(ids: usize, words: usize) -> bool {
    ids >= 24 && 4 * words <= 3 * ids
}

/// Looser than `is_dense`, so that a set does not change its form back and forth.
pub(super) fn stays_dense(ids: usize, words: usize) -> bool {
    words <= 2 * ids
}

impl Trie {
    /// The set of these ascending ids.
    pub fn of_sorted(ids: &[Id]) -> Self {
        match ids {
            [low, .., high] if is_dense(ids.len(), words_between(*low, *high)) => {
                Self::Bitmap(Arc::new(Bitmap::from_sorted(ids)))
            }
            _ => Self::flat(ids.len(), ids),
        }
    }

    /// The set in `bitmap`, in the form that suits it.
    pub(super) fn of_bitmap(bitmap: &Bitmap) -> Self {
        if is_dense(bitmap.len(), bitmap.words_in_use()) {
            return Self::Bitmap(Arc::new(bitmap.trimmed()));
        }
        let mut ids = SmallVec::<[Id; 512]>::with_capacity(bitmap.len());
        ids.extend(bitmap.iter());
        Self::flat(ids.len(), &ids)
    }

    /// The ids of `base` that are in all of `kept` and none of `dropped`, if bitmaps can give them
    /// a word at a time.
    pub fn filter_dense<'a>(
        base: View,
        kept: impl Iterator<Item = View<'a>>,
        dropped: impl Iterator<Item = View<'a>>,
    ) -> Option<Self> {
        let View::Bitmap(base) = base else {
            return None;
        };
        let mut base = base.clone();
        for set in kept {
            let View::Bitmap(bitmap) = set else {
                return None;
            };
            let common = base.intersection(bitmap);
            if common.len() == 0 {
                return Some(Self::EMPTY);
            } else if common.len() < base.len() {
                base = Arc::new(common);
            }
        }
        let mut result = Self::Bitmap(base);
        dropped.for_each(|set| result.remove_all(set));
        Some(result)
    }
}

/// The union of two ascending lists.
pub(super) fn merged(ours: &[Id], theirs: &[Id]) -> Trie {
    let mut buffer = SmallVec::<[Id; 256]>::from_elem(0, ours.len() + theirs.len());
    let ids = buffer.as_mut_slice();
    let (mut left, mut right, mut len) = (0, 0, 0);
    while let (Some(&a), Some(&b)) = (ours.get(left), theirs.get(right)) {
        ids[len] = a.min(b);
        len += 1;
        left += usize::from(a <= b);
        right += usize::from(b <= a);
    }
    let rest = if left < ours.len() {
        &ours[left..]
    } else {
        &theirs[right..]
    };
    ids[len..len + rest.len()].copy_from_slice(rest);
    Trie::of_sorted(&ids[..len + rest.len()])
}

/// Keeps those of the ascending `ids` that are in `set`, or with `members` false, the others.
pub(crate) fn retain(ids: &mut Vec<Id>, set: View, members: bool) {
    match set {
        View::Bitmap(bitmap) => retain_if(ids, |id| bitmap.contains(id) == members),
        View::Radix(_) => retain_if(ids, |id| set.get(id).is_empty() != members),
        View::Flat(columns) if columns.len() > 4 * ids.len() => {
            let set = columns.first();
            retain_if(ids, |id| set.binary_search(&id).is_ok() == members);
        }
        View::Flat(columns) => {
            let set = columns.first();
            let (mut next, mut other, mut kept) = (0, 0, 0);
            while let (Some(&a), Some(&b)) = (ids.get(next), set.get(other)) {
                ids[kept] = a;
                kept += usize::from(if members { a == b } else { a < b });
                next += usize::from(a <= b);
                other += usize::from(b <= a);
            }
            ids.drain(kept..if members { ids.len() } else { next });
        }
    }
}

/// `Vec::retain` with no branch to mispredict.
#[inline]
fn retain_if(ids: &mut Vec<Id>, keep: impl Fn(Id) -> bool) {
    let mut kept = 0;
    let slots = ids.as_mut_slice();
    for next in 0..slots.len() {
        let id = slots[next];
        slots[kept] = id;
        kept += usize::from(keep(id));
    }
    ids.truncate(kept);
}

/// Gathers many sets, so that their union is made in one pass.
pub(crate) struct Union {
    ids: Vec<Id>,
    bitmaps: Vec<Arc<Bitmap>>,
    parts: usize,
    bounds: (Id, Id),
    scratch: Bitmap,
}

const NO_BOUNDS: (Id, Id) = (Id::MAX, 0);

impl Default for Union {
    fn default() -> Self {
        Self {
            ids: Vec::new(),
            bitmaps: Vec::new(),
            parts: 0,
            bounds: NO_BOUNDS,
            scratch: Bitmap::default(),
        }
    }
}

impl Union {
    pub fn is_empty(&self) -> bool {
        self.parts == 0
    }

    /// Whether so much is waiting that it should be taken.
    pub fn is_full(&self) -> bool {
        self.ids.len() > 1 << 20 || self.bitmaps.len() > 1 << 10
    }

    #[inline]
    pub fn add(&mut self, set: View) {
        let (low, high) = match set {
            _ if set.is_empty() => return,
            View::Bitmap(bitmap) => {
                self.bitmaps.push(bitmap.clone());
                bitmap.bounds()
            }
            View::Flat(_) | View::Radix(_) => {
                let start = self.ids.len();
                set.append_keys(&mut self.ids);
                (self.ids[start], self.ids[self.ids.len() - 1])
            }
        };
        self.bounds = (self.bounds.0.min(low), self.bounds.1.max(high));
        self.parts += 1;
    }

    /// The set of `ids`, which are taken.
    pub(super) fn of_unsorted(ids: &mut Vec<Id>) -> Trie {
        let widen = |(low, high): (Id, Id), &id: &Id| (low.min(id), high.max(id));
        let mut union = Self {
            parts: ids.len(),
            bounds: ids.iter().fold(NO_BOUNDS, widen),
            ids: std::mem::take(ids),
            ..Self::default()
        };
        let set = union.take(&[]);
        *ids = union.ids;
        set
    }

    /// The union of all that was added, less the sets in `dropped`.
    pub fn take(&mut self, dropped: &[View]) -> Trie {
        /// Sorting an id costs about as much as clearing and scanning this many words.
        const WORDS_PER_ID: usize = 8;
        let set = if self.parts == 0 {
            Trie::EMPTY
        } else if let ([bitmap], 1) = (&self.bitmaps[..], self.parts) {
            let mut set = Trie::Bitmap(bitmap.clone());
            dropped.iter().for_each(|&other| set.remove_all(other));
            set
        } else {
            let ids = self.ids.len() + self.bitmaps.iter().map(|it| it.len()).sum::<usize>();
            let words = words_between(self.bounds.0, self.bounds.1);
            match self.parts > 1 && ids > 8 && words <= WORDS_PER_ID * ids {
                true => self.take_dense(dropped),
                false => self.take_sparse(dropped),
            }
        };
        self.ids.clear();
        self.bitmaps.clear();
        (self.parts, self.bounds) = (0, NO_BOUNDS);
        set
    }

    fn take_dense(&mut self, dropped: &[View]) -> Trie {
        let bitmaps = self.bitmaps.iter().map(|bitmap| &**bitmap);
        self.scratch.gather(self.bounds, &self.ids, bitmaps);
        for &set in dropped {
            self.scratch.subtract(set);
        }
        Trie::of_bitmap(&self.scratch)
    }

    fn take_sparse(&mut self, dropped: &[View]) -> Trie {
        if self.parts > 1 {
            (self.bitmaps.iter()).for_each(|bitmap| bitmap.append_to(&mut self.ids));
            self.ids.sort_unstable();
            self.ids.dedup();
        }
        for &set in dropped {
            retain(&mut self.ids, set, false);
        }
        Trie::of_sorted(&self.ids)
    }
}

impl Bitmap {
    pub(super) fn subtract(&mut self, set: View) {
        match set {
            View::Bitmap(other) => self.remove_all(other),
            View::Flat(columns) if columns.len() <= 16 * self.len() => self.remove(columns.first()),
            View::Flat(_) | View::Radix(_) => {
                let mut ids = Vec::new();
                if set.len() < self.len() {
                    set.append_keys(&mut ids);
                } else {
                    self.append_to(&mut ids);
                    retain(&mut ids, set, true);
                }
                self.remove(&ids);
            }
        }
    }
}
