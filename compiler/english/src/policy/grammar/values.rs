//! Formulas, shares, caps, roundings and totals.

use std::rc::Rc;

use acec_drs::{Operator, Term, TotalKind};

use super::literals::whole_number;
use super::{Parser, Rule, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Calculation, Determiner, Nominal, Noun, Number, Phrase};
use crate::policy::words::classes::{MEASURES, MONEY};
use crate::token::TokenKind;

const ADDING: &[(&str, Operator)] = &[
    ("plus", Operator::Add),
    ("+", Operator::Add),
    ("increased by", Operator::Add),
    ("with an extra", Operator::Add),
    ("with an additional", Operator::Add),
    ("with a further", Operator::Add),
    ("with a surcharge of", Operator::Add),
    ("with a supplement of", Operator::Add),
    ("after deducting", Operator::Subtract),
    ("net of", Operator::Subtract),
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

const SCALINGS: &[(&str, (Operator, usize))] = &[
    ("doubled", (Operator::Multiply, 2)),
    ("tripled", (Operator::Multiply, 3)),
    ("halved", (Operator::Divide, 2)),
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
    ("and not more than", TotalKind::Minimum),
    ("and not less than", TotalKind::Maximum),
    ("and no less than", TotalKind::Maximum),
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
pub(super) fn ranges(phrase: &Phrase) -> bool {
    phrase.noun().is_some_and(|noun| {
        let is_all = matches!(noun.determiner, Determiner::Every);
        noun.nominal.number == Number::Plural
            || is_all && noun.nominal.number != Number::Singular
            || matches!(noun.determiner, Determiner::Any)
            || noun.owner.as_deref().is_some_and(ranges)
    })
}

/// "The sum of the prices" and "the total value of its contracts" as totals, and any other noun as it is.
pub(super) fn as_total(noun: Noun) -> Phrase {
    let (nominal, token) = (&noun.nominal, noun.nominal.token);
    let kind = nominal.words.first().and_then(|it| total_kind(&it.lemma));
    let Some((kind, owner)) = kind.zip(noun.owner.clone()).filter(|it| {
        noun.is_definite()
            && ranges(&it.1)
            && (nominal.words.len() > 1 || nominal.number != Number::Plural)
    }) else {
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
            let (mut found, mut pending) = (Found::new(), p.tiers(at));
if pending.is_empty() {
found = p.bound(at); found.extend(p.counted(at)); pending = p.sum(at);
}
            while let Some((value, end)) = pending.pop() {
                if value.may_be_value() && !matches!(&*value, Phrase::Tailed(_, tails) if !tails.iter().all(crate::policy::time_tails::is_period)) {
                    pending.extend(p.with_suffix(&value, end));
                }
                found.push((value, end));
            }
            found
        })
    }

    /// The value with a cap, a rounding, or an operation after a comma, which takes all of it.
    pub(super) fn with_suffix(&mut self, value: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let comma = self.spelt(at, ",");
        let (at, mut found) = (comma.unwrap_or(at), Found::new());
        let token = at.index();
        if let Some((kind, next)) = self
            .meaning(at, CAPS)
            .or_else(|| self.named_cap(at))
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
        } else if let Some(((operator, by), end)) = self.meaning(at, SCALINGS) {
            found.push((
                Phrase::calculation(operator, [Rc::clone(value), whole_number(by, token)], token),
                end,
            ));
        } else if let Some(next) = self
            .spelt_any(at, &["and then", "and", "then", "all"])
            .filter(|it| matches!(self.text(*it), "divided" | "multiplied"))
        {
            found.extend(self.continued(value, next, MULTIPLYING, Self::share));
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

    /// "With a minimum charge of"
    fn named_cap(&mut self, at: Cursor) -> Option<(TotalKind, Cursor)> {
        let start = self.spelt_any(at, &["with a", "subject to a", "up to a"])?;
        let (kind, noun) = self.meaning(
            start,
            &[
                ("minimum", TotalKind::Maximum),
                ("maximum", TotalKind::Minimum),
            ],
        )?;
        let next = MONEY.has(self.text(noun)).then(|| noun.next())?;
        Some((kind, self.spelt(next, "of")?))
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

    pub(super) fn product(&mut self, at: Cursor) -> Found<Phrase> {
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
        let further = ["a further", "an additional", "an extra", "another"];
        let further = self
            .spelt_any(next, &further)
            .filter(|it| operator == Operator::Add && self.starts_a_number(*it));
        let next = further.unwrap_or(next);
        // "Plus any vet costs"
        let any = self
            .spelt(next, "any")
            .filter(|_| matches!(operator, Operator::Add | Operator::Subtract));
        let next = any.unwrap_or(next);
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

    pub(super) fn primary(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Primary, at, |p, at| {
            let mut found = p.literal(at);
            if let Some(start) = p.spelt_any(at, &["a flat", "a fixed", "a one-off"]) {
                found.extend(
                    p.literal(start)
                        .into_iter()
                        .filter(|it| it.0.is_calculable()),
                );
            }
            if let Some(start) = p.spelt(at, "(") {
                for (value, end) in p.values(start, Self::operand) {
                    let described = p
                        .with_tails(&value, end)
                        .into_iter()
                        .filter(|_| matches!(*value, Phrase::Total(..)));
                    for (value, end) in Vec::from_iter(described.chain([(Rc::clone(&value), end)]))
                    {
                        found.extend(p.spelt(end, ")").map(|end| (value, end)));
                    }
                }
            }
            let mut functions = p.function(at);
            functions.extend(p.calendar(at));
            // "For a year" may also name any one period, so only the shorter units are sure to be spans.
            let is_span = !found.is_empty()
                && matches!(p.text(at), "a" | "an")
                && !matches!(p.text(at.next()), "year" | "quarter" | "month");
            let phrases = p
                .noun_phrase(at.costing(4 * u16::from(!functions.is_empty()) + u16::from(is_span)));
            found.extend(functions);
            for (phrase, end) in phrases {
                found.extend(p.with_its_time(&phrase, end));
                // "Its length in metres"
                if phrase
                    .noun()
                    .is_some_and(|it| it.is_definite() && MEASURES.has(it.nominal.head()))
                    && p.text(end) == "in"
                    && p.text(end.next()).ends_with('s')
                    && let Some((unit, next)) = p.unit(end.next())
                    && p.meaning(next, MULTIPLYING).is_some()
                {
                    let one = Phrase::literal(Term::Number(1.into(), Some(unit)), end.index());
                    found.push((
                        Phrase::calculation(
                            Operator::Divide,
                            [Rc::clone(&phrase), one],
                            end.index(),
                        ),
                        next,
                    ));
                }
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
        let span = self
            .spelt_any(
                name,
                &[
                    "number of whole",
                    "number of full",
                    "number of complete",
                    "number of completed",
                    "number of",
                ],
            )
            .and_then(|it| self.unit(it));
        let between = span
            .as_ref()
            .and_then(|it| self.spelt_any(it.1, &["between", "from"]));
        let difference = self.spelt_any(
            name,
            &[
                "difference between",
                "interval between",
                "gap between",
                "time between",
                "period between",
            ],
        );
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
                (_, [first, last], Some((unit, _)))
                    if between.is_some()
                        && let Some(operator) = super::calendar::counted_between(unit) =>
                {
                    apply(operator, [first, last].map(Rc::clone))
                }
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
    pub(super) fn exceeding(&mut self, at: Cursor, token: usize) -> Found<Phrase> {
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
                    operands = super::shared_words::with_shared_determiner(operands);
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
}
