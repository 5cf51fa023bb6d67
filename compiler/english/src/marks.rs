//! What each token of a text was read as, for an editor.

use std::sync::Arc;

use acec_drs::{Place, Source, Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lexicon::{Entry, Lexicon};
use crate::reading::{Attempt, Options, Reading, read_observed};
use crate::token::{Token, TokenKind};
use crate::translate::Translation;

#[derive(Clone, Debug)]
pub struct Mark {
    pub span: Span,
    pub role: Role,
    /// The word that a pronoun, a definite noun or a variable refers back to.
    pub antecedent: Option<Span>,
}

#[derive(Clone, Debug)]
pub enum Role {
    Content(Entry),
    FunctionWord,
    Variable,
    /// Also a date, a percentage or an amount.
    Number,
    String,
}

/// Reads a text and marks its tokens, in order. Signs, and the content words of a sentence that
/// has no parse, get no mark.
pub fn read_marked(
    source: &Arc<Source>,
    lexicon: &Lexicon,
    options: Options,
) -> (Reading, Vec<Mark>) {
    let mut all = Vec::new();
    let reading = read_observed(source, lexicon, options, |attempts, translation| {
        all = marks(attempts, translation);
    });
    (reading, all)
}

fn marks(attempts: &[Attempt], translation: &Translation) -> Vec<Mark> {
    let antecedents = antecedents(attempts, translation);
    let lasting = lasting_variables(translation);
    let (mut marks, mut variables) = (Vec::new(), FxHashMap::default());
    for Attempt { sentence, result } in attempts {
        variables.retain(|&name, &mut (number, _)| {
            !sentence.starts_paragraph && lasting.contains(&(name, number))
        });
        let words = result.iter().flat_map(|parse| parse.words());
        let entries = FxHashMap::from_iter(words.map(|word| (word.token, &word.entry)));
        for (index, token) in sentence.tokens.iter().enumerate() {
            let Some(role) = role(token, entries.get(&index).copied()) else {
                continue;
            };
            let mut antecedent = antecedents.get(&token.span).copied();
            if matches!(role, Role::Variable) {
                let here = (sentence.number, token.span);
                antecedent = Some(variables.entry(&token.text).or_insert(here).1);
            }
            marks.push(Mark {
                span: token.span,
                role,
                antecedent: antecedent.filter(|&span| span != token.span),
            });
        }
    }
    marks
}

fn role(token: &Token, entry: Option<&Entry>) -> Option<Role> {
    if let Some(entry) = entry {
        return Some(Role::Content(entry.clone()));
    }
    match token.kind {
        TokenKind::Word => token.keyword.map(|_| Role::FunctionWord),
        TokenKind::Variable => Some(Role::Variable),
        TokenKind::Number
        | TokenKind::NumberOrClause
        | TokenKind::Percentage
        | TokenKind::Money(_)
        | TokenKind::Date => Some(Role::Number),
        TokenKind::String | TokenKind::StringCell => Some(Role::String),
        TokenKind::Quoted | TokenKind::Prefixed(_) | TokenKind::Cell | TokenKind::Symbol => None,
    }
}

fn antecedents(attempts: &[Attempt], translation: &Translation) -> FxHashMap<Span, Span> {
    let span = |place: Place| {
        let attempt = attempts.get(place.sentence.checked_sub(1)? as usize)?;
        let token = place.token?.checked_sub(1)? as usize;
        Some(attempt.sentence.tokens.get(token)?.span)
    };
    let resolutions = translation.resolutions.iter();
    resolutions
        .filter_map(|it| Some((span(it.anaphor)?, span(it.antecedent.as_ref()?.place)?)))
        .collect()
}

/// The variables that later sentences can reach, each with the sentences that have it.
fn lasting_variables(translation: &Translation) -> FxHashSet<(&Symbol, u32)> {
    let top = FxHashSet::from_iter(&translation.drs.referents);
    let variables = translation.variables.iter();
    let variables = variables.filter(|(referent, _)| top.contains(referent));
    let names = FxHashMap::from_iter(variables.map(|(referent, name)| (*referent, name)));
    let mut lasting = FxHashSet::default();
    for condition in &translation.drs.conditions {
        let sentence = condition.first_place().unwrap_or_default().sentence;
        let referents = condition.own_referents().into_iter();
        lasting.extend(referents.filter_map(|it| Some((*names.get(&it)?, sentence))));
    }
    lasting
}
