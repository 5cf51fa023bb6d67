//! Finds the known words that are one letter away from another.

use acec_stdlib::vocabulary::{is_core_lemma, is_function_word};
use rustc_hash::FxHashSet;

use crate::lexicon::Entry;
use crate::options::Options;
use crate::words::{Layer, TextWords};

/// No one misspells a longer word by one letter, and trying them all would be slow.
const LONGEST: usize = 60;

/// The core vocabulary's entries for a word. Most strings are ruled out before the search.
pub(super) fn core_entries(words: &TextWords, word: &str) -> Vec<Entry> {
    let mut stems = ["", "s", "es", "d", "ed"]
        .iter()
        .filter_map(|ending| word.strip_suffix(ending));
    let is_y_form = || {
        let stem = word
            .strip_suffix("ies")
            .or_else(|| word.strip_suffix("ied"));
        stem.is_some_and(|stem| is_core_lemma(&format!("{stem}y")))
    };
    if !stems.any(is_core_lemma) && !is_y_form() {
        return Vec::new();
    }
    let listed = words.dictionary.built_in(word).into_iter();
    listed
        .filter(|it| it.layer == Layer::Core)
        .map(|it| it.entry)
        .collect()
}

/// The known words that an unknown one may be a misspelling of.
pub(super) fn suggestions(words: &TextWords, options: Options, word: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    let is_exact = options.exact_lexicon;
    one_edit_from(word, |other| {
        let is_known = is_function_word(other)
            || !words.lexicon().by_form(other).is_empty()
            || (!is_exact && !core_entries(words, other).is_empty());
        if is_known && seen.insert(other.to_owned()) {
            found.push(other.to_owned());
        }
        false
    });
    found
}

/// The first word that is wanted among those one swap, insertion, deletion or change away.
///
/// Digits are left alone: "level1" is no misspelling of "level2".
pub(crate) fn one_edit_from(word: &str, mut is_wanted: impl FnMut(&str) -> bool) -> Option<String> {
    if word.len() > LONGEST {
        return None;
    }
    let letters = || {
        word.char_indices()
            .filter(|(_, letter)| !letter.is_ascii_digit())
    };
    let alphabet = || ('a'..='z').chain(['-']);
    let swaps = letters().filter_map(|(at, one)| {
        let other = word[at + one.len_utf8()..]
            .chars()
            .next()
            .filter(|it| !it.is_ascii_digit())?;
        Some((
            at..at + one.len_utf8() + other.len_utf8(),
            [Some(other), Some(one)],
        ))
    });
    let gaps = word.char_indices().map(|(at, _)| at).chain([word.len()]);
    let insertions = gaps.flat_map(|at| alphabet().map(move |new| (at..at, [Some(new), None])));
    let changes = letters().flat_map(|(at, old)| {
        let news = [None].into_iter().chain(alphabet().map(Some));
        news.map(move |new| (at..at + old.len_utf8(), [new, None]))
    });
    let mut edited = String::new();
    for (old, new) in swaps.chain(insertions).chain(changes) {
        edited.clear();
        edited.push_str(&word[..old.start]);
        edited.extend(new.into_iter().flatten());
        edited.push_str(&word[old.end..]);
        if edited != word && is_wanted(&edited) {
            return Some(edited);
        }
    }
    None
}
