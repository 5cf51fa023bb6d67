//! Compiled conditions against a direct reading of the same phrase, on random facts.

use std::collections::BTreeSet;

use acec_drs::Place;
use acec_engine::{Comparison, Database, Program, Value};
use acec_lower::logic::{
    Arg, Atom, Bound, Count, Form, Part, Phrase, Predicate, Substitution, Var, VarSupply, Word,
};
use acec_lower::{Expected, Names, Site, Unit, link};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NAMES: [&str; 4] = ["Ann", "Bob", "Cy", "Dee"];

/// A phrase whose variables are picked from those in scope, counting from the innermost.
#[derive(Clone, Debug)]
enum Sketch {
    Is(u8, u8),
    Links(u8, u8, u8),
    Differs(u8, u8),
    Some(Vec<Sketch>),
    Unprovable(Vec<Sketch>),
    Or(Vec<Sketch>, Vec<Sketch>),
    Every(Vec<Sketch>, Vec<Sketch>),
    AtLeast(u8, Vec<Sketch>),
    Below(u8, Vec<Sketch>),
}

fn sketches() -> impl Strategy<Value = Vec<Sketch>> {
    let leaf = prop_oneof![
        3 => (0..2u8, 0..4u8).prop_map(|(word, a)| Sketch::Is(word, a)),
        5 => (0..2u8, 0..4u8, 0..4u8).prop_map(|(word, a, b)| Sketch::Links(word, a, b)),
        1 => (0..4u8, 0..4u8).prop_map(|(a, b)| Sketch::Differs(a, b)),
    ];
    let sketch = leaf.prop_recursive(4, 14, 3, |inner| {
        let some = || prop::collection::vec(inner.clone(), 1..3);
        prop_oneof![
            some().prop_map(Sketch::Some),
            some().prop_map(Sketch::Unprovable),
            (some(), some()).prop_map(|(a, b)| Sketch::Or(a, b)),
            (some(), some()).prop_map(|(a, b)| Sketch::Every(a, b)),
            (0..4u8, some()).prop_map(|(least, body)| Sketch::AtLeast(least, body)),
            (0..4u8, some()).prop_map(|(least, body)| Sketch::Below(least, body)),
        ]
    });
    prop::collection::vec(sketch, 1..4)
}

fn atom(word: u8, args: Vec<Arg>) -> Form {
    let word = Word::Verb {
        lemma: format!("verb{word}").into(),
        places: args.len(),
    };
    Form::Atom(Atom::new(Predicate::plain(word), args))
}

fn phrase(sketches: &[Sketch], scope: &[Var], supply: &mut VarSupply) -> Phrase {
    let pick = |at: &u8| scope[scope.len() - 1 - *at as usize % scope.len()].arg();
    let mut out = Phrase::default();
    for sketch in sketches {
        let var = supply.fresh("X");
        let wider = [scope, std::slice::from_ref(&var)].concat();
        let count = |least: &u8, body| {
            let bound = Bound::of(Value::from(i64::from(*least)));
            Box::new(Count {
                var: var.clone(),
                bound,
                body,
            })
        };
        let declaring = |inner| {
            Phrase {
                locals: vec![var.clone()],
                parts: Vec::new(),
            }
            .and(inner)
        };
        let form = match sketch {
            Sketch::Is(word, a) => atom(*word, vec![pick(a)]),
            Sketch::Links(word, a, b) => atom(*word, vec![pick(a), pick(b)]),
            Sketch::Differs(a, b) => Form::Compare(pick(a), Comparison::NotEqual, pick(b)),
            Sketch::Some(body) => {
                out.append(declaring(phrase(body, &wider, supply)));
                continue;
            }
            Sketch::Unprovable(body) => Form::Unprovable(phrase(body, scope, supply)),
            Sketch::Or(a, b) => Form::Or(vec![phrase(a, scope, supply), phrase(b, scope, supply)]),
            Sketch::Every(restriction, body) => Form::Every(
                declaring(phrase(restriction, &wider, supply)),
                phrase(body, &wider, supply),
            ),
            Sketch::AtLeast(least, body) => {
                Form::AtLeast(count(least, phrase(body, &wider, supply)))
            }
            Sketch::Below(least, body) => Form::Below(count(least, phrase(body, &wider, supply))),
        };
        out = out.with(form);
    }
    out
}

/// Each way to give the variables names.
fn assignments(vars: &[Var]) -> Vec<Substitution> {
    vars.iter()
        .fold(vec![Substitution::default()], |partial, var| {
            let longer = |known: &Substitution, name| {
                let mut known = known.clone();
                known.insert(var.id, Arg::Value(Value::symbol(name)));
                known
            };
            partial
                .iter()
                .flat_map(|it| NAMES.map(|name| longer(it, name)))
                .collect()
        })
}

fn holds(phrase: &Phrase, facts: &Phrase) -> bool {
    let all_hold = |values: &Substitution| {
        phrase
            .parts
            .iter()
            .all(|it| is_true(&it.substituted(values), facts))
    };
    assignments(&phrase.locals).iter().any(all_hold)
}

fn is_true(part: &Part, facts: &Phrase) -> bool {
    let reaches = |count: &Count| {
        let things = assignments(std::slice::from_ref(&count.var));
        let found = things
            .iter()
            .filter(|it| holds(&count.body.instantiated(it), facts))
            .count();
        Value::from(found as i64) >= count.bound.least
    };
    match &part.form {
        Form::Atom(_) => facts.parts.contains(part),
        Form::Compare(left, _, right) => left != right,
        Form::Unprovable(inner) => !holds(inner, facts),
        Form::Or(sides) => sides.iter().any(|it| holds(it, facts)),
        Form::Every(restriction, scope) => assignments(&restriction.locals).iter().all(|it| {
            !holds(&restriction.instantiated(it), facts) || holds(&scope.instantiated(it), facts)
        }),
        Form::AtLeast(count) => reaches(count),
        Form::Below(count) => !reaches(count),
        other => unreachable!("no sketch gives {other:?}"),
    }
}

fn compiled_rows(phrase: &Phrase, outputs: &[Var], facts: &Phrase) -> BTreeSet<Vec<Value>> {
    let unit = Unit::stating(facts.clone(), 1).unwrap();
    let linked = link(&[&unit], &Expected::default(), &Names::default()).unwrap();
    let query = linked.query(phrase, outputs, &[], Site::default()).unwrap();
    let rules = linked
        .rules
        .iter()
        .chain(&query.helpers)
        .chain([&query.goal]);
    let program = Program {
        rules: rules.map(|it| it.rule.clone()).collect(),
        facts: [linked.facts(&unit), linked.things(&unit)].concat(),
    };
    let mut database = Database::default();
    database.change(&program, &Program::default()).unwrap();
    let goal = &query.goal.rule.head.relation;
    database.require(std::slice::from_ref(goal)).unwrap();
    database.rows(goal).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(0xACE),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn compiled_conditions_hold_where_they_read_as_true(
        sketches in sketches(),
        rows in prop::collection::vec((0..2u8, prop::collection::vec(0..NAMES.len(), 1..3)), 4..24),
    ) {
        let name = |at: usize| Arg::Value(Value::symbol(NAMES[at]));
        let known = (0..NAMES.len()).map(|at| atom(9, vec![name(at)]));
        let stated = rows.into_iter().map(|(word, row)| atom(word, row.into_iter().map(name).collect()));
        let facts = Phrase::of(known.chain(stated).map(|it| it.at(Place::default())).collect());

        let mut supply = VarSupply::default();
        let outputs = [supply.fresh("A"), supply.fresh("B")];
        let condition = phrase(&sketches, &outputs, &mut supply);
        let row = |values: &Substitution| Vec::from_iter(outputs.iter().map(|it| values[&it.id].as_value().unwrap().clone()));
        let expected = assignments(&outputs).iter().filter(|it| holds(&condition.instantiated(it), &facts)).map(row).collect();
        prop_assert_eq!(compiled_rows(&condition, &outputs, &facts), expected);
    }
}
