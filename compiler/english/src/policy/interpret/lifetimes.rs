//! What a rule makes true from a day on, or for a while, and so not on every day.

use std::rc::Rc;

use super::verbs::word_of;
use super::{Done, Interpreter, Site};
use crate::policy::meaning::{Modifier, Purpose, Said, Sort, Word};
use crate::policy::syntax::{
    Calculation, Case, Determiner, Nominal, Noun, Person, Phrase, Pronoun, Simple, Tail,
};
use crate::policy::time_tails::phrase_after;
use crate::policy::words::classes::{MILESTONES, Scale};
use acec_drs::{Comparison, Modal, Operator, Term};

impl Interpreter<'_> {
    /// Makes a condition of the period in "is valid for 2 years from its issue date".
    pub(super) fn take_lifetime(&mut self, simple: &mut Simple, site: &mut Site) -> Done {
        let Some(givens) = site.givens.filter(|_| self.is_in_rule(site.scope)) else {
            return Ok(());
        };
        // A duty that is due "in the first month" has a deadline, and does not end with it.
        let lasts = |token: usize| {
            self.spelling(token + 2) == "first"
                && (matches!(self.spelling(token), "for" | "during")
                    || site.mood.modal != Some(Modal::Must))
        };
        let first_days = simple
            .tails
            .iter()
            .enumerate()
            .find_map(|(position, tail)| match tail {
                Tail::Measure(it, token)
                    if let Phrase::Bound(bound) = &**it
                        && bound.scale == Scale::Time
                        && lasts(*token) =>
                {
                    Some((position, bound.clone()))
                }
                _ => None,
            });
        if let Some((position, bound)) = first_days {
            self.used_tails.push(simple.tails.remove(position).token());
            for (comparison, day) in self.limits(&bound, site)? {
                self.meaning
                    .compare(givens, Term::Today, comparison, day, bound.token);
            }
        }
        if site.mood.modal.is_some() {
            return Ok(());
        }
        let period = |(position, tail): (usize, &Tail)| match phrase_after(tail, &["for"])? {
            Phrase::Calculation(it) if it.is_moment && it.operator == Operator::Add => {
                Some((position, it.clone()))
            }
            _ => None,
        };
        let Some((
            position,
            Calculation {
                operands, token, ..
            },
        )) = simple.tails.iter().enumerate().find_map(period)
        else {
            return Ok(());
        };
        self.used_tails.push(simple.tails.remove(position).token());
        let (first, span) = (
            self.value(&operands[0], site)?,
            self.value(&operands[1], site)?,
        );
        let last = Term::Expression(Operator::Add, first.clone().into(), span.into());
        self.meaning
            .compare(givens, Term::Today, Comparison::AtLeast, first, token);
        self.meaning
            .compare(givens, Term::Today, Comparison::AtMost, last, token);
        Ok(())
    }

    /// "42 days after collection" as a day, where the policy says when such a thing is collected.
    pub(super) fn date_by_event(&mut self, subject: &Term, simple: &mut Simple) {
        for at in 1..simple.tails.len() {
            let (span, event) = (&simple.tails[at - 1], &simple.tails[at]);
            let (Tail::Prepositional { object: length, .. }, Some(Phrase::Literal(_))) =
                (span, phrase_after(span, &["by"]))
            else {
                continue;
            };
            let Some(noun) = phrase_after(event, &["after", "before"]).and_then(Phrase::noun)
            else {
                continue;
            };
            let is_literal = |it: &Word| {
                self.glossary()
                    .uses(it)
                    .given
                    .iter()
                    .any(|it| !it.is_by_rule && it.has("by"))
            };
            let attribute = self
                .glossary()
                .day_of_event(&noun.nominal.whole(), &self.kinds(subject));
            let Some(attribute) =
                attribute.filter(|_| !word_of(simple).is_some_and(|it| is_literal(&it)))
            else {
                continue;
            };
            let its = Pronoun {
                person: Person::It,
                case: Case::Reflexive,
            };
            let owner = noun
                .owner
                .clone()
                .unwrap_or(Rc::new(Phrase::Pronoun(its, event.token())));
            let day = Noun {
                owner: Some(owner),
                ..Noun::new(Determiner::The, Nominal::of(attribute, noun.nominal.token))
            };
            let operator = match phrase_after(event, &["after"]) {
                Some(_) => Operator::Add,
                None => Operator::Subtract,
            };
            let (operands, token) = (
                [Rc::new(Phrase::Noun(day)), Rc::clone(length)],
                event.token(),
            );
            let day = Calculation {
                operator,
                operands,
                is_sign: false,
                is_moment: true,
                token,
            };
            let tail = Tail::Measure(Rc::new(Phrase::Calculation(day)), span.token());
            simple.tails.splice(at - 1..=at, [tail]);
            return;
        }
    }

    /// What expires on a day has not expired before it, so a test with no day asks whether that has come.
    pub(super) fn await_its_day(&mut self, said: &mut Said, site: &Site) {
        let is_test = self.meaning[site.scope].purpose == Purpose::Test
            && !site.claims()
            && site.mood.modal.is_none();
        let is_timed = |it: &Modifier| {
            it.word()
                .is_none_or(|it| matches!(&**it, "on" | "at" | "in" | "by" | "after" | "before"))
        };
        if !is_test
            || site.bounded.is_some()
            || said.modifiers.iter().any(is_timed)
            || said.arguments.len() > 1
        {
            return;
        }
        let verb = match &said.word {
            Word::Verb(verb) => Some(verb),
            _ => said.verb.as_ref(),
        };
        let is_past = self.context.words[said.token].senses.participle.is_some();
        let milestone =
            verb.filter(|it| MILESTONES.has(it) && (is_past || !self.meaning.is_question));
        let as_verb = milestone.map(|it| Word::Verb(it.clone()));
        let word = as_verb
            .filter(|_| !self.glossary().uses(&said.word).is_given())
            .unwrap_or(said.word.clone());
        let uses = self.glossary().uses(&word);
        let is_awaited = uses.is_given_with("on")
            && (milestone.is_some() || uses.starts_on_a_day && matches!(word, Word::Adjective(_)));
        if !is_awaited {
            return;
        }
        if uses
            .given
            .iter()
            .any(|it| it.modal.is_none() && !it.has("on"))
        {
            let word = self.spelling(said.token);
            let message =
                format!("the policy says `{word} on …`, which counts here even before that day");
            return self.warn(
                said.token,
                message,
                "give the day as a condition, as in `if its expiry date has passed`".into(),
            );
        }
        let day = self.meaning.introduce(site.scope, said.token);
        self.meaning[day].sort = Some(Sort::Date);
        if word != said.word {
            (said.word, said.verb) = (word, None);
        }
        said.modifiers
            .push(Modifier::Preposition("on".into(), Term::Referent(day)));
        self.meaning.compare(
            site.scope,
            Term::Referent(day),
            Comparison::AtMost,
            Term::Today,
            said.token,
        );
    }
}
