//! The fixed words of the notation, each spelt once for both the reader and the printer.

use crate::structure::{
    Comparison, Degree, Modal, NounClass, Quantifier, QueryWord, Target, TotalKind,
};
use crate::term::Operator;

/// A closed set of words in APE's notation.
pub trait Keyword: Copy + 'static {
    const ALL: &'static [Self];

    fn keyword(self) -> &'static str;

    fn from_keyword(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.keyword() == word)
    }
}

macro_rules! keywords {
    ($($set:ident { $($variant:ident $word:literal),* })*) => {$(
        impl Keyword for $set {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),*
                }
            }
        }
    )*};
}

keywords! {
    Comparison {
        Equal "=", NotEqual "\\=", Less "<", Greater ">", AtMost "=<", AtLeast ">=",
        StartsWith "starts_with", EndsWith "ends_with", Contains "contains", Matches "matches",
        InNetwork "in_network"
    }
    Degree {
        Positive "pos", Comparative "comp", Superlative "sup", MoreThan "comp_than",
        AsMuchAs "pos_as"
    }
    Modal { Can "can", Must "must", Should "should", May "may" }
    NounClass { Countable "countable", Mass "mass", Dom "dom" }
    Operator {
        Add "+", Subtract "-", Multiply "*", Divide "/", Power "^", Concatenate "&",
        Round "round", RoundUp "round_up", RoundDown "round_down",
        DateNumber "date_number", DateName "date_name", FirstDay "first_day",
        LastDay "last_day", TimeOfDay "time_of_day", YearsBetween "years_between",
        MonthsBetween "months_between", WeeksBetween "weeks_between", WeekdaysBetween "weekdays_between",
        PeriodsIn "periods_in"
    }
    Quantifier {
        Equal "eq", AtLeast "geq", MoreThan "greater", AtMost "leq", LessThan "less",
        Exactly "exactly"
    }
    QueryWord {
        Who "who", What "what", Which "which", HowMany "howm", Where "where", When "when",
        How "how"
    }
    Target { Subject "subj", Object "obj" }
    TotalKind { Sum "sum", Maximum "maximum", Minimum "minimum", Average "average", Number "number" }
}
