//! Long tables in a store, which it keeps packed.

use acec_reasoner::data::Table;
use acec_reasoner::{BlockId, Change, KnowledgeBase, Report, Status};

use crate::store::{add, loaded, new_store};
use crate::{ace, ask, ids, said};

const RULES: &str = "Every order whose weight is more than 2 kg is heavy. No heavy order is free.";
/// It has a key, a column with few values, gaps, two units, a fixed value and two statements of one shape.
const TEMPLATE: &str = "Order-{{1}} is an order. The weight of Order-{{1}} is {{2}}. {{3}} is a clerk and signs Order-{{1}}.
    {{4}} is a clerk. The owner of Order-{{1}} is Shop.";

fn orders(count: usize) -> Change {
    let row = |n: usize| {
        let weight = ["3 kg", "500 g", "", "3000 g"][n % 4];
        format!("{n},{weight},Clerk{},Clerk{}\n", n % 7, n % 9)
    };
    let rows = String::from_iter((0..count).chain([5]).map(row));
    Change::new().add_table(Table::decode("orders.csv", rows.into(), TEMPLATE).unwrap())
}

#[test]
fn a_packed_table_agrees_with_memory() {
    let (_folder, store) = new_store();
    let mut memory = KnowledgeBase::default();
    for change in [|| Change::new().add_document(ace(RULES)), || orders(1200)] {
        store.change(change()).unwrap();
        memory.change(change()).unwrap();
    }
    assert_eq!(store.blocks().unwrap()[1].statements, 3 * 1200 + 900 + 9);
    let stored = loaded(&store);
    for question in [
        "Who is a clerk?",
        "What is the weight of Order-5?",
        "What is the weight of Order-6?",
        "Who signs Order-1199?",
        "Does Clerk3 sign Order-10?",
        "Does Clerk4 sign Order-10?",
        "What is the owner of Order-7?",
        "Is Ann the owner of Order-7?",
        "How many orders does Clerk2 sign?",
        "How many orders are heavy?",
        "The weight of how many orders is 3 kg?",
    ] {
        assert_eq!(ask(&stored, question), ask(&memory, question), "{question}");
    }
    let proof = stored.why("Is Order-1196 heavy?").unwrap();
    assert!(proof.reasons()[0].to_string().contains("[orders.csv:1197]"));
    assert!(proof.counters().stored_rows < 10);
}

#[test]
fn a_packed_fact_is_retracted_like_any_other() {
    let (_folder, store) = new_store();
    add(&store, RULES);
    store.change(orders(1200)).unwrap();
    let retraction = || {
        Change::new().retract(ace(
            "Order-4 is an order. Order-5 is an order. Clerk3 is a clerk.",
        ))
    };
    assert!(said(store.change(retraction()).unwrap().diagnostics()).contains("Order-4 is heavy"));
    assert_eq!(
        ids(store.change(retraction()).unwrap().diagnostics()).len(),
        3
    );
    assert_eq!(ask(&loaded(&store), "How many orders are there?"), "1198");
    assert_eq!(ask(&loaded(&store), "Is Order-5 an order?"), "not-provable");
    assert_eq!(ask(&loaded(&store), "How many clerks are there?"), "8");
    assert_eq!(
        add(&store, "Order-8 is free.").status(),
        Status::Contradiction
    );
    store
        .change(Change::new().remove_block(BlockId::from(2)))
        .unwrap();
    assert_eq!(store.load().unwrap().1.status(), Status::Accepted);
    assert_eq!(ask(&loaded(&store), "Who is a clerk?"), "");
}

#[test]
fn a_long_table_takes_little_more_room_than_its_file_and_its_replacement_none() {
    let (folder, store) = new_store();
    let size = || folder.path().join("kb.db").metadata().unwrap().len();
    add(&store, RULES);
    let empty = size();
    store.change(orders(2000)).unwrap();
    let full = size();
    assert!(full - empty < 2000 * 120, "{empty} {full}");
    let report: Report = store.replace(orders(1999)).unwrap();
    assert!(
        said(report.diagnostics()).contains("`Order-1999 is heavy`"),
        "{report:?}"
    );
    assert!(size() <= full + 8192);
}

#[test]
fn removing_very_many_rows_reads_only_what_the_checks_need() {
    let (_folder, store) = new_store();
    add(
        &store,
        "Every clerk that does not provably sign Order-1 is idle. No idle clerk is paid. Clerk1 is paid.",
    );
    store.change(orders(15_000)).unwrap();
    add(&store, "Clerk1 is a clerk.");
    let mut knowledge = loaded(&store);
    let report = knowledge
        .change(Change::new().remove_block(BlockId::from(2)))
        .unwrap();
    assert_eq!(report.status(), Status::Contradiction);
    assert!(
        knowledge.counters().stored_rows < 31_000,
        "{:?}",
        knowledge.counters()
    );
}
