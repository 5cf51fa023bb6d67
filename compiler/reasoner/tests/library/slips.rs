//! Ordinary wordings at the edges of totals, counts, "and" and "within": the right answer, or a true
//! warning.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, KnowledgeBase};

use crate::{ace, ask, doubts, knowing, said};

const UNSUPPLIED: &str = "ace/w-unsupplied";

#[track_caller]
fn check(text: &str, answers: &[(&str, &str)]) {
    let knowledge = knowing(text);
    for (question, answer) in answers {
        assert_eq!(ask(&knowledge, question), *answer, "{question}");
    }
}

/// The ids of a text's warnings, and all that they say.
fn warnings(text: &str) -> (String, String) {
    let report = KnowledgeBase::default().add(ace(text)).unwrap();
    (
        doubts(report.diagnostics()).join(" "),
        said(report.diagnostics()),
    )
}

fn warnings_of_question(text: &str, question: &str) -> (String, String) {
    let answer = knowing(text).ask(question).unwrap();
    (
        doubts(answer.diagnostics()).join(" "),
        said(answer.diagnostics()),
    )
}

const BALANCES: &str = "Ann is a customer. Bob is a customer.
    If there is a customer C and T is the sum of the amounts of the invoices of C then the balance of C is T.
    Every customer is blocked unless the balance of the customer is $0.
    Every customer whose balance is not $0 is billed.
    If the balance of a customer is T and T \\= 0 then the customer is indebted. ";

#[test]
fn an_empty_sum_has_the_unit_of_what_it_adds() {
    check(
        &format!("{BALANCES} Inv1 is an invoice of Ann. The amount of Inv1 is $10."),
        &[
            ("What is the balance of Bob?", "0 USD"),
            ("What is the balance of Ann?", "10 USD"),
            ("Who is blocked?", "Ann"),
            ("Who is billed?", "Ann"),
            ("Who is indebted?", "Ann"),
            ("Is the balance of Bob 0?", "yes"),
            (
                "Is the sum of the amounts of the invoices of Bob $0?",
                "yes",
            ),
            ("Is the sum of the amounts of the invoices of Bob 0?", "yes"),
        ],
    );
}

#[test]
fn an_empty_sum_takes_its_unit_from_a_column_through_a_calculation() {
    let rule = "If the price of an invoice is P and the size of the invoice is N then the amount of the invoice is N * P.";
    let template = "{{id}} is an invoice of Ann. The price of {{id}} is {{price}}. The size of {{id}} is {{size}}.";
    let table = Table::decode("rows.csv", "id,price,size\nInv1,$5,3\n".into(), template).unwrap();
    let mut knowledge = KnowledgeBase::default();
    let change = Change::new().add_document(ace(&format!("{BALANCES} {rule}")));
    knowledge.change(change.add_table(table)).unwrap();
    assert_eq!(ask(&knowledge, "What is the balance of Bob?"), "0 USD");
    assert_eq!(ask(&knowledge, "What is the balance of Ann?"), "15 USD");
}

#[test]
fn an_empty_sum_of_no_known_unit_equals_the_zero_of_any() {
    check(BALANCES, &[("Who is blocked?", ""), ("Who is billed?", "")]);
    check(
        &format!(
            "{BALANCES} Cy is a customer. Inv1 is an invoice of Ann. The amount of Inv1 is $10.
             Inv2 is an invoice of Cy. The amount of Inv2 is €7."
        ),
        &[
            ("What is the balance of Bob?", "0"),
            ("What is the balance of Cy?", "7 EUR"),
            ("Who is blocked?", "Ann; Cy"),
        ],
    );
}

#[test]
fn a_wh_phrase_keeps_its_noun_under_an_upper_bound() {
    let things = "Ann is a user. Bob is a user. Spec is a document. Keys is a document.";
    for (modal, auxiliary) in [("reads", "does"), ("can read", "can")] {
        let text = format!("{things} Ann {modal} Spec. Ann {modal} Keys. Bob {modal} Keys.");
        for bound in ["at most 1 user", "exactly 1 user"] {
            let which = format!("Which document {auxiliary} {bound} read?");
            let how_many = format!("How many documents {auxiliary} {bound} read?");
            check(&text, &[(&which, "Spec"), (&how_many, "1")]);
            let answer = knowing(&text).ask(&which).unwrap();
            assert!(!answer.sentences().concat().contains("drs("), "{which}");
        }
    }
}

#[test]
fn a_total_adds_the_values_of_all_its_joined_owners() {
    let wages = "The wage of Al is $600. The wage of Bea is $400. The wage of Cy is $400. The bonus of Bea is $1.
        The income of Home is the sum of the wages of Al and Bea.";
    check(
        wages,
        &[
            ("What is the sum of the wages of Al and Bea?", "1000 USD"),
            (
                "What is the sum of the wages of Al and Bea and Cy?",
                "1400 USD",
            ),
            ("What is the maximum of the wages of Bea and Al?", "600 USD"),
            ("Is $1000 the sum of the wages of Al and Bea?", "yes"),
            ("What is the income of Home?", "1000 USD"),
        ],
    );
    let answer = knowing(wages)
        .ask("What is the sum of the wages of Al and Bea?")
        .unwrap();
    assert!(
        answer.sentences()[0].contains("he sum of the wages of Al and Bea"),
        "{:?}",
        answer.sentences()
    );
    let as_subject = "Is the sum of the wages of Al and Bea more than $900?";
    assert!(
        warnings_of_question(wages, as_subject)
            .0
            .contains("ace/w-quirk")
    );
    let mixed = "What is the sum of the wages of Al and the bonus of Bea?";
    assert_eq!(warnings_of_question(wages, mixed).0, "ace/w-collective");
}

#[test]
fn a_question_is_told_what_nothing_supplies() {
    let text = "Bob submits Taxi. Taxi is a claim whose amount is $600.";
    for (question, expected) in [
        (
            "What is the sum of the amounts of the claims of Bob?",
            UNSUPPLIED,
        ),
        ("How many claims of Bob are there?", UNSUPPLIED),
        ("Who signs a claim?", UNSUPPLIED),
        ("Does Bob sign at most 1 claim?", UNSUPPLIED),
        ("Does Bob sign Taxi?", ""),
        ("Who submits Hotel?", ""),
    ] {
        assert_eq!(
            warnings_of_question(text, question).0,
            expected,
            "{question}"
        );
    }
}

#[test]
fn a_question_about_joined_things_is_told_that_it_takes_them_together() {
    let text = "Ann can read Keys. Bob can read Keys. Ann can read Spec.";
    for question in ["Can Ann and Bob read Keys?", "Who can read Spec and Keys?"] {
        assert_eq!(warnings_of_question(text, question).0, "ace/w-collective");
    }
    assert_eq!(
        warnings_of_question(text, "Can each of Ann and Bob read Keys?").0,
        ""
    );
}

#[test]
fn variables_that_one_thing_can_fill_are_reported() {
    for (condition, expected) in [
        ("a manager Y signs the order", "ace/w-may-be-one"),
        ("a manager Y signs the order and X \\= Y", ""),
        ("a manager Y signs the order and X is not Y", ""),
        ("a manager Y checks the order", ""),
    ] {
        let rule =
            format!("If a manager X signs an order and {condition} then the order is valid.");
        assert_eq!(warnings(&rule).0, expected, "{rule}");
    }
}

#[test]
fn a_phrase_after_a_total_is_said_to_narrow_its_values() {
    let (ids, words) = warnings_of_question(
        "Ann is an employee and works in Sales. The total of Ann is $5.",
        "What is the sum of the totals of the employees in Sales?",
    );
    assert_eq!(ids, format!("ace/w-idle-words {UNSUPPLIED}"));
    assert!(words.contains("narrows the values"), "{words}");
}

#[test]
fn a_denial_is_linked_only_to_a_grant_about_its_thing() {
    let text = "Ann is a user. Spec is a document. Every user can read every document.";
    assert_eq!(warnings(&format!("{text} No user may enter Vault.")).0, "");
    assert_eq!(
        warnings(&format!("{text} No user may open Spec.")).0,
        "ace/w-idle-denial"
    );
}

#[test]
fn a_warning_quotes_a_quantity_as_its_own_rule_writes_it() {
    let (_, words) = warnings(
        "Ann is an employee. The start of Ann is 2026-03-10.
         If the start of an employee is S and Today - S >= 5 years then the employee is senior.
         If the start of an employee is S and Today - S >= 60 months then the employee is established.",
    );
    assert_eq!(
        (
            words.matches("5 years").count(),
            words.matches("60 months").count()
        ),
        (1, 1),
        "{words}"
    );
}

#[test]
fn a_denial_of_a_long_span_refutes_a_shorter_one() {
    check(
        "Bob does not pay within 30 days. Ann cannot pay within 10 days. Cy does not pay.
         Di is a clerk. No clerk pays within 2 weeks.",
        &[
            ("Does Bob pay within 10 days?", "no"),
            ("Does Bob pay within 30 days?", "no"),
            ("Does Bob pay within 40 days?", "not-provable"),
            ("Can Ann pay within 30 days?", "not-provable"),
            ("Can Ann pay within 5 days?", "no"),
            ("Does Cy pay within 10 days?", "no"),
            ("Does Di pay within 10 days?", "no"),
        ],
    );
}

#[test]
fn within_less_than_is_a_strict_bound() {
    check(
        "Ann is a clerk and pays within 9 days. Bob is a clerk and pays within 10 days. Cy is a clerk.
         Every clerk who pays within less than 10 days is prompt.",
        &[("Who is prompt?", "Ann"), ("Who pays within less than 11 days?", "Ann; Bob")],
    );
    let stated = "Bob pays within less than 10 days.";
    assert_eq!(warnings(stated).0, "ace/w-idle-words");
    check(stated, &[("Does Bob pay within 10 days?", "yes")]);
}
