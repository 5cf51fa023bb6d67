//! How names, strings, numbers and built-ins are spelt. The reader and the printer share it.

use std::fmt::{self, Write};

use dashu::base::{Signed, UnsignedAbs};
use dashu::integer::UBig;

use crate::value::{
    AggregateKind, Calendar, Comparison, Fraction, Function, Number, Test, TextTest,
};

pub(super) const COMPARISONS: &[(&str, Comparison)] = &[
    ("=", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
];

pub(super) const AGGREGATES: &[(&str, AggregateKind)] = &[
    ("count", AggregateKind::Count),
    ("sum", AggregateKind::Sum),
    ("min", AggregateKind::Min),
    ("max", AggregateKind::Max),
];

pub(super) const TESTS: &[(&str, Test)] = &[
    ("@is_named", Test::Named),
    ("@is_symbol", Test::Symbol),
    ("@is_group", Test::Group),
    ("@is_ordered", Test::Ordered),
];

pub(super) const TEXT_TESTS: &[(&str, TextTest)] = &[
    ("@starts_with", TextTest::StartsWith),
    ("@ends_with", TextTest::EndsWith),
    ("@contains", TextTest::Contains),
    ("@matches", TextTest::Matches),
    ("@in_network", TextTest::InNetwork),
];

/// All but `Function::Unnamed`, whose maker is written as its first argument.
pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("+", Function::Add),
    ("-", Function::Subtract),
    ("*", Function::Multiply),
    ("/", Function::Quotient),
    ("%", Function::Remainder),
    ("@divide", Function::Divide),
    ("@power", Function::Power),
    ("@concatenate", Function::Concatenate),
    ("@round", Function::Round),
    ("@round_up", Function::RoundUp),
    ("@round_down", Function::RoundDown),
    ("@list", Function::List),
    ("@set", Function::Set),
    ("@group", Function::Group),
    ("@date_number", Function::Calendar(Calendar::Number)),
    ("@date_name", Function::Calendar(Calendar::Name)),
    ("@first_day", Function::Calendar(Calendar::FirstDay)),
    ("@last_day", Function::Calendar(Calendar::LastDay)),
    ("@time_of_day", Function::Calendar(Calendar::TimeOfDay)),
    ("@years_between", Function::Calendar(Calendar::Years)),
    ("@months_between", Function::Calendar(Calendar::Months)),
    ("@weeks_between", Function::Calendar(Calendar::Weeks)),
    ("@weekdays_between", Function::Calendar(Calendar::Weekdays)),
    ("@periods_in", Function::Calendar(Calendar::Periods)),
];

/// Words that name a variable or relation only in backquotes.
const RESERVED: &[&str] = &[
    "_", "count", "sum", "min", "max", "mean", "true", "false", "nil", "bnot", "lnot", "band",
    "bor", "bxor", "bshl", "bshr", "bshru", "land", "lor", "lxor",
];

const ESCAPES: &[(char, char)] = &[
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('a', '\u{7}'),
    ('b', '\u{8}'),
    ('v', '\u{B}'),
    ('f', '\u{C}'),
];

pub(super) fn meaning<T: Clone>(table: &[(&str, T)], spelling: &str) -> Option<T> {
    let entry = table.iter().find(|entry| entry.0 == spelling);
    entry.map(|entry| entry.1.clone())
}

pub(super) fn spelling<T: PartialEq>(table: &[(&'static str, T)], meaning: &T) -> &'static str {
    let entry = table.iter().find(|entry| entry.1 == *meaning);
    entry.expect("the table is complete").0
}

/// Displays the name of a relation or variable, in backquotes unless it is a plain word.
pub struct Name<'a>(pub &'a str);

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_plain = self.0.starts_with(|c: char| !c.is_ascii_digit())
            && self.0.chars().all(is_letter)
            && !RESERVED.contains(&self.0);
        match is_plain {
            true => out.write_str(self.0),
            false => Quoted('`', self.0).fmt(out),
        }
    }
}

/// Displays a text between two of a quote mark.
pub(super) struct Quoted<'a>(pub char, pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self(mark, text) = *self;
        out.write_char(mark)?;
        for c in text.chars() {
            match ESCAPES.iter().find(|escape| escape.1 == c) {
                Some((letter, _)) => write!(out, "\\{letter}")?,
                None if c == mark || c == '\\' => write!(out, "\\{c}")?,
                None if c.is_control() => write!(out, "{}", c.escape_unicode())?,
                None => out.write_char(c)?,
            }
        }
        out.write_char(mark)
    }
}

/// Decodes a quoted token, or gives the offset of an escape that means nothing.
pub(super) fn unquote(token: &str) -> Result<String, usize> {
    let mut rest = &token[1..token.len() - 1];
    let mut text = String::new();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (c, after) = unescape(escaped).ok_or(token.len() - escaped.len() - 2)?;
        text.push_str(plain);
        text.push(c);
        rest = after;
    }
    Ok(text + rest)
}

fn unescape(escaped: &str) -> Option<(char, &str)> {
    if let Some(braced) = escaped.strip_prefix("u{") {
        let (digits, rest) = braced.split_once('}')?;
        return Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest));
    }
    let mut rest = escaped.chars();
    let c = match rest.next()? {
        c @ ('"' | '\'' | '`' | '\\') => c,
        letter => ESCAPES.iter().find(|escape| escape.0 == letter)?.1,
    };
    Some((c, rest.as_str()))
}

/// The number in decimal notation, if that is exact.
pub fn decimal(number: &Number) -> Option<String> {
    if let Some(hundredths) = Fraction::of(number).and_then(|it| it.in_parts(100)) {
        let (whole, rest) = (
            hundredths.unsigned_abs() / 100,
            hundredths.unsigned_abs() % 100,
        );
        let mut text = String::with_capacity(24);
        text.extend((hundredths < 0).then_some('-'));
        text.push_str(itoa::Buffer::new().format(whole));
        let digit = |it: u64| char::from(b'0' + it as u8);
        text.extend(
            (rest > 0)
                .then_some(['.', digit(rest / 10)])
                .into_iter()
                .flatten(),
        );
        text.extend((rest % 10 > 0).then_some(digit(rest % 10)));
        return Some(text);
    }
    if number.is_int() {
        return Some(number.numerator().to_string());
    }
    let mut rest = number.denominator().clone();
    let places = (rest.remove(&UBig::from(2u8))?).max(rest.remove(&UBig::from(5u8))?);
    if !rest.is_one() {
        return None;
    }
    let scaled = number.numerator().unsigned_abs() * UBig::from(10u8).pow(places);
    let digits = (scaled / number.denominator()).to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if number.is_negative() { "-" } else { "" };
    Some(format!("{sign}{whole}.{fraction}"))
}

/// Reads `12`, `-2.5` or `1/3`.
pub fn read_number(text: &str) -> Option<Number> {
    let natural = |digits: &str| {
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
        is_plain.then(|| digits.parse::<UBig>().ok()).flatten()
    };
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let magnitude = if let Some((above, below)) = unsigned.split_once('/') {
        let below = natural(below).filter(|below| !below.is_zero())?;
        Number::from_parts(natural(above)?.into(), below)
    } else if let Some((whole, fraction)) = unsigned.split_once('.') {
        let scale = UBig::from(10u8).pow(fraction.len());
        let scaled = natural(whole)? * &scale + natural(fraction)?;
        Number::from_parts(scaled.into(), scale)
    } else {
        natural(unsigned)?.into()
    };
    let is_negative = unsigned.len() < text.len();
    Some(if is_negative { -magnitude } else { magnitude })
}
