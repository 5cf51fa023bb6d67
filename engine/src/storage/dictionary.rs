//! Numbers distinct items in order of arrival. A clone that adds one copies a small share.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Paged;

pub(super) const SHARDS: usize = 64;

#[derive(Clone)]
pub(crate) struct Dictionary<T> {
    items: Paged<T, 512>,
    finder: Finder,
}

/// Finds the number of an item that is kept elsewhere.
#[derive(Clone)]
pub(super) struct Finder(Arc<[Option<Arc<Shard>>; SHARDS]>);

pub(super) type Shard = HashTable<Entry>;

/// The digest is kept so that growing a shard reads no item.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub digest: Digest,
    pub index: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Digest(u32);

impl Digest {
    pub fn of(key: &(impl Hash + ?Sized)) -> Self {
        let hash = FxBuildHasher.hash_one(key);
        Self((hash ^ (hash >> 32)) as u32)
    }

    pub fn shard(self) -> usize {
        self.0 as usize % SHARDS
    }

    pub fn hash(self) -> u64 {
        let spread = u64::from(self.0).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        spread ^ (spread >> 32)
    }
}

impl Default for Finder {
    fn default() -> Self {
        Self(Arc::new([const { None }; SHARDS]))
    }
}

impl Finder {
    pub fn find(&self, digest: Digest, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let matches = |entry: &Entry| entry.digest == digest && is_it(entry.index);
        let shard = self.0[digest.shard()].as_ref()?;
        shard.find(digest.hash(), matches).map(|entry| entry.index)
    }

    pub fn add(&mut self, digest: Digest, index: u32) {
        let shard = Arc::make_mut(&mut self.0)[digest.shard()].get_or_insert_default();
        let entry = Entry { digest, index };
        Arc::make_mut(shard).insert_unique(digest.hash(), entry, |entry| entry.digest.hash());
    }

    pub fn shards(&mut self) -> impl Iterator<Item = &mut Shard> {
        let shards = Arc::make_mut(&mut self.0).iter_mut();
        shards.map(|it| Arc::make_mut(it.get_or_insert_default()))
    }
}

impl<T> Default for Dictionary<T> {
    fn default() -> Self {
        Self {
            items: Paged::default(),
            finder: Finder::default(),
        }
    }
}

impl<T: Clone> Dictionary<T> {
    pub fn get(&self, index: u32) -> &T {
        &self.items[index as usize]
    }

    pub fn find(&self, key: &(impl Hash + ?Sized), is_key: impl Fn(&T) -> bool) -> Option<u32> {
        self.finder.find(Digest::of(key), |it| is_key(self.get(it)))
    }

    /// Adds an item that `find` does not find under `key`.
    pub fn add(&mut self, key: &(impl Hash + ?Sized), item: T) -> u32 {
        let index = self.items.len() as u32;
        self.items.push(item);
        self.finder.add(Digest::of(key), index);
        index
    }
}
