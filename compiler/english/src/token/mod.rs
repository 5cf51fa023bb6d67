//! Splits a text into sentences of tokens, and gives each word its declared entries.

mod citations;
mod columns;
mod currency;
mod fault;
mod keyword;
mod lookup;
mod policy;
mod ranks;
mod scan;

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Place, Source, Span, Symbol};

use crate::lexicon::Entry;

pub(crate) use currency::is_currency;
pub(crate) use fault::{Enclosure, TokenFault, TokenFaultKind, is_illegal_word};
pub(crate) use keyword::{Keyword, KeywordSet};
pub(crate) use lookup::{ANY_PREPOSITION, Prefix};
pub use policy::heading;
pub(crate) use policy::scan_policy;
pub(crate) use ranks::CHANGED_TO;
pub(crate) use scan::scan;

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub span: Span,
    pub kind: TokenKind,
    /// The token less its quotes, escapes and prefix. A percentage or an amount is a plain number.
    pub text: Symbol,
    pub keyword: Option<Keyword>,
    /// What the token may be as a content word. Within a `Kind`, the first entry wins.
    pub entries: Arc<[Entry]>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    /// A word in backquotes.
    Quoted,
    Prefixed(Prefix),
    Variable,
    Number,
    /// A decimal at the start of a line and a sentence, which may be a clause number.
    NumberOrClause,
    Percentage,
    /// An amount, with its currency's code.
    Money(&'static str),
    Date,
    String,
    /// A word with a `{{column}}` in it.
    Cell,
    /// A string with a `{{column}}` in it.
    StringCell,
    Symbol,
    /// In a policy, a time of day such as `22:00`.
    Time,
    /// In a policy, digits that are joined to more: `2030/31`, `30-day`, `4B`.
    Code,
    /// In a policy, what opens an item of a list: `(a)`, `1.` or a bullet.
    Item,
}

/// Where a token's entries come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A lexicon or a prefix; or the token is a function word, or no word.
    Declared,
    /// An undeclared word with a capital, which is a name of open gender.
    Capital,
    /// The word has no entries.
    Unknown,
}

impl Token {
    pub(crate) fn word(span: Span, text: Symbol, entries: Arc<[Entry]>) -> Self {
        Self {
            entries,
            ..Self::new(span, TokenKind::Word, text)
        }
    }

    pub(crate) fn is_plain_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Quoted)
    }

    pub(crate) fn new(span: Span, kind: TokenKind, text: impl Into<Symbol>) -> Self {
        Self {
            span,
            kind,
            text: text.into(),
            keyword: None,
            entries: Arc::default(),
            origin: Origin::Declared,
        }
    }

    fn keyword(span: Span, keyword: Keyword) -> Self {
        Self {
            keyword: Some(keyword),
            ..Self::new(span, TokenKind::Symbol, keyword.spelling())
        }
    }
}

/// One sentence, up to and with its end mark.
#[derive(Clone, Debug, Default)]
pub(crate) struct SentenceTokens {
    /// Counted from 1.
    pub number: u32,
    pub span: Span,
    pub tokens: Vec<Token>,
    pub starts_paragraph: bool,
    /// False if the text or the paragraph ends first.
    pub has_end_mark: bool,
    pub clause: Option<Symbol>,
    pub ranking: acec_drs::Ranking,
    /// The warnings that a comment silences.
    pub allowed: Vec<Symbol>,
    /// What is wrong with its characters or words. A sentence with faults is not parsed.
    pub faults: Vec<TokenFault>,
    pub tabular: Tabular,
}

/// What a sentence of a policy has to do with a decision table or a scale.
#[derive(Clone, Debug, Default)]
pub(crate) enum Tabular {
    #[default]
    No,
    /// These lines of a table follow it, and have not been read yet.
    Before(Vec<Span>),
    /// It says what a table gives, and is not parsed. This is what is wrong with the table.
    Lead(Vec<Diagnostic>),
    /// It stands for a row.
    Row,
}

impl SentenceTokens {
    /// The place of a token, as a DRS records it.
    pub(crate) fn place(&self, token: usize) -> Place {
        Place {
            sentence: self.number,
            token: Some(token as u32 + 1),
        }
    }

    pub(crate) fn locate_token(&self, source: &Arc<Source>, token: usize) -> Location {
        self.locate(source, self.tokens[token].span)
    }

    /// The location of some tokens, of which there is at least one.
    pub(crate) fn locate_tokens(
        &self,
        source: &Arc<Source>,
        tokens: std::ops::Range<usize>,
    ) -> Location {
        let (start, end) = (
            self.tokens[tokens.start].span.start,
            self.tokens[tokens.end - 1].span.end,
        );
        self.locate(source, Span { start, end })
    }

    pub(crate) fn locate(&self, source: &Arc<Source>, span: Span) -> Location {
        Location {
            source: Arc::clone(source),
            span,
            sentence: Some(self.number),
        }
    }
}
