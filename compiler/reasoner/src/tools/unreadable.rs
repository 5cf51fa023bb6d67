//! The reasons that the conformance corpus knows for refusing a compiled program.

use crate::compiled::{self, Fault};

/// Why a text is no compiled program, or `None` if it is one.
pub fn why_unreadable(text: &str) -> Option<&'static str> {
    Some(match compiled::read(text).err()? {
        Fault::Foreign => "foreign",
        Fault::TooNew(_) => "too-new",
        Fault::Malformed(_) => "malformed",
        Fault::BadBlock => "bad-block",
    })
}
