//! Says what was assumed of undeclared words, and where the assumption is likely to be wrong.

use acec_drs::{Diagnostic, Span};
use acec_stdlib::messages;
use acec_stdlib::vocabulary::{Inflection, inflect, is_core_lemma};
use rustc_hash::{FxHashMap, FxHashSet};

use super::candidate::{Layer, PartOfSpeech, describe};
use super::{Use, Words, declarations, guess, units};
use crate::lexicon::{Entry, Kind};
use crate::reading::Attempt;
use crate::syntax::{
    Complement, Core, Determiner, Graded, Head, Modifier, Node, NounForm, NounPhrase, VerbPhrase,
    Word,
};
use crate::token::{SentenceTokens, TokenKind};

/// After "every", these nouns say how often, and are seldom objects.
const PERIODS: [&str; 12] = [
    "minute", "hour", "day", "morning", "evening", "night", "week", "weekend", "month", "quarter",
    "year", "time",
];

impl Words<'_> {
    /// Checks the words of the sentences that have a parse.
    pub(crate) fn warn(&mut self, attempts: &[Attempt]) {
        if self.options.exact_lexicon {
            return;
        }
        let uses = self.uses(attempts);
        self.warn_of_guesses(&uses);
        self.warn_of_misspellings(&uses);
        self.warn_of_runs(&uses);
        self.warn_of_counted_units(&uses);
        let mut seen = FxHashSet::default();
        for used in uses.iter().filter(|it| it.layer != Layer::Declared) {
            if seen.insert(used.entry()) {
                self.diagnostics.extend(
                    [self.marked(used), self.doubtful_lemma(used)]
                        .into_iter()
                        .flatten(),
                );
            }
        }
        let compounds: Vec<_> = uses
            .windows(2)
            .filter_map(|pair| self.compound(&pair[0], &pair[1]))
            .collect();
        self.diagnostics.extend(compounds);
        if !self.dictionary.spellings.is_empty() {
            for Attempt { sentence, result } in attempts {
                for node in result.iter().flat_map(|parse| parse.nodes()) {
                    if let Node::VerbPhrase(phrase) = node {
                        self.check_verb_phrase(sentence, phrase);
                    }
                }
            }
        }
    }

    fn warn_of_guesses(&mut self, uses: &[Use]) {
        let mut firsts = Vec::new();
        let mut entries = FxHashMap::<_, Vec<&Entry>>::default();
        for used in uses.iter().filter(|it| it.layer == Layer::Guessed) {
            let own = entries.entry(&used.entry().lemma).or_default();
            if own.is_empty() {
                firsts.push(used);
            }
            if !own.contains(&used.entry()) {
                own.push(used.entry());
            }
        }
        for used in firsts {
            let (lemma, part) = (&used.entry().lemma, used.part_of_speech());
            let mut earlier = self.lexicon().by_lemma(lemma).iter();
            let is_remembered = |it: &Entry| self.lexicon().remembered_as(&it.form).contains(it);
            if earlier.any(|it| PartOfSpeech::of(it.kind) == part && is_remembered(it)) {
                continue;
            }
            let message = format!(
                "`{lemma}` is in no lexicon, and is read as {}",
                part.description()
            );
            let help = format!(
                "if that is right, declare {}",
                declarations(entries[lemma].iter().copied())
            );
            let warning = Diagnostic::new(messages::GUESSED, message).help(help);
            self.diagnostics.push(warning.at(used.locate(self.source)));
        }
    }

    /// A quantity never matches a count, so a text should not have both of one word.
    fn warn_of_counted_units(&mut self, uses: &[Use]) {
        let units = uses
            .iter()
            .filter(|it| it.part_of_speech() == PartOfSpeech::Unit);
        let mut units: FxHashMap<_, _> = units.rev().map(|it| (&it.entry().lemma, it)).collect();
        for used in uses.iter().filter(|it| it.layer != Layer::Declared) {
            if used.part_of_speech() == PartOfSpeech::Noun
                && units::follows_number(&used.sentence.tokens, used.word.token)
                && let Some(unit) = units.remove(&used.entry().lemma)
            {
                let form = &used.entry().form;
                let message = format!("`{form}` is read as a noun here, and as a unit elsewhere");
                let help =
                    format!("to compare quantities, use a variable: `… X and X >= 3 {form}`");
                let warning = Diagnostic::new(messages::GUESS_READING, message).help(help);
                let warning = warning.label(unit.locate(self.source), "a unit here");
                self.diagnostics.push(warning.at(used.locate(self.source)));
            }
        }
    }

    fn marked(&self, used: &Use) -> Option<Diagnostic> {
        let entry = used.entry();
        (used.layer == Layer::Guessed && guess::is_marked(entry)).then(|| {
            let message = format!(
                "`{}` looks inflected, but can only be {} here",
                entry.form,
                entry.kind.description()
            );
            let help = format!("correct its ending, or declare {}", declarations([entry]));
            Diagnostic::new(messages::GUESS_READING, message)
                .at(used.locate(self.source))
                .help(help)
        })
    }

    fn doubtful_lemma(&self, used: &Use) -> Option<Diagnostic> {
        let entry = used.entry();
        let other = self.dictionary.other_lemma(entry)?;
        let message = format!(
            "`{}` is read as a form of `{}`, but may be one of `{other}`",
            entry.form, entry.lemma
        );
        let instead = Entry {
            lemma: other.clone(),
            ..entry.clone()
        };
        let help = format!(
            "declare {} or {}",
            declarations([entry]),
            declarations([&instead])
        );
        Some(
            Diagnostic::new(messages::LEMMA, message)
                .at(used.locate(self.source))
                .help(help),
        )
    }

    fn compound(&self, adjective: &Use, noun: &Use) -> Option<Diagnostic> {
        let is_pair = adjective.layer != Layer::Declared
            && adjective.part_of_speech() == PartOfSpeech::Adjective
            && noun.part_of_speech() == PartOfSpeech::Noun
            && (adjective.sentence.number, adjective.word.token + 1)
                == (noun.sentence.number, noun.word.token);
        if !is_pair {
            return None;
        }
        let (first, Entry { form, lemma, .. }) = (&adjective.entry().form, noun.entry());
        let is_word = |last: &str| {
            let word = format!("{first}-{last}");
            self.dictionary.spellings.contains(&*word)
                || !self.lexicon().by_form(&word).is_empty()
                || !self.lexicon().by_lemma(&word).is_empty()
                || is_core_lemma(&word)
        };
        (is_word(form) || is_word(lemma) || is_word(&inflect(lemma, Inflection::Plural))).then(|| {
            let place = noun.sentence.locate_tokens(self.source, adjective.word.token..noun.word.token + 1);
            let message = format!("`{first} {form}` is read as an adjective and a noun, and not as `{first}-{form}`");
            Diagnostic::new(messages::COMPOUND, message)
                .help(format!("write `{first}-{form}`, or `a:{first} {form}` if the adjective is meant"))
                .repair(place.span, format!("{first}-{form}"))
                .at(place)
        })
    }

    fn check_verb_phrase(&mut self, sentence: &SentenceTokens, phrase: &VerbPhrase) {
        let is_undeclared = |word: &&Word| {
            sentence.tokens[word.token].kind == TokenKind::Word
                && self.dictionary.layer_of(&word.entry) != Layer::Declared
        };
        let mut found = Vec::new();
        match &phrase.core {
            Core::Copula(_, Complement::Adjectives(adjectives)) => {
                for word in adjectives
                    .iter()
                    .map(|Graded { word, .. }| word)
                    .filter(is_undeclared)
                {
                    found.extend(self.progressive(sentence, word));
                    found.extend(self.broken_passive(sentence, word, phrase));
                }
            }
            Core::Verb { verb, objects, .. } if is_undeclared(&verb) => {
                found.extend(
                    objects
                        .last()
                        .and_then(|(_, last)| self.period(sentence, verb, last)),
                );
            }
            _ => {}
        }
        self.diagnostics.append(&mut found);
    }

    fn progressive(&self, sentence: &SentenceTokens, word: &Word) -> Option<Diagnostic> {
        let form = &word.entry.form;
        let verb = self
            .dictionary
            .verb_of_gerund(form)
            .filter(|_| !is_core_lemma(form))?;
        let finite = inflect(&verb, Inflection::ThirdSingular);
        let message =
            format!("`{form}` is read as an adjective, which says nothing of the verb `{verb}`");
        let help = format!(
            "ACE has no progressive: write `{finite}` for `is {form}`, or `a:{form}` for the adjective"
        );
        Some(
            Diagnostic::new(messages::ING, message)
                .at(self.locate(sentence, word.token))
                .help(help),
        )
    }

    /// "Is seen in a park by John" is no passive in ACE, but its author thinks that it is.
    fn broken_passive(
        &self,
        sentence: &SentenceTokens,
        word: &Word,
        phrase: &VerbPhrase,
    ) -> Option<Diagnostic> {
        let is_by =
            |it: &Modifier| matches!(it, Modifier::Phrase(by, _) if &*by.entry.lemma == "by");
        let form = &word.entry.form;
        let mut entries = sentence.tokens[word.token].entries.iter();
        let is_participle = entries.any(|it| it.kind == Kind::TransitiveParticiple);
        (is_participle && phrase.after.iter().any(is_by)).then(|| {
            let place = self.locate(sentence, word.token);
            let message = format!("`{form}` can only be {} here, but `by` follows as in a passive", describe(&word.entry));
            let help = format!(
                "for a passive, write `is {form} by …` with nothing between, and the rest after it\n\
                 for the adjective, write `a:{form}` or declare {}",
                declarations([&word.entry])
            );
            Diagnostic::new(messages::GUESS_AMBIGUOUS, message)
                .help(help)
                .repair(place.span, format!("a:{form}"))
                .at(place)
        })
    }

    /// In "pays the rent every month", ACE gives the verb two objects.
    fn period(
        &self,
        sentence: &SentenceTokens,
        verb: &Word,
        object: &NounPhrase,
    ) -> Option<Diagnostic> {
        let NounForm::Common(Determiner::Every, nominal) = &object.form else {
            return None;
        };
        let is_period =
            matches!(&nominal.head, Head::Noun(noun) if PERIODS.contains(&&*noun.entry.form));
        (is_period
            && object.tokens.start > verb.token
            && verb.entry.preposition.is_none()
            && verb.entry.kind != Kind::TransitiveParticiple)
            .then(|| {
                let place = sentence.locate_tokens(self.source, object.tokens.clone());
                let message = format!(
                    "`{}` is read as an object of `{}`",
                    place.text(),
                    verb.entry.form
                );
                let start = Span {
                    end: place.span.start,
                    ..place.span
                };
                Diagnostic::new(messages::GUESS_READING, message)
                    .help(format!("to say how often, write `in {}`", place.text()))
                    .repair(start, "in ")
                    .at(place)
            })
    }
}
