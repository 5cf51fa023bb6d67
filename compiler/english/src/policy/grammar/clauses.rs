//! A subject with its predicate, and the clauses that start with "there" or "it".

use std::rc::Rc;

use super::{Choice, Form, Gapped, Parser, Rule, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Auxiliary, Bound, Clause, Determiner, Head, Joiner, Nominal, Noun, Number, Phrase, Predicate,
    Simple, Tail,
};
use acec_drs::{Comparison, Operator, Term, TotalKind};

use crate::policy::words::classes::Scale;

impl Parser<'_> {
    pub(super) fn clauses(&mut self, at: Cursor) -> Found<Clause> {
        self.every(Rule::Clauses, at, |p, at| {
            p.coordinated(at, 0, &Self::clause)
        })
    }

    pub(super) fn clause(&mut self, at: Cursor) -> Found<Clause> {
        self.every(Rule::Clause, at, |p, at| {
            let mut found = p.gapped_clause(at, Gapped::No);
            found.extend(p.yes_or_no_cell(at));
            let classed = p.classed_by_us(at, &["we will", "we"]);
            let is_impersonal = !classed.is_empty()
                || p.spelt(at, "it is")
                    .is_some_and(|it| !p.impersonal(it).is_empty());
            found
                .iter_mut()
                .for_each(|it| it.1 = it.1.costing(2 * u16::from(is_impersonal)));
            found.extend(classed);
            if let Some(start) = p.spelt_any(at, &["there is", "there are", "there exists"]) {
                found.extend(mapped(p.subject(start), Clause::Exists));
            } else if let Some(start) = p.spelt(at, "it is false that") {
                found.extend(mapped(p.clause(start), Clause::False));
            } else if let Some(start) = p.spelt(at, "it is not provable that") {
                found.extend(mapped(p.clause(start), Clause::Unprovable));
            } else if let Some(start) = p
                .spelt(at, "not")
                .filter(|it| matches!(p.text(*it), "all" | "every"))
            {
                found.extend(mapped(p.clause(start), Clause::Unprovable));
            } else if let Some(start) = p.spelt(at, "it is true that") {
                found.extend(p.clause(start));
            } else if let Some(start) = p.spelt(at, "it is") {
                found.extend(p.impersonal(start));
            } else if let Some(start) = p.spelt(at, "(") {
                for (clause, end) in p.clauses(start) {
                    found.extend(p.spelt(end, ")").map(|end| (clause, end)));
                }
            }
            found
        })
    }

    /// What follows "it is" in "it is forbidden to demolish a listed building".
    pub(super) fn impersonal(&mut self, at: Cursor) -> Found<Clause> {
        let words = [
            ("forbidden", true),
            ("an offence", true),
            ("an offense", true),
            ("unlawful", true),
            ("illegal", true),
            ("prohibited", true),
            ("not allowed", true),
            ("not permitted", true),
            ("allowed", false),
            ("permitted", false),
        ];
        let Some((is_forbidden, next)) = self.meaning(at, &words) else {
            return Found::new();
        };
        let mut agents = vec![(None, next)];
        if let Some(start) = self.spelt(next, "for") {
            agents.extend(
                self.subject(start)
                    .into_iter()
                    .map(|(it, end)| (Some(it), end)),
            );
        }
        let mut found = Found::new();
        for (agent, end) in agents {
            let Some(start) = self.spelt(end, "to") else {
                continue;
            };
            for (action, end) in self.predicates(start, Form::Base, Gapped::No) {
                let (subject, action) = match (agent.clone(), &*action) {
                    (Some(agent), _) => (agent, action),
                    (
                        None,
                        Predicate::Simple(
                            it @ Simple {
                                head: Head::Verb(verb),
                                ..
                            },
                        ),
                    ) if it.objects.len() == 1
                        && !matches!(it.tails.first(), Some(Tail::Relative(..))) =>
                    {
                        (
                            Rc::clone(&it.objects[0]),
                            Simple {
                                head: Head::Passive(verb.clone()),
                                objects: Vec::new(),
                                ..it.clone()
                            }
                            .into(),
                        )
                    }
                    (None, _) => (
                        Rc::new(Phrase::Noun(Noun::new(
                            Determiner::Every,
                            Nominal::empty(None, at.index()),
                        ))),
                        action,
                    ),
                };
                let permitted = Rc::new(Predicate::Modal(Auxiliary::May, action));
                let predicate = if is_forbidden {
                    Rc::new(Predicate::Not(permitted))
                } else {
                    permitted
                };
                found.push((Rc::new(Clause::Simple(subject, predicate)), end));
            }
        }
        found
    }

    pub(super) fn gapped_clause(&mut self, at: Cursor, gapped: Gapped) -> Found<Clause> {
        let mut found = Found::new();
        for (subject, end) in self.subject(at) {
            let (combined, paired) = (self.combined(&subject, end), self.paired(&subject, end));
            let (totalled, in_total) = (self.totalled(&subject, end), self.in_total(&subject, end));
            let is_joint = !(combined.is_empty() && paired.is_empty() && in_total.is_empty());
            found.extend([combined, paired, totalled, in_total].into_iter().flatten());
            found.extend(self.elapsed(&subject, end));
            for (predicate, end) in self.predicates(
                end.costing(2 * u16::from(is_joint)),
                Form::Finite(subject.number()),
                gapped,
            ) {
                found.push((Rc::new(Clause::Simple(Rc::clone(&subject), predicate)), end));
            }
        }
        found
    }

    /// "Two animals are siblings" as "an animal is a sibling of another animal".
    fn paired(&mut self, subject: &Phrase, at: Cursor) -> Found<Clause> {
        let is_two = |it: &&Noun| matches!(&it.determiner, Determiner::Count(it) if matches!(&**it, Phrase::Literal(it) if it.token == 0 && it.term == Term::Number(2.into(), None)));
        let Some(pair) = subject
            .noun()
            .filter(is_two)
            .filter(|_| self.text(at) == "are")
        else {
            return Found::new();
        };
        let one = |determiner, nominal: &Nominal, token| {
            Noun::new(
                determiner,
                Nominal {
                    number: Number::Singular,
                    token,
                    ..nominal.clone()
                },
            )
        };
        let mut relations = self.nominals(at.choosing(Choice::Verb).next());
        relations.retain(|it| {
            it.0.number == Number::Plural && crate::policy::words::classes::MUTUAL.has(it.0.head())
        });
        mapped(relations, |relation| {
            let other = Rc::new(Phrase::Noun(one(
                Determiner::Another,
                &pair.nominal,
                relation.token + 1,
            )));
            let relation = Noun {
                owner: Some(other),
                ..one(Determiner::A, &relation, relation.token)
            };
            let first = Rc::new(Phrase::Noun(one(
                Determiner::A,
                &pair.nominal,
                pair.nominal.token,
            )));
            Clause::Simple(first, Simple::is(Rc::new(Phrase::Noun(relation))).into())
        })
    }

    /// "Its length and width add up to 2 m", "its marks differ by more than 10"
    fn combined(&mut self, subject: &Phrase, at: Cursor) -> Found<Clause> {
        let Phrase::Joined(Joiner::And, values) = subject else {
            return Found::new();
        };
        let likenesses = [
            ("are the same", Comparison::Equal),
            ("are equal", Comparison::Equal),
            ("are identical", Comparison::Equal),
            ("match", Comparison::Equal),
            ("are different", Comparison::NotEqual),
            ("are not the same", Comparison::NotEqual),
            ("do not match", Comparison::NotEqual),
            ("differ", Comparison::NotEqual),
        ];
        if let ([first, second], Some((comparison, end))) =
            (&values[..], self.meaning(at, &likenesses))
            && self.text(end) != "by"
            && first.may_be_value()
        {
            let bound = Bound {
                limits: vec![(comparison, Rc::clone(second))],
                scale: Scale::Any,
                wording: None,
                token: at.index(),
            };
            return vec![(
                Rc::new(Clause::Simple(
                    Rc::clone(first),
                    Simple::is(Rc::new(Phrase::Bound(bound))).into(),
                )),
                end.choosing(Choice::Verb),
            )];
        }
        let verbs = [
            ("add up to", true),
            ("total", true),
            ("sum to", true),
            ("together come to", true),
            ("together are", true),
            ("differ by", false),
        ];
        let Some((is_sum, start)) = self
            .meaning(at, &verbs)
            .filter(|_| values.iter().all(|it| it.may_be_value()))
        else {
            return Found::new();
        };
        let token = at.index();
        let value = match &values[..] {
            _ if is_sum => values
                .iter()
                .cloned()
                .reduce(|sum, it| Phrase::calculation(Operator::Add, [sum, it], token)),
            [a, b] => Some(Phrase::distance(a, b, token)),
            _ => None,
        };
        let Some(value) = value else {
            return Found::new();
        };
        let found = self.complements(start, Gapped::No).into_iter();
        found
            .map(|(it, end)| (Rc::new(Clause::Simple(Rc::clone(&value), it)), end))
            .collect()
    }

    /// "Its gifts total $5,000", "their marks average at least 60"
    pub(super) fn totalled(&mut self, subject: &Rc<Phrase>, at: Cursor) -> Found<Clause> {
        let verbs = [
            ("add up to", TotalKind::Sum),
            ("total", TotalKind::Sum),
            ("sum to", TotalKind::Sum),
            ("together come to", TotalKind::Sum),
            ("together total", TotalKind::Sum),
            ("average", TotalKind::Average),
        ];
        let is_several = subject
            .noun()
            .is_some_and(|it| it.is_definite() && it.nominal.number == Number::Plural);
        let Some((kind, start)) = is_several
            .then(|| self.meaning(at.choosing(super::Choice::Verb), &verbs))
            .flatten()
        else {
            return Found::new();
        };
        let total = Rc::new(Phrase::Total(kind, Rc::clone(subject), at.index()));
        mapped(self.complements(start, Gapped::No), |it| {
            Clause::Simple(Rc::clone(&total), it)
        })
    }

    /// "Its parcels weigh more than 20 kg in total"
    fn in_total(&mut self, subject: &Rc<Phrase>, at: Cursor) -> Found<Clause> {
        let verbs = [
            ("weigh", "weight"),
            ("cost", "cost"),
            ("last", "duration"),
            ("are worth", "value"),
        ];
        let is_several = subject
            .noun()
            .is_some_and(|it| it.is_definite() && it.nominal.number == Number::Plural);
        let Some((attribute, start)) = is_several
            .then(|| self.meaning(at.choosing(Choice::Verb), &verbs))
            .flatten()
        else {
            return Found::new();
        };
        let values = Nominal {
            number: Number::Plural,
            ..Nominal::of(attribute.into(), at.index())
        };
        let values = Noun {
            owner: Some(Rc::clone(subject)),
            ..Noun::new(Determiner::The, values)
        };
        let total = Rc::new(Phrase::Total(
            TotalKind::Sum,
            Rc::new(Phrase::Noun(values)),
            at.index(),
        ));
        let amounts = self
            .operand(start)
            .into_iter()
            .filter(|it| it.0.is_calculable());
        let whole = |(amount, end)| {
            let end = self.spelt_any(
                end,
                &[
                    "in total",
                    "in all",
                    "altogether",
                    "together",
                    "between them",
                ],
            )?;
            Some((
                Rc::new(Clause::Simple(Rc::clone(&total), Simple::is(amount).into())),
                end,
            ))
        };
        amounts.filter_map(whole).collect()
    }

    /// "Six months have passed since its start"
    fn elapsed(&mut self, span: &Rc<Phrase>, at: Cursor) -> Found<Clause> {
        let verbs = [
            "have passed since",
            "has passed since",
            "have elapsed since",
            "has elapsed since",
        ];
        let Some(start) = span
            .is_calculable()
            .then(|| self.spelt_any(at, &verbs))
            .flatten()
        else {
            return Found::new();
        };
        let (token, limits) = (
            at.index(),
            match &**span {
                Phrase::Bound(bound) => bound.limits.clone(),
                _ => vec![(Comparison::AtLeast, Rc::clone(span))],
            },
        );
        mapped(self.moments(start), |since| {
            let from = |(comparison, span): &(Comparison, Rc<Phrase>)| {
                (
                    *comparison,
                    Phrase::calculation(Operator::Add, [Rc::clone(&since), Rc::clone(span)], token),
                )
            };
            let bound = Bound {
                limits: limits.iter().map(from).collect(),
                scale: Scale::Time,
                wording: None,
                token,
            };
            Clause::Simple(
                Phrase::literal(Term::Today, token),
                Simple::is(Rc::new(Phrase::Bound(bound))).into(),
            )
        })
    }

    /// A phrase with all that describes it.
    pub(super) fn subject(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Subject, at, |p, at| {
            if let Some(start) = p.spelt(at, "only") {
                return mapped(p.subject(start), |it| Phrase::Only(it, at.index()));
            }
            let mut found = Found::new();
            for (phrase, end) in p.phrase(at) {
                for (tailed, end) in p.with_tails(&phrase, end) {
                    // "Lots that contain ivory, or that are old, need …"
                    let is_set_off = p.words[at.index()..end.index()].windows(3).any(|it| {
                        &*it[0].spelling == ","
                            && matches!(&*it[1].spelling, "or" | "and")
                            && matches!(&*it[2].spelling, "that" | "who" | "which" | "whose")
                    });
                    found.extend(
                        (is_set_off && p.text(end) == ",")
                            .then(|| (Rc::clone(&tailed), end.next())),
                    );
                    found.push((tailed, end));
                }
                // "Suppliers, including subcontractors," and "suppliers, subcontractors included,"
                let including = p
                    .spelt(end, ", including")
                    .map_or(Found::new(), |it| p.subject(it));
                let included = p.spelt(end, ",").map_or(Found::new(), |it| p.phrase(it));
                for (additions, closer) in [(including, ","), (included, "included ,")] {
                    for (others, end) in additions {
                        let all = Rc::new(Phrase::Joined(
                            Joiner::And,
                            vec![Rc::clone(&phrase), others],
                        ));
                        found.extend(
                            p.spelt(end, closer)
                                .filter(|_| phrase.number() != Number::Singular)
                                .map(|end| (all, end)),
                        );
                    }
                }
                found.push((phrase, end));
            }
            found
        })
    }
}
