//! What the translation finds wrong or surprising in a sentence that has a parse.

use acec_drs::{Location, Symbol};

use crate::limits::Limit;

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub location: Location,
    pub kind: FindingKind,
}

#[derive(Clone, Debug)]
pub(crate) enum FindingKind {
    /// A pronoun refers to nothing.
    NoAntecedent(Unresolved),
    /// A pronoun lacks the gender of the thing that it refers to.
    WrongGender,
    /// A variable lacks the number of the thing that it names.
    WrongNumber,
    /// "Who" or "which" refers to the addressee of a command.
    RelativeOnAddressee,
    /// A coordination has one member twice.
    RepeatedMember,
    /// A new thing is given this variable, which names another thing.
    VariableRedefined(Symbol),
    /// A definite phrase does not describe the thing that its variable names.
    VariableMisdescribed,
    /// A definite phrase has no antecedent, and so introduces a thing.
    NewDefinite,
    Quirk(Quirk),
    Limit(Limit),
}

/// Why a pronoun has no antecedent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unresolved {
    /// "You" stands outside a command.
    NoAddressee,
    /// A reflexive does not agree with the subject of its clause.
    Reflexive,
    /// The pronoun fits the subject of its own clause, which only a reflexive may mean.
    OwnSubject,
    /// Nothing fits, but an earlier sentence of the paragraph has no parse.
    AfterRejectedSentence,
    NothingFits,
}

/// A reading of ACE 6.7 that no author would expect.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Quirk {
    /// In "a dog that Ann washes itself", the reflexive means the dog.
    ReflexiveMeansHead,
    /// "The N of which" has matched an earlier thing with another owner.
    DefiniteWithOtherOwner,
    /// "The sum of" stands before a plural that no total ranges over.
    UncomputedTotal,
    /// "Not for every" negates the sentences before it too.
    WideNegation,
    /// A preposition at the front of a relative clause skips the noun after it.
    FrontedPreposition,
    /// In "the age of X + 1", the owner is the sum.
    CalculatedOwner,
    /// In "there is no N such that S", S is not negated.
    SuchThatOutsideNegation,
}
