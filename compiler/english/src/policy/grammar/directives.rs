//! Rules that are worded as orders, or with their modal in front.

use std::rc::Rc;

use acec_drs::Operator;

use super::{Choice, Form, Gapped, Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{
    Auxiliary, Clause, Determiner, Head, Nominal, Noun, Phrase, Predicate, Simple, Tail,
};

const CLASSING: &[&str] = &[
    "treat", "class", "classify", "regard", "count", "consider", "deem",
];

const CALCULATING: &[&str] = &[
    "to get",
    "to find",
    "to calculate",
    "to work out",
    "to obtain",
    "to compute",
];

/// An operation, the word between its operands, and whether that word brings in the first of them.
type Operation = (Operator, &'static str, bool);

const OPERATIONS: &[(&str, Operation)] = &[
    ("multiply", (Operator::Multiply, "by", false)),
    ("multiplying", (Operator::Multiply, "by", false)),
    ("divide", (Operator::Divide, "by", false)),
    ("dividing", (Operator::Divide, "by", false)),
    ("add", (Operator::Add, "to", true)),
    ("adding", (Operator::Add, "to", true)),
    ("subtract", (Operator::Subtract, "from", true)),
    ("subtracting", (Operator::Subtract, "from", true)),
    ("deduct", (Operator::Subtract, "from", true)),
    ("deducting", (Operator::Subtract, "from", true)),
];

fn forbidden(action: Rc<Predicate>) -> Rc<Predicate> {
    Rc::new(Predicate::Not(Rc::new(Predicate::Modal(
        Auxiliary::May,
        action,
    ))))
}

/// The object of an action that names no doer, with the action in the passive.
fn in_the_passive(action: &Predicate) -> Option<(Rc<Phrase>, Rc<Predicate>)> {
    let Predicate::Simple(
        simple @ Simple {
            head: Head::Verb(verb),
            ..
        },
    ) = action
    else {
        return None;
    };
    let [object] = &simple.objects[..] else {
        return None;
    };
    let describing = simple
        .tails
        .iter()
        .take_while(|it| matches!(it, Tail::Relative(..) | Tail::Measure(..)))
        .count();
    let subject = match simple.tails.split_at(describing).0 {
        [] => Rc::clone(object),
        tails => Rc::new(Phrase::Tailed(Rc::clone(object), tails.to_vec())),
    };
    let tails = simple.tails[describing..].to_vec();
    let passive = Simple {
        tails,
        ..Simple::new(Head::Passive(verb.clone()), simple.token)
    };
    Some((subject, passive.into()))
}

impl Parser<'_> {
    pub(super) fn directive(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = self.fronted_modal(at);
        found.extend(self.calculation_order(at));
        if let Some(start) = self.spelt_any(at, CLASSING) {
            found.extend(self.classed(start));
        }
        if found.is_empty() {
            found = self.order(at);
        }
        found
    }

    /// What follows "treat" in "treat a claim as urgent".
    pub(super) fn classed(&mut self, at: Cursor) -> Found<Clause> {
        let mut found = Found::new();
        for (subject, end) in self.subject(at.choosing(Choice::Verb)) {
            let start = self.spelt_any(end, &["as", "to be"]);
            let complements = start.map_or(Found::new(), |it| self.complements(it, Gapped::No));
            found.extend(mapped(complements, |it| {
                Clause::Simple(Rc::clone(&subject), it)
            }));
        }
        found
    }

    /// "We treat a claim as urgent", after any of `openers`.
    pub(super) fn classed_by_us(&mut self, at: Cursor, openers: &[&'static str]) -> Found<Clause> {
        let start = self
            .spelt_any(at, openers)
            .and_then(|it| self.spelt_any(it, CLASSING));
        start.map_or(Found::new(), |it| self.classed(it))
    }

    /// "Never refreeze a product" forbids it to everybody. "Replace any worn rope" is a duty.
    fn order(&mut self, at: Cursor) -> Found<Clause> {
        if let Some(start) = self.spelt_any(at, &["never", "do not"]) {
            let everybody = Noun::new(Determiner::Every, Nominal::empty(None, at.index()));
            let everybody = Rc::new(Phrase::Noun(everybody));
            let is_plain = |it: &Predicate| matches!(it, Predicate::Simple(it) if it.objects.iter().all(|it| it.noun().is_some_and(|it| it.owner.is_none())) && !it.tails.iter().any(|it| matches!(it, Tail::Prepositional { .. })));
            let actions = self.predicates(start, Form::Base, Gapped::No);
            return mapped(actions, |action: Rc<Predicate>| {
                let passive = in_the_passive(&action).filter(|_| is_plain(&action));
                let (subject, action) = passive.unwrap_or((Rc::clone(&everybody), action));
                Clause::Simple(subject, forbidden(action))
            });
        }
        let start = self.past(at, "always");
        let is_general = matches!(self.text(start.next()), "any" | "every" | "all" | "each");
        if !is_general
            || self
                .written(start)
                .is_none_or(|it| it.senses.base.is_none() || it.senses.is_guessed)
        {
            return Found::new();
        }
        let duty = |(action, end): (Rc<Predicate>, Cursor)| {
            // A phrase after the object may restrict it, or say how the order is carried out.
            let (subject, action) = in_the_passive(&action)
                .filter(|it| matches!(&*it.1, Predicate::Simple(it) if it.tails.is_empty()))?;
            let must = Rc::new(Predicate::Modal(Auxiliary::Must, action));
            Some((Rc::new(Clause::Simple(subject, must)), end.costing(2)))
        };
        let actions = self.predicate(start, Form::Base, Gapped::No);
        actions.into_iter().filter_map(duty).collect()
    }

    /// "Under no circumstances may a guest …", "it is the duty of a guest to …"
    fn fronted_modal(&mut self, at: Cursor) -> Found<Clause> {
        let never = [
            "under no circumstances",
            "in no circumstances",
            "in no case",
            "in no event",
            "at no time",
            "on no account",
        ];
        let denial = self
            .spelt_any(at, &never)
            .and_then(|it| self.spelt_any(it, &["may", "can", "shall", "must", "should"]));
        let duty = || ["it is the duty of", "it is the responsibility of"];
        let Some(start) = denial.or_else(|| self.spelt_any(at, &duty())) else {
            return Found::new();
        };
        let mut found = Found::new();
        for (subject, end) in self.subject(start) {
            let start = if denial.is_some() {
                Some(end)
            } else {
                self.spelt(end, "to")
            };
            let actions = start.map_or(Found::new(), |it| {
                self.predicates(it, Form::Base, Gapped::No)
            });
            found.extend(mapped(actions, |it| {
                let predicate = match denial {
                    Some(_) => forbidden(it),
                    None => Rc::new(Predicate::Modal(Auxiliary::Must, it)),
                };
                Clause::Simple(Rc::clone(&subject), predicate)
            }));
        }
        found
    }

    /// "To get the fee of a claim, multiply its amount by 2%", and the same the other way round.
    fn calculation_order(&mut self, at: Cursor) -> Found<Clause> {
        let is = |attribute: &Rc<Phrase>, value| {
            Clause::Simple(Rc::clone(attribute), Simple::is(value).into())
        };
        let mut found = Found::new();
        for (attribute, end) in self
            .spelt_any(at, CALCULATING)
            .map_or(Found::new(), |it| self.subject(it))
        {
            let start = self.past(end, ",");
            let start = self.past(start, "we");
            found.extend(mapped(self.operations(start), |it| is(&attribute, it)));
        }
        for (value, end) in self.operations(at) {
            let attributes = self
                .spelt_any(end, CALCULATING)
                .map_or(Found::new(), |it| self.subject(it));
            found.extend(mapped(attributes, |it| is(&it, Rc::clone(&value))));
        }
        found
    }

    /// "Subtracting A from B and dividing by 8"
    pub(super) fn operations(&mut self, at: Cursor) -> Found<Phrase> {
        let (mut found, mut pending) = (Found::new(), Found::new());
        if let Some(start) = self.spelt_any(at, &["take", "taking"]) {
            for (value, end) in self.values(start, Self::sum) {
                pending.extend(self.further_operation(&value, end));
            }
        } else if let Some(((operator, link, is_reversed), start)) = self.meaning(at, OPERATIONS) {
            let links = [
                link,
                if operator == Operator::Add {
                    "and"
                } else {
                    link
                },
            ];
            for (first, end) in self.values(start.choosing(Choice::Verb), Self::sum) {
                let seconds = self
                    .spelt_any(end, &links)
                    .map_or(Found::new(), |it| self.values(it, Self::sum));
                pending.extend(seconds.into_iter().map(|(second, end)| {
                    let mut operands = [Rc::clone(&first), second];
                    operands.rotate_left(usize::from(is_reversed));
                    (Phrase::calculation(operator, operands, at.index()), end)
                }));
            }
        }
        while let Some((value, end)) = pending.pop() {
            pending.extend(self.further_operation(&value, end));
            found.extend(self.with_suffix(&value, end));
            found.push((value, end));
        }
        found
    }

    /// "And then divide the result by 8"
    fn further_operation(&mut self, value: &Rc<Phrase>, at: Cursor) -> Found<Phrase> {
        let link = self.spelt_any(
            at,
            &[", and then", "and then", ", then", ", and", "and", ","],
        );
        let Some(((operator, word, is_reversed), start)) =
            link.and_then(|it| self.meaning(it, OPERATIONS))
        else {
            return Found::new();
        };
        let start = match is_reversed {
            true => Some(start),
            false => {
                let result = self.spelt_any(start, &["the result", "it", "that", "this"]);
                self.spelt(result.unwrap_or(start), word)
            }
        };
        let operands = start.map_or(Found::new(), |it| self.values(it, Self::product));
        let applied = |(operand, end)| {
            (
                Phrase::calculation(operator, [Rc::clone(value), operand], at.index()),
                end,
            )
        };
        operands.into_iter().map(applied).collect()
    }
}
