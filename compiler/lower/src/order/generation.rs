//! Joint acyclicity (Krötzsch and Rudolph, 2011): no witness may lead to another of its own rule.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use acec_engine::{Comparison, Expression, Function, Literal, Variable};
use acec_stdlib::constructs::RULE_ENDLESS_GENERATION;
use petgraph::Direction;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{MayDerive, Use, makes_witnesses};
use crate::problem::Problem;
use crate::rules::Compiled;

/// A refusal for each group of rules that would make witnesses without end.
pub fn endless(graph: &MayDerive, rules: &[Compiled]) -> Vec<Problem> {
    let feeds =
        |it: &&Use| !it.is_strict && graph.is_cyclic(it) && makes_witnesses(&rules[it.rule]);
    let mut makers: Vec<usize> = graph.uses.iter().filter(feeds).map(|it| it.rule).collect();
    makers.dedup();

    let mut leads_to = DiGraph::<usize, Vec<usize>>::new();
    let nodes: FxHashMap<usize, NodeIndex> = makers
        .iter()
        .map(|&it| (it, leads_to.add_node(it)))
        .collect();
    for &maker in &makers {
        let (fed, received) = fed_by(maker, graph, rules);
        for (rule, node) in fed.iter().filter_map(|it| Some((*it, nodes.get(it)?))) {
            leads_to.add_edge(nodes[&maker], *node, route(maker, rule, graph, &received));
        }
    }
    let message =
        "the thing that this sentence brings in can meet its condition again, without end";
    let refuse = |members: Vec<NodeIndex>| {
        let first = *members.iter().min()?;
        let back = |last: NodeIndex| {
            let (length, mut path) = astar(&leads_to, first, |it| it == last, |_| 1, |_| 0)?;
            path.push(first);
            Some((length, path))
        };
        let before = leads_to.neighbors_directed(first, Direction::Incoming);
        let (_, cycle) = before.filter_map(back).min()?;
        let steps = cycle
            .windows(2)
            .filter_map(|it| leads_to.find_edge(it[0], it[1]));
        let cycle = Vec::from_iter(steps.flat_map(|it| leads_to[it].iter().copied()));
        Some(super::refusal(
            RULE_ENDLESS_GENERATION,
            message,
            &cycle,
            rules,
        ))
    };
    let mut refusals = Vec::from_iter(kosaraju_scc(&leads_to).into_iter().filter_map(refuse));
    refusals.sort_by_key(|it| it.site);
    refusals
}

/// Each column of a condition that a witness can reach, with the first rule to bring it there.
type Received = FxHashMap<(NodeIndex, usize), usize>;

/// The maker, then the rules that carry its witness on to the conditions of `fed`.
fn route(maker: usize, fed: usize, graph: &MayDerive, received: &Received) -> Vec<usize> {
    let (mut route, mut next) = (vec![fed], 0);
    while let Some(&rule) = route.get(next) {
        next += 1;
        let reads = |it: NodeIndex| graph.uses_of(rule).iter().any(|used| used.condition == it);
        let givers = received.iter().filter(|((it, _), _)| reads(*it));
        for giver in BTreeSet::from_iter(givers.map(|it| *it.1)) {
            if giver != maker && !route.contains(&giver) {
                route.push(giver);
            }
        }
    }
    [maker]
        .into_iter()
        .chain(route.into_iter().skip(1).rev())
        .collect()
}

/// The rules that may make a witness for one of this rule's witnesses.
fn fed_by(maker: usize, graph: &MayDerive, rules: &[Compiled]) -> (BTreeSet<usize>, Received) {
    let mut received = Received::default();
    let mut fed = BTreeSet::new();
    let mut pending = vec![maker];
    while let Some(at) = pending.pop() {
        let rule = &rules[at];
        let mut carried = carriers(rule, graph.uses_of(at), &received);
        for (made, about) in made(rule) {
            if about
                .iter()
                .flat_map(Expression::variables)
                .any(|it| carried.contains(&it))
            {
                fed.insert(at);
            }
            carried.extend(made.filter(|_| at == maker));
        }
        let columns = rule.rule.head.arguments.iter().enumerate();
        for (column, _) in
            columns.filter(|it| it.1.variable().is_some_and(|it| carried.contains(&it)))
        {
            for condition in graph.satisfied_by(at) {
                if let Entry::Vacant(entry) = received.entry((condition, column)) {
                    entry.insert(at);
                    pending.extend(graph.readers(condition));
                }
            }
        }
    }
    (fed, received)
}

/// Each variable that a rule gives a witness, with what the witness is made for.
fn made(rule: &Compiled) -> impl Iterator<Item = (Option<Variable>, &Vec<Expression>)> {
    rule.rule.body.iter().filter_map(|literal| match literal {
        Literal::Compare(made, _, Expression::Apply(Function::Unnamed(_), about)) => {
            Some((made.variable(), about))
        }
        _ => None,
    })
}

/// The variables that can hold the witness: every atom that binds one must be able to give it.
fn carriers(rule: &Compiled, uses: &[Use], received: &Received) -> FxHashSet<Variable> {
    let mut can_hold = FxHashMap::<Variable, bool>::default();
    for (at, literal) in rule.rule.body.iter().enumerate() {
        let Literal::Holds(atom) = literal else {
            continue;
        };
        let condition = uses
            .iter()
            .find(|it| it.literal == at)
            .map(|it| it.condition);
        for (column, term) in atom.arguments.iter().enumerate() {
            if let Some(variable) = term.variable() {
                let gives = condition.is_some_and(|it| received.contains_key(&(it, column)));
                *can_hold.entry(variable).or_insert(true) &= gives;
            }
        }
    }
    let mut carried: FxHashSet<Variable> =
        can_hold.iter().filter(|it| *it.1).map(|it| *it.0).collect();
    // A variable that no atom binds takes the witness from an equality, a group or a list.
    let passes_on = |literal: &&Literal| match literal {
        Literal::Compare(_, _, Expression::Apply(Function::Unnamed(_), _)) => false,
        Literal::Compare(_, comparison, _) => *comparison == Comparison::Equal,
        _ => matches!(literal, Literal::Element { negated: false, .. }),
    };
    loop {
        let before = carried.len();
        for variables in rule
            .rule
            .body
            .iter()
            .filter(passes_on)
            .map(Literal::variables)
        {
            if variables.iter().any(|it| carried.contains(it)) {
                carried.extend(
                    variables
                        .into_iter()
                        .filter(|it| !can_hold.contains_key(it)),
                );
            }
        }
        if carried.len() == before {
            return carried;
        }
    }
}
