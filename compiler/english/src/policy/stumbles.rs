//! The slips that make a sentence unreadable, each with the edit that would mend it.
//!
//! These are guesses. `faults` offers one only after it has read the edited sentence.

use acec_drs::Span;
use acec_stdlib::vocabulary::{Inflection, inflect};

use super::words::classes::RESERVED;
use super::words::{Capital, Word, Worded};
use crate::advice::one_edit_from;
use crate::token::{Token, TokenKind};
use crate::verbalise::article;

/// A slip, and the edits that mend it.
pub(super) struct Stumble {
    pub at: Span,
    pub reason: String,
    /// In the order of the text.
    pub edits: Vec<(Span, String)>,
    /// How far-fetched it is, on the scale of a parse's cost.
    pub cost: u16,
    /// The edit adds a meaning that only the owner can confirm.
    pub is_example: bool,
}

/// The verbs whose singular and plural no rule gives.
const NUMBERS: [[&str; 2]; 4] = [
    ["is", "are"],
    ["has", "have"],
    ["does", "do"],
    ["was", "were"],
];

/// The nouns for some of many things. A verb after them agrees with the things.
const PARTS: [&str; 9] = [
    "percentage",
    "percent",
    "proportion",
    "share",
    "fraction",
    "half",
    "majority",
    "minority",
    "rest",
];

/// A word for the writer or the reader, and one that could stand in its place.
const PERSONS: [[&str; 2]; 6] = [
    ["we", "the company"],
    ["us", "the company"],
    ["our", "the company's"],
    ["you", "everyone"],
    ["your", "their"],
    ["i", "the owner"],
];

/// Signs and short forms, and the words for them.
const SHORT_FORMS: [[&str; 2]; 8] = [
    ["&", "and"],
    ["!", "."],
    ["iff", "if and only if"],
    ["—", ","],
    ["–", ","],
    ["≥", "at least"],
    ["≤", "at most"],
    ["@", "at"],
];

struct Finder<'f> {
    tokens: &'f [Token],
    words: &'f [Word],
    found: Vec<Stumble>,
}

pub(super) fn stumbles(worded: &Worded, text: &str) -> Vec<Stumble> {
    let (tokens, words) = (&worded.sentence.tokens[..], &worded.words[..]);
    let mut finder = Finder {
        tokens,
        words,
        found: Vec::new(),
    };
    for fault in &worded.sentence.faults {
        finder.short_form(fault.span, fault.span.of(text));
    }
    finder.inversion();
    finder.persons();
    for (at, token) in tokens.iter().enumerate() {
        finder.short_form(token.span, finder.text(at));
        finder.extra_word(at);
        finder.late_sign(at);
        finder.misspelling(at);
        finder.agreement(at);
        finder.missing_word(at);
    }
    finder.found
}

/// The days that `15/01/2031` or `15.01.2031` may be, with the day or the month first.
pub(super) fn days_meant(written: &str) -> Vec<String> {
    let parts = Vec::from_iter(written.split(['/', '.', '-']));
    let is_digits = |it: &&str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit());
    let mut orders = match parts[..] {
        _ if !parts.iter().all(is_digits) => Vec::new(),
        [a, b, year] if year.len() == 4 => vec![[year, b, a], [year, a, b]],
        [year, month, day] if year.len() == 4 && !written.contains('-') => vec![[year, month, day]],
        _ => Vec::new(),
    };
    let is_within =
        |it: &str, least: u32, most: u32| it.parse().is_ok_and(|it| (least..=most).contains(&it));
    orders.retain(|[year, month, day]| {
        is_within(year, 1900, 2199) && is_within(month, 1, 12) && is_within(day, 1, 31)
    });
    let mut days = Vec::from_iter(
        orders
            .iter()
            .map(|[year, month, day]| format!("{year}-{month:0>2}-{day:0>2}")),
    );
    days.dedup();
    days
}

impl<'f> Finder<'f> {
    fn text(&self, at: usize) -> &'f str {
        self.tokens.get(at).map_or("", |it| &it.text)
    }

    fn before(&self, at: usize) -> &'f str {
        at.checked_sub(1).map_or("", |it| self.text(it))
    }

    fn add(
        &mut self,
        at: Span,
        cost: u16,
        reason: String,
        edits: Vec<(Span, String)>,
    ) -> &mut Stumble {
        self.found.push_mut(Stumble {
            at,
            reason,
            edits,
            cost,
            is_example: false,
        })
    }

    /// The edit that puts other words in a token's place, with its capital.
    fn replacing(&self, at: usize, words: &str) -> (Span, String) {
        let mut words = words.to_owned();
        if at == 0 && words.is_char_boundary(1) {
            words[..1].make_ascii_uppercase();
        }
        (self.tokens[at].span, words)
    }

    fn replace(&mut self, at: usize, words: &str, cost: u16, reason: String) {
        self.add(
            self.tokens[at].span,
            cost,
            reason,
            vec![self.replacing(at, words)],
        );
    }

    /// The form of a verb after "he", if the word is one that follows "they".
    fn singular_verb(&self, at: usize) -> Option<String> {
        let text = self.text(at);
        let listed = NUMBERS.iter().find(|it| it[1] == text || text == "be");
        let regular = || {
            Some(inflect(
                &self.words.get(at)?.senses.base.as_ref()?.lemma,
                Inflection::ThirdSingular,
            ))
        };
        listed.map(|it| it[0].to_owned()).or_else(regular)
    }

    fn short_form(&mut self, at: Span, text: &str) {
        if let Some([_, words]) = SHORT_FORMS.iter().find(|it| it[0] == text) {
            self.add(
                at,
                0,
                format!("`{text}` has no meaning here"),
                vec![(at, (*words).into())],
            );
        }
    }

    /// "Should a claim be late, …" and "Were a clerk to resign, …".
    fn inversion(&mut self) {
        let opening = self.text(0);
        if !matches!(opening, "should" | "were") {
            return;
        }
        let reason = format!("a condition starts with `if`, and not with `{opening}`");
        for at in (2..self.tokens.len()).take_while(|it| self.tokens[*it].kind == TokenKind::Word) {
            let Some(singular) = self.singular_verb(at) else {
                continue;
            };
            let plural = if self.text(at) == "be" {
                "are"
            } else {
                self.text(at)
            };
            let mut verb = self.tokens[at].span;
            match self.before(at) {
                "to" if opening == "were" => verb.start = self.tokens[at - 1].span.start,
                "not" | "to" => continue,
                _ if opening == "were" => continue,
                _ => {}
            }
            for form in [singular, plural.to_owned()] {
                self.add(
                    self.tokens[0].span,
                    0,
                    reason.clone(),
                    vec![self.replacing(0, "if"), (verb, form)],
                );
            }
        }
    }

    fn persons(&mut self) {
        let person = |at: usize| {
            PERSONS
                .iter()
                .find(|it| it[0].eq_ignore_ascii_case(self.text(at)))
        };
        let found = Vec::from_iter((0..self.tokens.len()).filter_map(|at| Some((at, person(at)?))));
        let Some(&(first, _)) = found.first() else {
            return;
        };
        let (mut edits, mut is_named) = (Vec::new(), false);
        for (at, [word, stand_in]) in found {
            if *word == "you" && std::mem::replace(&mut is_named, true) {
                edits.push(self.replacing(at, "they"));
                continue;
            }
            let opens_with_if = *word == "you" && matches!(self.before(at), "if" | "when");
            edits.push(self.replacing(at, if opens_with_if { "someone" } else { stand_in }));
            if matches!(*word, "we" | "you" | "i") {
                edits.extend(
                    self.singular_verb(at + 1)
                        .map(|it| self.replacing(at + 1, &it)),
                );
            }
        }
        let reason = format!(
            "a policy does not know who is meant by `{}`",
            self.words[first].spelling
        );
        self.add(self.tokens[first].span, 0, reason, edits)
            .is_example = true;
    }

    fn extra_word(&mut self, at: usize) {
        let (before, text) = (self.before(at), self.text(at));
        let reason = match (before, text) {
            _ if before == text => format!("`{text}` is written twice"),
            ("must" | "may" | "can" | "should" | "shall", "to") => {
                format!("`{before}` takes no `to`")
            }
            _ => return,
        };
        let span = Span {
            start: self.tokens[at - 1].span.end,
            ..self.tokens[at].span
        };
        self.add(self.tokens[at].span, 0, reason, vec![(span, String::new())]);
    }

    /// `500$`.
    fn late_sign(&mut self, at: usize) {
        let (number, sign) = (self.text(at), self.text(at + 1));
        if self.tokens[at].kind == TokenKind::Number && matches!(sign, "$" | "€" | "£") {
            let span = Span {
                end: self.tokens[at + 1].span.end,
                ..self.tokens[at].span
            };
            self.add(
                span,
                0,
                format!("`{sign}` stands before its amount"),
                vec![(span, format!("{sign}{number}"))],
            );
        }
    }

    fn misspelling(&mut self, at: usize) {
        let (word, text) = (&self.words[at], self.text(at));
        let mut meant = Vec::new();
        if text == "then" {
            meant.push("than".to_owned());
        } else if text == "it" && self.text(at + 1).starts_with(['\'', '’']) {
            let end = at + 1 + usize::from(self.text(at + 2) == "s");
            let span = Span {
                end: self.tokens[end].span.end,
                ..self.tokens[at].span
            };
            for words in ["it is", "its"] {
                self.add(
                    span,
                    0,
                    "`it's` must be written out".into(),
                    vec![(span, words.into())],
                );
            }
        } else if word.senses.is_guessed && word.capital != Capital::Name && text.len() > 1 {
            one_edit_from(text, |other| {
                meant.extend(RESERVED.has(other).then(|| other.to_owned()));
                false
            });
        }
        for other in meant {
            self.replace(
                at,
                &other,
                0,
                format!("`{}` may be a slip for `{other}`", word.spelling),
            );
        }
    }

    fn agreement(&mut self, at: usize) {
        let (word, text, before) = (&self.words[at], self.text(at), self.before(at));
        let senses = &word.senses;
        if matches!(word.capital, Capital::Name | Capital::Variable) {
            return;
        }
        let follows_auxiliary = matches!(
            before,
            "may" | "must" | "can" | "should" | "shall" | "not" | "to"
        );
        let reason = match follows_auxiliary {
            true => format!("`{text}` is the wrong form after `{before}`"),
            false => format!("`{text}` does not agree with its subject"),
        };
        let plural = NUMBERS
            .iter()
            .find(|it| it[0] == text)
            .map(|it| it[1].to_owned());
        let plural = plural.or(senses.third.as_ref().map(|it| it.lemma.to_string()));
        let follows_article = matches!(
            before,
            "a" | "an" | "the" | "every" | "each" | "its" | "all"
        );
        let follows_plural = matches!(before, "they" | "who" | "that" | "which")
            || at > 0 && self.words[at - 1].senses.plural.is_some();
        // "Its approved orders" has a noun, whose singular would speak of one order.
        let is_noun = senses.plural.is_some() && !follows_plural && !follows_auxiliary;
        // In "what percentage of claims are paid", the claims are paid and the percentage is not.
        let is_of_a_part = follows_plural
            && (1..at).any(|it| self.text(it) == "of" && PARTS.contains(&self.before(it)));
        let singular = self.singular_verb(at).filter(|_| !is_of_a_part);
        for form in (plural.filter(|_| !is_noun).into_iter())
            .chain(singular)
            .filter(|_| !follows_article)
        {
            self.replace(at, &form, 1, reason.clone());
        }
        let is_modifier = self
            .words
            .get(at + 1)
            .is_some_and(|it| it.senses.is_noun() && it.senses.base.is_none());
        let mut determiners = (1..=3).filter_map(|back| Some(self.text(at.checked_sub(back)?)));
        let determiner = determiners
            .find(|it| RESERVED.has(it))
            .filter(|_| !is_modifier);
        let form = match (determiner, &senses.singular, &senses.plural) {
            (Some("a" | "an" | "every" | "each"), _, Some(it)) => it.lemma.to_string(),
            (Some("all" | "both"), Some(it), None) => inflect(&it.lemma, Inflection::Plural),
            _ => return,
        };
        let reason = format!(
            "`{text}` does not agree with `{}`",
            determiner.unwrap_or_default()
        );
        self.replace(at, &form, 0, reason);
    }

    fn missing_word(&mut self, at: usize) {
        let (senses, text, before) = (&self.words[at].senses, self.text(at), self.before(at));
        let is_state =
            senses.adjective.is_some() || senses.participle.is_some() || senses.is_preposition;
        let is_state = is_state
            || matches!(text, "a" | "an" | "not" | "more" | "less")
            || self.tokens[at].kind != TokenKind::Word && text.len() > 1;
        let follows_subject =
            at > 0 && (!RESERVED.has(before) || matches!(before, "it" | "they" | "who" | "that"));
        let (words, reason): (&[&str], _) = match before {
            "if" | "when" | "unless" if is_state => (
                &["it is", "they are"],
                "this condition has no subject and no verb",
            ),
            _ if is_state && follows_subject => (&["is", "are"], "a verb is missing here"),
            _ if senses.singular.is_some() && !matches!(before, "a" | "an" | "the") && at > 0 => {
                (&[article(text)], "`a` or `the` is missing here")
            }
            _ => return,
        };
        let span = self.tokens[at].span;
        for words in words {
            self.add(
                span,
                2,
                reason.into(),
                vec![(
                    Span {
                        end: span.start,
                        ..span
                    },
                    format!("{words} "),
                )],
            );
        }
    }
}
