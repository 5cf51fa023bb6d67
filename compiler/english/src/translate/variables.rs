//! Variables: where each is introduced, and what its later mentions mean.

use std::ops::Range;
use std::sync::Arc;

use acec_drs::{Atom, Drs, NounClass, Object, Place, Referent, Symbol, Term};

use super::boxes::BoxStart;
use super::fronted::is_upper_bound;
use super::things::{Thing, ThingId};
use super::widening::widen;
use super::{FindingKind, Translator};
use crate::lexicon::Gender;
use crate::syntax::{Determiner, Head, Nominal, NounPhrase};

/// A place where a variable is given to a new thing.
#[derive(Clone, Debug)]
pub(crate) struct Naming {
    pub place: Place,
    /// The token of the noun or indefinite pronoun before it. None if the variable stands alone.
    pub head: Option<usize>,
    /// Whether it stands in a fact, and so in no rule or question.
    pub is_stated: bool,
    /// Whether the variable is written nowhere else for this thing.
    pub is_single: bool,
    /// Where the sentence has already given the variable to a thing that is out of reach.
    pub earlier: Option<Place>,
    /// Whether the DRS has one thing for this naming and the earlier one.
    pub is_joined: bool,
    /// The index of the naming whose thing this one may be joined to.
    first: Option<usize>,
    referent: Referent,
    noun: Option<Symbol>,
    /// The tokens that describe the thing. None if a quantifier keeps it in its box.
    description: Option<Range<usize>>,
}

impl<'t> Translator<'t> {
    fn variable_name(&self, token: usize) -> &'t Symbol {
        &self.sentence.tokens[token].text
    }

    /// The thing in reach that has the variable at a token.
    pub(super) fn mention(&mut self, token: usize) -> Option<ThingId> {
        let name = self.variable_name(token);
        let id = self.things.variable(name)?;
        if let Some(&index) = self.latest_namings.get(name) {
            self.result.namings[index].is_single = false;
        }
        Some(id)
    }

    pub(super) fn variable(&mut self, phrase: &NounPhrase) -> ThingId {
        let token = phrase.tokens.start;
        match self.mention(token) {
            Some(id) => {
                self.narrow(id, Gender::Open, phrase.number, token);
                id
            }
            None => self.new_variable(phrase),
        }
    }

    pub(super) fn new_variable(&mut self, phrase: &NounPhrase) -> ThingId {
        let token = phrase.tokens.start;
        let referent = self.new_referent();
        let object = Object {
            referent,
            noun: "something".into(),
            class: NounClass::Dom,
            unit: None,
            quantity: None,
        };
        self.add(Atom::Object(object), token);
        let id = self.things.introduce(Thing::new(
            Term::Referent(referent),
            Gender::Open,
            phrase.number,
            self.place(token),
        ));
        self.define(token, id, None);
        id
    }

    /// Gives a new thing the variable after its noun, if there is one. True if the phrase means a
    /// thing that the sentence has already given this variable.
    pub(super) fn label(
        &mut self,
        id: ThingId,
        determiner: &Determiner,
        nominal: &Nominal,
    ) -> bool {
        let token = nominal.variable;
        token.is_some_and(|token| self.define(token, id, Some((determiner, nominal))))
    }

    /// Gives a thing the variable at a token. True if it may be joined to an earlier thing.
    fn define(&mut self, token: usize, id: ThingId, noun: Option<(&Determiner, &Nominal)>) -> bool {
        let name = self.variable_name(token);
        if self.things.variable(name).is_some() {
            self.report(
                token..token + 1,
                FindingKind::VariableRedefined(Arc::clone(name)),
            );
        }
        self.name_thing(name, id);
        let Some(referent) = self.things[id].term.as_referent() else {
            return false;
        };
        let mut naming = Naming {
            place: self.place(token),
            head: noun.map(|(_, nominal)| nominal.head.token()),
            is_stated: !self.is_general(),
            is_single: true,
            earlier: None,
            is_joined: false,
            first: None,
            referent,
            noun: noun.and_then(|(_, nominal)| match &nominal.head {
                Head::Noun(word) => Some(Arc::clone(&word.entry.lemma)),
                Head::Somebody(_) | Head::Something(_) => None,
            }),
            description: match noun {
                Some((determiner, nominal)) => is_existential(determiner).then(|| nominal.tokens()),
                None => Some(token..token + 1),
            },
        };
        let namings = &mut self.result.namings;
        let previous = self.latest_namings.insert(Arc::clone(name), namings.len());
        // "Every dog X" says outright that it starts afresh.
        if let Some(index) = previous.filter(|_| naming.description.is_some())
            && namings[index].place.sentence == self.sentence.number
        {
            (naming.is_single, namings[index].is_single) = (false, false);
            naming.earlier = Some(namings[index].place);
            let first = namings[index].first.unwrap_or(index);
            let points_back = noun.is_none_or(|(determiner, _)| {
                matches!(determiner, Determiner::Definite) && naming.noun == namings[first].noun
            });
            naming.first = (points_back && !self.strict).then_some(first);
        }
        let may_be_joined = naming.first.is_some();
        namings.push(naming);
        may_be_joined
    }

    pub(super) fn name_thing(&mut self, name: &Symbol, id: ThingId) {
        self.things.define(name, id);
        if let Term::Referent(referent) = self.things[id].term {
            self.result.variables.push((referent, Arc::clone(name)));
        }
    }

    /// Makes one thing of each variable that the sentence since `start` has introduced twice,
    /// wherever a condition can hold that thing.
    pub(super) fn join_variables(&mut self, start: BoxStart) {
        let namings = &mut self.result.namings;
        let is_own = |it: &&Naming| it.place.sentence == self.sentence.number;
        let own = namings.len() - namings.iter().rev().take_while(is_own).count();
        if self.is_over_limit || namings[own..].iter().all(|it| it.first.is_none()) {
            return;
        }
        let mut said = Drs {
            referents: self.referents.split_off(start.referents),
            conditions: self.facts.split_off(start.conditions, &self.things),
        };
        let mut dropped = Vec::new();
        for index in own..namings.len() {
            let again = namings[index].referent;
            if let Some(first) = namings[index].first.map(|first| &namings[first])
                && let Some(description) = &first.description
                && widen(&mut said, first.referent, description, again)
            {
                namings[index].is_joined = true;
                dropped.push(again);
            }
        }
        drop_since(&mut self.result.variables, start, &dropped, |it| it.0);
        drop_since(&mut self.result.definites, start, &dropped, |it| *it);
        self.referents.extend(said.referents);
        for condition in said.conditions {
            self.facts.push(condition);
        }
    }
}

/// Removes the records of dropped referents, looking no further back than their sentence.
fn drop_since<T>(
    records: &mut Vec<T>,
    start: BoxStart,
    dropped: &[Referent],
    referent: impl Fn(&T) -> Referent,
) {
    let is_own = |it: &&T| referent(it) >= start.next_referent;
    let own = records.len() - records.iter().rev().take_while(is_own).count();
    let own = records.split_off(own).into_iter();
    records.extend(own.filter(|it| !dropped.contains(&referent(it))));
}

fn is_existential(determiner: &Determiner) -> bool {
    match determiner {
        Determiner::Indefinite | Determiner::Definite => true,
        Determiner::Count { quantifier, .. } => !is_upper_bound(*quantifier),
        Determiner::Bare
        | Determiner::Every
        | Determiner::NotEvery
        | Determiner::No
        | Determiner::Query(_) => false,
    }
}
