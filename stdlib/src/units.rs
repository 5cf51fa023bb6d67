//! The units of length, mass, volume and time. Any other unit is a dimension of its own.

/// A unit as an exact multiple of its dimension's base unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub base: &'static str,
    pub numerator: u64,
    pub denominator: u64,
}

/// The unit of a time of day, which counts the seconds since midnight. No word is spelt so.
pub const CLOCK: &str = "hh:mm";

/// The spellings of a unit, then its base, numerator and denominator.
type Row = (&'static [&'static str], &'static str, u64, u64);

/// The imperial lengths and masses are the international ones of 1959. Months and years have no
/// fixed length in seconds, so they are a dimension apart.
#[rustfmt::skip]
const UNITS: &[Row] = &[
    (&["mm", "millimetre", "millimeter"], "m", 1, 1000),
    (&["cm", "centimetre", "centimeter"], "m", 1, 100),
    (&["dm", "decimetre", "decimeter"], "m", 1, 10),
    (&["m", "metre", "meter"], "m", 1, 1),
    (&["km", "kilometre", "kilometer"], "m", 1000, 1),
    (&["inch", "inches"], "m", 254, 10_000),
    (&["ft", "foot", "feet"], "m", 3048, 10_000),
    (&["yd", "yard"], "m", 9144, 10_000),
    (&["mi", "mile"], "m", 1_609_344, 1000),
    (&["mg", "milligram"], "kg", 1, 1_000_000),
    (&["g", "gram"], "kg", 1, 1000),
    (&["kg", "kilogram"], "kg", 1, 1),
    (&["t", "tonne"], "kg", 1000, 1),
    (&["oz", "ounce"], "kg", 45_359_237, 1_600_000_000),
    (&["lb", "lbs"], "kg", 45_359_237, 100_000_000),
    (&["ml", "mL", "millilitre", "milliliter"], "l", 1, 1000),
    (&["cl", "centilitre", "centiliter"], "l", 1, 100),
    (&["dl", "decilitre", "deciliter"], "l", 1, 10),
    (&["l", "L", "litre", "liter"], "l", 1, 1),
    (&["hl", "hectolitre", "hectoliter"], "l", 100, 1),
    (&["ms", "millisecond"], "s", 1, 1000),
    (&["s", "sec", "second"], "s", 1, 1),
    (&["min", "minute"], "s", 60, 1),
    (&["h", "hr", "hour"], "s", 3600, 1),
    (&[CLOCK], "s", 1, 1),
    (&["day"], "s", 86_400, 1),
    (&["week"], "s", 604_800, 1),
    (&["month"], "month", 1, 1),
    (&["year"], "month", 12, 1),
];

/// The unit with this symbol or name, in the singular or the plural.
pub fn find(spelling: &str) -> Option<Unit> {
    let row = |spelling: &str| UNITS.iter().find(|row| row.0.contains(&spelling));
    // Symbols take no plural: `ts` and `gs` are not tonnes and grams.
    let singular = spelling.strip_suffix('s').filter(|stem| stem.len() > 2);
    let &(_, base, numerator, denominator) = row(spelling).or_else(|| row(singular?))?;
    Some(Unit {
        base,
        numerator,
        denominator,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_take_a_plural_and_symbols_do_not() {
        assert_eq!(find("hours"), find("h"));
        assert_eq!(find("ms").map(|unit| unit.base), Some("s"));
        assert_eq!(find("ts"), None);
    }

    #[test]
    fn each_base_is_one_of_itself() {
        for &(_, base, ..) in UNITS {
            let unit = find(base).unwrap();
            assert_eq!((unit.base, unit.numerator, unit.denominator), (base, 1, 1));
        }
    }
}
