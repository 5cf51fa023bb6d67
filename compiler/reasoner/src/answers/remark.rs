//! What a step of a proof or of a "why not" says beside its statement.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    Supposed,
    Absent,
    ShownAbove,
    TooDeep,
    SideHolds,
    NoInstance,
    DefaultApplies,
    OtherThanByDefault,
    HoldsOfAny,
    DefaultYields,
    Holds,
    Found,
    CandidateRule,
    NoRow,
    Fails,
    NoSource,
    ExceptionApplies,
    OverridesDefault,
    SetAside,
    TooMany,
    TooFew,
    NotDenied,
    NoSideHolds,
    Missing,
}

impl Remark {
    pub fn text(self) -> &'static str {
        match self {
            Self::Missing => "not known, and this sentence needs it",
            Self::Supposed => "supposed",
            Self::Absent => "as far as is known",
            Self::ShownAbove => "shown above",
            Self::TooDeep => "ask about this for the rest of the proof",
            Self::SideHolds => "this side of the \"or\" holds",
            Self::NoInstance => "there is none",
            Self::DefaultApplies => "so the default applies",
            Self::OtherThanByDefault => "other than by default",
            Self::HoldsOfAny => "it follows for any such thing",
            Self::DefaultYields => "this default yields",
            Self::Holds => "holds",
            Self::Found => "found instead",
            Self::CandidateRule => "this rule could conclude it",
            Self::NoRow => "no row of this table gives it",
            Self::Fails => "fails",
            Self::NoSource => "fails: nothing states it, and no rule concludes it",
            Self::ExceptionApplies => "this exception applies",
            Self::OverridesDefault => "this overrides the default",
            Self::SetAside => "this is set aside",
            Self::TooMany => "fails: there are more",
            Self::TooFew => "fails: there are not so many",
            Self::NotDenied => "fails: it takes a sentence that denies it",
            Self::NoSideHolds => "fails: no side holds",
        }
    }
}
