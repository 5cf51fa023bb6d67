//! `acec test` and `acec init`

use crate::{Folder, Run};

const POLICY: &str = "\
Every clerk that is not provably absent is available.
No guest is available.
If X reports to Y then Y is a superior of X.
";

fn test(cases: &str, options: &[&str]) -> Run {
    let folder = Folder::with(&[("p.ace", POLICY), ("p.test.ace", cases)]);
    folder.run(&[&["test", "p.ace"], options].concat())
}

#[track_caller]
fn passes(facts: &str, expectation: &str) -> bool {
    let run = test(&format!("Case: one\n{facts}\n{expectation}\n"), &[]);
    assert!(run.code <= 1 && !run.err.contains("error"), "{run:?}");
    run.code == 0
}

#[test]
fn an_expectation_passes_only_with_the_whole_answer() {
    let facts = "Ann is a clerk. Bob is a clerk. Cy is a guest. Ann reports to Bob. \
                 The fee of Ann is $1,250.50. The motto of Ann is \"Why, me? # no\". \
                 A clerk waits. Ann and Bob carry Piano. The load of Bob is 2 kg.";
    for (question, right, wrong) in [
        ("Is Ann available?", "Yes.", "No."),
        ("Is Cy available?", "no # a guest", "Not provable."),
        ("Is Dee available?", "Not provable.", "No."),
        ("Who reports to Bob?", "Ann.", "Ann, Bob."),
        ("Who is a clerk?", "Bob and Ann.", "Ann."),
        ("Who waits?", "Somebody.", "Nobody."),
        ("Who is absent?", "Nobody.", "Ann."),
        ("Who is a guest?", "Cy.", "Nobody."),
        ("Who is a superior of who?", "(Bob, Ann).", "(Ann, Bob)."),
        ("How many guests are there?", "1.", "2."),
        ("What is the fee of Ann?", "$1,250.50.", "€1,250.50."),
        ("What is the load of Bob?", "2000 g.", "2 g."),
        (
            "What is the motto of Ann?",
            "\"Why, me? # no\".",
            "\"Why\".",
        ),
        ("Who carries Piano?", "Ann and Bob.", "Ann, Bob."),
    ] {
        assert!(passes(facts, &format!("{question} {right}")), "{right}");
        assert!(!passes(facts, &format!("{question} {wrong}")), "{wrong}");
    }
}

#[test]
fn an_expected_name_may_have_several_words() {
    assert!(passes(
        "Cara Diaz is a clerk.",
        "Who is a clerk? Cara Diaz."
    ));
    assert!(!passes("Diaz is a clerk.", "Who is a clerk? Cara Diaz."));
}

#[test]
fn a_question_sees_the_shared_facts_and_those_above_it_in_its_case() {
    let cases = "Ann is a clerk.\nCase: away\nIs Ann available? Yes.\nAnn is absent.\n\
                 Is Ann available? Not provable.\nCase: back\nIs Ann available? Yes.\n";
    let wanted = "ok    away\nok    back\n\n2 passed, 0 failed. Rules fired: 1 of 3.\n\n\
                  No case fires:\n  p.ace:2: No guest is available.\n  \
                  p.ace:3: If X reports to Y then Y is a superior of X.\n";
    let run = test(cases, &[]);
    assert_eq!(
        (run.code, run.out.as_str(), run.err.as_str()),
        (0, wanted, "")
    );
    assert_eq!(test(cases, &["--deny-unfired"]).code, 1);
    assert_eq!(
        test(cases, &["--case", "BACK"]).out,
        "ok    back\n\n1 passed, 0 failed.\n"
    );
    assert_eq!(test(cases, &["--case", "none"]).code, 2);
}

#[test]
fn a_failure_explains_the_wrong_rows_alone() {
    let cases = "Case: desk\nAnn is a clerk. Bob is a clerk. Cy is a clerk.\nBob is absent.\n\
                 Who is available? Bob, Cy.\n";
    let report = test(cases, &["--format", "json"]).json();
    let failure = &report["cases"][0]["failures"][0];
    assert_eq!(report["status"], "rejected");
    assert_eq!(
        (&failure["line"], &failure["found"]),
        (&4.into(), &"Ann, Cy.".into())
    );
    assert_eq!(failure["missing"], "Bob.");
    let why = failure["why"].to_string();
    assert!(
        why.contains("Ann is available.") && why.contains("Bob is absent."),
        "{why}"
    );
    assert!(!why.contains("Cy"), "{why}");
}

#[test]
fn a_contradiction_fails_a_case_unless_it_is_expected() {
    let clash = "Ann is a clerk. Ann is a guest.\nIs Ann a clerk? Yes.\n";
    let expect = "Expect: a contradiction\n";
    assert_eq!(test(&format!("Case: a\n{clash}"), &[]).code, 1);
    assert_eq!(test(&format!("Case: a\n{expect}{clash}"), &[]).code, 0);
    assert_eq!(
        test(&format!("Case: a\n{expect}Ann is a clerk."), &[]).code,
        1
    );
}

#[test]
fn what_follows_the_last_question_is_still_read() {
    let run = test(
        "Case: a\nAnn is a clerk.\nIs Ann available? Yes.\nIs Bob the Yes.\n",
        &[],
    );
    assert_eq!(run.code, 1);
    assert!(run.err.contains("p.test.ace:4:"), "{}", run.err);
}

#[test]
fn a_malformed_file_is_an_error_at_its_line() {
    for (cases, wanted) in [
        ("Ann waits.\n", ":1: there is no case"),
        ("Who waits? Ann.\n", ":1: a question belongs under"),
        (
            "Case: a\nWho waits?\nAnn.\n",
            ":2: each question needs its answer",
        ),
        (
            "Case: a\nWho waits? Ann. Who runs? Bob.\n",
            ":2: each question needs",
        ),
        ("Case: a\nAnn waits.\n", ":1: this case asks nothing"),
        (
            "Case: a\nToday: soon\nWho waits? Ann.\n",
            ":2: `soon` is no date",
        ),
        (
            "Case: a\nGiven: much\nWho waits? Ann.\n",
            ":2: the settings are",
        ),
    ] {
        let run = test(cases, &[]);
        assert!(run.code == 2 && run.err.contains(wanted), "{run:?}");
    }
}

#[test]
fn junit_has_each_case_and_escapes_its_text() {
    let cases = "Case: <a> & \"b\"\nAnn is a clerk.\nIs Ann a clerk? Yes.\n\
                 Case: c\nAnn is a clerk.\nIs Ann a clerk? No.\n";
    let folder = Folder::with(&[("p.ace", POLICY), ("p.test.ace", cases)]);
    assert_eq!(
        folder
            .run(&["test", "p.test.ace", "--junit", "out.xml"])
            .code,
        1
    );
    let xml = String::from_utf8(folder.read("out.xml")).unwrap();
    for part in [
        r#"<testsuite name="p.test.ace" tests="2" failures="1">"#,
        r#"<testcase name="&lt;a&gt; &amp; &quot;b&quot;" classname="p.test.ace" file="p.test.ace" line="1"/>"#,
        r#"<failure message="line 6: Is Ann a clerk?">"#,
    ] {
        assert!(xml.contains(part), "{xml}");
    }
    assert_eq!(
        folder.run(&["test", "p.ace", "--junit", "p.test.ace"]).code,
        2
    );
    assert_eq!(folder.read("p.test.ace"), cases.as_bytes());
}

#[test]
fn a_policys_expected_values_are_compared_by_meaning() {
    let policy = "Policy: Parcels\n\nBox has a fee of $1,250.50. Box has a weight of 2 kg. \
                  Box has a tax rate of 15%. The status of Box is \"sent\". \
                  The start date of Box is 2031-03-10.";
    for (attribute, right, wrong) in [
        ("fee", "$1,250.50", "€1,250.50"),
        ("weight", "2000 g", "2 g"),
        ("tax rate", "15%", "15"),
        ("status", "\"sent\"", "\"lost\""),
        ("start date", "10 March 2031", "11 March 2031"),
    ] {
        for (expected, code) in [(right, 0), (wrong, 1)] {
            let case = format!("Case: one\nWhat is the {attribute} of Box? {expected}.\n");
            let folder = Folder::with(&[("p.ace", policy), ("p.test.ace", &case)]);
            let run = folder.run(&["test", "p.ace"]);
            assert_eq!(run.code, code, "{run:?}");
        }
    }
}

#[test]
fn a_new_project_passes_its_tests_and_is_never_overwritten() {
    let folder = Folder::with(&[]);
    folder.output(&["init"]);
    folder.output(&["check", "--deny-warnings"]);
    let data = "Case: without\nIs Taxi a claim? Not provable.\n\
                Case: with\nGiven: the data\nIs Taxi a claim? Yes.\n";
    folder.write("tests/data.test.ace", data);
    let output = folder.output(&["test", "--deny-unfired"]);
    assert!(
        output.ends_with("5 passed, 0 failed. Rules fired: 3 of 3.\n"),
        "{output}"
    );
    folder.write("policy.ace", "Mine.");
    assert_eq!(folder.run(&["init"]).code, 2);
    assert_eq!(folder.read("policy.ace"), b"Mine.");
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let folder = Folder::with(&[]);
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            folder
                .output(&["completions", shell])
                .contains("deny-unfired")
        );
    }
    assert!(folder.output(&["man"]).contains(".TH acec 1"));
    folder.output(&["man", "man1"]);
    assert!(String::from_utf8_lossy(&folder.read("man1/acec-diff.1")).contains("OLD"));
}
