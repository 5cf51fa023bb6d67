//! The order of evaluation: the strongly connected components of the relations' dependencies.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use crate::program::{Atom, Literal, Origin, Rule};
use crate::value::Symbol;

/// Only `stratify` builds this, so evaluation never meets a negative cycle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Strata {
    /// Each comes after those that it reads. A relation with no rule is in none.
    pub components: Vec<Component>,
}

/// Relations that depend on each other, and the rules that derive them.
#[derive(Clone, Debug)]
pub struct Component {
    pub relations: Vec<Symbol>,
    /// Indices into the stratified rules, ascending.
    pub rules: Vec<usize>,
    /// Whether a rule reads a relation of its own component.
    pub recursive: bool,
}

/// A shortest cycle with a strict step. It starts with that step, and each step reads the
/// relation that the next one derives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NegativeCycle {
    pub steps: Vec<Dependency>,
}

/// A rule's use of a relation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// An index into the stratified rules.
    pub rule: usize,
    pub origin: Origin,
    pub derives: Symbol,
    pub reads: Symbol,
    /// Whether `reads` must be complete before the rule runs.
    pub strict: bool,
}

impl Rule {
    /// Each atom of the body, and whether its relation must be complete before the rule runs.
    pub fn dependencies(&self) -> Vec<(&Atom, bool)> {
        let mut found = Vec::new();
        for literal in &self.body {
            let (literals, strict) = match literal {
                Literal::Aggregate(it) => (&it.body[..], !self.is_monotone(it)),
                _ => (std::slice::from_ref(literal), false),
            };
            for literal in literals {
                let strict = strict || matches!(literal, Literal::Absent(_));
                found.extend(literal.atoms().map(|atom| (atom, strict)));
            }
        }
        found
    }
}

/// An edge leads from a derived relation to one that its rule reads.
type Graph<'a> = DiGraph<&'a Symbol, Use>;

#[derive(Clone, Copy)]
struct Use {
    rule: usize,
    strict: bool,
}

/// Takes time linear in the rules, unless it has a cycle to report.
pub fn stratify(rules: &[Rule]) -> Result<Strata, NegativeCycle> {
    let mut graph = Graph::new();
    let mut nodes = FxHashMap::default();
    let heads: Vec<NodeIndex> = (rules.iter().map(|rule| &rule.head.relation))
        .map(|name| *nodes.entry(name).or_insert_with(|| graph.add_node(name)))
        .collect();
    for (index, rule) in rules.iter().enumerate() {
        for (atom, strict) in rule.dependencies() {
            if let Some(&read) = nodes.get(&atom.relation) {
                let rule = index;
                graph.add_edge(heads[index], read, Use { rule, strict });
            }
        }
    }

    // Kosaraju's algorithm, because petgraph's version of Tarjan's recurses.
    let mut component_of = vec![0; graph.node_count()];
    let mut components = Vec::new();
    for mut members in kosaraju_scc(&graph) {
        members.sort();
        for member in &members {
            component_of[member.index()] = components.len();
        }
        components.push(Component {
            relations: members.iter().map(|&it| graph[it].clone()).collect(),
            rules: Vec::new(),
            recursive: false,
        });
    }
    for (index, head) in heads.iter().enumerate() {
        components[component_of[head.index()]].rules.push(index);
    }

    let mut shortest: Option<Vec<EdgeReference<Use>>> = None;
    for edge in graph.edge_references() {
        let component = component_of[edge.source().index()];
        let is_member = |node: NodeIndex| component_of[node.index()] == component;
        if !is_member(edge.target()) {
            continue;
        }
        components[component].recursive = true;
        if edge.weight().strict {
            let limit = shortest.as_ref().map_or(usize::MAX, Vec::len);
            shortest = cycle_through(&graph, edge, is_member, limit).or(shortest);
        }
    }
    let step = |edge: EdgeReference<Use>| Dependency {
        rule: edge.weight().rule,
        origin: rules[edge.weight().rule].origin,
        derives: graph[edge.source()].clone(),
        reads: graph[edge.target()].clone(),
        strict: edge.weight().strict,
    };
    match shortest {
        None => Ok(Strata { components }),
        Some(cycle) => Err(NegativeCycle {
            steps: cycle.into_iter().map(step).collect(),
        }),
    }
}

/// A shortest cycle that starts with `first`, if it has fewer than `limit` edges.
fn cycle_through<'g>(
    graph: &'g Graph,
    first: EdgeReference<'g, Use>,
    is_member: impl Fn(NodeIndex) -> bool,
    limit: usize,
) -> Option<Vec<EdgeReference<'g, Use>>> {
    let mut reached_by = FxHashMap::from_iter([(first.target(), first)]);
    let mut queue = VecDeque::from([(first.target(), 1)]);
    while let Some((node, length)) = queue.pop_front().filter(|(_, length)| *length < limit) {
        if node == first.source() {
            let earlier = |edge: &EdgeReference<Use>| reached_by.get(&edge.source()).copied();
            let backwards = std::iter::successors(Some(reached_by[&node]), earlier);
            let mut cycle: Vec<_> = backwards.take(length).collect();
            cycle.reverse();
            return Some(cycle);
        }
        for edge in graph.edges(node).filter(|edge| is_member(edge.target())) {
            reached_by.entry(edge.target()).or_insert_with(|| {
                queue.push_back((edge.target(), length + 1));
                edge
            });
        }
    }
    None
}
