//! What each token of a policy was read as, for an editor.
//!
//! A meaning keeps only the token of each word's head, and a pronoun leaves no trace in it. So the
//! marks are found by matching the tokens with the words and things of the meaning.

use acec_drs::{Referent, Span, Symbol, Term};

use super::meaning::{Item, Meaning, Said, WHOLE, Word};
use super::settle::Attempt;
use super::words::{Capital, Senses};
use crate::lexicon::{Entry, Kind};
use crate::marks::{Mark, TokenRole, role_of_token};
use crate::token::TokenKind;

const PRONOUNS: [&str; 14] = [
    "it",
    "its",
    "itself",
    "he",
    "him",
    "his",
    "himself",
    "she",
    "her",
    "herself",
    "they",
    "them",
    "their",
    "themselves",
];

pub(super) fn marks(attempts: &[Attempt]) -> Vec<Mark> {
    let (mut marks, mut subject) = (Vec::new(), None);
    for attempt in attempts {
        let mut marker = Marker::new(attempt);
        marker.earlier_subject = subject.filter(|_| attempt.earlier.subject.is_some());
        marks.extend((0..attempt.worded.words.len()).filter_map(|it| marker.mark(it)));
        let own = attempt
            .interpretation
            .as_ref()
            .and_then(|it| it.topic.subject.as_ref());
        subject = own.and_then(|it| marker.first_mention(it, usize::MAX));
    }
    marks
}

struct Marker<'a> {
    attempt: &'a Attempt,
    said: Vec<&'a Said>,
    /// For each token, the word that it is part of.
    words: Vec<Option<&'a Said>>,
    earlier_subject: Option<Span>,
}

impl<'a> Marker<'a> {
    fn new(attempt: &'a Attempt) -> Self {
        let mut said = Vec::new();
        if let Some(meaning) = attempt.meaning() {
            meaning.visit(WHOLE, &mut |item| {
                if let Item::Said(it) = item {
                    said.push(it);
                }
            });
        }
        let mut marker = Self {
            attempt,
            said,
            words: vec![None; attempt.worded.words.len()],
            earlier_subject: None,
        };
        marker.find_words();
        marker
    }

    /// Gives each run of tokens the longest word that it spells, and of those the nearest.
    fn find_words(&mut self) {
        let mut start = 0;
        while start < self.words.len() {
            let spelt = self
                .said
                .iter()
                .filter_map(|it| Some((*it, self.length_of(it, start)?)));
            let best = spelt
                .min_by_key(|(it, length)| (std::cmp::Reverse(*length), it.token.abs_diff(start)));
            let length = best.map_or(1, |it| it.1);
            self.words[start..start + length].fill(best.map(|it| it.0));
            start += length;
        }
    }

    /// How many tokens from `start` on spell a word.
    fn length_of(&self, said: &Said, start: usize) -> Option<usize> {
        let mut rest = match &said.word {
            Word::Placed(_) => return None,
            word => &**word.lemma(),
        };
        for (index, word) in self.attempt.worded.words.iter().enumerate().skip(start) {
            let forms =
                lemmas(&word.senses).chain([&self.attempt.worded.sentence.tokens[index].text]);
            let mut rests = forms.filter_map(|it| rest.strip_prefix(&**it));
            rest = rests.find(|it| it.is_empty() || it.starts_with('-'))?;
            match rest.strip_prefix('-') {
                Some(more) => rest = more,
                None => return Some(index + 1 - start),
            }
        }
        None
    }

    fn span(&self, token: usize) -> Option<Span> {
        Some(self.attempt.worded.sentence.tokens.get(token)?.span)
    }

    fn mark(&self, index: usize) -> Option<Mark> {
        let (token, word) = (
            &self.attempt.worded.sentence.tokens[index],
            &self.attempt.worded.words[index],
        );
        let content = |kind, lemma: &Symbol| {
            TokenRole::Content(Entry::new(kind, word.spelling.clone(), lemma.clone()))
        };
        let is_word = token.kind == TokenKind::Word;
        let (role, antecedent) = match (word.capital, self.words[index]) {
            (Capital::Variable, _) => (TokenRole::Variable, self.first_spelt(&word.spelling)),
            (Capital::Name, _) => (content(Kind::NameSingular, &word.spelling), None),
            _ if is_word && self.is_name(index) => {
                (content(Kind::NameSingular, &word.spelling), None)
            }
            _ if is_word && PRONOUNS.contains(&&*token.text) => {
                (TokenRole::FunctionWord, self.pronoun(index))
            }
            (_, Some(said)) => match &said.word {
                Word::Noun(noun) | Word::Owned(noun) => (
                    content(Kind::NounSingular, noun),
                    self.definite(index, noun),
                ),
                Word::Verb(verb) => (content(Kind::TransitivePlural, verb), None),
                word => (content(Kind::Adjective, word.lemma()), None),
            },
            _ if is_word
                && self.follows_number(index)
                && let Some(unit) = &word.senses.unit =>
            {
                (content(Kind::UnitSingular, unit), None)
            }
            _ if is_word && self.attempt.meaning().is_some() => (TokenRole::FunctionWord, None),
            _ => (role_of_token(token)?, None),
        };
        Some(Mark {
            span: token.span,
            role,
            antecedent: antecedent.filter(|it| *it != token.span),
        })
    }

    fn follows_number(&self, index: usize) -> bool {
        let before = index
            .checked_sub(1)
            .map(|it| self.attempt.worded.sentence.tokens[it].kind);
        matches!(before, Some(TokenKind::Number | TokenKind::NumberOrClause))
    }

    /// Whether a word that opens the sentence starts a name.
    fn is_name(&self, index: usize) -> bool {
        let word = &self.attempt.worded.words[index];
        let mut terms = self.said.iter().flat_map(|it| &it.arguments);
        word.capital != Capital::None
            && terms.any(|it| matches!(it, Term::Named(name) if starts(name, &word.spelling)))
    }

    fn first_spelt(&self, spelling: &str) -> Option<Span> {
        let mut words = self.attempt.worded.words.iter();
        self.span(
            words.position(|it| it.capital == Capital::Variable && *it.spelling == *spelling)?,
        )
    }

    /// Where a name or thing first stands, if that is before a token.
    fn first_mention(&self, term: &Term, before: usize) -> Option<Span> {
        let token = match term {
            Term::Referent(thing) => self.attempt.meaning()?.things.get(thing.0 as usize)?.token,
            Term::Named(name) => {
                let mut words = self.attempt.worded.words.iter();
                match words.position(|it| it.capital != Capital::None && starts(name, &it.spelling))
                {
                    Some(token) => token,
                    None => {
                        return self
                            .earlier_subject
                            .filter(|_| self.attempt.earlier.subject.as_ref() == Some(term));
                    }
                }
            }
            _ => return None,
        };
        self.span(token).filter(|_| token < before)
    }

    /// A subject or possessive is the bearer of the next word, and an object is the last argument of
    /// the word before.
    fn pronoun(&self, index: usize) -> Option<Span> {
        let next = self
            .said
            .iter()
            .filter(|it| it.token > index)
            .min_by_key(|it| it.token);
        let last = self
            .said
            .iter()
            .filter(|it| it.token < index)
            .max_by_key(|it| it.token);
        let before = index
            .checked_sub(1)
            .map(|it| (&self.attempt.worded.words[it], self.words[it]));
        let is_possessive = next.is_some_and(|it| matches!(it.word, Word::Owned(_)))
            && matches!(
                &*self.attempt.worded.sentence.tokens[index].text,
                "its" | "his" | "her" | "their"
            );
        let term = match before {
            _ if is_possessive => next?.bearers().next(),
            Some((word, None)) if word.senses.is_preposition => {
                let is_own = |it: &&super::meaning::Modifier| it.word() == Some(&word.spelling);
                let modifier = last?.modifiers.iter().find(is_own);
                modifier.map_or(last?.arguments.last(), |it| it.object())
            }
            Some((_, Some(said))) if matches!(said.word, Word::Verb(_)) => said.arguments.last(),
            _ => next?.bearers().next(),
        };
        self.first_mention(term?, index)
    }

    /// The one earlier thing that "the N" can mean, unless it brings in a thing of its own.
    fn definite(&self, index: usize, noun: &Symbol) -> Option<Span> {
        let meaning: &Meaning = self.attempt.meaning()?;
        let start = (0..index).rfind(|it| self.words[*it].is_none())?;
        let end = (index..self.words.len()).find(|it| self.words[*it].is_none())?;
        (&*self.attempt.worded.sentence.tokens[start].text == "the").then_some(())?;
        let is_kind = |kind: &Symbol| {
            kind == noun
                || kind
                    .strip_suffix(&**noun)
                    .is_some_and(|it| it.ends_with('-'))
        };
        let things = meaning.things.iter().zip(0..);
        let fitting = things.filter(|(it, _)| it.token < end && it.kinds.iter().any(is_kind));
        let (_, thing) = fitting.max_by_key(|(it, _)| it.token)?;
        self.first_mention(&Term::Referent(Referent(thing)), start)
    }
}

fn starts(name: &str, word: &str) -> bool {
    name.split(' ').next() == Some(word)
}

fn lemmas(senses: &Senses) -> impl Iterator<Item = &Symbol> {
    let all = [
        &senses.singular,
        &senses.plural,
        &senses.base,
        &senses.third,
        &senses.participle,
        &senses.past,
        &senses.gerund,
        &senses.adjective,
    ];
    all.into_iter().flatten().map(|it| &it.lemma)
}
