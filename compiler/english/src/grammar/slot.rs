//! Which noun phrases a place in a sentence takes.

use crate::syntax::{Determiner, NounForm, NounPhrase, Number};

/// The noun phrases that the grammar tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PhraseSort {
    Indefinite,
    Definite,
    Name,
    Pronoun,
    Variable,
    Value,
    /// A value with "rounded" after it.
    Rounded,
    Every,
    NotEvery,
    No,
    NoPlural,
    EachOf,
    NotEachOf,
    Only,
    Group,
    Gap,
}

impl PhraseSort {
    pub fn of(phrase: &NounPhrase) -> Self {
        match &phrase.form {
            NounForm::Common(determiner, _) => Self::after(determiner, phrase.number),
            NounForm::Owned { owner, .. } => Self::of(owner).owning(),
            NounForm::Name(..) => Self::Name,
            NounForm::Variable => Self::Variable,
            NounForm::Pronoun(_) => Self::Pronoun,
            NounForm::Value(_) => Self::Value,
            NounForm::Group(_) => Self::Group,
            NounForm::EachOf { negated: false, .. } => Self::EachOf,
            NounForm::EachOf { negated: true, .. } => Self::NotEachOf,
            NounForm::Only { .. } => Self::Only,
            NounForm::Query(_) => Self::Indefinite,
            NounForm::RelativePronoun(_) | NounForm::Gap => Self::Gap,
        }
    }

    pub fn after(determiner: &Determiner, number: Number) -> Self {
        match determiner {
            Determiner::Indefinite
            | Determiner::Bare
            | Determiner::Count { .. }
            | Determiner::Query(_) => Self::Indefinite,
            Determiner::Definite => Self::Definite,
            Determiner::Every => Self::Every,
            Determiner::NotEvery => Self::NotEvery,
            Determiner::No if number == Number::Plural => Self::NoPlural,
            Determiner::No => Self::No,
        }
    }

    /// The sort of "X's dog", where X has this sort.
    pub fn owning(self) -> Self {
        match self {
            Self::Every | Self::NotEvery | Self::No | Self::NoPlural => self,
            _ => Self::Indefinite,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    sorts: u16,
    /// Whether a verb agrees with the phrase, and a pronoun is "he" and not "him".
    pub is_subject: bool,
    /// Whether the phrase is an operand, so that an operator after it is not its owner's.
    pub is_operand: bool,
}

impl Slot {
    const NOTHING: Self = Self {
        sorts: 0,
        is_subject: false,
        is_operand: false,
    };

    pub const OBJECT: Self = Self {
        sorts: u16::MAX,
        ..Self::NOTHING
    };
    pub const COMPLEMENT: Self = Self::OBJECT.without(&[PhraseSort::Gap]);
    pub const SUBJECT: Self = Self::COMPLEMENT.as_subject();
    pub const ADDRESSEE: Self = Self::SUBJECT.without(&[
        PhraseSort::NotEvery,
        PhraseSort::No,
        PhraseSort::NoPlural,
        PhraseSort::Only,
    ]);
    /// At the front of a relative clause, on the way to its pronoun.
    pub const FRONT: Self = Self::COMPLEMENT.without(&[
        PhraseSort::Name,
        PhraseSort::Pronoun,
        PhraseSort::Variable,
        PhraseSort::Value,
        PhraseSort::Only,
    ]);
    /// After "there is".
    pub const EXISTING: Self = Self::NOTHING
        .with(&[
            PhraseSort::Indefinite,
            PhraseSort::Variable,
            PhraseSort::No,
            PhraseSort::Group,
        ])
        .as_subject();
    /// After the "for" that starts a sentence.
    pub const QUANTIFIED: Self = Self::NOTHING.with(&[
        PhraseSort::Every,
        PhraseSort::No,
        PhraseSort::NoPlural,
        PhraseSort::EachOf,
    ]);
    /// After "each of".
    pub const MEMBERS: Self = Self::COMPLEMENT.conjunct().with(&[PhraseSort::Group]);
    /// A phrase that stands for a value in a comparison or a percentage.
    pub const OPERAND: Self = Self {
        is_operand: true,
        ..Self::NOTHING.with(&[
            PhraseSort::Indefinite,
            PhraseSort::Definite,
            PhraseSort::Pronoun,
        ])
    };

    pub fn takes(self, sort: PhraseSort) -> bool {
        self.sorts & (1 << sort as u16) != 0
    }

    /// Whether a phrase of this sort can start one that the slot takes.
    pub fn starts_with(self, sort: PhraseSort) -> bool {
        self.takes(sort) || self.takes(sort.owning())
    }

    /// The numbers to try for a phrase that has none of its own.
    pub fn numbers(self) -> &'static [Number] {
        if self.is_subject {
            &[Number::Singular, Number::Plural]
        } else if self == Self::MEMBERS {
            &[Number::Plural, Number::Either]
        } else {
            &[Number::Either]
        }
    }

    /// The slot of each member of a coordination in this slot.
    pub const fn conjunct(self) -> Self {
        use PhraseSort::*;
        self.without(&[
            Every, NotEvery, No, NoPlural, EachOf, NotEachOf, Only, Group, Gap,
        ])
    }

    /// The slot after the "of" of a noun in this slot.
    pub const fn owner(self) -> Self {
        let owner = Self {
            is_operand: self.is_operand,
            ..Self::COMPLEMENT.without(&[PhraseSort::Rounded])
        };
        if self.is_operand {
            owner.without(&[PhraseSort::Group])
        } else {
            owner
        }
    }

    const fn as_subject(self) -> Self {
        Self {
            is_subject: true,
            ..self
        }
    }

    const fn with(self, sorts: &[PhraseSort]) -> Self {
        Self {
            sorts: self.sorts | bits(sorts),
            ..self
        }
    }

    const fn without(self, sorts: &[PhraseSort]) -> Self {
        Self {
            sorts: self.sorts & !bits(sorts),
            ..self
        }
    }
}

const fn bits(sorts: &[PhraseSort]) -> u16 {
    match sorts {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u16 | bits(rest),
    }
}
