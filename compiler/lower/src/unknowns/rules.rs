//! Linked rules, looked up by what they conclude.

use std::cell::OnceCell;
use std::sync::Arc;

use acec_engine::{Atom, Literal, Rule, Symbol, Term};
use acec_stdlib::measures::MEASURING;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use crate::logic::{HelperKind, Internal, Predicate, Standing, Word};
use crate::rules::{Compiled, Names};

pub struct RuleSet<'a> {
    pub all: Vec<&'a Compiled>,
    pub names: &'a Names,
    by_head: FxHashMap<&'a str, Vec<usize>>,
    callers: OnceCell<FxHashMap<&'a str, Vec<Call<'a>>>>,
}

/// A rule, the body of the aggregate if there is one, and an atom in it.
pub type Call<'a> = (&'a Compiled, &'a [Literal], &'a Atom);

/// Each atom of a rule's body.
pub fn calls(rule: &Compiled) -> impl Iterator<Item = Call<'_>> {
    rule.rule.body.iter().flat_map(move |literal| {
        let beside = match literal {
            Literal::Aggregate(aggregate) => &aggregate.body[..],
            _ => &[],
        };
        literal.atoms().map(move |atom| (rule, beside, atom))
    })
}

impl<'a> RuleSet<'a> {
    pub fn new(rules: impl Iterator<Item = &'a Compiled>, names: &'a Names) -> Self {
        let all = Vec::from_iter(rules);
        let mut by_head = FxHashMap::<_, Vec<_>>::default();
        for (at, it) in all.iter().enumerate() {
            by_head.entry(&*it.rule.head.relation).or_default().push(at);
        }
        Self {
            all,
            names,
            by_head,
            callers: OnceCell::new(),
        }
    }

    pub fn callers(&self, relation: &str) -> &[Call<'a>] {
        let callers = self.callers.get_or_init(|| {
            let mut callers = FxHashMap::<_, Vec<_>>::default();
            for call in self.all.iter().flat_map(|it| calls(it)) {
                callers.entry(&*call.2.relation).or_default().push(call);
            }
            callers
        });
        callers.get(relation).map_or(&[], |it| it)
    }

    pub fn positions(&self, relation: &str) -> &[usize] {
        self.by_head.get(relation).map_or(&[], |it| it)
    }

    pub fn concluding(&self, relation: &str) -> Vec<&'a Compiled> {
        Vec::from_iter(self.positions(relation).iter().map(|&at| self.all[at]))
    }

    /// The predicate of a relation, or of the relation that it is a piece of.
    pub fn predicate(&self, relation: &str) -> Option<&'a Arc<Predicate>> {
        let predicate = self.names.predicate(relation)?;
        match &predicate.word {
            Word::Internal(Internal::Piece { of, .. }) => self.predicate(of),
            _ => Some(predicate),
        }
    }

    pub fn helper_kind(&self, relation: &str) -> Option<HelperKind> {
        match self.names.predicate(relation)?.word {
            Word::Internal(Internal::Helper { kind, .. }) => Some(kind),
            _ => None,
        }
    }

    /// The place of the value that is read: an attribute's first, and a verb's object.
    pub fn value_place(&self, relation: &str) -> usize {
        let word = self.predicate(relation).map(|it| &it.word);
        usize::from(matches!(word, Some(Word::Verb { .. })))
    }

    /// The terms of a read beside its value: the owner, and then any day or period.
    pub fn keys<'r>(&self, read: &'r Atom) -> impl Iterator<Item = &'r Term> + use<'r> {
        let value = self.value_place(&read.relation);
        let terms = read.arguments.iter().enumerate();
        terms.filter(move |it| it.0 != value).map(|it| it.1)
    }

    /// For a read, the atoms by which its owner would have that value in other words: what weighs
    /// 3 kg lacks no weight.
    pub fn in_other_words(&self, read: &Atom) -> Vec<Atom> {
        let Some(own) = self.predicate(&read.relation) else {
            return Vec::new();
        };
        let other = |&(verb, noun): &(&str, &str)| {
            let word = match &own.word {
                Word::Verb { lemma, .. } if **lemma == *verb => Word::NounOf(Some(noun.into())),
                Word::NounOf(Some(it)) if **it == *noun => Word::Verb {
                    lemma: verb.into(),
                    places: 2,
                },
                _ => return None,
            };
            let relation = self
                .names
                .find(&Predicate {
                    word,
                    ..(**own).clone()
                })?
                .clone();
            // What a rule concludes may depend on this very read.
            if self.is_concluded(&relation) {
                return None;
            }
            let mut arguments = Vec::from_iter(self.keys(read).cloned());
            arguments.insert(self.value_place(&relation), Term::Wildcard);
            Some(Atom {
                relation,
                arguments,
            })
        };
        MEASURING.iter().filter_map(other).collect()
    }

    /// Whether a rule reads the value of this atom.
    pub fn is_read(&self, rule: &Compiled, atom: &Atom) -> bool {
        let mut alike = rule.reads.iter().filter(|it| it.1 == atom.arguments);
        alike.any(|(word, _)| {
            self.predicate(&atom.relation)
                .is_some_and(|it| it.word == *word && it.standing == Standing::Claimed)
        })
    }

    /// The relations that depend on each other, each group after those that it reads.
    pub fn components(&self) -> Vec<Vec<&'a str>> {
        let mut graph = DiGraph::<&str, ()>::new();
        let mut nodes = FxHashMap::default();
        for rule in self.all.iter().map(|it| &it.rule) {
            let mut node = |it: &'a Atom| {
                *nodes
                    .entry(&it.relation)
                    .or_insert_with(|| graph.add_node(&it.relation))
            };
            let head = node(&rule.head);
            let read = Vec::from_iter(rule.body.iter().flat_map(Literal::atoms).map(node));
            graph.extend_with_edges(read.into_iter().map(|it| (head, it)));
        }
        let named = |nodes: Vec<_>| nodes.into_iter().map(|it| graph[it]).collect();
        petgraph::algo::kosaraju_scc(&graph)
            .into_iter()
            .map(named)
            .collect()
    }

    /// A relation, and those whose rows it takes over with no sentence of its own.
    pub fn feeders(&self, relation: &Symbol) -> Vec<Symbol> {
        self.reached(relation, copied)
    }

    /// Its feeders, and the relations that give the same word with dates.
    pub fn sources(&self, relation: &Symbol) -> Vec<Symbol> {
        self.reached(relation, |it| self.passed_on(it))
    }

    /// The atom that a rule copies, or the dated one whose word it concludes for Today.
    pub fn passed_on(&self, rule: &'a Compiled) -> Option<&'a Atom> {
        let word = self.predicate(&rule.rule.head.relation).map(|it| &it.word);
        let is_dated = |atom: &&Atom| {
            (self.predicate(&atom.relation))
                .is_some_and(|it| it.is_dated() && Some(&it.word) == word)
        };
        copied(rule).or_else(|| match rule.rule.body.first() {
            Some(Literal::Holds(atom)) => Some(atom).filter(is_dated),
            _ => None,
        })
    }

    /// Whether a rule that is no template gives it.
    pub fn is_concluded(&self, relation: &Symbol) -> bool {
        let sources = self.sources(relation);
        let mut rules = sources.iter().flat_map(|it| self.concluding(it));
        rules.any(|it| self.passed_on(it).is_none() && row_of(&it.rule, self.names).is_none())
    }

    fn reached(
        &self,
        relation: &Symbol,
        source: impl Fn(&'a Compiled) -> Option<&'a Atom>,
    ) -> Vec<Symbol> {
        let (mut found, mut next) = (vec![relation.clone()], 0);
        while let Some(relation) = found.get(next) {
            next += 1;
            for source in self.concluding(relation).into_iter().filter_map(&source) {
                if !found.contains(&source.relation) {
                    found.push(source.relation.clone());
                }
            }
        }
        found
    }
}

/// The atom that a rule of no sentence passes on.
pub fn copied(rule: &Compiled) -> Option<&Atom> {
    match rule.rule.body.first() {
        Some(Literal::Holds(atom)) if rule.cites.is_none() => Some(atom),
        _ => None,
    }
}

/// The table's row that a template's rule reads, and the table's block.
pub fn row_of<'r>(rule: &'r Rule, names: &Names) -> Option<(&'r Atom, u32)> {
    rule.body.iter().find_map(|literal| match literal {
        Literal::Holds(atom) => match names.predicate(&atom.relation)?.word {
            Word::Internal(Internal::Row(block)) => Some((atom, block)),
            _ => None,
        },
        _ => None,
    })
}
