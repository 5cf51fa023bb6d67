//! Data that ships in the binary. An inner crate of acec: its API may change in any release.

pub mod constructs;
pub mod libraries;
pub mod measures;
pub mod messages;
pub mod prepositions;
pub mod time;
pub mod units;
pub mod vocabulary;

/// The licence of WordNet 3.0, which must appear on every copy of the built-in vocabulary.
pub const WORDNET_NOTICE: &str = include_str!("../data/wordnet/LICENSE");
