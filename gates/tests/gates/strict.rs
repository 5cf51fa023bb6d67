//! Gates S and A′: with APE's lexicon and no extensions, a text is read as APE reads it.

use acec_drs::{Drs, SentenceNumbers, Source, Verdict, check_well_formed, compare};
use acec_english::{Lexicon, Options, Reading, read};
use acec_gates::ape::{Ape, Case, Expectation, Recorded, Style};

use crate::tally::{Tally, require};

pub const STRICT: Options = Options {
    strict: true,
    exact_lexicon: true,
    template: false,
};

/// APE lets any word at all be the dependent preposition of a `v:` verb. acec reports the unknown
/// word, as APE itself does when it guesses.
pub const DIVERGENCES: [u32; 3] = [3192, 3195, 3196];

/// The paraphrase drops the prefix of an adjective that the lexicon lacks, so APE rejects it too.
const CORE_ACE_DIVERGENCES: [u32; 3] = [97, 595, 1990];

/// The paraphrase needs a participle that the lexicon lacks, so APE rejects it too.
const NOUN_PHRASE_ACE_DIVERGENCES: [u32; 1] = [3547];

pub fn read_strictly(text: &str, lexicon: &Lexicon) -> Reading {
    read(&Source::new("text", text), lexicon, STRICT)
}

/// The DRS of an accepted text, or else its first error.
pub fn outcome(reading: &Reading) -> String {
    match reading.diagnostics.iter().find(|it| it.is_error()) {
        Some(error) => format!("{}: {}", error.entry.id, error.message),
        None => reading.discourse.drs.to_string(),
    }
}

fn gives(reading: &Reading, expected: &Drs, numbers: SentenceNumbers) -> Result<(), String> {
    let drs = &reading.discourse.drs;
    let is_same = reading.is_accepted() && compare(drs, expected, numbers) == Verdict::Equivalent;
    require(is_same, || {
        format!("APE:  {expected}\n    acec: {}", outcome(reading))
    })?;
    check_well_formed(drs).map_err(|fault| format!("{fault}: {drs}"))
}

fn is_rejected(reading: &Reading) -> Result<(), String> {
    require(!reading.is_accepted(), || {
        format!("APE rejects it; acec: {}", outcome(reading))
    })
}

fn has_unknown_word(reading: &Reading) -> Result<(), String> {
    let is_reported = (reading.diagnostics.iter()).any(|it| it.entry.id == "ace/unknown-word");
    require(is_reported, || {
        format!("expected ace/unknown-word; acec: {}", outcome(reading))
    })
}

fn gate(
    expectation: Expectation,
    count: usize,
    check: impl Fn(&Case, &Reading) -> Result<(), String>,
) {
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    for case in ape.expecting(expectation) {
        tally.add(case, check(case, &read_strictly(&case.text, &ape.lexicon)));
    }
    tally.expect(count);
}

#[test]
fn runnable_texts_give_apes_drs() {
    gate(Expectation::Runnable, 2682, |case, reading| {
        if DIVERGENCES.contains(&case.id) {
            has_unknown_word(reading)
        } else {
            gives(reading, &case.drs, SentenceNumbers::Compared)
        }
    });
}

#[test]
fn rejected_texts_are_rejected() {
    gate(Expectation::Rejected, 919, |_, reading| {
        is_rejected(reading)
    });
}

#[test]
fn words_outside_the_lexicon_are_reported() {
    gate(Expectation::UnknownWord, 131, |_, reading| {
        has_unknown_word(reading)
    });
}

#[test]
fn a_text_of_comments_has_the_empty_drs() {
    gate(Expectation::Empty, 1, |_, reading| {
        gives(reading, &Drs::default(), SentenceNumbers::Compared)
    });
}

#[test]
fn texts_that_ape_gets_wrong_read_the_same_twice() {
    let Some(ape) = Ape::load() else { return };
    gate(Expectation::Unreliable, 46, |case, reading| {
        let again = outcome(&read_strictly(&case.text, &ape.lexicon));
        require(outcome(reading) == again, || again)
    });
}

fn paraphrase_gate(style: Style, same: usize, divergences: &[u32]) {
    let Some(ape) = Ape::load() else { return };
    let Some(paraphrases) = ape.paraphrases(style) else {
        return;
    };
    let mut tally = Tally::default();
    for (case, paraphrase) in paraphrases {
        if case.expectation == Expectation::Runnable {
            let reading = read_strictly(&paraphrase, &ape.lexicon);
            let outcome = if divergences.contains(&case.id) {
                has_unknown_word(&reading)
            } else {
                gives(&reading, &case.drs, SentenceNumbers::Ignored)
            };
            tally.add(format_args!("{} {paraphrase:?}", case.id), outcome);
        }
    }
    tally.expect(same + divergences.len());
}

#[test]
fn core_ace_paraphrases_give_their_texts_drs() {
    paraphrase_gate(Style::CoreAce, 2294, &CORE_ACE_DIVERGENCES);
}

#[test]
fn noun_phrase_ace_paraphrases_give_their_texts_drs() {
    paraphrase_gate(Style::NounPhraseAce, 524, &NOUN_PHRASE_ACE_DIVERGENCES);
}

/// APE's lexicon with a recorded text's own entries.
pub fn lexicon_of(record: &Recorded, ape: &Ape) -> Lexicon {
    let mut lexicon = ape.lexicon.clone();
    let faults = lexicon.load(&Source::new("lexicon", &record.lexicon));
    assert!(faults.is_empty(), "{}: {faults:?}", record.id);
    lexicon
}

fn recorded_gate(file: &str, count: usize, divergences: &[&str]) {
    let Some(ape) = Ape::load() else { return };
    let Some(records) = Recorded::load(file) else {
        return;
    };
    let mut tally = Tally::default();
    for record in records {
        let reading = read_strictly(&record.text, &lexicon_of(&record, ape));
        let mut outcome = match record.drs() {
            Some(expected) => gives(&reading, &expected, SentenceNumbers::Compared),
            None => is_rejected(&reading),
        };
        if divergences.contains(&record.id.as_str()) {
            outcome = require(outcome.is_err(), || "it no longer diverges".into());
        }
        tally.add(format_args!("{} {:?}", record.id, record.text), outcome);
    }
    tally.expect(count);
}

#[test]
fn recorded_generated_texts_get_apes_verdict() {
    recorded_gate("recorded.jsonl", 9986, &[]);
}

#[test]
fn recorded_policy_texts_get_apes_verdict() {
    recorded_gate("recorded-written.jsonl", 150, &[]);
}
