//! ACE to DRS and back. An inner crate of acec: its API may change in any release.

mod lexicon;
mod reading;
mod verbalise;

pub use lexicon::{Entry, Gender, Kind, Lexicon, WordClass};
pub use reading::{Options, Reading};
pub use verbalise::{verbalise, verbalise_denial};
