//! Values as terms. An unnamed thing becomes a referent with its noun.

use acec_drs::{Atom as Simple, Drs, NounClass, Object, Quantifier, Term};
use acec_engine::{Function, Value};

use crate::logic::{Arg, Aside, Atom, Form, Phrase, Predicate, Standing, Var, Word};
use crate::operators::{DrsSpelling, function_to_drs};
use crate::unit::Maker;

use super::{PLACE, Writer, say};

impl Writer<'_> {
    pub(super) fn with_unnamed_described(&mut self, mut phrase: Phrase) -> Phrase {
        let mut unnamed: Vec<(Value, Var)> = Vec::new();
        self.replace_unnamed(&mut phrase, &mut unnamed);
        for (value, var) in unnamed {
            let Some(maker) = Maker::of(&value) else {
                continue;
            };
            let is_noun_of_it =
                |it: &Atom| it.predicate.word.noun().is_some() && it.args[0] == var.arg();
            if let Some(noun) = maker.noun.filter(|_| !phrase.atoms().any(is_noun_of_it)) {
                let mut predicate = Predicate::plain(Word::Noun(noun.into()));
                let mut args = vec![var.arg()];
                if let Some(user) = phrase
                    .atoms()
                    .find(|it| maker.is_imagined && it.args.contains(&var.arg()))
                {
                    (predicate.modals, predicate.in_clause) =
                        (user.predicate.modals.clone(), user.predicate.in_clause);
                    predicate.standing = if predicate.modals.is_empty() {
                        Standing::Claimed
                    } else {
                        Standing::Mentioned
                    };
                    args.extend(user.clause().cloned());
                }
                phrase
                    .parts
                    .insert(0, Form::Atom(Atom::new(predicate, args)).at(PLACE));
            }
            phrase
                .parts
                .extend((self.wording.size)(&value).map(|it| Form::Size(var.arg(), it).at(PLACE)));
            phrase.locals.push(var);
        }
        phrase
    }

    /// Unlike a substitution, this computes nothing: a proof shows how a value came about.
    pub(super) fn replace_unnamed(&mut self, phrase: &mut Phrase, unnamed: &mut Vec<(Value, Var)>) {
        for part in &mut phrase.parts {
            let (args, inner) = part.contents_mut();
            args.into_iter()
                .for_each(|arg| *arg = self.with_variables(arg, unnamed));
            inner
                .into_iter()
                .for_each(|it| self.replace_unnamed(it, unnamed));
        }
    }

    pub(super) fn with_variables(&mut self, arg: &Arg, unnamed: &mut Vec<(Value, Var)>) -> Arg {
        match arg {
            Arg::Value(value @ Value::Unnamed { .. }) => {
                let at = unnamed
                    .iter()
                    .position(|it| it.0 == *value)
                    .unwrap_or_else(|| {
                        let imagined = Aside(Maker::of(value).is_some_and(|it| it.is_imagined));
                        unnamed.push((
                            value.clone(),
                            Var {
                                imagined,
                                ..self.supply.fresh("thing")
                            },
                        ));
                        unnamed.len() - 1
                    });
                unnamed[at].1.arg()
            }
            Arg::Value(Value::Group(members)) => {
                let members = members
                    .iter()
                    .map(|it| self.with_variables(&Arg::Value(it.clone()), unnamed));
                Arg::Apply(Function::Group, members.collect())
            }
            Arg::Apply(function, arguments) => Arg::Apply(
                function.clone(),
                arguments
                    .iter()
                    .map(|it| self.with_variables(it, unnamed))
                    .collect(),
            ),
            Arg::Var(_) | Arg::Value(_) => arg.clone(),
        }
    }

    pub(super) fn term(&mut self, arg: &Arg, out: &mut Drs) -> Term {
        let members = |values: &[Value]| Vec::from_iter(values.iter().cloned().map(Arg::Value));
        let (function, arguments) = match arg {
            Arg::Var(var) => match self.referents.get(&var.id) {
                Some(referent) => return Term::Referent(*referent),
                None => return self.something(out),
            },
            Arg::Value(Value::Symbol(name)) => return Term::Named(name.clone()),
            Arg::Value(Value::Text(text)) => return Term::String(text.clone()),
            Arg::Value(Value::Date(date)) => return Term::Date(date.to_string().into()),
            Arg::Value(Value::Number(number)) => return self.wording.units.term(number, None),
            Arg::Value(Value::Quantity { amount, unit }) => {
                return self.wording.units.term(amount, Some(unit));
            }
            Arg::Value(Value::Unnamed { .. }) => return self.something(out),
            Arg::Value(Value::List(values)) => (Function::List, members(values)),
            Arg::Value(Value::Set(values)) => (Function::Set, members(values)),
            Arg::Value(Value::Group(values)) => (Function::Group, members(values)),
            Arg::Apply(function, arguments) => (function.clone(), arguments.clone()),
        };
        let mut terms = Vec::from_iter(arguments.iter().map(|it| self.term(it, out)));
        match function_to_drs(&function) {
            DrsSpelling::List => Term::List(terms),
            DrsSpelling::Set => Term::Set(terms),
            DrsSpelling::Coordination => self.coordination(terms, out),
            DrsSpelling::Expression(operator) if terms.len() == 2 => Term::Expression(
                operator,
                Box::new(terms.remove(0)),
                Box::new(terms.remove(0)),
            ),
            DrsSpelling::Expression(_) | DrsSpelling::Something => self.something(out),
        }
    }

    pub(super) fn something(&mut self, out: &mut Drs) -> Term {
        let var = self.supply.fresh("thing");
        self.fill(
            Phrase {
                locals: vec![var.clone()],
                parts: Vec::new(),
            },
            out,
        );
        Term::Referent(self.referents[&var.id])
    }

    pub(super) fn coordination(&mut self, members: Vec<Term>, out: &mut Drs) -> Term {
        let (referent, quantity) = (
            self.referent(out),
            Some((Quantifier::Equal, members.len().into())),
        );
        say(
            Simple::Object(Object {
                referent,
                noun: "na".into(),
                class: NounClass::Countable,
                unit: None,
                quantity,
            }),
            out,
        );
        for member in members {
            say(
                Simple::HasPart {
                    group: Term::Referent(referent),
                    member,
                },
                out,
            );
        }
        Term::Referent(referent)
    }
}
