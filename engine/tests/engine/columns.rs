//! Machine-word arithmetic, bands and columns, each against its slow twin on seeded values.

use std::collections::BTreeSet;

use acec_engine::testing::{Choices, load, model, naive, relations};
use acec_engine::{Code, Column, Database, Fact, Origin, Program, Scale, Settings, Value};

use crate::program;

/// At and beyond the ends of each range of ids, and of a machine word.
const NUMBERS: [&str; 24] = [
    "0",
    "1",
    "-1",
    "7",
    "0.5",
    "-2.5",
    "12.34",
    "0.005",
    "-0.015",
    "@divide(1, 3)",
    "@divide(-22, 7)",
    "-134217728",
    "-134217729",
    "2264924159",
    "2264924160",
    "-335544.32",
    "-335544.33",
    "2348810.23",
    "2348810.24",
    "3037000500",
    "9223372036854775807",
    "-9223372036854775808",
    "9223372036854775808",
    "@divide(1, 9223372036854775807)",
];
/// More than have a range of ids to themselves.
const UNITS: [&str; 5] = ["EUR", "USD", "kg", "m", "CHF"];
const TIMES: [&str; 11] = [
    "@date(\"2031-01-31\")",
    "@date(\"2032-02-29\")",
    "@date(\"1900-12-31\")",
    "@quantity(86400, \"s\")",
    "@quantity(-259200, \"s\")",
    "@quantity(90, \"s\")",
    "@quantity(0, \"s\")",
    "@quantity(1, \"month\")",
    "@quantity(1927584000, \"utc:s\")",
    "@quantity(1927584000.5, \"utc:s\")",
    "\"Ann\"",
];

fn random_value(choices: &mut Choices, unit: &str) -> String {
    match choices.below(5) {
        0 => choices.pick(&TIMES).to_owned(),
        1 => format!("@quantity({}, \"{unit}\")", choices.pick(&NUMBERS)),
        2 => format!(
            "@quantity({}, \"{}\")",
            choices.pick(&NUMBERS),
            choices.pick(&UNITS)
        ),
        _ => choices.pick(&NUMBERS).to_owned(),
    }
}

/// The rules, with facts whose values are written as expressions.
fn with_facts(rules: &str, facts: &[(&str, Vec<String>)]) -> Program {
    // Each relation needs a row in the text, or the reader takes it for a slip.
    let mut all = program(&format!(
        "{rules} v(0, 0). owner(0, 0). key(0, 0). t(0, 0, 0, 0)."
    ));
    all.facts.clear();
    all.facts
        .extend(facts.iter().map(|(relation, values)| Fact {
            relation: (*relation).into(),
            values: values.iter().map(|it| value(it)).collect(),
            origin: Origin::default(),
        }));
    all
}

fn value(text: &str) -> Value {
    let unit = program(&format!("r(x) :- x = {text}."));
    let mut sides = unit.rules[0].body[0].expressions();
    sides.find_map(|it| it.evaluate(&[]).ok()).unwrap()
}

#[test]
fn arithmetic_in_machine_words_agrees_with_big_numbers() {
    let expressions = [
        "a + b",
        "a - b",
        "a * b",
        "a / b",
        "a % b",
        "@divide(a, b)",
        "@round(a, 2)",
        "@round(@divide(a, b), 0)",
        "@round_up(a, -1)",
        "@round_down(a, 1, b)",
    ];
    let mut rules = String::new();
    for (at, expression) in expressions.iter().enumerate() {
        rules += &format!("e{at}(a, b, c) :- v(_, a), v(_, b), c = {expression}.\n");
    }
    for (at, sign) in ["<", "<=", "=", "!="].iter().enumerate() {
        rules += &format!("c{at}(a, b) :- v(_, a), v(_, b), a {sign} b.\n");
        rules +=
            &format!("h{at}(a, b) :- v(_, a), v(_, b), c = @divide(a, 7), d = c, d {sign} b.\n");
    }
    for kind in ["sum", "min", "max"] {
        rules += &format!("{kind}_of(g, t) :- v(g, _), t = {kind} a : {{ v(g, a) }}.\n");
    }
    rules += "m(a, b, c) :- v(_, a), v(_, b), @element(c, @list(a, b)), @element(a, @list(0, c)).";
    for seed in 0..25 {
        let choices = &mut Choices::seeded(seed);
        let unit = choices.pick(&UNITS);
        let row = |_| {
            (
                "v",
                vec![choices.below(5).to_string(), random_value(choices, unit)],
            )
        };
        let all = with_facts(&rules, &Vec::from_iter((0..12).map(row)));
        let found = model(&mut load(&all, 1).unwrap(), &relations(&all));
        assert_eq!(
            found.unwrap(),
            naive(&all, usize::MAX).unwrap(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_band_finds_the_rows_that_a_filter_would_in_fewer_probes() {
    type Spell = fn(usize) -> String;
    let date: Spell = |it| format!("@date(\"2031-01-01\") + @quantity({}, \"s\")", it * 86_400);
    let kinds: [(Spell, &str); 6] = [
        (|it| it.to_string(), "3"),
        (|it| format!("@divide({it}, 8)"), "0.5"),
        (
            |it| format!("@quantity({it}000000.5, \"EUR\")"),
            "@quantity(2000000, \"EUR\")",
        ),
        (
            |it| format!("@quantity({it}, \"utc:s\")"),
            "@quantity(4, \"s\")",
        ),
        (date, "@quantity(259200, \"s\")"),
        (date, "@quantity(1, \"month\")"),
    ];
    let uppers = ["e <= d + w", "e - d < w", "w >= e - d", "e - w <= d"];
    for seed in 0..24 {
        let choices = &mut Choices::seeded(seed);
        let (spell, width) = kinds[seed as usize % kinds.len()];
        let upper = uppers[seed as usize / kinds.len()].replace('w', width);
        let mut facts = Vec::new();
        for row in 0..400 {
            let key = match choices.one_in(100) {
                true => choices
                    .pick(&["0", "\"Ann\"", "@quantity(1, \"kg\")"])
                    .to_owned(),
                false => spell(choices.below(700)),
            };
            facts.push(("owner", vec![choices.below(2).to_string(), row.to_string()]));
            facts.push(("key", vec![key, row.to_string()]));
        }
        let atoms = "owner(s, x), owner(s, y), key(d, x), key(e, y), d < e";
        let filter = format!("p(x, y, d, e) :- {atoms}. r(x, y) :- p(x, y, d, e), {upper}.");
        let run = |rules: &str| {
            let mut database = load(&with_facts(rules, &facts), 1).unwrap();
            (
                model(&mut database, &["r".into()]).unwrap(),
                database.counters().probes,
            )
        };
        let (found, wanted) = (run(&format!("r(x, y) :- {atoms}, {upper}.")), run(&filter));
        assert_eq!(found.0, wanted.0, "seed {seed}");
        if !width.contains("month") {
            assert!(
                !found.0.is_empty() && found.1 * 8 < wanted.1,
                "seed {seed}: {} of {}",
                found.1,
                wanted.1
            );
        }
    }
}

#[test]
fn names_get_the_same_codes_together_as_one_by_one() {
    for (seed, threads) in [(0, 1), (1, 2), (2, 3)] {
        let choices = &mut Choices::seeded(seed);
        let settings = Settings {
            threads,
            ..Settings::default()
        };
        let (mut together, mut alone) = (Database::new(settings), Database::default());
        for range in [usize::MAX >> 40, 9000, 30_000] {
            let names = Vec::from_iter((0..9000).map(|_| format!("N{}", choices.below(range))));
            let codes = together.codes_of_names(&Vec::from_iter(names.iter().map(|it| &**it)));
            for (name, code) in names.iter().zip(codes) {
                let value = Value::symbol(&**name);
                assert_eq!((alone.code(&value), together.code(&value)), (code, code));
                assert_eq!(together.name_of(code), Some(&**name));
            }
        }
    }
}

#[test]
fn names_that_share_a_digest_stay_apart() {
    // Among so many, some pairs have the same 32 bits.
    let names = Vec::from_iter((0..250_000_u64).map(|it| format!("{:x}", it * it)));
    let names = Vec::from_iter(names.iter().map(|it| &**it));
    let mut database = Database::default();
    let codes = database.codes_of_names(&[&names[..1], &names].concat());
    assert!(codes[1..].is_sorted_by(|a, b| a < b));
    assert_eq!(database.codes_of_names(&names), codes[1..]);
}

#[test]
fn a_decimal_has_the_code_of_its_value() {
    let mut database = Database::default();
    let gram = database.scale(&value("@quantity(0.001, \"kg\")")).unwrap();
    for (digits, places, scale, text) in [
        (1250, 2, Scale::ONE, "12.5"),
        (-7000, 3, Scale::ONE, "-7"),
        (250, 0, gram, "@quantity(0.25, \"kg\")"),
    ] {
        assert_eq!(
            Code::of_decimal(digits, places, scale),
            Some(database.code(&value(text)))
        );
    }
    assert_eq!(Code::of_decimal(1, 0, gram), None);
}

#[test]
fn columns_load_and_project_as_rows_do() {
    for seed in 0..16 {
        let choices = &mut Choices::seeded(seed);
        let (count, keys) = (
            choices.pick(&[3, 700, 9000]),
            choices.pick(&[2, 300, 1 << 20]),
        );
        let mut cell = |bound: usize| Value::from(choices.below(bound) as i64);
        let rows =
            Vec::from_iter((0..count).map(|_| vec![cell(keys), cell(4), cell(900), cell(3)]));
        let mut database = Database::new(Settings {
            threads: 1 + seed as usize % 2,
            ..Settings::default()
        });
        let codes = |at: usize| Vec::from_iter(rows.iter().map(|it| database.code(&it[at])));
        let columns = Vec::from_iter((0..4).map(codes));
        database.lead_with("t", 4, choices.below(4));
        database.lead_with("r", 2, choices.below(2));
        database.load_columns("t", Origin(1), columns).unwrap();
        let rules = with_facts("r(c, a) :- t(a, b, c, _), b != 0.", &[]);
        database.change(&rules, &Program::default()).unwrap();
        database.require(&["r".into()]).unwrap();

        let mut rows = BTreeSet::from_iter(rows);
        let gone = rows.pop_first().unwrap();
        let mut loader = database.loader("t", 4, Origin(1));
        gone.iter().for_each(|it| loader.push_value(it));
        loader.retract().unwrap();

        assert_eq!(BTreeSet::from_iter(database.rows("t")), rows, "seed {seed}");
        let kept = || rows.iter().filter(|it| it[1] != Value::from(0));
        let wanted = BTreeSet::from_iter(kept().map(|it| vec![it[2].clone(), it[0].clone()]));
        let found = database.columns("r");
        let row = |(&c, &a): (&Code, &Code)| vec![database.value_of(c), database.value_of(a)];
        assert_eq!(
            BTreeSet::from_iter(found[0].iter().zip(&found[1]).map(row)),
            wanted
        );

        let column = |unless| Column {
            relation: "t",
            column: 2,
            unless,
        };
        let beyond = database.values_beyond(&column(Vec::new()), &[column(vec![(1, 0.into())])]);
        let mut wanted = BTreeSet::from_iter(rows.iter().map(|it| it[2].clone()));
        kept().for_each(|it| _ = wanted.remove(&it[2]));
        assert_eq!(BTreeSet::from_iter(beyond), wanted, "seed {seed}");
    }
}
