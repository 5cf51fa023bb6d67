//! ACE. The length of the text chooses between the extensions and ACE 6.7.

#![no_main]

use acec_fuzz::{check_document, check_reading, explained, options};
use acec_reasoner::{Document, Reader};

acec_fuzz::mutate_words!();

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_strict = text.len().is_multiple_of(8);
    let reader = Reader::new(options().strict(is_strict));
    let document = Document::ace("a.ace", text);
    match explained(reader.read(&document)) {
        Some(reading) => {
            check_reading(&reading);
            check_document(document);
        }
        None => drop(reader.look_ahead(text)),
    }
});
