//! acec against the evaluator.

use std::collections::{BTreeMap, BTreeSet};

use acec_drs::{Drs, Ranking, Source, read_drs};
use acec_english::{Glossary, Lexicon, Options, PolicyText, read, read_policy};
use acec_reasoner::{Document, Language};

use crate::evaluator::World;
use crate::policies::{Dice, PEOPLE};
use crate::{answers, knowing, owners, rows, statutes};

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

/// The DRS of each sentence of a policy. Its sentences settle one another's meaning.
fn drs_by_sentence(sentences: &[String]) -> Vec<(Ranking, Drs)> {
    let text = sentences.join("\n");
    let texts = [PolicyText {
        source: &Source::new("policy", &*text),
        is_template: false,
    }];
    let reading = read_policy(&texts, &Lexicon::default(), &mut Glossary::default())
        .remove(0)
        .reading;
    assert!(reading.is_accepted(), "{text}");
    let mut boxes = BTreeMap::<u32, Drs>::new();
    for condition in reading.discourse.drs.conditions {
        let number = condition.first_place().unwrap().sentence;
        boxes.entry(number).or_default().conditions.push(condition);
    }
    assert_eq!(boxes.len(), sentences.len(), "{text}");
    let rankings = reading.discourse.sentences.into_iter().map(|it| it.ranking);
    rankings.zip(boxes.into_values()).collect()
}

#[test]
fn acec_answers_a_policy_as_the_evaluator_does() {
    let (mut dice, mut telling) = (Dice::new(), Vec::new());
    // These have more forms, each of which must be met.
    for _ in 0..POLICIES * 3 / 2 {
        let (mut policy, mut world) = (owners::policy(&mut dice), World::default());
        let heading = vec!["Policy: Members".to_owned()];
        let with_gaps = answers(
            &[heading.clone(), policy.sentences()].concat(),
            &policy.questions,
        );
        policy.facts.extend(owners::filling(&policy.facts));
        let text = [heading, policy.sentences()].concat();
        let given = answers(&text, &policy.questions);
        let boxes =
            drs_by_sentence(&[&policy.facts[..], &policy.rules, &policy.questions].concat());
        let (told, asked) = boxes.split_at(boxes.len() - policy.questions.len());
        told.iter().for_each(|it| world.tell(&it.1));
        for (at, given) in given.into_iter().enumerate() {
            let question = &policy.questions[at];
            assert_eq!(
                given,
                world.ask(&asked[at].1),
                "{question}\n{}",
                text.join("\n")
            );
            // What is certain while values are unknown still holds once they are given.
            let stays = with_gaps[at].iter().all(|row| given.contains(row));
            assert!(stays, "{question}\n{}", text.join("\n"));
            let values = BTreeSet::from_iter(given.iter().map(|it| &it[0]));
            if values.len() > 1 && (at == 0 || given.len() < PEOPLE.len()) {
                telling.push(policy.rules[at].clone());
            }
        }
    }
    let forms = [
        "only if",
        "must not",
        "they may enter",
        "they may not",
        "unless",
        "otherwise",
        "(c)",
        "another",
        "every car",
        "no child",
        "their code",
        "capped",
        "greater of",
        "excess",
        "times",
        "between",
        "total",
    ];
    let is_rare = |words: &&str| telling.iter().filter(|it| it.contains(words)).count() < 2;
    let rare = Vec::from_iter(forms.into_iter().filter(is_rare));
    assert!(rare.is_empty(), "too few telling rules have {rare:?}");
}

#[test]
fn acec_keeps_the_calendar_and_ranks_as_the_evaluator_does() {
    let (mut dice, mut telling) = (Dice::new(), Vec::new());
    for _ in 0..POLICIES {
        let (statutes::Statute { policy, clauses }, mut world) =
            (statutes::statute(&mut dice), World::default());
        let text = [&policy.facts[..], &policy.rules, &clauses].concat();
        let given = answers(
            &[&["Policy: Statute".to_owned()], &text[..]].concat(),
            &policy.questions,
        );
        let boxes = drs_by_sentence(&[&text[..], &policy.questions].concat());
        let (told, asked) = boxes.split_at(text.len());
        let (plain, ranked) = told.split_at(text.len() - clauses.len());
        plain.iter().for_each(|it| world.tell(&it.1));
        world.tell_ranked(ranked);
        let rules = policy.rules.into_iter().chain([clauses.concat()]);
        for ((given, (_, question)), rule) in given.into_iter().zip(asked).zip(rules) {
            assert_eq!(given, world.ask(question), "{rule}\n{}", text.join("\n"));
            telling.extend((1..PEOPLE.len()).contains(&given.len()).then_some(rule));
        }
    }
    for words in [
        "months between",
        "years between",
        "plus",
        "days after",
        "last day",
        "first day",
        "year of",
        "senior on",
        "fee on",
        "Subject to",
        "Notwithstanding",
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
