//! A position in a sentence, with the state that the rules thread through it.

use crate::extension::Extension;
use crate::syntax::Number;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct At {
    pub position: u16,
    pub gap: Gap,
    pub asking: Asking,
    /// Whether the last token is an adverb, so that no further one may follow without "and".
    pub after_adverb: bool,
    /// Whether a verb phrase has just ended. A modifier that follows belongs to that verb phrase,
    /// and not to one around it.
    pub after_clause: bool,
    /// The pronouns of the relative clauses around this place, a bit for each.
    pub open_relatives: u8,
    /// The first extension used and its token, under `Extensions::Traced`.
    pub extension: Option<(Extension, u16)>,
}

/// The gap that a clause must still have, because a phrase was moved from it to the clause's front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Gap {
    #[default]
    None,
    NounPhrase,
    Prepositional,
    Adverb,
    /// The front phrase itself still lacks its relative pronoun, which has this number.
    Pronoun(Number),
}

/// Whether a wh-word may stand at a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Asking {
    #[default]
    Forbidden,
    Allowed,
    /// A wh-word has been read. More may follow.
    Done,
}

impl At {
    pub fn index(self) -> usize {
        self.position.into()
    }

    pub fn next(self) -> Self {
        Self {
            position: self.position + 1,
            after_adverb: false,
            after_clause: false,
            ..self
        }
    }

    pub fn with_gap(self, gap: Gap) -> Self {
        Self { gap, ..self }
    }

    pub fn with_asking(self, asking: Asking) -> Self {
        Self { asking, ..self }
    }

    /// The same place with a wh-word counted, if one may stand here.
    pub fn asked(self) -> Option<Self> {
        (self.asking != Asking::Forbidden).then(|| self.with_asking(Asking::Done))
    }
}
