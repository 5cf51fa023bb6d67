//! What each token of a text was read as, for an editor.

use acec_drs::{Place, Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lexicon::Entry;
use crate::reading::{Interpretation, ParseAttempt};
use crate::token::{Token, TokenKind};
use crate::translate::Translation;

#[derive(Clone, Debug)]
pub struct Mark {
    pub span: Span,
    pub role: TokenRole,
    /// The word that a pronoun, a definite noun or a variable refers back to.
    pub antecedent: Option<Span>,
}

/// What a token was read as.
#[derive(Clone, Debug)]
pub enum TokenRole {
    Content(Entry),
    FunctionWord,
    Variable,
    /// A number, a date, a percentage or an amount.
    Number,
    String,
}

pub(crate) fn marks(text: &Interpretation) -> Vec<Mark> {
    let (attempts, translation) = (&text.attempts, &text.translation);
    let antecedents = antecedents(attempts, translation);
    let lasting = lasting_variables(translation);
    let (mut marks, mut variables) = (Vec::new(), FxHashMap::default());
    for ParseAttempt { sentence, result } in attempts {
        variables.retain(|&name, &mut (number, _)| {
            !sentence.starts_paragraph && lasting.contains(&(name, number))
        });
        let words = result.iter().flat_map(|parse| parse.words());
        let entries = FxHashMap::from_iter(words.map(|word| (word.token, &word.entry)));
        for (index, token) in sentence.tokens.iter().enumerate() {
            let content = entries
                .get(&index)
                .map(|&it| TokenRole::Content(it.clone()));
            let Some(role) = content.or_else(|| role_of_token(token)) else {
                continue;
            };
            let mut antecedent = antecedents.get(&token.span).copied();
            if matches!(role, TokenRole::Variable) {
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

/// The role of a token that is no content word.
pub(crate) fn role_of_token(token: &Token) -> Option<TokenRole> {
    match token.kind {
        TokenKind::Word => token.keyword.map(|_| TokenRole::FunctionWord),
        TokenKind::Variable => Some(TokenRole::Variable),
        TokenKind::Number
        | TokenKind::NumberOrClause
        | TokenKind::Percentage
        | TokenKind::Money(_)
        | TokenKind::Time
        | TokenKind::Date => Some(TokenRole::Number),
        TokenKind::String | TokenKind::StringCell => Some(TokenRole::String),
        TokenKind::Quoted
        | TokenKind::Prefixed(_)
        | TokenKind::Cell
        | TokenKind::Symbol
        | TokenKind::Code
        | TokenKind::Item => None,
    }
}

fn antecedents(attempts: &[ParseAttempt], translation: &Translation) -> FxHashMap<Span, Span> {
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
