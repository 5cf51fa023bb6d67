//! Chooses entries for undeclared words, so that each sentence has one reading.
//!
//! A sentence that has a parse with the declared words alone is left as it is. Any other gets every
//! entry that its words might have, and is accepted only if they allow one reading, given what the
//! other sentences show of the same words.

use super::search::{LatticeParse, Outcome, search};
use super::{ParseAttempt, Reader, WordFault};
use crate::lexicon::WordClass;
use crate::parser::{Cause, Failure};
use crate::token::Token;
use crate::words::{Layer, PartOfSpeech, is_joined_name};

impl Reader<'_> {
    /// Reads the sentences that the declared words alone could not.
    pub(super) fn choose_undeclared_words(&mut self, attempts: &mut [ParseAttempt]) {
        if self.options.exact_lexicon {
            return;
        }
        for attempt in attempts.iter_mut() {
            if self.words.respell_names(&mut attempt.sentence.tokens) && attempt.result.is_ok() {
                self.reparse(attempt);
            }
        }
        let has_failed = |attempt: &ParseAttempt| {
            (attempt.result.as_ref()).is_err_and(|it| it.cause == Cause::Syntax)
        };
        if attempts.iter().any(has_failed) {
            let tokens = attempts.iter().flat_map(|it| &it.sentence.tokens);
            let words = tokens.filter(|token| token.is_plain_word());
            self.words.dictionary.spellings = words.map(|token| token.text.clone()).collect();
            let failed: Vec<_> = attempts.iter_mut().filter(|it| has_failed(it)).collect();
            self.words.measures_nouns =
                (failed.iter()).any(|it| self.words.measures_noun(&it.sentence.tokens));
            self.choose_readings(failed);
        }
    }

    fn choose_readings(&mut self, attempts: Vec<&mut ParseAttempt>) {
        let mut ambiguous = Vec::new();
        for attempt in attempts {
            match self.read(&attempt.sentence.tokens, false) {
                Outcome::One(found) => self.accept(attempt, found),
                Outcome::Several(readings) => ambiguous.push((attempt, readings, None)),
                Outcome::None(tokens, failure) => {
                    (attempt.sentence.tokens, attempt.result) = (tokens, Err(failure));
                }
                Outcome::OverBudget => {
                    let sentence = attempt.sentence.number;
                    self.reject(attempt, WordFault::TooManyReadings { sentence });
                }
            }
        }
        // A sentence that gets its reading fixes its words, which may decide earlier or later
        // sentences.
        let mut before = usize::MAX;
        while ambiguous.len() < before {
            before = ambiguous.len();
            ambiguous.retain_mut(|(attempt, readings, evidence)| {
                let now = Some(self.evidence(attempt, readings));
                if std::mem::replace(evidence, now) == now {
                    return true;
                }
                match self.read(&attempt.sentence.tokens, true) {
                    Outcome::One(found) if !found.is_rare || readings[0].is_rare => {
                        self.accept(attempt, found);
                        return false;
                    }
                    Outcome::Several(fewer) => *readings = fewer,
                    Outcome::One(_) | Outcome::None(..) | Outcome::OverBudget => {}
                }
                true
            });
        }
        for (attempt, readings, _) in ambiguous {
            let sentence = attempt.sentence.number;
            self.reject(attempt, WordFault::TwoReadings { sentence, readings });
        }
    }

    /// How many of a sentence's names and guessed lemmas other sentences have fixed. The sentence
    /// is worth reading again only when this count has grown.
    fn evidence(&mut self, attempt: &ParseAttempt, readings: &[LatticeParse; 2]) -> usize {
        let tokens = readings.iter().flat_map(|found| &found.tokens);
        let joined = tokens.filter(|token| self.words.joined_names.contains(&token.text));
        let mut count = joined.count();
        for token in attempt
            .sentence
            .tokens
            .iter()
            .filter(|it| it.is_plain_word())
        {
            let choices = self.words.dictionary.choices(&token.text);
            let lemmas = choices.all.iter().map(|entry| &entry.lemma);
            count += lemmas
                .filter(|it| self.words.guessed_parts.contains_key(*it))
                .count();
        }
        count
    }

    /// Reads a sentence with its capitalised words apart, and with each run of them as one name.
    fn read(&mut self, tokens: &[Token], keeps_classes: bool) -> Outcome {
        let read = |this: &mut Self, tokens| {
            let lattice = this.words.lattice(tokens, keeps_classes);
            search(lattice, this.options, &mut this.steps)
        };
        let apart = read(self, tokens.to_vec());
        let Some(joined) = self.words.join_runs(tokens) else {
            return apart;
        };
        let is_known =
            (joined.iter().filter(|it| is_joined_name(it))).all(|it| self.words.is_known_name(it));
        match (apart, read(self, joined)) {
            (Outcome::None(apart, one), Outcome::None(joined, other)) => {
                let reach = |tokens: &[Token], failure: &Failure| {
                    tokens
                        .get(failure.token)
                        .map_or(usize::MAX, |it| it.span.start)
                };
                if reach(&apart, &one) > reach(&joined, &other) {
                    Outcome::None(apart, one)
                } else {
                    Outcome::None(joined, other)
                }
            }
            (Outcome::None(..), only) | (only, Outcome::None(..)) => only,
            (_, joined) if is_known => joined,
            (Outcome::One(apart), joined) if self.has_doubtful_objects(&apart) => joined,
            (Outcome::One(apart), Outcome::One(joined)) if joined.is_rare && !apart.is_rare => {
                Outcome::One(apart)
            }
            (Outcome::One(apart), Outcome::One(joined)) => {
                Outcome::Several(Box::new([apart, joined]))
            }
            (Outcome::One(_), undecided) | (undecided, _) => undecided,
        }
    }

    /// Whether a parse gives two objects to a verb that is not known for taking them.
    fn has_doubtful_objects(&self, found: &LatticeParse) -> bool {
        found.parse.words().iter().any(|word| {
            word.entry.kind.class() == WordClass::DitransitiveVerb
                && word.entry.preposition.is_none()
                && (found.is_rare || self.words.dictionary.layer_of(&word.entry) == Layer::Guessed)
        })
    }

    fn accept(
        &mut self,
        attempt: &mut ParseAttempt,
        LatticeParse { tokens, parse, .. }: LatticeParse,
    ) {
        let runs = tokens.iter().filter(|token| is_joined_name(token));
        self.words
            .joined_names
            .extend(runs.map(|it| it.text.clone()));
        attempt.sentence.tokens = tokens;
        for word in parse.words() {
            if self.words.dictionary.layer_of(&word.entry) != Layer::Guessed {
                continue;
            }
            let part = PartOfSpeech::of(word.entry.kind);
            let here = attempt.sentence.place(word.token);
            let first_use = self.words.guessed_parts.entry(word.entry.lemma.clone());
            let (other, there) = *first_use.or_insert((part, here));
            if other != part {
                let entry = word.entry.clone();
                self.faults.push(WordFault::TwoPartsOfSpeech {
                    entry,
                    here,
                    other,
                    there,
                });
            }
        }
        attempt.result = Ok(parse);
    }

    fn reject(&mut self, attempt: &mut ParseAttempt, fault: WordFault) {
        attempt.result = Err(Failure::new(Cause::RecordedFault));
        self.faults.push(fault);
    }
}
