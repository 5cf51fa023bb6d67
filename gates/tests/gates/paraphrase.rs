//! Each of APE's DRSs is said in ACE, and must read back the same.

use acec_drs::equivalent;
use acec_english::{paraphrase, verbalise};
use acec_gates::ape::{Ape, Expectation, Recorded};

use crate::strict::{STRICT, lexicon_of, outcome, read_strictly};
use crate::tally::{Tally, require};

/// The texts that have no paraphrase, each with what the verbaliser lacks.
const UNSAID: [(u32, &str); 1] = [(2774, "two negations on one verb of a wh-question")];

/// Answers are never read back, so the first wording must be the right one.
#[test]
fn corpus_texts_are_said_back_at_the_first_try() {
    let Some(ape) = Ape::load() else { return };
    let mut tally = Tally::default();
    for case in ape.expecting(Expectation::Runnable) {
        let said = verbalise(&case.drs, &ape.lexicon, STRICT);
        let outcome = match (said, UNSAID.iter().find(|(id, _)| *id == case.id)) {
            (None, Some(_)) => Ok(()),
            (None, None) => Err("it has no wording".into()),
            (Some(said), Some((_, lack))) => Err(format!("{said:?}, though it needs {lack}")),
            (Some(said), None) => {
                let reading = read_strictly(&said, &ape.lexicon);
                let is_same = equivalent(&reading.discourse.drs, &case.drs);
                require(is_same, || format!("{said:?}: {}", outcome(&reading)))
            }
        };
        tally.add(case, outcome);
    }
    tally.expect(2682);
}

/// The floor may only rise.
fn recorded_gate(file: &str, floor: usize) {
    let Some(ape) = Ape::load() else { return };
    let Some(records) = Recorded::load(file) else {
        return;
    };
    let is_said = |record: &&Recorded| {
        (record.drs())
            .is_some_and(|drs| paraphrase(&drs, &lexicon_of(record, ape), STRICT).is_some())
    };
    let said = records.iter().filter(is_said).count();
    assert!(
        said >= floor,
        "{said} texts have a paraphrase, and {floor} did"
    );
}

#[test]
fn recorded_generated_texts_are_said_back() {
    recorded_gate("recorded.jsonl", 6995);
}

#[test]
fn recorded_policy_texts_are_said_back() {
    recorded_gate("recorded-written.jsonl", 123);
}
