//! What can be wrong with a sentence's characters or words.

use acec_drs::Span;

use crate::extension::Extension;

#[derive(Clone, Debug)]
pub(crate) struct TokenFault {
    pub span: Span,
    pub kind: TokenFaultKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TokenFaultKind {
    IllegalCharacter,
    IllegalWord(&'static IllegalWord),
    TooManyDigits,
    /// It has the form of a date, and is no day of the calendar.
    ImpossibleDate,
    EmptyBackquotes,
    /// The fault's span is the opening sign.
    Unclosed(Enclosure),
    /// The text is read as strict ACE, which lacks this form.
    Extension(Extension),
}

/// A piece of text that runs from an opening sign to a closing one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Enclosure {
    Comment,
    String,
    Backquotes,
}

impl Enclosure {
    pub(crate) fn closer(self) -> &'static str {
        match self {
            Self::Comment => "*/",
            Self::String => "\"",
            Self::Backquotes => "`",
        }
    }
}

/// An English word that ACE forbids.
#[derive(Debug)]
pub(crate) struct IllegalWord {
    pub spelling: &'static str,
    /// The words that ACE has in its place.
    pub substitutes: &'static [&'static str],
}

static ILLEGAL_WORDS: [IllegalWord; 5] = [
    IllegalWord::new("any", &["every", "some", "a"]),
    IllegalWord::new("anybody", &["everybody", "somebody"]),
    IllegalWord::new("anything", &["everything", "something"]),
    IllegalWord::new("this", &["the"]),
    IllegalWord::new("these", &["the"]),
];

impl IllegalWord {
    const fn new(spelling: &'static str, substitutes: &'static [&'static str]) -> Self {
        Self {
            spelling,
            substitutes,
        }
    }

    /// The illegal word that is spelt so, with or without a first capital.
    pub(super) fn spelt(word: &str) -> Option<&'static Self> {
        ILLEGAL_WORDS
            .iter()
            .find(|it| it.spelling.eq_ignore_ascii_case(word) && word.ends_with(&it.spelling[1..]))
    }
}

pub(crate) fn is_illegal_word(word: &str) -> bool {
    IllegalWord::spelt(word).is_some()
}
