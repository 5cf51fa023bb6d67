//! Splitting a query in two, with a scratch relation between the parts.

use super::query::{Body, Condition, Pattern, Query, Register, Source};
use crate::storage::RelationId;
use crate::value::{AggregateKind, Comparison};

/// `part` derives the scratch relation, and `rest` reads it.
pub(crate) struct Split {
    pub part: Query,
    pub rest: Query,
}

impl Pattern {
    pub(super) fn has(&self, register: Register) -> bool {
        self.columns.contains(&Some(register))
    }

    pub(super) fn is_guard(&self) -> bool {
        self.registers().count() <= 1
    }
}

impl Query {
    fn variables_of<'a>(&self, atoms: impl IntoIterator<Item = &'a Pattern>) -> Vec<Register> {
        let mut variables = Vec::new();
        for register in atoms.into_iter().flat_map(Pattern::registers) {
            if register < self.variables && !variables.contains(&register) {
                variables.push(register);
            }
        }
        variables
    }

    /// For each register, whether it is a variable that only positive atoms mention.
    fn private_variables(&self) -> Vec<bool> {
        let mut is_private: Vec<_> = (0..self.registers())
            .map(|it| it < self.variables)
            .collect();
        let mut expose = |register: Register| is_private[register] = false;
        let body = &self.body;
        body.conditions
            .iter()
            .for_each(|it| it.for_each(&mut expose));
        let folds = (body.folds.iter()).flat_map(|it| it.keys.iter().chain([&it.result]));
        self.head.iter().chain(folds).copied().for_each(&mut expose);
        body.absent
            .iter()
            .flat_map(Pattern::registers)
            .for_each(expose);
        is_private
    }

    fn atoms_with(&self, variable: Register) -> impl Iterator<Item = usize> {
        (0..self.body.atoms.len()).filter(move |&at| self.body.atoms[at].has(variable))
    }

    /// Moves the atoms at `chosen` into the part. Its registers are numbered afresh, so parts that
    /// differ only in the names of their variables are equal.
    pub fn factor(&self, chosen: &[usize], scratch: RelationId) -> Split {
        let mut atoms: Vec<_> = chosen
            .iter()
            .map(|&at| self.body.atoms[at].clone())
            .collect();
        let (variables, is_private) = (self.variables_of(&atoms), self.private_variables());
        let is_shared =
            |&it: &Register| !is_private[it] || self.atoms_with(it).any(|at| !chosen.contains(&at));
        let shared: Vec<_> = variables.iter().copied().filter(is_shared).collect();

        let mut constants = Vec::new();
        let mut renumber = |register: Register| {
            variables
                .iter()
                .position(|&it| it == register)
                .unwrap_or_else(|| {
                    constants.push(self.constants[register - self.variables]);
                    variables.len() + constants.len() - 1
                })
        };
        for register in atoms
            .iter_mut()
            .flat_map(|it| it.columns.iter_mut().flatten())
        {
            *register = renumber(*register);
        }
        let part = Self {
            head: shared.iter().map(|&it| renumber(it)).collect(),
            variables: variables.len(),
            constants,
            body: Body {
                atoms,
                ..Body::default()
            },
        };
        let mut rest = self.clone();
        let others = (self.body.atoms.iter().enumerate()).filter(|(at, _)| !chosen.contains(at));
        rest.body.atoms = others.map(|(_, atom)| atom.clone()).collect();
        rest.body.atoms.push(Pattern {
            source: Source::Relation(scratch),
            columns: shared.into_iter().map(Some).collect(),
        });
        Split { part, rest }
    }

    /// The first atoms that are joined by variables that nothing else needs, if they are more than
    /// one atom and its guards. Other rules may have the same join.
    pub fn inner_join(&self) -> Option<Vec<usize>> {
        let atoms = &self.body.atoms;
        if atoms.iter().filter(|it| !it.is_guard()).count() < 2 {
            return None;
        }
        let mut is_open = self.private_variables();
        (0..self.variables).find_map(|start| {
            let (mut chosen, mut waiting) = (Vec::new(), vec![start]);
            while let Some(variable) = waiting.pop() {
                if std::mem::take(&mut is_open[variable]) {
                    chosen.extend(self.atoms_with(variable));
                    waiting.extend(
                        self.atoms_with(variable)
                            .flat_map(|at| atoms[at].registers()),
                    );
                }
            }
            chosen.sort_unstable();
            chosen.dedup();
            (chosen.iter().filter(|&&at| !atoms[at].is_guard()).count() > 1).then_some(chosen)
        })
    }

    /// A fixed atom and a growing one that are joined by a variable of their own, where the delta
    /// of another growing atom reaches the fixed one only through the first. Each round would walk
    /// all of the growing table's matches just to have most of them refused by the fixed one.
    ///
    /// `is_narrow` tells whether a table has few rows for each value of a column.
    pub fn buried_join(
        &self,
        is_growing: impl Fn(Source) -> bool,
        is_narrow: impl Fn(Source, usize) -> bool,
    ) -> Option<Vec<usize>> {
        let (atoms, is_private) = (&self.body.atoms, self.private_variables());
        let meet = |a: usize, b: usize| atoms[a].registers().any(|it| atoms[b].has(it));
        (0..self.variables)
            .filter(|&it| is_private[it])
            .find_map(|variable| {
                let (guards, joined): (Vec<_>, Vec<_>) = self
                    .atoms_with(variable)
                    .partition(|&at| atoms[at].is_guard());
                let (fixed, growing) = match joined[..] {
                    [a, b] if is_growing(atoms[a].source) => (b, a),
                    [a, b] => (a, b),
                    _ => return None,
                };
                let column = atoms[fixed]
                    .columns
                    .iter()
                    .position(|&it| it == Some(variable))?;
                let is_behind = |at: usize| {
                    is_growing(atoms[at].source) && meet(at, growing) && !meet(at, fixed)
                };
                let is_buried = !is_growing(atoms[fixed].source)
                    && is_growing(atoms[growing].source)
                    && (0..atoms.len()).any(is_behind)
                    && is_narrow(atoms[fixed].source, column);
                is_buried.then(|| [fixed, growing].into_iter().chain(guards).collect())
            })
    }

    /// Makes the matches of a count the part. The count is then the size of a subtrie, so a
    /// recursion that asks for it again and again pays only for each new match.
    pub fn tabulate_count(&self, fold: usize, scratch: RelationId) -> Option<Split> {
        let counted = &self.body.folds[fold];
        let body = &counted.body;
        let variables = self.variables_of(&body.atoms);
        let mut is_bound = |it: Register| it >= self.variables || variables.contains(&it);
        let is_test = |it: &Condition| {
            matches!(
                it,
                Condition::Compare(_, Comparison::NotEqual, _) | Condition::Test { .. }
            ) && !it.applies_function()
        };
        let is_closed = counted.keys.iter().copied().all(is_bound)
            && body
                .absent
                .iter()
                .flat_map(Pattern::registers)
                .all(is_bound)
            && (body.conditions.iter())
                .all(|it| is_test(it) && it.operands().all(|it| it.all(&mut is_bound)));
        let is_join = body.patterns().count() + body.conditions.len() > 1;
        let has_wildcard = body.atoms.iter().any(|it| it.columns.contains(&None));
        if counted.kind != AggregateKind::Count || !is_closed || !is_join || has_wildcard {
            return None;
        }
        let locals = variables.iter().filter(|it| !counted.keys.contains(it));
        let part = self.with(
            counted.keys.iter().chain(locals).copied().collect(),
            body.clone(),
        );
        let columns = (0..part.head.len()).map(|at| counted.keys.get(at).copied());
        let mut rest = self.clone();
        rest.body.folds[fold].body = Body {
            atoms: vec![Pattern {
                source: Source::Relation(scratch),
                columns: columns.collect(),
            }],
            ..Body::default()
        };
        Some(Split { part, rest })
    }

    /// The part matches the atoms, and the rest computes on its rows, which it takes as the seed.
    /// `None` if the atoms are joined through a computation.
    pub fn atoms_first(&self) -> Option<Split> {
        let variables = self.variables_of(&self.body.atoms);
        let is_bound = |it: Register| it >= self.variables || variables.contains(&it);
        let is_on_atoms = |condition: &Condition| {
            let mut holds = true;
            condition.for_each(&mut |it| holds &= is_bound(it));
            holds
        };
        let (mut matching, mut computing) = (self.body.clone(), self.body.clone());
        matching.folds.clear();
        matching.absent.retain(|it| it.registers().all(is_bound));
        matching.conditions.clear();
        for condition in self.body.conditions.iter().filter(|it| is_on_atoms(it)) {
            match condition {
                Condition::Compare(_, Comparison::Equal, _) if condition.applies_function() => {
                    return None;
                }
                Condition::Element { negated: false, .. } => return None,
                Condition::Compare(_, Comparison::Equal | Comparison::NotEqual, _)
                | Condition::Test { .. }
                    if !condition.applies_function() =>
                {
                    matching.conditions.push(condition.clone());
                }
                Condition::Compare(..) | Condition::Test { .. } | Condition::Element { .. } => {}
            }
        }
        let is_private = self.private_variables();
        let shared: Vec<_> = variables
            .iter()
            .copied()
            .filter(|&it| !is_private[it])
            .collect();
        computing.atoms = vec![Pattern::seed(shared.iter().copied().map(Some))];
        Some(Split {
            part: self.with(shared, matching),
            rest: self.with(self.head.clone(), computing),
        })
    }

    pub(super) fn with(&self, head: Vec<Register>, body: Body) -> Self {
        Self {
            variables: self.variables,
            constants: self.constants.clone(),
            head,
            body,
        }
    }
}
