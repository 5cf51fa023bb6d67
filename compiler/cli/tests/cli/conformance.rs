//! `acec session`, and the conformance corpus played against it.

use std::process::Command;

use acec_gates::conformance::{Corpus, Process};
use serde_json::{Value, json};

use crate::Folder;

#[test]
fn acec_passes_every_case() {
    let corpus = Corpus::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../corpus")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_acec"));
    command.arg("session");
    let report = corpus.play(&mut Process::new(command));
    println!("{report}");
    assert!(report.all_passed());
}

#[test]
fn a_bad_request_is_refused_and_changes_nothing() {
    let requests = [
        r#"{"send": "add", "text": "Ann waits."}"#,
        "not JSON",
        r#"{"send": "dance"}"#,
        r#"{"send": "add", "txet": "Tom waits."}"#,
        r#"{"send": "add", "text": "Tom waits.", "language": "latin"}"#,
        r#"{"send": "start", "protocol": 2}"#,
        r#"{"send": "start", "protocol": 1, "options": {"today": "soon"}}"#,
        r#"{"send": "start", "protocol": 1, "options": {"stirct": true}}"#,
        r#"{"id": 7, "send": "ask", "text": "Who waits?"}"#,
    ];
    let run = Folder::with(&[]).feed(&["session"], requests.join("\n"));
    let lines = run.out.lines();
    let replies: Vec<Value> = lines.map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!((run.code, replies.len()), (0, requests.len()));
    let (last, earlier) = replies.split_last().unwrap();
    for reply in &earlier[1..] {
        assert_eq!(reply["status"], "usage", "{reply}");
    }
    assert_eq!(
        [&last["id"], &last["values"]],
        [&json!(7), &json!([["Ann"]])]
    );
}
