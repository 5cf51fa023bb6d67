//! Says which limit a sentence has passed.

use acec_drs::{Diagnostic, Location};
use acec_stdlib::messages;

use crate::limits::{Limit, MAX_NESTING, MAX_SENTENCE_TOKENS};

pub(crate) fn explain(limit: Limit, sentence: Location) -> Diagnostic {
    let message = match limit {
        Limit::Nesting => format!("this sentence nests more than {MAX_NESTING} levels deep"),
        Limit::Length => {
            format!("this sentence has more than {MAX_SENTENCE_TOKENS} words and signs")
        }
        Limit::Steps => "this sentence has too many ways to read it".into(),
    };
    Diagnostic::new(messages::LIMIT, message)
        .at(sentence)
        .help("split it into shorter sentences")
}

pub(super) fn too_many_readings(sentence: Location) -> Diagnostic {
    let message = "the undeclared words of this sentence allow too many readings to try";
    Diagnostic::new(messages::TOO_AMBIGUOUS, message)
        .at(sentence)
        .help("split it into shorter sentences, or declare its words in a lexicon")
}
