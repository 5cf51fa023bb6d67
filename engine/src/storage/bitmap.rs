//! A dense set of ids: one bit for each id of a window.

use multiversion::multiversion;

use super::Id;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bitmap {
    /// The window starts at the id `64 * start`.
    start: usize,
    len: usize,
    words: Vec<u64>,
}

/// How many words a window needs to hold the ids from `low` to `high`.
pub(super) fn words_between(low: Id, high: Id) -> usize {
    word_of(high) - word_of(low) + 1
}

pub(super) fn word_of(id: Id) -> usize {
    id as usize / 64
}

pub(super) fn bit_of(id: Id) -> u64 {
    1 << (id % 64)
}

impl Bitmap {
    pub fn from_sorted(ids: &[Id]) -> Self {
        let mut bitmap = Self::default();
        if let (Some(&low), Some(&high)) = (ids.first(), ids.last()) {
            bitmap.reset(low, high);
            bitmap.mark(ids);
            bitmap.len = ids.len();
        }
        bitmap
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    /// The ends of the window.
    pub fn bounds(&self) -> (Id, Id) {
        let end = (self.start + self.words.len()) * 64;
        ((self.start * 64) as Id, (end - 1) as Id)
    }

    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        self.word(word_of(id)) & bit_of(id) != 0
    }

    /// The bits of the 64 ids from `64 * index`.
    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        (self.words.get(index.wrapping_sub(self.start))).map_or(0, |word| *word)
    }

    pub fn numbered_words(&self) -> impl ExactSizeIterator<Item = (usize, u64)> {
        (self.start..self.start + self.words.len()).zip(self.words.iter().copied())
    }

    pub fn iter(&self) -> Bits<'_> {
        Bits {
            words: self.words.iter(),
            word: 0,
            first: ((self.start * 64) as Id).wrapping_sub(64),
        }
    }

    pub fn append_to(&self, ids: &mut Vec<Id>) {
        let at = ids.len();
        ids.resize(at + self.len + SPARE, 0);
        unpack(&self.words, (self.start * 64) as Id, &mut ids[at..]);
        ids.truncate(at + self.len);
    }

    /// Widens the window. A large one gets room to spare, so that growth is amortised.
    pub fn cover(&mut self, low: Id, high: Id) {
        if word_of(low) < self.start {
            let start = word_of(low).saturating_sub(self.words.len() / 64 * 8);
            let gap = std::iter::repeat_n(0, self.start - start);
            self.words = gap.chain(self.words.iter().copied()).collect();
            self.start = start;
        }
        let needed = (word_of(high) + 1).saturating_sub(self.start);
        if needed > self.words.capacity() {
            let spare = self.words.len() / 64 * 8;
            self.words.reserve_exact(needed + spare - self.words.len());
        }
        self.words.resize(needed.max(self.words.len()), 0);
    }

    /// The window must cover `ids`.
    pub fn insert(&mut self, ids: &[Id]) {
        for &id in ids {
            let word = &mut self.words[word_of(id) - self.start];
            self.len += usize::from(*word & bit_of(id) == 0);
            *word |= bit_of(id);
        }
    }

    pub fn remove(&mut self, ids: &[Id]) {
        for &id in ids {
            if let Some(word) = self.words.get_mut(word_of(id).wrapping_sub(self.start)) {
                self.len -= usize::from(*word & bit_of(id) != 0);
                *word &= !bit_of(id);
            }
        }
    }

    /// The window must cover that of `other`.
    pub fn insert_all(&mut self, other: &Self) {
        let (ours, theirs) = self.overlap(other);
        self.len += overwrite(ours, theirs, u64::MAX);
    }

    pub fn remove_all(&mut self, other: &Self) {
        let (ours, theirs) = self.overlap(other);
        self.len -= overwrite(ours, theirs, 0);
    }

    pub fn retain_all(&mut self, other: &Self) {
        let (start, end) = self.shared_window(other);
        let (ours, theirs) = self.overlap(other);
        ours.iter_mut().zip(theirs).for_each(|(a, b)| *a &= b);
        let words = self.words.len();
        self.words[..(start - self.start).min(words)].fill(0);
        self.words[(end - self.start).min(words)..].fill(0);
        self.len = count(&self.words);
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let (start, end) = self.shared_window(other);
        let window = |it: &'_ Self| start.saturating_sub(it.start)..end.saturating_sub(it.start);
        let ours = self.words.get(window(self)).unwrap_or_default();
        let theirs = other.words.get(window(other)).unwrap_or_default();
        let words: Vec<u64> = ours.iter().zip(theirs).map(|(a, b)| a & b).collect();
        let len = count(&words);
        Self { start, len, words }
    }

    fn shared_window(&self, other: &Self) -> (usize, usize) {
        let start = self.start.max(other.start);
        let end = (self.start + self.words.len()).min(other.start + other.words.len());
        (start, end.max(start))
    }

    fn overlap<'a>(&'a mut self, other: &'a Self) -> (&'a mut [u64], &'a [u64]) {
        let (start, end) = self.shared_window(other);
        let ours = self.words.get_mut(start - self.start..end - self.start);
        let theirs = other.words.get(start - other.start..end - other.start);
        (ours.unwrap_or_default(), theirs.unwrap_or_default())
    }

    /// Makes this the union of `ids` and `bitmaps`, which lie between `low` and `high`.
    pub fn gather<'a>(
        &mut self,
        (low, high): (Id, Id),
        ids: &[Id],
        bitmaps: impl Iterator<Item = &'a Self>,
    ) {
        self.reset(low, high);
        self.mark(ids);
        for bitmap in bitmaps {
            let (ours, theirs) = self.overlap(bitmap);
            ours.iter_mut().zip(theirs).for_each(|(a, b)| *a |= b);
        }
        self.len = count(&self.words);
    }

    /// The first word in use, and the words from there to the last in use.
    fn used(&self) -> (usize, &[u64]) {
        let first = self.words.iter().position(|&word| word != 0).unwrap_or(0);
        let end = (self.words.iter().rposition(|&word| word != 0)).map_or(0, |last| last + 1);
        (self.start + first, &self.words[first..end])
    }

    pub fn words_in_use(&self) -> usize {
        self.used().1.len()
    }

    pub fn trimmed(&self) -> Self {
        let (start, words) = self.used();
        Self {
            start,
            len: self.len,
            words: words.to_vec(),
        }
    }

    fn reset(&mut self, low: Id, high: Id) {
        self.start = word_of(low);
        self.words.clear();
        self.words.resize(words_between(low, high), 0);
    }

    fn mark(&mut self, ids: &[Id]) {
        for &id in ids {
            self.words[word_of(id) - self.start] |= bit_of(id);
        }
    }
}

/// The least and the greatest of `ids`.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn bounds_of(ids: &[Id]) -> (Id, Id) {
    let (mut low, mut high) = (Id::MAX, 0);
    for &id in ids {
        (low, high) = (low.min(id), high.max(id));
    }
    (low, high)
}

#[multiversion(targets("x86_64+avx2+popcnt"))]
fn count(words: &[u64]) -> usize {
    let mut count = 0;
    for word in words {
        count += word.count_ones() as usize;
    }
    count
}

/// Sets the bits of `theirs` in `ours` to those of `fill`. Returns how many changed.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn overwrite(ours: &mut [u64], theirs: &[u64], fill: u64) -> usize {
    let mut changed = 0;
    for (ours, theirs) in ours.iter_mut().zip(theirs) {
        let flipped = (*ours ^ fill) & theirs;
        *ours ^= flipped;
        changed += flipped.count_ones() as usize;
    }
    changed
}

/// Writes the ids of `words`, whose lowest bit is `first`, and then up to `SPARE` cells of rubbish.
#[multiversion(targets("x86_64+bmi1+popcnt"))]
fn unpack(words: &[u64], first: Id, ids: &mut [Id]) {
    let mut at = 0;
    for (index, &word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
        let (first, mut bits, mut next) = (first + 64 * index as Id, word, at);
        // Writing several at once, needed or not, leaves the branch little to get wrong.
        while bits != 0 {
            for id in &mut ids[next..next + SPARE] {
                *id = first.wrapping_add(bits.trailing_zeros());
                bits &= bits.wrapping_sub(1);
            }
            next += SPARE;
        }
        at += word.count_ones() as usize;
    }
}

const SPARE: usize = 4;

/// The ids of a bitmap, ascending.
pub(crate) struct Bits<'a> {
    words: std::slice::Iter<'a, u64>,
    word: u64,
    /// The id of the lowest bit of `word`.
    first: Id,
}

impl Iterator for Bits<'_> {
    type Item = Id;

    #[inline]
    fn next(&mut self) -> Option<Id> {
        while self.word == 0 {
            self.word = *self.words.next()?;
            self.first = self.first.wrapping_add(64);
        }
        let id = self.first + self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(id)
    }
}
