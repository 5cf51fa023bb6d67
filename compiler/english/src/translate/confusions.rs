//! Definite phrases that ACE 6.7 matches with a thing that a reader keeps apart from them.
//!
//! "The age of Y" matches "the age of X", because a new Y matches any earlier thing. Without
//! `strict` such a phrase is a new thing instead, wherever its words leave no doubt.

use std::sync::Arc;

use acec_drs::{Place, Symbol};

use super::Translator;
use super::boxes::BoxStart;
use super::matching::Bindings;
use super::things::{Thing, ThingId};
use crate::syntax::{Complement, Core, Determiner, Nominal, NounForm, NounPhrase, VerbPhrase};

/// A definite phrase that the DRS takes for an earlier thing, although the two differ.
#[derive(Clone, Debug)]
pub(crate) struct Confusion {
    /// The place of the phrase's "the".
    pub place: Place,
    /// The token after the phrase.
    pub end: usize,
    /// The noun of the earlier thing.
    pub antecedent: Place,
    pub difference: Difference,
}

#[derive(Clone, Debug)]
pub(crate) enum Difference {
    /// The match makes one thing of two variables, the earlier one first.
    Variables(Symbol, Symbol),
    /// The phrase introduces an owner, which the match takes for the earlier thing's owner.
    Owner,
    /// The two are given values under different modifiers: "in 2017" and "in 2018".
    Modifiers,
    /// The earlier one has an adjective that the phrase lacks: "the gross income of X".
    Adjectives,
}

/// A clause that gives a definite phrase a value: "the wage of X is W in 2017".
#[derive(Clone, Debug)]
pub(super) struct Equation {
    /// The place of the phrase's "the".
    place: Place,
    variable: Option<Symbol>,
    /// The words of the clause's modifiers.
    modifiers: Vec<Symbol>,
}

impl Translator<'_> {
    /// Notes what a clause equates a definite phrase with, before either is translated.
    pub(super) fn expect_equation(&mut self, subject: &NounPhrase, predicate: &VerbPhrase) {
        let Core::Copula(_, Complement::Phrase(complement)) = &predicate.core else {
            return;
        };
        let is_attribute = |it: &NounPhrase| matches!(&it.form, NounForm::Common(Determiner::Definite, nominal) if nominal.of.is_some());
        let is_value = |it: &NounPhrase| {
            matches!(
                it.form,
                NounForm::Variable | NounForm::Value(_) | NounForm::Name(..)
            )
        };
        let mut sides = [(subject, &**complement), (&**complement, subject)].into_iter();
        let Some((attribute, value)) = sides.find(|(a, b)| is_attribute(a) && is_value(b)) else {
            return;
        };
        let tokens = &self.sentence.tokens;
        let is_named = matches!(value.form, NounForm::Variable) && predicate.wrappers.is_empty();
        let modifiers = tokens[complement.tokens.end..predicate.tokens.end].iter();
        self.equation = Some(Box::new(Equation {
            place: self.place(attribute.tokens.start),
            variable: is_named.then(|| Arc::clone(&tokens[value.tokens.start].text)),
            modifiers: modifiers.map(|it| Arc::clone(&it.text)).collect(),
        }));
    }

    pub(super) fn equation_of(&mut self, phrase: &NounPhrase) -> Option<Box<Equation>> {
        let place = self.place(phrase.tokens.start);
        self.equation.take_if(|it| it.place == place)
    }

    /// Whether a definite phrase, translated since `mark`, is to mean what it has matched. A
    /// doubtful match that is kept is recorded.
    pub(super) fn accept_match(
        &mut self,
        phrase: &NounPhrase,
        equation: Option<&Equation>,
        mark: BoxStart,
        bindings: &Bindings,
    ) -> bool {
        let counterpart = |id: ThingId| {
            let other = bindings.get(&self.things[id].term.as_referent()?)?;
            Some(&self.things[self.things.of_referent(*other)?])
        };
        let own = self.things.opened_since(mark.things);
        let Some(antecedent) = own.first().and_then(|&head| counterpart(head)) else {
            return true;
        };
        let variables = own.iter().find_map(|&id| {
            let earlier = counterpart(id)?.variable.clone()?;
            let later = self.things[id].variable.clone()?;
            (earlier != later).then_some(Difference::Variables(earlier, later))
        });
        let has_variable = own.iter().any(|&id| self.things[id].variable.is_some());
        let owner = || {
            (self.is_general() && introduces_owner(phrase, has_variable))
                .then_some(Difference::Owner)
        };
        let adjectives = || {
            let is_bare = |it: &Nominal| it.adjectives.is_empty() && it.of.is_some();
            let is_plainer = antecedent.has_adjectives && phrase.nominal().is_some_and(is_bare);
            (is_plainer && self.is_general()).then_some(Difference::Adjectives)
        };
        let Some(difference) = variables
            .or_else(|| self.other_value(phrase, equation, antecedent))
            .or_else(owner)
            .or_else(adjectives)
        else {
            return true;
        };
        // An author who repeats "an item" with no variable, or who drops an adjective, may mean one
        // thing or two.
        let is_open = match difference {
            Difference::Owner => !has_variable,
            Difference::Adjectives => true,
            Difference::Variables(..) | Difference::Modifiers => false,
        };
        if !self.strict && !is_open {
            return false;
        }
        self.result.confusions.push(Confusion {
            place: self.place(phrase.tokens.start),
            end: phrase.tokens.end,
            antecedent: antecedent.place,
            difference,
        });
        true
    }

    /// How the value that a phrase is given differs from the one that its antecedent was given.
    fn other_value(
        &self,
        phrase: &NounPhrase,
        equation: Option<&Equation>,
        antecedent: &Thing,
    ) -> Option<Difference> {
        let earlier = antecedent.equation.as_deref()?;
        let is_in_sentence = earlier.place.sentence == self.sentence.number;
        let Some(equation) = equation else {
            // A rule or question about "the wage of Al" is not about one year's wage alone.
            let has_owner = phrase.nominal().is_some_and(|it| it.of.is_some());
            let is_wider = has_owner && !is_in_sentence && self.is_general();
            return (is_wider && !earlier.modifiers.is_empty()).then_some(Difference::Modifiers);
        };
        match (&earlier.variable, &equation.variable) {
            (Some(a), Some(b)) if a != b && is_in_sentence && self.is_tested() => {
                Some(Difference::Variables(Arc::clone(a), Arc::clone(b)))
            }
            _ => (earlier.modifiers != equation.modifiers).then_some(Difference::Modifiers),
        }
    }
}

/// Whether the last owner in a chain of them is new: "the age of the father of a pupil".
fn introduces_owner(phrase: &NounPhrase, has_new_variable: bool) -> bool {
    match &phrase.form {
        NounForm::Common(Determiner::Definite, nominal) => {
            (nominal.of.as_ref()).is_some_and(|owner| introduces_owner(owner, has_new_variable))
        }
        NounForm::Owned { owner, .. } => introduces_owner(owner, has_new_variable),
        NounForm::Common(Determiner::Indefinite, _) => true,
        NounForm::Variable => has_new_variable,
        _ => false,
    }
}
