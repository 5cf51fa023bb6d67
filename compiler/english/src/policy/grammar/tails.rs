//! What may follow a noun or a verb: prepositional phrases, adverbs, measures and relative clauses.

use std::rc::Rc;

use acec_drs::{Symbol, Term};

use super::{Choice, Form, Gapped, Parser, Rule, mapped};
use crate::lexicon::Kind;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Clause, Head, Joiner, Number, Phrase, Predicate, Relative, Simple, Tail,
};
use crate::policy::words::classes::{EMPHATIC, Scale};

const PREPOSITIONS: &[(&str, &str)] = &[
    ("outside of", "outside"),
    ("out of", "out-of"),
    ("on behalf of", "on-behalf-of"),
    ("because of", "because-of"),
    ("due to", "because-of"),
    ("prior to", "before"),
    ("next to", "next-to"),
    ("close to", "near"),
    ("ahead of", "before"),
    ("away from", "from"),
];

/// Whether the phrase ends in a noun that a relative clause could describe.
pub(super) fn has_noun(phrase: &Phrase) -> bool {
    match phrase {
        Phrase::Noun(_) | Phrase::Total(..) | Phrase::Variable(..) => true,
        Phrase::Tailed(core, _) | Phrase::Only(core, _) | Phrase::NoneOf(core) => has_noun(core),
        Phrase::Joined(_, phrases) | Phrase::Extreme(_, phrases, _) => {
            phrases.last().is_some_and(|it| has_noun(it))
        }
        Phrase::Calculation(calculation) => has_noun(&calculation.operands[1]),
        Phrase::Excess(operands, _) => has_noun(&operands[1]),
        Phrase::Bound(bound) => bound.limits.last().is_some_and(|it| has_noun(&it.1)),
        Phrase::Rate(rate) => has_noun(rate.measured.as_ref().unwrap_or(&rate.each)),
        Phrase::Name(name) => name.as_noun.is_some(),
        Phrase::Literal(_) | Phrase::Pronoun(..) | Phrase::Gap | Phrase::Elided(_) => false,
    }
}

fn about_the_gap(predicate: Rc<Predicate>) -> Clause {
    Clause::Simple(Rc::new(Phrase::Gap), predicate)
}

impl Parser<'_> {
    /// The phrase with each run of one or more tails that can describe it.
    pub(super) fn with_tails(&mut self, phrase: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        if !has_noun(phrase) {
            return Found::new();
        }
        let runs = self.every(Rule::NounTails, at, |p, at| {
            let mut runs = p.tails(at, Gapped::No);
            runs.retain(|(tails, _)| !matches!(tails.first(), None | Some(Tail::Adverb(..))));
            runs.extend(p.tail_between_commas(at));
            runs
        });
        let fits = |(tails, _): &(Rc<Vec<Tail>>, Cursor)| match (&tails[0], phrase.noun()) {
            (Tail::Relative(relative, _), Some(noun)) if noun.owner.is_none() => {
                relative.number.agrees_with(noun.nominal.number)
            }
            _ => true,
        };
        let runs = runs.into_iter().filter(fits).collect();
        mapped(runs, |tails| {
            Phrase::Tailed(Rc::clone(phrase), tails.to_vec())
        })
    }

    /// ", except contractors,"
    fn tail_between_commas(&mut self, at: Cursor) -> Found<Vec<Tail>> {
        let Some((closer, start)) = self.meaning(at, &[(",", ","), ("(", ")")]) else {
            return Found::new();
        };
        let mut found = Found::new();
        for (tail, end) in self.exception(start) {
            found.extend(
                self.spelt(end, closer)
                    .map(|end| (Rc::new(vec![(*tail).clone()]), end)),
            );
        }
        found
    }

    /// Each run of tails, the empty one too. With a gap, one of its prepositions has no object.
    pub(super) fn tails(&mut self, at: Cursor, gapped: Gapped) -> Found<Vec<Tail>> {
        self.every(Rule::Tails(gapped), at, |p, at| {
            let mut found = Found::from_iter((gapped == Gapped::No).then(|| (Rc::default(), at)));
            let mut firsts = Vec::from_iter(
                p.tail(at)
                    .into_iter()
                    .map(|(tail, end)| (tail, end, gapped)),
            );
            if let Some((preposition, end)) = p.preposition(at).filter(|_| gapped == Gapped::Yes) {
                let (object, token) = (Rc::new(Phrase::Gap), at.index());
                firsts.push((
                    Rc::new(Tail::Prepositional {
                        preposition,
                        object,
                        token,
                    }),
                    end,
                    Gapped::No,
                ));
            }
            for (first, start, gapped) in firsts {
                for (rest, end) in p.tails(start, gapped) {
                    // A relative clause takes all that it can, and leaves the rest only at a cost.
                    let end = match (&*first, rest.first()) {
                        (Tail::Relative(..), Some(_)) => end.costing(2).choosing(Choice::FarTail),
                        (Tail::Adverb(..), Some(Tail::Relative(..))) => continue,
                        _ => end,
                    };
                    let all = [(*first).clone()].into_iter().chain(rest.iter().cloned());
                    found.push((Rc::new(all.collect()), end));
                }
            }
            found
        })
    }

    fn tail(&mut self, at: Cursor) -> Found<Tail> {
        self.every(Rule::Tail, at, |p, at| {
            let mut found = p.measure(at);
            found.extend(p.prepositional(at));
            found.extend(p.relatives(at));
            found.extend(p.reduced_relative(at));
            let comma = p.past(at, ",");
            found.extend(p.exception(comma));
            let adverb = p.senses(at, Kind::Adverb).and_then(|it| it.adverb.as_ref());
            if let Some(adverb) = adverb.filter(|it| !EMPHATIC.has(&it.lemma)) {
                let tail = Tail::Adverb(adverb.lemma.clone(), at.index());
                found.push((Rc::new(tail), at.next().costing(adverb.cost)));
            }
            if let Some(end) = p.spelt(at, "free of charge") {
                found.push((Rc::new(Tail::Adverb("free".into(), at.index())), end));
            }
            found
        })
    }

    pub(super) fn preposition(&mut self, at: Cursor) -> Option<(Symbol, Cursor)> {
        if let Some((preposition, end)) = self.meaning(at, PREPOSITIONS) {
            return Some((
                preposition.into(),
                end.costing(u16::from(self.text(at) == "due")),
            ));
        }
        let word = self.text(at);
        // "Within 2 km of Oakfield"
        if word == "of" && at.index() > 0 && self.words[at.index() - 1].senses.unit.is_some() {
            return Some((word.into(), at.next().costing(1)));
        }
        let is_preposition = self.senses(at, Kind::Preposition)?.is_preposition
            && !matches!(word, "up" | "down" | "out" | "between");
        is_preposition.then(|| {
            (
                word.into(),
                at.next().costing(2 * u16::from(word == "like")),
            )
        })
    }

    fn prepositional(&mut self, at: Cursor) -> Found<Tail> {
        if let Some(start) = self.spelt(at, "only") {
            let limited = |(tail, end): (Rc<Tail>, Cursor)| match (*tail).clone() {
                Tail::Prepositional {
                    preposition,
                    object,
                    token,
                } => {
                    let object = Rc::new(Phrase::Only(object, at.index()));
                    Some((
                        Rc::new(Tail::Prepositional {
                            preposition,
                            object,
                            token,
                        }),
                        end,
                    ))
                }
                _ => None,
            };
            return self
                .prepositional(start)
                .into_iter()
                .filter_map(limited)
                .collect();
        }
        let token = at.index();
        if let Some((unit, end)) = self.period(at) {
            let object = Phrase::literal(Term::Named(unit), token + 1);
            return vec![(
                Rc::new(Tail::Prepositional {
                    preposition: "per".into(),
                    object,
                    token,
                }),
                end,
            )];
        }
        let Some((preposition, start)) = self.preposition(at) else {
            return Found::new();
        };
        let mut objects = self.object_of_preposition(&preposition, start);
        // A bound reads these, and reads the same words in the same way after "is".
        let compares = matches!(&*preposition, "over" | "under" | "above" | "below");
        let dates = matches!(&*preposition, "before" | "after" | "by");
        objects.retain(|(it, _)| {
            !(compares && self.starts_a_number(start) || dates && it.is_moment())
        });
        mapped(objects, |object| Tail::Prepositional {
            preposition: preposition.clone(),
            object,
            token,
        })
    }

    fn object_of_preposition(&mut self, preposition: &str, at: Cursor) -> Found<Phrase> {
        let mut found = self.phrase(at);
        found
            .retain(|(it, _)| !matches!(&**it, Phrase::Bound(bound) if bound.scale == Scale::Time));
        found.retain(|(it, _)| {
            preposition != "within" || it.noun().is_none_or(|it| it.amount.is_none())
        });
        // The adjective in "in full" is taken as a name.
        let adjective = self
            .written(at)
            .filter(|it| it.senses.adjective.is_some() && !it.senses.is_noun());
        if let Some(word) = adjective.filter(|_| matches!(preposition, "as" | "in" | "for")) {
            found.push((
                Phrase::literal(Term::Named(word.spelling.clone()), at.index()),
                at.next().costing(1),
            ));
        }
        found
    }

    /// The unit or noun in "per week", "a day" and "each month".
    pub(super) fn period(&mut self, at: Cursor) -> Option<(Symbol, Cursor)> {
        let per = self.spelt(at, "per");
        let next = per.or_else(|| self.spelt_any(at, &["a", "an", "each", "every"]))?;
        let senses = self.senses(next, Kind::UnitSingular)?;
        let is_period = matches!(
            self.text(next),
            "hour" | "day" | "night" | "week" | "month" | "quarter" | "year"
        );
        let noun = senses
            .singular
            .as_ref()
            .map(|it| &it.lemma)
            .filter(|_| per.is_some() || is_period);
        let unit = if self.text(next) == "annum" {
            Some(&"year".into()).cloned()
        } else {
            noun.cloned()
        };
        Some((unit?, next.next().costing(u16::from(per.is_none()))))
    }

    /// "Over $500", "after its due date", "30 days ago", "3 times", "48 hours before departure"
    fn measure(&mut self, at: Cursor) -> Found<Tail> {
        let token = at.index();
        let times = |object, end| {
            (
                Rc::new(Tail::Prepositional {
                    preposition: "times".into(),
                    object,
                    token,
                }),
                end,
            )
        };
        let mut found = Found::new();
        for (phrase, end) in self.operand(at) {
            let is_bound = matches!(&*phrase, Phrase::Bound(_));
            let is_moment = phrase.is_calculable() && phrase.is_moment();
            if phrase.is_calculable()
                && let Some(end) = self.spelt(end, "times")
            {
                found.push(times(phrase, end));
            } else if matches!(
                self.text(end),
                "before" | "after" | "in" | "early" | "late" | "ahead" | "prior"
            ) && phrase.is_calculable()
                && !is_moment
                && !is_bound_in_time(&phrase)
            {
                let lead = Tail::Prepositional {
                    preposition: "by".into(),
                    object: Rc::clone(&phrase),
                    token,
                };
                let is_lead = self.text(end) != "in" || self.text(end.next()) == "advance";
                found.extend(is_lead.then(|| (Rc::new(lead), end)));
                found.extend(
                    (is_bound && !is_lead).then(|| (Rc::new(Tail::Measure(phrase, token)), end)),
                );
            } else if is_bound || is_moment {
                found.push((Rc::new(Tail::Measure(phrase, token)), end));
            } else if matches!(&*phrase, Phrase::Literal(it) if matches!(it.term, Term::Number(_, Some(_))))
            {
                found.push((Rc::new(Tail::Measure(phrase, token)), end.costing(2)));
            }
        }
        found.extend(self.frequency(at).map(|(count, end)| times(count, end)));
        found
    }

    /// "Who …", and "who … and whose …".
    fn relatives(&mut self, at: Cursor) -> Found<Tail> {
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
            let mut found = mapped(self.gapped_clause(start, Gapped::Yes), |it| {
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
                    tail(Rc::new(about_the_gap(it)), is_personal, number)
                }));
            }
            return found;
        }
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

    /// What follows "whose".
    fn owned_clause(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = Found::new();
        for (owned, end) in self.possessed(&Rc::new(Phrase::Gap), at) {
            for (predicate, end) in self.predicates(end, Form::Finite(owned.number()), Gapped::No) {
                found.push((Rc::new(Clause::Simple(Rc::clone(&owned), predicate)), end));
            }
        }
        found
    }

    /// "Submitted by a manager", "working in Finance", "aged 65 or over", "worth more than $5"
    fn reduced_relative(&mut self, at: Cursor) -> Found<Tail> {
        let not = self.spelt_any(at, &["not yet", "not"]);
        let start = not.unwrap_or(at);
        let mut found = Found::new();
        if matches!(self.text(start), "aged" | "worth") || self.text(start) == "classed" {
            found = self.complement(start, Gapped::No);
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
            let clause = Rc::new(about_the_gap(predicate));
            Tail::Relative(
                Relative {
                    clause,
                    is_personal: None,
                    number: Number::Either,
                },
                at.index(),
            )
        })
    }

    /// "Except contractors", "other than those who …"
    fn exception(&mut self, at: Cursor) -> Found<Tail> {
        let Some(start) = self.spelt_any(
            at,
            &[
                "except for",
                "except",
                "other than",
                "excluding",
                "apart from",
            ],
        ) else {
            return Found::new();
        };
        mapped(self.subject(start), |excepted| {
            let excepted = match &*excepted {
                Phrase::Joined(_, phrases) => Rc::new(Phrase::Joined(Joiner::Or, phrases.clone())),
                _ => excepted,
            };
            let clause = Rc::new(about_the_gap(Rc::new(Predicate::Not(
                Simple::is(excepted).into(),
            ))));
            Tail::Relative(
                Relative {
                    clause,
                    is_personal: None,
                    number: Number::Either,
                },
                at.index(),
            )
        })
    }
}

fn is_bound_in_time(phrase: &Phrase) -> bool {
    matches!(phrase, Phrase::Bound(bound) if bound.scale == Scale::Time)
}

/// The clause with one more tail after its verb.
pub(super) fn with_tail(clause: &Clause, tail: &Tail) -> Option<Rc<Clause>> {
    fn added(predicate: &Predicate, tail: &Tail) -> Option<Rc<Predicate>> {
        Some(Rc::new(match predicate {
            Predicate::Simple(simple) => {
                let tails = [tail.clone()]
                    .into_iter()
                    .chain(simple.tails.iter().cloned())
                    .collect();
                let is_describing = matches!(simple.tails.first(), Some(Tail::Relative(..)));
                let tails = if is_describing {
                    simple.tails.iter().chain([tail]).cloned().collect()
                } else {
                    tails
                };
                Predicate::Simple(Simple {
                    tails,
                    ..simple.clone()
                })
            }
            Predicate::Not(inner) => Predicate::Not(added(inner, tail)?),
            Predicate::Modal(auxiliary, inner) => Predicate::Modal(*auxiliary, added(inner, tail)?),
            Predicate::Former(token, inner) => Predicate::Former(*token, added(inner, tail)?),
            _ => return None,
        }))
    }
    match clause {
        Clause::Simple(subject, predicate) => Some(Rc::new(Clause::Simple(
            Rc::clone(subject),
            added(predicate, tail)?,
        ))),
        _ => None,
    }
}
