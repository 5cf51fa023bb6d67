//! Later mentions of a thing: a pronoun or a definite phrase where only that thing fits, and else
//! a variable.

use acec_drs::{Referent, Term};

use super::layout::{Head, TOP, Thing};
use super::nouns::{SlotRole, noun_form};
use super::phrase::Phrase;
use super::speaker::Speaker;
use super::words::NounForm;
use crate::lexicon::Gender;

/// With more things and names about than this, a reader would not follow a pronoun.
const MAX_CANDIDATES: usize = 8;

/// With more namesakes than this, none is told from the rest by its description.
const MAX_NAMESAKES: usize = 8;

/// Subject, object, reflexive and possessive.
fn pronouns(gender: Gender, is_plural: bool) -> [&'static str; 4] {
    match gender {
        _ if is_plural => ["they", "them", "themselves", "their own"],
        Gender::Masculine => ["he", "him", "himself", "his own"],
        Gender::Feminine => ["she", "her", "herself", "her own"],
        Gender::Human => ["he/she", "him/her", "himself/herself", "his/her own"],
        Gender::Neuter | Gender::Open => ["it", "it", "itself", "its own"],
    }
}

impl<'a> Speaker<'a> {
    pub fn anaphor(&self, referent: Referent, role: SlotRole) -> Option<Phrase> {
        let term = Term::Referent(referent);
        let thing = self.layout.thing(&term)?;
        let is_reflexive = self.position.subject == Some(&term);
        if self.position.addressee == Some(referent) {
            let reflexive = if self.is_plural(&term) {
                "yourselves"
            } else {
                "yourself"
            };
            return Some(if is_reflexive { reflexive } else { "you" }.into());
        }
        let [subject, object, reflexive, _] =
            pronouns(self.gender(referent), self.is_plural(&term));
        let pronoun = match role {
            _ if is_reflexive => reflexive,
            SlotRole::Subject => subject,
            _ => object,
        };
        match thing.head {
            Head::Noun(..)
                if self.has_plain_pronoun(referent)
                    && (is_reflexive || self.only_it_fits(referent)) =>
            {
                Some(pronoun.into())
            }
            Head::Noun(..) if is_reflexive && self.is_plural(&term) && self.takes_pronouns() => {
                Some(pronoun.into())
            }
            Head::Noun(..) => self.definite(referent),
            Head::Wh(_) | Head::Coordination | Head::MemberOf(_) => {
                (is_reflexive || self.is_latest_that_fits(thing)).then(|| pronoun.into())
            }
            Head::Total { .. } => None,
        }
    }

    /// "His own", if the owner is the subject.
    pub fn own(&self, owner: &Term) -> Option<&'static str> {
        let referent = owner
            .as_referent()
            .filter(|_| self.position.subject == Some(owner))?;
        if self.position.addressee == Some(referent) {
            return Some("your own");
        }
        let [.., possessive] = pronouns(self.gender(referent), self.is_plural(owner));
        self.has_plain_pronoun(referent).then_some(possessive)
    }

    fn has_plain_pronoun(&self, referent: Referent) -> bool {
        let is_known = !matches!(self.gender(referent), Gender::Human | Gender::Open);
        let is_simple = self
            .layout
            .things
            .get(&referent)
            .is_some_and(Thing::is_simple);
        is_known && is_simple && self.takes_pronouns()
    }

    /// An infinitive has no subject of its own, which upsets what a pronoun there finds.
    fn takes_pronouns(&self) -> bool {
        !self.is_plain() && !self.position.in_infinitive
    }

    fn only_it_fits(&self, referent: Referent) -> bool {
        let layout = self.layout;
        let things =
            (layout.visible_boxes(self.position.scope)).map(|it| &layout.scopes[it].things);
        let things = Vec::from_iter(things);
        if layout.names.len() + things.iter().map(|it| it.len()).sum::<usize>() > MAX_CANDIDATES {
            return false;
        }
        let others = things.into_iter().flatten().copied();
        let others = others.filter(|it| *it != referent && self.is_said(layout.things[it].item));
        let names = layout.names.iter().map(|name| self.words.name(name).gender);
        let own = self.gender(referent);
        (others.map(|it| self.gender(it)).chain(names)).all(|gender| gender.meet(own).is_none())
    }

    /// Whether a pronoun would find a thing that has no noun to repeat.
    fn is_latest_that_fits(&self, thing: &Thing) -> bool {
        let layout = self.layout;
        let visible = Vec::from_iter(layout.visible_boxes(self.position.scope));
        let gender = |it: &Thing| {
            it.term
                .as_referent()
                .map_or(Gender::Open, |it| self.gender(it))
        };
        let is_plural = self.is_plural(&thing.term);
        let fits = |other: &&Thing| {
            visible.contains(&layout.scopes[other.scope].in_box)
                && self.position.subject != Some(&other.term)
                && !thing
                    .members
                    .iter()
                    .any(|it| *layout.linked(it) == other.term)
                && self.is_plural(&other.term) == is_plural
                && (is_plural || gender(other).meet(gender(thing)).is_some())
        };
        self.things_said()
            .rev()
            .find(fits)
            .is_some_and(|latest| latest.item == thing.item)
    }

    pub fn gender(&self, referent: Referent) -> Gender {
        let Some(thing) = self.layout.things.get(&referent) else {
            return Gender::Open;
        };
        let head = match thing.head {
            Head::MemberOf(group) => self.layout.thing(group).map_or(thing.head, |it| it.head),
            head => head,
        };
        match head {
            Head::Noun(object, _) if object.is_indefinite_pronoun() => {
                if thing.is_something() {
                    Gender::Open
                } else {
                    Gender::Human
                }
            }
            Head::Noun(object, _) => self.words.noun(&object.noun, noun_form(object)).gender,
            Head::Wh(acec_drs::QueryWord::Who) => Gender::Human,
            Head::Wh(_) | Head::Coordination | Head::MemberOf(_) | Head::Total { .. } => {
                Gender::Open
            }
        }
    }

    /// The accessible things with the same noun, up to one more than are worth telling apart.
    fn namesakes(&self, referent: Referent) -> Vec<&'a Thing<'a>> {
        let layout = self.layout;
        let noun = layout.things[&referent].object().map_or("", |it| &it.noun);
        let boxes = layout.visible_boxes(self.position.scope);
        let all = boxes
            .filter_map(|it| layout.namesakes.get(&(it, noun)))
            .flatten();
        let others = all
            .filter(|it| **it != referent)
            .map(|it| &layout.things[it]);
        others
            .filter(|it| self.is_said(it.item))
            .take(MAX_NAMESAKES + 1)
            .collect()
    }

    /// "The clerk", "the red card", "the clerk X" or "X".
    pub fn definite(&self, referent: Referent) -> Option<Phrase> {
        let thing = &self.layout.things[&referent];
        let object = thing.object()?;
        let is_odd_count = (object.quantity.as_ref())
            .is_some_and(|(_, count)| matches!(count.as_str(), "0" | "1"));
        if self.is_plain() || object.is_indefinite_pronoun() || is_odd_count && !thing.is_simple() {
            return Some(Phrase::variable(referent));
        }
        let noun = self.words.noun(&object.noun, noun_form(object)).form;
        if self.is_plural(&thing.term)
            && noun == self.words.noun(&object.noun, NounForm::Singular).form
        {
            return Some(Phrase::variable(referent));
        }
        let namesakes = self.namesakes(referent);
        if namesakes.is_empty() {
            let described = match thing.scope {
                TOP => Phrase::from("the") + noun,
                _ => {
                    Phrase::unless_variable(referent, "the")
                        + Phrase::unless_variable(referent, noun)
                }
            };
            return Some(described + Phrase::label(referent));
        }
        let distinctive = thing.adjectives.iter().find(|own| {
            let lacks_it = |other: &&Thing| {
                other
                    .adjectives
                    .iter()
                    .all(|it| it.adjective != own.adjective)
            };
            namesakes.len() <= MAX_NAMESAKES && namesakes.iter().all(lacks_it)
        });
        Some(match distinctive {
            Some(it) => {
                let adjective = self.words.adjective(&it.adjective, it.degree, false);
                Phrase::from("the") + adjective + noun + Phrase::label(referent)
            }
            // A variable of the top box may have been defined long ago.
            None if thing.scope == TOP => Phrase::from("the") + noun + Phrase::variable(referent),
            None => Phrase::variable(referent),
        })
    }

    /// Whether "the fee of …" would be a new thing, because no earlier one has that owner.
    pub fn can_be_definite(&self, referent: Referent) -> bool {
        let layout = self.layout;
        let thing = &layout.things[&referent];
        let Some(owner) = thing.owner.as_ref().map(|it| layout.linked(it)) else {
            return false;
        };
        let differs = |other: &&Thing| {
            (other.owner.as_ref())
                .is_none_or(|it| self.new_thing(owner).is_none() && layout.linked(it) != owner)
        };
        let namesakes = self.namesakes(referent);
        thing.is_simple()
            && self.keeps_its_class(thing)
            && !self.is_plain()
            && !self.is_plural(owner)
            && namesakes.len() <= MAX_NAMESAKES
            && namesakes.iter().all(differs)
    }
}
