//! Claims that leave out words which the claim before has: "… and children $5", "otherwise $3".

use super::{Form, Gapped, Parser, mapped};
use crate::parser::{Cursor, Found};
use crate::policy::syntax::ProvisoKind::Unless;
use crate::policy::syntax::{
    Case, Clause, Determiner, Head, Nominal, Noun, Person, Phrase, Predicate, Pronoun, ProvisoKind,
    Rate, Relative, RelativeKind, SAME_ACTION, Simple, Statement, Tail,
};
use crate::policy::words::{Capital, Sense};
use acec_drs::{Operator, Term};
use std::rc::Rc;

const OTHERWISE: &[&str] = &[
    "otherwise",
    "or else",
    "else",
    "in all other cases",
    "in any other case",
];

impl Parser<'_> {
    /// "Adults pay $10, children $5 and seniors $3"
    pub(super) fn value_of_each(&mut self, first: &Rc<Clause>, at: Cursor) -> Found<Clause> {
        let (mut found, mut pending) = (Found::new(), vec![(vec![Rc::clone(first)], at)]);
        let Clause::Simple(_, predicate) = &**first else {
            return found;
        };
        while let Some((before, at)) = pending.pop() {
            let Some(start) = self.spelt_any(at, &[", and", "and", ","]) else {
                continue;
            };
            for (subject, end) in self.subject(start) {
                // In "… and balcony seats cost $28", the verb is said again.
                let last = &self.words[end.index() - 1].senses;
                let is_its_verb = |it: &Sense| matches!(&**predicate, Predicate::Simple(Simple { head: Head::Verb(verb), .. }) if *verb == it.lemma);
                if last.base.iter().chain(&last.third).any(is_its_verb) {
                    continue;
                }
                let values = self
                    .literal(end)
                    .into_iter()
                    .filter(|it| it.0.is_calculable());
                let mut others =
                    Vec::from_iter(values.map(|(it, end)| (with_last_object(predicate, it), end)));
                others.extend(
                    self.tail(end)
                        .into_iter()
                        .map(|(it, end)| (with_last_tail(predicate, &it), end)),
                );
                for (predicate, end) in others {
                    let Some(predicate) = predicate else {
                        continue;
                    };
                    let clauses = Vec::from_iter(
                        before
                            .iter()
                            .cloned()
                            .chain([Rc::new(Clause::Simple(Rc::clone(&subject), predicate))]),
                    );
                    found.push((Rc::new(Clause::Apart(clauses.clone())), end));
                    pending.push((clauses, end));
                }
            }
        }
        found
    }

    /// "… is $10 for adults and $5 for children"
    pub(super) fn value_for_each(&mut self, first: &Rc<Clause>, at: Cursor) -> Found<Clause> {
        let (mut found, mut pending) = (Found::new(), vec![(vec![Rc::clone(first)], at)]);
        let Clause::Simple(subject, predicate) = &**first else {
            return found;
        };
        let Predicate::Simple(simple) = &**predicate else {
            return found;
        };
        let is_for = |tails: &[Tail]| matches!(tails.first(), Some(Tail::Prepositional { preposition, .. }) if matches!(&**preposition, "for" | "on"));
        if !is_for(&simple.tails)
            || !matches!(&simple.objects[..], [value] if value.is_calculable())
        {
            return found;
        }
        while let Some((before, at)) = pending.pop() {
            let Some(start) = self.spelt_any(at, &[", and", ", or", "and", "or", ","]) else {
                continue;
            };
            for (value, end) in self.values(start, Self::operand) {
                for (tails, end) in self
                    .tails(end, Gapped::No)
                    .into_iter()
                    .filter(|it| is_for(&it.0))
                {
                    let rest = as_the_rest(&tails, &simple.tails)
                        .filter(|_| before.len() == 1 && self.text(end) == ".");
                    let next = Simple {
                        objects: vec![Rc::clone(&value)],
                        tails: rest.unwrap_or(tails.to_vec()),
                        ..simple.clone()
                    };
                    let clauses = Vec::from_iter(
                        before
                            .iter()
                            .cloned()
                            .chain([Rc::new(Clause::Simple(Rc::clone(subject), next.into()))]),
                    );
                    found.push((Rc::new(Clause::Apart(clauses.clone())), end));
                    pending.push((clauses, end));
                }
            }
        }
        found
    }

    /// "Unless approved", where the claim speaks of one thing only.
    pub(super) fn short_condition(&mut self, claim: &Clause, at: Cursor) -> Found<Clause> {
        fn is_of_one(predicate: &Predicate) -> bool {
            match predicate {
                Predicate::Simple(simple) => {
                    simple.tails.is_empty()
                        && (matches!(simple.head, Head::Is)
                            || simple.objects.iter().all(|it| it.noun().is_none()))
                }
                Predicate::Not(inner) | Predicate::Modal(_, inner) => is_of_one(inner),
                _ => false,
            }
        }
        let Clause::Simple(subject, predicate) = claim else {
            return Found::new();
        };
        // With an object too, the policy's other sentences tell which thing is meant.
        let subject = Rc::new(match is_of_one(predicate) {
            true => Phrase::Elided(subject.token()),
            false => Phrase::Pronoun(
                Pronoun {
                    person: Person::Unsaid,
                    case: Case::Subject,
                },
                at.index(),
            ),
        });
        let is_state = self.written(at).is_some_and(|it| {
            it.capital == Capital::None
                && (it.senses.participle.is_some()
                    || it.senses.adjective.is_some()
                    || it.senses.is_preposition)
        });
        let states = if is_state {
            self.complements(at.costing(2), Gapped::No)
        } else {
            Found::new()
        };
        mapped(states, |it| Clause::Simple(Rc::clone(&subject), it))
    }

    /// "… is low if C, medium if D, and high if E", as statements of their own.
    pub(super) fn further_case(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let start = self
            .spelt_any(at, &[", and", ",", "and", "; and", ";"])
            .filter(|_| before.provisos.iter().all(|it| !it.is_fronted));
        let (Clause::Simple(subject, predicate), Some(start)) = (&*before.claim, start) else {
            return Found::new();
        };
        let mut predicates =
            self.predicate(start.costing(2), Form::Finite(subject.number()), Gapped::No);
        if matches!(&**predicate, Predicate::Simple(it) if matches!(it.head, Head::Adjective(_) | Head::Passive(_)))
        {
            predicates.extend(self.complement(start.costing(2), Gapped::No));
        }
        let mut cases = Found::new();
        for (predicate, end) in predicates {
            if matches!(self.text(end), "if" | "when") {
                self.trailers(
                    Statement::of(Rc::new(Clause::Simple(Rc::clone(subject), predicate))),
                    end,
                    &mut cases,
                );
            }
        }
        cases.retain(|it| it.0.otherwise.is_none());
        mapped(cases, |next| Statement {
            next: Some(next),
            ..before.clone()
        })
    }

    /// "…, or $3 if it is small", where the value before is the usual one.
    pub(super) fn exceptional_value(
        &mut self,
        usual: &Statement,
        at: Cursor,
        found: &mut Found<Statement>,
    ) {
        let Some(start) = self.spelt_any(
            at,
            &[
                ", or",
                ", but",
                "; or",
                ", reduced to",
                ", increased to",
                ", rising to",
                ", increasing to",
                ", falling to",
                ", dropping to",
                ", which rises to",
                ", which falls to",
            ],
        ) else {
            return;
        };
        found.extend(self.value_for_some(usual, start));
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
                    next: None,
                };
                found.push((Rc::new(statement), end));
            }
        }
    }

    /// What follows "reduced to" in "The fee is $45, reduced to $20 for students".
    fn value_for_some(&mut self, usual: &Statement, at: Cursor) -> Found<Statement> {
        let mut found = Found::new();
        let Clause::Simple(subject, predicate) = &*usual.claim else {
            return found;
        };
        let is_attribute = subject.noun().is_some_and(Noun::is_definite)
            && matches!(&**predicate, Predicate::Simple(it) if matches!(it.head, Head::Is) && it.tails.is_empty());
        for (value, end) in self
            .literal(at)
            .into_iter()
            .filter(|it| is_attribute && it.0.is_calculable())
        {
            for (tails, end) in self.tails(end, Gapped::No) {
                if matches!(tails.first(), Some(Tail::Prepositional { preposition, .. }) if &**preposition == "for")
                {
                    let attribute = subject
                        .noun()
                        .map(|it| Noun {
                            owner: None,
                            ..it.clone()
                        })
                        .expect("it is an attribute");
                    let special = Simple {
                        tails: tails.to_vec(),
                        ..Simple::is(Rc::clone(&value))
                    };
                    let next = Statement::of(Rc::new(Clause::Simple(
                        Rc::new(Phrase::Noun(attribute)),
                        special.into(),
                    )));
                    let is_default = subject.noun().is_some_and(|it| it.owner.is_some());
                    let statement = Statement {
                        is_default,
                        next: Some(Rc::new(next)),
                        ..usual.clone()
                    };
                    found.extend(
                        matches!(**subject, Phrase::Noun(_)).then(|| (Rc::new(statement), end)),
                    );
                }
            }
        }
        found
    }

    /// The £70 of "… is £70, reduced by 50% if it is prompt", which holds where the condition does not.
    pub(super) fn base_value(&self, statement: &Statement) -> Option<Rc<Statement>> {
        let (Clause::Simple(subject, predicate), [proviso]) =
            (&*statement.claim, &statement.provisos[..])
        else {
            return None;
        };
        let Predicate::Simple(simple) = &**predicate else {
            return None;
        };
        let Phrase::Calculation(calculation) = &**simple.objects.last()? else {
            return None;
        };
        let is_set_off = &*self.words[calculation.token - 1].spelling == ","
            || calculation
                .operands
                .iter()
                .all(|it| matches!(**it, Phrase::Literal(_)));
        let is_adjusted = is_set_off
            && !proviso.is_fronted
            && matches!(proviso.kind, ProvisoKind::If | ProvisoKind::Unless)
            && calculation.operands[0].token() < calculation.token
            && (matches!(calculation.operator, Operator::Add | Operator::Subtract)
                || matches!(
                    &*self.words[calculation.token].spelling,
                    "doubled" | "tripled" | "halved"
                ));
        let base = with_last_object(predicate, Rc::clone(&calculation.operands[0]))
            .filter(|_| is_adjusted)?;
        Some(Rc::new(Statement::of(Rc::new(Clause::Simple(
            Rc::new(Phrase::Elided(subject.token())),
            base,
        )))))
    }

    /// What holds where the provisos of `before` do not.
    pub(super) fn otherwise(&mut self, before: &Statement, at: Cursor) -> Found<Statement> {
        let comma = self.spelt_any(at, &[",", ";"]);
        let at = comma.unwrap_or(at);
        let linked = self.spelt_any(at, &["and", "but", "or"]);
        let is_excepted = matches!(&before.provisos[..], [only] if only.kind == Unless);
        let excepted = self.spelt(at, "in which case").filter(|_| is_excepted);
        if let Some(start) = excepted
            .or_else(|| self.spelt_any(at, OTHERWISE))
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
        let mut predicates = self.predicate(at, Form::Finite(subject.number()), Gapped::No);
        if matches!(&**predicate, Predicate::Simple(it) if !matches!(it.head, Head::Verb(_))) {
            predicates.extend(self.complement(at.costing(1), Gapped::No));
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
        let statement = Statement::of(claim);
        self.trailers(statement, end, found);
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
            let value = match last
                .noun()
                .filter(|it| it.amount.is_some() && value.is_calculable())
            {
                Some(noun) => Rc::new(Phrase::Noun(Noun {
                    amount: Some(value),
                    ..noun.clone()
                })),
                None => value,
            };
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

/// The predicate with another value after its last preposition: "for six months" for "for seven years".
fn with_last_tail(predicate: &Predicate, tail: &Tail) -> Option<Rc<Predicate>> {
    let valued = |tail: &Tail| match tail {
        Tail::Prepositional {
            preposition,
            object,
            ..
        } if object.is_calculable() => Some(preposition.clone()),
        _ => None,
    };
    match predicate {
        Predicate::Modal(auxiliary, inner) => Some(Rc::new(Predicate::Modal(
            *auxiliary,
            with_last_tail(inner, tail)?,
        ))),
        Predicate::Simple(simple) => {
            let mut simple = simple.clone();
            let last = std::mem::replace(simple.tails.last_mut()?, tail.clone());
            (valued(&last)? == valued(tail)?).then(|| simple.into())
        }
        _ => None,
    }
}

/// Statements in which "all other …" leaves out what an earlier one speaks of.
pub(super) fn without_those_of(earlier: &Statement, later: &Statement) -> Statement {
    let next = later
        .next
        .as_ref()
        .map(|it| Rc::new(without_those_of(earlier, it)));
    let mut later = Statement {
        next,
        ..later.clone()
    };
    if let (Clause::Simple(those, _), Clause::Simple(rest, predicate)) =
        (&*earlier.claim, &*later.claim)
        && earlier.provisos.is_empty()
        && rest
            .noun()
            .is_some_and(|it| matches!(it.determiner, Determiner::Remaining))
        && those.noun().is_none_or(|it| {
            matches!(
                it.determiner,
                Determiner::A | Determiner::Bare | Determiner::Every | Determiner::Any
            )
        })
    {
        let others = Tail::Relative(
            Relative::excepting(those, RelativeKind::Describing),
            those.token(),
        );
        let rest = Rc::new(Phrase::Tailed(with_noun_of(those, rest), vec![others]));
        later.claim = Rc::new(Clause::Simple(rest, Rc::clone(predicate)));
    }
    if let (Clause::Simple(_, model), Clause::Simple(subject, predicate)) =
        (&*earlier.claim, &*later.claim)
        && let Some(predicate) = with_words_of(model, predicate)
    {
        later.claim = Rc::new(Clause::Simple(Rc::clone(subject), predicate));
    }
    later
}

/// "All others" with the noun of the things that they are other than.
fn with_noun_of(those: &Phrase, rest: &Rc<Phrase>) -> Rc<Phrase> {
    let unnamed = rest
        .noun()
        .filter(|it| it.nominal.words.is_empty() && it.nominal.gender.is_none());
    let Some((rest, kind)) = unnamed.zip(those.noun()) else {
        return Rc::clone(rest);
    };
    let is_narrowed = matches!(those, Phrase::Tailed(..));
    let first = if is_narrowed { 0 } else { 1 };
    let words = kind.nominal.words.get(first..).unwrap_or_default().to_vec();
    let nominal = Rc::new(Nominal {
        words,
        ..(*rest.nominal).clone()
    });
    Rc::new(Phrase::Noun(Noun {
        nominal,
        ..rest.clone()
    }))
}

/// "Get two" as "get two meals a day", after "get four meals a day", and "may do so" as "may fish".
fn with_words_of(model: &Predicate, predicate: &Predicate) -> Option<Rc<Predicate>> {
    let (model, simple) = match (model, predicate) {
        (Predicate::Not(model), _) => return with_words_of(model, predicate),
        (_, Predicate::Not(inner)) => {
            return Some(Rc::new(Predicate::Not(with_words_of(model, inner)?)));
        }
        (Predicate::Modal(_, action), Predicate::Modal(auxiliary, inner)) if matches!(&**inner, Predicate::Simple(Simple { head: Head::Verb(it), .. }) if &**it == SAME_ACTION) =>
        {
            return Some(Rc::new(Predicate::Modal(*auxiliary, Rc::clone(action))));
        }
        (Predicate::Modal(_, model), Predicate::Modal(auxiliary, inner)) => {
            return Some(Rc::new(Predicate::Modal(
                *auxiliary,
                with_words_of(model, inner)?,
            )));
        }
        (Predicate::Simple(model), Predicate::Simple(simple)) => (model, simple),
        _ => return None,
    };
    let ([things], [number], []) = (&model.objects[..], &simple.objects[..], &simple.tails[..])
    else {
        return None;
    };
    let is_same_verb =
        matches!((&model.head, &simple.head), (Head::Verb(a), Head::Verb(b)) if a == b);
    let is_number = matches!(&**number, Phrase::Literal(it) if matches!(it.term, Term::Number(_, None)) && !it.is_percentage);
    let (things, rate) = match &**things {
        Phrase::Rate(rate) => (&rate.rate, Some(rate)),
        _ => (things, None),
    };
    let counted = things
        .noun()
        .filter(|it| is_same_verb && is_number && matches!(it.determiner, Determiner::Count(_)))?;
    let counted = Noun {
        determiner: Determiner::Count(Rc::clone(number)),
        ..counted.clone()
    };
    let counted = Rc::new(Phrase::Noun(counted));
    let object = rate.map_or(Rc::clone(&counted), |it| {
        Rc::new(Phrase::Rate(Rate {
            rate: counted,
            ..it.clone()
        }))
    });
    Some(
        Simple {
            objects: vec![object],
            tails: model.tails.clone(),
            ..simple.clone()
        }
        .into(),
    )
}

/// "For a heavier dog" as "for any other dog", after a case for some dogs.
fn as_the_rest(tails: &[Tail], earlier: &[Tail]) -> Option<Vec<Tail>> {
    let (
        [
            Tail::Prepositional {
                preposition,
                object,
                token,
            },
        ],
        [Tail::Prepositional { object: those, .. }, _, ..],
    ) = (tails, earlier)
    else {
        return None;
    };
    let (noun, those) = (object.noun()?, those.noun()?);
    let (first, words) = noun.nominal.words.split_first()?;
    let is_comparative = super::bounds::COMPARATIVES
        .iter()
        .any(|it| *it.0 == *first.lemma);
    let nominal = Nominal {
        words: words.to_vec(),
        ..(*noun.nominal).clone()
    };
    let is_alike = is_comparative && nominal.head() == those.nominal.head();
    let object = Rc::new(Phrase::Noun(Noun::new(Determiner::Remaining, nominal)));
    is_alike.then(|| {
        vec![Tail::Prepositional {
            preposition: preposition.clone(),
            object,
            token: *token,
        }]
    })
}
