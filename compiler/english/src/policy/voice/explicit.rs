//! Says each sentence of a policy explicitly, and reads the words back to make sure of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use acec_drs::{Discourse, Drs, Source, equivalent};
use acec_stdlib::time::{EACH_MONTH, EACH_YEAR};

use super::ranks::{must_stand, with_labels, with_ranks};
use super::speaker::Manner;
use super::tidy::{tidied, with_first_wordings};
use super::{Habits, Voice};
use crate::lexicon::Lexicon;
use crate::policy::glossary::Glossary;
use crate::policy::trial::read_quietly;
use crate::token::heading;

/// The ways to say a sentence, in the order in which they are tried: the manner, and whether a test
/// is said in each of its wordings.
const WAYS: [(Manner, bool); 6] = [
    (Manner::WithOwners, false),
    (Manner::WithNouns, false),
    (Manner::WithVariables, false),
    (Manner::WithOwners, true),
    (Manner::WithNouns, true),
    (Manner::WithVariables, true),
];

/// A policy said again, in words that read back to the same meaning.
#[derive(Clone, Debug)]
pub struct ExplicitPolicy {
    /// The line `Policy: TITLE` and an empty one, if the text has that heading.
    pub heading: String,
    /// One to a line.
    pub sentences: String,
    /// How many sentences have no explicit form, and stand as they were written.
    pub unchanged: usize,
}

impl Voice<'_> {
    fn explicitly(self, drs: &Drs, (manner, has_all_wordings): (Manner, bool)) -> String {
        let drs = match has_all_wordings {
            true => tidied(drs),
            false => tidied(&with_first_wordings(drs)),
        };
        self.sentences(&drs, manner).join("\n")
    }
}

fn says_the_same(read: Option<&Drs>, meant: &Drs) -> bool {
    read.is_some_and(|it| equivalent(&tidied(it), &tidied(meant)))
}

/// Explicit words for each DRS that read back as it, in the policy that the glossary knows.
fn explicit_wordings(
    meanings: &[&Drs],
    voice: Voice,
    declared: &Lexicon,
    glossary: &Glossary,
) -> Vec<Option<String>> {
    let mut found = vec![None; meanings.len()];
    for way in WAYS {
        let open = Vec::from_iter((0..meanings.len()).filter(|it| found[*it].is_none()));
        let source = |it: &usize| Source::new("", voice.explicitly(meanings[*it], way));
        let drafts = Vec::from_iter(open.iter().map(source));
        let readings = read_quietly(&drafts, declared, &mut glossary.clone());
        for ((at, draft), read) in open.into_iter().zip(&drafts).zip(readings) {
            found[at] = says_the_same(read.as_ref(), meanings[at]).then(|| draft.text().to_owned());
        }
    }
    found
}

/// Explicit words for one sentence's DRS, and whether they read back as it.
pub(crate) fn explicit_wording(
    drs: &Drs,
    voice: Voice,
    declared: &Lexicon,
    glossary: &Glossary,
) -> (String, bool) {
    let sure = explicit_wordings(&[drs], voice, declared, glossary)
        .pop()
        .flatten();
    let is_sure = sure.is_some();
    let said = sure.unwrap_or_else(|| voice.explicitly(drs, WAYS[0]));
    (said.replace('\n', " "), is_sure)
}

/// Says a policy's text, or some of its statements, with "every", "if … then" and "not provably".
///
/// `declared` is the user's lexicon, and `words` has the text's own entries too. A text that is one
/// of several needs the glossary of them all. `None` if the result does not read back as a whole.
pub fn paraphrase_policy(
    discourse: &Discourse,
    declared: &Lexicon,
    words: &Lexicon,
    glossary: Option<&Glossary>,
) -> Option<ExplicitPolicy> {
    let source = &discourse.source;
    let start = glossary.cloned().unwrap_or_default();
    let mut known = start.clone();
    if glossary.is_none() {
        read_quietly(&[Arc::clone(source)], declared, &mut known);
    }
    let mut sentences = BTreeMap::<u32, Drs>::new();
    for condition in &discourse.drs.conditions {
        let number = condition.first_place().map_or(0, |it| it.sentence);
        sentences
            .entry(number)
            .or_default()
            .conditions
            .push(condition.clone());
    }
    let voice = Voice {
        lexicon: words,
        habits: &Habits::of(discourse),
    };
    let mut said = explicit_wordings(&Vec::from_iter(sentences.values()), voice, declared, &known);
    // Explicit words have "something" for a year, and so would range over other things.
    let periods = discourse
        .variables
        .iter()
        .filter(|it| [EACH_YEAR, EACH_MONTH].contains(&&*it.1));
    let periods = Vec::from_iter(periods.map(|it| it.0));
    for (drs, said) in sentences
        .values()
        .zip(&mut said)
        .filter(|_| !periods.is_empty())
    {
        drs.visit(&mut |condition| {
            if condition
                .own_referents()
                .iter()
                .any(|it| periods.contains(it))
            {
                *said = None;
            }
        });
    }
    let heading = heading(source.text()).map(|it| format!("{}\n\n", it.of(source.text()).trim()));
    let mut lines = Vec::new();
    let unchanged = said.iter().filter(|it| it.is_none()).count();
    for (number, said) in sentences.keys().zip(said) {
        let written = || {
            Some(format!(
                "{} # as written",
                discourse.sentence(*number)?.span.of(source.text())
            ))
        };
        let sentence = discourse.sentence(*number);
        let line = match sentence.filter(|it| must_stand(it, said.as_deref())) {
            Some(sentence) => sentence.span.of(source.text()).to_owned(),
            None => said.map(|it| with_ranks(sentence, &it)).or_else(written)?,
        };
        lines.push((*number, line));
    }
    let text = with_labels(discourse, lines.into_iter());
    let read = read_quietly(&[Source::new("", &text)], declared, &mut start.clone()).pop()?;
    says_the_same(read.as_ref(), &discourse.drs).then_some(ExplicitPolicy {
        heading: heading.unwrap_or_default(),
        sentences: text,
        unchanged,
    })
}
