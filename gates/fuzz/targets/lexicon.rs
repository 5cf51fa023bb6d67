//! Lexicons in APE's format. What follows a line `---` is a text that is read with the lexicon.

#![no_main]

use std::collections::HashSet;

use acec_drs::Source;
use acec_english::{Entry, Lexicon};
use acec_fuzz::{check_change, explained, options};
use acec_reasoner::{Change, Document, Language, Reader};

fn entries(text: &str) -> HashSet<Entry> {
    let mut lexicon = Lexicon::default();
    let faults = lexicon.load(&Source::new("", text));
    assert!(faults.is_empty(), "{text}\n{faults:?}");
    lexicon.entries().cloned().collect()
}

acec_fuzz::mutate_words!();

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (lexicon, text) = input.split_once("\n---\n").unwrap_or((input, ""));
    let lexicon = Document::new(Language::Lexicon, "a.ulex", lexicon);
    if explained(Reader::new(options()).add_lexicon(&lexicon)).is_none() {
        return;
    }
    let read = entries(lexicon.text());
    let printed: String = read.iter().map(|entry| format!("{entry}\n")).collect();
    assert_eq!(entries(&printed), read);
    let text = Document::ace("a.ace", text);
    check_change(Change::new().add_document(lexicon).add_document(text));
});
