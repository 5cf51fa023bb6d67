//! A predicate that is said again by its auxiliary alone: "… but guide dogs may", "… and so does a van".

use std::rc::Rc;

use super::tails::has_noun;
use super::{Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Auxiliary, Clause, Determiner, Head, Noun, Phrase, Predicate, Relative, RelativeKind, Simple,
    Tail,
};

/// The predicate without its "not", and whether it had one.
fn positive(predicate: &Rc<Predicate>) -> (&Rc<Predicate>, bool) {
    match &**predicate {
        Predicate::Not(inner) => (inner, true),
        _ => (predicate, false),
    }
}

/// The words that can stand for a predicate.
fn auxiliaries(predicate: &Rc<Predicate>) -> &'static [&'static str] {
    match &**positive(predicate).0 {
        Predicate::Modal(Auxiliary::May, _) => &["may", "can", "is", "are"],
        Predicate::Modal(Auxiliary::Must, _) => &["must", "shall"],
        Predicate::Modal(Auxiliary::Should, _) => &["should"],
        _ => &["is", "are", "does", "do", "will"],
    }
}

fn excepting(phrase: &Rc<Phrase>, excepted: &Rc<Phrase>, token: usize) -> Rc<Phrase> {
    let tail = Tail::Relative(
        Relative::excepting(excepted, RelativeKind::Describing),
        token,
    );
    match has_noun(phrase) {
        true => Rc::new(Phrase::Tailed(Rc::clone(phrase), vec![tail])),
        false => Rc::clone(phrase),
    }
}

fn verb_with_amount(predicate: &Predicate) -> Option<&str> {
    match predicate {
        Predicate::Modal(_, inner) => verb_with_amount(inner),
        Predicate::Simple(Simple {
            head: Head::Verb(verb),
            objects,
            ..
        }) => {
            let is_amount = |it: &Rc<Phrase>| {
                it.is_calculable()
                    || it.noun().is_some_and(|it| {
                        it.amount.is_some() || matches!(it.determiner, Determiner::Count(_))
                    })
            };
            objects.last().is_some_and(is_amount).then_some(&**verb)
        }
        _ => None,
    }
}

fn clause(subject: Rc<Phrase>, predicate: &Rc<Predicate>) -> Rc<Clause> {
    Rc::new(Clause::Simple(subject, Rc::clone(predicate)))
}

impl Parser<'_> {
    /// The claim, with one after it that says the same or the opposite of other things.
    pub(super) fn echoed(&mut self, first: &Rc<Clause>, at: Cursor) -> Found<Clause> {
        let Clause::Simple(subject, predicate) = &**first else {
            return Found::new();
        };
        if subject
            .noun()
            .is_some_and(|it| matches!(it.determiner, Determiner::No))
        {
            return Found::new();
        }
        let mut found = self.contrasted(subject, predicate, at);
        found.extend(self.other_amount(subject, predicate, at));
        let link = self.spelt_any(at, &[",", ";"]).unwrap_or(at);
        let words: &[_] = match positive(predicate).1 {
            true => &["and neither", "and nor", "neither", "nor"],
            false => &["and so too", "and so", "so", "as"],
        };
        let alike = self
            .spelt_any(link, words)
            .map_or(Found::new(), |it| self.inverted_echo(predicate, it));
        found.extend(mapped(alike, |it| {
            Clause::Apart(vec![Rc::clone(first), it])
        }));
        found
    }

    /// "A visit costs $48, but a second visit costs $30", where the first amount is for the rest.
    fn other_amount(
        &mut self,
        subject: &Rc<Phrase>,
        predicate: &Rc<Predicate>,
        at: Cursor,
    ) -> Found<Clause> {
        let start = self.spelt_any(at, &[", but", "but", ", except that", "except that"]);
        let (Some(start), Some(verb)) = (start, verb_with_amount(predicate)) else {
            return Found::new();
        };
        let mut found = self.clause(start);
        found.retain(
            |it| matches!(&*it.0, Clause::Simple(_, it) if verb_with_amount(it) == Some(verb)),
        );
        let is_general = subject.noun().is_some_and(|it| !it.is_definite());
        let both = |(second, end): (Rc<Clause>, Cursor)| {
            let Clause::Simple(others, _) = &*second else {
                return None;
            };
            let first = clause(excepting(subject, others, start.index()), predicate);
            (is_general && others.noun().is_some_and(|it| !it.is_definite()))
                .then(|| (Rc::new(Clause::Apart(vec![first, Rc::clone(&second)])), end))
        };
        found.into_iter().filter_map(both).collect()
    }

    /// What follows "so" in "so is every item in it".
    pub(super) fn inverted_echo(&mut self, predicate: &Rc<Predicate>, at: Cursor) -> Found<Clause> {
        let start = self.spelt_any(at, auxiliaries(predicate));
        let subjects = start.map_or(Found::new(), |it| self.subject(it));
        mapped(subjects, |it| {
            Clause::Simple(without_other(it), Rc::clone(predicate))
        })
    }

    /// "Dogs cannot enter, but guide dogs can"
    fn contrasted(
        &mut self,
        subject: &Rc<Phrase>,
        predicate: &Rc<Predicate>,
        at: Cursor,
    ) -> Found<Clause> {
        let links = [
            ", but",
            "but",
            ", although",
            ", though",
            ", whereas",
            ", while",
            ";",
        ];
        let Some(start) = self.spelt_any(at, &links) else {
            return Found::new();
        };
        let (plain, is_negated) = positive(predicate);
        let mut found = Found::new();
        for (other, end) in self.subject(start) {
            let Some((opposite, end)) = self.opposite_echo(plain, is_negated, end) else {
                continue;
            };
            let is_rest =
                |it: &&Noun| matches!(it.determiner, Determiner::Remaining | Determiner::Another);
            let subjects = match other.noun().filter(is_rest) {
                Some(rest) => {
                    let every = Noun {
                        determiner: Determiner::Every,
                        ..rest.clone()
                    };
                    let every = Rc::new(Phrase::Noun(every));
                    [
                        Rc::clone(subject),
                        excepting(&every, subject, start.index()),
                    ]
                }
                None => [excepting(subject, &other, start.index()), other],
            };
            let [first, second] = subjects;
            let clauses = vec![clause(first, predicate), clause(second, &opposite)];
            found.push((Rc::new(Clause::Apart(clauses)), end));
        }
        found
    }

    fn opposite_echo(
        &mut self,
        plain: &Rc<Predicate>,
        is_negated: bool,
        at: Cursor,
    ) -> Option<(Rc<Predicate>, Cursor)> {
        if let Predicate::Modal(auxiliary @ (Auxiliary::Must | Auxiliary::Needs), action) = &**plain
        {
            let modal = |auxiliary| Rc::new(Predicate::Modal(auxiliary, Rc::clone(action)));
            if is_negated && *auxiliary == Auxiliary::Must {
                return self
                    .spelt_any(at, &["may", "can"])
                    .map(|end| (modal(Auxiliary::May), end));
            } else if is_negated {
                return self
                    .spelt_any(at, &["must", "does", "do"])
                    .map(|end| (modal(Auxiliary::Must), end));
            }
            let end =
                self.spelt_any(at, &["need not", "does not", "do not", "is not", "are not"])?;
            return Some((
                Rc::new(Predicate::Not(modal(Auxiliary::Needs))),
                self.past(end, "be"),
            ));
        }
        let end = self.spelt_any(at, auxiliaries(plain))?;
        match is_negated {
            true => Some((Rc::clone(plain), end)),
            false => Some((
                Rc::new(Predicate::Not(Rc::clone(plain))),
                self.spelt(end, "not")?,
            )),
        }
    }
}

/// "Any other pledge" as "any pledge", where the same is said of the first ones too.
fn without_other(phrase: Rc<Phrase>) -> Rc<Phrase> {
    match &*phrase {
        Phrase::Tailed(core, tails) => Rc::new(Phrase::Tailed(
            without_other(Rc::clone(core)),
            tails.clone(),
        )),
        Phrase::Noun(noun)
            if matches!(noun.determiner, Determiner::Another | Determiner::Remaining) =>
        {
            Rc::new(Phrase::Noun(Noun {
                determiner: Determiner::Any,
                ..noun.clone()
            }))
        }
        _ => phrase,
    }
}
