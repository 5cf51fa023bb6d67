//! Joint acyclicity (Krötzsch and Rudolph, 2011): no witness may lead to another of its own rule.

use acec_engine::{Comparison, Expression, Function, Literal, Variable};
use acec_stdlib::constructs::RULE_ENDLESS_GENERATION;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{MayDerive, Use, makes_witnesses};
use crate::problem::Problem;
use crate::rules::Compiled;

/// A refusal for each group of rules that would make witnesses without end.
pub fn endless(graph: &MayDerive, rules: &[Compiled]) -> Vec<Problem> {
    let feeds =
        |it: &&Use| !it.is_strict && graph.is_cyclic(it) && makes_witnesses(&rules[it.rule]);
    let feeding: Vec<Use> = graph.uses.iter().filter(feeds).copied().collect();
    let mut makers: Vec<usize> = feeding.iter().map(|it| it.rule).collect();
    makers.dedup();

    let mut leads_to = DiGraph::<usize, ()>::new();
    let nodes: FxHashMap<usize, NodeIndex> = makers
        .iter()
        .map(|&it| (it, leads_to.add_node(it)))
        .collect();
    for &maker in &makers {
        for fed in fed_by(maker, graph, rules)
            .iter()
            .filter_map(|it| nodes.get(it))
        {
            leads_to.add_edge(nodes[&maker], *fed, ());
        }
    }
    let is_cycle = |members: &Vec<NodeIndex>| {
        members.len() > 1 || leads_to.contains_edge(members[0], members[0])
    };
    let cyclic = kosaraju_scc(&leads_to)
        .into_iter()
        .filter(is_cycle)
        .flatten();
    let cyclic: FxHashSet<usize> = cyclic.map(|it| leads_to[it]).collect();
    let through = Vec::from_iter(feeding.into_iter().filter(|it| cyclic.contains(&it.rule)));
    let message =
        "the thing that this sentence brings in can meet its condition again, without end";
    let refuse =
        |cycle: Vec<usize>| super::refusal(RULE_ENDLESS_GENERATION, message, &cycle, rules);
    graph
        .shortest_cycles(&through, rules)
        .into_iter()
        .map(refuse)
        .collect()
}

/// The rules that may make a witness for one of this rule's witnesses.
fn fed_by(maker: usize, graph: &MayDerive, rules: &[Compiled]) -> FxHashSet<usize> {
    let mut received = FxHashSet::<(NodeIndex, usize)>::default();
    let mut fed = FxHashSet::default();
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
            for condition in graph
                .satisfied_by(at)
                .filter(|it| received.insert((*it, column)))
            {
                pending.extend(graph.readers(condition));
            }
        }
    }
    fed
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
fn carriers(
    rule: &Compiled,
    uses: &[Use],
    received: &FxHashSet<(NodeIndex, usize)>,
) -> FxHashSet<Variable> {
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
                let gives = condition.is_some_and(|it| received.contains(&(it, column)));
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
