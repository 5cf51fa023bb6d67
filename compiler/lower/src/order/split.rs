//! Splits a relation where a rule reads only what some of its rules derive.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use acec_engine::{Atom, Literal, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{MayDerive, Use};
use crate::logic::{Internal, PieceKind, Predicate, Word};
use crate::rules::{Compiled, Names};
use crate::unit::Survey;

/// Gives each component of a relation's rules a part of its own, and each reader a view of the
/// parts that it may read. The relation itself stays whole. Returns where its facts must go.
pub fn split(
    graph: &MayDerive,
    rules: &mut Vec<Compiled>,
    names: &mut Names,
    survey: &Survey,
) -> FxHashMap<Symbol, Symbol> {
    let mut parts = BTreeMap::<Symbol, (usize, BTreeSet<usize>)>::new();
    for (at, rule) in rules.iter().enumerate() {
        let head = &rule.rule.head;
        if let Some(component) = graph.component(at) {
            let (_, known) = parts
                .entry(head.relation.clone())
                .or_insert((head.arguments.len(), BTreeSet::new()));
            known.insert(component);
        }
    }
    let mut read_by_condition = FxHashMap::default();
    let mut partly_read = FxHashSet::default();
    for used in &graph.uses {
        let relation = &atom_of(rules, used).relation;
        let read: &BTreeSet<usize> = read_by_condition.entry(used.condition).or_insert_with(|| {
            graph
                .suppliers(used)
                .filter_map(|it| graph.component(it))
                .collect()
        });
        if read.len() < parts[relation].1.len() {
            partly_read.insert(relation.clone());
        }
    }
    parts.retain(|relation, _| partly_read.contains(relation));

    let mut piece = |of: &Symbol, kind, number| {
        let piece = Internal::Piece {
            of: of.clone(),
            kind,
            number,
        };
        names.name(&Arc::new(Predicate::plain(Word::Internal(piece))), survey)
    };
    let (mut copies, mut homes, mut part_names) =
        (Vec::new(), FxHashMap::default(), FxHashMap::default());
    for (relation, (arity, components)) in &parts {
        let stated = piece(relation, PieceKind::Stated, 0);
        copies.push(Compiled::copy(relation.clone(), stated.clone(), *arity));
        homes.insert(relation.clone(), stated);
        for (number, component) in components.iter().enumerate() {
            let part = piece(relation, PieceKind::Part, number);
            copies.push(Compiled::copy(relation.clone(), part.clone(), *arity));
            part_names.insert((relation.clone(), *component), part);
        }
    }
    let mut views = FxHashMap::<(&Symbol, &BTreeSet<usize>, bool), Symbol>::default();
    for used in &graph.uses {
        let atom = atom_of(rules, used);
        let Some((relation, (arity, _))) = parts.get_key_value(&atom.relation) else {
            continue;
        };
        let (read, number) = (&read_by_condition[&used.condition], views.len());
        let key = (relation, read, used.reads_facts);
        let view = views.entry(key).or_insert_with(|| {
            if read.is_empty() {
                return homes[relation].clone();
            }
            let view = piece(relation, PieceKind::View, number);
            let sources = read
                .iter()
                .map(|it| &part_names[&(relation.clone(), *it)])
                .chain(used.reads_facts.then(|| &homes[relation]));
            copies.extend(sources.map(|it| Compiled::copy(view.clone(), it.clone(), *arity)));
            view
        });
        atom.relation = view.clone();
    }
    for (at, rule) in rules.iter_mut().enumerate() {
        let head = &mut rule.rule.head.relation;
        if let Some(part) = graph
            .component(at)
            .and_then(|it| part_names.get(&(head.clone(), it)))
        {
            *head = part.clone();
        }
    }
    rules.extend(copies);
    homes
}

fn atom_of<'a>(rules: &'a mut [Compiled], used: &Use) -> &'a mut Atom {
    let literals = match &mut rules[used.rule].rule.body[used.literal] {
        Literal::Aggregate(aggregate) => &mut aggregate.body[..],
        literal => std::slice::from_mut(literal),
    };
    let mut atoms = literals.iter_mut().filter_map(|literal| match literal {
        Literal::Holds(atom) | Literal::Absent(atom) => Some(atom),
        _ => None,
    });
    atoms
        .nth(used.atom)
        .expect("the graph was built from these rules")
}
