//! Cancellation, time limits and the cap on memory. Time is counted in looks at a stopwatch.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use acec_reasoner::data::Table;
use acec_reasoner::{Cancellation, Change, Error, KnowledgeBase, Options, Status};

use crate::{ace, ask};

const RULES: &str = "If X follows Y then X trails Y. If X trails Y and Y follows Z then X trails Z. \
                     Every clerk waits. Ann is a clerk.";
const LENGTH: usize = 400;
/// It needs every pair of the queue.
const HEAVY: &str = "How many guests trail somebody?";

fn queue(options: Options) -> KnowledgeBase {
    let rows = (1..LENGTH).map(|at| format!("P{at},P{}\n", at + 1));
    let csv = format!("a,b\n{}", String::from_iter(rows));
    let table = Table::decode(
        "queue.csv",
        csv.into(),
        "{{a}} is a guest. {{a}} follows {{b}}.",
    )
    .unwrap();
    let mut knowledge = KnowledgeBase::new(options.threads(1));
    let change = Change::new().add_document(ace(RULES)).add_table(table);
    knowledge.change(change).unwrap();
    knowledge
}

#[track_caller]
fn assert_stopped<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.status(), Status::Limit);
    assert_eq!(error.diagnostics()[0].id(), "ace/limit");
    assert!(error.to_string().contains(cause), "{error}");
}

/// A stopwatch that advances by `step` seconds whenever it is read.
fn limited(step: &Arc<AtomicU64>) -> Options {
    let (step, now) = (Arc::clone(step), AtomicU64::new(0));
    let elapsed = move || Duration::from_secs(now.fetch_add(step.load(SeqCst), SeqCst));
    Options::new()
        .time_limit(Duration::from_secs(100))
        .stopwatch(elapsed)
}

#[test]
fn a_cancelled_call_changes_nothing() {
    let stop = Cancellation::new();
    let mut knowledge = queue(Options::new().cancellation(&stop));
    stop.cancel();
    assert_stopped(knowledge.ask(HEAVY), "cancel");
    assert_stopped(knowledge.why("Does Ann wait?"), "cancel");
    assert_stopped(knowledge.add(ace("Bob is a clerk.")), "cancel");
    assert_stopped(knowledge.check(), "cancel");
    stop.reset();
    assert_eq!(ask(&knowledge, HEAVY), (LENGTH - 1).to_string());
    assert_eq!(ask(&knowledge, "Who waits?"), "Ann");
}

#[test]
fn each_call_has_its_own_deadline() {
    let step = Arc::new(AtomicU64::new(0));
    let mut knowledge = queue(limited(&step));
    let prepared = knowledge.prepare("Who follows {{other}}?").unwrap();
    let given = knowledge.prepare_given("Does {{one}} wait?", "{{one}} is a clerk.");
    step.store(10, SeqCst);
    assert_stopped(knowledge.ask(HEAVY), "100");
    assert_stopped(knowledge.check(), "100");

    // Every deadline so far is past. None of them binds a later call.
    step.store(0, SeqCst);
    assert_eq!(
        prepared.answer(&["P2"]).unwrap().sentences(),
        ["p:P1 follows p:P2."]
    );
    assert_eq!(given.unwrap().verdict(&["Bob"]).unwrap().to_string(), "yes");
    assert!(knowledge.duties().unwrap().is_empty());
    assert!(knowledge.fires(&knowledge.rules()[0]).unwrap());
    assert_eq!(ask(&knowledge, HEAVY), (LENGTH - 1).to_string());
    knowledge.add(ace("Bob is a clerk.")).unwrap();
    assert_eq!(ask(&knowledge, "Who waits?"), "Ann; Bob");
}

#[test]
fn questions_under_a_time_limit_share_their_work() {
    let knowledge = queue(limited(&Arc::default()));
    knowledge.ask(HEAVY).unwrap();
    let after_one = knowledge.counters();
    assert!(after_one.new >= (LENGTH * (LENGTH - 1) / 2) as u64);
    knowledge.ask(HEAVY).unwrap();
    assert_eq!(knowledge.counters(), after_one);
}

#[test]
fn memory_is_capped_beside_the_number_of_facts() {
    let knowledge = queue(Options::new().max_facts(u64::MAX).max_memory(20_000));
    assert_stopped(knowledge.ask(HEAVY), "MiB");
    assert_eq!(ask(&knowledge, "Who waits?"), "Ann");
}

#[test]
fn a_slow_question_holds_up_no_other() {
    // The stopwatch parks the slow question inside its evaluation, until the other has its answer.
    let (is_armed, meeting) = (Arc::new(AtomicBool::new(false)), Arc::new(Barrier::new(2)));
    let (armed, parked, looks) = (
        Arc::clone(&is_armed),
        Arc::clone(&meeting),
        AtomicU64::new(0),
    );
    let stopwatch = move || {
        if armed.load(SeqCst) && looks.fetch_add(1, SeqCst) == 20 {
            parked.wait();
            parked.wait();
        }
        Duration::ZERO
    };
    let knowledge = queue(
        Options::new()
            .time_limit(Duration::MAX)
            .stopwatch(stopwatch),
    );
    let before = knowledge.counters();
    is_armed.store(true, SeqCst);
    std::thread::scope(|scope| {
        let slow = scope.spawn(|| ask(&knowledge, HEAVY));
        meeting.wait();
        let (meanwhile, quick) = (knowledge.counters(), ask(&knowledge, "Who waits?"));
        meeting.wait();
        assert_eq!(meanwhile, before, "the slow question was still at work");
        assert_eq!(quick, "Ann");
        assert_eq!(slow.join().unwrap(), (LENGTH - 1).to_string());
    });
}
