//! Clauses that describe a noun, with a pronoun or without.

use super::tails::with_tail;
use super::{Choice, Form, Gapped, Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Case, Clause, Determiner, Head, Joiner, Nominal, Noun, Number, Person, Phrase, Predicate,
    Pronoun, Relative, RelativeKind, Simple, Tail,
};
use crate::policy::words::classes::PLACING;
use std::rc::Rc;

impl Parser<'_> {
    /// "Who …", and "who … and whose …".
    pub(super) fn relatives(&mut self, at: Cursor) -> Found<Tail> {
        let mut found = self.relative(at);
        for (first, end) in found.clone() {
            let link = self.past(end, ",");
            let joiners = [
                ("and", Joiner::And),
                ("but", Joiner::And),
                ("or", Joiner::Or),
            ];
            let Some((joiner, next)) =
                self.meaning(link.choosing(Choice::Joins(5, at.index())), &joiners)
            else {
                continue;
            };
            if !matches!(self.text(next), "who" | "that" | "which" | "whose" | "whom") {
                continue;
            }
            for (second, end) in self.relatives(next) {
                if let (Tail::Relative(first, token), Tail::Relative(second, _)) =
                    (&*first, &*second)
                {
                    let clause = Rc::new(Clause::Joined(
                        joiner,
                        vec![Rc::clone(&first.clause), Rc::clone(&second.clause)],
                    ));
                    found.push((
                        Rc::new(Tail::Relative(
                            Relative {
                                clause,
                                ..first.clone()
                            },
                            *token,
                        )),
                        end,
                    ));
                }
            }
        }
        found
    }

    fn relative(&mut self, at: Cursor) -> Found<Tail> {
        let tail = |clause, is_personal, number| {
            Tail::Relative(
                Relative {
                    clause,
                    is_personal,
                    number,
                    kind: RelativeKind::Describing,
                    is_exception: false,
                },
                at.index(),
            )
        };
        let pronouns = [
            ("who", Some(true)),
            ("whom", Some(true)),
            ("which", Some(false)),
            ("that", None),
        ];
        if let Some((is_personal, start)) = self.meaning(at, &pronouns) {
            let as_object = start.costing(2 * u16::from(self.text(at) == "who"));
            let mut found = mapped(self.gapped_clause(as_object, Gapped::Yes), |it| {
                tail(it, is_personal, Number::Either)
            });
            let singular = self.predicates(start, Form::Finite(Number::Singular), Gapped::No);
            let plural = self.predicates(start, Form::Finite(Number::Plural), Gapped::No);
            let number = |own: Number, other: &Found<Predicate>| {
                if other.is_empty() {
                    own
                } else {
                    Number::Either
                }
            };
            let numbers = [
                number(Number::Singular, &plural),
                number(Number::Plural, &singular),
            ];
            for (predicates, number) in [singular, plural].into_iter().zip(numbers) {
                found.extend(mapped(predicates, |it| {
                    tail(
                        Rc::new(Clause::Simple(Rc::new(Phrase::Gap), it)),
                        is_personal,
                        number,
                    )
                }));
            }
            return found;
        }
        let follows_a_day =
            at.index() > 0 && matches!(&*self.words[at.index() - 1].spelling, "day" | "date");
        let clauses = if let Some(start) = self.spelt(at, "whose") {
            self.owned_clause(start)
        } else if let Some((preposition, next)) = self
            .preposition(at)
            .filter(|it| matches!(self.text(it.1), "which" | "whom"))
        {
            let fronted = Tail::Prepositional {
                preposition,
                object: Rc::new(Phrase::Gap),
                token: at.index(),
            };
            let clauses = self.gapped_clause(next.next(), Gapped::No).into_iter();
            clauses
                .filter_map(|(it, end)| Some((with_tail(&it, &fronted)?, end)))
                .collect()
        } else if let Some(start) = self.spelt(at, "where") {
            let place = Tail::Prepositional {
                preposition: "in".into(),
                object: Rc::new(Phrase::Gap),
                token: at.index(),
            };
            let is_placing = |it: &Clause| matches!(it, Clause::Simple(_, it) if matches!(&**it, Predicate::Simple(Simple { head: Head::Verb(verb) | Head::Passive(verb), objects, tails, .. }) if objects.is_empty() && tails.is_empty() && (PLACING.has(verb) || matches!(&**verb, "base" | "locate" | "store" | "register"))));
            let clauses = self
                .gapped_clause(start, Gapped::No)
                .into_iter()
                .filter(|it| is_placing(&it.0));
            let mut clauses = Vec::from_iter(
                clauses.filter_map(|(it, end)| Some((with_tail(&it, &place)?, end))),
            );
            let is_of_each = self.words[..at.index()]
                .iter()
                .rev()
                .take(3)
                .any(|it| matches!(&*it.spelling, "any" | "every" | "each"));
            if let Some(start) = self.spelt(start.costing(if is_of_each { 0 } else { 3 }), "the") {
                clauses.extend(self.owned_clause(start));
            }
            clauses
        } else if follows_a_day
            && let Some(found) = Some(self.clause_on_the_day(at)).filter(|it| !it.is_empty())
        {
            found
        } else if matches!(
            self.text(at),
            "the" | "they" | "he" | "she" | "it" | "a" | "an" | "its" | "their"
        ) {
            self.gapped_clause(at.costing(2), Gapped::Yes)
        } else {
            Found::new()
        };
        mapped(clauses, |it| tail(it, None, Number::Either))
    }

    /// What follows "the day" in "the day it was opened".
    fn clause_on_the_day(&mut self, at: Cursor) -> Found<Clause> {
        let on = Tail::Prepositional {
            preposition: "on".into(),
            object: Rc::new(Phrase::Gap),
            token: at.index(),
        };
        let is_subject = matches!(
            self.text(at),
            "it" | "they" | "he" | "she" | "the" | "its" | "their" | "when"
        );
        let start = self.past(at, "when").costing(1);
        let clauses = if is_subject {
            self.gapped_clause(start, Gapped::No)
        } else {
            Found::new()
        };
        clauses
            .into_iter()
            .filter_map(|(it, end)| Some((with_tail(&it, &on)?, end)))
            .collect()
    }

    /// A day, which a phrase names or a clause does: "after it is delivered".
    pub(super) fn moments(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = self.sum(at);
        found.retain(|it| it.0.is_moment());
        let token = at.index() - 1;
        let day = Rc::new(Phrase::Noun(Noun::new(
            Determiner::The,
            Nominal::of("date".into(), token),
        )));
        found.extend(mapped(self.clause_on_the_day(at), |clause| {
            let relative = Relative {
                clause,
                is_personal: None,
                number: Number::Either,
                kind: RelativeKind::Describing,
                is_exception: false,
            };
            Phrase::Tailed(Rc::clone(&day), vec![Tail::Relative(relative, at.index())])
        }));
        found
    }

    /// What follows "whose".
    fn owned_clause(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = Found::new();
        for (owned, end) in self.possessed(&Rc::new(Phrase::Gap), at) {
            found.extend(self.totalled(&owned, end));
            for (predicate, end) in self.predicates(end, Form::Finite(owned.number()), Gapped::No) {
                found.push((Rc::new(Clause::Simple(Rc::clone(&owned), predicate)), end));
            }
        }
        found
    }

    /// "Submitted by a manager", "working in Finance", "aged 65 or over", "worth more than $5"
    pub(super) fn reduced_relative(&mut self, at: Cursor) -> Found<Tail> {
        let not = self.spelt_any(at, &["not yet", "not"]);
        let start = not.unwrap_or(at);
        let mut found = Found::new();
        let is_measured = self.starts_a_number(start)
            || !self.bound(start).is_empty()
            || self.text(start) == "aged";
        if is_measured {
            found = self.measured_adjective(start, Gapped::No);
        } else if let paraphrased @ [_, ..] = &self.paraphrased(start)[..]
            && self.text(start) != "the"
        {
            found = paraphrased.to_vec();
        } else if let Some(next) = self.spelt_any(
            start,
            &[
                "worth",
                "classed as",
                "classified as",
                "marked as",
                "flagged as",
            ],
        ) {
            found = self.complements(next, Gapped::No);
        } else if self
            .written(start)
            .is_some_and(|it| it.senses.participle.is_some() || it.senses.adjective.is_some())
        {
            for (predicate, end) in self.adjectival(start.choosing(Choice::Verb), Gapped::No) {
                let Predicate::Simple(simple) = &*predicate else {
                    continue;
                };
                let is_alone = !matches!(
                    simple.tails.first(),
                    Some(Tail::Prepositional { .. } | Tail::Measure(..))
                ) && simple.objects.is_empty();
                let cost = match (&simple.head, is_alone && not.is_none()) {
                    (Head::Passive(verb), false)
                        if matches!(
                            &**verb,
                            "reduce"
                                | "increase"
                                | "divide"
                                | "multiply"
                                | "round"
                                | "cap"
                                | "limit"
                        ) =>
                    {
                        3
                    }
                    (Head::Passive(_), false) => 0,
                    (Head::Passive(_), true) if !simple.tails.is_empty() => 1,
                    (_, false) | (Head::Passive(_), true) => 2,
                    (_, true) => 4,
                };
                found.push((predicate, end.costing(cost)));
            }
        }
        if self
            .written(start)
            .is_some_and(|it| it.senses.gerund.is_some() || &*it.spelling == "having")
        {
            found.extend(self.predicate(start.costing(1), Form::Gerund, Gapped::No));
        }
        mapped(found, |predicate| {
            let predicate = if not.is_some() {
                Rc::new(Predicate::Not(predicate))
            } else {
                predicate
            };
            Tail::Relative(
                Relative::saying(predicate, RelativeKind::Describing),
                at.index(),
            )
        })
    }

    /// "Except contractors", "other than those who …"
    pub(super) fn exception(&mut self, at: Cursor) -> Found<Tail> {
        let words = [
            "except for",
            "except",
            "other than",
            "excluding",
            "apart from",
            "aside from",
            "save for",
            "not including",
            "not counting",
            "with the exception of",
            "but not",
        ];
        let is_quantified = self.words[..at.index()].iter().rev().take(3).any(|it| {
            matches!(
                &*it.spelling.to_lowercase(),
                "nobody"
                    | "no"
                    | "anyone"
                    | "anybody"
                    | "everyone"
                    | "everybody"
                    | "all"
                    | "any"
                    | "every"
                    | "anything"
                    | "nothing"
                    | "everything"
            )
        });
        let Some(start) = self
            .spelt_any(at, &words)
            .or_else(|| self.spelt(at, "but").filter(|_| is_quantified))
        else {
            return Found::new();
        };
        let is_set_off = at.index() > 0 && &*self.words[at.index() - 1].spelling == ",";
        let kind = if self.text(at) == "other" && !is_set_off {
            RelativeKind::Describing
        } else {
            RelativeKind::Excepting
        };
        let start = start.costing(3 * u16::from(self.text(at) == "but"));
        let mut excepted = self.subject(start);
        excepted.extend(self.own_ones(start, at));
        mapped(excepted, |it| {
            Tail::Relative(Relative::excepting(&it, kind), at.index())
        })
    }

    /// "Their own", for the noun that ends before `after`.
    fn own_ones(&mut self, at: Cursor, after: Cursor) -> Option<(Rc<Phrase>, Cursor)> {
        let end = self.spelt_any(at, &["their own", "his own", "her own"])?;
        let senses = &self.words[..after.index()]
            .iter()
            .rfind(|it| &*it.spelling != ",")?
            .senses;
        let nominal = Nominal::of(
            senses
                .plural
                .as_ref()
                .or(senses.singular.as_ref())?
                .lemma
                .clone(),
            end.index() - 1,
        );
        let owner = Phrase::Pronoun(
            Pronoun {
                person: Person::They,
                case: Case::Reflexive,
            },
            at.index(),
        );
        Some((
            Rc::new(Phrase::Noun(Noun {
                owner: Some(Rc::new(owner)),
                ..Noun::new(Determiner::A, nominal)
            })),
            end.costing(1),
        ))
    }
}
