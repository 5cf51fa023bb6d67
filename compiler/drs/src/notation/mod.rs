//! APE's notation: its reader and its printers. What a printer writes, the reader reads back.

mod arguments;
mod keywords;
mod print;
mod read;

pub use keywords::Keyword;
pub use print::pretty;
pub use read::{MAX_NESTING, read_drs};
