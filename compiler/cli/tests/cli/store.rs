//! `acec kb`, and what crashes, rival writers and a full disk do to a store.

use std::process::{Command, Stdio};
use std::time::Duration;

use acec_reasoner::{Options, Store};

use crate::{Folder, Run};

/// The facts in each block of the crash and concurrency tests.
const FACTS: u64 = 20;

/// Facts, which become rows, and a denial, which stays a text.
fn block(name: &str) -> String {
    let facts = (0..FACTS).map(|number| format!("Box-{name}-{number} is a box.\n"));
    facts.collect::<String>() + &format!("Box-{name}-0 is not empty.")
}

/// The number of blocks, each of which must be whole.
fn whole_blocks(folder: &Folder) -> u64 {
    let store = Store::open(folder.0.path().join("kb.db"), Options::new()).unwrap();
    let blocks = store.blocks().unwrap().len() as u64;
    let (knowledge, _) = store.load().unwrap();
    let count = |question| knowledge.ask(question).unwrap().count().unwrap();
    assert_eq!(count("How many boxes are there?"), blocks * FACTS);
    assert_eq!(count("How many boxes are not empty?"), blocks);
    blocks
}

#[test]
fn files_and_tables_are_added_replaced_and_retracted() {
    let folder = Folder::with(&[
        ("p.ace", "Every zub is busy."),
        ("p.ulex", "noun_sg(zub, zub, human)."),
        ("t.csv", "name\nAnn\nBob\n"),
    ]);
    let table = [
        "kb",
        "add",
        "kb.db",
        "--replace",
        "--data",
        "t.csv",
        "--as",
        "{{name}} is a zub.",
    ];
    let busy = || folder.output(&["query", "kb.db", "-q", "Who is busy?"]);
    folder.output(&["kb", "add", "kb.db", "p.ace"]);
    folder.output(&table);
    folder.write("t.csv", "name\nBob\nCy\n");
    let replaced = folder.run(&table);
    assert!(replaced.err.contains("Ann is busy"));
    assert!(replaced.err.contains("which had 2 statements of t.csv."));
    assert_eq!(busy(), "Bob is busy.\nCy is busy.\n");
    assert!(
        folder
            .feed(&["kb", "retract", "kb.db", "-"], "Cy is a zub.")
            .err
            .contains("Cy is busy")
    );
    assert_eq!(
        folder
            .feed(&["query", "kb.db", "-"], "Dee is a zub. Who is busy?")
            .out,
        "Bob is busy.\nDee is busy.\n"
    );
    assert_eq!(busy(), "Bob is busy.\n");

    let listed = folder
        .run(&["kb", "list", "kb.db", "--format", "json"])
        .json();
    let blocks: Vec<_> = listed["blocks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|block| format!("{} {}", block["id"], block["name"]))
        .collect();
    assert_eq!(blocks, ["1 \"p.ulex\"", "2 \"p.ace\"", "4 \"t.csv\""]);
    folder.output(&["kb", "retract", "kb.db", "--block", "2"]);
    assert_eq!(busy(), "No answer.\n");
}

#[test]
fn a_text_named_in_place_of_the_store_is_left_alone() {
    let text = "Ann waits. ".repeat(20);
    let folder = Folder::with(&[("a.ace", &text), ("b.ace", "Bob waits.")]);
    assert_eq!(folder.run(&["kb", "add", "a.ace", "b.ace"]).code, 2);
    assert_eq!(folder.read("a.ace"), text.as_bytes());
}

#[test]
fn a_killed_writer_leaves_each_block_whole_or_absent() {
    let folder = Folder::with(&[]);
    // The delay homes in on the moment of the commit, and a seeded generator scatters it.
    let (mut delay, mut random) = (Duration::from_millis(1), 1u32);
    let (mut kept, mut lost, mut present) = (0, 0, 0);
    for round in 0..200 {
        folder.write("block.ace", block(&round.to_string()));
        let mut writer = folder
            .command(&["kb", "add", "kb.db", "block.ace"])
            .spawn()
            .unwrap();
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        std::thread::sleep(delay.mul_f64(0.5 + f64::from(random) / f64::from(u32::MAX)));
        writer.kill().unwrap();
        let has_finished = writer.wait().unwrap().success();
        let now = if folder.0.path().join("kb.db").exists() {
            whole_blocks(&folder)
        } else {
            0
        };
        if now == present + 1 {
            (kept, delay) = (kept + 1, delay.mul_f64(0.7));
        } else {
            assert!(now == present && !has_finished);
            (lost, delay) = (lost + 1, delay.mul_f64(1.15));
        }
        present = now;
        if present == 5 {
            std::fs::remove_file(folder.0.path().join("kb.db")).unwrap();
            present = 0;
        }
    }
    assert!(kept >= 20 && lost >= 20, "{kept} kept, {lost} lost");
}

#[test]
fn writers_at_once_lose_nothing() {
    let folder = Folder::with(&[]);
    std::thread::scope(|scope| {
        for writer in ["A", "B", "C"] {
            let folder = &folder;
            scope.spawn(move || {
                for round in 0..5 {
                    let run = folder.feed(
                        &["kb", "add", "kb.db", "-"],
                        block(&format!("{writer}{round}")),
                    );
                    assert_eq!(run.code, 0, "{}", run.err);
                }
            });
        }
    });
    assert_eq!(whole_blocks(&folder), 15);
}

#[test]
fn a_full_disk_leaves_the_store_as_it_was() {
    let rows: String = (0..3000).map(|number| format!("Box-{number}\n")).collect();
    let folder = Folder::with(&[("first.ace", &block("A")), ("rows.facts", &rows)]);
    folder.output(&["kb", "add", "kb.db", "first.ace"]);
    let before = folder.read("kb.db");
    // A limit on the size of files makes writes fail as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 128; exec \"$0\" kb add kb.db --data rows.facts --as '{{1}} is a box.'";
    let mut limited = Command::new("sh");
    limited
        .args(["-c", script, env!("CARGO_BIN_EXE_acec")])
        .current_dir(folder.0.path());
    let run = Run::of(limited.stdin(Stdio::piped()).stderr(Stdio::piped()), b"");
    assert!(
        run.code == 2 && run.err.contains("the disk is full"),
        "{run:?}"
    );
    assert!(folder.read("kb.db") == before);
    assert_eq!(whole_blocks(&folder), 1);
}

#[test]
fn a_file_is_replaced_however_its_path_is_spelt() {
    let folder = Folder::with(&[("site/other/t.csv", "name\nZed\n")]);
    let root = folder.0.path();
    let add = |within: &str, store: &str, file: &str| {
        let arguments = [
            "kb",
            "add",
            store,
            "--replace",
            "--data",
            file,
            "--as",
            "{{name}} is a clerk.",
        ];
        let run = Run::of(
            folder.command(&arguments).current_dir(root.join(within)),
            b"",
        );
        assert_eq!(run.code, 0, "{}", run.err);
    };
    add("site", "kb.db", "other/t.csv");
    std::os::unix::fs::symlink("t.csv", root.join("site/link.csv")).unwrap();
    let whole = root.join("site/t.csv").display().to_string();
    for (round, (within, store, file)) in [
        ("site", "kb.db", "t.csv"),
        ("site", "kb.db", "./t.csv"),
        ("site/other", "../kb.db", "../t.csv"),
        ("", "site/kb.db", &whole),
        ("", "site/kb.db", "site/link.csv"),
    ]
    .into_iter()
    .enumerate()
    {
        folder.write("site/t.csv", format!("name\nAl{round}\n"));
        add(within, store, file);
        let clerks = folder.output(&["query", "site/kb.db", "-q", "Who is a clerk?"]);
        assert_eq!(clerks, format!("Al{round} is a clerk.\nZed is a clerk.\n"));
    }
    std::fs::rename(root.join("site"), root.join("moved")).unwrap();
    add("", "moved/kb.db", "moved/t.csv");
    assert_eq!(
        folder
            .output(&["kb", "list", "moved/kb.db"])
            .lines()
            .count(),
        2
    );
}
