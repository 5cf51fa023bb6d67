//! Words the faults that each stage of reading has recorded.

mod ambiguity;
mod conflicts;
mod extensions;
mod hints;
mod limits;
mod syntax;
mod tokens;
mod translation;

pub(crate) use limits::explain as explain_limit;
pub(crate) use tokens::explain as explain_token_fault;

use std::sync::Arc;

use acec_drs::{Diagnostic, Source};

use crate::options::Options;
use crate::reading::{Interpretation, ParseAttempt, WordFault};
use crate::words::TextWords;

pub(super) use translation::explain_finding;

/// The errors in a text's tokens, its syntax and the choice of its words.
pub(super) fn explain_faults(text: &Interpretation, steps: &mut u64) -> Vec<Diagnostic> {
    let mut explainer = Explainer {
        source: text.source,
        options: text.options,
        words: &text.words,
        steps,
    };
    let mut errors = Vec::new();
    for ParseAttempt { sentence, result } in &text.attempts {
        for fault in &sentence.faults {
            errors.push(tokens::explain(
                fault.kind,
                sentence.locate(text.source, fault.span),
            ));
        }
        if let Err(failure) = result {
            for error in syntax::explain(text.source, sentence, failure, explainer.steps) {
                errors.push(explainer.add_hints(error, sentence, failure));
            }
        }
    }
    errors.extend(text.word_faults.iter().map(|fault| match fault {
        WordFault::TwoReadings { sentence, readings } => {
            explainer.ambiguity(text.sentence(*sentence), readings)
        }
        WordFault::TooManyReadings { sentence } => {
            let sentence = text.sentence(*sentence);
            limits::too_many_readings(sentence.locate(text.source, sentence.span))
        }
        WordFault::TwoPartsOfSpeech {
            entry,
            here,
            other,
            there,
        } => conflicts::two_parts_of_speech(entry, text.locate(*here), *other, text.locate(*there)),
        WordFault::TwoGenders { entry, here, there } => {
            conflicts::two_genders(entry, text.locate(*here), text.locate(*there))
        }
    }));
    errors
}

/// Explains the faults that take a look at the text's words, or a trial parse.
struct Explainer<'t> {
    source: &'t Arc<Source>,
    options: Options,
    words: &'t TextWords<'t>,
    steps: &'t mut u64,
}

/// Choices as a message lists them: "a, b or c".
fn alternatives(choices: &[String]) -> String {
    match choices {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => choices.concat(),
    }
}
