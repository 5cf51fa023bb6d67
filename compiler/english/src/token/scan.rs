//! Turns the matches of `tokens.pest` into sentences.

use std::mem;
use std::sync::Arc;

use acec_drs::{Number, Source, Span, Symbol};
use pest::Parser;

use super::currency::code_of_amount;
use super::fault::{Enclosure, IllegalWord, TokenFault, TokenFaultKind};
use super::lookup::look_up;
use super::{Keyword, Prefix, SentenceTokens, Token, TokenKind};
use crate::extension::Extension;
use crate::lexicon::Lexicon;
use crate::options::Options;

#[derive(pest_derive::Parser)]
#[grammar = "token/tokens.pest"]
pub(super) struct Tokens;

const USUAL_TOKENS: usize = 12;

pub(crate) fn scan(
    source: &Arc<Source>,
    lexicon: &Lexicon,
    options: Options,
) -> Vec<SentenceTokens> {
    let start = if options.template {
        Rule::template
    } else {
        Rule::text
    };
    let matches = Tokens::parse(start, source.text()).expect("any text matches");
    let mut scanner = Scanner::new(source, lexicon, options);
    for pair in matches {
        let (start, end) = (pair.as_span().start(), pair.as_span().end());
        scanner.take(pair.as_rule(), Span { start, end });
    }
    scanner.sentences
}

pub(super) struct Scanner<'s> {
    pub source: &'s Arc<Source>,
    lexicon: &'s Lexicon,
    options: Options,
    pub sentences: Vec<SentenceTokens>,
    pub current: SentenceTokens,
    /// Where the current sentence starts, once it has.
    start: Option<usize>,
}

impl<'s> Scanner<'s> {
    pub fn new(source: &'s Arc<Source>, lexicon: &'s Lexicon, options: Options) -> Self {
        Self {
            source,
            lexicon,
            options,
            sentences: Vec::new(),
            current: SentenceTokens {
                number: 1,
                ..SentenceTokens::default()
            },
            start: None,
        }
    }

    pub fn take(&mut self, rule: Rule, span: Span) {
        let text = span.of(self.source.text());
        match rule {
            Rule::EOI => {
                self.end_sentence();
                if self.options.template {
                    super::columns::spread_declarations(&mut self.sentences);
                }
                return;
            }
            Rule::paragraph => {
                self.end_sentence();
                self.current.starts_paragraph = true;
                return;
            }
            Rule::comment => return self.comment(text, span),
            Rule::clause_number => {
                self.require(Extension::ClauseNumber, span);
                self.current.clause = Some(text.trim_end_matches('.').into());
                // A fault alone makes a sentence, so that it is not lost.
                self.start = self.start.or(self.options.strict.then_some(span.start));
                return;
            }
            _ => {}
        }
        self.extend_to(span);
        match rule {
            Rule::number | Rule::percentage | Rule::money if text.len() > Number::MAX_DIGITS => {
                self.fault(TokenFaultKind::TooManyDigits, span);
            }
            Rule::word => self.word(text, span),
            Rule::terminator => {
                self.sign(text, span);
                self.current.has_end_mark = true;
                self.end_sentence();
            }
            Rule::symbol => self.sign(text, span),
            Rule::genitive => {
                self.check_apostrophe(text, span);
                self.current
                    .tokens
                    .push(Token::keyword(span, Keyword::Genitive));
            }
            Rule::number => self.number(text, span),
            Rule::percentage => {
                self.require(Extension::Percentage, span);
                let digits = text.trim_end_matches(['%', ' ']);
                self.push(span, TokenKind::Percentage, hundredth(digits));
            }
            Rule::money if self.lexicon.by_form(text).is_empty() => {
                self.require(Extension::Money, span);
                let amount: String = text.chars().skip(1).filter(|&c| c != ',').collect();
                self.push(span, TokenKind::Money(code_of_amount(text)), amount);
            }
            Rule::money => self.word(text, span),
            Rule::date => self.date(text, span),
            Rule::string | Rule::curly_string => {
                if rule == Rule::curly_string {
                    self.require(Extension::CurlyQuote, span);
                }
                let is_cell = self.has_column(text);
                let kind = if is_cell {
                    TokenKind::StringCell
                } else {
                    TokenKind::String
                };
                self.push(span, kind, unquote(text));
            }
            Rule::quoted if self.has_column(text) => {
                self.push(span, TokenKind::Cell, unquote(text))
            }
            Rule::quoted => self.quoted(text, span),
            Rule::cell => self.push(span, TokenKind::Cell, text),
            Rule::open_comment => self.unclosed(Enclosure::Comment, span),
            Rule::open_string => self.unclosed(Enclosure::String, span),
            Rule::open_quoted => self.unclosed(Enclosure::Backquotes, span),
            _ => self.fault(TokenFaultKind::IllegalCharacter, span),
        }
    }

    /// Makes the current sentence reach to the end of a token.
    pub fn extend_to(&mut self, span: Span) {
        if self.current.tokens.is_empty() {
            self.current.tokens.reserve(USUAL_TOKENS);
        }
        let start = *self.start.get_or_insert(span.start);
        self.current.span = Span {
            start,
            end: span.end,
        };
    }

    /// Goes on with the last sentence, though it has had its end mark.
    pub fn reopen(&mut self) {
        if let Some(mut last) = self.sentences.pop() {
            (self.start, last.has_end_mark) = (Some(last.span.start), false);
            self.current = last;
        }
    }

    pub fn push(&mut self, span: Span, kind: TokenKind, text: impl Into<Symbol>) {
        self.current.tokens.push(Token::new(span, kind, text));
    }

    fn fault(&mut self, kind: TokenFaultKind, span: Span) {
        self.current.faults.push(TokenFault { span, kind });
    }

    /// Notes the use of an extension, which is a fault in strict ACE.
    fn require(&mut self, extension: Extension, span: Span) {
        if self.options.strict {
            self.fault(TokenFaultKind::Extension(extension), span);
        }
    }

    fn unclosed(&mut self, enclosure: Enclosure, span: Span) {
        let opener = span
            .of(self.source.text())
            .chars()
            .take(enclosure.closer().len());
        let end = span.start + opener.map(char::len_utf8).sum::<usize>();
        self.fault(TokenFaultKind::Unclosed(enclosure), Span { end, ..span });
        // The unclosed text has swallowed the end mark.
        self.current.has_end_mark = true;
        self.end_sentence();
    }

    fn has_column(&self, text: &str) -> bool {
        self.options.template
            && text
                .split_once("{{")
                .is_some_and(|(_, rest)| rest.contains("}}"))
    }

    fn sign(&mut self, text: &str, span: Span) {
        let keyword = Keyword::spelt(text).unwrap_or_else(|| {
            self.require(Extension::ComparisonSign, span);
            match text {
                "≥" => Keyword::AtLeast,
                "≠" => Keyword::Differs,
                _ => Keyword::AtMost,
            }
        });
        self.current.tokens.push(Token::keyword(span, keyword));
    }

    fn number(&mut self, text: &str, span: Span) {
        let may_be_clause = self.current.tokens.is_empty()
            && self.current.clause.is_none()
            && text.contains('.')
            && self.is_first_on_line(span);
        let kind = if may_be_clause {
            TokenKind::NumberOrClause
        } else {
            TokenKind::Number
        };
        self.push(span, kind, text);
    }

    pub fn is_first_on_line(&self, span: Span) -> bool {
        let before = self.source.text()[..span.start].trim_end_matches([' ', '\t', '\u{FEFF}']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }

    fn date(&mut self, text: &str, span: Span) {
        if self.options.strict {
            // ACE 6.7 reads a date as a subtraction.
            let mut start = span.start;
            for part in text.split('-') {
                if start > span.start {
                    self.sign(
                        "-",
                        Span {
                            start: start - 1,
                            end: start,
                        },
                    );
                }
                self.push(
                    Span {
                        start,
                        end: start + part.len(),
                    },
                    TokenKind::Number,
                    part,
                );
                start += part.len() + 1;
            }
        } else if text.parse::<jiff::civil::Date>().is_ok() {
            self.push(span, TokenKind::Date, text);
        } else {
            self.fault(TokenFaultKind::ImpossibleDate, span);
        }
    }

    fn check_apostrophe(&mut self, text: &str, span: Span) {
        if text.contains('’') {
            self.require(Extension::CurlyQuote, span);
        }
    }

    fn word(&mut self, text: &str, span: Span) {
        if !text.is_ascii() {
            self.check_apostrophe(text, span);
            if text.chars().any(|c| c > '\u{FF}' && c != '’') {
                self.require(Extension::Letter, span);
            }
        }
        match contracted(text).filter(|_| self.pending_prefix().is_none()) {
            // `isn't` is `is` and `not`.
            Some(auxiliary) => {
                let middle = span.start + auxiliary.len();
                let not = Token::keyword(
                    Span {
                        start: middle,
                        ..span
                    },
                    Keyword::Not,
                );
                self.push_word(Token::new(
                    Span {
                        end: middle,
                        ..span
                    },
                    TokenKind::Word,
                    auxiliary,
                ));
                self.current.tokens.push(not);
            }
            None => self.push_word(Token::new(span, TokenKind::Word, text)),
        }
    }

    fn quoted(&mut self, text: &str, span: Span) {
        let word = unquote(text)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        if word.is_empty() {
            self.fault(TokenFaultKind::EmptyBackquotes, span);
        } else {
            self.push_word(Token::new(span, TokenKind::Quoted, word));
        }
    }

    /// The prefix that the last two tokens spell, and where it starts.
    pub fn pending_prefix(&self) -> Option<(Prefix, usize)> {
        let [.., letter, colon] = &self.current.tokens[..] else {
            return None;
        };
        let is_prefix = colon.keyword == Some(Keyword::Colon) && letter.kind == TokenKind::Word;
        Some((
            Prefix::spelt(&letter.text).filter(|_| is_prefix)?,
            letter.span.start,
        ))
    }

    fn push_word(&mut self, mut token: Token) {
        if let Some((prefix, start)) = self.pending_prefix() {
            self.current.tokens.truncate(self.current.tokens.len() - 2);
            token.kind = TokenKind::Prefixed(prefix);
            token.span.start = start;
        }
        let tokens = &mut self.current.tokens;
        let is_first = tokens
            .iter()
            .all(|token| token.kind == TokenKind::NumberOrClause);
        look_up(&mut token, is_first, self.lexicon, self.options);
        if let [.., first, slash] = &tokens[..]
            && slash.keyword == Some(Keyword::Slash)
            && let Some(second) = Keyword::spelt(&token.text.to_lowercase())
            && let Some(pair) = first.keyword.and_then(|first| first.slashed(second))
        {
            token = Token::keyword(
                Span {
                    start: first.span.start,
                    ..token.span
                },
                pair,
            );
            tokens.truncate(tokens.len() - 2);
        }
        self.check_legal(&token);
        self.current.tokens.push(token);
    }

    fn check_legal(&mut self, token: &Token) {
        if token.kind != TokenKind::Word || token.origin == super::Origin::Declared {
            return;
        }
        if let Some(word) = IllegalWord::spelt(&token.text) {
            self.fault(TokenFaultKind::IllegalWord(word), token.span);
        }
    }

    /// `# allow ace/w-…` speaks of the sentence that it follows on a line, or else of the next one.
    fn comment(&mut self, text: &str, span: Span) {
        let Some(ids) = text
            .trim_start_matches(['#', '/', '*', ' '])
            .strip_prefix("allow")
        else {
            return;
        };
        let words = ids
            .trim_end_matches("*/")
            .split([' ', ',', ':', '\t', '\n', '\r']);
        let ids = words
            .map(|word| word.trim_start_matches("ace/"))
            .filter(|id| id.starts_with("w-"));
        let ids = ids.map(|id| Symbol::from(format!("ace/{id}")));
        let source = self.source.text();
        match self.sentences.last_mut() {
            Some(last)
                if self.start.is_none() && !source[last.span.end..span.start].contains('\n') =>
            {
                last.allowed.extend(ids);
            }
            _ => self.current.allowed.extend(ids),
        }
    }

    fn end_sentence(&mut self) {
        if self.start.take().is_some() {
            let next = SentenceTokens {
                number: self.current.number + 1,
                ..Default::default()
            };
            self.sentences.push(mem::replace(&mut self.current, next));
        }
    }
}

/// The auxiliary of a word such as `doesn't`.
fn contracted(word: &str) -> Option<&str> {
    if matches!(word, "cannot" | "can't" | "can’t") {
        return Some("can");
    }
    let auxiliary = word
        .strip_suffix("n't")
        .or_else(|| word.strip_suffix("n’t"))?;
    matches!(auxiliary, "is" | "are" | "does" | "do" | "should" | "must").then_some(auxiliary)
}

/// The text between two quotes, where a backslash keeps the next character as it is.
pub(super) fn unquote(quoted: &str) -> String {
    let mut characters = quoted.chars();
    characters.next();
    characters.next_back();
    let mut text = String::with_capacity(quoted.len());
    while let Some(character) = characters.next() {
        text.extend(if character == '\\' {
            characters.next()
        } else {
            Some(character)
        });
    }
    text
}

/// A decimal with its point two places further left.
fn hundredth(decimal: &str) -> String {
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    let padded = format!("{whole:0>3}");
    let (whole, moved) = padded.split_at(padded.len() - 2);
    let shifted = format!("{whole}.{moved}{fraction}");
    shifted
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}
