//! Answers a question. Yes/no questions are decided here, and the other kinds beside it.

use acec_drs::{Diagnostic, QueryWord};
use acec_engine::{Origin, Program, Test};
use acec_lower::Site;
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Substitution, Var, Word};
use acec_stdlib::messages::Message;

use super::checks::policy_wording;
use super::denied::also_refuted;
use super::inquiry::{Found, Inquiry};
use super::words::Words;
use super::{Question, Theory};
use crate::answers::{Answer, Verdict};
use crate::counters::Counters;
use crate::diagnostics::{self, Error};

impl Theory {
    pub fn answer(&self, question: &Question, why: bool) -> Result<Answer, Error> {
        if let Some(answer) = self.answer_about_clause(question, why)? {
            return Ok(answer);
        }
        let mut answering = Answering {
            inquiry: Inquiry::of(self, question),
            question,
            why,
            answer: Answer::empty(),
        };
        answering.answer.is_of_policy = self.is_policy();
        self.require(&self.wording_relations())?;
        let asked = &question.logic.asked;
        if asked.is_empty() {
            answering.yes_or_no()?;
        } else if asked.iter().any(|it| it.word == QueryWord::HowMany) {
            answering.how_many()?;
        } else {
            answering.which()?;
        }
        answering.add_doubts()?;
        self.finish(answering)
    }

    /// Completes an answer with the warnings about its question, and with the work that it took.
    pub(super) fn finish(&self, mut answering: Answering) -> Result<Answer, Error> {
        let question = answering.question;
        answering.check_wording();
        answering.check_against_schema();
        self.heed_interrupt()?;
        let Answering {
            inquiry,
            mut answer,
            ..
        } = answering;
        (answer.diagnostics).extend(self.asked_variables_spelt_as_names(question));
        let is_silenced =
            |it: &Diagnostic| self.silences(it) || question.context.discourse.silences(it);
        answer.diagnostics.retain(|it| !is_silenced(&it.0));
        if self.is_policy() {
            (answer.diagnostics.iter_mut()).for_each(|it| policy_wording::reword(&mut it.0));
        }
        let located = |(origin, work): (Origin, _)| Some((self.locate(origin.into())?, work));
        answer.costs = inquiry.costs.into_iter().filter_map(located).collect();
        answer.counters = Counters::of(inquiry.counters);
        Ok(answer)
    }

    /// Every rule and fact beyond the theory's that answering a question may evaluate.
    /// `may_conflict` says whether an answer in a list can be denied too.
    pub fn goals(&self, question: &Question, may_conflict: bool) -> Result<Program, Error> {
        let mut ways = Phrase::default();
        for (phrase, _) in self.readings(question) {
            let refuted = Form::not(phrase.clone()).at(phrase.place()).into();
            let mut sides = vec![phrase.clone(), phrase.clone().with_stated_bounds()];
            let asked = question.logic.asked.iter();
            let outputs = Vec::from_iter(asked.filter_map(|it| it.answer.as_var().cloned()));
            if question.logic.asked.is_empty() {
                sides.push(refuted);
            } else if may_conflict {
                sides.push(also_refuted(&phrase, &outputs));
            }
            ways = ways.with(Form::Unprovable(Form::Or(sides).at(phrase.place()).into()));
        }
        ways.parts.extend(self.wording_goals(question));
        let inquiry = Inquiry::of(self, question);
        let query = inquiry.compile(&ways, &[], &[])?;
        let mut program = inquiry.additions(&query);
        program.rules.push(query.goal.rule);
        Ok(program)
    }
}

/// The work on one question, and its answer so far.
pub(super) struct Answering<'a> {
    pub inquiry: Inquiry<'a>,
    pub question: &'a Question,
    pub why: bool,
    pub answer: Answer,
}

impl<'a> Answering<'a> {
    pub fn words<'b>(&self, found: &'b Found) -> Words<'b>
    where
        'a: 'b,
    {
        self.inquiry
            .theory
            .words(&found.database)
            .with(Some(self.question))
    }

    pub fn note(&mut self, entry: &'static Message, message: String) {
        let note = Diagnostic::new(entry, message).at(self.question.location.clone());
        self.answer.diagnostics.push(diagnostics::Diagnostic(note));
    }

    /// Finds the matches of what the author asked, and keeps the warnings about it.
    pub fn find_asked(&mut self, phrase: &Phrase, outputs: &[Var]) -> Result<Found, Error> {
        let found = self.inquiry.find(phrase, outputs)?;
        let (theory, site) = (self.inquiry.theory, self.inquiry.site);
        let mut warnings = found.query.warnings.clone();
        if !theory.is_small() {
            warnings.extend(theory.without_value(&found.database, false));
        }
        let is_policy = theory.is_policy();
        warnings.extend(acec_lower::shared_by_counted(
            phrase, outputs, site.block, is_policy,
        ));
        let sentence = Site::from(site.origin());
        warnings.extend(
            acec_lower::risks(phrase)
                .iter()
                .find_map(|it| self.inquiry.example(it, sentence)),
        );
        let lost = Inquiry::of(theory, self.question).lost_parts(phrase, |_| true);
        let warnings = warnings.into_iter().map(|it| self.inquiry.diagnostic(it));
        for warning in warnings.chain(lost) {
            let given = &mut self.answer.diagnostics;
            if given.iter().all(|it| it.message() != warning.message) {
                given.push(diagnostics::Diagnostic(warning));
            }
        }
        Ok(found)
    }

    fn yes_or_no(&mut self) -> Result<(), Error> {
        let phrase = &self.question.logic.phrase;
        let refuted = self
            .inquiry
            .find(&Form::not(phrase.clone()).at(phrase.place()).into(), &[])?;
        let is_refuted = !refuted.rows().is_empty();
        let is_universal = phrase
            .parts
            .iter()
            .any(|it| matches!(it.form, Form::Every(..)));
        let holds = if is_universal && is_refuted {
            false
        } else if is_generic(phrase) {
            self.generic(is_refuted)?
        } else if let Some(hit) = self.find_asked(phrase, &[])?.into_hit() {
            let said = self.with_sides_that_hold(instance(phrase, &hit.values))?;
            let sentence = self.words(&hit.found).sentence(&said);
            self.answer
                .sentences
                .extend(Some(sentence).filter(|it| !it.is_empty()));
            if self.why {
                self.answer.why.extend(self.inquiry.proof(&hit.found, &[])?);
            }
            true
        } else {
            false
        };
        let words = self.words(&refuted);
        if is_refuted {
            self.answer.sentences.push(words.denial(phrase));
            if self.why {
                self.answer.why.extend(self.inquiry.proof(&refuted, &[])?);
                self.answer
                    .why
                    .extend(self.inquiry.yielded_defaults(phrase)?);
            }
        } else if !holds {
            self.answer
                .sentences
                .push(words.sentence(&Form::Unprovable(phrase.clone()).at(phrase.place()).into()));
            if self.why {
                self.answer.why = self.inquiry.why_not(phrase)?;
            }
        }
        self.answer.verdict = Some(Verdict::of(holds, is_refuted));
        Ok(())
    }

    /// An "or" cannot be stated, so an answer says a side that holds.
    pub fn with_sides_that_hold(&mut self, mut said: Phrase) -> Result<Phrase, Error> {
        let is_or = |part: &mut Part| matches!(part.form, Form::Or(_));
        for part in Vec::from_iter(said.parts.extract_if(.., is_or)) {
            // A rate is said for the period that was asked, in whichever it was given.
            let timed = part.as_timed_test();
            let per = acec_lower::logic::Modifier::Preposition("per".into());
            if let Some(rate) =
                timed.filter(|it| it.predicate.modifiers.contains(&per) && !it.predicate.is_dated())
            {
                said = said.with(Form::Atom(rate.clone()));
                continue;
            }
            for side in part.contents().1 {
                if let Some(hit) = self.inquiry.first(side)? {
                    let mut side = instance(side, &hit.values);
                    side.parts
                        .retain(|it| timed.is_none() || it.as_atom().is_some());
                    said.append(self.with_sides_that_hold(side)?);
                    break;
                }
            }
        }
        Ok(said)
    }
}

/// Whether a phrase claims something of all cases, not only of the known ones.
pub(super) fn is_generic(phrase: &Phrase) -> bool {
    phrase
        .parts
        .iter()
        .any(|it| matches!(it.form, Form::Every(..) | Form::Below(_)))
}

/// The phrase with its values. A name needs no noun beside it, unless that is all there is to say.
pub(super) fn instance(phrase: &Phrase, values: &Substitution) -> Phrase {
    let is_noun_of_name = |part: &Part| {
        let Some(Atom {
            predicate, args, ..
        }) = part.as_atom()
        else {
            return false;
        };
        let (Word::Noun(_), [Arg::Var(var)]) = (&predicate.word, &args[..]) else {
            return false;
        };
        // A policy gives the adjectives of "a low earner" the place of their noun, which they need.
        let is_its_adjective = |it: &Part| {
            it.place() == part.place()
                && it.place().token.is_some()
                && it
                    .as_atom()
                    .is_some_and(|it| matches!(it.predicate.word, Word::Adjective { .. }))
        };
        values
            .get(&var.id)
            .and_then(Arg::as_value)
            .is_some_and(|it| Test::Named.holds(it))
            && !phrase.parts.iter().any(is_its_adjective)
            && phrase.parts.iter().any(|it| it != part && it.mentions(var))
    };
    let parts = phrase
        .parts
        .iter()
        .filter(|it| !is_noun_of_name(it))
        .cloned()
        .collect();
    let mut said = Phrase {
        locals: phrase.locals.clone(),
        parts,
    }
    .instantiated(values);
    let is_idle = |part: &Part| matches!(&part.form, Form::Compare(a, acec_engine::Comparison::Equal, b) if a == b);
    if !said.parts.iter().all(is_idle) {
        said.parts.retain(|it| !is_idle(it));
    }
    said
}
