//! Gives each sentence its one reading, with what the other sentences show.

use acec_drs::Diagnostic;
use acec_stdlib::messages;

use super::candidate::{Layer, PartOfSpeech};
use super::search::{Found, Outcome, search};
use super::{Words, names};
use crate::grammar::{Cause, Failure};
use crate::lexicon::WordClass;
use crate::reading::Attempt;
use crate::token::Token;

impl Words<'_> {
    /// Reads the sentences that the declared words alone could not.
    pub(crate) fn settle(&mut self, attempts: &mut [Attempt]) {
        if self.options.exact_lexicon {
            return;
        }
        self.respell_names(attempts);
        let has_failed =
            |attempt: &Attempt| matches!(&attempt.result, Err(it) if it.cause == Cause::Syntax);
        if attempts.iter().any(has_failed) {
            let tokens = attempts.iter().flat_map(|it| &it.sentence.tokens);
            let words = tokens.filter(|token| token.is_plain_word());
            self.dictionary.spellings = words.map(|token| token.text.clone()).collect();
            let failed: Vec<_> = attempts.iter_mut().filter(|it| has_failed(it)).collect();
            self.measures_nouns = (failed.iter()).any(|it| self.measures_noun(&it.sentence.tokens));
            self.settle_all(failed);
        }
    }

    fn settle_all(&mut self, attempts: Vec<&mut Attempt>) {
        let mut ambiguous = Vec::new();
        for attempt in attempts {
            match self.read(&attempt.sentence.tokens, false) {
                Outcome::One(found) => self.accept(attempt, found),
                Outcome::Several(readings) => ambiguous.push((attempt, readings, None)),
                Outcome::None(tokens, failure) => {
                    (attempt.sentence.tokens, attempt.result) = (tokens, Err(failure));
                }
                Outcome::OverBudget => self.reject(attempt, self.too_ambiguous(attempt)),
            }
        }
        // Each sentence that is settled may settle others, earlier or later.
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
            let diagnostic = self.ambiguity(&attempt.sentence, &readings);
            self.reject(attempt, diagnostic);
        }
    }

    /// How much is known by now that bears on a sentence. It only grows.
    fn evidence(&mut self, attempt: &Attempt, readings: &[Found; 2]) -> usize {
        let tokens = readings.iter().flat_map(|found| &found.tokens);
        let joined = tokens.filter(|token| self.joined_names.contains(&token.text));
        let mut count = joined.count();
        for token in attempt
            .sentence
            .tokens
            .iter()
            .filter(|it| it.is_plain_word())
        {
            let choices = self.dictionary.choices(&token.text);
            let lemmas = choices.all.iter().map(|entry| &entry.lemma);
            count += lemmas.filter(|it| self.classes.contains_key(*it)).count();
        }
        count
    }

    /// Reads a sentence with its capitalised words apart, and with each run of them as one name.
    fn read(&mut self, tokens: &[Token], keeps_classes: bool) -> Outcome {
        let read = |words: &mut Self, tokens| {
            let lattice = words.lattice(tokens, keeps_classes);
            search(lattice, words.options, &mut words.steps)
        };
        let apart = read(self, tokens.to_vec());
        let Some(joined) = self.join_runs(tokens) else {
            return apart;
        };
        let is_known =
            (joined.iter().filter(|it| names::is_run(it))).all(|it| self.is_known_name(it));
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
    fn has_doubtful_objects(&self, found: &Found) -> bool {
        found.parse.words().iter().any(|word| {
            word.entry.kind.class() == WordClass::DitransitiveVerb
                && word.entry.preposition.is_none()
                && (found.is_rare || self.dictionary.layer_of(&word.entry) == Layer::Guessed)
        })
    }

    fn accept(&mut self, attempt: &mut Attempt, Found { tokens, parse, .. }: Found) {
        let runs = tokens.iter().filter(|token| names::is_run(token));
        self.joined_names.extend(runs.map(|it| it.text.clone()));
        attempt.sentence.tokens = tokens;
        for word in parse.words() {
            if self.dictionary.layer_of(&word.entry) != Layer::Guessed {
                continue;
            }
            let lemma = &word.entry.lemma;
            let part = PartOfSpeech::of(word.entry.kind);
            let here = self.locate(&attempt.sentence, word.token);
            let (fixed, there) = self
                .classes
                .entry(lemma.clone())
                .or_insert((part, here.clone()));
            if *fixed != part {
                let (one, other) = (part.description(), fixed.description());
                let message =
                    format!("`{lemma}` is guessed to be {one} here and {other} elsewhere");
                let help = format!("if both are meant, declare this one: `{}`", word.entry);
                let conflict = Diagnostic::new(messages::GUESS_CONFLICT, message).at(here);
                let conflict = conflict.label(there.clone(), format!("{other} here"));
                self.diagnostics.push(conflict.help(help));
            }
        }
        attempt.result = Ok(parse);
    }

    fn reject(&mut self, attempt: &mut Attempt, diagnostic: Diagnostic) {
        attempt.result = Err(Failure::new(Cause::Reported));
        self.diagnostics.push(diagnostic);
    }

    fn too_ambiguous(&self, Attempt { sentence, .. }: &Attempt) -> Diagnostic {
        let message = "the undeclared words of this sentence allow too many readings to try";
        Diagnostic::new(messages::TOO_AMBIGUOUS, message)
            .at(sentence.locate(self.source, sentence.span))
            .help("split it into shorter sentences, or declare its words in a lexicon")
    }
}
