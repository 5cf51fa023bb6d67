//! Formulas, shares, caps, roundings and totals.

use std::rc::Rc;

use acec_drs::{Comparison, Operator, Term, TotalKind};

use super::literals::whole_number;
use super::{Parser, Rule, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Bound, Calculation, Determiner, Nominal, Noun, Number, Phrase, Rate};
use crate::policy::words::classes::{MEASURES, MONEY, Scale};
use crate::token::TokenKind;

const ADDING: &[(&str, Operator)] = &[
    ("plus", Operator::Add),
    ("+", Operator::Add),
    ("increased by", Operator::Add),
    ("minus", Operator::Subtract),
    ("-", Operator::Subtract),
    ("less", Operator::Subtract),
    ("reduced by", Operator::Subtract),
    ("&", Operator::Concatenate),
];

const MULTIPLYING: &[(&str, Operator)] = &[
    ("times", Operator::Multiply),
    ("*", Operator::Multiply),
    ("x", Operator::Multiply),
    ("multiplied by", Operator::Multiply),
    ("divided by", Operator::Divide),
    ("/", Operator::Divide),
    ("as a percentage of", Operator::Divide),
    ("as a share of", Operator::Divide),
    ("as a proportion of", Operator::Divide),
    ("^", Operator::Power),
];

/// Words that keep a value below a second one, or above it.
const CAPS: &[(&str, TotalKind)] = &[
    ("capped at", TotalKind::Minimum),
    ("and is capped at", TotalKind::Minimum),
    ("and capped at", TotalKind::Minimum),
    ("but capped at", TotalKind::Minimum),
    ("but is capped at", TotalKind::Minimum),
    ("to a maximum of", TotalKind::Minimum),
    ("with a cap of", TotalKind::Minimum),
    ("up to a cap of", TotalKind::Minimum),
    ("limited to", TotalKind::Minimum),
    ("up to a maximum of", TotalKind::Minimum),
    ("up to a limit of", TotalKind::Minimum),
    ("up to", TotalKind::Minimum),
    ("with a maximum of", TotalKind::Minimum),
    ("subject to a maximum of", TotalKind::Minimum),
    ("and a maximum of", TotalKind::Minimum),
    ("subject to a limit of", TotalKind::Minimum),
    ("subject to a cap of", TotalKind::Minimum),
    ("with a limit of", TotalKind::Minimum),
    ("but never above", TotalKind::Minimum),
    ("and a minimum of", TotalKind::Maximum),
    ("with a floor of", TotalKind::Maximum),
    ("but at most", TotalKind::Minimum),
    ("and at most", TotalKind::Minimum),
    ("but no more than", TotalKind::Minimum),
    ("and no more than", TotalKind::Minimum),
    ("but not more than", TotalKind::Minimum),
    ("but never more than", TotalKind::Minimum),
    ("with a minimum of", TotalKind::Maximum),
    ("subject to a minimum of", TotalKind::Maximum),
    ("but at least", TotalKind::Maximum),
    ("but no less than", TotalKind::Maximum),
    ("but not less than", TotalKind::Maximum),
    ("but never less than", TotalKind::Maximum),
    ("but never below", TotalKind::Maximum),
    ("but not below", TotalKind::Maximum),
];

const EXTREMES: &[(&str, TotalKind)] = &[
    ("lesser", TotalKind::Minimum),
    ("less", TotalKind::Minimum),
    ("lower", TotalKind::Minimum),
    ("lowest", TotalKind::Minimum),
    ("smaller", TotalKind::Minimum),
    ("smallest", TotalKind::Minimum),
    ("minimum", TotalKind::Minimum),
    ("earlier", TotalKind::Minimum),
    ("earliest", TotalKind::Minimum),
    ("sooner", TotalKind::Minimum),
    ("shorter", TotalKind::Minimum),
    ("greater", TotalKind::Maximum),
    ("greatest", TotalKind::Maximum),
    ("more", TotalKind::Maximum),
    ("higher", TotalKind::Maximum),
    ("highest", TotalKind::Maximum),
    ("larger", TotalKind::Maximum),
    ("largest", TotalKind::Maximum),
    ("maximum", TotalKind::Maximum),
    ("later", TotalKind::Maximum),
    ("latest", TotalKind::Maximum),
    ("longer", TotalKind::Maximum),
    ("best", TotalKind::Maximum),
];

const FACTORS: &[(&str, (usize, usize))] = &[
    ("half", (1, 2)),
    ("one and a half times", (3, 2)),
    ("two and a half times", (5, 2)),
    ("twice", (2, 1)),
    ("double", (2, 1)),
    ("triple", (3, 1)),
];

/// The words that end a fraction, with its denominator.
const PARTS: [(&str, usize); 13] = [
    ("half", 2),
    ("third", 3),
    ("quarter", 4),
    ("fifth", 5),
    ("sixth", 6),
    ("eighth", 8),
    ("tenth", 10),
    ("twelfth", 12),
    ("twentieth", 20),
    ("fiftieth", 50),
    ("sixtieth", 60),
    ("eightieth", 80),
    ("hundredth", 100),
];

pub(super) fn total_kind(word: &str) -> Option<TotalKind> {
    match word {
        "sum" | "total" | "combined" => Some(TotalKind::Sum),
        "average" | "mean" => Some(TotalKind::Average),
        "number" | "count" => Some(TotalKind::Number),
        _ => EXTREMES
            .iter()
            .find(|it| it.0 == word && (word.ends_with("st") || word.ends_with("um")))
            .map(|it| it.1),
    }
}

pub(super) fn period_of(adverb: &str) -> Option<&'static str> {
    Some(match adverb {
        "hourly" => "hour",
        "daily" => "day",
        "weekly" => "week",
        "monthly" => "month",
        "yearly" | "annually" => "year",
        _ => return None,
    })
}

/// The phrase as an operand. A term with no article is taken as if it had "the": "5% of salary".
fn as_value((phrase, end): (Rc<Phrase>, Cursor)) -> Option<(Rc<Phrase>, Cursor)> {
    match &*phrase {
        Phrase::Noun(noun)
            if matches!(noun.determiner, Determiner::Bare) && !noun.nominal.words.is_empty() =>
        {
            Some((
                Rc::new(Phrase::Noun(Noun {
                    determiner: Determiner::The,
                    ..noun.clone()
                })),
                end.costing(2),
            ))
        }
        _ => phrase.may_be_value().then_some((phrase, end)),
    }
}

/// Whether the phrase, or one that owns it, is a plural.
fn ranges(phrase: &Phrase) -> bool {
    phrase.noun().is_some_and(|noun| {
        let is_all = matches!(noun.determiner, Determiner::Every);
        noun.nominal.number == Number::Plural
            || is_all && noun.nominal.number != Number::Singular
            || noun.owner.as_deref().is_some_and(ranges)
    })
}

/// "The sum of the prices" and "the total value of its contracts" as totals, and any other noun as it is.
pub(super) fn as_total(noun: Noun) -> Phrase {
    let (nominal, token) = (&noun.nominal, noun.nominal.token);
    let kind = nominal.words.first().and_then(|it| total_kind(&it.lemma));
    let Some((kind, owner)) = kind
        .zip(noun.owner.clone())
        .filter(|it| noun.is_definite() && ranges(&it.1))
    else {
        return Phrase::Noun(noun);
    };
    match (nominal.words.len(), nominal.head()) {
        (1, _) => Phrase::Total(kind, owner, token),
        (2, "number") if kind == TotalKind::Sum => Phrase::Total(TotalKind::Number, owner, token),
        _ if kind == TotalKind::Number => Phrase::Noun(noun),
        _ => {
            let nominal = Rc::new(Nominal {
                number: Number::Plural,
                ..nominal.rest()
            });
            Phrase::Total(kind, Rc::new(Phrase::Noun(Noun { nominal, ..noun })), token)
        }
    }
}

impl Parser<'_> {
    /// A value, a bound, or one noun phrase.
    pub(super) fn operand(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Operand, at, |p, at| {
            let mut found = p.bound(at);
            found.extend(p.counted(at));
            let mut pending = p.sum(at);
            while let Some((value, end)) = pending.pop() {
                if value.may_be_value() && !matches!(*value, Phrase::Tailed(..)) {
                    pending.extend(p.with_suffix(&value, end));
                }
                found.push((value, end));
            }
            found
        })
    }

    /// The value with a cap, a rounding, or an operation after a comma, which takes all of it.
    fn with_suffix(&mut self, value: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let comma = self.spelt(at, ",");
        let (at, mut found) = (comma.unwrap_or(at), Found::new());
        let token = at.index();
        if let Some((kind, next)) = self
            .meaning(at, CAPS)
            .filter(|_| !matches!(**value, Phrase::Literal(_)))
        {
            for (limit, end) in self.values(next, Self::sum) {
                found.push((
                    Rc::new(Phrase::Extreme(kind, vec![Rc::clone(value), limit], token)),
                    end,
                ));
            }
        } else if let Some(next) = self.spelt_any(at, &["rounded", "and rounded", "and is rounded"])
        {
            found.extend(self.rounded(value, next));
        } else if let Some(next) = self.spelt(at, "and") {
            for (other, end) in self.values(next, Self::sum) {
                let sum = Phrase::calculation(Operator::Add, [Rc::clone(value), other], token);
                found.extend(
                    self.spelt_any(
                        end,
                        &["added together", "taken together", "together", "combined"],
                    )
                    .map(|end| (sum, end)),
                );
            }
        } else if let Some(next) = self.spelt(at, "or") {
            for (other, end) in self.values(next, Self::sum) {
                let end = self.past(end, ",");
                let Some(end) = self.spelt_any(end, &["whichever is the", "whichever is"]) else {
                    continue;
                };
                let operands = vec![Rc::clone(value), other];
                found.extend(
                    self.meaning(end, EXTREMES)
                        .map(|(kind, end)| (Rc::new(Phrase::Extreme(kind, operands, token)), end)),
                );
            }
        } else if comma.is_some() {
            found.extend(self.continued(value, at, ADDING, Self::product));
            found.extend(self.continued(value, at, MULTIPLYING, Self::share));
        }
        found
    }

    /// What follows "rounded".
    fn rounded(&mut self, value: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let token = at.index() - 1;
        let directions = [("up", Operator::RoundUp), ("down", Operator::RoundDown)];
        let (operator, at) = self
            .meaning(at, &directions)
            .unwrap_or((Operator::Round, at));
        let to_places = |value: &Rc<Phrase>, places| {
            Phrase::calculation(operator, [Rc::clone(value), places], token)
        };
        let to_multiple = |step: Rc<Phrase>| {
            let steps = Phrase::calculation(
                Operator::Divide,
                [Rc::clone(value), Rc::clone(&step)],
                token,
            );
            Phrase::calculation(
                Operator::Multiply,
                [to_places(&steps, whole_number(0, token)), step],
                token,
            )
        };
        let Some(at) = self.spelt(at, "to") else {
            return vec![(to_places(value, whole_number(0, token)), at)];
        };
        let mut found = Found::new();
        for (places, end) in self.literal(at) {
            let words = [
                "decimal places",
                "decimal place",
                "places",
                "place",
                "decimals",
            ];
            found.extend(
                self.spelt_any(end, &words)
                    .map(|end| (to_places(value, places), end)),
            );
        }
        let at = self
            .spelt_any(at, &["the nearest", "the next", "the", "a", "an"])
            .unwrap_or(at);
        let at = self
            .spelt_any(at, &["whole", "full", "multiple of"])
            .unwrap_or(at);
        let coins = [
            ("cent", 2),
            ("cents", 2),
            ("penny", 2),
            ("dollar", 0),
            ("dollars", 0),
            ("euro", 0),
            ("pound", 0),
            ("pounds", 0),
            ("number", 0),
            ("integer", 0),
        ];
        if let Some((places, end)) = self.meaning(at, &coins) {
            found.push((to_places(value, whole_number(places, token)), end));
        } else if let Some((unit, end)) = self.unit(at) {
            found.push((
                to_multiple(Phrase::literal(Term::Number(1.into(), Some(unit)), token)),
                end,
            ));
        } else {
            found.extend(
                self.literal(at)
                    .into_iter()
                    .map(|(step, end)| (to_multiple(step), end)),
            );
        }
        found
    }

    /// The phrases of a rule that can be calculated with.
    pub(super) fn values(
        &mut self,
        at: Cursor,
        rule: fn(&mut Self, Cursor) -> Found<Phrase>,
    ) -> Found<Phrase> {
        rule(self, at).into_iter().filter_map(as_value).collect()
    }

    pub(super) fn sum(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Sum, at, |p, at| p.chain(at, ADDING, Self::product))
    }

    fn product(&mut self, at: Cursor) -> Found<Phrase> {
        self.chain(at, MULTIPLYING, Self::share)
    }

    /// Operands with operators of one rank between them, grouped from the left.
    fn chain(
        &mut self,
        at: Cursor,
        operators: &[(&'static str, Operator)],
        operand: fn(&mut Self, Cursor) -> Found<Phrase>,
    ) -> Found<Phrase> {
        let (mut found, mut latest) = (Found::new(), operand(self, at));
        while !latest.is_empty() {
            let mut longer = Found::new();
            for (left, end) in &Vec::from_iter(latest.iter().cloned().filter_map(as_value)) {
                longer.extend(self.continued(left, *end, operators, operand));
                // A relative clause may stand inside a formula, where an operator ends it.
                if matches!(**left, Phrase::Total(..)) {
                    for (left, end) in self.with_tails(left, *end) {
                        longer.extend(self.continued(&left, end.costing(1), operators, operand));
                    }
                }
            }
            self.prune(&mut longer);
            found.append(&mut std::mem::replace(&mut latest, longer));
        }
        found
    }

    fn continued(
        &mut self,
        left: &Rc<Phrase>,
        at: Cursor,
        operators: &[(&'static str, Operator)],
        operand: fn(&mut Self, Cursor) -> Found<Phrase>,
    ) -> Found<Phrase> {
        let Some((operator, next)) = self.meaning(at, operators) else {
            return Found::new();
        };
        let is_sign = self
            .token(at.index())
            .is_some_and(|it| it.kind == TokenKind::Symbol);
        let is_amount = |it: &Phrase| it.noun().is_some_and(|it| it.amount.is_some());
        let mut rights = Vec::from_iter(operand(self, next).into_iter().filter_map(|it| {
            if is_amount(&it.0) {
                Some(it)
            } else {
                as_value(it)
            }
        }));
        // "Less its rent and its debts" takes both off.
        for (first, end) in rights
            .clone()
            .into_iter()
            .filter(|_| matches!(operator, Operator::Add | Operator::Subtract))
        {
            let seconds = self
                .spelt(end.costing(1), "and")
                .map_or(Found::new(), |it| self.values(it, operand));
            rights.extend(seconds.into_iter().map(|(it, end)| {
                (
                    Phrase::calculation(Operator::Add, [Rc::clone(&first), it], at.index()),
                    end,
                )
            }));
        }
        mapped(rights, |right| {
            let operands = [
                Rc::clone(left),
                right
                    .noun()
                    .and_then(|it| it.amount.clone())
                    .unwrap_or(right),
            ];
            Phrase::Calculation(Calculation {
                operator,
                operands,
                is_sign,
                is_moment: false,
                token: at.index(),
            })
        })
    }

    /// "15% of its price", "$3 for each guest", "30 days after its start"
    pub(super) fn share(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Share, at, |p, at| {
            let is_fraction = p.fraction(at).is_some();
            let (token, mut found) = (
                at.index(),
                p.primary(at.costing(2 * u16::from(is_fraction))),
            );
            let mut factors = Found::new();
            for (value, end) in found.clone().into_iter().filter(|it| it.0.may_be_value()) {
                let is_share = matches!(&*value, Phrase::Literal(it) if it.is_percentage)
                    || value.noun().is_some_and(|it| {
                        matches!(it.nominal.head(), "rate" | "percentage") && it.owner.is_some()
                    });
                if let Some(next) = p.spelt(end, "of").filter(|_| is_share) {
                    factors.push((
                        Rc::clone(&value),
                        next.costing(2 * u16::from(value.noun().is_some())),
                    ));
                }
                for (rate, end) in p.rate(&value, end) {
                    found.extend(p.rate(&rate, end));
                    found.push((rate, end));
                }
                found.extend(p.offset(&value, end));
                found.extend(p.margin(&value, end));
            }
            if let Some(((above, below), end)) = p.fraction(at) {
                let factor = Phrase::calculation(
                    Operator::Divide,
                    [above, below].map(|it| whole_number(it, token)),
                    token,
                );
                factors.push((
                    if below == 1 {
                        whole_number(above, token)
                    } else {
                        factor
                    },
                    p.past(end, "of"),
                ));
            }
            for (factor, start) in factors {
                let mut wholes = p.values(start, Self::share);
                wholes.extend(p.excess(start));
                found.extend(wholes.into_iter().map(|(whole, end)| {
                    (
                        Phrase::calculation(Operator::Multiply, [Rc::clone(&factor), whole], token),
                        end,
                    )
                }));
            }
            found
        })
    }

    fn fraction(&mut self, at: Cursor) -> Option<((usize, usize), Cursor)> {
        let word = self.text(at);
        let (above, below, end) = match word.split_once(['/', '-']) {
            Some((above, below)) => (above, below, at.next()),
            None => (word, self.text(at.next()), at.next().next()),
        };
        let above = if above == "a" {
            Some(1)
        } else {
            super::literals::number_in_words(above)
                .or(above.parse().ok().filter(|_| word.contains('/')))
        };
        let part = |it: &&(&str, usize)| below.strip_suffix('s').unwrap_or(below) == it.0;
        let below = above.and_then(|_| {
            PARTS
                .iter()
                .find(part)
                .map(|it| it.1)
                .or(below.parse().ok().filter(|_| word.contains('/')))
        });
        let written = above.zip(below).filter(|_| self.text(end) == "of");
        written
            .map(|it| (it, end))
            .or_else(|| self.meaning(at, FACTORS))
    }

    /// "Its income over $12,570", after a share or a rate.
    fn excess(&mut self, at: Cursor) -> Found<Phrase> {
        let at = self
            .spelt_any(at, &["the part of", "the portion of", "the amount of"])
            .filter(|it| matches!(self.text(*it), "its" | "their" | "the"))
            .unwrap_or(at);
        let mut found = Found::new();
        for (value, end) in self.values(at, Self::primary) {
            if let Some(next) = self.spelt_any(
                end,
                &[
                    "over",
                    "above",
                    "in excess of",
                    "beyond",
                    "that exceeds",
                    "that is over",
                    "that is above",
                ],
            ) {
                found.extend(mapped(self.values(next, Self::primary), |limit| {
                    Phrase::Excess([Rc::clone(&value), limit], end.index())
                }));
            }
        }
        found
    }

    fn rate(&mut self, rate: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let wordings = [
            ("per", false),
            ("for each", true),
            ("for every", true),
            ("a", false),
            ("an", false),
        ];
        let is_rate = rate.is_calculable()
            || matches!(rate.noun(), Some(it) if MONEY.has(it.nominal.head()) || it.nominal.head() == "rate" || matches!(it.determiner, Determiner::Count(_)));
        if let Some(unit) = period_of(self.text(at))
            .filter(|_| rate.is_calculable() && self.nominals(at.next()).is_empty())
        {
            let each = Phrase::literal(Term::Number(1.into(), Some(unit.into())), at.index());
            let rate = Rate {
                rate: Rc::clone(rate),
                each,
                measured: None,
                is_multiplied: false,
                rounding: None,
                token: at.index(),
            };
            return vec![(Rc::new(Phrase::Rate(rate)), at.next())];
        }
        let Some((is_multiplied, start)) = self.meaning(at, &wordings).filter(|_| is_rate) else {
            return Found::new();
        };
        let (token, mut found) = (at.index(), Found::new());
        let wholes = [
            ("full", Operator::RoundDown),
            ("whole", Operator::RoundDown),
            ("complete", Operator::RoundDown),
            ("started", Operator::RoundUp),
        ];
        let (rounding, start) = self
            .meaning(start, &wholes)
            .map_or((None, start), |(it, end)| (Some(it), end));
        let make = |each: &Rc<Phrase>, measured| {
            Rc::new(Phrase::Rate(Rate {
                rate: Rc::clone(rate),
                each: Rc::clone(each),
                measured,
                is_multiplied,
                rounding,
                token,
            }))
        };
        let mut steps = self.literal(start);
        steps.retain(|it| it.0.is_calculable());
        let one = |unit| Phrase::literal(Term::Number(1.into(), Some(unit)), start.index());
        steps.extend(self.unit(start).map(|(unit, end)| (one(unit), end)));
        for (step, end) in &steps {
            found.push((make(step, None), *end));
            if let Some(next) = self.spelt_any(*end, &["by which", "that"]) {
                found.extend(
                    self.exceeding(next, token)
                        .into_iter()
                        .map(|(it, end)| (make(step, Some(it)), end)),
                );
            }
            // "For each day over 7 days" counts what exceeds the limit.
            let done = if self
                .written(*end)
                .is_some_and(|it| it.senses.participle.is_some())
            {
                end.next()
            } else {
                *end
            };
            if let Some(next) = self.spelt_any(
                done,
                &["over", "above", "beyond", "in excess of", "after the first"],
            ) {
                let excess =
                    |limit| Rc::new(Phrase::Excess([Rc::new(Phrase::Gap), limit], done.index()));
                found.extend(
                    self.values(next, Self::primary)
                        .into_iter()
                        .map(|(limit, end)| (make(step, Some(excess(limit))), end)),
                );
            }
            if let Some(next) = self.spelt_any(*end, &["of", "in"]) {
                let mut measured = self.values(next, Self::primary);
                measured.extend(self.excess(next));
                let measured = measured.into_iter();
                found.extend(measured.map(|(it, end)| (make(step, Some(it)), end)));
            }
        }
        if steps.is_empty()
            && (is_multiplied || self.text(at) == "per" || self.text(start) == "night")
        {
            let counted = self.determined(Determiner::Bare, Number::Singular, start);
            let counted = counted.into_iter().chain(if is_multiplied {
                self.noun_phrase(if self.text(start) == "of" {
                    start.next()
                } else {
                    start
                })
                .into_iter()
                .filter(|it| ranges(&it.0))
                .collect()
            } else {
                Found::new()
            });
            found.extend(counted.map(|(each, end)| (make(&each, None), end)));
        }
        found
    }

    /// "3% above the base rate", "$4 less than the adult fare", "40% off its price"
    fn margin(&mut self, margin: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let raising = ["above", "over", "more than", "higher than", "greater than"];
        let lowering = ["below", "under", "off", "less than", "lower than"];
        if !matches!(**margin, Phrase::Literal(_)) || margin.is_moment() {
            return Found::new();
        }
        let raised = self.spelt_any(at, &raising).map(|it| (Operator::Add, it));
        let Some((operator, next)) =
            raised.or_else(|| Some((Operator::Subtract, self.spelt_any(at, &lowering)?)))
        else {
            return Found::new();
        };
        let mut bases = self.noun_phrase(next);
        bases.retain(|it| it.0.noun().is_some_and(Noun::is_definite));
        let moved = |(base, end)| {
            (
                Phrase::calculation(operator, [base, Rc::clone(margin)], at.index()),
                end,
            )
        };
        bases.into_iter().map(moved).collect()
    }

    /// "30 days after its start", "90 days ago"
    fn offset(&mut self, span: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        if matches!(&**span, Phrase::Literal(it) if !matches!(it.term, Term::Number(_, Some(_)) | Term::Cell(_)))
        {
            return Found::new();
        }
        if span.noun().is_some_and(|it| {
            !MEASURES.has(it.nominal.head()) && !matches!(it.nominal.head(), "term" | "notice")
        }) {
            return Found::new();
        }
        let token = at.index();
        let moved = |operator, from| {
            Phrase::Calculation(Calculation {
                operator,
                operands: [from, Rc::clone(span)],
                is_sign: false,
                is_moment: true,
                token,
            })
        };
        if let Some(end) = self.spelt(at, "ago") {
            return vec![(
                Rc::new(moved(
                    Operator::Subtract,
                    Phrase::literal(Term::Today, token),
                )),
                end,
            )];
        }
        if let Some(end) = self
            .spelt_any(at, &["from now", "away"])
            .filter(|_| self.is_after_a_span(at))
        {
            return vec![(
                Rc::new(moved(Operator::Add, Phrase::literal(Term::Today, token))),
                end,
            )];
        }
        let directions = [
            ("after", Operator::Add),
            ("from", Operator::Add),
            ("past", Operator::Add),
            ("later than", Operator::Add),
            ("before", Operator::Subtract),
            ("prior to", Operator::Subtract),
            ("earlier than", Operator::Subtract),
        ];
        let Some((operator, next)) = self.meaning(at, &directions) else {
            return Found::new();
        };
        let mut moments = self.moments(next);
        moments.retain(|it| !matches!(&*it.0, Phrase::Calculation(it) if !it.is_moment));
        mapped(moments, |from| moved(operator, from))
    }

    pub(super) fn primary(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Primary, at, |p, at| {
            let mut found = p.literal(at);
            if let Some(start) = p.spelt(at, "(") {
                for (value, end) in p.values(start, Self::operand) {
                    found.extend(p.spelt(end, ")").map(|end| (value, end)));
                }
            }
            let functions = p.function(at);
            let phrases = p.noun_phrase(at.costing(4 * u16::from(!functions.is_empty())));
            found.extend(functions);
            for (phrase, end) in phrases {
                // "N days"
                if let (Phrase::Variable(..), Some((unit, end))) = (&*phrase, p.unit(end)) {
                    let one = Phrase::literal(Term::Number(1.into(), Some(unit)), at.index());
                    found.push((
                        Phrase::calculation(
                            Operator::Multiply,
                            [Rc::clone(&phrase), one],
                            at.index(),
                        ),
                        end,
                    ));
                }
                found.push((phrase, end));
            }
            found.extend(p.measured_in_things(at));
            found
        })
    }

    fn is_after_a_span(&self, at: Cursor) -> bool {
        matches!(
            self.words[at.index() - 1].senses.unit.as_deref(),
            Some("day" | "week" | "month" | "year")
        )
    }

    /// "The lesser of A and B", "the excess of A over B", "the sum of A and B"
    fn function(&mut self, at: Cursor) -> Found<Phrase> {
        let Some(name) = self.spelt_any(at, &["the", "whichever is the", "whichever is"]) else {
            return Found::new();
        };
        let (token, mut found) = (name.index(), Found::new());
        if let Some(start) = self.spelt_any(name, &["excess of", "amount by which"]) {
            return self.exceeding(start, token);
        }
        if self.spelt_any(name, &["part of", "portion of"]).is_some() {
            return self.excess(at);
        }
        let span = self.spelt(name, "number of").and_then(|it| self.unit(it));
        let between = span
            .as_ref()
            .and_then(|it| self.spelt_any(it.1, &["between", "from"]));
        let difference = self.spelt(name, "difference between");
        let kind = self
            .meaning(name, EXTREMES)
            .map(|it| it.0)
            .or(total_kind(self.text(name)));
        let Some(start) = between
            .or(difference)
            .or_else(|| self.spelt(name.next(), "of").filter(|_| kind.is_some()))
        else {
            return found;
        };
        for (operands, end) in self.operands(start, between.is_some()) {
            let apply = |operator, operands| Phrase::calculation(operator, operands, token);
            let total = operands
                .iter()
                .cloned()
                .reduce(|sum, it| apply(Operator::Add, [sum, it]))
                .expect("there are two");
            let value = match (kind, &operands[..], &span) {
                (_, [first, last], Some((unit, _))) if between.is_some() => {
                    let one = Phrase::literal(Term::Number(1.into(), Some(unit.clone())), token);
                    apply(
                        Operator::Divide,
                        [
                            apply(Operator::Subtract, [Rc::clone(last), Rc::clone(first)]),
                            one,
                        ],
                    )
                }
                (_, [a, b], _) if difference.is_some() => Phrase::distance(a, b, token),
                (Some(TotalKind::Sum), ..) => total,
                (Some(TotalKind::Average), ..) => apply(
                    Operator::Divide,
                    [total, whole_number(operands.len(), token)],
                ),
                (Some(kind @ (TotalKind::Minimum | TotalKind::Maximum)), ..) => {
                    Rc::new(Phrase::Extreme(kind, operands, token))
                }
                _ => continue,
            };
            found.push((value, end));
        }
        found
    }

    /// "A over B" and "A exceeds B", as the excess.
    fn exceeding(&mut self, at: Cursor, token: usize) -> Found<Phrase> {
        let mut found = Found::new();
        for (value, end) in self.values(at, Self::sum) {
            let Some(next) =
                self.spelt_any(end, &["over", "above", "exceeds", "is over", "is above"])
            else {
                continue;
            };
            found.extend(mapped(self.values(next, Self::share), |limit| {
                Phrase::Excess([Rc::clone(&value), limit], token)
            }));
        }
        found
    }

    /// "A, B and C". What follows the last one applies to the whole function, at a cost if it could
    /// also be part of that operand.
    fn operands(&mut self, at: Cursor, allows_to: bool) -> Vec<(Vec<Rc<Phrase>>, Cursor)> {
        let (mut found, mut pending) = (Vec::new(), vec![(Vec::new(), self.past(at, ":"), false)]);
        while let Some((before, start, is_last)) = pending.pop() {
            let start = if self
                .token(start.index())
                .is_some_and(|it| it.kind == TokenKind::Item)
            {
                start.next()
            } else {
                start
            };
            for (operand, end) in self.values(start, Self::sum) {
                let mut operands = Vec::from_iter(before.iter().cloned().chain([operand]));
                if is_last {
                    let goes_on = self
                        .meaning(end, ADDING)
                        .or_else(|| self.meaning(end, MULTIPLYING))
                        .is_some();
                    operands = super::noun_phrases::with_shared_determiner(operands);
                    found.push((operands, end.costing(u16::from(goes_on))));
                    continue;
                }
                let comma = self.spelt_any(end, &[",", ";"]);
                let words: &[_] = if allows_to {
                    &["and", "to"]
                } else {
                    &["and", "or"]
                };
                match self.spelt_any(comma.unwrap_or(end), words) {
                    Some(next) => pending.push((operands, next, true)),
                    None => pending.extend(comma.map(|next| (operands, next, false))),
                }
            }
        }
        found
    }

    /// A number before a noun, as in "3 claims" and "100 points".
    fn measured_in_things(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = Found::new();
        let variable = self
            .noun_phrase(at)
            .into_iter()
            .filter(|it| matches!(*it.0, Phrase::Variable(..)));
        for (count, end) in self.literal(at).into_iter().chain(variable) {
            found.extend(self.with_counted_noun(count, end));
        }
        found
    }

    /// "At least 3 claims", "three or more bids"
    fn counted(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = Found::new();
        // "More bookings than places", "as many patients as beds"
        let comparisons = [
            ("more", Comparison::Greater),
            ("fewer", Comparison::Less),
            ("at least as many", Comparison::AtLeast),
            ("as many", Comparison::AtLeast),
            ("no more", Comparison::AtMost),
        ];
        if let Some((comparison, start)) = self.meaning(at, &comparisons) {
            for (nominal, end) in self
                .nominals(start)
                .into_iter()
                .filter(|it| it.0.number != Number::Singular)
            {
                let Some(next) = self.spelt_any(end, &["than", "as"]) else {
                    continue;
                };
                for (standard, end) in self.sum(next) {
                    let is_counted = standard.noun().is_some_and(|it| {
                        matches!(it.determiner, Determiner::Bare)
                            && it.nominal.number == Number::Plural
                    });
                    if is_counted || standard.may_be_value() {
                        let standard = if is_counted {
                            Rc::new(Phrase::Total(TotalKind::Number, standard, next.index()))
                        } else {
                            standard
                        };
                        let bound = Bound {
                            limits: vec![(comparison, standard)],
                            scale: Scale::Any,
                            wording: None,
                            token: at.index(),
                        };
                        found.push((
                            Rc::new(Phrase::Noun(Noun::new(
                                Determiner::Count(Rc::new(Phrase::Bound(bound))),
                                Rc::clone(&nominal),
                            ))),
                            end,
                        ));
                    }
                }
            }
        }
        for (count, end) in self.bound(at) {
            if matches!(&*count, Phrase::Bound(bound) if bound.scale == Scale::Any) {
                found.extend(self.with_counted_noun(count, end));
            }
        }
        found
    }

    /// The noun after a number or an amount: "3 claims", "25 days of leave", "30 days' notice".
    fn with_counted_noun(&mut self, count: Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let last = match &*count {
            Phrase::Bound(bound) => bound.limits.last().map(|it| &*it.1),
            other => Some(other),
        };
        let unit = match last {
            Some(Phrase::Literal(it)) if it.is_percentage && self.text(at) != "of" => true,
            Some(Phrase::Literal(it)) if !it.is_percentage => match &it.term {
                Term::Number(_, unit) => unit.is_some(),
                Term::Cell(cell) => matches!(cell.kind, acec_drs::CellKind::Measured(_)),
                _ => return Found::new(),
            },
            Some(Phrase::Variable(..)) => false,
            _ => return Found::new(),
        };
        if !unit {
            let is_one = matches!(last, Some(Phrase::Literal(it)) if it.term == Term::Number(1.into(), None));
            let is_cell =
                matches!(last, Some(Phrase::Literal(it)) if matches!(it.term, Term::Cell(_)));
            let number = if is_one || is_cell {
                Number::Either
            } else {
                Number::Plural
            };
            let cost = 4 * u16::from(self.unit(at).is_some() || self.text(at) == "times")
                + u16::from(is_cell);
            let is_told_apart = is_one
                && self.words[at.index()..]
                    .iter()
                    .any(|it| matches!(&*it.spelling, "another" | "different"));
            if is_told_apart && matches!(*count, Phrase::Literal(_)) {
                return self.determined(Determiner::A, Number::Singular, at);
            }
            let start = if matches!(self.text(at), "different" | "separate" | "distinct") {
                at.next()
            } else {
                at
            };
            let mut found = self.determined(
                Determiner::Count(Rc::clone(&count)),
                number,
                start.costing(cost),
            );
            // "5 rooms or more"
            for (counted, end) in found
                .clone()
                .into_iter()
                .filter(|_| matches!(*count, Phrase::Literal(_)))
            {
                let mut bound = Bound {
                    limits: vec![(Comparison::Equal, Rc::clone(&count))],
                    scale: Scale::Any,
                    wording: None,
                    token: count.token(),
                };
                let next = self.open_ended(&mut bound, end);
                let open = counted
                    .noun()
                    .filter(|_| next.index() > end.index())
                    .map(|it| Noun {
                        determiner: Determiner::Count(Rc::new(Phrase::Bound(bound))),
                        ..it.clone()
                    });
                found.extend(open.map(|it| (Rc::new(Phrase::Noun(it)), next.costing(1))));
            }
            // "At least 2 of its reviewers"
            let wholes = self
                .spelt(at, "of")
                .map_or(Found::new(), |start| self.noun_phrase(start));
            for (whole, end) in wholes {
                let noun = whole
                    .noun()
                    .filter(|it| it.is_definite() && it.nominal.number != Number::Singular);
                found.extend(noun.map(|it| {
                    (
                        Rc::new(Phrase::Noun(Noun {
                            determiner: Determiner::Count(Rc::clone(&count)),
                            ..it.clone()
                        })),
                        end,
                    )
                }));
            }
            return found;
        }
        let linked = self.spelt_any(at, &["of", "'s", "in"]);
        let cost = if linked.is_none() || self.text(at) == "in" {
            2
        } else {
            0
        };
        let mut nominals = self.nominals(linked.unwrap_or(at).costing(cost));
        nominals.retain(|it| {
            it.0.words
                .iter()
                .all(|it| !it.lemma.starts_with(char::is_uppercase))
                && it.0.head() != "age"
        });
        mapped(nominals, |nominal| {
            Phrase::Noun(Noun {
                amount: Some(Rc::clone(&count)),
                ..Noun::new(Determiner::A, nominal)
            })
        })
    }
}
