//! The warnings that come from a theory's schema: sorts that never meet, near misses, conditions
//! that nothing can meet, and missing values that grant.

mod by_kind;
mod judge;
mod met;
mod missing;
mod near_misses;
mod never_met;
mod outline;
mod percentages;
mod periods;
mod requests;
mod sorts;
mod words_as_names;
mod yes_and_no;

use std::borrow::Cow;
use std::sync::Arc;

use acec_drs::Diagnostic;
use acec_lower::Site;
use acec_lower::schema::{Manner, Meeting, Percentages};
use acec_stdlib::messages::{NO_VALUE, SORTS_NEVER_MEET};
use rustc_hash::FxHashSet;

use crate::answers::Verdict;
use crate::diagnostics;
use crate::reasoning::Theory;
use crate::reasoning::answering::Answering;
use crate::reasoning::inferred::{Inferred, Kept, News};
use judge::{Judge, Warning};

pub(crate) use requests::Expectations;
pub(crate) use sorts::dimension;
pub(crate) use yes_and_no::yes_or_no;

/// A wrong column can upset every rule, and then more warnings of one id say nothing new.
const MAX_PER_CHANGE: usize = 20;

impl Theory {
    /// The schema of all the parts, or of all but some that were added quietly.
    fn inferred(&self) -> Cow<'_, Inferred> {
        let kept = (self.schema.inferred).get_or_init(|| Inferred::of(self, None));
        match kept.is_within(self) {
            true => Cow::Borrowed(kept),
            false => Cow::Owned(Inferred::of(self, Some(kept))),
        }
    }

    /// Brings the schema up to date, and gives the warnings that have not been given before.
    pub(in crate::reasoning) fn schema_warnings(&mut self, is_review: bool) -> Vec<Diagnostic> {
        let (inferred, news) = Inferred::after_change(self, self.schema.inferred.get());
        let judge = Judge::new(self, &inferred, inferred.schema.view(), None);
        let mut warnings = judge.of_change(&news, is_review);
        warnings.sort_by_key(|it| it.source);
        let mut reported = Arc::clone(&self.schema.reported);
        warnings.retain(|it| Arc::make_mut(&mut reported).insert(it.key()));
        self.schema = Kept {
            inferred: Arc::new(inferred.into()),
            reported,
        };
        warnings.into_iter().map(|it| it.diagnostic).collect()
    }
}

impl Judge<'_> {
    fn of_change(&self, news: &News, is_review: bool) -> Vec<Warning> {
        let schema = &self.inferred.schema;
        // An example of a calculation with no value says more than its sorts do, but stops no policy.
        let has_example = |it: &Meeting| {
            let sentence = Site::from(it.site.origin());
            !self.theory.is_policy()
                && may_lack_value(it)
                && self.theory.reported.contains(&(NO_VALUE.id, sentence))
        };
        let touched = || (schema.meetings().iter()).filter(|it| news.touches(schema, it.right));
        let unmet = touched().filter(|it| !has_example(it));
        let mut warnings = self.first_new(unmet.filter_map(|it| self.sorts_never_meet(it)));
        let sentences = (schema.meetings()).chunk_by(|a, b| a.site.origin() == b.site.origin());
        let by_kind = sentences.flat_map(|all| {
            let touched = all
                .iter()
                .filter(|it| news.touches(schema, it.right) && !has_example(it));
            touched.filter_map(|it| self.sorts_never_meet_in_kind(it, all))
        });
        warnings.extend(self.first_new(by_kind));
        warnings.extend(self.first_new(touched().filter_map(|it| self.rounded_percentage(it))));
        warnings.extend(self.near_misses_of_change(news));
        warnings.extend(self.first_new(touched().filter_map(|it| self.other_word_for_yes(it))));
        let conditions = (news.parts.iter()).flat_map(|it| &it.lowered.unit.implications);
        let never_met = conditions.flat_map(|it| self.never_met(&it.conditions, it.site.block));
        warnings.extend(self.first_new(never_met));
        warnings.extend(self.first_new(touched().filter_map(|it| self.other_preposition(it))));
        warnings.extend(self.first_new(self.missing_values(news, is_review)));
        warnings
    }

    /// The first few warnings that have not been given, and that no comment silences.
    fn first_new(&self, warnings: impl Iterator<Item = Warning>) -> Vec<Warning> {
        let mut seen = FxHashSet::default();
        let is_new = |it: &Warning| {
            !self.theory.schema.reported.contains(&it.key())
                && seen.insert(it.key())
                && !self.theory.silences(&it.diagnostic)
        };
        warnings.filter(is_new).take(MAX_PER_CHANGE).collect()
    }
}

fn may_lack_value(meeting: &Meeting) -> bool {
    matches!(
        meeting.manner,
        Manner::Ordered | Manner::Spelt | Manner::Calculated(_)
    )
}

impl Answering<'_> {
    /// Adds what the schema says of the question. It is said each time that the question is asked.
    pub(in crate::reasoning) fn check_against_schema(&mut self) {
        let (theory, question) = (self.inquiry.theory, self.question);
        let (inferred, phrase) = (theory.inferred(), &question.logic.phrase);
        let sentence = question.logic.place.sentence;
        let percentages = Percentages::of_sentence(&question.context.discourse, sentence);
        let unseen = inferred.unseen(theory).flat_map(|it| &it.survey.supplied);
        let unseen = Vec::from_iter(unseen.cloned());
        let (view, _) = inferred.schema.ask(phrase, &[], &percentages, &unseen);
        let judge = Judge::new(theory, &inferred, view, Some(question));

        let has_example = (self.answer.diagnostics.iter()).any(|it| it.id() == NO_VALUE.id);
        let is_told = (question.warnings.iter()).any(|it| it.entry == SORTS_NEVER_MEET);
        // A denial that answers the question has the values that it asks about.
        let is_settled = self.answer.verdict == Some(Verdict::No) || is_told;
        let meetings = judge.view.asked().iter();
        let open =
            (meetings.clone()).filter(|it| !(is_settled || has_example && may_lack_value(it)));
        let mut warnings = Vec::from_iter(open.filter_map(|it| judge.sorts_never_meet(it)));
        if warnings.is_empty() && !has_example && !is_told {
            warnings.extend(judge.wrong_sort_met(phrase));
        }
        warnings.extend(
            meetings
                .clone()
                .filter_map(|it| judge.rounded_percentage(it)),
        );
        warnings.extend(judge.near_misses_of_question(phrase));
        warnings.extend(
            meetings
                .clone()
                .filter_map(|it| judge.other_preposition(it)),
        );
        warnings.extend(meetings.filter_map(|it| judge.other_word_for_yes(it)));
        warnings.extend(judge.never_met(phrase, 0));
        let mut seen = FxHashSet::default();
        warnings.retain(|it| seen.insert(it.key()));
        let published = warnings
            .into_iter()
            .map(|it| diagnostics::Diagnostic(it.diagnostic));
        self.answer.diagnostics.extend(published);
    }
}
