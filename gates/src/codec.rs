//! The law of a printer and its reader.

use std::fmt::{self, Debug, Display};

/// How a printer and its reader disagree about one value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodecFault {
    /// The reader refused what the printer wrote.
    Unreadable { printed: String, reason: String },
    /// The reader gave another value.
    Changed { printed: String, read: String },
    /// The value came back equal, but prints differently.
    Unstable { printed: String, reprinted: String },
}

impl Display for CodecFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { printed, reason } => {
                write!(out, "{printed:?} is not read back: {reason}")
            }
            Self::Changed { printed, read } => write!(out, "{printed:?} is read back as {read}"),
            Self::Unstable { printed, reprinted } => {
                write!(out, "{printed:?} is printed again as {reprinted:?}")
            }
        }
    }
}

impl std::error::Error for CodecFault {}

/// Checks that a printed value reads back equal, and then prints the same.
///
/// ```
/// use acec_gates::check_codec;
///
/// assert!(check_codec(&2.25, f64::to_string, str::parse::<f64>).is_ok());
/// assert!(check_codec(&2.25, |number| format!("{number:.1}"), str::parse::<f64>).is_err());
/// ```
pub fn check_codec<T: PartialEq + Debug, E: Display>(
    value: &T,
    print: impl Fn(&T) -> String,
    read: impl Fn(&str) -> Result<T, E>,
) -> Result<(), CodecFault> {
    let printed = print(value);
    match read(&printed) {
        Err(reason) => Err(CodecFault::Unreadable {
            printed,
            reason: reason.to_string(),
        }),
        Ok(read) if read != *value => Err(CodecFault::Changed {
            printed,
            read: format!("{read:?}"),
        }),
        Ok(read) => match print(&read) {
            reprinted if reprinted == printed => Ok(()),
            reprinted => Err(CodecFault::Unstable { printed, reprinted }),
        },
    }
}
