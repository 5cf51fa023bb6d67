//! Compiled programs.

#![no_main]

use acec_fuzz::{check_answer, check_document, explained};
use acec_reasoner::{Document, Language, Notation};

acec_fuzz::mutate_words!();

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(knowledge) = check_document(Document::new(Language::Compiled, "a.json", text)) {
        check_answer(knowledge.why("Who is what?"));
        explained(knowledge.emit(Notation::Ace));
    }
});
