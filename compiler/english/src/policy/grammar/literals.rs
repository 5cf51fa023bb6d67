//! Numbers, amounts, dates, times, quoted text and cells.

use std::rc::Rc;

use acec_drs::{Cell, CellKind, Number, Operator, Symbol, Term};
use acec_stdlib::units::CLOCK;

use super::{Parser, Rule};
use crate::lexicon::Kind;
use crate::parser::{Cursor, Found, TokenClass};
use crate::policy::calendar::MONTHS;
use crate::policy::syntax::{Literal, Phrase};
use crate::policy::words::Capital;
use crate::policy::words::classes::number_in_words;
use crate::token::TokenKind;

/// The decimal with its point moved to the right, or to the left if `places` is negative.
fn shifted(decimal: &str, places: isize) -> Option<Number> {
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    let zeros = "0".repeat(places.unsigned_abs());
    let digits = format!("{zeros}{whole}{fraction}{zeros}");
    let (whole, fraction) =
        digits.split_at((zeros.len() + whole.len()).checked_add_signed(places)?);
    match fraction.trim_end_matches('0') {
        "" => Number::parse(&format!("0{whole}")),
        fraction => Number::parse(&format!("0{whole}.{fraction}")),
    }
}

pub(super) fn whole_number(number: usize, token: usize) -> Rc<Phrase> {
    Phrase::literal(Term::Number(number.into(), None), token)
}

impl Parser<'_> {
    pub(super) fn starts_a_number(&self, at: Cursor) -> bool {
        self.token(at.index())
            .is_some_and(|token| match token.kind {
                TokenKind::Number
                | TokenKind::NumberOrClause
                | TokenKind::Percentage
                | TokenKind::Money(_) => true,
                TokenKind::Cell | TokenKind::Date | TokenKind::Time => true,
                TokenKind::Word => {
                    number_in_words(&token.text).is_some()
                        || matches!(&*token.text, "half" | "twice" | "double")
                        || matches!(&*token.text, "a" | "an")
                            && self.written(at.next()).is_some_and(|it| {
                                it.senses.unit.is_some() || &*it.spelling == "fortnight"
                            })
                }
                _ => &*token.text == "-",
            })
    }

    pub(super) fn literal(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Literal, at, |p, at| {
            let classes = [
                TokenClass::Number,
                TokenClass::Money,
                TokenClass::Percentage,
                TokenClass::Date,
                TokenClass::String,
            ];
            let Some(token) = classes.map(|class| p.want_value(at, class))[0] else {
                return Found::new();
            };
            let plain = |term| (Phrase::literal(term, at.index()), at.next());
            let cell = |kind| {
                Term::Cell(Cell {
                    pattern: token.text.clone(),
                    kind,
                })
            };
            if let Some((term, end)) = p.instant(at).or_else(|| p.date(at)).or_else(|| p.time(at)) {
                return vec![(Phrase::literal(term, at.index()), end)];
            }
            match token.kind {
                TokenKind::String => vec![plain(Term::quoted(&token.text))],
                TokenKind::StringCell => vec![plain(cell(CellKind::Quoted))],
                TokenKind::Cell => {
                    let measured = p.unit(at.next()).map(|(unit, end)| {
                        (
                            Phrase::literal(cell(CellKind::Measured(unit)), at.index()),
                            end,
                        )
                    });
                    measured
                        .into_iter()
                        .chain([plain(cell(CellKind::Value))])
                        .collect()
                }
                TokenKind::Code => vec![plain(Term::Named(token.text.clone()))],
                TokenKind::Number
                    if token.text.len() > 1
                        && token.text.starts_with('0')
                        && !token.text.contains('.') =>
                {
                    vec![plain(Term::Named(token.text.clone()))]
                }
                TokenKind::Word if &*token.text == "a" && p.text(at.next()) == "fortnight" => {
                    vec![(
                        Phrase::literal(Term::Number(2.into(), Some("week".into())), at.index()),
                        at.next().next(),
                    )]
                }
                TokenKind::Word
                    if &*token.text == "half" && matches!(p.text(at.next()), "a" | "an") =>
                {
                    let half = |(unit, end)| {
                        Some((
                            Phrase::literal(
                                Term::Number(Number::parse("0.5")?, Some(unit)),
                                at.index(),
                            ),
                            end,
                        ))
                    };
                    Vec::from_iter(p.unit(at.next().next()).and_then(half))
                }
                TokenKind::Word if matches!(&*token.text, "a" | "an") => {
                    let one = |(unit, end): (Symbol, Cursor)| {
                        (
                            Phrase::literal(Term::Number(1.into(), Some(unit)), at.index()),
                            end,
                        )
                    };
                    let measured = p
                        .unit(at.next())
                        .filter(|it| acec_stdlib::units::find(&it.0).is_some());
                    // "A day" is a thing unless it is compared with, or stands before "old" or "after".
                    let before = at
                        .index()
                        .checked_sub(1)
                        .map_or("", |it| &p.words[it].spelling);
                    let is_measure = |it: &(Symbol, Cursor)| {
                        matches!(
                            before,
                            "than" | "least" | "most" | "over" | "under" | "within" | "for" | "by"
                        ) || matches!(p.text(it.1), "old" | "ago" | "after" | "before" | "of")
                    };
                    Vec::from_iter(measured.filter(is_measure).map(one))
                }
                _ => p.numeric(at),
            }
        })
    }

    fn numeric(&mut self, start: Cursor) -> Found<Phrase> {
        let minus = self
            .spelt_any(start, &["-", "minus"])
            .filter(|it| self.starts_a_number(*it));
        let at = minus.map_or(start, |it| it.costing(1));
        let Some(token) = self.token(at.index()) else {
            return Found::new();
        };
        let (digits, currency) = match token.kind {
            TokenKind::Number | TokenKind::NumberOrClause | TokenKind::Percentage => {
                (token.text.to_string(), None)
            }
            TokenKind::Money(code) => (token.text.to_string(), Some(Symbol::from(code))),
            TokenKind::Word => match number_in_words(&token.text) {
                Some(number) => (number.to_string(), None),
                None => return Found::new(),
            },
            _ => return Found::new(),
        };
        let scales = [
            ("hundred", 2),
            ("thousand", 3),
            ("million", 6),
            ("billion", 9),
            ("percent", -2),
            ("per cent", -2),
        ];
        let (places, end) = self.meaning(at.next(), &scales).unwrap_or((0, at.next()));
        let cents = self.meaning(
            end,
            &[
                ("cents", "USD"),
                ("cent", "USD"),
                ("pence", "GBP"),
                ("p", "GBP"),
            ],
        );
        let (places, currency, end) = cents.map_or((places, currency, end), |(code, end)| {
            (places - 2, Some(code.into()), end)
        });
        let is_percentage = token.kind == TokenKind::Percentage || places < 0 && currency.is_none();
        let number = shifted(&digits, places).and_then(|it| {
            if minus.is_some() {
                Number::parse(&format!("-{}", it.as_str()))
            } else {
                Some(it)
            }
        });
        let Some(number) = number else {
            return Found::new();
        };
        let literal = |unit| {
            Rc::new(Phrase::Literal(Literal {
                term: Term::Number(number.clone(), unit),
                is_percentage,
                token: at.index(),
            }))
        };
        let measured = self
            .unit(end)
            .filter(|_| currency.is_none() && !is_percentage);
        let mut found = Vec::from_iter(measured.map(|(unit, end)| (literal(Some(unit)), end)));
        found.push((literal(currency), end));
        found
    }

    /// A unit of measure. "Working days" and "square metres" are units of their own.
    pub(super) fn unit(&mut self, at: Cursor) -> Option<(Symbol, Cursor)> {
        self.want_word(at, Kind::UnitPlural)?;
        if let Some(weekdays) = self.weekdays(at) {
            return Some(weekdays);
        }
        let spelt_apart = [
            ("km / h", "kph"),
            ("degrees Celsius", "°C"),
            ("degrees C", "°C"),
            ("degrees Fahrenheit", "°F"),
            ("degrees F", "°F"),
        ];
        if let Some((unit, end)) = self.meaning(at, &spelt_apart) {
            return Some((unit.into(), end));
        }
        let word = self.text(at);
        let is_qualified = matches!(
            word,
            "working" | "business" | "square" | "cubic" | "calendar"
        );
        let at = if is_qualified { at.next() } else { at };
        let written = self
            .written(at)
            .filter(|it| it.capital != Capital::Variable)?;
        let unit = written.senses.unit.as_ref().filter(|_| {
            written.capital == Capital::None
                || !written.spelling.ends_with(char::is_lowercase)
                || written.spelling.len() < 4
        })?;
        let unit = if is_qualified && word != "calendar" {
            format!("{word}-{unit}").into()
        } else {
            unit.clone()
        };
        Some((unit, at.next()))
    }

    /// "2031-03-10", "10 March 2031", "March 10, 2031", "today"
    pub(super) fn date(&mut self, at: Cursor) -> Option<(Term, Cursor)> {
        let token = self.token(at.index())?;
        if token.kind == TokenKind::Date {
            let date: jiff::civil::Date = token.text.parse().ok()?;
            return Some((Term::Date(date.to_string().into()), at.next()));
        }
        if let Some(end) = self.spelt_any(at, &["today 's date", "today", "the current date"]) {
            return Some((Term::Today, end));
        }
        if let Some((operator, end)) = self.meaning(
            at,
            &[
                ("tomorrow", Operator::Add),
                ("yesterday", Operator::Subtract),
            ],
        ) {
            let day = Term::Number(1.into(), Some("day".into()));
            return Some((
                Term::Expression(operator, Term::Today.into(), day.into()),
                end,
            ));
        }
        let month = |p: &Self, at: Cursor| {
            Some(
                MONTHS
                    .words()
                    .position(|it| p.written(at).is_some_and(|word| *word.spelling == *it))?
                    as i8
                    + 1,
            )
        };
        let day = |p: &Self, at: Cursor| {
            let is_ordinal = matches!(p.text(at.next()), "st" | "nd" | "rd" | "th");
            Some((
                p.text(at).parse::<i8>().ok()?,
                if is_ordinal {
                    at.next().next()
                } else {
                    at.next()
                },
            ))
        };
        let (month, day, end) = match month(self, at) {
            Some(month) => day(self, at.next()).map(|(day, end)| (month, day, end))?,
            None => {
                day(self, at).and_then(|(day, end)| Some((month(self, end)?, day, end.next())))?
            }
        };
        let end = if self.text(end) == "," {
            end.next()
        } else {
            end
        };
        let year = Some(self.text(end))
            .filter(|it| it.len() == 4)?
            .parse()
            .ok()?;
        let date = jiff::civil::Date::new(year, month, day).ok()?;
        Some((Term::Date(date.to_string().into()), end.next()))
    }

    /// "22:00", "9 am", "noon"
    fn time(&mut self, at: Cursor) -> Option<(Term, Cursor)> {
        let token = self.token(at.index())?;
        let half = match self.text(at.next()) {
            "am" | "AM" => Some(0),
            "pm" | "PM" => Some(12),
            _ => None,
        };
        let text = match token.kind {
            TokenKind::Word if matches!(&*token.text, "noon" | "midday") => "12",
            TokenKind::Number if half.is_some() => &token.text,
            TokenKind::Time => &token.text,
            _ => return None,
        };
        let mut parts = text.split(':').map(str::parse::<usize>);
        let hour = parts
            .next()?
            .ok()
            .filter(|it| half.is_none() || (1..=12).contains(it))?;
        let hour = half.map_or(hour, |half| hour % 12 + half);
        let [minute, second] =
            [parts.next(), parts.next()].map(|it| it.and_then(Result::ok).unwrap_or(0));
        let end = if half.is_some() {
            at.next().next()
        } else {
            at.next()
        };
        Some((
            Term::Number(
                (hour * 3600 + minute * 60 + second).into(),
                Some(CLOCK.into()),
            ),
            end,
        ))
    }
}
