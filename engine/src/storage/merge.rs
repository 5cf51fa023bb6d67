//! Union and difference of tries, in place, at about the cost of the rows added or removed.

use std::cmp::Ordering;
use std::sync::Arc;

use smallvec::SmallVec;

use super::bitmap::words_between;
use super::packed::{self, Packer};
use super::radix::{Radix, runs};
use super::set::{merged, stays_dense};
use super::trie::{Columns, FLAT_ROWS};
use super::{Id, Trie, View, retain};

impl Trie {
    /// Adds the rows of `other`, working in whichever of the two is larger.
    pub fn absorb(&mut self, mut other: Self) {
        if other.len() > self.len() {
            std::mem::swap(self, &mut other);
        }
        self.insert_all(other.view());
    }

    pub fn insert_all(&mut self, other: View) {
        match (self.view(), other) {
            _ if other.is_empty() => {}
            _ if self.is_empty() => *self = other.to_trie(),
            _ if other.width() == 0 => {}
            _ if other.width() == 1 => self.insert_set(other),
            (View::Packed(ours), _) if !ours.is_worn() && self.packs_with(other) => {
                *self = ours.union(other)
            }
            (View::Flat(ours), _) if ours.width() == 2 && self.packs_with(other) => {
                let pairs: Vec<_> = (0..ours.len())
                    .map(|row| [0, 1].map(|at| ours.cell(row, at)))
                    .collect();
                *self = Packer::of_pairs(&pairs);
                self.insert_all(other);
            }
            (View::Flat(ours), View::Flat(theirs)) if ours.len() + theirs.len() <= FLAT_ROWS => {
                *self = merged_rows(ours, theirs);
            }
            _ => self.widen(other.bounds()).zip(other, Self::insert_all),
        }
    }

    pub fn remove_all(&mut self, other: View) {
        if self.is_empty() || other.is_empty() {
            return;
        }
        if self.is_costly_to_copy(other) {
            self.widen(self.view().bounds());
        }
        match self {
            Self::Inline { .. } | Self::Flat { .. } => self.remove_from_flat(other),
            Self::Packed { .. } => {
                if let View::Packed(ours) = self.view()
                    && let Some(rest) = ours.difference(other)
                {
                    *self = rest;
                }
            }
            Self::Bitmap(bitmap) => {
                let bitmap = Arc::make_mut(bitmap);
                bitmap.subtract(other);
                if bitmap.len() == 0 || !stays_dense(bitmap.len(), bitmap.words()) {
                    *self = Self::of_bitmap(bitmap);
                }
            }
            Self::Radix(ours) => {
                if !matches!(other, View::Radix(theirs) if Arc::ptr_eq(ours, theirs)) {
                    Arc::make_mut(ours).zip(other, Self::remove_all);
                    if ours.size.rows > 0 {
                        return;
                    }
                }
                *self = Self::EMPTY;
            }
        }
    }

    pub fn difference(&self, other: &Self) -> Self {
        let mut rows = self.clone();
        rows.remove_all(other.view());
        rows
    }

    /// Costs about the size of `self`.
    pub fn intersection(&self, other: &Self) -> Self {
        self.difference(&self.difference(other))
    }

    /// Whether these pairs and those of `other` are best packed together.
    fn packs_with(&self, other: View) -> bool {
        let ((low, high), (other_low, other_high)) = (self.view().bounds(), other.bounds());
        let bounds = (low.min(other_low), high.max(other_high));
        packed::suits(self.len() + other.len(), bounds, || {
            self.view().keys().max(other.keys())
        })
    }

    /// Whether this is a long array, which is better split than copied for so small a change.
    fn is_costly_to_copy(&self, change: View) -> bool {
        matches!(self, Self::Flat { .. }) && self.len() > 1024 && self.len() > 64 * change.len()
    }

    fn insert_set(&mut self, other: View) {
        let ((low, high), (other_low, other_high)) = (self.view().bounds(), other.bounds());
        let words = words_between(low.min(other_low), high.max(other_high));
        let stays_dense = stays_dense(self.len() + other.len(), words);
        match (&mut *self, other) {
            (Self::Bitmap(ours), View::Bitmap(theirs)) if stays_dense => {
                let ours = Arc::make_mut(ours);
                ours.cover(other_low, other_high);
                ours.insert_all(theirs);
            }
            (Self::Bitmap(ours), View::Flat(theirs)) if stays_dense => {
                let ours = Arc::make_mut(ours);
                ours.cover(other_low, other_high);
                ours.insert(theirs.first());
            }
            (Self::Inline { .. } | Self::Flat { .. }, View::Bitmap(_)) if stays_dense => {
                let ours = std::mem::replace(self, other.to_trie());
                self.insert_set(ours.view());
            }
            (_, View::Bitmap(_) | View::Packed(_) | View::Radix(_)) => {
                self.insert_set(View::sorted(&listed(other)))
            }
            (_, View::Flat(theirs)) => match self.view() {
                View::Bitmap(_) => *self = merged(&listed(self.view()), theirs.first()),
                View::Flat(ours) if !self.is_costly_to_copy(other) => {
                    *self = merged(ours.first(), theirs.first());
                }
                View::Flat(_) | View::Packed(_) | View::Radix(_) => {
                    let before = self.len();
                    self.widen(other.bounds()).zip(other, Self::insert_all);
                    // Each time it doubles, the set may have become dense enough for one bitmap.
                    if self.len().ilog2() > before.ilog2() {
                        *self = Self::of_sorted(&listed(self.view()));
                    }
                }
            },
        }
    }

    fn remove_from_flat(&mut self, other: View) {
        let View::Flat(ours) = self.view() else {
            return;
        };
        let width = ours.width();
        if width == 1 {
            let mut ids = ours.first().to_vec();
            retain(&mut ids, other, false);
            if ids.len() < ours.len() {
                *self = Self::of_sorted(&ids);
            }
            return;
        }
        let is_kept = |&row: &usize| {
            other
                .under((0..width).map(|at| ours.cell(row, at)))
                .is_empty()
        };
        let kept: SmallVec<[usize; FLAT_ROWS]> = (0..ours.len()).filter(is_kept).collect();
        if kept.len() < ours.len() {
            *self = Self::tabulate(kept.len(), width, |row, at| ours.cell(kept[row], at));
        }
    }

    /// Makes this a radix node that has slots for the keys from `low` to `high`.
    fn widen(&mut self, (low, high): (Id, Id)) -> &mut Radix {
        let (own_low, own_high) = self.view().bounds();
        if !matches!(self, Self::Radix(_)) || low < own_low || high > own_high {
            let width = self.view().width();
            let mut radix = Radix::covering(low.min(own_low), high.max(own_high), width);
            radix.zip(self.view(), Self::insert_all);
            *self = Self::Radix(Arc::new(radix));
        }
        let Self::Radix(radix) = self else {
            unreachable!("it has just been made one");
        };
        Arc::make_mut(radix)
    }
}

impl Radix {
    /// Applies `operation` to each slot and the rows of `other` that belong there. Rows that this
    /// node does not cover are ignored. A bitmap goes to every slot whole.
    fn zip(&mut self, other: View, operation: fn(&mut Trie, View)) {
        let low = self.bounds().0;
        match other {
            View::Flat(columns) => {
                let (keys, high) = (columns.first(), self.bounds().1);
                let start = keys.partition_point(|&key| key < low);
                let keys = &keys[start..keys.partition_point(|&key| key <= high)];
                let (shift, is_leaf) = (self.shift, self.is_leaf());
                for run in runs(keys.len(), |row| keys[row] >> shift) {
                    let rows = columns.slice(start + run.start..start + run.end);
                    let rows = View::Flat(if is_leaf { rows.rest() } else { rows });
                    self.edit(keys[run.start], |slot| operation(slot, rows));
                }
            }
            View::Packed(theirs) if self.is_leaf() => {
                theirs
                    .entries()
                    .for_each(|(key, set)| self.edit(key, |slot| operation(slot, set)));
            }
            View::Packed(theirs) => self.edit(theirs.first, |slot| operation(slot, other)),
            View::Bitmap(_) => self.edit_each(0, |_| Some(other), operation),
            View::Radix(theirs) => match theirs.shift.cmp(&self.shift) {
                Ordering::Less => self.edit(theirs.bounds().0, |slot| operation(slot, other)),
                Ordering::Greater => {
                    if let Some(part) = theirs.slot(low) {
                        self.zip(part.view(), operation);
                    }
                }
                Ordering::Equal if theirs.bounds().0 == low => {
                    let part =
                        |index: usize| Some(&theirs.slots[index]).filter(|it| !it.is_empty());
                    self.edit_each(other.len(), part, |slot, part| operation(slot, part.view()));
                }
                Ordering::Equal => {}
            },
        }
    }
}

fn listed(set: View) -> Vec<Id> {
    let mut ids = Vec::with_capacity(set.len());
    set.append_keys(&mut ids);
    ids
}

fn merged_rows(ours: Columns, theirs: Columns) -> Trie {
    let width = ours.width();
    let mut picks = SmallVec::<[(bool, usize); FLAT_ROWS]>::new();
    let (mut left, mut right) = (0, 0);
    while left < ours.len() && right < theirs.len() {
        let mut orders = (0..width).map(|at| ours.cell(left, at).cmp(&theirs.cell(right, at)));
        let order = orders
            .find(|order| order.is_ne())
            .unwrap_or(Ordering::Equal);
        picks.push(if order.is_le() {
            (true, left)
        } else {
            (false, right)
        });
        left += usize::from(order.is_le());
        right += usize::from(order.is_ge());
    }
    picks.extend((left..ours.len()).map(|row| (true, row)));
    picks.extend((right..theirs.len()).map(|row| (false, row)));
    Trie::tabulate(picks.len(), width, |row, at| match picks[row] {
        (true, row) => ours.cell(row, at),
        (false, row) => theirs.cell(row, at),
    })
}
