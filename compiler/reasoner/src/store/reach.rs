//! Which rules an addition must be followed through.

use acec_engine::{Literal, Rule, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where an addition can do more than add conclusions.
pub(super) struct Reach<'a> {
    /// The relations in which a new row may bring a contradiction, or defeat a conclusion.
    pub harmful: FxHashSet<&'a Symbol>,
    /// The harmful relations, and those that may lose a row because another relation gains one.
    pub followed: FxHashSet<&'a Symbol>,
}

impl<'a> Reach<'a> {
    pub fn new(rules: &'a [Rule], checks: &[Symbol]) -> Self {
        let (mut reads, mut read_in) = (
            FxHashMap::<_, Vec<_>>::default(),
            FxHashMap::<_, Vec<_>>::default(),
        );
        let (mut sinks, mut defeasible) = (Vec::new(), Vec::new());
        for rule in rules {
            let head = &rule.head.relation;
            sinks.extend(checks.contains(head).then_some(head));
            for literal in &rule.body {
                for atom in literal.atoms() {
                    reads.entry(head).or_default().push(&atom.relation);
                    read_in.entry(&atom.relation).or_default().push(head);
                    if !matches!(literal, Literal::Holds(_)) {
                        sinks.push(&atom.relation);
                        defeasible.push(head);
                    }
                }
            }
        }
        let harmful = closure(sinks, &reads);
        Self {
            followed: &harmful | &closure(defeasible, &read_in),
            harmful,
        }
    }
}

/// Some relations, and all that their rules read at any depth.
pub(super) fn read_under<'a>(rules: &'a [Rule], relations: &'a [Symbol]) -> FxHashSet<Symbol> {
    let mut reads = FxHashMap::<_, Vec<_>>::default();
    for rule in rules {
        let atoms = rule.body.iter().flat_map(Literal::atoms);
        reads
            .entry(&rule.head.relation)
            .or_default()
            .extend(atoms.map(|it| &it.relation));
    }
    closure(relations.iter().collect(), &reads)
        .into_iter()
        .cloned()
        .collect()
}

fn closure<'a>(
    mut pending: Vec<&'a Symbol>,
    edges: &FxHashMap<&'a Symbol, Vec<&'a Symbol>>,
) -> FxHashSet<&'a Symbol> {
    let mut reached = FxHashSet::default();
    while let Some(relation) = pending.pop() {
        if reached.insert(relation) {
            pending.extend(edges.get(relation).into_iter().flatten());
        }
    }
    reached
}
