//! Comparisons: "over $500", "18 or older", "more than 5 days after its due date".

use std::rc::Rc;

use acec_drs::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use acec_drs::{Operator, Term};

use super::literals::whole_number;
use super::{Choice, Form, Gapped, Parser, Rule};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Bound, Calculation, Determiner, Head, Number, Phrase, Predicate, Simple,
};
use crate::policy::words::Capital;
use crate::policy::words::classes::Scale;

pub(super) const COMPARATIVES: &[(&str, (Comparison, Scale))] = &[
    ("more", (Greater, Scale::Any)),
    ("greater", (Greater, Scale::Any)),
    ("higher", (Greater, Scale::Any)),
    ("larger", (Greater, Scale::Any)),
    ("bigger", (Greater, Scale::Any)),
    ("warmer", (Greater, Scale::Any)),
    ("hotter", (Greater, Scale::Any)),
    ("stronger", (Greater, Scale::Any)),
    ("louder", (Greater, Scale::Any)),
    ("thicker", (Greater, Scale::Any)),
    ("steeper", (Greater, Scale::Any)),
    ("further", (Greater, Scale::Any)),
    ("farther", (Greater, Scale::Any)),
    ("weaker", (Less, Scale::Any)),
    ("quieter", (Less, Scale::Any)),
    ("thinner", (Less, Scale::Any)),
    ("cooler", (Less, Scale::Any)),
    ("dearer", (Greater, Scale::Price)),
    ("shallower", (Less, Scale::Depth)),
    ("sooner", (Less, Scale::Time)),
    ("less", (Less, Scale::Any)),
    ("fewer", (Less, Scale::Any)),
    ("lower", (Less, Scale::Any)),
    ("smaller", (Less, Scale::Any)),
    ("colder", (Less, Scale::Any)),
    ("older", (Greater, Scale::Age)),
    ("younger", (Less, Scale::Age)),
    ("newer", (Less, Scale::Age)),
    ("longer", (Greater, Scale::Length)),
    ("shorter", (Less, Scale::Length)),
    ("heavier", (Greater, Scale::Weight)),
    ("lighter", (Less, Scale::Weight)),
    ("taller", (Greater, Scale::Height)),
    ("wider", (Greater, Scale::Width)),
    ("narrower", (Less, Scale::Width)),
    ("deeper", (Greater, Scale::Depth)),
    ("cheaper", (Less, Scale::Price)),
    ("faster", (Greater, Scale::Speed)),
    ("slower", (Less, Scale::Speed)),
    ("later", (Greater, Scale::Time)),
    ("earlier", (Less, Scale::Time)),
];

/// What must follow the words of a comparison.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standard {
    Any,
    /// The words are also a preposition.
    Number,
    Moment,
}

const COMPARISONS: &[(&str, (Comparison, Standard))] = &[
    ("at least as high as", (AtLeast, Standard::Any)),
    ("at least", (AtLeast, Standard::Any)),
    ("at most", (AtMost, Standard::Any)),
    ("at or above", (AtLeast, Standard::Any)),
    ("at or over", (AtLeast, Standard::Any)),
    ("at or below", (AtMost, Standard::Any)),
    ("to or below", (AtMost, Standard::Any)),
    ("to or above", (AtLeast, Standard::Any)),
    ("at or under", (AtMost, Standard::Any)),
    ("up to and including", (AtMost, Standard::Any)),
    ("up to", (AtMost, Standard::Any)),
    ("a maximum of", (AtMost, Standard::Number)),
    ("a minimum of", (AtLeast, Standard::Number)),
    ("exactly", (Equal, Standard::Any)),
    ("equal to or more than", (AtLeast, Standard::Any)),
    ("equal to or greater than", (AtLeast, Standard::Any)),
    ("equal to or less than", (AtMost, Standard::Any)),
    ("equal to", (Equal, Standard::Any)),
    ("the same as", (Equal, Standard::Any)),
    ("different from", (NotEqual, Standard::Any)),
    ("different to", (NotEqual, Standard::Any)),
    ("in excess of", (Greater, Standard::Any)),
    ("exceeding", (Greater, Standard::Any)),
    ("not exceeding", (AtMost, Standard::Any)),
    ("over the age of", (Greater, Standard::Number)),
    ("under the age of", (Less, Standard::Number)),
    ("over", (Greater, Standard::Number)),
    ("above", (Greater, Standard::Number)),
    ("beyond", (Greater, Standard::Number)),
    ("under", (Less, Standard::Number)),
    ("below", (Less, Standard::Number)),
    ("on or before", (AtMost, Standard::Moment)),
    ("on or after", (AtLeast, Standard::Moment)),
    ("at or before", (AtMost, Standard::Moment)),
    ("at or after", (AtLeast, Standard::Moment)),
    ("before", (Less, Standard::Moment)),
    ("prior to", (Less, Standard::Moment)),
    ("after", (Greater, Standard::Moment)),
    ("past", (Greater, Standard::Moment)),
    ("by", (AtMost, Standard::Moment)),
];

const SIGNS: &[(&str, Comparison)] = &[
    ("=", Equal),
    ("\\=", NotEqual),
    ("<", Less),
    (">", Greater),
    ("=<", AtMost),
    (">=", AtLeast),
];

/// Verbs that compare, in the singular, the past and the plural.
const VERBS: &[([&str; 3], Comparison)] = &[
    (["exceeds", "exceeded", "exceed"], Greater),
    (["equals", "equalled", "equal"], Equal),
    (["reaches", "reached", "reach"], AtLeast),
    (["tops", "topped", "top"], Greater),
    (["surpasses", "surpassed", "surpass"], Greater),
    (["falls short of", "fell short of", "fall short of"], Less),
    (
        ["meets or exceeds", "met or exceeded", "meet or exceed"],
        AtLeast,
    ),
    (
        [
            "reaches or exceeds",
            "reached or exceeded",
            "reach or exceed",
        ],
        AtLeast,
    ),
    (
        [
            "equals or exceeds",
            "equalled or exceeded",
            "equal or exceed",
        ],
        AtLeast,
    ),
    (
        [
            "matches or exceeds",
            "matched or exceeded",
            "match or exceed",
        ],
        AtLeast,
    ),
    (["differs from", "differed from", "differ from"], NotEqual),
];

fn or_equal(comparison: Comparison) -> Comparison {
    match comparison {
        Greater => AtLeast,
        Less => AtMost,
        other => other,
    }
}

fn single(comparison: Comparison, standard: Rc<Phrase>, scale: Scale, token: usize) -> Bound {
    // "More than 5 days before D" is a day that is earlier still.
    let (comparison, scale) = match &*standard {
        Phrase::Calculation(it)
            if it.is_moment && scale != Scale::Time && it.operator == Operator::Subtract =>
        {
            (mirrored(comparison), Scale::Time)
        }
        Phrase::Calculation(it) if it.is_moment => (comparison, Scale::Time),
        Phrase::Calculation(it)
            if it.operator == Operator::Subtract
                && it.operands[1].token() < it.token
                && it.token < it.operands[0].token() =>
        {
            (mirrored(comparison), scale)
        }
        _ => (comparison, scale),
    };
    Bound {
        limits: vec![(comparison, standard)],
        scale,
        wording: None,
        token,
    }
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Greater => Less,
        Less => Greater,
        AtLeast => AtMost,
        AtMost => AtLeast,
        other => other,
    }
}

type Bounds = Vec<(Bound, Cursor)>;

impl Parser<'_> {
    pub(super) fn bound(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Bound, at, |p, at| {
            let mut found = p.range(at);
            for (first, end) in p.limit(at) {
                let link = p.past(end, ",");
                let seconds = p
                    .spelt_any(link, &["but", "and"])
                    .filter(|_| !first.counts_things())
                    .map_or(Bounds::new(), |next| p.limit(next));
                for (second, end) in seconds {
                    let limits = [first.limits.clone(), second.limits].concat();
                    found.push((
                        Bound {
                            limits,
                            ..first.clone()
                        },
                        end.choosing(Choice::Joins(7, at.index())),
                    ));
                }
                found.push((first, end));
            }
            Vec::from_iter(
                found
                    .into_iter()
                    .map(|(bound, end)| (Rc::new(Phrase::Bound(bound)), end)),
            )
        })
    }

    fn limit(&mut self, at: Cursor) -> Bounds {
        let token = at.index();
        if let Some(((comparison, standard), next)) = self.meaning(at, COMPARISONS) {
            let scale = match standard {
                Standard::Moment => Scale::Time,
                _ if next.index() > token + 3 && self.text(at.next().next()) == "age" => Scale::Age,
                _ => Scale::Any,
            };
            let is_age = scale == Scale::Age;
            let mut standards = match standard {
                _ if is_age => self.literal(next),
                Standard::Moment if self.text(at) != "by" => self.moments(next),
                _ => self.standards(next, matches!(comparison, Equal | NotEqual)),
            };

            standards.retain(|(it, _)| match standard {
                Standard::Any => true,
                Standard::Number => self.starts_a_number(next),
                Standard::Moment => it.is_moment(),
            });
            let wording = (self.text(at) == "past").then(|| Head::Adjective("past".into()));
            let bound = |(it, end)| {
                (
                    Bound {
                        wording: wording.clone(),
                        ..single(comparison, it, scale, token)
                    },
                    end,
                )
            };
            return standards.into_iter().map(bound).collect();
        }
        let negation = self.spelt_any(at, &["no", "not"]);
        let word = negation.unwrap_or(at);
        let Some(((comparison, scale), next)) = self.meaning(word, COMPARATIVES) else {
            return self.open_limit(at);
        };
        let Some(next) = self.spelt(next, "than") else {
            return Bounds::new();
        };
        let equal = self.spelt(next, "or equal to");
        let comparison = match (negation, equal) {
            (Some(_), _) => or_equal(mirrored(comparison)),
            (None, Some(_)) => or_equal(comparison),
            (None, None) => comparison,
        };
        let wording = Some(Head::Adjective(format!("{}-than", self.text(word)).into()))
            .filter(|_| negation.is_none());
        let bound = |(it, end)| {
            (
                Bound {
                    wording: wording.clone(),
                    ..single(comparison, it, scale, token)
                },
                end,
            )
        };
        let mut standards = self.standards(equal.unwrap_or(next), true);
        standards.retain(|it| !matches!(*it.0, Phrase::Joined(..)));
        standards.into_iter().map(bound).collect()
    }

    /// What can be compared with. A name or any noun phrase can be, if `takes_things`.
    fn standards(&mut self, at: Cursor, takes_things: bool) -> Found<Phrase> {
        let mut found = self.sum(at);
        found.retain(|(it, _)| match it.noun() {
            Some(noun) if matches!(noun.determiner, Determiner::Bare) || noun.amount.is_some() => {
                false
            }
            _ => takes_things || it.may_be_value(),
        });
        // "At least 3 claims" counts claims, unless a value is wanted.
        for (standard, end) in &mut found {
            *end = end.costing(u16::from(matches!(standard.noun(), Some(it) if matches!(it.determiner, Determiner::Count(_) | Determiner::A))));
        }
        found
    }

    /// "$200 or more", "18 and over", "12 or more months"
    fn open_limit(&mut self, at: Cursor) -> Bounds {
        let mut found = Bounds::new();
        if !self.starts_a_number(at) && !matches!(self.text(at), "today" | "tomorrow" | "yesterday")
        {
            return found;
        }
        for (value, end) in self.values(at, Self::share) {
            let mut bound = Bound {
                limits: vec![(Equal, Rc::clone(&value))],
                scale: Scale::Any,
                wording: None,
                token: at.index(),
            };
            let mut next = self.open_ended(&mut bound, end);
            if next.index() == end.index() {
                continue;
            }
            if let Phrase::Literal(literal) = &*value
                && let (Term::Number(number, None), Some((unit, end))) =
                    (&literal.term, self.unit(next))
            {
                bound.limits[0].1 =
                    Phrase::literal(Term::Number(number.clone(), Some(unit)), literal.token);
                next = end;
            }
            let (comparison, value) = bound.limits.remove(0);
            found.push((single(comparison, value, bound.scale, at.index()), next));
        }
        found
    }

    /// Whether this is the last word of "6 or higher". What is "B or higher" no policy says.
    pub(super) fn ends_a_bound(&self, at: Cursor) -> bool {
        let compares = |word: &str| {
            COMPARATIVES.iter().any(|it| it.0 == word)
                || matches!(word, "better" | "worse" | "equivalent" | "similar")
        };
        let Some([before, or]) = self
            .words
            .get(at.index().saturating_sub(2)..at.index())
            .and_then(|it| it.first_chunk::<2>())
        else {
            return false;
        };
        let is_quality = before.capital == Capital::None
            && before.senses.adjective.is_some()
            && !before.senses.is_noun();
        let is_graded = self.text(at) == "senior" && before.capital == Capital::Name;
        &*or.spelling == "or"
            && (compares(self.text(at)) || is_graded)
            && !is_quality
            && self.text(at.next()) != "than"
    }

    /// Reads "or more" and the like after an exact value, and makes the bound say so.
    pub(super) fn open_ended(&mut self, bound: &mut Bound, at: Cursor) -> Cursor {
        let Some(next) = self
            .spelt_any(at, &["or", "and"])
            .filter(|_| matches!(bound.limits[..], [(Equal, _)]))
        else {
            return at;
        };
        let plain = [
            ("over", Greater),
            ("above", Greater),
            ("up", Greater),
            ("after", Greater),
            ("under", Less),
            ("below", Less),
            ("before", Less),
        ];
        let plain = self
            .meaning(next, &plain)
            .map(|(it, end)| ((it, Scale::Any), end));
        match plain.or_else(|| self.meaning(next, COMPARATIVES)) {
            Some(((comparison, scale), end))
                if self.text(end) != "than" && !self.starts_a_number(end) =>
            {
                bound.limits[0].0 = or_equal(comparison);
                bound.scale = if scale == Scale::Any {
                    bound.scale
                } else {
                    scale
                };
                end
            }
            _ => at,
        }
    }

    /// "Between 13 and 17", "from 5 to 10", "within 30 days of its start", "in the past"
    fn range(&mut self, at: Cursor) -> Bounds {
        let (token, mut found) = (at.index(), Bounds::new());
        let between = |low: Rc<Phrase>, high: Rc<Phrase>, is_time: bool| {
            let scale = if is_time || low.is_moment() && low.is_calculable() {
                Scale::Time
            } else {
                Scale::Any
            };
            Bound {
                limits: vec![(AtLeast, with_unit_of(low, &high)), (AtMost, high)],
                scale,
                wording: None,
                token,
            }
        };
        let before = token
            .checked_sub(1)
            .map_or("", |it| &self.words[it].spelling);
        let follows_a_moment = before == "is" || crate::policy::words::classes::MOMENTS.has(before);
        let today = || Phrase::literal(Term::Today, token);
        let moved = |operator, from: &Rc<Phrase>, span: &Rc<Phrase>| {
            let operands = [Rc::clone(from), Rc::clone(span)];
            Rc::new(Phrase::Calculation(Calculation {
                operator,
                operands,
                is_sign: false,
                is_moment: true,
                token,
            }))
        };
        if let Some((link, start)) = self.meaning(at, &[("between", "and"), ("from", "to")]) {
            for (low, end) in self.values(start, Self::sum) {
                let Some(next) = self.spelt(end, link) else {
                    continue;
                };
                for (high, end) in self.values(next, Self::sum) {
                    let is_time = low.is_moment()
                        && high.is_moment()
                        && !matches!(*low, Phrase::Variable(..));
                    let end = self
                        .spelt_any(
                            end,
                            &["inclusive", ", inclusive ,", ", inclusive", "( inclusive )"],
                        )
                        .unwrap_or(end);
                    // "From 2020-01-01 to 2020-06-30" is a period, and "from its origin to its end" a way.
                    found.extend(
                        (link == "and" || low.is_calculable() && (!is_time || follows_a_moment))
                            .then(|| (between(Rc::clone(&low), high, is_time), end)),
                    );
                }
            }
        }
        let recent = [
            "in the last",
            "in the past",
            "within the last",
            "within the past",
            "in the previous",
        ];
        if let Some(start) = self
            .spelt_any(at, &recent)
            .filter(|it| !self.is_ranged_over(*it))
        {
            let spans = self.spans(start).into_iter();
            found.extend(spans.map(|(span, end)| {
                (
                    between(moved(Operator::Subtract, &today(), &span), today(), true),
                    end,
                )
            }));
        } else if let Some(start) = self.spelt_any(at, &["in the next", "within the next"]) {
            let spans = self.spans(start).into_iter();
            found.extend(spans.map(|(span, end)| {
                (
                    between(today(), moved(Operator::Add, &today(), &span), true),
                    end,
                )
            }));
        } else if let Some(start) = self.spelt_any(
            at,
            &[
                "within the first",
                "in the first",
                "for the first",
                "during the first",
            ],
        ) {
            for (span, end) in self.spans(start) {
                let moments = self
                    .spelt_any(end, &["after", "from", "of", "following"])
                    .map_or(Found::new(), |it| self.moments(it));
                found.extend(moments.into_iter().map(|(from, end)| {
                    (
                        between(Rc::clone(&from), moved(Operator::Add, &from, &span), true),
                        end,
                    )
                }));
            }
        } else if let Some(start) = self.spelt(at, "within") {
            for (span, end) in self.spans(start) {
                let sides = [
                    ("of", (true, true)),
                    ("after", (false, true)),
                    ("from", (false, true)),
                    ("before", (true, false)),
                ];
                let Some(((before, after), next)) = self.meaning(end, &sides) else {
                    continue;
                };
                for (from, end) in self.moments(next) {
                    let side = |is_moved, operator| {
                        if is_moved {
                            moved(operator, &from, &span)
                        } else {
                            Rc::clone(&from)
                        }
                    };
                    found.push((
                        between(
                            side(before, Operator::Subtract),
                            side(after, Operator::Add),
                            true,
                        ),
                        end,
                    ));
                }
            }
        }
        if let Some((comparison, end)) =
            self.meaning(at, &[("in the past", Less), ("in the future", Greater)])
        {
            found.push((single(comparison, today(), Scale::Time, token), end));
        }
        found
    }

    /// "18 to 70"
    pub(super) fn bare_range(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = Found::new();
        for (low, end) in self
            .literal(at)
            .into_iter()
            .filter(|it| it.0.is_calculable())
        {
            let Some(next) = self.spelt(end, "to") else {
                continue;
            };
            for (high, end) in self.literal(next) {
                let limits = vec![
                    (AtLeast, with_unit_of(Rc::clone(&low), &high)),
                    (AtMost, high),
                ];
                let bound = Bound {
                    limits,
                    scale: Scale::Any,
                    wording: None,
                    token: at.index(),
                };
                found.push((
                    Rc::new(Phrase::Bound(bound)),
                    self.spelt_any(end, &["inclusive", ", inclusive ,"])
                        .unwrap_or(end),
                ));
            }
        }
        found
    }

    /// A length of time, where "the last year" is one year.
    pub(super) fn spans(&mut self, at: Cursor) -> Found<Phrase> {
        let mut found = self.literal(at);
        found.retain(|(it, _)| matches!(&**it, Phrase::Literal(it) if matches!(it.term, Term::Number(_, Some(_)))));
        found.extend(self.unit(at).map(|(unit, end)| {
            (
                Phrase::literal(Term::Number(1.into(), Some(unit)), at.index()),
                end,
            )
        }));
        found
    }

    /// "Twice", "more than once"
    pub(super) fn frequency(&mut self, at: Cursor) -> Option<(Rc<Phrase>, Cursor)> {
        let bounds = [
            ("at least", AtLeast),
            ("more than", Greater),
            ("at most", AtMost),
            ("no more than", AtMost),
            ("exactly", Equal),
        ];
        let bound = self.meaning(at, &bounds);
        let (times, end) =
            self.meaning(bound.map_or(at, |it| it.1), &[("once", 1), ("twice", 2)])?;
        let times = whole_number(times, at.index());
        let mut open = single(Equal, Rc::clone(&times), Scale::Any, at.index());
        let next = self.open_ended(&mut open, end);
        Some(match bound {
            None if next.index() > end.index() => (Rc::new(Phrase::Bound(open)), next),
            Some((comparison, _)) => (
                Rc::new(Phrase::Bound(single(
                    comparison,
                    times,
                    Scale::Any,
                    at.index(),
                ))),
                end,
            ),
            None => (times, end.costing(1)),
        })
    }

    /// "Exceeds $5,000", "exceeds its budget by more than 10%", ">= 18"
    pub(super) fn comparing_verb(&mut self, at: Cursor, form: Form) -> Found<Predicate> {
        let forms = match form {
            Form::Finite(Number::Singular) => 0..2,
            Form::Finite(Number::Either) => 0..3,
            Form::Finite(Number::Plural) => 1..3,
            Form::Base => 2..3,
            Form::Participle => 1..2,
            Form::Gerund => return Found::new(),
        };
        let (token, at) = (at.index(), at.choosing(Choice::Verb));
        let verb = VERBS.iter().rev().find_map(|(words, it)| {
            Some((
                *it,
                Some(words[2]),
                self.spelt_any(at, &words[forms.clone()])?,
            ))
        });
        let Some((comparison, verb, next)) =
            verb.or_else(|| self.meaning(at, SIGNS).map(|(it, end)| (it, None, end)))
        else {
            return Found::new();
        };
        let mut found = Found::new();
        if let Some(start) = self
            .spelt(next, "the age of")
            .filter(|_| verb == Some("reach"))
        {
            for (age, end) in self.literal(start) {
                let bound = Rc::new(Phrase::Bound(single(AtLeast, age, Scale::Age, token)));
                self.finish(
                    &Simple::new(Head::Is, token),
                    &[bound],
                    end,
                    Gapped::No,
                    &mut found,
                );
            }
            return found;
        }
        let standards = if comparison == Equal {
            self.values(next, Self::operand)
                .into_iter()
                .chain(self.standards(next, true))
                .collect()
        } else {
            self.standards(next, true)
        };
        for (standard, end) in standards {
            let wording = verb
                .filter(|it| matches!(*it, "exceed" | "reach"))
                .map(|it| Head::Verb(it.into()));
            let mut bounds = vec![(
                Bound {
                    wording,
                    ..single(comparison, Rc::clone(&standard), Scale::Any, token)
                },
                end,
            )];
            if let Some(start) = self
                .spelt(end, "by")
                .filter(|_| matches!(comparison, Greater | Less))
            {
                let margins = self.values(start, Self::operand).into_iter();
                bounds.extend(
                    margins.map(|(margin, end)| {
                        (with_margin(comparison, &standard, margin, token), end)
                    }),
                );
            }
            for (bound, end) in bounds {
                let object = match &bound.limits[..] {
                    [(Equal, value)] => Rc::clone(value),
                    _ => Rc::new(Phrase::Bound(bound)),
                };
                let mut whole = Found::new();
                self.finish(
                    &Simple::new(Head::Is, token),
                    &[object],
                    end,
                    Gapped::No,
                    &mut whole,
                );
                whole.retain(|(it, _)| !matches!(&**it, Predicate::Simple(it) if it.tails.iter().any(is_margin)));
                found.extend(whole);
            }
        }
        found
    }
}

fn is_margin(tail: &crate::policy::syntax::Tail) -> bool {
    matches!(tail, crate::policy::syntax::Tail::Prepositional { preposition, .. } if &**preposition == "by")
}

/// The bound of "exceeds its budget by more than 10%".
fn with_margin(side: Comparison, standard: &Rc<Phrase>, margin: Rc<Phrase>, token: usize) -> Bound {
    let limits = match &*margin {
        Phrase::Bound(bound) => bound.limits.clone(),
        _ => vec![(AtLeast, margin)],
    };
    let raised = |(comparison, by)| {
        let (comparison, operator) = match side {
            Greater => (comparison, Operator::Add),
            _ => (mirrored(comparison), Operator::Subtract),
        };
        (
            comparison,
            Phrase::calculation(operator, [Rc::clone(standard), by], token),
        )
    };
    let limits = [(side, Rc::clone(standard))]
        .into_iter()
        .chain(limits.into_iter().map(raised));
    Bound {
        limits: limits.collect(),
        scale: Scale::Any,
        wording: None,
        token,
    }
}

/// The lower end of "between 5 and 10 kg", with the unit that only the upper end spells.
fn with_unit_of(low: Rc<Phrase>, high: &Phrase) -> Rc<Phrase> {
    let unit = match high {
        Phrase::Literal(high) => match &high.term {
            Term::Number(_, unit) => unit.clone(),
            _ => None,
        },
        _ => None,
    };
    match &*low {
        Phrase::Literal(it)
            if unit.is_some()
                && let Term::Number(number, None) = &it.term =>
        {
            Phrase::literal(Term::Number(number.clone(), unit), it.token)
        }
        _ => low,
    }
}
