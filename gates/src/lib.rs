//! The testing kit of acec.

// For acec's own gates and benches. It speaks of inner types, so it is no part of the stable kit.
#[doc(hidden)]
pub mod ape;
pub mod datalog;
