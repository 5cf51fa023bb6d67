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

impl Extension {
    /// The form in a message's words, and what ACE 6.7 has in its place.
    pub(crate) fn name_and_substitute(self) -> (&'static str, &'static str) {
        match self {
            Self::CommaBeforeThen => ("a comma before `then`", "leave out the comma"),
            Self::ComparisonSign => ("this comparison sign", "write `=<`, `>=` or `\\=`"),
            Self::CurlyQuote => ("a curly quote", "use straight quotes"),
            Self::ClauseNumber => ("a clause number", "move the number into a comment"),
            Self::Letter => ("a letter beyond Latin-1", "put the word in backquotes"),
            Self::Comparison => ("a comparison in words", "write `is X and X >= 18`"),
            Self::Between => ("`is between`", "write `is X and X >= 1 and X =< 5`"),
            Self::MustNot => ("`must not`", "write `it is necessary that … does not …`"),
            Self::Unless => ("`unless`", "add the condition `it is not provable that …`"),
            Self::ByDefault => (
                "`by default`",
                "add a condition with `it is not provable that`",
            ),
            Self::Total => ("a total over a plural phrase", "state the total as a fact"),

            Self::Today => ("`today`", "state the date as a fact"),
            Self::Percentage => ("a percentage", "write `0.15` for `15%`"),
            Self::Money => (
                "an amount of money",
                "write the number alone, or declare a unit",
            ),
            Self::Rounding => ("rounding", "leave the number unrounded"),
        }
    }
}
