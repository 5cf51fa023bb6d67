//! Says that the heading `Policy:` stands where it may not.

use std::sync::Arc;

use acec_drs::{Diagnostic, Source, Span};
use acec_stdlib::messages;

use crate::reading::Interpretation;
use crate::token::{SentenceTokens, heading};

/// The error for a policy under `--strict`. It has no place yet.
pub fn strict_heading() -> Diagnostic {
    Diagnostic::new(
        messages::EXTENSION,
        "the heading `Policy:` is an extension of ACE 6.7",
    )
    .help("read the policy without `--strict`, or remove its heading and write it in ACE")
}

/// The line of a sentence that has the form of a heading.
fn heading_in(source: &Source, sentence: &SentenceTokens) -> Option<Span> {
    let text = source.text();
    sentence.tokens.windows(2).find_map(|pair| {
        let start = pair[0].span.start;
        (&*pair[1].text == ":").then_some(())?;
        let before = text[..start].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then_some(())?;
        // "… under this\npolicy: …" opens a list.
        let is_first = start == sentence.span.start || text[start..].starts_with('P');
        let end = start + heading(&text[start..]).filter(|_| is_first)?.end;
        Some(Span { start, end })
    })
}

pub(crate) fn misplaced_heading(
    source: &Arc<Source>,
    sentence: &SentenceTokens,
) -> Option<Diagnostic> {
    let span = heading_in(source, sentence)?;
    let message = "the heading `Policy:` must be the first line of its file";
    let help = "move it to the top, or start this line with `#` to make it a comment";
    Some(
        Diagnostic::new(messages::SYNTAX, message)
            .at(sentence.locate(source, span))
            .help(help),
    )
}

/// The one error of a text that has a heading and is read as ACE. All others would follow from it.
pub(super) fn heading_in_ace(text: &Interpretation) -> Option<Diagnostic> {
    let mut rejected = text.attempts.iter().filter(|it| it.result.is_err());
    rejected.find_map(|it| match heading_in(text.source, &it.sentence)? {
        span if text.options.strict => {
            Some(strict_heading().at(it.sentence.locate(text.source, span)))
        }
        _ => misplaced_heading(text.source, &it.sentence),
    })
}
