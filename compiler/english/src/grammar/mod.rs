//! The sentence grammar: tokens to a syntax tree.
//!
//! It knows no lexicon, only the entries that each token brings. The order of a rule's
//! alternatives is part of the language, because the first parse is the reading.

mod adjectives;
mod expected;
mod machine;
mod nominals;
mod noun_phrases;
mod position;
mod questions;
mod relatives;
mod sentences;
mod slot;
mod terminals;
mod totals;
mod values;
mod verb_phrases;

use crate::Options;
use crate::extension::Extension;
use crate::syntax::Parse;
use crate::token::Token;
use machine::{Extensions, Parser};
use position::At;

pub(crate) use expected::Expected;
pub use expected::{LookAhead, TokenClass};
pub(crate) use totals::is_total;

/// The most levels of phrases inside phrases, or of boxes inside boxes.
pub const MAX_NESTING: usize = 200;
/// The most tokens in a sentence.
pub const MAX_SENTENCE_TOKENS: usize = 4000;
/// A sentence may take this many steps for each of its tokens, so a text's work is linear.
const STEPS_PER_TOKEN: u64 = 1000;

/// Why a sentence has no parse.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// The first token that no attempt got past. It is one past the last if the tokens ran out.
    pub token: usize,
    pub expected: Expected,
    pub cause: Cause,
    /// Whether a strict parse has passed over the first words of an extension.
    pub is_near_extension: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Syntax,
    TooDeep,
    TooLong,
    OverBudget,
    /// A diagnostic says why already.
    Reported,
}

impl Failure {
    pub(crate) fn new(cause: Cause) -> Self {
        Self {
            token: 0,
            expected: Expected::default(),
            cause,
            is_near_extension: false,
        }
    }
}

/// The first parse of a sentence, in ACE's order.
pub(crate) fn parse(tokens: &[Token], options: Options, steps: &mut u64) -> Result<Parse, Failure> {
    let extensions = if options.strict {
        Extensions::Off
    } else {
        Extensions::On
    };
    run(tokens, extensions, steps).map(|(parse, _)| parse)
}

/// The first extension that a sentence needs, with the token where it starts.
pub(crate) fn extension_used(tokens: &[Token], steps: &mut u64) -> Option<(Extension, usize)> {
    let (_, end) = run(tokens, Extensions::Traced, steps).ok()?;
    end.extension
        .map(|(extension, token)| (extension, token.into()))
}

fn run(tokens: &[Token], extensions: Extensions, steps: &mut u64) -> Result<(Parse, At), Failure> {
    if tokens.len() > MAX_SENTENCE_TOKENS {
        return Err(Failure {
            token: MAX_SENTENCE_TOKENS,
            ..Failure::new(Cause::TooLong)
        });
    }
    let budget = STEPS_PER_TOKEN * (tokens.len() as u64 + 1);
    let mut parser = Parser::new(tokens, extensions, budget);
    let mut first = None;
    parser.whole_sentence(
        tokens.last().and_then(|token| token.keyword),
        &mut |_, parse, end| {
            first = Some((parse, end));
            true
        },
    );
    *steps += parser.steps;
    first.ok_or(Failure {
        token: parser.furthest,
        expected: parser.expected,
        is_near_extension: parser.is_near_extension,
        cause: parser.stopped.unwrap_or(Cause::Syntax),
    })
}
