//! A sketch of how some names use capitals. It spares most tables a search for names that differ
//! only in case: two such names start alike, and use capitals in two ways.

const LOWER: u8 = 1;
const UPPER: u8 = 2;
const TITLE: u8 = 4;
/// Any other use of capitals. It has two bits, since two names of this kind may differ in case.
const MIXED: u8 = 8 | 16;

/// The ways of using capitals, by a name's initial and by whether it ends in a digit.
#[derive(Clone, Debug, Default)]
pub struct Cases([[u8; 32]; 2]);

impl Cases {
    pub fn note(&mut self, name: &str) {
        self.0[ending(name)][initial(name)] |= way(name);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let pairs = self
            .0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened());
        pairs.for_each(|(own, theirs)| *own |= theirs);
    }

    /// Whether a name here may differ only in case from one there.
    pub fn may_differ_from(&self, other: &Self) -> bool {
        let mut pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        pairs.any(|(own, theirs)| *own != 0 && *theirs != 0 && (own | theirs).count_ones() > 1)
    }

    /// Whether a name here may be this one, in any case.
    pub fn may_have(&self, name: &str) -> bool {
        self.0[ending(name)][initial(name)] != 0
    }

    /// Whether a name here may be one letter from this one.
    pub fn may_be_near(&self, name: &str) -> bool {
        self.0[ending(name)] != [0; 32]
    }

    /// Whether two words use capitals in the same way.
    pub fn agree(a: &str, b: &str) -> bool {
        way(a) == way(b)
    }
}

fn ending(name: &str) -> usize {
    usize::from(name.as_bytes().last().is_some_and(u8::is_ascii_digit))
}

fn initial(name: &str) -> usize {
    let first = name.as_bytes().first().filter(|it| it.is_ascii());
    first.map_or(0, |it| usize::from(it & 31))
}

fn way(name: &str) -> u8 {
    let (mut ways, mut starts_word) = (LOWER | UPPER | TITLE, true);
    let mut note = |is_lower: bool, is_upper: bool, is_break: bool| {
        ways &= match (is_lower, is_upper, starts_word) {
            (true, _, true) => LOWER,
            (true, _, false) => LOWER | TITLE,
            (_, true, true) => UPPER | TITLE,
            (_, true, false) => UPPER,
            (false, false, _) => ways,
        };
        starts_word = is_break;
    };
    for c in name.chars() {
        note(c.is_lowercase(), c.is_uppercase(), matches!(c, ' ' | '-'));
    }
    // `D12` is in capitals and in title case. It counts as the first way that fits it.
    match ways {
        0 => MIXED,
        _ => ways & ways.wrapping_neg(),
    }
}
