//! What a word may be, by the user's lexicon, its prefix and its capital.

use std::sync::Arc;

use acec_drs::Symbol;

use super::keyword::Group;
use super::{Keyword, Origin, Token, TokenKind};
use crate::lexicon::{Entry, Gender, Kind, Lexicon, WordClass};
use crate::options::Options;

/// The dependent preposition of a prefixed word, which takes whichever comes.
pub(crate) const ANY_PREPOSITION: &str = "";

/// The class that `n:`, `v:` and the like give to a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    Noun,
    Name,
    /// A noun or a name of this gender.
    Person(Gender),
    Verb,
    Modifier,
}

impl Prefix {
    pub(crate) fn spelt(text: &str) -> Option<Self> {
        Some(match text {
            "n" | "noun" => Self::Noun,
            "p" | "pn" => Self::Name,
            "h" | "human" => Self::Person(Gender::Human),
            "m" | "masc" => Self::Person(Gender::Masculine),
            "f" | "fem" => Self::Person(Gender::Feminine),
            "v" | "verb" => Self::Verb,
            "a" | "adj" | "adv" => Self::Modifier,
            _ => return None,
        })
    }

    fn gives(self, kind: Kind) -> bool {
        use WordClass::*;
        let is_name = matches!(kind, Kind::NameSingular | Kind::DefiniteNameSingular);
        match self {
            Self::Noun => kind.class() == Noun,
            Self::Name => is_name,
            Self::Person(_) => kind.class() == Noun || is_name,
            Self::Verb => matches!(
                kind.class(),
                IntransitiveVerb | TransitiveVerb | DitransitiveVerb
            ),
            Self::Modifier => matches!(
                kind,
                Kind::Adjective
                    | Kind::AdjectiveComparative
                    | Kind::TransitiveAdjective
                    | Kind::TransitiveAdjectiveComparative
                    | Kind::Adverb
            ),
        }
    }

    pub(crate) fn entries(self, word: &Symbol) -> Arc<[Entry]> {
        let gender = match self {
            Self::Noun | Self::Name => Gender::Neuter,
            Self::Person(gender) => gender,
            Self::Verb | Self::Modifier => Gender::Open,
        };
        let mut entries = Vec::new();
        for &kind in Kind::ALL.iter().filter(|&&kind| self.gives(kind)) {
            let entry = Entry::new(kind, Arc::clone(word), Arc::clone(word)).with_gender(gender);
            if kind.class().has_preposition() {
                entries.push(entry.clone().with_preposition(ANY_PREPOSITION));
            }
            if kind.class() != WordClass::TransitiveAdjective {
                entries.push(entry);
            }
        }
        entries.into()
    }
}

/// Fills in a word's keyword, entries and origin.
pub(super) fn look_up(token: &mut Token, is_first: bool, lexicon: &Lexicon, options: Options) {
    if let TokenKind::Prefixed(prefix) = token.kind {
        token.entries = prefix.entries(&token.text);
        return;
    }
    token.entries = lexicon.shared(&token.text);
    if has_capital(&token.text) {
        look_up_capitalised(token, is_first, lexicon, options);
    } else {
        token.keyword = Keyword::spelt(&token.text).filter(|word| word.group() != Group::Sign);
        if token.entries.is_empty() && !token.keyword.is_some_and(Keyword::is_function_word) {
            token.origin = Origin::Unknown;
        }
    }
}

fn look_up_capitalised(token: &mut Token, is_first: bool, lexicon: &Lexicon, options: Options) {
    let mut characters = token.text.chars();
    let initial = characters.next().into_iter().flat_map(char::to_lowercase);
    let lower_case: String = initial.chain(characters).collect();
    let keyword = Keyword::spelt(&lower_case);
    let is_undeclared = token.entries.is_empty();
    token.keyword = keyword.filter(|&keyword| match keyword.group() {
        Group::Indefinite => true,
        Group::Opening => is_first,
        Group::Inner => is_first && matches!(keyword, Keyword::Not | Keyword::By),
        Group::Ordinary => keyword == Keyword::Today && is_undeclared && !options.strict,
        Group::Sign => false,
    });
    let preposition = (lexicon.by_form(&lower_case).iter()).find(|e| e.kind == Kind::Preposition);
    if let Some(preposition) = preposition.filter(|_| is_first) {
        token.entries = token.entries.iter().chain([preposition]).cloned().collect();
    }
    let is_reserved = preposition.is_some()
        || token.keyword == Some(Keyword::Today)
        || keyword.is_some_and(|word| matches!(word.group(), Group::Opening | Group::Indefinite));
    if is_variable(&token.text) {
        token.kind = TokenKind::Variable;
    } else if is_undeclared && !is_reserved {
        let name = |kind| Entry::new(kind, Arc::clone(&token.text), Arc::clone(&token.text));
        token.entries = [Kind::NameSingular, Kind::DefiniteNameSingular]
            .map(name)
            .into();
        token.origin = Origin::Capital;
    }
}

/// A script without capitals writes only names.
fn has_capital(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
}

fn is_variable(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z', digits @ ..] if digits.iter().all(u8::is_ascii_digit))
}
