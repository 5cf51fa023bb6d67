//! Proofs, and the reasons why there is none. Each line of a text is one sentence.

use acec_reasoner::Reason;

use crate::{explained, knowing};

pub fn outline(reason: &Reason, depth: usize, out: &mut String) {
    let remark = reason
        .remark()
        .map(|it| format!(" ({it})"))
        .unwrap_or_default();
    let line = reason
        .place()
        .map(|it| format!(" [{}]", it.line()))
        .unwrap_or_default();
    *out += &format!(
        "{}{}{remark}{line}\n",
        "  ".repeat(depth),
        reason.statement()
    );
    reason
        .because()
        .iter()
        .for_each(|it| outline(it, depth + 1, out));
}

fn why(sentences: &[&str], question: &str) -> String {
    explained(&knowing(&sentences.join("\n")), question)
}

#[track_caller]
fn check(sentences: &[&str], question: &str, expected: &[&str]) {
    assert_eq!(Vec::from_iter(why(sentences, question).lines()), expected);
}

#[test]
fn the_shortest_proof_is_given() {
    let text = [
        "Every clerk is an employee.",
        "Every employee is a user.",
        "Every clerk is a user.",
        "Ann is a clerk.",
    ];
    check(
        &text,
        "Is Ann a user?",
        &["Ann is a user. [3]", "  Ann is a clerk. [4]"],
    );
}

#[test]
fn a_proof_says_what_was_looked_for_and_which_side_held() {
    let text = [
        "Everybody who works or who studies and who does not provably own a car walks.",
        "Ann studies.",
    ];
    let proof = why(&text, "Does Ann walk?");
    assert!(
        proof.contains("  Ann studies. (this side of the \"or\" holds) [2]\n"),
        "{proof}"
    );
    assert!(
        proof.contains("  It is not provable that Ann owns a car.\n"),
        "{proof}"
    );
}

#[test]
fn a_proof_of_every_says_when_there_was_none() {
    let text = [
        "If there is an order and every item of the order is valid then the order is complete.",
        "Order1 is an order.",
    ];
    check(
        &text,
        "Is Order1 complete?",
        &[
            "Order1 is complete. [1]",
            "  Order1 is an order. [2]",
            "  Every item of Order1 is valid. (there is none)",
        ],
    );
}

#[test]
fn a_proof_of_a_total_lists_what_was_added_up() {
    let text = [
        "Nut is an item of Box.",
        "Pin is an item of Box.",
        "The price of Nut is 2.",
        "The price of Pin is 2.",
    ];
    check(
        &text,
        "What is the sum of the prices of the items of Box?",
        &[
            "The sum of the prices of the items of Box is 4.",
            "  Nut is an item of Box. [1]",
            "  The price of Nut is 2. [3]",
            "  Pin is an item of Box. [2]",
            "  The price of Pin is 2. [4]",
        ],
    );
}

#[test]
fn a_proof_shows_its_arithmetic() {
    let text = [
        "If the price of X is P and T = P * 3 then the total of X is T.",
        "The price of Nut is 0.1.",
    ];
    check(
        &text,
        "What is the total of Nut?",
        &[
            "The total of Nut is 0.3. [1]",
            "  The price of Nut is 0.1. [2]",
            "  0.3 = 0.1 * 3.",
        ],
    );
}

#[test]
fn a_refutation_cites_the_denial() {
    check(
        &["No guest can read Payroll.", "Tom is a guest."],
        "Can Tom read Payroll?",
        &["Tom cannot read Payroll. [1]", "  Tom is a guest. [2]"],
    );
    check(
        &["Ann waits.", "Tom does not wait."],
        "Does Tom wait?",
        &["Tom does not wait. [2]"],
    );
}

#[test]
fn why_not_says_a_failed_comparison_in_words() {
    let text = [
        "If the age of a guest is A and A >= 18 then the guest is an adult.",
        "Tom is a guest.",
        "The age of Tom is 12.",
    ];
    check(
        &text,
        "Is Tom an adult?",
        &[
            "Tom is an adult. (fails)",
            "  Tom is an adult. (this rule could conclude it) [1]",
            "    Tom is a guest. (holds) [2]",
            "    The age of Tom is 12. (holds) [3]",
            "    12 is at least 18. (fails)",
        ],
    );
}

#[test]
fn why_not_gives_the_exception() {
    let text = [
        "Every invoice is overdue unless it is paid.",
        "Inv1 is an invoice.",
        "Inv1 is paid.",
    ];
    let reasons = why(&text, "Is Inv1 overdue?");
    assert!(
        reasons.ends_with("(holds) [2]\n    Inv1 is paid. (this exception applies) [3]\n"),
        "{reasons}"
    );
}

#[test]
fn a_default_that_yields_names_what_overrode_it() {
    let text = [
        "By default the fee of every order is 5.",
        "If an order is urgent then the fee of the order is 20.",
        "Order1 is an urgent order.",
    ];
    let reasons = why(&text, "What is the fee of Order1?");
    let (_, yielded) = reasons
        .split_once("The fee of Order1 is 5. (this default yields) [1]\n")
        .expect(&reasons);
    assert!(
        yielded.contains("The fee of Order1 is 20. (this overrides the default) [2]"),
        "{reasons}"
    );

    let text = [
        "By default every clerk can read Payroll.",
        "No guest can read Payroll.",
        "Tom is a clerk and is a guest.",
    ];
    let reasons = why(&text, "Can Tom read Payroll?");
    let (_, yielded) = reasons
        .split_once("(this default yields) [1]\n")
        .expect(&reasons);
    assert!(
        yielded.contains("Tom cannot read Payroll. (this overrides the default) [2]"),
        "{reasons}"
    );
}

#[test]
fn a_deep_proof_ends_in_a_pointer_to_the_rest() {
    let links = Vec::from_iter((0..2_000).map(|at| format!("Node{at} follows Node{}.", at + 1)));
    let mut text = vec![
        "If X follows Y and Y waits then X waits.",
        "Node2000 waits.",
    ];
    text.extend(links.iter().map(String::as_str));
    assert!(
        why(&text, "Does Node0 wait?")
            .contains("Node60 waits. (ask about this for the rest of the proof)")
    );
}

#[test]
fn a_that_clause_is_said_with_its_verb() {
    let text = ["Ann believes that Tom sleeps."];
    check(
        &text,
        "What does Ann believe?",
        &["Ann believes that Tom sleeps. [1]"],
    );
    check(
        &text,
        "Does Ann believe that Tom sleeps?",
        &["Ann believes that Tom sleeps. [1]"],
    );
    let reasons = why(&text, "Does Ann believe that Tom waits?");
    assert!(
        reasons.contains("Ann believes that Tom waits. (fails"),
        "{reasons}"
    );
}

#[test]
fn what_a_modal_mentions_is_no_step() {
    let text = ["Every clerk must sign a report.", "Ann is a clerk."];
    check(
        &text,
        "Must Ann sign a report?",
        &["Ann must sign a report. [1]", "  Ann is a clerk. [2]"],
    );
}

#[test]
fn why_not_gives_the_total_that_there_is() {
    let text = ["Nut is an item.", "The price of Nut is 2."];
    let reasons = why(&text, "Is the sum of the prices of the items 3?");
    assert!(
        reasons.contains("  The sum of the prices of the items is 2.\n"),
        "{reasons}"
    );
}

#[test]
fn why_not_takes_a_count_before_the_test_of_a_value_that_it_gives() {
    let text = [
        "Every clerk who owns at least 2 cars whose price is more than 5 waits.",
        "Ann is a clerk and owns Van and owns Bus.",
        "Van is a car whose price is 3. Bus is a car whose price is 3.",
    ];
    let reasons = why(&text, "Does Ann wait?");
    assert!(
        reasons.ends_with("3 is more than 5. (fails)\n"),
        "{reasons}"
    );
}

#[test]
fn the_size_of_a_group_of_names_needs_no_step() {
    let reasons = why(
        &["Ann and Tom are 2 managers."],
        "Are Ann and Tom 2 managers?",
    );
    assert_eq!(reasons.matches("[1]").count(), 1, "{reasons}");
    assert!(reasons.contains("2 >= 2."), "{reasons}");
}

#[test]
fn why_not_gives_every_failed_condition_with_what_it_found() {
    let text = [
        "Every employee whose department is Finance and whose level is not 3 and who owns a badge \
         and who works in Oslo is trusted unless the employee is suspended.",
        "Ann is an employee and is suspended.",
        "The department of Ann is Sales. The level of Ann is 3.",
        "Ann owns Van and works in Rome.",
    ];
    check(
        &text,
        "Is Ann trusted?",
        &[
            "Ann is trusted. (fails)",
            "  Ann is trusted. (this rule could conclude it) [1]",
            "    Ann is an employee. (holds) [2]",
            "    The level of Ann is 3. (holds) [3]",
            "    The department of Ann is Finance. (fails)",
            "      The department of Ann is Sales. (found instead) [3]",
            "    3 is not 3. (fails)",
            "    Ann owns a badge. (fails)",
            "      Ann owns Van. (holds) [4]",
            "      Van is a badge. (fails: nothing states it, and no rule concludes it)",
            "    Ann works in Oslo. (fails)",
            "      Ann works in Rome. (found instead) [4]",
            "    Ann is suspended. (this exception applies) [2]",
        ],
    );
}

#[test]
fn why_not_passes_over_the_tests_of_a_value_that_is_missing() {
    let text = [
        "Every guest whose age is at most 17 is a minor.",
        "Tom is a guest.",
    ];
    let reasons = why(&text, "Is Tom a minor?");
    assert_eq!(reasons.matches("(fails").count(), 2, "{reasons}");
    assert!(
        reasons.contains("There is an age of Tom. (fails"),
        "{reasons}"
    );
}

#[test]
fn a_sign_inside_a_string_is_left_alone() {
    let text = [
        "Every guest whose code is at most \"a\" waits.",
        "Tom is a guest whose code is \"b =< c\".",
    ];
    let reasons = why(&text, "Does Tom wait?");
    assert!(
        reasons.ends_with("\"b =< c\" is at most \"a\". (fails)\n"),
        "{reasons}"
    );
}

#[test]
fn a_comparison_shows_the_result_of_its_calculation() {
    let text = [
        "If the price of X is P and P * 3 =< 10 then X is cheap.",
        "The price of Nut is 2.",
    ];
    let proof = why(&text, "Is Nut cheap?");
    assert!(
        proof.ends_with("  2 * 3 is at most 10.\n    6 = 2 * 3.\n"),
        "{proof}"
    );
}

#[test]
fn a_proof_shows_the_rounding_of_a_quantity() {
    let text = [
        "If the weight of X is W and T is W rounded up then X weighs T.",
        "The weight of Box is 2.3 kg.",
    ];
    let proof = why(&text, "What does Box weigh?");
    assert!(proof.ends_with("  3 kg = 2.3 kg rounded up.\n"), "{proof}");
}
