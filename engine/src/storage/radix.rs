//! The inner node of a trie: 256 slots, chosen by one byte of the first column.

use std::ops::{Add, Range};

use rayon::prelude::*;

use super::{Id, Trie};
use crate::workers::worth_sharing;

const SLOTS: usize = 256;

/// In a leaf, a slot holds the rest of the rows of one key. Above, it holds whole rows.
#[derive(Clone, Debug)]
#[repr(C)] // The header shares a cache line with the count of the `Arc`.
pub(crate) struct Radix {
    /// `key >> shift` for the keys of slot 0.
    first: Id,
    pub(super) shift: u32,
    pub(super) width: usize,
    pub(super) size: Size,
    pub(super) slots: [Trie; SLOTS],
}

/// Sums over slots. A difference of two is a `Size` too, in wrapping arithmetic.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub rows: usize,
    pub keys: usize,
    pub bytes: usize,
}

impl Size {
    fn of(slot: &Trie, in_leaf: bool) -> Self {
        Self {
            rows: slot.len(),
            keys: match in_leaf {
                true => usize::from(!slot.is_empty()),
                false => slot.view().keys(),
            },
            bytes: slot.bytes(),
        }
    }

    fn change(slot: &mut Trie, in_leaf: bool, edit: impl FnOnce(&mut Trie)) -> Self {
        let before = Self::of(slot, in_leaf);
        edit(slot);
        let after = Self::of(slot, in_leaf);
        Self {
            rows: after.rows.wrapping_sub(before.rows),
            keys: after.keys.wrapping_sub(before.keys),
            bytes: after.bytes.wrapping_sub(before.bytes),
        }
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            rows: self.rows.wrapping_add(other.rows),
            keys: self.keys.wrapping_add(other.keys),
            bytes: self.bytes.wrapping_add(other.bytes),
        }
    }
}

impl Radix {
    /// The lowest empty node that has slots for both `low` and `high`.
    pub(super) fn covering(low: Id, high: Id, width: usize) -> Self {
        let shift = (low ^ high).checked_ilog2().unwrap_or(0) / 8 * 8;
        Self {
            first: (low >> shift) & !(SLOTS as Id - 1),
            shift,
            width,
            size: Size::default(),
            slots: [Trie::EMPTY; SLOTS],
        }
    }

    #[inline]
    pub(super) fn is_leaf(&self) -> bool {
        self.shift == 0
    }

    pub(super) fn bounds(&self) -> (Id, Id) {
        let low = self.first << self.shift;
        (low, low | (Id::MAX >> (24 - self.shift)))
    }

    /// Beyond the slots, if this node does not cover `key`.
    #[inline]
    fn index(&self, key: Id) -> usize {
        (key >> self.shift).wrapping_sub(self.first) as usize
    }

    #[inline]
    pub(super) fn slot(&self, key: Id) -> Option<&Trie> {
        self.slots.get(self.index(key))
    }

    /// The slots in use, each with the least key that it could hold.
    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = (Id, &Trie)> {
        let slots = self.slots.iter().enumerate();
        (slots.filter(|(_, slot)| !slot.is_empty()))
            .map(|(index, slot)| ((self.first + index as Id) << self.shift, slot))
    }

    /// Edits the slot of `key`, if there is one.
    pub(super) fn edit(&mut self, key: Id, edit: impl FnOnce(&mut Trie)) {
        let (index, is_leaf) = (self.index(key), self.is_leaf());
        if let Some(slot) = self.slots.get_mut(index) {
            self.size = self.size + Size::change(slot, is_leaf, edit);
        }
    }

    /// Edits each slot for which `input` gives something. That touches about `rows` rows.
    pub(super) fn edit_each<T>(
        &mut self,
        rows: usize,
        input: impl Fn(usize) -> Option<T> + Sync,
        edit: impl Fn(&mut Trie, T) + Sync,
    ) {
        let is_leaf = self.is_leaf();
        let change = |(index, slot): (usize, &mut Trie)| {
            input(index).map(|input| Size::change(slot, is_leaf, |slot| edit(slot, input)))
        };
        let change = if worth_sharing(rows) {
            let changes = self.slots.par_iter_mut().enumerate().filter_map(change);
            changes.reduce(Size::default, Size::add)
        } else {
            let changes = self.slots.iter_mut().enumerate().filter_map(change);
            changes.fold(Size::default(), Size::add)
        };
        self.size = self.size + change;
    }

    /// A node for `items` things that are sorted by `key`. `child` builds the slot for a range of
    /// them, and is told whether they share their key, which it then leaves out.
    pub(super) fn partition(
        items: usize,
        width: usize,
        key: impl Fn(usize) -> Id,
        child: impl Fn(Range<usize>, bool) -> Trie + Sync,
    ) -> Self {
        let mut radix = Self::covering(key(0), key(items - 1), width);
        let mut ranges = [(0, 0); SLOTS];
        for run in runs(items, |item| key(item) >> radix.shift) {
            ranges[radix.index(key(run.start))] = (run.start, run.end);
        }
        let is_leaf = radix.is_leaf();
        let range =
            |index: usize| Some(ranges[index].0..ranges[index].1).filter(|it| !it.is_empty());
        radix.edit_each(items, range, |slot, range| *slot = child(range, is_leaf));
        radix
    }
}

/// Divides `0..items` into the ranges on which the ascending function `class` is constant.
pub(super) fn runs(
    items: usize,
    class: impl Fn(usize) -> Id,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let wanted = (start < items).then(|| class(start))?;
        let is_inside = |item: usize| item < items && class(item) == wanted;
        let (mut last, mut step) = (start, 1);
        while is_inside(last + step) {
            last += step;
            step *= 2;
        }
        while step > 1 {
            step /= 2;
            if is_inside(last + step) {
                last += step;
            }
        }
        Some(std::mem::replace(&mut start, last + 1)..last + 1)
    })
}
