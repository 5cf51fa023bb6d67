//! Whether some conditions include others, as their words and the policy's definitions show.

use acec_drs::with_stack;
use acec_engine::Comparison;
use rustc_hash::{FxHashMap, FxHashSet};

use super::claims::Claim;
use super::conflicts::Overlap;
use crate::logic::{
    Arg, Atom, Form, Part, Phrase, Repeats, Shape, Substitution, Var, VarSupply, Word,
};
use crate::unit::{Conclusion, Implication, Unit, alternatives};

/// How many matches are tried for one pair of conditions. Past that, neither includes the other.
const MAX_STEPS: usize = 5_000;

/// The rules that say what kind a thing is of, such as "Students are members".
pub(super) struct Kinds<'a>(FxHashMap<&'a Word, Vec<(&'a Atom, &'a Implication)>>);

impl<'a> Kinds<'a> {
    pub fn of(units: &[&'a Unit]) -> Self {
        let mut rules = FxHashMap::<_, Vec<_>>::default();
        let texts = units.iter().filter(|it| it.cells.is_empty());
        for rule in texts
            .flat_map(|it| &it.implications)
            .filter(|it| !it.is_default)
        {
            for conclusion in &rule.conclusions {
                if let Conclusion::Atom(atom) = conclusion
                    && matches!(atom.args[..], [Arg::Var(_)])
                    && atom.predicate.describes()
                {
                    rules
                        .entry(&atom.predicate.word)
                        .or_default()
                        .push((atom, rule));
                }
            }
        }
        Self(rules)
    }

    /// Whether `wanted` holds wherever `known` does. Their free variables are the same things.
    pub fn entail(&self, known: &Phrase, wanted: &Phrase, supply: &mut VarSupply) -> bool {
        let wanted = wanted.renamed(supply);
        let mut proves = |known: &Phrase| {
            let mut search = Search {
                kinds: self,
                known,
                supply,
                open: FxHashSet::default(),
                unfolding: Vec::new(),
                steps: 0,
            };
            search.phrase(&wanted, &[], &Substitution::default())
        };
        alternatives(known.clone()).is_some_and(|sides| sides.iter().all(&mut proves))
    }

    /// Whether all the conditions of `general` hold wherever it overlaps with another claim.
    pub fn covers(&self, general: &Claim, overlap: &Overlap, supply: &mut VarSupply) -> bool {
        let mut wanted = general.conditions();
        let mut shared = general.said.free_vars();
        if let Some([Arg::Var(value), _]) = &overlap.values {
            shared.shift_remove(value);
            drop_definition(&mut wanted, value, &Vec::from_iter(shared.iter().cloned()));
        }
        wanted.locals.retain(|it| !shared.contains(it));
        // What is said of a name is narrower than what is said of any kind.
        let is_named = |var: &Var| {
            let mut forms = overlap.test.parts.iter().map(|it| &it.form);
            forms.any(|it| matches!(it, Form::Compare(left, Comparison::Equal, Arg::Value(_)) if *left == var.arg()))
        };
        let is_of_a_name = |it: &Part| matches!(it.as_atom(), Some(Atom { predicate, args, .. }) if matches!((&predicate.word, &args[..]), (Word::Noun(_), [Arg::Var(var)]) if is_named(var)));
        wanted.parts.retain(|it| !is_of_a_name(it));
        self.entail(&overlap.test, &wanted, supply)
    }
}

/// Drops the conditions that only serve to calculate a value, and so do not narrow its rule.
fn drop_definition(conditions: &mut Phrase, value: &Var, kept: &[Var]) {
    let mut pending = vec![value.clone()];
    while let Some(var) = pending.pop() {
        let users = Vec::from_iter(
            (0..conditions.parts.len()).filter(|it| conditions.parts[*it].mentions(&var)),
        );
        if let ([only], false) = (&users[..], kept.contains(&var)) {
            pending.extend(conditions.parts.remove(*only).free_vars());
        }
    }
}

struct Search<'s, 'a> {
    kinds: &'s Kinds<'a>,
    known: &'s Phrase,
    supply: &'s mut VarSupply,
    /// The variables that may stand for anything.
    open: FxHashSet<u32>,
    /// The atoms whose definitions are being tried.
    unfolding: Vec<Atom>,
    steps: usize,
}

impl Search<'_, '_> {
    fn phrase(&mut self, phrase: &Phrase, rest: &[Part], values: &Substitution) -> bool {
        self.open.extend(phrase.locals.iter().map(|it| it.id));
        let mut goals = [&phrase.parts, rest].concat();
        // Relations go first, since they give the other parts their things.
        goals.sort_by_key(|it| it.as_atom().map_or(2, |it| usize::from(it.args.len() < 2)));
        with_stack(|| self.all(&goals, values))
    }

    fn all(&mut self, goals: &[Part], values: &Substitution) -> bool {
        let Some((goal, rest)) = goals.split_first() else {
            return true;
        };
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return false;
        }
        let goal = goal.substituted(values);
        for (wanted, given) in self.matches(&goal) {
            let mut values = values.clone();
            let mut pairs = wanted.iter().zip(&given);
            let fits = pairs.all(|(wanted, given)| match wanted.substituted(&values) {
                Arg::Var(var) if self.open.contains(&var.id) => {
                    values.insert(var.id, given.clone()).is_none()
                }
                wanted => wanted == *given,
            });
            if fits && with_stack(|| self.all(rest, &values)) {
                return true;
            }
        }
        match &goal.form {
            Form::Or(sides) => sides.iter().any(|it| self.phrase(it, rest, values)),
            Form::Atom(atom) => self.is_defined(atom) && with_stack(|| self.all(rest, values)),
            _ => self.is_bounded(&goal) && with_stack(|| self.all(rest, values)),
        }
    }

    /// The arguments of a goal, with those of each known part that has its form.
    fn matches(&self, goal: &Part) -> Vec<(Vec<Arg>, Vec<Arg>)> {
        if let Some(atom) = goal.as_atom() {
            let given = self
                .known
                .atoms()
                .filter_map(|it| it.weakened_to(&atom.predicate));
            return given.flatten().map(|it| (atom.args.clone(), it)).collect();
        }
        let shape = |part: &Part| Shape::of(&[], &part.clone().into(), Repeats::Apart);
        let (own, wanted) = shape(goal);
        let others = self
            .known
            .parts
            .iter()
            .filter(|it| it.as_atom().is_none())
            .map(shape);
        others
            .filter(|it| it.0 == own)
            .map(|it| (wanted.clone(), it.1))
            .collect()
    }

    fn is_defined(&mut self, atom: &Atom) -> bool {
        let is_open = |it: &Arg| it.as_var().is_some_and(|it| self.open.contains(&it.id));
        if atom.args.iter().any(is_open) || self.unfolding.contains(atom) {
            return false;
        }
        self.unfolding.push(atom.clone());
        let kinds = self.kinds;
        let mut rules = kinds.0.get(&atom.predicate.word).into_iter().flatten();
        let holds = rules.any(|(head, rule)| {
            let (Arg::Var(thing), true) = (&head.args[0], head.predicate == atom.predicate) else {
                return false;
            };
            let mut conditions = rule.conditions.clone();
            conditions.locals.retain(|it| it != thing);
            let mut values = conditions.renaming(self.supply);
            values.insert(thing.id, atom.args[0].clone());
            self.phrase(
                &conditions.substituted(&values),
                &[],
                &Substitution::default(),
            )
        });
        self.unfolding.pop();
        holds
    }

    /// Whether a known bound is tighter than this one, as "over 80" is than "over 65".
    fn is_bounded(&self, goal: &Part) -> bool {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less};
        let is_tighter = |known: &Part| match (&known.form, &goal.form) {
            (
                Form::Compare(own, given, Arg::Value(tight)),
                Form::Compare(other, wanted, Arg::Value(loose)),
            ) if own == other => {
                let test = match (given, wanted) {
                    (Equal, _) | (AtLeast, Greater | AtLeast) | (AtMost, Less | AtMost) => *wanted,
                    (Greater, Greater | AtLeast) => AtLeast,
                    (Less, Less | AtMost) => AtMost,
                    _ => return false,
                };
                test.holds(tight, loose) == Some(true)
            }
            _ => false,
        };
        goal.evaluate() == Some(true) || self.known.parts.iter().any(is_tighter)
    }
}
