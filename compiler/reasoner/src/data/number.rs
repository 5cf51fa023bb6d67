//! Numbers, percentages and amounts as tables spell them.

use acec_engine::Number;
use dashu::integer::{IBig, UBig};

use super::conventions::DecimalMark;

/// Beyond any float, and small enough that a cell cannot fill the memory.
const MAX_EXPONENT: i32 = 400;
const MAX_DIGITS: usize = acec_drs::Number::MAX_DIGITS;
/// `+41441234567` is a telephone number.
const TELEPHONE_DIGITS: usize = 8;
const CURRENCIES: [(&str, &str); 4] = [("US$", "USD"), ("$", "USD"), ("€", "EUR"), ("£", "GBP")];
const LEADING_CODES: [&str; 32] = [
    "AED", "ARS", "AUD", "BGN", "BRL", "CAD", "CHF", "CLP", "CNY", "CZK", "DKK", "EGP", "HKD",
    "HUF", "IDR", "ILS", "INR", "ISK", "JPY", "KES", "KRW", "MXN", "MYR", "NGN", "NOK", "NZD",
    "PLN", "SEK", "SGD", "THB", "TWD", "ZAR",
];

/// A cell with the shape of a number. Its value may still depend on the decimal mark.
#[derive(Clone, Copy)]
pub(super) struct Numeral<'a> {
    is_negative: bool,
    /// With the marks between them.
    digits: &'a str,
    exponent: i32,
    /// A currency code, or whatever word follows the number.
    pub unit: Option<&'a str>,
    pub marks: Marks,
}

/// What a numeral's points and commas show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marks {
    None,
    Show(DecimalMark),
    /// `1,234`: this character is a decimal mark, or else separates thousands.
    Ambiguous(DecimalMark),
}

impl<'a> Numeral<'a> {
    pub fn scan(cell: &'a str) -> Option<Self> {
        Self::signed(cell).or_else(|| Self::accounting(cell))
    }

    /// `$ (12.50)` and `$ -`: an accounting format sets the currency apart, and has a dash for zero.
    fn accounting(cell: &'a str) -> Option<Self> {
        let (code, rest) = match split_currency(cell) {
            (Some(code), rest) => (code, rest),
            _ => (CURRENCIES.iter())
                .find_map(|it| Some((it.1, cell.strip_suffix(it.0)?.trim_end())))?,
        };
        let numeral = match rest {
            "-" | "–" | "—" => Self::signed("0"),
            _ if rest.starts_with('(') && !rest.contains('%') => Self::signed(rest),
            _ => None,
        };
        let unit = Some(code);
        numeral
            .filter(|it| it.unit.is_none())
            .map(|it| Self { unit, ..it })
    }

    fn signed(cell: &'a str) -> Option<Self> {
        // Accountants put a negative amount in brackets.
        let bracketed = cell
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        let (outer_sign, rest) = match cell.strip_suffix('-') {
            // Ledgers put the sign last.
            Some(rest) => (Some('-'), rest),
            None => split_sign(bracketed.unwrap_or(cell).trim()),
        };
        let (currency, rest) = split_currency(rest);
        let (inner_sign, rest) = if outer_sign.is_none() {
            split_sign(rest)
        } else {
            (None, rest)
        };
        let length = rest.find(|c| !matches!(c, '0'..='9' | '.' | ',' | ' ' | '\'' | '’'));
        let digits = rest[..length.unwrap_or(rest.len())].trim_end();
        let marks = marks(digits).filter(|_| digits.len() <= MAX_DIGITS)?;
        let (exponent, rest) = split_exponent(&rest[digits.len()..], marks != Marks::None)?;
        let symbol = CURRENCIES
            .iter()
            .find(|(symbol, _)| *symbol == rest.trim_start());
        let (exponent, unit) = match (currency, rest.trim_start(), symbol) {
            (_, "", _) => (exponent, currency),
            (None, "%", _) => (exponent - 2, None),
            (None, _, Some(&(_, code))) => (exponent, Some(code)),
            (None, word, None) if rest.starts_with(' ') => (exponent, Some(word)),
            _ => return None,
        };
        let sign = outer_sign.or(inner_sign);
        let is_bare = marks == Marks::None && unit.is_none() && exponent == 0;
        let is_telephone = sign == Some('+') && digits.len() >= TELEPHONE_DIGITS;
        if (is_bare && is_telephone) || (bracketed.is_some() && sign.is_some()) {
            return None;
        }
        let is_negative = bracketed.is_some() || sign == Some('-');
        Some(Self {
            is_negative,
            digits,
            exponent,
            unit,
            marks,
        })
    }

    /// A number as JSON spells it, whose point is always the decimal mark, with any `%` or unit.
    pub fn typed(cell: &'a str) -> Option<Self> {
        let (cell, shift, unit) = match (cell.strip_suffix('%'), cell.split_once(' ')) {
            (Some(number), _) => (number, 2, None),
            (_, Some((number, unit))) if is_unit(unit) => (number, 0, Some(unit)),
            _ => (cell, 0, None),
        };
        let (sign, rest) = split_sign(cell);
        let (digits, rest) = rest.split_at(rest.find(['e', 'E']).unwrap_or(rest.len()));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
        let (exponent, rest) = split_exponent(rest, true)?;
        let is_plain = is_digits(whole) && is_digits(fraction) && rest.is_empty();
        (is_plain && digits.len() <= MAX_DIGITS).then_some(Self {
            is_negative: sign == Some('-'),
            digits,
            exponent: exponent - shift,
            unit,
            marks: Marks::Show(DecimalMark::Point),
        })
    }

    /// The value, with `mark` as the decimal mark unless the numeral shows its own.
    pub fn value(&self, mark: DecimalMark) -> Number {
        let mark = match self.marks {
            Marks::Show(own) => own,
            Marks::None | Marks::Ambiguous(_) => mark,
        };
        let fraction = self
            .digits
            .split_once(mark.character())
            .map_or("", |(_, after)| after);
        let digits = self.digits.bytes().filter(u8::is_ascii_digit);
        let magnitude = match self.digits.len() {
            ..20 => UBig::from(digits.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'))),
            _ => (String::from_iter(digits.map(char::from)).parse()).expect("they are digits"),
        };
        let numerator = if self.is_negative {
            -IBig::from(magnitude)
        } else {
            magnitude.into()
        };
        let exponent = i64::from(self.exponent) - fraction.len() as i64;
        let scale = UBig::from(10u8).pow(exponent.unsigned_abs() as usize);
        if exponent < 0 {
            Number::from_parts(numerator, scale)
        } else {
            Number::from(numerator * scale)
        }
    }
}

impl DecimalMark {
    fn character(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

pub(super) fn currency_of(symbol: &str) -> Option<&'static str> {
    CURRENCIES.iter().find(|it| it.0 == symbol).map(|it| it.1)
}

pub(super) fn is_currency_code(word: &str) -> bool {
    word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Whether a code is that of a currency so well known that it may stand before its number.
#[cfg(feature = "xlsx")]
pub(super) fn is_known_currency(code: &str) -> bool {
    LEADING_CODES.contains(&code) || CURRENCIES.iter().any(|it| it.1 == code)
}

pub(super) fn is_unit(word: &str) -> bool {
    is_currency_code(word) || acec_stdlib::units::find(word).is_some()
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn split_sign(text: &str) -> (Option<char>, &str) {
    match (text.strip_prefix(['-', '−']), text.strip_prefix('+')) {
        (Some(rest), _) => (Some('-'), rest),
        (_, Some(rest)) => (Some('+'), rest),
        _ => (None, text),
    }
}

/// Only the code of a well-known currency may lead: `ISO 9001` and `PHP 8` are no amounts.
fn split_currency(text: &str) -> (Option<&'static str>, &str) {
    let found = CURRENCIES.iter().find_map(|&(symbol, code)| {
        let rest = text
            .strip_prefix(symbol)
            .or_else(|| text.strip_prefix(code)?.strip_prefix(' '))?;
        Some((Some(code), rest.trim_start()))
    });
    let coded = || {
        let rest = text.get(3..)?.strip_prefix(' ')?;
        let code = LEADING_CODES.iter().find(|it| text.starts_with(**it))?;
        Some((Some(*code), rest.trim_start()))
    };
    found.or_else(coded).unwrap_or((None, text))
}

/// `1.5e3` and `1e+3` are numbers, but `1e3` may as well be a code.
fn split_exponent(text: &str, is_number: bool) -> Option<(i32, &str)> {
    let Some(power) = text.strip_prefix(['e', 'E']) else {
        return Some((0, text));
    };
    let exponent: i32 = power.parse().ok()?;
    let is_clear = is_number || power.starts_with(['+', '-']);
    (is_clear && (-MAX_EXPONENT..=MAX_EXPONENT).contains(&exponent)).then_some((exponent, ""))
}

/// `None` if the digits are no number under either mark.
fn marks(digits: &str) -> Option<Marks> {
    let fits = |mark: DecimalMark| {
        let (whole, fraction) = digits.split_once(mark.character()).unwrap_or((digits, "0"));
        let is_bare_fraction = whole.is_empty() && !digits.is_empty();
        is_digits(fraction) && (is_bare_fraction || is_whole(whole, mark.other().character()))
    };
    match (fits(DecimalMark::Point), fits(DecimalMark::Comma)) {
        (false, false) => None,
        (true, false) => Some(Marks::Show(DecimalMark::Point)),
        (false, true) if digits.parse::<std::net::Ipv4Addr>().is_ok() => None,
        (false, true) => Some(Marks::Show(DecimalMark::Comma)),
        (true, true) if digits.contains('.') => Some(Marks::Ambiguous(DecimalMark::Point)),
        (true, true) if digits.contains(',') => Some(Marks::Ambiguous(DecimalMark::Comma)),
        (true, true) => Some(Marks::None),
    }
}

/// Digits with no leading zero, in one run or in groups of three (or, as in India, of two).
fn is_whole(digits: &str, separator: char) -> bool {
    if digits.starts_with('0') {
        return digits == "0";
    }
    let Some(found) = digits.chars().find(|c| !c.is_ascii_digit()) else {
        return !digits.is_empty();
    };
    let mut groups = digits.split(found);
    let (first, last) = (
        groups.next().unwrap_or_default(),
        groups.next_back().unwrap_or_default(),
    );
    let is_middle = |group: &str| group.len() == 3 || (group.len() == 2 && found == ',');
    (found == separator || matches!(found, ' ' | '\'' | '’'))
        && digits.split(found).all(is_digits)
        && first.len() <= 3
        && last.len() == 3
        && groups.all(is_middle)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cell: &str) -> Option<String> {
        let numeral = Numeral::scan(cell)?;
        assert!(!matches!(numeral.marks, Marks::Ambiguous(_)), "{cell}");
        let value = numeral.value(DecimalMark::Point);
        Some(
            numeral
                .unit
                .map_or(value.to_string(), |unit| format!("{value} {unit}")),
        )
    }

    #[test]
    fn numbers_are_read_in_each_spelling() {
        for (cells, value) in [
            (
                &[
                    "1234.5",
                    "1,234.50",
                    "1.234,5",
                    "1 234,5",
                    "1'234.5",
                    "+1234,5",
                    "1.2345E+3",
                ][..],
                "2469/2",
            ),
            (
                &[
                    "-1234567",
                    "−1,234,567",
                    "(1.234.567)",
                    "-12,34,567",
                    "1234567-",
                ],
                "-1234567",
            ),
            (&["15%", "15 %", "0.150", ".15", "0,15"], "3/20"),
            (
                &["-$3", "$-3", "($3.00)", "-3 USD", "USD -3", "-3 $"],
                "-3 USD",
            ),
            (
                &["$ (12.50)", "$(12.50)", "(12.50) $", "USD (12.50)"],
                "-25/2 USD",
            ),
            (&["€ -", "€-", "- €"], "0 EUR"),
            (&["€1.250,50", "1250,5 €"], "2501/2 EUR"),
        ] {
            for cell in cells {
                assert_eq!(read(cell).as_deref(), Some(value), "{cell}");
            }
        }
    }

    #[test]
    fn identifiers_are_no_numbers() {
        for cell in [
            "007",
            "00.5",
            "1.2.3",
            "192.168.100.200",
            "1E5",
            "12ab",
            "+41441234567",
            "ISO 9001",
            "12 34",
            "-",
            "$",
            "1e+999",
        ] {
            assert_eq!(read(cell), None, "{cell}");
        }
    }

    #[test]
    fn a_number_is_exact_at_any_length_up_to_the_limit() {
        for length in [19, 20, 1000] {
            let nines = "9".repeat(length);
            assert_eq!(read(&nines), Some(nines));
        }
        let longest = "9".repeat(MAX_DIGITS);
        assert!(Numeral::scan(&longest).is_some() && Numeral::typed(&longest).is_some());
        let longer = longest + "9";
        assert!(Numeral::scan(&longer).is_none() && Numeral::typed(&longer).is_none());
    }

    #[test]
    fn three_digits_after_one_mark_are_ambiguous() {
        let numeral = Numeral::scan("1,250").unwrap();
        assert_eq!(numeral.marks, Marks::Ambiguous(DecimalMark::Comma));
        assert_eq!(numeral.value(DecimalMark::Point).to_string(), "1250");
        assert_eq!(numeral.value(DecimalMark::Comma).to_string(), "5/4");
    }
}
