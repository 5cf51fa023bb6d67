//! The patterns that find a habit, and the templates that rewrite it.
//!
//! A pattern is a row of elements with spaces between them:
//!
//! | Element | Matches |
//! |---|---|
//! | `a\|b` | One of these words |
//! | `<np>` | A word or phrase of a [`Class`]. A digit tells two apart: `<np2>` |
//! | `x?` | `x` or nothing |
//! | `!x` | Nothing, if `x` does not come next |
//! | `[` `]` | Nothing. Only what is between them is replaced |
//!
//! In a template, `{np}` is what `<np>` matched, and `{np:a}` is that in the singular after "a".
//! A verb takes `:infinitive`, `:present` or `:singular`.
//! `{:be}` is a verb that agrees with the subject. ` | ` parts one meaning from the next.

use std::ops::Range;

use super::draft::{Draft, join};
use super::tagging::MODALS;
use super::words::{SentencePart, WordShape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    /// No word, at the sentence's start.
    Start,
    /// No word, at the sentence's end.
    End,
    /// No word, where a clause starts.
    Clause,
    /// No word, anywhere in a question.
    Question,
    Word,
    /// One word or more, as few as will do.
    Words,
    Part(SentencePart),
    Modal,
    Finite,
    Infinitive,
    Past,
    Participle,
    Gerund,
    Comparative,
    Name,
    Number,
    Value,
    /// A value, or a phrase such as "the limit of the card".
    Amount,
    /// A noun phrase with its genitives and of-phrases.
    Phrase,
    /// A phrase up to its noun.
    Common,
    Bare,
    Plural,
    /// All before the verb of a clause.
    Subject,
}

impl Class {
    fn named(name: &str) -> Self {
        match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "start" => Self::Start,
            "end" => Self::End,
            "clause" => Self::Clause,
            "question" => Self::Question,
            "word" => Self::Word,
            "words" => Self::Words,
            "be" => Self::Part(SentencePart::Copula),
            "aux" => Self::Part(SentencePart::Auxiliary),
            "verb" => Self::Part(SentencePart::Verb),
            "noun" => Self::Part(SentencePart::Noun),
            "adjective" => Self::Part(SentencePart::Adjective),
            "predicative" => Self::Part(SentencePart::Predicative),
            "adverb" => Self::Part(SentencePart::Adverb),
            "preposition" => Self::Part(SentencePart::Preposition),
            "relative" => Self::Part(SentencePart::Relative),
            "modal" => Self::Modal,
            "finite" => Self::Finite,
            "infinitive" => Self::Infinitive,
            "past" => Self::Past,
            "participle" => Self::Participle,
            "gerund" => Self::Gerund,
            "comparative" => Self::Comparative,
            "name" => Self::Name,
            "number" => Self::Number,
            "value" => Self::Value,
            "amount" => Self::Amount,
            "np" => Self::Phrase,
            "common" => Self::Common,
            "bare" => Self::Bare,
            "plural" => Self::Plural,
            "subject" => Self::Subject,
            _ => unreachable!("no class is called {name}"),
        }
    }

    /// Where a match that starts at a word can end.
    fn ends(self, draft: &Draft, at: usize) -> Range<usize> {
        let here = |holds: bool| holds.then_some(at);
        let word = draft.words.get(at);
        let one = |holds: Option<bool>| holds.and_then(|holds| holds.then_some(at + 1));
        let verb =
            word.filter(|word| matches!(word.part, SentencePart::Verb | SentencePart::Predicative));
        let common = || draft.phrase(at).filter(|it| draft.is_common(it));
        let end = match self {
            Self::Words => return at + 1..draft.len() + 1,
            Self::Start => here(at == 0),
            Self::End => here(at == draft.len()),
            Self::Clause => here(draft.starts_clause(at)),
            Self::Question => here(draft.mark == '?'),
            Self::Word => word.map(|_| at + 1),
            Self::Part(part) => one(word.map(|it| it.part == part)),
            Self::Modal => one(word.map(|it| it.is(MODALS))),
            Self::Finite => one(word.map(|it| it.clause.is_some())),
            Self::Infinitive => one(word.map(|it| {
                it.is("be")
                    || (it.senses.is_infinitive
                        && !matches!(it.part, SentencePart::Noun | SentencePart::Adjective))
            })),
            Self::Past => one(verb.map(|it| {
                it.clause.is_some() && it.senses.past_of.is_some() && !it.senses.is_present()
            })),
            Self::Participle => one(verb.map(|it| it.senses.participle_of.is_some())),
            Self::Gerund => one(verb.map(|it| {
                it.part == SentencePart::Verb
                    && it.senses.gerund_of.is_some()
                    && !it.senses.is_present()
            })),
            Self::Comparative => one(word.map(|it| it.senses.is_comparative)),
            Self::Name => draft
                .phrase(at)
                .filter(|_| draft.words[at].shape == WordShape::Name)
                .map(|it| it.words.end),
            Self::Number => one(word.map(|it| it.shape == WordShape::Number)),
            Self::Value => draft.value_end(at),
            Self::Amount => draft.value_end(at).or_else(|| {
                let end = draft.phrase_end(at)?;
                (draft.is(at, "the") || draft.find(at..end, "'s").is_some()).then_some(end)
            }),
            Self::Phrase => draft.phrase_end(at),
            Self::Common => common().map(|it| it.words.end),
            Self::Bare => common()
                .filter(|it| draft.is_bare(it))
                .map(|it| it.words.end),
            Self::Plural => common().filter(|it| it.is_plural).map(|it| it.words.end),
            Self::Subject => draft.main_verb(at),
        };
        end.map_or(0..0, |end| end..end + 1)
    }
}

#[derive(Clone, Copy, Debug)]
enum Test {
    Words(&'static str),
    Class(Class, &'static str),
}

#[derive(Clone, Copy, Debug)]
enum Element {
    Needs(Test),
    Allows(Test),
    Forbids(Test),
    Open,
    Close,
}

#[derive(Debug)]
pub(super) struct Pattern(Vec<Element>);

impl Pattern {
    pub fn new(pattern: &'static str) -> Self {
        let test = |text: &'static str| {
            let name = text.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
            match name.filter(|name| name.starts_with(char::is_alphabetic)) {
                Some(name) => Test::Class(Class::named(name), name),
                None => Test::Words(text),
            }
        };
        let element = |text: &'static str| match (text.strip_prefix('!'), text.strip_suffix('?')) {
            _ if text == "[" => Element::Open,
            _ if text == "]" => Element::Close,
            (Some(text), _) => Element::Forbids(test(text)),
            (_, Some(text)) => Element::Allows(test(text)),
            _ => Element::Needs(test(text)),
        };
        Self(pattern.split_whitespace().map(element).collect())
    }

    /// The match that starts at a word.
    pub fn find<'d>(&self, draft: &'d Draft<'d>, at: usize) -> Option<Match<'d>> {
        let mut found = Match {
            draft,
            words: at..usize::MAX,
            captures: Vec::new(),
        };
        found.extend(&self.0, at).then_some(found)
    }
}

/// A match of a pattern.
pub(super) struct Match<'d> {
    pub draft: &'d Draft<'d>,
    /// The words to replace.
    pub words: Range<usize>,
    captures: Vec<(&'static str, Range<usize>)>,
}

impl Match<'_> {
    fn extend(&mut self, elements: &[Element], at: usize) -> bool {
        let Some((&first, rest)) = elements.split_first() else {
            self.words.end = self.words.end.min(at);
            return true;
        };
        let draft = self.draft;
        let ends = |test| match test {
            Test::Words(choices) if draft.is(at, choices) => at + 1..at + 2,
            Test::Words(_) => 0..0,
            Test::Class(class, _) => Class::ends(class, draft, at),
        };
        match first {
            Element::Open => {
                self.words.start = at;
                self.extend(rest, at)
            }
            Element::Close => {
                self.words.end = at;
                self.extend(rest, at)
            }
            Element::Forbids(test) => ends(test).is_empty() && self.extend(rest, at),
            Element::Needs(test) => ends(test).any(|end| self.take(test, at..end, rest)),
            Element::Allows(test) => {
                (ends(test).chain([at])).any(|end| self.take(test, at..end, rest))
            }
        }
    }

    fn take(&mut self, test: Test, words: Range<usize>, rest: &[Element]) -> bool {
        let (kept, end) = (self.captures.len(), words.end);
        if let Test::Class(_, name) = test {
            self.captures.push((name, words));
        }
        let matches = self.extend(rest, end);
        if !matches {
            self.captures.truncate(kept);
        }
        matches
    }

    /// The words that a class of the pattern matched.
    pub fn get(&self, name: &str) -> Range<usize> {
        let capture = self.captures.iter().find(|(own, _)| *own == name);
        capture.expect("the pattern has this class").1.clone()
    }

    /// The whole sentence, once for each meaning of a template.
    pub fn rewritten(&self, template: &str) -> Vec<String> {
        let meanings = template.split(" | ");
        meanings
            .map(|it| self.draft.with(self.words.clone(), self.filled(it)))
            .collect()
    }

    pub fn filled(&self, template: &str) -> String {
        let piece = |piece: &str| {
            let mut text = String::new();
            let mut rest = piece;
            while let Some((before, slot)) = rest.split_once('{') {
                let (slot, after) = slot.split_once('}').expect("a slot is closed");
                text.extend([before, &self.slot(slot)]);
                rest = after;
            }
            text + rest
        };
        join(&template.split(' ').map(piece).collect::<Vec<_>>())
    }

    fn slot(&self, slot: &str) -> String {
        let draft = self.draft;
        let (name, form) = slot.split_once(':').unwrap_or((slot, ""));
        // The verb that the match starts with, or else the next one.
        let clause = draft.words[self.words.start..]
            .iter()
            .find_map(|word| word.clause);
        let is_plural = clause.is_some_and(|clause| clause.is_plural);
        if name.is_empty() {
            return draft.conjugated(form, is_plural);
        }
        let words = self.get(name);
        match (form, draft.phrase(words.start)) {
            ("", _) => draft.text(words),
            ("infinitive", _) => draft.infinitive(words.start).to_owned(),
            ("present", _) => draft.conjugated(draft.infinitive(words.start), is_plural),
            ("singular", _) => draft.agreeing(words.start, false),
            (determiner, Some(phrase)) => {
                let text = draft.with_determiner(determiner, phrase);
                draft.edited(words, vec![(phrase.words.clone(), text)])
            }
            (_, None) => draft.text(words),
        }
    }
}
