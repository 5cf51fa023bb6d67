//! English habits that undeclared words let through as ACE, with another meaning.

use acec_drs::{Diagnostic, Span};
use acec_stdlib::messages;
use acec_stdlib::vocabulary::{Inflection, inflect, is_core_lemma};
use rustc_hash::FxHashMap;

use super::{WordCheck, WordUse};
use crate::advice::entries::{declarations, describe};
use crate::lexicon::{Kind, WordClass};
use crate::reading::ParseAttempt;
use crate::syntax::{
    Complement, Core, Determiner, Head, Modifier, Node, NounForm, NounPhrase, VerbPhrase, Word,
};
use crate::token::{SentenceTokens, TokenKind};
use crate::words::{Layer, PartOfSpeech, follows_number};

/// After "every", these nouns say how often, and are seldom objects.
const PERIODS: [&str; 12] = [
    "minute", "hour", "day", "morning", "evening", "night", "week", "weekend", "month", "quarter",
    "year", "time",
];

impl WordCheck<'_> {
    pub(super) fn warn_of_pitfalls(&mut self, attempts: &[ParseAttempt], uses: &[WordUse]) {
        if uses.iter().all(|it| it.layer == Layer::Declared) {
            return;
        }
        self.warn_of_counted_units(uses);
        self.warn_of_third_arguments(uses);
        for ParseAttempt { sentence, result } in attempts {
            for node in result.iter().flat_map(|parse| parse.nodes()) {
                if let Node::VerbPhrase(phrase) = node {
                    self.check_verb_phrase(sentence, phrase);
                }
            }
        }
    }

    /// "Pays a fee to Ann" does not entail "pays a fee", and no lexicon has told the author so.
    fn warn_of_third_arguments(&mut self, uses: &[WordUse]) {
        let of_class = |class| {
            uses.iter()
                .filter(move |it| it.entry().kind.class() == class)
        };
        let longer = of_class(WordClass::DitransitiveVerb).filter(|it| it.layer != Layer::Declared);
        let mut longer: FxHashMap<_, _> = longer.rev().map(|it| (&it.entry().lemma, it)).collect();
        for used in of_class(WordClass::TransitiveVerb) {
            if let Some(other) = longer.remove(&used.entry().lemma) {
                let lemma = &used.entry().lemma;
                let message = format!(
                    "`{lemma}` has a recipient elsewhere and none here, which makes two unrelated verbs"
                );
                let help = "give both a recipient, such as `to somebody`";
                let warning = Diagnostic::new(messages::GUESS_READING, message).help(help);
                let warning = warning.label(other.locate(self.source), "with a recipient here");
                self.diagnostics.push(warning.at(used.locate(self.source)));
            }
        }
    }

    /// A quantity never matches a count, so a text should not have both of one word.
    fn warn_of_counted_units(&mut self, uses: &[WordUse]) {
        let units = uses
            .iter()
            .filter(|it| it.part_of_speech() == PartOfSpeech::Unit);
        let mut units: FxHashMap<_, _> = units.rev().map(|it| (&it.entry().lemma, it)).collect();
        for used in uses.iter().filter(|it| it.layer != Layer::Declared) {
            if used.part_of_speech() == PartOfSpeech::Noun
                && follows_number(&used.sentence.tokens, used.word.token)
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

    fn check_verb_phrase(&mut self, sentence: &SentenceTokens, phrase: &VerbPhrase) {
        let is_undeclared = |word: &&Word| {
            sentence.tokens[word.token].kind == TokenKind::Word
                && self.words.dictionary.layer_of(&word.entry) != Layer::Declared
        };
        let mut found = Vec::new();
        match &phrase.core {
            Core::Copula(_, Complement::Adjectives(adjectives)) => {
                for word in adjectives.iter().map(|it| &it.word).filter(is_undeclared) {
                    found.extend(self.progressive(sentence, word));
                }
                let mut words = adjectives
                    .iter()
                    .rev()
                    .map(|it| &it.word)
                    .filter(is_undeclared);
                found.extend(words.find_map(|word| self.broken_passive(sentence, word, phrase)));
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
            .words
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
                .at(sentence.locate_token(self.source, word.token))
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
            let place = sentence.locate_token(self.source, word.token);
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
