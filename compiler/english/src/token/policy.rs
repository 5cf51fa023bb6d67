//! Scans a policy. Its words get no entries here, and its lists stay in the sentence that opens them.

use std::sync::Arc;

use acec_drs::{Number, Source, Span};
use pest::Parser;

use super::scan::{Rule, Scanner, Tokens, unquote};
use super::{Keyword, SentenceTokens, Tabular, Token, TokenKind};
use crate::lexicon::Lexicon;
use crate::options::Options;

/// How far into a sentence the word may stand that repeats the sentence before.
const MAX_ECHO_WORDS: usize = 7;

/// The line `Policy: TITLE`, if the text starts with one.
pub fn heading(text: &str) -> Option<Span> {
    let heading = Tokens::parse(Rule::headed, text).ok()?.last()?.as_span();
    Some(Span {
        start: heading.start(),
        end: heading.end(),
    })
}

pub(crate) fn scan_policy(source: &Arc<Source>, is_template: bool) -> Vec<SentenceTokens> {
    let start = match is_template {
        true => Rule::policy_template,
        false => Rule::policy,
    };
    let options = Options {
        template: is_template,
        ..Options::default()
    };
    let lexicon = Lexicon::default();
    let mut scanner = Scanner::new(source, &lexicon, options);
    let mut cited_until = 0;
    for pair in Tokens::parse(start, source.own_text()).expect("any text matches") {
        let (start, end) = (pair.as_span().start(), pair.as_span().end());
        if start < cited_until {
            continue;
        }
        match scanner.take_citation(pair.as_rule(), Span { start, end }) {
            Some(end) => cited_until = end,
            None => scanner.take_in_policy(pair.as_rule(), Span { start, end }),
        }
    }
    super::ranks::settle_ranks(&mut scanner.sentences);
    scanner.sentences
}

fn has_list(sentence: &SentenceTokens) -> bool {
    (sentence.tokens.iter()).any(|token| token.keyword == Some(Keyword::Colon))
}

impl Scanner<'_> {
    fn take_in_policy(&mut self, rule: Rule, span: Span) {
        let text = span.of(self.source.text());
        let (kind, text) = match rule {
            Rule::heading => return,
            Rule::table_line => return self.table_line(span),
            Rule::paragraph if self.awaits_an_item() => return,
            Rule::clause_number | Rule::bullet | Rule::item_label => return self.label(rule, span),
            Rule::word if self.pending_prefix().is_none() => return self.policy_word(text, span),
            Rule::quoted if !text.contains("{{") && text.len() > 2 => {
                let name = Vec::from_iter(unquote(text).split_whitespace().map(str::to_owned));
                (TokenKind::Quoted, name.join(" "))
            }
            Rule::address => (TokenKind::String, text.to_owned()),
            Rule::single_string => (TokenKind::String, unquote(text)),
            Rule::time | Rule::instant => (TokenKind::Time, text.to_owned()),
            Rule::code => (TokenKind::Code, text.to_owned()),
            Rule::grouped_number if text.len() > Number::MAX_DIGITS => {
                return self.take(Rule::number, span);
            }
            Rule::grouped_number => (TokenKind::Number, text.replace(',', "")),
            Rule::policy_sign => {
                let sign = match text {
                    "×" => "*",
                    "÷" => "/",
                    "−" => "-",
                    "!=" => "\\=",
                    other => other,
                };
                (TokenKind::Symbol, sign.to_owned())
            }
            _ => return self.take(rule, span),
        };
        self.extend_to(span);
        self.push(span, kind, text);
    }

    /// A line of a table ends the sentence before it, and stays with that.
    fn table_line(&mut self, span: Span) {
        if self.sentences.is_empty() && self.current.tokens.is_empty() {
            self.extend_to(span);
        }
        self.take(Rule::EOI, span);
        match self.sentences.last_mut().map(|it| &mut it.tabular) {
            Some(Tabular::Before(lines)) => lines.push(span),
            Some(tabular) => *tabular = Tabular::Before(vec![span]),
            None => {}
        }
    }

    fn awaits_an_item(&self) -> bool {
        let last = self.current.tokens.last().map(|token| &*token.text);
        has_list(&self.current) && matches!(last, Some(":" | ";" | "," | "and" | "or"))
    }

    /// A label opens an item where a list is under way, and otherwise numbers the sentence.
    fn label(&mut self, rule: Rule, span: Span) {
        let text = span.of(self.source.text());
        if self.current.tokens.is_empty() && self.continues_the_last_list(text) {
            self.continue_last_sentence();
        }
        if !self.current.tokens.is_empty() {
            self.extend_to(span);
            self.push(span, TokenKind::Item, text);
        } else if rule != Rule::bullet {
            self.take(Rule::clause_number, span);
        }
    }

    /// Whether the sentence before, in this paragraph, has an item that is labelled in this style.
    fn continues_the_last_list(&self, label: &str) -> bool {
        let style = |label: &str| {
            let sign = |c: char| match c {
                '0'..='9' => '0',
                'a'..='z' => 'a',
                other => other,
            };
            let mut signs: Vec<char> = label.chars().map(sign).collect();
            signs.dedup();
            signs
        };
        let is_alike =
            |token: &Token| token.kind == TokenKind::Item && style(&token.text) == style(label);
        let last = self
            .sentences
            .last()
            .filter(|_| !self.current.starts_paragraph);
        last.is_some_and(|it| {
            it.tokens.iter().any(is_alike)
                && it.clause.as_deref().map(style) != Some(style(label.trim_end_matches('.')))
        })
    }

    /// Joins what comes next to the sentence before, whose full stop becomes a semicolon.
    fn continue_last_sentence(&mut self) {
        let last = self.sentences.last().and_then(|it| it.tokens.last());
        let Some(stop) = last.filter(|it| it.keyword == Some(Keyword::Period)) else {
            return;
        };
        let semicolon = Token::new(stop.span, TokenKind::Symbol, ";");
        self.reopen();
        self.current.tokens.pop();
        self.current.tokens.push(semicolon);
    }

    fn policy_word(&mut self, text: &str, span: Span) {
        let rest = self.source.text()[span.end..].trim_start_matches(' ');
        let is_for_the_rest = matches!(text, "All" | "Every" | "Any")
            && (rest.starts_with("other ") || rest.starts_with("others "))
            || text == "Other"
            || matches!(text, "Everyone" | "Everybody" | "Everything") && rest.starts_with("else ");
        if self.current.tokens.is_empty()
            && (text == "Otherwise" || is_for_the_rest || is_echo(rest) || repeats_an_action(rest))
        {
            self.continue_last_sentence();
        }
        self.extend_to(span);
        match contracted(text) {
            Some((auxiliary, length)) => {
                let end = span.start + length;
                self.push(Span { end, ..span }, TokenKind::Word, auxiliary);
                self.push(Span { start: end, ..span }, TokenKind::Word, "not");
            }
            None => self.push(span, TokenKind::Word, text),
        }
    }
}

/// Whether the rest of a sentence is a few words and an auxiliary, as in "Dentists may."
fn is_echo(rest: &str) -> bool {
    let mut words = Vec::new();
    for word in rest.split_whitespace().take(MAX_ECHO_WORDS) {
        let Some(last) = word.strip_suffix('.') else {
            if word.ends_with(['?', ',', ':']) {
                return false;
            }
            words.push(word);
            continue;
        };
        let last = if last == "not" {
            words.pop().unwrap_or(last)
        } else {
            last
        };
        let is_auxiliary = |word: &str| {
            let plain = contracted(word).map_or(word, |it| it.0);
            matches!(
                plain,
                "may" | "can" | "must" | "need" | "do" | "does" | "is" | "are"
            )
        };
        let is_clause =
            |word: &&str| is_auxiliary(word) || matches!(*word, "who" | "that" | "they" | "to");
        return is_auxiliary(last) && !words.iter().any(is_clause);
    }
    false
}

/// Whether the rest of a sentence is like "Juniors may do so if …".
fn repeats_an_action(rest: &str) -> bool {
    let words = rest
        .split_whitespace()
        .take(MAX_ECHO_WORDS)
        .take_while(|it| !it.ends_with(['.', '?']) || *it == "so.");
    let words = Vec::from_iter(words.map(|it| it.trim_end_matches('.')));
    words
        .windows(3)
        .any(|it| matches!(it, ["may" | "can" | "must" | "not", "do", "so"]))
}

/// The auxiliary of a word such as `hasn't`, and how many bytes of the word spell it.
fn contracted(word: &str) -> Option<(&str, usize)> {
    if matches!(word, "cannot" | "Cannot") {
        return Some((&word[..3], 3));
    }
    let stem = (word.strip_suffix("n't")).or_else(|| word.strip_suffix("n’t"))?;
    let auxiliary = match stem {
        "ca" | "Ca" => "can",
        "wo" | "Wo" => "will",
        "sha" => "shall",
        other => other,
    };
    Some((auxiliary, stem.len())).filter(|_| !stem.is_empty())
}
