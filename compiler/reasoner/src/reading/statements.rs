//! The statements of a text: the least parts that can be taken back or stored on their own.
//!
//! Two conditions of the top box belong to one statement if they share one of its referents.

use std::hash::{BuildHasher, Hash};

use acec_drs::{Atom, Condition, Discourse, Drs, Place, Referent, Term};
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The statements of a box, in the order of their first conditions.
pub(crate) fn split(drs: &Drs) -> Vec<Drs> {
    let top: FxHashSet<Referent> = drs.referents.iter().copied().collect();
    let mut first_user = FxHashMap::default();
    let mut groups = UnionFind::new(drs.conditions.len());
    for (index, condition) in drs.conditions.iter().enumerate() {
        condition.visit(&mut |inner| {
            for referent in inner
                .own_referents()
                .into_iter()
                .filter(|referent| top.contains(referent))
            {
                groups.union(*first_user.entry(referent).or_insert(index), index);
            }
        });
    }
    let (mut statements, mut slots) = (Vec::<Drs>::new(), FxHashMap::default());
    for (index, condition) in drs.conditions.iter().enumerate() {
        let slot = *slots
            .entry(groups.find_mut(index))
            .or_insert(statements.len());
        if slot == statements.len() {
            statements.push(Drs::default());
        }
        statements[slot].conditions.push(condition.clone());
    }
    for referent in &drs.referents {
        if let Some(&user) = first_user.get(referent) {
            statements[slots[&groups.find_mut(user)]]
                .referents
                .push(*referent);
        }
    }
    statements
}

/// A text cut down to some of its statements.
pub(crate) fn keep(discourse: &Discourse, statements: Vec<Drs>) -> Discourse {
    let mut drs = Drs::default();
    for statement in statements {
        drs.referents.extend(statement.referents);
        drs.conditions.extend(statement.conditions);
    }
    let declared: FxHashSet<_> = declared(&drs).into_iter().collect();
    let variables = discourse
        .variables
        .iter()
        .filter(|(referent, _)| declared.contains(referent));
    let definites = discourse
        .definites
        .iter()
        .filter(|referent| declared.contains(referent));
    Discourse {
        sentences: discourse.sentences.clone(),
        variables: variables.cloned().collect(),
        definites: definites.copied().collect(),
        is_policy: discourse.is_policy,
        ..Discourse::bare(discourse.source.clone(), drs)
    }
}

/// Every referent, in an order that printing and reading back keep.
pub(crate) fn declared(drs: &Drs) -> Vec<Referent> {
    let mut referents = drs.referents.clone();
    drs.visit(&mut |condition| {
        referents.extend(condition.boxes().flat_map(|inner| &inner.referents))
    });
    referents
}

pub(crate) fn is_question(statement: &Drs) -> bool {
    statement
        .conditions
        .iter()
        .any(|condition| matches!(condition, Condition::Question(_)))
}

/// The numbers of the sentences that a box draws on, in order.
pub(crate) fn sentences(drs: &Drs) -> Vec<u32> {
    let mut numbers = Vec::new();
    visit_atoms(drs, |_, place| numbers.push(place.sentence));
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

pub(crate) fn visit_atoms<'a>(drs: &'a Drs, mut visitor: impl FnMut(&'a Atom, Place)) {
    drs.visit(&mut |condition| {
        if let Condition::Atom(atom, place) = condition {
            visitor(atom, *place);
        }
    });
}

pub(crate) fn change_atoms(
    conditions: &mut [Condition],
    change: &mut impl FnMut(&mut Atom, &mut Place),
) {
    for condition in conditions {
        match condition {
            Condition::Atom(atom, place) => change(atom, place),
            Condition::List(inner) => change_atoms(inner, change),
            Condition::Implies {
                antecedent: first,
                consequent: second,
            }
            | Condition::Or(first, second) => {
                change_atoms(&mut first.conditions, change);
                change_atoms(&mut second.conditions, change);
            }
            Condition::Not(inner)
            | Condition::NotProvable(inner)
            | Condition::Modal(_, inner)
            | Condition::Question(inner)
            | Condition::Command(inner)
            | Condition::Clause(_, inner)
            | Condition::Default(inner)
            | Condition::Total(acec_drs::Total { over: inner, .. }) => {
                change_atoms(&mut inner.conditions, change)
            }
        }
    }
}

/// Visits each term of an atom that holds no other term.
pub(crate) fn change_terms(atom: &mut Atom, change: &mut impl FnMut(&mut Term)) {
    let mut pending: Vec<&mut Term> = match atom {
        Atom::Property(property) => {
            let compared = property.compared.as_mut().map(|(_, term)| term);
            [
                Some(&mut property.subject),
                property.complement.as_mut(),
                compared,
            ]
            .into_iter()
            .flatten()
            .collect()
        }
        Atom::Predicate { arguments, .. } => arguments.iter_mut().collect(),
        Atom::Of {
            owned: first,
            owner: second,
        }
        | Atom::HasPart {
            group: first,
            member: second,
        }
        | Atom::Formula {
            left: first,
            right: second,
            ..
        } => vec![first, second],
        Atom::Preposition { object, .. } => vec![object],
        Atom::Object(_) | Atom::Adverb { .. } | Atom::Query { .. } => Vec::new(),
    };
    pending.reverse();
    while let Some(term) = pending.pop() {
        match term {
            Term::List(items) | Term::Set(items) => pending.extend(items.iter_mut().rev()),
            Term::Expression(_, left, right) => pending.extend([&mut **right, &mut **left]),
            leaf => change(leaf),
        }
    }
}

/// Statements to look for in other texts, whatever their wording, and which of them were found.
#[derive(Default)]
pub(crate) struct SoughtStatements {
    statements: Vec<(Drs, acec_drs::Location, bool)>,
    by_fingerprint: FxHashMap<u64, Vec<usize>>,
}

impl SoughtStatements {
    pub fn add(&mut self, discourse: &Discourse) {
        self.add_statements(discourse, split(&discourse.drs));
    }

    pub fn add_statements(&mut self, discourse: &Discourse, statements: Vec<Drs>) {
        for statement in statements
            .into_iter()
            .filter(|statement| !is_question(statement))
        {
            let sentence = sentences(&statement).first().copied().unwrap_or_default();
            let location = discourse.locate(Place {
                sentence,
                token: None,
            });
            self.by_fingerprint
                .entry(fingerprint(&statement))
                .or_default()
                .push(self.statements.len());
            self.statements.push((statement, location, false));
        }
    }

    /// The text without the sought statements, if it has any of them.
    pub fn take_from(&mut self, discourse: &Discourse) -> Option<Discourse> {
        if self.statements.is_empty() {
            return None;
        }
        let mut statements = split(&discourse.drs);
        let before = statements.len();
        statements.retain(|statement| !self.take(statement));
        (statements.len() < before).then(|| keep(discourse, statements))
    }

    /// Whether the statement is one of those sought. If so, that one counts as found.
    pub fn take(&mut self, statement: &Drs) -> bool {
        let mut is_wanted = false;
        for &index in self
            .by_fingerprint
            .get(&fingerprint(statement))
            .into_iter()
            .flatten()
        {
            let (wanted, _, is_found) = &mut self.statements[index];
            if acec_drs::equivalent(wanted, statement) {
                (*is_found, is_wanted) = (true, true);
            }
        }
        is_wanted
    }

    /// Each statement, with the mark that it was found.
    pub fn each(&mut self) -> impl Iterator<Item = (&Drs, &mut bool)> {
        self.statements
            .iter_mut()
            .map(|(statement, _, is_found)| (&*statement, is_found))
    }

    pub fn change_each<E>(
        &mut self,
        mut change: impl FnMut(&mut Drs) -> Result<(), E>,
    ) -> Result<(), E> {
        self.by_fingerprint.clear();
        for (index, (statement, ..)) in self.statements.iter_mut().enumerate() {
            change(statement)?;
            self.by_fingerprint
                .entry(fingerprint(statement))
                .or_default()
                .push(index);
        }
        Ok(())
    }

    pub fn missing(self) -> impl Iterator<Item = acec_drs::Location> {
        self.statements
            .into_iter()
            .filter_map(|(_, location, is_found)| (!is_found).then_some(location))
    }
}

/// Equal for equivalent boxes.
fn fingerprint(drs: &Drs) -> u64 {
    let mut atoms = FxHashSet::default();
    visit_atoms(drs, |atom, _| atoms.extend([hash(anonymous(atom))]));
    atoms.into_iter().fold(0, u64::wrapping_add)
}

pub(crate) fn anonymous(atom: &Atom) -> Atom {
    let mut atom = atom.clone();
    atom.rename(&mut |_| Referent(0));
    atom
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
