//! Terms and totals.

use std::rc::Rc;

use acec_drs::{CellKind, Operator, Term, TotalKind, with_stack};

use super::Translator;
use super::boxes::ScopeKind;
use super::things::{Thing, ThingId};
use crate::lexicon::Gender;
use crate::limits::{Limit, MAX_NESTING};
use crate::syntax::{Determiner, Nominal, NounForm, NounPhrase, Number, Value};

/// A term with its levels of nesting.
type Nested = (Term, usize);

impl<'t> Translator<'t> {
    /// A value as a noun phrase. It is no antecedent, but a cell may be, since it may hold a name.
    pub(super) fn value_thing(&mut self, value: &'t Value, token: usize) -> ThingId {
        let term = self.value(value);
        let may_be_name = matches!(&term, Term::Cell(cell) if cell.kind == CellKind::Value);
        let thing = Thing::new(term, Gender::Open, Number::Singular, self.place(token));
        if may_be_name {
            self.things.name(thing)
        } else {
            self.things.add(thing)
        }
    }

    pub(super) fn value(&mut self, value: &'t Value) -> Term {
        self.nested_value(value).0
    }

    fn nested_value(&mut self, value: &'t Value) -> Nested {
        with_stack(|| match value {
            Value::Literal(term, _) => (term.clone(), 0),
            Value::Phrase(phrase) => {
                let thing = self.noun_phrase(phrase);
                (self.things.term(thing), 0)
            }
            Value::List(items) => self.collection(items, Term::List),
            Value::Set(items) => self.collection(items, Term::Set),
            Value::Bracketed(inner) => self.nested_value(inner),
            Value::Chain(first, rest) => {
                let first = self.nested_value(first);
                self.expression(first, &mut &rest[..], 0)
            }
            Value::Total(kind, range) => (self.total(*kind, range), 0),
        })
    }

    fn collection(&mut self, items: &'t [Rc<Value>], build: fn(Vec<Term>) -> Term) -> Nested {
        let (terms, levels): (_, Vec<_>) = items.iter().map(|item| self.nested_value(item)).unzip();
        self.around(levels.into_iter().max().unwrap_or(0), build(terms))
    }

    /// A term around others, unless that is too deep for later passes to recurse through.
    fn around(&mut self, levels: usize, term: Term) -> Nested {
        if levels < MAX_NESTING {
            return (term, levels + 1);
        }
        self.exceed(Limit::Nesting);
        (Term::List(Vec::new()), 0)
    }

    /// Takes the operators that bind at least this tightly. All group to the left.
    fn expression(
        &mut self,
        mut left: Nested,
        rest: &mut &'t [(Operator, Rc<Value>)],
        tightness: u8,
    ) -> Nested {
        while let [(operator, operand), later @ ..] = *rest
            && precedence(*operator) >= tightness
        {
            *rest = later;
            let operand = self.nested_value(operand);
            let right = self.expression(operand, rest, precedence(*operator) + 1);
            left = self.around(
                left.1.max(right.1),
                Term::Expression(*operator, left.0.into(), right.0.into()),
            );
        }
        left
    }

    /// The owner at the end of the plurals is held fixed, so it is translated outside the total.
    fn total(&mut self, kind: TotalKind, range: &'t NounPhrase) -> Term {
        let plurals: Vec<_> =
            std::iter::successors(ranging(range), |plural| ranging(plural.of.as_ref()?)).collect();
        let fixed = plurals
            .last()
            .and_then(|plural| plural.of.as_ref())
            .map(|owner| self.noun_phrase(owner));
        let result = self.new_referent();
        self.scoped(|this| {
            let of = this.things.next_referent();
            this.open(ScopeKind::Total { result, kind, of });
            let things: Vec<_> = plurals
                .iter()
                .map(|plural| this.new_thing(&Determiner::Bare, plural))
                .collect();
            for (index, plural) in plurals.iter().enumerate().rev() {
                if let Some((owner, phrase)) = things
                    .get(index + 1)
                    .copied()
                    .or(fixed)
                    .zip(plural.of.as_ref())
                {
                    this.relate(things[index], owner, phrase.tokens.start);
                }
                this.series(&plural.relatives, &mut |this, relative| {
                    this.relative(things[index], relative)
                });
            }
        });
        Term::Referent(result)
    }
}

fn ranging(phrase: &NounPhrase) -> Option<&Nominal> {
    match &phrase.form {
        NounForm::Common(Determiner::Bare, nominal) => Some(nominal),
        _ => None,
    }
}

fn precedence(operator: Operator) -> u8 {
    match operator {
        Operator::Round
        | Operator::RoundUp
        | Operator::RoundDown
        | acec_drs::calendar_operator!() => 0,
        Operator::Add | Operator::Subtract | Operator::Concatenate => 1,
        Operator::Multiply | Operator::Divide => 2,
        Operator::Power => 3,
    }
}
