//! Holds the work of each case to its baseline, and to what the engine promises about work.

use acec_benches::baseline::{self, Counts, RECORD, deviations};
use acec_benches::cases::{self, JOINS_ROW, SMALL, Update};
use acec_benches::workloads::{BUSINESSES, Random, WORKLOADS, Workload, handbook};
use acec_drs::Source;
use acec_english::{Glossary, Lexicon, PolicyText, read_policy};

fn check_stage(stage: &str) {
    let mut recorded = baseline::read().unwrap();
    recorded.retain(|name, _| name.starts_with(stage));
    assert!(!recorded.is_empty());
    let mut faults = Vec::new();
    for case in cases::all().iter().filter(|it| it.name.starts_with(stage)) {
        let found = (case.set_up)(SMALL)();
        assert!(found.contains_key("results"), "{} finds nothing", case.name);
        let deviations = deviations(&recorded.remove(&case.name).unwrap_or_default(), &found);
        faults.extend(deviations.iter().map(|it| format!("{}: {it}", case.name)));
    }
    faults.extend(recorded.keys().map(|name| format!("{name}: no such case")));
    assert!(
        faults.is_empty(),
        "{}\nIf that is meant, run `{RECORD}`.",
        faults.join("\n")
    );
}

#[test]
fn the_parser_keeps_to_its_baseline() {
    check_stage("parser/");
}

#[test]
fn the_compiler_keeps_to_its_baseline() {
    check_stage("compiler/");
}

#[test]
fn the_engine_keeps_to_its_baseline() {
    check_stage("engine/");
}

#[test]
fn business_tables_keep_to_their_baseline() {
    check_stage("tables/");
}

#[test]
fn four_times_the_rows_of_a_business_take_at_most_five_times_the_probes() {
    for business in &BUSINESSES {
        let [few, many] = [3000, 12_000].map(|rows| cases::decide(business, rows, "")["probes"]);
        assert!(many <= 5 * few, "{}: {few} and {many}", business.name);
    }
}

#[test]
fn updates_keep_to_their_baseline() {
    check_stage("updates/");
}

#[test]
fn a_baseline_has_a_ceiling_and_a_floor() {
    let counts = |counter: &str, count| Counts::from([(counter.into(), count)]);
    let passes =
        |counter, count| deviations(&counts(counter, 100), &counts(counter, count)).is_empty();
    assert_eq!(
        [49, 50, 110, 111].map(|it| passes("probes", it)),
        [false, true, true, false]
    );
    assert_eq!(
        [99, 100, 101].map(|it| passes("results", it)),
        [false, true, false]
    );
    assert_eq!(
        deviations(&counts("probes", 9), &counts("rounds", 1)).len(),
        2
    );
}

#[test]
fn neither_threads_nor_the_order_of_conditions_change_rows_or_counters() {
    for (name, _) in WORKLOADS {
        let workload = Workload::named(name, SMALL).unwrap();
        let (mut rules, outputs) = workload.rules();
        let random = &mut Random(1);
        let mut run = |threads| {
            let mut database = workload.load(&rules, threads);
            database.require(&outputs).unwrap();
            let mut rows = Vec::new();
            (outputs.iter()).for_each(|it| database.write_facts(it, &mut rows).unwrap());
            (rules.rules.iter_mut()).for_each(|rule| random.shuffle(&mut rule.body));
            (database.counters(), rows)
        };
        let ((counters, rows), (shared_counters, shared_rows)) = (run(1), run(3));
        assert_eq!(counters, shared_counters, "{name}");
        assert!(rows == shared_rows, "{name}");
    }
}

#[test]
fn one_row_costs_under_a_thousandth_of_the_access_model() {
    for is_added in [true, false] {
        let update = Update::new("rbac", 1.0, JOINS_ROW, is_added);
        let (counters, changed) = update.run();
        assert!(changed > 0);
        assert!(
            1000 * counters.probes < update.full_run().probes,
            "{counters:?}"
        );
    }
}

fn check_tenfold_policy(sentences: usize) {
    let [short, long] = [sentences, 10 * sentences].map(|sentences| {
        let texts = [PolicyText {
            source: &Source::new("handbook.ace", handbook(sentences)),
            is_template: false,
        }];
        let read = read_policy(&texts, &Lexicon::default(), &mut Glossary::default()).remove(0);
        assert!(read.reading.is_accepted());
        read.reading.steps
    });
    assert!(
        (9 * short..=12 * short).contains(&long),
        "{short} steps, and then {long}"
    );
}

#[test]
fn a_policy_of_400_sentences_takes_at_most_12_times_the_steps_of_40() {
    check_tenfold_policy(40);
}

#[test]
#[ignore = "it takes a minute"]
fn a_policy_of_20_000_sentences_takes_at_most_12_times_the_steps_of_2_000() {
    check_tenfold_policy(2000);
}
