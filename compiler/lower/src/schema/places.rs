//! Numbers each place of each relation, and says which places a condition reads.

use std::sync::Arc;

use acec_engine::Symbol;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::logic::{Atom, Internal, Modifier, Predicate, Standing, Word, preferred_name};
use crate::unit::{Conclusion, Unit};

/// Something that holds values: a place of a relation, or a term of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub(super) u32);

impl Node {
    /// The node of which nothing is known.
    pub(super) const UNKNOWN: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Default)]
pub(super) struct Places {
    /// Each relation, with the node of its first place and the number of its places.
    relations: IndexMap<Arc<Predicate>, (u32, u32), FxBuildHasher>,
    /// The supplied predicates, under each word that they entail.
    by_word: FxHashMap<Word, Vec<Arc<Predicate>>>,
    /// The relations of Datalog blocks.
    foreign: FxHashSet<Symbol>,
    /// The number of nodes, with [`Node::UNKNOWN`].
    pub count: u32,
}

/// Whether the schema follows values through a predicate. It leaves out what is only spoken of.
pub(super) fn is_traced(predicate: &Predicate) -> bool {
    let is_asked = |it: &Modifier| matches!(it, Modifier::Asked(_));
    let is_claim = predicate.standing == Standing::Claimed && !predicate.in_clause;
    match &predicate.word {
        Word::Internal(it) => matches!(it, Internal::Row(_) | Internal::Witness { .. }),
        Word::Comparison(_) | Word::Opaque(_) => false,
        Word::Noun(_) | Word::NounOf(_) | Word::Adjective { .. } | Word::Verb { .. } => {
            is_claim && !predicate.modifiers.iter().any(is_asked)
        }
    }
}

impl Places {
    pub fn of(units: &[&Unit]) -> Self {
        let mut places = Self {
            count: 1,
            ..Self::default()
        };
        for unit in units {
            for fact in &unit.facts {
                places.supply(&fact.predicate, fact.values.len());
            }
            for conclusion in unit.implications.iter().flat_map(|it| &it.conclusions) {
                match conclusion {
                    Conclusion::Atom(atom) => places.supply(&atom.predicate, atom.args.len()),
                    Conclusion::Witness(it) => places.add_atom(&it.atom),
                    Conclusion::Denial(..) | Conclusion::Check(_) => {}
                }
            }
            unit.row().iter().for_each(|it| places.add_atom(it));
            places.foreign.extend(unit.survey.foreign.keys().cloned());
        }
        for implication in units.iter().flat_map(|it| &it.implications) {
            let denied = implication.conclusions.iter().filter_map(|it| match it {
                Conclusion::Denial(_, phrase) => Some(phrase),
                Conclusion::Atom(_) | Conclusion::Check(_) | Conclusion::Witness(_) => None,
            });
            for phrase in denied.chain([&implication.conditions]) {
                phrase.visit(&mut |part| {
                    let traced = part.as_atom().filter(|it| is_traced(&it.predicate));
                    traced.into_iter().for_each(|it| places.add_atom(it));
                });
            }
        }
        places
    }

    fn add_atom(&mut self, atom: &Atom) {
        self.add(&atom.predicate, atom.args.len());
    }

    /// Whether the predicate is new.
    fn add(&mut self, predicate: &Arc<Predicate>, arity: usize) -> bool {
        let is_new = !self.relations.contains_key(predicate);
        if is_new {
            (self.relations).insert(predicate.clone(), (self.count, arity as u32));
            self.count += arity as u32;
        }
        is_new
    }

    fn supply(&mut self, predicate: &Arc<Predicate>, arity: usize) {
        if self.add(predicate, arity) && is_traced(predicate) {
            for word in predicate.word.entailed() {
                self.by_word
                    .entry(word)
                    .or_default()
                    .push(predicate.clone());
            }
        }
    }

    pub fn find(&self, predicate: &Predicate, position: usize) -> Option<Node> {
        let &(first, arity) = self.relations.get(predicate)?;
        (position < arity as usize).then_some(Node(first + position as u32))
    }

    /// The relation and position of a node that is a place.
    pub fn at(&self, node: Node) -> Option<(&Arc<Predicate>, usize)> {
        let index = (self.relations).partition_point(|_, (first, arity)| first + arity <= node.0);
        let (predicate, (first, _)) = self.relations.get_index(index)?;
        Some((predicate, node.0.checked_sub(*first)? as usize))
    }

    pub fn predicates(&self) -> impl Iterator<Item = &Arc<Predicate>> {
        self.relations.keys()
    }

    pub fn has_word(&self, word: &Word) -> bool {
        let is_read = || (self.relations).contains_key(&Predicate::plain(word.clone()));
        self.by_word.contains_key(word) || is_read()
    }

    /// The supplied predicates with a word, whatever their modals and modifiers.
    pub fn with_word(&self, word: &Word) -> &[Arc<Predicate>] {
        self.by_word.get(word).map_or(&[], Vec::as_slice)
    }

    /// The supplied predicates that entail this one, itself included.
    pub fn sources<'a>(&'a self, read: &'a Predicate) -> impl Iterator<Item = &'a Arc<Predicate>> {
        let same_word = self.with_word(&read.word).iter();
        same_word.filter(move |it| entails(it, read))
    }

    /// The places whose values a condition finds at one of its positions.
    pub fn read_by(&self, read: &Predicate, position: usize) -> Vec<Node> {
        let mut nodes = Vec::new();
        for source in self.sources(read) {
            match position.checked_sub(read.word.places()) {
                None => nodes.extend(self.find(source, position)),
                Some(index) => {
                    let wanted = prepositions(read).nth(index);
                    let own = prepositions(source).zip(source.word.places()..);
                    let fitting = own.filter(|it| Some(it.0) == wanted);
                    nodes.extend(fitting.filter_map(|it| self.find(source, it.1)));
                }
            }
        }
        nodes.extend(self.is_foreign(read).then_some(Node::UNKNOWN));
        nodes
    }

    pub fn is_foreign(&self, predicate: &Predicate) -> bool {
        !self.foreign.is_empty() && self.foreign.contains(preferred_name(predicate).as_str())
    }
}

/// Whether a predicate entails another whose word it entails.
fn entails(source: &Predicate, read: &Predicate) -> bool {
    source.modals == read.modals && (read.modifiers.iter()).all(|it| source.modifiers.contains(it))
}

fn prepositions(predicate: &Predicate) -> impl Iterator<Item = &Modifier> {
    predicate.modifiers.iter().filter(|it| it.has_object())
}
