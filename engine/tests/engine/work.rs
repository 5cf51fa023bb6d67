//! What evaluation costs, by its counters, and where it stops.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use acec_engine::testing::{Choices, Shape, load, model, random_program, relations};
use acec_engine::{Database, Error, Limit, MAX_RULE_VARIABLES, Origin, Program, Settings};

use crate::program;

pub fn fill<const ARITY: usize>(
    db: &mut Database,
    relation: &str,
    rows: impl Iterator<Item = [i64; ARITY]>,
) {
    let mut loader = db.loader(relation, ARITY, Origin(1000));
    rows.flatten().for_each(|cell| loader.push_integer(cell));
    loader.finish().unwrap();
}

/// `e` and `f` are binary, and `n` is unary.
pub fn with_rules(rules: &str) -> Database {
    let declarations =
        ".decl e(x: number, y: number) .decl f(x: number, y: number) .decl n(x: number)";
    load(&program(&format!("{rules} {declarations}")), 1).unwrap()
}

#[track_caller]
fn check(db: &mut Database, relation: &str, rows: usize, most_work: u64) {
    db.require(&[relation.into()]).unwrap();
    assert_eq!(db.len(relation), rows);
    assert!(db.counters().work() <= most_work, "{:?}", db.counters());
}

#[test]
fn a_total_per_group_is_linear_in_the_rows() {
    let mut db = with_rules("share(x, s) :- e(x, g), s = sum y : e(y, g).");
    fill(&mut db, "e", (0..6000).map(|it| [it, it % 3]));
    check(&mut db, "share", 6000, 40_000);
}

#[test]
fn a_cyclic_body_does_not_pay_for_the_paths_through_a_hub() {
    let mut db = with_rules("t(a, b, c) :- e(a, b), e(b, c), e(c, a).");
    fill(
        &mut db,
        "e",
        (1..=3000).flat_map(|it| [[0, it], [it, 0]]).chain([[1, 2]]),
    );
    check(&mut db, "t", 3, 40_000);
}

#[test]
fn a_long_body_does_not_walk_every_path() {
    let mut db = with_rules("p(a, g) :- e(a, b), e(b, c), e(c, d), e(d, h), e(h, i), e(i, g).");
    fill(&mut db, "e", (0..400).map(|it| [it / 20, it % 20]));
    check(&mut db, "p", 400, 100_000);
}

#[test]
fn a_recursive_count_pays_for_each_new_match_once() {
    // The links of a chain become ready one in each round, and the hub needs them all.
    let mut db = with_rules(
        "ready(1). ready(x) :- n(x), m = count : { e(x, y), ready(y) }, k = count : { e(x, y), n(y) }, m >= k.",
    );
    fill(&mut db, "n", (0..=2000).map(|it| [it]));
    fill(
        &mut db,
        "e",
        (1..=2000).flat_map(|it| [[0, it], [it + 1, it]]),
    );
    check(&mut db, "ready", 2001, 100_000);
}

#[test]
fn a_join_that_rules_share_is_made_once() {
    let work = |rules: i64| {
        let rule = |it| format!("p(x, z) :- e(x, y{it}), f(y{it}, z), x + z != {it}.");
        let mut db = with_rules(&(0..rules).map(rule).collect::<String>());
        fill(&mut db, "e", (0..4000).map(|it| [it % 10, it / 10]));
        fill(&mut db, "f", (0..4000).map(|it| [it / 10, it % 10]));
        db.require(&["p".into()]).unwrap();
        assert_eq!(db.len("p"), if rules == 1 { 99 } else { 100 });
        db.counters().work()
    };
    assert!(work(20) < 3 * work(1), "{} and {}", work(20), work(1));
}

#[test]
fn a_change_costs_no_more_in_a_larger_model() {
    let work = |rows: i64| {
        let mut db = with_rules(
            "r(x, y) :- e(x, y). r(x, z) :- r(x, y), e(y, z).
            lone(x) :- n(x), !r(x, _). far(x) :- n(x), c = count : r(x, _), c > 2.",
        );
        fill(&mut db, "n", (0..rows).map(|it| [it]));
        fill(
            &mut db,
            "e",
            (0..rows).filter(|it| it % 4 != 3).map(|it| [it, it + 1]),
        );
        db.require(&["lone".into(), "far".into()]).unwrap();
        let (before, none) = (db.counters(), Program::default());
        let (edge, rule) = (program("e(3, 4)."), program("e(x, 0) :- f(x, _). f(7, 7)."));
        db.change(&edge, &none).unwrap();
        assert_eq!(db.len("far") as i64, rows / 4 + 3);
        db.change(&rule, &edge).unwrap();
        assert_eq!(db.len("lone") as i64, rows / 4 - 1);
        (db.counters() - before).probes
    };
    assert!(
        work(20_000) <= 2 * work(400),
        "{} and {}",
        work(20_000),
        work(400)
    );
}

/// Large enough for bitmaps, radix nodes, threads and rewritten rules, which small programs lack.
#[test]
fn on_larger_data_threads_and_updates_agree_with_a_plain_run() {
    let cases = std::env::var("ACEC_CASES").map_or(10, |it| it.parse().expect("a number"));
    let mut compared = 0;
    for seed in 0..cases {
        let choices = &mut Choices::seeded(seed);
        let (domain, rows) = choices.pick(&[(40, 300), (300, 500)]);
        let whole = random_program(
            choices,
            Shape {
                domain,
                rows,
                connected: true,
            },
        );
        let names = relations(&whole);
        let run = |program: &Program, threads| {
            let settings = Settings {
                threads,
                ..Settings::default()
            };
            let mut db = Database::new(settings.with_max_facts(20_000));
            db.change(program, &Program::default()).unwrap();
            model(&mut db, &names).ok().map(|model| (model, db))
        };
        let mut part = whole.clone();
        let odds = choices.pick(&[3, 50]);
        let facts = part
            .facts
            .extract_if(.., |_| choices.one_in(odds))
            .collect();
        let (rest, none) = (
            Program {
                facts,
                rules: Vec::new(),
            },
            Program::default(),
        );
        let (Some((all, mut db)), Some((fewer, _))) = (run(&whole, 1), run(&part, 1)) else {
            continue;
        };
        let (shared, shared_db) = run(&whole, 3).unwrap();
        assert!(shared == all, "seed {seed}");
        assert_eq!(shared_db.counters(), db.counters(), "seed {seed}");
        db.change(&none, &rest).unwrap();
        assert!(model(&mut db, &names).unwrap() == fewer, "seed {seed}");
        db.change(&rest, &none).unwrap();
        assert!(model(&mut db, &names).unwrap() == all, "seed {seed}");
        compared += 1;
    }
    assert!(
        2 * compared > cases,
        "only {compared} were within the limit"
    );
}

/// The limit that stops `p`, and the number of the clause that is blamed.
fn stopped(text: &str, settings: Settings) -> (Limit, u64) {
    let mut db = Database::new(settings);
    db.change(&program(text), &Program::default()).unwrap();
    fill(&mut db, "n", (0..3000).map(|it| [it * 1000]));
    let Err(Error::Limit { origin, limit }) = db.require(&["p".into()]) else {
        panic!("it did not stop");
    };
    assert!(!db.is_computed("p") && db.len("p") <= 1);
    (limit, origin.0)
}

#[test]
fn each_runaway_stops_and_names_its_rule() {
    let small = Settings {
        max_memory: 1 << 20,
        max_open_work: 100_000,
        ..Settings::default()
    };
    let stop = |text| stopped(text, small.clone());
    assert_eq!(stop("p(0). p(x + 1) :- p(x)."), (Limit::OpenRecursion, 1));
    assert_eq!(stop("p(2). p(x * x) :- p(x)."), (Limit::ValueSize, 1));
    assert_eq!(
        stop("n(0). p(x, y) :- n(x), n(y)."),
        (Limit::Memory(1 << 20), 1)
    );
    let by_facts = small.clone().with_max_facts(5000);
    assert_eq!(
        stopped("p(0). p(x + 1) :- p(x).", by_facts),
        (Limit::Facts(5000), 1)
    );
}

#[test]
fn a_long_run_reports_its_progress() {
    let reports = Arc::new(AtomicU64::new(0));
    let seen = Arc::clone(&reports);
    let mut db = Database::new(Settings {
        progress: Some(Arc::new(move |it| _ = seen.fetch_add(it.origin.0, Relaxed))),
        ..Settings::default()
    });
    db.change(
        &program("n(0). p(x, y) :- n(x), n(y)."),
        &Program::default(),
    )
    .unwrap();
    fill(&mut db, "n", (0..4000).map(|it| [it]));
    db.require(&["p".into()]).unwrap();
    assert!((1..=8).contains(&reports.load(Relaxed)));
}

#[test]
fn the_longest_rule_stops_at_its_first_match_and_needs_little_stack() {
    let links = (1..MAX_RULE_VARIABLES).map(|it| format!("e(v{}, v{it}), f(v{it}, v0)", it - 1));
    let mut db = with_rules(&format!("p(v0) :- {}.", Vec::from_iter(links).join(", ")));
    for relation in ["e", "f"] {
        fill(&mut db, relation, (0..1600).map(|it| [it / 40, it % 40]));
    }
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    let run = thread.spawn(move || check(&mut db, "p", 40, 30_000));
    run.unwrap().join().unwrap();
}

#[test]
fn the_costs_of_the_rules_add_up_and_the_costliest_comes_first() {
    let mut db = with_rules("p(x) :- n(x). q(x, y) :- n(x), n(y).");
    fill(&mut db, "n", (0..50).map(|it| [it]));
    db.require(&["p".into(), "q".into()]).unwrap();
    let costs = db.costs();
    let origins = Vec::from_iter(costs.iter().map(|(origin, _)| origin.0));
    assert_eq!(origins, [1, 0]);
    let firings = costs.iter().map(|(_, it)| it.firings);
    assert_eq!(firings.sum::<u64>(), db.counters().firings);
}

#[test]
fn a_missing_value_is_reported_whichever_thread_meets_it() {
    for (zero, reported) in [(0, 1), (20_000, 1), (39_999, 1), (40_000, 0)] {
        let text = format!("p(x) :- e(x, y), 1 / (x - {zero}) < y. .decl e(x: number, y: number)");
        let mut db = load(&program(&text), 3).unwrap();
        fill(&mut db, "e", (0..40_000).map(|it| [it, 2]));
        db.require(&["p".into()]).unwrap();
        assert_eq!(db.len("p"), 40_000 - reported);
        assert_eq!(db.rules_without_value().len(), reported, "{zero}");
    }
}
