//! Stores. Crashes and rival writers need processes, so the command's tests have those.

use acec_reasoner::data::Table;
use acec_reasoner::{
    BlockId, Change, Document, KnowledgeBase, Language, Options, Report, Status, Store,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use crate::{ace, ask, doubts, ids, said};

pub fn new_store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open_or_create(folder.path().join("kb.db"), Options::new()).unwrap();
    (folder, store)
}

/// An empty store with format version 1.
pub fn released_store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kb.db");
    std::fs::copy(
        crate::fixture("../../../../corpus/released/made/conflict.db"),
        &path,
    )
    .unwrap();
    let store = Store::open(path, Options::new()).unwrap();
    let blocks = store.blocks().unwrap().into_iter().map(|it| it.id);
    store
        .change(blocks.fold(Change::new(), Change::remove_block))
        .unwrap();
    (folder, store)
}

#[track_caller]
pub fn add(store: &Store, text: &str) -> Report {
    store
        .change(Change::new().add_document(ace(text)))
        .unwrap_or_else(|error| panic!("{error}"))
}

pub fn loaded(store: &Store) -> KnowledgeBase {
    store.load().unwrap().0
}

fn table(rows: String, template: &str) -> Change {
    Change::new().add_table(Table::decode("rows.csv", rows.into(), template).unwrap())
}

#[test]
fn a_block_keeps_its_source_and_proofs_cite_it() {
    let (_folder, store) = new_store();
    let text = "# Staff\nAnn is a clerk.\n\n  Every clerk whose age is\n at least 60 is senior. There is a desk.";
    add(&store, text);
    store
        .change(table(
            "name,age\nBob,30\nAnn,61\n".into(),
            "The age of {{name}} is {{age}}.",
        ))
        .unwrap();
    let blocks = store.blocks().unwrap();
    assert_eq!(
        blocks
            .iter()
            .map(|block| (&*block.name, block.statements))
            .collect::<Vec<_>>(),
        [("policy.ace", 3), ("rows.csv", 2)]
    );
    assert_eq!(store.source(blocks[0].id).unwrap(), text);
    let proof = loaded(&store).why("Is Ann senior?").unwrap().reasons()[0].to_string();
    for cited in [
        "[policy.ace:4]",
        "by: Every clerk whose age is at least 60 is senior.",
        "[policy.ace:2]",
        "[rows.csv:3]",
    ] {
        assert!(proof.contains(cited), "{cited} in {proof}");
    }
    let why_not = loaded(&store).why("Is Bob senior?").unwrap();
    assert!(!why_not.reasons().is_empty());
}

#[test]
fn a_later_vocabulary_cannot_change_a_block() {
    let (_folder, store) = new_store();
    let lexicon =
        |text| Change::new().add_document(Document::new(Language::Lexicon, "words.ulex", text));
    store
        .change(
            lexicon("noun_sg(boss, manager, human).")
                .add_document(ace("Ann is a boss. Every boss is busy.")),
        )
        .unwrap();
    store
        .change(lexicon("noun_sg(boss, stud, neutr).").add_document(ace("Knob is a boss.")))
        .unwrap();
    assert_eq!(ask(&loaded(&store), "Which manager is busy?"), "Ann");
    assert_eq!(ask(&loaded(&store), "What is a boss?"), "Knob");
}

#[test]
fn a_row_is_retracted_by_its_sentence_and_what_rested_on_it_is_named() {
    let (_folder, store) = new_store();
    add(&store, "Every clerk that manages somebody is senior.");
    store
        .change(table(
            "a,b\nAnn,Bob\nCy,Dee\n".into(),
            "{{a}} is a clerk. {{a}} manages {{b}}.",
        ))
        .unwrap();
    let report = store
        .change(Change::new().retract(ace("Bob is managed by Ann.")))
        .unwrap();
    assert!(
        said(report.diagnostics()).contains("Ann is senior"),
        "{report:?}"
    );
    assert_eq!(ask(&loaded(&store), "Who is senior?"), "Cy");
    assert_eq!(ask(&loaded(&store), "Who is a clerk?"), "Ann; Cy");
    store
        .change(Change::new().remove_block(BlockId::from(2)))
        .unwrap();
    assert_eq!(ask(&loaded(&store), "Who is a clerk?"), "");
    assert_eq!(add(&store, "Eve is a clerk.").blocks(), [BlockId::from(3)]);
}

#[test]
fn an_addition_names_the_conclusion_that_it_defeats() {
    let (_folder, store) = new_store();
    add(
        &store,
        "Ann is a clerk. Bob is a clerk. Cy is absent. Every clerk that is not provably absent is available.",
    );
    let report = add(&store, "Bob is absent.");
    assert_eq!(ids(report.diagnostics()), ["ace/w-naf-withdrawn"]);
    assert!(
        said(report.diagnostics()).contains("Bob is available")
            && !said(report.diagnostics()).contains("Ann")
    );
}

#[test]
fn a_contradiction_stands_until_it_is_retracted() {
    let (_folder, store) = new_store();
    add(&store, "No clerk is a robot. Ann is a clerk. Bob waits.");
    let denial = store.change(Change::new().add_document(ace("Bob does not wait.")));
    assert_eq!(denial.unwrap_err().status(), Status::Contradiction);
    assert_eq!(
        add(&store, "Ann is a robot.").status(),
        Status::Contradiction
    );
    assert_eq!(
        doubts(store.load().unwrap().1.diagnostics()),
        ["ace/contradiction-derived"]
    );
    store
        .change(Change::new().retract(ace("Ann is a robot.")))
        .unwrap();
    assert_eq!(store.load().unwrap().1.status(), Status::Accepted);
}

#[test]
fn a_name_keeps_its_first_spelling() {
    let (_folder, store) = new_store();
    store
        .change(table("Ann Lee\n".into(), "{{1}} is a clerk."))
        .unwrap();
    add(&store, "Ann-Lee waits.");
    assert_eq!(ask(&loaded(&store), "Which clerk waits?"), "Ann Lee");
}

#[test]
fn a_loaded_store_sees_one_moment() {
    let (_folder, store) = new_store();
    add(&store, "Ann is a clerk.");
    let mut earlier = loaded(&store);
    add(&store, "Bob is a clerk.");
    assert_eq!(ask(&earlier, "Who is a clerk?"), "Ann");
    earlier.retract(ace("Ann is a clerk.")).unwrap();
    assert_eq!(ask(&earlier, "Who is a clerk?"), "");
    assert_eq!(ask(&loaded(&store), "Who is a clerk?"), "Ann; Bob");
}

#[test]
fn quantities_keep_the_units_of_rows_that_are_not_read() {
    let (_folder, store) = new_store();
    add(
        &store,
        "The weight of Box is 2 kg. The weight of Pin is 5 g.",
    );
    assert_eq!(ask(&loaded(&store), "What is the weight of Box?"), "2000 g");
}

#[test]
fn the_work_for_one_name_does_not_grow_with_the_store() {
    let work = |users: usize| {
        let (_folder, store) = new_store();
        add(&store, "If a user joins a team that opens a room and the user is not provably barred then the user enters the room.
            No user is a team. Hall is a room. Team-0 opens Hall. User-1 is barred.");
        let rows = (0..users).map(|n| format!("User-{n},Team-{}\n", n % 7));
        store
            .change(table(
                rows.collect(),
                "{{1}} is a user. {{2}} is a team. {{1}} joins {{2}}.",
            ))
            .unwrap();
        let mut knowledge = loaded(&store);
        knowledge
            .add(ace("Zed is a user. Zed joins Team-0. User-7 is barred."))
            .unwrap();
        let answer = knowledge.ask("Which room does Zed enter?").unwrap();
        assert_eq!(answer.sentences().len(), 1);
        (knowledge.counters(), answer.counters())
    };
    let small = work(20);
    assert!(small.1.stored_rows > 0);
    assert_eq!(work(2000), small);
}

#[test]
fn a_question_that_outgrows_the_walk_reads_whole_relations() {
    let (_folder, store) = new_store();
    add(
        &store,
        "If there is a clerk X and there is a clerk Y then X greets Y.
        If a clerk X greets a clerk Y and X is not provably absent then Y is glad.
        Every glad clerk that is not provably absent is present. Clerk-7 is absent. Zed is absent.",
    );
    store
        .change(table(
            (0..500).map(|n| format!("Clerk-{n}\n")).collect(),
            "{{1}} is a clerk.",
        ))
        .unwrap();
    let answer = loaded(&store).ask("How many clerks are present?").unwrap();
    // Nothing asks whether Zed is absent, so only reading the whole relation finds that row.
    assert_eq!(
        (answer.count(), answer.counters().stored_rows),
        (Some(499), 502)
    );
}

#[test]
fn a_damaged_newer_or_foreign_file_is_an_error_and_is_left_as_it_was() {
    let (folder, store) = new_store();
    add(&store, "Ann is a clerk. Every clerk waits.");
    let path = folder.path().join("kb.db");
    let sound = std::fs::read(&path).unwrap();
    let with = |range: std::ops::Range<usize>, byte| {
        let mut bytes = sound.clone();
        bytes[range].fill(byte);
        bytes
    };
    for (bytes, cause) in [
        (with(63..64, 4), "has format version 4"),
        (with(63..64, 2), "is damaged"),
        (with(68..72, 0), "not a store of acec's"),
        (with(0..16, b'x'), "is not a store"),
        (with(4096..sound.len(), 0xff), "is damaged"),
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        for error in [
            store
                .change(Change::new().add_document(ace("Bob waits.")))
                .unwrap_err(),
            store.load().unwrap_err(),
        ] {
            assert_eq!(ids(error.diagnostics()), ["ace/format"]);
            assert!(error.to_string().contains(cause), "{error}");
        }
        assert!(std::fs::read(&path).unwrap() == bytes, "{cause}");
    }
}

const RULES: [&str; 9] = [
    "If X manages Y then X leads Y.",
    "If X leads Y and Y manages Z then X leads Z.",
    "Every clerk that does not provably lead a clerk is junior.",
    "Every clerk that manages at least 2 clerks is busy.",
    "If there is a clerk X and every clerk that X manages is junior then X is calm.",
    "If the age of a clerk is A and A + 1 > 3 then the clerk is senior.",
    "No junior clerk is busy. No senior clerk manages Ann.",
    "Every senior clerk owns a desk.",
    "Ann and Bob manage Cy.",
];
const QUESTIONS: [&str; 12] = [
    "Who does Ann lead?",
    "Who leads Bob?",
    "Who does not provably manage Ann?",
    "Who manages at most 1 clerk?",
    "Who is junior?",
    "Is Cy junior?",
    "Is Ann busy?",
    "Is Bob calm?",
    "Does Dee manage Ann?",
    "Does Bob own a desk?",
    "How many clerks are senior?",
    "Is every clerk junior?",
];

fn sentence() -> impl Strategy<Value = String> {
    let name = || prop::sample::select(&["Ann", "Bob", "Cy", "Dee"][..]);
    prop_oneof![
        2 => name().prop_map(|a| format!("{a} is a clerk.")),
        3 => (name(), name()).prop_map(|(a, b)| format!("{a} manages {b}.")),
        1 => (name(), 1..5).prop_map(|(a, age)| format!("An age of {a} is {age}.")),
        3 => prop::sample::select(&RULES[..]).prop_map(str::to_owned),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// A knowledge base in memory is the slow twin of a store, which reads only some of its rows.
    #[test]
    fn a_store_agrees_with_memory(steps in prop::collection::vec((prop::collection::vec(sentence(), 1..8), 0..4), 2..6)) {
        let (_folder, store) = new_store();
        let mut memory = KnowledgeBase::default();
        for (sentences, kind) in steps {
            let document = ace(&sentences.join("\n\n"));
            let change = || if kind == 0 { Change::new().retract(document.clone()) } else { Change::new().add_document(document.clone()) };
            let told = |report: Report| {
                let is_news = |id: &&str| id.contains("naf-withdrawn") || id.contains("contradiction") || id.contains("not-stated");
                ids(report.diagnostics()).into_iter().filter(is_news).map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
            };
            prop_assert_eq!(store.change(change()).map(told).ok(), memory.change(change()).map(told).ok());
        }
        let stored = loaded(&store);
        for question in QUESTIONS {
            prop_assert_eq!(ask(&stored, question), ask(&memory, question), "{}", question);
        }
    }
}
