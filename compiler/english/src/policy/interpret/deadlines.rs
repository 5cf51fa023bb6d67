//! Tests of what has not happened by some day, which cannot hold until that day has come.

use std::rc::Rc;

use acec_drs::{Comparison, Term};

use super::{Done, Interpreter, Mood, Site};
use crate::policy::meaning::{Item, Purpose, ScopeId, Sort};
use crate::policy::syntax::{Head, Joiner, Phrase, Predicate, Simple, Tail};
use crate::policy::words::classes::{Scale, denied_by};

impl Interpreter<'_> {
    /// "Is still unpaid 21 days after its issue date", "is not returned by its due date". Tells
    /// whether the test is of that form.
    pub(super) fn lapsed(
        &mut self,
        subject: &Term,
        predicate: &Predicate,
        scope: ScopeId,
    ) -> Done<bool> {
        let (mut rest, mut is_negated) = (predicate, false);
        let simple = loop {
            match rest {
                Predicate::Simple(simple) => break simple,
                Predicate::Not(inner) => (rest, is_negated) = (inner, !is_negated),
                Predicate::Former(_, inner)
                    if is_negated || matches!(**inner, Predicate::Not(_)) =>
                {
                    rest = inner
                }
                _ => return Ok(false),
            }
        };
        let is_state = matches!(simple.head, Head::Adjective(_));
        let is_lack =
            is_negated != matches!(&simple.head, Head::Adjective(it) if denied_by(it).is_some());
        let timed = simple
            .tails
            .iter()
            .enumerate()
            .find_map(|(at, tail)| Some((at, self.last_day(tail)?)));
        let Some((position, (comparison, day))) =
            timed.filter(|_| !matches!(simple.head, Head::Is | Head::Placed))
        else {
            return Ok(false);
        };
        let is_dated = || {
            super::verbs::word_of(simple)
                .is_some_and(|it| self.glossary().uses(&it).is_given_with("on"))
        };
        let mut plain = simple.clone();
        plain.tails.remove(position);
        let signed = |simple: Simple, is_negated: bool| match is_negated {
            true => Predicate::Not(simple.into()),
            false => Predicate::Simple(simple),
        };
        let has_come = |it: &mut Self, comparison, scope| {
            let day = it.value(&day, &mut Site::new(scope))?;
            it.meaning
                .compare(scope, Term::Today, comparison, day, simple.token);
            Ok(())
        };
        match comparison {
            Comparison::AtMost | Comparison::Less if is_lack && is_negated => {
                let absent = self.meaning.enter(scope, Purpose::Test, Item::Not);
                self.attached_simple(subject, simple, absent, Mood::default())?;
                // What was done too late is late, whatever the day.
                self.each(
                    Joiner::Or,
                    &[true, false],
                    scope,
                    |it, is_over, side| match is_over {
                        true if comparison == Comparison::Less => {
                            has_come(it, Comparison::AtLeast, side)
                        }
                        true => has_come(it, Comparison::Greater, side),
                        false => it.attached_simple(subject, &plain, side, Mood::default()),
                    },
                )?;
            }
            Comparison::AtMost | Comparison::Less => return Ok(false),
            _ if is_lack && (is_state || comparison == Comparison::Equal)
                || is_state && !is_dated() =>
            {
                self.predicate(subject, &signed(plain, is_negated), scope, Mood::default())?;
                has_come(
                    self,
                    if comparison == Comparison::Equal {
                        Comparison::AtLeast
                    } else {
                        comparison
                    },
                    scope,
                )?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The day that a tail works out or looks up, and how it is compared.
    fn last_day(&self, tail: &Tail) -> Option<(Comparison, Rc<Phrase>)> {
        let Tail::Measure(phrase, _) = tail else {
            return None;
        };
        let (comparison, day) = match &**phrase {
            Phrase::Bound(bound) if bound.scale == Scale::Time => bound.limits.last()?.clone(),
            Phrase::Calculation(it) if it.is_moment => (Comparison::Equal, Rc::clone(phrase)),
            _ => return None,
        };
        let is_today = matches!(&*day, Phrase::Literal(it) if it.term == Term::Today);
        (self.sort_of(&day) == Some(Sort::Date) && !is_today).then_some((comparison, day))
    }
}
