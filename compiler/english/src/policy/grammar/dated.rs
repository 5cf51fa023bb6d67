//! The days of which a whole sentence speaks: "From 2015-01-01, …", "… on 2014-06-01?"

use std::rc::Rc;

use acec_drs::{Cell, CellKind, Number, Term};

use super::Parser;
use crate::parser::{Cursor, Found};
use crate::policy::calendar::{Dated, Days, MONTHS, date, extent};
use crate::policy::syntax::Sentence;
use crate::token::TokenKind;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    First,
    Last,
    DayAfter,
    DayBefore,
}

const STARTS: &[(&str, Edge)] = &[
    ("from and including", Edge::First),
    ("from", Edge::First),
    ("as from", Edge::First),
    ("with effect from", Edge::First),
    ("effective from", Edge::First),
    ("effective", Edge::First),
    ("starting on", Edge::First),
    ("starting from", Edge::First),
    ("starting", Edge::First),
    ("beginning on", Edge::First),
    ("on and after", Edge::First),
    ("on or after", Edge::First),
    ("since", Edge::First),
    ("between", Edge::First),
    ("after", Edge::DayAfter),
];

const ENDS: &[(&str, Edge)] = &[
    ("until", Edge::Last),
    ("up to and including", Edge::Last),
    ("up to", Edge::Last),
    ("through", Edge::Last),
    ("on or before", Edge::Last),
    ("on and before", Edge::Last),
    ("before", Edge::DayBefore),
];

fn dated(days: &Days, sentence: Rc<Sentence>, as_the_verbs: Option<Rc<Sentence>>) -> Rc<Sentence> {
    let days = days.clone();
    Rc::new(Sentence::Dated(Dated {
        days,
        sentence,
        as_the_verbs,
    }))
}

impl Parser<'_> {
    /// Adds the readings with days in front or at the end to those with none.
    pub(super) fn with_days(&mut self, at: Cursor, mut found: Found<Sentence>) -> Found<Sentence> {
        let is_question = self.words.last().is_some_and(|it| &*it.spelling == "?");
        let read = if is_question {
            Self::day_asked
        } else {
            Self::span
        };
        if let Some((days, end)) = read(self, at) {
            let start = self.past(end, ",");
            let rest = self.sentence(start).into_iter();
            let rest = rest.filter(|it| !matches!(*it.0, Sentence::Dated(_)));
            found.extend(rest.map(|(it, end)| (dated(&days, it, None), end)));
            return found;
        }
        if !self
            .words
            .iter()
            .any(|it| is_question && matches!(&*it.spelling, "on" | "as") || &*it.spelling == ",")
        {
            return found;
        }
        if !is_question {
            for (statement, end) in self.statement(at) {
                let days = self.spelt(end, ",").and_then(|it| self.span(it));
                let Some((days, end)) = days else { continue };
                let sentence = dated(&days, Rc::new(Sentence::Statement(statement)), None);
                found.extend(self.spelt(end, ".").map(|end| (sentence, end)));
            }
            return found;
        }
        let whole = found
            .iter()
            .min_by_key(|it| it.1.cost)
            .map(|it| Rc::clone(&it.0));
        let mut asked = Found::new();
        for (question, start) in self.question(at) {
            let start = self.past(start, ",");
            let Some((days, end)) = self.day_asked(start) else {
                continue;
            };
            let whole = whole.clone().filter(|_| self.text(start) == "on");
            let sentence = dated(&days, Rc::new(Sentence::Question(question)), whole);
            asked.extend(self.spelt(end, "?").map(|end| (sentence, end)));
        }
        if asked.is_empty() { found } else { asked }
    }

    fn day_asked(&mut self, at: Cursor) -> Option<(Days, Cursor)> {
        let start = self.spelt_any(at, &["on", "as of", "as at"])?;
        let (day, end) = self.date(start)?;
        let (first, last) = (Some(day.clone()), Some(day));
        Some((
            Days {
                first,
                last,
                period: None,
            },
            end,
        ))
    }

    /// "From 2015-01-01 until 2016-06-30", "in 2017"
    fn span(&mut self, at: Cursor) -> Option<(Days, Cursor)> {
        if let Some(start) = self.spelt_any(at, &["in", "for", "during"]) {
            let (period, end) = self.period_written_out(start)?;
            let (first, last) = extent(&period)?;
            let (first, last, period) = (Some(date(first)), Some(date(last)), Some(period));
            return Some((
                Days {
                    first,
                    last,
                    period,
                },
                end,
            ));
        }
        let (mut days, mut end) = (Days::default(), at);
        if let Some((edge, start)) = self.meaning(at, STARTS) {
            let (first, after) = self.edge(edge, start)?;
            (days.first, end) = (
                Some(first),
                self.spelt_any(after, &["onwards", "onward"])
                    .unwrap_or(after),
            );
        }
        let is_between = self.text(at) == "between";
        let link = self.spelt(end, if is_between { "and" } else { "to" });
        let link = link
            .filter(|_| days.first.is_some())
            .map(|it| (Edge::Last, it));
        let next = self
            .spelt_any(end, &["and", "but"])
            .filter(|_| days.first.is_some());
        match link.or_else(|| self.meaning(next.unwrap_or(end), ENDS)) {
            Some((edge, start)) => {
                let (last, after) = self.edge(edge, start)?;
                (days.last, end) = (Some(last), self.past(after, "inclusive"));
            }
            None if is_between || days.first.is_none() => return None,
            None => {}
        }
        Some((days, end))
    }

    /// A day at the edge of a date, a month or a year.
    fn edge(&mut self, edge: Edge, at: Cursor) -> Option<(Term, Cursor)> {
        let token = self.token(at.index())?;
        if token.kind == TokenKind::Cell && matches!(edge, Edge::First | Edge::Last) {
            let (pattern, kind) = (token.text.clone(), CellKind::Value);
            return Some((Term::Cell(Cell { pattern, kind }), at.next()));
        }
        let (written, end) = self.date(at).or_else(|| self.period_written_out(at))?;
        let (first, last) = extent(&written)?;
        let day = match edge {
            Edge::First => first,
            Edge::Last => last,
            Edge::DayAfter => last.tomorrow().ok()?,
            Edge::DayBefore => first.yesterday().ok()?,
        };
        Some((date(day), end))
    }

    /// "2017", "March 2031"
    fn period_written_out(&self, at: Cursor) -> Option<(Term, Cursor)> {
        let word = &self.written(at)?.spelling;
        if MONTHS.has(word) {
            let name = format!("{word} {}", self.text(at.next()));
            return Some((Term::Named(name.into()), at.next().next()));
        }
        Some((Term::Number(Number::parse(self.text(at))?, None), at.next()))
    }
}
