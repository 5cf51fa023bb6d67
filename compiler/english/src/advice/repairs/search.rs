//! Rewrites a sentence habit by habit until the reader accepts it.

use acec_drs::Diagnostic;
use acec_stdlib::messages;

use super::draft::{Draft, join};
use super::habits::{self, Habit, When};
use super::senses::SenseDictionary;
use super::tagging::MODALS;
use super::words::SentencePart;
use crate::advice::diagnosis::errors_in;
use crate::options::Options;

/// The most drafts that are made of one sentence. Each is read at most twice.
pub(super) const MAX_DRAFTS: usize = 80;
/// A longer sentence gets no repair.
pub(super) const MAX_WORDS: usize = 150;
/// The most meanings that are offered for one sentence.
const MAX_MEANINGS: usize = 2;
/// How many tentative rewrites of one draft are tried.
const MAX_TRIES: usize = 10;

/// A text that the reader accepts, and why it differs from the author's.
#[derive(Clone, Debug, Default)]
pub(super) struct Mended {
    pub text: String,
    pub reasons: Vec<&'static str>,
}

/// How far the reader got in a draft. A draft with greater progress is nearer to ACE.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    is_parsed: bool,
    words_left: std::cmp::Reverse<usize>,
}

pub(super) struct RepairSearch<'s> {
    pub dictionary: &'s SenseDictionary<'s>,
    pub options: Options,
    /// The accepted sentences just before, for pronouns.
    pub context: &'s str,
    pub drafts_left: usize,
    /// The habits that the sentence certainly has, in case no repair is found.
    pub seen: Vec<&'static str>,
    pub steps: u64,
}

impl<'s> RepairSearch<'s> {
    /// The text as ACE, once for each meaning that it may have.
    pub fn mend(&mut self, text: &str) -> Vec<Mended> {
        self.mend_beyond(text, None)
    }

    /// Puts first the rule that a repair such as "A tenant must pay" is most likely meant as.
    pub fn add_generic(&mut self, mended: &mut Vec<Mended>) {
        let Some(first) = mended.first() else { return };
        let drafts = Draft::all(&first.text, self.dictionary, self.context, self.options);
        let [draft] = &drafts[..] else { return };
        let is_general = |verb| {
            draft.is(verb, MODALS)
                || draft.has_part(draft.phrase_end(0).unwrap_or(0), &[SentencePart::Relative])
                    && draft.is(verb, "is")
        };
        if draft.is(0, "a|an") && draft.mark == '.' && draft.main_verb(0).is_some_and(is_general) {
            let rule = self
                .mend(&format!("{}.", draft.with(0..1, "every")))
                .into_iter()
                .next();
            let reasons = [&first.reasons[..], &["a rule starts with `every`"]].concat();
            mended.splice(..0, rule.map(|rule| Mended { reasons, ..rule }));
            mended.truncate(MAX_MEANINGS);
        }
    }

    /// Mends a text, but gives up unless the reader gets further in it than `before`.
    fn mend_beyond(&mut self, text: &str, before: Option<Progress>) -> Vec<Mended> {
        let drafts = Draft::all(text, self.dictionary, self.context, self.options);
        let mut meanings = vec![Mended::default()];
        for draft in &drafts {
            let mended = self.mend_sentence(draft, before.filter(|_| drafts.len() == 1));
            // The likeliest meanings of all sentences go together, and so do the next.
            let at = |all: &[Mended], rank: usize| all.get(rank).or(all.last()).cloned();
            let joined = (0..meanings.len().max(mended.len())).filter_map(|rank| {
                let (left, right) = (at(&meanings, rank)?, at(&mended, rank)?);
                Some(Mended {
                    text: join(&[left.text, right.text]),
                    reasons: [left.reasons, right.reasons].concat(),
                })
            });
            meanings = joined.collect();
        }
        meanings.retain(|meaning| !meaning.text.is_empty());
        meanings
    }

    fn mend_sentence(&mut self, draft: &Draft, before: Option<Progress>) -> Vec<Mended> {
        if self.drafts_left == 0 || draft.words.is_empty() || draft.len() > MAX_WORDS {
            return Vec::new();
        }
        self.drafts_left -= 1;
        let strict = self.options.strict;
        let mut certain = habits::all()
            .filter(|it| it.when == When::Always || (strict && it.when == When::Strict));
        if let Some((habit, rewrites)) =
            certain.find_map(|it| Some((it, it.rewrites(draft).next()?.1)))
        {
            if !self.seen.contains(&habit.reason) {
                self.seen.push(habit.reason);
            }
            return self.follow(habit, draft, &rewrites, None);
        }
        let (text, ends) = draft.written();
        let Some((offset, is_parsed)) = self.first_error(&text) else {
            let reasons = Vec::new();
            return vec![Mended { text, reasons }];
        };
        let stuck = ends.partition_point(|&end| end <= offset);
        let progress = Progress {
            is_parsed,
            words_left: std::cmp::Reverse(draft.len() - stuck),
        };
        if before.is_some_and(|before| progress <= before) {
            return Vec::new();
        }
        for (habit, rewrites) in tentative(draft, stuck, is_parsed) {
            let mended = self.follow(habit, draft, &rewrites, Some(progress));
            if !mended.is_empty() {
                return mended;
            }
        }
        Vec::new()
    }

    fn follow(
        &mut self,
        habit: &Habit,
        draft: &Draft,
        rewrites: &[String],
        before: Option<Progress>,
    ) -> Vec<Mended> {
        let mut meanings: Vec<Vec<Mended>> = Vec::new();
        for rewrite in rewrites {
            meanings.push(self.mend_beyond(&format!("{rewrite}{}", draft.mark), before));
        }
        // The likeliest reading of each rewrite comes before the second of any.
        let ranked =
            (0..MAX_MEANINGS).flat_map(|rank| meanings.iter().filter_map(move |it| it.get(rank)));
        let mut mended: Vec<Mended> = ranked.cloned().collect();
        mended.dedup_by(|one, other| one.text == other.text);
        mended.truncate(MAX_MEANINGS);
        mended
            .iter_mut()
            .for_each(|it| it.reasons.insert(0, habit.reason));
        mended
    }

    /// Where the reader rejects a sentence, and whether it has a parse all the same.
    fn first_error(&mut self, sentence: &str) -> Option<(usize, bool)> {
        let error = self.errors(sentence).into_iter().next()?;
        let start = |error: &Diagnostic| error.location.as_ref().map_or(0, |at| at.span.start);
        let is_parsed = error.entry == messages::ANAPHOR;
        if !is_parsed || self.context.is_empty() {
            return Some((start(&error), is_parsed));
        }
        let errors = self.errors(&format!("{} {sentence}", self.context));
        let mut starts = errors.iter().map(start);
        let offset = starts.find_map(|start| start.checked_sub(self.context.len() + 1))?;
        Some((offset, true))
    }

    fn errors(&mut self, text: &str) -> Vec<Diagnostic> {
        errors_in(text, self.dictionary.lexicon, self.options, &mut self.steps)
    }
}

/// The rewrites that could get the reader past a word, the nearest first.
fn tentative(draft: &Draft, stuck: usize, is_parsed: bool) -> Vec<(&'static Habit, Vec<String>)> {
    let wanted = if is_parsed {
        When::Unresolved
    } else {
        When::Stuck
    };
    let mut tries = Vec::new();
    for habit in habits::all().filter(|habit| habit.when == wanted) {
        for (words, rewrites) in habit.rewrites(draft) {
            // With nouns that are also verbs, the reader often gets a word or two too far.
            let distance = stuck.saturating_sub(words.end + 2);
            if words.start <= stuck + 1 && (!is_parsed || words.contains(&stuck)) {
                tries.push((distance, habit, rewrites));
            }
        }
    }
    tries.sort_by_key(|&(distance, ..)| distance);
    let tries = tries.into_iter().take(MAX_TRIES);
    tries
        .map(|(_, habit, rewrites)| (habit, rewrites))
        .collect()
}
