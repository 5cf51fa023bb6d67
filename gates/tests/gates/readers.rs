//! Rules as people write them, against the answers of an English reader.
//!
//! Each case gets the reader's answer, or a message. A file of outcomes pins which, so a right
//! answer cannot turn into a warning, nor a quiet text into a noisy one, unseen.

use std::collections::BTreeSet;
use std::fs;

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Class, Diagnostic, Document, KnowledgeBase, Options};

use crate::cases::{self, Case, HEADING};

/// These say nothing of whether a sentence means what its author thinks.
const BESIDE_THE_POINT: [&str; 2] = ["ace/w-guessed", "ace/w-lemma"];

fn doubts(diagnostics: &[Diagnostic]) -> BTreeSet<String> {
    let is_doubt =
        |it: &&Diagnostic| it.class() != Class::Note && !BESIDE_THE_POINT.contains(&it.id());
    diagnostics
        .iter()
        .filter(is_doubt)
        .map(|it| it.id().to_owned())
        .collect()
}

/// Whether every answer is the reader's, and the ids that the author is shown. Those of a question
/// count only if its answer is wrong. `Err` has a question that is answered wrongly in silence.
fn outcome<'c>(case: &'c Case, heading: &str) -> Result<(bool, BTreeSet<String>), &'c str> {
    let today = case.today.as_deref().unwrap_or("2031-03-10");
    let mut knowledge = KnowledgeBase::new(Options::new().threads(1).today(today).unwrap());
    let texts = Change::new()
        .add_document(Document::ace(
            "policy.ace",
            &format!("{heading}{}", case.text),
        ))
        .add_document(Document::ace("facts.ace", &case.facts));
    let change = case.tables.iter().fold(texts, |change, it| {
        change.add_table(Table::decode(&it.file, it.content.clone().into(), &it.template).unwrap())
    });
    let of_text = match knowledge.change(change) {
        Ok(report) => doubts(report.diagnostics()),
        Err(error) => return Ok((false, doubts(error.diagnostics()))),
    };
    let (mut is_right, mut ids) = (true, of_text.clone());
    for question in &case.questions {
        let of_question = match knowledge.ask(&question.ask) {
            Ok(answer) if question.is_met(&answer) => continue,
            Ok(answer) => doubts(answer.diagnostics()),
            Err(error) => doubts(error.diagnostics()),
        };
        if of_text.is_empty() && of_question.is_empty() {
            return Err(&question.ask);
        }
        is_right = false;
        ids.extend(of_question);
    }
    Ok((is_right, ids))
}

fn check_outcomes(cases: &[Case], heading: &str, pins: &str) {
    let (mut lines, mut silent) = (Vec::new(), Vec::new());
    for case in cases {
        match outcome(case, heading) {
            Ok((is_right, ids)) => {
                let word = if is_right { "right" } else { "reported" };
                let ids = String::from_iter(ids.iter().map(|id| format!(" {id}")));
                lines.push(format!("{}: {word}{ids}\n", case.name));
            }
            Err(question) => silent.push(format!("{}: {question}\n", case.name)),
        }
    }
    assert!(silent.is_empty(), "wrong in silence:\n{}", silent.concat());
    if std::env::var_os("UPDATE_CORPUS").is_some() {
        fs::write(cases::path(pins), lines.concat()).unwrap();
    }
    let pinned = fs::read_to_string(cases::path(pins)).unwrap();
    let old = BTreeSet::from_iter(pinned.split_inclusive('\n'));
    let new = BTreeSet::from_iter(lines.iter().map(String::as_str));
    assert_eq!(new.len(), lines.len(), "two cases have one name");
    let signed = |line: &&str| format!("{} {line}", if old.contains(line) { '-' } else { '+' });
    let changes = String::from_iter(old.symmetric_difference(&new).map(signed));
    assert!(
        changes.is_empty(),
        "{changes}If that is right, run this test with UPDATE_CORPUS=1"
    );
}

#[test]
fn each_case_gets_the_readers_answer_or_its_message() {
    check_outcomes(&cases::in_both_readings(), "", "outcomes.txt");
}

#[test]
fn each_policy_gets_the_readers_answer_or_its_message() {
    check_outcomes(&cases::policies(), HEADING, "policies/outcomes.txt");
}
