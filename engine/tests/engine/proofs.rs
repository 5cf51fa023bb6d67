//! Proofs and questions on demand, on programs chosen for their shape.

use acec_engine::testing::{load, naive, relations, verify};
use acec_engine::{Database, Fact, Origin, Premise, Program, Proof, Reason, Value, demand, prove};

use crate::program;

fn computed(program: &Program) -> Database {
    let mut db = load(program, 1).unwrap();
    db.require(&relations(program)).unwrap();
    db
}

fn add(program: &mut Program, relation: &str, row: &[i64]) {
    program.facts.push(Fact {
        relation: relation.into(),
        values: row.iter().map(|&it| Value::from(it)).collect(),
        origin: Origin(0),
    });
}

fn premises(proof: &mut Proof) -> &mut Vec<Premise> {
    match &mut proof.steps[0].reason {
        Reason::Derived { instance, .. } => &mut instance.premises,
        Reason::Stated(_) | Reason::Unexplored => panic!("the conclusion has no premises"),
    }
}

const REACH: &str = "reach(0). reach(y) :- reach(x), edge(x, y). edge(0, 0).";

#[test]
fn a_deep_proof_needs_no_deep_stack() {
    let mut chain = program(REACH);
    (0..20_000).for_each(|node| add(&mut chain, "edge", &[node, node + 1]));
    let db = computed(&chain);
    let proof = prove(&db, "reach", &[20_000.into()]).unwrap();
    assert_eq!(
        (proof.conclusion().height, proof.steps.len()),
        (20_000, 40_001)
    );
    assert!(prove(&db, "reach", &[20_001.into()]).is_none());
}

#[test]
fn a_shared_premise_is_one_step() {
    let text = "p(0). p(y) :- p(x), q(x), y = x + 1, y <= 100. q(x) :- p(x).";
    let proof = prove(&computed(&program(text)), "p", &[100.into()]).unwrap();
    assert_eq!((proof.conclusion().height, proof.steps.len()), (200, 201));
}

#[test]
fn a_recursive_count_never_rests_on_its_own_conclusion() {
    let party = program(
        "goes(1). goes(2). likes(3, 1). likes(3, 2). likes(3, 4). likes(4, 1). likes(4, 3).
         goes(x) :- count : { likes(x, y), goes(y) } >= 2, likes(x, _).",
    );
    let mut proof = prove(&computed(&party), "goes", &[3.into()]).unwrap();
    assert!(matches!(&premises(&mut proof)[0], Premise::Aggregate(it) if it.len() == 2));
    assert!(proof.steps.iter().all(|step| step.row != [4.into()]));
}

#[test]
fn a_count_stays_monotone_against_a_quantity() {
    let text = r#"p(1) :- count : p(_) >= @quantity(0, "g")."#;
    let proof = prove(&computed(&program(text)), "p", &[1.into()]).unwrap();
    assert_eq!(proof.conclusion().height, 1);
}

#[test]
fn the_verifier_rejects_forged_proofs() {
    let text = "a(1). a(2). b(3). p(s) :- s = sum x : a(x), b(s), !a(s), s > 2.";
    let (honest, model) = (program(text), naive(&program(text), 100).unwrap());
    let proof = prove(&computed(&honest), "p", &[3.into()]).unwrap();
    assert_eq!(verify(&honest, &model, &proof), Ok(()));

    fn edit_matches(proof: &mut Proof, edit: fn(&mut Vec<acec_engine::Instance>)) {
        if let Premise::Aggregate(matches) = &mut premises(proof)[0] {
            edit(matches);
        }
    }
    type Forgery = fn(&mut Proof);
    let forgeries: [(Forgery, &str); 7] = [
        (
            |it| it.steps[0].row[0] = 4.into(),
            "concludes something else",
        ),
        (|it| it.steps[0].height = 2, "wrong height"),
        (
            |it| it.steps[0].reason = Reason::Stated(Origin(0)),
            "not stated",
        ),
        (|it| it.steps[1].row[0] = 9.into(), "does not fit"),
        (|it| premises(it)[2] = Premise::Computed, "wrong kind"),
        (|it| edit_matches(it, |all| all.truncate(1)), "left out"),
        (
            |it| edit_matches(it, |all| all[0] = all[1].clone()),
            "twice",
        ),
    ];
    for (forge, fault) in forgeries {
        let mut forged = proof.clone();
        forge(&mut forged);
        let verdict = verify(&honest, &model, &forged).unwrap_err();
        assert!(verdict.contains(fault), "{verdict}");
    }
    let mut other = model.clone();
    other.get_mut("a").unwrap().insert(vec![3.into()]);
    assert!(verify(&honest, &other, &proof).is_err());
}

/// The rows of `goal`, and the number of facts derived on the way.
fn on_demand(program: &Program) -> (usize, u64) {
    let goals = ["goal".into()];
    let change = demand(&program.rules, &goals);
    let mut db = load(program, 1).unwrap();
    db.change(&change.added, &change.retracted).unwrap();
    let before = db.counters().new;
    db.require(&goals).unwrap();
    (db.len("goal"), db.counters().new - before)
}

fn on_a_chain(question: &str) -> (usize, u64) {
    let rules = "path(x, y) :- edge(x, y). path(x, z) :- path(x, y), edge(y, z). edge(0, 1).
        open(x, y) :- path(x, y), !shut(x, y). shut(x, y) :- path(x, y), y > x + 5.
        wide(x) :- edge(x, _), count : open(x, _) >= 5.";
    let mut chain = program(&format!("{rules} {question}"));
    (1..300).for_each(|node| add(&mut chain, "edge", &[node, node + 1]));
    on_demand(&chain)
}

#[test]
fn a_question_about_one_name_derives_little_else() {
    for (question, answers) in [
        ("goal(y) :- path(290, y).", 10),
        ("goal(x) :- x = 10, path(y, x), y = 3.", 1),
        ("goal(y) :- open(290, y).", 5),
        ("goal() :- wide(290).", 1),
        ("goal(z) :- path(290, y), path(y, z), !path(z, 3).", 9),
    ] {
        let (found, derived) = on_a_chain(question);
        assert_eq!(found, answers, "{question}");
        // The whole of `path` has 45,150 rows.
        assert!(derived < 900, "{question} derived {derived}");
    }
}

#[test]
fn a_demand_that_would_recurse_through_a_negation_is_given_up() {
    assert_eq!(on_a_chain("goal(z) :- open(280, y), open(y, z).").0, 9);
}

#[test]
fn demand_does_not_run_arithmetic_backwards_for_ever() {
    let text = "n(9). n(x) :- n(y), y = x + 1, small(x). small(8). small(7). goal() :- n(7).";
    assert_eq!(on_demand(&program(text)).0, 1);
}

#[test]
fn a_goal_without_constants_changes_nothing() {
    let rules = program(&format!("{REACH} goal(x) :- edge(x, y), reach(y).")).rules;
    let change = demand(&rules, &["goal".into()]);
    assert_eq!((change.added, change.retracted), Default::default());
}

#[test]
fn a_sketch_looks_into_few_facts_and_its_first_step_is_sound() {
    let edges = String::from_iter((0..80).map(|at| format!("path({at}, {}). ", at + 1)));
    let text = format!("{edges} path(x, z) :- path(x, y), path(y, z).");
    let program = acec_engine::syntax::parse(&text).unwrap().program;
    let mut database = acec_engine::Database::default();
    database.change(&program, &Default::default()).unwrap();
    database.require(&["path".into()]).unwrap();
    let sketch = |to: i64, effort| {
        let row = [0.into(), to.into()];
        acec_engine::sketch_proof(&database, "path", &row, effort)
            .unwrap()
            .unwrap()
    };
    let rough = sketch(80, 0);
    let [_, first, second] = &rough.steps[..] else {
        panic!("{rough:?}");
    };
    assert_eq!(
        [&first.row[0], &first.row[1], &second.row[1]],
        [&0.into(), &second.row[0], &80.into()]
    );
    assert!(
        rough
            .steps
            .iter()
            .any(|it| matches!(it.reason, Reason::Unexplored))
    );
    let whole = sketch(4, 1_000);
    assert_eq!(whole.conclusion().height, 2);
    assert!(
        whole
            .steps
            .iter()
            .all(|it| !matches!(it.reason, Reason::Unexplored))
    );
}
