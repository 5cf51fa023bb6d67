//! Sentences and coordination.

use std::rc::Rc;

use acec_drs::Atom;

use super::boxes::ScopeKind;
use super::fronted::phrases_of;
use super::noun_phrases::determiner_of;
use super::{ClauseContext, Quirk, Translator};
use crate::syntax::{
    Connective, Determiner, NounForm, NounPhrase, Sentence, SentenceForm, Sentences, Utterance,
};

impl<'t> Translator<'t> {
    pub(super) fn utterance(&mut self, utterance: &'t Utterance) {
        let start = self.mark();
        self.scoped(|this| match utterance {
            Utterance::Statement {
                by_default,
                body,
                exception,
            } => {
                if *by_default {
                    this.open(ScopeKind::Default);
                }
                match exception {
                    Some(exception) => this.unless(body, exception),
                    None => this.sentences(body),
                }
            }
            Utterance::Question(question) => {
                this.open(ScopeKind::Question);
                this.sentence(question);
            }
            Utterance::Command {
                addressee,
                predicate,
            } => {
                this.open(ScopeKind::Command);
                this.addressed = head_token(addressee);
                let addressee = this.noun_phrase(addressee);
                this.addressee = Some(addressee);
                this.clause = ClauseContext::default().with_subject(addressee);
                this.verb_phrase(addressee, predicate);
            }
        });
        self.join_variables(start);
        (self.addressee, self.addressed) = (None, None);
        self.clause = ClauseContext::default();
    }

    pub(super) fn sentences(&mut self, sentences: &'t Sentences) {
        self.series(sentences, &mut Self::sentence);
    }

    /// Groups coordinated items by their connectives. "Or" nests to the right.
    pub(super) fn series<T>(
        &mut self,
        series: &'t [(Connective, Rc<T>)],
        item: &mut dyn FnMut(&mut Self, &'t T),
    ) {
        let Some(loosest) = series
            .iter()
            .skip(1)
            .map(|(connective, _)| *connective)
            .max()
        else {
            return series.iter().for_each(|(_, only)| item(self, only));
        };
        let is_or = matches!(loosest, Connective::Or | Connective::CommaOr);
        let mut parts = series
            .chunk_by(|_, (connective, _)| *connective != loosest)
            .peekable();
        self.scoped(|this| {
            while let Some(part) = parts.next() {
                let is_left_of_or = is_or && parts.peek().is_some();
                if is_left_of_or {
                    this.open(ScopeKind::Or);
                }
                this.series(part, item);
                if is_left_of_or {
                    this.turn();
                }
            }
        });
    }

    fn sentence(&mut self, sentence: &'t Sentence) {
        self.in_clause(ClauseContext::default(), |this| {
            this.scoped(|this| this.sentence_form(&sentence.form))
        });
    }

    fn sentence_form(&mut self, form: &'t SentenceForm) {
        match form {
            SentenceForm::Simple {
                fronted,
                subject,
                predicates,
            } => {
                self.clause.fronted = fronted.as_ref();
                if let [(_, predicate)] = &predicates[..]
                    && fronted.is_some()
                    && predicate.wrappers.is_empty()
                {
                    self.read_fronted_if_in_this_box(
                        std::iter::once(&**subject).chain(phrases_of(predicate)),
                    );
                }
                self.expect_equation(subject, &predicates[0].1);
                let subject = self.noun_phrase(subject);
                self.clause = self.clause.with_subject(subject);
                self.series(predicates, &mut |this, predicate| {
                    this.verb_phrase(subject, predicate)
                });
            }
            SentenceForm::Conditional {
                condition,
                conclusion,
            } => {
                self.open(ScopeKind::Implies);
                self.sentences(condition);
                self.turn();
                self.sentences(conclusion);
            }
            SentenceForm::Quantified {
                negated,
                phrase,
                body,
            } => {
                if *negated {
                    self.negate_for(phrase);
                }
                self.quantified(phrase);
                self.sentences(body);
            }
            SentenceForm::ThereIs { phrase, such_that } => {
                self.scoped(|this| this.existing(phrase));
                if !such_that.is_empty() && matches!(determiner_of(phrase), Some(Determiner::No)) {
                    self.report_quirk(phrase.tokens.clone(), Quirk::SuchThatOutsideNegation);
                }
                self.sentences(such_that);
            }
            SentenceForm::Framed { wrappers, body } => {
                self.wrap(wrappers);
                self.sentences(body);
            }
            SentenceForm::Formula {
                left,
                sign,
                comparison,
                right,
            } => {
                let (left, right) = (self.value(left), self.value(right));
                self.add(
                    Atom::Formula {
                        left,
                        comparison: *comparison,
                        right,
                    },
                    *sign,
                );
            }
        }
    }
}

/// The token of the noun or name that a phrase is about.
fn head_token(phrase: &NounPhrase) -> Option<usize> {
    match &phrase.form {
        NounForm::Common(_, nominal) | NounForm::Owned { owned: nominal, .. } => {
            Some(nominal.head.token())
        }
        NounForm::Name(name, _) => Some(name.token),
        NounForm::EachOf { group, .. } => head_token(group),
        _ => None,
    }
}
