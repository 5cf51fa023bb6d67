//! Gathers many sets, so that their union is made and filtered in one pass.

use std::sync::Arc;

use smallvec::SmallVec;

use super::bitmap::{Bitmap, bounds_of, words_between};
use super::groups::Set;
use super::marks::Marks;
use super::set::is_dense;
use super::sort::sort_by_first;
use super::{Id, Trie, View, retain};

/// Keeps the members of a set, or with `false`, all else.
pub(crate) type Filter<'a> = (View<'a>, bool);

#[derive(Default)]
pub(crate) struct Union {
    ids: Vec<Id>,
    bitmaps: Vec<Arc<Bitmap>>,
    /// How many sets that are not empty were added.
    parts: usize,
    scratch: Bitmap,
    marks: Marks,
}

impl Union {
    pub fn is_empty(&self) -> bool {
        self.parts == 0
    }

    /// Whether so much is waiting that it should be taken.
    pub fn is_full(&self) -> bool {
        self.ids.len() > 1 << 18 || self.bitmaps.len() > 1 << 10
    }

    #[inline(always)]
    pub fn add(&mut self, set: View) {
        self.parts += usize::from(!set.is_empty());
        match set {
            View::Bitmap(bitmap) => self.bitmaps.push(bitmap.clone()),
            View::Flat(_) | View::Packed(_) | View::Radix(_) => set.append_keys(&mut self.ids),
        }
    }

    /// The set of `ids`, which are taken.
    pub(super) fn of_unsorted(ids: &mut Vec<Id>) -> Trie {
        let mut union = Self {
            parts: ids.len(),
            ids: std::mem::take(ids),
            ..Self::default()
        };
        let set = union.take(&[], |set| set.into_trie());
        *ids = union.ids;
        set
    }

    /// Hands `store` what `filters` leave of the union, and starts a new one.
    pub fn take<T>(&mut self, filters: &[Filter], store: impl FnOnce(Set) -> T) -> T {
        let built = match (&self.bitmaps[..], self.parts) {
            ([], ..=1) => None,
            ([bitmap], 1) => {
                let sets = |kept| filters.iter().filter(move |it| it.1 == kept).map(|it| it.0);
                let set = Trie::filter_dense(View::Bitmap(bitmap), sets(true), sets(false));
                if set.is_none() {
                    self.sort();
                }
                set
            }
            _ => return self.take_many(filters, store),
        };
        self.finish(built, filters.iter(), store)
    }

    fn take_many<T>(&mut self, filters: &[Filter], store: impl FnOnce(Set) -> T) -> T {
        let ids = self.ids.len() + self.bitmaps.iter().map(|it| it.len()).sum::<usize>();
        let widen = |a: (Id, Id), b: (Id, Id)| (a.0.min(b.0), a.1.max(b.1));
        let bounds = (self.bitmaps.iter().map(|it| it.bounds())).fold(bounds_of(&self.ids), widen);
        let is_wide = words_between(bounds.0, bounds.1) > ids;
        if ids <= 4 || (is_wide && !self.marks.cover(bounds, ids)) {
            self.sort();
            return self.finish(None, filters.iter(), store);
        } else if is_wide {
            return self.take_wide(filters, store);
        }
        let union = &mut self.scratch;
        union.gather(bounds, &self.ids, self.bitmaps.iter().map(|it| &**it));
        let mut needs_list = false;
        for filter in filters {
            match filter {
                (View::Bitmap(kept), true) => union.retain_all(kept),
                (dropped, false) => union.subtract(*dropped),
                (_, true) => needs_list = true,
            }
        }
        let is_bitmap = !needs_list && is_dense(union.len(), union.words_in_use());
        let built = is_bitmap.then(|| Trie::of_bitmap(union));
        self.ids.clear();
        if !is_bitmap {
            union.append_to(&mut self.ids);
        }
        let is_left = |filter: &&Filter| filter.1 && !matches!(filter.0, View::Bitmap(_));
        self.finish(built, filters.iter().filter(is_left), store)
    }

    fn take_wide<T>(&mut self, filters: &[Filter], store: impl FnOnce(Set) -> T) -> T {
        self.marks.insert(&self.ids);
        (self.bitmaps.iter()).for_each(|bitmap| self.marks.insert_all(bitmap));
        let is_left = |filter: &&Filter| !self.marks.apply(**filter);
        let left: SmallVec<[&Filter; 4]> = filters.iter().filter(is_left).collect();
        self.ids.clear();
        self.marks.drain_into(&mut self.ids);
        self.finish(None, left.into_iter(), store)
    }

    /// Leaves the union in `ids`.
    fn sort(&mut self) {
        (self.bitmaps.iter()).for_each(|bitmap| bitmap.append_to(&mut self.ids));
        sort_by_first(&mut self.ids, |&id| id, &<[Id]>::sort_unstable);
        self.ids.dedup();
    }

    /// Unless the set is `built`, it is what `filters` leave of `ids`.
    fn finish<'a, T>(
        &mut self,
        built: Option<Trie>,
        filters: impl Iterator<Item = &'a Filter<'a>>,
        store: impl FnOnce(Set) -> T,
    ) -> T {
        let result = store(built.map_or_else(
            || {
                filters.for_each(|&(set, members)| retain(&mut self.ids, set, members));
                Set::Sorted(&self.ids)
            },
            Set::Built,
        ));
        self.ids.clear();
        self.bitmaps.clear();
        self.parts = 0;
        result
    }
}
