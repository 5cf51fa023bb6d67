//! The schema, and the warnings that come from it.

use acec_reasoner::data::Table;
use acec_reasoner::inspect::schema::{Role, Sort};
use acec_reasoner::{Change, Diagnostic, KnowledgeBase, Status, Verdict};

use crate::{ace, ask, ids, knowing, said};

const SORTS: &str = "ace/w-sorts-never-meet";
const NEAR: &str = "ace/w-near-miss";
const NEVER: &str = "ace/w-never-met";
const MISSING: &str = "ace/w-missing-value";

const LEVELS: &str = "{{name}} is a user. The level of {{name}} is {{level}}.";

fn of_schema(diagnostics: &[Diagnostic]) -> Vec<&str> {
    let mut found = ids(diagnostics);
    found.retain(|it| [SORTS, NEAR, NEVER, MISSING].contains(it));
    found
}

fn with_tables(text: &str, tables: &[(&str, &str)]) -> Change {
    let table = |(rows, template): &(&str, &str)| {
        Table::decode("rows.csv", rows.as_bytes().to_vec(), template).unwrap()
    };
    (tables.iter().map(table)).fold(Change::new().add_document(ace(text)), Change::add_table)
}

fn load(text: &str, tables: &[(&str, &str)]) -> (KnowledgeBase, Vec<Diagnostic>) {
    let mut knowledge = KnowledgeBase::default();
    let report = knowledge.change(with_tables(text, tables));
    let report = report.unwrap_or_else(|error| panic!("{text}: {error}"));
    (knowledge, report.diagnostics().to_vec())
}

/// Each text must raise just these ids. All that do not are listed.
#[track_caller]
fn check(expected: &[&str], texts: &[&str]) {
    let wrong = texts.iter().filter_map(|text| {
        let found = load(text, &[]).1;
        (of_schema(&found) != expected).then(|| format!("{text}\n{}", said(&found)))
    });
    let wrong = Vec::from_iter(wrong);
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// The level of Ann is in a cell, and a rule tests it.
fn levels(test: &str, cells: [&str; 2]) -> (KnowledgeBase, Vec<Diagnostic>) {
    let rows = format!("name,level\nAnn,{}\nBob,{}\n", cells[0], cells[1]);
    let rule = format!("Every user whose level is {test} is high.");
    load(&rule, &[(&rows, LEVELS)])
}

#[test]
fn a_test_of_a_column_is_reported_with_its_cell_and_its_repair_works() {
    for (test, cells, id, repair) in [
        (
            "\"suspended\"",
            ["suspended", "active"],
            SORTS,
            "`suspended`",
        ),
        ("\"2\"", ["2", "3"], SORTS, "2"),
        ("`1001`", ["1001", "1002"], SORTS, "1001"),
        ("7", ["007", "008"], SORTS, "`007`"),
        ("$0", ["0", "5"], SORTS, "0"),
        ("0", ["$0", "$5"], SORTS, "$0"),
        ("more than $0", ["5", "0"], SORTS, "more than 0"),
        ("less than 90%", ["85", "95"], SORTS, "less than 90"),
        ("less than 90", ["85%", "95%"], SORTS, "less than 90%"),
        (
            "\"2031-01-15\"",
            ["2031-01-15", "2031-01-16"],
            SORTS,
            "2031-01-15",
        ),
        ("\"Top\"", ["Top", "3"], SORTS, "Top"),
        ("Finanse", ["Finance", "Sales"], NEAR, "Finance"),
        ("Fianance", ["Finance", "Sales"], NEAR, "Finance"),
        ("Fiannce", ["Finance", "Sales"], NEAR, "Finance"),
        ("Sale", ["Sales", "Finance"], NEAR, "Sales"),
        ("Finance", ["finance", "sales"], NEAR, "`finance`"),
        ("True", ["Yes", "No"], NEAR, "Yes"),
    ] {
        let found = levels(test, cells).1;
        assert_eq!(of_schema(&found), [id], "{test}");
        let warning = found.iter().find(|it| it.id() == id).unwrap();
        let cited = Vec::from_iter(warning.labels().map(|it| it.0.file()));
        assert_eq!(
            (warning.file(), cited),
            (Some("policy.ace"), vec!["rows.csv"]),
            "{test}"
        );
        let (knowledge, found) = levels(repair, cells);
        assert_eq!(of_schema(&found), [""; 0], "{repair}");
        assert_eq!(ask(&knowledge, "Who is high?"), "Ann", "{repair}");
    }
}

#[test]
fn a_test_that_only_misses_todays_data_is_quiet() {
    for (test, cells) in [
        ("Void", ["Open", "Paid"]),
        ("Fired", ["Hired", "Retired"]),
        ("Order12", ["Order13", "Order1"]),
        ("RoomA", ["RoomB", "RoomC"]),
        ("USA", ["USD", "UK"]),
        ("Ann", ["Anna", "Bob"]),
        ("Yes", ["No", "No"]),
        ("more than 0", ["$5", "$0"]),
        ("more than $5", ["0", "$7"]),
        ("more than 110%", ["1.2", "0.4"]),
        ("less than 0.9", ["85%", "95%"]),
        ("more than 2 kg", ["300 g", "5 lb"]),
    ] {
        let found = levels(test, cells).1;
        assert_eq!(of_schema(&found), [""; 0], "{test}: {}", said(&found));
    }
}

#[test]
fn sorts_are_followed_through_rules_joins_and_kinds() {
    check(
        &[SORTS],
        &[
            "The rank of Ann is 3. If the rank of X is R then the grade of X is R + 1. Everything whose grade is \"4\" waits.",
            "The image of Box1 is \"nginx\". Pod1 contains Box1. Everything whose image contains \"ngi\" is illegal.",
            "`1001` is a user. 1001 is banned. Every user waits unless the user is banned.",
            "`1001` is a user. Ann is a user. Ann is banned. 1001 is banned. Every user waits unless the user is banned.",
            "The role of Ann is Clerk. Everything whose role is an element of {\"Clerk\", \"Judge\"} waits.",
            "The start of Trip1 is 2031-03-01. If the start of X is S and 2031-03-05 - S = 4 then X waits.",
            "Every user can read Payroll. Ann is a user. No guest can read \"Payroll\".",
            "Ann is a user whose status is \"away\". Order1 is an order whose status is Open. Every order whose status is \"Void\" waits.",
        ],
    );
    check(
        &[],
        &[
            "A man waits. He sleeps.",
            "Every order whose amount is more than $5 is large.",
            "Card1 is a card whose limit is $500. Lift1 is a lift whose limit is 300 kg. Every card whose limit is more than $100 is large.",
            "The price of Lamp is $50. If the price of X is P and 20% of P > $5 then X is large.",
            "If there is a user and the sum of the fees of the user is $5 then the user waits.",
        ],
    );
}

#[test]
fn a_template_is_checked_against_its_own_columns() {
    let rows = "name,away\nAnn,yes\nBob,no\n";
    for (test, expected) in [
        ("{{away}} is \"yes\"", &[SORTS][..]),
        ("\"{{away}}\" is \"true\"", &[NEAR]),
        ("\"{{away}}\" is \"Yes\"", &[NEAR]),
        ("\"{{away}}\" is \"yes\"", &[]),
    ] {
        let template = format!("If {test} then {{{{name}}}} is absent.");
        assert_eq!(
            of_schema(&load("", &[(rows, &template)]).1),
            expected,
            "{test}"
        );
    }
}

#[test]
fn near_misses_among_rules_and_facts_are_reported() {
    check(
        &[NEAR],
        &[
            "By default every user can read Payroll. No guest can read Payrol.",
            "By default every user can read Payroll. No guest can read PAYROLL.",
            "Payroll is a document. Every user can read Payrol.",
            "Mia is a manager. MIA signs Taxi.",
            "Ann is a manager. If a user is Manager then the user waits.",
            "Ann is a manager. Managers waits.",
            "Order1 is an order whose status is Void. Every order that is Void waits.",
            "Gustav is a user. Gustaf is banned. Every user waits unless the user is banned.",
        ],
    );
    check(
        &[],
        &[
            "Ann is a user. Anna is a user. Anna is banned. Every user waits unless the user is banned.",
            "Ann is a user. Anna is a guest. Every clerk who likes Anna waits. Bob likes Ann.",
            "Office is an office. Office is open.",
            "The status of Order1 is Open. The state of Door1 is OPEN.",
            "Ann is a manager. The role of Bob is Manager. Everything whose role is Manager waits.",
        ],
    );
}

#[test]
fn a_question_is_told_each_time() {
    let knowledge = knowing("Every user can read Payroll. Gus is a user whose age is 30.");
    for (question, expected) in [
        ("Can Guss read Payroll?", &[NEAR][..]),
        ("Can Gus read Payrol?", &[NEAR]),
        ("Is the age of Gus \"30\"?", &[SORTS]),
        ("Is Gus User?", &[NEAR]),
        ("Can Ann read Payroll?", &[]),
        ("Can Gus read Payroll?", &[]),
    ] {
        for _ in 0..2 {
            let answer = knowledge.ask(question).unwrap();
            assert_eq!(of_schema(answer.diagnostics()), expected, "{question}");
        }
    }
}

#[test]
fn a_question_whose_rules_meet_a_wrong_sort_is_told_each_time() {
    let knowledge = knowing(
        "Every claim whose amount is more than $500 is large. Every claim is payable unless it is large.
         Every order is open unless the status of the order is \"Void\". Order1 is an order whose status is Void.
         Taxi is a claim whose amount is $20. Hotel is a claim whose amount is 900.",
);
    for (question, expected) in [
        ("Is Hotel payable?", &[SORTS][..]),
        ("Which claim is payable?", &[SORTS]),
        ("Is Order1 open?", &[SORTS]),
        ("Is Taxi payable?", &[]),
        ("Is Hotel a claim?", &[]),
    ] {
        for _ in 0..2 {
            let answer = knowledge.ask(question).unwrap();
            assert_eq!(of_schema(answer.diagnostics()), expected, "{question}");
        }
    }
}

#[test]
fn later_facts_are_held_against_earlier_rules_once() {
    let mut knowledge = knowing(
        "Every user whose team is Finance waits. Every user is free unless the age of the user is less than 18.
         Ann is a user whose team is Sales and whose age is 30.",
    );
    for (facts, expected) in [
        (
            "Bob is a user whose team is Legal and whose age is 9.",
            &[][..],
        ),
        (
            "Cy is a user whose team is Finanse and whose age is 9.",
            &[NEAR],
        ),
        (
            "Di is a user whose team is \"Finance\" and whose age is 9.",
            &[SORTS],
        ),
        ("Eve is a user.", &[MISSING]),
        ("Flo is a user.", &[]),
    ] {
        let report = knowledge.add(ace(facts)).unwrap();
        assert_eq!(of_schema(report.diagnostics()), expected, "{facts}");
    }
}

#[test]
fn a_condition_that_contradicts_itself_is_reported() {
    check(
        &[NEVER],
        &[
            "If the age of X is B and B > B then X waits.",
            "If the age of X is A and A < 18 and A > 65 then X waits.",
            "If the age of X is A and A < 18 and A >= 18 then X waits.",
            "If the age of X is A and the size of X is B and A < B and B < A then X waits.",
            "Every busy clerk waits unless the clerk is busy.",
            "Ann works for Finance. Bob works in Paris. Everyone who works in Finance waits.",
        ],
    );
    check(
        &[],
        &[
            "If the age of X is A and A >= 18 and A =< 18 then X waits.",
            "If the age of X is A, and A < 18 or A > 65 then X waits.",
            "Ann goes from Paris. Bob goes to Rome. Everyone who goes to Paris waits.",
        ],
    );
}

#[test]
fn a_missing_value_that_grants_is_reported() {
    let facts = "Ann is a claimant. Bob is a claimant whose capital is 500.";
    let unless =
        "Every claimant is eligible unless the capital of the claimant is more than 16000.";
    let texts = |rules: &[&str]| Vec::from_iter(rules.iter().map(|it| format!("{it} {facts}")));
    let check = |ids, texts: Vec<String>| check(ids, &Vec::from_iter(texts.iter().map(|it| &**it)));
    check(
        &[MISSING],
        texts(&[
            unless,
            "Every claimant is eligible unless the capital of the claimant is 7.",
            "If there is a claimant and it is not provable that the capital of the claimant is more than 9 then the claimant is eligible.",
            "Every claimant whose capital is more than 16000 is rich. Every claimant is eligible unless the claimant is rich.",
        ]),
    );
    check(
        &[],
        texts(&[
            &format!("{unless} By default the capital of every claimant is 0."),
            "Every claimant whose capital is at most 16000 is eligible.",
            "Bob is old. Every old claimant is eligible unless the capital of the claimant is more than 9.",
            "Every claimant is poor unless there is a capital of the claimant.",
        ]),
    );
    let rule = "Every user waits unless the level of the user is more than 3.";
    let found = load(rule, &[("name,level\nAnn,5\nBob,\n", LEVELS)]).1;
    assert_eq!(of_schema(&found), [MISSING]);
    assert!(
        said(&found).contains("`Bob` has no `level`"),
        "{}",
        said(&found)
    );
}

#[test]
fn the_checks_do_not_wait_on_large_tables() {
    let row = |number| format!("user{number},{}\n", number % 90 + 2);
    let rows = format!(
        "name,level\n{}last,\n",
        String::from_iter((0..51_000).map(row))
    );
    let text = "Every user whose level is more than $5 is high.
        Every user waits unless the level of the user is 3.
        Every user is free unless the user is banned.";
    let bans = ("name\nUser50000\n", "{{name}} is banned.");
    let (knowledge, found) = load(text, &[(&rows, LEVELS), bans]);
    assert_eq!(of_schema(&found), [SORTS, MISSING, NEAR]);
    let answer = knowledge.ask("Is `usre777` free?").unwrap();
    assert_eq!(of_schema(answer.diagnostics()), [NEAR]);
}

#[test]
fn a_request_of_the_wrong_sort_is_told_each_time() {
    let knowledge = knowing(
        "Every claim is payable unless the amount of the claim is more than $1000.
         Taxi is a claim whose amount is $20.",
    );
    let facts = "{{claim}} is a claim. The amount of {{claim}} is {{amount}}.";
    let given = (knowledge.prepare_given("Is {{claim}} payable?", facts)).unwrap();
    let plain = knowledge
        .prepare("Is the amount of {{claim}} {{amount}}?")
        .unwrap();
    for (prepared, claim) in [(given, "Hotel"), (plain, "Taxi")] {
        for amount in ["5000", "5000", "lots", "€20", "2031-01-01"] {
            let error = prepared.verdict(&[claim, amount]).unwrap_err();
            assert_eq!(
                (error.status(), ids(error.diagnostics())),
                (Status::Rejected, vec![SORTS])
            );
            let answer = prepared.answer(&[claim, amount]).unwrap();
            assert_eq!(of_schema(answer.diagnostics()), [SORTS], "{amount}");
        }
        assert_eq!(prepared.verdict(&[claim, "$20"]).unwrap(), Verdict::Yes);
        assert_eq!(
            prepared.verdict(&[claim, "$5000"]).unwrap(),
            Verdict::NotProvable
        );
    }
}

#[cfg(feature = "store")]
#[test]
fn stored_rows_are_checked_against_later_rules_and_questions() {
    let (_folder, store) = crate::store::new_store();
    let rows = ("name,level\nMarit,Void\nBob,Open\nCy,\n", LEVELS);
    store.change(with_tables("", &[rows])).unwrap();
    let report = crate::store::add(
        &store,
        "Every user waits unless the level of the user is \"Void\".",
    );
    assert_eq!(of_schema(report.diagnostics()), [SORTS]);
    let mut knowledge = crate::store::loaded(&store);
    let answer = knowledge.ask("Does Marrit wait?").unwrap();
    assert_eq!(of_schema(answer.diagnostics()), [SORTS, NEAR]);
    let answer = knowledge.ask("Is Marrit a user?").unwrap();
    assert_eq!(of_schema(answer.diagnostics()), [NEAR]);
    assert!(of_schema(knowledge.check().unwrap().diagnostics()).contains(&MISSING));
    let schema = knowledge.schema().unwrap();
    let values = &schema.relation("level_of").unwrap().arguments[0].values;
    assert_eq!(values.as_deref().unwrap(), ["Open", "Void"]);
}

#[test]
fn the_schema_has_kinds_sorts_roles_and_few_values() {
    for (cells, sort) in [
        (["yes", "no"], Sort::YesNo),
        (["Gold", "Tin"], Sort::Thing),
        (["3", "0"], Sort::Number),
        (["3%", "40%"], Sort::Percentage),
        (["€3", "€4"], Sort::Amount("EUR".into())),
        (["3 kg", "4 g"], Sort::Quantity("mass".into())),
        (["2031-01-01", "2031-01-02"], Sort::Date),
        (["09:00", "22:30"], Sort::Time),
    ] {
        let schema = levels("Top", cells).0.schema().unwrap();
        assert_eq!(
            schema.relation("level_of").unwrap().arguments[0].sorts,
            [sort]
        );
    }
    let schema = levels("Gold", ["Tin", "Gold"]).0.schema().unwrap();
    let [user] = &schema.kinds[..] else {
        panic!("{schema}");
    };
    assert_eq!(
        (&user.attributes[..], &user.relations[..]),
        (&["level_of".to_owned()][..], &["high".to_owned()][..])
    );
    let (level, high) = (
        schema.relation("level_of").unwrap(),
        schema.relation("high").unwrap(),
    );
    assert_eq!((level.role, high.role), (Role::Input, Role::Concluded));
    assert_eq!(level.wording, "The level of Y is X");
    assert_eq!(
        level.arguments[0].values.as_deref().unwrap(),
        ["Gold", "Tin"]
    );
    assert_eq!(
        (&*level.supplied[0].file, &*level.read[0].file),
        ("<template of rows.csv>", "policy.ace")
    );
    assert!(
        schema
            .to_string()
            .contains("  user\n    The level of the user is X.\n"),
        "{schema}"
    );
}
