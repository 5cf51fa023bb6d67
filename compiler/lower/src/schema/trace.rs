//! Follows the values of a rule or question: where each comes from, and which ones must meet.

use std::sync::Arc;

use acec_drs::{Place, TotalKind, with_stack};
use acec_engine::{Function, Value};
use rustc_hash::FxHashMap;

use super::places::{Node, Places, is_traced};
use super::{Example, Percentages, Sort, Source};
use crate::logic::{Arg, Atom, Form, Part, Phrase, Predicate, Total, Var, Word, is_ordering};
use crate::operators::FunctionKind;
use crate::problem::Site;
use crate::unit::{Conclusion, Implication};
use crate::values::gap;

/// With how many of a variable's other places each of its places is said to meet.
const MAX_JOINED: usize = 4;

/// A node that is no place of the theory's relations.
#[derive(Debug)]
pub(super) enum Term {
    Constant(Example),
    /// Some value of a sort, such as a count or a witness.
    Some(Sort),
    Either(Vec<Node>),
    /// A place of a predicate that only a question has, with the places that supply it.
    Asked(Arc<Predicate>, usize, Vec<Node>),
    Calculated(Function, Node, Node),
}

/// Two nodes whose values a sentence brings together.
#[derive(Clone, Debug)]
pub struct Meeting {
    pub left: Node,
    pub right: Node,
    pub manner: Manner,
    pub site: Site,
    /// Whether it stands under "unless" or "not provably", so that a failure lets the rule apply.
    pub is_excepted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Manner {
    /// They are tested for equality, or one variable stands in both.
    Same,
    Ordered,
    /// They are the sides of a test of text.
    Spelt,
    Calculated(Function),
    /// The left is a constant that a rule concludes in the place on the right.
    Concluded,
    /// The left is a constant of a negated phrase, and the right its place.
    Denied,
}

#[derive(Debug, Default)]
pub(super) struct Trace {
    /// The number of the first term's node.
    pub first: u32,
    pub terms: Vec<Term>,
    pub meetings: Vec<Meeting>,
    /// From a node to the place in which a rule concludes its values.
    pub flows: Vec<(Node, Node)>,
}

impl Trace {
    pub fn after(first: u32) -> Self {
        Self {
            first,
            ..Self::default()
        }
    }

    pub fn term(&self, node: Node) -> Option<&Term> {
        self.terms.get(node.0.checked_sub(self.first)? as usize)
    }

    pub fn nodes(&self) -> impl Iterator<Item = (Node, &Term)> {
        (self.first..).map(Node).zip(&self.terms)
    }

    pub fn add(&mut self, term: Term) -> Node {
        self.terms.push(term);
        Node(self.first + self.terms.len() as u32 - 1)
    }
}

/// The nodes that each variable stands in, by its id. Its values are traced through the first.
pub(super) type Bindings = FxHashMap<u32, Vec<Node>>;

pub(super) struct Tracer<'a> {
    pub places: &'a Places,
    pub percentages: &'a Percentages,
    /// The predicates that are supplied by blocks which the schema has not seen.
    pub unseen: &'a [Arc<Predicate>],
    pub trace: &'a mut Trace,
    pub block: u32,
    pub stance: Stance,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Stance {
    place: Place,
    is_excepted: bool,
    is_denied: bool,
}

impl Tracer<'_> {
    pub fn implication(&mut self, implication: &Implication) {
        let mut bindings = Bindings::default();
        self.phrase(&implication.conditions, &mut bindings);
        self.stance.place = implication.site.place;
        for conclusion in &implication.conclusions {
            match conclusion {
                Conclusion::Atom(atom) => self.conclude(atom, &bindings),
                Conclusion::Witness(witness) => {
                    for (var, _) in &witness.made {
                        bindings.insert(var.id, vec![self.trace.add(Term::Some(Sort::Thing))]);
                    }
                    self.conclude(&witness.atom, &bindings);
                }
                Conclusion::Denial(_, phrase) => self.denied(phrase, &bindings),
                Conclusion::Check(_) => {}
            }
        }
    }

    fn conclude(&mut self, atom: &Atom, bindings: &Bindings) {
        for (position, arg) in atom.args.iter().enumerate() {
            let Some(place) = self.places.find(&atom.predicate, position) else {
                continue;
            };
            let node = self.node(arg, bindings);
            self.trace.flows.push((node, place));
            if arg.as_value().is_some() {
                self.meet(node, Manner::Concluded, place);
            }
        }
    }

    /// Atoms go first and tests last, so that the order of the conditions does not matter.
    pub fn phrase(&mut self, phrase: &Phrase, bindings: &mut Bindings) {
        let outer = self.stance.place;
        let mut waiting = Vec::new();
        for part in &phrase.parts {
            self.stance.place = part.place();
            match &part.form {
                Form::Atom(atom) => self.atom(atom, bindings),
                _ => waiting.push(part),
            }
        }
        while !waiting.is_empty() {
            let before = waiting.len();
            waiting.retain(|part| {
                let is_ready = is_ready(part, bindings);
                if is_ready {
                    self.part(part, bindings);
                }
                !is_ready
            });
            if waiting.len() == before {
                let binds =
                    |it: &&Part| matches!(it.form, Form::Or(_) | Form::Total(_) | Form::AtLeast(_));
                match waiting.iter().position(binds) {
                    Some(index) => self.part(waiting.remove(index), bindings),
                    None => waiting.drain(..).for_each(|it| self.part(it, bindings)),
                }
            }
        }
        self.stance.place = outer;
    }

    fn part(&mut self, part: &Part, bindings: &mut Bindings) {
        self.stance.place = part.place();
        with_stack(|| match &part.form {
            Form::Atom(atom) => self.atom(atom, bindings),
            Form::Compare(_, _, Arg::Value(value)) if *value == gap() => {}
            Form::Compare(left, comparison, right) => {
                let is_open = |it: &&Var| !bindings.contains_key(&it.id);
                let defined = [(left, right), (right, left)]
                    .into_iter()
                    .find_map(|(var, other)| Some((var.as_var().filter(is_open)?, other)));
                if let Some((var, other)) = defined.filter(|_| !part.definable().is_empty()) {
                    let node = self.node(other, bindings);
                    bindings.insert(var.id, vec![node]);
                } else {
                    let manner = match is_ordering(*comparison) {
                        true => Manner::Ordered,
                        false if comparison.text_test().is_some() => Manner::Spelt,
                        false => Manner::Same,
                    };
                    self.compare(left, manner, right, bindings);
                }
            }
            Form::Element(element, Arg::Value(all)) => {
                for member in all.elements().unwrap_or_default() {
                    self.compare(element, Manner::Same, &Arg::Value(member.clone()), bindings);
                }
            }
            Form::Element(..) | Form::Member(..) | Form::Is(..) => {}
            Form::Given(_) | Form::Size(..) | Form::Default(_) => {}
            Form::AtLeast(count) => self.phrase(&count.body, bindings),
            Form::Below(count) => self.phrase(&count.body, &mut bindings.clone()),
            Form::Not(_, inner) => self.denied(inner, bindings),
            Form::Unprovable(inner) => {
                self.stance.is_excepted ^= true;
                self.phrase(inner, &mut bindings.clone());
                self.stance.is_excepted ^= true;
            }
            Form::Every(restriction, scope) => {
                let mut inner = bindings.clone();
                self.phrase(restriction, &mut inner);
                self.phrase(scope, &mut inner);
            }
            Form::Or(sides) => self.either(sides, bindings),
            Form::Total(total) => self.total(total, bindings),
        });
    }

    fn denied(&mut self, phrase: &Phrase, bindings: &Bindings) {
        let outer = std::mem::replace(&mut self.stance.is_denied, true);
        self.phrase(phrase, &mut bindings.clone());
        self.stance.is_denied = outer;
    }

    fn either(&mut self, sides: &[Phrase], bindings: &mut Bindings) {
        let mut found = std::collections::BTreeMap::<u32, Vec<Node>>::new();
        for side in sides {
            let mut inner = bindings.clone();
            self.phrase(side, &mut inner);
            for (id, nodes) in inner.iter().filter(|it| !bindings.contains_key(it.0)) {
                found.entry(*id).or_default().push(nodes[0]);
            }
        }
        for (id, nodes) in found.into_iter().filter(|it| it.1.len() == sides.len()) {
            bindings.insert(id, vec![self.trace.add(Term::Either(nodes))]);
        }
    }

    fn total(&mut self, total: &Total, bindings: &mut Bindings) {
        let mut inner = bindings.clone();
        self.phrase(&total.over, &mut inner);
        let of = self.node(&total.of, &inner);
        let term = match total.kind {
            TotalKind::Number => Term::Some(Sort::Number),
            TotalKind::Sum => {
                let empty = self.trace.add(Term::Some(Sort::Zero));
                let sum = self.trace.add(Term::Calculated(Function::Add, of, of));
                Term::Either(vec![sum, empty])
            }
            TotalKind::Maximum | TotalKind::Minimum | TotalKind::Average => Term::Either(vec![of]),
        };
        let node = self.trace.add(term);
        self.bind(&total.result, node, false, bindings);
    }

    fn atom(&mut self, atom: &Atom, bindings: &mut Bindings) {
        let predicate = &atom.predicate;
        let is_imagined = |it: &Arg| it.as_var().is_some_and(|it| it.imagined.0);
        let supplies = |it: &Arc<Predicate>| it.word.entailed().contains(&predicate.word);
        if !is_traced(predicate)
            || predicate.describes() && atom.args.iter().any(is_imagined)
            || self.unseen.iter().any(supplies)
        {
            return;
        }
        for (position, arg) in atom.args.iter().enumerate() {
            let place = self.places.find(predicate, position).unwrap_or_else(|| {
                let sources = self.places.read_by(predicate, position);
                (self.trace).add(Term::Asked(predicate.clone(), position, sources))
            });
            if !self.stance.is_denied {
                let is_kind = matches!(predicate.word, Word::Noun(_));
                self.bind(arg, place, is_kind, bindings);
            } else if let Arg::Value(value) = arg {
                let constant = self.constant(value);
                self.meet(constant, Manner::Denied, place);
            }
        }
    }

    /// Says that an argument stands in a node. A noun says most about a variable, so it leads.
    fn bind(&mut self, arg: &Arg, node: Node, leads: bool, bindings: &mut Bindings) {
        let Arg::Var(var) = arg else {
            let own = self.node(arg, bindings);
            return self.meet(own, Manner::Same, node);
        };
        let nodes = bindings.entry(var.id).or_default();
        if nodes.contains(&node) {
            return;
        }
        for &earlier in nodes.iter().take(MAX_JOINED) {
            self.meet(earlier, Manner::Same, node);
        }
        nodes.insert(if leads { 0 } else { nodes.len() }, node);
    }

    fn compare(&mut self, left: &Arg, manner: Manner, right: &Arg, bindings: &Bindings) {
        let (left, right) = (self.node(left, bindings), self.node(right, bindings));
        match self.trace.term(right) {
            Some(Term::Constant(_)) => self.meet(right, manner, left),
            _ => self.meet(left, manner, right),
        }
    }

    fn node(&mut self, arg: &Arg, bindings: &Bindings) -> Node {
        let (function, operands) = match arg {
            Arg::Var(var) => return bindings.get(&var.id).map_or(Node::UNKNOWN, |it| it[0]),
            Arg::Value(value) => return self.constant(value),
            Arg::Apply(function, operands) => (function, operands),
        };
        let term = match (FunctionKind::of(function), &operands[..]) {
            (FunctionKind::Arithmetic | FunctionKind::Rounding, [left, right]) => {
                let [left, right] = [left, right].map(|it| with_stack(|| self.node(it, bindings)));
                self.meet(left, Manner::Calculated(function.clone()), right);
                Term::Calculated(function.clone(), left, right)
            }
            _ => {
                let sort = Sort::after(function, &Sort::Any, &Sort::Any);
                Term::Some(sort.cloned().unwrap_or(Sort::Any))
            }
        };
        self.trace.add(term)
    }

    fn constant(&mut self, value: &Value) -> Node {
        self.trace.add(Term::Constant(Example {
            value: value.clone(),
            sort: (self.percentages).sort_of(value, self.stance.place.sentence),
            source: Source::Sentence(self.site()),
        }))
    }

    fn meet(&mut self, left: Node, manner: Manner, right: Node) {
        self.trace.meetings.push(Meeting {
            left,
            right,
            manner,
            site: self.site(),
            is_excepted: self.stance.is_excepted,
        });
    }

    fn site(&self) -> Site {
        Site {
            block: self.block,
            place: self.stance.place,
        }
    }
}

/// Whether a part has the values that it needs: all of them, or all but the one that it defines.
fn is_ready(part: &Part, bindings: &Bindings) -> bool {
    let mut open = part.free_vars();
    open.retain(|it| !bindings.contains_key(&it.id));
    let defines = |var| part.definable().iter().any(|it| it.as_var() == Some(var));
    open.is_empty() || open.len() == 1 && defines(&open[0])
}
