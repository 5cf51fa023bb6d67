//! What a cell says: a value, a comparison, a range, a list, "any", or a formula.

use acec_drs::Span;

use super::amounts::{Amount, Unit};
use super::grid::span_in;
use super::headings::Heading;
use super::{Flaw, TableReader, flaw};

const ANY: [&str; 6] = ["any", "all", "-", "–", "—", "*"];
const OTHER: [&str; 9] = [
    "other",
    "others",
    "any other",
    "all other",
    "all others",
    "otherwise",
    "else",
    "anything else",
    "everything else",
];
const NEGATIONS: [&str; 7] = [
    "not",
    "other than",
    "any except",
    "all except",
    "except",
    "!=",
    "≠",
];
/// The words with which a formula opens, unless it opens with a value.
const FORMULA_OPENERS: [&str; 9] = [
    "the", "its", "their", "his", "her", "half", "twice", "double", "today",
];

/// The words of a limit, whether it is an upper one, and whether it includes its value.
type LimitWords = (&'static str, bool, bool);

#[rustfmt::skip]
const BEFORE_VALUE: &[LimitWords] = &[
    ("up to and including", true, true), ("up to but not including", true, false),
    ("up to but excluding", true, false), ("up to", true, true), ("at most", true, true),
    ("no more than", true, true), ("not more than", true, true), ("not over", true, true),
    ("not exceeding", true, true), ("on or before", true, true), ("until", true, true),
    ("less than or equal to", true, true), ("<=", true, true), ("=<", true, true), ("≤", true, true),
    ("less than", true, false), ("fewer than", true, false), ("under", true, false),
    ("below", true, false), ("before", true, false), ("younger than", true, false), ("<", true, false),
    ("at least", false, true), ("no less than", false, true), ("not less than", false, true),
    ("on or after", false, true), ("from", false, true), ("greater than or equal to", false, true),
    (">=", false, true), ("≥", false, true),
    ("more than", false, false), ("greater than", false, false), ("over", false, false),
    ("above", false, false), ("exceeding", false, false), ("in excess of", false, false),
    ("after", false, false), ("older than", false, false), (">", false, false),
];

#[rustfmt::skip]
const AFTER_VALUE: &[(&str, bool)] = &[
    (" or less", true), (" or fewer", true), (" or under", true), (" and under", true),
    (" or below", true), (" and below", true), (" or younger", true), (" or earlier", true),
    (" or more", false), (" or over", false), (" and over", false), (" or above", false),
    (" and above", false), (" or older", false), (" or later", false), (" and up", false),
    (" or higher", false), (" onwards", false), ("+", false),
];

/// What may stand between the ends of a range, and whether a bare value may follow it.
#[rustfmt::skip]
const RANGE_LINKS: [(&str, bool); 11] = [
    (" to ", true), (" through ", true), ("..", true), ("–", true), ("—", true), ("-", true),
    (", but ", false), (" but ", false), (" and ", false), (", ", false), (" ", false),
];

/// A value as a cell writes it.
#[derive(Clone, Debug)]
pub(super) struct Operand {
    /// As a sentence would say it.
    pub words: String,
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Amount(Amount),
    Name(String),
    /// It is known only when the rules run.
    Formula,
}

#[derive(Clone, Debug)]
pub(super) struct Limit {
    pub operand: Operand,
    pub is_included: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Choice {
    Is(Operand),
    /// The lower and the upper limit.
    Within(Option<Limit>, Option<Limit>),
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Any,
    OneOf(Vec<Choice>),
    NoneOf(Vec<Operand>),
    /// Whatever no other row of the column names.
    Other,
    Holds(bool),
}

impl Operand {
    pub fn amount(&self) -> Option<&Amount> {
        match &self.value {
            Value::Amount(amount) => Some(amount),
            Value::Name(_) | Value::Formula => None,
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        match self.amount().zip(other.amount()) {
            Some((a, b)) => a.size == b.size && a.unit.dimension() == b.unit.dimension(),
            None => self.words == other.words,
        }
    }
}

impl Test {
    pub fn operands(&self) -> Vec<&Operand> {
        let mut operands = Vec::new();
        match self {
            Self::OneOf(choices) => choices.iter().for_each(|choice| match choice {
                Choice::Is(operand) => operands.push(operand),
                Choice::Within(low, high) => {
                    operands.extend(low.iter().chain(high).map(|it| &it.operand))
                }
            }),
            Self::NoneOf(excluded) => operands.extend(excluded),
            Self::Any | Self::Other | Self::Holds(_) => {}
        }
        operands
    }

    pub fn names_one_value(&self) -> bool {
        matches!(self, Self::OneOf(it) if it.iter().any(|it| matches!(it, Choice::Is(_))))
    }

    pub fn has_range(&self) -> bool {
        matches!(self, Self::OneOf(it) if it.iter().any(|it| matches!(it, Choice::Within(..))))
    }
}

/// What follows some words or signs, in any case.
pub(super) fn after<'t>(text: &'t str, words: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(words.len())?;
    let is_whole = !words.ends_with(char::is_alphabetic) || rest.starts_with(' ');
    (start.eq_ignore_ascii_case(words) && is_whole).then(|| rest.trim_start())
}

fn before<'t>(text: &'t str, words: &str) -> Option<&'t str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(words.len())?)?;
    end.eq_ignore_ascii_case(words).then(|| rest.trim_end())
}

pub(super) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|it| text.eq_ignore_ascii_case(it))
}

pub(super) fn opens_formula(text: &str) -> bool {
    let first = text.split(' ').next().unwrap_or_default();
    let is_title =
        text.contains(' ') && text.split(' ').all(|it| it.starts_with(char::is_uppercase));
    is_one_of(first, &FORMULA_OPENERS) && !is_title
}

fn is_quote(character: char) -> bool {
    "\"“”`".contains(character)
}

/// The items of a list. No comma of a number, and nothing in quotes, divides it.
fn items(text: &str) -> Vec<&str> {
    let (mut items, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (index, character) in text.char_indices() {
        is_quoted ^= is_quote(character);
        let rest = &text[index..];
        let is_in_number = text[..index].ends_with(|it: char| it.is_ascii_digit())
            && rest[character.len_utf8()..].starts_with(|it: char| it.is_ascii_digit());
        let links = [", or ", ", and ", " or ", " and ", ",", ";"];
        let is_link = |it: &&&str| {
            let ends_the_item = |rest: &str| {
                rest.is_empty() || rest.starts_with([',', ';']) || rest.starts_with(" or ")
            };
            let is_open_end =
                (AFTER_VALUE.iter()).any(|it| rest.strip_prefix(it.0).is_some_and(ends_the_item));
            rest.starts_with(**it) && !is_open_end && (**it != " and " || !items.is_empty())
        };
        let link = links.iter().find(is_link);
        if let Some(link) = link.filter(|_| !is_quoted && !is_in_number && index >= start) {
            items.push(text[start..index].trim());
            start = index + link.len();
        }
    }
    items.push(text[start..].trim());
    items
}

impl<'r> TableReader<'r, '_> {
    pub(super) fn test(&mut self, cell: Span, heading: &Heading) -> Result<Test, Flaw> {
        let text = cell.of(self.text());
        if text.is_empty() {
            let help = "write `any`, or the value that the row is for";
            return Err(flaw(cell, "this cell is empty", help));
        }
        for (words, test) in [
            (&ANY[..], Test::Any),
            (&OTHER, Test::Other),
            (&["yes", "true"], Test::Holds(true)),
            (&["no", "false"], Test::Holds(false)),
        ] {
            if is_one_of(text, words) {
                return Ok(test);
            }
        }
        if let Some(choice) = self.measured(text, heading)? {
            return Ok(Test::OneOf(vec![choice]));
        }
        if let Some(rest) = NEGATIONS.iter().find_map(|it| after(text, it)) {
            let excluded = items(rest).into_iter().map(|it| self.value(it, heading));
            return Ok(Test::NoneOf(excluded.collect::<Result<_, _>>()?));
        }
        let list = ["one of", "either", "="]
            .iter()
            .find_map(|it| after(text, it));
        let choice = |item: &'r str| match self.measured(item, heading)? {
            Some(choice) => Ok(choice),
            None => self.value(item, heading).map(Choice::Is),
        };
        let choices = items(list.unwrap_or(text)).into_iter().map(choice);
        Ok(Test::OneOf(choices.collect::<Result<_, _>>()?))
    }

    /// An amount, a comparison or a range.
    pub(super) fn measured(
        &mut self,
        text: &'r str,
        heading: &Heading,
    ) -> Result<Option<Choice>, Flaw> {
        if let Some(operand) = self.literal(text, heading) {
            return Ok(Some(Choice::Is(operand)));
        }
        let Some((mut low, mut high)) = self.range(text, heading) else {
            return Ok(self
                .limit(text, heading)
                .map(|(limit, is_upper)| match is_upper {
                    true => Choice::Within(None, Some(limit)),
                    false => Choice::Within(Some(limit), None),
                }));
        };
        share_unit(&mut low.operand, &high.operand);
        share_unit(&mut high.operand, &low.operand);
        if let Some((a, b)) = low.operand.amount().zip(high.operand.amount())
            && a.unit.dimension() == b.unit.dimension()
            && (a.size > b.size || a.size == b.size && !(low.is_included && high.is_included))
        {
            return Err(flaw(
                span_in(self.text(), text),
                "no value lies in this range",
                "write the lower end first, or put the cell in quotes if it is a name",
            ));
        }
        Ok(Some(Choice::Within(Some(low), Some(high))))
    }

    fn range(&mut self, text: &'r str, heading: &Heading) -> Option<(Limit, Limit)> {
        let text = before(text, " inclusive").unwrap_or(text);
        let between = after(text, "between");
        let text = between.unwrap_or(text);
        for (link, is_bare) in RANGE_LINKS {
            for (index, _) in text.match_indices(link) {
                let (left, right) = (text[..index].trim(), text[index + link.len()..].trim());
                let mut end = |text: &'r str, is_upper: bool, may_be_bare: bool| {
                    let limit = self.limit(text, heading).filter(|it| it.1 == is_upper);
                    let bare = may_be_bare.then(|| self.standard(text, heading)).flatten();
                    let is_included = true;
                    (limit.map(|it| it.0)).or(bare.map(|operand| Limit {
                        operand,
                        is_included,
                    }))
                };
                let is_list =
                    link == ", " || before(left, " up").is_some() || left.ends_with(" or");
                let may_be_bare = is_bare || between.is_some() && link == " and ";
                if let Some(high) = end(right, true, may_be_bare)
                    && (!is_list
                        || link == ", " && !left.starts_with(|it: char| it.is_ascii_digit()))
                    && let Some(low) = end(left, false, link != ", ")
                {
                    return Some((low, high));
                }
            }
        }
        None
    }

    /// One end of a range, and whether it is the upper one.
    fn limit(&mut self, text: &'r str, heading: &Heading) -> Option<(Limit, bool)> {
        let opened = (BEFORE_VALUE.iter()).find_map(|it| Some((after(text, it.0)?, it.1, it.2)));
        let closed = || (AFTER_VALUE.iter()).find_map(|it| Some((before(text, it.0)?, it.1, true)));
        let (rest, is_upper, is_included) = opened.or_else(closed)?;
        let limit = Limit {
            operand: self.standard(rest, heading)?,
            is_included,
        };
        Some((limit, is_upper))
    }

    /// What a value can be compared with.
    fn standard(&mut self, text: &'r str, heading: &Heading) -> Option<Operand> {
        let is_share = text.contains("% of ") && text.starts_with(|it: char| it.is_ascii_digit());
        (self.literal(text, heading))
            .or_else(|| (opens_formula(text) || is_share).then(|| self.formula(text)))
    }

    pub(super) fn formula(&self, text: &'r str) -> Operand {
        let mut words = text.to_owned();
        if opens_formula(text) {
            words[..1].make_ascii_lowercase();
        }
        Operand {
            words,
            span: span_in(self.text(), text),
            value: Value::Formula,
        }
    }

    /// An amount. A bare number takes the unit of its heading.
    pub(super) fn literal(&mut self, text: &'r str, heading: &Heading) -> Option<Operand> {
        let (mut words, mut amount) = (text.to_owned(), self.amount(text)?);
        if let Some(unit) = heading
            .unit
            .as_deref()
            .filter(|_| amount.unit == Unit::None)
        {
            let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
            words = match unit {
                "$" | "€" | "£" => format!("{sign}{unit}{digits}"),
                _ => format!("{text} {unit}"),
            };
            amount = self.amount(&words)?;
        }
        Some(Operand {
            words,
            span: span_in(self.text(), text),
            value: Value::Amount(amount),
        })
    }

    /// One value of a condition.
    fn value(&mut self, text: &'r str, heading: &Heading) -> Result<Operand, Flaw> {
        if let Some(operand) = self.standard(text, heading) {
            return Ok(operand);
        }
        let span = span_in(self.text(), text);
        let is_comparison = BEFORE_VALUE.iter().any(|it| after(text, it.0).is_some())
            && (text.contains(|it: char| it.is_ascii_digit())
                || !text.starts_with(char::is_uppercase));
        match self.name(text).filter(|_| !is_comparison) {
            Some(_) if text.contains(" and ") && !text.starts_with(is_quote) => Err(flaw(
                span,
                format!("`{text}` may be one name, or a list of two"),
                "put a name in quotes, and write a list with `or`",
            )),
            Some(name) => Ok(name),
            None => Err(flaw(
                span,
                match &heading.unit {
                    Some(unit) => format!("`{text}` is no value, comparison or range in `{unit}`"),
                    None => format!("`{text}` is no value, comparison or range"),
                },
                "write one as in `1,250.5`, `over $10` or `2 to 5 kg`, or put it in quotes if it is a name",
            )),
        }
    }

    /// A name, unless the words look more like a number that is misspelt.
    pub(super) fn name(&self, text: &'r str) -> Option<Operand> {
        let quoted = text
            .strip_prefix(is_quote)
            .and_then(|it| it.strip_suffix(is_quote));
        let is_code = text.chars().all(char::is_alphanumeric);
        let is_plain = (text.starts_with(char::is_alphabetic) || is_code)
            && !text.contains(|it| is_quote(it) || "$€£%<>=".contains(it));
        let name = quoted
            .or(is_plain.then_some(text))
            .filter(|it| !it.is_empty())?;
        let name = Vec::from_iter(name.split_whitespace())
            .join(" ")
            .replace("\\|", "|");
        Some(Operand {
            words: format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")),
            span: span_in(self.text(), text),
            value: Value::Name(name),
        })
    }
}

/// Gives an end of "2 to 5 kg" the unit that only the other spells.
fn share_unit(bare: &mut Operand, other: &Operand) {
    if let (Value::Amount(own), Some(other)) = (&mut bare.value, other.amount())
        && own.unit == Unit::None
        && !matches!(other.unit, Unit::None | Unit::Date)
    {
        (own.size, own.unit) = (&own.size * other.unit.one(), other.unit.clone());
        bare.words = own.unit.show(&own.size);
    }
}
