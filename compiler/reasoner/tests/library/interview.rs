//! An interview asks for what can still matter, and nothing else.

use acec_reasoner::interview::Reception;
use acec_reasoner::{KnowledgeBase, Verdict};

use crate::unknowns::{policy, with_table};

/// Plays the lines `question reply` and `! objection`, and gives the lines that came of it.
#[track_caller]
fn check(knowledge: &KnowledgeBase, question: &str, dialogue: &str) {
    let mut interview = knowledge.interview(question).unwrap();
    let expected = Vec::from_iter(dialogue.lines().map(str::trim));
    let mut found = Vec::new();
    for (_, reply) in expected.iter().filter_map(|it| it.split_once(" > ")) {
        let asked = interview.next_input().map_or("-", |it| it.question());
        found.push(format!("{asked} > {reply}"));
        match reply {
            ":back" => assert!(interview.back()),
            ":skip" => interview.skip().unwrap(),
            _ => {
                if let Ok(Reception::Refused(reason)) = interview.reply(reply) {
                    found.push(format!("! {reason}"));
                }
            }
        }
    }
    found.extend(interview.next_input().map(|it| it.question().to_owned()));
    let decision = interview.decision().unwrap().to_string();
    found.extend(decision.lines().map(str::to_owned));
    assert_eq!(found, expected);
}

const BENEFIT: &str = "A claimant is eligible if they are resident and they are needy.
    A claimant is needy if their income is under £900 or their rent is over £500 or they are disabled.
    Ann is a claimant.";

#[test]
fn it_asks_first_what_decides_most_and_stops_when_that_is_decided() {
    let knowledge = policy(BENEFIT);
    check(
        &knowledge,
        "Is Ann eligible?",
        "Is Ann resident? > no
         Not as far as is known. Ann is not eligible.",
    );
    check(
        &knowledge,
        "Is Ann eligible?",
        "Is Ann resident? > yes
         What is the income of Ann? > £1,000
         What is the rent of Ann? > £600
         Yes. Ann is eligible.",
    );
}

#[test]
fn a_reply_of_the_wrong_sort_is_refused_with_a_reason() {
    check(
        &policy(BENEFIT),
        "Is Ann eligible?",
        "Is Ann resident? > perhaps
         ! `perhaps` is neither yes nor no
         Is Ann resident? > Y
         What is the income of Ann? > 800
         ! `800` is a number, and this takes an amount of GBP
         What is the income of Ann? > $800
         ! `$800` is an amount of USD, and this takes an amount of GBP
         What is the income of Ann? > a lot
         ! `a lot` cannot be read as an amount of GBP
         What is the income of Ann? > £5 and Bob is resident
         ! `£5 and Bob is resident` cannot be read as an amount of GBP
         What is the income of Ann? > £800
         Yes. Ann is eligible.",
    );
}

#[test]
fn it_goes_back_and_what_is_skipped_grants_nothing() {
    check(
        &policy(
            "A claimant is eligible if their age is over 17, unless they are barred. Ann is a claimant.",
        ),
        "Is Ann eligible?",
        "Is Ann barred? > no
         What is the age of Ann? > :back
         Is Ann barred? > :skip
         What is the age of Ann? > 30
         Undetermined.
         Missing: Is Ann barred?",
    );
}

#[test]
fn a_relation_is_open_until_there_is_no_other() {
    let knowledge = policy(
        "The income of a household is the sum of the salaries of its members.
         A household is poor if its income is under $2,000. Home is a household.",
    );
    check(
        &knowledge,
        "Is Home poor?",
        "Who or what is a member of Home? > Ann
         What is the salary of Ann? > 900
         ! `900` is a number, and this takes an amount of USD
         What is the salary of Ann? > $900
         Who or what is a member of Home? Any other? > yes
         ! say which: this takes a name, or no
         Who or what is a member of Home? Any other? > Bob
         What is the salary of Bob? > $200
         Who or what is a member of Home? Any other? > no
         Yes. Home is poor.",
    );
}

#[test]
fn a_relation_is_left_open_once_it_cannot_matter() {
    check(
        &policy("A person is a driver if they own a car. Ann is a person."),
        "Is Ann a driver?",
        "What does Ann own? > Herbie
         Is Herbie a car? > yes
         Yes. Ann is a driver.",
    );
}

#[test]
fn it_decides_a_value_too() {
    check(
        &policy("By default the fee of a guest is $10. The fee of a guest who is over 65 is $2."),
        "What is the fee of Lu?",
        "Is Lu a guest? > yes
         What is the age of Lu? > 70
         The fee of Lu is $2.",
    );
}

#[test]
fn its_facts_give_the_same_answer_without_it() {
    let mut knowledge = with_table(
        "An employee who is not suspended may enter Office if their grade is over 2.",
        "name,suspended\nCy,\n",
        "{{name}} is an employee. If {{suspended}} then {{name}} is suspended.",
    );
    let mut interview = knowledge.interview("May Cy enter Office?").unwrap();
    while let Some(input) = interview.next_input() {
        let reply = if input.sorts().is_empty() { "no" } else { "3" };
        assert_eq!(interview.reply(reply).unwrap(), Reception::Taken);
    }
    assert_eq!(
        interview.facts(),
        "Cy is not suspended.\nThe grade of Cy is 3.\n"
    );
    knowledge.add(crate::ace(&interview.facts())).unwrap();
    let answer = knowledge.ask("May Cy enter Office?").unwrap();
    assert_eq!(answer.verdict(), Some(Verdict::Yes));
}

#[test]
fn it_asks_for_a_value_with_its_year_or_period_where_there_are_no_facts() {
    let knowledge = policy(
        "The income of a trader in a year is the sum of their wages in the year.
        A trader is liable in a year if their income in the year is over $100.
        A trader is small in a year if their turnover in the year is under $100.
        A trader is poor if their rent is under $100 per week.",
    );
    for (question, dialogue) in [
        (
            "Is Bo liable in 2017?",
            "Is Bo a trader? > yes
            What is a wage of Bo in 2017? > $500
            What is a wage of Bo in 2017? Any other? > no
            Yes. Bo is liable in 2017.",
        ),
        (
            "Is Bo small in 2017?",
            "Is Bo a trader? > yes
            What is the turnover of Bo in 2017? > $50
            Yes. Bo is small in 2017.",
        ),
        (
            "Is Bo poor?",
            "Is Bo a trader? > yes
            What is the rent of Bo per week? > $50
            Yes. Bo is poor.",
        ),
    ] {
        check(&knowledge, question, dialogue);
    }
}

#[test]
fn it_asks_about_the_thing_of_an_exception_and_not_for_what_a_rule_brings_in() {
    let knowledge = policy(
        "1. A worker gets a grant.
        2. Clause 1 does not apply if the worker is abroad.",
    );
    let dialogue = "Is Bo a worker? > yes
        Is Bo abroad? > no
        Yes. Bo gets a grant.";
    check(&knowledge, "Does Bo get a grant?", dialogue);
}

/// The verdict after these replies, each of which must be taken.
#[track_caller]
fn decided(text: &str, question: &str, replies: &[(&str, &str)]) -> Option<Verdict> {
    let mut interview = policy(text).interview(question).unwrap();
    for (asked, reply) in replies {
        assert_eq!(interview.next_input().map(|it| it.question()), Some(*asked));
        assert_eq!(interview.reply(reply).unwrap(), Reception::Taken);
    }
    interview.decision().unwrap().verdict()
}

#[test]
fn it_takes_a_value_that_has_dates_elsewhere_and_a_date_of_birth() {
    let limit =
        "From 2190-01-01, the limit is $5. A claim is fine if its amount is under the limit.
        C1 is a claim. The amount of C1 is $2.";
    assert_eq!(
        decided(limit, "Is C1 fine?", &[("What is the limit?", "$4")]),
        Some(Verdict::Yes)
    );
    let void =
        "A sale is void if its buyer is under 18 on its date. S1 is a sale. The buyer of S1 is Ed.
        The date of S1 is 2025-01-01. The date of birth of Al is 2000-01-01.";
    let birth = [("What is the date of birth of Ed?", "2010-01-01")];
    assert_eq!(decided(void, "Is S1 void?", &birth), Some(Verdict::Yes));
}

#[test]
fn a_dated_relation_is_open() {
    let text = "A buyer is new if the buyer has never owned a dwelling.
        Elm is a dwelling. Bob owns Elm from 2010-01-01. Zed is a buyer.";
    let replies = [("What does Zed own?", "Oak"), ("Is Oak a dwelling?", "yes")];
    assert_eq!(
        decided(text, "Is Zed new?", &replies),
        Some(Verdict::NotProvable)
    );
}
