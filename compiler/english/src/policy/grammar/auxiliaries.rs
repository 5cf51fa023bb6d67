//! Modals, "be", "have" and "do", with their negations.

use super::predicates::Verb;
use super::{Choice, Form, Gapped, Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Auxiliary, Head, Number, Phrase, Predicate, SAME_ACTION, Simple, Tail,
};
use std::rc::Rc;

pub(super) const MODALS: &[(&str, Option<Auxiliary>)] = &[
    ("may", Some(Auxiliary::May)),
    ("can", Some(Auxiliary::May)),
    ("must", Some(Auxiliary::Must)),
    ("shall", Some(Auxiliary::Must)),
    ("should", Some(Auxiliary::Should)),
    ("will", None),
];

/// The form of a verb that every policy has, for the singular, the plural, the past, the base, the
/// participle and the gerund.
type Paradigm = [&'static str; 6];

const DO: Paradigm = ["does", "do", "did", "do", "done", "doing"];

const HAVE: Paradigm = ["has", "have", "had", "have", "had", "having"];

const BE: Paradigm = ["is", "are", "was", "be", "been", "being"];

impl Parser<'_> {
    /// Reads a form of a verb that the grammar names. Tells whether it is in the past.
    fn inflected(&mut self, at: Cursor, form: Form, paradigm: Paradigm) -> Option<(bool, Cursor)> {
        let [singular, plural, past, base, participle, gerund] = paradigm;
        let plural_past = if past == "was" { "were" } else { past };
        let forms: &[_] = match form {
            Form::Finite(Number::Singular) => &[(singular, false), (past, true)],
            Form::Finite(Number::Plural) => &[(plural, false), (plural_past, true)],
            Form::Finite(Number::Either) => &[
                (singular, false),
                (plural, false),
                (past, true),
                (plural_past, true),
            ],
            Form::Base => &[(base, false)],
            Form::Participle => &[(participle, true)],
            Form::Gerund => &[(gerund, false)],
        };
        self.meaning(at.choosing(Choice::Verb), forms)
    }

    pub(super) fn with_auxiliary(
        &mut self,
        at: Cursor,
        form: Form,
        gapped: Gapped,
    ) -> Found<Predicate> {
        if let Some((is_past, next)) = self.inflected(at, form, BE) {
            return self.after_be(next, is_past.then_some(at.index()), gapped);
        }
        if let Some((_, next)) = self.inflected(at, form, HAVE) {
            return self.after_have(at.index(), next, form, gapped);
        }
        if form == Form::Base && self.text(at) == "do" && self.text(at.next()) == "so" {
            return vec![(
                Simple::new(Head::Verb(SAME_ACTION.into()), at.index()).into(),
                at.next().next(),
            )];
        }
        if !matches!(form, Form::Finite(_)) {
            let verb = Verb {
                lemma: "do".into(),
                token: at.index(),
                frames: [u16::MAX, 0],
            };
            let done = self
                .inflected(at, form, DO)
                .filter(|it| !matches!(self.text(it.1), "with" | "to" | "?"));
            return done.map_or(Found::new(), |(_, next)| {
                self.verb_phrase(verb, next, gapped)
            });
        }
        if let Some((_, next)) = self.inflected(at, form, DO) {
            let mut found = self.after_auxiliary(None, next, gapped);
            let verb = Verb {
                lemma: "do".into(),
                token: at.index(),
                frames: [u16::MAX, 2],
            };
            found.extend(self.verb_phrase(verb, next.costing(1), gapped));
            return found;
        }
        let at = at.choosing(Choice::Verb);
        match self.meaning(at, MODALS) {
            Some((auxiliary, next)) => self.after_auxiliary(auxiliary, next, gapped),
            None if self.text(at.next()) == "not" && self.spelt(at, "need").is_some() => {
                self.after_auxiliary(Some(Auxiliary::Needs), at.next(), gapped)
            }
            None => Found::new(),
        }
    }

    /// What follows a modal, "will" or "do".
    pub(super) fn after_auxiliary(
        &mut self,
        auxiliary: Option<Auxiliary>,
        at: Cursor,
        gapped: Gapped,
    ) -> Found<Predicate> {
        let rest = |p: &mut Self, at| {
            let mut found = p.predicates(at, Form::Base, gapped);
            found.extend(p.predicate_list(at, Form::Base));
            found.extend(p.after_only(at, gapped));
            match auxiliary {
                Some(auxiliary) => mapped(found, |it| Predicate::Modal(auxiliary, it)),
                None => found,
            }
        };
        self.perhaps_negated(at, &rest)
    }

    /// "May only borrow books": the "only" of an object or of a phrase after it.
    fn after_only(&mut self, at: Cursor, gapped: Gapped) -> Found<Predicate> {
        let Some(start) = self.spelt(at, "only") else {
            return Found::new();
        };
        let limited = |(predicate, end): (Rc<Predicate>, Cursor)| {
            let Predicate::Simple(simple) = &*predicate else {
                return None;
            };
            let only = |phrase: &mut Rc<Phrase>| {
                *phrase = Rc::new(Phrase::Only(Rc::clone(phrase), at.index()))
            };
            let mut simple = simple.clone();
            let phrases = simple
                .tails
                .iter()
                .filter(|it| matches!(it, Tail::Prepositional { .. }))
                .count();
            match (simple.tails.first_mut(), simple.objects.last_mut(), phrases) {
                (Some(Tail::Prepositional { object, .. }), _, 1) => only(object),
                (_, Some(object), 0) => only(object),
                _ => return None,
            }
            Some((simple.into(), end))
        };
        self.predicate(start, Form::Base, gapped)
            .into_iter()
            .filter_map(limited)
            .collect()
    }

    /// What `rest` reads, after "not" if that stands here.
    pub(super) fn perhaps_negated(
        &mut self,
        at: Cursor,
        rest: &dyn Fn(&mut Self, Cursor) -> Found<Predicate>,
    ) -> Found<Predicate> {
        if let Some(next) = self.spelt(at, "not provably") {
            return mapped(rest(self, next), Predicate::Unprovable);
        }
        match self.spelt_any(at, &["not", "never", "no longer"]) {
            Some(next) => mapped(rest(self, next), Predicate::Not),
            None => rest(self, at),
        }
    }

    fn after_have(
        &mut self,
        token: usize,
        at: Cursor,
        form: Form,
        gapped: Gapped,
    ) -> Found<Predicate> {
        let mut found = Found::new();
        if let Some(next) = self.spelt(at, "to") {
            return mapped(self.predicates(next, Form::Base, gapped), |it| {
                Predicate::Modal(Auxiliary::Needs, it)
            });
        }
        if let Some(next) = self.spelt(at, "the right to") {
            return mapped(self.predicates(next, Form::Base, gapped), |it| {
                Predicate::Modal(Auxiliary::May, it)
            });
        }
        if form != Form::Participle {
            found = self.perhaps_negated(at, &|p, at| p.predicates(at, Form::Participle, gapped));
        }
        // "Has signed contracts" is more likely a perfect.
        let (lemma, frames) = ("have".into(), [u16::MAX, u16::from(!found.is_empty())]);
        found.extend(self.verb_phrase(
            Verb {
                lemma,
                token,
                frames,
            },
            at,
            gapped,
        ));
        found
    }
}
