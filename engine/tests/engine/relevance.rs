//! Which stated rows the relevance walk looks up.

use std::collections::BTreeSet;

use acec_engine::testing::{Choices, Shape, load, model, random_program};
use acec_engine::{Fact, PartialRow, Program, RelevanceWalk, RowSource, Rule, Symbol, Value};

use crate::program;

/// Serves stated facts, and notes each one that it hands out.
struct Recorder<'a> {
    facts: &'a [Fact],
    most_rows: usize,
    read: BTreeSet<usize>,
}

impl<'a> Recorder<'a> {
    fn new(program: &'a Program) -> Self {
        Self {
            facts: &program.facts,
            most_rows: usize::MAX,
            read: BTreeSet::new(),
        }
    }

    fn facts_read(&self) -> Vec<Fact> {
        self.read.iter().map(|&it| self.facts[it].clone()).collect()
    }

    #[track_caller]
    fn check_read(&self, expected: &str) {
        let rows = |facts: Vec<Fact>| -> BTreeSet<_> {
            (facts.into_iter().map(|it| (it.relation, it.values))).collect()
        };
        assert_eq!(rows(self.facts_read()), rows(program(expected).facts));
    }
}

impl RowSource for Recorder<'_> {
    type Error = &'static str;

    fn matching(
        &mut self,
        relation: &Symbol,
        pattern: &PartialRow,
        _: u64,
    ) -> Result<Option<Vec<PartialRow>>, Self::Error> {
        if &**relation == "broken" {
            return Err("unreadable");
        }
        let fits = |(wanted, value): (&Option<Value>, _)| wanted.iter().all(|it| it == value);
        let found = (self.facts.iter().enumerate())
            .filter(|(_, it)| it.relation == *relation && pattern.iter().zip(&it.values).all(fits));
        if found.clone().count() > self.most_rows {
            return Ok(None);
        }
        self.read.extend(found.clone().map(|(index, _)| index));
        let row = |(_, fact): (_, &Fact)| fact.values.iter().cloned().map(Some).collect();
        Ok(Some(found.map(row).collect()))
    }
}

/// Asks the rules for `relation`, and returns the sorted relations that must be read whole.
fn ask(rules: &[Rule], relation: &str, source: &mut Recorder) -> Result<Vec<Symbol>, &'static str> {
    let mut walk = RelevanceWalk::new(rules, source, |_| false);
    let asking = rules.iter().filter(|it| &*it.head.relation == relation);
    asking.for_each(|rule| walk.ask(rule));
    Ok(BTreeSet::from_iter(walk.finish()?).into_iter().collect())
}

#[track_caller]
fn check_question(text: &str, expected: &str) {
    let program = program(text);
    let mut source = Recorder::new(&program);
    assert_eq!(ask(&program.rules, "q", &mut source), Ok(Vec::new()));
    source.check_read(expected);
}

#[test]
fn a_recursion_reads_only_what_its_constant_reaches() {
    check_question(
        "q(y) :- r(1, y). r(x, y) :- e(x, y). r(x, z) :- r(x, y), e(y, z).
        e(1, 2). e(2, 1). e(2, 3). e(4, 1). e(5, 6).",
        "e(1, 2). e(2, 1). e(2, 3).",
    );
}

#[test]
fn negations_and_aggregates_are_read_for_the_matches_of_the_atoms() {
    check_question(
        "q(x) :- a(x), !b(x), n = count : e(x, _), n > 1. a(1). b(1). b(2). e(1, 7). e(2, 7).",
        "a(1). b(1). e(1, 7).",
    );
}

#[test]
fn a_comparison_prunes_and_an_equation_binds() {
    check_question(
        "q(y) :- a(x), x > 1, y = x + 1, b(y). a(1). a(2). b(2). b(3). b(4).",
        "a(1). a(2). b(3).",
    );
}

#[test]
fn a_change_is_followed_through_the_watched_rules_alone() {
    let program = program(
        "clash(x) :- a(x), b(x). other(x) :- a(x), c(x). d(x) :- c(x), x = 2.
        a(1). a(2). b(1). b(2). c(1). c(2).",
    );
    let (mut source, a) = (Recorder::new(&program), Symbol::from("a"));
    let is_watched = |rule: &Rule| &*rule.head.relation == "clash";
    let mut walk = RelevanceWalk::new(&program.rules, &mut source, is_watched);
    walk.change_rule(&program.rules[2]);
    walk.change_row(&a, vec![Some(1.into())]).unwrap();
    assert!(walk.finish().unwrap().is_empty());
    source.check_read("a(1). b(1). c(2).");
}

#[test]
fn a_walk_that_gives_up_names_the_relations_to_read_whole() {
    let names = |it: &[&str]| Ok(it.iter().map(|&it| it.into()).collect());
    let wide = program("q(x) :- p(x). p(x) :- a(x), !b(x). z(x) :- c(x). a(1). a(2). b(1). c(1).");
    let mut source = Recorder::new(&wide);
    source.most_rows = 1;
    assert_eq!(
        ask(&wide.rules, "q", &mut source),
        names(&["a", "b", "p", "q"])
    );
    let endless = program("q(x) :- p(x). p(0). p(x + 1) :- p(x).");
    assert_eq!(
        ask(&endless.rules, "q", &mut Recorder::new(&endless)),
        names(&["p", "q"])
    );
}

#[test]
fn an_error_of_the_source_ends_the_walk() {
    let program = program("q(x) :- broken(x). broken(1).");
    let outcome = ask(&program.rules, "q", &mut Recorder::new(&program));
    assert_eq!(outcome, Err("unreadable"));
}

#[test]
fn the_rows_that_were_read_give_the_answer_that_all_rows_give() {
    let (mut answered, mut rows_spared) = (0, 0);
    for seed in 0..150 {
        let shape = Shape {
            domain: 4,
            rows: 8,
            connected: false,
        };
        let whole = random_program(&mut Choices::seeded(seed), shape);
        for asked in BTreeSet::from_iter(whole.rules.iter().map(|it| &it.head.relation)) {
            let mut source = Recorder::new(&whole);
            let unread = ask(&whole.rules, asked, &mut source).unwrap();
            let mut part = whole.clone();
            let is_whole = |it: &Fact| it.relation == *asked || unread.contains(&it.relation);
            part.facts.retain(is_whole);
            part.facts.extend(source.facts_read());
            let answer = |it| model(&mut load(it, 1).unwrap(), std::slice::from_ref(asked));
            let Ok(expected) = answer(&whole) else {
                continue;
            };
            assert_eq!(answer(&part).unwrap(), expected, "seed {seed}, {asked}");
            answered += expected.len();
            rows_spared += whole.facts.len().saturating_sub(part.facts.len());
        }
    }
    assert!(answered > 100 && rows_spared > 100);
}
