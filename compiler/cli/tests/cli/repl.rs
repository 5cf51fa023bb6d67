//! `acec repl`, fed from a pipe.

use crate::Folder;

#[test]
fn a_session_can_be_undone_saved_and_loaded() {
    let folder = Folder::with(&[]);
    let script = "\
Every clerk
  is busy.
Ann is a clerk. Bob is a clerk.
Cy is a clerk.
Is Cy busy?
:undo
Is Cy busy?
:retract Ann is a clerk.
Who is busy?
:why
:save kept.ace
:quit
Who waits?
";
    let wanted = "\
Yes. Cy is busy.
It is not provable that Cy is busy.
Bob is busy.
Bob is busy.

Bob is busy.  [<entry 1>:1]
│  by: Every clerk is busy.
└─ Bob is a clerk.  [<entry 2>:1]
";
    let run = folder.feed(&["repl"], script);
    assert_eq!((run.code, run.out.as_str()), (0, wanted));
    assert!(run.err.contains("Ann is busy"), "{}", run.err);
    assert_eq!(
        folder.feed(&["repl"], ":load kept.ace\nWho is busy?").out,
        "Bob is busy.\n"
    );
}

#[test]
fn a_session_outlives_its_errors() {
    let run = Folder::with(&[]).feed(
        &["repl"],
        "Ann the waits.\nAnn is\n\n:undo\n:frobnicate\n:load\nAnn waits.\nWho waits?",
    );
    assert_eq!((run.code, run.out.as_str()), (2, "Ann waits.\n"));
    assert_eq!(run.err.matches("error[").count(), 5, "{}", run.err);
}

#[test]
fn help_and_why_need_no_colon() {
    let run = Folder::with(&[]).feed(
        &["repl"],
        "help\nAnn waits.\nWho waits?\nWhy?\nexit\nWho waits?\n",
    );
    assert_eq!(run.code, 0, "{}", run.err);
    assert!(run.out.starts_with(":why"), "{}", run.out);
    assert!(
        run.out.ends_with("\nAnn waits.  [<entry 2>:1]\n"),
        "{}",
        run.out
    );
}
