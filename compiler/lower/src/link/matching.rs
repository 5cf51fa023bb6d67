//! The ways in which one denial matches a tested phrase.

use rustc_hash::FxHashSet;

use super::denials::Refutation;
use crate::logic::{
    Arg, Atom, Bound, Form, Part, Phrase, Predicate, Repeats, Shape, Substitution, Var, Word,
};
use crate::problem::Site;

/// How many partial matches of one denial with one phrase are tried.
const MAX_STEPS: usize = 20_000;

/// A part, with the atom by which it is matched. A part that is no atom gets an opaque one, and so
/// matches only a part of the same shape.
pub struct Matchable {
    pub part: Part,
    pub atom: Atom,
    /// For a part that states a size, the bound that its thing reaches.
    size: Option<Bound>,
}

/// The parts of a phrase, ready to match. Its locals are added to `locals`. With `opened`, a count
/// gives the parts of its body and its size, as a stated group would.
pub fn matchables(phrase: &Phrase, opened: bool, locals: &mut Vec<Var>) -> Vec<Matchable> {
    locals.extend(phrase.locals.iter().cloned());
    let mut all = Vec::new();
    for part in &phrase.parts {
        let (atom, size) = match &part.form {
            Form::AtLeast(count) if opened && !count.bound.is_at_most(0) => {
                all.extend(matchables(&count.group(), opened, locals));
                continue;
            }
            Form::Atom(atom) => (
                Atom::new(atom.predicate.unmentioned(), atom.args.clone()),
                None,
            ),
            Form::Size(thing, bound) => (
                Atom::new(size_predicate(), vec![thing.clone()]),
                Some(bound.clone()),
            ),
            _ => {
                let (shape, args) = Shape::of(&[], &part.clone().into(), Repeats::Apart);
                (Atom::new(Predicate::plain(Word::Opaque(shape)), args), None)
            }
        };
        all.push(Matchable {
            part: part.clone(),
            atom,
            size,
        });
    }
    all
}

/// A noun that no text has, so that a size matches nothing but a size.
fn size_predicate() -> Predicate {
    Predicate::plain(Word::Noun("".into()))
}

/// The positions of the denied parts from which a match may start. One of them must match a tested
/// part, or the denial is about something else.
fn seeds(denied: &[Matchable], is_asked: bool) -> Vec<usize> {
    let positions = |test: &dyn Fn(&Matchable) -> bool| {
        Vec::from_iter((0..denied.len()).filter(|&at| test(&denied[at])))
    };
    let is_verb = |it: &Matchable| {
        matches!(it.atom.predicate.word, Word::Verb { .. }) && !it.atom.predicate.in_clause
    };
    let is_said = |it: &Matchable| {
        !matches!(
            it.part.form,
            Form::Compare(..) | Form::Is(..) | Form::Size(..)
        )
    };
    let verbs = if is_asked {
        Vec::new()
    } else {
        positions(&is_verb)
    };
    [verbs, positions(&is_said), positions(&|_| true)]
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or_default()
}

/// How far one denied part has come in a match. A part that matches no tested part must be looked
/// up in the model.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Open,
    Matched,
    LookedUp,
}

#[derive(Clone, PartialEq, Eq)]
struct Match {
    values: Substitution,
    progress: Vec<Progress>,
}

pub struct Search<'a> {
    /// The parts of the negated phrase, then the parts of the denial's conditions.
    denied: Vec<Matchable>,
    /// How many of `denied` come from the negated phrase.
    negated: usize,
    tested: &'a [Matchable],
    /// The tested phrase's own referents. They stand for anything, so they equal nothing else.
    own: &'a FxHashSet<u32>,
    locals: Vec<Var>,
    steps: usize,
    found: Vec<Match>,
}

impl<'a> Search<'a> {
    /// With `opened`, the counts of the negated phrase are opened, as in [`matchables`].
    pub fn new(
        negated: &Phrase,
        conditions: &Phrase,
        opened: bool,
        tested: &'a [Matchable],
        own: &'a FxHashSet<u32>,
    ) -> Self {
        let mut locals = Vec::new();
        let mut denied = matchables(negated, opened, &mut locals);
        let negated = denied.len();
        denied.extend(matchables(conditions, false, &mut locals));
        Self {
            denied,
            negated,
            tested,
            own,
            locals,
            steps: 0,
            found: Vec::new(),
        }
    }

    pub fn refutations(&self, shape: &Shape, site: Option<Site>) -> Vec<Refutation> {
        let found = self.found.iter();
        found.map(|it| self.refutation(it, shape, site)).collect()
    }

    /// Finds the matches. `None` if there are too many to try.
    pub fn run(&mut self, is_asked: bool) -> Option<()> {
        let start = Match {
            values: Substitution::default(),
            progress: vec![Progress::Open; self.denied.len()],
        };
        let mut pending = Vec::new();
        for &seed in seeds(&self.denied[..self.negated], is_asked).iter().rev() {
            pending.extend(self.matchings(seed, &start)?);
        }
        while let Some(partial) = pending.pop() {
            self.steps += 1;
            if self.steps > MAX_STEPS {
                return None;
            }
            let Some(next) = self.next_matchable(&partial) else {
                if self.finish(partial) {
                    break;
                }
                continue;
            };
            let matchings = self.matchings(next, &partial)?;
            if !matchings
                .iter()
                .any(|it| it.values.len() == partial.values.len())
                && self.can_look_up(next, &partial)
            {
                let mut looked_up = partial.clone();
                looked_up.progress[next] = Progress::LookedUp;
                pending.push(looked_up);
            }
            pending.extend(matchings);
        }
        Some(())
    }

    /// Keeps a complete match. Tells whether it refutes the phrase outright, so no other is needed.
    fn finish(&mut self, mut complete: Match) -> bool {
        let looked_up =
            || (0..self.denied.len()).filter(|&at| complete.progress[at] == Progress::LookedUp);
        if !looked_up().all(|at| self.can_look_up(at, &complete)) {
            return false;
        }
        let is_outright = self.is_outright(&complete);
        complete.values = (complete.values.iter())
            .map(|(id, arg)| (*id, arg.resolved(&complete.values).clone()))
            .collect();
        if is_outright {
            self.found.clear();
        }
        if !self.found.contains(&complete) {
            self.found.push(complete);
        }
        is_outright
    }

    /// Whether the denial refutes the phrase whatever the model holds.
    pub fn refutes_outright(&self) -> bool {
        self.found.iter().any(|it| self.is_outright(it))
    }

    fn is_outright(&self, complete: &Match) -> bool {
        let is_local = |id: &u32| self.locals.iter().any(|it| it.id == *id);
        !complete.progress.contains(&Progress::LookedUp) && complete.values.keys().all(is_local)
    }

    /// The open matchable with the fewest free variables, since it leaves the fewest choices.
    fn next_matchable(&self, partial: &Match) -> Option<usize> {
        let is_free = |arg: &&Arg| {
            arg.as_var()
                .is_some_and(|it| !partial.values.contains_key(&it.id))
        };
        let open = (0..self.denied.len()).filter(|&at| partial.progress[at] == Progress::Open);
        open.min_by_key(|&at| {
            let args = &self.denied[at].atom.args;
            let free = args.iter().filter(is_free).count();
            (free == args.len(), free)
        })
    }

    fn can_look_up(&self, at: usize, partial: &Match) -> bool {
        let matchable = &self.denied[at];
        let is_own = |arg: &Arg| {
            arg.resolved(&partial.values)
                .as_var()
                .is_some_and(|it| self.own.contains(&it.id))
        };
        // Holding of the known cases does not show that a negated rule is true.
        let is_rule = at < self.negated && matches!(matchable.part.form, Form::Every(..));
        matchable.size.is_none() && !is_rule && !matchable.atom.args.iter().any(is_own)
    }

    /// Each way to match one matchable with the tested phrase.
    fn matchings(&self, at: usize, partial: &Match) -> Option<Vec<Match>> {
        let matchable = &self.denied[at];
        let mut all = Vec::new();
        for tested in self.tested {
            let reaches = (tested.size.as_ref().zip(matchable.size.as_ref()))
                .is_none_or(|(a, b)| a.entails(b));
            if !reaches || matchable.atom.predicate.is_internal() {
                continue;
            }
            for args in tested.atom.weakened_to(&matchable.atom.predicate)? {
                let mut longer = partial.clone();
                longer.progress[at] = Progress::Matched;
                let mut pairs = matchable.atom.args.iter().zip(&args);
                if pairs.all(|(denied, tested)| self.unify(denied, tested, &mut longer.values)) {
                    all.push(longer);
                }
            }
        }
        Some(all)
    }

    fn unify(&self, denied: &Arg, tested: &Arg, values: &mut Substitution) -> bool {
        let (a, b) = (
            denied.resolved(values).clone(),
            tested.resolved(values).clone(),
        );
        let is_own = |arg: &Arg| arg.as_var().is_some_and(|it| self.own.contains(&it.id));
        let (var, value) = match (&a, &b) {
            _ if a == b => return true,
            (Arg::Var(var), _) if self.locals.contains(var) => (var, &b),
            _ if is_own(&a) || is_own(&b) => return false,
            (Arg::Var(var), value) | (value, Arg::Var(var)) => (var, value),
            _ => return false,
        };
        values.insert(var.id, value.clone());
        true
    }

    fn refutation(&self, found: &Match, shape: &Shape, site: Option<Site>) -> Refutation {
        let looked_up = self
            .denied
            .iter()
            .zip(&found.progress)
            .filter(|it| *it.1 == Progress::LookedUp);
        let mut remainder = Phrase {
            locals: self.locals.clone(),
            parts: looked_up.map(|it| it.0.part.clone()).collect(),
        };
        remainder = remainder.instantiated(&found.values);
        let arguments = shape
            .parameters
            .iter()
            .map(|it| it.arg().substituted(&found.values));
        Refutation {
            site,
            arguments: arguments.collect(),
            remainder,
        }
    }
}
