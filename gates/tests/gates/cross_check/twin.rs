//! A second evaluator, on datafrog. Of the engine it uses only the types of programs and values.
//!
//! A body is a pipeline of datafrog variables that hold bindings, with one stage per literal.

use std::collections::{BTreeMap, BTreeSet};

use acec_engine::testing::Model;
use acec_engine::{Aggregate, Atom, Comparison, Expression, Literal, Program, Rule, Term, Value};
use datafrog::{Iteration, Relation, Variable};
use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;

use super::twin_values::{compare, evaluate, fold, members, passes};

type Row = Vec<Value>;
/// A place per variable. Inside an aggregate, the values under wildcards follow.
type Bindings = Vec<Option<Value>>;

pub fn twin(program: &Program) -> Model {
    let mut model = Model::new();
    for fact in &program.facts {
        let rows = model.entry(fact.relation.clone()).or_default();
        rows.insert(fact.values.clone());
    }
    for component in components(&program.rules) {
        let is_member = |atom: &Atom| component.contains(&&*atom.relation);
        let rules = Vec::from_iter(program.rules.iter().filter(|it| is_member(&it.head)));
        // An aggregate reads a snapshot, so one that recurses needs a run for each step.
        let mut literals = rules.iter().flat_map(|rule| &rule.body);
        let recounts =
            literals.any(|it| matches!(it, Literal::Aggregate(_)) && it.atoms().any(is_member));
        loop {
            let mut has_grown = false;
            for (relation, rows) in run(&rules, &model) {
                let known = model.entry(relation).or_default();
                has_grown |= rows.len() > known.len();
                *known = rows;
            }
            if !has_grown || !recounts {
                break;
            }
        }
    }
    model.retain(|_, rows| !rows.is_empty());
    model
}

/// Relations that depend on each other, each group after those that it reads.
fn components(rules: &[Rule]) -> Vec<Vec<&str>> {
    let mut reads = DiGraph::<&str, ()>::new();
    let heads = BTreeSet::from_iter(rules.iter().map(|rule| &*rule.head.relation));
    let nodes = BTreeMap::from_iter(heads.into_iter().map(|it| (it, reads.add_node(it))));
    for rule in rules {
        let atoms = rule.body.iter().flat_map(Literal::atoms);
        for read in atoms.filter_map(|atom| nodes.get(&*atom.relation)) {
            reads.add_edge(nodes[&*rule.head.relation], *read, ());
        }
    }
    let named = |members: Vec<_>| members.into_iter().map(|it| reads[it]).collect();
    tarjan_scc(&reads).into_iter().map(named).collect()
}

fn run(rules: &[&Rule], model: &Model) -> Model {
    let mut flow = Flow::new(model, false);
    for rule in rules {
        let start = BTreeSet::from([vec![None; rule.variables.len()]]);
        let found = flow.body(rule, &rule.body, start);
        let derived = flow.relation(&rule.head.relation);
        flow.each(found, derived, |bindings| {
            let values = rule.head.arguments.iter().map(|it| value(it, bindings));
            vec![values.map(|it| it.expect("the rule is safe")).collect()]
        });
    }
    let mut relations = flow.finish();
    let heads = rules.iter().map(|rule| &rule.head.relation);
    let rows = |head: &acec_engine::Symbol| {
        let rows = relations.remove(&**head)?.complete();
        Some((head.clone(), rows.elements.into_iter().collect()))
    };
    heads.filter_map(rows).collect()
}

struct Flow<'a> {
    model: &'a Model,
    keeps_wildcards: bool,
    iteration: Iteration,
    relations: BTreeMap<&'a str, Variable<Row>>,
    stages: Vec<Box<dyn Fn() + 'a>>,
}

impl<'a> Flow<'a> {
    fn new(model: &'a Model, keeps_wildcards: bool) -> Self {
        Self {
            model,
            keeps_wildcards,
            iteration: Iteration::new(),
            relations: BTreeMap::new(),
            stages: Vec::new(),
        }
    }

    fn finish(mut self) -> BTreeMap<&'a str, Variable<Row>> {
        while self.iteration.changed() {
            self.stages.iter().for_each(|stage| stage());
        }
        self.relations
    }

    fn known(&self, relation: &str) -> impl Iterator<Item = &'a Row> + use<'a> {
        self.model.get(relation).into_iter().flatten()
    }

    fn relation(&mut self, name: &'a str) -> Variable<Row> {
        if !self.relations.contains_key(name) {
            let variable = self.iteration.variable(name);
            variable.insert(self.known(name).cloned().collect());
            self.relations.insert(name, variable);
        }
        self.relations[name].clone()
    }

    fn each<A: Ord + 'a, B: Ord + 'a>(
        &mut self,
        from: Variable<A>,
        to: Variable<B>,
        expand: impl Fn(&A) -> Vec<B> + 'a,
    ) {
        let stage = move || to.insert(from.recent.borrow().iter().flat_map(&expand).collect());
        self.stages.push(Box::new(stage));
    }

    fn map<A: Ord + 'a, B: Ord + 'static>(
        &mut self,
        from: Variable<A>,
        change: impl Fn(&A) -> B + 'a,
    ) -> Variable<B> {
        let to = self.iteration.variable("mapped");
        self.each(from, to.clone(), move |it| vec![change(it)]);
        to
    }

    /// All of `start` bind the same variables, and there is at least one.
    fn body(
        &mut self,
        rule: &'a Rule,
        body: &'a [Literal],
        start: BTreeSet<Bindings>,
    ) -> Variable<Bindings> {
        let sample = start.first().expect("a body has a start");
        let mut bound: Vec<bool> = sample.iter().map(Option::is_some).collect();
        let mut current = self.iteration.variable("start");
        current.insert(start.into_iter().collect());
        let mut left: Vec<&Literal> = body.iter().collect();
        while !left.is_empty() {
            let costs = left.iter().map(|it| cost(rule, it, &bound)).enumerate();
            let cheapest = costs.filter_map(|(at, cost)| Some((cost?, at))).min();
            let literal = left.remove(cheapest.expect("the rule is safe").1);
            let next = self.iteration.variable("bindings");
            match literal {
                Literal::Holds(atom) => self.join(current, atom, &bound, next.clone()),
                Literal::Absent(atom) => self.antijoin(current, atom, &bound, next.clone()),
                Literal::Aggregate(it) => self.aggregate(current, rule, it, next.clone()),
                _ => self.each(current, next.clone(), |bindings| compute(literal, bindings)),
            }
            current = next;
            (literal.variables().iter()).for_each(|it| bound[it.index()] = true);
        }
        current
    }

    fn keyed(&mut self, from: Variable<Bindings>, atom: &'a Atom) -> Variable<(Row, Bindings)> {
        self.map(from, |bindings| {
            let key = atom.arguments.iter().filter_map(|it| value(it, bindings));
            (key.collect(), bindings.clone())
        })
    }

    fn join(
        &mut self,
        from: Variable<Bindings>,
        atom: &'a Atom,
        bound: &[bool],
        to: Variable<Bindings>,
    ) {
        let (left, rows) = (self.keyed(from, atom), self.relation(&atom.relation));
        let key = key_of(atom, bound);
        let right = self.map(rows, move |row| (key(row), row.clone()));
        let pairs = self.iteration.variable::<(Bindings, Row)>("pairs");
        let keeps_wildcards = self.keeps_wildcards;
        self.each(pairs.clone(), to, move |(bindings, row)| {
            let mut cells = atom.arguments.iter().zip(row);
            Vec::from_iter(
                cells.try_fold(bindings.clone(), |mut bindings, (term, cell)| {
                    if keeps_wildcards && *term == Term::Wildcard {
                        bindings.push(Some(cell.clone()));
                    }
                    assign(bindings, term, cell.clone())
                }),
            )
        });
        let stage = move || pairs.from_join(&left, &right, |_, a, b| (a.clone(), b.clone()));
        self.stages.push(Box::new(stage));
    }

    fn antijoin(
        &mut self,
        from: Variable<Bindings>,
        atom: &'a Atom,
        bound: &[bool],
        to: Variable<Bindings>,
    ) {
        let present: Relation<Row> = self
            .known(&atom.relation)
            .map(key_of(atom, bound))
            .collect();
        let keyed = self.keyed(from, atom);
        let stage = move || to.from_antijoin(&keyed, &present, |_, bindings| bindings.clone());
        self.stages.push(Box::new(stage));
    }

    fn aggregate(
        &mut self,
        from: Variable<Bindings>,
        rule: &'a Rule,
        aggregate: &'a Aggregate,
        to: Variable<Bindings>,
    ) {
        let keys = keys(rule, aggregate);
        let group = move |bindings: &Bindings| -> Bindings {
            let place = |at: usize| bindings[at].clone().filter(|_| keys.contains(&at));
            (0..rule.variables.len()).map(place).collect()
        };
        let model = self.model;
        self.stages.push(Box::new(move || {
            let batch = from.recent.borrow();
            if batch.is_empty() {
                return;
            }
            let mut inner = Flow::new(model, true);
            let matches = inner.body(rule, &aggregate.body, batch.iter().map(&group).collect());
            inner.finish();
            let mut targets: BTreeMap<Bindings, Vec<Option<Value>>> = BTreeMap::new();
            for found in matches.complete().iter() {
                let target = aggregate.target.as_ref().and_then(|it| evaluate(it, found));
                targets.entry(group(found)).or_default().push(target);
            }
            let result = |bindings: &Bindings| {
                let targets = targets.get(&group(bindings)).map_or(&[][..], Vec::as_slice);
                let total = fold(aggregate.kind, targets)?;
                assign(bindings.clone(), &Term::Variable(aggregate.result), total)
            };
            to.insert(batch.iter().filter_map(result).collect());
        }));
    }
}

fn value(term: &Term, bindings: &Bindings) -> Option<Value> {
    evaluate(&Expression::Term(term.clone()), bindings)
}

fn assign(mut bindings: Bindings, term: &Term, given: Value) -> Option<Bindings> {
    let fits = match term {
        Term::Variable(it) => *bindings[it.index()].get_or_insert(given.clone()) == given,
        Term::Constant(constant) => *constant == given,
        Term::Wildcard => true,
    };
    fits.then_some(bindings)
}

/// Picks the cells of a row for which the atom has a value.
fn key_of(atom: &Atom, bound: &[bool]) -> impl Fn(&Row) -> Row + use<> {
    let is_key = |term: &Term| {
        term.variable()
            .map_or(*term != Term::Wildcard, |it| bound[it.index()])
    };
    let columns =
        Vec::from_iter((0..atom.arguments.len()).filter(|&at| is_key(&atom.arguments[at])));
    move |row| columns.iter().map(|&at| row[at].clone()).collect()
}

fn keys(rule: &Rule, aggregate: &Aggregate) -> Vec<usize> {
    let outside = Vec::from_iter(rule.body.iter().flat_map(Literal::variables));
    let shared = aggregate.variables().filter(|it| outside.contains(it));
    shared.map(|it| it.index()).collect()
}

/// `None` while the literal lacks an input. Products come last.
fn cost(rule: &Rule, literal: &Literal, bound: &[bool]) -> Option<u8> {
    let variables = literal.variables();
    let open = Vec::from_iter(variables.iter().filter(|it| !bound[it.index()]).copied());
    let is_only_open = |variable: Option<_>| open.len() == 1 && variable == Some(open[0]);
    let is_ready = match literal {
        Literal::Holds(_) if open.is_empty() => true,
        Literal::Holds(_) => return Some(1 + u8::from(open.len() == variables.len())),
        Literal::Aggregate(it) => keys(rule, it).into_iter().all(|key| bound[key]),
        _ if open.is_empty() => true,
        Literal::Compare(left, Comparison::Equal, right) => {
            is_only_open(left.variable()) || is_only_open(right.variable())
        }
        Literal::Element {
            element, negated, ..
        } => !negated && is_only_open(element.variable()),
        _ => false,
    };
    is_ready.then_some(0)
}

fn compute(literal: &Literal, bindings: &Bindings) -> Vec<Bindings> {
    let of = |expression: &Expression| evaluate(expression, bindings);
    let holds = match literal {
        Literal::Compare(Expression::Term(term), Comparison::Equal, other)
        | Literal::Compare(other, Comparison::Equal, Expression::Term(term))
            if value(term, bindings).is_none() =>
        {
            return Vec::from_iter(of(other).and_then(|it| assign(bindings.clone(), term, it)));
        }
        Literal::Compare(left, sign, right) => {
            (of(left).zip(of(right))).and_then(|(left, right)| compare(&left, *sign, &right))
        }
        Literal::Test {
            test,
            negated,
            operand,
        } => of(operand).map(|it| passes(*test, &it) != *negated),
        Literal::Element {
            element,
            negated,
            collection,
        } => {
            let Some(members) = of(collection).as_ref().and_then(members) else {
                return Vec::new();
            };
            let fitting = members
                .into_iter()
                .filter_map(|it| assign(bindings.clone(), element, it));
            match negated {
                false => return fitting.collect(),
                true => Some(fitting.count() == 0),
            }
        }
        _ => unreachable!("atoms and aggregates have stages of their own"),
    };
    Vec::from_iter((holds == Some(true)).then(|| bindings.clone()))
}
