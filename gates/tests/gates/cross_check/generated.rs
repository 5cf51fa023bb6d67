//! Generated programs.

use acec_engine::testing::{Choices, Shape, random_program};

use super::section::Case;

/// Enough rows for the engine's bitmaps, deep recursions and threads.
const LARGE: [Shape; 2] = [
    Shape {
        domain: 600,
        rows: 1200,
        connected: true,
    },
    Shape {
        domain: 70,
        rows: 500,
        connected: true,
    },
];

fn case(size: &str, seed: u64, shape: Shape) -> Case {
    Case {
        name: format!("{size} program {seed}"),
        program: Ok(random_program(&mut Choices::seeded(seed), shape)),
    }
}

pub fn small(count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(|seed| case("small", seed, Shape::SMALL))
}

pub fn large(count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(|seed| case("large", seed, LARGE[seed as usize % LARGE.len()]))
}
