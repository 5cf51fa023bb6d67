//! `--batch`

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::Folder;

fn replies(arguments: &[&str], input: &[u8]) -> Vec<Value> {
    let run = Folder::with(&[]).feed(arguments, input);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    run.out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_bad_line_gets_a_reply_and_the_next_is_served() {
    let input = b"{\n[1]\n\xff\n\n{\"id\": 4}\n{\"id\": \"5\", \"text\": 5}\n{\"id\": \"6\", \"text\": \"Ann waits.\"}";
    let replies = replies(&["parse", "--batch"], input);
    let summary: Vec<_> = replies
        .iter()
        .map(|reply| json!([reply["id"], reply["status"]]))
        .collect();
    let wanted = json!([
        [null, "usage"],
        [null, "usage"],
        [null, "usage"],
        [null, "usage"],
        [4, "usage"],
        ["5", "usage"],
        ["6", "accepted"]
    ]);
    assert_eq!(json!(summary), wanted);
    assert_eq!(
        replies[6]["drs"],
        "drs([A],[predicate(A,wait,named('Ann'))-1/2])"
    );
}

#[test]
fn each_request_starts_afresh() {
    let first = json!({"text": "Ann is a zub.", "lexicon": "noun_sg(zub, zub, human).", "questions": ["Who is a zub?", "Who zub?"]});
    let second = json!({"text": "Bob is a zub."});
    let replies = replies(
        &["query", "--batch", "--exact-lexicon"],
        format!("{first}\n{second}\n").as_bytes(),
    );
    assert_eq!(replies[0]["status"], "accepted");
    assert_eq!(replies[0]["answers"][0]["values"], json!([["Ann"]]));
    assert_eq!(replies[0]["answers"][1]["status"], "rejected");
    assert_eq!(replies[1]["diagnostics"][0]["id"], "ace/unknown-word");
}

#[test]
fn a_refused_text_still_has_its_drs_and_a_drs_its_paraphrase() {
    let parsed = &replies(
        &["parse", "--batch"],
        br#"{"text": "Ann waits or sleeps."}"#,
    )[0];
    assert_eq!(parsed["status"], "refused");
    let said = &replies(
        &["paraphrase", "--batch"],
        json!({"drs": parsed["drs"]}).to_string().as_bytes(),
    )[0];
    assert_eq!(said["paraphrase"], "Ann waits or sleeps.");
}

#[test]
fn a_reply_comes_before_the_next_request() {
    let folder = Folder::with(&[]);
    let mut child = folder.command(&["parse", "--batch"]).spawn().unwrap();
    writeln!(
        child.stdin.as_ref().unwrap(),
        r#"{{"id": "1", "text": "Ann waits."}}"#
    )
    .unwrap();
    let reply = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    assert!(
        reply.starts_with(r#"{"id":"1","version":1,"status":"accepted""#),
        "{reply}"
    );
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_batch_starts_from_a_project_that_is_named() {
    let folder = Folder::with(&[
        ("acec.toml", "files = ['p.ace']"),
        ("p.ace", "Every clerk waits."),
    ]);
    let request = r#"{"text": "Ann is a clerk.", "questions": ["Does Ann wait?"]}"#;
    let reply = folder
        .feed(&["query", "--batch", "acec.toml"], request)
        .json();
    assert_eq!(reply["answers"][0]["verdict"], "yes");
}

#[test]
fn a_request_may_set_today_or_now() {
    let text = "Policy: Staff\nAnn is a manager until 2031-03-10.";
    let moments = [("today", "2031-03-10"), ("now", "2031-03-11T00:00:00Z")];
    let request = |(key, moment): (&str, &str)| {
        json!({"text": text, "questions": ["Is Ann a manager?"], key: moment}).to_string()
    };
    let input = moments.map(request).join("\n");
    let replies = replies(
        &["query", "--batch", "--now", "2040-01-01T09:00:00Z"],
        input.as_bytes(),
    );
    let verdicts = Vec::from_iter(replies.iter().map(|it| &it["answers"][0]["verdict"]));
    assert_eq!(verdicts, ["yes", "not-provable"]);
}
