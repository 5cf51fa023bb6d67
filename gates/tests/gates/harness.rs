//! The conformance harness fails when it should, and says all of why.

use std::{fs, io};

use acec_gates::conformance::{Corpus, CorpusError, Outcome, Report};
use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = r#"{"version": 1, "blocks": []}"#;

fn folder(readable: Value, playable: Value) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let cases = |cases| json!({"version": 1, "cases": cases}).to_string();
    for (name, text) in [
        ("readable/cases.json", cases(readable)),
        ("readable/a.json", PROGRAM.to_owned()),
        ("playable/a.json", cases(playable)),
        ("playable/programs.jsonl", String::new()),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn open(readable: Value, playable: Value) -> Result<Corpus, CorpusError> {
    Corpus::open(folder(readable, playable).path())
}

/// Plays against an implementation that has these replies, and then ends.
fn play(corpus: &Corpus, replies: &[Value]) -> Report {
    let mut replies = replies.iter();
    corpus.play(&mut |request: &str| {
        assert!(
            !request.contains("expect"),
            "{request} gives the answer away"
        );
        if request.contains("\"start\"") {
            let features = ["load", "add", "ask", "why"];
            return Ok(json!({"status": "accepted", "features": features}).to_string());
        }
        let reply = replies.next().map(Value::to_string);
        reply.ok_or_else(|| io::Error::other("it ended"))
    })
}

fn outcome(dialogue: Value, replies: &[Value]) -> Outcome {
    let corpus = open(json!([]), json!([{"id": "a", "dialogue": dialogue}])).unwrap();
    let report = play(&corpus, replies);
    report.outcomes().next().unwrap().1.clone()
}

#[track_caller]
fn assert_failed(outcome: &Outcome, wanted: &[&str]) {
    let Outcome::Failed(reasons) = outcome else {
        panic!("{outcome:?}");
    };
    let fit = reasons
        .iter()
        .zip(wanted)
        .all(|(it, words)| it.contains(words));
    assert!(fit && reasons.len() == wanted.len(), "{reasons:#?}");
}

#[test]
fn every_fault_of_a_reply_is_reported() {
    let expect = json!({"verdict": "yes", "raises": ["x/a"], "lacks": ["x/b"], "cites": ["a:2"]});
    let dialogue = json!([{"send": "why", "text": "Q?", "expect": expect}]);
    let right = json!({
        "status": "accepted", "verdict": "yes", "basis": "proved",
        "diagnostics": [{"id": "x/c", "construct": "x/a"}],
        "why": [{"because": [{"file": "a", "line": 2}]}],
    });
    assert_eq!(outcome(dialogue.clone(), &[right]), Outcome::Passed);
    let wrong = json!({
        "status": "limit", "verdict": "no", "values": [], "count": 0, "basis": "checked",
        "diagnostics": [{"id": "x/b"}], "why": [{"file": "a", "line": 3}],
    });
    assert_failed(
        &outcome(dialogue, &[wrong]),
        &[
            "`status`",
            "`verdict`",
            "`values`",
            "`count`",
            "`basis`",
            "`x/a`",
            "`x/b`",
            "a:3",
        ],
    );
}

#[test]
fn values_keep_their_kinds() {
    let dialogue = json!([{"send": "ask", "expect": {"values": [["1"], [null]]}}]);
    for values in [
        json!([[1], [null]]),
        json!([["1"], ["null"]]),
        json!([["1"]]),
    ] {
        let reply = json!({"status": "accepted", "basis": "proved", "values": values});
        assert_failed(&outcome(dialogue.clone(), &[reply]), &["`values`"]);
    }
}

#[test]
fn a_dialogue_goes_on_after_a_wrong_answer_but_not_after_a_wrong_change() {
    let steps = ["ask", "why", "add", "ask"].map(|send| json!({"send": send}));
    let replies = vec![json!({"status": "rejected"}); 4];
    assert_failed(&outcome(json!(steps), &replies), &["ask:", "why:", "add:"]);
}

#[test]
fn silence_and_noise_are_failures() {
    let dialogue = json!([{"send": "ask"}, {"send": "ask"}]);
    assert_failed(&outcome(dialogue.clone(), &[]), &["no reply: it ended"]);
    assert_failed(&outcome(dialogue, &[json!("Yes.")]), &["no JSON object"]);
}

#[test]
fn a_case_that_is_not_yet_playable_names_all_it_needs_and_is_no_pass() {
    let dialogue = json!([{"send": "retract"}, {"send": "add", "language": "drs"}]);
    let corpus = open(json!([]), json!([{"id": "a", "dialogue": dialogue}])).unwrap();
    let report = play(&corpus, &[]);
    assert!(!report.all_passed() && !report.any_failed());
    assert_eq!(
        report.to_string(),
        "not yet playable: playable/a needs drs, retract\n0 passed, 1 not yet playable, 0 failed"
    );
}

fn with_refusal(replace: &str, reason: &str) -> Value {
    let edit = json!({"replace": replace, "with": "2"});
    json!([
        {"id": "a", "program": "a.json"},
        {"id": "b", "program": "a.json", "edit": edit, "refuse": reason},
    ])
}

#[test]
fn a_refusal_needs_its_own_reason() {
    let corpus = open(with_refusal("1", "too-new"), json!([])).unwrap();
    let accepted = json!({"status": "accepted"});
    let after = |reply| play(&corpus, &[accepted.clone(), reply]);
    assert!(after(json!({"status": "usage", "reason": "too-new"})).all_passed());
    assert!(after(json!({"status": "usage", "reason": "malformed"})).any_failed());
    assert!(after(accepted.clone()).any_failed());
}

#[test]
fn a_fault_of_the_corpus_is_named() {
    let none = || json!([]);
    let case = json!({"id": "a", "dialogue": [{"send": "ask"}]});
    let misspelt = json!([{"send": "ask", "expect": {"verdikt": "yes"}}]);
    let uncompiled = json!([{"id": "a", "source": ["S."], "dialogue": [{"send": "ask"}]}]);
    let alone = json!([{"id": "b", "program": "a.json", "refuse": "foreign"}]);
    for (readable, playable, words) in [
        (none(), none(), "no case"),
        (none(), json!([case, case]), "`playable/a` occurs twice"),
        (
            none(),
            json!([{"id": "a", "dialogue": []}]),
            "`a` has no dialogue",
        ),
        (
            none(),
            json!([{"id": "a", "dialogue": misspelt}]),
            "verdikt",
        ),
        (none(), uncompiled, "no compiled program"),
        (
            json!([{"id": "a", "program": "lost.json"}]),
            none(),
            "lost.json",
        ),
        (alone, none(), "no case accepts"),
        (with_refusal("1", "ugly"), none(), "ugly"),
        (with_refusal("7", "too-new"), none(), "exactly one place"),
        (with_refusal("s", "too-new"), none(), "exactly one place"),
    ] {
        let fault = open(readable, playable).unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
}

#[cfg(unix)]
mod executables {
    use std::process::Command;
    use std::time::Duration;

    use acec_gates::conformance::{Implementation, Process};

    use super::*;

    fn shell(script: &str) -> Process {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        Process::new(command)
    }

    #[test]
    fn one_that_ends_is_started_again() {
        let mut process = shell("read line; echo \"$line\"");
        assert_eq!(process.exchange("1").unwrap(), "1");
        assert!(process.exchange("2").is_err());
        assert_eq!(process.exchange("3").unwrap(), "3");
    }

    #[test]
    fn one_that_never_replies_is_given_up() {
        let mut process = shell("while read line; do :; done").patience(Duration::from_millis(20));
        assert_eq!(
            process.exchange("1").unwrap_err().kind(),
            io::ErrorKind::TimedOut
        );
    }

    #[test]
    fn the_exit_code_keeps_the_outcomes_apart() {
        let corpus = folder(json!([{"id": "a", "program": "a.json"}]), json!([]));
        let code = |corpus: &std::path::Path, reply: &str| {
            let script = format!("while read line; do echo '{reply}'; done");
            let mut command = Command::new(env!("CARGO_BIN_EXE_acec-conformance"));
            command.arg(corpus).args(["sh", "-c", &script]);
            command.output().unwrap().status.code().unwrap()
        };
        let able = r#"{"status": "accepted", "features": ["load"]}"#;
        assert_eq!(code(corpus.path(), able), 0);
        assert_eq!(code(corpus.path(), r#"{"status": "accepted"}"#), 1);
        assert_eq!(code(&corpus.path().join("lost"), able), 2);
        assert_eq!(code(corpus.path(), &able.replace("load", "ask")), 3);
    }
}
