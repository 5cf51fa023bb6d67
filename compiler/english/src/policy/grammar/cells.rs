//! The value that is all of a table's cell.

use super::Parser;
use crate::parser::Cursor;
use crate::policy::syntax::{Literal, Phrase};
use crate::policy::words::Worded;

pub(crate) fn lone_literal(worded: &Worded) -> Option<Literal> {
    let tokens = &worded.sentence.tokens;
    let whole = |parser: &mut Parser, at: Cursor| {
        let mut found = parser.literal(at);
        found.retain(|it| it.1.index() == tokens.len());
        found
    };
    let found = Parser::run_for_rivals(tokens, &worded.words, &mut 0, whole).ok()?;
    match &*found.first()?.0 {
        Phrase::Literal(literal) => Some(literal.clone()),
        _ => None,
    }
}
