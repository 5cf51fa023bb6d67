//! Each fast path against its slow twin, on seeded random programs.
//!
//! `ACEC_CASES=20000` runs more of them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use acec_engine::testing::{
    Choices, Model, Shape, least_heights, load, minimise, model, naive, random_program, relations,
    verify,
};
use acec_engine::{
    Atom, Database, Literal, Origin, Program, Rule, Term, Value, Variable, check_safety, demand,
    matches, prove, stratify, syntax,
};

use crate::program;

/// A larger model is too slow for the naive evaluator.
const MAX_FACTS: usize = 250;

type Property = fn(&Program, &Model, &mut Choices);

/// Shows a smallest program for which the property panics.
fn for_all(cases: u64, property: Property) {
    let cases = std::env::var("ACEC_CASES").map_or(cases, |it| it.parse().expect("a number"));
    let mut deriving = 0;
    for seed in 0..cases {
        let fails_on = |program: &Program, model: &Model| {
            let choices = &mut Choices::seeded(!seed);
            catch_unwind(AssertUnwindSafe(|| property(program, model, choices))).is_err()
        };
        let program = random_program(&mut Choices::seeded(seed), Shape::SMALL);
        let Some(model) = naive(&program, MAX_FACTS) else {
            continue;
        };
        if fails_on(&program, &model) {
            let fails = |it: &Program| naive(it, MAX_FACTS).is_some_and(|all| fails_on(it, &all));
            panic!("seed {seed} fails on:\n{}", minimise(program, fails));
        }
        let is_stated = |relation, row| {
            (program.facts.iter()).any(|it| (&it.relation, &it.values) == (relation, row))
        };
        let derives = (model.iter()).any(|(it, rows)| !rows.iter().all(|row| is_stated(it, row)));
        deriving += u64::from(derives);
    }
    assert!(
        deriving * 4 > cases * 3,
        "only {deriving} programs derive anything"
    );
}

#[test]
fn random_programs_are_safe_and_stratified() {
    for seed in 0..2000 {
        let program = random_program(&mut Choices::seeded(seed), Shape::SMALL);
        assert!(
            program.rules.iter().all(|it| check_safety(it).is_ok()),
            "{program}"
        );
        assert!(stratify(&program.rules).is_ok(), "{program}");
    }
}

#[test]
fn the_engine_agrees_with_the_naive_evaluator() {
    for_all(1000, |program, wanted, _| {
        let found = model(&mut load(program, 1).unwrap(), &relations(program));
        assert_eq!(found.unwrap(), *wanted);
    });
}

#[test]
fn the_column_that_leads_a_relation_means_nothing() {
    for_all(300, |program, wanted, choices| {
        let (plain, names) = (load(program, 1).unwrap(), relations(program));
        let mut db = Database::default();
        for name in &names {
            let arity = plain.arity(name).unwrap();
            db.lead_with(name, arity, choices.below(arity.max(1)));
        }
        db.change(program, &Program::default()).unwrap();
        assert_eq!(model(&mut db, &names).unwrap(), *wanted);
        for (name, rows) in wanted {
            for row in rows {
                let pattern =
                    Vec::from_iter(row.iter().map(|it| choices.one_in(2).then(|| it.clone())));
                let fits = |row: &&Vec<Value>| {
                    (row.iter().zip(&pattern)).all(|(a, b)| b.as_ref().is_none_or(|b| a == b))
                };
                let mut found = Vec::from_iter(db.matching(name, &pattern));
                found.sort();
                assert!(found.iter().eq(rows.iter().filter(fits)));
                assert_eq!(db.count_matching(name, &pattern), found.len());
                assert_eq!(db.is_stated(name, row), plain.is_stated(name, row));
            }
        }
    });
}

#[test]
fn the_order_of_clauses_conditions_and_requests_means_nothing() {
    for_all(300, |program, wanted, choices| {
        let (mut shuffled, mut names) = (program.clone(), relations(program));
        choices.shuffle(&mut shuffled.facts);
        choices.shuffle(&mut shuffled.rules);
        (shuffled.rules.iter_mut()).for_each(|rule| choices.shuffle(&mut rule.body));
        choices.shuffle(&mut names);
        let mut db = load(&shuffled, 1 + choices.below(3)).unwrap();
        let one_by_one = names.chunks(1).flat_map(|it| model(&mut db, it).unwrap());
        assert_eq!(Model::from_iter(one_by_one), *wanted);
    });
}

#[test]
fn updates_give_the_model_of_the_resulting_program() {
    /// Moves each item with the given odds, and gives those that moved.
    fn take<T: Clone>(from: &mut Vec<T>, odds: usize, choices: &mut Choices) -> Vec<T> {
        from.extract_if(.., |_| choices.one_in(odds)).collect()
    }
    for_all(300, |program, _, choices| {
        let names = relations(program);
        let (mut present, mut absent) = (program.clone(), Program::default());
        let mut db = load(program, 1).unwrap();
        for _ in 0..6 {
            let before = model(&mut db, &names).unwrap();
            let mut snapshot = db.clone();
            let rule_odds = choices.pick(&[1000, 1000, 4]);
            let mut part = |of: &mut Program, odds: &[usize]| Program {
                facts: take(&mut of.facts, choices.pick(odds), choices),
                rules: take(&mut of.rules, rule_odds, choices),
            };
            let (added, retracted) = (part(&mut absent, &[2]), part(&mut present, &[3, 10, 1000]));
            db.change(&added, &retracted).unwrap();
            for (moved, to) in [(added, &mut present), (retracted, &mut absent)] {
                to.facts.extend(moved.facts);
                to.rules.extend(moved.rules);
            }
            let Some(wanted) = naive(&present, MAX_FACTS) else {
                return;
            };
            assert_eq!(model(&mut db, &names).unwrap(), wanted, "{present}");
            assert_eq!(
                model(&mut snapshot, &names).unwrap(),
                before,
                "a clone changed"
            );
        }
    });
}

/// `goal(…) :- relation(…)`, with some of the row's values as constants.
fn question(relation: &str, row: &[Value], choices: &mut Choices) -> Rule {
    let argument = |(column, value): (usize, &Value)| match choices.below(8) {
        0..3 => Term::Variable(Variable(column as u32)),
        3 => Term::Constant(choices.integer(4)),
        _ => Term::Constant(value.clone()),
    };
    let arguments: Vec<_> = row.iter().enumerate().map(argument).collect();
    let atom = |relation: &str| Atom {
        relation: relation.into(),
        arguments: arguments.clone(),
    };
    Rule {
        head: atom("goal"),
        body: vec![Literal::Holds(atom(relation))],
        variables: (0..row.len()).map(|it| format!("x{it}").into()).collect(),
        origin: Origin(999),
    }
}

#[test]
fn demand_keeps_answers_and_proofs() {
    for_all(300, |program, whole, choices| {
        for (relation, rows) in whole {
            let mut asked = program.clone();
            let row = choices.pick(&Vec::from_iter(rows));
            asked.rules.push(question(relation, row, choices));
            let goals = ["goal".into()];
            let change = demand(&asked.rules, &goals);
            let mut db = load(&asked, 1).unwrap();
            db.change(&change.added, &change.retracted).unwrap();
            let found = model(&mut db, &goals).unwrap();
            let wanted = naive(&asked, usize::MAX).unwrap();
            assert_eq!(found.get("goal"), wanted.get("goal"), "{}", change.added);
            for row in found.values().flatten().take(2) {
                verify(&asked, &wanted, &prove(&db, "goal", row).unwrap()).unwrap();
            }
        }
    });
}

#[test]
fn every_fact_has_a_valid_proof_of_least_height() {
    for_all(400, |program, whole, _| {
        let mut db = load(program, 1).unwrap();
        db.require(&relations(program)).unwrap();
        let heights = least_heights(program, whole);
        assert_eq!(
            heights.len(),
            whole.values().map(|it| it.len()).sum::<usize>()
        );
        for ((relation, row), height) in heights {
            let proof = prove(&db, &relation, &row).unwrap();
            let step = proof.conclusion();
            assert_eq!(
                (&step.relation, &step.row, step.height),
                (&relation, &row, height)
            );
            verify(program, whole, &proof).unwrap();
        }
    });
}

#[test]
fn the_matches_of_a_body_give_what_its_rule_derives() {
    for_all(300, |program, _, _| {
        let mut probed = program.clone();
        for (number, rule) in program.rules.iter().enumerate() {
            let mut copy = rule.clone();
            copy.head.relation = format!("probe{number}").into();
            probed.rules.push(copy);
        }
        let mut db = load(&probed, 1).unwrap();
        let whole = model(&mut db, &relations(&probed)).unwrap();
        for rule in &probed.rules[program.rules.len()..] {
            let found = matches(
                &db,
                &rule.body,
                &vec![None; rule.variables.len()],
                usize::MAX,
            );
            let conclusion = |bindings: &Vec<_>| {
                let values = rule.head.arguments.iter().map(|it| it.value(bindings));
                values.map(|it| it.unwrap().clone()).collect()
            };
            let wanted = whole.get(&rule.head.relation).cloned().unwrap_or_default();
            assert_eq!(wanted, found.iter().map(conclusion).collect(), "{rule}");
        }
    });
}

#[test]
fn printed_programs_read_back() {
    for_all(300, |original, wanted, _| {
        let read = program(&original.to_string());
        assert_eq!(naive(&read, usize::MAX).as_ref(), Some(wanted));
        assert_eq!(program(&read.to_string()), read);
        let json = serde_json::to_string(original).unwrap();
        assert_eq!(serde_json::from_str::<Program>(&json).unwrap(), *original);
    });
}

#[test]
fn every_value_and_name_reads_back() {
    let mut choices = Choices::seeded(0);
    for _ in 0..1000 {
        let (relation, value) = (choices.name(), choices.value(3));
        let name = syntax::Name(relation);
        let read = program(&format!("{name}({value}). p({name}) :- {name}({name})."));
        assert_eq!(
            (&*read.facts[0].relation, &read.facts[0].values[0]),
            (relation, &value)
        );
        assert_eq!(&*read.rules[0].variables[0], relation);
    }
}

#[test]
fn totals_equal_a_direct_computation() {
    let rules = "total(g, c, s) :- group(g), c = count : row(g, _, _), s = sum a : row(g, _, a).
        range(g, l, h) :- group(g), l = min a : row(g, _, a), h = max a : row(g, _, a).
        .decl row(g: number, id: number, a: number)";
    for seed in 0..100 {
        let mut choices = Choices::seeded(seed);
        let (mut given, mut wanted) = (rules.to_owned(), String::new());
        let spread = choices.pick(&[3, 1000, 1 << 31]);
        let money = |cents: i64| format!("@divide({cents}, {})", [1, 100][seed as usize % 2]);
        for group in 0..4 {
            let amount = |_| choices.below(spread) as i64 - spread as i64 / 3;
            let amounts: Vec<i64> = (0..group * group).map(amount).collect();
            given += &format!("group({group}).");
            for (id, &amount) in amounts.iter().enumerate() {
                given += &format!("row({group}, {id}, {}).", money(amount));
            }
            let sum = money(amounts.iter().sum());
            wanted += &format!("total({group}, {}, {sum}).", amounts.len());
            if let Some((&low, &high)) = amounts.iter().min().zip(amounts.iter().max()) {
                wanted += &format!("range({group}, {}, {}).", money(low), money(high));
            }
        }
        let mut db = load(&program(&given), 1).unwrap();
        let found = model(&mut db, &["total".into(), "range".into()]).ok();
        assert_eq!(found, naive(&program(&wanted), usize::MAX), "{given}");
    }
}

/// Random programs are too sparse for this: each set is a bitmap, with a window of its own.
#[test]
fn dense_sets_are_united_and_filtered_as_their_rows_are() {
    let rules = "both(z) :- f(y, z), n(y), a(z). only(z) :- f(y, z), n(y), !a(z).
        kept(x, z) :- e(x, y), f(y, z), a(z). left(x, z) :- e(x, y), f(y, z), !a(z).
        n(0). n(1). e(7, 0). e(7, 1). e(8, 1).
        .decl f(y: number, z: number) .decl a(z: number)";
    let windows = [0..900, 300..700, 640..1500, 2000..2600];
    for (united, filter) in (windows.iter()).flat_map(|a| windows.iter().map(move |b| (a, b))) {
        let mut db = load(&program(rules), 1).unwrap();
        let mut loader = db.loader("f", 2, Origin(1000));
        let cells = united.clone().flat_map(|z| [z % 2, z]);
        cells.for_each(|it| loader.push_integer(it));
        loader.finish().unwrap();
        let is_kept = |z: &i64| filter.contains(z) && z % 3 > 0;
        let mut loader = db.loader("a", 1, Origin(1000));
        (filter.clone().filter(is_kept)).for_each(|it| loader.push_integer(it));
        loader.finish().unwrap();

        let mut wanted = Model::new();
        let mut add = |relation: &str, row: &[i64]| {
            let rows = wanted.entry(relation.into()).or_default();
            rows.insert(row.iter().map(|&it| Value::from(it)).collect());
        };
        for z in united.clone() {
            add(if is_kept(&z) { "both" } else { "only" }, &[z]);
            for x in 7..=7 + z % 2 {
                add(if is_kept(&z) { "kept" } else { "left" }, &[x, z]);
            }
        }
        let found = model(&mut db, &["both", "only", "kept", "left"].map(Into::into));
        assert!(found.unwrap() == wanted, "{united:?} by {filter:?}");
    }
}
