//! Reads a whole text.

use std::sync::Arc;

use acec_drs::{Diagnostic, Discourse, Sentence, Source};
use rustc_hash::FxHashSet;

use crate::grammar::{self, Cause, Failure, LookAhead};
use crate::lexicon::{Entry, Lexicon};
use crate::repairs::Repairer;
use crate::syntax::Parse;
use crate::token::{SentenceTokens, TokenKind, scan};
use crate::translate::Translation;
use crate::words::Words;
use crate::{rejection, warnings};

/// Which language a text is read as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// ACE 6.7, with no extensions.
    pub strict: bool,
    /// No built-in content words, and no guessing.
    pub exact_lexicon: bool,
    /// `{{column}}` stands for a cell of a table.
    pub template: bool,
}

/// What a text says, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The DRS is empty if the text is rejected.
    pub discourse: Discourse,
    pub diagnostics: Vec<Diagnostic>,
    /// The entries that the reading relies on, once each, in the order of the text.
    pub entries: Vec<Entry>,
    /// The work done: grammar rules tried, and candidates looked at for anaphors.
    pub steps: u64,
    /// The work of reading the drafts from which repairs are chosen.
    pub repair_steps: u64,
}

impl Reading {
    pub fn is_accepted(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// A sentence, and what the grammar makes of it.
pub(crate) struct Attempt {
    pub sentence: SentenceTokens,
    pub result: Result<Parse, Failure>,
}

impl Attempt {
    fn new(sentence: SentenceTokens, options: Options, steps: &mut u64) -> Self {
        let result = if sentence.faults.is_empty() {
            grammar::parse(&sentence.tokens, options, steps)
        } else {
            Err(Failure::new(Cause::Reported))
        };
        Self { sentence, result }
    }
}

/// Reads a text. Every bad sentence gets a diagnostic, and one of them rejects the text.
pub fn read(source: &Arc<Source>, lexicon: &Lexicon, options: Options) -> Reading {
    read_observed(source, lexicon, options, |_, _| {})
}

/// Reads a text with no search for repairs and no warnings about its wording, as for one that acec
/// itself wrote.
pub fn read_plainly(source: &Arc<Source>, lexicon: &Lexicon, options: Options) -> Reading {
    read_with(Advice::Omitted, source, lexicon, options, |_, _| {})
}

/// Shows `observe` the parses and their translation, which a reading does not keep.
pub(crate) fn read_observed(
    source: &Arc<Source>,
    lexicon: &Lexicon,
    options: Options,
    observe: impl FnOnce(&[Attempt], &Translation),
) -> Reading {
    read_with(Advice::Given, source, lexicon, options, observe)
}

#[derive(PartialEq, Eq)]
enum Advice {
    Given,
    Omitted,
}

fn read_with(
    advice: Advice,
    source: &Arc<Source>,
    lexicon: &Lexicon,
    options: Options,
    observe: impl FnOnce(&[Attempt], &Translation),
) -> Reading {
    let mut steps = 0;
    let sentences = scan(source, lexicon, options).into_iter();
    let mut attempts: Vec<_> = sentences
        .map(|sentence| Attempt::new(sentence, options, &mut steps))
        .collect();

    let mut words = Words::new(source, lexicon, options);
    words.settle(&mut attempts);

    let mut diagnostics = Vec::new();
    for Attempt { sentence, result } in &mut attempts {
        diagnostics.append(&mut sentence.faults);
        if let Err(failure) = result {
            let faults = rejection::explain(source, sentence, failure, &mut steps);
            diagnostics.extend(
                faults
                    .into_iter()
                    .map(|it| words.explain(it, sentence, failure)),
            );
        }
    }
    let mut translation = words.translate(&mut attempts);
    words.warn(&attempts);
    diagnostics.append(&mut words.diagnostics);
    diagnostics.append(&mut translation.diagnostics);
    let mut repair_steps = 0;
    if advice == Advice::Given {
        let mut repairer = Repairer::new(source, &attempts, lexicon, options);
        repairer.repair_errors(&mut diagnostics);
        warnings::warn(&mut repairer, &translation, &mut diagnostics);
        repair_steps = repairer.steps;
    }

    observe(&attempts, &translation);
    let entries = entries_used(&attempts);
    let mut discourse = Discourse::bare(Arc::clone(source), Default::default());
    discourse.sentences = attempts.into_iter().map(outline).collect();
    diagnostics.retain(|diagnostic| !discourse.silences(diagnostic));
    diagnostics.sort_by_key(|diagnostic| diagnostic.location.as_ref().map(|at| at.span.start));
    if !diagnostics.iter().any(Diagnostic::is_error) {
        discourse.drs = translation.drs;
        discourse.variables = translation.variables;
        discourse.definites = translation.definites;
    }
    Reading {
        discourse,
        diagnostics,
        entries,
        steps: steps + words.steps + translation.steps,
        repair_steps,
    }
}

/// The words and word classes that may follow a text's first tokens. The set is empty if the last
/// sentence has already gone wrong.
pub fn look_ahead(prefix: &str, lexicon: &Lexicon, options: Options) -> LookAhead {
    let source = Source::new("", prefix);
    let last = scan(&source, lexicon, options).pop();
    let unfinished = last
        .filter(|sentence| !sentence.has_end_mark)
        .unwrap_or_default();
    let mut attempt = Attempt::new(unfinished, options, &mut 0);
    Words::new(&source, lexicon, options).settle(std::slice::from_mut(&mut attempt));
    match attempt.result {
        Err(failure)
            if failure.cause == Cause::Syntax && failure.token == attempt.sentence.tokens.len() =>
        {
            failure.expected.look_ahead()
        }
        _ => LookAhead::default(),
    }
}

/// A prefixed word relies on no entry.
fn entries_used(attempts: &[Attempt]) -> Vec<Entry> {
    let mut seen = FxHashSet::default();
    let mut entries = Vec::new();
    for Attempt { sentence, result } in attempts {
        for word in result.iter().flat_map(Parse::words) {
            let is_prefixed = matches!(sentence.tokens[word.token].kind, TokenKind::Prefixed(_));
            if !is_prefixed && seen.insert(&word.entry) {
                entries.push(word.entry.clone());
            }
        }
    }
    entries
}

fn outline(Attempt { sentence, result }: Attempt) -> Sentence {
    let mut outline = Sentence {
        span: sentence.span,
        tokens: sentence.tokens.iter().map(|token| token.span).collect(),
        clause: sentence.clause,
        allowed: sentence.allowed,
    };
    if result.is_ok_and(|parse| parse.is_numbered) {
        outline.clause = Some(Arc::clone(&sentence.tokens[0].text));
        outline.span.start = outline.tokens[1].start;
    }
    outline
}
