//! A scratch set for ids that lie far apart: a wide bitmap, of which only the words in use are
//! ever visited. Its cost follows the ids, not the gaps between them.

use super::bitmap::{Bitmap, bit_of, word_of, words_between};
use super::union::Filter;
use super::{Id, View};

/// A wider bitmap would miss the cache more than sorting costs.
const MOST_WORDS: usize = 1 << 17;
/// How many words may be allocated for each id that was offered.
const WORDS_PER_ID: usize = 32;

/// Invariant: between unions, every word is 0.
#[derive(Default)]
pub(super) struct Marks {
    /// The window starts at the id `64 * start`.
    start: usize,
    words: Vec<u64>,
    /// The words that were marked, each once.
    used: Vec<u32>,
    offered: usize,
}

impl Marks {
    /// Makes room for `ids` ids from `low` to `high`, if that is worth it.
    pub fn cover(&mut self, (low, high): (Id, Id), ids: usize) -> bool {
        let words = words_between(low, high);
        self.offered += ids;
        if words > MOST_WORDS.min(WORDS_PER_ID * self.offered) {
            return false;
        }
        self.start = word_of(low);
        self.words.resize(words.max(self.words.len()), 0);
        true
    }

    pub fn insert(&mut self, ids: &[Id]) {
        self.insert_words(ids.iter().map(|&id| (word_of(id), bit_of(id))));
    }

    pub fn insert_all(&mut self, bitmap: &Bitmap) {
        self.insert_words(bitmap.numbered_words());
    }

    fn insert_words(&mut self, words: impl ExactSizeIterator<Item = (usize, u64)>) {
        let mut len = self.used.len();
        self.used.resize(len + words.len(), 0);
        let (ours, used) = (&mut self.words[..], &mut self.used[..]);
        for (index, bits) in words {
            let word = &mut ours[index - self.start];
            used[len] = (index - self.start) as u32;
            len += usize::from((*word == 0) & (bits != 0));
            *word |= bits;
        }
        self.used.truncate(len);
    }

    /// False if the filter is better left for the list of ids.
    pub fn apply(&mut self, filter: Filter) -> bool {
        match filter {
            (View::Bitmap(bitmap), members) => {
                let flip = if members { 0 } else { u64::MAX };
                for &index in &self.used {
                    self.words[index as usize] &= bitmap.word(self.start + index as usize) ^ flip;
                }
            }
            (View::Flat(columns), false) if columns.len() <= 16 * self.used.len() => {
                for &id in columns.first() {
                    if let Some(word) = self.words.get_mut(word_of(id).wrapping_sub(self.start)) {
                        *word &= !bit_of(id);
                    }
                }
            }
            _ => return false,
        }
        true
    }

    /// Appends the ids, ascending, and forgets them.
    pub fn drain_into(&mut self, ids: &mut Vec<Id>) {
        super::set::retain_if(&mut self.used, |index| self.words[index as usize] != 0);
        self.used.sort_unstable();
        for index in self.used.drain(..) {
            let mut bits = std::mem::take(&mut self.words[index as usize]);
            let first = ((self.start + index as usize) * 64) as Id;
            ids.extend((0..bits.count_ones()).map(|_| {
                let id = first + bits.trailing_zeros();
                bits &= bits - 1;
                id
            }));
        }
    }
}
