//! The curated core, indexed on first use from the lists in `data/core`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Gender, Noun, Traits, Verb, sections};

const FILES: [&str; 5] = [
    include_str!("../../data/core/function-words.txt"),
    include_str!("../../data/core/modifiers.txt"),
    include_str!("../../data/core/nouns.txt"),
    include_str!("../../data/core/units.txt"),
    include_str!("../../data/core/verbs.txt"),
];

/// What the core says of a lemma.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Listing {
    pub traits: Traits,
    pub closed: Option<Closed>,
    pub unit: bool,
    pub unit_symbol: bool,
}

/// The classes that take no new members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Closed {
    FunctionWord,
    Lacking,
    Preposition,
    RarePreposition,
}

static CORE: LazyLock<FxHashMap<&str, Listing>> = LazyLock::new(|| {
    let mut core = FxHashMap::<_, Listing>::with_capacity_and_hasher(3000, Default::default());
    for (heading, words) in FILES.into_iter().flat_map(sections) {
        let tags: Vec<_> = heading.split(' ').collect();
        for word in words {
            core.entry(word).or_default().add(&tags);
        }
    }
    core
});

impl Listing {
    fn add(&mut self, tags: &[&'static str]) {
        match tags {
            ["noun", tags @ ..] => self.traits.noun = Some(noun(tags)),
            ["verb", tags @ ..] => add_frames(self.traits.verb.get_or_insert_default(), tags),
            ["adjective"] => self.traits.adjective = true,
            ["adverb", tags @ ..] => {
                self.traits.adverb = true;
                self.add(tags);
            }
            ["preposition"] => self.closed = Some(Closed::Preposition),
            ["preposition", "rarely"] => self.closed = Some(Closed::RarePreposition),
            ["function"] => self.closed = Some(Closed::FunctionWord),
            ["lacking"] => self.closed = Some(Closed::Lacking),
            ["unit"] => self.unit = true,
            ["symbol"] => self.unit_symbol = true,
            [] => {}
            _ => unreachable!("the core has no heading {tags:?}"),
        }
    }
}

fn noun(tags: &[&str]) -> Noun {
    let mass = tags.contains(&"mass");
    Noun {
        gender: match tags.first() {
            Some(&"neuter") => Gender::Neuter,
            Some(&"masculine") => Gender::Masculine,
            Some(&"feminine") => Gender::Feminine,
            Some(&"human") => Gender::Human,
            _ => Gender::Open,
        },
        count: !mass || tags.contains(&"count"),
        mass,
    }
}

fn add_frames(verb: &mut Verb, tags: &[&'static str]) {
    for &tag in tags {
        match tag {
            "intransitive" => verb.intransitive = true,
            "transitive" => verb.transitive = true,
            "ditransitive" => verb.ditransitive = true,
            "rarely" => verb.rarely_ditransitive = true,
            preposition => verb.preposition = Some(preposition),
        }
    }
}

pub(super) fn find(lemma: &str) -> Listing {
    CORE.get(lemma).copied().unwrap_or_default()
}

/// The core's own copy of a preposition, or of "of".
pub(super) fn preposition(word: &str) -> Option<&'static str> {
    let (&word, listing) = CORE.get_key_value(word)?;
    (word == "of" || listing.closed == Some(Closed::Preposition)).then_some(word)
}

/// Whether the word is a built-in preposition, or "of".
pub fn is_preposition(word: &str) -> bool {
    preposition(word).is_some()
}

/// Whether the word is one of ACE's function words.
pub fn is_function_word(word: &str) -> bool {
    find(word).closed == Some(Closed::FunctionWord)
}

/// Whether the word is a function word of English that ACE does not have, such as "very".
pub fn is_lacking(word: &str) -> bool {
    find(word).closed == Some(Closed::Lacking)
}

/// Whether the core lists the word, in any class.
pub fn is_core_lemma(word: &str) -> bool {
    CORE.contains_key(word)
}
