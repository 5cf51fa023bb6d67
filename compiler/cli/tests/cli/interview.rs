//! `acec interview`, and what a test file expects of an answer that is undetermined.

use crate::Folder;

const GRANT: &str = "Policy: Grants
A claimant is eligible if they are resident, unless their capital is over £16,000.";

#[test]
fn piped_replies_give_a_decision_facts_and_a_test_that_passes() {
    let folder = Folder::with(&[("grant.ace", GRANT)]);
    let saves = ["--save", "ann.ace", "--save", "grant.test.ace"];
    let command = [
        &["interview", "grant.ace", "-q", "Is Ann eligible?"][..],
        &saves,
    ]
    .concat();
    let run = folder.feed(&command, ":back\nyes\nyes\n:back\nyes\n500\n£500\n");
    let expected = "\
Is Ann a claimant? (yes or no) :back
This is the first question.
Is Ann a claimant? (yes or no) yes
Is Ann resident? (yes or no) yes
What is the capital of Ann? (an amount of GBP) :back
Is Ann resident? (yes or no) yes
What is the capital of Ann? (an amount of GBP) 500
Try again: `500` is a number, and this takes an amount of GBP.
What is the capital of Ann? (an amount of GBP) £500

Yes. Ann is eligible.

Ann is eligible.  [grant.ace:2]
";
    assert!(run.out.starts_with(expected), "{run:?}");
    let facts = "Ann is a claimant.\nAnn is resident.\nThe capital of Ann is £500.\n";
    assert_eq!(folder.read("ann.ace"), facts.as_bytes());
    let case = format!("Case: Is Ann eligible\n{facts}Is Ann eligible? Yes.\n");
    assert_eq!(folder.read("grant.test.ace"), case.as_bytes());
    folder.output(&["test", "grant.ace", "grant.test.ace"]);
}

#[test]
fn an_interview_that_ends_early_says_what_is_missing() {
    let folder = Folder::with(&[("grant.ace", GRANT)]);
    let run = folder.feed(
        &["interview", "grant.ace", "-q", "Is Ann eligible?"],
        "yes\nyes\n",
    );
    assert_eq!(run.code, 0, "{}", run.err);
    assert!(
        run.out
            .contains("\nUndetermined.\nMissing: What is the capital of Ann?\n"),
        "{run:?}"
    );
}

#[test]
fn an_interview_needs_a_policy_and_overwrites_no_input() {
    let folder = Folder::with(&[("grant.ace", GRANT), ("plain.ace", "Ann waits.")]);
    let run = folder.run(&["interview", "plain.ace", "-q", "Does Ann wait?"]);
    assert!(
        run.code != 0 && run.err.contains("needs a policy"),
        "{run:?}"
    );
    let run = folder.run(&[
        "interview",
        "grant.ace",
        "-q",
        "Is Ann eligible?",
        "--save",
        "grant.ace",
    ]);
    assert!(
        run.code != 0 && run.err.contains("not overwritten"),
        "{run:?}"
    );
}

#[test]
fn a_test_tells_undetermined_from_not_provable() {
    let facts = "Case: Gaps\nAnn and Bob are claimants. Ann and Bob are resident. The capital of Bob is £1.\n";
    let code = |expectation: &str| {
        let test = format!("{facts}{expectation}\n");
        let folder = Folder::with(&[("grant.ace", GRANT), ("grant.test.ace", &test)]);
        folder.run(&["test", "grant.ace", "grant.test.ace"]).code
    };
    assert_eq!(
        code("Is Ann eligible? Undetermined.\nWho is eligible? Bob. Undetermined: Ann."),
        0
    );
    assert_ne!(code("Is Ann eligible? Not provable."), 0);
    assert_ne!(code("Who is eligible? Bob. Undetermined: Bob."), 0);
}

#[test]
fn json_has_the_verdict_the_rows_in_doubt_and_what_is_missing() {
    let folder = Folder::with(&[(
        "grant.ace",
        &format!("{GRANT} Ann is a claimant. Ann is resident."),
    )]);
    let questions = ["-q", "Is Ann eligible?", "-q", "Who is eligible?"];
    let run = folder.run(&[&["query", "grant.ace", "--format", "json"][..], &questions].concat());
    let (json, missing) = (
        run.json(),
        serde_json::json!(["What is the capital of Ann?"]),
    );
    let [one, who] = [0, 1].map(|it| &json["answers"][it]);
    assert_eq!(
        (run.code, &one["verdict"], &one["missing"]),
        (0, &"undetermined".into(), &missing)
    );
    assert_eq!(
        (&who["undetermined"], &who["missing"]),
        (&serde_json::json!([["Ann"]]), &missing)
    );
}
