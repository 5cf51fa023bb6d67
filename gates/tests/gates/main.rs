//! The gates: whole corpora through the product, with exact counts.

mod codecs;
mod constructs;
mod corpus;
mod cross_check;
mod datalog_kit;
mod guessing;
mod harness;
mod kit;
mod laws;
mod look_ahead;
mod lowering;
mod meaning;
mod nonce;
mod oracle;
mod own_words;
mod paraphrase;
mod provider_kit;
mod readers;
mod released_api;
mod skeleton;
mod strict;
mod tally;
mod wikidata;
mod wording;
mod work;
