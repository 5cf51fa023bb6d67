//! A claim with its conditions and exceptions.

use std::rc::Rc;

use super::{Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::ProvisoKind::{If, IfAndOnlyIf, OnlyIf, Unless};
use crate::policy::syntax::{
    Clause, Head, Phrase, Predicate, Proviso, ProvisoKind, Simple, Statement,
};

const CONJUNCTIONS: &[(&str, ProvisoKind)] = &[
    ("if and only if", IfAndOnlyIf),
    ("if , and only if ,", IfAndOnlyIf),
    ("only if", OnlyIf),
    ("only when", OnlyIf),
    ("only where", OnlyIf),
    ("only while", OnlyIf),
    ("only once", OnlyIf),
    ("if", If),
    ("when", If),
    ("whenever", If),
    ("where", If),
    ("while", If),
    ("once", If),
    ("provided that", If),
    ("provided", If),
    ("providing that", If),
    ("as long as", If),
    ("so long as", If),
    ("as soon as", If),
    ("on condition that", If),
    ("unless", Unless),
    ("until", Unless),
    ("except if", Unless),
    ("except when", Unless),
    ("except where", Unless),
    ("but not if", Unless),
    ("but not when", Unless),
];

const OTHERWISE: &[&str] = &[
    "otherwise",
    "or else",
    "else",
    "in all other cases",
    "in any other case",
];

impl Parser<'_> {
    pub(super) fn statement(&mut self, at: Cursor) -> Found<Statement> {
        let default = self.spelt_any(
            at,
            &[
                "by default",
                "unless stated otherwise",
                "unless otherwise stated",
            ],
        );
        let at = default.map_or(at, |at| self.past(at, ","));
        let mut found = Found::new();
        for (provisos, at) in self.fronted_provisos(at) {
            for (claim, end) in self.claim(at) {
                let (is_default, provisos) = (default.is_some(), provisos.clone());
                let statement = Statement {
                    is_default,
                    claim,
                    provisos,
                    otherwise: None,
                };
                self.trailers(statement, end, &mut found);
            }
        }
        self.prune(&mut found);
        found
    }

    fn claim(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = self.clauses(at);
        found.extend(self.listed_predicates(at));
        found
    }

    /// The ways to read what stands before the claim, which may be nothing.
    fn fronted_provisos(&mut self, at: Cursor) -> Vec<(Vec<Proviso>, Cursor)> {
        let mut found = vec![(Vec::new(), at)];
        let (kind, conditions) = if let Some((kind, start)) = self.meaning(at, CONJUNCTIONS) {
            (kind, self.condition(start))
        } else if let Some(start) = self.spelt_any(at, &["for", "in the case of"]) {
            (If, mapped(self.subject(start), Clause::Exists))
        } else {
            return found;
        };
        for (condition, end) in conditions {
            let comma = self.spelt_any(end, &[",", ";"]);
            let start = self.spelt(comma.unwrap_or(end), "then").or(comma);
            for (mut provisos, start) in self.fronted_provisos(start.unwrap_or(end.costing(2))) {
                let condition = Rc::clone(&condition);
                provisos.insert(
                    0,
                    Proviso {
                        kind,
                        condition,
                        is_fronted: true,
                    },
                );
                found.push((provisos, start));
            }
        }
        found
    }

    /// Adds the statement as it stands, and with each thing that may follow it.
    fn trailers(&mut self, statement: Statement, end: Cursor, found: &mut Found<Statement>) {
        if let Some(end) = self.spelt(end, "by default") {
            self.trailers(
                Statement {
                    is_default: true,
                    ..statement.clone()
                },
                end,
                found,
            );
        }
        let comma = self.past(end, ",");
        let but = self
            .spelt_any(comma, &["but", "and"])
            .filter(|_| !statement.provisos.is_empty());
        let but = but.or_else(|| {
            self.spelt(comma, "but")
                .filter(|it| self.text(*it) == "only")
        });
        let conjunction = self
            .meaning(comma, CONJUNCTIONS)
            .or_else(|| self.meaning(but?, CONJUNCTIONS));
        if let Some((kind, start)) = conjunction {
            // "May …, but only if" grants as well.
            let kind = if kind == OnlyIf && but.is_some() {
                IfAndOnlyIf
            } else {
                kind
            };
            for (condition, end) in self.condition(start) {
                let mut longer = statement.clone();
                longer.provisos.push(Proviso {
                    kind,
                    condition,
                    is_fronted: false,
                });
                self.trailers(longer, end, found);
            }
        }
        if statement.provisos.is_empty() {
            self.exceptional_value(&statement, end, found);
        } else {
            for (otherwise, end) in self.otherwise(&statement, end) {
                let otherwise = Some(otherwise);
                found.push((
                    Rc::new(Statement {
                        otherwise,
                        ..statement.clone()
                    }),
                    end,
                ));
            }
        }
        found.push((Rc::new(statement), end));
    }

    /// "…, or $3 if it is small", where the value before is the usual one.
    fn exceptional_value(&mut self, usual: &Statement, at: Cursor, found: &mut Found<Statement>) {
        let Some(start) = self.spelt_any(at, &[", or", ", but", "; or"]) else {
            return;
        };
        for (exception, end) in self.other_value(usual, start) {
            if let (Clause::Simple(subject, usually), Clause::Simple(_, predicate)) =
                (&*usual.claim, &*exception.claim)
                && exception.otherwise.is_none()
                && !exception.provisos.is_empty()
            {
                let elided = Rc::new(Phrase::Elided(subject.token()));
                let usually = Rc::new(Clause::Simple(elided, Rc::clone(usually)));
                let statement = Statement {
                    is_default: usual.is_default,
                    claim: Rc::new(Clause::Simple(Rc::clone(subject), Rc::clone(predicate))),
                    provisos: exception.provisos.clone(),
                    otherwise: Some(Rc::new(Statement {
                        claim: usually,
                        ..usual.clone()
                    })),
                };
                found.push((Rc::new(statement), end));
            }
        }
    }

    /// What holds where the provisos of `before` do not.
    fn otherwise(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let comma = self.spelt_any(at, &[",", ";"]);
        let at = comma.unwrap_or(at);
        let linked = self.spelt_any(at, &["and", "but", "or"]);
        if let Some(start) = self
            .spelt_any(at, OTHERWISE)
            .or_else(|| self.spelt_any(linked?, OTHERWISE))
        {
            let start = self.past(start, ",");
            let mut found = self.statement(start);
            found.extend(self.other_value(before, start));
            found.extend(self.other_predicate(before, start));
            return found;
        }
        let Some(start) = linked.or(comma) else {
            return Found::new();
        };
        let mut found = Found::new();
        let values = self.other_value(before, start);
        found.extend(
            values
                .iter()
                .filter(|it| !it.0.provisos.is_empty())
                .cloned(),
        );
        for (statement, end) in values
            .into_iter()
            .chain(self.other_predicate(before, start))
        {
            let closed = self
                .spelt_any(end, OTHERWISE)
                .or_else(|| self.spelt(end, "if not"));
            found.extend(
                closed
                    .filter(|_| statement.provisos.is_empty())
                    .map(|end| (statement, end)),
            );
        }
        found
    }

    /// A value that takes the place of the one in the claim before, with its own provisos.
    fn other_value(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let mut found = Found::new();
        let Clause::Simple(subject, predicate) = &*before.claim else {
            return found;
        };
        for (value, end) in self.operand(at) {
            if let Some(predicate) = with_last_object(predicate, value) {
                self.elliptical(subject, predicate, end, &mut found);
            }
        }
        found
    }

    /// "… and standard otherwise", "… otherwise pays $5"
    fn other_predicate(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let mut found = Found::new();
        let Clause::Simple(subject, predicate) = &*before.claim else {
            return found;
        };
        let mut predicates =
            self.predicate(at, super::Form::Finite(subject.number()), super::Gapped::No);
        if matches!(&**predicate, Predicate::Simple(it) if !matches!(it.head, Head::Verb(_))) {
            predicates.extend(self.complement(at.costing(1), super::Gapped::No));
        }
        for (predicate, end) in predicates {
            self.elliptical(subject, predicate, end.costing(1), &mut found);
        }
        found
    }

    fn elliptical(
        &mut self,
        subject: &Phrase,
        predicate: Rc<Predicate>,
        end: Cursor,
        found: &mut Found<Statement>,
    ) {
        let claim = Rc::new(Clause::Simple(
            Rc::new(Phrase::Elided(subject.token())),
            predicate,
        ));
        let statement = Statement {
            is_default: false,
            claim,
            provisos: Vec::new(),
            otherwise: None,
        };
        self.trailers(statement, end, found);
    }

    fn condition(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = self.clauses(at);
        found.extend(self.listed_clauses(at));
        found.extend(self.listed_predicates(at));
        found
    }
}

/// The predicate with another value or name for its last object.
fn with_last_object(predicate: &Predicate, value: Rc<Phrase>) -> Option<Rc<Predicate>> {
    match predicate {
        Predicate::Modal(auxiliary, inner) => Some(Rc::new(Predicate::Modal(
            *auxiliary,
            with_last_object(inner, value)?,
        ))),
        Predicate::Simple(simple) if simple.tails.is_empty() => {
            let (last, others) = simple.objects.split_last()?;
            let is_alike =
                matches!(simple.head, Head::Is) || last.is_calculable() == value.is_calculable();
            let objects = others.iter().cloned().chain([value]).collect();
            is_alike.then(|| {
                Simple {
                    objects,
                    ..simple.clone()
                }
                .into()
            })
        }
        _ => None,
    }
}
