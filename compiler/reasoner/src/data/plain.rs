//! The spellings that most cells have, which mean the same under every convention.
//!
//! Invariant: a cell that is plain here has the value that `Spelling::of` would give it.

use jiff::civil::Date;

/// So many digits always fit in a machine word.
const MAX_DIGITS: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plain<'a> {
    /// A name such as `Order-17`: one word from a letter to a digit, with no mark of a list in it.
    Identifier(&'a str),
    /// `-12.50` is -1250 with 2 places.
    Decimal { digits: i64, places: u32 },
    /// `2031-03-10`
    Date(Date),
}

impl<'a> Plain<'a> {
    #[inline]
    pub(super) fn of(text: &'a str) -> Option<Self> {
        match text.as_bytes().first()? {
            b'0'..=b'9' | b'-' => Self::decimal(text).or_else(|| Self::date(text)),
            _ => is_identifier(text).then_some(Self::Identifier(text)),
        }
    }

    #[inline]
    pub(super) fn decimal(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
        if unsigned.len() > MAX_DIGITS {
            return None;
        }
        let (mut digits, mut whole) = (0_i64, unsigned.len());
        for (at, &byte) in unsigned.iter().enumerate() {
            match byte {
                b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
                b'.' if whole == unsigned.len() && at + 1 < whole => whole = at,
                _ => return None,
            }
        }
        let places = unsigned.len().saturating_sub(whole + 1) as u32;
        // `007` is a name, and `1.250` may be a thousand and more.
        let is_clear = match unsigned.first()? {
            b'0' => whole == 1,
            _ => whole > 0 && (places != 3 || whole > 3),
        };
        let digits = if unsigned.len() < text.len() {
            -digits
        } else {
            digits
        };
        is_clear.then_some(Self::Decimal { digits, places })
    }

    #[inline]
    pub(super) fn date(text: &str) -> Option<Self> {
        let &[a, b, c, d, b'-', e, f, b'-', g, h] = text.as_bytes() else {
            return None;
        };
        let digits = [a, b, c, d, e, f, g, h].map(|it| it.wrapping_sub(b'0'));
        if digits.iter().any(|&it| it > 9) {
            return None;
        }
        let pair = |at: usize| (digits[at] * 10 + digits[at + 1]) as i8;
        let year = i16::from(pair(0)) * 100 + i16::from(pair(2));
        Date::new(year, pair(4), pair(6)).ok().map(Self::Date)
    }
}

fn is_identifier(text: &str) -> bool {
    let is_inner =
        |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.' | b'/');
    matches!(text.as_bytes(), [first, .., last] if first.is_ascii_alphabetic() && last.is_ascii_digit())
        && text.bytes().fold(true, |all, it| all & is_inner(it))
        // `Mar-14-2031` is a date, and `Market7` is none.
        && (text.bytes().all(|it| it.is_ascii_alphanumeric()) || !super::date::starts_with_month(text))
}

#[cfg(test)]
mod tests {
    use acec_engine::Number;
    use proptest::prelude::*;
    use proptest::test_runner::{RngSeed, TestRunner};

    use super::super::cells::Spelling;
    use super::super::conventions::{DateOrder, DecimalMark};
    use super::super::date::Order;
    use super::super::number::Marks;
    use super::super::rows::Cell;
    use super::*;

    #[test]
    fn a_plain_cell_has_the_value_of_its_spelling() {
        let texts = prop_oneof![
            "-?[0-9]{0,5}\\.?[0-9]{0,4}",
            "-?[0-9]{15,19}(\\.[0-9])?",
            "[0-9]{4}-[01][0-9]-[0-3][0-9]",
            "(Mar|May|Mon|A|USD|e)[-./_]?[0-9]{1,2}[-./]?(2031|31)?",
        ];
        let config = ProptestConfig {
            cases: 4000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let check = |text: String| {
            match (Plain::of(&text), Spelling::of(Cell::Text(&text))) {
                (None, _) | (Some(Plain::Identifier(_)), Spelling::Name(_)) => {}
                (Some(Plain::Decimal { digits, places }), Spelling::Numeral(numeral)) => {
                    let value = Number::from(digits) / Number::from(10_i64.pow(places));
                    let marks = [Marks::None, Marks::Show(DecimalMark::Point)];
                    assert_eq!(numeral.marks, marks[usize::from(places > 0)]);
                    assert_eq!(
                        (numeral.value(DecimalMark::Comma), numeral.unit),
                        (value, None)
                    );
                }
                (Some(Plain::Date(date)), Spelling::Date(written)) => {
                    assert_eq!(written.order, Order::Plain);
                    assert_eq!(written.value(DateOrder::MonthFirst), Some(date));
                }
                (plain, _) => panic!("`{text}` is no {plain:?}"),
            }
            Ok(())
        };
        TestRunner::new(config).run(&texts, check).unwrap();
    }
}
