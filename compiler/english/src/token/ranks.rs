//! Takes the words that rank a sentence out of its tokens, so that the grammar reads what is left.
//!
//! "Clause 1 does not apply to a repeated sale" is read as "A repeated sale V", with a verb that no
//! author can write. Lowering then takes that rule's conditions for those of an exception.

use acec_drs::{ASKED_CLAUSE, Cited, Rank, Relation, Span};

use super::citations::{Cursor, in_full, normalised};
use super::scan::{Rule, Scanner};
use super::{Keyword, Prefix, SentenceTokens, Token, TokenKind};

const YIELDING: &[&str] = &[
    "subject to",
    "subject always to",
    "without prejudice to",
    "except as provided in",
    "except as provided by",
    "except as provided for in",
    "except as otherwise provided in",
    "except as otherwise provided by",
    "except as set out in",
    "save as provided in",
    "save as provided by",
    "unless otherwise provided in",
    "unless otherwise provided by",
];

const OVERRIDING: &[&str] = &[
    "notwithstanding",
    "despite",
    "in spite of",
    "regardless of",
    "irrespective of",
    "as an exception to",
    "by way of exception to",
    "by way of derogation from",
];

const EXCLUDING: &[&str] = &[
    "does not apply",
    "do not apply",
    "shall not apply",
    "will not apply",
    "doesn't apply",
    "doesn’t apply",
    "don't apply",
    "don’t apply",
    "is not applicable",
    "are not applicable",
];

const CONFINING: &[&str] = &[
    "applies only",
    "apply only",
    "shall apply only",
    "only applies",
    "only apply",
    "shall only apply",
];

const INCLUDING: &[&str] = &[
    "applies",
    "apply",
    "shall apply",
    "does apply",
    "still applies",
];

const PREVAILING: &[&str] = &[
    "overrides",
    "override",
    "prevails over",
    "prevail over",
    "shall prevail over",
    "takes precedence over",
    "take precedence over",
    "takes priority over",
    "take priority over",
    "is an exception to",
    "are exceptions to",
    "applies despite",
    "applies notwithstanding",
];

const DEFERRING: &[&str] = &[
    "is subject to",
    "are subject to",
    "has effect subject to",
    "applies subject to",
    "is overridden by",
    "gives way to",
];

/// What a sentence may call the one before it, the longest first.
const PREVIOUS: &[&str] = &[
    "this requirement",
    "this restriction",
    "this prohibition",
    "this exemption",
    "this obligation",
    "this condition",
    "this duty",
    "this ban",
    "this",
];

/// Words before a value that takes the place of the one in the sentence before.
pub(crate) const CHANGED_TO: &[&str] = &[
    "reduced to",
    "increased to",
    "raised to",
    "lowered to",
    "cut to",
    "extended to",
    "shortened to",
];

/// The words that open a condition, and so end what a clause does not apply to.
const PROVISOS: &[&str] = &["if", "unless", "where", "when", "while", "provided"];

/// Holds the place of "subject to clause 2" until its commas are known.
const ASIDE: &str = "§";

impl Scanner<'_> {
    /// Takes a label or a citation that starts with a match, and tells where it ends.
    pub(super) fn take_citation(&mut self, rule: Rule, span: Span) -> Option<usize> {
        let (text, at) = (self.source.text(), span.start);
        let start = Cursor { text, at };
        let is_first = self.current.tokens.is_empty();
        if rule == Rule::clause_number && is_first {
            let outer = normalised(self.current.clause.as_deref()?);
            self.current.clause = Some(in_full(&outer, &normalised(span.of(text))).into());
            return Some(span.end);
        }
        if !matches!(rule, Rule::word | Rule::code | Rule::number | Rule::stray) {
            return None;
        }
        if is_first
            && self.current.clause.is_none()
            && let Some((label, end)) = start.opening_label(self.is_first_on_line(span))
        {
            self.current.clause = Some(label.into());
            return Some(end.at);
        }
        self.take_aside(start)
            .or_else(|| self.take_cited_subject(start))
    }

    fn rank(&mut self, relation: Relation, cited: Vec<Cited>) {
        let ranks = cited.into_iter().map(|cited| Rank { relation, cited });
        self.current.ranking.ranks.extend(ranks);
    }

    /// "Subject to clause 2", anywhere in a sentence.
    fn take_aside(&mut self, start: Cursor) -> Option<usize> {
        let cited = |words| start.any(words)?.references();
        let unless = || {
            let (cited, at) = cited(&["unless", "except where", "except when", "save where"])?;
            let end = at.any(&[
                "applies",
                "apply",
                "provides otherwise",
                "provide otherwise",
            ])?;
            end.any(&[",", "."]).map(|_| (cited, end))
        };
        let (relation, (cited, end)) = match cited(YIELDING).or_else(unless) {
            Some(found) => (Relation::YieldsTo, found),
            None => (Relation::Overrides, cited(OVERRIDING)?),
        };
        // "A sale that is subject to clause 2" ranks nothing.
        let last = self.current.tokens.last().map(|it| &*it.text);
        if matches!(last, Some("is" | "are" | "be" | "not")) {
            return None;
        }
        let (start, end) = (start.at, end.at);
        self.rank(relation, cited);
        self.extend_to(Span { start, end });
        self.push(Span { start, end }, TokenKind::Symbol, ASIDE);
        Some(end)
    }

    /// "Clause 1 does not apply" and "Clause 2 overrides clause 1", as a name and a verb.
    fn take_cited_subject(&mut self, start: Cursor) -> Option<usize> {
        let previous = || {
            start
                .any(PREVIOUS)
                .filter(|it| it.any(EXCLUDING).or(it.any(CONFINING)).is_some())
                .map(|at| (vec![Cited::Previous], at))
        };
        let previous = self.current.tokens.is_empty().then(previous).flatten();
        let (cited, at) = start.references().or(previous)?;
        if is_one_of(self.current.tokens.last(), &["does", "do"]) {
            // A question about a clause has it as a name.
            let ([Cited::Label(label)], Some(_)) =
                (&cited[..], at.any(&["apply to", "not apply to"]))
            else {
                return None;
            };
            let name = Span {
                start: start.at,
                end: at.at,
            };
            self.extend_to(name);
            self.push(name, TokenKind::Quoted, format!("{ASKED_CLAUSE}{label}"));
            return Some(at.at);
        } else if cited == [Cited::Others] || cited == [Cited::Earlier] {
            return None;
        }
        let other = |verbs| at.any(verbs)?.references();
        let mut is_confined = false;
        let end = if let Some((lower, end)) = other(PREVAILING) {
            end.words(".")?;
            self.rank(Relation::Higher, cited);
            self.rank(Relation::Lower, lower);
            end
        } else if let Some((higher, end)) = other(DEFERRING) {
            end.words(".")?;
            self.rank(Relation::Lower, cited);
            self.rank(Relation::Higher, higher);
            end
        } else if let Some(end) = at.any(EXCLUDING) {
            self.rank(Relation::Excludes, cited);
            end
        } else {
            is_confined = at.any(CONFINING).is_some();
            let end = at.any(CONFINING).or_else(|| at.any(INCLUDING))?;
            self.rank(Relation::Includes, cited);
            end
        };
        let (name, verb) = ((start.at, at.at), (at.at, end.at));
        let [name, verb] = [name, verb].map(|(start, end)| Span { start, end });
        let words = |it: &str| {
            Vec::from_iter(it.split_whitespace())
                .join("-")
                .to_lowercase()
        };
        self.extend_to(name);
        self.extend_to(verb);
        self.push(name, TokenKind::Quoted, words(name.of(start.text)));
        let whole = words(&start.text[start.at..end.at]);
        self.push(verb, TokenKind::Prefixed(Prefix::Verb), whole);
        if is_confined {
            let (start, end) = (end.at, end.at);
            self.push(Span { start, end }, TokenKind::Word, "only");
        }
        Some(end.at)
    }
}

/// Gives each sentence its full label, and leaves only the tokens that the grammar is to read.
pub(super) fn settle_ranks(sentences: &mut [SentenceTokens]) {
    let (mut last_label, mut is_in_clause) = (None::<String>, false);
    for index in 0..sentences.len() {
        let sentence = &mut sentences[index];
        take_clause_number(sentence);
        is_in_clause &= !sentence.starts_paragraph;
        if let Some(written) = sentence.clause.as_deref().map(normalised) {
            last_label = Some(in_full(&last_label.unwrap_or_default(), &written));
            is_in_clause = true;
        }
        if is_in_clause {
            sentence.ranking.label = last_label.as_deref().map(Into::into);
            sentence.ranking.continues = sentence.clause.is_none();
        }
        if !sentence.ranking.ranks.is_empty() {
            drop_asides(&mut sentence.tokens);
        }
        let is_exception = index > 0
            && (is_contrast(&mut sentence.tokens)
                || !sentence.starts_paragraph && gives_another_value(&sentence.tokens));
        if sentence.ranking.has(Relation::Excludes) || sentence.ranking.has(Relation::Includes) {
            make_subject_of_object(&mut sentence.tokens);
            sentence.ranking.definites = definites(&sentence.tokens);
        }
        if is_exception {
            let (relation, cited) = (Relation::Overrides, Cited::Previous);
            sentence.ranking.ranks.push(Rank { relation, cited });
        }
        let is_unlabelled = sentence.ranking.label.is_none() && sentence.ranking.is_about_clauses();
        for rank in sentence
            .ranking
            .ranks
            .iter_mut()
            .filter(|it| is_unlabelled && index > 0 && it.cited == Cited::ThisClause)
        {
            rank.cited = Cited::Previous;
        }
        if index > 0
            && sentence
                .ranking
                .ranks
                .iter()
                .any(|it| it.cited == Cited::Previous)
        {
            sentences[index - 1].ranking.precedes_exception = true;
        }
    }
}

/// A decimal before a capital numbers its sentence.
fn take_clause_number(sentence: &mut SentenceTokens) {
    let opens = |it: &Token| {
        let has_capital = it
            .text
            .starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
        let is_cited = it.kind == TokenKind::Quoted && sentence.ranking.is_about_clauses();
        has_capital || is_cited || &*it.text == ASIDE
    };
    if let [number, next, ..] = &sentence.tokens[..]
        && number.kind == TokenKind::NumberOrClause
        && opens(next)
    {
        sentence.span.start = next.span.start;
        sentence.clause = Some(sentence.tokens.remove(0).text);
    }
}

fn is_one_of(token: Option<&Token>, words: &[&str]) -> bool {
    token.is_some_and(|token| {
        matches!(token.kind, TokenKind::Word | TokenKind::Symbol)
            && words.iter().any(|it| it.eq_ignore_ascii_case(&token.text))
    })
}

/// Drops each aside with its commas, but for one that also ends a condition in front.
fn drop_asides(tokens: &mut Vec<Token>) {
    while let Some(at) = tokens.iter().position(|it| is_one_of(Some(it), &[ASIDE])) {
        let is = |at: usize, words: &[&str]| is_one_of(tokens.get(at), words);
        let mut end = at + 1;
        // "Subject to clause 2, but despite clause 1"
        let link = end + usize::from(is(end, &[","]));
        let next = link + usize::from(is(link, &["and", "but"]));
        if is(next, &[ASIDE]) {
            tokens.drain(at..next);
            continue;
        }
        let has_comma = is(end, &[","]);
        end += usize::from(has_comma);
        let mut start = at - usize::from(!has_comma && at > 1 && is(at - 1, &["but", "and"]));
        let ends_condition = has_comma && is(0, PROVISOS) && !(0..at).any(|it| is(it, &["then"]));
        start -= usize::from(start > 0 && is(start - 1, &[","]) && !ends_condition);
        tokens.drain(start..end);
    }
}

/// Whether a statement sets itself against the one before. The grammar knows only "however".
fn is_contrast(tokens: &mut [Token]) -> bool {
    if is_one_of(tokens.first(), &["nevertheless", "nonetheless"]) {
        tokens[0].text = "However".into();
    }
    let is_aside = |it: &[Token]| {
        [",", "however", ","]
            .iter()
            .eq(&[&*it[0].text, &it[1].text, &it[2].text])
    };
    let is_statement = tokens
        .last()
        .is_some_and(|it| it.keyword == Some(Keyword::Period));
    is_statement
        && (is_one_of(tokens.first(), &["however", "but"]) || tokens.windows(3).any(is_aside))
}

/// "The fee is reduced to $5 if …", "For students it is $5", "… pay $5 instead"
fn gives_another_value(tokens: &[Token]) -> bool {
    let is_value = |it: &Token| {
        matches!(
            it.kind,
            TokenKind::Number | TokenKind::Percentage | TokenKind::Money(_)
        )
    };
    let leads_to_a_value = |it: &[Token]| {
        let words = format!("{} {}", it[1].text, it[2].text);
        is_one_of(it.first(), &["is", "are", "be"]) && CHANGED_TO.contains(&&*words)
            || matches!(
                &*words,
                "rises to" | "increases to" | "drops to" | "decreases to"
            ) && !tokens.iter().any(|earlier| {
                earlier.span.start < it[1].span.start
                    && is_one_of(Some(earlier), &["who", "whose", "that", "which"])
            })
            || words == "it is" && is_one_of(tokens.first(), &["for"])
    };
    let claim_starts = match is_one_of(tokens.first(), PROVISOS) {
        true => tokens
            .iter()
            .position(|it| is_one_of(Some(it), &[",", "then"]))
            .unwrap_or(0),
        false => 0,
    };
    let claim = &tokens[claim_starts..];
    let claim = &claim[..claim
        .iter()
        .position(|it| is_one_of(Some(it), PROVISOS))
        .unwrap_or(claim.len())];
    let is_statement = tokens
        .last()
        .is_some_and(|it| it.keyword == Some(Keyword::Period));
    is_statement
        && (claim
            .windows(4)
            .any(|it| is_value(&it[3]) && leads_to_a_value(it))
            || claim.iter().any(is_value)
                && claim.iter().any(|it| is_one_of(Some(it), &["instead"])))
}

/// Turns "NAME V [only] to a sale if …" into "[only] a sale V if …".
fn make_subject_of_object(tokens: &mut Vec<Token>) {
    let is_cited = |it: &[Token]| {
        (it[0].kind, it[1].kind) == (TokenKind::Quoted, TokenKind::Prefixed(Prefix::Verb))
    };
    let Some(name) = tokens.windows(2).position(is_cited) else {
        return;
    };
    let mut start = name + 2;
    if tokens.len() > start + 2 && is_one_of(tokens.get(tokens.len() - 2), &["only"]) {
        let only = tokens.remove(tokens.len() - 2);
        tokens.insert(start, only);
    }
    start += usize::from(is_one_of(tokens.get(start), &["only"]));
    let ways = [
        "to",
        "for",
        "in respect of",
        "in relation to",
        "in the case of",
        "with respect to",
    ];
    let is_next = |way: &&str| {
        (way.split(' ').zip(start..)).all(|(word, at)| is_one_of(tokens.get(at), &[word]))
    };
    let Some(way) = ways.into_iter().find(is_next) else {
        return;
    };
    tokens.drain(start..start + way.split(' ').count());
    let ends = |at: &usize| {
        let at = at + usize::from(is_one_of(tokens.get(*at), &[","]));
        is_one_of(tokens.get(at), PROVISOS) || is_one_of(tokens.get(at), &[".", "?"])
    };
    let mut end = (start..tokens.len()).find(ends).unwrap_or(tokens.len());
    // "To sales or to gifts", but not "to sales to charities or to schools".

    while let Some(at) = (start + 1..end).find(|it| is_one_of(tokens.get(*it), &["to"]))
        && is_one_of(tokens.get(at - 1), &["or", "and", ","])
    {
        tokens.remove(at);
        end -= 1;
    }
    if let [pronoun] = &mut tokens[start..end] {
        let subjects = [("them", "they"), ("him", "he"), ("her", "she")];
        if let Some((_, subject)) = subjects.iter().find(|it| *it.0 == *pronoun.text) {
            pronoun.text = (*subject).into();
        }
    }
    let mut verb = tokens[name + 1].clone();
    // The spans of a sentence's tokens stay in order.
    let after = tokens[end - 1].span.end;
    (verb.span.start, verb.span.end) = (after, after);
    tokens.insert(end, verb);
    tokens.drain(name..name + 2);
}

/// The numbers of the words that follow "the", up to the next word that is no part of a term.
fn definites(tokens: &[Token]) -> Vec<u32> {
    let (mut numbers, mut is_definite) = (Vec::new(), false);
    for (token, number) in tokens.iter().zip(1..) {
        let is_content = token.kind == TokenKind::Word
            && !acec_stdlib::vocabulary::is_function_word(&token.text)
            && !acec_stdlib::vocabulary::is_preposition(&token.text);
        numbers.extend((is_definite && is_content).then_some(number));
        is_definite = is_one_of(Some(token), &["the"]) || is_definite && is_content;
    }
    numbers
}
