//! Numbers distinct items in order of arrival. A clone that adds one copies a small share.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Paged;

const SHARDS: usize = 64;

#[derive(Clone)]
pub(crate) struct Dictionary<T> {
    items: Paged<T, 512>,
    shards: Arc<[Option<Arc<HashTable<Entry>>>; SHARDS]>,
}

/// The digest is kept so that growing a shard reads no item.
#[derive(Clone, Copy)]
struct Entry {
    digest: Digest,
    index: u32,
}

#[derive(Clone, Copy, PartialEq)]
struct Digest(u32);

impl Digest {
    fn of(key: &(impl Hash + ?Sized)) -> Self {
        let hash = FxBuildHasher.hash_one(key);
        Self((hash ^ (hash >> 32)) as u32)
    }

    fn shard(self) -> usize {
        self.0 as usize % SHARDS
    }

    fn hash(self) -> u64 {
        let spread = u64::from(self.0).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        spread ^ (spread >> 32)
    }
}

impl<T> Default for Dictionary<T> {
    fn default() -> Self {
        Self {
            items: Paged::default(),
            shards: Arc::new([const { None }; SHARDS]),
        }
    }
}

impl<T: Clone> Dictionary<T> {
    pub fn get(&self, index: u32) -> &T {
        &self.items[index as usize]
    }

    pub fn find(&self, key: &(impl Hash + ?Sized), is_key: impl Fn(&T) -> bool) -> Option<u32> {
        let digest = Digest::of(key);
        let matches = |entry: &Entry| entry.digest == digest && is_key(self.get(entry.index));
        let shard = self.shards[digest.shard()].as_ref()?;
        shard.find(digest.hash(), matches).map(|entry| entry.index)
    }

    /// Adds an item that `find` does not find under `key`.
    pub fn add(&mut self, key: &(impl Hash + ?Sized), item: T) -> u32 {
        let digest = Digest::of(key);
        let index = self.items.len() as u32;
        self.items.push(item);
        let shard = Arc::make_mut(&mut self.shards)[digest.shard()].get_or_insert_default();
        let entry = Entry { digest, index };
        Arc::make_mut(shard).insert_unique(digest.hash(), entry, |entry| entry.digest.hash());
        index
    }
}
