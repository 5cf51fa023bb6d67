//! One verb phrase: auxiliary, verb, complements and modifiers.

use acec_drs::{Comparison, Degree, Keyword, Modal, Property, QueryWord, Referent, Target, Term};

use super::layout::{Complement, Content, Head, ItemId, ScopeId, Spine, Verb};
use super::nouns::Slot;
use super::phrase::{Conjuncts, Phrase};
use super::speaker::{Route, Speaker};
use super::words::{Frame, VerbForm};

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
    pub gap: Option<Referent>,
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

/// One part of a verb phrase after its auxiliary.
#[derive(Clone)]
enum Part<'a> {
    Words(Phrase),
    Noun(&'a Term, Slot),
    Value(&'a Term),
    Clause(ScopeId),
}

fn words<'a>(words: impl Into<Phrase>) -> Part<'a> {
    Part::Words(words.into())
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
        let mut route = Route::new(&spine.operators);
        let is_copula = verb.lemma == "be" || verb.subject != shape.subject;
        let auxiliary = self.auxiliary(is_copula, shape, &mut route)?;
        let verb_word = auxiliary.verb.map(|form| match form {
            _ if !is_copula => words(self.words.verb(verb.lemma, complements.frame, form)),
            VerbForm::Base if auxiliary.words.is_some() || shape.form != Form::Finite => {
                words("be")
            }
            _ => words(if shape.is_plural { "are" } else { "is" }),
        });
        let mut parts = Vec::from_iter(verb_word);
        parts.extend(complements.parts.iter().cloned());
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
                Part::Clause(inner) => self.embedded(core, inner, shape)?,
                Part::Noun(term, slot) => {
                    let may_move = slot.may_move && !phrase.has_gap();
                    let is_wh = self.new_thing(term).is_some_and(|thing| thing.is_wh());
                    let slot = Slot {
                        is_last: index + 1 == count,
                        ..slot
                    };
                    if may_move && shape.gap.is_some() && term.as_referent() == shape.gap {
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

    /// The ways to order what follows an active verb, the most usual first.
    fn complements(&self, verb: &Verb<'a>) -> Option<Vec<Complements<'a>>> {
        let only = |frame, parts| Some(vec![Complements { frame, parts }]);
        match &verb.complement {
            Complement::Objects([]) => only(Frame::Intransitive, Vec::new()),
            Complement::Objects([object]) if verb.lemma == "be" => {
                let slot = Slot::complement(self.gives_value_to(verb, object));
                only(Frame::Transitive, vec![Part::Noun(object, slot)])
            }
            Complement::Objects([object]) => {
                only(Frame::Transitive, vec![Part::Noun(object, Slot::OBJECT)])
            }
            Complement::Objects([direct, indirect]) => {
                let arrange = |preposition: Option<&'a str>| Complements {
                    frame: Frame::Ditransitive(preposition),
                    parts: match preposition {
                        Some(preposition) => vec![
                            Part::Noun(direct, Slot::OBJECT),
                            words(preposition.to_owned()),
                            Part::Noun(indirect, Slot::OBJECT),
                        ],
                        None => vec![
                            Part::Noun(indirect, Slot::FIXED),
                            Part::Noun(direct, Slot::OBJECT),
                        ],
                    },
                };
                Some(
                    self.words
                        .third_argument_marks(verb.lemma)
                        .into_iter()
                        .map(arrange)
                        .collect(),
                )
            }
            Complement::Objects(_) => None,
            Complement::Clause(inner) => only(Frame::Transitive, vec![Part::Clause(*inner)]),
            Complement::Adjectives(adjectives) => {
                only(Frame::Intransitive, self.adjectives(adjectives)?)
            }
            Complement::Comparison(comparison, right) => {
                let bound = match comparison {
                    _ if self.words.options.strict => return None,
                    Comparison::Equal | Comparison::NotEqual => return None,
                    Comparison::Less => "less than",
                    Comparison::Greater => "greater than",
                    Comparison::AtMost => "at most",
                    Comparison::AtLeast => "at least",
                };
                only(Frame::Intransitive, vec![words(bound), Part::Value(right)])
            }
        }
    }

    fn passive(&self, verb: &Verb<'a>, shape: Shape) -> Option<Vec<Complements<'a>>> {
        verb.only_object()
            .filter(|&object| object == shape.subject)?;
        let participle = self.words.participle(verb.lemma)?;
        let parts = vec![
            words(participle),
            words("by"),
            Part::Noun(verb.subject, Slot::OBJECT),
        ];
        Some(vec![Complements {
            frame: Frame::Intransitive,
            parts,
        }])
    }

    fn adjectives(&self, adjectives: &[&'a Property]) -> Option<Vec<Part<'a>>> {
        let &[
            property @ Property {
                complement: Some(first),
                ..
            },
        ] = adjectives
        else {
            let plain = adjectives.iter().map(|it| {
                (it.complement.is_none())
                    .then(|| self.words.adjective(&it.adjective, it.degree, false).into())
            });
            return Some(vec![words(Phrase::separated(
                plain.collect::<Option<Vec<_>>>()?,
                "and",
            ))]);
        };
        let (degree, joiner) = match property.degree {
            Degree::MoreThan => (Degree::Comparative, Some("than")),
            Degree::AsMuchAs => (Degree::Positive, Some("as")),
            degree => (degree, None),
        };
        let is_transitive = joiner.is_none() || property.compared.is_some();
        let mut parts = Vec::from_iter((joiner == Some("as")).then(|| words("as")));
        parts.push(words(self.words.adjective(
            &property.adjective,
            degree,
            is_transitive,
        )));
        if is_transitive {
            parts.push(Part::Noun(first, Slot::OBJECT));
        }
        parts.extend(joiner.map(words));
        match &property.compared {
            Some((target, other)) => {
                if *target == Target::Object {
                    parts.push(words(
                        self.words.preposition_of_adjective(&property.adjective),
                    ));
                }
                parts.push(Part::Noun(other, Slot::FIXED));
            }
            None if is_transitive => {}
            None => parts.push(Part::Noun(first, Slot::FIXED)),
        }
        Some(parts)
    }

    /// Adverbs, then prepositional phrases from the outermost scope to the innermost.
    fn modifiers(
        &self,
        verb: &Verb<'a>,
        shape: Shape,
        come_first: bool,
        after: &Complements,
    ) -> Option<Vec<Part<'a>>> {
        let modifiers = &verb.modifiers;
        let mut adverbs = Vec::from_iter(
            modifiers
                .adverbs
                .iter()
                .map(|&(adverb, degree)| self.words.adverb(adverb, degree).into()),
        );
        let queries = modifiers
            .queries
            .iter()
            .map(|word: &QueryWord| Phrase::from(word.keyword()));
        let mut parts = Vec::new();
        if shape.form == Form::Inverted && !modifiers.queries.is_empty() {
            if come_first || !adverbs.is_empty() {
                return None;
            }
            parts.push(words(Phrase::gap(Phrase::separated(queries, "and"))));
        } else {
            adverbs.extend(queries);
            parts.extend((!adverbs.is_empty()).then(|| words(Phrase::separated(adverbs, "and"))));
        }
        let mut phrases = modifiers.phrases.clone();
        phrases.sort_by_key(|(_, object)| {
            self.new_thing(object)
                .map_or(self.position.scope, |it| it.scope)
        });
        if let Some((first, _)) = phrases.first()
            && !come_first
            && parts.is_empty()
            && matches!(after.frame, Frame::Transitive)
            && verb.lemma != "be"
            && self.words.marks_third_argument(verb.lemma, first)
        {
            return None;
        }
        for (preposition, object) in phrases {
            parts.extend([
                words(self.words.preposition(preposition)),
                Part::Noun(object, Slot::OBJECT),
            ]);
        }
        Some(parts)
    }

    /// Whether a copula says what value `attribute` has, as in "the fee of the order is 5".
    pub fn gives_value_to(&self, verb: &Verb, attribute: &Term) -> bool {
        let is_value = |term: &Term| match self.layout.thing(term) {
            Some(thing) => {
                thing.is_something() || matches!(thing.head, Head::Total { .. } | Head::Wh(_))
            }
            None => attribute == verb.subject || !matches!(term, Term::Named(_)),
        };
        match verb.complement {
            Complement::Objects([object]) if verb.lemma == "be" => {
                is_value(if attribute == verb.subject {
                    object
                } else {
                    verb.subject
                })
            }
            Complement::Comparison(..) => true,
            _ => false,
        }
    }
}

/// What follows a verb in one of its frames.
struct Complements<'a> {
    frame: Frame<'a>,
    parts: Vec<Part<'a>>,
}
