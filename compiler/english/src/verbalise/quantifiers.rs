//! Determiners that open a scope: "every", "no", "each of", "nothing but" and upper bounds.

use acec_drs::{Referent, Term};

use super::layout::{Content, Exception, Head, Thing};
use super::nouns::{Slot, SlotRole, noun_form};
use super::phrase::Phrase;
use super::speaker::{Route, Speaker};

/// The words that put a thing into its scope.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Force {
    Indefinite,
    Every,
    NotEvery,
    No,
}

impl<'a> Speaker<'a> {
    /// Brings a thing in, and passes the operators of the route that its determiner stands for.
    pub fn first_mention(
        &mut self,
        referent: Referent,
        slot: Slot,
        route: &mut Route,
    ) -> Option<Phrase> {
        let layout = self.layout;
        let thing = &layout.things[&referent];
        if thing.scope == self.position.scope {
            return self.described(referent, Force::Indefinite, slot);
        }
        let &operator = route.ahead.first()?;
        let (inner, force) = match layout.items[operator].content {
            Content::List(inner) if thing.is_bounded() => (inner, Force::Indefinite),
            Content::Not(inner) if slot.role == SlotRole::Existence => (inner, Force::No),
            Content::Not(inner) => (inner, Force::NotEvery),
            _ => return self.universal(referent, Force::Every, slot, route),
        };
        route.enter(self, operator, inner)?;
        match force {
            Force::NotEvery => self.universal(referent, force, slot, route),
            _ => self.described(referent, force, slot),
        }
    }

    /// A phrase whose noun stands in an if-box: "every", "no", "each of" or "nothing but".
    fn universal(
        &mut self,
        referent: Referent,
        force: Force,
        slot: Slot,
        route: &mut Route,
    ) -> Option<Phrase> {
        let layout = self.layout;
        let thing = &layout.things[&referent];
        let group = match thing.head {
            Head::MemberOf(group) => {
                let slot = Slot {
                    role: SlotRole::Object,
                    is_attribute: false,
                    ..slot
                };
                Some(self.noun_phrase(group, slot, route)?)
            }
            _ => None,
        };
        let &operator = route.ahead.first()?;
        let Content::Implies(antecedent, consequent) = layout.items[operator].content else {
            return None;
        };
        route.enter(self, operator, antecedent)?;
        if layout.items[route.next()].scope == antecedent {
            let exception = layout
                .exception(operator)
                .filter(|it| *it.any == thing.term)?;
            return (force == Force::Every).then(|| self.nothing_but(thing, &exception, slot))?;
        }
        let may_be_no = force == Force::Every
            && slot.role != SlotRole::Addressee
            && self.keeps_its_class(thing);
        let negation = match layout.only_item(consequent) {
            Some((item, &Content::Not(inner))) if may_be_no => Some((item, inner)),
            _ => None,
        };
        let phrase = match group {
            Some(group) => {
                self.take(thing.item)?;
                Phrase::from(if force == Force::NotEvery {
                    "not each of"
                } else {
                    "each of"
                }) + group
            }
            None => self.described(referent, negation.map_or(force, |_| Force::No), slot)?,
        };
        route.go_on(self, consequent);
        if let Some((item, inner)) = negation {
            route.enter(self, item, inner)?;
        }
        Some(phrase)
    }

    fn nothing_but(
        &mut self,
        any: &Thing,
        exception: &Exception<'a>,
        slot: Slot,
    ) -> Option<Phrase> {
        let is_bare = any.is_simple() && any.adjectives.is_empty() && self.keeps_its_class(any);
        let object = any.object().filter(|_| is_bare || any.is_something())?;
        if !matches!(slot.role, SlotRole::Object | SlotRole::Complement) || any.users.len() > 1 {
            return None;
        }
        self.take(any.item)?;
        let none = if object.is_indefinite_pronoun() {
            indefinite_pronoun(Force::No, any.is_something())
        } else {
            Phrase::from("no") + self.words.noun(&object.noun, noun_form(object)).form
        };
        let allowed = self.inside(exception.consequent, |this| {
            this.take(exception.copula)?;
            let is_noun = |it: &Thing| {
                it.is_simple() && it.object().is_some_and(|it| !it.is_indefinite_pronoun())
            };
            if !matches!(exception.allowed, Term::Named(_)) {
                this.new_thing(exception.allowed).filter(|it| is_noun(it))?;
            }
            this.noun_phrase(
                exception.allowed,
                Slot {
                    role: SlotRole::Allowed,
                    ..slot
                },
                &mut Route::none(),
            )
        })?;
        Some(none + "but" + allowed)
    }
}

pub fn indefinite_pronoun(force: Force, is_thing: bool) -> Phrase {
    let [thing, person] = match force {
        Force::Indefinite => ["something", "somebody"],
        Force::Every => ["everything", "everybody"],
        Force::NotEvery => ["not everything", "not everybody"],
        Force::No => ["nothing", "nobody"],
    };
    if is_thing { thing } else { person }.into()
}
