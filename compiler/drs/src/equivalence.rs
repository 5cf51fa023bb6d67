//! Whether two DRSs say the same.
//!
//! They do when each maps homomorphically into the other: one substitution of referents takes
//! every condition to a condition of the matching box. Domains and tokens are never compared, and
//! a disjunction also matches with its sides swapped.
//!
//! Both DRSs are first flattened to facts over referents and boxes, so that the search is a join.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;

use crate::structure::{Atom, Condition, Drs, Modal, TotalKind};
use crate::term::Referent;

/// The steps that a search may take, beyond those that grow with the size of the DRS.
const STEP_BUDGET: usize = 1_000_000;
const STEPS_PER_FACT: usize = 1_000;

/// Whether matching conditions must come from sentences with the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SentenceNumbers {
    Compared,
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Equivalent,
    Different,
    /// The search ran out of steps.
    Undecided,
}

/// Whether two DRSs are known to be equivalent, whatever sentences their conditions come from.
pub fn equivalent(a: &Drs, b: &Drs) -> bool {
    compare(a, b, SentenceNumbers::Ignored) == Verdict::Equivalent
}

pub fn compare(a: &Drs, b: &Drs, numbers: SentenceNumbers) -> Verdict {
    let mut shapes = FxHashMap::default();
    let [a, b] = [a, b].map(|drs| Flattener::flatten(drs, numbers, &mut shapes));
    match Search::new(&a, &b).run() {
        Verdict::Equivalent => Search::new(&b, &a).run(),
        other => other,
    }
}

/// A referent or a box.
type Node = usize;
const TOP_BOX: Node = 0;

/// A condition with its referents and boxes left out.
#[derive(PartialEq, Eq, Hash)]
enum Shape {
    Atom(Atom, Option<u32>),
    Modal(Modal),
    Total(TotalKind),
    Other(Discriminant<Condition>),
}

/// A condition: its shape's number; then its own box, its inner boxes and its referents.
struct Fact {
    shape: usize,
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Facts {
    facts: Vec<Fact>,
    /// The facts that each node occurs in.
    occurrences: Vec<Vec<usize>>,
    /// The facts of a shape that have a node at a position.
    index: FxHashMap<(usize, usize, Node), Vec<usize>>,
    by_shape: FxHashMap<usize, Vec<usize>>,
}

impl Facts {
    fn new_node(&mut self) -> Node {
        self.occurrences.push(Vec::new());
        self.occurrences.len() - 1
    }

    fn add(&mut self, shape: usize, nodes: Vec<Node>) {
        let fact = self.facts.len();
        for (position, &node) in nodes.iter().enumerate() {
            self.occurrences[node].push(fact);
            (self.index.entry((shape, position, node)).or_default()).push(fact);
        }
        self.by_shape.entry(shape).or_default().push(fact);
        self.facts.push(Fact { shape, nodes });
    }

    fn with_shape(&self, shape: usize) -> &[usize] {
        self.by_shape.get(&shape).map_or(&[], Vec::as_slice)
    }
}

struct Flattener<'a> {
    facts: Facts,
    nodes: FxHashMap<Referent, Node>,
    shapes: &'a mut FxHashMap<Shape, usize>,
    numbers: SentenceNumbers,
}

impl<'a> Flattener<'a> {
    fn flatten(
        drs: &Drs,
        numbers: SentenceNumbers,
        shapes: &'a mut FxHashMap<Shape, usize>,
    ) -> Facts {
        let mut flattener = Self {
            facts: Facts::default(),
            nodes: FxHashMap::default(),
            shapes,
            numbers,
        };
        flattener.conditions(&drs.conditions);
        flattener.facts
    }

    /// Returns the node of the box that holds the conditions.
    fn conditions(&mut self, conditions: &[Condition]) -> Node {
        let holder = self.facts.new_node();
        for condition in conditions {
            let mut nodes = vec![holder];
            nodes.extend(condition.boxes().map(|it| self.conditions(&it.conditions)));
            let mut referents = condition.own_referents();
            match condition {
                Condition::List(inner) => nodes.push(self.conditions(inner)),
                Condition::Total(total) => referents.push(total.of),
                _ => {}
            }
            for referent in referents {
                nodes.push(*(self.nodes.entry(referent)).or_insert_with(|| self.facts.new_node()));
            }
            let shape = self.shape(condition);
            if let Condition::Or(..) = condition {
                self.facts.add(shape, vec![holder, nodes[2], nodes[1]]);
            }
            self.facts.add(shape, nodes);
        }
        holder
    }

    fn shape(&mut self, condition: &Condition) -> usize {
        let shape = match condition {
            Condition::Atom(atom, place) => {
                let mut blank = atom.clone();
                blank.rename(&mut |_| Referent(0));
                let is_compared = self.numbers == SentenceNumbers::Compared;
                Shape::Atom(blank, is_compared.then_some(place.sentence))
            }
            Condition::Modal(modal, _) => Shape::Modal(*modal),
            Condition::Total(total) => Shape::Total(total.kind),
            other => Shape::Other(discriminant(other)),
        };
        let next = self.shapes.len();
        *self.shapes.entry(shape).or_insert(next)
    }
}

/// A backtracking search for a homomorphism, one connected group of facts at a time.
struct Search<'a> {
    from: &'a Facts,
    into: &'a Facts,
    images: Vec<Option<Node>>,
    /// The nodes that have an image, in the order in which they got it.
    trail: Vec<Node>,
    is_planned: Vec<bool>,
    is_reached: Vec<bool>,
    steps_left: usize,
}

impl<'a> Search<'a> {
    fn new(from: &'a Facts, into: &'a Facts) -> Self {
        let mut search = Self {
            from,
            into,
            images: vec![None; from.occurrences.len()],
            trail: Vec::new(),
            is_planned: vec![false; from.facts.len()],
            is_reached: vec![false; from.occurrences.len()],
            steps_left: STEP_BUDGET + STEPS_PER_FACT * from.facts.len(),
        };
        search.images[TOP_BOX] = Some(TOP_BOX);
        search.is_reached[TOP_BOX] = true;
        search
    }

    fn frequency(&self, fact: usize) -> usize {
        self.into.with_shape(self.from.facts[fact].shape).len()
    }

    fn run(mut self) -> Verdict {
        let mut starts = Vec::from_iter(0..self.from.facts.len());
        starts.sort_by_cached_key(|&fact| self.frequency(fact));
        for start in starts {
            let plan = self.plan(start);
            match self.solve(&plan) {
                Verdict::Equivalent => {}
                other => return other,
            }
        }
        Verdict::Equivalent
    }

    /// Orders the facts connected to `start` so that a wrong choice shows early: first those that
    /// only check, then those around the newest node, the rarest of them first.
    fn plan(&mut self, start: usize) -> Vec<&'a Fact> {
        let from = self.from;
        let mut plan = Vec::new();
        let mut frontier = BinaryHeap::from([(true, 0, Reverse(0), start)]);
        while let Some((.., next)) = frontier.pop() {
            if std::mem::replace(&mut self.is_planned[next], true) {
                continue;
            }
            plan.push(&from.facts[next]);
            for &node in &from.facts[next].nodes {
                if std::mem::replace(&mut self.is_reached[node], true) {
                    continue;
                }
                for &fact in &from.occurrences[node] {
                    let only_checks = from.facts[fact].nodes.iter().all(|&it| self.is_reached[it]);
                    frontier.push((only_checks, plan.len(), Reverse(self.frequency(fact)), fact));
                }
            }
        }
        plan
    }

    fn solve(&mut self, plan: &[&Fact]) -> Verdict {
        // For each fact that has an image: its untried candidates, and the trail before it.
        let mut choices: Vec<(&[usize], usize)> = Vec::new();
        while let Some(fact) = plan.get(choices.len()) {
            choices.push((self.candidates(fact), self.trail.len()));
            loop {
                let Some((candidates, mark)) = choices.pop() else {
                    return Verdict::Different;
                };
                for node in self.trail.drain(mark..) {
                    self.images[node] = None;
                }
                let Some((&candidate, rest)) = candidates.split_first() else {
                    continue;
                };
                if self.steps_left == 0 {
                    return Verdict::Undecided;
                }
                self.steps_left -= 1;
                let fact = plan[choices.len()];
                choices.push((rest, mark));
                if self.bind(fact, &self.into.facts[candidate]) {
                    break;
                }
            }
        }
        Verdict::Equivalent
    }

    fn candidates(&self, fact: &Fact) -> &'a [usize] {
        let into = self.into;
        let known = fact
            .nodes
            .iter()
            .enumerate()
            .filter_map(|(position, &node)| {
                let found = into.index.get(&(fact.shape, position, self.images[node]?));
                Some(found.map_or(&[][..], Vec::as_slice))
            });
        (known.min_by_key(|facts| facts.len())).unwrap_or_else(|| into.with_shape(fact.shape))
    }

    fn bind(&mut self, fact: &Fact, image: &Fact) -> bool {
        fact.nodes.iter().zip(&image.nodes).all(|(&node, &target)| {
            let known = self.images[node].get_or_insert_with(|| {
                self.trail.push(node);
                target
            });
            *known == target
        })
    }
}
