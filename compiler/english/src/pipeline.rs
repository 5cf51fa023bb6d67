//! Reads a whole text: `reading` makes what it can of the text, and `advice` says what is wrong.

use std::sync::Arc;

use acec_drs::{Diagnostic, Discourse, Sentence, Source};
use rustc_hash::FxHashSet;

use crate::advice::{Advice, advise, diagnose, sort_by_place};
use crate::lexicon::{Entry, Lexicon};
use crate::marks::{Mark, marks};
use crate::options::Options;
use crate::reading::{Interpretation, ParseAttempt, interpret};
use crate::syntax::Parse;
use crate::token::TokenKind;

/// Reads a text. Every bad sentence gets a diagnostic, and one of them rejects the text.
pub fn read(source: &Arc<Source>, lexicon: &Lexicon, options: Options) -> Reading {
    let text = interpret(source, lexicon, options);
    let advice = advise(&text);
    Reading::new(text, advice)
}

/// Reads a text with no search for repairs and no warnings about its wording, as for one that acec
/// itself wrote.
pub fn read_plainly(source: &Arc<Source>, lexicon: &Lexicon, options: Options) -> Reading {
    let text = interpret(source, lexicon, options);
    let advice = diagnose(&text);
    Reading::new(text, advice)
}

/// Reads a text and marks its tokens, in order. Signs, and the content words of a sentence that
/// has no parse, get no mark.
pub fn read_marked(
    source: &Arc<Source>,
    lexicon: &Lexicon,
    options: Options,
) -> (Reading, Vec<Mark>) {
    let text = interpret(source, lexicon, options);
    let (advice, marks) = (advise(&text), marks(&text));
    (Reading::new(text, advice), marks)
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

    fn new(text: Interpretation, advice: Advice) -> Self {
        let entries = entries_used(&text.attempts);
        let mut discourse = Discourse::bare(Arc::clone(text.source), Default::default());
        discourse.sentences = text.attempts.into_iter().map(outline).collect();
        let mut diagnostics = advice.diagnostics;
        diagnostics.retain(|diagnostic| !discourse.silences(diagnostic));
        sort_by_place(&mut diagnostics);
        if !diagnostics.iter().any(Diagnostic::is_error) {
            discourse.drs = text.translation.drs;
            discourse.variables = text.translation.variables;
            discourse.definites = text.translation.definites;
        }
        Self {
            discourse,
            diagnostics,
            entries,
            steps: text.steps + advice.steps,
            repair_steps: advice.repair_steps,
        }
    }
}

/// The entries of the parsed words, once each. A prefixed word such as `n:zorp` relies on no entry.
fn entries_used(attempts: &[ParseAttempt]) -> Vec<Entry> {
    let mut seen = FxHashSet::default();
    let mut entries = Vec::new();
    for ParseAttempt { sentence, result } in attempts {
        for word in result.iter().flat_map(Parse::words) {
            let is_prefixed = matches!(sentence.tokens[word.token].kind, TokenKind::Prefixed(_));
            if !is_prefixed && seen.insert(&word.entry) {
                entries.push(word.entry.clone());
            }
        }
    }
    entries
}

/// What a discourse keeps of a sentence: its spans, its clause number and the warnings it allows.
fn outline(ParseAttempt { sentence, result }: ParseAttempt) -> Sentence {
    let mut outline = Sentence {
        span: sentence.span,
        tokens: sentence.tokens.iter().map(|token| token.span).collect(),
        clause: sentence.clause,
        ranking: sentence.ranking,
        allowed: sentence.allowed,
    };
    if result.is_ok_and(|parse| parse.is_numbered) {
        outline.clause = Some(Arc::clone(&sentence.tokens[0].text));
        outline.span.start = outline.tokens[1].start;
    }
    outline
}
