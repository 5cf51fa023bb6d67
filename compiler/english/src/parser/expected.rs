//! What may come next at one place of a sentence.

use std::sync::Arc;

use acec_drs::Symbol;

use crate::lexicon::Kind;
use crate::token::{Keyword, KeywordSet, TokenKind};

/// The words and word classes that may come next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LookAhead {
    /// Function words, signs and dependent prepositions, in lower case.
    pub words: Vec<Symbol>,
    /// The classes of content words.
    pub kinds: Vec<Kind>,
    pub classes: Vec<TokenClass>,
}

/// A class of tokens that are no words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Variable,
    Number,
    String,
    Date,
    Percentage,
    Money,
}

impl TokenClass {
    const ALL: [Self; 6] = [
        Self::Variable,
        Self::Number,
        Self::String,
        Self::Date,
        Self::Percentage,
        Self::Money,
    ];

    pub fn description(self) -> &'static str {
        match self {
            Self::Variable => "a variable",
            Self::Number => "a number",
            Self::String => "a string",
            Self::Date => "a date",
            Self::Percentage => "a percentage",
            Self::Money => "an amount of money",
        }
    }

    pub(super) fn includes(self, kind: TokenKind) -> bool {
        match self {
            Self::Variable => kind == TokenKind::Variable,
            Self::Number => matches!(kind, TokenKind::Number | TokenKind::NumberOrClause),
            Self::String => matches!(kind, TokenKind::String | TokenKind::StringCell),
            Self::Date => kind == TokenKind::Date,
            Self::Percentage => kind == TokenKind::Percentage,
            Self::Money => matches!(kind, TokenKind::Money(_)),
        }
    }
}

impl LookAhead {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.kinds.is_empty() && self.classes.is_empty()
    }
}

/// A `LookAhead` while it is collected, as sets of bits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expected {
    keywords: KeywordSet,
    kinds: u32,
    classes: u8,
    prepositions: Vec<Symbol>,
    /// The words that a rule names by their spelling. A word may recur.
    spellings: Vec<&'static str>,
}

impl Expected {
    pub(super) fn clear(&mut self) {
        (self.keywords, self.kinds, self.classes) = Default::default();
        self.prepositions.clear();
        self.spellings.clear();
    }

    pub(super) fn add_keyword(&mut self, keyword: Keyword) {
        self.keywords.insert(keyword);
    }

    pub(super) fn add_spelling(&mut self, words: &'static str) {
        self.spellings.push(words);
    }

    pub(super) fn add_kind(&mut self, kind: Kind) {
        self.kinds |= 1 << kind as u32;
    }

    pub(super) fn add_class(&mut self, class: TokenClass) {
        self.classes |= 1 << class as u8;
    }

    pub(super) fn add_preposition(&mut self, preposition: &Symbol) {
        if !self.prepositions.contains(preposition) {
            self.prepositions.push(Arc::clone(preposition));
        }
    }

    pub(crate) fn has_keyword(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    pub(crate) fn has_kind(&self, kind: Kind) -> bool {
        self.kinds & (1 << kind as u32) != 0
    }

    pub(crate) fn look_ahead(&self) -> LookAhead {
        let keywords = Keyword::ALL
            .iter()
            .filter(|&&keyword| self.has_keyword(keyword));
        let mut words: Vec<Symbol> = keywords.map(|keyword| keyword.spelling().into()).collect();
        let spelt = (self.spellings.iter()).filter_map(|it| it.split(' ').next().map(Symbol::from));
        for word in self.prepositions.iter().cloned().chain(spelt) {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        let has_class = |&class: &TokenClass| self.classes & (1 << class as u8) != 0;
        LookAhead {
            words,
            kinds: Kind::ALL
                .iter()
                .copied()
                .filter(|&kind| self.has_kind(kind))
                .collect(),
            classes: TokenClass::ALL.into_iter().filter(has_class).collect(),
        }
    }
}
