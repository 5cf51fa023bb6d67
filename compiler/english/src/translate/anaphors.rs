//! Pronouns and definite phrases.

use std::mem;
use std::ops::Range;

use acec_drs::{Referent, Term};

use super::boxes::BoxStart;
use super::matching::{Bindings, Matcher};
use super::things::{Thing, ThingId};
use super::{FindingKind, Narrowing, Quirk, Resolution, Translator, Unresolved};
use crate::lexicon::Gender;
use crate::limits::Limit;
use crate::syntax::{Determiner, Nominal, NounForm, NounPhrase, Number, Pronoun};
use crate::token::Keyword;

impl<'t> Translator<'t> {
    pub(super) fn pronoun(&mut self, phrase: &NounPhrase, pronoun: Pronoun) -> ThingId {
        let subject = self.clause.subject;
        let is_addressee = |id: &ThingId| Some(*id) == self.addressee;
        let [antecedent, rival] = if pronoun.is_reflexive {
            [
                subject.filter(|id| is_addressee(id) == pronoun.is_second_person),
                None,
            ]
        } else if pronoun.is_second_person {
            [
                self.addressee.filter(|&id| Some(id) != self.clause.skipped),
                None,
            ]
        } else {
            self.things.latest(
                pronoun.gender,
                pronoun.number,
                self.place(phrase.tokens.start),
                self.clause.skipped,
                &mut self.result.steps,
            )
        };
        let token = phrase.tokens.start;
        let Some(id) =
            antecedent.filter(|&id| self.things[id].fits(pronoun.gender, pronoun.number))
        else {
            let reason = self.why_unresolved(pronoun);
            self.report(phrase.tokens.clone(), FindingKind::NoAntecedent(reason));
            return self.stand_in(token);
        };
        self.result.resolutions.push(Resolution {
            anaphor: self.place(token),
            antecedent: Some(self.things[id].as_antecedent()),
            rival: rival.map(|rival| self.things[rival].as_antecedent()),
        });
        self.narrow(id, pronoun.gender, pronoun.number, token);
        if pronoun.is_reflexive && self.clause.is_subject_displaced {
            self.report_quirk(phrase.tokens.clone(), Quirk::ReflexiveMeansHead);
        }
        id
    }

    fn why_unresolved(&self, pronoun: Pronoun) -> Unresolved {
        let fits_subject = self
            .clause
            .subject
            .is_some_and(|id| self.things[id].fits(pronoun.gender, pronoun.number));
        if pronoun.is_second_person && self.addressee.is_none() {
            Unresolved::NoAddressee
        } else if pronoun.is_reflexive {
            Unresolved::Reflexive
        } else if fits_subject {
            Unresolved::OwnSubject
        } else if self.follows_rejected_sentence {
            Unresolved::AfterRejectedSentence
        } else {
            Unresolved::NothingFits
        }
    }

    /// A thing for an anaphor that failed, so that the rest is still checked.
    fn stand_in(&mut self, token: usize) -> ThingId {
        let term = Term::Referent(self.new_referent());
        self.things.add(Thing::new(
            term,
            Gender::Open,
            Number::Either,
            self.place(token),
        ))
    }

    /// Fixes a thing's gender and number for good, by the word at `token`.
    pub(super) fn narrow(&mut self, id: ThingId, gender: Gender, number: Number, token: usize) {
        let place = self.place(token);
        let thing = &mut self.things[id];
        let Some((gender, number)) = thing.gender.meet(gender).zip(thing.number.meet(number))
        else {
            let kind = if thing.number.agrees(number) {
                FindingKind::WrongGender
            } else {
                FindingKind::WrongNumber
            };
            return self.report(token..token + 1, kind);
        };
        if let Some(entry) = thing
            .entry
            .as_ref()
            .filter(|entry| entry.gender == Gender::Open && gender != thing.gender)
        {
            self.result.narrowings.push(Narrowing {
                place,
                entry: entry.clone(),
                gender,
            });
        }
        (thing.gender, thing.number) = (gender, number);
    }

    /// Translates the phrase as if it were new, and takes that back if it has an antecedent.
    pub(super) fn definite(&mut self, phrase: &NounPhrase, nominal: &'t Nominal) -> ThingId {
        let mark = self.mark();
        let named = nominal.variable.and_then(|token| self.mention(token));
        let equation = self.equation_of(phrase);
        let head = self.things.next_referent();
        let recorded = (self.result.variables.len(), self.result.definites.len());
        let own = self.introduce(&Determiner::Definite, nominal);
        let is_named_again = named.is_none() && self.label(own, &Determiner::Definite, nominal);
        let outer = self.definite.replace((head, self.scopes.len()));
        let siblings = mem::take(&mut self.inner_definites);
        self.describe(own, nominal);
        self.definite = outer;
        let inner = mem::replace(&mut self.inner_definites, siblings);

        self.facts.index_exactly(mark.conditions, &self.things);
        let mut matcher = Matcher::new(&self.facts, &self.things, mark.conditions, head);
        matcher.hidden = self.hidden_referents();
        let relative_head = self
            .clause
            .head
            .and_then(|id| self.things[id].term.as_referent());
        matcher.wildcard = relative_head.filter(|_| {
            nominal
                .of
                .as_ref()
                .is_some_and(|of| matches!(of.form, NounForm::RelativePronoun(_)))
        });
        let wildcard = matcher.wildcard;
        let bindings = match named {
            Some(named) => self.things[named]
                .term
                .as_referent()
                .and_then(|named| matcher.with_antecedent(named)),
            None if nominal.variable.is_some() => None,
            None => matcher.latest(),
        };
        let (steps, is_over_budget) = (matcher.steps, matcher.is_over_budget());
        self.result.steps += steps;
        if is_over_budget {
            self.exceed(Limit::Steps);
        }
        let bindings = bindings.filter(|bindings| {
            named.is_some() || self.accept_match(phrase, equation.as_deref(), mark, bindings)
        });

        let antecedent = bindings
            .as_ref()
            .and_then(|bindings| self.things.of_referent(bindings[&head]));
        self.result.resolutions.push(Resolution {
            anaphor: self.place(nominal.head.token()),
            antecedent: antecedent.map(|id| self.things[id].as_antecedent()),
            rival: None,
        });
        if let Some(bindings) = bindings {
            self.result.variables.truncate(recorded.0);
            self.result.definites.truncate(recorded.1);
            self.merge(mark, &bindings);
            let place = self.place(nominal.head.token());
            self.inner_definites
                .extend(antecedent.filter(|_| outer.is_some()).map(|id| (id, place)));
            if wildcard.is_some_and(|wildcard| bindings[&wildcard] != wildcard) {
                self.report_quirk(phrase.tokens.clone(), Quirk::DefiniteWithOtherOwner);
            }
        } else {
            self.result.definites.push(head);
            self.restate(&inner);
            if !is_named_again {
                self.report_new(phrase, nominal, named.is_some());
            }
        }
        let thing = antecedent.unwrap_or(own);
        if equation.is_some() {
            self.things[thing].equation = equation;
        }
        thing
    }

    /// The referents of an outer definite phrase. A definite phrase in a box inside it cannot match
    /// them.
    fn hidden_referents(&self) -> Range<Referent> {
        let outer = self
            .definite
            .and_then(|(head, depth)| Some(head..self.innermost_box(depth)?.next_referent));
        outer.unwrap_or(Referent(0)..Referent(0))
    }

    /// Drops a matched phrase. Its things hand their variables to their counterparts.
    fn merge(&mut self, mark: BoxStart, bindings: &Bindings) {
        let own = self.things.opened_since(mark.things).to_vec();
        self.take(mark);
        for id in own {
            let counterpart = self.things[id]
                .term
                .as_referent()
                .and_then(|referent| bindings.get(&referent));
            if let Some(other) = counterpart.and_then(|&other| self.things.of_referent(other))
                && let Some(variable) = self.things[id].variable.clone()
            {
                self.name_thing(&variable, other);
            }
        }
    }

    fn report_new(&mut self, phrase: &NounPhrase, nominal: &Nominal, is_named: bool) {
        let tokens = phrase.tokens.clone();
        let is_total_word = self.sentence.tokens[nominal.head.token()]
            .keyword
            .is_some_and(Keyword::is_total);
        if !self.strict
            && is_total_word
            && nominal
                .of
                .as_ref()
                .is_some_and(|of| of.number == Number::Plural)
        {
            self.report_quirk(tokens.clone(), Quirk::UncomputedTotal);
        }
        if is_named {
            self.report(tokens, FindingKind::VariableMisdescribed);
        } else if nominal.of.is_none() && !self.follows_rejected_sentence {
            self.report(tokens, FindingKind::NewDefinite);
        }
    }
}
