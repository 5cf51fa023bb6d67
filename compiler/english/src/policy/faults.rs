//! Says what is wrong with a sentence of a policy, in its owner's words.

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source, Span};
use acec_stdlib::messages;
use rustc_hash::FxHashSet;

use super::glossary::Glossary;
use super::interpret::Interpretation;
use super::settle::Attempt;
use super::to_drs::{Output, entries};
use super::words::Dictionary;
use crate::advice::{explain_limit, explain_token_fault};
use crate::lexicon::Lexicon;
use crate::options::Options;
use crate::parser::{Cause, Failure};
use crate::token::SentenceTokens;
use crate::verbalise::verbalise;

pub(super) fn explain(
    attempt: &Attempt,
    source: &Arc<Source>,
    glossary: &Glossary,
    dictionary: &mut Dictionary,
) -> Vec<Diagnostic> {
    let sentence = &attempt.worded.sentence;
    let at = |token: usize| sentence.locate_token(source, token.min(sentence.tokens.len() - 1));
    let interpretation = match (&attempt.parses, &attempt.interpretation) {
        (Err(failure), _) => return unparsed(sentence, failure, source),
        (Ok(_), interpretation) => interpretation.as_ref().expect("each parse is interpreted"),
    };
    if let Err(fault) = &interpretation.meaning {
        return vec![
            Diagnostic::new(messages::NO_MEANING, &fault.message)
                .at(at(fault.token))
                .help(&fault.help),
        ];
    }
    let (message, location, other) = match (&interpretation.doubt, attempt.rival) {
        (Some(doubt), _) => (
            doubt.message.clone(),
            at(doubt.token),
            attempt.interpret(attempt.chosen, 1, glossary, false),
        ),
        (None, Some(rival)) => (
            "this sentence can be read in two ways".into(),
            sentence.locate(source, sentence.span),
            attempt.interpret(rival, 0, glossary, false),
        ),
        (None, None) => {
            let warn = |it: &super::interpret::Fault| {
                Diagnostic::new(messages::CHOSEN_MEANING, &it.message)
                    .at(at(it.token))
                    .help(&it.help)
            };
            return interpretation.warnings.iter().map(warn).collect();
        }
    };
    let readings = [interpretation, &other].map(|it| worded(it, glossary, dictionary));
    let help = match readings {
        [Some(first), Some(second)] => {
            format!("write the one that you mean:\n  {first}\n  {second}")
        }
        _ => "repeat the noun that you mean, or split the sentence".into(),
    };
    vec![
        Diagnostic::new(messages::TWO_MEANINGS, message)
            .at(location)
            .help(help),
    ]
}

/// One reading of a sentence, in explicit words.
fn worded(
    interpretation: &Interpretation,
    glossary: &Glossary,
    dictionary: &mut Dictionary,
) -> Option<String> {
    let (mut output, mut lexicon) = (Output::default(), Lexicon::default());
    output.add(interpretation.meaning.as_ref().ok()?, 1, glossary);
    entries(&output.drs, &FxHashSet::default(), dictionary)
        .into_iter()
        .for_each(|it| lexicon.add(it));
    Some(
        verbalise(&output.drs, &lexicon, Options::default())?
            .trim_end()
            .replace('\n', " "),
    )
}

fn unparsed(sentence: &SentenceTokens, failure: &Failure, source: &Arc<Source>) -> Vec<Diagnostic> {
    match failure.cause {
        Cause::RecordedFault => sentence
            .faults
            .iter()
            .map(|it| explain_token_fault(it.kind, sentence.locate(source, it.span)))
            .collect(),
        Cause::Limit(limit) => vec![explain_limit(limit, sentence.locate(source, sentence.span))],
        Cause::Syntax if failure.token >= sentence.tokens.len() => {
            let end = Span {
                start: sentence.span.end,
                ..sentence.span
            };
            let problem = Diagnostic::new(messages::NO_TERMINATOR, "this sentence has no end")
                .at(sentence.locate(source, sentence.span));
            vec![
                problem
                    .help("end it with a full stop or a question mark")
                    .repair(end, "."),
            ]
        }
        Cause::Syntax => vec![syntax(sentence.locate_token(source, failure.token))],
    }
}

fn syntax(location: Location) -> Diagnostic {
    let message = match location.text() {
        "." | "?" => "this sentence ends before it has said something of its subject".into(),
        word => format!("the sentence cannot go on with `{word}` here"),
    };
    Diagnostic::new(messages::SYNTAX, message).at(location)
}
