//! The source of a generator's decisions, and the values made from them.

use jiff::civil::date;

use crate::value::{MONTH, Number, SECOND, Value, sorted};

/// An endless sequence of decisions, in which 0 is always the simplest.
pub struct Choices(Source);

enum Source {
    Seeded(u64),
    Tape(std::vec::IntoIter<u32>),
}

/// Integers at which an evaluator is likely to change its representation.
const EDGES: [i128; 6] = [1 << 15, 1 << 29, 1 << 30, 1 << 31, 1 << 32, 1 << 63];
const AWKWARD_NAMES: [&str; 8] = ["", "Zoë", "a b", "9\" nail", "a\\b", "a\nb", "count", "1"];

impl Choices {
    pub fn seeded(seed: u64) -> Self {
        Self(Source::Seeded(seed))
    }

    /// Replays a tape and then gives 0, so that shrinking the tape shrinks what is generated.
    pub fn replaying(tape: Vec<u32>) -> Self {
        Self(Source::Tape(tape.into_iter()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        let fraction = match &mut self.0 {
            Source::Tape(tape) => u64::from(tape.next().unwrap_or(0)),
            // SplitMix64.
            Source::Seeded(state) => {
                *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
                let z = (*state ^ (*state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
                (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB) >> 32
            }
        };
        ((fraction * bound as u64) >> 32) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, last - self.below(last + 1));
        }
    }

    pub fn integer(&mut self, bound: usize) -> Value {
        Value::from(self.below(bound) as i64)
    }

    pub fn name(&mut self) -> &'static str {
        match self.one_in(4) {
            false => self.pick(&["a", "b", "c"]),
            true => self.pick(&AWKWARD_NAMES),
        }
    }

    pub fn number(&mut self) -> Number {
        let small = Number::from(self.below(4));
        let magnitude = match self.below(4) {
            0 | 1 => small,
            2 => small / Number::from(self.pick(&[2, 3, 8, 100])),
            _ => Number::from(self.pick(&EDGES) - 2) + small,
        };
        if self.one_in(3) {
            -magnitude
        } else {
            magnitude
        }
    }

    /// A value of any kind, nested at most `depth` deep.
    pub fn value(&mut self, depth: usize) -> Value {
        let members = |choices: &mut Self| -> Vec<Value> {
            let count = choices.below(4);
            (0..count).map(|_| choices.value(depth - 1)).collect()
        };
        match self.below(if depth == 0 { 7 } else { 11 }) {
            0 | 1 => Value::Number(self.number()),
            2 => Value::symbol(self.name()),
            3 => Value::Text(self.name().into()),
            4 | 5 => {
                let (unit, scale) = self.pick(&[("g", 1), (SECOND, 86_400), (MONTH, 1)]);
                Value::Quantity {
                    amount: Number::from(self.below(5)) * Number::from(scale) / Number::from(2),
                    unit: unit.into(),
                }
            }
            6 => Value::Date(self.pick(&[date(2031, 1, 31), date(2032, 2, 29), date(2031, 3, 1)])),
            7 => Value::List(members(self).into()),
            8 => Value::Set(sorted(&members(self))),
            9 => Value::Group(sorted(&members(self))),
            _ => Value::Unnamed {
                maker: self.name().into(),
                arguments: members(self).into(),
            },
        }
    }
}
