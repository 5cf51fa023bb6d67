//! Replaces the words of a text by ones that no one knows, wherever a guess could stand for them.

use std::collections::{BTreeMap, BTreeSet};

use acec_drs::{Drs, Symbol};
use acec_english::{Entry, Gender, Kind, Lexicon, Reading, WordClass};
use acec_stdlib::vocabulary::{
    Inflection, Layer, inflect, is_function_word, is_likely_lemma, lemmas, look_up,
};

use crate::skeleton::{lemma_of, rewrite};

/// Content words that are also part of ACE's fixed phrases.
const IN_PHRASES: [&str; 9] = [
    "have",
    "own",
    "true",
    "false",
    "provable",
    "possible",
    "necessary",
    "recommended",
    "admissible",
];

pub struct Disguised {
    pub text: String,
    /// The entries of the words that stay.
    pub lexicon: Lexicon,
    pub drs: Drs,
}

/// Disguises a text that was read with a lexicon, and its expected DRS alike.
pub fn disguise(reading: &Reading, expected: &Drs) -> Disguised {
    let source = reading.discourse.source.text();
    let spans: Vec<_> = (reading.discourse.sentences.iter())
        .flat_map(|it| &it.tokens)
        .collect();
    let words: Vec<_> = spans.iter().map(|span| span.of(source)).collect();
    let kept = reading
        .entries
        .iter()
        .filter(|it| !is_guessable(it, &reading.entries, &words));
    let kept: BTreeSet<_> = kept.map(key).collect();

    let mut supply = nonce_words();
    let mut nonces = BTreeMap::new();
    let mut forms = BTreeMap::new();
    let mut lexicon = Lexicon::default();
    for entry in &reading.entries {
        if kept.contains(&key(entry)) {
            lexicon.add(entry.clone());
            continue;
        }
        let nonce: &Symbol = nonces.entry(key(entry)).or_insert_with(|| {
            let ending = if entry.kind.class() == WordClass::Adverb {
                "ly"
            } else {
                ""
            };
            (supply.next().expect("there are enough") + ending).into()
        });
        let form = inflection(entry.kind).map_or(nonce.to_string(), |it| inflect(nonce, it));
        forms.insert(&*entry.form, form);
    }

    let mut text = source.to_owned();
    for (span, word) in spans.iter().zip(&words).rev() {
        if let Some(form) = forms.get(word) {
            text.replace_range(span.start..span.end, form);
        }
    }
    let drs = rewrite(expected, &|mut atom| {
        if let Some((class, lemma)) = lemma_of(&mut atom)
            && let Some(nonce) = nonces.get(&(class, lemma.clone()))
        {
            *lemma = nonce.clone();
        }
        vec![atom]
    });
    Disguised { text, lexicon, drs }
}

/// A lemma in one part of speech, as `lemma_of` gives it.
fn key(entry: &Entry) -> (WordClass, Symbol) {
    let class = match entry.kind.class() {
        WordClass::IntransitiveVerb | WordClass::DitransitiveVerb => WordClass::TransitiveVerb,
        WordClass::TransitiveAdjective => WordClass::Adjective,
        class => class,
    };
    (class, entry.lemma.clone())
}

/// Whether a guess can have all that the text asks of this entry.
fn is_guessable(entry: &Entry, all: &[Entry], words: &[&str]) -> bool {
    let before = || {
        words
            .windows(2)
            .filter(|it| it[1] == &*entry.form)
            .map(|it| it[0])
    };
    let fits = match entry.kind.class() {
        // After "the" or "no", a guess is a count noun.
        WordClass::Noun if entry.kind == Kind::NounMass => before()
            .all(|word| ["some", "all", "of", "much", "but"].contains(&&*word.to_lowercase())),
        WordClass::Noun => matches!(entry.gender, Gender::Neuter | Gender::Open),
        // A guessed verb takes two names in a row as one.
        WordClass::DitransitiveVerb => {
            let is_name = |word: &&str| word.len() > 1 && word.starts_with(char::is_uppercase);
            entry.preposition.is_none() && !words[1..].windows(2).any(|it| it.iter().all(is_name))
        }
        WordClass::IntransitiveVerb
        | WordClass::TransitiveVerb
        | WordClass::Adjective
        | WordClass::Adverb => true,
        WordClass::Name
        | WordClass::Unit
        | WordClass::TransitiveAdjective
        | WordClass::Preposition => false,
    };
    let is_homograph = |other: &Entry| {
        other.form == entry.form
            && (key(other) != key(entry) || inflection(other.kind) != inflection(entry.kind))
    };
    let is_prefixed = |word: &&str| {
        word.split_once(':')
            .is_some_and(|(_, it)| it == &*entry.lemma)
    };
    fits && !IN_PHRASES.contains(&&*entry.lemma)
        && !is_function_word(&entry.form)
        && !all.iter().any(is_homograph)
        && !words.iter().any(is_prefixed)
}

fn inflection(kind: Kind) -> Option<Inflection> {
    Some(match kind.functor().rsplit('_').next()? {
        "pl" => Inflection::Plural,
        "finsg" => Inflection::ThirdSingular,
        "pp" => Inflection::Participle,
        "comp" => Inflection::Comparative,
        "sup" => Inflection::Superlative,
        _ => return None,
    })
}

fn nonce_words() -> impl Iterator<Item = String> {
    let endings = [
        "alk", "onk", "orp", "ulm", "elp", "irk", "ulf", "arb", "olp", "arf",
    ];
    let starts = ["zw", "gw", "vl", "vr", "zl", "dv", "kv", "zb", "fn", "zd"];
    (0..200).map(move |n| {
        let extra = if n < 100 { "" } else { "sh" };
        format!("{extra}{}{}", starts[n % 10], endings[(n + n / 10) % 10])
    })
}

#[test]
fn nonce_words_are_unknown_and_have_one_lemma() {
    use Inflection::*;
    assert_eq!(nonce_words().collect::<BTreeSet<_>>().len(), 200);
    for word in nonce_words() {
        assert_eq!(look_up(&word, Layer::WordNet), []);
        for inflection in [Plural, ThirdSingular, Participle, Comparative, Superlative] {
            let form = inflect(&word, inflection);
            let mut likely = lemmas(&form, inflection);
            likely.retain(|lemma| is_likely_lemma(lemma));
            assert_eq!(likely, [&*word]);
            assert_eq!(look_up(&form, Layer::WordNet), []);
        }
    }
}
