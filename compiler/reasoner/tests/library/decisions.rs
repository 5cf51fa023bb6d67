//! Sheets of decisions.

use acec_reasoner::data::Table;
use acec_reasoner::decisions::{Outcome, Row};
use acec_reasoner::{Change, KnowledgeBase, Verdict};

use crate::{ace, knowing};

const POLICY: &str = "Policy: Claims
    A claim is approved if its amount is at most $500, unless it is late.
    A claim is late if its date is before 2031-01-01.
    The payout of an approved claim is 80% of its amount.";
const TEMPLATE: &str =
    "{{id}} is a claim. The amount of {{id}} is {{amount}}. The date of {{id}} is {{date}}.";
const COLUMNS: [&str; 2] = [
    "Which claim is approved?",
    "What is the payout of which claim?",
];

/// Every mixture of a low, high and missing amount with an early, late and missing date.
fn claims(count: usize) -> KnowledgeBase {
    let row = |n: usize| {
        let amount = ["$100", "$900", ""][n % 3];
        format!(
            "C{n},{amount},{}\n",
            ["2031-02-01", "2030-02-01", ""][n / 3 % 3]
        )
    };
    let rows = format!("id,amount,date\n{}", String::from_iter((0..count).map(row)));
    let table = Table::decode("claims.csv", rows.into(), TEMPLATE).unwrap();
    let mut knowledge = KnowledgeBase::default();
    (knowledge.change(Change::new().add_document(ace(POLICY)).add_table(table))).unwrap();
    knowledge
}

fn shown(row: &Row) -> String {
    let cells = row.decisions.iter().map(|it| match &it.values[..] {
        [] => it.outcome.to_string(),
        values => Vec::from_iter(values.iter().map(|it| &*it.text)).join(";"),
    });
    format!("{} {}", row.thing.text, Vec::from_iter(cells).join(" "))
}

#[test]
fn each_cell_is_what_a_question_about_that_thing_gives() {
    let knowledge = claims(11);
    let sheet = knowledge.decide("What is a claim?", &COLUMNS).unwrap();
    let rows = sheet.rows_with_reasons(0..usize::MAX).unwrap();
    assert_eq!(
        Vec::from_iter([0, 1, 2, 5, 10].map(|it| shown(&rows[it]))),
        [
            "C0 yes 80 USD",
            "C1 no none",
            "C2 undetermined undetermined",
            "C5 no none",
            "C10 no none"
        ]
    );
    for row in rows {
        let alone = knowledge
            .ask(&format!("Is {} approved?", row.thing.text))
            .unwrap();
        let wanted = match alone.verdict().unwrap() {
            Verdict::Yes => Outcome::Yes,
            Verdict::Undetermined => Outcome::Undetermined,
            _ => Outcome::No,
        };
        let decision = &row.decisions[0];
        assert_eq!(decision.outcome, wanted, "{}", row.thing.text);
        assert_eq!(
            decision.explanation.as_ref().unwrap().missing(),
            alone.missing()
        );
    }
}

#[test]
fn a_contradiction_and_several_values_drop_no_row() {
    let knowledge = knowing(
        "Ann is a clerk. Bob is a clerk. Every clerk waits. Bob does not wait. Ann owns Cup. Ann owns Box.",
    );
    let sheet = knowledge
        .decide(
            "Who is a clerk?",
            &["Which clerk waits?", "Which clerk owns what?"],
        )
        .unwrap();
    let rows = Vec::from_iter(sheet.rows(0..2).unwrap().iter().map(shown));
    assert_eq!(rows, ["Ann yes Box;Cup", "Bob contradictory none"]);
    let error = knowledge
        .decide("Who is a clerk?", &["Does Ann wait?"])
        .unwrap_err();
    assert!(
        error.to_string().contains("must say `which clerk`"),
        "{error}"
    );
}

#[test]
fn ten_times_the_rows_take_ten_times_the_work() {
    let work = |count: usize| {
        let knowledge = claims(count);
        let sheet = knowledge.decide("What is a claim?", &COLUMNS).unwrap();
        let mut all = knowledge.counters();
        all += sheet.counters();
        let mut of_reasons = acec_reasoner::Counters::default();
        for decision in sheet
            .rows_with_reasons(0..9)
            .unwrap()
            .into_iter()
            .flat_map(|it| it.decisions)
        {
            of_reasons += decision.explanation.unwrap().counters();
        }
        [all, of_reasons].map(|it| it.probes + it.produced + it.indexed)
    };
    let (few, many) = (work(90), work(900));
    assert!(few[0] > 0 && many[0] <= 12 * few[0], "{few:?} {many:?}");
    assert!(few[1] > 0 && many[1] <= 2 * few[1], "{few:?} {many:?}");
}
