//! A subject with its predicate, and the clauses that start with "there" or "it".

use std::rc::Rc;

use super::{Form, Gapped, Parser, Rule, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Clause, Phrase};

impl Parser<'_> {
    pub(super) fn clauses(&mut self, at: Cursor) -> Found<Clause> {
        self.every(Rule::Clauses, at, |p, at| {
            p.coordinated(at, 0, &Self::clause)
        })
    }

    pub(super) fn clause(&mut self, at: Cursor) -> Found<Clause> {
        self.every(Rule::Clause, at, |p, at| {
            let mut found = p.gapped_clause(at, Gapped::No);
            if let Some(start) = p.spelt_any(at, &["there is", "there are", "there exists"]) {
                found.extend(mapped(p.subject(start), Clause::Exists));
            } else if let Some(start) = p.spelt(at, "it is false that") {
                found.extend(mapped(p.clause(start), Clause::False));
            } else if let Some(start) = p.spelt(at, "it is not provable that") {
                found.extend(mapped(p.clause(start), Clause::Unprovable));
            } else if let Some(start) = p.spelt(at, "it is true that") {
                found.extend(p.clause(start));
            } else if let Some(start) = p.spelt(at, "(") {
                for (clause, end) in p.clauses(start) {
                    found.extend(p.spelt(end, ")").map(|end| (clause, end)));
                }
            }
            found
        })
    }

    pub(super) fn gapped_clause(&mut self, at: Cursor, gapped: Gapped) -> Found<Clause> {
        let mut found = Found::new();
        for (subject, end) in self.subject(at) {
            for (predicate, end) in self.predicates(end, Form::Finite(subject.number()), gapped) {
                found.push((Rc::new(Clause::Simple(Rc::clone(&subject), predicate)), end));
            }
        }
        found
    }

    /// A phrase with all that describes it.
    pub(super) fn subject(&mut self, at: Cursor) -> Found<Phrase> {
        self.every(Rule::Subject, at, |p, at| {
            if let Some(start) = p.spelt(at, "only") {
                return mapped(p.subject(start), |it| Phrase::Only(it, at.index()));
            }
            let mut found = Found::new();
            for (phrase, end) in p.phrase(at) {
                found.extend(p.with_tails(&phrase, end));
                found.push((phrase, end));
            }
            found
        })
    }
}
