//! Reads a schema, with or without a question's terms, and judges whether two nodes can meet.

use std::collections::{BTreeSet, VecDeque};

use acec_engine::Test;
use rustc_hash::{FxHashMap, FxHashSet};

use super::trace::{Term, Trace};
use super::{Example, Manner, Meeting, Node, Schema, Sort};
use crate::logic::Predicate;

/// How many nodes are searched for the values that reach one.
const MAX_SEARCHED: usize = 128;

pub struct View<'a> {
    schema: &'a Schema,
    asked: Trace,
    /// The sorts of the question's terms.
    sorts: Vec<Vec<Sort>>,
}

/// What a node is, for a message.
pub enum Holder<'a> {
    Constant(&'a Example),
    Place(&'a Predicate, usize),
    Calculation,
}

/// The written values that reach a node unchanged.
#[derive(Default)]
pub struct Seen<'a> {
    pub examples: Vec<&'a Example>,
    /// Whether the node may hold others too.
    pub is_partial: bool,
}

/// A sort of each side of a meeting that fails.
#[derive(Clone, Debug)]
pub struct Clash(pub Sort, pub Sort);

impl Manner {
    /// `None` if values of these sorts can meet in this manner, or if a side's sorts are not known.
    pub fn clash(&self, left: &[Sort], right: &[Sort]) -> Option<Clash> {
        if left.contains(&Sort::Any) || right.contains(&Sort::Any) {
            return None;
        }
        let meets = |a: &Sort, b: &Sort| match self {
            Self::Same | Self::Denied => a.may_equal(b),
            Self::Ordered => a.has_order_with(b),
            Self::Spelt => a.may_be_spelt() && b.may_be_spelt(),
            Self::Calculated(function) => Sort::after(function, a, b).is_some(),
            Self::Concluded => true,
        };
        let has_both = |it: &[Sort]| it.contains(&Sort::Number) && it.contains(&Sort::Percentage);
        match (left, right) {
            ([Sort::Zero], other) | (other, [Sort::Zero]) if other.contains(&Sort::Zero) => None,
            ([Sort::Percentage], other) if *self == Self::Ordered && has_both(other) => {
                Some(Clash(Sort::Percentage, Sort::Number))
            }
            ([Sort::Number], other) if *self == Self::Ordered && has_both(other) => {
                Some(Clash(Sort::Number, Sort::Percentage))
            }
            _ => {
                let (mut own, mut theirs) = (Sort::telling(left), Sort::telling(right));
                let any_meet = (own.clone()).any(|a| theirs.clone().any(|b| meets(a, b)));
                let clash = Clash(own.next()?.clone(), theirs.next()?.clone());
                (!any_meet).then_some(clash)
            }
        }
    }
}

impl<'a> View<'a> {
    pub(super) fn of(schema: &'a Schema, asked: Trace) -> Self {
        let mut view = Self {
            schema,
            asked,
            sorts: Vec::new(),
        };
        for index in 0..view.asked.terms.len() {
            let sorts = sorts_of(&view.asked.terms[index], |it| view.sorts(it));
            view.sorts.push(sorts);
        }
        view
    }

    /// The meetings of the question.
    pub fn asked(&self) -> &[Meeting] {
        &self.asked.meetings
    }

    pub fn sorts(&self, node: Node) -> &[Sort] {
        let known = &self.schema.sorts;
        (known.get(node.index())).unwrap_or_else(|| &self.sorts[node.index() - known.len()])
    }

    fn term(&self, node: Node) -> Option<&Term> {
        (self.asked.term(node)).or_else(|| self.schema.graph.trace.term(node))
    }

    pub fn constant(&self, node: Node) -> Option<&Example> {
        match self.term(node)? {
            Term::Constant(example) => Some(example),
            Term::Some(_) | Term::Either(_) | Term::Asked(..) | Term::Calculated(..) => None,
        }
    }

    pub fn holder(&self, node: Node) -> Holder<'_> {
        match self.term(node) {
            Some(Term::Constant(example)) => Holder::Constant(example),
            Some(Term::Asked(predicate, position, _)) => Holder::Place(predicate, *position),
            Some(Term::Some(_) | Term::Either(_) | Term::Calculated(..)) => Holder::Calculation,
            None => (self.schema.graph.places.at(node))
                .map_or(Holder::Calculation, |it| Holder::Place(it.0, it.1)),
        }
    }

    /// The nodes whose values a node takes as they are.
    pub fn inputs(&self, node: Node) -> &[Node] {
        match self.term(node) {
            Some(Term::Either(inputs) | Term::Asked(_, _, inputs)) => inputs,
            Some(Term::Constant(_) | Term::Some(_) | Term::Calculated(..)) => &[],
            None => &self.schema.graph.inputs[node.index()],
        }
    }

    /// The nearest values come first.
    pub fn seen(&self, node: Node) -> Seen<'_> {
        let (mut pending, mut visited) = (VecDeque::from([node]), FxHashSet::from_iter([node]));
        let mut seen = Seen::default();
        while let Some(node) = pending.pop_front() {
            match self.term(node) {
                Some(Term::Constant(example)) => seen.examples.push(example),
                Some(Term::Some(_) | Term::Calculated(..)) => seen.is_partial = true,
                Some(Term::Either(_) | Term::Asked(..)) | None => {}
            }
            if let Some(domain) = self.schema.stated(node) {
                seen.examples.extend(&domain.few);
                let is_left_out = |it: &&Example| domain.is_many || !Test::Named.holds(&it.value);
                seen.examples
                    .extend(domain.firsts.iter().filter(is_left_out));
                seen.is_partial |= domain.is_many || domain.is_open;
            }
            let (inputs, room) = (self.inputs(node), MAX_SEARCHED - visited.len());
            seen.is_partial |= node == Node::UNKNOWN || inputs.len() > room;
            pending.extend(inputs.iter().take(room).filter(|it| visited.insert(**it)));
        }
        seen
    }

    pub fn clash(&self, meeting: &Meeting) -> Option<Clash> {
        (meeting.manner).clash(self.sorts(meeting.left), self.sorts(meeting.right))
    }

    /// Whether some sort of one side fails against all the sorts of the other.
    pub fn may_clash(&self, meeting: &Meeting) -> bool {
        let (left, right) = (self.sorts(meeting.left), self.sorts(meeting.right));
        let fails = |a, b| meeting.manner.clash(a, b).is_some();
        Sort::telling(left).any(|it| fails(std::slice::from_ref(it), right))
            || Sort::telling(right).any(|it| fails(left, std::slice::from_ref(it)))
    }

    pub fn measures(&self) -> Vec<Sort> {
        let all = self.schema.sorts.iter().chain(&self.sorts).flatten();
        let measures = all.filter(|it| matches!(it, Sort::Measure(_)));
        BTreeSet::from_iter(measures).into_iter().cloned().collect()
    }

    /// Each sort that no rule or question can use in `inputs`, with a meeting that it fails. In the
    /// meeting that is returned, the left side is the one that the input reaches.
    pub fn misfits(&self, inputs: &[Node]) -> Vec<(Sort, Meeting, Clash)> {
        let (outputs, mut candidates) = (self.outputs(), self.measures());
        candidates.extend([Sort::Thing, Sort::Text, Sort::Date, Sort::other_measure()]);
        candidates.extend([Sort::Number, Sort::Percentage, Sort::Ratio, Sort::Zero]);
        let misfit = |sort: Sort| {
            let (meeting, clash) = self.failure(&self.spread(inputs, &sort, &outputs))?;
            Some((sort, meeting, clash))
        };
        candidates.into_iter().filter_map(misfit).collect()
    }

    /// The sorts that are compared with one that holds no values yet, and so are wanted of it.
    pub(super) fn wanted(&self) -> FxHashMap<Node, Vec<Sort>> {
        let mut wanted = FxHashMap::<_, Vec<_>>::default();
        let is_compared = |it: &&Meeting| matches!(it.manner, Manner::Same | Manner::Ordered);
        for meeting in self.schema.meetings().iter().filter(is_compared) {
            for (own, other) in [(meeting.left, meeting.right), (meeting.right, meeting.left)] {
                if self.sorts(own).is_empty() {
                    let sorts = Sort::telling(self.sorts(other)).cloned();
                    wanted.entry(own).or_default().extend(sorts);
                }
            }
        }
        wanted
    }

    fn outputs(&self) -> Vec<Vec<Node>> {
        let mut outputs = vec![Vec::new(); self.schema.sorts.len() + self.sorts.len()];
        for node in (0..outputs.len() as u32).map(Node) {
            let operands = match self.term(node) {
                Some(Term::Calculated(_, left, right)) => &[*left, *right],
                _ => self.inputs(node),
            };
            (operands.iter()).for_each(|it| outputs[it.index()].push(node));
        }
        outputs
    }

    /// The sorts that one value in `inputs` gives rise to, in each node that it reaches.
    fn spread(
        &self,
        inputs: &[Node],
        sort: &Sort,
        outputs: &[Vec<Node>],
    ) -> FxHashMap<Node, Vec<Sort>> {
        let mut reached = FxHashMap::from_iter(inputs.iter().map(|it| (*it, vec![sort.clone()])));
        let mut pending = inputs.to_vec();
        while let Some(from) = pending.pop() {
            for &to in &outputs[from.index()] {
                let sorts = match self.term(to) {
                    Some(term @ Term::Calculated(..)) => sorts_of(term, |it| {
                        reached.get(&it).map_or(self.sorts(it), Vec::as_slice)
                    }),
                    _ => reached[&from].clone(),
                };
                for sort in sorts {
                    let own = reached.entry(to).or_default();
                    if !own.contains(&sort) {
                        own.push(sort);
                        pending.push(to);
                    }
                }
            }
        }
        reached
    }

    /// A meeting that the reached sorts fail, unless there is one that has a use for them.
    fn failure(&self, reached: &FxHashMap<Node, Vec<Sort>>) -> Option<(Meeting, Clash)> {
        let mut failure = None;
        for meeting in self.schema.meetings().iter().chain(self.asked()) {
            let (left, right) = (meeting.left, meeting.right);
            let (clash, own, other) = match (reached.get(&left), reached.get(&right)) {
                (Some(own), None) => (meeting.manner.clash(own, self.sorts(right)), left, right),
                (None, Some(own)) => {
                    let clash = meeting.manner.clash(self.sorts(left), own);
                    (clash.map(|it| Clash(it.1, it.0)), right, left)
                }
                (Some(_), Some(_)) | (None, None) => continue,
            };
            let is_telling = |it: &Sort| !matches!(it, Sort::Any | Sort::Zero);
            let is_test = matches!(meeting.manner, Manner::Same | Manner::Ordered);
            match clash {
                _ if meeting.manner == Manner::Denied => {}
                None if is_test && self.sorts(other).iter().any(is_telling) => return None,
                Some(clash) if failure.is_none() => {
                    let mut turned = meeting.clone();
                    (turned.left, turned.right) = (own, other);
                    failure = Some((turned, clash));
                }
                _ => {}
            }
        }
        failure
    }
}

fn sorts_of<'a>(term: &'a Term, known: impl Fn(Node) -> &'a [Sort]) -> Vec<Sort> {
    let mut sorts = match term {
        Term::Constant(example) => vec![example.sort.clone()],
        Term::Some(sort) => vec![sort.clone()],
        Term::Either(inputs) | Term::Asked(_, _, inputs) => {
            inputs.iter().flat_map(|it| known(*it)).cloned().collect()
        }
        Term::Calculated(function, left, right) => {
            let with = |a| (known(*right).iter()).filter_map(move |b| Sort::after(function, a, b));
            known(*left).iter().flat_map(with).cloned().collect()
        }
    };
    sorts.sort();
    sorts.dedup();
    sorts
}
