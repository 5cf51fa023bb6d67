//! What may follow a noun or a verb: prepositional phrases, adverbs, measures and relative clauses.

use std::rc::Rc;

use super::{Choice, Form, Gapped, Parser, Rule, mapped};
use crate::lexicon::Kind;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Bound, Clause, Determiner, Head, Joiner, Nominal, Noun, Number, Phrase, Predicate, Relative,
    RelativeKind, Simple, Tail,
};
use crate::policy::words::Capital;
use crate::policy::words::classes::{EMPHATIC, LABELS, Scale};
use crate::token::TokenKind;
use acec_drs::{Comparison, Symbol, Term};

const PREPOSITIONS: &[(&str, &str)] = &[
    ("outside of", "outside"),
    ("in the case of", "for"),
    ("in respect of", "for"),
    ("out of", "out-of"),
    ("on behalf of", "on-behalf-of"),
    ("because of", "because-of"),
    ("due to", "because-of"),
    ("prior to", "before"),
    ("next to", "next-to"),
    ("close to", "near"),
    ("ahead of", "before"),
    ("away from", "from"),
    ("in force on", "on"),
    ("in effect on", "on"),
    ("as of", "on"),
    ("on some day up to", acec_stdlib::time::BY),
    ("as at", "on"),
    ("with effect from", "from"),
];

/// Words that only stress a rule, which holds whenever its conditions do.
const ALWAYS: &[&str] = &[
    "at all times",
    "at any time",
    "in all circumstances",
    "in any circumstances",
    "under any circumstances",
    "without exception",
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
        // The clause after "whoever" takes all that it can.
        let is_closed = matches!(&**phrase, Phrase::Tailed(_, tails) if matches!(tails.last(), Some(Tail::Relative(..))));
        let runs = self.every(
            Rule::NounTails,
            at.costing(3 * u16::from(is_closed)),
            |p, at| {
                if let placed @ [_, ..] = &p.distance(at)[..] {
                    let relative = |tails: Rc<Vec<Tail>>| {
                        Relative::saying(
                            Simple {
                                tails: tails.to_vec(),
                                ..Simple::new(Head::Placed, at.index())
                            }
                            .into(),
                            RelativeKind::Describing,
                        )
                    };
                    return mapped(placed.to_vec(), |it| {
                        vec![Tail::Relative(relative(it), at.index())]
                    });
                }
                let mut runs = p.tails(at, Gapped::No);
                runs.retain(|(tails, _)| !matches!(tails.first(), None | Some(Tail::Adverb(..))));
                runs.extend(p.tail_between_commas(at));
                runs
            },
        );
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
            if let distances @ [_, ..] = &p.distance(at)[..] {
                for (distance, start) in distances {
                    found.extend(mapped(p.tails(*start, gapped), |rest| {
                        [&distance[..], &rest].concat()
                    }));
                }
                return found;
            }
            if let Some(next) = p.spelt_any(at, ALWAYS) {
                found.extend(p.tails(next, gapped));
                return found;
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
                            "go" | "arrive"
                                | "come"
                                | "stay"
                                | "fall"
                                | "leave"
                                | "turn"
                                | "run"
                                | "taste"
                                | "smell"
                                | "look"
                                | "feel"
                                | "seem"
                                | "appear"
                                | "test"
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
            let is_rate = at.index() > 1
                && matches!(
                    &*self.words[at.index() - 2].spelling,
                    "per" | "each" | "every"
                );
            return Some((word.into(), at.next().costing(if is_rate { 5 } else { 1 })));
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
        if let Some(start) = self
            .spelt_any(
                at,
                &[
                    "every",
                    "once every",
                    "at least every",
                    "at least once every",
                ],
            )
            .filter(|it| self.starts_a_number(*it))
        {
            return mapped(self.spans(start), |object| Tail::Prepositional {
                preposition: "once-in".into(),
                object,
                token,
            });
        }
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
        let divides = self.text(at) == "as"
            && matches!(
                self.text(at.next().next()),
                "percentage" | "proportion" | "share"
            )
            && self.text(at.next().next().next()) == "of";
        let Some((preposition, start)) = self.preposition(at).filter(|_| !divides) else {
            return Found::new();
        };
        // "At grade 5 or above"
        if matches!(&*preposition, "at" | "in" | "on")
            && LABELS.has(self.text(start))
            && self.starts_a_number(start.next())
            && let bounds @ [_, ..] = &self.bound(start.next())[..]
        {
            let noun = Noun::new(
                Determiner::A,
                Nominal::of(self.text(start).into(), start.index()),
            );
            let with = |amount| Tail::Prepositional {
                preposition: "with".into(),
                object: Rc::new(Phrase::Noun(Noun {
                    amount: Some(amount),
                    ..noun.clone()
                })),
                token,
            };
            return mapped(bounds.to_vec(), with);
        }
        let ends_a_range = &*preposition == "to"
            && self.starts_a_number(start)
            && token > 0
            && self
                .token(token - 1)
                .is_some_and(|it| it.kind == crate::token::TokenKind::Number);
        let caps =
            matches!(self.text(start.next()), "maximum" | "minimum") && &*preposition == "with";
        let is_margin = matches!(&*preposition, "over" | "under" | "above" | "below" | "off")
            && token
                .checked_sub(1)
                .and_then(|it| self.token(it))
                .is_some_and(|it| {
                    matches!(
                        it.kind,
                        TokenKind::Number | TokenKind::Percentage | TokenKind::Money(_)
                    )
                });
        let ends_a_span = &*preposition == "from"
            && token > 0
            && self.words[token - 1].senses.unit.is_some()
            && !self.moments(start).is_empty();
        let mut objects = self.object_of_preposition(
            &preposition,
            start.costing(2 * u16::from(caps || ends_a_range || ends_a_span || is_margin)),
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
        if let Some(start) = self
            .spelt(at, "only")
            .filter(|it| self.starts_a_number(*it))
        {
            return mapped(self.phrase(start), |it| Phrase::Only(it, at.index()));
        }
        let mut found = self.contrasted_phrase(at);
        found.retain(|(it, _)| !matches!(&**it, Phrase::Bound(bound) if bound.scale == Scale::Time || bound.counts_things()));
        found.retain(|(it, _)| {
            preposition != "within" || it.noun().is_none_or(|it| it.amount.is_none())
        });
        // In "employees on leave and contractors", the plural is no second object.
        for (phrase, end) in &mut found {
            let is_plural = |it: &Rc<Phrase>| {
                it.noun().is_some_and(|it| {
                    matches!(it.determiner, Determiner::Bare) && it.nominal.number == Number::Plural
                })
            };
            let is_uneven = matches!(&**phrase, Phrase::Joined(_, all) if !is_plural(&all[0]) && all.last().is_some_and(is_plural));
            *end = end.costing(2 * u16::from(is_uneven));
        }
        // In "3 points for a win and one for a draw", the number is no second object.
        found.retain(|(it, end)| {
    let is_mixed = matches!(&**it, Phrase::Joined(_, all) if !all[0].may_be_value() && all[0].noun().is_some() && all.last().is_some_and(|it| matches!(**it, Phrase::Literal(_)) && it.is_calculable()));
    !is_mixed || self.text(*end) != preposition
});
        found.retain(|it| !crate::policy::time_tails::takes_in_a_formula(preposition, &it.0));
        if preposition == "from"
            && matches!(self.text(at), "abroad" | "overseas")
            && found.is_empty()
        {
            found.push((
                Phrase::literal(Term::Named(self.text(at).into()), at.index()),
                at.next(),
            ));
        }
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
                let mut bound = Bound {
                    limits: vec![(Comparison::Equal, Rc::clone(&phrase))],
                    scale: Scale::Any,
                    wording: None,
                    token,
                };
                let next = self.open_ended(&mut bound, end);
                found.extend(
                    (next.index() > end.index() && !is_bound)
                        .then(|| times(Rc::new(Phrase::Bound(bound)), next)),
                );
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
