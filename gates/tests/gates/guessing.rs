//! Gates A, B and N: words outside the lexicon never change a text's meaning in silence.
//!
//! Each gate runs with the core of the vocabulary alone, and then with WordNet behind it.

use std::collections::BTreeMap;

use acec_drs::{Drs, SentenceNumbers, Source, Verdict, compare, equivalent};
use acec_english::{Lexicon, Options, Reading, read};
use acec_gates::ape::{Ape, Case, Expectation};

use crate::nonce;
use crate::skeleton::{skeleton, with_symbols_of};
use crate::strict::{DIVERGENCES, STRICT, outcome, read_strictly};
use crate::tally::{Tally, require};

const GUESSING: Options = Options {
    exact_lexicon: false,
    ..STRICT
};

/// The texts that APE rejects and guessing accepts, with the reason.
const NEWLY_ACCEPTED: &[(u32, &str)] = &[
    (898, "an unknown noun"),
    (1338, "an unknown noun"),
    (1341, "an unknown noun"),
    (1342, "an unknown noun"),
    (1395, "a misspelt verb, which gets a warning"),
    (
        1400,
        "a capitalised adverb joins the name after it, with a warning",
    ),
    (
        1402,
        "a capitalised adverb joins the name after it, with a warning",
    ),
    (2111, "a built-in unit"),
    (2143, "a built-in unit"),
    (2146, "a built-in unit"),
    (2148, "a built-in unit"),
    (2193, "an unknown adverb in -ly"),
    (2208, "a built-in unit"),
    (3582, "an unknown noun"),
];

/// The lexicon without WordNet behind it, and with it.
fn both_layers(lexicon: &Lexicon) -> [Lexicon; 2] {
    [lexicon.clone().without_wordnet(), lexicon.clone()]
}

fn guess(text: &str, lexicon: &Lexicon) -> Reading {
    read(&Source::new("text", text), lexicon, GUESSING)
}

fn has(reading: &Reading, ids: &[&str]) -> bool {
    (reading.diagnostics.iter()).any(|it| ids.contains(&it.entry.id))
}

fn runnable(ape: &Ape) -> impl Iterator<Item = &Case> {
    let cases = ape.expecting(Expectation::Runnable);
    cases.filter(|case| !DIVERGENCES.contains(&case.id))
}

fn against(expected: &Drs, reading: &Reading) -> String {
    format!("wanted: {expected}\n    acec:   {}", outcome(reading))
}

#[test]
fn guessing_changes_no_text_that_the_lexicon_covers() {
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    for case in runnable(ape) {
        let exact = read_strictly(&case.text, &ape.lexicon);
        for lexicon in both_layers(&ape.lexicon) {
            let reading = guess(&case.text, &lexicon);
            let drs = &exact.discourse.drs;
            // Equal work shows that no guess was tried.
            let is_same = reading.discourse.drs == *drs && reading.steps == exact.steps;
            tally.add(case, require(is_same, || against(drs, &reading)));
        }
    }
    tally.expect(2 * 2679);
}

#[test]
fn guessing_accepts_only_the_listed_rejections() {
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    for case in ape.expecting(Expectation::Rejected) {
        let reason = NEWLY_ACCEPTED.iter().find(|(id, _)| *id == case.id);
        for lexicon in both_layers(&ape.lexicon) {
            let reading = guess(&case.text, &lexicon);
            let is_as_listed = reading.is_accepted() == reason.is_some();
            let fault = || format!("listed as {reason:?}: {}", outcome(&reading));
            tally.add(case, require(is_as_listed, fault));
        }
    }
    tally.expect(2 * 919);
}

#[test]
fn with_no_lexicon_no_structure_changes_in_silence() {
    let Some(ape) = Ape::load() else { return };
    let floors = [2728, 2780];
    for (lexicon, floor) in both_layers(&Lexicon::default()).iter().zip(floors) {
        let (mut tally, mut counts) = (Tally::default(), BTreeMap::<_, usize>::new());
        for case in ape.accepted() {
            let reading = guess(&case.text, lexicon);
            let named = with_symbols_of(&ape.lexicon, &reading);
            let mut errors = reading.diagnostics.iter().filter(|it| it.is_error());
            let verdict =
                if reading.is_accepted() && equivalent(&skeleton(&named), &skeleton(&case.drs)) {
                    "same structure"
                } else if errors.any(|it| it.help.is_some()) {
                    "rejected with a hint"
                } else if has(&reading, &["ace/w-compound", "ace/w-name-gender"]) {
                    "announced"
                } else {
                    "silent"
                };
            *counts.entry(verdict).or_default() += 1;
            tally.add(
                case,
                require(verdict != "silent", || against(&case.drs, &reading)),
            );
        }
        println!("gate B: {counts:?}");
        tally.expect(2813);
        assert!(counts["same structure"] >= floor, "{counts:?}");
    }
}

#[test]
fn nonce_words_are_read_by_their_position() {
    const EXACT_FLOOR: usize = 2519;
    const AMBIGUOUS_CEILING: usize = 160;
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    let mut counts = [[0; 2]; 2];
    for case in runnable(ape) {
        let disguised = nonce::disguise(&read_strictly(&case.text, &ape.lexicon), &case.drs);
        let layers = both_layers(&disguised.lexicon);
        for (lexicon, [exact, ambiguous]) in layers.iter().zip(&mut counts) {
            let reading = guess(&disguised.text, lexicon);
            let verdict = compare(
                &reading.discourse.drs,
                &disguised.drs,
                SentenceNumbers::Compared,
            );
            let is_exact = reading.is_accepted() && verdict == Verdict::Equivalent;
            let is_ambiguous = has(&reading, &["ace/guess-ambiguous"]);
            *exact += usize::from(is_exact);
            *ambiguous += usize::from(is_ambiguous);
            tally.add(
                format_args!("{case} as {:?}", disguised.text),
                require(is_exact || is_ambiguous, || {
                    against(&disguised.drs, &reading)
                }),
            );
        }
    }
    println!("gate N, exact and ambiguous: {counts:?}");
    tally.expect(2 * 2679);
    for [exact, ambiguous] in counts {
        assert!(
            exact >= EXACT_FLOOR && ambiguous <= AMBIGUOUS_CEILING,
            "{counts:?}"
        );
    }
}
