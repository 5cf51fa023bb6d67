//! From bytes to a DRS, with no reasoning.

pub(crate) mod decode;
mod document;
mod library;
mod outline;
mod reader;
pub(crate) mod statements;
mod text;

pub(crate) use document::extension;
pub use document::{Document, Language};
pub use library::library;
pub use outline::{Outline, Word, WordKind};
pub(crate) use reader::load_lexicon;
pub use reader::{LookAhead, Reader, Reading};
pub(crate) use text::{ReadingLog, Text};
