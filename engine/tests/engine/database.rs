//! Stating, retracting and reading facts, and what is computed when.

use acec_engine::testing::load;
use acec_engine::{ColumnType, Database, Error, FactsError, Origin, Program, Value};

use crate::program;

fn written(db: &Database, relation: &str) -> String {
    let mut text = Vec::new();
    db.write_facts(relation, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn from(origin: u64, text: &str) -> Program {
    let mut program = program(text);
    (program.facts.iter_mut()).for_each(|fact| fact.origin = Origin(origin));
    program
}

#[test]
fn a_fact_stays_until_each_statement_of_it_is_retracted() {
    let (mut db, none, row) = (Database::default(), Program::default(), [Value::from(1)]);
    let load = |db: &mut Database, is_added: bool| {
        let mut loader = db.loader("p", 1, Origin(5));
        loader.push_integer(1);
        if is_added {
            loader.finish()
        } else {
            loader.retract()
        }
        .unwrap();
    };
    db.change(&from(3, "p(1). p(1)."), &none).unwrap();
    db.change(&from(1 << 40, "p(1)."), &from(9, "p(1). p(2)."))
        .unwrap();
    load(&mut db, true);
    load(&mut db, true);
    let mut origins = vec![db.is_stated("p", &row)];
    for origin in [3, 3, 5] {
        db.change(&none, &from(origin, "p(1).")).unwrap();
        origins.push(db.is_stated("p", &row));
    }
    load(&mut db, false);
    assert_eq!(origins, [3, 3, 5, 5].map(|it| Some(Origin(it))));
    assert_eq!(db.is_stated("p", &row), Some(Origin(1 << 40)));
    db.change(&none, &from(1 << 40, "p(1).")).unwrap();
    assert_eq!((db.is_stated("p", &row), db.len("p")), (None, 0));
}

#[test]
fn unloading_withdraws_what_rested_on_the_rows() {
    let mut db = load(&program("q(x) :- p(x). p(2)."), 1).unwrap();
    db.require(&["q".into()]).unwrap();
    let mut loader = db.loader("p", 1, Origin(77));
    (1..4).for_each(|it| loader.push_integer(it));
    loader.finish().unwrap();
    assert_eq!(written(&db, "q"), "1\n2\n3\n");
    db.unload("p", Origin(77)).unwrap();
    assert_eq!(written(&db, "q"), "2\n");
}

#[test]
fn only_what_is_required_is_computed() {
    let mut db = load(
        &program("a(1). b(x) :- a(x). c(x) :- b(x). d(x) :- a(x)."),
        1,
    )
    .unwrap();
    db.require(&["c".into()]).unwrap();
    assert_eq!(
        ["b", "c", "d"].map(|it| db.is_computed(it)),
        [true, true, false]
    );
    assert_eq!(db.counters().firings, 2);
}

#[test]
fn a_failed_change_changes_nothing() {
    let mut db = load(&program("p(1). q(x) :- p(x), !r(x). r(2)."), 1).unwrap();
    db.require(&["q".into()]).unwrap();
    let mut fail = |text| db.change(&program(text), &program("p(1).")).unwrap_err();
    assert!(matches!(
        fail("r(x) :- q(x). q(5)."),
        Error::NegativeCycle { .. }
    ));
    assert!(matches!(
        fail("q(1, 2)."),
        Error::Arity {
            expected: 1,
            found: 2,
            ..
        }
    ));
    assert!(matches!(
        fail("p(2). p(x * x) :- p(x)."),
        Error::Limit { .. }
    ));
    assert_eq!((written(&db, "q").as_str(), db.rules().count()), ("1\n", 1));
}

#[test]
fn a_relation_that_is_no_longer_used_may_take_another_arity() {
    let mut db = load(&program("p(1)."), 1).unwrap();
    db.change(&program("p(1, 2)."), &program("p(1).")).unwrap();
    assert_eq!(written(&db, "p"), "1\t2\n");
}

#[test]
fn a_pattern_selects_by_any_columns() {
    let db = load(&program(r#"p(1, "a", 3). p(2, "a", 3). p(2, "b", 4)."#), 1).unwrap();
    let pattern = [None, Some(Value::symbol("a")), Some(3.into())];
    let firsts: Vec<_> = db
        .matching("p", &pattern)
        .map(|row| row[0].clone())
        .collect();
    assert_eq!(firsts, [1.into(), 2.into()]);
    assert_eq!(db.count_matching("p", &[None, None, Some(4.into())]), 1);
    assert_eq!(
        db.matching("p", &[None, Some(Value::symbol("z")), None])
            .count(),
        0
    );
}

#[test]
fn a_missing_value_is_reported_only_for_a_match_of_the_atoms() {
    let rules = r#"big(x) :- amount(x, a), invoice(x, k), kind(k), a > 5.
        amount(1, 9). amount(2, "n/a"). invoice(1, 7). invoice(2, 8). kind(7). kind(3). kind(4)."#;
    let (mut db, none) = (load(&program(rules), 1).unwrap(), Program::default());
    db.require(&["big".into()]).unwrap();
    assert_eq!(db.rules_without_value(), []);
    db.change(&program("kind(8)."), &none).unwrap();
    assert_eq!(db.rules_without_value(), [Origin(0)]);
    db.change(&none, &program("kind(8).")).unwrap();
    assert_eq!(db.rules_without_value(), []);
}

/// The rows as they are written back, or the fault with its line and column.
fn read(bytes: &[u8]) -> String {
    let mut db = Database::default();
    let mut loader = db.loader("p", 2, Origin(0));
    match loader.read_facts(bytes, &[ColumnType::Symbol, ColumnType::Number]) {
        Ok(()) => loader.finish().unwrap(),
        Err(FactsError::Io(error)) => panic!("{error}"),
        Err(FactsError::Malformed {
            line,
            column,
            problem,
        }) => return format!("{line}:{column}: {problem}"),
    }
    written(&db, "p")
}

#[test]
fn fact_files_are_taken_as_written_and_come_back_sorted() {
    assert_eq!(
        read(
            "é\t10\r\nb \"c\"\t-3\né\t9\na\rb\t+007\n\t1\né\t99999999999999999999\né\t9".as_bytes()
        ),
        "\t1\na\rb\t7\nb \"c\"\t-3\né\t9\né\t10\né\t99999999999999999999\n"
    );
    let long: String = (0..40_000).map(|row| format!("Zoë\t{row}\n")).collect();
    assert!(read(long.as_bytes()) == long);
}

#[test]
fn a_malformed_row_is_named_by_line_and_column() {
    assert_eq!(
        read("a\t1\né\t1x\n".as_bytes()),
        "2:3: `1x` is not a whole number"
    );
    assert_eq!(read(b"a\t\n"), "1:3: a number is missing");
    assert_eq!(
        read(b"a\t1\n\nb\t2\n"),
        "2:1: this row has 1 field and should have 2"
    );
    assert_eq!(
        read(b"a\t1\t2\n"),
        "1:5: this row has 3 fields and should have 2"
    );
    assert_eq!(read(b"a\t1\nbc\xff\t2\n"), "2:3: this text is not UTF-8");
}
