//! Gives the tokens of a sentence their senses, and settles what a capital letter means.

use std::rc::Rc;

use acec_drs::{Span, Symbol};

use super::classes::WordClass;
use super::{Dictionary, Sense, Senses};
use crate::token::{Keyword, Prefix, SentenceTokens, Token, TokenKind};

/// An "if" whose "only" stood earlier in the sentence. No text can spell this word.
pub const ONLY_IF: &str = "only\u{a0}if";

/// A sentence that is ready to be parsed. A word that may be no name has lost its capital.
pub(crate) struct Worded {
    pub sentence: SentenceTokens,
    /// One for each token.
    pub words: Vec<Word>,
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    /// As the text spells it.
    pub spelling: Symbol,
    pub capital: Capital,
    /// The senses of the word in lower case.
    pub senses: Rc<Senses>,
}

/// What the spelling of a word says of its being a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capital {
    None,
    /// It has a capital, perhaps only because it opens a sentence or an item.
    Opening,
    /// It opens a sentence or an item, and is a name elsewhere in the policy.
    OpeningName,
    Name,
    Variable,
}

fn has_capital(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
}

/// Whether only the first letter is a capital, and there is no digit.
fn is_title_case(word: &str) -> bool {
    let is_plain = |c: char| c.is_lowercase() || c == '-';
    has_capital(word) && word.chars().skip(1).all(is_plain)
}

fn opens(tokens: &[Token], index: usize) -> bool {
    let before = index.checked_sub(1).map(|it| &tokens[it]);
    before.is_none_or(|it| {
        matches!(it.kind, TokenKind::Item | TokenKind::NumberOrClause)
            || it.kind == TokenKind::Symbol && matches!(&*it.text, ":" | ";")
    })
}

/// The words that a sentence shows to be names: "Silver" in "the price of Silver" and in "Silver is
/// a plan".
pub(crate) fn names_in(sentence: &SentenceTokens) -> impl Iterator<Item = &Symbol> {
    let tokens = &sentence.tokens;
    let text = |index: usize| tokens.get(index).map_or("", |it| &it.text);
    let is_name = move |&(index, token): &(usize, &Token)| {
        let is_alone =
            || !has_capital(text(index + 1)) && (index == 1 || !has_capital(text(index - 1)));
        let is_introduced = || text(index + 1) == "is" && matches!(text(index + 2), "a" | "an");
        token.kind == TokenKind::Word
            && is_title_case(&token.text)
            && if opens(tokens, index) {
                is_introduced()
            } else {
                is_alone()
            }
    };
    tokens
        .iter()
        .enumerate()
        .filter(is_name)
        .map(|it| &it.1.text)
}

pub(crate) fn prepare(
    mut sentence: SentenceTokens,
    dictionary: &mut Dictionary,
    is_name: &dyn Fn(&str) -> bool,
) -> Worded {
    join_slashed_words(&mut sentence.tokens);
    drop_asides(&mut sentence.tokens);
    move_only_to_its_condition(&mut sentence.tokens);
    join_numbered_cells(&mut sentence.tokens);
    spell_out_age_groups(&mut sentence.tokens);
    spell_out_nil(&mut sentence.tokens);
    unquote_defined_term(&mut sentence.tokens);
    let variables = variables(&sentence.tokens, dictionary);
    let mut words = Vec::with_capacity(sentence.tokens.len());
    for index in 0..sentence.tokens.len() {
        let is_opening = opens(&sentence.tokens, index);
        let token = &mut sentence.tokens[index];
        let spelling = token.text.clone();
        let (capital, senses) = match token.kind {
            TokenKind::Word
                if variables.contains(&spelling) && !(is_opening && &*spelling == "A") =>
            {
                (Capital::Variable, dictionary.senses(&spelling))
            }
            TokenKind::Word
                if matches!(&*spelling, "Today" | "Now")
                    || is_opening && is_title_case(&spelling) =>
            {
                token.text = spelling.to_lowercase().into();
                let capital = match &*spelling {
                    "Today" | "Now" => Capital::None,
                    name if is_name(name) || dictionary.declares_name(name) => Capital::OpeningName,
                    _ => Capital::Opening,
                };
                (capital, dictionary.senses(&token.text))
            }
            TokenKind::Word if is_title_case(&spelling) && spelling.len() > 1 => {
                (Capital::Name, dictionary.senses(&spelling.to_lowercase()))
            }
            TokenKind::Word
                if has_capital(&spelling) || spelling.ends_with(|c: char| c.is_ascii_digit()) =>
            {
                (Capital::Name, unit_only(&spelling, dictionary))
            }
            TokenKind::Word => (Capital::None, dictionary.senses(&spelling)),
            TokenKind::Quoted | TokenKind::Prefixed(Prefix::Name) => (Capital::Name, Rc::default()),
            TokenKind::Prefixed(prefix) => (Capital::None, Rc::new(prefixed(prefix, &spelling))),
            _ => (Capital::None, dictionary.senses("the")),
        };
        words.push(Word {
            spelling,
            capital,
            senses,
        });
    }
    Worded { sentence, words }
}

/// The senses of a word such as `GB` or `m2`. One with a digit is not looked up, since ids are many.
fn unit_only(spelling: &str, dictionary: &mut Dictionary) -> Rc<Senses> {
    match spelling.len() > 2 && spelling.contains(|c: char| c.is_ascii_digit()) {
        true => dictionary.senses("the"),
        false => dictionary.senses(spelling),
    }
}

fn prefixed(prefix: Prefix, word: &Symbol) -> Senses {
    let sense = || {
        Some(Sense {
            lemma: word.clone(),
            cost: 0,
        })
    };
    let mut senses = Senses::default();
    match prefix {
        Prefix::Noun | Prefix::Name | Prefix::Person(_) => {
            (senses.singular, senses.plural) = (sense(), sense())
        }
        Prefix::Modifier => (senses.adjective, senses.adverb) = (sense(), sense()),
        Prefix::Verb => {
            (senses.base, senses.third, senses.participle) = (sense(), sense(), sense());
            (senses.is_transitive, senses.is_intransitive) = (true, true);
        }
    }
    senses
}

/// Takes the quotes off the term in `"Major development" means …`.
fn unquote_defined_term(tokens: &mut Vec<Token>) {
    let position = tokens
        .iter()
        .position(|it| &*it.text == "means")
        .and_then(|it| it.checked_sub(1));
    if let Some(position) = position.filter(|it| {
        (*it < 2 || &*tokens[it - 1].text == ",") && tokens[*it].kind == TokenKind::String
    }) {
        let term = tokens[position].clone();
        let words = Vec::from_iter(
            term.text
                .split_whitespace()
                .map(|it| Token::new(term.span, TokenKind::Word, it.to_lowercase())),
        );
        tokens.splice(position..=position, words);
    }
}

/// "Nil" is 0, unless it starts a term such as "nil rate band".
fn spell_out_nil(tokens: &mut [Token]) {
    const FOLLOWERS: WordClass = WordClass::of(
        "and but during except for from if in on or otherwise per provided then unless until when where while",
    );
    for at in 0..tokens.len() {
        let ends = |next: &Token| next.kind != TokenKind::Word || FOLLOWERS.has(&next.text);
        let is_nil = tokens[at].kind == TokenKind::Word && &*tokens[at].text == "nil";
        if is_nil && tokens.get(at + 1).is_none_or(ends) {
            tokens[at] = Token::new(tokens[at].span, TokenKind::Number, "0");
        }
    }
}

/// "Under-18s" are those under 18.
fn spell_out_age_groups(tokens: &mut Vec<Token>) {
    let group = |(at, token): (usize, &Token)| {
        let (side, age) = token
            .text
            .strip_suffix('s')
            .filter(|_| token.kind == TokenKind::Word)?
            .split_once('-')?;
        let side = ["under", "over"]
            .into_iter()
            .find(|it| it.eq_ignore_ascii_case(side))?;
        Some((at, side, age.parse::<u8>().ok()?))
    };
    while let Some((at, side, age)) = tokens.iter().enumerate().find_map(group) {
        let first = at
            - usize::from(at > 0 && matches!(&*tokens[at - 1].text.to_lowercase(), "the" | "all"));
        let span = tokens[at].span;
        let words = ["those", side].map(|it| Token::new(span, TokenKind::Word, it));
        tokens.splice(
            first..=at,
            words
                .into_iter()
                .chain([Token::new(span, TokenKind::Number, age.to_string())]),
        );
    }
}

/// Makes one name of `Year {{year}}`.
fn join_numbered_cells(tokens: &mut Vec<Token>) {
    let is_name = |it: &[Token]| {
        it[1].kind == TokenKind::Word
            && is_title_case(&it[1].text)
            && it[0].kind == TokenKind::Word
            && it[2].kind == TokenKind::Cell
    };
    while let Some(at) = tokens.windows(3).position(is_name) {
        let (word, cell) = (&tokens[at + 1], &tokens[at + 2]);
        let joined = Token::new(
            Span {
                end: cell.span.end,
                ..word.span
            },
            TokenKind::Cell,
            format!("{} {}", word.text, cell.text),
        );
        tokens.splice(at + 1..at + 3, [joined]);
    }
}

/// "May only enter if" says "may enter only if".
fn move_only_to_its_condition(tokens: &mut Vec<Token>) {
    let is_conjunction = |it: &Token| {
        it.kind == TokenKind::Word && matches!(&*it.text, "if" | "when" | "while" | "once")
    };
    let Some(condition) = tokens.iter().position(is_conjunction) else {
        return;
    };
    let Some(only) = tokens[..condition]
        .iter()
        .position(|it| &*it.text == "only")
    else {
        return;
    };
    let (before, after) = (
        only.checked_sub(1).map(|it| &*tokens[it].text),
        &tokens[only + 1],
    );
    let follows_an_auxiliary = matches!(
        before,
        Some("may" | "can" | "is" | "are" | "will" | "shall" | "must" | "should")
    );
    let precedes_a_verb = matches!(
        after.text.trim_end_matches('s'),
        "get" | "receive" | "qualify" | "qualifie" | "apply" | "applie" | "pay" | "count" | "need"
    );
    if only + 1 < condition
        && after.kind == TokenKind::Word
        && (follows_an_auxiliary || precedes_a_verb)
    {
        tokens[condition] = Token::new(tokens[condition].span, TokenKind::Word, ONLY_IF);
        tokens.remove(only);
    }
}

/// Takes out ", however," and the like, which only tie a sentence to the one before.
fn drop_asides(tokens: &mut Vec<Token>) {
    let is_aside = |it: &[Token]| {
        &*it[0].text == ","
            && &*it[2].text == ","
            && it[1].kind == TokenKind::Word
            && matches!(&*it[1].text, "however" | "therefore" | "too" | "though")
    };
    if let Some(position) = tokens.windows(3).position(is_aside) {
        tokens.drain(position..position + 3);
    }
}

/// Makes one word of "and/or", and of "he or she" and its kin.
fn join_slashed_words(tokens: &mut Vec<Token>) {
    let mut index = 0;
    while let [first, link, second, ..] = &tokens[index.min(tokens.len())..] {
        let is_slash = link.keyword == Some(Keyword::Slash);
        let joined = match (is_slash || &*link.text == "or").then(|| first.text.to_lowercase()) {
            None => None,
            Some(first) => match (&*first, &*second.text) {
                ("and", "or") if is_slash => Some("or"),
                ("he", "she") | ("she", "he") => Some("he"),
                ("him", "her") | ("her", "him") => Some("him"),
                ("his", "her") | ("her", "his") => Some("his"),
                ("himself", "herself") => Some("himself"),
                _ => None,
            },
        };
        if let Some(joined) = joined {
            let span = Span {
                end: second.span.end,
                ..first.span
            };
            tokens.splice(
                index..index + 3,
                [Token::new(span, TokenKind::Word, joined)],
            );
        }
        index += 1;
    }
}

/// The capital letters that a rule uses twice. One with a number must first follow a noun or "if".
fn variables(tokens: &[Token], dictionary: &mut Dictionary) -> Vec<Symbol> {
    let is_letter = |token: &Token| {
        token.kind == TokenKind::Word
            && matches!(
                token.text.as_bytes(),
                [b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9']
            )
    };
    let is_article = |index: usize| &*tokens[index].text == "A" && opens(tokens, index);
    let letters =
        Vec::from_iter((0..tokens.len()).filter(|&it| is_letter(&tokens[it]) && !is_article(it)));
    let is_question = tokens
        .last()
        .is_some_and(|it| it.keyword == Some(Keyword::QuestionMark));
    if letters.is_empty() || is_question {
        return Vec::new();
    }
    let opening = tokens[0].text.to_lowercase();
    let is_rule = matches!(
        &*opening,
        "if" | "when" | "every" | "each" | "any" | "no" | "a" | "an" | "for" | "by"
    ) || tokens
        .iter()
        .any(|it| matches!(&*it.text, "if" | "when" | "unless"));
    let mut variables = Vec::new();
    for (position, &index) in letters.iter().enumerate().filter(|_| is_rule) {
        let text = &tokens[index].text;
        let recurs = letters[position + 1..]
            .iter()
            .any(|&it| tokens[it].text == *text);
        let before = index.checked_sub(1).map_or("", |it| &tokens[it].text);
        let mut is_declared =
            || before.eq_ignore_ascii_case("if") || dictionary.senses(before).is_noun();
        // Nothing is named X in "if X is a child of …".
        let is_unknown = matches!(&**text, "X" | "Y" | "Z")
            && matches!(&*before.to_lowercase(), "if" | "when" | "unless" | "and");
        if (recurs || is_unknown) && !variables.contains(text) && (text.len() == 1 || is_declared())
        {
            variables.push(text.clone());
        }
    }
    variables
}
