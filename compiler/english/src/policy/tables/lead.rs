//! The sentence that says what a table gives: "The fee of a parcel is given by this table:".

use std::ops::Range;

use acec_drs::Span;

use super::{Flaw, flaw};
use crate::token::{SentenceTokens, Token, TokenKind};

const VERBS: [&str; 10] = [
    "given",
    "determined",
    "set",
    "calculated",
    "computed",
    "defined",
    "shown",
    "specified",
    "charged",
    "worked",
];
/// What may stand between "is" and "this table", beside one of the verbs.
const LINKS: [&str; 9] = [
    "as",
    "out",
    "by",
    "in",
    "from",
    "on",
    "using",
    "according",
    "to",
];
const DETERMINERS: [&str; 6] = ["a", "an", "the", "each", "every", "any"];
/// The words at which the noun of the subject ends.
const AFTER_NOUN: [&str; 18] = [
    "that", "who", "which", "whose", "with", "without", "of", "in", "to", "from", "for", "on",
    "at", "over", "under", "aged", "by", ",",
];

pub(super) struct Lead {
    pub kind: LeadKind,
    /// The file that has the table, and where it is named.
    pub file: Option<(String, Span)>,
    /// "This table"
    pub words: Span,
    /// All from the start of the sentence to its verb.
    pub subject: Span,
    /// The part of the subject that names what is given, and each attribute in it.
    pub given: Span,
    pub attributes: Vec<Span>,
    /// "Is" or "are".
    pub verb: Span,
    pub owner: Owner,
}

#[derive(Clone, Copy)]
pub(super) enum LeadKind {
    Table,
    /// With the value that it divides into bands, unless a heading names that.
    Scale(Option<Span>),
}

/// Whose attributes the headings are.
pub(super) enum Owner {
    /// "The parcel", or a name.
    Phrase(String),
    /// "Its"
    Pronoun(String),
    Nobody,
}

struct Words<'w> {
    tokens: &'w [Token],
    text: &'w str,
}

impl Words<'_> {
    fn is(&self, index: usize, words: &[&str]) -> bool {
        let token = self.tokens.get(index);
        let token = token.filter(|it| matches!(it.kind, TokenKind::Word | TokenKind::Symbol));
        token.is_some_and(|token| words.iter().any(|it| token.text.eq_ignore_ascii_case(it)))
    }

    fn span(&self, range: Range<usize>) -> Option<Span> {
        let tokens = self.tokens.get(range)?;
        Some(Span {
            start: tokens.first()?.span.start,
            end: tokens.last()?.span.end,
        })
    }

    fn file(&self, index: usize) -> Option<(String, Span)> {
        let name = self.tokens.get(index + 1)?;
        (self.is(index, &["in"]) && name.kind == TokenKind::String)
            .then(|| (name.text.to_string(), name.span))
    }

    /// The "is" of "is given by this", if the article of a table stands at `article`.
    fn copula_before(&self, article: usize) -> Option<usize> {
        let is_link = |it: &usize| self.is(*it, &LINKS) || self.is(*it, &VERBS);
        let copula = (0..article).rev().find(|it| !is_link(it))?;
        (self.is(copula, &["is", "are"]) && copula + 1 < article).then_some(copula)
    }

    /// Where the subject proper starts, after such words as "By default" or "From 2031-01-01,".
    fn subject_start(&self, copula: usize) -> usize {
        let opens = |it: &usize| {
            let is_after_opening = *it > 0 && self.is(it - 1, &[",", "then", "default"]);
            (*it == 0 || is_after_opening)
                && (self.is(*it, &["its", "their"]) || self.is(*it, &DETERMINERS))
        };
        (0..copula).find(opens).unwrap_or(0)
    }

    /// The tokens that name what is given, and whose it is.
    fn given_and_owner(&self, start: usize, copula: usize) -> Option<(Range<usize>, Owner)> {
        let written = |range| Some(self.span(range)?.of(self.text).to_owned());
        let owner = |start: usize, end: usize| {
            Some(Owner::Phrase(match self.is(start, &DETERMINERS) {
                true => format!("the {}", written(start + 1..end)?),
                false => written(start..end)?,
            }))
        };
        let is_owned = |it: &usize| {
            let is_name = self.tokens[it + 1].text.starts_with(char::is_uppercase);
            self.is(*it, &["of", "for", "on"]) && (self.is(it + 1, &DETERMINERS) || is_name)
        };
        let link = (start..copula).find(is_owned);
        if let Some(mark) = (start..link.unwrap_or(copula)).find(|it| self.is(*it, &["'s"])) {
            return Some((mark + 1..copula, owner(start, mark)?));
        }
        if self.is(start, &["its", "their"]) {
            let pronoun = self.tokens[start].text.to_lowercase();
            return Some((start + 1..copula, Owner::Pronoun(pronoun)));
        }
        let first = start + usize::from(self.is(start, &DETERMINERS));
        let Some(link) = link else {
            return Some((first..copula, Owner::Nobody));
        };
        let is_participle =
            |it: usize| self.tokens[it].text.ends_with("ed") && self.is(it + 1, &AFTER_NOUN);
        let ends = |it: &usize| self.is(*it, &AFTER_NOUN) || is_participle(*it);
        let end = (link + 3..copula).find(ends).unwrap_or(copula);
        Some((first..link, owner(link + 1, end)?))
    }

    fn attributes(&self, given: Range<usize>) -> Vec<Span> {
        let indices = Vec::from_iter(given);
        let parts = indices.split(|it| self.is(*it, &[",", "and"]));
        let span = |part: &[usize]| {
            let first = part.first()? + usize::from(self.is(part[0], &["the"]));
            self.span(first..part.last()? + 1)
        };
        parts.filter_map(span).collect()
    }
}

impl Lead {
    /// `None` if the sentence speaks of no table.
    pub fn find(sentence: &SentenceTokens, text: &str) -> Option<Result<Self, Flaw>> {
        let tokens = &sentence.tokens[..];
        let words = Words { tokens, text };
        let (copula, article, noun) = (1..tokens.len()).find_map(|noun| {
            words.is(noun, &["table", "scale"]).then_some(())?;
            let article = noun - 1 - usize::from(noun > 1 && words.is(noun - 1, &["following"]));
            let is_meant = words.is(article, &["this"])
                || words.is(article, &["the"])
                    && (article + 1 < noun
                        || words.is(noun + 1, &["below"])
                        || words.file(noun + 1).is_some()
                        || words.is(noun, &["scale"])
                            && (noun..tokens.len()).any(|it| words.file(it).is_some()));
            Some((
                words.copula_before(article).filter(|_| is_meant)?,
                article,
                noun,
            ))
        })?;
        let lead = Self::read(&words, copula, article..noun + 1);
        Some(lead.filter(|_| sentence.faults.is_empty()).ok_or_else(|| {
            flaw(
                sentence.span,
                "this sentence does not lead a table in a way that acec can read",
                "write `The fee of a parcel is given by this table:` and start each line of the \
                 table with `|`, or write `The tax of a person is given by this scale of the \
                 person's income:`",
            )
        }))
    }

    fn read(words: &Words, copula: usize, table: Range<usize>) -> Option<Self> {
        let mut rest = table.end..words.tokens.len();
        rest.start += usize::from(words.is(rest.start, &["below"]));
        rest.end -= usize::from(words.is(rest.end - 1, &[":", "."]));
        let mut file = words.file(rest.start);
        if file.is_some() {
            rest.start += 2;
        } else if rest.len() > 2 {
            file = words.file(rest.end - 2);
            rest.end -= if file.is_some() { 2 } else { 0 };
        }
        let is_scale = words.is(table.end - 1, &["scale"]);
        let kind = match rest.is_empty() {
            true if is_scale => LeadKind::Scale(None),
            true => LeadKind::Table,
            false if is_scale && words.is(rest.start, &["of", "on", "for"]) => {
                let has_colon = rest.clone().any(|it| words.is(it, &[":"]));
                let base = words.span(rest.start + 1..rest.end).filter(|_| !has_colon);
                LeadKind::Scale(Some(base?))
            }
            false => return None,
        };
        let (given, owner) = words.given_and_owner(words.subject_start(copula), copula)?;
        Some(Self {
            kind,
            file,
            words: words.span(table)?,
            subject: words.span(0..copula)?,
            given: words.span(given.clone())?,
            attributes: words.attributes(given),
            verb: words.tokens[copula].span,
            owner,
        })
    }
}
