//! Answers and graphs in the notations of other programs, and plain text laid out.

mod drawing;
mod layout;
pub mod spreadsheet;

pub use drawing::Drawing;
pub use layout::{indented, visible, wrapped};
