//! Answers that can be trusted as they are printed.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, KnowledgeBase, Status};

use crate::{ace, ids, knowing};

#[track_caller]
fn check(text: &str, question: &str, printed: &str) {
    assert_eq!(knowing(text).ask(question).unwrap().to_string(), printed);
}

#[test]
fn no_answer_is_blank() {
    let rex = "Rex is a dog. Every dog is an animal. Rex is a pet of Ann. Tom waits.";
    check(
        rex,
        "What is Rex?",
        "Rex is a dog.\nRex is a pet of Ann.\nRex is an animal.",
    );
    check(rex, "Who is Tom?", "Tom.");
    check(rex, "What is 3 + 4?", "7.");

    let mut knowledge = KnowledgeBase::default();
    let text = "The age of Ann is 34. The age of Bob is 34. What is the age of Ann?";
    let block = knowledge.add(ace(text)).unwrap().blocks()[0];
    let answer = knowledge
        .answer(&knowledge.questions(block)[0])
        .unwrap()
        .to_string();
    assert!(
        answer.ends_with("34.") && !answer.contains("Bob"),
        "{answer}"
    );
}

#[test]
fn a_lower_bound_keeps_its_words() {
    for (text, printed) in [
        ("Ann owns at least 4 cars.", "Ann owns at least 4 cars."),
        ("Ann owns more than 4 cars.", "Ann owns at least 5 cars."),
        (
            "Ann is a clerk. Every clerk owns at least 2 cars.",
            "Ann owns at least 2 cars.",
        ),
        ("Ann owns 4 cars.", "Ann owns 4 cars."),
    ] {
        check(text, "What does Ann own?", printed);
        check(text, "How many cars does Ann own?", printed);
        let answer = knowing(text).ask("How many cars does Ann own?").unwrap();
        assert_eq!(answer.is_lower_bound(), printed.contains("at least"));
    }
    let rice = "Ann buys more than 3 kg of rice.";
    check(rice, "How much rice does Ann buy?", rice);
}

#[test]
fn a_list_marks_what_is_also_denied() {
    let knowledge = knowing(
        "Every user can read Payroll. No guest can read Payroll. Ann is a user. Gus is a user and is a guest.",
    );
    let answer = knowledge.ask("Which user can read Payroll?").unwrap();
    assert_eq!(
        answer.to_string(),
        "Ann can read Payroll.\nGus can read Payroll. (contradictory: it is also denied)"
    );
    let json = serde_json::to_value(&answer).unwrap();
    assert_eq!(json["denied"], serde_json::json!([["Gus"]]));
    let count = knowledge.ask("How many users can read Payroll?").unwrap();
    assert_eq!(ids(count.diagnostics()), ["ace/w-also-denied"]);
    assert!(knowledge.ask("Who is a user?").unwrap().denied().is_empty());
}

#[test]
fn too_many_answers_are_a_limit() {
    let users = String::from_iter((0..3_200).map(|at| format!("User{at}\n")));
    let table = Table::decode(
        "users.csv",
        format!("n\n{users}").into(),
        "{{n}} is a user.",
    );
    let rule = ace("If X is a user and Y is a user then X knows Y.");
    let mut knowledge = KnowledgeBase::default();
    knowledge
        .change(Change::new().add_document(rule).add_table(table.unwrap()))
        .unwrap();
    let error = knowledge.ask("Who knows who?").unwrap_err();
    assert_eq!(error.status(), Status::Limit);
    assert!(error.to_string().contains("10240000 answers"), "{error}");
}

#[test]
fn two_defaults_are_not_told_to_become_defaults() {
    let text = "By default the fee of every order is $5. \
                By default if an order is urgent then the fee of the order is $20. Order1 is an urgent order.";
    let report = KnowledgeBase::default().add(ace(text)).unwrap();
    assert_eq!(ids(report.diagnostics()), ["ace/w-two-values"]);
    assert!(report.diagnostics()[0].help().unwrap().contains("`unless`"));
}

#[test]
fn a_contradiction_through_a_closure_still_cites_its_rule() {
    let links = String::from_iter((1..60).map(|at| format!("Site{at} links Site{}.\n", at + 1)));
    let text = format!(
        "If X links something that links Y then X links Y.\nSite1 does not link Site60.\n{links}"
    );
    let report = KnowledgeBase::default().add(ace(&text)).unwrap();
    let contradiction = &report.diagnostics()[0];
    assert_eq!(contradiction.place().unwrap().line(), 2);
    let labels = Vec::from_iter(contradiction.labels().map(|(at, label)| (at.line(), label)));
    assert_eq!(labels, [(1, "this gives: Site1 links Site60.")]);
}
