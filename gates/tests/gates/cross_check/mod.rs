//! The engine, a twin on datafrog and clingo must give each program the same model.
//!
//! The whole run takes minutes, so `cargo test` runs a sample, and `.ci/run` asks for the rest.

mod case;
mod clingo;
mod generated;
mod report;
mod section;
mod texts;
mod twin;
mod twin_values;

use std::path::Path;

use acec_engine::{Program, Value, syntax};

use case::Case;
use section::Section;

use crate::meaning;

/// The disagreements that we know of, as `case: evaluator`. Each must still occur.
const RECORDED: &[&str] = &[];

fn assert_agreement<'a>(sections: impl IntoIterator<Item = &'a Section>, recorded: &[&str]) {
    let found = Vec::from_iter(sections.into_iter().flat_map(|it| &it.disagreements));
    let new = found
        .iter()
        .filter(|(name, _)| !recorded.contains(&name.as_str()));
    if let Some((name, details)) = new.clone().min_by_key(|(_, details)| details.len()) {
        panic!(
            "{} disagreements; the shortest is {name} {details}",
            new.count()
        );
    }
    assert_eq!(
        found.len(),
        recorded.len(),
        "a recorded disagreement is gone"
    );
}

fn program(text: &str) -> Program {
    syntax::parse(text).unwrap().program
}

#[test]
fn a_sample_agrees() {
    if clingo::is_ready() {
        let small = Section::of(0..200, generated::small);
        let others = [Section::of(0..6, generated::large), texts::playable()];
        assert_agreement(others.iter().chain([&small]), &[]);
        assert!(small.deriving >= 150, "{}", small.deriving);
    }
}

#[test]
fn awkward_names_and_values_agree() {
    let texts = [
        r#"`belong-to`("a\tb", 1). Up(1). not(2). acec_holds(3). `é`(4).
           p(`a b`, X, X_1) :- `belong-to`(`a b`, X), Up(X_1), !not(X), acec_holds(_), `é`(_)."#,
        "n(2147483647). n(-2147483648). p(x + x, x * x, x - 1) :- n(x). s(t) :- t = sum x : n(x).",
        "p(1). p(x + 1) :- p(x), x < 6, count : p(_) >= x - 0.5.",
        r#"d(@date("2031-01-31")). p(x + @quantity(1, "month"), x - x) :- d(x)."#,
        r#"v(2). v("a"). v(@text("a")). v(0.5). p(@set(x, y)) :- v(x), v(y). q(x) :- v(x), x > 1."#,
        "e(1, 2). e(3, 2). p(m) :- m = max c : { e(_, y), c = count : e(_, y) }.",
    ];
    // One at a time, since a batch renames the relations.
    for text in texts.into_iter().filter(|_| clingo::is_ready()) {
        let case = |text: &str| Case::new(text.to_owned(), program(text), 1);
        let section = Section::of([text].into_iter(), case);
        assert_agreement([&section], &[]);
        assert_eq!(section.deriving, 1, "{text}");
    }
}

#[test]
fn a_wrong_model_is_caught_by_both_and_blamed_on_its_case() {
    let program = program("e(1, 2). e(2, 3). p(x, z) :- e(x, y), e(y, z).");
    let wrong_rows = [
        vec![],
        vec![vec![1.into(), Value::symbol("3")]],
        vec![vec![1.into(), 3.into()], vec![2.into(), 3.into()]],
    ];
    for rows in wrong_rows.into_iter().filter(|_| clingo::is_ready()) {
        let names = ["good", "bad"].into_iter().chain(["good"; 8]);
        let section = Section::of(names, |name| {
            let mut case = Case::new(name.to_owned(), program.clone(), 1)?;
            if name == "bad" {
                (case.model).insert("p".into(), rows.iter().cloned().collect());
            }
            Ok(case)
        });
        let blamed = Vec::from_iter(section.disagreements.keys());
        assert_eq!(blamed, ["bad: clingo", "bad: twin"]);
    }
}

#[test]
#[ignore = "takes minutes; .ci/run runs it"]
fn the_whole_cross_check_agrees_and_its_report_is_current() {
    assert!(clingo::is_ready(), "the report needs its clingo column");
    let foreign = texts::foreign().expect("the report needs APE's corpus");
    let cases = ["meaning", "reported", "extensions"].map(meaning::cases);
    // Each has floors, for the cases compared and for those that derive something.
    let sections = [
        ("Runnable texts", foreign, (2_400, 750)),
        ("Scenarios", texts::labelled(meaning::scenarios()), (4, 4)),
        (
            "Cases of meaning",
            texts::labelled(cases.concat()),
            (90, 70),
        ),
        ("Playable sources", texts::playable(), (90, 45)),
        (
            "Small generated programs",
            Section::of(0..10_000, generated::small),
            (9_800, 8_000),
        ),
        (
            "Large generated programs",
            Section::of(0..200, generated::large),
            (100, 70),
        ),
    ];
    assert_agreement(sections.iter().map(|it| &it.1), RECORDED);
    for (title, section, (compared, deriving)) in &sections {
        let found = (section.clingo_agrees, section.deriving);
        assert!(
            found.0 >= *compared && found.1 >= *deriving,
            "{title}: only {found:?}"
        );
    }

    let rows = sections
        .each_ref()
        .map(|(title, section, _)| (*title, section));
    let report = report::write(&rows[1..], &rows[..1], RECORDED);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("cross-check.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &report).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap();
    assert!(
        committed == report,
        "the report is stale; UPDATE_DOCS=1 writes this:\n{report}"
    );
}
