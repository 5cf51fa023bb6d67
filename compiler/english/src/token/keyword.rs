//! The words and signs that the grammar names one by one.

use acec_drs::TotalKind;

/// What a keyword's spelling may be besides the keyword.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    /// A function word that can start a sentence. With a capital it is never a name.
    Opening,
    /// An indefinite pronoun, which may have a capital anywhere.
    Indefinite,
    /// A function word that starts no sentence. With a capital it is a name.
    Inner,
    /// An ordinary English word that has a part in a fixed phrase.
    Ordinary,
    Sign,
}

macro_rules! keywords {
    ($($group:ident: $($keyword:ident $spelling:literal)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Keyword {
            $($($keyword,)*)*
        }

        impl Keyword {
            pub(crate) const ALL: &[Self] = &[$($(Self::$keyword,)*)*];

            pub(crate) fn spelt(text: &str) -> Option<Self> {
                match text {
                    $($($spelling => Some(Self::$keyword),)*)*
                    _ => None,
                }
            }

            pub(crate) fn spelling(self) -> &'static str {
                match self {
                    $($(Self::$keyword => $spelling,)*)*
                }
            }

            pub(super) fn group(self) -> Group {
                match self {
                    $($(Self::$keyword)|* => Group::$group,)*
                }
            }
        }
    };
}

keywords! {
    Opening:
        A "a" An "an" The "the" Some "some" No "no" Every "every" Each "each" All "all"
        At "at" More "more" Less "less" Exactly "exactly"
        Null "null" Zero "zero" One "one" Two "two" Three "three" Four "four" Five "five" Six "six"
        Seven "seven" Eight "eight" Nine "nine" Ten "ten" Eleven "eleven" Twelve "twelve"
        Dozen "dozen"
        He "he" She "she" It "it" HeShe "he/she" They "they" You "you"
        His "his" Her "her" Its "its" HisHer "his/her" Their "their" Your "your"
        Who "who" What "what" Which "which" Whose "whose" How "how" Where "where" When "when"
        Is "is" Are "are" Does "does" Do "do" Can "can" Must "must" Should "should" May "may"
        If "if" There "there" For "for";
    Indefinite:
        Somebody "somebody" Someone "someone" Something "something"
        Everybody "everybody" Everyone "everyone" Everything "everything"
        Nobody "nobody" Noone "noone" Nothing "nothing";
    Inner:
        Him "him" HimHer "him/her" Them "them"
        Himself "himself" Herself "herself" Itself "itself" HimselfHerself "himself/herself"
        Themselves "themselves" Yourself "yourself" Yourselves "yourselves"
        Not "not" Provably "provably" Be "be" Then "then" Such "such" That "that" But "but"
        And "and" Or "or" Of "of" By "by" To "to" As "as" Than "than"
        Most "most" Least "least" Many "many" Much "much" Unless "unless";
    Ordinary:
        Has "has" Have "have" Own "own" True "true" False "false" Provable "provable"
        Possible "possible" Necessary "necessary" Recommended "recommended" Admissible "admissible"
        Default "default" Greater "greater" Between "between" Today "today"
        Sum "sum" Maximum "maximum" Minimum "minimum" Average "average" Number "number"
        Rounded "rounded" Up "up" Down "down" Decimal "decimal" Place "place" Places "places";
    Sign:
        Period "." QuestionMark "?" ExclamationMark "!" Comma "," Colon ":" Genitive "'s"
        Plus "+" Minus "-" Times "*" Slash "/" Caret "^" Ampersand "&"
        Equals "=" Differs "\\=" Below "<" Above ">" AtMost "=<" AtLeast ">="
        OpenParenthesis "(" CloseParenthesis ")" OpenBracket "[" CloseBracket "]"
        OpenBrace "{" CloseBrace "}";
}

impl Keyword {
    pub(crate) const END_MARKS: [Self; 3] =
        [Self::Period, Self::QuestionMark, Self::ExclamationMark];

    /// The nouns that start a total, as in "the sum of".
    pub(crate) const TOTALS: [(Self, TotalKind); 5] = [
        (Self::Sum, TotalKind::Sum),
        (Self::Maximum, TotalKind::Maximum),
        (Self::Minimum, TotalKind::Minimum),
        (Self::Average, TotalKind::Average),
        (Self::Number, TotalKind::Number),
    ];

    pub(crate) fn is_total(self) -> bool {
        Self::TOTALS.iter().any(|&(total, _)| total == self)
    }

    pub(crate) fn is_end_mark(self) -> bool {
        Self::END_MARKS.contains(&self)
    }

    /// Whether the word belongs to the grammar, and so is never an unknown word.
    pub(crate) fn is_function_word(self) -> bool {
        self.group() != Group::Ordinary
    }

    /// The pronoun that two others make with a slash between them, in either order.
    pub(super) fn slashed(self, other: Self) -> Option<Self> {
        [
            (Self::He, Self::She, Self::HeShe),
            (Self::Him, Self::Her, Self::HimHer),
            (Self::His, Self::Her, Self::HisHer),
            (Self::Himself, Self::Herself, Self::HimselfHerself),
        ]
        .into_iter()
        .find(|&(one, two, _)| (one, two) == (self, other) || (two, one) == (self, other))
        .map(|(_, _, pair)| pair)
    }
}

/// A set of keywords, with a bit for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeywordSet([u64; Keyword::ALL.len().div_ceil(64)]);

impl KeywordSet {
    pub(crate) fn insert(&mut self, keyword: Keyword) {
        self.0[keyword as usize / 64] |= 1 << (keyword as usize % 64);
    }

    pub(crate) fn contains(&self, keyword: Keyword) -> bool {
        self.0[keyword as usize / 64] & (1 << (keyword as usize % 64)) != 0
    }
}

impl FromIterator<Keyword> for KeywordSet {
    fn from_iter<I: IntoIterator<Item = Keyword>>(keywords: I) -> Self {
        let mut set = Self::default();
        keywords.into_iter().for_each(|it| set.insert(it));
        set
    }
}
