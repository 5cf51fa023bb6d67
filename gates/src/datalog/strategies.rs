//! proptest strategies. Each draws a tape of decisions, so its results shrink with the tape.

use acec_engine::syntax::{self, Name};
use acec_engine::testing::{Choices, Shape, random_program};
use acec_engine::{Fact, Literal, Origin, Term, Value};
use proptest::prelude::{Strategy, any};

/// How deeply generated values nest.
const DEPTH: usize = 2;

fn drawing(
    decisions: usize,
    make: impl Fn(&mut Choices) -> String,
) -> impl Strategy<Value = String> {
    let tape = proptest::collection::vec(any::<u32>(), decisions);
    tape.prop_map(move |tape| make(&mut Choices::replaying(tape)))
}

/// Symbols, among them the empty one and some that need escapes.
pub fn names() -> impl Strategy<Value = String> {
    drawing(2, |choices| Value::symbol(choices.name()).to_string())
}

/// Integers, decimals and fractions, among them those next to the limits of machine words.
pub fn numbers() -> impl Strategy<Value = String> {
    drawing(4, |choices| Value::Number(choices.number()).to_string())
}

/// ACE's strings, which differ from the names of the same spelling.
pub fn strings() -> impl Strategy<Value = String> {
    drawing(2, |choices| Value::Text(choices.name().into()).to_string())
}

/// Values of every kind: also quantities, dates, collections and unnamed things.
pub fn values() -> impl Strategy<Value = String> {
    drawing(64, |choices| choices.value(DEPTH).to_string())
}

fn atom(choices: &mut Choices, argument: impl Fn(&mut Choices) -> String) -> String {
    let relation = Name(choices.name());
    let arguments: Vec<_> = (0..=choices.below(3)).map(|_| argument(choices)).collect();
    format!("{relation}({})", arguments.join(", "))
}

/// Atoms with no variables. With a full stop, each is a fact.
pub fn atoms() -> impl Strategy<Value = String> {
    drawing(128, |choices| {
        atom(choices, |it| it.value(DEPTH).to_string())
    })
}

/// Atoms whose arguments are values, `_` or variables, which may repeat.
pub fn patterns() -> impl Strategy<Value = String> {
    let argument = |choices: &mut Choices| match choices.one_in(3) {
        false => choices.pick(&["x", "x", "y", "_"]).to_owned(),
        true => choices.value(DEPTH).to_string(),
    };
    drawing(128, move |choices| atom(choices, argument))
}

/// The atoms that a pattern matches. A repeated variable has one value, and each `_` its own.
///
/// # Panics
/// If `pattern` is not one atom of values, variables and `_`.
pub fn instances(pattern: &str) -> impl Strategy<Value = String> + use<> {
    let (atom, variables) = read_pattern(pattern).expect("the pattern is one atom");
    drawing(256, move |choices| {
        let bindings: Vec<_> = (0..variables).map(|_| Some(choices.value(DEPTH))).collect();
        let ground = |term: &Term| {
            let known = term.value(&bindings).cloned();
            known.unwrap_or_else(|| choices.value(DEPTH))
        };
        let fact = Fact {
            relation: atom.relation.clone(),
            values: atom.arguments.iter().map(ground).collect(),
            origin: Origin::default(),
        };
        fact.to_string().trim_end_matches('.').to_owned()
    })
}

fn read_pattern(pattern: &str) -> Option<(acec_engine::Atom, usize)> {
    // As the head, the pattern could hold no `_`; as the body, its relation needs a declaration.
    let (name, _) = pattern.split_once('(')?;
    let parse = |arity| {
        let definition = format!("{name}({}).", vec!["0"; arity].join(", "));
        syntax::parse(&format!("{definition} `a pattern`() :- {pattern}.")).ok()
    };
    let unit = (0..=pattern.matches(',').count() + 1).find_map(parse)?;
    let rule = unit.program.rules.first()?;
    match &rule.body[..] {
        [Literal::Holds(atom)] => Some((atom.clone(), rule.variables.len())),
        _ => None,
    }
}

/// Safe, stratified programs with finite models. They have recursion, negation, aggregates,
/// recursive counts and arithmetic, and an `.output` for each relation with a fact or rule.
pub fn programs() -> impl Strategy<Value = String> {
    drawing(1024, |it| random_program(it, Shape::SMALL).to_string())
}
