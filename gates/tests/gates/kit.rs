//! The testing kit, and the properties that it checks of the front end.

use acec_drs::{Drs, Source, check_well_formed, equivalent, pretty, read_drs};
use acec_english::{Lexicon, Options, read, verbalise};
use acec_gates::english::{AceText, ace_texts, drs_notations};
use acec_gates::{CodecFault, check_codec};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::strict::{STRICT, outcome, read_strictly};
use crate::tally::{Tally, require};

const CASES: usize = 256;

fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    if let Err(failure) = TestRunner::deterministic().run(&strategy, property) {
        panic!("{failure}");
    }
}

fn samples<S: Strategy>(strategy: S) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..CASES).map(move |_| {
        strategy
            .new_tree(&mut runner)
            .expect("nothing is filtered")
            .current()
    })
}

fn read_notation(text: &str) -> Result<Drs, String> {
    read_drs(&Source::new("generated", text)).map_err(|fault| fault.message)
}

fn lexicon_of(generated: &AceText) -> Lexicon {
    let mut lexicon = Lexicon::default();
    assert!(
        lexicon
            .load(&Source::new("lexicon", &generated.lexicon))
            .is_empty()
    );
    lexicon
}

#[test]
fn the_codec_check_catches_each_fault() {
    let fault = |print: fn(&f64) -> String, value| {
        check_codec(&value, print, str::parse::<f64>).unwrap_err()
    };
    assert!(matches!(
        fault(|it| format!("{it} kg"), 1.0),
        CodecFault::Unreadable { .. }
    ));
    assert!(matches!(
        fault(|it| format!("{it:.0}"), 1.25),
        CodecFault::Changed { .. }
    ));
    let flips_zero = |it: &f64| (-it).to_string();
    assert!(matches!(
        fault(flips_zero, 0.0),
        CodecFault::Unstable { .. }
    ));
}

#[test]
fn generated_drss_are_well_formed_and_both_printers_read_back() {
    check(drs_notations(), |notation| {
        let drs = read_notation(&notation).map_err(TestCaseError::fail)?;
        prop_assert_eq!(drs.to_string(), notation);
        check_well_formed(&drs)?;
        check_codec(&drs, Drs::to_string, read_notation)?;
        check_codec(&drs, pretty, read_notation)?;
        prop_assert!(equivalent(&drs, &drs));
        Ok(())
    });
}

#[test]
fn generated_texts_are_ace_and_their_lexicons_read_back() {
    check(ace_texts(), |generated| {
        let reading = read_strictly(&generated.text, &lexicon_of(&generated));
        prop_assert!(reading.is_accepted(), "{}", outcome(&reading));
        check_well_formed(&reading.discourse.drs)?;
        for entry in &reading.entries {
            check_codec(entry, ToString::to_string, |printed| {
                let mut lexicon = Lexicon::default();
                lexicon.load(&Source::new("entry", printed));
                lexicon.entries().next().cloned().ok_or("no entry")
            })?;
        }
        Ok(())
    });
}

/// No wording may say something else, and at least `floor` of the DRSs must have one.
fn check_wordings(cases: impl Iterator<Item = (Drs, Lexicon)>, options: Options, floor: usize) {
    let (mut tally, mut said) = (Tally::default(), 0);
    for (drs, lexicon) in cases {
        let Some(text) = verbalise(&drs, &lexicon, options) else {
            continue;
        };
        let reading = read(&Source::new("wording", &text), &lexicon, options);
        let is_same = equivalent(&reading.discourse.drs, &drs);
        tally.add(
            text,
            require(is_same, || format!("{drs}\n    {}", outcome(&reading))),
        );
        said += 1;
    }
    tally.expect(said);
    assert!(said >= floor, "{said} of {CASES} have a wording");
}

#[test]
fn the_wording_of_a_generated_text_reads_back() {
    let cases = samples(ace_texts()).map(|generated| {
        let lexicon = lexicon_of(&generated);
        (
            read_strictly(&generated.text, &lexicon).discourse.drs,
            lexicon,
        )
    });
    check_wordings(cases, STRICT, 254);
}

#[test]
fn the_wording_of_a_generated_drs_reads_back() {
    let drss = samples(drs_notations()).map(|it| read_notation(&it).expect("it is well formed"));
    let mut lexicon = Lexicon::default();
    lexicon.load(&Source::new(
        "lexicon",
        "dv_finsg(gives, give, to). dv_infpl(give, give, to).",
    ));
    check_wordings(
        drss.map(|drs| (drs, lexicon.clone())),
        Options::default(),
        227,
    );
}
