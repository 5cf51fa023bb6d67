//! The relations and rules of a database, and which reads which. No operation here visits more of
//! the program than it can reach.

use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Delta, Stated};
use crate::plan::{Body, Query, Source};
use crate::program::{Origin, Rule};
use crate::settings::Error;
use crate::storage::{Dictionary, Interner, Paged, RelationId};
use crate::value::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleId(pub u32);

/// What evaluation runs: a rule, or a part of one.
#[derive(Clone)]
pub(crate) struct Subrule {
    pub rule: RuleId,
    pub origin: Origin,
    pub head: RelationId,
    pub query: Query,
}

impl Subrule {
    /// A subrule with this head and query, whose work counts for the same rule.
    pub fn with(&self, head: RelationId, query: Query) -> Self {
        Self {
            head,
            query,
            ..*self
        }
    }
}

pub(crate) struct Compiled {
    pub rule: Rule,
    pub subrule: Subrule,
    /// Sorted and distinct.
    pub reads: Vec<RelationId>,
}

#[derive(Clone, Default)]
pub(crate) struct Relation {
    pub arity: usize,
    /// The column that is stored first. The others follow in their order.
    pub lead: usize,
    pub stated: Stated,
    rules: Arc<Vec<RuleId>>,
    readers: Arc<Vec<RuleId>>,
}

impl Relation {
    /// Where a column is stored.
    pub fn place(&self, column: usize) -> u32 {
        match column == self.lead {
            true => 0,
            false => (column + usize::from(column < self.lead)) as u32,
        }
    }

    /// Puts the cells of a row in the order in which they are stored.
    pub fn store<T>(&self, row: &mut [T]) {
        if self.lead > 0 {
            row[..=self.lead].rotate_right(1);
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    names: Dictionary<Symbol>,
    relations: Paged<Relation, 32>,
    /// `None` once retracted.
    rules: Paged<Option<Arc<Compiled>>>,
    stated_rows: usize,
}

impl Catalog {
    pub fn find(&self, name: &str) -> Option<RelationId> {
        self.names.find(name, |it| **it == *name).map(RelationId)
    }

    pub fn relation_count(&self) -> usize {
        self.relations.len()
    }

    pub fn relation(&self, relation: RelationId) -> &Relation {
        &self.relations[relation.index()]
    }

    /// Finds or adds a relation.
    pub fn declare(
        &mut self,
        name: &Symbol,
        arity: usize,
        origin: Origin,
    ) -> Result<RelationId, Error> {
        let Some(id) = self.find(name) else {
            self.relations.push(Relation {
                arity,
                ..Relation::default()
            });
            return Ok(RelationId(self.names.add(&**name, name.clone())));
        };
        match self.relation(id).arity {
            expected if expected == arity => Ok(id),
            expected => Err(Error::Arity {
                relation: name.clone(),
                expected,
                found: arity,
                origin,
            }),
        }
    }

    pub fn is_unused(&self, relation: RelationId) -> bool {
        let relation = self.relation(relation);
        relation.rules.is_empty()
            && relation.readers.is_empty()
            && relation.stated.rows().is_empty()
    }

    /// The relation must be unused.
    pub fn redeclare(&mut self, relation: RelationId, arity: usize, lead: usize) {
        let relation = &mut self.relations[relation.index()];
        (relation.arity, relation.lead) = (arity, lead);
    }

    pub fn stated_rows(&self) -> usize {
        self.stated_rows
    }

    pub fn restate(
        &mut self,
        relation: RelationId,
        edit: impl FnOnce(&mut Stated) -> Delta,
    ) -> Delta {
        let delta = edit(&mut self.relations[relation.index()].stated);
        self.stated_rows = self.stated_rows + delta.added.len() - delta.removed.len();
        delta
    }

    pub fn rules(&self) -> impl Iterator<Item = &Compiled> {
        self.rules.iter().flatten().map(|rule| &**rule)
    }

    pub fn rule(&self, rule: RuleId) -> Option<&Compiled> {
        self.rules[rule.0 as usize].as_deref()
    }

    fn listed(&self, rules: &[RuleId]) -> impl Iterator<Item = &Compiled> {
        (rules.iter()).map(|&rule| self.rule(rule).expect("a retracted rule is in no list"))
    }

    pub fn rules_for(&self, relation: RelationId) -> impl Iterator<Item = &Compiled> {
        self.listed(&self.relation(relation).rules)
    }

    pub fn has_rules(&self, relation: RelationId) -> bool {
        !self.relation(relation).rules.is_empty()
    }

    /// The relations that the rules of `relation` read, with repeats.
    pub fn inputs(&self, relation: RelationId) -> impl Iterator<Item = RelationId> {
        (self.rules_for(relation)).flat_map(|rule| rule.reads.iter().copied())
    }

    /// The relations whose rules read `relation`, with repeats.
    pub fn dependents(&self, relation: RelationId) -> impl Iterator<Item = RelationId> {
        (self.listed(&self.relation(relation).readers)).map(|rule| rule.subrule.head)
    }

    /// `rule` must be safe, and its relations declared.
    pub fn add_rule(&mut self, rule: &Rule, values: &mut Interner) -> &Compiled {
        let relation = |name: &str| self.find(name).expect("it was declared");
        let head = relation(&rule.head.relation);
        let mut query = Query::compile(rule, &relation, values);
        self.relation(head).store(&mut query.head);
        self.store_atoms(&mut query.body);
        let mut reads: Vec<_> = query.triggers().map(|(relation, _)| relation).collect();
        reads.sort_unstable();
        reads.dedup();
        let id = RuleId(self.rules.len() as u32);
        Arc::make_mut(&mut self.relations[head.index()].rules).push(id);
        for read in &reads {
            Arc::make_mut(&mut self.relations[read.index()].readers).push(id);
        }
        self.rules.push(Some(Arc::new(Compiled {
            rule: rule.clone(),
            subrule: Subrule {
                rule: id,
                origin: rule.origin,
                head,
                query,
            },
            reads,
        })));
        self.rule(id).expect("it has just been added")
    }

    fn store_atoms(&self, body: &mut Body) {
        for pattern in body.atoms.iter_mut().chain(&mut body.absent) {
            if let Source::Relation(relation) = pattern.source {
                self.relation(relation).store(&mut pattern.columns);
            }
        }
        (body.folds.iter_mut()).for_each(|fold| self.store_atoms(&mut fold.body));
    }

    /// Removes one copy of each of `rules` that is here.
    pub fn remove_rules(&mut self, rules: &[Rule]) -> Vec<Arc<Compiled>> {
        let mut wanted = FxHashMap::<&Rule, usize>::default();
        (rules.iter()).for_each(|rule| *wanted.entry(rule).or_default() += 1);
        let heads = rules.iter().filter_map(|it| self.find(&it.head.relation));
        let mut found = Vec::new();
        for rule in sorted(heads).into_iter().flat_map(|it| self.rules_for(it)) {
            if let Some(copies @ 1..) = wanted.get_mut(&rule.rule) {
                *copies -= 1;
                found.push(rule.subrule.rule);
            }
        }
        let take = |id: RuleId| self.rules[id.0 as usize].take();
        let removed: Vec<_> = found.into_iter().filter_map(take).collect();
        let touched =
            (removed.iter()).flat_map(|it| it.reads.iter().copied().chain([it.subrule.head]));
        for relation in sorted(touched) {
            let Relation { rules, readers, .. } = &mut self.relations[relation.index()];
            for list in [rules, readers] {
                Arc::make_mut(list).retain(|id| self.rules[id.0 as usize].is_some());
            }
        }
        removed
    }

    /// The relations of `start`, and all that `next` leads to from them. Sorted.
    pub fn reach<I: Iterator<Item = RelationId>>(
        start: impl IntoIterator<Item = RelationId>,
        next: impl Fn(RelationId) -> I,
    ) -> Vec<RelationId> {
        let mut seen = FxHashSet::default();
        let mut waiting: Vec<_> = start.into_iter().filter(|&it| seen.insert(it)).collect();
        while let Some(relation) = waiting.pop() {
            waiting.extend(next(relation).filter(|&it| seen.insert(it)));
        }
        sorted(seen)
    }

    /// The strongly connected components of the sorted `relations`, each after those that it reads.
    pub fn components(&self, relations: &[RelationId]) -> Vec<Vec<RelationId>> {
        let mut graph = DiGraph::<(), ()>::with_capacity(relations.len(), relations.len());
        let nodes: Vec<NodeIndex> = relations.iter().map(|_| graph.add_node(())).collect();
        for (&node, &relation) in nodes.iter().zip(relations) {
            for input in self
                .inputs(relation)
                .filter_map(|it| relations.binary_search(&it).ok())
            {
                graph.add_edge(node, nodes[input], ());
            }
        }
        let members = |nodes: Vec<NodeIndex>| sorted(nodes.iter().map(|it| relations[it.index()]));
        kosaraju_scc(&graph).into_iter().map(members).collect()
    }
}

fn sorted(relations: impl IntoIterator<Item = RelationId>) -> Vec<RelationId> {
    let mut relations: Vec<_> = relations.into_iter().collect();
    relations.sort_unstable();
    relations.dedup();
    relations
}
