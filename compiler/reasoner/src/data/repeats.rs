//! Finds the cell of a column that had the same text before. A short text is compared as two words.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// A text of up to 15 bytes with its length, or else the hash of a longer one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key(u64, u64);

const LONG: u64 = 16;
const NUMBER: u64 = 32;

impl Key {
    #[inline(always)]
    pub fn of(text: &[u8], is_number: bool) -> Self {
        let len = text.len();
        let (low, high) = if len >= LONG as usize {
            (FxBuildHasher.hash_one(text), LONG << 56)
        } else if let (Some(first), Some(last)) = (text.first_chunk(), text.last_chunk()) {
            let rest = u64::from_le_bytes(*last) >> 8;
            (u64::from_le_bytes(*first), rest | (len as u64) << 56)
        } else if let (Some(first), Some(last)) = (text.first_chunk(), text.last_chunk()) {
            let (first, last) = (u32::from_le_bytes(*first), u32::from_le_bytes(*last));
            (u64::from(first) | u64::from(last) << 32, (len as u64) << 56)
        } else if let [first, ..] = *text {
            let bytes = [first, text[len / 2], text[len - 1], 0];
            (u32::from_le_bytes(bytes).into(), (len as u64) << 56)
        } else {
            (0, 0)
        };
        Self(low, high | (u64::from(is_number) * NUMBER) << 56)
    }

    #[inline(always)]
    fn is_whole(self) -> bool {
        self.1 >> 56 & LONG == 0
    }

    #[inline(always)]
    fn hash(self) -> usize {
        let product =
            u128::from(self.0 ^ 0x243F_6A88_85A3_08D3) * u128::from(self.1 ^ 0x9319_8A2E_0370_7345);
        let folded = (product >> 64) as u64 ^ product as u64;
        (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize
    }
}

/// Numbers at most `u16::MAX` texts in order of arrival.
#[derive(Clone)]
pub(super) struct Repeats {
    keys: Vec<Key>,
    /// The number of a key, or `FREE`. A key is in the first slot from its hash on that was free.
    slots: Vec<u16>,
}

const FREE: u16 = u16::MAX;

impl Repeats {
    pub fn new() -> Self {
        Self {
            keys: Vec::new(),
            slots: vec![FREE; 64],
        }
    }

    /// The number of a short text that is in its first slot, and whether that is this text. It has no
    /// branch on what it reads, so that many calls wait for memory together.
    #[inline(always)]
    pub fn guess(&self, key: Key) -> (u16, bool) {
        let number = self.slots[key.hash() & (self.slots.len() - 1)];
        let at = usize::from(number).min(self.keys.len().saturating_sub(1));
        let is_it = |it: &Key| (it.0 ^ key.0) | (it.1 ^ key.1) == 0;
        (
            at as u16,
            self.keys.get(at).is_some_and(is_it) & key.is_whole(),
        )
    }

    /// `has_text` is asked only about a long text.
    #[inline(always)]
    pub fn find(&self, key: Key, has_text: impl Fn(u16) -> bool) -> Option<u16> {
        let mut slot = key.hash();
        loop {
            slot &= self.slots.len() - 1;
            let number = self.slots[slot];
            if *self.keys.get(usize::from(number))? == key && (key.is_whole() || has_text(number)) {
                return Some(number);
            }
            slot += 1;
        }
    }

    pub fn add(&mut self, key: Key) {
        self.keys.push(key);
        // Few slots are in use, so that a search seldom takes a second step.
        let mut unplaced = self.keys.len() - 1;
        if 4 * self.keys.len() > self.slots.len() && self.slots.len() < 1 << 17 {
            (self.slots, unplaced) = (vec![FREE; (8 * self.slots.len()).min(1 << 17)], 0);
        }
        let mask = self.slots.len() - 1;
        for (number, key) in self.keys.iter().enumerate().skip(unplaced) {
            let mut slot = key.hash() & mask;
            while self.slots[slot] != FREE {
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = number as u16;
        }
    }
}
