//! Splits a sentence into English words, keeping what ACE's scanner drops.

use std::rc::Rc;

use acec_drs::Source;
use acec_stdlib::vocabulary;

use super::senses::{SenseDictionary, Senses, is_grammatical};
use crate::options::Options;
use crate::token::{Keyword, SentenceTokens, Token, TokenKind, scan};

/// What a word is by its spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordShape {
    Word,
    Name,
    Variable,
    Number,
    /// A string, a date, an amount, a percentage or a cell.
    Literal(TokenKind),
    Sign,
}

/// What a word does in its sentence, as `tagging` guesses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SentencePart {
    Determiner,
    /// An adjective that stands before a noun.
    Adjective,
    Noun,
    /// A name, variable, value or pronoun.
    Term,
    Relative,
    /// A modal, "do", or the "have" of a perfect.
    Auxiliary,
    Copula,
    Verb,
    /// An adjective or participle that stands before no noun.
    Predicative,
    Adverb,
    Preposition,
    Other,
}

/// The clause that a finite verb belongs to, as `tagging` guesses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TaggedClause {
    /// The first word of its subject.
    pub subject: usize,
    pub is_plural: bool,
    /// The pronoun, in a relative clause.
    pub relative: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct DraftWord {
    pub text: String,
    /// Its value, for a literal; else its text.
    pub value: String,
    /// Whether no space comes before it.
    pub is_glued: bool,
    pub starts_line: bool,
    /// Whether it was written with a capital that it has now lost.
    pub had_capital: bool,
    pub shape: WordShape,
    pub senses: Rc<Senses>,
    pub part: SentencePart,
    /// The clause, if the word is a finite verb or an auxiliary.
    pub clause: Option<TaggedClause>,
}

impl DraftWord {
    /// Whether it is one of some words, given as `a|b|c`.
    pub fn is(&self, choices: &str) -> bool {
        choices.split('|').any(|choice| choice == self.text)
    }

    /// Whether it is a noun, verb, adjective or adverb.
    pub fn is_content(&self) -> bool {
        self.shape == WordShape::Word
            && !self.senses.is_preposition
            && (!is_grammatical(&self.text) || self.text == "own")
    }

    fn new(text: &str, shape: WordShape, gap: &str, dictionary: &SenseDictionary) -> Self {
        Self {
            text: text.to_owned(),
            value: text.to_owned(),
            is_glued: gap.is_empty(),
            starts_line: gap.contains('\n'),
            had_capital: false,
            shape,
            senses: match shape {
                WordShape::Word => dictionary.senses(text),
                _ => Rc::new(Senses::of_entries(
                    dictionary.lexicon.by_form(text),
                    dictionary.lexicon,
                )),
            },
            part: SentencePart::Other,
            clause: None,
        }
    }
}

/// The words of each sentence of a text, with its end mark if it has one.
pub(super) fn split(
    text: &str,
    dictionary: &SenseDictionary,
    options: Options,
) -> Vec<(Vec<DraftWord>, Option<char>)> {
    let extended = Options {
        strict: false,
        ..options
    };
    let sentences = scan(&Source::new("", text), dictionary.lexicon, extended);
    let split_one = |sentence: &SentenceTokens| {
        let mut words = words_of(sentence, text, dictionary);
        let mark = words.pop_if(|last| last.is(".|?|!"));
        (words, mark.and_then(|mark| mark.text.chars().next()))
    };
    sentences.iter().map(split_one).collect()
}

fn words_of(sentence: &SentenceTokens, text: &str, dictionary: &SenseDictionary) -> Vec<DraftWord> {
    let mut words = Vec::new();
    let mut end = sentence.span.start;
    let add_strays = |words: &mut Vec<DraftWord>, gap: &str| {
        let strays = gap.split_whitespace();
        words.extend(strays.map(|stray| DraftWord::new(stray, WordShape::Sign, " ", dictionary)));
    };
    for token in &sentence.tokens {
        let gap = &text[end..token.span.start];
        add_strays(&mut words, gap);
        add_token(&mut words, token, token.span.of(text), gap, dictionary);
        end = token.span.end;
    }
    add_strays(&mut words, &text[end..sentence.span.end]);
    for index in 0..words.len() {
        if let Some(lower) = without_capital(&words, index, dictionary) {
            let DraftWord { starts_line, .. } = words[index];
            words[index] = DraftWord {
                had_capital: true,
                starts_line,
                ..DraftWord::new(&lower, WordShape::Word, " ", dictionary)
            };
        }
    }
    words
}

fn add_token(
    words: &mut Vec<DraftWord>,
    token: &Token,
    text: &str,
    gap: &str,
    dictionary: &SenseDictionary,
) {
    let plain = text.replace('’', "'");
    let (text, gap) = match token.keyword {
        Some(Keyword::Not) if gap.is_empty() && !words.is_empty() => ("not", " "),
        _ if matches!(token.kind, TokenKind::Word | TokenKind::Symbol) => (&*plain, gap),
        _ => (text, gap),
    };
    let shape = match token.kind {
        TokenKind::Word | TokenKind::Quoted | TokenKind::Prefixed(_) => {
            let is_name = token
                .text
                .starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
            if (is_name && !text.starts_with("n:")) || text.starts_with("p:") {
                WordShape::Name
            } else {
                WordShape::Word
            }
        }
        TokenKind::Symbol if text.starts_with(char::is_alphabetic) => WordShape::Word,
        TokenKind::Symbol => WordShape::Sign,
        TokenKind::Variable => WordShape::Variable,
        TokenKind::Number | TokenKind::NumberOrClause => WordShape::Number,
        kind => WordShape::Literal(kind),
    };
    let mut word = DraftWord::new(text, shape, gap, dictionary);
    word.value = token.text.to_string();
    if matches!(token.kind, TokenKind::Prefixed(_)) {
        word.senses = Rc::new(Senses::of_entries(&token.entries, dictionary.lexicon));
    }
    words.push(word);
}

/// The word in lower case, if its capital does not make it a name.
fn without_capital(
    words: &[DraftWord],
    index: usize,
    dictionary: &SenseDictionary,
) -> Option<String> {
    let word = &words[index];
    if !matches!(word.shape, WordShape::Name | WordShape::Variable)
        || dictionary.declares_name(&word.text)
    {
        return None;
    }
    let lower = word.text.to_lowercase();
    let next = words.get(index + 1);
    let senses = dictionary.senses(&lower);
    let is_common = if word.shape == WordShape::Variable {
        let is_verb = |next: &DraftWord| next.senses.third_person_of.is_some();
        lower == "a" && index == 0 && next.is_some_and(|it| it.is_content() && !is_verb(it))
    } else if is_grammatical(&lower) || lower.ends_with("n't") {
        // May and Will are names too, and IT and US.
        let is_shouted = !word.text.contains(char::is_lowercase);
        match &*lower {
            "may" | "will" => is_shouted || next.is_some_and(|it| index == 0 && it.is("a|an|the")),
            "it" | "us" | "who" if is_shouted => false,
            "today" => false,
            _ => true,
        }
    } else {
        let is_opener = matches!(
            &*lower,
            "provided"
                | "assuming"
                | "given"
                | "suppose"
                | "has"
                | "have"
                | "normally"
                | "generally"
                | "usually"
        );
        index == 0 && (senses.is_preposition || is_opener || opens_bare_subject(words, dictionary))
    };
    is_common.then_some(lower)
}

/// Whether the sentence starts as "Visitors must …", "Senior staff members sign …" or "Tenant pays
/// …" do.
fn opens_bare_subject(words: &[DraftWord], dictionary: &SenseDictionary) -> bool {
    let lower = words[0].text.to_lowercase();
    let (senses, Some(next)) = (dictionary.senses(&lower), words.get(1)) else {
        return false;
    };
    if dictionary.is_used_as_name(&words[0].text) {
        return false;
    }
    let is_third_person = next.senses.third_person_of.is_some();
    if senses.plural_of.is_some() {
        let is_singular_verb =
            next.is("is|was|does|'s") || (is_third_person && !next.senses.is_infinitive);
        return next.is("are|were")
            || (dictionary.lists(&lower) && !is_singular_verb && next.shape != WordShape::Name);
    }
    let run = words[1..]
        .iter()
        .take_while(|word| word.is_content())
        .count();
    let has_plural_head = (1..=run).any(|head| {
        let follows = |verb: &DraftWord| {
            verb.is("are|do|have|were|must|may|can|should|shall|will|who")
                || (verb.senses.is_infinitive && !is_third_person)
        };
        let noun = &words[head].senses;
        let is_mass =
            noun.is_mass && !is_third_person && words.get(head + 1).is_some_and(|it| it.is("is"));
        is_mass
            || ((noun.plural_of.is_some() || noun.is_mass)
                && words.get(head + 1).is_some_and(follows))
    });
    let is_modifier = (senses.describes() || senses.is_noun()) && dictionary.lists(&lower);
    let is_role = senses.is_person && senses.is_singular && next.is("must|may|shall|should");
    (is_modifier && has_plural_head) || is_role
}

/// A sentence with its first capital, unless that would turn the word into a name.
pub(super) fn capitalised(mut sentence: String) -> String {
    let first = sentence.split([' ', '/', '\'']).next().unwrap_or_default();
    if is_grammatical(first) || vocabulary::is_preposition(first) {
        sentence[..1].make_ascii_uppercase();
    }
    sentence
}
