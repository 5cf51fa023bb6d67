//! Which denials refute a tested phrase, and what is then left to look up in the model.

use acec_drs::Modal;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::logic::{
    Arg, Atom, Bound, Form, Internal, Part, Phrase, Predicate, Repeats, Shape, Substitution, Var,
    VarSupply, Word,
};
use crate::problem::Site;
use crate::unit::{Conclusion, Survey, Unit};

/// How many partial matches of one denial with one phrase are tried.
const MAX_STEPS: usize = 20_000;

/// A negated phrase, and the conditions under which it is concluded.
#[derive(Clone, Debug)]
pub struct Denial {
    /// `None` for stated denials, which share a shape and are told apart by their facts.
    pub site: Option<Site>,
    pub conditions: Phrase,
    pub modals: Vec<Modal>,
    pub phrase: Phrase,
}

#[derive(Debug, Default)]
pub struct Denials {
    pub all: Vec<Denial>,
    by_word: FxHashMap<Word, Vec<usize>>,
}

/// One way in which a denial refutes a phrase.
#[derive(Clone, Debug)]
pub struct Refutation {
    pub site: Option<Site>,
    /// What each parameter of the phrase must be.
    pub arguments: Vec<Arg>,
    /// What must hold in the model.
    pub remainder: Phrase,
}

impl Denials {
    pub fn of(units: &[&Unit], survey: &Survey) -> Self {
        let mut denials = Self::default();
        let mut supply = VarSupply::stage(2);
        for predicate in &survey.supplied {
            if let Word::Internal(Internal::Denied(shape)) = &predicate.word {
                let locals: Vec<Var> = shape.parameters.iter().map(|it| supply.like(it)).collect();
                let args: Vec<Arg> = locals.iter().map(Var::arg).collect();
                let phrase = shape.instance(&args, &mut supply);
                let stated = Form::Atom(Atom::new(predicate.clone(), args)).at(Default::default());
                let conditions = Phrase {
                    locals,
                    parts: vec![stated],
                };
                denials.push(Denial {
                    site: None,
                    conditions,
                    modals: shape.modals.clone(),
                    phrase,
                });
            }
        }
        for clause in units.iter().flat_map(|unit| &unit.clauses) {
            for conclusion in &clause.conclusions {
                if let Conclusion::Denial(modals, phrase) = conclusion {
                    let (modals, phrase) = (modals.clone(), phrase.clone());
                    let conditions = clause.conditions.clone();
                    denials.push(Denial {
                        site: Some(clause.site),
                        conditions,
                        modals,
                        phrase,
                    });
                }
            }
        }
        denials
    }

    fn push(&mut self, denial: Denial) {
        let words: FxHashSet<Word> = [true, false]
            .into_iter()
            .flat_map(|opened| pieces(&denial.phrase, opened, &mut Vec::new()))
            .map(|piece| piece.atom.predicate.word.clone())
            .collect();
        for word in words {
            self.by_word.entry(word).or_default().push(self.all.len());
        }
        self.all.push(denial);
    }

    /// The refutations of a shape, over its own parameters. `None` if there are too many ways.
    pub fn refute(
        &self,
        shape: &Shape,
        is_asked: bool,
        supply: &mut VarSupply,
    ) -> Option<Vec<Refutation>> {
        let mut own = Vec::new();
        let mut tested = pieces(&shape.phrase, true, &mut own);
        // A count may also be matched whole, by a denial that has the same one.
        let whole = pieces(&shape.phrase, false, &mut Vec::new()).into_iter();
        tested.extend(whole.filter(|it| matches!(it.part.form, Form::AtLeast(_))));
        let words = tested
            .iter()
            .flat_map(|it| it.atom.predicate.word.entailed());
        let mut candidates: Vec<usize> = words
            .filter_map(|it| self.by_word.get(&it))
            .flatten()
            .copied()
            .collect();
        candidates.sort_unstable();
        candidates.dedup();

        let own: FxHashSet<u32> = own.iter().map(|it| it.id).collect();
        let mut refutations = Vec::new();
        for denial in candidates
            .into_iter()
            .map(|at| &self.all[at])
            .filter(|it| it.modals == shape.modals)
        {
            let renaming = denial
                .conditions
                .clone()
                .and(denial.phrase.clone())
                .renaming(supply);
            let (conditions, phrase) = (
                denial.conditions.substituted(&renaming),
                denial.phrase.substituted(&renaming),
            );
            let has_count = phrase
                .parts
                .iter()
                .any(|it| matches!(it.form, Form::AtLeast(_)));
            for opened in [false].into_iter().chain(has_count.then_some(true)) {
                let mut locals = Vec::new();
                let mut denied = pieces(&phrase, opened, &mut locals);
                let seeds = seeds(&denied, is_asked);
                let negated = denied.len();
                denied.extend(pieces(&conditions, false, &mut locals));
                let mut search = Search {
                    denied: &denied,
                    negated,
                    tested: &tested,
                    own: &own,
                    locals: &locals,
                    steps: 0,
                    found: Vec::new(),
                };
                search.run(&seeds)?;
                let found = search.found.iter();
                refutations.extend(found.map(|it| search.refutation(it, shape, denial.site)));
            }
        }
        Some(refutations)
    }
}

/// A part as it is matched. Any part but an atom matches only its equal.
struct Piece {
    part: Part,
    atom: Atom,
    /// The size that the atom's one argument reaches.
    size: Option<Bound>,
}

/// With `opened`, a count gives the parts of its body and its size, as a stated group would.
fn pieces(phrase: &Phrase, opened: bool, locals: &mut Vec<Var>) -> Vec<Piece> {
    locals.extend(phrase.locals.iter().cloned());
    let mut all = Vec::new();
    for part in &phrase.parts {
        let (atom, size) = match &part.form {
            Form::AtLeast(count) if opened && !count.bound.is_at_most(0) => {
                all.extend(pieces(&count.group(), opened, locals));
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
        all.push(Piece {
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

/// The pieces of a negated phrase through which a tested one may meet it.
fn seeds(denied: &[Piece], is_asked: bool) -> Vec<usize> {
    let those = |test: &dyn Fn(&Piece) -> bool| {
        Vec::from_iter((0..denied.len()).filter(|&at| test(&denied[at])))
    };
    let is_verb = |it: &Piece| {
        matches!(it.atom.predicate.word, Word::Verb { .. }) && !it.atom.predicate.in_clause
    };
    let is_said = |it: &Piece| {
        !matches!(
            it.part.form,
            Form::Compare(..) | Form::Is(..) | Form::Size(..)
        )
    };
    let verbs = if is_asked {
        Vec::new()
    } else {
        those(&is_verb)
    };
    [verbs, those(&is_said), those(&|_| true)]
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Open,
    Matched,
    LookedUp,
}

#[derive(Clone, PartialEq, Eq)]
struct Match {
    values: Substitution,
    fates: Vec<Fate>,
}

struct Search<'a> {
    /// The pieces of the negated phrase, then those of its conditions.
    denied: &'a [Piece],
    negated: usize,
    tested: &'a [Piece],
    /// The tested phrase's own referents. They stand for anything, so they equal nothing else.
    own: &'a FxHashSet<u32>,
    locals: &'a [Var],
    steps: usize,
    found: Vec<Match>,
}

impl Search<'_> {
    fn run(&mut self, seeds: &[usize]) -> Option<()> {
        let start = Match {
            values: Substitution::default(),
            fates: vec![Fate::Open; self.denied.len()],
        };
        let mut pending = Vec::new();
        for &seed in seeds.iter().rev() {
            pending.extend(self.matchings(seed, &start)?);
        }
        while let Some(partial) = pending.pop() {
            self.steps += 1;
            if self.steps > MAX_STEPS {
                return None;
            }
            let Some(next) = self.next_piece(&partial) else {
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
                looked_up.fates[next] = Fate::LookedUp;
                pending.push(looked_up);
            }
            pending.extend(matchings);
        }
        Some(())
    }

    /// Keeps a complete match. Tells whether it refutes the phrase outright, so no other is needed.
    fn finish(&mut self, mut complete: Match) -> bool {
        let looked_up =
            || (0..self.denied.len()).filter(|&at| complete.fates[at] == Fate::LookedUp);
        if !looked_up().all(|at| self.can_look_up(at, &complete)) {
            return false;
        }
        let is_local = |id: &u32| self.locals.iter().any(|it| it.id == *id);
        let is_outright = looked_up().next().is_none() && complete.values.keys().all(is_local);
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

    /// The open piece with the fewest free variables, since it leaves the fewest choices.
    fn next_piece(&self, partial: &Match) -> Option<usize> {
        let is_free = |arg: &&Arg| {
            arg.as_var()
                .is_some_and(|it| !partial.values.contains_key(&it.id))
        };
        let open = (0..self.denied.len()).filter(|&at| partial.fates[at] == Fate::Open);
        open.min_by_key(|&at| {
            let args = &self.denied[at].atom.args;
            let free = args.iter().filter(is_free).count();
            (free == args.len(), free)
        })
    }

    fn can_look_up(&self, at: usize, partial: &Match) -> bool {
        let piece = &self.denied[at];
        let is_own = |arg: &Arg| {
            arg.resolved(&partial.values)
                .as_var()
                .is_some_and(|it| self.own.contains(&it.id))
        };
        // Holding of the known cases does not show that a negated rule is true.
        let is_rule = at < self.negated && matches!(piece.part.form, Form::Every(..));
        piece.size.is_none() && !is_rule && !piece.atom.args.iter().any(is_own)
    }

    /// Each way to match one piece with the tested phrase.
    fn matchings(&self, at: usize, partial: &Match) -> Option<Vec<Match>> {
        let piece = &self.denied[at];
        let mut all = Vec::new();
        for tested in self.tested {
            let reaches =
                (tested.size.as_ref().zip(piece.size.as_ref())).is_none_or(|(a, b)| a.entails(b));
            if !reaches || piece.atom.predicate.is_internal() {
                continue;
            }
            for args in tested.atom.weakened_to(&piece.atom.predicate)? {
                let mut longer = partial.clone();
                longer.fates[at] = Fate::Matched;
                let mut pairs = piece.atom.args.iter().zip(&args);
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
            .zip(&found.fates)
            .filter(|it| *it.1 == Fate::LookedUp);
        let mut remainder = Phrase {
            locals: self.locals.to_vec(),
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
