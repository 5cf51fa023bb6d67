//! A policy. The heading is put before the input, so that no mutation can lose it.

#![no_main]

use acec_fuzz::{check_document, check_reading, explained, options};
use acec_reasoner::{Document, Reader};

acec_fuzz::mutate_words!();

libfuzzer_sys::fuzz_target!(|sentences: &str| {
    let text = format!("Policy: Fuzz\n{sentences}");
    let reader = Reader::new(options());
    let document = Document::ace("a.ace", &text);
    match explained(reader.read(&document)) {
        Some(reading) => {
            check_reading(&reading);
            check_document(document);
        }
        None => drop(reader.look_ahead(&text)),
    }
});
