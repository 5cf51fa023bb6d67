//! Variables, spellings and phrases that ACE reads otherwise than a reader does.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Diagnostic, Options, Reader};

use super::{ace, ask, doubts, knowing};

const VARIABLE: &str = "ace/w-variable-or-name";
const FOLDERS: &str = "Ann is a user. Drafts is a folder. Hr is a folder. Memo is a document. \
    Payroll is a document. Drafts contains Memo. Hr contains Payroll.";

fn reader(strict: bool) -> Reader {
    Reader::new(Options::default().strict(strict))
}

fn read(text: &str, strict: bool) -> Vec<Diagnostic> {
    let reading = reader(strict).read(&ace(text));
    reading
        .unwrap_or_else(|error| panic!("{text} {error}"))
        .diagnostics()
        .to_vec()
}

/// Each text gets this warning and no other.
#[track_caller]
fn warns(id: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(doubts(&read(text, false)), [id], "{text}");
    }
}

#[track_caller]
fn quiet(texts: &[&str]) {
    for text in texts {
        assert_eq!(doubts(&read(text, false)), [""; 0], "{text}");
    }
}

/// The answer under a rule that is read with no warning, and that has a paraphrase.
#[track_caller]
fn answer(rule: &str, facts: &str, question: &str) -> String {
    quiet(&[rule]);
    let said = reader(false).read(&ace(rule)).unwrap().paraphrase();
    assert!(said.is_ok(), "{rule}");
    ask(&knowing(&format!("{rule}\n\n{facts}")), question)
}

/// The answer once the first repair that a rule is offered has been made.
#[track_caller]
fn repaired(rule: &str, facts: &str, question: &str) -> String {
    let diagnostics = read(rule, false);
    let help = diagnostics[0].help().unwrap();
    let (_, offered) = help
        .split_once("; write `")
        .unwrap_or_else(|| panic!("{help}"));
    let (rewrite, _) = offered.split_once(".`").unwrap();
    answer(&format!("{rewrite}."), facts, question)
}

#[test]
fn two_variables_are_never_one() {
    let ages = "The age of Al is 5. The age of Bo is 9.";
    let rule = "If the age of X is A and the age of Y is B and A < B then X precedes Y.";
    assert_eq!(answer(rule, ages, "Who precedes who?"), "Al Bo");
    assert_eq!(doubts(&read(rule, true)), ["ace/w-made-one"]);

    let rule = "If the address of X is the address of Y and X is not Y then X knows Y.";
    let homes = "The address of Al is Elm. The address of Bo is Elm. The address of Cy is Oak.";
    assert_eq!(answer(rule, homes, "Who knows who?"), "Al Bo; Bo Al");

    let rule = "If X is the parent of Y and Z is the parent of Y and X is not Z then X knows Z.";
    let parents = "Al is a parent of Cy. Bo is a parent of Cy.";
    assert_eq!(answer(rule, parents, "Who knows Bo?"), "Al");
}

#[test]
fn values_under_different_modifiers_are_kept_apart() {
    let rule =
        "If the wage of X is A in 2017 and the wage of X is B in 2018 and A < B then X gains.";
    let wages = "The wage of Al is 5 in 2017. The wage of Al is 6 in 2018. \
        The wage of Bo is 6 in 2017. The wage of Bo is 5 in 2018.";
    assert_eq!(answer(rule, wages, "Who gains?"), "Al");
    quiet(&[wages]);
}

#[test]
fn a_definite_phrase_that_may_mean_a_second_thing_is_told() {
    warns(
        "ace/w-made-one",
        &[
            "If the price of an item is more than 5 and the price of an item is less than 3 then Ann waits.",
            "If the gross income of X is more than 5 and the income of X is less than 3 then X is taxed.",
            "Ann has a card whose limit is 500. If the limit of a card is more than 100 then the card is valid.",
        ],
    );
    quiet(&[
        "If the price of an item is more than 5 and the price of the item is less than 9 then Ann waits.",
        "The dog of a man barks. The dog of a man sleeps.",
    ]);
}

#[test]
fn a_variable_of_a_condition_lasts_through_its_sentence() {
    for (condition, fact) in [
        (
            "a user can edit a folder F and F contains a document",
            "Ann can edit Drafts.",
        ),
        (
            "a user can edit F and F contains a document",
            "Ann can edit Drafts.",
        ),
        (
            "a user can edit a folder F and the folder F contains a document",
            "Ann can edit Drafts.",
        ),
        (
            "a user owns a folder F or manages F, and F contains a document",
            "Ann manages Drafts.",
        ),
        (
            "a user does not provably hate a folder F and F contains a document",
            "Ann hates Hr.",
        ),
        (
            "a user knows every owner of a folder F and F contains a document",
            "Bob is an owner of Hr.",
        ),
        (
            "a user can edit a folder F that Bob owns and F contains a document",
            "Ann can edit Drafts and can edit Hr. Bob owns Drafts.",
        ),
    ] {
        let rule = format!("If {condition} then the user reads the document.");
        let facts = format!("{FOLDERS} {fact}");
        assert_eq!(
            answer(&rule, &facts, "What does Ann read?"),
            "Memo",
            "{rule}"
        );
        assert!(
            doubts(&read(&rule, true)).contains(&"ace/w-variable-anew"),
            "{rule}"
        );
    }
    let rule = "If X owns Y or X rents Y then X uses Y.";
    assert_eq!(
        answer(rule, "Al owns Van. Bo rents Bus.", "Who uses what?"),
        "Al Van; Bo Bus"
    );
    let rule = "Every user who can edit a folder F is trusted unless F is locked.";
    let facts = format!("{FOLDERS} Ann can edit Drafts. Hr is locked.");
    assert_eq!(answer(rule, &facts, "Who is trusted?"), "Ann");
}

#[test]
fn a_variable_that_starts_anew_is_told() {
    warns(
        "ace/w-variable-anew",
        &[
            "Every user can edit a folder F unless F is locked.",
            "Ann does not own a car X and X is red.",
            "If a user can edit a folder F and a folder F is open then the user waits.",
            "If every folder F is open and F is red then Ann waits.",
        ],
    );
    quiet(&["Every man X waits and every dog X barks."]);
}

#[test]
fn a_variable_that_looks_like_a_name_is_told() {
    warns(
        VARIABLE,
        &[
            "Is C102 approved?",
            "Can I read Payroll?",
            "E102 is suspended.",
            "The consent of Ann is Y.",
            "If X is a manager and Z signs C then X approves C.",
            "If the consent of X is Y then X is eligible.",
            "C1 is a claim. The amount of C1 is $600.",
            "Every employee whose consent is Y is eligible.",
            "Every invoice whose quarter is Q1 is closed.",
            "Every employee who receives a form P45 is a leaver.",
            "If an employee works in B12 then the employee can enter B12.",
        ],
    );
    quiet(&[
        "Is p:C102 approved?",
        "A man M1 eats. A man M2 drinks. M1 waits.",
        "X is a man. X waits.",
        "If X manages Y then X is a manager.",
        "If a user owns a folder F then the user waits.",
        "If the price of X is P1 and the cost of X is P2 and P1 < P2 then X is cheap.",
    ]);
    let rule = "Every invoice whose quarter is Q1 is closed.";
    let facts =
        "Inv1 is an invoice whose quarter is p:Q1. Inv2 is an invoice whose quarter is p:Q3.";
    assert_eq!(repaired(rule, facts, "What is closed?"), "Inv1");
}

#[test]
fn a_variable_that_is_spelt_like_a_known_name_is_told() {
    let rule = "If an employee works in B2 then the employee can enter B2.";
    let facts = "Ann is an employee and works in p:B2.";
    for [first, second] in [[rule, facts], [facts, rule]] {
        let mut knowledge = knowing(first);
        let report = knowledge.add(ace(second)).unwrap();
        assert_eq!(doubts(report.diagnostics()), [VARIABLE]);
        for _ in 0..2 {
            let answer = knowledge.ask("Who works in B2 and can enter B2?").unwrap();
            assert_eq!(doubts(answer.diagnostics()), [VARIABLE]);
        }
    }
    let with_flags = |rule: &str| {
        let mut knowledge = knowing(rule);
        let template =
            "The consent of {{name}} is {{consent}}. The cover of {{name}} is {{cover}}.";
        let table = Table::decode(
            "staff.csv",
            "name,consent,cover\nAnn,Y,Y\nBob,N,N\n".into(),
            template,
        );
        let report = knowledge
            .change(Change::new().add_table(table.unwrap()))
            .unwrap();
        doubts(report.diagnostics()).contains(&VARIABLE)
    };
    assert!(with_flags(
        "If the consent of X is Y and the cover of X is Y then X is eligible."
    ));
    assert!(!with_flags("If X manages Y then Y knows X."));
    assert!(!with_flags(
        "If the age of X is N and N > 17 then X is an adult."
    ));
}

#[test]
fn a_spelling_that_is_read_as_something_else_is_told() {
    let with = |value: &str| format!("The label of Box is {value}.");
    for value in [
        "15/01/2031",
        "15-01-2031",
        "15 / 01 / 2031",
        "2031/01/15",
        "1/2/31",
        "11-16",
        "$5-$9",
        "2030/31",
        "2030/2031",
        "3/2031",
        "€1.000",
        "€2.345",
        "1.500 kg",
        "007",
        "$50 - 10%",
    ] {
        warns("ace/w-misread-spelling", &[&with(value)]);
    }
    for value in [
        "2031-01-15",
        "16 - 11",
        "1/3",
        "€1.50",
        "€0.125",
        "3.142",
        "0.5",
        "1 + 20%",
        "10% + 5%",
        "$50 - 10% of $50",
        "\"007\"",
        "\"22:00\"",
    ] {
        quiet(&[&with(value)]);
    }
    warns(
        "ace/w-misread-spelling",
        &[
            "Is the date of Claim1 15/01/2031?",
            "Every shift whose start is at least \"22:00\" is late.",
            "If the size of X is S and S > \"10\" then X is large.",
            "If the level of X is N and N > 0 then the rank of X is N-1.",
        ],
    );
    quiet(&["If the date of X is D and D < \"2031-03-10\" then X is late."]);

    let rule = "If the price of X is P then the total of X is P + 20%.";
    assert_eq!(
        repaired(
            rule,
            "The price of Lamp is 50.",
            "What is the total of Lamp?"
        ),
        "60"
    );
    let rule = "If the date of X is more than 15/01/2031 then X is late.";
    let dates = "The date of App1 is 2031-02-01. The date of App2 is 2030-01-20.";
    assert_eq!(repaired(rule, dates, "What is late?"), "App1");
}

#[test]
fn words_after_a_value_that_do_nothing_are_told() {
    let with = |value: &str| format!("If the rent of X is R then the award of X is {value}.");
    for value in [
        "R up to $500",
        "R with a maximum of $500",
        "R with a discount of 10%",
        "20% of R over $12,570",
        "10% off R",
        "R for each child of X",
        "R without the tax of X",
        "30 days after R",
        "R rounded down to the nearest multiple of $50",
        "R / 3 to 2 decimal places",
        "R * the sum of the fees of X above 5",
    ] {
        warns("ace/w-idle-words", &[&with(value)]);
    }
    for value in [
        "R in 2017",
        "R * 2 from 2020-01-01 to 2021-01-01",
        "R for Ann",
        "R after 2031-01-01",
    ] {
        quiet(&[&with(value)]);
    }
    warns(
        "ace/w-idle-words",
        &[
            "Every manager may spend up to $500.",
            "Every manager may spend a maximum of $500.",
            "If the date of X is D then X expires 30 days after D.",
            "If there is a claim then the award of the claim is the rent of the claim with a maximum of $500.",
            "Every pupil whose score is at least 50 in Maths is qualified.",
            "If the date of X is D and Today is more than 30 days after D then X is final.",
            "If the country of X is in {\"KP\", \"IR\"} then X is blocked.",
            "If there is a person then the income of the person is the sum of the wages of the person in 2017.",
        ],
    );
    quiet(&[
        "Ann pays $5 to Bob.",
        "Ann is the owner of Van without the consent of Bob.",
        "Every card must have a limit of $500.",
        "Ann pays $600 over 3 months.",
        "Ann walks up to Bob.",
    ]);

    let award = "What is the award of Flat?";
    assert_eq!(
        answer(
            &with("R / 3 rounded to 2 decimal places"),
            "The rent of Flat is 10.",
            award
        ),
        "3.33"
    );
    let rule = with("R rounded down to the nearest multiple of 50");
    assert_eq!(
        repaired(&rule, "The rent of Flat is 17330.", award),
        "17300"
    );
    assert_eq!(
        repaired(
            &with("30 days after R"),
            "The rent of Flat is 2021-03-10.",
            award
        ),
        "2021-04-09"
    );
    let rule =
        "If the score of a pupil is V in Maths and V is at least 50 then the pupil is qualified.";
    let scores =
        "Tim is a pupil whose score is 60 in Maths. Sue is a pupil whose score is 90 in Art.";
    assert_eq!(answer(rule, scores, "Who is qualified?"), "Tim");
    let rule = "If the country of X is in {\"KP\", \"IR\"} then X is blocked.";
    assert_eq!(
        repaired(rule, "The country of Ann is \"KP\".", "Who is blocked?"),
        "Ann"
    );
}

#[test]
fn a_pronoun_or_clause_with_two_owners_is_told_in_a_rule() {
    warns(
        "ace/w-two-owners",
        &[
            "If a claim has a receipt then it is approved.",
            "If an order contains a battery then its price is 5.",
            "Every claim that has a receipt is approved unless it is late.",
            "Every claim whose amount is more than $5 is approved unless it is late.",
            "If a team can edit a folder and it is public then the team is trusted.",
            "Every item of an order that is damaged is returnable.",
            "Every child of an employee who is disabled is eligible.",
            "Every loan of a member that is overdue is fined.",
            "If an employee manages an employee then the employee is a manager.",
        ],
    );
    quiet(&[
        "A box contains a ball. It is red.",
        "If an employee manages an employee X then X is junior.",
        "If a man X knows a man then the man knows X.",
        "An item of an order that is late breaks.",
        "If a customer has a card then it is valid.",
        "If a farmer owns a donkey then he beats it.",
        "If a team owns a folder then the team can read it.",
        "If the amount of a claim is more than 5 then it is large.",
        "If a claim is an expense then it is approved.",
        "Every order is payable unless it is cancelled.",
    ]);
    let facts = "Taxi is a claim that has Scan. Scan is a receipt.";
    assert_eq!(
        repaired(
            "If a claim has a receipt then it is approved.",
            facts,
            "What is approved?"
        ),
        "Taxi"
    );
    let rule = "Every item of an order that is damaged is returnable.";
    let facts =
        "Order1 is an order. Lamp is an item of Order1 and is damaged. Vase is an item of Order1.";
    assert_eq!(repaired(rule, facts, "What is returnable?"), "Lamp");
}
