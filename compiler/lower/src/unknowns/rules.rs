//! Linked rules, looked up by what they conclude.

use std::cell::OnceCell;
use std::sync::Arc;

use acec_engine::{Atom, Literal, Rule, Symbol};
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

    /// Whether a rule reads the value in the first place of this atom.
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
