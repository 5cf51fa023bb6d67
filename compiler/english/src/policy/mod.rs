//! Reads the texts of a policy together, as their owner reads them.
//!
//! | Module | Job |
//! |---|---|
//! | `words` | What each word may be |
//! | `tables` | A sentence for each row of a decision table or a scale |
//! | `syntax`, `grammar` | The readings of a sentence, each with a cost |
//! | `meaning`, `interpret` | What a reading says, with every reference resolved |
//! | `calendar`, `time_tails` | The days, periods and rates that the other modules speak of |
//! | `glossary` | How the whole policy uses its words |
//! | `settle` | Chooses each sentence's meaning by the glossary, and the glossary by the meanings |
//! | `to_drs` | From a meaning to a DRS |
//! | `marks` | What each token was read as, for an editor |
//! | `suggestion` | Tells the author of rejected ACE that a policy would read it |
//! | `trial` | Reads words that acec itself has written |
//! | `voice` | From a DRS back to a policy's English |
//! | `stumbles`, `faults` | Says what is wrong with a sentence, and what to write |

mod calendar;
mod faults;
mod glossary;
mod grammar;
mod interpret;
mod marks;
mod meaning;
mod occasions;
mod settle;
mod stumbles;
mod suggestion;
mod syntax;
mod tables;
mod time_tails;
mod to_drs;
mod trial;
mod voice;
mod words;

use std::sync::Arc;

use acec_drs::{Diagnostic, Discourse, Sentence, Source, Symbol, Term};
use rustc_hash::FxHashSet;

use crate::advice::misplaced_heading;
use crate::lexicon::Lexicon;
use crate::marks::Mark;
use crate::parser::{Cause, Failure, LookAhead};
use crate::pipeline::Reading;
use crate::token::{TokenKind, scan_policy};
use settle::Attempt;
use to_drs::Output;
use words::{Capital, Dictionary, Worded};

pub use calendar::instant;
pub use glossary::Glossary;
pub use suggestion::suggest_policy;
pub use tables::table_files;
pub use voice::{ExplicitPolicy, Habits, PERCENT, Voice, paraphrase_policy, time_of_day};

/// One of the texts of a policy.
#[derive(Clone, Copy, Debug)]
pub struct PolicyText<'t> {
    pub source: &'t Arc<Source>,
    /// `{{column}}` stands for a cell of a table.
    pub is_template: bool,
}

/// A reading of a policy's text.
#[derive(Clone, Debug)]
pub struct PolicyReading {
    pub reading: Reading,
    /// Whether it might be read otherwise once the glossary has grown.
    pub is_dependent: bool,
}

/// Reads texts as parts of the policy that `glossary` knows, and adds their words to it.
pub fn read_policy(
    texts: &[PolicyText],
    lexicon: &Lexicon,
    glossary: &mut Glossary,
) -> Vec<PolicyReading> {
    read_policy_without(texts, &|_, _| false, lexicon, glossary)
}

/// As [`read_policy`], but a sentence says nothing if `is_withdrawn` holds of the index of its text
/// and its own number.
pub fn read_policy_without(
    texts: &[PolicyText],
    is_withdrawn: &dyn Fn(usize, u32) -> bool,
    lexicon: &Lexicon,
    glossary: &mut Glossary,
) -> Vec<PolicyReading> {
    let mut dictionary = Dictionary::new(lexicon);
    let attempts = settled(texts, is_withdrawn, &mut dictionary, glossary);
    let read = |(index, (text, attempts)): (usize, (&PolicyText, Vec<Attempt>))| {
        let is_withdrawn = |sentence| is_withdrawn(index, sentence);
        finish(
            text.source,
            attempts,
            &is_withdrawn,
            lexicon,
            glossary,
            &mut dictionary,
        )
    };
    texts.iter().zip(attempts).enumerate().map(read).collect()
}

/// Reads one text of a policy and marks its tokens, as [`read_marked`](crate::read_marked) does.
pub fn read_policy_marked(
    source: &Arc<Source>,
    lexicon: &Lexicon,
    glossary: &mut Glossary,
) -> (Reading, Vec<Mark>) {
    let mut dictionary = Dictionary::new(lexicon);
    let texts = [PolicyText {
        source,
        is_template: false,
    }];
    let attempts = settled(&texts, &|_, _| false, &mut dictionary, glossary).remove(0);
    let mut marks = marks::marks(&attempts);
    tables::drop_shared_marks(&mut marks, source);
    let read = finish(
        source,
        attempts,
        &|_| false,
        lexicon,
        glossary,
        &mut dictionary,
    );
    (read.reading, marks)
}

fn settled(
    texts: &[PolicyText],
    is_withdrawn: &dyn Fn(usize, u32) -> bool,
    dictionary: &mut Dictionary,
    glossary: &mut Glossary,
) -> Vec<Vec<Attempt>> {
    let scanned = Vec::from_iter(
        texts
            .iter()
            .map(|it| tables::sentences(it.source, it.is_template, dictionary)),
    );
    let names = FxHashSet::from_iter(scanned.iter().flatten().flat_map(words::names_in).cloned());
    let is_name = |word: &str| names.contains(word) || glossary.has_name(word);
    let mut attempts = Vec::new();
    for (index, sentences) in scanned.into_iter().enumerate() {
        let worded = sentences
            .into_iter()
            .map(|it| words::prepare(it, dictionary, &is_name));
        let mut own = Vec::from_iter(worded.map(Attempt::parse));
        for attempt in own
            .iter_mut()
            .filter(|it| is_withdrawn(index, it.worded.sentence.number))
        {
            attempt.parses = Err(Failure::new(Cause::RecordedFault));
        }
        attempts.push(own);
    }
    settle::settle(&mut attempts, glossary);
    attempts
}

fn finish(
    source: &Arc<Source>,
    attempts: Vec<Attempt>,
    is_withdrawn: &dyn Fn(u32) -> bool,
    lexicon: &Lexicon,
    glossary: &Glossary,
    dictionary: &mut Dictionary,
) -> PolicyReading {
    let (mut output, mut diagnostics, mut definite) =
        (Output::default(), Vec::new(), FxHashSet::default());
    let mut discourse = Discourse {
        is_policy: true,
        ..Discourse::bare(Arc::clone(source), Default::default())
    };
    let (mut steps, mut is_dependent) = (0, false);
    let mut explainer = faults::Explainer::new(source, lexicon, glossary);
    for attempt in attempts {
        if let Some(misplaced) = misplaced_heading(source, &attempt.worded.sentence) {
            diagnostics.push(misplaced);
        } else if !is_withdrawn(attempt.worded.sentence.number) {
            diagnostics.extend(explainer.explain(&attempt, dictionary));
        }
        if let Some(meaning) = attempt.meaning() {
            output.add(meaning, attempt.worded.sentence.number, glossary);
            is_dependent |= attempt.is_dependent() || meaning.tests_anything();
        }
        definite.extend(definite_names(attempt.meaning(), &attempt.worded));
        steps += attempt.steps;
        let sentence = attempt.worded.sentence;
        let tokens = sentence.tokens.iter().map(|it| it.span).collect();
        discourse.sentences.push(Sentence {
            span: sentence.span,
            tokens,
            clause: sentence.clause,
            ranking: sentence.ranking,
            allowed: sentence.allowed,
        });
    }
    diagnostics.retain(|it| !discourse.silences(it));
    tables::drop_repeats(&mut diagnostics);
    let entries = to_drs::entries(&output.drs, &definite, dictionary);
    if !diagnostics.iter().any(Diagnostic::is_error) {
        (discourse.drs, discourse.variables, discourse.definites) =
            (output.drs, output.variables, output.definites);
    }
    let reading = Reading {
        discourse,
        diagnostics,
        entries,
        steps,
        repair_steps: 0,
    };
    PolicyReading {
        reading,
        is_dependent,
    }
}

/// The names that a sentence writes with "the": "the Ledger", "the library".
fn definite_names(meaning: Option<&meaning::Meaning>, worded: &Worded) -> Vec<Symbol> {
    let things = meaning.into_iter().flat_map(|it| &it.things);
    let particulars = things.filter_map(|it| match &it.alias {
        Some(Term::Named(name)) if it.kinds.contains(name) => Some(name.clone()),
        _ => None,
    });
    particulars.chain(names_with_article(worded)).collect()
}

fn names_with_article(worded: &Worded) -> impl Iterator<Item = Symbol> {
    let articles = worded
        .sentence
        .tokens
        .iter()
        .enumerate()
        .filter(|(_, it)| it.kind == TokenKind::Word && &*it.text == "the");
    articles.filter_map(|(index, _)| {
        let words = worded.words[index + 1..]
            .iter()
            .take_while(|it| it.capital == Capital::Name);
        let name = Vec::from_iter(words.map(|it| &*it.spelling));
        // In "the Finance team", the article is the noun's.
        let next = worded.words.get(index + 1 + name.len());
        let has_noun =
            next.is_some_and(|it| it.senses.singular.as_ref().is_some_and(|it| it.cost == 0));
        (!name.is_empty() && !has_noun).then(|| name.join(" ").into())
    })
}

/// The words and word classes that may follow the first tokens of a policy's text.
pub fn look_ahead_in_policy(prefix: &str, lexicon: &Lexicon, glossary: &Glossary) -> LookAhead {
    let last = scan_policy(&Source::new("", prefix), false).pop();
    let unfinished = last.filter(|it| !it.has_end_mark).unwrap_or_default();
    let worded = words::prepare(unfinished, &mut Dictionary::new(lexicon), &|it| {
        glossary.has_name(it)
    });
    match grammar::parse(&worded, &mut 0) {
        Err(failure) if failure.cause == Cause::Syntax && failure.token == worded.words.len() => {
            failure.expected.look_ahead()
        }
        _ => LookAhead::default(),
    }
}

/// The nouns for whoever does a verb's deed: who owns a car is its "owner".
pub fn agent_nouns(verb: &str) -> impl Iterator<Item = &'static str> {
    let pairs = words::classes::AGENTS.into_iter();
    pairs.filter(move |it| it.0 == verb).map(|it| it.1)
}

/// The attributes that a verb's object gives: what weighs 2 kg has that "weight".
pub fn measured_attributes(verb: &str) -> impl Iterator<Item = &'static str> {
    let pairs = words::classes::MEASURING.into_iter();
    pairs.filter(move |it| it.0 == verb).map(|it| it.1)
}
