//! Bound W-1: the work of reading is linear in a text's tokens, for damaged texts too.

use acec_drs::{Source, check_well_formed};
use acec_english::{Options, Reading, read};
use acec_gates::ape::Ape;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::strict::{STRICT, outcome, read_strictly};
use crate::tally::{Tally, require};

/// A strict reading takes at most `STEPS_PER_TOKEN * tokens + STEPS_PER_TEXT` steps.
const STEPS_PER_TOKEN: u64 = 25;
const STEPS_PER_TEXT: u64 = 50;
/// The steps of the whole corpus.
const BASELINE: u64 = 114_350;

fn is_within_bound(reading: &Reading) -> Result<(), String> {
    let tokens: usize = reading
        .discourse
        .sentences
        .iter()
        .map(|it| it.tokens.len())
        .sum();
    let bound = STEPS_PER_TOKEN * tokens as u64 + STEPS_PER_TEXT;
    require(reading.steps <= bound, || {
        format!("{} steps for {tokens} tokens", reading.steps)
    })
}

#[test]
fn each_corpus_text_is_within_the_bound() {
    let Some(ape) = Ape::load() else { return };
    let (mut tally, mut total) = (Tally::default(), 0);
    for case in &ape.cases {
        let reading = read_strictly(&case.text, &ape.lexicon);
        total += reading.steps;
        tally.add(case, is_within_bound(&reading));
    }
    tally.expect(3779);
    assert!(
        (BASELINE / 2..=BASELINE + BASELINE / 10).contains(&total),
        "{total} steps"
    );
}

#[test]
fn two_hundred_nested_relative_clauses_are_within_the_bound() {
    let Some(ape) = Ape::load() else { return };
    let reading = read_strictly(
        &format!("A cat {}sleeps.", "that hears a cat ".repeat(200)),
        &ape.lexicon,
    );
    assert!(reading.is_accepted());
    assert_eq!(is_within_bound(&reading), Ok(()));
}

#[derive(Clone, Debug)]
enum Mutation {
    Delete,
    Duplicate,
    Swap,
    DropEndMark,
    FlipCapital,
    /// Goes on with the end of another text.
    Splice(Index, Index),
    Insert(&'static str),
}

fn mutations() -> impl Strategy<Value = Mutation> {
    let insertions = [
        "/* x */", "\n\n", "\n# x\n", "\n%(x)\n", "\n.x\n", "\"", "unless", "15%", "’",
    ];
    prop_oneof![
        Just(Mutation::Delete),
        Just(Mutation::Duplicate),
        Just(Mutation::Swap),
        Just(Mutation::DropEndMark),
        Just(Mutation::FlipCapital),
        any::<(Index, Index)>().prop_map(|(case, word)| Mutation::Splice(case, word)),
        proptest::sample::select(insertions.to_vec()).prop_map(Mutation::Insert),
    ]
}

fn mutate(text: &str, mutation: &Mutation, place: Index, ape: &Ape) -> String {
    let words_of = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
    let mut words = words_of(text);
    let (at, count) = (place.index(words.len()), words.len());
    match mutation {
        Mutation::Delete => drop(words.remove(at)),
        Mutation::Duplicate => words.insert(at, words[at].clone()),
        Mutation::Swap => words.swap(at, (at + 1) % count),
        Mutation::DropEndMark => return text.trim_end_matches(['.', '?', '!']).into(),
        Mutation::FlipCapital => {
            if let Some(initial) = words[at].get_mut(..1) {
                match initial.starts_with(char::is_uppercase) {
                    true => initial.make_ascii_lowercase(),
                    false => initial.make_ascii_uppercase(),
                }
            }
        }
        Mutation::Splice(case, word) => {
            let other = words_of(&case.get(&ape.cases).text);
            words.truncate(at);
            words.extend_from_slice(&other[word.index(other.len())..]);
        }
        Mutation::Insert(inserted) => words.insert(at, (*inserted).into()),
    }
    words.join(" ")
}

#[test]
fn a_mutated_text_is_accepted_or_rejected_cleanly() {
    let Some(ape) = Ape::load() else { return };
    let config = Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let texts = (any::<(Index, Index)>(), mutations()).prop_map(|((case, place), mutation)| {
        mutate(&case.get(&ape.cases).text, &mutation, place, ape)
    });
    let verdict = TestRunner::new(config).run(&texts, |text| {
        for options in [STRICT, Options::default()] {
            let [reading, again] =
                [(); 2].map(|()| read(&Source::new("text", &*text), &ape.lexicon, options));
            prop_assert_eq!(
                (outcome(&reading), reading.steps),
                (outcome(&again), again.steps)
            );
            prop_assert!(check_well_formed(&reading.discourse.drs).is_ok());
            for diagnostic in &reading.diagnostics {
                let span = diagnostic.location.as_ref().map(|at| at.span);
                prop_assert!(span.is_some_and(
                    |span| span.start < span.end && text.get(span.start..span.end).is_some()
                ));
            }
            if options.strict {
                prop_assert_eq!(is_within_bound(&reading), Ok(()));
            }
        }
        Ok(())
    });
    verdict.unwrap();
}
