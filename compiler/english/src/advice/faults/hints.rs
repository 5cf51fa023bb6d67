//! Points at the word that may have cost a sentence its parse: misspelt, guessed, or of another
//! class.

use acec_drs::{Diagnostic, Span, Symbol};
use acec_stdlib::messages;
use acec_stdlib::vocabulary::{is_lacking, is_preposition};

use super::Explainer;
use crate::advice::entries::{declarations, describe, prefix};
use crate::advice::spelling::suggestions;
use crate::grammar;
use crate::lexicon::{Entry, Kind};
use crate::parser::Failure;
use crate::token::{Origin, SentenceTokens, Token, TokenKind};
use crate::words::{Layer, PartOfSpeech, is_capitalised_name, is_guessable, is_joined_name};

/// How many tokens before the one that fails may be to blame.
const REACH: usize = 3;

/// How ACE speaks of an amount, if the last of the tokens fails in a wording that it lacks.
fn wording_of_value(tokens: &[Token]) -> Option<String> {
    let words = tokens[tokens.len().saturating_sub(3)..].iter();
    let words = Vec::from_iter(words.map(|it| &*it.text));
    let is_number = |word: &str| word.starts_with(|it: char| it.is_ascii_digit());
    let is_initials = |word: &str| {
        word.chars().all(char::is_alphabetic) && word.chars().skip(1).any(char::is_uppercase)
    };
    match words[..] {
        ["How" | "how", "much", "is"] => Some("to ask for a value, write `What is …?`".into()),
        [first @ ("more" | "less"), second @ "than", _]
        | [first @ "at", second @ ("least" | "most"), _]
            if matches!(tokens.last()?.kind, TokenKind::Money(_)) =>
        {
            Some(format!(
                "to compare the object of a verb, give it a variable: `… X and X is {first} {second} …`"
            ))
        }
        [.., number, unit] if is_number(number) && is_initials(unit) => Some(format!(
            "if `{unit}` is a unit, declare `mn_sg('{unit}', '{unit}').` and `mn_pl('{unit}', '{unit}').`"
        )),
        _ => None,
    }
}

impl Explainer<'_> {
    /// Adds help about single words to an `ace/unknown-word` or an `ace/syntax`.
    pub(super) fn add_hints(
        &mut self,
        diagnostic: Diagnostic,
        sentence: &SentenceTokens,
        failure: &Failure,
    ) -> Diagnostic {
        if diagnostic.entry == messages::UNKNOWN_WORD {
            self.unknown_word(diagnostic)
        } else if diagnostic.entry == messages::SYNTAX && !self.options.exact_lexicon {
            let Some(last) = sentence.tokens.len().checked_sub(1) else {
                return diagnostic;
            };
            let at = failure.token.min(last);
            if let Some((help, span, repair)) = self.name_with_initial(sentence, at) {
                return diagnostic.help(help).repair(span, repair);
            }
            let hint = wording_of_value(&sentence.tokens[..=at])
                .or_else(|| self.missing_class(sentence, at))
                .or_else(|| self.guessed(sentence, at));
            let help: Vec<_> = diagnostic.help.iter().cloned().chain(hint).collect();
            if help.is_empty() {
                diagnostic
            } else {
                diagnostic.help(help.join("\n"))
            }
        } else {
            diagnostic
        }
    }

    fn unknown_word(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let Some(place) = diagnostic.location.clone() else {
            return diagnostic;
        };
        let word = place.text();
        if is_lacking(word) {
            diagnostic.message = format!("ACE has no `{word}`");
            return diagnostic.help(format!(
                "say it without `{word}`, which would lose its logic as a content word"
            ));
        }
        if word.len() == 1 && word.starts_with(char::is_lowercase) {
            let variable = word.to_uppercase();
            return diagnostic
                .help(format!("a variable is a capital letter: `{variable}`"))
                .repair(place.span, variable);
        }
        let near = suggestions(self.words, self.options, word);
        if let Some(first) = near.first() {
            let help = format!(
                "did you mean {}? If not, {}",
                any_of(&near),
                diagnostic.help.unwrap_or_default()
            );
            diagnostic.help = Some(help);
            diagnostic = diagnostic.repair(place.span, first);
        }
        diagnostic
    }

    /// The help and the repair for a name with an initial, such as "John F Kennedy", where ACE
    /// reads the initial as a variable.
    fn name_with_initial(
        &self,
        sentence: &SentenceTokens,
        at: usize,
    ) -> Option<(String, Span, String)> {
        let tokens = &sentence.tokens;
        let is_part =
            |token: &&Token| is_capitalised_name(token) || token.kind == TokenKind::Variable;
        let start = at
            - tokens[1.min(at)..at]
                .iter()
                .rev()
                .take_while(is_part)
                .count();
        let start = start - usize::from(start == 1 && is_capitalised_name(&tokens[0]));
        let run = &tokens[start..at + tokens[at..].iter().take_while(is_part).count()];
        let has_both = run.iter().any(is_capitalised_name)
            && run.iter().any(|it| it.kind == TokenKind::Variable);
        (start < at && at < start + run.len() && has_both).then(|| {
            let words: Vec<_> = run
                .iter()
                .map(|token| token.text.replace(' ', "-"))
                .collect();
            let name = words.join("-");
            let span = Span {
                start: run[0].span.start,
                end: run[run.len() - 1].span.end,
            };
            (
                format!("a single capital is a variable; for one name, use hyphens: `{name}`"),
                span,
                name,
            )
        })
    }

    /// A known word that would give the sentence a parse if it had one more class.
    fn missing_class(&mut self, sentence: &SentenceTokens, at: usize) -> Option<String> {
        (at.saturating_sub(REACH)..=at).rev().find_map(|at| {
            let token = &sentence.tokens[at];
            let is_open = token.origin == Origin::Capital || is_guessable(&token.text);
            if token.kind != TokenKind::Word || is_joined_name(token) || !is_open {
                return None;
            }
            let has_class = |entry: &Entry| {
                token
                    .entries
                    .iter()
                    .any(|own| own.kind.class() == entry.kind.class())
            };
            let guesses = self
                .words
                .dictionary
                .guesses(&token.text)
                .into_iter()
                .filter(|it| !it.is_rare);
            let extras = guesses
                .map(|it| it.entry)
                .chain(transitive_adjective(&token.text));
            let mut trial = sentence.tokens.clone();
            // "A VPN" has a noun, but a capital is no slip for a verb or an adjective.
            let fits = |entry: &Entry| {
                token.origin != Origin::Capital
                    || PartOfSpeech::of(entry.kind) == PartOfSpeech::Noun
            };
            trial[at].entries = extras.filter(|it| !has_class(it) && fits(it)).collect();
            if trial[at].entries.is_empty() {
                return None;
            }
            let parse = grammar::parse(&trial, self.options, self.steps).ok()?;
            let entry = &parse
                .words()
                .into_iter()
                .find(|word| word.token == at)?
                .entry;
            // A prefixed word is its own lemma, so an inflected one would not match its other
            // forms.
            let prefixed = prefix(entry).filter(|_| entry.form == entry.lemma);
            let prefixed = prefixed.map_or(String::new(), |it| {
                format!(" or write `{it}:{}`", token.text)
            });
            Some(format!(
                "`{}` is not known as {}; if it is one, declare {}{prefixed}",
                token.text,
                describe(entry),
                declarations([entry]),
            ))
        })
    }

    /// Names the guessed words, which may be misspelt.
    fn guessed(&self, sentence: &SentenceTokens, at: usize) -> Option<String> {
        let is_guessed = |token: &&Token| {
            let first = token
                .entries
                .first()
                .filter(|_| token.kind == TokenKind::Word);
            first.is_some_and(|entry| self.words.dictionary.layer_of(entry) == Layer::Guessed)
        };
        let mut hints = Vec::new();
        for token in sentence.tokens[..=at]
            .iter()
            .rev()
            .filter(is_guessed)
            .take(REACH + 1)
        {
            let hint = match &suggestions(self.words, self.options, &token.text)[..] {
                [] => format!("`{}`", token.text),
                near => format!("`{}` (did you mean {}?)", token.text, any_of(near)),
            };
            if !hints.contains(&hint) {
                hints.insert(0, hint);
            }
        }
        (!hints.is_empty()).then(|| format!("in no lexicon, and so guessed: {}", hints.join(", ")))
    }
}

fn transitive_adjective(form: &Symbol) -> Option<Entry> {
    let (_, preposition) = form
        .rsplit_once('-')
        .filter(|(_, last)| is_preposition(last))?;
    Some(
        Entry::new(Kind::TransitiveAdjective, form.clone(), form.clone())
            .with_preposition(preposition),
    )
}

fn any_of(words: &[String]) -> String {
    let quoted: Vec<_> = words
        .iter()
        .take(3)
        .map(|word| format!("`{word}`"))
        .collect();
    quoted.join(" or ")
}
