//! Reads words that acec itself has written, to see whether they may be offered.

use std::sync::Arc;

use acec_drs::{Drs, Source};
use rustc_hash::FxHashSet;

use super::glossary::Glossary;
use super::settle::{Attempt, settle};
use super::to_drs::Output;
use super::words::{self, Dictionary};
use crate::lexicon::Lexicon;
use crate::token::scan_policy;

/// The DRS of each text whose sentences all have one meaning. No fault is explained.
pub(super) fn read_quietly(
    texts: &[Arc<Source>],
    lexicon: &Lexicon,
    glossary: &mut Glossary,
) -> Vec<Option<Drs>> {
    if texts.is_empty() {
        return Vec::new();
    }
    let mut dictionary = Dictionary::new(lexicon);
    let scanned = Vec::from_iter(
        texts
            .iter()
            .map(|it| super::tables::sentences(it, false, &mut dictionary)),
    );
    let names = FxHashSet::from_iter(scanned.iter().flatten().flat_map(words::names_in).cloned());
    let is_name = |word: &str| names.contains(word) || glossary.has_name(word);
    let mut attempts = Vec::new();
    for sentences in scanned {
        let worded = sentences
            .into_iter()
            .map(|it| words::prepare(it, &mut dictionary, &is_name));
        attempts.push(Vec::from_iter(worded.map(Attempt::parse)));
    }
    // A text with no parse would only cost a copy of the glossary.
    if attempts.iter().flatten().any(|it| it.parses.is_ok()) {
        settle(&mut attempts, glossary);
    }
    let drs = |attempts: &Vec<Attempt>| {
        let mut output = Output::default();
        for attempt in attempts {
            let is_clear =
                attempt.rival.is_none() && attempt.interpretation.as_ref()?.doubt.is_none();
            let meaning = attempt.meaning().filter(|_| is_clear)?;
            output.add(meaning, attempt.worded.sentence.number, glossary);
        }
        Some(output.drs)
    };
    attempts.iter().map(drs).collect()
}

/// How unusual the best parse of a text's one sentence is, if it has one.
pub(super) fn parse_cost(
    text: &Arc<Source>,
    dictionary: &mut Dictionary,
    glossary: &Glossary,
) -> Option<u16> {
    let [sentence] = scan_policy(text, false).try_into().ok()?;
    let worded = words::prepare(sentence, dictionary, &|it| glossary.has_name(it));
    Some(Attempt::parse(worded).parses.ok()?.first()?.cost)
}
