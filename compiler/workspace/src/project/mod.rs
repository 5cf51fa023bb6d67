//! From the names of files, or from an `acec.toml`, to a knowledge base.

mod inputs;
mod manifest;
mod tables;

pub use inputs::{Inputs, Loaded, adding};
pub use manifest::{MANIFEST, Project};
pub use tables::{DateOrder, DecimalMark, TableSource};
