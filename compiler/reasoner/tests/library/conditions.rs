//! "Or", "within" and units, as a reader takes them.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, KnowledgeBase};

use crate::{ace, ask, doubts, knowing};

#[test]
fn a_later_side_of_or_keeps_the_owner() {
    let orders = "Order1 is an order whose status is Open. Order2 is an order whose status is Void. \
                  Order3 is an order whose status is Lost.";
    let is = |status: &str| format!("the status of the order is {status}");
    let (cancelled, void, lost) = (is("Cancelled"), is("Void"), is("Lost"));
    for (rule, payable) in [
        (
            format!("Every order is payable unless {cancelled} or {void}."),
            "Order1; Order3",
        ),
        (
            format!("Every order is payable unless {cancelled} or {void} or {lost}."),
            "Order1",
        ),
        (
            format!("If there is an order, and {cancelled} or {void} then the order is payable."),
            "Order2",
        ),
    ] {
        let knowledge = knowing(&format!("{rule} {orders}"));
        assert_eq!(ask(&knowledge, "What is payable?"), payable, "{rule}");
    }
    let knowledge = knowing(orders);
    let question = "Is there an order whose status is Cancelled or whose status is Late?";
    assert_eq!(ask(&knowledge, question), "not-provable");
    assert_eq!(ask(&knowledge, &question.replace("Late", "Void")), "yes");
}

#[test]
fn a_later_side_keeps_a_tie_only_if_it_has_none_of_its_own() {
    let knowledge = knowing(
        "If there is a customer, and the customer has a card that is expired or the card is stolen \
         then the customer is blocked. \
         If there is a customer, and the customer owns a card C or the customer finds C \
         then the customer is lucky. \
         Ann is a customer. Bob is a customer. Card1 is a stolen card. Card2 is a card. \
         Ann has Card1. Bob has Card2. Bob finds Card1.",
    );
    assert_eq!(ask(&knowledge, "Who is blocked?"), "Ann");
    assert_eq!(ask(&knowledge, "Who is lucky?"), "Bob");
}

#[test]
fn within_is_an_upper_bound() {
    let knowledge = knowing(
        "Ann pays within 45 days. Bob pays within 2 weeks. Cy pays within a day. \
         Dee pays within 30 days. Ed lives within 5 km. Al replies within 5 working days. \
         Hal wins within 2 attempts. Ida wins within 7 attempts. \
         Flo can pay within 20 days. Gus must pay within 20 days.",
    );
    for (question, answer) in [
        ("Who pays within 30 days?", "Bob; Cy; Dee"),
        ("Who pays within a week?", "Cy"),
        ("Who pays within 2 months?", "Ann; Bob; Cy; Dee"),
        ("Ann pays within how many days?", "45 days"),
        ("Who lives within 6000 m?", "Ed"),
        ("Who lives within 4 km?", ""),
        ("Who replies within 6 working days?", "Al"),
        ("Who replies within 4 working days?", ""),
        ("Who replies within a working day?", ""),
        ("Who wins within 3 attempts?", "Hal"),
        ("Who pays within at most 5 days?", "Cy"),
        ("Who can pay within 10 days?", "Flo"),
        ("Who can pay within 30 days?", ""),
        ("Who must pay within 10 days?", ""),
    ] {
        assert_eq!(ask(&knowledge, question), answer, "{question}");
    }
}

#[test]
fn an_answer_keeps_the_unit_that_the_question_writes() {
    let knowledge = knowing("Bob pays within 2 weeks. The pause of Ann is 20 minutes.");
    let answer = knowledge.ask("Who pays within 30 days?").unwrap();
    assert_eq!(answer.sentences(), ["Bob pays within 30 days."]);
}

const LOAD: &str = "If the weight of a parcel is W then the load of the parcel is W rounded up.";

#[test]
fn a_quantity_rounds_and_prints_in_the_unit_of_its_attribute() {
    let mut knowledge = knowing(&format!(
        "{LOAD} If the start of X is S and the end of X is E then the length of X is E - S. \
         Box1 is a parcel whose weight is 2.3 kg. \
         The start of Trip is 2031-03-01. The end of Trip is 2031-03-06."
    ));
    let unrelated = "The dose of Pill is 20 g. The pause of Ann is 20 minutes.";
    let report = knowledge.add(ace(unrelated)).unwrap();
    assert_eq!(doubts(report.diagnostics()), [""; 0]);
    assert_eq!(ask(&knowledge, "What is the load of Box1?"), "3 kg");
    assert_eq!(ask(&knowledge, "What is the dose of Pill?"), "20 g");
    assert_eq!(ask(&knowledge, "What is the length of Trip?"), "5 days");

    let report = knowledge
        .add(ace("The weight of Letter1 is 20 g."))
        .unwrap();
    assert_eq!(doubts(report.diagnostics()), ["ace/w-several-units"]);
    assert_eq!(ask(&knowledge, "What is the load of Box1?"), "2300 g");
}

#[test]
fn each_column_has_its_own_unit() {
    let template = "{{id}} is a parcel. The weight of {{id}} is {{weight}} kg. \
                    The wrapping of {{id}} is {{wrapping}} g.";
    let csv = "id,weight,wrapping\nBox1,2.3,20\n";
    let table = Table::decode("parcels.csv", csv.into(), template).unwrap();
    let mut knowledge = knowing(LOAD);
    let report = knowledge.change(Change::new().add_table(table)).unwrap();
    assert_eq!(doubts(report.diagnostics()), [""; 0]);
    assert_eq!(ask(&knowledge, "What is the load of Box1?"), "3 kg");
    assert_eq!(ask(&knowledge, "What is the wrapping of Box1?"), "20 g");
}

#[test]
fn a_refused_cycle_names_each_sentence_and_a_repair() {
    let refusal = |text| {
        let error = KnowledgeBase::default().add(ace(text)).unwrap_err();
        error.diagnostics()[0].clone()
    };
    let endless = refusal("Every warehouse has a keeper. Every keeper is a keeper of a warehouse.");
    assert!(endless.message().ends_with("sentences 1, 2"), "{endless}");

    let general = "By default every visitor is taxable.";
    let rivals = format!("{general} By default every student is not taxable.");
    let error = KnowledgeBase::default().add(ace(&rivals)).unwrap_err();
    let repair = "Every student is not taxable unless the student owns a house.";
    assert!(error.diagnostics()[0].help().unwrap().contains(repair));
    let repaired = knowing(&format!(
        "{general} {repair} Bob is a visitor and is a student. \
         Ann is a visitor and is a student and owns a house."
    ));
    assert_eq!(ask(&repaired, "Is Bob taxable?"), "no");
    assert_eq!(ask(&repaired, "Is Ann taxable?"), "yes");
}
