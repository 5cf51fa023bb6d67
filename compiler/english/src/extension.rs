//! The forms that acec adds to ACE 6.7.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Extension {
    CommaBeforeThen,
    ComparisonSign,
    CurlyQuote,
    ClauseNumber,
    Letter,
    Comparison,
    Between,
    MustNot,
    Unless,
    ByDefault,
    Total,
    Today,
    Percentage,
    Money,
    Rounding,
}
