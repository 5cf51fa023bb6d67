//! What follows a verb: objects, adjectives and modifiers, in the orders that ACE allows.

use acec_drs::{Comparison, Degree, Keyword, Property, QueryWord, Target, Term};

use super::layout::{Complement, Content, Head, ItemId, ScopeId, Thing, Verb};
use super::nouns::Slot;
use super::phrase::Phrase;
use super::speaker::Speaker;
use super::text_tests::TextTest;
use super::verbs::{Form, Shape};
use super::words::Frame;

/// One part of a verb phrase after its auxiliary.
#[derive(Clone)]
pub enum Part<'a> {
    Words(Phrase),
    Noun(&'a Term, Slot),
    Value(&'a Term),
    Clause(ScopeId),
    /// A further item that the words before it have said.
    Also(ItemId),
}

pub fn words<'a>(words: impl Into<Phrase>) -> Part<'a> {
    Part::Words(words.into())
}

impl<'a> Speaker<'a> {
    /// The ways to order what follows an active verb, the most usual first.
    pub fn complements(&self, verb: &Verb<'a>) -> Option<Vec<Complements<'a>>> {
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
                    Comparison::StartsWith
                    | Comparison::EndsWith
                    | Comparison::Contains
                    | Comparison::Matches
                    | Comparison::InNetwork => {
                        let preposition = TextTest::of(verb)?.preposition.map(words);
                        let parts = preposition.into_iter().chain([self.bound(right)]);
                        return only(Frame::Intransitive, parts.collect());
                    }
                };
                only(
                    Frame::Intransitive,
                    match self.upper_bound(verb) {
                        Some((item, high)) => vec![
                            words("between"),
                            Part::Value(right),
                            words("and"),
                            Part::Value(high),
                            Part::Also(item),
                        ],
                        None => vec![words(bound), self.bound(right)],
                    },
                )
            }
        }
    }

    /// A total or an attribute may stand where a bound does.
    fn bound(&self, term: &'a Term) -> Part<'a> {
        let is_attribute = |it: &Thing| {
            it.term
                .as_referent()
                .is_some_and(|it| self.can_be_definite(it))
        };
        match self.new_thing(term) {
            Some(thing) if thing.is_total() || !thing.is_something() && is_attribute(thing) => {
                Part::Noun(
                    term,
                    Slot {
                        is_attribute: true,
                        ..Slot::FIXED
                    },
                )
            }
            _ => Part::Value(term),
        }
    }

    /// The formula that closes the range which a lower bound opens, and its value.
    fn upper_bound(&self, verb: &Verb) -> Option<(ItemId, &'a Term)> {
        let layout = self.layout;
        let Complement::Comparison(Comparison::AtLeast, low) = verb.complement else {
            return None;
        };
        let is_value = |term: &Term| self.new_thing(term).is_none();
        let thing = layout
            .thing(verb.subject)
            .filter(|it| it.scope == self.position.scope)?;
        thing
            .users
            .iter()
            .find_map(|&item| match &layout.items[item].content {
                Content::Verb(Verb {
                    subject,
                    complement: Complement::Comparison(Comparison::AtMost, high),
                    ..
                }) if *subject == verb.subject
                    && !self.is_said(item)
                    && is_value(low)
                    && is_value(high) =>
                {
                    Some((item, *high))
                }
                _ => None,
            })
    }

    pub fn passive(&self, verb: &Verb<'a>, shape: Shape) -> Option<Vec<Complements<'a>>> {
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
    pub fn modifiers(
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
        if shape.form != Form::Inverted {
            adverbs.extend(modifiers.queries.iter().map(|word| word.keyword().into()));
        } else if !modifiers.queries.is_empty() && !adverbs.is_empty() && !come_first {
            // The gap of a fronted "where" stands straight after the complements, as an adverb would.
            return None;
        }
        let mut parts =
            Vec::from_iter((!adverbs.is_empty()).then(|| words(Phrase::separated(adverbs, "and"))));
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
        let adverbs = parts.len();
        for (preposition, object) in phrases {
            parts.extend([
                words(self.words.preposition(preposition)),
                Part::Noun(
                    object,
                    if come_first {
                        Slot::FIXED
                    } else {
                        Slot::OBJECT
                    },
                ),
            ]);
        }
        // The first phrase of "is in a park" is its complement, which no adverb may precede.
        if verb.lemma == "be" && after.parts.is_empty() && !modifiers.adverbs.is_empty() {
            parts.rotate_left(adverbs);
        }
        Some(parts)
    }

    /// Whether a copula says what value `attribute` has, as in "the fee of the order is 5".
    pub fn gives_value_to(&self, verb: &Verb, attribute: &Term) -> bool {
        // "X is a sibling of Y" and "Ann is a sibling of Y" leave room for other siblings.
        let is_value = |term: &Term| match self.layout.thing(term) {
            Some(thing) if matches!(thing.head, Head::Total { .. } | Head::Wh(QueryWord::What)) => {
                true
            }
            Some(thing) => thing.is_something() && attribute == verb.subject,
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
pub struct Complements<'a> {
    pub frame: Frame<'a>,
    pub parts: Vec<Part<'a>>,
}
