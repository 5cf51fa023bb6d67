//! Judges the duties and prohibitions of a policy that have a count or a bound.

use acec_drs::Modal;
use acec_engine::{Comparison, Value};
use acec_lower::Maker;
use acec_lower::logic::{
    Arg, Atom, Form, Phrase, Predicate, Stage, Substitution, Var, VarSupply, Word,
};

use super::inquiry::{Inquiry, row_values};
use super::measures::{Measure, of_kind, with_tighter_bounds};
use crate::diagnostics::Error;

/// What the facts say of a deed that must be done.
pub(super) enum Outcome {
    Met,
    /// It is not provably done.
    Undone,
    /// It is done as this phrase says, which is too much or too little.
    Missed(Phrase),
    /// No fact gives an amount to compare.
    Unchecked,
}

fn supply() -> VarSupply {
    VarSupply::of(Stage::FollowUp)
}

impl Measure {
    /// The deed with the values of one match.
    pub fn as_done(&self, values: &Substitution) -> Phrase {
        let deed = self.rest.clone().with(Form::Atom(self.deed.clone()));
        super::answering::instance(&deed, values)
    }

    /// The prohibition with its bound after the verb, where the amount is the subject of the deed: "K1
    /// may not be shared by more than 2 users", "the fee of C1 may not be more than $500".
    pub fn as_forbidden(&self) -> Option<Phrase> {
        let may = |atom: Atom| {
            let predicate = Predicate {
                modals: vec![Modal::May],
                ..(*atom.predicate).clone()
            };
            Phrase::default().with(Form::Atom(Atom::new(predicate, atom.args)))
        };
        if self.deed.args[0] != self.amount.arg() || self.rest != Phrase::default() {
            return None;
        }
        let mut said = Phrase::default();
        if let (Word::NounOf(_), [(comparison, limit)]) =
            (&self.deed.predicate.word, &self.limits[..])
        {
            let compared = Predicate::plain(Word::Comparison(*comparison));
            let denied = may(Atom::new(compared, vec![self.amount.arg(), limit.clone()]));
            said.locals.push(self.amount.clone());
            return Some(
                said.with(Form::Atom(self.deed.clone()))
                    .with(Form::not(denied)),
            );
        }
        said = may(self.passive()?).and(self.in_limits());
        said.locals.push(self.amount.clone());
        Some(Phrase::default().with(Form::not(said)))
    }

    /// That a forbidden deed may be done, and no amount shows how far.
    pub fn unmeasured(&self, supply: &mut VarSupply) -> Phrase {
        let mut open = match self.deed.predicate.word {
            Word::NounOf(_) => Phrase::default(),
            _ if self.counted().is_some() && self.is_having() => Phrase::default(),
            _ => self.done_at_all(supply).renamed(supply),
        };
        for way in self.ways(supply) {
            open = open.with(Form::Unprovable(way.and(self.comparable()).renamed(supply)));
        }
        open
    }
}

impl Inquiry<'_> {
    fn has(&mut self, phrase: &Phrase) -> Result<bool, Error> {
        Ok(self.first(phrase)?.is_some())
    }

    /// Whether a phrase holds of anything, in the places where it has names.
    fn has_of_anything(&mut self, phrase: &Phrase) -> Result<bool, Error> {
        fn open(phrase: &mut Phrase, supply: &mut VarSupply) {
            for part in &mut phrase.parts {
                let (args, inner) = part.contents_mut();
                for arg in args.into_iter().filter(|it| it.as_value().is_some()) {
                    *arg = phrase.locals.push_mut(supply.fresh("thing")).arg();
                }
                inner.into_iter().for_each(|it| open(it, supply));
            }
        }
        let mut supply = VarSupply::of(Stage::Lookup);
        let mut phrase = phrase.renamed(&mut supply);
        open(&mut phrase, &mut supply);
        self.has(&phrase)
    }

    /// `is_exact` tells whether a plain number of things is also the most that there may be.
    pub fn outcome(
        &mut self,
        deed: &Phrase,
        is_exact: impl FnOnce(&mut Self) -> Result<bool, Error>,
    ) -> Result<Outcome, Error> {
        let mut supply = supply();
        if let Some(outcome) = self.outcome_for_group(deed, &mut supply)? {
            return Ok(outcome);
        }
        let Some(mut measure) = Measure::of_duty(deed, &mut supply) else {
            let is_unordered = |form: &Form| match form {
                Form::Compare(Arg::Value(left), comparison, Arg::Value(right)) => {
                    comparison.holds(left, right).is_none()
                }
                _ => false,
            };
            return Ok(match deed.has(is_unordered) {
                true => Outcome::Unchecked,
                false => Outcome::Undone,
            });
        };
        if self.has(&with_tighter_bounds(deed, &mut supply))? {
            return Ok(Outcome::Met);
        }
        if let ([(Comparison::AtLeast, least)], Some(_)) = (&measure.limits[..], measure.counted())
            && deed
                .atoms()
                .any(|it| it.args[..it.predicate.word.places()].contains(least))
        {
            let most = (Comparison::AtMost, least.clone());
            measure.limits.extend(is_exact(self)?.then_some(most));
        }
        self.measured(&measure, &mut supply)
    }

    /// "At least 2 managers must sign it" is said of an unnamed group, and any such things will do.
    fn outcome_for_group(
        &mut self,
        deed: &Phrase,
        supply: &mut VarSupply,
    ) -> Result<Option<Outcome>, Error> {
        let theory = self.theory;
        let values = deed.atoms().flat_map(|it| &it.args);
        let mut unnamed = values.filter_map(Arg::as_value);
        let Some(group) = unnamed.find(|it| Maker::of(it).is_some()) else {
            return Ok(None);
        };
        let database = theory.require(&theory.wording_relations())?;
        let Some(size) = theory.words(&database).size(group) else {
            return Ok(None);
        };
        let member = supply.fresh("member");
        let mut test = deed.clone();
        let args = test.parts.iter_mut().flat_map(|it| it.contents_mut().0);
        (args.filter(|it| it.as_value() == Some(group))).for_each(|it| *it = member.arg());
        let supplied = theory.linked().background.survey.supplied.iter();
        for predicate in supplied.filter(|it| it.arity() == 1 && it.modals.is_empty()) {
            let said_of = |thing| {
                let atom = Atom::new(predicate.clone(), vec![thing]);
                Phrase::default().with(Form::Atom(atom))
            };
            if matches!(predicate.word, Word::Noun(_) | Word::Adjective { .. })
                && self.has(&said_of(Arg::Value(group.clone())))?
            {
                test.append(said_of(member.arg()));
            }
        }
        test = test.with(Form::Size(member.arg(), size));
        test.locals.push(member);
        let mut test = test.with_sizes_counted();
        if self.has(&test)? {
            return Ok(Some(Outcome::Met));
        }
        for part in &mut test.parts {
            if let Form::AtLeast(count) = &part.form {
                part.form = Form::Below(count.clone());
            }
        }
        Ok(Some(Outcome::Missed(test)))
    }

    fn measured(&mut self, measure: &Measure, supply: &mut VarSupply) -> Result<Outcome, Error> {
        let outputs: Vec<Var> =
            [std::slice::from_ref(&measure.amount), &measure.rest.locals].concat();
        let (mut is_reached, mut is_incomparable, mut misses) = (false, false, Vec::new());
        for way in measure.ways(supply) {
            if self.compile(&way, &outputs, &[]).is_err() {
                return Ok(Outcome::Unchecked);
            }
            for row in self.find(&way, &outputs)?.rows() {
                let holds = |it: &(Comparison, Arg)| it.0.holds(&row[0], it.1.as_value()?);
                match Option::<Vec<bool>>::from_iter(measure.limits.iter().map(holds)) {
                    None => is_incomparable = true,
                    Some(all) if all.contains(&false) => misses.push(row),
                    Some(_) => is_reached = true,
                }
            }
        }
        // One payment that is large enough meets "at least", and one that is too large breaks "at most".
        let exceeds = |row: &&Vec<Value>| {
            measure.limits.iter().any(|(comparison, limit)| {
                matches!(comparison, Comparison::Less | Comparison::AtMost)
                    && limit
                        .as_value()
                        .and_then(|it| comparison.holds(&row[0], it))
                        == Some(false)
            })
        };
        let excess = misses.iter().find(exceeds).filter(|_| !measure.is_moment());
        let miss = excess.or(misses.iter().max().filter(|_| !is_reached));
        if excess.is_none() && self.may_be_miscounted(measure, supply)? {
            return Ok(Outcome::Unchecked);
        }
        Ok(match miss {
            None if is_reached => Outcome::Met,
            _ if is_incomparable && excess.is_none() => Outcome::Unchecked,
            _ if measure.has_other_amounts()
                && excess.is_none()
                && self.has(&measure.done_at_all(supply))? =>
            {
                Outcome::Unchecked
            }
            Some(row) => Outcome::Missed(measure.as_done(&row_values(&outputs, row))),
            None => {
                let done = measure.done_at_all(supply);
                // The facts may have the deed in other words, unless they have it of something else.
                match !measure.is_attribute() && !self.has(&done)? && self.has_of_anything(&done)? {
                    true => Outcome::Undone,
                    false => Outcome::Unchecked,
                }
            }
        })
    }

    /// Whether there are things of the counted kind, and nothing "has" any. The facts then tie them to
    /// their owners in other words.
    pub fn may_be_miscounted(
        &mut self,
        measure: &Measure,
        supply: &mut VarSupply,
    ) -> Result<bool, Error> {
        let (true, Some(noun), Some(mut had)) = (
            measure.is_having(),
            measure.counted(),
            measure.done_to_one(supply),
        ) else {
            return Ok(false);
        };
        let thing = had.locals[0].clone();
        let exists = Phrase {
            parts: vec![of_kind(noun, &thing.arg())],
            locals: vec![thing],
        };
        had.locals.extend(had.free_vars());
        Ok(self.has(&exists)? && !self.has_of_anything(&had)?)
    }
}
