//! DRSs in APE's notation.

#![no_main]

use acec_fuzz::{check_document, check_reading, explained, options};
use acec_reasoner::{Document, Language, Reader};

acec_fuzz::mutate_words!();

libfuzzer_sys::fuzz_target!(|text: &str| {
    let document = Document::new(Language::Drs, "a.drs", text);
    if let Some(reading) = explained(Reader::new(options()).read(&document)) {
        check_reading(&reading);
        check_document(document);
    }
});
