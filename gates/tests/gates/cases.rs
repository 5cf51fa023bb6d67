//! The sets of `corpus/cases` that hold rules as people write them, with an English reader's answers.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use acec_reasoner::Answer;
use serde::Deserialize;

pub const HEADING: &str = "Policy: A case\n\n";

#[derive(Deserialize)]
pub struct Case {
    /// With its set before it, as in `plain/leave-01`.
    pub name: String,
    /// It has no heading.
    pub text: String,
    #[serde(default)]
    pub facts: String,
    #[serde(default)]
    pub tables: Vec<TableFile>,
    pub today: Option<String>,
    pub questions: Vec<Expected>,
}

#[derive(Deserialize)]
pub struct TableFile {
    pub file: String,
    #[serde(rename = "as")]
    pub template: String,
    pub content: String,
}

#[derive(Deserialize)]
pub struct Expected {
    pub ask: String,
    /// `not-yes` is any verdict but `yes`.
    verdict: Option<String>,
    values: Option<Vec<Vec<Option<String>>>>,
    count: Option<u64>,
    /// How many inputs an undetermined answer lacks.
    missing: Option<usize>,
}

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../corpus/cases")
        .join(name)
}

fn read(file: &Path) -> Vec<Case> {
    let set = file.file_stem().unwrap().display();
    let case = |line| {
        let case: Case = serde_json::from_str(line).unwrap_or_else(|it| panic!("{it}: {line}"));
        Case {
            name: format!("{set}/{}", case.name),
            ..case
        }
    };
    fs::read_to_string(file)
        .unwrap()
        .lines()
        .map(case)
        .collect()
}

pub fn set(name: &str) -> Vec<Case> {
    read(&path(&format!("{name}.jsonl")))
}

/// The cases that are played both with the heading and without it.
pub fn in_both_readings() -> Vec<Case> {
    ["traps", "plain"].into_iter().flat_map(set).collect()
}

/// Those cases, and every set in the folder `policies`.
pub fn policies() -> Vec<Case> {
    let files = fs::read_dir(path("policies")).unwrap();
    let mut files = Vec::from_iter(files.map(|it| it.unwrap().path()));
    files.retain(|it| it.extension() == Some("jsonl".as_ref()));
    files.sort();
    let further = files.iter().flat_map(|it| read(it));
    in_both_readings().into_iter().chain(further).collect()
}

impl Expected {
    pub fn is_met(&self, answer: &Answer) -> bool {
        let verdict = answer.verdict().map(|it| it.to_string());
        match (&self.values, self.count, self.verdict.as_deref()) {
            (Some(values), ..) => answer.values().map(rows) == Some(rows(values)),
            (_, Some(count), _) => answer.count() == Some(count),
            (.., Some("not-yes")) => verdict.is_some_and(|it| it != "yes"),
            _ => {
                verdict == self.verdict
                    && self.missing.is_none_or(|it| it == answer.missing().len())
            }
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
