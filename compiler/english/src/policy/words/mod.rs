//! What each word of a policy may be. The grammar chooses among the senses by their cost.

pub(crate) mod classes;
mod senses;
mod sentence;

pub(crate) use senses::{Dictionary, Sense, Senses};
pub(crate) use sentence::{Capital, ONLY_IF, Word, Worded, names_in, prepare};
