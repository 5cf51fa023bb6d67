//! `acec diff` and `acec graph`

use crate::Folder;

const STAFF: &str = "Ann is a clerk. Bob is a clerk. Bob is ill. Cy is a guest.";

fn diff(old: &str, new: &str) -> String {
    let folder = Folder::with(&[("old", old), ("new", new), ("staff", STAFF)]);
    folder.output(&["diff", "old", "new", "staff"])
}

#[test]
fn rewording_changes_nothing() {
    for (old, new) in [
        (
            "Every clerk waits.",
            "If there is a clerk then the clerk waits.",
        ),
        (
            "Every clerk waits. Every guest sings.",
            "Every guest sings.\n\nEvery clerk waits.",
        ),
        (
            "Every clerk has a desk.",
            "If X is a clerk then X has a desk.",
        ),
        (
            "Every clerk waits. Every guest waits.",
            "Everybody who is a clerk or who is a guest waits.",
        ),
    ] {
        assert_eq!(diff(old, new), "The conclusions are the same.\n", "{new}");
    }
}

#[test]
fn a_loss_through_an_absence_is_traced_to_the_added_sentence() {
    let rule = "Every clerk that is not provably absent is available.\n";
    let new = format!("{rule}Every guest sings.\nEvery ill clerk is absent.\n");
    let wanted = "Added new:2: Every guest sings.\n  + Cy sings.\n\n\
                  Added new:3: Every ill clerk is absent.\n  - Bob is available.\n  + Bob is absent.\n\n\
                  2 gained, 1 lost.\n";
    assert_eq!(diff(rule, &new), wanted);
}

#[test]
fn a_gain_through_an_absence_is_traced_to_the_removed_sentence() {
    let rules =
        "Every clerk that is not provably absent is available.\nEvery available clerk works.\n";
    let old = format!("{rules}Every ill clerk is absent.\nEvery guest sings.\n");
    let new = format!("{rules}If X is a guest then X sings.\n");
    let wanted = "Removed old:3: Every ill clerk is absent.\n  - Bob is absent.\n  \
                  + Bob is available.\n  + Bob works.\n\n2 gained, 1 lost.\n";
    assert_eq!(diff(&old, &new), wanted);
}

#[test]
fn a_sentence_may_turn_into_its_denial() {
    let wanted = "Was old:1: Ann is rich.\nNow new:1: Ann is not rich.\n  - Ann is rich.\n  \
                  + Ann is not rich.\n\n1 gained, 1 lost.\n";
    assert_eq!(diff("Ann is rich.", "Ann is not rich."), wanted);
}

#[test]
fn a_file_of_a_project_is_compared_over_the_projects_data() {
    let folder = Folder::with(&[]);
    folder.output(&["init"]);
    let old = String::from_utf8(folder.read("policy.ace")).unwrap();
    let arguments = [
        "diff",
        "-",
        "policy.ace",
        "--exit-code",
        "--why",
        "--format",
        "json",
    ];
    assert_eq!(folder.feed(&arguments, &old).code, 0);
    folder.write("policy.ace", old.replace("$100", "$400"));
    let run = folder.feed(&arguments, &old);
    let difference = &run.json()["differences"][0];
    assert_eq!((run.code, &difference["new"][0]["line"]), (1, &3.into()));
    assert_eq!(difference["gained"][0]["statement"], "Hotel is small.");
    assert!(
        difference["gained"][0]["why"]
            .to_string()
            .contains("claims.csv")
    );
}

#[test]
fn two_projects_are_compared_over_the_new_ones_data() {
    let folder = Folder::with(&[]);
    folder.output(&["init", "old"]);
    folder.output(&["init", "new"]);
    folder.write(
        "old/claims.csv",
        "claim,employee,amount,signer\nTrain,Dee,$1,Mia\n",
    );
    assert_eq!(
        folder.output(&["diff", "old", "new"]),
        "The conclusions are the same.\n"
    );
}

const LAYERED: &str = "\
Every ill clerk is absent.
Every clerk that is not provably absent is available.
Every available clerk says \"<hi>\".
";

#[test]
fn the_graph_has_strata_and_negative_edges() {
    let folder = Folder::with(&[("p", LAYERED), ("staff", STAFF)]);
    let dot = r#"digraph {
  node [shape=box]
  subgraph cluster0 { label="Stratum 0"
    n0 [label="Every ill clerk is absent.\np:1"]
  }
  subgraph cluster1 { label="Stratum 1"
    n1 [label="Every clerk that is not provably absent\nis available.\np:2"]
    n2 [label="Every available clerk says \"<hi>\".\np:3"]
  }
  n0 -> n1 [label="absent" style=dashed color=red]
  n1 -> n2 [label="available"]
}
"#;
    assert_eq!(folder.output(&["graph", "p", "staff"]), dot);
    let mermaid = folder.output(&["graph", "p", "staff", "--format", "mermaid"]);
    assert!(mermaid.contains("says #34;#60;hi#62;#34;."), "{mermaid}");
    assert!(mermaid.ends_with("  n0 -.->|\"absent\"| n1\n  n1 -->|\"available\"| n2\n"));
}

#[test]
fn a_proof_draws_a_shared_premise_once() {
    let text = "Ann is a clerk. Every clerk waits. Every clerk that waits is idle.";
    let folder = Folder::with(&[("p", text)]);
    let wanted = "flowchart TD\n    n0[\"Ann is a clerk.<br>p:1\"]\n    n1[\"Ann waits.<br>p:1\"]\n    \
                  n2[\"Ann is idle.<br>p:1\"]\n  n0 --> n1\n  n0 --> n2\n  n1 --> n2\n";
    let arguments = ["graph", "p", "-q", "Is Ann idle?", "--format", "mermaid"];
    assert_eq!(folder.output(&arguments), wanted);
}

#[test]
fn among_many_edits_each_conclusion_has_its_own_cause() {
    let version = |rate: usize, last: &str| {
        let rule =
            |n| format!("If Box{n} waits then the rate of Box{n} is {rate}. Box{n} waits.\n");
        String::from_iter((0..30).map(rule)) + last
    };
    let both = "Every clerk is calm.\nEvery calm clerk that is ill is brave.\n";
    let printed = diff(&version(1, ""), &version(2, both));
    for n in 0..30 {
        let effects =
            format!("Box{n} is 2.\n  - The rate of Box{n} is 1.\n  + The rate of Box{n} is 2.\n\n");
        assert!(printed.contains(&effects), "{printed}");
    }
    assert!(
        printed.contains("is brave.\n  + Bob is brave.\n"),
        "{printed}"
    );
}

#[test]
fn an_extension_may_be_in_capitals() {
    let folder = Folder::with(&[
        ("ACEC.TOML", "files = ['p.ace']"),
        ("p.ace", "Ann waits."),
        ("P.TEST.ACE", "Case: Ann\nDoes Ann wait? Yes."),
    ]);
    assert_eq!(
        folder.output(&["query", "ACEC.TOML", "-q", "Who waits?"]),
        "Ann waits.\n"
    );
    assert!(
        folder
            .output(&["test", "p.ace", "P.TEST.ACE"])
            .contains("1 passed")
    );
}
