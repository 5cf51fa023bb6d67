//! [`proptest`] strategies for ACE texts and DRSs. Each gives text, so no type of acec's is needed.
//!
//! ```
//! use acec_gates::english;
//! use proptest::test_runner::TestRunner;
//!
//! let ends_well = |it: english::AceText| {
//!     assert!(it.text.ends_with(['.', '?']));
//!     Ok(())
//! };
//! TestRunner::deterministic().run(&english::ace_texts(), ends_well).unwrap();
//! ```

mod drs;
mod text;

pub use drs::drs_notations;
pub use text::{AceText, ace_texts};
