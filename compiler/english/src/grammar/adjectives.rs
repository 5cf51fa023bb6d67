//! Adjectives, adverbs, and what follows a copula.

use std::rc::Rc;

use acec_drs::{Degree, QueryWord, Target};

use super::slot::Slot;
use super::{ItemRule, Parser, Then};
use crate::lexicon::Kind;
use crate::parser::At;
use crate::syntax::{Adverb, Complement, Core, Graded, NounPhrase};
use crate::token::{Keyword as K, TokenKind};

/// The positive, comparative and superlative kind of one class.
type Degrees = [Kind; 3];
const ADJECTIVE: Degrees = [
    Kind::Adjective,
    Kind::AdjectiveComparative,
    Kind::AdjectiveSuperlative,
];
const TRANSITIVE: Degrees = [
    Kind::TransitiveAdjective,
    Kind::TransitiveAdjectiveComparative,
    Kind::TransitiveAdjectiveSuperlative,
];
const ADVERB: Degrees = [
    Kind::Adverb,
    Kind::AdverbComparative,
    Kind::AdverbSuperlative,
];

impl Parser<'_> {
    /// A word in any degree, by its own form or after "more" or "most".
    fn graded(&mut self, at: At, kinds: Degrees, then: Then<Graded>) -> bool {
        let marked = self.one_of(
            at,
            &[
                (K::More, Degree::Comparative),
                (K::Most, Degree::Superlative),
            ],
        );
        let marked = marked.map(|(degree, at)| (kinds[0], degree, at));
        let degrees = [Degree::Positive, Degree::Comparative, Degree::Superlative];
        let inflected = kinds
            .into_iter()
            .zip(degrees)
            .map(|(kind, degree)| (kind, degree, at));
        marked
            .into_iter()
            .chain(inflected)
            .any(|(kind, degree, at)| {
                self.word(at, kind)
                    .is_some_and(|(word, at)| then(self, Graded { word, degree }, at))
            })
    }

    /// One or more items, joined by "and".
    fn conjoined<T: Clone>(&mut self, at: At, item: ItemRule<T>, then: Then<Vec<T>>) -> bool {
        let more = |p: &mut Parser, at, then: Then<T>| {
            p.keyword(at, K::And).is_some_and(|at| item(p, at, then))
        };
        item(self, at, &mut |p, first, at| {
            p.repeat(at, vec![first], &more, then)
        })
    }

    pub(super) fn adjectives(&mut self, at: At, then: Then<Vec<Graded>>) -> bool {
        self.conjoined(at, &|p, at, then| p.graded(at, ADJECTIVE, then), then)
    }

    pub(super) fn adverbs(&mut self, at: At, then: Then<Vec<Adverb>>) -> bool {
        let queries = [
            (K::Where, QueryWord::Where),
            (K::When, QueryWord::When),
            (K::How, QueryWord::How),
        ];
        let word = |p: &mut Parser, at: At, then: Then<Adverb>| {
            p.graded(at, ADVERB, &mut |p, adverb, at| {
                then(p, Adverb::Word(adverb), at)
            })
        };
        let query = |p: &mut Parser, at: At, then: Then<Adverb>| {
            at.asked()
                .and_then(|at| p.one_of(at, &queries))
                .is_some_and(|(word, end)| then(p, Adverb::Query(at.index(), word), end))
        };
        self.conjoined(at, &word, then) || self.conjoined(at, &query, then)
    }

    /// What follows the copula at the token `copula`.
    pub(super) fn predicative(&mut self, at: At, copula: usize, then: Then<Core>) -> bool {
        if self.bounds(at, &mut |p, bounds, at| {
            then(p, Core::Bounds(copula, bounds), at)
        }) {
            return true;
        }
        let then: Then<Complement> =
            &mut |p, complement, at| then(p, Core::Copula(copula, complement), at);
        self.equative(at, then)
            || self.graded(at, TRANSITIVE, &mut |p, adjective, at| {
                p.after_transitive(adjective, at, then)
            })
            || self.graded(at, ADJECTIVE, &mut |p, adjective, at| {
                adjective.degree == Degree::Comparative
                    && p.compared(&adjective, None, at, K::Than, then)
            })
            || self.adjectives(at, &mut |p, adjectives, at| {
                then(p, Complement::Adjectives(adjectives), at)
            })
            || self.noun_phrase(at, Slot::COMPLEMENT, &mut |p, phrase, at| {
                then(p, Complement::Phrase(phrase), at)
            })
            || then(self, Complement::None, at)
    }

    /// "As rich as Mary", "as fond-of Mary as Bill".
    fn equative(&mut self, at: At, then: Then<Complement>) -> bool {
        let Some(at) = self.keyword(at, K::As) else {
            return false;
        };
        let positive = |word| Graded {
            word,
            degree: Degree::Positive,
        };
        self.word(at, Kind::TransitiveAdjective)
            .is_some_and(|(word, at)| {
                let adjective = positive(word);
                self.noun_phrase(at, Slot::OBJECT, &mut |p, object, at| {
                    p.compared(&adjective, Some(&object), at, K::As, then)
                })
            })
            || self
                .word(at, Kind::Adjective)
                .is_some_and(|(word, at)| self.compared(&positive(word), None, at, K::As, then))
    }

    fn after_transitive(&mut self, adjective: Graded, at: At, then: Then<Complement>) -> bool {
        // A prefixed word is comparative only before "than".
        let is_prefixed = self
            .token(adjective.word.token)
            .is_some_and(|token| matches!(token.kind, TokenKind::Prefixed(_)));
        let needs_than =
            is_prefixed && adjective.word.entry.kind == Kind::TransitiveAdjectiveComparative;
        self.noun_phrase(at, Slot::OBJECT, &mut |p, object, at| {
            (adjective.degree == Degree::Comparative
                && p.compared(&adjective, Some(&object), at, K::Than, then))
                || (!needs_than
                    && then(
                        p,
                        Complement::Adjective {
                            adjective: adjective.clone(),
                            object: Some(object),
                            standard: None,
                        },
                        at,
                    ))
        })
    }

    /// "Than" or "as", and the standard of comparison.
    fn compared(
        &mut self,
        adjective: &Graded,
        object: Option<&Rc<NounPhrase>>,
        at: At,
        link: K,
        then: Then<Complement>,
    ) -> bool {
        let Some(at) = self.keyword(at, link) else {
            return false;
        };
        let degree = if link == K::As {
            Degree::AsMuchAs
        } else {
            Degree::MoreThan
        };
        let of_object = self
            .dependent_preposition(at, &adjective.word)
            .map(|at| (Target::Object, at));
        of_object
            .into_iter()
            .chain([(Target::Subject, at)])
            .any(|(target, at)| {
                self.noun_phrase(at, Slot::COMPLEMENT, &mut |p, standard, at| {
                    let adjective = Graded {
                        degree,
                        ..adjective.clone()
                    };
                    then(
                        p,
                        Complement::Adjective {
                            adjective,
                            object: object.cloned(),
                            standard: Some((target, standard)),
                        },
                        at,
                    )
                })
            })
    }
}
