//! A rule in the planner's terms: relations by number, variables and constants in registers.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::storage::{Id, RelationId, Selection};
use crate::value::{AggregateKind, Comparison, Function, Test};

pub(crate) type Register = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Relation(RelationId),
    /// The rows that set off this run, such as a delta.
    Seed,
}

/// An atom. A column with no register is a wildcard.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub source: Source,
    pub columns: SmallVec<[Option<Register>; 3]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Register(Register),
    Apply(Function, Arc<[Operand]>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    Compare(Operand, Comparison, Operand),
    Test {
        test: Test,
        negated: bool,
        operand: Operand,
    },
    Element {
        element: Register,
        negated: bool,
        collection: Operand,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fold {
    pub result: Register,
    pub kind: AggregateKind,
    pub target: Option<Operand>,
    pub keys: Vec<Register>,
    pub body: Body,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Body {
    pub atoms: Vec<Pattern>,
    pub absent: Vec<Pattern>,
    pub conditions: Vec<Condition>,
    pub folds: Vec<Fold>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Query {
    /// The variables have the first registers, and the constants those after them.
    pub variables: usize,
    pub constants: Vec<Id>,
    pub head: Vec<Register>,
    pub body: Body,
}

/// The place in a rule through which a change reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    Atom(usize),
    Absent(usize),
    /// An atom of a fold, counting the positive ones first.
    Inner {
        fold: usize,
        atom: usize,
    },
    /// Asks which of some rows the rule derives.
    Head,
}

impl Pattern {
    pub fn registers(&self) -> impl Iterator<Item = Register> {
        self.columns.iter().flatten().copied()
    }

    pub(super) fn seed(columns: impl IntoIterator<Item = Option<Register>>) -> Self {
        Self {
            source: Source::Seed,
            columns: columns.into_iter().collect(),
        }
    }
}

impl Operand {
    pub fn register(&self) -> Option<Register> {
        match self {
            Self::Register(register) => Some(*register),
            Self::Apply(..) => None,
        }
    }

    pub fn all(&self, test: &mut impl FnMut(Register) -> bool) -> bool {
        match self {
            Self::Register(register) => test(*register),
            Self::Apply(_, arguments) => arguments.iter().all(|argument| argument.all(test)),
        }
    }

    pub fn for_each(&self, visit: &mut impl FnMut(Register)) {
        self.all(&mut |register| {
            visit(register);
            true
        });
    }
}

impl Condition {
    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        let (first, second) = match self {
            Self::Compare(left, _, right) => (left, Some(right)),
            Self::Test { operand, .. } => (operand, None),
            Self::Element { collection, .. } => (collection, None),
        };
        std::iter::once(first).chain(second)
    }

    pub fn for_each(&self, visit: &mut impl FnMut(Register)) {
        self.operands().for_each(|operand| operand.for_each(visit));
        if let Self::Element { element, .. } = self {
            visit(*element);
        }
    }

    pub fn applies_function(&self) -> bool {
        self.operands().any(|operand| operand.register().is_none())
    }
}

impl Body {
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.atoms.iter().chain(&self.absent)
    }
}

impl Query {
    pub fn registers(&self) -> usize {
        self.variables + self.constants.len()
    }

    /// Whether this can conclude a value that occurs in no fact or rule.
    pub fn makes_values(&self) -> bool {
        let is_assignment = |condition: &Condition| match condition {
            Condition::Compare(_, comparison, _) => *comparison == Comparison::Equal,
            Condition::Test { .. } => false,
            Condition::Element { negated, .. } => !negated,
        };
        let computes = |it: &Condition| is_assignment(it) && it.applies_function();
        let folds = |it: &Fold| it.kind != AggregateKind::Count || self.head.contains(&it.result);
        self.body.conditions.iter().any(computes) || self.body.folds.iter().any(folds)
    }

    /// Each atom, with the relation that it reads.
    pub fn triggers(&self) -> impl Iterator<Item = (RelationId, Trigger)> {
        let body = &self.body;
        let atoms = (body.atoms.iter().enumerate()).map(|(at, it)| (it, Trigger::Atom(at)));
        let absent = (body.absent.iter().enumerate()).map(|(at, it)| (it, Trigger::Absent(at)));
        let inner = body.folds.iter().enumerate().flat_map(|(fold, it)| {
            (it.body.patterns().enumerate())
                .map(move |(atom, it)| (it, Trigger::Inner { fold, atom }))
        });
        let all = atoms.chain(absent).chain(inner);
        all.filter_map(|(pattern, trigger)| match pattern.source {
            Source::Relation(relation) => Some((relation, trigger)),
            Source::Seed => None,
        })
    }

    /// This query, kept to the matches that meet the seed at `trigger`. Inside a fold, the seed
    /// is what `touched_groups` finds.
    pub fn seeded(&self, trigger: Trigger) -> Self {
        let mut query = self.clone();
        let seed = match trigger {
            Trigger::Atom(at) => query.body.atoms.remove(at).columns,
            Trigger::Absent(at) => query.body.absent[at].columns.clone(),
            Trigger::Inner { fold, atom } => {
                let keys = self.touched_groups(fold, atom).head;
                keys.into_iter().map(Some).collect()
            }
            Trigger::Head => self.head.iter().copied().map(Some).collect(),
        };
        query.body.atoms.insert(0, Pattern::seed(seed));
        query
    }

    /// Finds the groups of a fold that rows of one of its atoms may count in. A key that no atom
    /// binds is left out, so it stands for all its values.
    pub fn touched_groups(&self, fold: usize, atom: usize) -> Self {
        let Fold { body, keys, .. } = &self.body.folds[fold];
        let changed = body.patterns().nth(atom).expect("triggers name atoms");
        let mut atoms = vec![Pattern::seed(changed.columns.clone())];
        let binds = |atoms: &[Pattern], key| atoms.iter().any(|it| it.columns.contains(&Some(key)));
        if !keys.iter().all(|&key| binds(&atoms, key)) {
            let others = body.atoms.iter().enumerate().filter(|&(at, _)| at != atom);
            atoms.extend(others.map(|(_, other)| other.clone()));
        }
        let head = keys.iter().copied().filter(|&key| binds(&atoms, key));
        self.with(
            head.collect(),
            Body {
                atoms,
                ..Body::default()
            },
        )
    }

    /// If this only selects and reorders the columns of one table, perhaps without the rows that
    /// have some constants: that table, and the selection.
    pub fn as_projection(&self) -> Option<(Source, Selection)> {
        let Body {
            atoms,
            absent,
            conditions,
            folds,
        } = &self.body;
        let [atom] = &atoms[..] else { return None };
        let position = |it: Register| atom.columns.iter().position(|&column| column == Some(it));
        let is_free = |(at, column): (usize, &Option<Register>)| {
            column.is_none_or(|it| it < self.variables && position(it) == Some(at))
        };
        let is_alone = absent.is_empty()
            && folds.is_empty()
            && (conditions.is_empty() || !self.head.is_empty());
        if !is_alone || !atom.columns.iter().enumerate().all(is_free) {
            return None;
        }
        let columns = self.head.iter().map(|&it| Some(position(it)? as u32));
        let excluded = |condition: &Condition| match *condition {
            Condition::Compare(
                Operand::Register(own),
                Comparison::NotEqual,
                Operand::Register(other),
            ) => {
                let constant = self.constants[other.checked_sub(self.variables)?];
                Some((position(own)? as u32, constant))
            }
            _ => None,
        };
        let selection = Selection {
            columns: columns.collect::<Option<_>>()?,
            unless: conditions.iter().map(excluded).collect::<Option<_>>()?,
        };
        Some((atom.source, selection))
    }
}
