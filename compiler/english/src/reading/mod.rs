//! From a text to its DRS. What is wrong with the text is recorded as data, and `advice` words it.

mod choice;
mod fault;
mod genders;
mod neighbours;
mod search;

use std::sync::Arc;

use acec_drs::{Location, Place, Source};

use crate::grammar;
use crate::lexicon::Lexicon;
use crate::options::Options;
use crate::parser::{Cause, Failure, LookAhead};
use crate::syntax::Parse;
use crate::token::{SentenceTokens, scan};
use crate::translate::{Translation, translate};
use crate::words::TextWords;
use genders::GenderRounds;

pub(crate) use fault::WordFault;
pub(crate) use search::{LatticeParse, differences};

/// Reads a text, stage by stage. A sentence that one stage cannot read is skipped by the later
/// ones.
pub(crate) fn interpret<'t>(
    source: &'t Arc<Source>,
    lexicon: &'t Lexicon,
    options: Options,
) -> Interpretation<'t> {
    let mut reader = Reader::new(lexicon, options);
    let sentences = scan(source, lexicon, options).into_iter();
    let mut attempts: Vec<_> = sentences.map(|it| reader.parse(it)).collect();
    reader.choose_undeclared_words(&mut attempts);
    // A pronoun can fix a noun's gender for the whole text, which is then translated again.
    let mut rounds = GenderRounds::default();
    let translation = loop {
        let parses = attempts
            .iter()
            .map(|it| (&it.sentence, it.result.as_ref().ok()));
        let translation = translate(source, options.strict, parses);
        reader.steps += translation.steps;
        if !reader.fix_genders(&mut attempts, &translation, &mut rounds) {
            break translation;
        }
    };
    Interpretation {
        source,
        options,
        attempts,
        words: reader.words,
        word_faults: reader.faults,
        translation,
        steps: reader.steps,
    }
}

/// All that reading has made of a text.
pub(crate) struct Interpretation<'t> {
    pub source: &'t Arc<Source>,
    pub options: Options,
    /// One for each sentence, in order.
    pub attempts: Vec<ParseAttempt>,
    pub words: TextWords<'t>,
    pub word_faults: Vec<WordFault>,
    pub translation: Translation,
    /// The grammar rules tried, and the candidates looked at for anaphors.
    pub steps: u64,
}

impl Interpretation<'_> {
    /// The sentence with a number, counted from 1.
    pub fn sentence(&self, number: u32) -> &SentenceTokens {
        &self.attempts[number as usize - 1].sentence
    }

    pub fn locate(&self, place: Place) -> Location {
        let sentence = self.sentence(place.sentence);
        match place.token {
            Some(token) => sentence.locate_token(self.source, token as usize - 1),
            None => sentence.locate(self.source, sentence.span),
        }
    }
}

/// A sentence, with its parse or the reason why it has none.
pub(crate) struct ParseAttempt {
    pub sentence: SentenceTokens,
    pub result: Result<Parse, Failure>,
}

/// What the stages of reading share.
struct Reader<'t> {
    options: Options,
    words: TextWords<'t>,
    faults: Vec<WordFault>,
    steps: u64,
}

impl<'t> Reader<'t> {
    fn new(lexicon: &'t Lexicon, options: Options) -> Self {
        Self {
            options,
            words: TextWords::new(lexicon),
            faults: Vec::new(),
            steps: 0,
        }
    }

    /// Parses a sentence with its declared words alone.
    fn parse(&mut self, sentence: SentenceTokens) -> ParseAttempt {
        let result = if sentence.faults.is_empty() {
            grammar::parse(&sentence.tokens, self.options, &mut self.steps)
        } else {
            Err(Failure::new(Cause::RecordedFault))
        };
        ParseAttempt { sentence, result }
    }

    /// Parses a sentence again, after the entries of its tokens have changed.
    fn reparse(&mut self, attempt: &mut ParseAttempt) {
        attempt.result = grammar::parse(&attempt.sentence.tokens, self.options, &mut self.steps);
    }
}

/// The words and word classes that may follow a text's first tokens. The set is empty if the last
/// sentence has already gone wrong.
pub fn look_ahead(prefix: &str, lexicon: &Lexicon, options: Options) -> LookAhead {
    let source = Source::new("", prefix);
    let last = scan(&source, lexicon, options).pop();
    let unfinished = last
        .filter(|sentence| !sentence.has_end_mark)
        .unwrap_or_default();
    let mut reader = Reader::new(lexicon, options);
    let mut attempt = reader.parse(unfinished);
    reader.choose_undeclared_words(std::slice::from_mut(&mut attempt));
    match attempt.result {
        Err(failure)
            if failure.cause == Cause::Syntax && failure.token == attempt.sentence.tokens.len() =>
        {
            failure.expected.look_ahead()
        }
        _ => LookAhead::default(),
    }
}
