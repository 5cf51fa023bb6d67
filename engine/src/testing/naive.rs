//! An evaluator simple enough to trust by reading: it applies every rule to every row until
//! nothing changes. It has no index, no delta and no plan.

use std::collections::BTreeMap;

use super::Model;
use crate::analysis::stratify;
use crate::program::{Aggregate, Atom, Expression, Literal, Program, Rule, Term};
use crate::proof::Bindings;
use crate::value::{Comparison, Symbol, Value};

/// The model of a safe, stratified program, or `None` once it has more than `max_facts`.
pub fn naive(program: &Program, max_facts: usize) -> Option<Model> {
    let mut model = stated(program);
    let strata = stratify(&program.rules).expect("the program is stratified");
    for component in strata.components {
        loop {
            let before = model.clone();
            for &index in &component.rules {
                apply(&program.rules[index], &before, &before, &mut model);
            }
            if model.values().map(|rows| rows.len()).sum::<usize>() > max_facts {
                return None;
            }
            if model == before {
                break;
            }
        }
    }
    Some(model)
}

/// The height of the lowest proof of each fact of the program's model.
pub fn least_heights(program: &Program, model: &Model) -> BTreeMap<(Symbol, Vec<Value>), usize> {
    let mut heights = BTreeMap::new();
    let mut proved = stated(program);
    for height in 0.. {
        for (relation, rows) in &proved {
            for row in rows {
                let fact = (relation.clone(), row.clone());
                heights.entry(fact).or_insert(height);
            }
        }
        let before = proved.clone();
        (program.rules.iter()).for_each(|rule| apply(rule, &before, model, &mut proved));
        if proved == before {
            break;
        }
    }
    heights
}

fn stated(program: &Program) -> Model {
    let mut model = Model::new();
    for fact in &program.facts {
        let rows = model.entry(fact.relation.clone()).or_default();
        rows.insert(fact.values.clone());
    }
    model
}

fn apply(rule: &Rule, proved: &Model, model: &Model, conclusions: &mut Model) {
    let world = World {
        rule,
        proved,
        model,
    };
    for bindings in world.solve(&rule.body, vec![None; rule.variables.len()]) {
        let value = |term: &Term| term.value(&bindings).expect("the rule is safe").clone();
        let rows = conclusions.entry(rule.head.relation.clone()).or_default();
        rows.insert(rule.head.arguments.iter().map(value).collect());
    }
}

/// Positive atoms read `proved`, and negations read `model`.
#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub rule: &'a Rule,
    pub proved: &'a Model,
    pub model: &'a Model,
}

impl World<'_> {
    /// One entry per match, so two that differ only under a wildcard give equal entries.
    pub fn solve(&self, body: &[Literal], given: Bindings) -> Vec<Bindings> {
        let mut left: Vec<&Literal> = body.iter().collect();
        let mut solutions = vec![given];
        while let (Some(sample), false) = (solutions.first(), left.is_empty()) {
            let next = left.iter().position(|it| self.is_ready(it, sample));
            let literal = left.remove(next.expect("the rule is safe"));
            let extended = solutions.iter().flat_map(|it| self.extend(literal, it));
            solutions = extended.collect();
        }
        solutions
    }

    fn is_ready(&self, literal: &Literal, bindings: &Bindings) -> bool {
        let bound: Vec<_> = bindings.iter().map(Option::is_some).collect();
        literal.is_ready(&bound, &self.rule.outer_variables())
    }

    pub fn extend(&self, literal: &Literal, bindings: &Bindings) -> Vec<Bindings> {
        let value = |expression: &Expression| expression.evaluate(bindings).ok();
        let keep_if = |holds: bool| Vec::from_iter(holds.then(|| bindings.clone()));
        let bind = |term: &Term, value: Option<Value>| {
            Vec::from_iter(value.and_then(|it| fit(std::slice::from_ref(term), &[it], bindings)))
        };
        match literal {
            Literal::Holds(atom) => scan(self.proved, atom, bindings),
            Literal::Absent(atom) => keep_if(scan(self.model, atom, bindings).is_empty()),
            Literal::Compare(Expression::Term(term), Comparison::Equal, other)
            | Literal::Compare(other, Comparison::Equal, Expression::Term(term))
                if term.value(bindings).is_none() =>
            {
                bind(term, value(other))
            }
            Literal::Compare(left, sign, right) => {
                let sides = value(left).zip(value(right));
                keep_if(sides.and_then(|(left, right)| sign.holds(&left, &right)) == Some(true))
            }
            Literal::Test {
                test,
                negated,
                operand,
            } => keep_if(value(operand).is_some_and(|it| test.holds(&it) != *negated)),
            Literal::Element {
                element,
                negated,
                collection,
            } => {
                let collection = value(collection);
                let Some(members) = collection.as_ref().and_then(Value::elements) else {
                    return Vec::new();
                };
                let distinct = std::collections::BTreeSet::from_iter(members).into_iter();
                let found = Vec::from_iter(distinct.flat_map(|it| bind(element, Some(it.clone()))));
                if *negated {
                    keep_if(found.is_empty())
                } else {
                    found
                }
            }
            Literal::Aggregate(it) => bind(&Term::Variable(it.result), self.fold(it, bindings)),
        }
    }

    fn fold(&self, aggregate: &Aggregate, bindings: &Bindings) -> Option<Value> {
        let matches = self.solve(&aggregate.body, bindings.clone());
        if !std::ptr::eq(self.proved, self.model) && !self.rule.is_monotone(aggregate) {
            let proved = self.model;
            let all = World { proved, ..*self }.solve(&aggregate.body, bindings.clone());
            if all.len() > matches.len() {
                return None;
            }
        }
        let Some(target) = &aggregate.target else {
            return Some(Value::from(matches.len() as i64));
        };
        let targets: Result<Vec<_>, _> = matches.iter().map(|it| target.evaluate(it)).collect();
        aggregate.kind.fold(&targets.ok()?).ok()?
    }
}

fn scan(model: &Model, atom: &Atom, bindings: &Bindings) -> Vec<Bindings> {
    let rows = model.get(&atom.relation).into_iter().flatten();
    let fitting = rows.filter_map(|row| fit(&atom.arguments, row, bindings));
    fitting.collect()
}

/// The bindings, extended so that the terms equal the row.
pub(super) fn fit(terms: &[Term], row: &[Value], bindings: &Bindings) -> Option<Bindings> {
    let differs = |bindings: &Bindings| {
        let mut pairs = terms.iter().zip(row);
        pairs.any(|(term, value)| term.value(bindings).is_some_and(|it| it != value))
    };
    if terms.len() != row.len() || differs(bindings) {
        return None;
    }
    let mut extended = bindings.clone();
    for (term, value) in terms.iter().zip(row) {
        if let Term::Variable(variable) = term {
            extended[variable.index()] = Some(value.clone());
        }
    }
    (!differs(&extended)).then_some(extended)
}
