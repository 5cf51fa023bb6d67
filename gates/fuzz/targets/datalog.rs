//! Plain Datalog.

#![no_main]

use acec_engine::syntax::parse;
use acec_fuzz::{check_document, read_back};
use acec_reasoner::{Document, Language};

acec_fuzz::mutate_words!();

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(unit) = parse(text) {
        let printed = unit.program.to_string();
        if let Some(read) = read_back(&printed) {
            assert_eq!(read.to_string(), printed);
        }
    }
    check_document(Document::new(Language::Datalog, "a.dl", text));
});
