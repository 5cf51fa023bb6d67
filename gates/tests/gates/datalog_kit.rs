//! The kit's strategies give what they promise, and its twin check can fail.

use acec_engine::testing::naive;
use acec_engine::{Value, syntax};
use acec_gates::datalog::{self, check_twin, evaluate};
use proptest::prelude::{Just, Strategy};
use proptest::test_runner::{Config, RngAlgorithm, TestError, TestRng, TestRunner};

fn runner() -> TestRunner {
    let config = Config {
        cases: 64,
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn for_all<S: Strategy>(strategy: S, check: impl Fn(S::Value)) {
    let test = |input| {
        check(input);
        Ok(())
    };
    runner().run(&strategy, test).unwrap();
}

fn read(value: &str) -> Value {
    let unit = syntax::parse(&format!("p({value}).")).unwrap();
    unit.program.facts[0].values[0].clone()
}

#[test]
fn values_are_of_their_kind_and_in_canonical_form() {
    for_all(datalog::names(), |it| {
        assert!(matches!(read(&it), Value::Symbol(_)))
    });
    for_all(datalog::numbers(), |it| {
        assert!(matches!(read(&it), Value::Number(_)))
    });
    for_all(datalog::strings(), |it| {
        assert!(matches!(read(&it), Value::Text(_)))
    });
    for_all(datalog::values(), |it| {
        assert_eq!(read(&it).to_string(), it)
    });
    for_all(datalog::atoms(), |it| {
        assert_eq!(evaluate(&format!("{it}.")), Ok(format!("{it}.\n")));
    });
}

#[test]
fn a_pattern_matches_its_instances() {
    let pairs = datalog::patterns().prop_flat_map(|it| (datalog::instances(&it), Just(it)));
    for_all(pairs, |(instance, pattern)| {
        let facts = evaluate(&format!("{instance}. matched() :- {pattern}.")).unwrap();
        assert!(facts.contains("matched()."));
    });
}

#[test]
fn programs_have_the_model_of_the_naive_evaluator() {
    for_all(datalog::programs(), |text| {
        let program = syntax::parse(&text).unwrap().program;
        if let Some(model) = naive(&program, 300) {
            let size: usize = model.values().map(|rows| rows.len()).sum();
            assert_eq!(evaluate(&text).unwrap().lines().count(), size);
        }
    });
}

#[test]
fn an_evaluator_that_ignores_negation_is_caught_and_its_program_shrunk() {
    let credulous = |text: &str| evaluate(&text.replace("!r", "r"));
    let test = |text: String| Ok(check_twin(&text, evaluate, credulous)?);
    let Err(TestError::Fail(_, text)) = runner().run(&datalog::programs(), test) else {
        panic!("no program showed the fault");
    };
    assert!(text.contains("!r"), "{text}");
}

#[test]
fn the_twin_check_keeps_kinds_apart_but_not_spellings() {
    let against = |reply: Result<&str, &str>| {
        let reply = reply.map(String::from).map_err(String::from);
        check_twin("p(1). p(0.5).", evaluate, |_| reply).map_err(|it| it.to_string())
    };
    assert_eq!(against(Ok("p(@divide(1, 2)). p(1.0).")), Ok(()));
    for (reply, words) in [
        (Ok("p(0.5). p(\"1\")."), "only the first has [p(1).]"),
        (Ok("p(0.5). p(1). q()."), "only the second has [q().]"),
        (Ok("p(0.5). p(1). p(x) :- p(x)."), "rules"),
        (Ok("p(0.5"), "no facts"),
        (Err("no memory"), "only the second fails"),
    ] {
        assert!(against(reply).unwrap_err().contains(words), "{words}");
    }
}
