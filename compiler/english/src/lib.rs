//! ACE to DRS and back. An inner crate of acec: its API may change in any release.

mod lexicon;
mod reading;

pub use lexicon::{Entry, Gender, Kind, Lexicon, WordClass};
pub use reading::{Options, Reading};
