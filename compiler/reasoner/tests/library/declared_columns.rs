//! What a template declares of its columns, in ACE and in a policy, in memory and once saved.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document, KnowledgeBase};

use crate::{ask, doubts, said};

const HEADINGS: [&str; 2] = ["", "Policy: Tables\n"];

fn table(name: &str, text: &str, template: &str) -> Change {
    Change::new().add_table(Table::decode(name, text.into(), template).unwrap())
}

/// Each table is a change of its own, and must raise no warning.
#[track_caller]
fn check(tables: &[(&str, &str)], template: &str, answers: &[(&str, &str)]) {
    for heading in HEADINGS {
        let changes = || {
            let text = Document::ace("policy.ace", &format!("{heading}Zed waits."));
            let tables = tables.iter().map(|it| table(it.0, it.1, template));
            [Change::new().add_document(text)].into_iter().chain(tables)
        };
        let mut memory = KnowledgeBase::default();
        for change in changes() {
            let report = memory.change(change).unwrap_or_else(|it| panic!("{it}"));
            assert_eq!(doubts(report.diagnostics()), [""; 0], "{heading}");
        }
        let verify = |knowledge: &KnowledgeBase, place: &str| {
            for (question, wanted) in answers {
                assert_eq!(
                    ask(knowledge, question),
                    *wanted,
                    "{heading}{question} {place}"
                );
            }
        };
        verify(&memory, "in memory");
        let mut copy = KnowledgeBase::default();
        copy.add(crate::policies::compiled(&memory)).unwrap();
        verify(&copy, "in a compiled program");
        #[cfg(feature = "store")]
        {
            let (_folder, store) = crate::store::new_store();
            changes().for_each(|it| drop(store.change(it).unwrap()));
            verify(&crate::store::loaded(&store), "in a store");
        }
    }
}

fn refusal(text: &str, template: &str) -> String {
    let error = KnowledgeBase::default().change(table("t.csv", text, template));
    error.unwrap_err().to_string()
}

#[test]
fn an_id_is_its_exact_text() {
    let ids = "code;size\n1.10;1\n1.1;2\n7;3\n007;4\n1,250;5\n01/02/2031;6\n9:00;7\nAnn Lee;8\nAnn-Lee;9\nnone;10";
    check(
        &[("parts.csv", ids)],
        "{{code as id}} is a part. The size of {{Code}} is {{size}}.",
        &[
            ("How many parts are there?", "10"),
            ("What is the size of `1.10`?", "1"),
            ("What is the size of `7`?", "3"),
            ("What is the size of `01/02/2031`?", "6"),
            ("What is the size of `9:00`?", "7"),
            ("What is the size of `Ann Lee`?", "8"),
            ("What is the size of `Ann-Lee`?", "9"),
        ],
    );
}

#[test]
fn an_id_keeps_its_spelling_beside_a_name() {
    check(
        &[("t.csv", "owner,code\nAnn Lee,Ann-Lee\nBob,Ann Lee")],
        "{{owner}} owns {{code as id}}.",
        &[
            ("Who owns `Ann-Lee`?", "Ann Lee"),
            ("Who owns `Ann Lee`?", "Bob"),
        ],
    );
}

#[test]
fn yes_and_no_have_one_spelling_each() {
    let staff = [("t.csv", "name,active\nAnn,Y\nBob,FALSE\nCy,1\nDee,no\nEd,")];
    for template in [
        "If {{active as yes/no}} is Yes then {{name}} works.",
        "If \"{{active as yes/no}}\" is \"yes\" then {{name}} works.",
    ] {
        check(&staff, template, &[("Who works?", "Ann; Cy")]);
    }
    let error = refusal(
        "name,active\nAnn,maybe",
        "{{name}} says {{active as yes/no}}.",
    );
    assert!(
        error.starts_with("t.csv:2:5") && error.contains("neither yes nor no"),
        "{error}"
    );
}

#[test]
fn numbers_and_dates_are_held_to_their_sort() {
    let template = "The size of {{a}} is {{n as number}}. The deadline of {{a}} is {{d as date}}.";
    check(
        &[(
            "t.csv",
            "a,n,d\nAnn,007,20310310\nBob,1e3,47917\nCy,-00.5,10 Mar 2031",
        )],
        template,
        &[
            ("What is the size of Ann?", "7"),
            ("What is the size of Bob?", "1000"),
            ("What is the size of Cy?", "-0.5"),
            ("The deadline of who is 2031-03-10?", "Ann; Bob; Cy"),
        ],
    );
    assert!(refusal("a,n,d\nAnn,n/a,", template).contains("`n/a` in column `n` is no number"));
    assert!(refusal("a,n,d\nAnn,1,20310230", template).contains("is no date"));
}

#[test]
fn a_list_states_the_sentence_of_each_member() {
    for (cell, declared, wanted) in [
        ("Audit, Sales", "list", "Audit; Sales"),
        ("Audit;Sales;", "list", "Audit; Sales"),
        ("Audit\nSales", "list", "Audit; Sales"),
        (r#"["Audit, East", "Sales"]"#, "list", "Audit, East; Sales"),
        ("['Audit', 'Sales']", "list", "Audit; Sales"),
        ("{Audit,\"Sales, East\"}", "list", "Audit; Sales, East"),
        (
            "Lee, Ann; Roe, Bob",
            "list split at ;",
            "Lee, Ann; Roe, Bob",
        ),
        ("Audit  Sales", "list split at spaces", "Audit; Sales"),
        ("1.1|1.10", "list of ids", "1.1; 1.10"),
        ("1001,1002", "list", "1001; 1002"),
        ("[]", "list", ""),
    ] {
        let text = format!("name,teams\nAnn,\"{}\"", cell.replace('"', "\"\""));
        check(
            &[("t.csv", &text)],
            &format!("{{{{name}}}} is a user. {{{{name}}}} joins {{{{teams as {declared}}}}}."),
            &[("Ann joins what?", wanted), ("Who is a user?", "Ann")],
        );
    }
    for doubtful in ["Lee, Ann; Roe, Bob", "1,250"] {
        let error = refusal(
            &format!("a,b\nAnn,\"{doubtful}\""),
            "{{a}} joins {{b as list}}.",
        );
        assert!(error.contains("ace/ambiguous-cell"), "{error}");
    }
}

#[test]
fn equal_rows_add_up_when_each_is_a_thing() {
    let template = "{{this row}} is a payment. The amount of {{this row}} is {{amount}}. \
                    {{this row}} concerns {{tags as list}}.";
    let (csv, one_line) = (
        "amount,tags\n5,A;B\n5,A;B",
        r#"[{"amount": 5, "tags": "A"}, {"amount": 5, "tags": "A"}]"#,
    );
    let total = "What is the sum of the amounts of the payments?";
    check(
        &[("pay.csv", csv)],
        template,
        &[
            (total, "10"),
            ("What is a payment?", "pay.csv:2; pay.csv:3"),
        ],
    );
    // The next month's file may have the same name.
    let tables = [("pay.csv", csv), ("pay.json", one_line), ("pay.csv", csv)];
    check(&tables, template, &[(total, "30")]);
}

#[test]
fn a_table_may_lack_an_optional_column() {
    let template = "{{name}} is a user. {{name}} joins {{team as optional}}.";
    let tables = [
        ("a.csv", "name,team\nAnn,Audit"),
        ("b.csv", "name,age\nBob,3"),
        ("c.json", r#"[{"name": "Cy"}]"#),
    ];
    let answers = [
        ("Who is a user?", "Ann; Bob; Cy"),
        ("Who joins Audit?", "Ann"),
    ];
    check(&tables, template, &answers);
    let report = KnowledgeBase::default().change(table("b.csv", tables[1].1, template));
    assert!(said(report.unwrap().diagnostics()).contains("lacks the optional column `team`"));
    assert!(refusal("team,age\nAudit,3", template).contains("has no column `name`"));
}

#[test]
fn a_parameter_has_its_declared_sort() {
    let mut knowledge = KnowledgeBase::default();
    let parts = table("t.csv", "code\n1.10", "{{code as id}} is a part.");
    knowledge.change(parts).unwrap();
    let question = knowledge.prepare("Is {{code as id}} a part?").unwrap();
    assert_eq!(question.parameters(), ["code"]);
    let verdict = |code| question.verdict(&[code]).unwrap().to_string();
    assert_eq!(verdict("1.10"), "yes");
    assert_ne!(verdict("1.1"), "yes");
}

#[test]
fn a_list_that_repeats_a_number_of_an_unnamed_thing_is_reported() {
    let warns = |tags: &str, template: &str| {
        let change = table(
            "t.csv",
            &format!("name,amount,tags\nAnn,5,{tags}"),
            template,
        );
        let report = KnowledgeBase::default().change(change).unwrap();
        said(report.diagnostics()).contains("a sum counts this `amount` again")
    };
    let unnamed =
        "There is a payment P. The amount of P is {{amount}}. P concerns {{tags as list}}.";
    assert!(warns("Tea;Jam", unnamed));
    assert!(!warns("Tea", unnamed));
    let named =
        "The amount of {{name}} is {{amount}}. {{name}} has a card that concerns {{tags as list}}.";
    assert!(!warns("Tea;Jam", named));
}

#[test]
fn an_empty_cell_beside_a_list_counts_once() {
    let template = "{{name}} joins {{teams as list}}. The age of {{name}} is {{age}}.";
    let change = table("t.csv", "name,teams,age\nAnn,Audit;Sales,", template);
    let report = KnowledgeBase::default().change(change).unwrap();
    assert!(said(report.diagnostics()).starts_with("1 empty cell"));
}

fn remarks(name: &str, text: &str, template: &str) -> String {
    let report = KnowledgeBase::default().change(table(name, text, template));
    said(report.unwrap().diagnostics())
}

#[test]
fn this_row_is_the_whole_record() {
    let template = "{{this row}} is a payment. The amount of {{this row}} is {{amount}}. \
                    {{this row}} concerns {{tags}}.";
    let json =
        r#"[{"amount":5,"tags":["A","B"]},{"amount":7,"tags":["C"]},{"amount":7,"tags":[]}]"#;
    let answers = [
        ("How many payments are there?", "3"),
        ("What is the sum of the amounts of the payments?", "19"),
    ];
    check(&[("pay.json", json)], template, &answers);
    check(
        &[("pay.json", &json.replace("},", "},\n"))],
        template,
        &answers,
    );
    let repeated = r#"[{"amount":[5,5],"tags":"A"}]"#;
    assert!(remarks("pay.json", repeated, template).contains("repeats an element"));
}

#[test]
fn a_percentage_needs_no_sign() {
    let template = "The rate of {{a}} is {{v as percentage}}.";
    let answers = [
        ("The rate of who is 0.2?", "Ann; Bob"),
        ("The rate of who is -0.05?", "Cy"),
    ];
    check(
        &[("t.csv", "a,v\nAnn,20\nBob,20%\nCy,(5)")],
        template,
        &answers,
    );
    let json = r#"[{"a":"Ann","v":1.125}]"#;
    check(
        &[("t.json", json)],
        template,
        &[("The rate of who is 0.01125?", "Ann")],
    );
    assert!(refusal("a,v\nAnn,$5", template).contains("is no percentage"));
    for word in ["{{v}}%", "${{v}}"] {
        let template = format!("The rate of Ann is {word}.");
        assert!(remarks("t.csv", "v\n5", &template).contains("makes a name"));
    }
}

#[test]
fn a_date_has_no_time() {
    let text = "a,d\nAnn,2024-03-10 15:00:00\nBob,2024-03-10T23:00:00-05:00\nCy,45361.625";
    check(
        &[("t.csv", text)],
        "The deadline of {{a}} is {{d as date}}.",
        &[("The deadline of who is 2024-03-10?", "Ann; Bob; Cy")],
    );
}

#[test]
fn a_number_in_a_name_has_its_plain_spelling() {
    let text = "a,s\nAnn,1001.0\nBob,1001\nCy,\"1,001\"\nDee,1.001E+3";
    check(
        &[("t.csv", text)],
        "{{a}} pays Supplier-{{s as number}}.",
        &[("Who pays Supplier-1001?", "Ann; Bob; Cy; Dee")],
    );
    let warns =
        |text| remarks("t.csv", text, "Ann pays Supplier-{{s}}.").contains("part of a name");
    assert!(warns("s\n1001.0\n1002.0"));
    assert!(!warns("s\n1.0\n1.1"));
}
