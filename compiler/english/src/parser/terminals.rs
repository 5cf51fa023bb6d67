//! Reads single tokens. Each method also notes what it wanted, and those notes are the look-ahead.

use super::expected::{Expected, TokenClass};
use super::machine::{Extensions, Parser};
use super::position::At;
use crate::extension::Extension;
use crate::lexicon::{Entry, Kind, WordClass};
use crate::syntax::Word;
use crate::token::{ANY_PREPOSITION, Keyword, Token};

impl<'t, R, Words> Parser<'t, R, Words> {
    /// Peeks at a token, and adds nothing to the look-ahead.
    pub fn token(&self, index: usize) -> Option<&'t Token> {
        self.tokens.get(index)
    }

    /// The token at a position. If no rule has got further, `note` adds to what is expected there.
    #[inline]
    pub(super) fn want(&mut self, at: At, note: impl FnOnce(&mut Expected)) -> Option<&'t Token> {
        if at.index() >= self.furthest {
            if at.index() > self.furthest {
                self.furthest = at.index();
                self.expected.clear();
            }
            note(&mut self.expected);
        }
        self.token(at.index())
    }

    #[inline]
    pub fn keyword(&mut self, at: At, keyword: Keyword) -> Option<At> {
        let token = self.want(at, |expected| expected.add_keyword(keyword))?;
        (token.keyword == Some(keyword)).then(|| at.next())
    }

    pub fn keywords(&mut self, at: At, keywords: &[Keyword]) -> Option<At> {
        keywords
            .iter()
            .try_fold(at, |at, &keyword| self.keyword(at, keyword))
    }

    /// Whether a keyword stands here, and the position after it if so.
    pub fn optional(&mut self, at: At, keyword: Keyword) -> (bool, At) {
        self.keyword(at, keyword)
            .map_or((false, at), |next| (true, next))
    }

    pub fn one_of<T: Copy>(&mut self, at: At, table: &[(Keyword, T)]) -> Option<(T, At)> {
        let note = |expected: &mut Expected| {
            table
                .iter()
                .for_each(|&(keyword, _)| expected.add_keyword(keyword))
        };
        let written = self.want(at, note)?.keyword?;
        table
            .iter()
            .find(|(keyword, _)| *keyword == written)
            .map(|&(_, meaning)| (meaning, at.next()))
    }

    pub fn one_phrase_of<T: Copy>(&mut self, at: At, table: &[(&[Keyword], T)]) -> Option<(T, At)> {
        table
            .iter()
            .find_map(|&(words, meaning)| Some((meaning, self.keywords(at, words)?)))
    }

    pub fn class(&mut self, at: At, class: TokenClass) -> Option<(&'t Token, At)> {
        let token = self.want(at, |expected| expected.add_class(class))?;
        class.includes(token.kind).then(|| (token, at.next()))
    }

    pub fn word(&mut self, at: At, kind: Kind) -> Option<(Word, At)> {
        self.words(at, kind).next().map(|word| (word, at.next()))
    }

    /// The word at a position, once for each of its entries of a kind.
    pub fn words(&mut self, at: At, kind: Kind) -> impl Iterator<Item = Word> + use<'t, R, Words> {
        let token = self.want(at, |expected| expected.add_kind(kind));
        let entries: &'t [Entry] = token.map_or(&[], |token| &token.entries);
        let of_kind = entries.iter().filter(move |entry| entry.kind == kind);
        of_kind.map(move |entry| Word {
            token: at.index(),
            entry: entry.clone(),
        })
    }

    /// The preposition that a verb or adjective asks for.
    pub fn dependent_preposition(&mut self, at: At, word: &Word) -> Option<At> {
        let wanted = word.entry.preposition.as_ref()?;
        if &**wanted == ANY_PREPOSITION {
            let preposition = self.word(at, Kind::Preposition).map(|(_, at)| at);
            let is_adjective = word.entry.kind.class() == WordClass::TransitiveAdjective;
            return preposition.or_else(|| is_adjective.then(|| self.keyword(at, Keyword::Of))?);
        }
        let token = self.want(at, |expected| expected.add_preposition(wanted))?;
        (token.is_plain_word() && token.text == *wanted).then(|| at.next())
    }

    /// The position `at`, if extensions are on. `is_present` says whether the tokens there begin
    /// the extension, so that a strict parse can name it when it fails.
    pub fn extension(&mut self, at: At, extension: Extension, is_present: bool) -> Option<At> {
        match self.extensions {
            Extensions::Off => {
                self.is_near_extension |= is_present;
                None
            }
            Extensions::On => Some(at),
            Extensions::Traced => Some(At {
                extension: at.extension.or(Some((extension, at.position))),
                ..at
            }),
        }
    }

    /// Reads the keywords that start an extension, if extensions are on.
    pub fn extended(&mut self, at: At, extension: Extension, keywords: &[Keyword]) -> Option<At> {
        let mut wanted = keywords.iter().zip(at.index()..);
        let is_present = wanted.all(|(&keyword, index)| self.keyword_at(index) == Some(keyword));
        let at = self.extension(at, extension, is_present)?;
        self.keywords(at, keywords)
    }

    /// A token that only an extension has. The scanner has already refused it under `strict`.
    pub fn extended_class(&mut self, at: At, class: TokenClass) -> Option<(&'t Token, At)> {
        (self.extensions != Extensions::Off).then(|| self.class(at, class))?
    }

    pub fn keyword_at(&self, index: usize) -> Option<Keyword> {
        self.token(index)?.keyword
    }
}
