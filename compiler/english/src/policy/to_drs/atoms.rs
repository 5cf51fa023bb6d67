//! Things, words and comparisons as the simple conditions of a DRS.

use acec_drs::{
    Atom, Comparison, Condition, Degree, Drs, NounClass, Number, Object, Property, Quantifier,
    QueryWord, Referent, Symbol, Term,
};

use super::wordings::Way;
use super::{Stance, Writer, append, holding};
use crate::policy::meaning::{Compare, Item, Modifier, Said, Style, Word};

type Quantity = (Quantifier, Number);

fn one() -> Option<Quantity> {
    Some((Quantifier::Equal, 1.into()))
}

fn object(referent: Referent, noun: Symbol, quantity: Option<Quantity>) -> Atom {
    let class = if quantity.is_some() {
        NounClass::Countable
    } else {
        NounClass::Mass
    };
    Atom::Object(Object {
        referent,
        noun,
        class,
        unit: None,
        quantity,
    })
}

fn something(referent: Referent) -> Atom {
    Atom::Object(Object {
        referent,
        noun: "something".into(),
        class: NounClass::Dom,
        unit: None,
        quantity: None,
    })
}

fn property(subject: Term, adjective: &Symbol, complement: Option<Term>) -> Atom {
    Atom::Property(Property {
        subject,
        adjective: adjective.clone(),
        degree: Degree::Positive,
        complement,
        compared: None,
    })
}

impl Writer<'_> {
    fn push(&self, atom: Atom, token: usize, out: &mut Drs) {
        out.conditions
            .push(Condition::Atom(atom, self.place(token)));
    }

    /// The one wording of a statement about a thing, if it can stand in the thing's noun phrase.
    fn attributive(&mut self, said: &Said, thing: Referent, stance: Stance) -> Option<Said> {
        let is_own = |it: &Said| {
            it.arguments[0] == Term::Referent(thing)
                && it.modal.is_none()
                && it.modifiers.is_empty()
        };
        if said.style != Style::Plain
            || said.bounded.is_some()
            || !is_own(said)
            || self.denial_of(said).is_some() && stance != Stance::Quoted
        {
            return None;
        }
        let mut ways = self.ways(said, stance);
        let mut way = ways.pop().filter(|it| ways.is_empty() && it.is_plain())?;
        way.said.pop().filter(|it| {
            is_own(it) && std::mem::discriminant(&it.word) == std::mem::discriminant(&said.word)
        })
    }

    /// Writes a thing that has been declared, with its description.
    pub(super) fn thing(
        &mut self,
        thing: Referent,
        quantity: Option<Quantity>,
        stance: Stance,
        out: &mut Drs,
    ) {
        let meaning = self.meaning;
        let (own, items) = (&meaning[thing], &meaning[meaning[thing].description].items);
        if own.alias.is_some() {
            return;
        }
        let referent = self.referents[&thing];
        let is_noun = |it: &Item| {
            matches!(
                it,
                Item::Said(Said {
                    word: Word::Noun(_) | Word::Owned(_),
                    ..
                })
            )
        };
        let position = items.iter().position(is_noun);
        let noun = position.and_then(|it| match &items[it] {
            Item::Said(said) => self.attributive(said, thing, stance),
            _ => None,
        });
        let plural =
            (own.asked == Some(QueryWord::HowMany)).then(|| (Quantifier::AtLeast, 2.into()));
        let counted = quantity.or(plural);
        let is_total = items
            .iter()
            .any(|it| matches!(it, Item::Total { result, .. } if *result == thing));
        match &noun {
            Some(said) => {
                let quantity = counted.or(one().filter(|_| !own.is_mass));
                self.push(
                    object(referent, said.word.lemma().clone(), quantity),
                    own.token,
                    out,
                );
                if let Some(owner) = said.arguments.get(1) {
                    self.push(
                        Atom::Of {
                            owned: Term::Referent(referent),
                            owner: self.term(owner),
                        },
                        own.token,
                        out,
                    );
                }
            }
            None if counted.is_some() => self.push(
                object(referent, "something".into(), counted),
                own.token,
                out,
            ),
            None if own.asked.is_some() || is_total => {}
            None => self.push(something(referent), own.token, out),
        }
        if let Some(word) = own.asked {
            self.push(Atom::Query { referent, word }, own.token, out);
        }
        for (_, item) in items
            .iter()
            .enumerate()
            .filter(|(at, _)| noun.is_none() || Some(*at) != position)
        {
            let adjective = match item {
                Item::Said(
                    said @ Said {
                        word: Word::Adjective(_),
                        ..
                    },
                ) if said.arguments.len() == 1 && noun.is_some() => {
                    self.attributive(said, thing, stance)
                }
                _ => None,
            };
            match adjective {
                Some(said) => self.push(
                    property(Term::Referent(referent), said.word.lemma(), None),
                    said.token,
                    out,
                ),
                None => self.item(item, stance, out),
            }
        }
    }

    pub(super) fn way(&mut self, way: &Way, stance: Stance) -> Drs {
        let mut out = Drs::default();
        for local in &way.locals {
            let referent = self.declare(*local, &mut out);
            self.push(something(referent), way.token, &mut out);
        }
        for said in &way.said {
            let drs = self.statement(said, stance);
            append(&mut out, drs);
        }
        for (left, comparison, right) in way.limits.iter().cloned() {
            self.compare(
                &Compare {
                    left,
                    comparison,
                    right,
                    modal: None,
                    token: way.token,
                },
                &mut out,
            );
        }
        if let Some(said) = &way.unless_denied {
            let denied = holding(Condition::Not(self.statement(said, Stance::Quoted)));
            out.conditions.push(Condition::NotProvable(denied));
        }
        out
    }

    /// One word with its arguments and modifiers, under its modal.
    fn statement(&mut self, said: &Said, stance: Stance) -> Drs {
        let mut out = Drs::default();
        if let Some(mentions) = said.mentions {
            self.fill(mentions, Stance::Quoted, &mut out);
        }
        let (token, mut arguments) = (
            said.token,
            Vec::from_iter(said.arguments.iter().map(|it| self.term(it))),
        );
        let event = self.fresh();
        let verb = match &said.word {
            Word::Verb(verb) => verb.clone(),
            Word::Placed(_) => "be".into(),
            Word::Noun(_) | Word::Owned(_) | Word::Adjective(_) => {
                let carrier = self.fresh();
                out.referents.push(carrier);
                let second = arguments.drain(1..).next();
                if let Word::Adjective(adjective) = &said.word {
                    self.push(
                        property(Term::Referent(carrier), adjective, second),
                        token,
                        &mut out,
                    );
                } else {
                    self.push(
                        object(carrier, said.word.lemma().clone(), one()),
                        token,
                        &mut out,
                    );
                    second.into_iter().for_each(|owner| {
                        self.push(
                            Atom::Of {
                                owned: Term::Referent(carrier),
                                owner,
                            },
                            token,
                            &mut out,
                        )
                    });
                }
                let is_attribute = said.style == Style::Attribute;
                self.output.definites.extend(
                    (is_attribute || said.style == Style::Amount && stance != Stance::Claimed)
                        .then_some(carrier),
                );
                arguments.insert(usize::from(!is_attribute), Term::Referent(carrier));
                "be".into()
            }
        };
        out.referents.push(event);
        self.push(
            Atom::Predicate {
                event,
                verb,
                arguments,
            },
            token,
            &mut out,
        );
        for modifier in &said.modifiers {
            let given = &self.glossary.uses(&said.word).timing.per;
            let atom = match modifier {
                Modifier::Preposition(word, period)
                    if &**word == "per"
                        && matches!(stance, Stance::Tested | Stance::Restricting)
                        && crate::policy::calendar::may_need_converting(said, period, given) =>
                {
                    Atom::Preposition {
                        event,
                        preposition: acec_stdlib::time::PER.into(),
                        object: period.clone(),
                    }
                }
                Modifier::Preposition(preposition, object) => Atom::Preposition {
                    event,
                    preposition: preposition.clone(),
                    object: self.term(object),
                },
                Modifier::Adverb(adverb) => Atom::Adverb {
                    event,
                    adverb: adverb.clone(),
                    degree: Degree::Positive,
                },
                Modifier::Asked(word) => Atom::Query {
                    referent: event,
                    word: *word,
                },
            };
            self.push(atom, token, &mut out);
        }
        said.modal
            .map_or(out.clone(), |modal| holding(Condition::Modal(modal, out)))
    }

    pub(super) fn compare(&mut self, compare: &Compare, out: &mut Drs) {
        let (left, right, mut own) = (
            self.term(&compare.left),
            self.term(&compare.right),
            Drs::default(),
        );
        let atom = match compare.comparison {
            Comparison::Equal => {
                let event = self.fresh();
                own.referents.push(event);
                Atom::Predicate {
                    event,
                    verb: "be".into(),
                    arguments: vec![left, right],
                }
            }
            comparison => Atom::Formula {
                left,
                comparison,
                right,
            },
        };
        self.push(atom, compare.token, &mut own);
        match compare.modal {
            Some(modal) => out.conditions.push(Condition::Modal(modal, own)),
            None => append(out, own),
        }
    }
}
