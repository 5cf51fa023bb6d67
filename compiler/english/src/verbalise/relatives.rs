//! Relative clauses, which say more of a scope inside one of its noun phrases.

use acec_drs::{NounClass, Term};

use super::layout::{Content, ItemId, ScopeId, Spine, TOP, Thing};
use super::nouns::{Slot, SlotRole, noun_form};
use super::phrase::{Conjuncts, Connective, Phrase};
use super::speaker::{Route, Speaker};
use super::verbs::{Form, Shape};
use crate::lexicon::Gender;

/// The thing that a relative clause is about.
#[derive(Clone, Copy)]
struct Topic<'a> {
    term: &'a Term,
    is_plural: bool,
    pronoun: &'static str,
}

impl<'a> Speaker<'a> {
    /// The items that could be said of a thing or name where it stands. A scope that is said
    /// sentence by sentence needs none, and takes only those that the author wrote as one sentence.
    fn describing(&self, term: &Term, slot: Slot) -> Vec<ItemId> {
        let layout = self.layout;
        let scope = self.position.scope;
        let is_loose = scope == self.position.loose_scope;
        let mut items = match layout.thing(term) {
            _ if !slot.is_last || is_loose && (self.is_plain() || scope != TOP) => Vec::new(),
            Some(thing) => {
                let sentence = layout.items[thing.item].sentence;
                let users = thing.users.iter().copied();
                users
                    .take_while(|&it| !is_loose || layout.items[it].sentence <= sentence)
                    .collect()
            }
            None if self.position.in_one_sentence && !is_loose => self.items_about(term, scope),
            None => Vec::new(),
        };
        items.retain(|it| !self.is_said(*it) && !self.position.reserved.contains(it));
        items
    }

    fn items_about(&self, term: &Term, scope: ScopeId) -> Vec<ItemId> {
        let layout = self.layout;
        let is_about = |&item: &ItemId| match layout.items[item].content {
            Content::Link { other, .. } => other == term,
            _ => layout
                .spines(item)
                .iter()
                .any(|it| layout.verb(it).mentions(term)),
        };
        layout.scopes[scope]
            .items
            .iter()
            .copied()
            .filter(is_about)
            .collect()
    }

    pub fn has_relatives(&self, term: &Term, slot: Slot) -> bool {
        (self.describing(term, slot).iter()).any(|&it| self.layout.is_statement(it))
    }

    /// As many clauses as can follow the noun or name; perhaps none.
    pub fn relatives(&mut self, term: &'a Term, slot: Slot) -> Phrase {
        let items = self.describing(term, slot);
        if items.is_empty() {
            return Phrase::default();
        }
        let gender = match term {
            Term::Referent(referent) if slot.role != SlotRole::Addressee => self.gender(*referent),
            _ => Gender::Open,
        };
        let is_bare_plural = matches!(slot.role, SlotRole::Range | SlotRole::Allowed)
            && self
                .layout
                .thing(term)
                .and_then(Thing::object)
                .is_some_and(|it| it.class == NounClass::Countable);
        let topic = Topic {
            term,
            is_plural: is_bare_plural || self.is_plural(term),
            pronoun: if matches!(gender, Gender::Neuter | Gender::Open) {
                "that"
            } else {
                "who"
            },
        };
        let clauses =
            self.attempt(|this| this.clauses(&items, topic)?.finish(Conjuncts::Relatives));
        clauses.unwrap_or_default()
    }

    /// A clause that ends in another would take the next, so one such goes last.
    fn clauses(&mut self, items: &[ItemId], topic: Topic<'a>) -> Option<Phrase> {
        let mut parts: Vec<Phrase> = Vec::new();
        for may_stay_open in [false, true] {
            for &item in items {
                if self.is_said(item) || parts.last().is_some_and(|it| it.open.any()) {
                    continue;
                }
                let fits = |it: &Phrase| may_stay_open || !it.open.any();
                // "Whose" may need one of the others, which is also about the owned thing.
                let others = if self.layout.is_statement(item) {
                    items
                } else {
                    &[]
                };
                parts
                    .extend(self.reserving(others, |this| this.relative(item, topic).filter(fits)));
            }
        }
        Phrase::coordinate(parts, Connective::And)
    }

    fn all_clauses(&mut self, scope: ScopeId, topic: Topic<'a>) -> Option<Phrase> {
        let items = self.items_about(topic.term, scope);
        self.inside(scope, |this| this.clauses(&items, topic))
    }

    fn relative(&mut self, item: ItemId, topic: Topic<'a>) -> Option<Phrase> {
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
        Some(Phrase::from(topic.pronoun) + self.about(item, topic)?)
    }

    /// What follows a relative pronoun.
    fn about(&mut self, item: ItemId, topic: Topic<'a>) -> Option<Phrase> {
        let shape = Shape {
            is_plural: topic.is_plural,
            ..self.shape(topic.term, Form::Finite)
        };
        if self.layout.has_subject(item, topic.term) {
            return self.verb_phrase(item, shape);
        }
        let spines = self.layout.spines(item);
        let with_gap = spines
            .iter()
            .find_map(|spine| self.attempt(|this| this.with_gap(spine, topic)));
        with_gap.or_else(|| self.verb_phrase(item, shape))
    }

    /// "… that a clerk approves".
    fn with_gap(&mut self, spine: &Spine, topic: Topic<'a>) -> Option<Phrase> {
        let subject = self.layout.verb(spine).subject;
        let mut route = Route::along(spine);
        self.position.subject = None;
        self.position
            .reserved
            .extend(spine.operators.iter().chain([&spine.core]));
        let noun = self.noun_phrase(subject, Slot::subject(false), &mut route)?;
        let shape = Shape {
            gap: Some(topic.term),
            follows_open_phrase: noun.open.any(),
            ..self.shape(subject, Form::Finite)
        };
        let mut predicate = self.verb_phrase(route.next(), shape)?;
        predicate.close_gap()?;
        route.end(self)?;
        Some(noun + predicate)
    }

    /// "… whose age is 30".
    fn whose(&mut self, link: ItemId, owned: &'a Term) -> Option<Phrase> {
        let layout = self.layout;
        let thing = self
            .new_thing(owned)
            .filter(|it| self.fits_after_genitive(it))?;
        self.take(link)?;
        self.take(thing.item)?;
        let noun = self.noun(owned.as_referent()?, noun_form(thing.object()?));
        let topic = Topic {
            term: owned,
            is_plural: self.is_plural(owned),
            pronoun: "whose",
        };
        let rest = thing.users.iter().find_map(|&user| {
            let is_free = layout.is_statement(user) && !self.position.reserved.contains(&user);
            is_free.then(|| self.about(user, topic))?
        })?;
        Some(Phrase::from(topic.pronoun) + noun + rest)
    }
}
