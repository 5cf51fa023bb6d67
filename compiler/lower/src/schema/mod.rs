//! The schema of a theory: the sorts and values that each place of each relation holds.
//!
//! Every place, and every term of a rule, is a [`Node`]. Values flow from node to node through
//! conclusions, and a condition makes two nodes [meet](Meeting). A node's sorts are an upper bound:
//! it holds no value of any other sort, so two nodes with no sort in common never match.

mod exceptions;
mod impossible;
mod inference;
mod outline;
mod places;
mod supply;
mod templates;
mod trace;
mod view;

use std::sync::Arc;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use crate::logic::{Phrase, Predicate, Var, Word};
use crate::unit::Unit;
use places::{Places, is_traced};
use trace::{Bindings, Stance, Term, Trace, Tracer};

pub use crate::domain::{Cases, Domain, Example, Sort, Source};
pub use exceptions::{Exception, exceptions};
pub use impossible::{Impossible, impossible};
pub use outline::{Argument, Relation, Role};
pub use places::Node;
pub use supply::{Percentages, Supply};
pub use trace::{Manner, Meeting};
pub use view::{Clash, Holder, Seen, View};

/// A clone shares all that the rules decide, so that facts can be added to it cheaply.
#[derive(Clone, Debug)]
pub struct Schema {
    graph: Arc<Graph>,
    /// What is stated in each place.
    stated: Vec<Option<Arc<Domain>>>,
    sorts: Arc<Vec<Vec<Sort>>>,
}

/// The part of a schema that does not depend on the values of facts.
#[derive(Debug)]
struct Graph {
    places: Places,
    trace: Trace,
    /// For each place, the nodes whose values flow into it.
    inputs: Vec<Vec<Node>>,
    /// For each node, the node that stands for all with which it shares or compares values.
    circles: Vec<u32>,
    /// The circles that have the values of an attribute, and no noun to say that these are things.
    labels: FxHashSet<u32>,
}

impl Graph {
    fn of(blocks: &[(&Unit, &Supply)]) -> Self {
        let places = Places::of(&Vec::from_iter(blocks.iter().map(|it| it.0)));
        let mut trace = Trace::after(places.count);
        for (unit, supply) in blocks {
            let mut tracer = Tracer {
                places: &places,
                percentages: &supply.percentages,
                unseen: &[],
                trace: &mut trace,
                block: unit.block,
                stance: Stance::default(),
            };
            (unit.implications.iter()).for_each(|it| tracer.implication(it));
        }
        let mut inputs = vec![Vec::new(); places.count as usize];
        for predicate in places.predicates().filter(|it| is_traced(it)) {
            let own = (0..).map_while(|it| Some((it, places.find(predicate, it)?)));
            for (position, place) in own.filter(|_| !predicate.is_internal()) {
                inputs[place.index()] = places.read_by(predicate, position);
                inputs[place.index()].retain(|it| *it != place);
            }
        }
        for (from, to) in std::mem::take(&mut trace.flows) {
            inputs[to.index()].push(from);
        }
        let mut graph = Self {
            places,
            trace,
            inputs,
            circles: Vec::new(),
            labels: FxHashSet::default(),
        };
        graph.circles = graph.find_circles();
        let values = graph.circles_of(|it| matches!(it, Word::NounOf(_)));
        graph.labels = &values - &graph.circles_of(|it| matches!(it, Word::Noun(_)));
        graph
    }

    fn node_count(&self) -> usize {
        self.inputs.len() + self.trace.terms.len()
    }

    /// The circles of the first places of some words.
    fn circles_of(&self, is_wanted: fn(&Word) -> bool) -> FxHashSet<u32> {
        let wanted = self.places.predicates().filter(|it| is_wanted(&it.word));
        let firsts = wanted.filter_map(|it| self.places.find(it, 0));
        firsts.map(|it| self.circles[it.index()]).collect()
    }

    fn find_circles(&self) -> Vec<u32> {
        let mut circles = UnionFind::new(self.node_count());
        let mut join = |a: Node, b: Node| {
            if a != Node::UNKNOWN && b != Node::UNKNOWN {
                circles.union(a.0, b.0);
            }
        };
        for (to, inputs) in (0..).map(Node).zip(&self.inputs) {
            inputs.iter().for_each(|&from| join(from, to));
        }
        for (node, term) in self.trace.nodes() {
            if let Term::Either(inputs) = term {
                inputs.iter().for_each(|&from| join(from, node));
            }
        }
        for meeting in &self.trace.meetings {
            join(meeting.left, meeting.right);
        }
        circles.into_labeling()
    }
}

impl Schema {
    pub fn infer(blocks: &[(&Unit, &Supply)]) -> Self {
        let graph = Arc::new(Graph::of(blocks));
        let mut schema = Self {
            stated: vec![None; graph.inputs.len()],
            graph,
            sorts: Arc::default(),
        };
        for (_, supply) in blocks {
            schema.note(supply);
        }
        schema.infer_sorts();
        schema
    }

    /// Takes in blocks that have only facts, of predicates that were supplied before. Returns the
    /// places that they state something in, or `None` if they bring a place a new sort.
    pub fn add_facts(&mut self, supplies: &[&Supply]) -> Option<Vec<Node>> {
        let touched = Vec::from_iter(supplies.iter().flat_map(|it| self.note(it)));
        let is_as_before = |node: &Node| {
            let mut sorts = self.stated(*node).into_iter().flat_map(Domain::sorts);
            sorts.all(|it| self.sorts[node.index()].contains(it))
        };
        if touched.iter().all(is_as_before) {
            return Some(touched);
        }
        self.infer_sorts();
        None
    }

    fn note(&mut self, supply: &Supply) -> Vec<Node> {
        let mut touched = Vec::new();
        for (predicate, domains) in &supply.domains {
            for (position, domain) in domains.iter().enumerate() {
                let Some(place) = self.place(predicate, position) else {
                    continue;
                };
                match &mut self.stated[place.index()] {
                    Some(own) => Arc::make_mut(own).merge(domain),
                    empty => *empty = Some(domain.clone()),
                }
                touched.push(place);
            }
        }
        touched
    }

    fn infer_sorts(&mut self) {
        self.sorts = Arc::new(inference::sorts(&self.graph, self.domains()));
    }

    /// Each place in which something is stated.
    pub fn domains(&self) -> impl Iterator<Item = (Node, &Domain)> {
        let places = (0..).map(Node).zip(&self.stated);
        places.filter_map(|(node, domain)| Some((node, domain.as_deref()?)))
    }

    pub fn stated(&self, node: Node) -> Option<&Domain> {
        self.stated.get(node.index())?.as_deref()
    }

    pub fn place(&self, predicate: &Predicate, position: usize) -> Option<Node> {
        self.graph.places.find(predicate, position)
    }

    /// Whether some sentence supplies or tests a word.
    pub fn has_word(&self, word: &Word) -> bool {
        self.graph.places.has_word(word)
    }

    /// The supplied predicates with a word, whatever their modals and modifiers.
    pub fn with_word(&self, word: &Word) -> &[Arc<Predicate>] {
        self.graph.places.with_word(word)
    }

    /// A number that two nodes share if rules pass or compare values between them, however
    /// indirectly.
    pub fn circle(&self, node: Node) -> Option<u32> {
        self.graph.circles.get(node.index()).copied()
    }

    /// Whether a node's names are labels, such as statuses, and not things of some kind.
    pub fn holds_labels(&self, node: Node) -> bool {
        (self.circle(node)).is_some_and(|it| self.graph.labels.contains(&it))
    }

    /// The meetings of all the rules.
    pub fn meetings(&self) -> &[Meeting] {
        &self.graph.trace.meetings
    }

    pub fn view(&self) -> View<'_> {
        View::of(self, Trace::after(self.graph.node_count() as u32))
    }

    /// The schema with the terms of a question, and a node for each of its parameters. Nothing is
    /// said of a condition that one of the `unseen` predicates may satisfy.
    pub fn ask(
        &self,
        phrase: &Phrase,
        parameters: &[Var],
        percentages: &Percentages,
        unseen: &[Arc<Predicate>],
    ) -> (View<'_>, Vec<Node>) {
        let mut trace = Trace::after(self.graph.node_count() as u32);
        let nodes = Vec::from_iter(parameters.iter().map(|_| trace.add(Term::Some(Sort::Any))));
        let bound = parameters.iter().zip(&nodes);
        let mut bindings: Bindings = bound.map(|(var, &node)| (var.id, vec![node])).collect();
        let mut tracer = Tracer {
            places: &self.graph.places,
            percentages,
            unseen,
            trace: &mut trace,
            block: 0,
            stance: Stance::default(),
        };
        tracer.phrase(phrase, &mut bindings);
        (View::of(self, trace), nodes)
    }
}
