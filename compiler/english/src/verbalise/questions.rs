//! Questions and commands, each of which must be one sentence.

use acec_drs::Term;

use super::layout::{Content, ItemId, ScopeId};
use super::phrase::Phrase;
use super::speaker::Speaker;
use super::verbs::Form;

impl Speaker<'_> {
    pub fn question(&mut self, scope: ScopeId) -> Option<Phrase> {
        if self.asks_wh(scope) {
            let asked = |this: &mut Self, item| {
                let fronted =
                    this.attempt(|this| this.fronted(item).filter(|_| this.is_finished(scope)));
                fronted.or_else(|| Some(this.clause(item, Form::Finite)?.joined()))
            };
            return (self.one_sentence(scope, asked))
                .or_else(|| self.one_sentence(scope, Self::existential));
        }
        let inverted = |this: &mut Self, item| {
            let mut clause = this.clause(item, Form::Inverted)?;
            Some(clause.predicate.take_first() + clause.joined())
        };
        let is_there = |this: &mut Self, item| {
            let mut sentence = this.existential(item)?;
            let there = sentence.take_first();
            Some(sentence.take_first() + there + sentence)
        };
        let direct = (!self.is_plain()).then(|| {
            (self.one_sentence(scope, inverted)).or_else(|| self.one_sentence(scope, is_there))
        });
        direct
            .flatten()
            .or_else(|| Some(Phrase::from("is it true") + self.that_clause(scope)?))
    }

    pub fn command(&mut self, scope: ScopeId) -> Option<Phrase> {
        self.one_sentence(scope, |this, item| {
            let clause = this.clause(item, Form::Imperative)?;
            Some(clause.subject + "," + clause.predicate)
        })
    }

    /// All of a scope, said around whichever item can be the main one.
    fn one_sentence(
        &mut self,
        scope: ScopeId,
        say: impl Fn(&mut Self, ItemId) -> Option<Phrase>,
    ) -> Option<Phrase> {
        let layout = self.layout;
        // The author's main verb is likely the last one about what the sentence starts with.
        let mut items = layout.scopes[scope].items.clone();
        let &first = items.first()?;
        let is_likely = |item: ItemId| match layout.items[first].content {
            Content::Thing(referent) => layout.has_subject(item, &Term::Referent(referent)),
            _ => item == first,
        };
        items.reverse();
        items.sort_by_cached_key(|&item| !is_likely(item));
        items.into_iter().find_map(|item| {
            self.inside(scope, |this| {
                this.position.in_one_sentence = true;
                say(this, item)
            })
        })
    }

    /// "What does Ann sign", where the subject asks nothing.
    fn fronted(&mut self, item: ItemId) -> Option<Phrase> {
        let layout = self.layout;
        let subject = layout.thing(layout.verb(layout.spines(item).first()?).subject);
        if self.is_plain() || subject.is_some_and(|it| it.is_wh()) {
            return None;
        }
        let mut clause = self.clause(item, Form::Inverted)?;
        let asked = clause.predicate.close_gap()?;
        (!clause.predicate.has_gap())
            .then(|| asked + clause.predicate.take_first() + clause.joined())
    }

    fn existential(&mut self, item: ItemId) -> Option<Phrase> {
        match self.layout.items[item].content {
            Content::Thing(referent) => self.there_is(referent, &[]),
            _ => self.existence(item),
        }
    }

    fn asks_wh(&self, scope: ScopeId) -> bool {
        let layout = self.layout;
        layout
            .items_within(scope)
            .iter()
            .any(|item| match &item.content {
                Content::Thing(referent) => layout.things[referent].is_wh(),
                Content::Verb(verb) => !verb.modifiers.queries.is_empty(),
                _ => false,
            })
    }
}
