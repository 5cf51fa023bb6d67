//! Relative clauses, which say more of a scope inside one of its noun phrases.

use acec_drs::{Referent, Term};

use super::layout::{Content, ItemId, ScopeId, Spine, TOP};
use super::nouns::{Role, Slot, noun_form};
use super::phrase::{Conjuncts, Connective, Phrase};
use super::speaker::{Route, Speaker};
use super::verbs::{Form, Shape};
use crate::Gender;

/// The thing that a relative clause is about.
#[derive(Clone, Copy)]
struct Topic {
    referent: Referent,
    is_plural: bool,
    pronoun: &'static str,
}

impl<'a> Speaker<'a> {
    /// The items that could be said of a thing where it is brought in. A scope that is said
    /// sentence by sentence needs none, and takes only those that the author wrote as one sentence.
    fn describing(&self, referent: Referent, slot: Slot) -> Vec<ItemId> {
        let layout = self.layout;
        let thing = &layout.things[&referent];
        let is_loose = thing.scope == self.position.loose_scope;
        if !slot.is_last || is_loose && (self.is_plain() || thing.scope != TOP) {
            return Vec::new();
        }
        let sentence = layout.items[thing.item].sentence;
        let users = thing.users.iter().copied();
        let users = users.take_while(|&it| !is_loose || layout.items[it].sentence <= sentence);
        let is_free = |it: &ItemId| !self.is_said(*it) && !self.position.reserved.contains(it);
        users.filter(is_free).collect()
    }

    pub fn has_relatives(&self, referent: Referent, slot: Slot) -> bool {
        (self.describing(referent, slot).iter()).any(|&it| self.layout.is_statement(it))
    }

    /// As many clauses as can follow the noun; perhaps none.
    pub fn relatives(&mut self, referent: Referent, slot: Slot) -> Phrase {
        let items = self.describing(referent, slot);
        if items.is_empty() {
            return Phrase::default();
        }
        let is_person = !matches!(self.gender(referent), Gender::Neuter | Gender::Open);
        let topic = Topic {
            referent,
            is_plural: slot.role == Role::Range || self.is_plural(&Term::Referent(referent)),
            pronoun: if is_person { "who" } else { "that" },
        };
        let clauses =
            self.attempt(|this| this.clauses(&items, topic)?.finish(Conjuncts::Relatives));
        clauses.unwrap_or_default()
    }

    /// A clause that ends in another would take the next, so one such goes last.
    fn clauses(&mut self, items: &[ItemId], topic: Topic) -> Option<Phrase> {
        let mut parts: Vec<Phrase> = Vec::new();
        for may_stay_open in [false, true] {
            for &item in items {
                if self.is_said(item) || parts.last().is_some_and(|it| it.open.any()) {
                    continue;
                }
                let fits = |it: &Phrase| may_stay_open || !it.open.any();
                parts.extend(self.reserving(items, |this| this.relative(item, topic).filter(fits)));
            }
        }
        Phrase::coordinate(parts, Connective::And)
    }

    fn all_clauses(&mut self, scope: ScopeId, topic: Topic) -> Option<Phrase> {
        let items = self.layout.scopes[scope].items.iter().copied();
        let layout = self.layout;
        let is_about_topic = |&item: &ItemId| match layout.items[item].content {
            Content::Link { other, .. } => other.as_referent() == Some(topic.referent),
            _ => layout
                .spines(item)
                .iter()
                .any(|it| layout.verb(it).mentions(topic.referent)),
        };
        let items = Vec::from_iter(items.filter(is_about_topic));
        self.inside(scope, |this| this.clauses(&items, topic))
    }

    fn relative(&mut self, item: ItemId, topic: Topic) -> Option<Phrase> {
        let layout = self.layout;
        match layout.items[item].content {
            Content::Link {
                head,
                is_owner: true,
                ..
            } => return self.whose(item, head),
            _ if !layout.is_statement(item) => return None,
            Content::Or(left, right) => {
                self.take(item)?;
                let sides =
                    self.disjuncts(left, right, &|this, side| this.all_clauses(side, topic))?;
                return Phrase::coordinate(sides, Connective::Or);
            }
            _ => {}
        }
        let clause = layout.spines(item).iter().find_map(|spine| {
            let verb = layout.verb(spine);
            if verb.subject.as_referent() == Some(topic.referent) {
                let shape = Shape {
                    is_plural: topic.is_plural,
                    ..self.shape(verb.subject, Form::Finite)
                };
                return self.verb_phrase(item, shape);
            }
            self.attempt(|this| this.with_gap(spine, topic))
                .or_else(|| {
                    let object = verb
                        .only_object()
                        .filter(|it| it.as_referent() == Some(topic.referent))?;
                    self.verb_phrase(
                        item,
                        Shape {
                            is_plural: topic.is_plural,
                            ..self.shape(object, Form::Finite)
                        },
                    )
                })
        })?;
        Some(Phrase::from(topic.pronoun) + clause)
    }

    /// "… that a clerk approves".
    fn with_gap(&mut self, spine: &Spine, topic: Topic) -> Option<Phrase> {
        let subject = self.layout.verb(spine).subject;
        let mut route = Route::new(&spine.operators);
        self.position.subject = None;
        self.position
            .reserved
            .extend(spine.operators.iter().chain([&spine.core]));
        let noun = self.noun_phrase(subject, Slot::subject(false), &mut route)?;
        let shape = Shape {
            gap: Some(topic.referent),
            follows_open_phrase: noun.open.any(),
            ..self.shape(subject, Form::Finite)
        };
        let mut predicate = self.verb_phrase(*route.ahead.first().unwrap_or(&spine.core), shape)?;
        predicate.close_gap()?;
        route.end(self)?;
        Some(noun + predicate)
    }

    /// "… whose age is 30".
    fn whose(&mut self, link: ItemId, owned: &'a Term) -> Option<Phrase> {
        let layout = self.layout;
        let thing = self
            .new_thing(owned)
            .filter(|it| it.is_simple() && !it.is_something())?;
        self.take(link)?;
        self.take(thing.item)?;
        let noun = self.noun(owned.as_referent()?, noun_form(thing.object()?));
        let predicate = thing.users.iter().find_map(|&user| {
            let is_free = layout.is_statement(user) && !self.position.reserved.contains(&user);
            is_free.then(|| self.verb_phrase(user, self.shape(owned, Form::Finite)))?
        })?;
        Some(Phrase::from("whose") + noun + predicate)
    }
}
