//! Generated programs.

use acec_engine::testing::{Choices, Shape, random_program};

use super::case::{Case, Limit};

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

fn case(size: &str, seed: u64, shape: Shape) -> Result<Case, Limit> {
    let program = random_program(&mut Choices::seeded(seed), shape);
    let threads = 1 + seed as usize % 3;
    Case::new(format!("{size} program {seed}"), program, threads)
}

pub fn small(seed: u64) -> Result<Case, Limit> {
    case("small", seed, Shape::SMALL)
}

pub fn large(seed: u64) -> Result<Case, Limit> {
    case("large", seed, LARGE[seed as usize % LARGE.len()])
}
