//! What reaches a terminal, a drawing, a sheet or a CI server.

use crate::Folder;

const STEERING: &str = "a\n\u{1b}[2JRed\u{9b}\u{202e}\n";
const POLICY: (&str, &str) = ("p.ace", "Every clerk waits. Every guest sleeps.");
const PASSING: &str = "Case: A clerk\nAnn is a clerk.\nDoes Ann wait? Yes.\n";

fn with_table(cells: &str, template: &str, command: &[&str]) -> crate::Run {
    let data = ["--data", "t.csv", "--as", template, "-q", "Who waits?"];
    Folder::with(&[("t.csv", cells)]).run(&[command, &data].concat())
}

#[test]
fn control_characters_are_spelt_out() {
    for command in [
        &["query", "--why"][..],
        &["graph"],
        &["graph", "--format", "mermaid"],
    ] {
        let run = with_table(STEERING, "{{a}} waits. {{a}} does not wait.", command);
        let shown = run.out + &run.err;
        assert!(shown.contains("u001b[2JRed"), "{shown}");
        assert!(
            !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{shown:?}"
        );
    }
}

#[test]
fn json_and_csv_keep_a_cell_as_it_is() {
    let cell = STEERING.lines().nth(1).unwrap();
    let json = with_table(STEERING, "{{a}} waits.", &["query", "--format", "json"]).json();
    assert_eq!(json["answers"][0]["values"][0][0], cell);
    let csv = with_table(STEERING, "{{a}} waits.", &["query", "--format", "csv"]).out;
    assert_eq!(csv, format!("question,answer\nWho waits?,{cell}\n"));
}

#[test]
fn a_name_keeps_its_quotes_in_csv() {
    let csv = with_table(
        "a\nBig\n\"\"\"Big\"\"\"\n",
        "{{a}} waits.",
        &["query", "--format", "csv"],
    );
    assert_eq!(
        csv.out,
        "question,answer\nWho waits?,\"\"\"Big\"\"\"\nWho waits?,Big\n"
    );
}

#[test]
fn csv_marks_a_denied_answer_and_a_lower_bound() {
    let text = "Ann waits. Every guest waits. No guest waits. Gus is a guest. Ann owns at least 2 cars.\n\
                Who waits? How many cars does Ann own?";
    let run = Folder::with(&[("p.ace", text)]).run(&["query", "p.ace", "--format", "csv"]);
    let rows = [
        "question,answer,remark",
        "Who waits?,Ann,",
        "Who waits?,Gus,also denied",
        "How many cars does Ann own?,2,at least",
    ];
    assert_eq!(Vec::from_iter(run.out.lines()), rows);
}

#[test]
fn graphviz_shows_an_entity_as_it_was_typed() {
    let run = with_table("a\nAT&amp;T\n", "{{a}} waits.", &["graph"]);
    assert!(run.out.contains("AT&amp;amp;T"), "{}", run.out);
}

/// The exit code and the report of a run that follows a green one.
fn junit_after_green(change: impl Fn(&Folder), flags: &[&str]) -> (i32, String) {
    let folder = Folder::with(&[POLICY, ("p.test.ace", PASSING)]);
    let command = ["test", "p.test.ace", "--junit", "out.xml"];
    let report = || String::from_utf8(folder.read("out.xml")).unwrap();
    assert_eq!(folder.run(&command).code, 0);
    assert!(!report().contains("<failure"));
    change(&folder);
    (folder.run(&[&command, flags].concat()).code, report())
}

#[test]
fn a_failed_run_never_leaves_a_green_report() {
    let runs = [
        (
            junit_after_green(|it| it.write("p.ace", "Every clerk the waits."), &[]),
            "p.ace:1:",
        ),
        (
            junit_after_green(|it| it.write("p.test.ace", "Does Ann wait?"), &[]),
            "p.test.ace:1:",
        ),
        (
            junit_after_green(|it| it.write("acec.toml", "files = 3"), &[]),
            "acec.toml:1:",
        ),
        (
            junit_after_green(|_| {}, &["--deny-unfired"]),
            "No case fires p.ace:1: Every guest sleeps.",
        ),
        (
            junit_after_green(|_| {}, &["--case", "absent"]),
            "no case has",
        ),
    ];
    for ((code, report), cause) in runs {
        assert_ne!(code, 0);
        assert!(
            report.contains("<failure") && report.contains(cause),
            "{report}"
        );
    }
}

#[test]
fn cases_of_one_name_are_told_apart() {
    let twice = format!("{}{PASSING}", PASSING.replace("Yes", "No"));
    let (_, report) = junit_after_green(|it| it.write("p.test.ace", &twice), &[]);
    assert!(
        report.contains("\"A clerk (line 1)\"") && report.contains("\"A clerk (line 4)\""),
        "{report}"
    );
}

#[test]
fn a_report_never_takes_the_place_of_another_file_after_an_error() {
    let folder = Folder::with(&[POLICY, ("acec.toml", "files = 3")]);
    assert_eq!(folder.run(&["test", "--junit", "p.ace"]).code, 2);
    assert_eq!(folder.read("p.ace"), POLICY.1.as_bytes());
}

#[test]
fn the_licences_include_that_of_wordnet() {
    let text = Folder::with(&[]).output(&["licenses"]);
    assert!(text.contains("Apache License") && text.contains("Princeton University"));
}
