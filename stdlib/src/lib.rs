//! Data that ships in the binary. An inner crate of acec: its API may change in any release.

pub mod constructs;
pub mod libraries;
pub mod messages;
pub mod prepositions;
pub mod units;
pub mod vocabulary;
