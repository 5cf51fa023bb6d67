//! Lookups that ask for their memory ahead of time, so that they wait for it together.

use prefetch_index::prefetch_index;

use super::packed::Packed;
use super::radix::Radix;
use super::{Id, Trie, View};

/// About what the cache of one core holds.
const CACHE_BYTES: usize = 1 << 19;

impl<'a> View<'a> {
    #[inline]
    fn beyond_cache(self) -> Option<&'a Radix> {
        match self {
            Self::Radix(radix) if radix.size.bytes > CACHE_BYTES => Some(radix),
            _ => None,
        }
    }

    /// Starts to bring what lies under `keys` into the cache.
    #[inline]
    pub fn prefetch(self, keys: &[Id]) {
        if let Some(radix) = self.beyond_cache()
            && keys.len() > 1
        {
            keys.iter().for_each(|&key| radix.prefetch_entry(key));
            keys.iter().for_each(|&key| self.get(key).prefetch_start());
        }
    }

    /// As `prefetch` for the keys of a small set, and waits for nothing.
    #[inline]
    pub fn prefetch_keys(self, set: Self) {
        if let (Some(radix), Self::Flat(keys)) = (self.beyond_cache(), set)
            && keys.len() <= 16
        {
            keys.first()
                .iter()
                .for_each(|&key| radix.prefetch_entry(key));
        }
    }

    /// As `prefetch` for one key, and waits for less.
    pub fn prefetch_one(self, key: Id) {
        if let Some(radix) = self.beyond_cache() {
            radix.prefetch_entry(key);
        }
    }

    /// Fills `found` with what `get` gives for `keys`, and starts to bring that into the cache.
    pub fn get_each(self, keys: &[Id], found: &mut [Self]) {
        if let Some(radix) = self.beyond_cache() {
            keys.iter().for_each(|&key| radix.prefetch_entry(key));
        }
        for (&key, found) in keys.iter().zip(found) {
            let rows = self.get(key);
            rows.prefetch_start();
            *found = rows;
        }
    }

    #[inline]
    fn prefetch_start(self) {
        if let Self::Flat(columns) = self {
            columns.prefetch();
        }
    }
}

impl Radix {
    /// Asks for the cells that tell where the rows of `key` lie.
    #[inline]
    fn prefetch_entry(mut self: &Self, key: Id) {
        while let Some(slot) = self.slot(key) {
            if self.is_leaf() {
                return prefetch_index(std::slice::from_ref(slot), 0);
            } else if let &Trie::Packed { first, ref cells } = slot {
                return Packed { first, cells }.prefetch(key);
            } else if let Trie::Radix(below) = slot {
                self = below;
            } else {
                return slot.view().prefetch_start();
            }
        }
    }
}
