//! Answers a question. Yes/no questions are decided here, and the other kinds beside it.

use acec_drs::{Diagnostic, QueryWord};
use acec_engine::{Program, Test};
use acec_lower::Site;
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Substitution, Var, Word};
use acec_stdlib::messages::Message;

use super::inquiry::{Found, Inquiry};
use super::words::Words;
use super::{Outcome, Question, Reply, Theory, Verdict};

impl Theory {
    pub fn answer(&self, question: &Question, why: bool) -> Result<Reply, Outcome> {
        let mut answer = Answer {
            inquiry: Inquiry::of(self, question),
            question,
            why,
            reply: Reply::default(),
        };
        self.require(&self.wording_relations())?;
        let asked = &question.logic.asked;
        if asked.is_empty() {
            answer.yes_or_no()?;
        } else if asked.iter().any(|it| it.word == QueryWord::HowMany) {
            answer.how_many()?;
        } else {
            answer.which()?;
        }
        let costs = answer.inquiry.costs.into_iter();
        Ok(Reply {
            costs: Vec::from_iter(
                costs.filter_map(|(origin, work)| Some((self.locate(origin.into())?, work))),
            ),
            counters: answer.inquiry.counters,
            ..answer.reply
        })
    }

    /// Every rule and fact beyond the theory's that answering a question may evaluate.
    #[cfg_attr(not(feature = "store"), allow(dead_code))]
    pub fn goals(&self, question: &Question) -> Result<Program, Outcome> {
        let mut ways = Phrase::default();
        for (phrase, _) in self.readings(question) {
            let refuted = Form::not(phrase.clone()).at(phrase.place()).into();
            let mut sides = vec![phrase.clone(), phrase.clone().with_stated_bounds()];
            sides.extend(question.logic.asked.is_empty().then_some(refuted));
            ways = ways.with(Form::Unprovable(Form::Or(sides).at(phrase.place()).into()));
        }
        let inquiry = Inquiry::of(self, question);
        let query = inquiry.compile(&ways, &[], &[])?;
        let mut program = inquiry.additions(&query);
        program.rules.push(query.goal.rule);
        Ok(program)
    }
}

pub(super) struct Answer<'a> {
    pub inquiry: Inquiry<'a>,
    pub question: &'a Question,
    pub why: bool,
    pub reply: Reply,
}

impl<'a> Answer<'a> {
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
        self.reply
            .diagnostics
            .push(Diagnostic::new(entry, message).at(self.question.location.clone()));
    }

    /// Finds the matches of what the author asked, and keeps the warnings about it.
    pub fn find_asked(&mut self, phrase: &Phrase, outputs: &[Var]) -> Result<Found, Outcome> {
        let found = self.inquiry.find(phrase, outputs)?;
        let (theory, site) = (self.inquiry.theory, self.inquiry.site);
        let mut warnings = found.query.warnings.clone();
        if !theory.is_small() {
            warnings.extend(theory.without_value(&found.database, false));
        }
        warnings.extend(acec_lower::shared_attributes(phrase, site.block));
        let sentence = Site::from(site.origin());
        warnings.extend(
            acec_lower::risks(phrase)
                .iter()
                .find_map(|it| self.inquiry.example(it, sentence)),
        );
        for warning in warnings.into_iter().map(|it| self.inquiry.diagnostic(it)) {
            if self
                .reply
                .diagnostics
                .iter()
                .all(|it| it.message != warning.message)
            {
                self.reply.diagnostics.push(warning);
            }
        }
        Ok(found)
    }

    fn yes_or_no(&mut self) -> Result<(), Outcome> {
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
            self.reply
                .sentences
                .extend(Some(sentence).filter(|it| !it.is_empty()));
            self.reply.why.extend(
                self.why
                    .then(|| self.inquiry.proof(&hit.found, &[]))
                    .into_iter()
                    .flatten(),
            );
            true
        } else {
            false
        };
        let words = self.words(&refuted);
        if is_refuted {
            self.reply.sentences.push(words.denial(phrase));
            if self.why {
                self.reply.why.extend(self.inquiry.proof(&refuted, &[]));
                self.reply
                    .why
                    .extend(self.inquiry.yielded_defaults(phrase)?);
            }
        } else if !holds {
            self.reply
                .sentences
                .push(words.sentence(&Form::Unprovable(phrase.clone()).at(phrase.place()).into()));
            if self.why {
                self.reply.why = self.inquiry.why_not(phrase)?;
            }
        }
        self.reply.verdict = Some(Verdict::of(holds, is_refuted));
        Ok(())
    }

    /// An "or" cannot be stated, so an answer says a side that holds.
    pub fn with_sides_that_hold(&mut self, mut said: Phrase) -> Result<Phrase, Outcome> {
        let is_or = |part: &mut Part| matches!(part.form, Form::Or(_));
        for part in Vec::from_iter(said.parts.extract_if(.., is_or)) {
            for side in part.contents().1 {
                if let Some(hit) = self.inquiry.first(side)? {
                    said.append(self.with_sides_that_hold(instance(side, &hit.values))?);
                    break;
                }
            }
        }
        Ok(said)
    }
}

impl Verdict {
    pub(super) fn of(holds: bool, is_refuted: bool) -> Self {
        match (holds, is_refuted) {
            (true, true) => Self::Contradictory,
            (true, false) => Self::Yes,
            (false, true) => Self::No,
            (false, false) => Self::NotProvable,
        }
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
        values
            .get(&var.id)
            .and_then(Arg::as_value)
            .is_some_and(|it| Test::Named.holds(it))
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
