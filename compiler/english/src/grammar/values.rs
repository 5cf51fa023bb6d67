//! Terms: numbers, strings, lists and expressions; and totals, bounds and rounding.

use std::rc::Rc;
use std::sync::Arc;

use acec_drs::{Cell, CellKind, Operator, Term};

use super::noun_phrases::{bare_name, noun_phrase};
use super::slot::Slot;
use super::{ItemRule, Parser, Rule, Then};
use crate::extension::Extension;
use crate::lexicon::{Entry, Kind};
use crate::parser::{At, Features, TokenClass};
use crate::syntax::{Determiner, NounForm, Number, Value, Word};
use crate::token::{Keyword as K, Token, TokenKind, is_currency};

impl Features for Value {
    fn features(&self) -> u8 {
        match self {
            Self::Phrase(_) => 1,
            Self::Chain(..) => 2,
            _ => 0,
        }
    }
}

const ARITHMETIC: [(K, Operator); 5] = [
    (K::Plus, Operator::Add),
    (K::Minus, Operator::Subtract),
    (K::Times, Operator::Multiply),
    (K::Slash, Operator::Divide),
    (K::Caret, Operator::Power),
];

fn literal(term: Term) -> Rc<Value> {
    Rc::new(Value::Literal(term, None))
}

fn number(sign: &str, token: &Token) -> acec_drs::Number {
    acec_drs::Number::parse(&format!("{sign}{}", token.text)).expect("the token is a decimal")
}

impl Parser<'_> {
    /// A term. "Rounded" applies to all of it, so an of-phrase leaves that word to its head.
    pub(super) fn value(&mut self, at: At, rounded: bool, then: Then<Rc<Value>>) -> bool {
        self.memoised(Rule::Value { rounded }, at, then, |p, then| {
            if !rounded {
                return p.expression(at, then);
            }
            p.value(at, false, &mut |p, value, at| {
                p.rounding(&value, at, then) || then(p, value, at)
            }) || (p.may_have(K::Rounded)
                && p.described_value(at, &mut |p, value, at| p.rounding(&value, at, then)))
        })
    }

    fn expression(&mut self, at: At, then: Then<Rc<Value>>) -> bool {
        let numeric =
            |p: &mut Parser, at, then: Then<_>| p.quantity(at, then) || p.untyped_operand(at, then);
        let textual =
            |p: &mut Parser, at, then: Then<_>| p.string(at, then) || p.untyped_operand(at, then);
        let concatenation = [(K::Ampersand, Operator::Concatenate)];
        self.quantity(at, &mut |p, first, at| {
            p.chain(first, at, &ARITHMETIC, &numeric, then)
        }) || self.string(at, &mut |p, first, at| {
            p.chain(first, at, &concatenation, &textual, then)
        }) || self.untyped_operand(at, &mut |p, first, at| match p.keyword(at, K::Ampersand) {
            Some(_) => p.chain(first, at, &concatenation, &textual, then),
            None => p.chain(first, at, &ARITHMETIC, &numeric, then),
        }) || self.collection(at, K::OpenBracket, K::CloseBracket, Value::List, then)
            || self.collection(at, K::OpenBrace, K::CloseBrace, Value::Set, then)
    }

    fn chain(
        &mut self,
        first: Rc<Value>,
        at: At,
        operators: &[(K, Operator)],
        operand: ItemRule<Rc<Value>>,
        then: Then<Rc<Value>>,
    ) -> bool {
        let link = |p: &mut Parser, at, then: Then<(Operator, Rc<Value>)>| {
            p.one_of(at, operators).is_some_and(|(operator, at)| {
                operand(p, at, &mut |p, operand, at| {
                    then(p, (operator, operand), at)
                })
            })
        };
        self.repeat(at, Vec::new(), &link, &mut |p, rest, at| {
            let first = Rc::clone(&first);
            then(
                p,
                if rest.is_empty() {
                    first
                } else {
                    Rc::new(Value::Chain(first, rest))
                },
                at,
            )
        })
    }

    /// An operand that may be a number or a string.
    fn untyped_operand(&mut self, start: At, then: Then<Rc<Value>>) -> bool {
        if let Some(at) = self.keyword(start, K::OpenParenthesis) {
            return self.inner_value(at, &mut |p, inner, at| {
                p.keyword(at, K::CloseParenthesis)
                    .is_some_and(|at| then(p, Rc::new(Value::Bracketed(inner)), at))
            });
        }
        let mut phrase = |p: &mut Parser, phrase, at| then(p, Rc::new(Value::Phrase(phrase)), at);
        if let Some((_, at)) = self.class(start, TokenClass::Variable)
            && phrase(
                self,
                noun_phrase(start, at, Number::Either, NounForm::Variable),
                at,
            )
        {
            return true;
        }
        self.name(start, &mut |p, name, at| {
            phrase(p, bare_name(start, name, at), at)
        }) || self.cell(start, then)
    }

    fn inner_value(&mut self, at: At, then: Then<Rc<Value>>) -> bool {
        self.nested(then, |p, then| p.value(at, true, then))
    }

    fn collection(
        &mut self,
        at: At,
        open: K,
        close: K,
        build: fn(Vec<Rc<Value>>) -> Value,
        then: Then<Rc<Value>>,
    ) -> bool {
        let Some(at) = self.keyword(at, open) else {
            return false;
        };
        let finish: Then<Vec<Rc<Value>>> = &mut |p, items, at| {
            p.keyword(at, close)
                .is_some_and(|at| then(p, Rc::new(build(items)), at))
        };
        let more = |p: &mut Parser, at, then: Then<_>| {
            p.keyword(at, K::Comma)
                .is_some_and(|at| p.inner_value(at, then))
        };
        self.inner_value(at, &mut |p, first, at| {
            p.repeat(at, vec![first], &more, finish)
        }) || finish(self, Vec::new(), at)
    }

    fn string(&mut self, at: At, then: Then<Rc<Value>>) -> bool {
        self.class(at, TokenClass::String)
            .is_some_and(|(token, at)| {
                let text = Arc::clone(&token.text);
                let term = match token.kind {
                    TokenKind::StringCell => Term::Cell(Cell {
                        pattern: text,
                        kind: CellKind::String,
                    }),
                    _ => Term::String(text),
                };
                then(self, literal(term), at)
            })
    }

    /// A template's `{{column}}`, with a unit if one follows.
    pub(super) fn cell(&mut self, at: At, then: Then<Rc<Value>>) -> bool {
        let Some(token) = self
            .token(at.index())
            .filter(|token| token.kind == TokenKind::Cell)
        else {
            return false;
        };
        let cell = |kind| {
            Term::Cell(Cell {
                pattern: Arc::clone(&token.text),
                kind,
            })
        };
        self.unit(at.next(), None).is_some_and(|(unit, at)| {
            let term = cell(CellKind::Measured(Arc::clone(&unit.entry.lemma)));
            then(self, Rc::new(Value::Literal(term, Some(unit))), at)
        }) || then(self, literal(cell(CellKind::Value)), at.next())
    }

    /// An operand of arithmetic alone.
    fn quantity(&mut self, start: At, then: Then<Rc<Value>>) -> bool {
        let (is_negative, at) = self.optional(start, K::Minus);
        let sign = if is_negative { "-" } else { "" };
        if let Some((token, at)) = self.class(at, TokenClass::Number) {
            let amount = number(sign, token);
            return self.unit(at, Some(&amount)).is_some_and(|(unit, at)| {
                let term = Term::Number(amount.clone(), Some(Arc::clone(&unit.entry.lemma)));
                then(self, Rc::new(Value::Literal(term, Some(unit))), at)
            }) || then(self, literal(Term::Number(amount, None)), at);
        }
        if let Some((token, at)) = self.extended_class(at, TokenClass::Money)
            && let TokenKind::Money(code) = token.kind
        {
            return then(
                self,
                literal(Term::Number(number(sign, token), Some(code.into()))),
                at,
            );
        }
        if let Some((token, at)) = self.extended_class(at, TokenClass::Percentage) {
            return self.share(literal(Term::Number(number(sign, token), None)), at, then);
        }
        if let Some((token, at)) = self.extended_class(start, TokenClass::Date) {
            return then(self, literal(Term::Date(Arc::clone(&token.text))), at);
        }
        self.extended(start, Extension::Today, &[K::Today])
            .is_some_and(|at| then(self, literal(Term::Today), at))
            || self.total(start, then)
    }

    /// The unit after a number, which is singular for 1 alone. A currency's code is one too.
    pub(super) fn unit(&mut self, at: At, amount: Option<&acec_drs::Number>) -> Option<(Word, At)> {
        let kinds: &[_] = match amount.map(acec_drs::Number::as_str) {
            Some("1") => &[Kind::UnitSingular],
            Some(_) => &[Kind::UnitPlural],
            None => &[Kind::UnitPlural, Kind::UnitSingular],
        };
        kinds
            .iter()
            .find_map(|&kind| self.word(at, kind))
            .or_else(|| {
                let code = self
                    .token(at.index())
                    .filter(|token| token.kind == TokenKind::Word && is_currency(&token.text))?;
                let entry = Entry::new(kinds[0], Arc::clone(&code.text), Arc::clone(&code.text));
                Some((
                    Word {
                        token: at.index(),
                        entry,
                    },
                    self.extension(at, Extension::Money, true)?.next(),
                ))
            })
    }

    /// A percentage, and what it is a share of.
    fn share(&mut self, rate: Rc<Value>, at: At, then: Then<Rc<Value>>) -> bool {
        let Some(at) = self.keyword(at, K::Of) else {
            return then(self, rate, at);
        };
        let product: Then<Rc<Value>> = &mut |p, whole, at| {
            let product = Value::Chain(Rc::clone(&rate), vec![(Operator::Multiply, whole)]);
            then(p, Rc::new(Value::Bracketed(Rc::new(product))), at)
        };
        self.nested(product, |p, then| {
            p.quantity(at, then) || p.described_value(at, then) || p.untyped_operand(at, then)
        })
    }

    /// A singular phrase that stands for a value: "the limit of the card", "its price".
    pub(super) fn described_value(&mut self, at: At, then: Then<Rc<Value>>) -> bool {
        self.noun_phrase(at, Slot::OPERAND, &mut |p, phrase, at| {
            let is_definite = !matches!(&phrase.form, NounForm::Common(determiner, _) if !matches!(determiner, Determiner::Definite));
            is_definite && phrase.number.agrees(Number::Singular) && then(p, Rc::new(Value::Phrase(phrase)), at)
        })
    }

    fn rounding(&mut self, value: &Rc<Value>, at: At, then: Then<Rc<Value>>) -> bool {
        let Some(at) = self.extended(at, Extension::Rounding, &[K::Rounded]) else {
            return false;
        };
        let directions = [(K::Up, Operator::RoundUp), (K::Down, Operator::RoundDown)];
        let (operator, at) = self
            .one_of(at, &directions)
            .unwrap_or((Operator::Round, at));
        let (places, at) = self.places(at).unwrap_or_else(|| (0.into(), at));
        let whole = Rc::new(Value::Bracketed(Rc::clone(value)));
        then(
            self,
            Rc::new(Value::Chain(
                whole,
                vec![(operator, literal(Term::Number(places, None)))],
            )),
            at,
        )
    }

    /// "To 2 places", "to 2 decimal places"
    fn places(&mut self, at: At) -> Option<(acec_drs::Number, At)> {
        let at = self.keyword(at, K::To)?;
        let (token, at) = self.class(at, TokenClass::Number)?;
        let places = Some(number("", token)).filter(|places| !places.is_real())?;
        let (_, at) = self.optional(at, K::Decimal);
        let (_, at) = self.one_of(at, &[(K::Places, ()), (K::Place, ())])?;
        Some((places, at))
    }
}
