//! Kernels for tries of one column: sorted arrays where sparse, bitmaps where dense.

use std::sync::Arc;

use smallvec::SmallVec;

use super::bitmap::{Bitmap, words_between};
use super::{Id, Trie, View};

/// A bitmap is far faster, so it may take half as much memory again as the array.
pub(super) fn is_dense(ids: usize, words: usize) -> bool {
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
        let mut ids = Vec::new();
        bitmap.append_to(&mut ids);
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

impl View<'_> {
    /// The ids of the first column as a bitmap, unless they lie very far apart.
    pub fn keys_as_bitmap(self) -> Option<Trie> {
        if let Self::Bitmap(_) = self {
            return Some(self.to_trie());
        }
        let mut keys = Vec::new();
        self.append_keys(&mut keys);
        (words_between(*keys.first()?, *keys.last()?) <= 8 * keys.len())
            .then(|| Trie::Bitmap(Arc::new(Bitmap::from_sorted(&keys))))
    }
}

/// The union of two ascending lists.
pub(super) fn merged(ours: &[Id], theirs: &[Id]) -> Trie {
    let mut ids = SmallVec::<[Id; 64]>::from_elem(0, ours.len() + theirs.len());
    let len = merge(ours, theirs, &mut ids);
    Trie::of_sorted(&ids[..len])
}

/// Returns how much of `ids` it filled.
fn merge(ours: &[Id], theirs: &[Id], ids: &mut [Id]) -> usize {
    let (long, short) = if ours.len() < theirs.len() {
        (theirs, ours)
    } else {
        (ours, theirs)
    };
    let (mut left, mut right, mut len) = (0, 0, 0);
    if long.len() > 8 * short.len() {
        for &id in short {
            while let Some(&next) = long.get(left).filter(|&&next| next < id) {
                ids[len] = next;
                (left, len) = (left + 1, len + 1);
            }
            ids[len] = id;
            (left, len) = (left + usize::from(long.get(left) == Some(&id)), len + 1);
        }
        right = short.len();
    }
    while let (Some(&a), Some(&b)) = (long.get(left), short.get(right)) {
        ids[len] = a.min(b);
        len += 1;
        left += usize::from(a <= b);
        right += usize::from(b <= a);
    }
    let rest = if left < long.len() {
        &long[left..]
    } else {
        &short[right..]
    };
    ids[len..len + rest.len()].copy_from_slice(rest);
    len + rest.len()
}

/// Keeps those of the ascending `ids` that are keys of `set`, or with `members` false, the others.
pub(crate) fn retain(ids: &mut Vec<Id>, set: View, members: bool) {
    match set {
        View::Bitmap(bitmap) => retain_if(ids, |id| bitmap.contains(id) == members),
        View::Packed(_) | View::Radix(_) => retain_if(ids, |id| set.get(id).is_empty() != members),
        View::Flat(columns) if columns.is_empty() => {
            ids.truncate(if members { 0 } else { ids.len() })
        }
        View::Flat(columns) if columns.len() <= 32 && ids.len() <= 32 => {
            // Comparing with every member is done in vector registers, and waits for no branch.
            let set = columns.first();
            retain_if(ids, |id| {
                set.iter().fold(false, |found, &it| found | (it == id)) == members
            });
        }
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
pub(super) fn retain_if(ids: &mut Vec<Id>, keep: impl Fn(Id) -> bool) {
    let mut kept = 0;
    let slots = ids.as_mut_slice();
    for next in 0..slots.len() {
        let id = slots[next];
        slots[kept] = id;
        kept += usize::from(keep(id));
    }
    ids.truncate(kept);
}

impl Bitmap {
    pub(super) fn subtract(&mut self, set: View) {
        match set {
            View::Bitmap(other) => self.remove_all(other),
            View::Flat(columns) if columns.len() <= 16 * self.len() => self.remove(columns.first()),
            View::Flat(_) | View::Packed(_) | View::Radix(_) => {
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
