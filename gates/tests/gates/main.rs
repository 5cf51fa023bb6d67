//! The gates: whole corpora through the product, with exact counts.

mod constructs;
mod cross_check;
mod datalog_kit;
mod guessing;
mod kit;
mod laws;
mod look_ahead;
mod meaning;
mod nonce;
mod oracle;
mod paraphrase;
mod skeleton;
mod strict;
mod tally;
mod wikidata;
mod wording;
mod work;
