//! What questions and rules cost, by the work counters.

use acec_reasoner::{KnowledgeBase, Options, Status};

use crate::{ace, knowing};

fn chains(count: usize) -> String {
    let link = |at| {
        format!(
            "Node{}-{} contains Node{}-{}. ",
            at / 20,
            at % 20,
            at / 20,
            at % 20 + 1
        )
    };
    let rules = "If X contains Y then X holds Y. If X holds Y and Y contains Z then X holds Z. ";
    rules.to_owned() + &String::from_iter((0..count * 20).map(link))
}

#[test]
fn a_question_about_one_name_costs_the_same_beside_more_data() {
    let probes = |count| {
        let knowledge = knowing(&chains(count));
        let answer = knowledge.ask("Does Node0-0 hold Node0-20?").unwrap();
        assert_eq!(answer.sentences(), ["Node0-0 holds Node0-20."]);
        answer.counters().probes + knowledge.counters().probes
    };
    assert!(probes(2) > 0);
    assert!(
        probes(100) <= 2 * probes(2),
        "{} against {}",
        probes(100),
        probes(2)
    );
}

#[test]
fn a_rule_that_the_question_cannot_reach_does_not_fire() {
    let mut knowledge = knowing(&format!("{} Ann waits.", chains(5)));
    let answer = knowledge.ask("Who waits?").unwrap();
    assert_eq!((answer.counters().new, knowledge.counters().new), (1, 0));
    knowledge.check().unwrap();
    assert_eq!(knowledge.counters().new, 5 * 20 * 21 / 2);
}

#[test]
fn contradictions_are_found_with_no_question() {
    let text = format!("{} Node0-0 does not hold Node0-9.", chains(1));
    assert_eq!(
        KnowledgeBase::default().add(ace(&text)).unwrap().status(),
        Status::Contradiction
    );
}

#[test]
fn a_runaway_names_its_sentence_and_changes_nothing() {
    let mut knowledge = KnowledgeBase::new(Options::new().max_facts(1000));
    knowledge.add(ace("The size of Box is 1.")).unwrap();
    let error = knowledge
        .add(ace(
            "Ann waits.\nIf S is a size of X then S + 1 is a size of X.",
        ))
        .unwrap_err();
    assert_eq!(error.status(), Status::Limit);
    assert_eq!(error.diagnostics()[0].place().unwrap().line(), 2);
    assert_eq!(crate::ask(&knowledge, "Does Ann wait?"), "not-provable");
    assert_eq!(crate::ask(&knowledge, "What is the size of Box?"), "1");
}

#[test]
fn disjunctions_in_a_condition_give_linearly_many_rules() {
    let rules = |count: usize| {
        let either =
            Vec::from_iter((0..count).map(|at| format!("X v:likes Ann{at} or X v:sees Tom{at}")));
        let text = format!(
            "If there is a clerk X ,and {} then X waits.",
            either.join(" ,and ")
        );
        knowing(&text)
            .emit(acec_reasoner::Notation::Datalog)
            .unwrap()
            .matches(":-")
            .count()
    };
    assert_eq!((rules(2), rules(20)), (5, 41));
}

#[test]
fn nesting_that_would_multiply_a_rule_meets_a_limit() {
    let nested = "trusts every clerk who ".repeat(20);
    let text = format!("If there is a clerk who {nested}works then Ann waits.");
    let error = KnowledgeBase::default().add(ace(&text)).unwrap_err();
    assert_eq!(error.status(), Status::Limit);
}

#[test]
fn deep_negation_keeps_its_meaning() {
    let knowledge = knowing("Ann waits.");
    for (depth, verdict) in [(60, "yes"), (61, "no")] {
        let question = format!(
            "Is it true that {}Ann waits?",
            "it is not provable that ".repeat(depth)
        );
        assert_eq!(crate::ask(&knowledge, &question), verdict);
    }
}
