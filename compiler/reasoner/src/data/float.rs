//! The decimal number that a binary float stands for.

/// A spreadsheet keeps, and shows, this many significant digits.
pub(super) const DIGITS: usize = 15;
/// Below this, a float holds every whole number.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// A finite float in digits. Past the 15th, a computed one has only the noise of binary fractions.
pub(super) fn decimal(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < EXACT_BELOW {
        return (number as i64).to_string();
    }
    let rounded = format!("{number:.*e}", DIGITS - 1).parse().ok();
    (rounded.filter(|it: &f64| it.is_finite()).unwrap_or(number)).to_string()
}

#[test]
fn noise_goes_and_whole_numbers_stay() {
    for (number, wanted) in [
        (1.1 + 2.2, "3.3"),
        (-0.0, "0"),
        (1e-7, "0.0000001"),
        (1_234_567_890_123_457.0, "1234567890123457"),
        (1.234_567_890_123_450_1e17, "123456789012345000"),
    ] {
        assert_eq!(decimal(number), wanted);
    }
}
