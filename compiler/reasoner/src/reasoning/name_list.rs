//! Finds the names and texts that are spelt like a given one, without comparing all pairs.
//!
//! One edit leaves either the first half of a word's letters or the last half as it was. So a list
//! is indexed by each half, together with the digits, which a near miss never changes.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use acec_engine::Value;
use acec_lower::Unit;
use acec_lower::logic::Predicate;
use acec_lower::schema::{Cases, Source};
use rustc_hash::FxBuildHasher;

use crate::data::{Datum, Values};

/// How many words with the same half are compared with a word.
const MAX_COMPARED: usize = 2048;
/// How many places of one spelling are looked at.
const MAX_PLACES: usize = 32;

/// A name or text where it is written.
#[derive(Clone)]
pub(super) struct Occurrence {
    pub value: Value,
    pub source: Source,
    pub at: At,
}

#[derive(Clone)]
pub(super) enum At {
    Place(Arc<Predicate>, usize),
    /// On the left of the schema's meeting with this index.
    Meeting(usize),
    /// In a question or a Datalog block.
    Elsewhere,
}

impl Occurrence {
    /// `None` for a value that is neither a name nor a text.
    pub fn of(value: &Value, source: Source, at: At) -> Option<Self> {
        let value = spelling(value).map(|_| value.clone())?;
        Some(Self { value, source, at })
    }

    pub fn spelling(&self) -> &str {
        spelling(&self.value).unwrap_or_default()
    }
}

pub(super) fn spelling(value: &Value) -> Option<&str> {
    match value {
        Value::Symbol(text) | Value::Text(text) => Some(text),
        _ => None,
    }
}

pub(super) struct NameList {
    items: Items,
    cases: Cases,
    /// By the first half of the letters, and by the last. Each is built when it is first needed.
    indexes: [OnceLock<Vec<Entry>>; 2],
}

enum Items {
    Listed(Vec<Occurrence>),
    /// The cells of a column that has many values.
    Column {
        rows: Arc<dyn Values>,
        position: usize,
        block: u32,
        column: u32,
        at: At,
    },
}

/// Hashes of an item. Whatever is found by them is checked against the item itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    half: u32,
    /// Of the word in lower case.
    folded: u32,
    exact: u32,
    item: u32,
}

#[derive(Clone, Copy)]
enum Half {
    First,
    Last,
}

/// A word in lower case, with its digits apart.
#[derive(Default)]
struct Folded {
    letters: Vec<char>,
    digits: Vec<char>,
}

impl Folded {
    fn of(word: &str) -> Self {
        let mut folded = Self::default();
        folded.read(word);
        folded
    }

    fn read(&mut self, word: &str) {
        self.letters.clear();
        self.digits.clear();
        for c in word.chars() {
            match c {
                '0'..='9' => self.digits.push(c),
                _ if c.is_ascii() => self.letters.push(c.to_ascii_lowercase()),
                _ => self.letters.extend(c.to_lowercase()),
            }
        }
    }

    /// The key of a word of `length` letters that shares a half with this one. The halves leave a
    /// letter between them, so that a swap of two letters cannot change both.
    fn half(&self, half: Half, length: usize) -> u32 {
        let kept = length.saturating_sub(1) / 2;
        let letters = match half {
            Half::First => &self.letters[..kept],
            Half::Last => &self.letters[self.letters.len() - kept..],
        };
        hash((letters, length, &self.digits))
    }

    fn whole(&self) -> u32 {
        hash((&self.letters, &self.digits))
    }
}

fn hash(value: impl std::hash::Hash) -> u32 {
    FxBuildHasher.hash_one(value) as u32
}

impl NameList {
    pub fn listed(occurrences: Vec<Occurrence>) -> Self {
        let mut cases = Cases::default();
        occurrences.iter().for_each(|it| cases.note(it.spelling()));
        Self {
            items: Items::Listed(occurrences),
            cases,
            indexes: Default::default(),
        }
    }

    pub fn of_column(
        unit: &Unit,
        column: usize,
        rows: &Arc<dyn Values>,
        at: At,
        cases: &Cases,
    ) -> Self {
        Self {
            items: Items::Column {
                position: rows.position(&unit.cells[column].0),
                rows: Arc::clone(rows),
                block: unit.block,
                column: column as u32,
                at,
            },
            cases: cases.clone(),
            indexes: Default::default(),
        }
    }

    pub fn len(&self) -> usize {
        match &self.items {
            Items::Listed(all) => all.len(),
            Items::Column { rows, .. } => rows.len(),
        }
    }

    /// Where the names stand, if they are those of one column.
    pub fn column(&self) -> Option<&At> {
        match &self.items {
            Items::Listed(_) => None,
            Items::Column { at, .. } => Some(at),
        }
    }

    pub fn places(&self) -> impl Iterator<Item = &At> {
        let listed = match &self.items {
            Items::Listed(all) => &all[..],
            Items::Column { .. } => &[],
        };
        listed.iter().map(|it| &it.at).chain(self.column())
    }

    /// A quick test that rules out most lists.
    pub fn may_differ_in_case_from(&self, other: &Self) -> bool {
        self.cases.may_differ_from(&other.cases)
    }

    pub fn all(&self) -> impl Iterator<Item = Occurrence> {
        (0..self.len() as u32).filter_map(|it| self.get(it))
    }

    fn get(&self, item: u32) -> Option<Occurrence> {
        match self.items {
            Items::Listed(ref all) => Some(all[item as usize].clone()),
            Items::Column {
                ref rows,
                position,
                block,
                column,
                ref at,
            } => {
                let (row, mut buffer) = (item, String::new());
                let value = rows.datum(row as usize, position, &mut buffer).value()?;
                Occurrence::of(&value, Source::Cell { block, row, column }, at.clone())
            }
        }
    }

    fn index(&self, half: Half) -> &[Entry] {
        self.indexes[half as usize].get_or_init(|| {
            let (mut folded, mut buffer) = (Folded::default(), String::new());
            let entry = |item: usize| {
                let word = match &self.items {
                    Items::Listed(all) => all[item].spelling(),
                    Items::Column { rows, position, .. } => {
                        match rows.datum(item, *position, &mut buffer) {
                            Datum::Name(word) | Datum::String(word) => word,
                            _ => return None,
                        }
                    }
                };
                folded.read(word);
                Some(Entry {
                    half: folded.half(half, folded.letters.len()),
                    folded: folded.whole(),
                    exact: hash(word),
                    item: item as u32,
                })
            };
            let mut entries = Vec::from_iter((0..self.len()).filter_map(entry));
            entries.sort_unstable();
            if self.column().is_some() {
                entries.dedup_by_key(|it| (it.half, it.folded, it.exact));
            }
            entries
        })
    }

    fn entries_like(&self, key: (u32, u32)) -> &[Entry] {
        run(self.index(Half::First), key, |it| (it.half, it.folded))
    }

    /// The first few places of each spelling.
    fn occurrences(&self, entries: &[Entry]) -> Vec<Occurrence> {
        let (mut rest, mut found) = (entries, Vec::new());
        while let Some(first) = rest.first() {
            let same =
                rest.partition_point(|it| (it.folded, it.exact) == (first.folded, first.exact));
            let items = rest[..same.min(MAX_PLACES)].iter();
            found.extend(items.filter_map(|it| self.get(it.item)));
            rest = &rest[same..];
        }
        found
    }

    /// Where a word is written, in any case.
    pub fn like(&self, word: &str) -> Vec<Occurrence> {
        if !self.cases.may_have(word) {
            return Vec::new();
        }
        let folded = Folded::of(word);
        let key = (
            folded.half(Half::First, folded.letters.len()),
            folded.whole(),
        );
        let mut found = self.occurrences(self.entries_like(key));
        found.retain(|it| is_same_but_for_case(it.spelling(), word));
        found
    }

    /// Where a word is written that is one edit from this one, in any case.
    pub fn near(&self, word: &str) -> Vec<Occurrence> {
        let (folded, mut found) = (Folded::of(word), Vec::new());
        let (own, whole) = (folded.letters.len(), folded.whole());
        if own < 3 || !self.cases.may_be_near(word) {
            return found;
        }
        for half in [Half::First, Half::Last] {
            for length in own - 1..=own + 1 {
                let entries = run(self.index(half), folded.half(half, length), |it| it.half);
                let words = entries.chunk_by(|a, b| a.folded == b.folded);
                for same in words.take(MAX_COMPARED).filter(|it| it[0].folded != whole) {
                    let is_near = |it: Occurrence| is_one_slip_from(it.spelling(), word);
                    if self.get(same[0].item).is_some_and(is_near) {
                        found.extend(self.occurrences(same));
                    }
                }
            }
        }
        found
    }

    /// For each word that the two lists spell in more than one case, its places in each list.
    pub fn case_variants<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = [Vec<Occurrence>; 2]> {
        let (few, many) = match self.len() <= other.len() {
            true => (self, other),
            false => (other, self),
        };
        let entries = few.index(Half::First);
        let words = entries.chunk_by(|a, b| (a.half, a.folded) == (b.half, b.folded));
        words.filter_map(move |own| {
            let theirs = many.entries_like((own[0].half, own[0].folded));
            let ends = [own.last()?, theirs.first()?, theirs.last()?];
            let differ = ends.iter().any(|it| it.exact != own[0].exact);
            differ.then(|| [few.occurrences(own), many.occurrences(theirs)])
        })
    }
}

/// The entries with a key, which must agree with their order.
fn run<K: Ord>(entries: &[Entry], wanted: K, key: impl Fn(&Entry) -> K) -> &[Entry] {
    let rest = &entries[entries.partition_point(|it| key(it) < wanted)..];
    &rest[..rest.partition_point(|it| key(it) == wanted)]
}

pub(super) fn is_same_but_for_case(a: &str, b: &str) -> bool {
    a == b || (a.chars().flat_map(char::to_lowercase)).eq(b.chars().flat_map(char::to_lowercase))
}

/// Whether one word may be a slip for the other. Codes and short words differ by a letter on
/// purpose, and so do `RoomA` and `RoomB`, and `Hired` and `Fired`.
pub(super) fn is_one_slip_from(a: &str, b: &str) -> bool {
    let is_code = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        let has_lower = word.contains(char::is_lowercase);
        letters < 3 || letters < 4 && (!has_lower || word.contains(|c: char| c.is_ascii_digit()))
    };
    let (lower_a, lower_b) = (a.to_lowercase(), b.to_lowercase());
    if is_code(a) || is_code(b) || strsim::osa_distance(&lower_a, &lower_b) != 1 {
        return false;
    }
    let is_word = |it: &str| {
        !acec_stdlib::vocabulary::look_up(it, acec_stdlib::vocabulary::Layer::WordNet).is_empty()
    };
    let starts_alike = lower_a.chars().next() == lower_b.chars().next();
    let is_lettered = without_last_label(a) == without_last_label(b);
    !is_lettered && (starts_alike || !is_word(&lower_a) || !is_word(&lower_b))
}

/// `Room` for `RoomA` and `Plan` for `Plan-b`.
fn without_last_label(word: &str) -> &str {
    let mut last = word.char_indices().rev();
    match (last.next(), last.next()) {
        (Some(_), Some((at, ' ' | '-' | '_'))) => &word[..at],
        (Some((at, c)), Some((_, before))) if c.is_uppercase() && !before.is_uppercase() => {
            &word[..at]
        }
        (Some((at, c)), Some((_, before))) if c.is_alphabetic() && before.is_ascii_digit() => {
            &word[..at]
        }
        _ => word,
    }
}
