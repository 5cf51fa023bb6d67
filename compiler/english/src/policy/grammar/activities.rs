//! Conditions that say what the claim's own subject does: "when handling prints", "by passing a test".

use std::rc::Rc;

use super::{Choice, Form, Gapped, Parser};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Auxiliary, Clause, Head, Phrase, Predicate, Proviso, ProvisoKind, Statement,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    During,
    After,
    Before,
    /// It says how a result comes about. After a modal, it says how the thing is to be done.
    By,
}

const LINKS: &[(&str, Link)] = &[
    ("when", Link::During),
    ("whenever", Link::During),
    ("while", Link::During),
    ("whilst", Link::During),
    ("if", Link::During),
    ("after", Link::After),
    ("upon", Link::After),
    ("on", Link::After),
    ("before", Link::Before),
    ("prior to", Link::Before),
    ("by", Link::By),
];

/// The statement with the condition that its subject does something.
fn conditioned(
    statement: &Statement,
    link: Link,
    activity: Rc<Predicate>,
) -> Option<Rc<Statement>> {
    let Clause::Simple(subject, claimed) = &*statement.claim else {
        return None;
    };
    let (is_negated, claimed) = match &**claimed {
        Predicate::Not(inner) => (true, inner),
        _ => (false, claimed),
    };
    let (auxiliary, action) = match &**claimed {
        Predicate::Modal(auxiliary, action) => (Some(*auxiliary), action),
        _ => (None, claimed),
    };
    // In "gloves must be worn when handling prints", the gloves handle nothing.
    let is_undergone =
        matches!(&**action, Predicate::Simple(it) if matches!(it.head, Head::Passive(_)));
    if is_undergone && auxiliary.is_some() || subject.may_be_value() && subject.noun().is_some() {
        return None;
    }
    let kind = match (link, auxiliary) {
        (Link::Before, Some(_)) if is_negated => ProvisoKind::Unless,
        (Link::Before, Some(Auxiliary::Must | Auxiliary::Needs)) => ProvisoKind::If,
        (Link::Before, _) | (Link::By, Some(_)) => return None,
        _ => ProvisoKind::If,
    };
    let condition = Rc::new(Clause::Simple(
        Rc::new(Phrase::Elided(subject.token())),
        activity,
    ));
    let mut statement = statement.clone();
    statement.provisos.push(Proviso {
        kind,
        condition,
        is_fronted: false,
    });
    Some(Rc::new(statement))
}

impl Parser<'_> {
    fn activities(&mut self, at: Cursor) -> Vec<(Link, Rc<Predicate>, Cursor)> {
        let link = self.meaning(at, LINKS);
        let Some((link, start)) = link.filter(|it| {
            self.written(it.1)
                .is_some_and(|it| it.senses.gerund.is_some())
        }) else {
            return Vec::new();
        };
        let is_whole = |end: &Cursor| link == Link::During || end.index() > start.index() + 1;
        let found = self.predicates(start.choosing(Choice::FarTail), Form::Gerund, Gapped::No);
        found
            .into_iter()
            .filter(|it| is_whole(&it.1))
            .map(|(it, end)| (link, it, end))
            .collect()
    }

    pub(super) fn with_activity(&mut self, statement: &Statement, at: Cursor) -> Found<Statement> {
        let activities = self.activities(at).into_iter();
        activities
            .filter_map(|(link, it, end)| Some((conditioned(statement, link, it)?, end)))
            .collect()
    }

    /// "Before interviewing a child, a reporter must …"
    pub(super) fn after_activity(&mut self, at: Cursor) -> Found<Statement> {
        let mut found = Found::new();
        for (link, activity, end) in self.activities(at) {
            for (statement, end) in self
                .spelt(end, ",")
                .map_or(Found::new(), |it| self.statement(it))
            {
                found.extend(
                    conditioned(&statement, link, Rc::clone(&activity)).map(|it| (it, end)),
                );
            }
        }
        found
    }
}
