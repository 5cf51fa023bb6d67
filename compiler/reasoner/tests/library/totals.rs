//! Totals over equal values: the right total, or a warning about the part that is lost.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, KnowledgeBase};

use crate::{ace, ask, doubts, knowing};

const TOTALS: [&str; 3] = [
    "ace/w-counted-once",
    "ace/w-unnamed-counted",
    "ace/w-missing-part",
];

/// The answer, and the warnings about totals that the text or the question gets.
fn answered(text: &str, template: Option<&str>, question: &str) -> (String, Vec<&'static str>) {
    let csv = "id,payer,amount\n1,Ann,20\n2,Ann,20\n3,Ann,30\n";
    let mut change = Change::new().add_document(ace(text));
    if let Some(template) = template {
        change = change.add_table(Table::decode("rows.csv", csv.into(), template).unwrap());
    }
    let mut knowledge = KnowledgeBase::default();
    let report = knowledge.change(change).unwrap();
    let answer = knowledge.ask(question).unwrap();
    let raised = [doubts(report.diagnostics()), doubts(answer.diagnostics())].concat();
    let warnings = TOTALS.into_iter().filter(|it| raised.contains(it));
    (ask(&knowledge, question), warnings.collect())
}

#[test]
fn each_statement_of_a_value_adds_up_once() {
    let wages = "Al is a person. The wage of Al is 20 in January. The wage of Al is 20 in February. \
                 The wage of Al is 50 in March. The wage of Al is 50 in March. The wage of Al is 20. \
                 Bo is a person. The wage of Bo is 20.";
    for (question, total) in [
        ("What is the sum of the wages of Al?", "90"),
        ("What is the average of the wages of Al?", "30"),
        ("What is the maximum of the wages of Al?", "50"),
        ("What is the sum of the wages of Al in March?", "50"),
        ("What is the sum of the wages of the persons?", "110"),
        ("What is the sum of the wages?", "110"),
    ] {
        assert_eq!(
            answered(wages, None, question),
            (total.into(), vec![]),
            "{question}"
        );
    }
    let counted = answered(wages, None, "What is the number of the wages of Al?");
    assert_eq!(counted, ("2".into(), vec![TOTALS[0]]));
}

#[test]
fn an_attribute_has_a_value_for_each_period() {
    let knowledge = knowing(
        "If there is a person and the wage of the person is A in 2017 and the wage of the person is B \
         in 2018 then the raise of the person is B - A. \
         Al is a person. The wage of Al is 250 in 2017. The wage of Al is 300 in 2018.",
    );
    assert_eq!(ask(&knowledge, "What is the raise of Al?"), "50");
}

#[test]
fn a_supplement_for_each_child_adds_up_or_is_reported() {
    let home = "Home is a household. Al is a child of Home. Bo is a child of Home.";
    for (rule, values, total, warnings) in [
        (
            "Every child of a household gets a supplement whose amount is 100.",
            "the amounts of the supplements that the children of Home get",
            "200",
            vec![],
        ),
        (
            "If X is a child of a household then the supplement of the household is 100 for X.",
            "the supplements of Home",
            "200",
            vec![],
        ),
        (
            "If X is a child of a household then the household gets a supplement whose amount is 100.",
            "the amounts of the supplements that Home gets",
            "100",
            vec![TOTALS[0]],
        ),
        (
            "If X is a child of a household then 100 is a supplement of the household.",
            "the supplements of Home",
            "100",
            vec![TOTALS[0]],
        ),
    ] {
        let question = format!("What is the sum of {values}?");
        let given = answered(&format!("{rule} {home}"), None, &question);
        assert_eq!(given, (total.into(), warnings), "{rule}");
    }
}

#[test]
fn rows_that_name_no_thing_are_reported() {
    let rules = "If T is the sum of the amounts of the claims of an employee then the total of the employee is T. \
                 If there is an employee and the number of the claims of the employee is at least 3 \
                 then the employee is frequent. Ann is an employee.";
    let named =
        Some("Claim-{{id}} is a claim of {{payer}}. The amount of Claim-{{id}} is {{amount}}.");
    assert_eq!(
        answered(rules, named, "What is the total of Ann?"),
        ("70".into(), vec![])
    );
    assert_eq!(
        answered(rules, named, "Is Ann frequent?"),
        ("yes".into(), vec![])
    );
    let unnamed = Some("There is a claim of {{payer}}. The amount of the claim is {{amount}}.");
    let given = answered(rules, unnamed, "What is the total of Ann?");
    assert_eq!(given, ("50".into(), TOTALS[..2].to_vec()));
}

#[test]
fn a_member_with_no_value_is_reported() {
    let home = "Ann is a member of Home. Bob is a member of Home. The income of Ann is 900.";
    let question = "What is the sum of the incomes of the members of Home?";
    assert_eq!(
        answered(home, None, question),
        ("900".into(), vec![TOTALS[2]])
    );
    let repaired = format!("{home} By default the income of every member is 0.");
    assert_eq!(answered(&repaired, None, question), ("900".into(), vec![]));
}

#[test]
fn a_thing_that_is_chosen_twice_is_reported() {
    let once = "Pen is an item whose price is 5. Ann buys Pen on Monday. Bob buys Pen on Friday.";
    let question = "What is the sum of the prices of the items that Ann buys?";
    assert_eq!(answered(once, None, question), ("5".into(), vec![]));
    let twice = format!("{once} Ann buys Pen on Tuesday.");
    assert_eq!(
        answered(&twice, None, question),
        ("5".into(), vec![TOTALS[0]])
    );
}
