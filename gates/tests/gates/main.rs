//! The gates: whole corpora through the product, with exact counts.

mod constructs;
mod cross_check;
mod datalog_kit;
mod kit;
mod laws;
mod look_ahead;
mod meaning;
mod oracle;
mod paraphrase;
mod strict;
mod tally;
mod wording;
mod work;
