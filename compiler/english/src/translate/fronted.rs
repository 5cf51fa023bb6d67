//! Relative clauses and questions: a phrase at the front that belongs to a gap.

use acec_drs::Quantifier;

use super::noun_phrases::determiner_of;
use super::things::ThingId;
use super::{ClauseContext, Quirk, Translator};
use crate::syntax::{
    Core, Determiner, Fronted, Modifier, NounForm, NounPhrase, Relative, VerbPhrase,
};

impl<'t> Translator<'t> {
    /// The front phrase has the whole clause as its scope. Where it is the subject of a verb,
    /// pronouns take the clause's head for the subject.
    pub(super) fn relative(&mut self, head: ThingId, relative: &'t Relative) {
        let clause = ClauseContext {
            fronted: relative.fronted.as_ref(),
            head: Some(head),
            ..ClauseContext::default()
        };
        self.in_clause(clause.with_subject(head), |this| {
            this.scoped(|this| {
                this.read_fronted();
                if let Some(Fronted::Modifier(Modifier::Phrase(_, object))) = &relative.fronted {
                    (this.clause.filler, this.clause.skipped) = (Some(head), None);
                    if !matches!(object.form, NounForm::RelativePronoun(_)) {
                        this.report_quirk(object.tokens.clone(), Quirk::FrontedPreposition);
                    }
                }
                let subject = this.noun_phrase(&relative.subject);
                this.clause = match (&relative.fronted, &relative.predicate.core) {
                    (Some(Fronted::Phrase(_)), _) | (_, Core::Copula(..)) => {
                        this.clause.with_subject(subject)
                    }
                    (Some(Fronted::Modifier(_)), _) => ClauseContext {
                        subject: Some(subject),
                        ..this.clause
                    },
                    (None, _) => ClauseContext {
                        is_subject_displaced: subject != head,
                        ..this.clause
                    },
                };
                this.verb_phrase(subject, &relative.predicate);
            });
        });
    }

    /// A question's front phrase is read in the box of its gap, but as early as may be, since
    /// anaphors go by the order of the text. `later` are the phrases that are still to be read.
    pub(super) fn read_fronted_if_in_this_box(
        &mut self,
        later: impl IntoIterator<Item = &'t NounPhrase>,
    ) {
        if self.clause.filler.is_none()
            && let Some(phrase) = self.clause.fronted.and_then(Fronted::noun_phrase)
            && !opens_box(phrase)
            && !later
                .into_iter()
                .take_while(|phrase| !matches!(phrase.form, NounForm::Gap))
                .any(opens_box)
        {
            self.read_fronted();
        }
    }

    fn read_fronted(&mut self) {
        let phrase = self.clause.fronted.and_then(Fronted::noun_phrase);
        self.clause.filler = phrase.map(|phrase| self.noun_phrase(phrase));
    }

    pub(super) fn fill_gap(&mut self) -> ThingId {
        if self.clause.filler.is_none() {
            self.read_fronted();
        }
        self.clause.filler.expect("a gap has a fronted phrase")
    }
}

/// The noun phrases that a verb phrase reads before a fronted modifier, or else all of them.
pub(super) fn phrases_of(phrase: &VerbPhrase) -> impl Iterator<Item = &NounPhrase> {
    let after = phrase
        .after
        .iter()
        .take_while(|modifier| !matches!(modifier, Modifier::Gap));
    let before = phrase.before.iter().filter_map(Modifier::object);
    before
        .chain(phrase.core.objects())
        .chain(after.filter_map(Modifier::object))
}

fn opens_box(phrase: &NounPhrase) -> bool {
    match determiner_of(phrase) {
        Some(Determiner::Every | Determiner::NotEvery | Determiner::No) => true,
        Some(Determiner::Count { quantifier, .. }) => is_upper_bound(*quantifier),
        _ => matches!(phrase.form, NounForm::EachOf { .. } | NounForm::Only { .. }),
    }
}

/// Whether a count puts its scope into a condition list.
pub(super) fn is_upper_bound(quantifier: Quantifier) -> bool {
    matches!(
        quantifier,
        Quantifier::AtMost | Quantifier::LessThan | Quantifier::Exactly
    )
}
