//! Why a phrase is not provable: how far each rule that could conclude it gets.

use acec_engine::Comparison;
use acec_lower::logic::{
    Arg, Atom, Form, Internal, Part, Phrase, Predicate, Stage, Standing, Substitution, VarSupply,
    Vars, Word,
};
use acec_lower::{Conclusion, Implication};

use super::inquiry::Inquiry;
use crate::answers::{Reason, Remark};
use crate::diagnostics::Error;

/// Through how many rules a failure is followed back.
const MAX_DEPTH: usize = 4;
/// How many rules are looked into below those that could conclude the question itself.
const MAX_DEEPER_RULES: usize = 60;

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
            for (implication, conditions, conclusion) in tracer
                .candidates(&atom)
                .into_iter()
                .filter(|it| it.0.is_default)
            {
                let Some(stop) = tracer
                    .stop(&conditions)?
                    .filter(|it| is_override(&it.failing))
                else {
                    continue;
                };
                let said = tracer.sentence(
                    &Phrase::default()
                        .with(Form::Atom(conclusion))
                        .instantiated(&stop.values),
                );
                let cited = tracer.inquiry.theory.cited(said, Some(implication.site));
                reasons.push(Reason {
                    remark: Some(Remark::DefaultYields),
                    because: vec![tracer.failure(&stop)?],
                    ..cited
                });
            }
        }
        Ok(reasons)
    }
}

fn is_override(part: &Part) -> bool {
    match &part.form {
        Form::Unprovable(phrase) => phrase
            .atoms()
            .any(|it| it.predicate.standing == Standing::Firm),
        form => matches!(form, Form::Default(_)),
    }
}

/// The first condition that fails, and a match of those before it.
struct Stop {
    holding: Phrase,
    values: Substitution,
    failing: Part,
}

struct Tracer<'a, 'b> {
    inquiry: &'a mut Inquiry<'b>,
    supply: VarSupply,
    /// The atoms whose failure is being explained, so that a recursive rule is followed once.
    open: Vec<Atom>,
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

    /// The conditions that hold, then the first that fails.
    fn phrase(&mut self, phrase: &Phrase) -> Result<Vec<Reason>, Error> {
        let Some(stop) = self.stop(phrase)? else {
            return Ok(Vec::new());
        };
        let mut reasons = self.proof(&stop.holding.instantiated(&stop.values))?;
        for reason in &mut reasons {
            reason.because.clear();
            reason.remark = Some(Remark::Holds);
        }
        let failure = self.failure(&stop)?;
        match stop.failing.as_atom().map(|it| &it.predicate.word) {
            Some(Word::Internal(Internal::Witness { .. })) => {
                reasons.extend(failure.because.into_iter().flat_map(|it| it.because))
            }
            _ => reasons.push(failure),
        }
        Ok(reasons)
    }

    fn stop(&mut self, phrase: &Phrase) -> Result<Option<Stop>, Error> {
        let (mut holding, mut values) = (Phrase::default(), Substitution::default());
        for part in in_working_order(phrase) {
            let mut so_far = holding.clone().and(part.clone().into());
            so_far.locals.extend(so_far.free_vars());
            match self.inquiry.first(&so_far)? {
                Some(hit) => (holding, values) = (so_far, hit.values),
                None => {
                    return Ok(Some(Stop {
                        holding,
                        values,
                        failing: part.clone(),
                    }));
                }
            }
        }
        Ok(None)
    }

    fn failure(&mut self, stop: &Stop) -> Result<Reason, Error> {
        let (theory, values) = (self.inquiry.theory, &stop.values);
        // What a that-clause lacks can only be said together with its verb.
        let statement = match stop
            .failing
            .as_atom()
            .is_some_and(|it| it.predicate.in_clause)
        {
            true => self.sentence(
                &stop
                    .holding
                    .clone()
                    .and(stop.failing.clone().into())
                    .instantiated(values),
            ),
            false => theory
                .words(&theory.database())
                .with(self.inquiry.question)
                .worked(&stop.failing, values),
        };
        let part = stop.failing.substituted(values);
        let place = part.place();
        let (remark, because) = match &part.form {
            Form::Atom(atom) => {
                let because = self.atom(atom)?;
                let is_final = because.is_empty() && self.candidates(atom).is_empty();
                (
                    if is_final {
                        Remark::NoSource
                    } else {
                        Remark::Fails
                    },
                    because,
                )
            }
            Form::Unprovable(exception) => (Remark::ExceptionHolds, self.proof(exception)?),
            Form::Default(phrase) => (
                Remark::DefaultOverridden,
                self.proof(&Form::not(phrase.clone()).at(place).into())?,
            ),
            Form::Below(count) => (
                Remark::TooMany,
                self.proof(&Form::AtLeast(count.clone()).at(place).into())?,
            ),
            Form::AtLeast(count) => (Remark::TooFew, self.matches(&count.matches())?),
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
            ..Reason::new(statement)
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

    /// A step for each rule that could have concluded the atom.
    fn atom(&mut self, atom: &Atom) -> Result<Vec<Reason>, Error> {
        let is_same = |open: &Atom| open.predicate == atom.predicate;
        if self.open.len() >= MAX_DEPTH || self.open.iter().any(is_same) {
            return Ok(Vec::new());
        }
        self.open.push(atom.clone());
        let mut reasons = Vec::new();
        for (implication, conditions, conclusion) in self.candidates(atom) {
            self.deeper_rules += usize::from(self.open.len() > 1);
            if self.open.len() > 1 && self.deeper_rules > MAX_DEEPER_RULES {
                break;
            }
            let said = self.sentence(&Phrase::default().with(Form::Atom(conclusion)));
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

    /// The rules whose conclusion fits the atom, with their conditions and conclusion for it.
    fn candidates(&mut self, wanted: &Atom) -> Vec<(&'b Implication, Phrase, Atom)> {
        let mut found = Vec::new();
        for implication in self.inquiry.theory.units().flat_map(|it| &it.implications) {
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
                found.push((
                    implication,
                    implication.conditions.substituted(&values),
                    Atom {
                        args,
                        ..concluded.clone()
                    },
                ));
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
fn unify(concluded: &[Arg], wanted: &[Arg]) -> Option<Substitution> {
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

/// The author's order, but with each test after the conditions that give its variables values, and
/// each noun after a condition that ties its thing to the rest.
fn in_working_order(phrase: &Phrase) -> Vec<&Part> {
    let (mut pending, mut ordered) = (Vec::from_iter(&phrase.parts), Vec::new());
    let mut known = Vars::default();
    while !pending.is_empty() {
        let is_ready = |part: &&Part| {
            let unknown = Vec::from_iter(
                part.free_vars()
                    .into_iter()
                    .filter(|it| !known.contains(it)),
            );
            let is_result = |arg: &Arg| matches!(&unknown[..], [only] if *arg == only.arg());
            match &part.form {
                Form::Atom(atom)
                    if atom
                        .clause()
                        .and_then(Arg::as_var)
                        .is_some_and(|it| unknown.contains(it)) =>
                {
                    false
                }
                _ if unknown.is_empty() => true,
                Form::Atom(atom) => atom.args.len() > unknown.len(),
                Form::Compare(left, Comparison::Equal, right) => {
                    is_result(left) || is_result(right)
                }
                Form::Total(total) => is_result(&total.result),
                _ => false,
            }
        };
        let gives_values =
            |part: &&Part| matches!(part.form, Form::Atom(_) | Form::Or(_) | Form::Element(..));
        let next = pending
            .iter()
            .position(is_ready)
            .or_else(|| pending.iter().position(gives_values))
            .or_else(|| (pending.iter()).position(|it| matches!(it.form, Form::AtLeast(_))));
        let part = pending.remove(next.unwrap_or(0));
        known.extend(part.free_vars());
        ordered.push(part);
    }
    ordered
}
