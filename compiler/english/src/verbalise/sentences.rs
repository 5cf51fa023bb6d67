//! Texts, sentences and their coordination.

use acec_drs::{Modal, Referent, Term};

use super::layout::{Content, Head, ItemId, ScopeId, Spine, TOP};
use super::nouns::Slot;
use super::phrase::{Conjuncts, Connective, Phrase, render};
use super::speaker::{Route, Speaker, Style};
use super::verbs::Form;

/// A rule that would need more relative clauses reads better with "if" than with "every".
const MAX_RELATIVES: usize = 2;

impl<'a> Speaker<'a> {
    pub fn text(mut self) -> Option<String> {
        let style = self.style;
        let sentences = self.each_item(TOP, |this, item, _| {
            let sentences = [style, Style::Plain].into_iter().find_map(|style| {
                this.style = style;
                this.renew_budget();
                this.attempt(|this| this.top_sentences(item))
            });
            this.style = style;
            sentences
        })?;
        let layout = self.layout;
        let lasts = |referent| layout.scopes[layout.things[&referent].scope].in_box == TOP;
        self.is_finished(TOP).then(|| render(&sentences, lasts))
    }

    fn top_sentences(&mut self, item: ItemId) -> Option<Vec<Phrase>> {
        let content = &self.layout.items[item].content;
        let (Content::Question(inner) | Content::Command(inner) | Content::Default(inner)) =
            *content
        else {
            let parts = self.statement(item)?.into_iter();
            return parts
                .map(|part| Some(finish_sentences(part)? + "."))
                .collect();
        };
        let mut sentences = Vec::from_iter(
            self.introduce_mentions(item, None)?
                .into_iter()
                .map(|it| it + "."),
        );
        self.take(item)?;
        sentences.push(match content {
            Content::Question(_) => self.question(inner)? + "?",
            Content::Command(_) => self.command(inner)? + "!",
            _ => Phrase::from("by default") + finish_sentences(self.sentences(inner)?)? + ".",
        });
        Some(sentences)
    }

    /// Says the items of a scope in their order, but puts off each that cannot be said yet. `say`
    /// is told whether this is the item's second chance.
    fn each_item(
        &mut self,
        scope: ScopeId,
        mut say: impl FnMut(&mut Self, ItemId, bool) -> Option<Vec<Phrase>>,
    ) -> Option<Vec<Phrase>> {
        let layout = self.layout;
        // A thing that something mentions is brought in there.
        let stands_alone = |item: &ItemId| match layout.items[*item].content {
            Content::Thing(referent) => {
                let thing = &layout.things[&referent];
                let own = thing
                    .owner
                    .iter()
                    .chain(&thing.possessor)
                    .chain(&thing.members)
                    .map(Spine::top);
                thing
                    .users
                    .iter()
                    .all(|user| *user == thing.item || own.clone().any(|it| it == *user))
            }
            _ => layout.is_statement(*item),
        };
        let items = &layout.scopes[scope].items;
        let mut pending = Vec::from_iter(items.iter().copied().filter(stands_alone));
        let mut parts = Vec::new();
        for is_second_chance in [false, true] {
            for &item in &pending {
                if !self.is_said(item) {
                    parts.extend(say(self, item, is_second_chance).unwrap_or_default());
                }
            }
            pending.retain(|&item| !self.is_said(item));
        }
        pending.is_empty().then_some(parts)
    }

    /// All of a scope, as an unfinished coordination of sentences.
    pub fn sentences(&mut self, scope: ScopeId) -> Option<Phrase> {
        self.inside(scope, |this| {
            this.position.loose_scope = scope;
            this.position.subject = None;
            this.position.in_infinitive = false;
            let parts = this.each_item(scope, |this, item, is_second_chance| {
                this.attempt(|this| {
                    // A sentence that would take in, or seem to take in, the next one goes last.
                    let parts = this.statement(item)?;
                    let is_open = parts
                        .last()
                        .is_some_and(|it| it.open.conditional || it.open.clause);
                    (!is_open || is_second_chance || this.is_finished(scope)).then_some(parts)
                })
            })?;
            coordinate_sentences(parts, Connective::And)
        })
    }

    pub fn that_clause(&mut self, scope: ScopeId) -> Option<Phrase> {
        Some(Phrase::from("that") + self.sentences(scope)?.finish(Conjuncts::ThatClauses)?)
    }

    /// One item, after any "there is" that it needs.
    fn statement(&mut self, item: ItemId) -> Option<Vec<Phrase>> {
        let as_clause = |this: &mut Self| this.introduced_clause(item);
        let as_sentence = |this: &mut Self| this.attempt(|this| this.sentence_form(item));
        if self.prefers_sentence_form(item) {
            as_sentence(self).or_else(|| as_clause(self))
        } else {
            as_clause(self).or_else(|| as_sentence(self))
        }
    }

    fn prefers_sentence_form(&self, item: ItemId) -> bool {
        let layout = self.layout;
        let is_stated = self.position.scope == TOP;
        match &layout.items[item].content {
            _ if self.is_plain() => true,
            Content::Not(_) => is_stated && self.style == Style::Denying,
            Content::NotProvable(_) => is_stated,
            Content::Implies(antecedent, consequent) => {
                let things = layout.scopes[*antecedent].things.iter();
                let mut nouns = things.filter_map(|it| layout.things[it].object());
                layout.statements(*antecedent).count() > MAX_RELATIVES
                    || layout.statements(*consequent).count() > 2 * MAX_RELATIVES
                    || nouns.any(|it| layout.namesakes[&(*antecedent, &*it.noun)].len() > 1)
            }
            Content::Verb(verb) => {
                verb.is_formula()
                    && layout
                        .thing(verb.subject)
                        .is_none_or(|it| it.is_something())
            }
            _ => false,
        }
    }

    /// A subject and its verb phrases, with as few things brought in before it as will do.
    fn introduced_clause(&mut self, item: ItemId) -> Option<Vec<Phrase>> {
        let spines = self.layout.spines(item);
        let subject = self.layout.verb(spines.first()?).subject.as_referent();
        let clause = |this: &mut Self| Some(this.clause(item, Form::Finite)?.joined());
        clause(self).map(|it| vec![it]).or_else(|| {
            [subject, None].into_iter().find_map(|spared| {
                self.attempt(|this| {
                    let mut parts = this
                        .introduce_mentions(item, spared)
                        .filter(|it| !it.is_empty())?;
                    parts.push(clause(this)?);
                    Some(parts)
                })
            })
        })
    }

    /// An item said with no subject of its own.
    fn sentence_form(&mut self, item: ItemId) -> Option<Vec<Phrase>> {
        if let Content::Thing(referent) = self.layout.items[item].content {
            return self.introduce(referent);
        }
        let mut parts = self.introduce_mentions(item, None)?;
        parts.push(self.existence(item).or_else(|| self.operator(item))?);
        Some(parts)
    }

    fn operator(&mut self, item: ItemId) -> Option<Phrase> {
        self.take(item)?;
        let (frame, inner) = match self.layout.items[item].content {
            Content::Verb(ref verb) => return self.formula(verb),
            Content::Implies(antecedent, consequent) => {
                let condition = match self.each_of(item, antecedent) {
                    Some(members) => Phrase::from("for each of") + members,
                    None => {
                        Phrase::from("if") + finish_sentences(self.sentences(antecedent)?)? + "then"
                    }
                };
                let mut rule = condition + finish_sentences(self.sentences(consequent)?)?;
                rule.open.conditional = true;
                return Some(rule);
            }
            Content::Or(left, right) => {
                let sides = self.disjuncts(left, right, &Self::sentences)?;
                return coordinate_sentences(sides, Connective::Or);
            }
            Content::Not(inner) => match self.layout.only_item(inner) {
                Some((item, &Content::Modal(modal, modalised))) if self.style == Style::Natural => {
                    let frame = Phrase::from("it is not") + adjective_of(modal);
                    return self.inside(inner, |this| {
                        this.take(item)?;
                        Some(frame + this.that_clause(modalised)?)
                    });
                }
                _ => ("false", inner),
            },
            Content::NotProvable(inner) => ("not provable", inner),
            Content::List(inner) => {
                let rule = self
                    .layout
                    .statements(inner)
                    .find(|&it| self.ranged_group(it).is_some())?;
                return self.inside(inner, |this| this.operator(rule));
            }
            Content::Modal(modal, inner) => (adjective_of(modal), inner),
            Content::Thing(_)
            | Content::Link { .. }
            | Content::Question(_)
            | Content::Command(_)
            | Content::Default(_)
            | Content::Stray => return None,
        };
        Some(Phrase::from("it is") + frame + self.that_clause(inner)?)
    }

    /// The group, if an item is a rule whose if-box only picks one of its members.
    fn ranged_group(&self, item: ItemId) -> Option<&'a Term> {
        let layout = self.layout;
        let Content::Implies(antecedent, _) = layout.items[item].content else {
            return None;
        };
        match layout.only_item(antecedent)? {
            (_, Content::Thing(member)) => match layout.things[member].head {
                Head::MemberOf(group) => Some(group),
                _ => None,
            },
            _ => None,
        }
    }

    fn each_of(&mut self, rule: ItemId, antecedent: ScopeId) -> Option<Phrase> {
        let (group, (member, _)) = self
            .ranged_group(rule)
            .zip(self.layout.only_item(antecedent))?;
        self.attempt(|this| {
            let group = this.noun_phrase(group, Slot::subject(false), &mut Route::none())?;
            this.inside(antecedent, |this| this.take(member))
                .map(|()| group)
        })
    }

    /// The sides of a disjunction. "Or" nests to the right, so one there adds its own sides.
    pub fn disjuncts(
        &mut self,
        left: ScopeId,
        right: ScopeId,
        say: &dyn Fn(&mut Self, ScopeId) -> Option<Phrase>,
    ) -> Option<Vec<Phrase>> {
        let outer = self.position.scope;
        let (mut sides, mut last) = (vec![say(self, left)?], right);
        while let Some((item, &Content::Or(left, right))) = self.layout.only_item(last) {
            self.position.scope = last;
            self.take(item)?;
            sides.push(say(self, left)?);
            last = right;
        }
        sides.push(say(self, last)?);
        self.position.scope = outer;
        Some(sides)
    }

    /// "There is" for each new thing that an item mentions, but the spared one.
    pub fn introduce_mentions(
        &mut self,
        item: ItemId,
        spared: Option<Referent>,
    ) -> Option<Vec<Phrase>> {
        let layout = self.layout;
        let mut parts = Vec::new();
        for &referent in &layout.items[item].mentions {
            let thing = &layout.things[&referent];
            if Some(referent) == spared || thing.item == item || self.is_said(thing.item) {
                continue;
            }
            parts.extend(match thing.head {
                Head::Total { .. } => {
                    self.attempt(|this| this.introduce_mentions(thing.item, None))?
                }
                _ if self.brings_in(item, referent) => continue,
                _ => self.reserving(&[item], |this| this.introduce(referent))?,
            });
        }
        Some(parts)
    }

    /// Whether a formula can bring a thing in as a bare variable, or "for each of" as its group.
    fn brings_in(&self, item: ItemId, referent: Referent) -> bool {
        let layout = self.layout;
        let thing = &layout.things[&referent];
        match &layout.items[item].content {
            Content::Verb(verb) => {
                verb.is_formula() && thing.is_something() && thing.owner.is_none()
            }
            _ => self.ranged_group(item) == Some(&thing.term),
        }
    }

    fn introduce(&mut self, referent: Referent) -> Option<Vec<Phrase>> {
        let thing = &self.layout.things[&referent];
        let there_is = |this: &mut Self| this.attempt(|this| this.there_is(referent, &[]));
        there_is(self).map(|it| vec![it]).or_else(|| {
            self.attempt(|this| {
                let mut parts =
                    this.introduce_mentions(thing.owner.as_ref()?.top(), Some(referent))?;
                parts.push(there_is(this)?);
                Some(parts)
            })
        })
    }

    /// "There are at most 2 …" or "there is no …".
    pub fn existence(&mut self, item: ItemId) -> Option<Phrase> {
        let layout = self.layout;
        let inner = match layout.items[item].content {
            Content::List(inner) => inner,
            Content::Not(inner)
                if self.style == Style::Natural && layout.statements(inner).next().is_none() =>
            {
                inner
            }
            _ => return None,
        };
        layout.scopes[inner].items.iter().find_map(|&candidate| {
            let Content::Thing(referent) = layout.items[candidate].content else {
                return None;
            };
            self.attempt(|this| this.there_is(referent, &[item]))
        })
    }

    pub fn there_is(&mut self, referent: Referent, operators: &[ItemId]) -> Option<Phrase> {
        let layout = self.layout;
        let thing = &layout.things[&referent];
        if thing
            .members
            .iter()
            .any(|it| self.new_thing(layout.linked(it)).is_none())
        {
            return None;
        }
        let mut route = Route::new(operators, thing.item);
        let noun = self.first_mention(referent, Slot::EXISTENCE, &mut route)?;
        route.end(self)?;
        let verb = if self.is_plural(&Term::Referent(referent)) {
            "are"
        } else {
            "is"
        };
        Some(Phrase::from("there") + verb + noun)
    }
}

fn adjective_of(modal: Modal) -> &'static str {
    match modal {
        Modal::Can => "possible",
        Modal::Must => "necessary",
        Modal::Should => "recommended",
        Modal::May => "admissible",
    }
}

/// "It is true that" brackets a coordination.
fn bracket(sentences: Phrase) -> Option<Phrase> {
    Some(Phrase::from("it is true that") + sentences.finish(Conjuncts::ThatClauses)?)
}

fn coordinate_sentences(parts: Vec<Phrase>, connective: Connective) -> Option<Phrase> {
    let is_alone = parts.len() == 1;
    let fit = |part: Phrase| {
        if part.is_loosest() && !is_alone {
            bracket(part)
        } else {
            Some(part)
        }
    };
    Phrase::coordinate(
        parts.into_iter().map(fit).collect::<Option<_>>()?,
        connective,
    )
}

fn finish_sentences(sentences: Phrase) -> Option<Phrase> {
    if sentences.can_finish(Conjuncts::Sentences) {
        sentences.finish(Conjuncts::Sentences)
    } else {
        bracket(sentences)
    }
}
