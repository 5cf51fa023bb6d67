//! What may follow a noun or a verb: prepositional phrases, adverbs, measures and relative clauses.

use std::rc::Rc;

use acec_drs::{Symbol, Term};

use super::{Choice, Form, Gapped, Parser, Rule, mapped};
use crate::lexicon::Kind;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Clause, Determiner, Head, Joiner, Nominal, Noun, Number, Phrase, Predicate, Relative,
    RelativeKind, Simple, Tail,
};
use crate::policy::words::Capital;
use crate::policy::words::classes::{EMPHATIC, PLACING, Scale};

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
        Phrase::Tailed(core, _)
        | Phrase::Only(core, _)
        | Phrase::NoneOf(core)
        | Phrase::SameAs(_, core) => has_noun(core),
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
            (first, None) if matches!(**phrase, Phrase::Variable(..)) => {
                matches!(first, Tail::Relative(..))
            }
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
            if EMPHATIC.has(p.text(at)) && p.text(at) != "then" {
                found.extend(p.tails(at.next(), gapped));
            }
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
                        (Tail::Adverb(..), Some(Tail::Relative(it, _)))
                            if it.kind == RelativeKind::Describing =>
                        {
                            continue;
                        }
                        _ => end,
                    };
                    let all = [(*first).clone()].into_iter().chain(rest.iter().cloned());
                    found.push((Rc::new(all.collect()), end));
                }
            }
            found
        })
    }

    pub(super) fn tail(&mut self, at: Cursor) -> Found<Tail> {
        self.every(Rule::Tail, at, |p, at| {
            let mut found = p.measure(at);
            found.extend(p.prepositional(at));
            found.extend(p.relatives(at));
            found.extend(p.reduced_relative(at));
            let comma = p.past(at, ",");
            found.extend(p.exception(comma));
            if let Some(start) = p.spelt_any(at, &["without first", "without"]) {
                let lacking =
                    |it| Relative::saying(Rc::new(Predicate::Not(it)), RelativeKind::Lacking);
                found.extend(mapped(
                    p.predicates(start, Form::Gerund, Gapped::No),
                    |it| Tail::Relative(lacking(it), at.index()),
                ));
            }
            // "Is returned dirty"
            let senses = p
                .written(at)
                .filter(|it| it.capital == Capital::None)
                .map(|it| &it.senses);
            if senses.is_some_and(|it| it.adjective.is_some() && !it.is_preposition)
                && p.is_after_participle(at)
            {
                found.push((
                    Rc::new(Tail::Adverb(p.text(at).into(), at.index())),
                    at.next().costing(2),
                ));
            }
            // "Goes live", "arrives damaged"
            let before = at.index().checked_sub(1).map(|it| &p.words[it].senses);
            let is_after_a_change = before.is_some_and(|it| {
                [&it.base, &it.third, &it.past, &it.participle]
                    .into_iter()
                    .flatten()
                    .any(|it| {
                        matches!(
                            &*it.lemma,
                            "go" | "arrive" | "come" | "stay" | "fall" | "leave" | "turn" | "run"
                        )
                    })
            });
            if is_after_a_change
                && senses.is_some_and(|it| {
                    (it.adjective.is_some() || it.participle.is_some()) && !it.is_preposition
                })
            {
                found.push((
                    Rc::new(Tail::Adverb(p.text(at).into(), at.index())),
                    at.next().costing(2),
                ));
            }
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

    fn is_after_participle(&self, at: Cursor) -> bool {
        at.index()
            .checked_sub(1)
            .is_some_and(|it| self.words[it].senses.participle.is_some())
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
                at.next()
                    .costing(2 * u16::from(word == "like") + u16::from(word == "among")),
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
        let ends_a_range = &*preposition == "to"
            && self.starts_a_number(start)
            && token > 0
            && self
                .token(token - 1)
                .is_some_and(|it| it.kind == crate::token::TokenKind::Number);
        let caps =
            matches!(self.text(start.next()), "maximum" | "minimum") && &*preposition == "with";
        let ends_a_span = &*preposition == "from"
            && token > 0
            && self.words[token - 1].senses.unit.is_some()
            && !self.moments(start).is_empty();
        let mut objects = self.object_of_preposition(
            &preposition,
            start.costing(2 * u16::from(caps || ends_a_range || ends_a_span)),
        );
        // A bound reads these, and reads the same words in the same way after "is".
        let compares = matches!(
            &*preposition,
            "over" | "under" | "above" | "below" | "beyond"
        );
        let is_number = self.starts_a_number(start)
            || self
                .spelt(start, "the age of")
                .is_some_and(|it| self.starts_a_number(it));
        let dates = matches!(&*preposition, "before" | "after" | "by");
        objects.retain(|(it, _)| {
            let first = if let Phrase::Joined(_, phrases) = &**it { &phrases[0] } else { it };
let is_listed = matches!(&**it, Phrase::Joined(_, phrases) if phrases.iter().any(|it| is_bound_in_time(it)));
!(compares && is_number || dates && (it.is_moment() || is_listed && first.is_moment()))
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
            .retain(|(it, _)| !matches!(&**it, Phrase::Bound(bound) if bound.scale == Scale::Time || bound.counts_things()));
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
                // After a value, these words more likely go on with its calculation.
                let follows_a_span = token > 0 && self.words[token - 1].senses.unit.is_some();
                let cost = if is_bound_in_time(&phrase) {
                    2 * u16::from(follows_a_span)
                } else {
                    u16::from(is_bound)
                };
                let counts = matches!(&*phrase, Phrase::Bound(it) if it.counts_things());
                found.push((
                    Rc::new(Tail::Measure(phrase, token)),
                    end.costing(cost + u16::from(counts)),
                ));
            } else if matches!(&*phrase, Phrase::Literal(it) if matches!(it.term, Term::Number(_, Some(_))))
            {
                found.push((Rc::new(Tail::Measure(phrase, token)), end.costing(2)));
            }
        }
        // "Longer than 6 m or taller than 2.5 m"
        for (first, end) in self.bound(at) {
            let Some(start) = self.spelt(end.choosing(Choice::Joins(9, token)), "or") else {
                continue;
            };
            found.extend(mapped(self.bound(start), |it| {
                Tail::Measure(
                    Rc::new(Phrase::Joined(Joiner::Or, vec![Rc::clone(&first), it])),
                    token,
                )
            }));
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
                    kind: RelativeKind::Describing,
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
            if let Some(start) = self.spelt(start.costing(3), "the") {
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
    fn reduced_relative(&mut self, at: Cursor) -> Found<Tail> {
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
    fn exception(&mut self, at: Cursor) -> Found<Tail> {
        let words = [
            "except for",
            "except",
            "other than",
            "excluding",
            "apart from",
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
        let kind = if matches!(self.text(at), "other") {
            RelativeKind::Describing
        } else {
            RelativeKind::Excepting
        };
        let start = start.costing(2 * u16::from(self.text(at) == "but"));
        mapped(self.subject(start), |it| {
            Tail::Relative(Relative::excepting(&it, kind), at.index())
        })
    }
}

pub(super) fn is_bound_in_time(phrase: &Phrase) -> bool {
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
