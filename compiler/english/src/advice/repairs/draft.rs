//! A sentence on its way to ACE, and what the habits ask about it.

use std::ops::Range;

use super::senses::SenseDictionary;
use super::tagging::{DraftPhrase, MODALS, OPENERS, tag};
use super::words::{self, DraftWord, SentencePart, TaggedClause, WordShape};
use crate::options::Options;

/// A range of words or tokens, and the text that takes their place.
pub(crate) type Edit = (Range<usize>, String);

pub(super) struct Draft<'d> {
    /// The words without the end mark. A first word that is no name is in lower case.
    pub words: Vec<DraftWord>,
    pub phrases: Vec<DraftPhrase>,
    pub mark: char,
    pub dictionary: &'d SenseDictionary<'d>,
    /// The sentences before the draft. A rewrite must not reuse their variables.
    pub context: &'d str,
}

impl<'d> Draft<'d> {
    /// A draft for each sentence of a text.
    pub fn all(
        text: &str,
        dictionary: &'d SenseDictionary,
        context: &'d str,
        options: Options,
    ) -> Vec<Self> {
        let draft = |(mut words, mark): (Vec<DraftWord>, Option<char>)| {
            let asks = |first: &DraftWord| {
                first.is("who|what|which|whose|how|is|are|does|do") || first.is(MODALS)
            };
            Self {
                mark: mark.unwrap_or(if words.first().is_some_and(asks) {
                    '?'
                } else {
                    '.'
                }),
                phrases: tag(&mut words),
                words,
                dictionary,
                context,
            }
        };
        let sentences = words::split(text, dictionary, options);
        sentences.into_iter().map(draft).collect()
    }

    /// The sentence as an author would write it, and where each word ends in it.
    pub fn written(&self) -> (String, Vec<usize>) {
        let (mut text, mut ends) = (String::new(), Vec::new());
        for (at, word) in self.words.iter().enumerate() {
            let is_cannot = at > 0 && word.is("not") && self.words[at - 1].is("can");
            if at > 0 && !word.is_glued && !is_cannot {
                text.push(' ');
            }
            text.push_str(&word.text);
            ends.push(text.len());
        }
        text.push(self.mark);
        (words::capitalised(text), ends)
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn test(&self, at: usize, test: impl FnOnce(&DraftWord) -> bool) -> bool {
        self.words.get(at).is_some_and(test)
    }

    /// Whether the word is one of `a|b|c`.
    pub fn is(&self, at: usize, choices: &str) -> bool {
        self.test(at, |word| word.is(choices))
    }

    pub fn is_after(&self, at: usize, choices: &str) -> bool {
        at > 0 && self.is(at - 1, choices)
    }

    pub fn has_part(&self, at: usize, parts: &[SentencePart]) -> bool {
        self.test(at, |word| parts.contains(&word.part))
    }

    pub fn find(&self, mut range: Range<usize>, choices: &str) -> Option<usize> {
        range.find(|&at| self.is(at, choices))
    }

    pub fn text(&self, range: Range<usize>) -> String {
        let mut text = String::new();
        for word in &self.words[range] {
            if !text.is_empty() && !word.is_glued {
                text.push(' ');
            }
            text.push_str(&word.text);
        }
        text
    }

    /// Some of the words with edits made. An edit that overlaps an earlier one is left out.
    pub fn edited(&self, range: Range<usize>, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(words, _)| (words.start, words.end));
        let (mut pieces, mut at) = (Vec::new(), range.start);
        for (words, text) in edits {
            if words.start >= at && words.end <= range.end {
                pieces.extend([self.text(at..words.start), text]);
                at = words.end;
            }
        }
        pieces.push(self.text(at..range.end));
        join(&pieces)
    }

    pub fn with_edits(&self, edits: Vec<Edit>) -> String {
        self.edited(0..self.len(), edits)
    }

    pub fn with(&self, words: Range<usize>, text: impl Into<String>) -> String {
        self.with_edits(vec![(words, text.into())])
    }

    /// The phrase that starts at a word.
    pub fn phrase(&self, start: usize) -> Option<&DraftPhrase> {
        self.phrases
            .iter()
            .find(|phrase| phrase.words.start == start)
    }

    pub fn phrases_in(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &DraftPhrase> {
        let phrases = self.phrases.iter();
        phrases.filter(move |phrase| range.contains(&phrase.words.start))
    }

    /// Where a phrase ends, with its genitives and of-phrases.
    pub fn phrase_end(&self, start: usize) -> Option<usize> {
        let mut end = self.phrase(start)?.words.end;
        loop {
            let next = match () {
                _ if self.is(end, "'s|'") => self.phrase(end),
                _ if self.is(end, "of") => self.phrase(end + 1),
                _ => None,
            };
            match next {
                Some(next) => end = next.words.end,
                None => return Some(end),
            }
        }
    }

    pub fn is_common(&self, phrase: &DraftPhrase) -> bool {
        self.words[phrase.head].part == SentencePart::Noun
    }

    pub fn is_bare(&self, phrase: &DraftPhrase) -> bool {
        self.is_common(phrase) && phrase.content == phrase.words.start
    }

    pub fn is_person(&self, phrase: &DraftPhrase) -> bool {
        let head = &self.words[phrase.head];
        head.senses.is_person
            || (head.part == SentencePart::Term
                && (head.text.ends_with("body") || head.text.ends_with("one")))
    }

    /// The finite verbs of the subject that starts at a word, its relative clauses' too.
    pub fn verbs_of(&self, subject: usize) -> impl Iterator<Item = (usize, TaggedClause)> {
        let clauses = self.words.iter().enumerate();
        clauses.filter_map(move |(at, word)| {
            Some((at, word.clause.filter(|it| it.subject == subject)?))
        })
    }

    /// The first verb of the clause that starts at a word.
    pub fn main_verb(&self, subject: usize) -> Option<usize> {
        let mut verbs = self.verbs_of(subject);
        verbs.find_map(|(at, clause)| clause.relative.is_none().then_some(at))
    }

    pub fn starts_clause(&self, at: usize) -> bool {
        self.main_verb(at).is_some()
    }

    /// The finite verb that a word comes after, or is.
    pub fn verb_before(&self, at: usize) -> Option<(usize, TaggedClause)> {
        let verb = (0..=at.min(self.len() - 1)).rfind(|&it| self.words[it].clause.is_some())?;
        Some((verb, self.words[verb].clause?))
    }

    /// Where the verb phrase of a finite verb ends, looking from a word inside it.
    pub fn predicate_end(&self, verb: usize, from: usize) -> usize {
        let verbs = [
            SentencePart::Verb,
            SentencePart::Auxiliary,
            SentencePart::Copula,
            SentencePart::Relative,
        ];
        let ends = |&at: &usize| {
            let is_joint = self.is(at, "and|or|nor|but|,")
                && (self.has_part(at + 1, &verbs)
                    || self.starts_clause(at + 1)
                    || self.is(at + 1, "and|or|if|then|unless"));
            let is_outer_verb = self.words[at].clause.is_some_and(|it| it.subject < verb);
            is_joint || is_outer_verb || self.is(at, OPENERS)
        };
        (from + 1..self.len()).find(ends).unwrap_or(self.len())
    }

    /// Whether a word is in a condition, a relative clause or a question, where "a" means any.
    pub fn is_tested(&self, at: usize) -> bool {
        let opener = self.words[..at].iter().rfind(|word| word.is(OPENERS));
        let is_relative = self
            .verb_before(at)
            .is_some_and(|(_, it)| it.relative.is_some());
        self.mark == '?'
            || is_relative
            || opener.is_some_and(|word| !word.is("then|otherwise|else|;"))
    }

    /// Whether "not" or a negative subject has a word in its scope.
    pub fn is_negated(&self, at: usize) -> bool {
        self.verb_before(at).is_some_and(|(verb, clause)| {
            self.find(verb..at, "not|never").is_some()
                || (clause.relative.is_none() && self.is(clause.subject, "no|nobody|noone|nothing"))
        })
    }

    /// The variables that neither the sentence nor its context uses.
    pub fn fresh_variables(&self) -> impl Iterator<Item = String> {
        let names = "XYZUVWPQRSTKLMN".chars().map(String::from);
        names.filter(|name| {
            let mut earlier = self.context.split(|c: char| !c.is_alphanumeric());
            self.find(0..self.len(), name).is_none() && !earlier.any(|word| word == name)
        })
    }

    /// Where a number, amount, date or variable that starts at a word ends.
    pub fn value_end(&self, start: usize) -> Option<usize> {
        let word = self.words.get(start)?;
        if word.is("-") {
            return self
                .test(start + 1, |it| it.shape == WordShape::Number)
                .then_some(start + 2);
        }
        let is_value = matches!(
            word.shape,
            WordShape::Number | WordShape::Variable | WordShape::Literal(_)
        );
        if !(is_value || word.is("Today|today")) || word.part == SentencePart::Determiner {
            return None;
        }
        let has_currency = word.shape == WordShape::Number
            && self.test(start + 1, |it| crate::token::is_currency(&it.text));
        let end = self
            .phrase(start)
            .map_or(start + 1, |phrase| phrase.words.end);
        Some(end.max(start + 1 + usize::from(has_currency)))
    }
}

/// Pieces of a sentence, with spaces where English has them.
pub(crate) fn join(pieces: &[impl AsRef<str>]) -> String {
    let mut text = String::new();
    for piece in pieces.iter().map(|piece| piece.as_ref().trim()) {
        if !text.is_empty()
            && !piece.is_empty()
            && !piece.starts_with([',', '\'', '.', ')', ']', '}', '%'])
        {
            text.push(' ');
        }
        text.push_str(piece);
    }
    text
}
