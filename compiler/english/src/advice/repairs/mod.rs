//! Rewrites a rejected sentence as the ACE that its author meant.
//!
//! `words` and `tagging` make a `Draft` of the sentence, each of the `habits` knows one kind of
//! English that is not ACE, and `search` applies them in turn. Nothing is offered that the reader
//! has not accepted, and the work is bounded for each sentence and for the text.

mod draft;
mod forms;
mod habits;
mod pattern;
mod search;
mod senses;
mod tagging;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use acec_drs::{Diagnostic, Source, Span};
use acec_stdlib::messages::{self, Message};
use acec_stdlib::vocabulary::is_core_lemma;

use super::diagnosis::errors_in;
use crate::options::Options;
use crate::reading::{Interpretation, ParseAttempt};
use crate::token::{SentenceTokens, TokenKind};
pub(super) use draft::{Edit, join};
use search::{MAX_DRAFTS, MAX_WORDS, Mended, RepairSearch};
use senses::SenseDictionary;

/// The most searches for one text. Later sentences keep their general help.
const MAX_SEARCHES: usize = 200;
/// How many earlier sentences a repair's pronouns may reach into.
const CONTEXT_SENTENCES: usize = 4;

/// The errors that a habit can cause.
const REPAIRABLE: [&Message; 7] = [
    messages::SYNTAX,
    messages::UNKNOWN_WORD,
    messages::ILLEGAL_WORD,
    messages::CHAR,
    messages::NO_TERMINATOR,
    messages::EXTENSION,
    messages::ANAPHOR,
];

/// Finds and checks the repairs of one text.
pub(super) struct Repairer<'t> {
    pub source: &'t Arc<Source>,
    pub attempts: &'t [ParseAttempt],
    pub options: Options,
    pub steps: u64,
    dictionary: SenseDictionary<'t>,
    searches_left: usize,
}

impl<'t> Repairer<'t> {
    pub fn new(text: &'t Interpretation) -> Self {
        Self {
            source: text.source,
            attempts: &text.attempts,
            options: text.options,
            steps: 0,
            dictionary: SenseDictionary::new(text.words.lexicon(), &text.attempts),
            searches_left: MAX_SEARCHES,
        }
    }

    /// Gives the first error of each rejected sentence its repairs.
    pub fn repair_errors(&mut self, diagnostics: &mut [Diagnostic]) {
        let mut is_done = vec![
            false;
            if diagnostics.is_empty() {
                0
            } else {
                self.attempts.len()
            }
        ];
        for diagnostic in diagnostics
            .iter_mut()
            .filter(|it| REPAIRABLE.contains(&it.entry))
        {
            let number = diagnostic.location.as_ref().and_then(|at| at.sentence);
            if let Some(index) = number.map(|number| number as usize - 1)
                && !std::mem::replace(&mut is_done[index], true)
            {
                self.repair_error(&self.attempts[index].sentence, diagnostic);
            }
        }
    }

    fn repair_error(&mut self, sentence: &SentenceTokens, diagnostic: &mut Diagnostic) {
        let written = self.without_comments(sentence, 0..sentence.tokens.len()).0;
        let (mut mended, seen) = self.search(sentence, std::slice::from_ref(&written));
        // A sentence that is accepted on its own needs no repair: its fault lies elsewhere in the
        // text.
        mended.retain(|it| it.text != written || self.has_refused_label(sentence));
        let reasons = mended.first().map_or(&seen, |first| &first.reasons);
        if reasons.is_empty() && !diagnostic.repairs.is_empty() {
            return;
        }
        let mut advice: Vec<&str> = Vec::new();
        if diagnostic.entry == messages::EXTENSION {
            advice.push("without `--strict` acec reads this form");
        }
        if !sentence.has_end_mark && !mended.is_empty() {
            advice.push("a sentence ends with `.` or `?`, and has no blank line in it");
        }
        for reason in reasons {
            if !advice.contains(reason) {
                advice.push(reason);
            }
        }
        // For a word with a capital, a lexicon entry mends the whole text at once.
        let is_capital = diagnostic
            .location
            .as_ref()
            .is_some_and(|at| at.text().starts_with(char::is_uppercase));
        let entry = diagnostic
            .help
            .clone()
            .filter(|help| is_capital && help.contains(").`"));
        if !mended.is_empty() {
            advice.extend(entry.as_deref());
            diagnostic.repairs.clear();
            let written = self.offer(sentence, &mended, diagnostic);
            diagnostic.help = Some(match advice.is_empty() {
                true => written,
                false => format!("{}; {written}", advice.join("; ")),
            });
        } else if !reasons.is_empty() && diagnostic.entry != messages::EXTENSION {
            advice.extend(diagnostic.help.as_deref());
            diagnostic.help = Some(advice.join("; "));
        }
    }

    /// Adds to a warning those rewrites of its sentence that the reader accepts, once their own
    /// habits are mended.
    pub fn repair_warning(
        &mut self,
        sentence: &SentenceTokens,
        rewrites: &[String],
        warning: &mut Diagnostic,
    ) {
        if sentence.tokens.len() > MAX_WORDS {
            return;
        }
        let written = self.without_comments(sentence, 0..sentence.tokens.len()).0;
        // Most rewrites are ACE as they stand, but a number may come with a comparison in words.
        let is_final =
            !rewrites.contains(&written) && !written.contains(|c: char| c.is_ascii_digit());
        let accepted = is_final
            .then(|| rewrites.iter().map(|it| self.accepted(it)).collect())
            .flatten();
        let mut mended: Vec<_> = accepted.unwrap_or_else(|| self.search(sentence, rewrites).0);
        if mended.is_empty() && !is_final {
            // A habit can take sound arithmetic for a slip, and then fail to mend it.
            let changed = rewrites.iter().filter(|it| **it != written);
            mended.extend(changed.filter_map(|it| self.accepted(it)));
        }
        mended.retain(|it| it.text != written);
        if !mended.is_empty() {
            let written = self.offer(sentence, &mended, warning);
            let advice = warning.help.take().unwrap_or_default();
            warning.help = Some(format!("{advice}; {written}"));
        }
    }

    pub fn is_participle(&self, word: &str) -> bool {
        self.dictionary.senses(word).participle_of.is_some()
    }

    /// Whether the sentence's first word, read as a name, is more likely a plural noun.
    pub fn opens_with_plural(&self, sentence: &SentenceTokens) -> bool {
        let text = self.without_comments(sentence, 0..sentence.tokens.len()).0;
        let drafts = draft::Draft::all(&text, &self.dictionary, "", self.options);
        drafts.first().is_some_and(|draft| {
            draft
                .phrase(0)
                .is_some_and(|it| it.is_plural && draft.is_bare(it))
        })
    }

    /// The phrase that a capitalised word may stand for: "all staff" for "Staff", "every tenant"
    /// for "Tenant". None unless the noun is a mass or a person, and no text uses the word as a
    /// name.
    pub fn as_common_phrase(&self, name: &str) -> Option<String> {
        let (dictionary, noun) = (&self.dictionary, name.to_lowercase());
        let is_known_name =
            dictionary.is_used_as_name(name) || !dictionary.lexicon.remembered_as(name).is_empty();
        if !is_core_lemma(&noun) || is_known_name {
            return None;
        }
        match dictionary.senses(&noun) {
            senses if senses.is_singular && senses.is_person => Some(format!("every {noun}")),
            senses if senses.is_mass && !senses.is_singular => Some(format!("all {noun}")),
            _ => None,
        }
    }

    /// The text as a repair, if the reader accepts it as it stands.
    fn accepted(&mut self, text: &str) -> Option<Mended> {
        self.searches_left = self.searches_left.checked_sub(1)?;
        let text = words::capitalised(text.to_owned());
        let errors = errors_in(
            &text,
            self.dictionary.lexicon,
            self.options,
            &mut self.steps,
        );
        errors.is_empty().then(|| Mended {
            text,
            reasons: Vec::new(),
        })
    }

    fn search(
        &mut self,
        sentence: &SentenceTokens,
        texts: &[String],
    ) -> (Vec<Mended>, Vec<&'static str>) {
        if self.searches_left == 0 || texts.is_empty() || sentence.tokens.len() > MAX_WORDS {
            return Default::default();
        }
        self.searches_left -= 1;
        let context = self.context(sentence);
        let mut search = RepairSearch {
            dictionary: &self.dictionary,
            options: self.options,
            context: &context,
            drafts_left: MAX_DRAFTS,
            seen: Vec::new(),
            steps: 0,
        };
        let mut mended = texts.iter().flat_map(|text| search.mend(text)).collect();
        if self.attempts[sentence.number as usize - 1].result.is_err() {
            search.add_generic(&mut mended);
        }
        self.steps += search.steps;
        (mended, search.seen)
    }

    /// Adds the repairs to a diagnostic, and returns them in a help's words.
    fn offer(
        &self,
        sentence: &SentenceTokens,
        mended: &[Mended],
        diagnostic: &mut Diagnostic,
    ) -> String {
        let mut span = sentence.span;
        let label = Span {
            end: self.label_end(sentence),
            ..span
        };
        let mut lead = String::new();
        if self.has_refused_label(sentence) {
            lead = format!("/* {} */ ", label.of(self.source.text()).trim());
        } else {
            span.start = label.end;
        }
        let comments = self.without_comments(sentence, 0..sentence.tokens.len()).1;
        let mut shown = Vec::new();
        for Mended { text, .. } in mended {
            diagnostic.repairs.push(acec_drs::Repair {
                span,
                replacement: format!("{comments}{lead}{text}"),
            });
            shown.push(format!("`{lead}{text}`"));
        }
        format!("write {}", shown.join(" or, if you mean that, "))
    }

    /// Where the sentence starts, after a clause number that its span includes.
    fn label_end(&self, sentence: &SentenceTokens) -> usize {
        let has_capital = |span: Span| span.of(self.source.text()).starts_with(char::is_uppercase);
        match &sentence.tokens[..] {
            [number, next, ..]
                if number.kind == TokenKind::NumberOrClause && has_capital(next.span) =>
            {
                next.span.start
            }
            [first, ..] if sentence.clause.is_some() => first.span.start,
            _ => sentence.span.start,
        }
    }

    fn has_refused_label(&self, sentence: &SentenceTokens) -> bool {
        self.options.strict && self.label_end(sentence) > sentence.span.start
    }

    /// The text of some tokens, less any clause number, and apart from it the comments among them.
    pub fn without_comments(
        &self,
        sentence: &SentenceTokens,
        tokens: std::ops::Range<usize>,
    ) -> (String, String) {
        let source = self.source.text();
        let (mut text, mut comments) = (String::new(), String::new());
        let start = self.label_end(sentence);
        let is_whole = tokens.len() == sentence.tokens.len();
        let mut end = is_whole.then_some(start);
        for token in sentence.tokens[tokens]
            .iter()
            .filter(|it| it.span.start >= start)
        {
            let gap = &source[end.unwrap_or(token.span.start)..token.span.start];
            match gap.find(['#', '/']) {
                Some(at) => {
                    comments.extend([gap[at..].trim(), "\n"]);
                    text.extend([&gap[..at], " "]);
                }
                None => text.push_str(gap),
            }
            text.push_str(token.span.of(source));
            end = Some(token.span.end);
        }
        if is_whole {
            text.push_str(&source[end.unwrap_or(start)..sentence.span.end]);
        }
        (text, comments)
    }

    /// The last few sentences with a parse before this one in its paragraph.
    fn context(&self, sentence: &SentenceTokens) -> String {
        let index = sentence.number as usize - 1;
        let starts_paragraph = |&at: &usize| self.attempts[at].sentence.starts_paragraph;
        let first = index.saturating_sub(CONTEXT_SENTENCES);
        let first = (first..=index).rfind(starts_paragraph).unwrap_or(first);
        let earlier = self.attempts[first..index].iter();
        let parsed =
            earlier.filter(|it| it.result.is_ok() && it.sentence.tokens.len() <= MAX_WORDS);
        let texts = parsed.map(|it| {
            self.without_comments(&it.sentence, 0..it.sentence.tokens.len())
                .0
        });
        texts.collect::<Vec<_>>().join(" ")
    }
}
