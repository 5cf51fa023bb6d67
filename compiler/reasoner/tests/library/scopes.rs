//! Words that reach further, or less far, than a reader expects. Each text gets the reader's answer,
//! or a warning whose advice gives that answer.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Class, Diagnostic, KnowledgeBase};

use crate::{ace, ask, knowing};

const QUIET: &str = "";
const LOOSE: &str = "ace/w-loose-adjective";
const SHARED: &str = "ace/w-shared-attribute";
const NEVER_HOLDS: &str = "ace/w-negation-never-holds";

/// Checks an answer, and the warnings about the text, its tables and the question.
#[track_caller]
fn check_with(text: &str, tables: &[(&str, &str)], question: &str, answer: &str, warnings: &str) {
    let mut change = Change::new().add_document(ace(text));
    for (at, (rows, template)) in tables.iter().enumerate() {
        let table = Table::decode(&format!("{at}.csv"), rows.as_bytes().into(), template);
        change = change.add_table(table.unwrap());
    }
    let mut knowledge = KnowledgeBase::default();
    let report = knowledge.change(change).unwrap();
    let asked = knowledge.ask(question).unwrap();
    let all = report.diagnostics().iter().chain(asked.diagnostics());
    let raised = all.filter(|it| it.class() != Class::Note && it.id() != "ace/w-guessed");
    let mut raised = Vec::from_iter(raised.map(Diagnostic::id));
    raised.dedup();
    assert_eq!(
        (&*ask(&knowledge, question), &*raised.join(" ")),
        (answer, warnings),
        "{text} {question}"
    );
}

#[track_caller]
fn check(text: &str, question: &str, answer: &str, warnings: &str) {
    check_with(text, &[], question, answer, warnings);
}

/// Checks the text as it is, and as a policy.
#[track_caller]
fn check_both(text: &str, question: &str, answer: &str, warnings: &str) {
    check(text, question, answer, warnings);
    check(
        &format!("Policy: Test\n\n{text}"),
        question,
        answer,
        warnings,
    );
}

fn sentences(text: &str, question: &str) -> String {
    knowing(text).ask(question).unwrap().sentences().join(" ")
}

#[test]
fn a_total_takes_a_thing_once_however_it_is_reached() {
    let family = "Cy is a child of Oak. Di is a child of Oak. Ann is a parent of Cy.
        Ann is a parent of Di. Bob is a parent of Di. The wage of Ann is 1000. The wage of Bob is 200.";
    let wages = "the wages of the parents of the children of Oak";
    check_both(
        family,
        &format!("What is the sum of {wages}?"),
        "1200",
        QUIET,
    );
    check_both(
        family,
        &format!("What is the average of {wages}?"),
        "600",
        QUIET,
    );
    let orders =
        "Order1 is an order. Order2 is an order. Pen is an item of Order1. The price of Pen is 3.";
    let question = "What is the sum of the prices of the items of the orders?";
    let shared = format!("{orders} Pen is an item of Order2.");
    check_both(&shared, question, "3", "ace/w-counted-once");
    let equal = format!("{orders} Ink is an item of Order2. The price of Ink is 3.");
    check_both(&equal, question, "6", QUIET);
}

#[test]
fn an_adjective_that_leaves_its_role_is_reported() {
    let owners = "Ann is a primary owner of Api. Ann is a secondary owner of Db.";
    let rule = "Every primary owner of Db can delete Db.";
    let question = "Can Ann delete Db?";
    for (text, question) in [
        (&*format!("{owners} {rule}"), question),
        (owners, "Is Ann a primary owner of Db?"),
    ] {
        check(text, question, "yes", LOOSE);
        check(
            &format!("Policy: Owners\n\n{text}"),
            question,
            "not-provable",
            QUIET,
        );
    }
    check_both(owners, "Is Ann a primary owner of Api?", "yes", QUIET);
    let joined = format!("{owners} {rule}").replace("ary owner", "ary-owner");
    check(&joined, question, "not-provable", QUIET);
    let twice = format!("Ann is a primary owner of Api. Ann is a primary owner of Db. {rule}");
    check_both(&twice, question, "yes", QUIET);
    let primary = "{{who}} is a primary owner of {{what}}.";
    let secondary = "{{who}} is a secondary owner of {{what}}.";
    for (other, answer, warning) in [("Ann", "yes", LOOSE), ("Bob", "not-provable", QUIET)] {
        let rows = format!("who,what\n{other},Db\n");
        let tables = [("who,what\nAnn,Api\nCy,Db\n", primary), (&*rows, secondary)];
        check_with(rule, &tables, question, answer, warning);
    }
    for (facts, warning) in [
        ("Ann is a senior engineer. Ann is a manager.", LOOSE),
        ("Ann is a senior engineer. Ann is a senior manager.", QUIET),
        ("Ann is senior. Ann is a manager.", QUIET),
    ] {
        check(
            &format!("{facts} Every senior manager waits."),
            "Who waits?",
            "Ann",
            warning,
        );
    }
    let pets = "Rex is a brown dog. Rex is a pet. Every brown pet waits.";
    check(pets, "Who waits?", "Rex", QUIET);
}

#[test]
fn a_former_employee_who_meets_a_rule_for_employees_is_reported() {
    let staff = "Ann is a former employee. Bob is an employee.";
    check(
        &format!("{staff} Every employee waits."),
        "Who waits?",
        "Ann; Bob",
        LOOSE,
    );
    let excepted = format!("{staff} Every employee waits unless the employee is former.");
    check(&excepted, "Who waits?", "Bob", QUIET);
    check(staff, "Is Bob an employee?", "yes", QUIET);
    check(staff, "How many employees are there?", "2", LOOSE);
}

#[test]
fn a_prohibition_within_a_span_covers_the_shorter_ones() {
    for denial in ["Ann cannot", "No customer can"] {
        for grant in ["Ann can", "By default every customer can"] {
            let text = format!(
                "Ann is a customer. {denial} cancel Order1 within 2 days.
                 {grant} cancel Order1 within 30 days."
            );
            for (days, answer) in [(2, "no"), (3, "yes"), (30, "yes"), (31, "not-provable")] {
                check_both(
                    &text,
                    &format!("Can Ann cancel Order1 within {days} days?"),
                    answer,
                    QUIET,
                );
            }
            check_both(&text, "Can Ann cancel Order1 within 1 day?", "no", QUIET);
            check_both(&text, "Who can cancel Order1 within 1 day?", "", QUIET);
        }
    }
}

#[test]
fn an_exception_lifts_a_default_denial_for_its_own_object_alone() {
    let things = "Ann is a user. Bob is a user. Db is a database. Lab is a database.";
    let text = format!("{things} By default no user can drop a database. Ann can drop Lab.");
    check(&text, "Can Ann drop Db?", "no", QUIET);
    check(&text, "Can Ann drop Lab?", "yes", QUIET);
    check(&text, "Can Bob drop a database?", "no", QUIET);
    check(&text, "Who cannot drop Db?", "Ann; Bob", QUIET);
    check(&text, "Who cannot drop Lab?", "Bob", QUIET);
    let text = format!("{things} By default no user owns a database. Ann owns Lab.");
    check(&text, "Does Ann own Db?", "no", QUIET);
    let text =
        format!("{things} By default no user is an owner of a database. Ann is an owner of Lab.");
    check(&text, "Is Ann an owner of Db?", "no", QUIET);
}

#[test]
fn one_value_for_every_member_is_reported() {
    let ages = "Ann is a member of Oak. Bob is a member of Oak. The age of Ann is 70. The age of Bob is 80.";
    let rule =
        |condition: &str| format!("{ages} If {condition} is at least 65 then Oak is exempt.");
    let question = "Is Oak exempt?";
    check(
        &rule("the age of every member of Oak"),
        question,
        "not-provable",
        SHARED,
    );
    check(
        &rule("for every member of Oak the age of the member"),
        question,
        "yes",
        QUIET,
    );
    check(
        ages,
        "Is the age of every member of Oak at least 65?",
        "not-provable",
        SHARED,
    );
    check(ages, "What is the age of every member of Oak?", "", SHARED);
    let teams = "Sales is a team. Legal is a team. Mia is a manager of Sales.";
    check(teams, "Who is a manager of every team?", "", QUIET);
    let staff = format!("{teams} Ann is a clerk. Bob is a clerk. Sales has Ann. Legal has Bob.");
    check(&staff, "How many clerks does each team have?", "0", SHARED);
}

#[test]
fn not_every_needs_a_denial() {
    let order =
        "Order1 is an order. Ink is an item of Order1. Pen is an item of Order1. Pen is valid.";
    let rule =
        format!("{order} Every order is payable unless not every item of the order is valid.");
    let question = "Is Order1 payable?";
    check(&rule, question, "yes", NEVER_HOLDS);
    check(
        &format!("{rule} Cup is not valid."),
        question,
        "yes",
        "ace/w-undecided-negation",
    );
    check(
        &format!("{rule} Ink is not valid."),
        question,
        "not-provable",
        QUIET,
    );
    let absent = rule.replace("not every", "it is not provable that every");
    check(&absent, question, "not-provable", QUIET);
}

#[test]
fn a_count_that_holds_the_thing_of_a_relative_clause_fixed_is_reported() {
    let facts = "Ann is a parent. Ann has Cy. Ann has Di. Cy is a child. Di is a child.
        Cy attends Elm. Di attends Oak. Elm is a school. Oak is a school.";
    let rule = format!(
        "{facts} Every parent who has at least 2 children who attend a school is eligible."
    );
    check(&rule, "Who is eligible?", "", SHARED);
    check(
        &format!("Policy: Test\n\n{rule}"),
        "Who is eligible?",
        "Ann",
        QUIET,
    );
    check(
        facts,
        "Who has more than 1 child who attends something?",
        "",
        SHARED,
    );
    check(
        facts,
        "Do at least 2 children attend a school?",
        "not-provable",
        QUIET,
    );
    check(
        facts,
        "Which school do at least 2 children who Ann has attend?",
        "",
        QUIET,
    );
    let mended = format!(
        "{facts} Every child who attends a school is enrolled.
         Every parent who has at least 2 enrolled children is eligible."
    );
    check(&mended, "Who is eligible?", "Ann", QUIET);
    let teams = "Cat is a user. Core is a team. Front is a team. Cat is a member of Core. Cat is a member of Front.";
    check(teams, "Who is a member of at least 2 teams?", "Cat", QUIET);
    check(
        teams,
        "Is a user a member of at least 2 teams?",
        "yes",
        QUIET,
    );
}

#[test]
fn counted_spans_of_time_convert() {
    let waits = "Ann is a clerk and waits for 3 weeks. Bob is a clerk and waits for 10 days.
        Cy is a clerk and waits for 1 week. Di is a clerk and waits for 2 months.";
    for (span, answer) in [
        ("more than 10 days", "Ann; Di"),
        ("more than 1 week", "Ann; Bob; Di"),
        ("at least 2 weeks", "Ann; Di"),
        ("at most 10 days", "Bob; Cy"),
        ("less than 2 weeks", "Bob; Cy"),
        ("exactly 21 days", "Ann"),
        ("more than 200 hours", "Ann; Bob; Di"),
    ] {
        check(
            waits,
            &format!("Which clerk waits for {span}?"),
            answer,
            QUIET,
        );
    }
    check(waits, "How many days does Ann wait for?", "21", QUIET);
    for span in ["more than 1 week", "less than 2 weeks"] {
        let said = sentences(waits, &format!("Does Bob wait for {span}?"));
        assert_eq!(said, format!("Bob waits for {span}."));
    }
}

#[test]
fn a_total_over_each_has_an_answer_for_each() {
    let teams =
        "Sales is a team. Legal is a team. Ann is a member of Sales. Bob is a member of Sales.
        Cy is a member of Legal. The wage of Ann is 1. The wage of Bob is 2. The wage of Cy is 4.";
    let each = "What is the number of the members of each team?";
    check(teams, each, "1; 2", QUIET);
    check(
        &format!("Policy: Teams\n\n{teams}"),
        each,
        "1 Legal; 2 Sales",
        QUIET,
    );
    check_both(
        teams,
        "What is the sum of the wages of the members of every team?",
        "3; 4",
        QUIET,
    );
}

#[test]
fn the_number_of_unnamed_things_has_a_note() {
    for (facts, notes) in [
        ("Sales has 5 employees. Legal has 3 employees.", 1),
        ("Sales has 5 employees. Ann is an employee.", 1),
        ("Sales has 5 employees.", 0),
    ] {
        let answer = knowing(facts)
            .ask("What is the number of the employees?")
            .unwrap();
        assert_eq!(
            crate::ids(answer.diagnostics()),
            vec!["ace/n-unnamed-not-added"; notes]
        );
    }
}

#[test]
fn a_denied_value_beside_another_is_reported() {
    let roles = "Cat is a user. Dan is a user. Admin is a role of Cat. Guest is a role of Dan.";
    let both = format!("{roles} Guest is a role of Cat.");
    let (rule, question) = ("Every user whose role is not Admin waits.", "Who waits?");
    check_both(
        &format!("{both} {rule}"),
        question,
        "Cat; Dan",
        "ace/w-several-values",
    );
    check_both(&format!("{roles} {rule}"), question, "Dan", QUIET);
    let mended = "Every user waits unless Admin is a role of the user.";
    check_both(&format!("{both} {mended}"), question, "Dan", QUIET);
    let any = "If a role of a user is not Admin then the user waits.";
    check(&format!("{both} {any}"), question, "Cat; Dan", QUIET);
}

#[test]
fn versions_that_numbers_misorder_are_reported() {
    let template = "{{name}} is a service. The version of {{name}} is {{version}}.";
    let rule = "Every service whose version is less than 1.9 is outdated.";
    for (version, answer, warning) in [
        ("1.10", "Api", "ace/w-misread-spelling"),
        ("2.10", "", QUIET),
    ] {
        let rows = format!("name,version\nApi,{version}\nDb,1.9\n");
        check_with(
            rule,
            &[(&rows, template)],
            "What is outdated?",
            answer,
            warning,
        );
    }
}

#[test]
fn a_default_that_names_no_period_is_reported() {
    let text = |period: &str| {
        format!(
            "Ann is an employee. By default the allowance of every employee is 25{period}.
             The allowance of Ann is 30 in 2030."
        )
    };
    let question = "What is the allowance of Ann in 2031?";
    check(&text(""), question, "", "ace/w-two-wordings");
    check(
        &format!("Policy: Leave\n\n{}", text("")),
        question,
        "undetermined",
        "ace/w-two-wordings",
    );
    check_both(
        &text(""),
        "What is the allowance of Ann in 2030?",
        "30",
        QUIET,
    );
    check_both(
        &text(" in 2031"),
        "What is the allowance of Ann in 2031?",
        "25",
        QUIET,
    );
}

#[test]
fn a_who_that_things_answer_is_reported() {
    let claims = "Ann is a clerk and submits Taxi. Taxi is a claim.";
    check(
        claims,
        "Who submits at most 1 claim?",
        "Ann; Taxi",
        "ace/w-unrestricted",
    );
    check(claims, "Which clerk submits at most 1 claim?", "Ann", QUIET);
    check(claims, "Who submits exactly 1 claim?", "Ann", QUIET);
}

#[test]
fn to_forbid_one_deed_and_grant_another_is_no_slip() {
    let text = "Ann is a user. Bob is an admin. Every user can edit Wiki.
        No user can delete Wiki unless the user is an admin.";
    check_both(text, "Can Ann delete Wiki?", "no", QUIET);
}

#[test]
fn a_negation_of_any_thing_says_how_it_was_read() {
    let text = "Ann is a user. Db is a database. Ann cannot deploy Db.";
    let question = "Which user cannot deploy a database?";
    check_both(text, question, "", NEVER_HOLDS);
    let answer = knowing(text).ask(question).unwrap();
    assert!(crate::said(answer.diagnostics()).contains("it speaks of every database"));
    check_both(
        text,
        "Which user cannot deploy which database?",
        "Ann Db",
        QUIET,
    );
}

#[test]
fn the_sentence_of_a_count_claims_no_shared_thing() {
    let claims = "Ann submits Taxi. Ann submits Hotel. Taxi is a claim. Hotel is a claim.
        Mia is a manager and rejects Taxi. Max is a manager and rejects Hotel.";
    assert_eq!(
        sentences(
            claims,
            "How many claims that a manager rejects does Ann submit?"
        ),
        "The number of the claims that a manager rejects and that Ann submits is 2."
    );
}

#[test]
fn a_policy_gives_a_total_of_percentages_as_a_percentage() {
    let text = "Policy: Test\n\nAnn is a clerk. Bob is a clerk. The rate of Ann is 100%. The rate of Bob is 50%.";
    assert_eq!(
        sentences(text, "What is the average of the rates of the clerks?"),
        "The average of the rates of the clerks is 75%."
    );
}

#[test]
fn an_amount_that_ace_cannot_word_so_gets_a_wording() {
    for (text, advice) in [
        ("The size of Api is 1 GB.", "declare `mn_sg('GB', 'GB').`"),
        ("How much is the award of Fir?", "`What is …?`"),
        (
            "Every tenant who pays more than $500 is good.",
            "X is more than …`",
        ),
    ] {
        let error = KnowledgeBase::default().add(ace(text)).unwrap_err();
        let help = error.diagnostics()[0].help().unwrap();
        assert!(help.contains(advice), "{help}");
    }
    let mended = "Ann pays $600. If Y pays X and X is more than $500 then Y is good.";
    check(mended, "Who is good?", "Ann", QUIET);
}
