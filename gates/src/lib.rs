//! The testing kit of acec: the generators and checks that its own tests use.

// For acec's own gates and benches. It speaks of inner types, so it is no part of the stable kit.
#[doc(hidden)]
pub mod ape;
mod codec;
pub mod conformance;
pub mod datalog;
pub mod english;
pub mod provider;

pub use codec::{CodecFault, check_codec};
