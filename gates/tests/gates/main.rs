//! The gates: whole corpora through the product, with exact counts.

mod constructs;
mod cross_check;
mod datalog_kit;
mod oracle;
mod tally;
