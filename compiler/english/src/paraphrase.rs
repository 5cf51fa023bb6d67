//! Says a DRS in ACE, and reads the words back to make sure of them.

use acec_drs::{Drs, Source, equivalent};

use crate::lexicon::Lexicon;
use crate::options::Options;
use crate::pipeline::read_plainly;
use crate::verbalise::wordings;

/// Says a DRS in ACE that reads back, under the same lexicon and options, to an equivalent DRS.
/// `None` if no wording does.
pub fn paraphrase(drs: &Drs, lexicon: &Lexicon, options: Options) -> Option<String> {
    let mut rejected = Vec::new();
    for text in wordings(drs, lexicon, options) {
        if rejected.contains(&text) {
            continue;
        }
        let reading = read_plainly(&Source::new("paraphrase", &text), lexicon, options);
        if reading.is_accepted() && equivalent(&reading.discourse.drs, drs) {
            return Some(text);
        }
        rejected.push(text);
    }
    None
}
