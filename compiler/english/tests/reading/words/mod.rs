mod guesses;
mod names;
mod vocabulary;

use acec_drs::{Diagnostic, Source};
use acec_english::{Lexicon, Options, Reading, read};

fn lexicon(entries: &str) -> Lexicon {
    let mut lexicon = Lexicon::default();
    assert!(lexicon.load(&Source::new("lexicon", entries)).is_empty());
    lexicon
}

fn read_with(text: &str, lexicon: &Lexicon) -> Reading {
    read(&Source::new("text", text), lexicon, Options::default())
}

fn blind(text: &str) -> Reading {
    read_with(text, &Lexicon::default())
}

fn ids(reading: &Reading) -> Vec<&'static str> {
    let ids = reading.diagnostics.iter().map(|it| &it.entry.id[4..]);
    ids.filter(|&id| id != "w-definite-new").collect()
}

/// Checks a text's diagnostics, and that its DRS has each of these parts.
#[track_caller]
fn check(text: &str, expected: &[&str], parts: &[&str]) {
    check_reading(&blind(text), expected, parts);
}

#[track_caller]
fn check_reading(reading: &Reading, expected: &[&str], parts: &[&str]) {
    let drs = reading.discourse.drs.to_string();
    let messages: Vec<_> = reading.diagnostics.iter().map(|it| &it.message).collect();
    assert_eq!(ids(reading), expected, "{messages:?}");
    for part in parts {
        assert!(drs.contains(part), "{drs} lacks {part}");
    }
}

#[track_caller]
fn only(reading: &Reading, id: &str) -> Diagnostic {
    let found: Vec<_> = (reading.diagnostics.iter())
        .filter(|it| &it.entry.id[4..] == id)
        .collect();
    assert_eq!(found.len(), 1, "{:?}", ids(reading));
    found[0].clone()
}

/// The lexicon entries that a diagnostic's help offers, in order.
fn offered(diagnostic: &Diagnostic) -> Vec<&str> {
    let quoted = diagnostic.help.as_deref().unwrap().split('`');
    quoted.filter(|part| part.ends_with(").")).collect()
}

/// The text after each of a diagnostic's repairs.
fn repaired(text: &str, diagnostic: &Diagnostic) -> Vec<String> {
    let texts = diagnostic.repairs.iter().map(|repair| {
        let (before, after) = (&text[..repair.span.start], &text[repair.span.end..]);
        format!("{before}{}{after}", repair.replacement)
    });
    texts.collect()
}
