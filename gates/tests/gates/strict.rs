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

/// Where acec keeps to the description of the language, and APE does not or is not understood.
const RECORDED_DIVERGENCES: [(&str, &[&str]); 10] = [
    (
        "APE leaves a referent undeclared, for a pronoun inside a definite phrase",
        &["g-cd61ae1b95", "g-18dab24c11", "g-e6806d272f"],
    ),
    (
        "APE lets a singular definite phrase mean the plural noun that it hangs on",
        &["g-1da7b35ff1", "g-7728a181fc", "g-81a2df5503"],
    ),
    (
        "in an inner box, APE hides the name that ends a coordination from pronouns",
        &["g-4cda87b577", "g-493ca74d1b", "g-79dedefefe"],
    ),
    (
        "APE matches a definite phrase before it resolves the anaphors inside it",
        &["g-f9e1227a15", "g-d9c513bee9", "g-8d3df24411"],
    ),
    (
        "APE passes over the latest accessible thing that fits a definite phrase",
        &["g-4c5eebf8da", "g-1b939c6b6e", "g-cb420027fe"],
    ),
    (
        "APE rejects a reflexive in a clause that starts with a preposition",
        &["g-da93d2bc17", "g-f985429606", "g-d6f4d2ae43"],
    ),
    (
        "APE takes a variable in a fronted or definite phrase for a second definition",
        &["g-5ad1f1c510", "g-05ee383c82"],
    ),
    (
        "APE rejects some modifiers and clauses around adjectives that the language allows",
        &[
            "g-d57b4ba42d",
            "g-b1f2c7ef29",
            "g-f88fe7dfcc",
            "g-bcbc9b4242",
            "g-4948dc283b",
        ],
    ),
    (
        "APE takes a modifier before a modal or a copula's complement, which the language does not",
        &["g-0edb51d2df", "g-c736b403a9"],
    ),
    (
        "of two parses of a modifier after a gap, APE finds the other first",
        &["g-1f1bd1f41f", "g-c15524397a"],
    ),
];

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
    let divergences = RECORDED_DIVERGENCES.iter().flat_map(|(_, ids)| *ids);
    recorded_gate(
        "recorded.jsonl",
        9986,
        &divergences.copied().collect::<Vec<_>>(),
    );
}

#[test]
fn recorded_policy_texts_get_apes_verdict() {
    recorded_gate("recorded-written.jsonl", 150, &[]);
}
