//! A cell that is a condition by itself, as in `If {{suspended}} then …`.

use std::rc::Rc;

use acec_drs::{Cell, CellKind, Term};

use super::Parser;
use crate::parser::{Cursor, Found};
use crate::policy::syntax::{Clause, Phrase, Simple};
use crate::token::TokenKind;

/// The words after which a condition starts or goes on.
const BEFORE: [&str; 9] = [
    "if", "unless", "when", "whenever", "where", "that", "and", "or", "(",
];

impl Parser<'_> {
    /// Reads as "the cell is Yes", and after "not" as "the cell is No".
    pub(super) fn yes_or_no_cell(&mut self, at: Cursor) -> Found<Clause> {
        let (answer, start) = match self.text(at) {
            "not" => (Cell::NO, at.next()),
            _ => (Cell::YES, at),
        };
        let text_at = |index| self.token(index).map(|it| it.text.to_lowercase());
        let is_condition = |index| text_at(index).is_some_and(|it| BEFORE[..5].contains(&&*it));
        let opens = |index| text_at(index).is_some_and(|it| BEFORE.contains(&&*it));
        let closes = |index| {
            text_at(index).is_none_or(|it| matches!(&*it, "then" | "," | "." | "and" | "or" | ")"))
        };
        let Some(cell) = self.token(start.index()).filter(|it| {
            it.kind == TokenKind::Cell
                && is_one_column(&it.text)
                && at.index().checked_sub(1).is_some_and(opens)
                && (0..at.index()).any(is_condition)
                && closes(start.index() + 1)
        }) else {
            return Found::new();
        };
        let cell = Term::Cell(Cell {
            pattern: cell.text.clone(),
            kind: CellKind::YesOrNo,
        });
        let [cell, answer] =
            [cell, Term::Named(answer.into())].map(|it| Phrase::literal(it, start.index()));
        // In "if {{a}} is {{b}} or {{c}} then", the last cell is a value.
        let end = start.next().costing(2);
        vec![(
            Rc::new(Clause::Simple(cell, Simple::is(answer).into())),
            end,
        )]
    }
}

fn is_one_column(pattern: &str) -> bool {
    let name = pattern
        .strip_prefix("{{")
        .and_then(|it| it.strip_suffix("}}"));
    name.is_some_and(|it| !it.contains("{{"))
}
