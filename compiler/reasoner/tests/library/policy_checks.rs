//! The checks in a policy: a sound one is quiet, and a slip is reported in its owner's words.

use acec_reasoner::{Diagnostic, Document, KnowledgeBase, Status};

use crate::{ace, ask, doubts, knowing, said};

const UNSUPPLIED: &str = "ace/w-unsupplied";
const QUALIFIED_GRANT: &str = "ace/w-qualified-grant";

fn policy(text: &str) -> String {
    format!("Policy: Test\n\n{text}")
}

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    match KnowledgeBase::default().add(ace(&policy(text))) {
        Ok(report) => report.diagnostics().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(doubts(&diagnostics(text)).join(" "), expected, "{text}");
}

#[track_caller]
fn check_question(text: &str, question: &str, expected: &str) {
    let answer = knowing(&policy(text)).ask(question).unwrap();
    assert_eq!(
        doubts(answer.diagnostics()).join(" "),
        expected,
        "{question}"
    );
}

#[test]
fn what_a_policy_reads_as_meant_gets_no_warning() {
    for text in [
        "Alcohol is not reimbursable. Wine is alcohol.",
        "A buyer who owns a supplier has a conflict of interest. Ann is a buyer. Acme is a supplier. Ann owns Acme.",
        "No rare book may be borrowed. Members may borrow books. Atlas is a rare book. Ann is a member.",
        "Clerks may read Ledger. Interns must not delete Ledger. Ann is a clerk. Tom is an intern.",
    ] {
        check(text, "");
    }
}

#[test]
fn a_case_that_the_data_lacks_is_quiet_beside_or_and_under_absence() {
    for rule in [
        "An item is refundable if it is damaged or faulty.",
        "Every item is refundable unless it is used.",
        "An item without a receipt is held.",
    ] {
        check(&format!("{rule} Pen is a faulty item."), "");
    }
}

#[test]
fn a_word_that_may_be_a_slip_or_another_wording_is_reported_even_there() {
    for (exception, fact) in [
        ("it is damagd", "Pen is damaged."),
        ("it is damaged", "Pen is dammaged."),
        ("it is frobbed", ""),
        ("it is approved", "Pen has an approval."),
        ("it is stored in Depot", "Pen is stored at Depot."),
        ("it has a gift receipt", "Pen has a sales receipt."),
        ("its price is over $5", "The prize of Pen is $9."),
    ] {
        let text = format!("Every item is refundable unless {exception}. Pen is an item. {fact}");
        assert!(doubts(&diagnostics(&text)).contains(&UNSUPPLIED), "{text}");
    }
    check(
        "An item is refundable if it is damaged. Pen is an item.",
        UNSUPPLIED,
    );
    let neither = "An item is refundable if it is damaged or faulty. Pen is an item.";
    check(neither, &[UNSUPPLIED; 2].join(" "));
}

#[test]
fn sorts_that_never_meet_stop_a_policy_and_a_near_miss_does_not() {
    let text =
        "A claim is large if its amount is over $500. Taxi is a claim. The amount of Taxi is 600.";
    let error = KnowledgeBase::default()
        .add(ace(&policy(text)))
        .unwrap_err();
    assert_eq!(error.status(), Status::Rejected);
    assert!(doubts(error.diagnostics()).contains(&"ace/sorts-never-meet"));
    check(
        "A clerk who works in Finanse is busy. Ann is a clerk. Ann works in Finance.",
        "ace/w-near-miss",
    );
}

#[test]
fn a_grant_that_is_always_beaten_is_reported() {
    for (text, expected) in [
        (
            "No trainee may enter Lab. Senior trainees may enter Lab.",
            true,
        ),
        (
            "No employee may enter Lab. Every trainee is an employee. Trainees may enter Lab.",
            true,
        ),
        (
            "No trainee may enter Lab. Tom is a trainee. Tom may enter Lab.",
            true,
        ),
        (
            "No trainee may enter Lab. Tom is a trainee. Ann may enter Lab.",
            false,
        ),
        (
            "No senior trainee may enter Lab. Trainees may enter Lab.",
            false,
        ),
        ("No trainee may enter Lab. Trainees may enter Hall.", false),
        (
            "A trainee must not enter Lab unless they are senior. Senior trainees may enter Lab.",
            false,
        ),
    ] {
        check(text, if expected { "ace/w-idle-grant" } else { "" });
    }
}

#[test]
fn a_test_of_a_permission_is_told_of_the_qualifiers_that_it_leaves_out() {
    let text = "Clerks may park in Lot1. Ann is a clerk.";
    check_question(text, "May Ann park?", QUALIFIED_GRANT);
    check_question(text, "May Ann park at Depot?", QUALIFIED_GRANT);
    check_question(text, "May Ann park in Lot1?", "");
    check(
        &format!("{text} A clerk who may park gets a badge."),
        QUALIFIED_GRANT,
    );
    let with_others = format!("{text} Directors may park. Di is a director.");
    check_question(&with_others, "May Ann park?", QUALIFIED_GRANT);
    check_question(&with_others, "May Di park?", "");
    check_question(&with_others, "Where may Ann park?", "");
    check_question(&with_others, "May Bob park?", "");
}

#[test]
fn absence_of_what_the_facts_only_deny_is_explained() {
    let text = "An item that is not repairable is scrapped. Pen is an item. Pen is not repairable.";
    check(text, "ace/w-chosen-meaning");
    check(&format!("{text} Ink is repairable."), "");
}

#[test]
fn a_question_is_told_that_a_denial_grants_nothing() {
    let facts = "Mia is a manager. Tom is a clerk. Taxi is a claim.";
    for rule in [
        "Only managers may approve claims.",
        "A person may approve a claim only if they are a manager.",
    ] {
        check_question(
            &format!("{rule} {facts}"),
            "May Mia approve Taxi?",
            "ace/w-no-grant",
        );
    }
    let only = format!("Only managers may approve claims. {facts}");
    check_question(&only, "May Tom approve Taxi?", "");
    check_question(&only, "Is Mia senior?", UNSUPPLIED);
    check_question(&only, "Who signs Taxi?", UNSUPPLIED);
}

#[test]
fn a_warning_spells_terms_and_names_as_the_policy_does() {
    let found =
        diagnostics("A full-time clerk who signs a purchase order is busy. Ann is a clerk.");
    let words = said(&found);
    assert!(
        words.contains("a purchase order`") && words.contains("full-time"),
        "{words}"
    );
    let found = diagnostics(
        "An order whose status is Void is closed. The status of Order1 is \"void\". Order1 is an order.",
    );
    assert_eq!(
        found[0].help(),
        Some("if they are one, write \"void\" here")
    );
}

#[test]
fn a_prohibition_on_a_wider_kind_beats_the_grant_in_general() {
    let site = knowing(&policy(
        "Workers may operate forklifts. A fatigued worker must not operate any machine. \
         Forklifts are vehicles. Vehicles are machines. Cal is a fatigued worker. Al is a worker. \
         Fork1 is a forklift.",
    ));
    assert_eq!(ask(&site, "May Cal operate a forklift?"), "no");
    assert_eq!(ask(&site, "May Al operate a forklift?"), "yes");
}

#[test]
fn a_grant_for_each_thing_is_not_said_to_be_for_one() {
    let text = "Managers may approve claims. A manager must not approve their own claim. \
                Mo is a manager. C1 is a claim of Mo.";
    check_question(text, "May Mo approve C1?", "");
    check_question(text, "Who may approve C1?", "");
}

#[test]
fn a_passive_is_missed_only_if_it_has_no_agent() {
    let text = "Wardens may clamp any car except cars owned by a resident. Wim is a warden. \
                Cy is a resident. V3 is a car owned by Cy. V4 is a car owned by Di.";
    check(text, "");
    check(
        &format!("{text} V5 is a car. V5 is owned."),
        "ace/w-two-wordings",
    );
}

#[test]
fn a_role_of_a_thing_is_not_taken_for_a_kind_of_person() {
    let text = "Users may access Wiki. Ann is a user.";
    check(
        &format!("{text} A3 is an account. The role of A3 is \"user\"."),
        "",
    );
    check(
        &format!("{text} Bo is an employee. The role of Bo is \"user\"."),
        "ace/w-two-wordings",
    );
}

#[test]
fn a_missing_value_behind_an_exception_is_asked_for_and_needs_no_warning() {
    let text = "A supplier is preferred if its rating is at least 4. \
                An order needs a quote unless its supplier is preferred. Dyna is a supplier. \
                Acme is a supplier with a rating of 5. P1 is an order.";
    check(&format!("{text} The supplier of P1 is Acme."), "");
    let unrated = format!("{text} The supplier of P1 is Dyna.");
    check(&unrated, "");
    let answer = knowing(&policy(&unrated)).ask("Does P1 need a quote?");
    assert_eq!(answer.unwrap().missing(), ["What is the rating of Dyna?"]);
}

#[test]
fn a_duty_of_some_number_may_be_asked_of_one() {
    let text =
        "Each permit must be signed by two supervisors. P2 is a permit. Sue is a supervisor.";
    check_question(text, "Must Sue sign P2?", "");
}

#[test]
fn an_empty_sum_that_gains_a_unit_is_not_withdrawn() {
    let mut sales = knowing(&policy(
        "The revenue of a rep is the sum of the prices of the deals that the rep owns. Ana is a rep.",
    ));
    let report = sales
        .add(Document::ace(
            "deals.ace",
            &policy("D1 is a deal with a price of $5."),
        ))
        .unwrap();
    assert!(!doubts(report.diagnostics()).contains(&"ace/w-naf-withdrawn"));
    assert_eq!(ask(&sales, "What is the revenue of Ana?"), "0 USD");
}

#[test]
fn a_span_meets_the_same_span_in_another_unit() {
    let text = "A guest who stays for 1 week is settled. Al is a guest. Al stays for 7 days.";
    assert_eq!(ask(&knowing(&policy(text)), "Who is settled?"), "Al");
}

#[test]
fn help_neither_splits_a_short_sentence_nor_changes_a_meaning() {
    let found = diagnostics("Clerks sign if than forms.");
    assert!(
        found[0]
            .help()
            .unwrap()
            .starts_with("say this part in other words")
    );
    let knowledge = knowing(&policy("A1 is a privileged account."));
    let error = (knowledge.ask("What proportion of accounts are privileged?")).unwrap_err();
    assert!(
        !error.diagnostics()[0]
            .help()
            .unwrap()
            .contains("accounts is")
    );
}

#[test]
fn a_grant_to_one_is_an_exception_to_a_default_prohibition() {
    let access = knowing(&policy(
        "By default no user can drop a database. Ann is a user. Db and Lab are databases. \
         Ann can drop Lab.",
    ));
    assert_eq!(ask(&access, "Can Ann drop Lab?"), "yes");
    assert_eq!(ask(&access, "Can Ann drop Db?"), "no");
}
