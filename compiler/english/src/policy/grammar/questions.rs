//! Questions. Each is given as the clause that would answer it.

use std::rc::Rc;

use acec_drs::{Comparison, QueryWord};

use super::auxiliaries::MODALS;
use super::tails::with_tail;
use super::{Form, Gapped, Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Auxiliary, Bound, Clause, Determiner, Head, Nominal, Noun, Phrase, Predicate, Simple, Tail,
};
use crate::policy::words::classes::Scale;

fn asked(word: QueryWord, token: usize) -> Rc<Phrase> {
    Rc::new(Phrase::Noun(Noun::new(
        Determiner::Asked(word),
        Nominal::empty(None, token),
    )))
}

fn is_asked(phrase: &Phrase) -> bool {
    phrase.noun().is_some_and(|it| {
        matches!(it.determiner, Determiner::Asked(_)) || it.owner.as_deref().is_some_and(is_asked)
    })
}

impl Parser<'_> {
    pub(super) fn question(&mut self, at: Cursor) -> Found<Clause> {
        let at = self.past(at, "why");
        let token = at.index();
        let mut found = self.inverted(at, Gapped::No);
        // "Who is eligible?", and a question in the order of a statement.
        for (clause, end) in self.clauses(at) {
            let is_plain = matches!(&*clause, Clause::Simple(subject, _) if is_asked(subject));
            found.push((clause, end.costing(2 * u16::from(!is_plain))));
        }
        for (phrase, end) in self.asked_phrase(at) {
            found.extend(mapped(self.inverted(end.costing(1), Gapped::Yes), |it| {
                Clause::Fronted(Rc::clone(&phrase), it)
            }));
            found.extend(self.asked_action(&phrase, end));
            if let Some(start) = self
                .spelt_any(end, &["is", "are"])
                .filter(|_| self.text(at) == "how")
            {
                found.extend(mapped(self.subject(start), |it| {
                    Clause::Simple(it, Simple::is(Rc::clone(&phrase)).into())
                }));
            }
            if let Some(end) = self.spelt_any(end, &["are there", "is there"]) {
                found.push((Rc::new(Clause::Exists(phrase)), end));
            }
        }
        let adverbs = [
            ("when", QueryWord::When),
            ("where", QueryWord::Where),
            ("how", QueryWord::How),
        ];
        let mut tails = Vec::from_iter(
            self.meaning(at, &adverbs)
                .map(|(word, end)| (Tail::Measure(asked(word, token), token), end)),
        );
        if let Some(end) = self
            .spelt(at, "how long")
            .or_else(|| self.spelt(at, "for how long"))
        {
            tails.push((
                Tail::Prepositional {
                    preposition: "for".into(),
                    object: asked(QueryWord::What, token),
                    token,
                },
                end.costing(1),
            ));
        }
        if let Some((preposition, start)) = self.preposition(at) {
            let objects = self.asked_phrase(start).into_iter();
            tails.extend(objects.map(|(object, end)| {
                (
                    Tail::Prepositional {
                        preposition: preposition.clone(),
                        object,
                        token,
                    },
                    end,
                )
            }));
        }
        for (tail, start) in tails {
            let clauses = self.inverted(start, Gapped::No).into_iter();
            found.extend(
                clauses.filter_map(|(clause, end)| Some((with_tail(&clause, &tail)?, end))),
            );
        }
        found.extend(self.asked_measure(at));
        found
    }

    fn asked_phrase(&mut self, at: Cursor) -> Found<Phrase> {
        let amount = asked(QueryWord::What, at.index());
        let much = self.spelt(at, "how much");
        let counted = self
            .spelt(at, "how many")
            .and_then(|it| self.unit(it))
            .map(|it| it.1);
        let Some(end) = much.or(counted) else {
            let mut found = self.subject(at);
            found.retain(|it| is_asked(&it.0));
            return found;
        };
        // "How much tax", "how many days of leave"
        let start = self.past(end, "of");
        let mut found = mapped(self.nominals(start), |it| {
            Phrase::Noun(Noun {
                amount: Some(Rc::clone(&amount)),
                ..Noun::new(Determiner::A, it)
            })
        });
        found.push((amount, end));
        found
    }

    /// "How old is Ann?", "When is the due date of Invoice1?"
    fn asked_measure(&mut self, at: Cursor) -> Found<Clause> {
        let what = asked(QueryWord::What, at.index());
        if let Some(start) = self.spelt(at, "when is") {
            let mut moments = self.subject(start);
            moments.retain(|it| it.0.is_moment());
            return mapped(moments, |it| {
                Clause::Simple(it, Simple::is(Rc::clone(&what)).into())
            });
        }
        let scale = self.spelt(at, "how").and_then(|it| {
            Some((
                Scale::of_adjective(self.text(it))?,
                self.spelt(it.next(), "is")?,
            ))
        });
        let Some((scale, start)) = scale else {
            return Found::new();
        };
        let bound = Rc::new(Phrase::Bound(Bound {
            limits: vec![(Comparison::Equal, what)],
            scale,
            wording: None,
            token: at.index(),
        }));
        mapped(self.subject(start), |it| {
            Clause::Simple(it, Simple::is(Rc::clone(&bound)).into())
        })
    }

    /// "What may Ann do with Ledger?"
    fn asked_action(&mut self, what: &Rc<Phrase>, at: Cursor) -> Found<Clause> {
        let mut found = Found::new();
        let be = self.spelt(at, "is");
        let Some((auxiliary, start)) = self
            .meaning(at, MODALS)
            .or(be.map(|it| (Some(Auxiliary::May), it)))
        else {
            return found;
        };
        for (subject, end) in self.subject(start) {
            let not = self.spelt(end, "not");
            let end = not.unwrap_or(end);
            let end = if be.is_some() {
                self.spelt_any(end, &["allowed to", "permitted to"])
            } else {
                Some(end)
            };
            let Some((auxiliary, verb)) = auxiliary.zip(end.and_then(|it| self.spelt(it, "do")))
            else {
                continue;
            };
            let mut objects = vec![(vec![Rc::clone(what)], verb)];
            if let Some(start) = self.spelt_any(verb, &["with", "to"]) {
                objects.extend(
                    self.phrase(start)
                        .into_iter()
                        .map(|(it, end)| (vec![Rc::clone(what), it], end)),
                );
            }
            for (objects, end) in objects {
                let action = Rc::new(Predicate::Modal(
                    auxiliary,
                    Simple {
                        objects,
                        ..Simple::new(Head::Asked, verb.index() - 1)
                    }
                    .into(),
                ));
                let action = if not.is_some() {
                    Rc::new(Predicate::Not(action))
                } else {
                    action
                };
                found.push((Rc::new(Clause::Simple(Rc::clone(&subject), action)), end));
            }
        }
        found
    }

    /// An auxiliary, a subject, and the rest of the predicate.
    fn inverted(&mut self, at: Cursor, gapped: Gapped) -> Found<Clause> {
        if gapped == Gapped::No {
            if let Some(start) = self.spelt_any(at, &["is there", "are there"]) {
                return mapped(self.subject(start), Clause::Exists);
            } else if let Some(start) = self.spelt(at, "is it false that") {
                return mapped(self.clause(start), Clause::False);
            } else if let Some(start) = self.spelt(at, "is it not provable that") {
                return mapped(self.clause(start), Clause::Unprovable);
            } else if let Some(start) = self.spelt(at, "is it true that") {
                return self.clauses(start);
            } else if let Some(found) = self
                .spelt(at, "is it")
                .map(|it| self.impersonal(it))
                .filter(|it| !it.is_empty())
            {
                return found;
            }
        }
        if gapped == Gapped::No
            && let classed @ [_, ..] = &self.classed_by_us(at, &["do we", "will we"])[..]
        {
            return classed.to_vec();
        }
        let word = self.text(at);
        let modal = (self.meaning(at, MODALS))
            .or_else(|| Some((Some(Auxiliary::Needs), self.spelt(at, "need")?)));
        let others = [
            "is", "are", "was", "were", "has", "have", "does", "do", "did",
        ];
        let Some(start) = modal.map(|it| it.1).or_else(|| self.spelt_any(at, &others)) else {
            return Found::new();
        };
        let not = self.spelt(start, "not");
        let mut found = Found::new();
        for (subject, end) in self.subject(not.unwrap_or(start)) {
            let end = end.choosing(super::Choice::Verb);
            let predicates = match word {
                "is" | "are" | "was" | "were" => {
                    self.after_be(end, word.starts_with('w').then_some(at.index()), gapped)
                }
                "has" | "have" => {
                    self.perhaps_negated(end, &|p, at| p.predicates(at, Form::Participle, gapped))
                }
                _ => self.after_auxiliary(modal.and_then(|it| it.0), end, gapped),
            };
            found.extend(mapped(predicates, |it| {
                // "Isn't it long?" is answered as "Is it long?" is.
                let predicate = if not.is_some() && at.index() > 0 {
                    Rc::new(Predicate::Not(it))
                } else {
                    it
                };
                Clause::Simple(Rc::clone(&subject), predicate)
            }));
        }
        found
    }
}
