//! Whether a term is a value or a thing, and which attribute measures a thing.

use super::{Done, Interpreter, fault, spoken};
use crate::lexicon::Gender;
use crate::policy::meaning::{Item, Sort, Word};
use crate::policy::words::classes::{LABELS, MEASURES, MOMENTS, MONEY, Scale, head};
use acec_drs::{Referent, Symbol, Term};

impl Interpreter<'_> {
    /// Whether an attribute has values, or things. `None` if the policy does not show which.
    pub(super) fn names_a_value(&self, noun: &Symbol, gender: Option<Gender>) -> Option<bool> {
        let glossary = self.glossary();
        let (owned, plain) = (glossary.owned(noun), glossary.noun(noun));
        match owned.sorts.last().or(plain.sorts.last()) {
            Some(Sort::Thing) => return Some(LABELS.has_head(noun)),
            Some(_) => return Some(true),
            None => {}
        }
        let is_listed = [MONEY, MOMENTS, MEASURES, LABELS]
            .iter()
            .any(|it| it.has_head(noun));
        let is_person = gender.is_some_and(|it| it != Gender::Neuter);
        match is_listed || owned.sort().is_some() {
            _ if plain.has_instances => Some(false),
            true => Some(true),
            false => is_person.then_some(false),
        }
    }

    pub(super) fn value_or_thing(&self, term: &Term) -> Option<bool> {
        let Term::Referent(referent) = term else {
            return (!matches!(term, Term::Cell(_))).then_some(!matches!(term, Term::Named(_)));
        };
        let thing = &self.meaning[*referent];
        let is_owned = self.meaning[thing.description]
            .items
            .iter()
            .any(|it| matches!(it, Item::Said(it) if matches!(it.word, Word::Owned(_))));
        match thing.kinds.first() {
            _ if thing.sort.is_some() => Some(true),

            _ if thing.variable.as_deref() == Some(crate::policy::syntax::YOU) => Some(false),
            Some(kind) if thing.is_definite || is_owned => {
                self.names_a_value(kind, self.context.words[thing.token].senses.gender)
            }
            Some(kind) => Some(
                !self.glossary().has_instances(kind)
                    && self
                        .glossary()
                        .owned(kind)
                        .sorts
                        .last()
                        .is_some_and(|it| *it != Sort::Thing),
            ),
            None if thing.variable.is_none() && is_somebody(self.spelling(thing.token)) => {
                Some(false)
            }
            None if thing.variable.is_some()
                || self.meaning[thing.description].items.is_empty()
                    && thing.asked.is_none()
                    && !self.context.words[thing.token].senses.is_reserved =>
            {
                None
            }
            None => None,
        }
    }

    pub(super) fn is_surely_value(&self, term: &Term) -> bool {
        self.value_or_thing(term) == Some(true)
    }

    pub(super) fn is_value(&self, term: &Term) -> bool {
        self.value_or_thing(term) != Some(false)
    }

    /// What "the total of the orders" adds up.
    pub(super) fn summed_attribute(&mut self, thing: Referent, token: usize) -> Done<Symbol> {
        let (glossary, kinds) = (self.glossary(), self.meaning[thing].kinds.clone());
        let mut amounts = glossary.attributes(&kinds);
        amounts.retain(|it| {
            glossary
                .owned(it)
                .sort()
                .map_or(!MOMENTS.has_head(it) && !LABELS.has_head(it), |it| {
                    !matches!(it, Sort::Thing | Sort::Date | Sort::Time)
                })
        });
        let usual = ["total", "amount", "value"]
            .into_iter()
            .find_map(|name| amounts.iter().find(|it| ****it == *name));
        match (usual, &amounts[..]) {
            (Some(only), _) | (None, [only]) => Ok((*only).clone()),
            (None, [first, second, ..]) => Ok(amounts[self.choose(
                token,
                format!(
                    "this may take the {} of each, or the {}",
                    spoken(first),
                    spoken(second)
                ),
            )]
            .clone()),
            (None, []) => self.measuring_attribute(&Term::Referent(thing), Scale::Any, None, token),
        }
    }

    /// The attributes of a kind that could be what a comparison on a scale, with a sort, is about.
    pub(super) fn measuring_attributes(
        &self,
        kinds: &[Symbol],
        scale: Scale,
        sort: Option<&Sort>,
    ) -> Vec<Symbol> {
        let glossary = self.glossary();
        let fits = |attribute: &&Symbol| match (glossary.owned(attribute).sort(), sort) {
            _ if scale == Scale::Age => head(attribute) == "age",
            (Some(own), Some(wanted)) => own == wanted,
            (Some(own), None) => {
                *own != Sort::Thing
                    && (scale == Scale::Any || scale.attributes().has_head(attribute))
            }
            (None, Some(Sort::Money)) => MONEY.has_head(attribute),
            (None, Some(Sort::Date | Sort::Time)) => MOMENTS.has_head(attribute),
            (None, _) => {
                scale.attributes().has_head(attribute)
                    || sort.and_then(usual_attribute) == Some(head(attribute))
            }
        };
        let mut fitting =
            Vec::from_iter(glossary.attributes(kinds).into_iter().filter(fits).cloned());
        // A template need not say of what kind its thing is.
        let is_stated = |it: &Symbol| glossary.owned(it).given.iter().any(|it| !it.is_by_rule);
        if !fitting.is_empty() && !fitting.iter().any(is_stated) {
            fitting.extend(
                glossary
                    .attributes(&[])
                    .into_iter()
                    .filter(fits)
                    .filter(|it| is_stated(it))
                    .cloned(),
            );
        }
        // What the rules work out is not what "a claim over $500" speaks of.
        let preferences: [&dyn Fn(&Symbol) -> bool; 2] =
            [&|it| scale.attributes().has_head(it), &is_stated];
        for is_preferred in preferences {
            if fitting.iter().any(is_preferred) {
                fitting.retain(is_preferred);
            }
        }
        fitting
    }

    pub(super) fn measuring_attribute(
        &mut self,
        thing: &Term,
        scale: Scale,
        sort: Option<&Sort>,
        token: usize,
    ) -> Done<Symbol> {
        let kinds = self.kinds(thing);
        let mut fitting = self.measuring_attributes(&kinds, scale, sort);
        let gender = thing
            .as_referent()
            .and_then(|it| self.context.words[self.meaning[it].token].senses.gender);
        let has_age = gender != Some(Gender::Neuter)
            && (fitting.is_empty()
                || self.glossary().owned(&"age".into()).is_given()
                    && self
                        .glossary()
                        .may_be_said_of(&Word::Owned("age".into()), 0, &kinds)
                || fitting.iter().all(|it| {
                    self.glossary()
                        .owned(it)
                        .given
                        .iter()
                        .all(|it| it.is_by_rule)
                }));
        if scale == Scale::Any && sort == Some(&Sort::Number) && has_age
            || scale == Scale::Age && fitting.len() != 1
        {
            return Ok("age".into());
        }
        if fitting.is_empty() && scale != Scale::Any && scale != Scale::Time {
            fitting.extend(scale.attributes().words().next().map(Symbol::from));
        }
        let noun = kinds.first().map_or("thing".into(), |it| spoken(it));
        match &fitting[..] {
            [only] => Ok(only.clone()),
            [first, second, ..] => {
                let message = format!(
                    "this may compare the {} of the {noun} or its {}",
                    spoken(first),
                    spoken(second)
                );
                Ok(fitting[self.choose(token, message)].clone())
            }
            // The survey may not have seen the attribute yet.
            [] if self.is_surveying() => {
                Ok(sort.and_then(usual_attribute).unwrap_or("amount").into())
            }
            [] => fault(
                token,
                format!("the policy gives no {noun} an attribute that this could compare"),
                "name the attribute, as in `whose amount is over $500`",
            ),
        }
    }
}

/// The attribute that a value of a sort is, where a fact gives it no name: "Parcel1 is 5 kg".
pub(super) fn usual_attribute(sort: &Sort) -> Option<&'static str> {
    match sort {
        Sort::Money => Some("amount"),
        Sort::Duration => Some("duration"),
        Sort::Date => Some("date"),
        Sort::Time => Some("time"),
        Sort::Quantity(unit) if &**unit == "kg" => Some("weight"),
        Sort::Quantity(unit) if &**unit == "m" => Some("length"),
        _ => None,
    }
}

/// Whether the first word of a phrase with no noun shows that it stands for no value.
fn is_somebody(word: &str) -> bool {
    let word = word.to_lowercase();
    word.ends_with("one")
        || word.ends_with("body")
        || matches!(
            &*word,
            "no" | "those" | "whoever" | "anything" | "everything" | "nothing"
        )
}
