//! Names of several words. "Douglas Adams" and "Douglas-Adams" are one name.

use std::sync::Arc;

use acec_drs::{Span, Symbol};
use acec_stdlib::vocabulary::{is_lacking, is_preposition};

use super::TextWords;
use super::candidate::PartOfSpeech;
use crate::lexicon::{Entry, Kind};
use crate::token::{Origin, Token, TokenKind};

/// The entries of an undeclared name, which may stand with or without "the".
pub(super) fn entries(form: &Symbol, lemma: &Symbol) -> [Entry; 2] {
    [Kind::NameSingular, Kind::DefiniteNameSingular]
        .map(|kind| Entry::new(kind, form.clone(), lemma.clone()))
}

/// Whether the token is a run of capitalised words, joined into one name.
pub(crate) fn is_joined_name(token: &Token) -> bool {
    token.kind == TokenKind::Word && token.text.contains(' ')
}

pub(crate) fn is_name(entry: &Entry) -> bool {
    PartOfSpeech::of(entry.kind) == PartOfSpeech::Name
}

fn hyphenated(name: &str) -> Symbol {
    name.replace(' ', "-").into()
}

impl TextWords<'_> {
    /// The tokens with each run of capitalised words as one name, if there is a run.
    pub(crate) fn join_runs(&self, tokens: &[Token]) -> Option<Vec<Token>> {
        let joins = |one: &Token, other: &Token| {
            is_capitalised_name(one)
                && is_capitalised_name(other)
                && (one.span != tokens[0].span || self.may_start_a_name(one))
        };
        tokens
            .windows(2)
            .any(|pair| joins(&pair[0], &pair[1]))
            .then(|| {
                let runs = tokens.chunk_by(joins).map(|run| match run {
                    [single] => single.clone(),
                    run => self.joined(run),
                });
                runs.collect()
            })
    }

    /// Whether a sentence's first word can start a name, as in "Will Smith". In "Only John" and
    /// "In London" it has its capital only because it comes first.
    fn may_start_a_name(&self, first: &Token) -> bool {
        let word = first.text.to_lowercase();
        let is_grammar = is_lacking(&word) || is_preposition(&word);
        let mut listed = self.dictionary.built_in(&word).into_iter();
        !is_grammar || listed.any(|it| PartOfSpeech::of(it.entry.kind) == PartOfSpeech::Noun)
    }

    fn joined(&self, run: &[Token]) -> Token {
        let words: Vec<_> = run.iter().map(|token| &*token.text).collect();
        let name: Symbol = words.join(" ").into();
        let form = hyphenated(&name);
        let span = Span {
            start: run[0].span.start,
            end: run[run.len() - 1].span.end,
        };
        let declared = self.lexicon().by_form(&form);
        if declared.iter().any(is_name) {
            return Token::word(span, name, declared.into());
        }
        let written = self.dictionary.spellings.get(&form);
        let lemma = self.earlier_name(&form).or(written).unwrap_or(&name);
        let entries = entries(&form, lemma).into();
        Token {
            origin: Origin::Capital,
            ..Token::word(span, name, entries)
        }
    }

    /// The symbol that an earlier text gave to a name.
    fn earlier_name(&self, form: &str) -> Option<&Symbol> {
        let entry = self
            .lexicon()
            .remembered_as(form)
            .iter()
            .find(|it| is_name(it));
        entry.map(|entry| &entry.lemma)
    }

    /// Whether anything but its capitals shows that a run is one name.
    pub(crate) fn is_known_name(&self, run: &Token) -> bool {
        self.joined_names.contains(&run.text) || self.is_attested(run)
    }

    /// Whether a lexicon, an earlier text or another spelling in this text has the run as one name.
    pub(crate) fn is_attested(&self, run: &Token) -> bool {
        let form = hyphenated(&run.text);
        let spellings = &self.dictionary.spellings;
        run.origin == Origin::Declared
            || self.earlier_name(&form).is_some()
            || spellings.contains(&form)
            || spellings.contains(&run.text)
    }

    /// Gives "Douglas-Adams" the symbol that "Douglas Adams" has in an earlier text.
    /// Tells whether any token has changed.
    pub(crate) fn respell_names(&self, tokens: &mut [Token]) -> bool {
        let mut is_changed = false;
        for token in tokens {
            if (token.kind, token.origin) == (TokenKind::Word, Origin::Capital)
                && token.text.contains('-')
                && let Some(lemma) = self.earlier_name(&token.text)
                && *lemma != token.text
            {
                token.entries = Arc::new(entries(&token.text, lemma));
                is_changed = true;
            }
        }
        is_changed
    }
}

/// Whether a token can be part of a run. A variable, a backquoted word and a function word cannot.
pub(crate) fn is_capitalised_name(token: &Token) -> bool {
    token.kind == TokenKind::Word
        && token.keyword.is_none()
        && !token.text.starts_with(char::is_lowercase)
        && token.entries.iter().any(is_name)
}
