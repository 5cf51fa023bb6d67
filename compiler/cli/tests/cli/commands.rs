//! `query`, `check`, `compile` and `explain`.

use serde_json::json;

use crate::{Folder, Run};

const POLICY: &str = "Every clerk that is not provably absent is available.\nAnn is a clerk. Bob is a clerk.\nBob is absent.\n";

fn policy() -> Folder {
    Folder::with(&[("p.ace", POLICY)])
}

#[test]
fn the_questions_of_the_files_come_before_each_q() {
    let run = policy().feed(
        &[
            "query",
            "p.ace",
            "-",
            "-q",
            "Is Bob available?",
            "-q",
            "Who sleeps?",
        ],
        "Who is a clerk? Is Ann available?",
    );
    let wanted = "\
> Who is a clerk?
Ann is a clerk.
Bob is a clerk.

> Is Ann available?
Yes. Ann is available.

> Is Bob available?
It is not provable that Bob is available.

> Who sleeps?
No answer.
";
    assert_eq!((run.code, run.out.as_str()), (0, wanted));
}

#[test]
fn a_proof_is_a_tree_in_text_and_in_json() {
    let wanted = "\
Yes. Ann is available.

Ann is available.  [p.ace:1]
│  by: Every clerk that is not provably absent is available.
├─ Ann is a clerk.  [p.ace:2]
└─ It is not provable that Ann is absent.
";
    let arguments = ["query", "p.ace", "-q", "Is Ann available?", "--why"];
    assert_eq!(policy().output(&arguments), wanted);
    let reply = policy()
        .run(&[&arguments[..], &["--format", "json", "--stats"]].concat())
        .json();
    let step = &reply["answers"][0]["why"][0]["because"][0];
    assert_eq!(
        json!([
            step["statement"],
            step["file"],
            step["line"],
            step["because"]
        ]),
        json!(["Ann is a clerk.", "p.ace", 2, []])
    );
    assert!(reply["counters"]["probes"].as_u64().unwrap() > 0);
    assert_eq!(reply["costs"][0]["line"], 1);
}

#[test]
fn each_kind_of_failure_has_its_exit_code_and_status() {
    let runaway =
        "1 is a size of Box. If N is a size of Box and M = N + 1 then M is a size of Box.";
    for (text, code, status, id) in [
        ("Ann clerk a is.", 1, "rejected", "ace/syntax"),
        ("Ann waits or sleeps.", 3, "refused", "ace/unsupported"),
        (
            "Ann waits. Ann does not wait.",
            4,
            "contradiction",
            "ace/contradiction",
        ),
        (runaway, 5, "limit", "ace/limit"),
    ] {
        let run = policy().feed(
            &["check", "-", "--format", "json", "--max-facts", "1000"],
            text,
        );
        let reply = run.json();
        let error = reply["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .find(|d| d["class"] == "error")
            .unwrap();
        assert_eq!(
            json!([
                run.code,
                reply["status"],
                error["id"],
                error["file"],
                error["line"]
            ]),
            json!([code, status, id, "<stdin>", 1])
        );
    }
    let missing = policy().run(&["query", "p.ace", "gone.ace", "--format", "json"]);
    assert_eq!(
        json!([missing.code, missing.json()["diagnostics"][0]["file"]]),
        json!([2, "gone.ace"])
    );
    for arguments in [
        &["query"][..],
        &["query", "p.ace", "--today", "soon"],
        &["query", "p.ace", "--data", "p.ace"],
        &["explain", "nothing"],
    ] {
        assert_eq!(policy().run(arguments).code, 2, "{arguments:?}");
    }
}

#[test]
fn a_bad_question_fails_alone_and_a_contradiction_still_answers() {
    let run = policy().run(&["query", "p.ace", "-q", "Who the?", "-q", "Who is absent?"]);
    assert_eq!(
        (run.code, run.out.as_str()),
        (1, "> Who is absent?\nBob is absent.\n")
    );
    let run = policy().feed(
        &["query", "p.ace", "-", "-q", "Who is absent?"],
        "No clerk is absent.",
    );
    assert_eq!(
        (run.code, run.out.as_str()),
        (4, "Bob is absent. (contradictory: it is also denied)\n")
    );
}

#[test]
fn a_diagnostic_quotes_its_line_and_has_colour_only_when_asked() {
    let folder = Folder::with(&[("t.csv", "name,age\nAnn,3\nZoë,4,5\n")]);
    let arguments = ["check", "--data", "t.csv", "--as", "{{name}} waits."];
    let wanted = "\
error[ace/malformed-table]: this row has 3 fields, and should have 2
 --> t.csv:3:7
  |
3 | Zoë,4,5
  |       ^
  |
  = help: put quotes around a field that holds the delimiter

";
    assert_eq!(
        folder.run(&arguments),
        Run {
            code: 2,
            out: String::new(),
            err: wanted.to_owned()
        }
    );
    assert!(
        Run::of(folder.command(&arguments).env("CLICOLOR_FORCE", "1"), b"")
            .err
            .contains('\u{1b}')
    );
    assert_eq!(
        Run::of(
            folder
                .command(&arguments)
                .env("CLICOLOR_FORCE", "1")
                .env("NO_COLOR", "1"),
            b""
        )
        .err,
        wanted
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = policy();
    let mut child = folder
        .command(&["query", "-", "-q", "Who waits?"])
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"Ann waits.").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_lexicon_beside_a_text_is_loaded_and_an_emitted_one_pins_it() {
    let folder = Folder::with(&[("z.ace", "Every zub grobs. Ann is a zub.")]);
    assert_eq!(folder.run(&["check", "z.ace", "--deny-warnings"]).code, 1);
    let lexicon = folder.output(&["check", "z.ace", "--emit-lexicon"]);
    let utf16: Vec<u8> = format!("\u{feff}{}", lexicon.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    folder.write("z.ulex", utf16);
    assert_eq!(
        folder.output(&[
            "query",
            "z.ace",
            "--exact-lexicon",
            "--deny-warnings",
            "-q",
            "Who grobs?"
        ]),
        "Ann grobs.\n"
    );
}

#[test]
fn each_compiled_form_gives_the_same_model() {
    let folder = Folder::with(&[("p.ace", POLICY), ("more.csv", "name\nCy\n")]);
    let inputs = [
        "compile",
        "p.ace",
        "--data",
        "more.csv",
        "--as",
        "{{name}} is a clerk.",
    ];
    let datalog = folder.output(&inputs);
    assert!(
        datalog.contains(
            "// p.ace:1: Every clerk that is not provably absent is available.\navailable("
        ),
        "{datalog}"
    );
    folder.write("p.dl", datalog);
    folder.output(&["run", "p.dl"]);
    assert_eq!(folder.read("available.csv"), b"Ann\nCy\n");
    folder.output(&[&inputs[..], &["-o", "p.json"]].concat());
    assert_eq!(
        folder.output(&["query", "p.json", "-q", "Who is available?"]),
        "Ann is available.\nCy is available.\n"
    );
    folder.write("p.drs", folder.output(&["parse", "p.ace"]));
    assert_eq!(
        folder.output(&["query", "p.drs", "-q", "Who is available?"]),
        "Ann is available.\n"
    );
    assert!(
        folder
            .output(&["compile", "p.ace", "--emit", "asp"])
            .contains("not absent(")
    );
    assert_eq!(folder.run(&["compile", "p.ace", "-o", "./p.ace"]).code, 2);
    assert_eq!(folder.read("p.ace"), POLICY.as_bytes());
}

#[test]
fn the_nearest_project_names_the_inputs() {
    let project = r#"
        files = ["rules/p.ace"]
        use = ["kinship"]
        today = "2031-03-10"

        [[data]]
        file = "births.csv"
        as = "{{mother}} is a mother of {{child}}. The birthday of {{child}} is {{born}}."
        date-order = "dmy"
    "#;
    let folder = Folder::with(&[
        ("acec.toml", project),
        (
            "rules/p.ace",
            "If the birthday of somebody X is D and D > Today then X is expected.",
        ),
        (
            "births.csv",
            "mother,child,born\nAnn,Bob,01/04/2031\nAnn,Cy,04/01/2031\n",
        ),
    ]);
    let mut command = folder.command(&[
        "query",
        "-q",
        "Which sibling of Cy is expected?",
        "--format",
        "csv",
    ]);
    let run = Run::of(command.current_dir(folder.0.path().join("rules")), b"");
    assert_eq!(
        (run.out.as_str(), run.err.as_str()),
        (
            "question,answer\nWhich sibling of Cy is expected?,Bob\n",
            ""
        )
    );
    folder.write("acec.toml", "files = []\nlexicon = []");
    assert!(
        folder
            .run(&["check"])
            .err
            .contains("acec.toml:2:1: unknown field `lexicon`")
    );
}

#[test]
fn csv_answers_hold_no_formula() {
    let folder = Folder::with(&[("t.csv", "a,b\n=SUM(A1),-5\n@cmd,-2+3\n")]);
    let arguments = [
        "query",
        "--data",
        "t.csv",
        "--as",
        "{{a}} likes \"{{b}}\".",
        "--format",
        "csv",
        "-q",
        "Who likes what?",
        "-q",
        "Does Ann wait?",
    ];
    let wanted = "question,answer,answer 2\nWho likes what?,'=SUM(A1),-5\nWho likes what?,'@cmd,'-2+3\nDoes Ann wait?,not-provable,\n";
    assert_eq!(folder.output(&arguments), wanted);
}

#[test]
fn a_breached_duty_fails_the_check() {
    let text = "Every clerk must sign Pledge. Ann is a clerk. Bob is a clerk. Ann signs Pledge.";
    let run = policy().feed(&["check", "-", "--duties"], text);
    assert!(
        run.code == 1 && run.out.contains("Bob") && !run.out.contains("Ann"),
        "{run:?}"
    );
    assert_eq!(
        policy()
            .feed(
                &["check", "-", "--duties"],
                format!("{text} Bob signs Pledge.")
            )
            .code,
        0
    );
}

#[test]
fn explain_knows_messages_and_constructs() {
    assert!(
        policy()
            .output(&["explain", "syntax"])
            .starts_with("error[ace/syntax]\n")
    );
    assert!(
        policy()
            .output(&["explain", "naf/unstratified"])
            .contains("\nInstead:\n")
    );
}
