//! Stopping evaluation from outside, and what a database is worth afterwards.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use acec_engine::testing::{Choices, Shape, load, model, random_program, relations};
use acec_engine::{Cancellation, prove, search, try_prove, try_search};
use acec_engine::{Database, Error, Interrupt, Limit, MAX_RULE_VARIABLES, Program, Value};

use crate::program;
use crate::work::{fill, with_rules};

/// A limit that the engine itself never reaches in these tests.
const STOP: Limit = Limit::Facts(7);

/// Lets `polls` polls pass, and stops at each later one.
fn after_polls(polls: u64) -> Interrupt {
    let seen = Arc::new(AtomicU64::new(0));
    Interrupt::when(move || (seen.fetch_add(1, Relaxed) >= polls).then_some(STOP))
}

fn is_stopped<T>(outcome: &Result<T, Error>) -> bool {
    matches!(outcome, Err(Error::Limit { limit: STOP, .. }))
}

/// Planning a small rule polls once or twice, so a later poll comes from running it.
#[track_caller]
fn check_polls_while_running(mut db: Database) {
    db.set_interrupt(after_polls(20));
    assert!(
        is_stopped(&db.require(&["p".into()])),
        "{:?}",
        db.counters()
    );
    assert!(!db.is_computed("p"));
}

#[test]
fn a_recursion_of_small_rounds_is_stopped() {
    check_polls_while_running(with_rules("p(0). p(x + 1) :- p(x), x < 100000."));
}

#[test]
fn a_join_is_stopped_even_if_it_concludes_nothing() {
    for rule in [
        "p(x) :- n(x), n(y), x + y < 0.",
        "p(x) :- n(x), c = sum x * y : n(y), c < 0.",
        // Each turn intersects two large sets that have nothing in common.
        "p(x) :- e(x, y), f(x, y).",
    ] {
        let mut db = with_rules(rule);
        fill(&mut db, "n", (0..1000).map(|it| [it]));
        fill(&mut db, "e", (0..500_000).map(|it| [it / 1000, 2 * it]));
        fill(&mut db, "f", (0..500_000).map(|it| [it / 1000, 2 * it + 1]));
        check_polls_while_running(db);
    }
}

#[test]
fn the_threads_of_a_join_are_stopped() {
    let mut db = load(&program("n(0). p(x) :- n(x), n(y), x + y < 0."), 3).unwrap();
    fill(&mut db, "n", (0..3000).map(|it| [it]));
    check_polls_while_running(db);
}

#[test]
fn many_rules_that_need_no_plan_are_stopped() {
    let copy = |it| format!("c{}(x) :- c{it}(x).", it + 1);
    let copies: String = (0..3000).map(copy).collect();
    let mut db = load(&program(&format!("c0(1). {copies}")), 1).unwrap();
    db.set_interrupt(after_polls(2));
    assert!(is_stopped(&db.require(&["c3000".into()])));
    assert!(db.is_computed("c1") && !db.is_computed("c3000"));
}

#[test]
fn the_planning_of_a_long_rule_is_stopped() {
    let links = (1..MAX_RULE_VARIABLES).map(|it| format!("e(v{}, v{it})", it - 1));
    let rule = format!("e(1, 1). p(v0) :- {}.", Vec::from_iter(links).join(", "));
    let mut db = with_rules(&rule);
    db.set_interrupt(after_polls(3));
    assert!(is_stopped(&db.require(&["p".into()])));
    assert_eq!(db.counters().firings, 0);
}

#[test]
fn a_proof_and_a_search_are_stopped_only_when_they_are_tried() {
    let mut db = with_rules(
        "p(0). p(y) :- p(x), e(x, y). q(c) :- c = count : e(_, _). r(x) :- e(x, y), y < 0.",
    );
    fill(&mut db, "e", (0..2000).map(|it| [it, it + 1]));
    db.require(&["p".into(), "q".into()]).unwrap();
    let row = [Value::from(2000)];
    for relation in ["p", "q"] {
        let stops = (0..).take_while(|&polls| {
            db.set_interrupt(after_polls(polls));
            match try_prove(&db, relation, &row) {
                Ok(proof) => assert_eq!(
                    proof.unwrap().steps.len(),
                    2001 + 2000 * usize::from(relation == "p")
                ),
                Err(limit) => return limit == STOP,
            }
            false
        });
        assert!(stops.count() > 3, "{relation}");
    }
    db.set_interrupt(after_polls(1));
    let body = &db.rules_for("r").next().unwrap().body;
    assert_eq!(try_search(&db, body, &[None, None], 1).err(), Some(STOP));
    assert_eq!(
        search(&db, &body[..1], &[None, None], 5000).found.len(),
        2000
    );
    assert!(prove(&db, "p", &row).is_some());
}

#[test]
fn wherever_a_call_is_stopped_the_next_gives_the_right_model() {
    let (mut stopped_runs, mut stopped_changes) = (0, 0);
    for seed in 0..40 {
        let choices = &mut Choices::seeded(seed);
        let shape = Shape {
            domain: 6,
            rows: 12,
            connected: true,
        };
        let whole = random_program(choices, shape);
        let (names, none, mut part) = (relations(&whole), Program::default(), whole.clone());
        let rest = Program {
            facts: part.facts.extract_if(.., |_| choices.one_in(3)).collect(),
            rules: Vec::new(),
        };
        let plain = |it| model(&mut load(it, 1).unwrap(), &names);
        let (Ok(all), Ok(fewer)) = (plain(&whole), plain(&part)) else {
            continue;
        };
        for polls in [0, 1, 2, 3, 5, 8, 13] {
            let mut db = load(&whole, 1).unwrap();
            db.set_interrupt(after_polls(polls));
            stopped_runs += usize::from(is_stopped(&db.require(&names)));
            db.set_interrupt(Interrupt::default());
            assert_eq!(model(&mut db, &names).unwrap(), all, "seed {seed}");

            db.set_interrupt(after_polls(polls));
            let outcome = db.change(&none, &rest);
            db.set_interrupt(Interrupt::default());
            if is_stopped(&outcome) {
                stopped_changes += 1;
                assert_eq!(model(&mut db, &names).unwrap(), all, "seed {seed}");
                db.change(&none, &rest).unwrap();
            }
            assert_eq!(model(&mut db, &names).unwrap(), fewer, "seed {seed}");
        }
    }
    assert!(stopped_runs > 50 && stopped_changes > 50);
}

#[test]
fn a_clone_has_an_interrupt_of_its_own() {
    let mut db = with_rules("n(1). p(x) :- n(x).");
    let mut clone = db.clone();
    clone.set_interrupt(Interrupt::default().or(after_polls(9).or(after_polls(0))));
    assert!(is_stopped(&clone.clone().require(&["p".into()])));
    let outcome = clone.change(&program("n(2). q(x) :- n(x)."), &Program::default());
    assert!(is_stopped(&outcome) && clone.rules().count() == 1);
    assert_eq!(db.require(&["p".into()]), Ok(()));
}

#[test]
fn another_thread_cancels_an_endless_recursion() {
    let mut db = with_rules("p(0). p(x + 1) :- p(x). n(1). q(x) :- n(x).");
    let (cancellation, (polled, polls)) = (Cancellation::default(), std::sync::mpsc::channel());
    let announce = Interrupt::when(move || polled.send(()).ok().and(None));
    db.set_interrupt(Interrupt::on(cancellation.clone()).or(announce));
    let outcome = std::thread::scope(|scope| {
        let run = scope.spawn(|| db.require(&["p".into()]));
        assert_eq!(polls.iter().take(5).count(), 5);
        cancellation.cancel();
        run.join().unwrap()
    });
    assert_eq!(
        outcome.unwrap_err().to_string(),
        "a rule was running when evaluation was cancelled"
    );
    assert!(db.require(&["q".into()]).is_err());
    cancellation.reset();
    db.require(&["q".into()]).unwrap();
    assert_eq!((db.len("p"), db.len("q")), (1, 1));
}

#[test]
fn a_deadline_spans_calls_and_counts_from_when_it_was_set() {
    let mut db = with_rules("n(1). p(x) :- n(x). q(x) :- n(x).");
    let seconds = Arc::new(AtomicU64::new(100));
    let shown = Arc::clone(&seconds);
    let clock = move || Duration::from_secs(shown.load(Relaxed));
    db.set_interrupt(Interrupt::after(Duration::from_secs(2), clock.clone()));
    seconds.store(101, Relaxed);
    db.require(&["p".into()]).unwrap();
    seconds.store(102, Relaxed);
    assert_eq!(
        db.require(&["q".into()]).unwrap_err().to_string(),
        "a rule was running at the time limit of 2s"
    );
    db.set_interrupt(Interrupt::after(Duration::MAX, clock));
    db.require(&["q".into()]).unwrap();
    assert_eq!(db.len("q"), 1);
}
