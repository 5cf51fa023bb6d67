//! Noun phrases and their relative clauses.

use std::sync::Arc;

use acec_drs::{Atom, NounClass, Object, Property, Quantifier, QueryWord, Term, with_stack};
use rustc_hash::FxHashSet;

use super::boxes::ScopeKind;
use super::fronted::is_upper_bound;
use super::things::{Thing, ThingId};
use super::{FindingKind, Quirk, Translator};
use crate::lexicon::{Gender, Kind};
use crate::syntax::{
    Determiner, Graded, Head, Nominal, NounForm, NounPhrase, Number, Value, Wrapper,
};

impl<'t> Translator<'t> {
    /// What a phrase stands for. The boxes that it opens stay open, for its scope.
    pub(super) fn noun_phrase(&mut self, phrase: &'t NounPhrase) -> ThingId {
        let determiner = determiner_of(phrase);
        match determiner {
            Some(Determiner::Every | Determiner::No) => self.open(ScopeKind::Implies),
            Some(Determiner::NotEvery) => {
                self.wrap(&[Wrapper::Not]);
                self.open(ScopeKind::Implies);
            }
            Some(Determiner::Count { quantifier, .. }) if is_upper_bound(*quantifier) => {
                self.open(ScopeKind::List);
            }
            _ => {}
        }
        let thing = self.restriction(phrase);
        match determiner {
            Some(Determiner::Every | Determiner::NotEvery) => self.turn(),
            Some(Determiner::No) => {
                self.turn();
                self.wrap(&[Wrapper::Not]);
            }
            _ => {}
        }
        thing
    }

    /// The phrase after "there is", which introduces its variables and is a plain negation with
    /// "no".
    pub(super) fn existing(&mut self, phrase: &'t NounPhrase) -> ThingId {
        match (&phrase.form, determiner_of(phrase)) {
            (NounForm::Variable, _) => self.new_variable(phrase),
            (NounForm::Group(members), _) => self.group(phrase, members, Self::existing),
            (_, Some(Determiner::No)) => {
                self.wrap(&[Wrapper::Not]);
                self.restriction(phrase)
            }
            _ => self.noun_phrase(phrase),
        }
    }

    /// The conditions of a phrase, without the boxes of its determiner.
    fn restriction(&mut self, phrase: &'t NounPhrase) -> ThingId {
        let token = phrase.tokens.start;
        with_stack(|| match &phrase.form {
            NounForm::Common(Determiner::Definite, nominal) => self.definite(phrase, nominal),
            NounForm::Common(determiner, nominal) => {
                let thing = self.new_thing(determiner, nominal);
                if let (Determiner::Query(word), Term::Referent(referent)) =
                    (determiner, self.things.term(thing))
                {
                    self.add(
                        Atom::Query {
                            referent,
                            word: *word,
                        },
                        token,
                    );
                }
                self.describe(thing, nominal);
                thing
            }
            NounForm::Owned { owner, owned } => {
                let genitive = owner.tokens.end.min(owned.head.token() - 1);
                let owner = match owner.form {
                    NounForm::Query(word) => {
                        let whose = self.query(owner, word);
                        self.things.add(whose)
                    }
                    _ => self.restriction(owner),
                };
                let thing = self.new_thing(&Determiner::Indefinite, owned);
                self.relate(thing, owner, genitive);
                self.describe(thing, owned);
                thing
            }
            NounForm::Name(name, relatives) => {
                let term = Term::Named(Arc::clone(&name.entry.lemma));
                let mut thing = Thing::new(
                    term,
                    name.entry.gender,
                    phrase.number,
                    self.place(name.token),
                );
                thing.entry = Some(name.entry.clone());
                thing.is_addressed = self.addressed == Some(name.token);
                let thing = if thing.is_addressed {
                    self.things.add(thing)
                } else {
                    self.things.name(thing)
                };
                self.series(relatives, &mut |this, relative| {
                    this.relative(thing, relative)
                });
                thing
            }
            NounForm::Variable => self.variable(phrase),
            NounForm::Pronoun(pronoun) => self.pronoun(phrase, *pronoun),
            NounForm::Value(value) => self.value_thing(value, token),
            NounForm::Group(members) => self.group(phrase, members, Self::noun_phrase),
            NounForm::EachOf { negated, group } => self.each_of(phrase, *negated, group, true),
            NounForm::Only { head, exception } => self.only(head, exception),
            NounForm::Query(word) => {
                let thing = self.query(phrase, *word);
                self.things.introduce(thing)
            }
            NounForm::RelativePronoun(gender) => {
                let head = self
                    .clause
                    .head
                    .expect("a relative pronoun is in a relative clause");
                if *gender != Gender::Open && self.things[head].is_addressed {
                    self.report(token..token + 1, FindingKind::RelativeOnAddressee);
                }
                self.narrow(head, *gender, Number::Either, token);
                head
            }
            NounForm::Gap => self.fill_gap(),
        })
    }

    fn query(&mut self, phrase: &NounPhrase, word: QueryWord) -> Thing {
        let (referent, token) = (self.new_referent(), phrase.tokens.start);
        self.add(Atom::Query { referent, word }, token);
        let gender = if word == QueryWord::Who {
            Gender::Human
        } else {
            Gender::Open
        };
        Thing::new(
            Term::Referent(referent),
            gender,
            phrase.number,
            self.place(token),
        )
    }

    pub(super) fn new_thing(&mut self, determiner: &Determiner, nominal: &Nominal) -> ThingId {
        let thing = self.introduce(determiner, nominal);
        self.label(thing, determiner, nominal);
        thing
    }

    /// A new referent with its noun and adjectives.
    pub(super) fn introduce(&mut self, determiner: &Determiner, nominal: &Nominal) -> ThingId {
        let thing = self.object(determiner, &nominal.head);
        self.things[thing].has_adjectives = !nominal.adjectives.is_empty();
        self.properties(&self.things.term(thing), &nominal.adjectives);
        thing
    }

    fn object(&mut self, determiner: &Determiner, head: &Head) -> ThingId {
        let referent = self.new_referent();
        let (noun, class, gender, entry) = match head {
            Head::Noun(noun) => {
                let entry = &noun.entry;
                let class = if entry.kind == Kind::NounMass {
                    NounClass::Mass
                } else {
                    NounClass::Countable
                };
                (
                    Arc::clone(&entry.lemma),
                    class,
                    entry.gender,
                    Some(entry.clone()),
                )
            }
            Head::Somebody(_) => ("somebody".into(), NounClass::Countable, Gender::Human, None),
            Head::Something(_) => ("something".into(), NounClass::Dom, Gender::Neuter, None),
        };
        let (mut unit, mut quantity) = (None, None);
        match determiner {
            Determiner::Count {
                quantifier,
                count,
                unit: measure,
            } => {
                unit = measure.as_ref().map(|unit| Arc::clone(&unit.entry.lemma));
                quantity = Some((*quantifier, count.clone()));
            }
            _ if class != NounClass::Countable => {}
            Determiner::Indefinite | Determiner::Definite | Determiner::Query(_)
                if head.number() == Number::Plural =>
            {
                quantity = Some((Quantifier::AtLeast, 2.into()));
            }
            _ => quantity = Some((Quantifier::Equal, 1.into())),
        }
        self.add(
            Atom::Object(Object {
                referent,
                noun,
                class,
                unit,
                quantity,
            }),
            head.token(),
        );
        let mut thing = Thing::new(
            Term::Referent(referent),
            gender,
            head.number(),
            self.place(head.token()),
        );
        thing.entry = entry;
        thing.noun_condition = Some(self.facts.len() - 1);
        thing.is_addressed = self.addressed == Some(head.token());
        self.things.introduce(thing)
    }

    pub(super) fn properties(&mut self, subject: &Term, adjectives: &[Graded]) {
        for Graded { word, degree } in adjectives {
            let (subject, adjective) = (subject.clone(), Arc::clone(&word.entry.lemma));
            let property = Property {
                subject,
                adjective,
                degree: *degree,
                complement: None,
                compared: None,
            };
            self.add(Atom::Property(property), word.token);
        }
    }

    /// A noun's of-phrase and relative clauses.
    pub(super) fn describe(&mut self, thing: ThingId, nominal: &'t Nominal) {
        if let Some(phrase) = &nominal.of {
            if matches!(&phrase.form, NounForm::Value(value) if matches!(**value, Value::Chain(..)))
            {
                self.report_quirk(phrase.tokens.clone(), Quirk::CalculatedOwner);
            }
            self.scoped(|this| {
                let owner = this.noun_phrase(phrase);
                this.relate(thing, owner, phrase.tokens.start - 1);
            });
        }
        self.series(&nominal.relatives, &mut |this, relative| {
            this.relative(thing, relative)
        });
    }

    pub(super) fn relate(&mut self, owned: ThingId, owner: ThingId, token: usize) {
        self.add(
            Atom::Of {
                owned: self.things.term(owned),
                owner: self.things.term(owner),
            },
            token,
        );
    }

    fn group(
        &mut self,
        phrase: &NounPhrase,
        members: &'t [std::rc::Rc<NounPhrase>],
        translate: fn(&mut Self, &'t NounPhrase) -> ThingId,
    ) -> ThingId {
        let referent = self.new_referent();
        let mut seen = FxHashSet::default();
        for member in members {
            self.scoped(|this| {
                let thing = translate(this, member);
                let term = this.things.term(thing);
                if !seen.insert(term.clone()) {
                    this.report(member.tokens.clone(), FindingKind::RepeatedMember);
                }
                this.add(
                    Atom::HasPart {
                        group: Term::Referent(referent),
                        member: term,
                    },
                    None,
                );
            });
        }
        let quantity = Some((Quantifier::Equal, members.len().into()));
        self.add(
            Atom::Object(Object {
                referent,
                noun: "na".into(),
                class: NounClass::Countable,
                unit: None,
                quantity,
            }),
            None,
        );
        let place = self.place(phrase.tokens.end - 1);
        self.things.introduce(Thing::new(
            Term::Referent(referent),
            Gender::Open,
            Number::Plural,
            place,
        ))
    }

    /// The phrase after "for". Any pronoun can mean the member of its "each of".
    pub(super) fn quantified(&mut self, phrase: &'t NounPhrase) {
        match &phrase.form {
            NounForm::EachOf { negated, group } => self.each_of(phrase, *negated, group, false),
            _ => self.noun_phrase(phrase),
        };
    }

    fn each_of(
        &mut self,
        phrase: &NounPhrase,
        negated: bool,
        group: &'t NounPhrase,
        agrees: bool,
    ) -> ThingId {
        if negated {
            self.wrap(&[Wrapper::Not]);
        }
        let group = self.noun_phrase(group);
        self.open(ScopeKind::Implies);
        let member = Term::Referent(self.new_referent());
        self.add(
            Atom::HasPart {
                group: self.things.term(group),
                member: member.clone(),
            },
            phrase.tokens.start,
        );
        let place = self.place(phrase.tokens.end - 1);
        let (gender, number) = if agrees {
            (self.things[group].gender, Number::Singular)
        } else {
            (Gender::Open, Number::Either)
        };
        let mut member = Thing::new(member, gender, number, place);
        member.is_addressed = self.things[group].is_addressed;
        let member = self.things.introduce(member);
        self.turn();
        member
    }

    fn only(&mut self, head: &Head, exception: &'t NounPhrase) -> ThingId {
        let start = self.mark();
        let thing = self.object(&Determiner::Bare, head);
        // The thing agrees with the exception.
        self.things[thing].number = exception.number;
        if let NounForm::Name(word, _)
        | NounForm::Common(
            _,
            Nominal {
                head: Head::Noun(word),
                ..
            },
        ) = &exception.form
        {
            self.things[thing].gender = word.entry.gender;
        }
        self.open_at(
            start,
            ScopeKind::Only {
                thing,
                exception,
                clause: self.clause,
            },
        );
        thing
    }
}

/// A genitive has the determiner of its owner.
pub(super) fn determiner_of(phrase: &NounPhrase) -> Option<&Determiner> {
    match &phrase.form {
        NounForm::Common(determiner, _) => Some(determiner),
        NounForm::Owned { owner, .. } => determiner_of(owner),
        _ => None,
    }
}
