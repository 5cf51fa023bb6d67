//! Policies whose words are dropped, swapped, doubled or spliced are read or rejected cleanly, with
//! bounded work.

use std::panic::catch_unwind;

use acec_drs::{Source, check_well_formed};
use acec_english::{Glossary, Lexicon, PolicyText, read_policy};
use acec_reasoner::{Document, KnowledgeBase, Options, Reader};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::cases::{self, HEADING};
use crate::tally::{Tally, require};

/// A sentence takes at most `STEPS_PER_TOKEN * tokens` steps of the parser.
const STEPS_PER_TOKEN: u64 = 100;

/// Makes one to three changes to the words of a text.
fn damaged(text: &str, donor: &str, below: &mut impl FnMut(usize) -> usize) -> String {
    let (mut words, donor) = (
        Vec::from_iter(text.split(' ')),
        Vec::from_iter(donor.split(' ')),
    );
    for _ in 0..=below(3).saturating_sub(below(2)) {
        let (at, count) = (below(words.len()), words.len());
        match below(5) {
            0 if count > 1 => drop(words.remove(at)),
            1 => words.swap(at, (at + 1) % count),
            2 => words.insert(at, words[at]),
            3 => words[at] = donor[below(donor.len())],
            _ => drop(words.splice(at.., donor[below(donor.len())..].iter().copied())),
        }
    }
    words.join(" ")
}

/// Whether the policy is accepted. Then it is also paraphrased and compiled, and asked for reasons.
fn check(text: &str, questions: &[cases::Expected]) -> Result<bool, String> {
    let texts = [PolicyText {
        source: &Source::new("policy", text),
        is_template: false,
    }];
    let mut readings = read_policy(&texts, &Lexicon::default(), &mut Glossary::default());
    let reading = readings.remove(0).reading;
    let sentences = &reading.discourse.sentences;
    let tokens: u64 = sentences.iter().map(|it| it.tokens.len() as u64).sum();
    require(reading.steps <= STEPS_PER_TOKEN * tokens, || {
        format!("{} steps for {tokens} tokens", reading.steps)
    })?;
    check_well_formed(&reading.discourse.drs).map_err(|it| format!("{it:?}"))?;
    for diagnostic in &reading.diagnostics {
        let span = diagnostic.location.as_ref().map(|at| at.span);
        let words = span.and_then(|it| text.get(it.start..it.end));
        require(words.is_some_and(|it| !it.is_empty()), || {
            format!("`{}` points at no words", diagnostic.message)
        })?;
    }
    if !reading.is_accepted() {
        return Ok(false);
    }
    let policy = Document::ace("policy.ace", text);
    drop(Reader::default().read(&policy).map(|it| it.paraphrase()));
    let options = Options::new().threads(1).max_facts(1000);
    let mut knowledge = KnowledgeBase::new(options.today("2031-03-10").unwrap());
    if knowledge.add(policy).is_ok() {
        questions.iter().for_each(|it| drop(knowledge.why(&it.ask)));
    }
    Ok(true)
}

fn check_damaged(count: usize) {
    let (cases, mut runner) = (cases::policies(), TestRunner::deterministic());
    let mut below = |bound: usize| (0..bound).new_tree(&mut runner).unwrap().current();
    let (mut tally, mut accepted) = (Tally::default(), 0);
    for _ in 0..count {
        let [case, donor] = [(); 2].map(|()| &cases[below(cases.len())]);
        let rules = damaged(&case.text, &donor.text, &mut below);
        let text = format!("{HEADING}{rules}\n{}", case.facts);
        let outcome = catch_unwind(|| check(&text, &case.questions));
        let outcome = outcome.unwrap_or_else(|_| Err("it panics".into()));
        accepted += usize::from(outcome == Ok(true));
        tally.add(&text, outcome.map(drop));
    }
    tally.expect(count);
    let some = count / 10..count * 9 / 10;
    assert!(some.contains(&accepted), "{accepted} are accepted");
}

#[test]
fn a_damaged_policy_is_accepted_or_rejected_cleanly() {
    check_damaged(300);
}

#[test]
#[ignore = "it takes a minute"]
fn many_damaged_policies_are_accepted_or_rejected_cleanly() {
    check_damaged(3000);
}
