//! ACE's grammar: the tokens of a sentence to a syntax tree, as rules on the parsing machine.
//!
//! It knows no lexicon, only the entries that each token brings. The order of a rule's
//! alternatives is part of the language, because the first parse is the reading.

mod adjectives;
mod coordination;
mod nominals;
mod noun_phrases;
mod questions;
mod relatives;
mod sentences;
mod slot;
mod totals;
mod values;
mod verb_phrases;

use crate::extension::Extension;
use crate::options::Options;
use crate::parser::{self, At, Extensions, Failure};
use crate::syntax::{Number, Parse};
use crate::token::Token;
use slot::Slot;

type Parser<'t> = parser::Parser<'t, Rule>;
type Then<'k, T> = parser::Then<'k, Rule, T>;
type ItemRule<'r, T> = parser::ItemRule<'r, Rule, T>;

/// The memoised rules, with their parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rule {
    Sentence,
    NounPhrase(Slot),
    Conjunct(Slot),
    Relative(Number),
    VerbPhrase(Number),
    Infinitive { copula: bool },
    Value { rounded: bool },
    Range,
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
    let end_mark = tokens.last().and_then(|token| token.keyword);
    Parser::run(tokens, extensions, steps, |p, then| {
        p.whole_sentence(end_mark, then)
    })
}
