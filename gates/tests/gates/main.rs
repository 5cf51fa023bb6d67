//! The gates: whole corpora through the product, with exact counts.

mod constructs;
mod oracle;
mod tally;
