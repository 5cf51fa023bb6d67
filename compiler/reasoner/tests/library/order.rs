//! An invented thing meets only the conditions whose nouns it can have.

use acec_reasoner::{KnowledgeBase, Notation};

use crate::{ace, ask, explained, ids};

const CUSTOMERS: &str =
    "Ann is a customer. Bob is a customer. Refund1 is a refund. Refund2 is a refund.";
const VOUCHER: &str = "Every customer who does not provably get a refund gets a voucher.";

#[track_caller]
fn check(text: &str, answers: &[(&str, &str)]) -> KnowledgeBase {
    let mut knowledge = KnowledgeBase::default();
    let added = knowledge.add(ace(&format!("{CUSTOMERS}\n{text}")));
    let report = added.unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(
        !ids(report.diagnostics()).contains(&"ace/w-witness-forced"),
        "{text}"
    );
    for (question, expected) in answers {
        assert_eq!(ask(&knowledge, question), *expected, "{question}\n{text}");
    }
    knowledge
}

#[track_caller]
fn refused(text: &str, construct: &str) {
    let error = KnowledgeBase::default().add(ace(text)).unwrap_err();
    let constructs = Vec::from_iter(error.diagnostics().iter().filter_map(|it| it.construct()));
    assert_eq!(constructs, [construct], "{text}");
}

#[test]
fn a_voucher_is_no_refund() {
    let text = format!("{VOUCHER} Ann gets Refund1.");
    let knowledge = check(
        &text,
        &[
            ("Who gets a voucher?", "Bob"),
            ("Who gets a refund?", "Ann"),
        ],
    );
    let reasons = explained(&knowledge, "Does Bob get a voucher?");
    assert!(
        reasons.contains("not provable that Bob gets a refund"),
        "{reasons}"
    );
}

#[test]
fn later_facts_change_who_gets_one() {
    let mut knowledge = check(&format!("{VOUCHER} Ann gets Refund1."), &[]);
    knowledge.add(ace("Bob gets Refund2.")).unwrap();
    knowledge.retract(ace("Ann gets Refund1.")).unwrap();
    assert_eq!(ask(&knowledge, "Who gets a voucher?"), "Ann");
}

#[test]
fn a_thing_has_the_nouns_that_rules_conclude_of_it() {
    let text = format!(
        "{VOUCHER} Every voucher is a benefit. Ann gets Refund1. \
         Every customer who does not provably get a benefit gets a letter."
    );
    check(
        &text,
        &[
            ("Who gets a benefit?", "Bob"),
            ("Who gets a letter?", "Ann"),
        ],
    );
}

#[test]
fn a_thing_that_can_have_the_noun_still_makes_a_cycle() {
    for rules in [
        "Every voucher is a refund.",
        "Every voucher is a benefit. Every benefit that is large is a refund. Every voucher is large.",
        "Everything that a customer gets is a refund.",
        "If a customer X gets a voucher Y then the list of X is [Y]. \
         If the list of a customer is L and Y is an element of L then Y is a refund.",
        "Every customer who gets a voucher gets a refund.",
    ] {
        refused(&format!("{VOUCHER} {rules}"), "naf/unstratified");
    }
    refused(
        "Every customer who does not provably get something gets a voucher.",
        "naf/unstratified",
    );
}

#[test]
fn owners_modals_and_prepositions_keep_things_apart() {
    for (text, question) in [
        (
            "If there is a customer X and it is not provable that there is a refund of X \
             then there is a voucher of X. Refund1 is a refund of Ann.",
            "A voucher of who is a voucher?",
        ),
        (
            "If there is a customer X and it is not provable that X can get a refund \
             then X can get a voucher. Ann can get a refund.",
            "Who can get a voucher?",
        ),
        (
            "Every customer who is not provably on some leave is on some hold. Ann is on some leave.",
            "Who is on some hold?",
        ),
        (
            "Every customer who does not provably get a refund gets a voucher from a shop. Ann gets Refund1 from Tom.",
            "Who gets a voucher?",
        ),
    ] {
        check(text, &[(question, "Bob")]);
    }
}

#[test]
fn counts_and_totals_see_only_their_own_noun() {
    for condition in [
        "X gets less than 2 refunds",
        "X gets at most 1 refund",
        "the number of the refunds that X gets is less than 2",
        "the sum of the prices of the refunds that X gets is less than 10",
    ] {
        for gift in ["a voucher", "3 vouchers", "a voucher whose price is 20"] {
            let text = format!(
                "If there is a customer X and {condition} then X gets {gift}. Ann and Bob wait. \
                 Ann gets Refund1. Ann gets Refund2. Bob gets Refund1. The price of Refund1 is 6. The price of Refund2 is 7."
            );
            check(&text, &[("Who gets a voucher?", "Bob")]);
        }
    }
}

#[test]
fn rules_that_pass_things_on_keep_them_apart() {
    let text = "Every customer who does not provably get a refund receives a voucher. \
                If X receives Y and Y is not provably void then X gets Y. \
                Ann receives Refund1. Bob receives Refund2. Refund2 is void.";
    check(
        text,
        &[
            ("Who gets a voucher?", "Bob"),
            ("Who gets a refund?", "Ann"),
        ],
    );

    let text = "If there is a customer X and it is not provable that there is a refund that X gets or that X buys \
                then X gets a voucher. Ann buys Refund1.";
    check(text, &[("Who gets a voucher?", "Bob")]);
}

#[test]
fn a_known_thing_satisfies_a_conclusion_whose_verb_has_a_modifier_elsewhere() {
    let text = "Every customer gets a voucher. Ann gets Voucher1. Voucher1 is a voucher. \
                Every customer who gets a voucher gets a letter from Tom.";
    check(
        text,
        &[
            ("Ann gets which voucher?", "Voucher1"),
            ("Who gets a letter?", "Ann; Bob"),
        ],
    );
}

#[test]
fn only_a_thing_that_leads_to_another_of_its_kind_is_endless() {
    let text = "Every customer who gets a refund gets a receipt. Ann gets Refund1. \
                Every customer who gets a receipt gets a refund. \
                If a customer X gets a refund Y then X gets a copy of Y.";
    check(
        text,
        &[("Who gets a receipt?", "Ann"), ("Who gets a copy?", "Ann")],
    );
    let text = format!(
        "{VOUCHER} If a customer X gets a voucher Y then X gets a voucher that replaces Y."
    );
    refused(&text, "rule/endless-generation");
}

#[test]
fn a_noun_of_the_condition_is_not_concluded_again() {
    let text =
        "Every customer who is not provably a late customer is a good customer. Ann is late.";
    check(text, &[("Who is a good customer?", "Bob")]);
    let text = "Every child of a customer is a good child unless the child is a late child. \
                Cy is a child of Ann. Di is a late child of Ann.";
    check(text, &[("Who is a good child?", "Cy")]);
}

#[test]
fn a_chain_alternates_and_gives_linearly_many_rules() {
    let rules = |length: usize, from: &str| {
        let rule = |it: usize| {
            let next = it + 1;
            format!(
                "Every customer who does not provably get a n:gift{it} gets a n:gift{next}{from}.\n"
            )
        };
        let text = String::from_iter((0..length).map(rule)) + "Ann gets a n:gift0.";
        let [even, odd] = [length, length - 1].map(|it| format!("Who gets a n:gift{it}?"));
        let knowledge = check(&text, &[(&even, "Ann"), (&odd, "Bob")]);
        knowledge
            .emit(Notation::Datalog)
            .unwrap()
            .matches(":-")
            .count()
    };
    for from in ["", " from Tom"] {
        let [short, middle, long] = [10, 40, 70].map(|it| rules(it, from));
        assert_eq!(long - middle, middle - short);
    }
}
