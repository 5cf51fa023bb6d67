//! Statements and commands.

use std::rc::Rc;

use acec_drs::{Comparison, Modal};

use super::slot::Slot;
use super::{ItemRule, Parser, Rule, Then};
use crate::extension::Extension;
use crate::parser::{At, Features};
use crate::syntax::{Number, Parse, Sentence, SentenceForm, Sentences, Utterance, Wrapper};
use crate::token::{Keyword as K, TokenKind};

impl Features for Sentence {}

pub(super) const COPULAS: [(K, Number); 2] = [(K::Is, Number::Singular), (K::Are, Number::Plural)];

/// What may stand between "it is" and "that". A question takes the first four.
pub(super) const FRAMES: [(&[K], &[Wrapper]); 13] = {
    use Wrapper::{Modal as M, Not, NotProvable};
    [
        (&[K::True], &[]),
        (&[K::False], &[Not]),
        (&[K::Not, K::True], &[Not]),
        (&[K::Not, K::False], &[]),
        (&[K::Not, K::Provable], &[NotProvable]),
        (&[K::Possible], &[M(Modal::Can)]),
        (&[K::Necessary], &[M(Modal::Must)]),
        (&[K::Recommended], &[M(Modal::Should)]),
        (&[K::Admissible], &[M(Modal::May)]),
        (&[K::Not, K::Possible], &[Not, M(Modal::Can)]),
        (&[K::Not, K::Necessary], &[Not, M(Modal::Must)]),
        (&[K::Not, K::Recommended], &[Not, M(Modal::Should)]),
        (&[K::Not, K::Admissible], &[Not, M(Modal::May)]),
    ]
};

const COMPARISONS: [(K, Comparison); 6] = [
    (K::Equals, Comparison::Equal),
    (K::Differs, Comparison::NotEqual),
    (K::Below, Comparison::Less),
    (K::Above, Comparison::Greater),
    (K::AtMost, Comparison::AtMost),
    (K::AtLeast, Comparison::AtLeast),
];

pub(super) fn sentence(start: At, end: At, form: SentenceForm) -> Rc<Sentence> {
    Rc::new(Sentence {
        tokens: start.index()..end.index(),
        form,
    })
}

impl Parser<'_> {
    pub(super) fn whole_sentence(&mut self, end_mark: Option<K>, then: Then<Parse>) -> bool {
        let start = At::default();
        let mut from = |p: &mut Parser, at: At| {
            let is_numbered = at.index() > 0;
            p.utterance(at, end_mark, &mut |p, utterance, at| {
                then(
                    p,
                    Parse {
                        is_numbered,
                        utterance,
                    },
                    at,
                )
            })
        };
        from(self, start)
            || (self
                .token(0)
                .is_some_and(|token| token.kind == TokenKind::NumberOrClause)
                && self
                    .extension(start, Extension::ClauseNumber, true)
                    .is_some_and(|at| from(self, at.next())))
    }

    /// Only the kind that the end mark names can succeed. The others run to say what they expect.
    fn utterance(&mut self, at: At, end_mark: Option<K>, then: Then<Utterance>) -> bool {
        let mut marks = K::END_MARKS;
        marks.sort_by_key(|&mark| Some(mark) != end_mark);
        marks.into_iter().any(|mark| {
            let end: Then<Utterance> = &mut |p, utterance, at| {
                p.keyword(at, mark).is_some_and(|at| then(p, utterance, at))
            };
            match mark {
                K::Period => self.statement(at, end),
                K::QuestionMark => self.question(at, &mut |p, question, at| {
                    end(p, Utterance::Question(question), at)
                }),
                _ => self.command(at, end),
            }
        })
    }

    fn statement(&mut self, at: At, then: Then<Utterance>) -> bool {
        let default = self.extended(at, Extension::ByDefault, &[K::By, K::Default]);
        let by_default = default.is_some();
        let at = default.map_or(at, |at| self.optional(at, K::Comma).1);
        self.sentences(at, &mut |p, body, at| {
            let mut finish = |p: &mut Parser, exception, at| {
                then(
                    p,
                    Utterance::Statement {
                        by_default,
                        body: body.clone(),
                        exception,
                    },
                    at,
                )
            };
            let unless = p.extended(at, Extension::Unless, &[K::Unless]);
            match unless.or_else(|| p.extended(at, Extension::Unless, &[K::Comma, K::Unless])) {
                Some(at) => p.sentences(at, &mut |p, exception, at| finish(p, Some(exception), at)),
                None => finish(p, None, at),
            }
        })
    }

    fn command(&mut self, at: At, then: Then<Utterance>) -> bool {
        self.noun_phrase(at, Slot::ADDRESSEE, &mut |p, addressee, at| {
            p.keyword(at, K::Comma).is_some_and(|at| {
                p.imperative(at, &mut |p, predicate, at| {
                    then(
                        p,
                        Utterance::Command {
                            addressee: Rc::clone(&addressee),
                            predicate,
                        },
                        at,
                    )
                })
            })
        })
    }

    fn sentences(&mut self, at: At, then: Then<Sentences>) -> bool {
        self.series(at, &|p, at, then| p.sentence(at, then), then)
    }

    fn subordinate_sentences(&mut self, at: At, then: Then<Sentences>) -> bool {
        self.subordinate(at, then, |p, at, then| p.sentences(at, then))
    }

    /// "That S", and more of them after "and" or "or".
    pub(super) fn that_clauses(&mut self, at: At, then: Then<Sentences>) -> bool {
        let clause = |p: &mut Parser, at, then: Then<Rc<Sentence>>| {
            p.keyword(at, K::That)
                .is_some_and(|at| p.subordinate(at, then, |p, at, then| p.sentence(at, then)))
        };
        self.series(at, &clause, then)
    }

    fn sentence(&mut self, start: At, then: Then<Rc<Sentence>>) -> bool {
        self.memoised(Rule::Sentence, start, then, |p, then| {
            let then: Then<SentenceForm> =
                &mut |p, form, end| then(p, sentence(start, end, form), end);
            p.conditional(start, then)
                || p.quantified(
                    start,
                    &|p, at, then| p.subordinate_sentences(at, then),
                    then,
                )
                || p.there_is(start, then)
                || p.keywords(start, &[K::It, K::Is])
                    .is_some_and(|at| p.framed(at, &FRAMES, then))
                || p.simple_sentence(start, then)
                || p.formula(start, then)
        })
    }

    fn conditional(&mut self, at: At, then: Then<SentenceForm>) -> bool {
        let Some(at) = self.keyword(at, K::If) else {
            return false;
        };
        self.subordinate_sentences(at, &mut |p, condition, at| {
            let plain = p.keyword(at, K::Then);
            plain
                .or_else(|| p.extended(at, Extension::CommaBeforeThen, &[K::Comma, K::Then]))
                .is_some_and(|at| {
                    p.subordinate_sentences(at, &mut |p, conclusion, at| {
                        then(
                            p,
                            SentenceForm::Conditional {
                                condition: condition.clone(),
                                conclusion,
                            },
                            at,
                        )
                    })
                })
        })
    }

    pub(super) fn quantified(
        &mut self,
        at: At,
        body: ItemRule<Sentences>,
        then: Then<SentenceForm>,
    ) -> bool {
        let Some((negated, at)) =
            self.one_phrase_of(at, &[(&[K::For], false), (&[K::Not, K::For], true)])
        else {
            return false;
        };
        self.noun_phrase(at, Slot::QUANTIFIED, &mut |p, phrase, at| {
            body(p, at, &mut |p, body, at| {
                then(
                    p,
                    SentenceForm::Quantified {
                        negated,
                        phrase: Rc::clone(&phrase),
                        body,
                    },
                    at,
                )
            })
        })
    }

    pub(super) fn there_is(&mut self, at: At, then: Then<SentenceForm>) -> bool {
        let copula = self
            .keyword(at, K::There)
            .and_then(|at| self.one_of(at, &COPULAS));
        copula.is_some_and(|(number, at)| self.existing(at, number, then))
    }

    /// What follows "there is" or "is there".
    pub(super) fn existing(&mut self, at: At, number: Number, then: Then<SentenceForm>) -> bool {
        self.noun_phrase(at, Slot::EXISTING, &mut |p, phrase, at| {
            if !phrase.number.agrees(number) {
                return false;
            }
            let finish: Then<Sentences> = &mut |p, such_that, at| {
                then(
                    p,
                    SentenceForm::ThereIs {
                        phrase: Rc::clone(&phrase),
                        such_that,
                    },
                    at,
                )
            };
            match p.keywords(at, &[K::Such, K::That]) {
                Some(at) => p.subordinate_sentences(at, finish),
                None => finish(p, Vec::new(), at),
            }
        })
    }

    /// What follows "it is" or "is it".
    pub(super) fn framed(
        &mut self,
        at: At,
        frames: &[(&[K], &'static [Wrapper])],
        then: Then<SentenceForm>,
    ) -> bool {
        self.one_phrase_of(at, frames)
            .is_some_and(|(wrappers, at)| {
                self.that_clauses(at, &mut |p, body, at| {
                    then(p, SentenceForm::Framed { wrappers, body }, at)
                })
            })
    }

    pub(super) fn simple_sentence(&mut self, at: At, then: Then<SentenceForm>) -> bool {
        self.noun_phrase(at, Slot::SUBJECT, &mut |p, subject, at| {
            let number = subject.number;
            p.series(
                at,
                &|p, at, then| p.verb_phrase(at, number, then),
                &mut |p, predicates, at| {
                    then(
                        p,
                        SentenceForm::Simple {
                            fronted: None,
                            subject: Rc::clone(&subject),
                            predicates,
                        },
                        at,
                    )
                },
            )
        })
    }

    fn formula(&mut self, at: At, then: Then<SentenceForm>) -> bool {
        self.value(at, true, &mut |p, left, at| {
            let sign = at.index();
            p.one_of(at, &COMPARISONS).is_some_and(|(comparison, at)| {
                p.value(at, true, &mut |p, right, at| {
                    then(
                        p,
                        SentenceForm::Formula {
                            left: Rc::clone(&left),
                            sign,
                            comparison,
                            right,
                        },
                        at,
                    )
                })
            })
        })
    }
}
