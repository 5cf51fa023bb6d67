//! Rules out word classes by the tokens next to a word, which spares the search most of its parses.
//!
//! Invariant: no parse by ACE's grammar uses an entry that is ruled out here. Debug builds check
//! every parse.

use crate::lexicon::Entry;
use crate::token::{Keyword as K, Token, TokenKind};
use crate::words::PartOfSpeech;

pub(super) fn may_stand(entry: &Entry, tokens: &[Token], at: usize) -> bool {
    let before = at.checked_sub(1).map(|before| &tokens[before]);
    let follows_article = before.is_some_and(is_article);
    match PartOfSpeech::of(entry.kind) {
        PartOfSpeech::Noun => before.is_some_and(may_precede_noun),
        PartOfSpeech::Adjective if follows_article => match &tokens[at + 1..] {
            [next, ..] if can_be(next, PartOfSpeech::Noun) => true,
            [next, other, ..] if next.keyword == Some(K::And) => {
                matches!(other.keyword, Some(K::More | K::Most))
                    || can_be(other, PartOfSpeech::Adjective)
            }
            _ => false,
        },
        PartOfSpeech::Verb | PartOfSpeech::Adverb | PartOfSpeech::Preposition => !follows_article,
        PartOfSpeech::Adjective | PartOfSpeech::Name | PartOfSpeech::Unit => true,
    }
}

/// "A" may also be a variable, and a lexicon may make a content word of any article.
fn is_article(token: &Token) -> bool {
    token.kind == TokenKind::Word
        && token.entries.is_empty()
        && matches!(token.keyword, Some(K::A | K::An | K::The | K::Every))
}

fn may_precede_noun(token: &Token) -> bool {
    let is_word = matches!(token.kind, TokenKind::Word | TokenKind::Variable);
    let opens_no_phrase = matches!(
        token.keyword,
        None | Some(K::And | K::Or | K::Who | K::That)
    );
    !(is_word && opens_no_phrase) || can_be(token, PartOfSpeech::Adjective)
}

fn can_be(token: &Token, part: PartOfSpeech) -> bool {
    (token.entries.iter()).any(|entry| PartOfSpeech::of(entry.kind) == part)
}
