//! English in, DRS or diagnostics out.

mod anaphora;
mod errors;
mod extensions;
mod grammar;
mod lexicon;
mod limits;
mod look_ahead;
mod support;
mod tokens;
mod words;
