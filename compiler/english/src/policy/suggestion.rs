//! Tells the author of a text with no heading that a policy would read it.

use acec_drs::{Diagnostic, Location, Source};
use acec_stdlib::messages::{self, Message};

use super::{Glossary, PolicyText, read_policy};
use crate::lexicon::Lexicon;
use crate::options::Options;
use crate::pipeline::Reading;

/// Of a longer text only the one sentence is tried, so that an error costs little more.
const MAX_CONTEXT: usize = 1 << 16;

/// The warnings about a wording that a policy reads as its author meant it.
const MENDED: [&Message; 8] = [
    messages::GENERIC,
    messages::PLURAL_NAME,
    messages::MISREAD_WORD,
    messages::ATTACHMENT,
    messages::COMPARISON,
    messages::VARIABLE_OR_NAME,
    messages::MADE_ONE,
    messages::IDLE_WORDS,
];

/// Opens the help of a text's first error, or else of its first such warning, if the sentence has
/// no fault as part of a policy.
pub fn suggest_policy(reading: &mut Reading, lexicon: &Lexicon, options: Options) {
    let is_accepted = reading.is_accepted();
    let is_wanted = |it: &&mut Diagnostic| match is_accepted {
        true => MENDED.contains(&it.entry),
        false => it.is_error(),
    };
    let first = reading.diagnostics.iter_mut().find(is_wanted);
    let Some(first) =
        first.filter(|it| !options.strict && !options.exact_lexicon && it.entry != messages::LIMIT)
    else {
        return;
    };
    let number = first.location.as_ref().and_then(|it| it.sentence);
    let Some(sentence) = number.and_then(|it| reading.discourse.sentence(it)) else {
        return;
    };
    let (mut source, mut span) = (reading.discourse.source.clone(), sentence.span);
    if source.text().len() > MAX_CONTEXT {
        source = Source::new("", span.of(source.text()));
        (span.start, span.end) = (0, source.text().len());
    }
    let texts = [PolicyText {
        source: &source,
        is_template: options.template,
    }];
    let policy = read_policy(&texts, lexicon, &mut Glossary::default())
        .remove(0)
        .reading;
    let is_here = |at: &Location| {
        let own = at.sentence.and_then(|it| policy.discourse.sentence(it));
        own.is_none_or(|it| it.span.start < span.end && span.start < it.span.end)
    };
    if !policy
        .diagnostics
        .iter()
        .any(|it| it.location.as_ref().is_none_or(is_here))
    {
        let suggestion = "a policy may say this: make `Policy: TITLE` the first line of your rules";
        let own = first.help.take().map(|it| format!("; without that, {it}"));
        first.help = Some(format!("{suggestion}{}", own.unwrap_or_default()));
    }
}
