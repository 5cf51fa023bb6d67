//! Numbers distinct names in order of arrival, with no allocation for each.

use std::sync::Arc;

use hashbrown::hash_table;
use prefetch_index::prefetch_index;
use rustc_hash::FxHashMap;

use super::dictionary::{Digest, Entry, Finder, SHARDS, Shard};
use crate::workers::map_each;

const PAGE: usize = 512;

/// A clone that adds a name copies one page and one shard.
#[derive(Clone, Default)]
pub(super) struct Names {
    texts: Texts,
    finder: Finder,
}

#[derive(Clone, Default)]
struct Texts {
    pages: Arc<Vec<Arc<Page>>>,
    len: usize,
    bytes: usize,
}

#[derive(Clone, Default)]
struct Page {
    text: String,
    ends: Vec<usize>,
}

impl Texts {
    #[inline(always)]
    fn get(&self, index: u32) -> &str {
        let (page, at) = (&self.pages[index as usize / PAGE], index as usize % PAGE);
        let start = at.checked_sub(1).map_or(0, |before| page.ends[before]);
        &page.text[start..page.ends[at]]
    }

    fn extend(&mut self, mut names: &[&str]) {
        let pages = Arc::make_mut(&mut self.pages);
        while !names.is_empty() {
            if self.len.is_multiple_of(PAGE) {
                pages.push(Arc::default());
            }
            let page = Arc::make_mut(&mut pages[self.len / PAGE]);
            let (fitting, rest) = names.split_at(names.len().min(PAGE - self.len % PAGE));
            let bytes = fitting.iter().map(|it| it.len()).sum();
            page.text.reserve(bytes);
            page.ends.extend(fitting.iter().map(|name| {
                page.text.push_str(name);
                page.text.len()
            }));
            (self.len, self.bytes, names) = (self.len + fitting.len(), self.bytes + bytes, rest);
        }
    }
}

impl Names {
    pub fn bytes(&self) -> usize {
        const OVERHEAD: usize = 24;
        self.texts.bytes + OVERHEAD * self.texts.len
    }

    #[inline]
    pub fn get(&self, index: u32) -> &str {
        self.texts.get(index)
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.finder
            .find(Digest::of(name), |it| self.get(it) == name)
    }

    pub fn intern(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let index = self.texts.len as u32;
            self.texts.extend(&[name]);
            self.finder.add(Digest::of(name), index);
            index
        })
    }

    /// What `intern` would give for one name after another. Many names are taken in passes that
    /// wait for memory less, and that threads can share.
    pub fn intern_all(&mut self, names: &[&str]) -> Vec<u32> {
        const PART: usize = 1 << 16;
        if names.len() < 4096 + self.texts.len / 32 {
            return names.iter().map(|it| self.intern(it)).collect();
        }
        // Until it has its number, a new name goes by `known` plus the place where it first stands.
        let (known, size) = (self.texts.len as u32, names.len());
        let parts = || Vec::from_iter(names.chunks(PART).zip((known..).step_by(PART)));
        let divided = map_each(parts(), size, |(names, first)| by_shard(names, first));
        let shards = Vec::from_iter(self.finder.shards().enumerate());
        let found = map_each(shards, size, |(at, shard)| {
            Vec::from_iter(divided.iter().map(|it| look_up(shard, &it.entries[at])))
        });
        let text = |index: u32| match index.checked_sub(known) {
            Some(place) => names[place as usize],
            None => self.texts.get(index),
        };
        let parts = Vec::from_iter(parts().into_iter().zip(divided).enumerate());
        let indexes = map_each(parts, size, |(at, ((names, first), divided))| {
            let mut found = Vec::from_iter(found.iter().map(|it| it[at].iter()));
            let next = |&shard: &u8| *found[usize::from(shard)].next().expect("it was looked up");
            let mut indexes = Vec::from_iter(divided.shards.iter().map(next));
            verify(&mut indexes, names, first, text);
            indexes
        });
        drop(found);

        let (mut numbers, mut clashing) = (indexes.concat(), FxHashMap::default());
        drop(indexes);
        for (place, index) in (numbers.iter_mut().enumerate()).filter(|it| *it.1 == CLASH) {
            let name = names[place];
            let earlier = self.finder.find(Digest::of(name), |it| text(it) == name);
            *index =
                earlier.unwrap_or_else(|| *clashing.entry(name).or_insert(known + place as u32));
        }
        self.number(names, &mut numbers);
        if (known as usize + 1..known as usize + size).contains(&self.texts.len) {
            map_each(self.finder.shards().collect(), size, |shard| {
                for entry in shard.iter_mut().filter(|it| it.index >= known) {
                    entry.index = numbers[(entry.index - known) as usize];
                }
            });
        }
        for (name, index) in clashing {
            (self.finder).add(Digest::of(name), numbers[(index - known) as usize]);
        }
        numbers
    }

    /// Stores the new names, and replaces the index by which each goes with its number.
    fn number(&mut self, names: &[&str], indexes: &mut [u32]) {
        let (known, mut new) = (self.texts.len as u32, Vec::with_capacity(PAGE));
        for place in 0..names.len() {
            match indexes[place].checked_sub(known) {
                None => {}
                Some(first) if (first as usize) < place => indexes[place] = indexes[first as usize],
                Some(_) => {
                    indexes[place] = (self.texts.len + new.len()) as u32;
                    new.push(names[place]);
                    if new.len() == PAGE {
                        self.texts.extend(&new);
                        new.clear();
                    }
                }
            }
        }
        self.texts.extend(&new);
    }
}

/// Stands for the index of a name that has the digest of another.
const CLASH: u32 = u32::MAX;

/// Marks each index whose text is not its name. The first name goes by `first` if it is new.
fn verify<'a>(indexes: &mut [u32], names: &[&'a str], first: u32, text: impl Fn(u32) -> &'a str) {
    const BLOCK: usize = 64;
    let blocks = indexes.chunks_mut(BLOCK).zip(names.chunks(BLOCK));
    for ((indexes, names), first) in blocks.zip((first..).step_by(BLOCK)) {
        if indexes
            .iter()
            .copied()
            .eq(first..first + names.len() as u32)
        {
            continue;
        }
        let mut texts = [""; BLOCK];
        for (found, &index) in texts.iter_mut().zip(&*indexes) {
            *found = text(index);
            prefetch_index(found.as_bytes(), 0);
        }
        for ((index, name), found) in indexes.iter_mut().zip(names).zip(texts) {
            if *name != found {
                *index = CLASH;
            }
        }
    }
}

/// Some names, divided among the shards.
struct Divided {
    /// The shard of each name.
    shards: Vec<u8>,
    /// The names of each shard.
    entries: Vec<Vec<Entry>>,
}

fn by_shard(names: &[&str], first: u32) -> Divided {
    let room = names.len() / SHARDS * 9 / 8;
    let mut entries = Vec::from_iter((0..SHARDS).map(|_| Vec::with_capacity(room)));
    let divide = |(name, index): (&&str, u32)| {
        let digest = Digest::of(*name);
        entries[digest.shard()].push(Entry { digest, index });
        digest.shard() as u8
    };
    let shards = names.iter().zip(first..).map(divide).collect();
    Divided { shards, entries }
}

/// The index that the shard has for the digest of each entry, once it has taken those that it lacked.
fn look_up(shard: &mut Shard, entries: &[Entry]) -> Vec<u32> {
    let find = |&entry: &Entry| {
        let is_it = |it: &Entry| it.digest == entry.digest;
        match shard.entry(entry.digest.hash(), is_it, |it| it.digest.hash()) {
            hash_table::Entry::Occupied(known) => known.get().index,
            hash_table::Entry::Vacant(room) => room.insert(entry).get().index,
        }
    };
    entries.iter().map(find).collect()
}
