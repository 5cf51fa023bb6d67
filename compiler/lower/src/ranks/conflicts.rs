//! Where one claim conflicts with another, as a test in the terms of the one that is to give way.

use std::sync::Arc;

use acec_drs::Modal;
use acec_engine::{Comparison, Function, Test, Value};

use super::claims::{Amount, Claim, names_value, unmentioned};
use crate::logic::{
    Arg, Atom, Bound, Form, Internal, Part, Phrase, Predicate, Repeats, Shape, Substitution, Var,
    VarSupply, Word,
};

/// Where a claim gives way.
#[derive(Clone)]
pub(super) struct Overlap {
    /// Holds wherever the claim must give way. It may speak of the things inside a denial.
    pub test: Phrase,
    /// The rest of the denial, which those things must also meet.
    pub rest: Vec<Part>,
    pub reach: Reach,
    /// What the other claim says there.
    pub winning: Option<Atom>,
    /// The two values, if that is how they conflict.
    pub values: Option<[Arg; 2]>,
}

/// How much of a denial such as "may not enter a laboratory" gives way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Whole,
    /// Only for the laboratories that pass the test.
    Each,
    /// Only as it is said of any laboratory, and not for those that are known.
    Generic,
}

/// Equates the winner's terms with the loser's.
#[derive(Clone, Default)]
struct Binding {
    /// The winner's variables.
    open: Vec<Var>,
    values: Substitution,
    equalities: Vec<(Arg, Arg)>,
}

impl Binding {
    fn bind(&mut self, winning: &Arg, losing: &Arg) -> Option<()> {
        match (winning.substituted(&self.values), losing) {
            (own, _) if own == *losing => {}
            (Arg::Var(var), _) if self.open.contains(&var) => {
                drop(self.values.insert(var.id, losing.clone()))
            }
            (Arg::Value(_), Arg::Value(_)) => return None,
            (own, _) => self.equalities.push((losing.clone(), own)),
        }
        Some(())
    }

    fn bind_all<'a>(&mut self, pairs: impl Iterator<Item = (&'a Arg, &'a Arg)>) -> Option<()> {
        pairs
            .into_iter()
            .try_for_each(|(winning, losing)| self.bind(winning, losing))
    }

    fn atom(&self, atom: &Atom) -> Atom {
        let args = atom
            .args
            .iter()
            .map(|it| it.substituted(&self.values))
            .collect();
        Atom {
            args,
            ..atom.clone()
        }
    }

    fn overlap(&self, conditions: &Phrase, winning: &Atom) -> Overlap {
        let mut test = conditions.instantiated(&self.values);
        for (left, right) in &self.equalities {
            test = test.with(Form::equal(left.clone(), right.clone()));
        }
        Overlap {
            test,
            rest: Vec::new(),
            reach: Reach::Whole,
            winning: Some(self.atom(winning)),
            values: None,
        }
    }
}

/// The claim with fresh variables, under conditions that may be stricter than its own.
fn renamed(claim: &Claim, conditions: &Phrase, supply: &mut VarSupply) -> (Claim, Binding) {
    let mut whole = conditions.clone().and(claim.opened());
    whole.locals.extend(whole.free_vars());
    let renaming = whole.renaming(supply);
    let binding = Binding {
        values: renaming.clone(),
        ..Binding::default()
    };
    let mut own = claim.clone();
    own.rule.conditions = conditions.substituted(&renaming);
    own.said = claim.said.substituted(&renaming);
    own.definitions = claim.definitions.substituted(&renaming);
    own.beside = claim.beside.iter().map(|it| binding.atom(it)).collect();
    let open = whole
        .locals
        .iter()
        .filter_map(|it| renaming[&it.id].as_var().cloned());
    let binding = Binding {
        open: open.collect(),
        ..Binding::default()
    };
    (own, binding)
}

/// Each way in which `winner` conflicts with `loser` where `conditions`, the winner's, hold.
pub(super) fn overlaps(
    loser: &Claim,
    winner: &Claim,
    conditions: &Phrase,
    supply: &mut VarSupply,
) -> Vec<Overlap> {
    let (winner, binding) = renamed(winner, conditions, supply);
    match (loser.is_denial, winner.is_denial) {
        (false, true) => denied(loser, &winner, &binding),
        (true, false) => affirmed(loser, &winner, &binding),
        (false, false) if loser.made().is_empty() && winner.made().is_empty() => {
            Vec::from_iter(revalued(loser, &winner, &binding))
        }
        _ => Vec::from_iter(resized(loser, &winner, binding)),
    }
}

/// The atoms that a denial is about, as opposed to those that describe its things.
fn main_atoms(denied: &Phrase) -> Vec<&Atom> {
    let is_outer = |arg: &Arg| arg.as_var().is_none_or(|it| !denied.locals.contains(it));
    let tests: [&dyn Fn(&&Atom) -> bool; 3] = [
        &|it| !it.predicate.describes(),
        &|it| it.args.iter().any(is_outer),
        &|_| true,
    ];
    let found = tests.map(|test| Vec::from_iter(denied.atoms().filter(test)));
    found
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or_default()
}

/// The arguments with which a concluded atom makes a denied one true. A duty conflicts with a
/// prohibition too.
fn meetings(concluded: &Atom, denied: &Atom) -> Vec<Vec<Arg>> {
    let mut wanted = Predicate::clone(&denied.predicate);
    if wanted.modals == [Modal::May] && concluded.predicate.modals == [Modal::Must] {
        wanted.modals = vec![Modal::Must];
    }
    // "Need not pay" conflicts with "must pay $10".
    if let (
        Word::Verb { lemma, places: 1 },
        Word::Verb {
            lemma: own,
            places: 2,
        },
    ) = (&wanted.word, &concluded.predicate.word)
        && lemma == own
    {
        wanted.word = concluded.predicate.word.clone();
        let mut ways = concluded.weakened_to(&wanted).unwrap_or_default();
        ways.iter_mut().for_each(|it| drop(it.remove(1)));
        return ways;
    }
    match concluded.predicate.is_internal() {
        true => Vec::new(),
        false => concluded.weakened_to(&wanted).unwrap_or_default(),
    }
}

/// Whether some atoms make a part true, whatever the facts are.
fn follows(part: &Part, atoms: &[Atom]) -> bool {
    match &part.form {
        Form::Atom(wanted) => {
            let wanted = unmentioned(wanted);
            atoms
                .iter()
                .any(|it| meetings(&unmentioned(it), &wanted).contains(&wanted.args))
        }
        Form::Or(sides) => sides
            .iter()
            .any(|side| side.parts.iter().all(|it| follows(it, atoms))),
        Form::Size(thing, bound) => atoms.iter().any(|it| {
            matches!(
                it.predicate.word,
                Word::Internal(Internal::Size | Internal::Amount)
            ) && it.args[0] == *thing
                && it.args[1]
                    .as_value()
                    .is_some_and(|it| Bound::of(it.clone()).entails(bound))
        }),
        _ => part.evaluate() == Some(true),
    }
}

/// What is left of a denial, once a conclusion has met one of its atoms.
fn left_over(denied: &Phrase, met: &Atom, values: &Substitution, atoms: &[Atom]) -> Vec<Part> {
    let others = denied.parts.iter().filter(|it| it.as_atom() != Some(met));
    let parts = others.map(|it| it.substituted(values));
    parts.filter(|it| !follows(it, atoms)).collect()
}

fn mention(parts: &[Part], vars: &[Var]) -> bool {
    parts
        .iter()
        .any(|part| vars.iter().any(|it| part.mentions(it)))
}

/// Where a denial beats a conclusion.
fn denied(loser: &Claim, winner: &Claim, start: &Binding) -> Vec<Overlap> {
    let (denied, mut found) = (winner.opened(), Vec::new());
    for main in main_atoms(&denied) {
        for args in loser.said.atoms().flat_map(|it| meetings(it, main)) {
            let mut binding = start.clone();
            if binding.bind_all(main.args.iter().zip(&args)).is_none() {
                continue;
            }
            let mut overlap = binding.overlap(&winner.rule.conditions, main);
            let test = &mut overlap.test;
            test.parts.retain(|it| {
                !mention(std::slice::from_ref(it), loser.made()) || !follows(it, &loser.beside)
            });
            test.parts
                .extend(left_over(&denied, main, &binding.values, &loser.beside));
            let unbound = denied
                .locals
                .iter()
                .filter(|it| !binding.values.contains_key(&it.id));
            test.locals.extend(unbound.cloned());
            // "Must keep a logbook" does not conflict with "need not keep a red logbook".
            let has_size = test
                .parts
                .iter()
                .any(|it| matches!(it.form, Form::Size(..)));
            if !mention(&test.parts, loser.made()) && !has_size {
                found.push(overlap);
            }
        }
    }
    found
}

/// Where a conclusion beats a denial.
fn affirmed(loser: &Claim, winner: &Claim, start: &Binding) -> Vec<Overlap> {
    let (denied, mut found) = (loser.opened(), Vec::new());
    let is_inner = |arg: &Arg| arg.as_var().is_some_and(|it| denied.locals.contains(it));
    for main in main_atoms(&denied) {
        for (atom, args) in winner
            .said
            .atoms()
            .flat_map(|atom| meetings(atom, main).into_iter().map(move |it| (atom, it)))
        {
            let (mut binding, mut reach, mut made) = (start.clone(), Reach::Whole, Vec::new());
            let fits = args.iter().zip(&main.args).all(|(winning, losing)| {
                if let Some(var) = winning.as_var().filter(|it| winner.made().contains(it)) {
                    made.extend(losing.as_var().cloned());
                    if var.imagined.0 && reach == Reach::Whole {
                        reach = Reach::Generic;
                    }
                    return is_inner(losing) && binding.bind(winning, losing).is_some();
                }
                if is_inner(losing)
                    && winner.amount(winning) != Some(Amount::Sure)
                    && !(atom.is_attribute.0 && *winning == atom.args[0])
                {
                    reach = Reach::Each;
                }
                binding.bind(winning, losing).is_some()
            });
            if !fits {
                continue;
            }
            let mut overlap = binding.overlap(&winner.rule.conditions, atom);
            let given =
                Substitution::from_iter(binding.equalities.iter().filter_map(|(own, value)| {
                    Some((own.as_var().filter(|_| is_inner(own))?.id, value.clone()))
                }));
            let beside = Vec::from_iter(winner.beside.iter().map(|it| binding.atom(it)));
            let others = denied.parts.iter().filter(|it| it.as_atom() != Some(main));
            overlap.rest = others
                .filter(|it| !follows(&it.substituted(&given), &beside))
                .cloned()
                .collect();
            let has_size = overlap
                .rest
                .iter()
                .any(|it| matches!(it.form, Form::Size(..)));
            if !mention(&overlap.rest, &made) && !has_size {
                found.push(Overlap { reach, ..overlap });
            }
        }
    }
    found
}

/// The tests that two values are of one sort, since "gets $5" is no rival of "gets 25 days". `None`
/// if they never are.
fn same_sort([own, other]: &[Arg; 2]) -> Option<Vec<Form>> {
    let none_of = |it: &Arg| Arg::apply(Function::Multiply, vec![it.clone(), Arg::Value(0.into())]);
    let is_date = |it: &Arg| matches!(it, Arg::Value(Value::Date(_)));
    match (own, other) {
        (Arg::Value(_), Arg::Value(_)) if is_date(own) || is_date(other) => {
            (is_date(own) && is_date(other)).then(Vec::new)
        }
        (Arg::Value(_), Arg::Value(_)) => (none_of(own) == none_of(other)).then(Vec::new),
        _ => {
            let unknown = [own, other].into_iter().filter(|it| it.as_var().is_some());
            let ordered = unknown.map(|it| Form::Is(Test::Ordered, true, it.clone()));
            Some(
                ordered
                    .chain([Form::equal(none_of(own), none_of(other))])
                    .collect(),
            )
        }
    }
}

/// Where one value of an attribute, or one amount of a verb, takes the place of another.
fn revalued(loser: &Claim, winner: &Claim, start: &Binding) -> Option<Overlap> {
    let pairs = loser
        .said
        .atoms()
        .flat_map(|own| winner.said.atoms().map(move |other| (own, other)));
    let mut alike = pairs
        .filter(|(own, other)| own.predicate == other.predicate && !own.predicate.is_internal());
    alike.find_map(|(own, other)| {
        let place = |wanted| {
            [
                loser.valued_place(own, wanted),
                winner.valued_place(other, wanted),
            ]
            .into_iter()
            .flatten()
            .min()
        };
        let at = place(Amount::Sure).or_else(|| place(Amount::Possible))?;
        // A fee of $5 is no rival of a deposit of $10.
        let noun = |claim: &Claim, atom: &Atom| {
            let noun = claim.beside.iter().find(|it| names_value(it, atom));
            noun.map(|it| Arc::clone(&it.predicate))
        };
        if noun(loser, own)
            .zip(noun(winner, other))
            .is_some_and(|it| it.0 != it.1)
        {
            return None;
        }
        let mut binding = start.clone();
        let pairs = other.args.iter().zip(&own.args).enumerate();
        binding.bind_all(pairs.filter(|it| it.0 != at).map(|it| it.1))?;
        let mut overlap = binding.overlap(&winner.rule.conditions, other);
        let values = [
            own.args[at].clone(),
            other.args[at].substituted(&binding.values),
        ];
        let is_sure =
            |claim: &Claim, atom: &Atom| claim.amount(&atom.args[at]) == Some(Amount::Sure);
        let is_constant = values.iter().all(|it| it.as_value().is_some());
        let is_limit = at >= own.predicate.word.places()
            && !is_constant
            && is_sure(loser, own)
            && is_sure(winner, other);
        if own.predicate.word.noun().is_none() && !is_limit {
            overlap.test = same_sort(&values)?
                .into_iter()
                .fold(overlap.test, Phrase::with);
        }
        overlap.values = Some(values);
        Some(overlap)
    })
}

/// Where two claims say the same but for a number, as "may borrow 3 books" and "may borrow 10
/// books" do, or two upper limits.
fn resized(loser: &Claim, winner: &Claim, mut binding: Binding) -> Option<Overlap> {
    let mut has_number = false;
    let [(own, own_args), (other, other_args)] = [loser, winner].map(|claim| {
        let mut phrase = claim.opened();
        let is_size = |it: &mut Part| match &it.form {
            Form::Atom(atom) => atom.predicate.is_internal(),
            form => matches!(form, Form::Size(..)),
        };
        has_number |= phrase.parts.extract_if(.., is_size).count() > 0;
        Shape::of(&[], &phrase, Repeats::Apart)
    });
    (own == other).then_some(())?;
    for (winning, losing) in other_args.iter().zip(&own_args) {
        if loser.amount(losing) == Some(Amount::Sure)
            || winner.amount(winning) == Some(Amount::Sure)
        {
            same_sort(&[losing.clone(), winning.clone()])?;
            has_number = true;
        } else {
            binding.bind(winning, losing)?;
        }
    }
    let said = winner.opened();
    let winning = *main_atoms(&said)
        .iter()
        .find(|it| !it.predicate.is_internal())?;
    has_number.then(|| binding.overlap(&winner.rule.conditions, winning))
}

impl Overlap {
    /// The test that the two values differ.
    pub fn difference(&self) -> Option<Form> {
        let [own, other] = self.values.clone()?;
        Some(Form::Compare(own, Comparison::NotEqual, other))
    }
}
