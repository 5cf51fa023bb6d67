//! Rules as people write them, against the answers of an English reader.
//!
//! Each case gets the reader's answer, or a message. `corpus/cases/outcomes.txt` pins which, so a
//! right answer cannot turn into a warning, nor a quiet text into a noisy one, unseen.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use acec_reasoner::data::Table;
use acec_reasoner::{Answer, Change, Class, Diagnostic, Document, KnowledgeBase, Options};
use serde::Deserialize;

/// These say nothing of whether a sentence means what its author thinks.
const BESIDE_THE_POINT: [&str; 2] = ["ace/w-guessed", "ace/w-lemma"];

#[derive(Deserialize)]
struct Case {
    name: String,
    text: String,
    #[serde(default)]
    facts: String,
    #[serde(default)]
    tables: Vec<TableFile>,
    today: Option<String>,
    questions: Vec<Expected>,
}

#[derive(Deserialize)]
struct TableFile {
    file: String,
    #[serde(rename = "as")]
    template: String,
    content: String,
}

#[derive(Deserialize)]
struct Expected {
    ask: String,
    /// `not-yes` is any verdict but `yes`.
    verdict: Option<String>,
    values: Option<Vec<Vec<Option<String>>>>,
    count: Option<u64>,
}

impl Expected {
    fn is_met(&self, answer: &Answer) -> bool {
        let verdict = answer.verdict().map(|it| it.to_string());
        match (&self.values, self.count, self.verdict.as_deref()) {
            (Some(values), ..) => answer.values().map(rows) == Some(rows(values)),
            (_, Some(count), _) => answer.count() == Some(count),
            (.., Some("not-yes")) => verdict.is_some_and(|it| it != "yes"),
            _ => verdict == self.verdict,
        }
    }
}

/// Rows in one spelling, in which `$12.50` is `12.5 USD`.
fn rows(values: &[Vec<Option<String>>]) -> BTreeSet<Vec<Option<String>>> {
    let spelling = |value: &String| {
        let currencies = [('$', "USD"), ('€', "EUR"), ('£', "GBP")].into_iter();
        let mut amounts = currencies.filter_map(|(sign, code)| {
            let amount: f64 = value.strip_prefix(sign)?.parse().ok()?;
            Some(format!("{amount} {code}"))
        });
        amounts.next().unwrap_or_else(|| value.clone())
    };
    let row = |row: &Vec<Option<String>>| row.iter().map(|it| it.as_ref().map(spelling)).collect();
    values.iter().map(row).collect()
}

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
fn outcome(case: &Case) -> Result<(bool, BTreeSet<String>), &str> {
    let today = case.today.as_deref().unwrap_or("2031-03-10");
    let mut knowledge = KnowledgeBase::new(Options::new().threads(1).today(today).unwrap());
    let texts = Change::new()
        .add_document(Document::ace("policy.ace", &case.text))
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

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../corpus/cases")
        .join(name)
}

#[test]
fn each_case_gets_the_readers_answer_or_its_message() {
    let (mut lines, mut silent) = (Vec::new(), Vec::new());
    for set in ["traps", "plain"] {
        for line in fs::read_to_string(file(&format!("{set}.jsonl")))
            .unwrap()
            .lines()
        {
            let case: Case = serde_json::from_str(line).unwrap();
            match outcome(&case) {
                Ok((is_right, ids)) => {
                    let word = if is_right { "right" } else { "reported" };
                    let ids = String::from_iter(ids.iter().map(|id| format!(" {id}")));
                    lines.push(format!("{set}/{}: {word}{ids}", case.name));
                }
                Err(question) => silent.push(format!("{set}/{}: {question}", case.name)),
            }
        }
    }
    assert!(
        silent.is_empty(),
        "wrong in silence:\n{}",
        silent.join("\n")
    );
    if std::env::var_os("UPDATE_CORPUS").is_some() {
        fs::write(file("outcomes.txt"), lines.join("\n") + "\n").unwrap();
    }
    let pinned = fs::read_to_string(file("outcomes.txt")).unwrap();
    assert_eq!(pinned.lines().count(), lines.len());
    let changed = pinned.lines().zip(&lines).filter(|(old, new)| old != new);
    let changed = Vec::from_iter(changed.map(|(old, new)| format!("- {old}\n+ {new}")));
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}
