//! Says what is wrong with a sentence's characters or words.

use acec_drs::{Diagnostic, Location, Number};
use acec_stdlib::messages;

use super::{alternatives, extensions};
use crate::token::{Enclosure, TokenFaultKind};

pub(crate) fn explain(fault: TokenFaultKind, location: Location) -> Diagnostic {
    let text = location.text();
    let diagnostic = match fault {
        TokenFaultKind::IllegalCharacter => {
            let message = format!("`{}` is not a character of ACE", text.escape_debug());
            Diagnostic::new(messages::CHAR, message)
                .help("remove it, or put it in a string, a comment or backquotes")
        }
        TokenFaultKind::IllegalWord(word) => {
            let substitutes: Vec<_> = word
                .substitutes
                .iter()
                .map(|it| format!("`{it}`"))
                .collect();
            Diagnostic::new(
                messages::ILLEGAL_WORD,
                format!("ACE has no `{}`", word.spelling),
            )
            .help(format!("write {}", alternatives(&substitutes)))
        }
        TokenFaultKind::TooManyDigits => {
            let message = format!("this number has more than {} digits", Number::MAX_DIGITS);
            Diagnostic::new(messages::LIMIT, message)
        }
        TokenFaultKind::ImpossibleDate => {
            Diagnostic::new(messages::DATE, format!("`{text}` is not a date"))
                .help("write a day of the calendar as YYYY-MM-DD, or a subtraction with spaces")
        }
        TokenFaultKind::EmptyBackquotes => Diagnostic::new(
            messages::SYNTAX,
            "there is no word between these backquotes",
        ),
        TokenFaultKind::Unclosed(enclosure) => {
            let what = match enclosure {
                Enclosure::Comment => "comment",
                Enclosure::String => "string",
                Enclosure::Backquotes => "word in backquotes",
            };
            Diagnostic::new(
                messages::UNTERMINATED,
                format!("this {what} is never closed"),
            )
            .help(format!("end it with {}", enclosure.closer()))
        }
        TokenFaultKind::Extension(extension) => return extensions::explain(extension, location),
    };
    diagnostic.at(location)
}
