//! Says why a sentence has no parse.

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source, Span};
use acec_stdlib::messages;

use super::{alternatives, extensions, limits};
use crate::grammar;
use crate::parser::{Cause, Failure, LookAhead};
use crate::token::{Keyword, Origin, SentenceTokens};

/// How many of the choices a help line lists. `Diagnostic::expected` has them all.
const CHOICES_SHOWN: usize = 8;

pub(super) fn explain(
    source: &Arc<Source>,
    sentence: &SentenceTokens,
    failure: &Failure,
    steps: &mut u64,
) -> Vec<Diagnostic> {
    let at_token = |token: usize| sentence.locate_token(source, token);
    match failure.cause {
        Cause::RecordedFault => return Vec::new(),
        Cause::Syntax => {}
        Cause::Limit(limit) => {
            return vec![limits::explain(
                limit,
                sentence.locate(source, sentence.span),
            )];
        }
    }
    if failure.is_near_extension
        && let Some((used, token)) = grammar::extension_used(&sentence.tokens, steps)
    {
        return vec![extensions::explain(used, at_token(token))];
    }
    let unknown = unknown_words(sentence, failure).map(|token| unknown_word(at_token(token)));
    let mut diagnostics: Vec<_> = unknown.collect();
    if failure.token == sentence.tokens.len() {
        diagnostics = vec![no_end_mark(source, sentence, failure)];
    } else if diagnostics.is_empty() {
        diagnostics.push(syntax(at_token(failure.token), failure));
    }
    diagnostics
}

/// The tokens with no entry, but for those that have served as part of a fixed phrase.
fn unknown_words<'s>(
    sentence: &'s SentenceTokens,
    failure: &'s Failure,
) -> impl Iterator<Item = usize> + 's {
    let tokens = sentence.tokens.iter().enumerate();
    let unknown = tokens.filter(|(index, token)| {
        token.origin == Origin::Unknown
            && token.entries.is_empty()
            && (*index == failure.token || (*index > failure.token && token.keyword.is_none()))
    });
    unknown.map(|(index, _)| index)
}

fn unknown_word(location: Location) -> Diagnostic {
    let word = location.text();
    let help = format!(
        "declare it in a lexicon, or give it a class: `n:{word}`, `v:{word}` or `a:{word}`"
    );
    Diagnostic::new(messages::UNKNOWN_WORD, format!("`{word}` is in no lexicon"))
        .help(help)
        .at(location)
}

fn syntax(location: Location, failure: &Failure) -> Diagnostic {
    let message = match location.text() {
        "." | "?" | "!" => format!("the sentence cannot end here with `{}`", location.text()),
        word => format!("`{word}` cannot stand here"),
    };
    with_choices(
        Diagnostic::new(messages::SYNTAX, message).at(location),
        failure,
    )
}

fn no_end_mark(source: &Arc<Source>, sentence: &SentenceTokens, failure: &Failure) -> Diagnostic {
    let last = sentence.tokens.len() - 1;
    let diagnostic = Diagnostic::new(messages::NO_TERMINATOR, "this sentence has no end mark")
        .at(sentence.locate_token(source, last));
    let diagnostic = with_choices(diagnostic, failure);
    match Keyword::END_MARKS
        .into_iter()
        .find(|&mark| failure.expected.has_keyword(mark))
    {
        Some(mark) => diagnostic
            .help(format!(
                "end it with `{}`; a blank line may not fall inside a sentence",
                mark.spelling()
            ))
            .repair(
                Span {
                    start: sentence.span.end,
                    ..sentence.span
                },
                mark.spelling(),
            ),
        None => diagnostic,
    }
}

fn with_choices(mut diagnostic: Diagnostic, failure: &Failure) -> Diagnostic {
    diagnostic.expected = descriptions(&failure.expected.look_ahead());
    let listed = match &diagnostic.expected[..] {
        [] => return diagnostic,
        few if few.len() <= CHOICES_SHOWN => alternatives(few),
        all => format!(
            "{}, or one of {} more",
            all[..CHOICES_SHOWN - 1].join(", "),
            all.len() + 1 - CHOICES_SHOWN
        ),
    };
    diagnostic.help(format!("expected {listed}"))
}

/// Each choice in a message's words, classes first: "a singular verb", "`does`".
fn descriptions(next: &LookAhead) -> Vec<String> {
    let kinds = next.kinds.iter().map(|kind| kind.description());
    let mut descriptions: Vec<String> = Vec::new();
    for class in kinds.chain(next.classes.iter().map(|class| class.description())) {
        if !descriptions.iter().any(|known| known == class) {
            descriptions.push(class.into());
        }
    }
    descriptions.extend(next.words.iter().map(|word| ["`", word, "`"].concat()));
    descriptions
}
