//! Layer O: the tools that judge the parser check themselves on APE's corpus.

use std::collections::BTreeMap;

use acec_drs::{
    Condition, Drs, SentenceNumbers, Source, Verdict, check_well_formed, classify, compare,
    equivalent, pretty, read_drs,
};
use acec_gates::ape::{Ape, Expectation, Style};
use acec_stdlib::constructs::Family;

use crate::tally::{Tally, require};

#[test]
fn the_corpus_is_the_pinned_one() {
    use Expectation::*;
    let Some(ape) = Ape::load() else { return };
    assert!(ape.cases.iter().map(|case| case.id).eq(1..=3779));
    let counts =
        [Runnable, Rejected, UnknownWord, Empty, Unreliable].map(|it| ape.expecting(it).count());
    assert_eq!(counts, [2682, 919, 131, 1, 46]);
    for (style, count) in [(Style::CoreAce, 2395), (Style::NounPhraseAce, 539)] {
        let Some(paraphrases) = ape.paraphrases(style) else {
            return;
        };
        assert_eq!(paraphrases.len(), count);
    }
}

#[test]
fn every_stored_drs_is_printed_and_read_back() {
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    for case in &ape.cases {
        let printed = case.drs.to_string();
        let reads_back = |text: &String| {
            read_drs(&Source::new("printed", text)).is_ok_and(|read| read == case.drs)
        };
        let holds = reads_back(&printed) && reads_back(&pretty(&case.drs));
        tally.add(case, require(holds, || printed));
    }
    tally.expect(3779);
}

#[test]
fn every_expected_drs_is_well_formed() {
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    for case in ape.accepted() {
        tally.add(
            case,
            check_well_formed(&case.drs).map_err(|fault| fault.to_string()),
        );
    }
    tally.expect(2813);
}

/// The DRS with its top box reversed, which also renumbers its referents.
fn renamed(drs: &Drs) -> Drs {
    let mut reversed = drs.clone();
    reversed.referents.reverse();
    reversed.conditions.reverse();
    read_drs(&Source::new("reversed", reversed.to_string())).expect("a printed DRS reads back")
}

#[test]
fn every_expected_drs_is_equivalent_to_a_renamed_copy() {
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    for case in ape.accepted() {
        let verdict = compare(&case.drs, &renamed(&case.drs), SentenceNumbers::Compared);
        let negated = Drs {
            referents: Vec::new(),
            conditions: vec![Condition::Not(case.drs.clone())],
        };
        let holds = verdict == Verdict::Equivalent && !equivalent(&case.drs, &negated);
        tally.add(case, require(holds, || format!("{verdict:?}")));
    }
    tally.expect(2813);
}

#[test]
fn the_classifier_gives_the_family_counts() {
    use Family::*;
    let Some(ape) = Ape::load() else { return };
    let mut counts = BTreeMap::new();
    let (mut several_sentences, mut basic_only) = (0, 0);
    for case in ape.accepted() {
        let mut families = Vec::from_iter(classify(&case.drs).iter().map(|it| it.construct.family));
        families.retain(|&family| family != Basic);
        families.sort();
        families.dedup();
        let mut has_later_sentence = false;
        case.drs.visit(&mut |condition| {
            has_later_sentence |= condition.first_place().is_some_and(|it| it.sentence > 1);
        });
        several_sentences += usize::from(has_later_sentence);
        basic_only += usize::from(families.is_empty() && !has_later_sentence);
        for family in families {
            *counts.entry(family).or_insert(0) += 1;
        }
    }
    let expected = BTreeMap::from([
        (Rule, 839),
        (Negation, 509),
        (Plural, 482),
        (Modifier, 379),
        (Question, 317),
        (Modal, 221),
        (Disjunction, 191),
        (Measure, 125),
        (Clause, 89),
        (Arithmetic, 59),
        (Command, 32),
        (NotProvable, 19),
        (Collection, 13),
    ]);
    assert_eq!(
        (counts, several_sentences, basic_only),
        (expected, 578, 423)
    );
}

#[test]
fn the_refusals_of_runnable_texts_are_pinned() {
    let Some(ape) = Ape::load() else { return };
    let mut counts = BTreeMap::new();
    for case in ape.expecting(Expectation::Runnable) {
        let found = classify(&case.drs).into_iter().map(|it| it.construct);
        let mut ids = Vec::from_iter(found.filter(|it| !it.supported).map(|it| it.id));
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            *counts.entry(id).or_insert(0) += 1;
        }
    }
    let expected = [
        ("command/imperative", 29),
        ("modal/inner-restriction", 2),
        ("naf/top-level", 9),
        ("object/two-counts", 4),
        ("or/in-head-or-statement", 148),
    ];
    assert_eq!(Vec::from_iter(counts), expected);
}
