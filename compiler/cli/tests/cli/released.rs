//! Today's binary on the stores, programs, project and requests of release 0.1.0, which are in
//! `corpus/released`. It must reply as the released binary did.

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Folder;

/// The fields whose content no release promises: the wording of a diagnostic, and amounts of work.
/// Each must still be there, with its JSON type.
const FREE_FIELDS: &[&str] = &["message", "help", "expected", "costs"];

/// A command, and what the released binary made of it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    run: Vec<String>,
    input: String,
    code: i32,
    /// The output, if it is not JSON.
    text: Option<String>,
    /// The output, as a JSON value for each line.
    replies: Option<Value>,
}

fn released(name: &str) -> PathBuf {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus");
    corpus.join("released").join(name)
}

#[track_caller]
fn replay(scenario: &str) {
    let folder = Folder::with(&[]);
    folder.copy_from(&released("inputs"), "");
    folder.copy_from(&released("made"), "");
    let steps = fs::read_to_string(released(&format!("replies/{scenario}.jsonl"))).unwrap();
    assert!(!steps.is_empty());
    for (line, step) in (1..).zip(steps.lines()) {
        let step: Step = serde_json::from_str(step).unwrap();
        let place = format!("{scenario}.jsonl:{line}");
        let run = folder.feed(
            &Vec::from_iter(step.run.iter().map(String::as_str)),
            &step.input,
        );
        assert_eq!(run.code, step.code, "{place}\n{}{}", run.out, run.err);
        match step.replies {
            Some(mut replies) => {
                reword_reasons(&mut replies);
                if scenario == "session" {
                    // The release said "accepted" to this check, though a contradiction stands.
                    replies[15]["status"] = "contradiction".into();
                }
                if scenario == "wikidata" && line == 7 {
                    // The release also imported a claim that a preferred one outranks.
                    replies[0]["imported"]["claims"] = 22.into();
                }
                let parse = |line| serde_json::from_str::<Value>(line).unwrap();
                let mut today = run.out.lines().map(parse).collect();
                drop_unsupplied_of_questions(&mut today);
                let found = breaks(&replies, &today, "");
                assert!(found.is_empty(), "{place}\n{}", found.join("\n"));
            }
            None => assert_eq!(Some(run.out), step.text, "{place}"),
        }
    }
}

/// Rewords the released steps of reasons that today's binary says better, so that all the rest can
/// be held to the letter.
fn reword_reasons(released: &mut Value) {
    match released.get("statement").and_then(Value::as_str) {
        // A failed condition keeps its noun.
        Some("Bob owns something.") if released["remark"] == "fails" => {
            released["statement"] = "Bob owns a car.".into()
        }
        // What overrides a default is said in place of a double negative.
        Some("It is not provable that there is a fee of Order-2.")
            if released["remark"] == "fails: the exception holds" =>
        {
            *released = released["because"][0].take();
            released["remark"] = "this overrides the default".into();
        }
        // A calculation shows its result.
        Some("2031-02-03 + 7 days < 2031-03-20.") => {
            released["because"] = json!([{"statement": "2031-02-10 = 2031-02-03 + 7 days."}]);
        }
        _ => {}
    }
    match released {
        Value::Array(items) => items.iter_mut().for_each(reword_reasons),
        Value::Object(fields) => fields.values_mut().for_each(reword_reasons),
        _ => {}
    }
}

/// The release did not tell a question that nothing supplies its words.
fn drop_unsupplied_of_questions(today: &mut Value) {
    match today {
        Value::Array(items) => {
            items.retain(|it| it["id"] != "ace/w-unsupplied" || it["file"] != "<question>");
            items.iter_mut().for_each(drop_unsupplied_of_questions);
        }
        Value::Object(fields) => fields.values_mut().for_each(drop_unsupplied_of_questions),
        _ => {}
    }
}

/// Each place where `today` lacks or changes something of `released`. An object may gain fields.
fn breaks(released: &Value, today: &Value, path: &str) -> Vec<String> {
    let is_free = FREE_FIELDS
        .iter()
        .any(|field| path.ends_with(&format!("/{field}")))
        || path.contains("/counters/");
    match (released, today) {
        _ if is_free && discriminant(released) == discriminant(today) => Vec::new(),
        (Value::Object(released), Value::Object(today)) => released
            .iter()
            .flat_map(|(key, value)| match today.get(key) {
                Some(found) => breaks(value, found, &format!("{path}/{key}")),
                None => vec![format!("{path}/{key} is gone")],
            })
            .collect(),
        (Value::Array(released), Value::Array(today)) if released.len() == today.len() => (0..)
            .zip(released.iter().zip(today))
            .flat_map(|(at, (value, found))| breaks(value, found, &format!("{path}/{at}")))
            .collect(),
        _ if released == today => Vec::new(),
        _ => vec![format!("{path} was {released} and is {today}")],
    }
}

impl Folder {
    fn copy_from(&self, source: &Path, prefix: &str) {
        for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => self.copy_from(&entry.path(), &format!("{name}/")),
                false => self.write(&name, fs::read(entry.path()).unwrap()),
            }
        }
    }
}

#[test]
fn a_reply_may_gain_fields_but_not_lose_or_change_one() {
    let released = json!({"values": [["Ann"]], "help": "Wait.", "counters": {"new": 1}});
    let count = |today| breaks(&released, &today, "").len();
    assert_eq!(
        count(json!({"values": [["Ann"]], "help": "Go.", "counters": {"new": 2}, "more": 1})),
        0
    );
    assert_eq!(
        count(json!({"values": [["Bob"]], "help": 1, "counters": {}})),
        3
    );
    assert_eq!(
        count(json!({"values": [["Ann"], ["Bob"]], "counters": {"new": null}})),
        3
    );
}

#[test]
fn a_released_store_gives_the_same_answers_and_reasons() {
    replay("store");
}

#[test]
fn a_released_store_can_be_added_to_retracted_from_and_replaced_in() {
    replay("store-changed");
}

#[test]
fn a_released_store_remembers_its_contradiction() {
    replay("store-contradicted");
}

#[test]
fn a_released_wikidata_import_keeps_its_senses() {
    replay("wikidata");
}

#[test]
fn released_programs_load() {
    replay("programs");
}

#[test]
fn a_released_project_means_the_same() {
    replay("project");
}

#[test]
fn a_released_session_gets_the_same_replies() {
    replay("session");
}

#[test]
fn released_batches_get_the_same_replies() {
    replay("batch");
}
