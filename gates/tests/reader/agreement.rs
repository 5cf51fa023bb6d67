//! acec against the evaluator.

use std::collections::BTreeSet;

use acec_drs::{Drs, Source, read_drs};
use acec_english::{Lexicon, Options, read};
use acec_reasoner::{Document, Language};

use crate::evaluator::World;
use crate::policies::{Dice, PEOPLE};
use crate::{answers, knowing, rows};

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

#[test]
fn acec_tests_text_as_the_evaluator_does() {
    let codes = [
        "90210",
        "1090",
        "Ab90",
        "\"90-b\"",
        "\"10.1.2.3\"",
        "\"11.0.0.90\"",
        "\"fe80::90\"",
    ];
    let fact = |(at, code)| format!("The code of Item{at} is {code}.");
    let facts = Vec::from_iter(codes.iter().enumerate().map(fact));
    for (test, pattern) in [
        ("starts_with", "90"),
        ("ends_with", "90"),
        ("contains", "b"),
        ("matches", "[0-9]+|A"),
        ("in_network", "10.0.0.0/7"),
        ("in_network", "fe80::/10"),
    ] {
        let rule = format!(
            "drs([],[=>(drs([A,B],[object(A,something,dom,na,na,na)-1,\
             object(B,code,countable,na,eq,1)-1,relation(B,of,A)-1,\
             formula(B,{test},string('{pattern}'))-1]),drs([E],[predicate(E,wait,A)-1]))])"
        );
        let (mut knowledge, mut world) = (knowing(&facts), World::default());
        facts.iter().for_each(|it| world.tell(&drs(it)));
        world.tell(&read_drs(&Source::new("rule", &*rule)).unwrap());
        knowledge
            .add(Document::new(Language::Drs, "rule.drs", &rule))
            .unwrap();
        let wanted = world.ask(&drs("What waits?"));
        assert!(
            (1..codes.len()).contains(&wanted.len()),
            "{test} tells nothing"
        );
        assert_eq!(rows(&knowledge, "What waits?"), wanted, "{test} {pattern}");
    }
}
