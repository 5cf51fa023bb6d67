//! The may-derive graph: an edge wherever a conclusion unifies with a condition.
//!
//! Edges run through a node per distinct conclusion and per distinct condition, so that many
//! rules about one relation do not give an edge per pair.

use acec_engine::{Atom, Expression, Function, Literal, Symbol};
use indexmap::IndexMap;
use petgraph::Direction;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::index::Conclusions;
use super::pattern::Pattern;
use crate::rules::Compiled;

/// How many strict edges of one component are tried as the start of its shortest cycle.
const MAX_CYCLE_STARTS: usize = 256;

/// One atom in the body of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub(crate) rule: usize,
    pub(crate) literal: usize,
    /// Its index among the literal's atoms.
    pub(crate) atom: usize,
    pub is_strict: bool,
    /// False if only rows with a witness matter, which no fact has.
    pub(super) reads_facts: bool,
    pub(super) condition: NodeIndex,
}

pub struct MayDerive {
    /// A rule's node holds its index.
    graph: DiGraph<Option<usize>, ()>,
    nodes: FxHashMap<usize, NodeIndex>,
    /// In the order of the rules.
    pub(crate) uses: Vec<Use>,
    component: Vec<usize>,
}

/// Each atom of a body, as its literal, its index there, itself, and whether it is strict.
fn dependencies(rule: &Compiled) -> impl Iterator<Item = (usize, usize, &Atom, bool)> {
    let places = (rule.rule.body.iter().enumerate())
        .flat_map(|(at, it)| (0..it.atoms().count()).map(move |atom| (at, atom)));
    places
        .zip(rule.rule.dependencies())
        .map(|((literal, at), (atom, is_strict))| (literal, at, atom, is_strict))
}

pub fn makes_witnesses(rule: &Compiled) -> bool {
    let makes = |it: &Expression| matches!(it, Expression::Apply(Function::Unnamed(_), _));
    rule.rule
        .body
        .iter()
        .flat_map(Literal::expressions)
        .any(makes)
}

fn components<N, E>(graph: &DiGraph<N, E>) -> Vec<usize> {
    let mut component = vec![0; graph.node_count()];
    for (number, members) in kosaraju_scc(graph).into_iter().enumerate() {
        members
            .into_iter()
            .for_each(|it| component[it.index()] = number);
    }
    component
}

impl MayDerive {
    /// The whole graph.
    pub fn of(rules: &[Compiled]) -> Self {
        Self::build(rules, |_| true, |_, _| true)
    }

    /// The graph of only those relations that recurse through a strict edge or a witness. No others
    /// can keep the rules from being stratified.
    pub(super) fn of_strict_recursion(rules: &[Compiled]) -> Self {
        let mut relations = DiGraph::<(), ()>::new();
        let mut nodes = FxHashMap::<&Symbol, NodeIndex>::default();
        for rule in rules {
            nodes
                .entry(&rule.rule.head.relation)
                .or_insert_with(|| relations.add_node(()));
        }
        let mut risky = Vec::new();
        for rule in rules {
            let (head, makes) = (nodes[&rule.rule.head.relation], makes_witnesses(rule));
            for (atom, is_strict) in rule.rule.dependencies() {
                if let Some(&read) = nodes.get(&atom.relation) {
                    relations.add_edge(read, head, ());
                    risky.extend((is_strict || makes).then_some((read, head)));
                }
            }
        }
        let component = components(&relations);
        let of = |relation: &Symbol| nodes.get(relation).map(|it| component[it.index()]);
        let inner = risky
            .into_iter()
            .map(|(a, b)| (component[a.index()], component[b.index()]));
        let recursive: FxHashSet<usize> = inner.filter(|(a, b)| a == b).map(|it| it.0).collect();
        Self::build(
            rules,
            |head| of(head).is_some_and(|it| recursive.contains(&it)),
            |head, read| of(head) == of(read),
        )
    }

    fn build(
        rules: &[Compiled],
        has_rule: impl Fn(&Symbol) -> bool,
        has_edge: impl Fn(&Symbol, &Symbol) -> bool,
    ) -> Self {
        let mut graph = DiGraph::new();
        let (mut nodes, mut uses) = (FxHashMap::default(), Vec::new());
        let mut conclusions = FxHashMap::<Pattern, NodeIndex>::default();
        let mut conditions = FxHashMap::<Pattern, NodeIndex>::default();
        for (at, rule) in rules
            .iter()
            .enumerate()
            .filter(|it| has_rule(&it.1.rule.head.relation))
        {
            let (node, head) = (graph.add_node(Some(at)), &rule.rule.head);
            nodes.insert(at, node);
            let conclusion = *conclusions
                .entry(Pattern::of_conclusion(rule))
                .or_insert_with(|| graph.add_node(None));
            graph.add_edge(node, conclusion, ());
            for (literal, index, atom, is_strict) in
                dependencies(rule).filter(|it| has_edge(&head.relation, &it.2.relation))
            {
                let pattern = Pattern::of_condition(atom, literal, rule);
                let reads_facts = pattern.last_maker().is_none();
                let condition = match rule.reads_only_facts {
                    true => graph.add_node(None),
                    false => *conditions
                        .entry(pattern)
                        .or_insert_with(|| graph.add_node(None)),
                };
                graph.add_edge(condition, node, ());
                uses.push(Use {
                    rule: at,
                    literal,
                    atom: index,
                    is_strict,
                    reads_facts,
                    condition,
                });
            }
        }
        let index = Conclusions::of(&conclusions);
        for (pattern, &condition) in &conditions {
            for conclusion in index.unifying(pattern) {
                graph.add_edge(conclusion, condition, ());
            }
        }
        Self {
            component: components(&graph),
            graph,
            nodes,
            uses,
        }
    }

    /// The number of a rule's strongly connected component.
    pub fn component(&self, rule: usize) -> Option<usize> {
        self.nodes.get(&rule).map(|it| self.component[it.index()])
    }

    fn two_steps(&self, from: NodeIndex, direction: Direction) -> impl Iterator<Item = NodeIndex> {
        let near = self.graph.neighbors_directed(from, direction);
        near.flat_map(move |it| self.graph.neighbors_directed(it, direction))
    }

    /// The rules that may derive what this atom reads.
    pub fn suppliers(&self, used: &Use) -> impl Iterator<Item = usize> {
        self.two_steps(used.condition, Direction::Incoming)
            .filter_map(|it| self.graph[it])
    }

    /// The conditions that a rule may satisfy.
    pub(super) fn satisfied_by(&self, rule: usize) -> impl Iterator<Item = NodeIndex> {
        self.two_steps(self.nodes[&rule], Direction::Outgoing)
    }

    /// The rules that have this condition.
    pub(super) fn readers(&self, condition: NodeIndex) -> impl Iterator<Item = usize> {
        self.graph
            .neighbors(condition)
            .filter_map(|it| self.graph[it])
    }

    pub fn uses_of(&self, rule: usize) -> &[Use] {
        let from = &self.uses[self.uses.partition_point(|it| it.rule < rule)..];
        &from[..from.partition_point(|it| it.rule == rule)]
    }

    pub(super) fn is_cyclic(&self, used: &Use) -> bool {
        Some(self.component[used.condition.index()]) == self.component(used.rule)
    }

    pub(super) fn cyclic_strict_uses(&self) -> Vec<Use> {
        self.uses
            .iter()
            .filter(|it| it.is_strict && self.is_cyclic(it))
            .copied()
            .collect()
    }

    /// The rules of each component with a strict edge, in order.
    pub(super) fn rules_on_strict_cycles(&self) -> Vec<usize> {
        let strict = self.cyclic_strict_uses();
        let cyclic = FxHashSet::from_iter(strict.iter().map(|it| self.component(it.rule)));
        let mut rules = Vec::from_iter(self.uses.iter().map(|it| it.rule));
        rules.dedup();
        rules.retain(|&it| cyclic.contains(&self.component(it)));
        rules
    }

    /// For each component with one of these atoms, the rules on a shortest cycle through one.
    pub(super) fn shortest_cycles(&self, through: &[Use], rules: &[Compiled]) -> Vec<Vec<usize>> {
        let mut by_component = IndexMap::<_, Vec<&Use>, FxBuildHasher>::default();
        for used in through {
            by_component
                .entry(self.component(used.rule))
                .or_default()
                .push(used);
        }
        // Length is counted in sentences. Helper rules add none.
        let cost = |node: NodeIndex| {
            self.graph[node].map_or(0, |at| usize::from(rules[at].cites.is_some()))
        };
        let cycle = |used: &&Use| {
            let start = self.nodes[&used.rule];
            let (length, path) = astar(
                &self.graph,
                start,
                |it| it == used.condition,
                |it| cost(it.source()),
                |_| 0,
            )?;
            Some((
                length,
                Vec::from_iter(path.into_iter().filter_map(|it| self.graph[it])),
            ))
        };
        let shortest = |uses: &Vec<&Use>| {
            uses.iter()
                .take(MAX_CYCLE_STARTS)
                .filter_map(cycle)
                .min_by_key(|it| it.0)
        };
        by_component
            .values()
            .filter_map(shortest)
            .map(|it| it.1)
            .collect()
    }
}
