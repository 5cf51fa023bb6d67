//! Input past each limit of the manual is refused, within caps that the system sets on the process.

use std::process::Command;

use crate::{Folder, Run};

/// Many times what a debug build needs, so that only a missing check can pass them.
const CAPS: &str = "ulimit -v 2097152 && ulimit -t 60";

/// A command, and the file that it is given.
struct Input {
    arguments: &'static [&'static str],
    file: &'static str,
    text: String,
}

fn input(arguments: &'static [&'static str], file: &'static str, text: String) -> Input {
    Input {
        arguments,
        file,
        text,
    }
}

// Each of these puts its text on the second line.

fn ace(text: String) -> Input {
    input(&["check"], "a.ace", format!("Ann waits.\n{text}"))
}

fn lexicon(text: String) -> Input {
    input(&["check"], "a.ulex", format!("% Words\n{text}"))
}

fn drs(conditions: String) -> Input {
    input(&["check"], "a.drs", format!("drs([],\n[{conditions}])"))
}

fn datalog(text: String) -> Input {
    input(&["run"], "a.dl", format!("b(1).\n{text} .printsize a"))
}

fn json(record: String) -> Input {
    let arguments = &["check", "--as", "{{a.b}} owns {{a.c}}.", "--data"];
    input(arguments, "a.json", format!("[\n{record}]"))
}

/// Copies of `piece`, each with its number for `#`.
fn each(piece: &str, count: usize, between: &str) -> String {
    let pieces = (0..count).map(|number| piece.replace('#', &number.to_string()));
    Vec::from_iter(pieces).join(between)
}

fn nested(before: &str, core: &str, after: &str, depth: usize) -> String {
    [&before.repeat(depth), core, &after.repeat(depth)].concat()
}

fn capped(folder: &Folder, arguments: &[&str], input: &str) -> Run {
    let mut command = Command::new("sh");
    // The shell stays, so that a signal for passing a cap becomes an exit code.
    command.args(["-c", &format!("{CAPS} && \"$@\"; exit $?"), "sh"]);
    command.arg(env!("CARGO_BIN_EXE_acec")).args(arguments);
    Run::of(folder.prepare(&mut command), input.as_bytes())
}

fn run_capped(input: &Input) -> Run {
    let folder = Folder::with(&[(input.file, &input.text)]);
    capped(&folder, &[input.arguments, &[input.file]].concat(), "")
}

/// Each input must end with this code, and with an error on its second line that says the words.
#[track_caller]
fn check<const N: usize>(code: i32, id: &str, cases: [(&str, Input); N]) {
    let failures = cases.iter().filter_map(|(words, input)| {
        let run = run_capped(input);
        let error = run.err.split_once(&format!("error[{id}]: "));
        let head = Vec::from_iter(error.map_or("", |it| it.1).lines().take(2)).concat();
        let place = format!("{}:2:", input.file);
        let is_refused = run.code == code && head.contains(words) && head.contains(&place);
        (!is_refused).then(|| format!("{words}: exit {}\n{:.600}", run.code, run.err))
    });
    let failures = Vec::from_iter(failures);
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
#[rustfmt::skip]
fn a_text_past_a_limit_is_refused() {
    let denied = each("a man X# knows a man Y#", 9, " and that ");
    check(5, "ace/limit", [
        ("4000 words", ace(format!("Ann waits{}.", " and waits".repeat(50_000)))),
        ("200 levels", ace(nested("it is false that ", "Ann waits.", "", 900))),
        ("200 levels", ace(format!("X = {}.", nested("[", "1", "]", 1900)))),
        ("too many ways", ace(format!("Ann v:signs a n:desk {}the.", "of a n:desk and a n:item ".repeat(100)))),
        ("200000 digits", ace(format!("The age of Ann is 0.{}.", "37".repeat(1_000_000)))),
        ("300 variables", ace(format!("If {} then Bob waits.", each("X# knows Y#", 200, " and ")))),
        ("nested conditions", ace(format!("If {}Ann waits then Bob waits.", "every man that knows ".repeat(40)))),
        ("negated alternatives", ace(format!("No man {}.", each("owns A# or owns B#", 40, ", and ")))),
        ("match a negation", ace(format!("It is false that {denied}. If it is false that {denied} then Bob waits."))),
        ("one preposition", ace(format!("Ann waits {}. If Ann waits {} then Bob waits.", each("in Hall#", 20, " "), each("in a hall", 10, " ")))),
        ("500 columns", ace(format!("Ann waits {}.", each("in Hall#", 1500, " ")))),
        ("`each of`", ace(format!("{} Ann waits.", each("each of Ann# and Bob# knows that", 40, " ")))),
        ("too large", ace("The age of Ann is 9 ^ 999999999999.".into())),
        ("too large", ace("If N is a size of Box then N * N is a size of Box. 2 is a size of Box.".into())),
        ("500 entries", lexicon(each("noun_sg(clerk#, clerk, human).", 20_000, " "))),
        ("500 entries", lexicon(each("noun_sg(clerk, clerk#, human).", 20_000, " "))),
        ("500 levels", drs(nested("-drs([],[", "", "])", 100_000))),
        ("500 levels", drs(nested("[", "", "]", 501))),
        ("exponent past 400", drs("formula(real(1e999999999),=,int(1))-1/1".into())),
        ("200000 digits", drs(format!("formula(real(0.{}),=,int(1))-1/1", "37".repeat(1_000_000)))),
    ]);
    check(1, "ace/too-ambiguous", [
        ("too many readings", ace(format!("Ann waits{}.", " and signs a form".repeat(900)))),
    ]);
}

#[test]
#[rustfmt::skip]
fn datalog_past_a_limit_is_refused() {
    let choices = |count| "(b(1); b(2)), ".repeat(count);
    let doubling = each("a(@list(x, x), # + 1) :- a(x, #).", 60, " ");
    check(5, "ace/limit", [
        ("100 deep", datalog(format!("a({}).", nested("(", "1", ")", 100_000)))),
        ("500 operators", datalog(format!("a({}1).", "1 + ".repeat(50_000)))),
        ("4096 alternatives", datalog(format!("a(1) :- {}b(1).", choices(100)))),
        ("2 MiB", datalog(format!("a(1) :- {}{}.", choices(12), each("b(#)", 10_000, ", ")))),
        ("2 MiB", datalog(format!("{} :- {}b(1).", each("a(#)", 10_000, ", "), choices(12)))),
        ("300 variables", datalog(format!("a(1) :- {}.", each("b(x#)", 10_000, ", ")))),
        ("500 columns", datalog(format!("a({}).", each("#", 50_000, ", ")))),
        ("500 columns", datalog(format!(".decl a({}) .input a", each("x#: number", 50_000, ", ")))),
        ("200000 digits", datalog(format!("a(0.{}).", "37".repeat(1_000_000)))),
        ("too large", datalog("a(@text(\"ab\")). a(@concatenate(x, x)) :- a(x).".into())),
        ("too large", datalog(format!("a(1, 0). {doubling}"))),
        ("too deeply nested", datalog("a(1). a(@list(x)) :- a(x).".into())),
        ("past 1000", Input { arguments: &["run", "--max-facts", "1000"], ..datalog("a(1). a(x + 1) :- a(x).".into()) }),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_table_past_a_limit_is_refused() {
    let numbers = |count| each("#", count, ",");
    let record = |count| format!(r#"{{"b": [{0}], "c": [{0}]}}"#, numbers(count));
    check(2, "ace/malformed-table", [
        ("nested too deeply", json(format!(r#"{{"a": {}}}"#, nested("[", "1", "]", 100_000)))),
        ("a million", json(format!(r#"{{"a": {}}}"#, record(20_000)))),
        ("a million", json(format!(r#"{{"a": [{}]}}"#, each(&record(100), 5000, ",")))),
    ]);
    #[cfg(feature = "store")]
    check(2, "ace/malformed-table", [
        ("64 MiB", input(&["kb", "import-wikidata", "a.db"], "dump.json", format!("[\n{}", "[".repeat(65 << 20)))),
    ]);
}

#[test]
fn a_fact_file_with_too_long_a_number_is_refused() {
    let facts = format!("1\n{}\n", "7".repeat(1 << 20));
    let program = ".decl a(x: number) .input a";
    let folder = Folder::with(&[("a.dl", program), ("a.facts", &facts)]);
    let run = capped(&folder, &["run", "a.dl"], "");
    let refusal = "error[datalog/facts]: this number has too many digits";
    let is_refused = run.err.starts_with(refusal) && run.err.contains("a.facts:2:1");
    assert!(run.code == 2 && is_refused, "{:.600}", run.err);
}

#[test]
#[cfg(feature = "xlsx")]
fn a_far_cell_of_a_workbook_takes_no_memory() {
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../reasoner/tests/fixtures/far-cell.xlsx"
    );
    let run = capped(
        &Folder::with(&[]),
        &["check", "--as", "{{a}} waits.", "--data", file],
        "",
    );
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn a_request_that_nests_too_deeply_fails_alone() {
    let deep = nested("[", "", "]", 10_000);
    let requests = format!("{{\"id\": {deep}}}\n{{\"text\": \"Ann waits.\"}}\n");
    let run = capped(&Folder::with(&[]), &["parse", "--batch"], &requests);
    let replies = Vec::from_iter(run.out.lines());
    assert_eq!((run.code, replies.len()), (0, 2));
    assert!(replies[0].contains("ace/usage") && replies[0].contains("recursion limit"));
    assert!(replies[1].contains("accepted"));
}

#[test]
fn a_project_or_a_compiled_program_that_nests_too_deeply_is_refused() {
    let deep = nested("[", "", "]", 100_000);
    let project = input(&["check"], "a.toml", format!("\nfiles = {deep}"));
    check(2, "ace/usage", [("recursion", project)]);

    let program = format!(r#"{{"format": "acec-program", "version": 1, "blocks": [{{"a": {deep}"#);
    let program = input(&["check"], "a.json", program + "}]}");
    let run = run_capped(&program);
    let refusal = "error[ace/format]: `a.json` is damaged: recursion limit exceeded at line 1";
    assert!(run.code == 2 && run.err.contains(refusal), "{run:?}");
}

/// To scan the rest of the file again from each line would pass the cap on time.
#[test]
#[rustfmt::skip]
fn what_is_never_closed_is_scanned_once() {
    check(1, "ace/ulex-entry", [
        ("not a lexicon entry", lexicon("/*\n".repeat(100_000))),
        ("not a lexicon entry", lexicon("a(/*\n".repeat(100_000) + "*/")),
        ("not a lexicon entry", lexicon(":-\n".repeat(100_000))),
        ("not a lexicon entry", lexicon(format!(":- '{}", "\\'".repeat(100_000)))),
    ]);
}

#[test]
fn a_flood_of_one_error_is_cut_short() {
    let run = run_capped(&ace("~".repeat(20_000) + "."));
    assert_eq!(run.code, 1);
    assert_eq!(run.err.matches("error[ace/char]").count(), 100);
    assert!(run.err.ends_with("… and 19900 more of `ace/char`\n\n"));
}
