//! Finds a word of the theory that may have been meant for one that nothing supplies.

use acec_engine::Value;
use acec_lower::Site;
use acec_stdlib::vocabulary::{Inflection, Layer, is_function_word, lemmas, look_up};
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::Index;
use super::kinship::opposite_spellings;
use crate::reasoning::Theory;
use crate::reasoning::name_list::is_one_slip_from;
use crate::reasoning::usage::claims::Sense;

/// With how many words that start or end as it does a word is compared.
const MAX_COMPARED: usize = 512;

/// A word or name that some sentence or table gives.
pub struct Given {
    pub term: String,
    pub site: Site,
}

/// The given words by the first and by the last letters of their stems. One slip leaves either alone.
#[derive(Default)]
pub struct GivenWords {
    all: Vec<Given>,
    by_end: FxHashMap<String, Vec<(String, usize)>>,
}

impl GivenWords {
    pub fn of(theory: &Theory, index: &Index) -> Self {
        let mut terms = Vec::new();
        for usage in &index.usages {
            for (lemma, groups) in &usage.claims {
                let stated = groups.iter().find(|it| it.sense == Sense::Affirmed);
                terms.extend(stated.map(|it| (it.examples[0].site, lemma.to_string())));
            }
            let statuses = usage.statuses.values().flatten();
            terms.extend(statuses.filter_map(|it| Some((it.site, name(&it.value)?))));
        }
        for unit in theory.units() {
            for (thing, sentence) in &unit.things {
                let (sentence, token) = (*sentence, None);
                let site = unit.site(acec_drs::Place { sentence, token });
                terms.extend(name(thing).map(|it| (site, it)));
            }
        }
        terms.sort();
        let (mut words, mut seen) = (Self::default(), FxHashSet::default());
        for (site, term) in terms {
            if seen.insert(term.clone()) {
                for stem in stems(&term) {
                    for end in ends(&stem) {
                        let alike = words.by_end.entry(end).or_default();
                        alike.push((stem.clone(), words.all.len()));
                    }
                }
                words.all.push(Given { term, site });
            }
        }
        words
    }

    /// A given word that shares a stem with a word of this term, or is one slip from it.
    pub fn like(&self, term: &str) -> Option<&Given> {
        let mut own = stems(term);
        own.extend(opposite_spellings(term));
        let matching = own.iter().flat_map(|stem| {
            let near = ends(stem).into_iter().filter_map(|it| self.by_end.get(&it));
            let near = near.flat_map(|it| it.iter().take(MAX_COMPARED));
            near.filter(move |(other, _)| shares_stem(stem, other) || is_one_slip_from(stem, other))
        });
        matching.map(|it| it.1).min().map(|at| &self.all[at])
    }
}

/// A name that is made of words, and is no id.
fn name(value: &Value) -> Option<String> {
    let (Value::Symbol(name) | Value::Text(name)) = value else {
        return None;
    };
    (!name.contains(|it: char| it.is_ascii_digit())).then(|| name.to_string())
}

pub fn is_in_dictionary(term: &str) -> bool {
    let is_listed = |it: &str| is_function_word(it) || !look_up(it, Layer::WordNet).is_empty();
    is_listed(term) || term.split('-').all(is_listed)
}

/// The words of a term in lower case, with the verbs whose participles they are.
fn stems(term: &str) -> Vec<String> {
    let term = term.to_lowercase();
    let words = Vec::from_iter(term.split(['-', ' ', '_']));
    let mut stems = Vec::new();
    for word in words.iter().filter(|it| words.len() == 1 || it.len() > 2) {
        stems.push((*word).to_owned());
        stems.extend(lemmas(word, Inflection::Participle));
    }
    stems
}

fn ends(stem: &str) -> [String; 2] {
    let first = stem.chars().take(2).chain(['-']);
    let last = ['-'].into_iter().chain(stem.chars().rev().take(2));
    [first.collect(), last.collect()]
}

/// As "pay" and "payment" do, or "approve" and "approval".
fn shares_stem(a: &str, b: &str) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
    let has_ending = || {
        let ending = &[a, b][usize::from(b.len() > a.len())].as_bytes()[shared..];
        ["s", "er", "ee", "ing", "ment", "able"]
            .iter()
            .any(|it| it.as_bytes() == ending)
    };
    shared == longer
        || shared >= 4 && shared + 2 >= shorter
        || shared == 3 && shorter == 3 && has_ending()
}
