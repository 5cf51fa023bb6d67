//! The relations that lowering adds, for which no word stands.

use std::sync::Arc;

use acec_engine::Symbol;

use super::{Period, Shape};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Internal {
    /// The range of "something": every name, individual and witness.
    Thing,
    /// Every name, individual and witness, and also the names that only the question has.
    Anything,
    /// The years or months that a rule's conditions or the question name.
    Period(Period),
    /// Every month of those years.
    MonthOfNamedYear,
    /// The unnamed things that a statement introduces, as opposed to those that a rule makes.
    Individual,
    /// A group, and how many things it has at least.
    Size,
    /// A portion, and a quantity that it reaches.
    Amount,
    /// A portion, and a quantity that it exceeds.
    AmountOver,
    /// The rows of the table of the block with this number.
    Row(u32),
    /// The things that a conclusion is about, then the `made` witnesses that it brings in.
    Witness { maker: Symbol, made: usize },
    /// The arguments for which a sentence states the negation of this shape.
    Denied(Arc<Shape>),
    /// The arguments for which a shape is refuted, by a stated or a concluded denial.
    Refuted(Refuted),
    /// A relation that one sentence's rules need. The key is the block, the sentence, and a number
    /// that tells that sentence's helpers apart.
    Helper {
        kind: HelperKind,
        key: (u32, u32, u32),
    },
    /// A share of the relation `of`, which had to be split to get strata.
    Piece {
        of: Symbol,
        kind: PieceKind,
        number: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Refuted {
    pub(crate) shape: Arc<Shape>,
    /// A question is refuted by a match with any atom, a condition only through a verb.
    pub(crate) is_asked: bool,
    /// Whether the relation holds every refutation. Otherwise those that would be a cross product
    /// are left out, and looked up in the rule that needs them.
    pub(crate) is_complete: bool,
}

/// What the rows of a helper relation are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HelperKind {
    /// The answers to a question.
    Question,
    /// Where some side of an "or" holds.
    Either,
    /// The matches of a phrase whose absence is tested.
    Found,
    /// Where a phrase is refuted in any of several ways.
    Refuted,
    /// The instances of an "every" for which its scope holds.
    Holds,
    /// Where a count or an "every" inside another count holds.
    Count,
    /// The result of an aggregate that stands inside another.
    Total,
    /// The values that a total folds, each with its owners.
    Totalled,
    /// The named things that a count counts.
    Counted,
    /// Where a count has at least one match.
    Some,
    /// Where a count is reached, by named things or by the stated size of a group.
    Enough,
    /// The groups and portions whose stated size reaches a bound.
    LargeEnough,
    /// The size of each thing or group that "the number of" matches.
    Sizes,
    /// The value of "the number of".
    Number,
    /// The members of a coordination, and any other thing as its own member.
    Member,
    /// The members of a coordination that a condition takes apart.
    Members,
    /// The stated elements of a thing, and the elements of a list or set.
    Element,
    /// The things that have a noun or adjective, whether claimed or only mentioned.
    Described,
    /// The named things and the individuals.
    Given,
    /// What is done although a modal denies it.
    Forbidden,
    /// What holds although it is denied, or fails a check.
    Contradiction,
    /// The pairs that are said to be one thing, of which one or both have no name.
    UnmergedIdentity,
    /// The numbers, strings and quantities of which an adjective is concluded.
    SharedValue,
    /// The values of an attribute that has several for one owner.
    TwoValues,
    /// Where a statement keeps the limit that "within" sets.
    Within,
}

impl HelperKind {
    /// The stem of the relation's name in Datalog.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Question => "question",
            Self::Either => "either",
            Self::Found => "found",
            Self::Refuted => "refuted",
            Self::Holds => "holds",
            Self::Count => "count",
            Self::Total => "total",
            Self::Totalled => "totalled",
            Self::Counted => "counted",
            Self::Some => "some",
            Self::Enough => "enough",
            Self::LargeEnough => "large_enough",
            Self::Sizes => "sizes",
            Self::Number => "number",
            Self::Member => "member",
            Self::Members => "members",
            Self::Element => "element",
            Self::Described => "described",
            Self::Given => "given",
            Self::Forbidden => "forbidden",
            Self::Contradiction => "contradiction",
            Self::UnmergedIdentity => "unmerged_identity",
            Self::SharedValue => "shared_value",
            Self::TwoValues => "two_values",
            Self::Within => "within",
        }
    }
}

/// Which rows of a split relation a piece holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieceKind {
    /// The stated facts.
    Stated,
    /// What the rules of one component of the may-derive graph conclude.
    Part,
    /// The stated facts, and the parts that one condition can match.
    View,
}

impl PieceKind {
    /// The suffix of the piece's name in Datalog.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stated => "stated",
            Self::Part => "part",
            Self::View => "view",
        }
    }
}
