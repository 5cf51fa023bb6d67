//! acec against the evaluator.

use std::collections::BTreeSet;

use acec_drs::{Drs, Source};
use acec_english::{Lexicon, Options, read};

use crate::answers;
use crate::evaluator::World;
use crate::policies::{Dice, PEOPLE};

const POLICIES: usize = 50;

/// The DRS of a sentence that is read alone, so that it refers to no other.
fn drs(sentence: &str) -> Drs {
    let source = Source::new("sentence", sentence);
    let reading = read(&source, &Lexicon::default(), Options::default());
    assert!(reading.is_accepted(), "{sentence}");
    reading.discourse.drs
}

#[test]
fn acec_answers_as_the_evaluator_does() {
    let mut dice = Dice::new();
    let (mut distinct, mut telling) = (BTreeSet::new(), Vec::new());
    for _ in 0..POLICIES {
        let (policy, mut world) = (dice.policy(), World::default());
        for sentence in policy.facts.iter().chain(&policy.rules) {
            world.tell(&drs(sentence));
        }
        let given = answers(&policy.sentences(), &policy.questions);
        for ((question, rule), given) in policy.questions.iter().zip(&policy.rules).zip(given) {
            let text = policy.sentences().join("\n");
            assert_eq!(given, world.ask(&drs(question)), "{question}\n{text}");
            if (1..PEOPLE.len()).contains(&given.len()) {
                telling.push(rule.clone());
            }
            distinct.insert(given);
        }
    }
    assert!(distinct.len() >= POLICIES, "{} answers", distinct.len());
    // A rule tells something if it holds of some people and not of all.
    for words in [
        " or ",
        "unless",
        ", and the",
        "sum of",
        "maximum",
        "number of",
        "exactly",
        "manager",
        "children",
        "provably",
    ] {
        let rules = telling.iter().filter(|it| it.contains(words)).count();
        assert!(rules >= 3, "only {rules} telling rules have `{words}`");
    }
}
