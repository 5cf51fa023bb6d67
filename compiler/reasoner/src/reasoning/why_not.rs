//! Why a phrase is not provable: the conditions that fail in each rule that could conclude it.

use acec_engine::{Comparison, Value};
use acec_lower::logic::{
    Arg, Atom, Form, Internal, Part, Phrase, Predicate, Stage, Substitution, VarSupply, Word,
};
use acec_lower::{Conclusion, Implication};

use super::answering::instance;
use super::conditions::{Condition, Trial, closed};
use super::inquiry::Inquiry;
use super::near_rules::descriptions;
use super::own_words::are_wordings;
use crate::answers::{Reason, Remark};
use crate::diagnostics::Error;

/// Through how many rules a failure is followed back.
const MAX_DEPTH: usize = 4;
/// How many rules are looked into below those that could conclude the question itself.
const MAX_DEEPER_RULES: usize = 60;

/// How many statements are given that hold in place of one that fails.
const MAX_FOUND_INSTEAD: usize = 3;

impl Inquiry<'_> {
    pub fn why_not(&mut self, phrase: &Phrase) -> Result<Vec<Reason>, Error> {
        Tracer::new(self).phrase(phrase)
    }

    /// The defaults that would have concluded one of these atoms, with what overrode each.
    pub fn yielded_defaults(&mut self, phrase: &Phrase) -> Result<Vec<Reason>, Error> {
        let mut tracer = Tracer::new(self);
        let mut reasons = Vec::new();
        for atom in phrase.atoms() {
            let mut atom = atom.clone();
            if matches!(atom.predicate.word, Word::NounOf(_)) {
                atom.args[0] = tracer.supply.fresh("value").arg();
            }
            for Candidate {
                implication,
                conditions,
                said,
            } in tracer
                .candidates(&atom)
                .into_iter()
                .filter(|it| it.implication.is_default)
            {
                let trial = tracer.inquiry.try_conditions(&conditions, 1)?;
                let Some(failing) = trial.failing.first().filter(|it| it.part.is_default_test())
                else {
                    continue;
                };
                let said = tracer.sentence(&said.instantiated(&trial.values));
                let cited = tracer.inquiry.theory.cited(said, Some(implication.site));
                reasons.push(Reason {
                    remark: Some(Remark::DefaultYields),
                    because: vec![tracer.failure(failing, &trial)?],
                    ..cited
                });
            }
        }
        Ok(reasons)
    }
}

/// A rule whose conclusion fits an atom, with its conditions and its conclusion for that atom.
pub(super) struct Candidate<'a> {
    implication: &'a Implication,
    conditions: Phrase,
    pub said: Phrase,
}

pub(super) struct Tracer<'a, 'b> {
    pub inquiry: &'a mut Inquiry<'b>,
    pub supply: VarSupply,
    /// The atoms whose failure is being explained, so that a recursive rule is followed once.
    pub open: Vec<Atom>,
    deeper_rules: usize,
}

impl<'a, 'b> Tracer<'a, 'b> {
    fn new(inquiry: &'a mut Inquiry<'b>) -> Self {
        Self {
            inquiry,
            supply: VarSupply::of(Stage::FollowUp),
            open: Vec::new(),
            deeper_rules: 0,
        }
    }

    fn sentence(&self, phrase: &Phrase) -> String {
        let theory = self.inquiry.theory;
        theory
            .words(&theory.database())
            .with(self.inquiry.question)
            .sentence(phrase)
    }

    /// The conditions that hold, then each that fails.
    pub fn phrase(&mut self, phrase: &Phrase) -> Result<Vec<Reason>, Error> {
        let trial = self.inquiry.try_conditions(phrase, usize::MAX)?;
        if trial.failing.is_empty() {
            return Ok(Vec::new());
        }
        let mut reasons = self.glance(&trial.holding.instantiated(&trial.values), Remark::Holds)?;
        for failing in &trial.failing {
            if let Form::Or(sides) = &failing.part.substituted(&failing.values(&trial)).form
                && self.inquiry.theory.is_policy()
                && are_wordings(sides)
            {
                reasons.extend(self.nearest_wording(sides)?);
                continue;
            }
            let failure = self.failure(failing, &trial)?;
            match failing.part.as_atom().map(|it| &it.predicate.word) {
                Some(Word::Internal(Internal::Witness { .. })) => {
                    reasons.extend(failure.because.into_iter().flat_map(|it| it.because))
                }
                _ => reasons.push(failure),
            }
        }
        Ok(reasons)
    }

    /// The statements of a phrase that holds, each with its source but without its proof.
    pub fn glance(&mut self, phrase: &Phrase, remark: Remark) -> Result<Vec<Reason>, Error> {
        let mut reasons = self.proof(phrase)?;
        for reason in &mut reasons {
            reason.because.clear();
            reason.remark = Some(remark);
        }
        Ok(reasons)
    }

    fn statement(&self, failing: &Condition, trial: &Trial) -> String {
        let (theory, values) = (self.inquiry.theory, failing.values(trial));
        match failing.part.as_atom() {
            // What a that-clause lacks can only be said together with its verb.
            Some(atom) if atom.predicate.in_clause => {
                let whole = trial.holding.clone().and(failing.phrase());
                self.sentence(&whole.instantiated(&trial.values))
            }
            Some(_) => self.sentence(&failing.phrase().instantiated(&values)),
            None => {
                let database = theory.database();
                let words = theory.words(&database).with(self.inquiry.question);
                words
                    .among(trial.facts())
                    .worked_in_words(&failing.part, &values)
            }
        }
    }

    /// A condition fails because the opposite holds. Saying that spares a double negative.
    fn obstacle(&mut self, opposite: &Phrase, remark: Remark) -> Result<Reason, Error> {
        let mut because = self.proof(opposite)?;
        let reason = match because.len() {
            1 => because.remove(0),
            _ => {
                let hit = self.inquiry.first(opposite)?;
                let said = instance(opposite, &hit.map(|it| it.values).unwrap_or_default());
                Reason {
                    because,
                    ..Reason::new(self.sentence(&said))
                }
            }
        };
        let remark = Some(remark);
        Ok(Reason { remark, ..reason })
    }

    /// Why an atom fails together with the nouns of its things.
    fn atom_failure(&mut self, atom: &Atom, nouns: Phrase) -> Result<(Remark, Vec<Reason>), Error> {
        let alone = closed(Phrase::default().with(Form::Atom(atom.clone())));
        if !nouns.parts.is_empty()
            && let Some(hit) = self.inquiry.first(&alone)?
        {
            // Something does what the atom says, but it is not of the right kind.
            if self.inquiry.theory.is_policy()
                && let Some(reasons) =
                    self.of_another_kind(atom, &nouns, alone.instantiated(&hit.values))?
            {
                return Ok((Remark::Fails, reasons));
            }
            let nearest = alone.and(nouns).instantiated(&hit.values);
            return Ok((Remark::Fails, self.phrase(&nearest)?));
        }
        let (found, rules) = (self.found_instead(atom)?, self.rules_for(atom, |_| true)?);
        let is_final = found.is_empty() && rules.is_empty() && self.candidates(atom).is_empty();
        let remark = if is_final {
            Remark::NoSource
        } else {
            Remark::Fails
        };
        Ok((remark, found.into_iter().chain(rules).collect()))
    }

    /// What holds in place of an atom: an attribute's actual value, or a verb's actual object.
    fn found_instead(&mut self, atom: &Atom) -> Result<Vec<Reason>, Error> {
        let is_value = |arg: &Arg| {
            arg.as_value()
                .is_some_and(|it| !matches!(it, Value::Symbol(_)))
        };
        let position = match &atom.predicate.word {
            _ if atom.predicate.in_clause || atom.args.len() < 2 => return Ok(Vec::new()),
            Word::NounOf(_) if atom.is_attribute.0 || is_value(&atom.args[0]) => 0,
            Word::Noun(_) | Word::NounOf(_) | Word::Adjective { .. } | Word::Verb { .. } => {
                atom.args.len() - 1
            }
            Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => return Ok(Vec::new()),
        };
        // That someone else has a child says nothing of Bob.
        let is_about_another = self.inquiry.theory.is_policy()
            && atom.args.iter().filter_map(Arg::as_value).count() < 2;
        if atom.args[position].as_value().is_none() || is_about_another {
            return Ok(Vec::new());
        }
        let (actual, mut loose) = (self.supply.fresh("value"), atom.clone());
        loose.args[position] = actual.arg();
        let loose = closed(Phrase::default().with(Form::Atom(loose)));
        let mut reasons = Vec::new();
        let found = self.inquiry.find(&loose, &[actual])?;
        for row in found.some_rows(MAX_FOUND_INSTEAD) {
            let held = loose.instantiated(&found.values(&row));
            // A proof words the fact as its relation does. This is how the condition words it.
            let statement = self.sentence(&held);
            let source = self.glance(&held, Remark::Found)?.pop();
            reasons.extend(source.map(|source| Reason {
                statement,
                ..source
            }));
        }
        Ok(reasons)
    }

    fn failure(&mut self, failing: &Condition, trial: &Trial) -> Result<Reason, Error> {
        let values = &failing.values(trial);
        if let Form::Not(_, Phrase { parts, .. }) = &failing.part.form
            && let [
                Part {
                    form: Form::Compare(left, comparison, right),
                    ..
                },
            ] = &parts[..]
            && (*comparison == Comparison::Equal || comparison.text_test().is_some())
        {
            // Two values differ, and a text fails a test, without a sentence that says so.
            let mut differing = failing.clone();
            differing.part.form = Form::Compare(left.clone(), comparison.negation(), right.clone());
            return self.failure(&differing, trial);
        }
        let part = failing.part.substituted(values);
        if let Some(contest) = self.inquiry.theory.contest(&part) {
            return self.lost(contest, &part);
        }
        let place = part.place();
        let (remark, because) = match &part.form {
            Form::Atom(atom) => {
                self.atom_failure(atom, Phrase::of(failing.nouns.clone()).substituted(values))?
            }
            Form::Unprovable(other) if part.is_default_test() => {
                return self.obstacle(other, Remark::OverridesDefault);
            }
            Form::Unprovable(exception) => {
                return self.obstacle(exception, Remark::ExceptionApplies);
            }
            Form::Default(phrase) => {
                let denial = Form::not(phrase.clone()).at(place).into();
                return self.obstacle(&denial, Remark::OverridesDefault);
            }
            Form::Compare(..) => {
                let database = self.inquiry.theory.database();
                let words = self
                    .inquiry
                    .theory
                    .words(&database)
                    .with(self.inquiry.question);
                (
                    Remark::Fails,
                    words
                        .among(trial.facts())
                        .calculations(&failing.part, values),
                )
            }
            Form::Below(count) => (
                Remark::TooMany,
                self.proof(&Form::AtLeast(count.clone()).at(place).into())?,
            ),
            Form::AtLeast(count) => (Remark::TooFew, self.matches(&count.matches())?),
            Form::Not(modals, denied) if self.inquiry.theory.is_policy() => {
                let rules = self.denying_rules(modals, denied, &self.statement(failing, trial))?;
                (
                    if rules.is_empty() {
                        Remark::NotDenied
                    } else {
                        Remark::Fails
                    },
                    rules,
                )
            }
            Form::Not(..) => (Remark::NotDenied, Vec::new()),
            Form::Every(restriction, scope) => {
                let failing = self
                    .inquiry
                    .first(&restriction.clone().with(Form::Unprovable(scope.clone())))?;
                let instance = failing.map(|it| {
                    restriction
                        .clone()
                        .and(scope.clone())
                        .instantiated(&it.values)
                });
                (
                    Remark::Fails,
                    instance.map_or(Ok(Vec::new()), |it| self.phrase(&it))?,
                )
            }
            Form::Total(total) => {
                let (result, mut actual) = (self.supply.fresh("total"), total.clone());
                actual.result = result.arg();
                let parts = vec![Form::Total(actual).at(place)];
                (
                    Remark::Fails,
                    self.proof(&Phrase {
                        locals: vec![result],
                        parts,
                    })?,
                )
            }
            Form::Or(sides) => {
                let sides: Vec<Vec<Reason>> = sides
                    .iter()
                    .map(|it| self.phrase(it))
                    .collect::<Result<_, _>>()?;
                (Remark::NoSideHolds, sides.concat())
            }
            _ => (Remark::Fails, Vec::new()),
        };
        Ok(Reason {
            remark: Some(remark),
            because,
            ..Reason::new(self.statement(failing, trial))
        })
    }

    fn proof(&mut self, phrase: &Phrase) -> Result<Vec<Reason>, Error> {
        let found = self.inquiry.find(phrase, &[])?;
        self.inquiry.proof(&found, &[])
    }

    /// The few matches that there are, or else why there is none.
    fn matches(&mut self, phrase: &Phrase) -> Result<Vec<Reason>, Error> {
        let found = self.inquiry.find(phrase, &phrase.locals[..1])?;
        match &found.rows()[..] {
            [] => self.phrase(phrase),
            rows => {
                let shown = rows.iter().take(MAX_DEEPER_RULES);
                let proofs = shown.map(|it| self.inquiry.proof(&found, it));
                Ok(proofs.collect::<Result<Vec<_>, _>>()?.concat())
            }
        }
    }

    /// A step for each of the wanted rules that could have concluded the atom.
    pub fn rules_for(
        &mut self,
        atom: &Atom,
        is_wanted: impl Fn(&Candidate) -> bool,
    ) -> Result<Vec<Reason>, Error> {
        let is_same = |open: &Atom| open.predicate == atom.predicate;
        if self.open.len() >= MAX_DEPTH || self.open.iter().any(is_same) {
            return Ok(Vec::new());
        }
        self.open.push(atom.clone());
        let mut reasons = Vec::new();
        for Candidate {
            implication,
            conditions,
            said,
        } in self.candidates(atom).into_iter().filter(is_wanted)
        {
            self.deeper_rules += usize::from(self.open.len() > 1);
            if self.open.len() > 1 && self.deeper_rules > MAX_DEEPER_RULES {
                break;
            }
            let said = self.sentence(&said);
            let cited = self.inquiry.theory.cited(said, Some(implication.site));
            let is_table = conditions
                .atoms()
                .any(|it| matches!(it.predicate.word, Word::Internal(Internal::Row(_))));
            reasons.push(match is_table {
                true => Reason {
                    remark: Some(Remark::NoRow),
                    ..cited
                },
                false => Reason {
                    remark: Some(Remark::CandidateRule),
                    because: self.phrase(&conditions)?,
                    ..cited
                },
            });
        }
        self.open.pop();
        Ok(reasons)
    }

    fn candidates(&mut self, wanted: &Atom) -> Vec<Candidate<'b>> {
        let mut found = Vec::new();
        let (theory, ranks) = (self.inquiry.theory, &self.inquiry.theory.linked().ranks);
        for implication in theory.units().flat_map(|it| &ranks.ranked(it).implications) {
            for conclusion in &implication.conclusions {
                let concluded = match conclusion {
                    Conclusion::Atom(atom) => atom,
                    Conclusion::Witness(witness) => &witness.atom,
                    Conclusion::Denial(..) | Conclusion::Check(_) => continue,
                };
                let Some(args) = fitting(concluded, &wanted.predicate) else {
                    continue;
                };
                let Some(mut values) = unify(&args, &wanted.args) else {
                    continue;
                };
                for (id, renamed) in implication.conditions.renaming(&mut self.supply) {
                    values.entry(id).or_insert(renamed);
                }
                let args = concluded
                    .args
                    .iter()
                    .map(|it| it.substituted(&values))
                    .collect();
                let (concluded, mut said) = (
                    Atom {
                        args,
                        ..concluded.clone()
                    },
                    Phrase::default(),
                );
                if self.inquiry.theory.is_policy() {
                    said.parts = descriptions(implication, &concluded, &values);
                }
                found.push(Candidate {
                    implication,
                    conditions: implication.conditions.substituted(&values),
                    said: said.with(Form::Atom(concluded)),
                });
            }
        }
        found
    }
}

fn fitting(concluded: &Atom, wanted: &Predicate) -> Option<Vec<Arg>> {
    match wanted.word {
        _ if *concluded.predicate == *wanted => Some(concluded.args.clone()),
        Word::Internal(_) => None,
        _ => concluded
            .weakened_to(&wanted.unmentioned())?
            .into_iter()
            .next(),
    }
}

/// The values that a conclusion's variables must take to give the wanted values.
pub(super) fn unify(concluded: &[Arg], wanted: &[Arg]) -> Option<Substitution> {
    let mut values = Substitution::default();
    for (own, wanted) in concluded
        .iter()
        .zip(wanted)
        .filter(|it| it.1.as_value().is_some())
    {
        let own = own.as_var().map_or(own, |var| {
            values.entry(var.id).or_insert_with(|| wanted.clone())
        });
        if own != wanted {
            return None;
        }
    }
    Some(values)
}
