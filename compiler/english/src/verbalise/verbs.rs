//! One verb phrase: auxiliary, verb, complements and modifiers.

use acec_drs::{Keyword, Modal, Term};

use super::complements::{Complements, Part, words};
use super::layout::{Content, ItemId, ScopeId, Spine};
use super::nouns::Slot;
use super::phrase::{Conjuncts, Phrase};
use super::speaker::{Route, Speaker};
use super::text_tests::TextTest;
use super::words::VerbForm;

/// The verbs that English lets take "to" where ACE has a that-clause about their own subject.
const CONTROL_VERBS: [&str; 14] = [
    "agree", "choose", "decide", "expect", "fail", "hope", "intend", "like", "need", "plan",
    "promise", "refuse", "try", "want",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Finite,
    /// Starts with an auxiliary, for a question to move.
    Inverted,
    Infinitive,
    Imperative,
}

/// What the surroundings ask of a verb phrase.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub subject: &'a Term,
    pub is_plural: bool,
    pub form: Form,
    /// The thing whose place stays empty, in a relative clause.
    pub gap: Option<&'a Term>,
    /// A modifier at the start would go to a verb before it.
    pub follows_open_phrase: bool,
}

impl Shape<'_> {
    /// The shape of a verb phrase after "and".
    pub fn later(self) -> Self {
        Self {
            follows_open_phrase: false,
            ..self
        }
    }
}

/// The words before the verb, and the form that they ask of it. A copula among them asks for none.
struct Auxiliary {
    words: Option<Phrase>,
    verb: Option<VerbForm>,
}

impl<'a> Speaker<'a> {
    pub fn shape(&self, subject: &'a Term, form: Form) -> Shape<'a> {
        Shape {
            subject,
            is_plural: self.is_plural(subject),
            form,
            gap: None,
            follows_open_phrase: false,
        }
    }

    pub fn verb_phrase(&mut self, item: ItemId, shape: Shape<'a>) -> Option<Phrase> {
        self.layout.spines(item).iter().find_map(|spine| {
            let verb = self.layout.verb(spine);
            let is_passive = verb.subject != shape.subject;
            let suits_passive =
                verb.only_object().is_some() && self.words.has_only_participle(verb.lemma);
            if suits_passive && !is_passive && !self.is_plain() {
                return None;
            }
            let complements = if is_passive {
                self.passive(verb, shape)?
            } else {
                self.complements(verb)?
            };
            [false, true].into_iter().find_map(|modifiers_first| {
                if modifiers_first && (is_passive || verb.modifiers.is_empty()) {
                    return None;
                }
                complements.iter().find_map(|parts| {
                    self.attempt(|this| this.arranged(spine, parts, modifiers_first, shape))
                })
            })
        })
    }

    fn arranged(
        &mut self,
        spine: &Spine,
        complements: &Complements<'a>,
        modifiers_first: bool,
        shape: Shape<'a>,
    ) -> Option<Phrase> {
        let verb = self.layout.verb(spine);
        self.position.subject = Some(shape.subject);
        self.position
            .reserved
            .extend(spine.operators.iter().chain([&spine.core]));
        let mut route = Route::along(spine);
        let text_test = TextTest::of(verb);
        let fixed = |form| text_test.as_ref()?.verb(form);
        let is_be = verb.lemma == "be" && fixed(VerbForm::Base).is_none();
        let is_copula = is_be || verb.subject != shape.subject;
        let auxiliary = self.auxiliary(is_copula, shape, &mut route)?;
        let verb_word = auxiliary.verb.map(|form| match form {
            _ if let Some(word) = fixed(form) => words(word),
            _ if !is_copula => words(self.words.verb(verb.lemma, complements.frame, form)),
            VerbForm::Base if auxiliary.words.is_some() || shape.form != Form::Finite => {
                words("be")
            }
            _ => words(if shape.is_plural { "are" } else { "is" }),
        });
        if shape.follows_open_phrase && verb_word.is_none() && complements.parts.is_empty() {
            return None;
        }
        let mut parts = Vec::from_iter(verb_word);
        parts.extend(complements.parts.iter().cloned());
        if shape.form == Form::Inverted && !verb.modifiers.queries.is_empty() {
            let queries = verb
                .modifiers
                .queries
                .iter()
                .map(|word| word.keyword().into());
            parts.push(words(Phrase::gap(Phrase::separated(queries, "and"))));
        }
        let modifiers = self.modifiers(verb, shape, modifiers_first, complements)?;
        if modifiers_first {
            let would_stray = auxiliary.words.is_none() && shape.follows_open_phrase;
            if would_stray || auxiliary.verb.is_none() {
                return None;
            }
            parts.splice(0..0, modifiers);
        } else {
            parts.extend(modifiers);
        }
        let phrase = self.parts(parts, spine.core, shape, &mut route)?;
        self.take(spine.core)?;
        route.end(self)?;
        Some(auxiliary.words.unwrap_or_default() + phrase)
    }

    fn parts(
        &mut self,
        parts: Vec<Part<'a>>,
        core: ItemId,
        shape: Shape<'a>,
        route: &mut Route,
    ) -> Option<Phrase> {
        let mut phrase = Phrase::default();
        let count = parts.len();
        for (index, part) in parts.into_iter().enumerate() {
            if phrase.open.any() {
                return None;
            }
            let next = match part {
                Part::Words(words) => words,
                Part::Value(term) => self.term(term)?,
                Part::Also(item) => self.take(item).map(|()| Phrase::default())?,
                Part::Clause(inner) => self.embedded(core, inner, shape)?,
                Part::Noun(term, slot) => {
                    let may_move = slot.may_move && !phrase.has_gap();
                    let is_wh = self.new_thing(term).is_some_and(|thing| thing.is_wh());
                    let slot = Slot {
                        is_last: index + 1 == count,
                        ..slot
                    };
                    if may_move && shape.gap == Some(term) {
                        Phrase::gap(Phrase::default())
                    } else if may_move && is_wh && shape.form == Form::Inverted {
                        Phrase::gap(self.noun_phrase(
                            term,
                            Slot {
                                is_last: true,
                                ..slot
                            },
                            route,
                        )?)
                    } else {
                        self.noun_phrase(term, slot, route)?
                    }
                }
            };
            phrase = phrase + next;
        }
        Some(phrase)
    }

    /// A that-clause, or an infinitive where English has one.
    fn embedded(&mut self, core: ItemId, inner: ScopeId, shape: Shape<'a>) -> Option<Phrase> {
        let is_control = matches!(&self.layout.items[core].content,
            Content::Verb(verb) if CONTROL_VERBS.contains(&verb.lemma));
        let infinitive = |this: &mut Self| {
            this.position.in_infinitive = true;
            let shape = this.shape(shape.subject, Form::Infinitive);
            let mut phrase = this
                .verb_phrases(inner, shape)?
                .finish(Conjuncts::VerbPhrases)?;
            phrase.open.relative = true;
            Some(Phrase::from("to") + phrase)
        };
        let has_no_noun = self
            .layout
            .thing(shape.subject)
            .is_some_and(|it| it.object().is_none());
        let prefers_infinitive = if self.is_plain() {
            has_no_noun
        } else {
            is_control
        };
        (prefers_infinitive
            .then(|| self.attempt(infinitive))
            .flatten())
        .or_else(|| self.that_clause(inner))
    }

    /// Says the negations and modals at the start of a route.
    fn auxiliary(&mut self, is_copula: bool, shape: Shape, route: &mut Route) -> Option<Auxiliary> {
        let layout = self.layout;
        let does = if shape.is_plural || shape.form == Form::Imperative {
            "do"
        } else {
            "does"
        };
        let is = if shape.is_plural { "are" } else { "is" };
        let carrier = Phrase::from(if is_copula { is } else { does });
        let carried = (!is_copula).then_some(VerbForm::Base);
        let next = |index: usize| route.ahead.get(index).map(|&it| &layout.items[it].content);
        let is_statement = matches!(shape.form, Form::Finite | Form::Inverted);
        let base = Some(VerbForm::Base);
        let (count, words, verb) = match (next(0), next(1)) {
            _ if is_copula && shape.form == Form::Imperative => return None,
            (Some(&Content::Not(inner)), Some(Content::Modal(modal, _)))
                if is_statement && layout.only_item(inner).is_some() =>
            {
                let words = match modal {
                    Modal::Can if shape.form == Form::Finite => "cannot".into(),
                    Modal::Must => Phrase::from(does) + "not have to",
                    _ => Phrase::from(modal.keyword()) + "not",
                };
                (2, Some(words), base)
            }
            (Some(Content::Modal(Modal::Must, _)), Some(Content::Not(_)))
                if shape.form == Form::Finite && !self.words.options.strict =>
            {
                (2, Some("must not".into()), base)
            }
            (Some(Content::Modal(modal, _)), _) if is_statement => {
                (1, Some(modal.keyword().into()), base)
            }
            (Some(Content::Not(_)), _) if shape.form != Form::Infinitive => {
                (1, Some(carrier + "not"), carried)
            }
            (Some(Content::NotProvable(_)), _) if is_statement => {
                (1, Some(carrier + "not provably"), carried)
            }
            _ if shape.form == Form::Inverted => (0, Some(carrier), carried),
            _ if shape.form == Form::Finite && !shape.is_plural => {
                (0, None, Some(VerbForm::Singular))
            }
            _ => (0, None, base),
        };
        for &operator in &route.ahead[..count] {
            if let Content::Not(inner) | Content::NotProvable(inner) | Content::Modal(_, inner) =
                layout.items[operator].content
            {
                route.enter(self, operator, inner)?;
            }
        }
        Some(Auxiliary { words, verb })
    }
}
