//! `acec run`

use std::collections::BTreeSet;

use crate::Folder;

const FERRIES: &str = "\
.decl ferry(from: symbol, to: symbol, minutes: number)
.input ferry
reach(a, b, m) :- ferry(a, b, m).
reach(a, c, m + n) :- reach(a, b, m), ferry(b, c, n).
.output reach
.printsize reach, ferry
";

fn ferries(rows: &str) -> Folder {
    Folder::with(&[("p.dl", FERRIES), ("in/ferry.facts", rows)])
}

#[test]
fn it_reads_fact_files_and_writes_sorted_results() {
    let folder = ferries("oban\tmull\t100\r\nmull\t\"iona\"\t-9\r\noban\tmull\t45");
    let sizes = folder.output(&["run", "p.dl", "-F", "in", "-D", "out/new"]);
    assert_eq!(sizes, "reach\t5\nferry\t3\n");
    let wanted = "mull\t\"iona\"\t-9\noban\t\"iona\"\t36\noban\t\"iona\"\t91\n\
                  oban\tmull\t45\noban\tmull\t100\n";
    assert_eq!(folder.read("out/new/reach.csv"), wanted.as_bytes());
}

#[test]
fn a_bad_row_has_its_file_line_and_column() {
    for (rows, place) in [
        ("a\tb\t1\né\tb\tsoon\n", "ferry.facts:2:5"),
        ("a\tb\t1\t2\n", "ferry.facts:1:"),
        ("a\tb\t1\n\na b 1\n", "ferry.facts:2:1"),
    ] {
        let run = ferries(rows).run(&["run", "p.dl", "-F", "in"]);
        assert_eq!((run.code, &*run.out), (2, ""));
        assert!(
            run.err.contains("datalog/facts") && run.err.contains(place),
            "{}",
            run.err
        );
    }
}

#[test]
fn each_kind_of_failure_has_its_exit_code() {
    for (program, code, words) in [
        ("p(1", 1, "datalog/syntax"),
        ("p(x).", 1, "datalog/unsafe"),
        ("p(1). .output q", 1, "datalog/undefined"),
        ("p(1). p(1, 2).", 1, "datalog/mismatch"),
        (FERRIES, 2, "ferry.facts"),
        ("p(cat(\"a\")).", 3, "datalog/unsupported"),
        ("p() :- !q(). q() :- p().", 3, "`p` needs all of `q`"),
        ("n(0).\nn(x + 1) :- n(x). .output n", 5, "p.dl:2:1"),
        ("n(2).\nn(x * x) :- n(x). .output n", 5, "too large"),
        ("n(0). p(1 / x) :- n(x). .output p", 0, "datalog/w-no-value"),
    ] {
        let run = Folder::with(&[("p.dl", program)]).run(&["run", "p.dl", "--max-facts", "1000"]);
        assert_eq!(run.code, code, "{program}: {}", run.err);
        assert!(run.err.contains(words), "{program}: {}", run.err);
    }
}

#[test]
fn a_relation_cannot_name_a_file_outside_the_directory() {
    let folder = Folder::with(&[("p.dl", "`../p`(1). .output `../p`")]);
    folder.output(&["run", "p.dl", "-D", "out"]);
    assert_eq!(folder.read("out/..%2Fp.csv"), b"1\n");
}

#[test]
fn stats_name_the_costliest_clause() {
    let run = ferries("a\tb\t1\nb\tc\t2\n").run(&["run", "p.dl", "-F", "in", "--stats"]);
    assert!(
        run.err.contains("  probes\n") && run.err.contains("p.dl:4: reach(a, c"),
        "{}",
        run.err
    );
}

#[test]
fn a_compiled_text_runs_to_the_answers_of_its_questions() {
    let text = "Ann is a clerk. Bob is a clerk. The wage of Ann is 10.5. The wage of Bob is 3. \
        Every clerk owns a car. \
        If the wage of a clerk X is N and N / 3 > 1 then X is rich. \
        Every clerk who is not provably rich waits.";
    let folder = Folder::with(&[("p.ace", text)]);
    folder.write("p.dl", folder.output(&["compile", "p.ace"]));
    folder.output(&["run", "p.dl"]);
    assert_eq!(folder.read("rich.csv"), b"Ann\n");
    assert_eq!(folder.read("wait.csv"), b"Bob\n");
    let cars = String::from_utf8(folder.read("car.csv")).unwrap();
    assert_eq!(BTreeSet::from_iter(cars.lines()).len(), 2);
}

#[test]
fn a_file_of_a_knowledge_base_has_no_input() {
    let run = ferries("").run(&["check", "p.dl"]);
    assert_eq!(run.code, 3, "{}", run.err);
}

#[test]
fn the_magic_pragma_is_ignored_and_a_witness_is_refused_by_name() {
    let run = |program| Folder::with(&[("p.dl", program)]).run(&["run", "p.dl"]);
    let magic = run(".pragma \"magic-transform\" \"*\"\na(1). .printsize a");
    assert_eq!((magic.code, magic.out.as_str()), (0, "a\t1\n"));
    assert_eq!(run(".pragma \"legacy\"\na(1).").code, 3);
    let witness = run("age(\"a\", 1). youngest(p, n) :- n = min x : { age(p, x) }.");
    assert_eq!(witness.code, 3);
    assert!(
        witness.err.contains("exports its row (the witness `p`)"),
        "{}",
        witness.err
    );
}
