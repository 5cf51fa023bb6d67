//! A subject with its verb phrases.

use acec_drs::Term;

use super::layout::{Content, ItemId, ScopeId, Spine, TOP};
use super::nouns::{Slot, SlotRole};
use super::phrase::{Conjuncts, Connective, Phrase};
use super::speaker::{Route, Speaker};
use super::verbs::{Form, Shape};

impl<'a> Speaker<'a> {
    /// An item said as a subject and its verb phrases.
    pub fn clause(&mut self, item: ItemId, form: Form) -> Option<SubjectAndPredicate> {
        let layout = self.layout;
        let spines = layout.spines(item);
        for is_passive in [false, true] {
            for spine in &spines {
                let verb = layout.verb(spine);
                let subject = if is_passive {
                    verb.only_object()
                } else {
                    Some(verb.subject)
                };
                let Some(subject) = subject else { continue };
                // What the author said after the verb stays after it, if it can.
                let later = self.later_users(subject, item);
                let mut say =
                    |later| self.attempt(|this| this.clause_about(subject, spine, later, form));
                let clause = say(later).or_else(|| (!later.is_empty()).then(|| say(&[]))?);
                if clause.is_some() {
                    return clause;
                }
            }
        }
        None
    }

    /// No relative clause of the subject may say the `later` items.
    fn clause_about(
        &mut self,
        subject: &'a Term,
        spine: &Spine,
        later: &[ItemId],
        form: Form,
    ) -> Option<SubjectAndPredicate> {
        let (item, outer) = (spine.top(), self.position.scope);
        let mut route = Route::along(spine);
        self.position.subject = None;
        let companions = self.companions(spine, subject, form);
        let mut slot = Slot::subject(self.gives_value_to(self.layout.verb(spine), subject));
        if form == Form::Imperative {
            slot.role = SlotRole::Addressee;
        }
        let reserved = self.position.reserved.len();
        self.position
            .reserved
            .extend(companions.iter().chain(later));
        let noun = self.noun_phrase(subject, slot, &mut route)?;
        self.position.reserved.truncate(reserved);
        if form == Form::Imperative {
            self.position.addressee = subject.as_referent();
        }
        let shape = Shape {
            follows_open_phrase: noun.open.any(),
            ..self.shape(subject, form)
        };
        let predicate = if route.has_moved() {
            self.verb_phrases(self.position.scope, shape)?
        } else if outer == self.position.loose_scope {
            self.verb_phrases_in_turn(item, &companions, shape)?
        } else {
            self.verb_phrases(outer, shape)?
        };
        route.end(self)?;
        let predicate = predicate.finish(Conjuncts::VerbPhrases)?;
        self.is_said(item).then_some(SubjectAndPredicate {
            subject: noun,
            predicate,
        })
    }

    /// The items after `item` that mention a thing of its scope; in the top box, those of its
    /// sentence.
    fn later_users(&self, subject: &Term, item: ItemId) -> &'a [ItemId] {
        let layout = self.layout;
        let main = &layout.items[item];
        let Some(thing) = layout.thing(subject).filter(|it| it.scope == main.scope) else {
            return &[];
        };
        let later = &thing.users[thing.users.partition_point(|&user| user <= item)..];
        let is_near =
            |&user: &ItemId| main.scope != TOP || layout.items[user].sentence == main.sentence;
        &later[..later.partition_point(is_near)]
    }

    /// The items that the subject's verb phrases will say, the spine's among them.
    fn companions(&self, spine: &Spine, subject: &Term, form: Form) -> Vec<ItemId> {
        let layout = self.layout;
        let (item, operators) = (spine.top(), &spine.operators);
        let mut companions = vec![spine.core];
        companions.extend(operators);
        let Some(thing) = layout.thing(subject).filter(|_| form == Form::Finite) else {
            return companions;
        };
        let is_nameless = thing.object().is_none();
        let is_own_sentence = |user: ItemId| {
            thing.scope != TOP
                || is_nameless
                || layout.items[user].sentence == layout.items[item].sentence
        };
        let is_restriction = operators.iter().any(|&it| {
            matches!(layout.items[it].content, Content::Implies(antecedent, _) if antecedent == thing.scope)
        });
        if !is_restriction && (is_nameless || !self.is_plain()) {
            let later = &thing.users[thing.users.partition_point(|&user| user <= item)..];
            let later = later
                .iter()
                .copied()
                .take_while(|&user| is_own_sentence(user));
            companions.extend(
                later.filter(|&it| layout.is_statement(it) && layout.has_subject(it, subject)),
            );
        }
        companions
    }

    /// `item`, then those of its companions that can follow it without a comma.
    fn verb_phrases_in_turn(
        &mut self,
        item: ItemId,
        companions: &[ItemId],
        shape: Shape<'a>,
    ) -> Option<Phrase> {
        let mut parts = vec![self.reserving(companions, |this| this.predicate(item, shape))?];
        for &next in companions {
            if parts
                .last()
                .is_some_and(|it| it.is_coordination() || it.open.clause)
            {
                break;
            }
            let is_simple = |it: &Phrase| !it.is_coordination();
            let say = |this: &mut Self| this.predicate(next, shape.later()).filter(is_simple);
            parts.extend(
                (!self.is_said(next))
                    .then(|| self.reserving(companions, say))
                    .flatten(),
            );
        }
        Phrase::coordinate(parts, Connective::And)
    }

    /// All that is left of a scope, as an unfinished coordination of verb phrases. What is not
    /// about the subject must fit into relative clauses.
    pub fn verb_phrases(&mut self, scope: ScopeId, mut shape: Shape<'a>) -> Option<Phrase> {
        let layout = self.layout;
        self.inside(scope, |this| {
            let mut pending =
                Vec::from_iter(layout.statements(scope).filter(|&it| !this.is_said(it)));
            let (own, others): (Vec<_>, Vec<_>) = pending
                .iter()
                .partition(|&&it| layout.has_subject(it, shape.subject));
            pending = [&own[..], &others].concat();
            let mut parts = Vec::new();
            for item in pending {
                if !this.is_said(item) && (parts.is_empty() || shape.form == Form::Finite) {
                    let reserved = if shape.form == Form::Finite {
                        &own[..]
                    } else {
                        &[]
                    };
                    let part = this.reserving(reserved, |this| this.predicate(item, shape));
                    shape = if part.is_some() { shape.later() } else { shape };
                    parts.extend(part);
                }
            }
            Phrase::coordinate(parts, Connective::And)
        })
    }

    /// One verb phrase, or several joined by "or".
    fn predicate(&mut self, item: ItemId, shape: Shape<'a>) -> Option<Phrase> {
        match self.layout.items[item].content {
            Content::Or(left, right) if shape.form == Form::Finite => {
                self.take(item)?;
                let sides =
                    self.disjuncts(left, right, &|this, side| this.verb_phrases(side, shape))?;
                Phrase::coordinate(sides, Connective::Or)
            }
            _ => self.verb_phrase(item, shape),
        }
    }
}

/// A subject and what is said of it, kept apart for a question or a command to arrange.
pub struct SubjectAndPredicate {
    pub subject: Phrase,
    pub predicate: Phrase,
}

impl SubjectAndPredicate {
    pub fn joined(self) -> Phrase {
        self.subject + self.predicate
    }
}
