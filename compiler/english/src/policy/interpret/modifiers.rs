//! What the tails of a verb say: its modifiers, and the conditions on its subject.

use super::arguments::Role;
use super::verbs::{at_least, have, is_preposition, unclear_multiple, word_of};
use super::{Done, Gap, Interpreter, Mood, Site, fault};
use crate::policy::meaning::{Modifier, Said, ScopeId, Sort, Word};
use crate::policy::syntax::{
    Determiner, Head, Literal, Phrase, Predicate, RelativeKind, Simple, Tail,
};
use crate::policy::words::classes::Scale;
use acec_drs::{Comparison, Modal, QueryWord, Term};
use std::rc::Rc;

impl Interpreter<'_> {
    pub(super) fn modify(&mut self, said: &mut Said, tail: &Tail, site: &mut Site) -> Done {
        self.used_tails.push(tail.token());
        if let Some(period) = self.in_ranging_period(tail, site) {
            said.modifiers.push(period);
            return Ok(());
        }
        if let Some(mut bound) = self
            .as_bound(tail, false)
            .filter(|_| matches!(tail, Tail::Prepositional { .. }))
        {
            // Who dies before 1961 dies before its first day.
            if let [(comparison, year)] = &mut bound.limits[..]
                && let Phrase::Literal(Literal {
                    term: Term::Number(number, _),
                    ..
                }) = &**year
                && year.is_year()
                && bound.scale == Scale::Time
                && self.glossary().uses(&said.word).is_given_with("on")
            {
                let day = if *comparison == Comparison::Less {
                    "01-01"
                } else {
                    "12-31"
                };
                *year = Phrase::literal(
                    Term::Date(format!("{}-{day}", number.as_str()).into()),
                    year.token(),
                );
            }
            return self.modify(
                said,
                &Tail::Measure(Rc::new(Phrase::Bound(bound)), tail.token()),
                site,
            );
        }
        let modifier = match tail {
            Tail::Adverb(adverb, token)
                if &**adverb == "elsewhere" && site.claims() && self.is_in_rule(site.scope) =>
            {
                return fault(
                    *token,
                    "it is not clear which places `elsewhere` leaves out",
                    "name them, as in `outside London`, or use `unless`",
                );
            }
            Tail::Adverb(adverb, token) if self.multiplies_earlier(adverb) => {
                return unclear_multiple(*token);
            }
            Tail::Adverb(adverb, _) => Modifier::Adverb(adverb.clone()),
            Tail::Relative(relative, token) => {
                let is_granted =
                    site.claims() && site.mood.modal == Some(Modal::May) && !site.mood.is_denied;
                return match (relative.kind, site.subject.clone()) {
                    // Who may enter without signing may enter.
                    (RelativeKind::Lacking, _) if is_granted => Ok(()),
                    (RelativeKind::Lacking, _) if site.claims() && !site.mood.is_denied => {
                        let subject = site.subject.clone().expect("a verb has a subject");
                        self.restrict(&subject, tail, site.scope, Mood::default())
                    }
                    // "The orders that the customer placed, excluding cancelled orders"
                    (RelativeKind::Excepting, Some(subject))
                        if let Some(Gap::Thing(described)) = self.gaps.last().cloned()
                            && described != subject
                            && !self.excepts_kind_of(relative, &subject) =>
                    {
                        self.restrict(&described, tail, site.scope, Mood::default())
                    }
                    (RelativeKind::Excepting | RelativeKind::Lacking, Some(subject)) => {
                        let outside = self.meaning[site.scope]
                            .parent
                            .filter(|_| site.mood.is_denied);
                        self.restrict(
                            &subject,
                            tail,
                            site.givens.or(outside).unwrap_or(site.scope),
                            Mood::default(),
                        )
                    }
                    _ => fault(
                        *token,
                        "there is no noun here for this to describe",
                        "put it straight after its noun",
                    ),
                };
            }
            Tail::Measure(phrase, _) => match phrase.noun().map(|it| &it.determiner) {
                Some(Determiner::Asked(
                    word @ (QueryWord::When | QueryWord::Where | QueryWord::How),
                )) => Modifier::Asked(*word),
                _ => {
                    let is_moment = phrase.is_moment()
                        || matches!(&**phrase, Phrase::Bound(it) if it.scale == Scale::Time);
                    let preposition = match self.sort_of(phrase) {
                        Some(Sort::Time) => "at",
                        _ if is_moment => "on",
                        _ if said.arguments.len() == 1 && !matches!(said.word, Word::Placed(_)) => {
                            let object = self.operand(phrase, site, Role::Oblique(""))?;
                            said.arguments.push(object);
                            return Ok(());
                        }
                        _ => "for",
                    };
                    Modifier::Preposition(
                        preposition.into(),
                        self.operand(phrase, site, Role::Oblique(preposition))?,
                    )
                }
            },
            Tail::Prepositional {
                preposition,
                object,
                ..
            } => {
                // Who has worked for 5 years has worked for 3.
                let is_reached = self.is_condition(site) && matches!(&**object, Phrase::Literal(_));
                // What is 95% full is 90% full.
                let is_degree = &**preposition == "by"
                    && object.is_calculable()
                    && !object.is_moment()
                    && said.verb.is_none()
                    && matches!(said.word, Word::Adjective(_));
                let is_reached = is_reached
                    && (is_degree
                        || &**preposition == "times"
                        || matches!(&**preposition, "for" | "after")
                            && self.sort_of(object) == Some(Sort::Duration));
                let reached = is_reached.then(|| at_least(object));
                Modifier::Preposition(
                    preposition.clone(),
                    self.operand(
                        reached.as_ref().unwrap_or(object),
                        site,
                        Role::Oblique(preposition),
                    )?,
                )
            }
        };
        said.modifiers.push(modifier);
        Ok(())
    }

    /// Takes "without …" off a verb, where it says that the subject lacks something.
    pub(super) fn take_condition(
        &mut self,
        subject: &Term,
        simple: &mut Simple,
        outer: ScopeId,
        site: &mut Site,
    ) -> Done {
        let position = simple
            .tails
            .iter()
            .position(|it| is_preposition(it, "without"));
        let Some((position, word)) = position
            .zip(word_of(simple))
            .filter(|_| !matches!(simple.head, Head::Placed))
        else {
            return Ok(());
        };
        let is_literal = self
            .glossary()
            .uses(&word)
            .given
            .iter()
            .any(|it| it.has("without") && it.modal == site.mood.modal);
        let Tail::Prepositional { object, .. } = simple.tails[position].clone() else {
            unreachable!("it is a preposition")
        };
        let scope = match site.givens {
            Some(givens) if site.mood.is_denied => givens,
            // Who may enter without a ticket may enter.
            Some(_) if site.mood.modal == Some(Modal::May) => {
                simple.tails.remove(position);
                return Ok(());
            }
            None if site.mood.modal.is_none() && !is_literal => site.scope,
            None if site.mood.modal.is_some() && !is_literal => {
                simple.tails.remove(position);
                outer
            }
            _ => return Ok(()),
        };
        simple.tails.retain(|it| !is_preposition(it, "without"));
        self.predicate(
            subject,
            &Predicate::Not(have(&object)),
            scope,
            Mood::default(),
        )
    }

    /// Takes "with fewer than 4 crew" off a prohibition, where the subject is what has a crew.
    pub(super) fn take_what_it_has(
        &mut self,
        subject: &Term,
        simple: &mut Simple,
        site: &Site,
    ) -> Done {
        let Some(givens) = site.givens.filter(|_| site.mood.is_denied) else {
            return Ok(());
        };
        let is_had = |tail: &Tail| match tail {
            Tail::Prepositional { object, .. } if is_preposition(tail, "with") => {
                let is_measured = object.noun().is_some_and(|it| {
                    it.amount.is_some() || matches!(it.determiner, Determiner::Count(_))
                });
                let words = super::nouns::words_said(&have(object));
                is_measured
                    && words
                        .iter()
                        .any(|it| self.glossary().is_said_of(&it.0, 0, &self.kinds(subject)))
            }
            _ => false,
        };
        let Some(position) = simple.tails.iter().position(is_had) else {
            return Ok(());
        };
        let tail = simple.tails.remove(position);
        self.restrict(subject, &tail, givens, Mood::default())
    }
}
