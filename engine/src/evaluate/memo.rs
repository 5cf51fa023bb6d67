//! What a run remembers so as not to repeat work. Forgetting any of it changes no result.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::storage::Id;

pub(super) type Key = SmallVec<[Id; 4]>;

const MOST_KEYS: usize = 3 << 20;
/// How many lookups show whether keys repeat.
const TRIAL: u32 = 1024;
/// While keys hardly repeat, one in so many is kept, to tell when they start to.
const SAMPLED: u64 = 64;

#[derive(Default)]
pub(super) struct Memo {
    results: FxHashMap<Key, Option<Id>>,
    /// Since the last trial ended.
    lookups: u32,
    repeats: u32,
    is_sampling: bool,
}

impl Memo {
    pub fn get(&self, key: &Key) -> Option<Option<Id>> {
        self.results.get(key).copied()
    }

    /// Tells whether `key` is new. A memo that grows too large starts over.
    pub fn insert(&mut self, key: Key, result: Option<Id>) -> bool {
        if self.results.len() == MOST_KEYS {
            self.results.clear();
        }
        self.results.insert(key, result).is_none()
    }

    /// False only if `key` has been here before.
    pub fn may_be_new(&mut self, key: Key) -> bool {
        if self.is_sampling && !(FxBuildHasher.hash_one(&key) >> 32).is_multiple_of(SAMPLED) {
            return true;
        }
        let is_new = self.insert(key, None);
        (self.lookups, self.repeats) = (self.lookups + 1, self.repeats + u32::from(!is_new));
        if self.lookups == TRIAL {
            // A memo that fits in the cache costs little.
            self.is_sampling = self.repeats < TRIAL / 8 && self.results.len() >= 1 << 15;
            (self.lookups, self.repeats) = (0, 0);
        }
        is_new
    }

    pub fn forget(&mut self) {
        // Clearing takes time for the capacity, which one large turn must not leave behind.
        let seen = self.results.len();
        self.results.clear();
        self.results.shrink_to(4 * seen + 16);
        (self.lookups, self.repeats, self.is_sampling) = (0, 0, false);
    }
}
