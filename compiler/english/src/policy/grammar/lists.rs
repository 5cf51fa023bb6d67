//! Lists after a colon: "if: (a) …; and (b) …".

use std::rc::Rc;

use super::coordination::{Conjunct, ItemRule, Link, grouped};
use super::{Form, Gapped, Parser};
use crate::parser::{Cursor, Features, Found};
use crate::policy::syntax::{Clause, Joiner, Predicate};
use crate::token::TokenKind;

/// What the words before the colon say of the items.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Joined(Joiner),
    NoneOf,
}

const HEADINGS: &[(&str, Heading)] = &[
    ("all", Heading::Joined(Joiner::And)),
    ("both", Heading::Joined(Joiner::And)),
    ("each", Heading::Joined(Joiner::And)),
    ("any one", Heading::Joined(Joiner::Or)),
    ("any", Heading::Joined(Joiner::Or)),
    ("either", Heading::Joined(Joiner::Or)),
    ("at least one", Heading::Joined(Joiner::Or)),
    ("one or more", Heading::Joined(Joiner::Or)),
    ("one", Heading::Joined(Joiner::Or)),
    ("none", Heading::NoneOf),
];

/// The items of a list so far.
struct Items<T> {
    items: Vec<Rc<T>>,
    links: Vec<Link>,
    label: Option<String>,
}

impl<T: 'static> Features for Items<T> {}

/// The label that comes after one in its list. `None` for a bullet, which comes again.
fn successor(label: &str, is_roman: bool) -> Option<String> {
    const ROMAN: [&str; 12] = [
        "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii",
    ];
    let mark = label.trim_matches(|c: char| !c.is_alphanumeric());
    let next = match (mark.parse::<u32>(), mark.as_bytes()) {
        (Ok(number), _) => number.checked_add(1)?.to_string(),
        _ if is_roman => (*ROMAN.get(ROMAN.iter().position(|it| *it == mark)? + 1)?).to_owned(),
        (_, [letter]) => char::from(letter + 1).to_string(),
        _ => return None,
    };
    Some(label.replacen(mark, &next, 1))
}

impl<'t> Parser<'t> {
    pub(super) fn listed_clauses(&mut self, at: Cursor) -> Found<Clause> {
        self.list(at, &|p, at| {
            let mut found = p.clauses(at);
            found.extend(p.nested_list(at, &Self::listed_clauses));
            found.extend(p.listed_predicates(at));
            found
        })
    }

    /// "The member: (a) is …; and (b) has …"
    pub(super) fn listed_predicates(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = Found::new();
        for (subject, end) in self.subject(at) {
            for (predicate, end) in self.predicate_list(end, Form::Finite(subject.number())) {
                found.push((Rc::new(Clause::Simple(Rc::clone(&subject), predicate)), end));
            }
        }
        found
    }

    pub(super) fn predicate_list(&mut self, at: Cursor, form: Form) -> Found<Predicate> {
        self.list(at, &|p, at| {
            let mut found = p.predicates(at, form, Gapped::No);
            found.extend(p.nested_list(at, &|p, at| p.predicate_list(at, form)));
            found
        })
    }

    fn nested_list<T>(&mut self, at: Cursor, list: ItemRule<'_, 't, T>) -> Found<T> {
        match self.text(at) {
            ":" => Found::new(),
            _ => list(self, at),
        }
    }

    pub(super) fn list<T: Conjunct>(&mut self, at: Cursor, item: ItemRule<'_, 't, T>) -> Found<T> {
        let (heading, at) = self
            .heading(at)
            .map_or((None, at), |(it, end)| (Some(it), end));
        let colon = self.spelt(at, ":");
        let Some(start) = colon.or(self.label(at).map(|_| at)) else {
            return Found::new();
        };
        let first = self.label(start);
        let is_roman =
            first.is_some_and(|it| it.trim_matches(|c: char| !c.is_alphanumeric()) == "i");
        let (items, links, label) = (Vec::new(), Vec::new(), first.map(str::to_owned));
        let (mut found, mut open) = (
            Found::new(),
            vec![(
                Rc::new(Items {
                    items,
                    links,
                    label,
                }),
                start,
            )],
        );
        while !open.is_empty() {
            let mut longer = Found::new();
            for (list, start) in open {
                if self.label(start) != list.label.as_deref() {
                    continue;
                }
                let label =
                    (list.label.as_ref()).map(|it| successor(it, is_roman).unwrap_or(it.clone()));
                for (next, end) in item(self, if label.is_some() { start.next() } else { start }) {
                    let items = Vec::from_iter(list.items.iter().cloned().chain([next]));
                    found.extend(closed(&items, &list.links, heading).map(|it| (it, end)));
                    let (link, start) = self.list_link(end);
                    if link.has_comma || label.is_some() {
                        let links = list.links.iter().copied().chain([link]).collect();
                        longer.push((
                            Rc::new(Items {
                                items,
                                links,
                                label: label.clone(),
                            }),
                            start,
                        ));
                    }
                }
            }
            self.prune(&mut longer);
            open = longer;
        }
        found
    }

    fn label(&self, at: Cursor) -> Option<&'t str> {
        let token = self
            .token(at.index())
            .filter(|it| it.kind == TokenKind::Item)?;
        Some(&token.text)
    }

    fn list_link(&mut self, at: Cursor) -> (Link, Cursor) {
        let comma = self.spelt_any(at, &[";", ","]);
        let at = comma.unwrap_or(at);
        let joiner = self.meaning(
            at,
            &[
                ("and", Joiner::And),
                ("but", Joiner::And),
                ("or", Joiner::Or),
            ],
        );
        let link = Link {
            joiner: joiner.map(|it| it.0),
            has_comma: comma.is_some(),
            token: at.index(),
        };
        (link, joiner.map_or(at, |it| it.1))
    }

    /// "All of the following conditions are met"
    fn heading(&mut self, at: Cursor) -> Option<(Heading, Cursor)> {
        let (heading, at) = self.meaning(at, HEADINGS)?;
        let at = self.past(at, "of");
        let Some(at) = self.spelt_any(at, &["the following", "these"]) else {
            return Some((heading, at));
        };
        let at = self
            .spelt_any(at, &["conditions", "criteria", "requirements"])
            .unwrap_or(at);
        let verbs = [
            "apply", "applies", "hold", "holds", "are true", "is true", "are met", "is met",
        ];
        Some((heading, self.spelt_any(at, &verbs).unwrap_or(at)))
    }
}

/// The list as one item, if its heading and its conjunctions agree on how to join it.
fn closed<T: Conjunct>(items: &[Rc<T>], links: &[Link], heading: Option<Heading>) -> Option<Rc<T>> {
    let joiner = heading.map(|it| match it {
        Heading::Joined(joiner) => joiner,
        Heading::NoneOf => Joiner::Or,
    });
    let mut links = links.to_vec();
    for link in &mut links {
        if joiner.is_some()
            && heading != Some(Heading::NoneOf)
            && link.joiner.is_some_and(|it| Some(it) != joiner)
        {
            return None;
        }
        (link.joiner, link.has_comma) = (joiner.or(link.joiner), true);
    }
    let all = grouped(items, &links).filter(|_| items.len() > 1)?;
    Some(if heading == Some(Heading::NoneOf) {
        Rc::new(T::denied(all))
    } else {
        all
    })
}
