//! Several values in one cell.

use std::borrow::Cow;

use acec_drs::{Diagnostic, Separators};
use acec_stdlib::messages;

use super::rows::Rows;
use crate::diagnostics::{Error, Status};

/// Unlike a comma, these are seldom part of a name or a number.
const CLEAR_MARKS: [char; 3] = [';', '|', '\n'];

/// The marks at which a column's cells are split. It is an error if a comma may be part of a member.
pub(super) fn separators(
    declared: &Separators,
    rows: &Rows,
    column: usize,
) -> Result<Vec<char>, Error> {
    if let Separators::AnyOf(marks) = declared {
        return Ok(marks.clone());
    }
    let text = |row| rows.cell(row, column).text();
    let is_split_by = |row, marks: &[char]| members(text(row), marks).len() > 1;
    let has_clear_marks = (0..rows.len()).any(|row| is_split_by(row, &[';', '|']));
    let is_doubtful = |&row: &usize| {
        !text(row).starts_with('[')
            && is_split_by(row, &[','])
            && (has_clear_marks || may_have_thousands(text(row)))
    };
    let Some(row) = (0..rows.len()).find(is_doubtful) else {
        return Ok([&CLEAR_MARKS[..], &[',']].concat());
    };
    let name = &rows.columns()[column];
    let message = format!(
        "`{}` in column `{name}` has a comma that may or may not separate members",
        text(row)
    );
    let help =
        format!("name the separators, as in `{{{{{name} as list split at ;}}}}` or `split at ,;`");
    let problem = Diagnostic::new(messages::AMBIGUOUS_CELL, message);
    let problem = problem.at(rows.locate(row, column)).help(help);
    Err(Error::single(Status::Usage, problem))
}

/// `1,250`, but not `1001,1002`.
fn may_have_thousands(text: &str) -> bool {
    let digits =
        |chars: &mut dyn Iterator<Item = char>| chars.take_while(char::is_ascii_digit).count();
    text.match_indices(',').any(|(at, _)| {
        let before = text[..at].trim_end_matches(|it: char| it.is_ascii_digit());
        (1..=3).contains(&(at - before.len()))
            && !before.ends_with(|it: char| it.is_alphabetic() || it == '-')
            && digits(&mut text[at + 1..].chars()) == 3
    })
}

/// The members of a list. It may be in brackets and its members in quotes, as programs export one.
pub(super) fn members<'a>(cell: &'a str, marks: &[char]) -> Vec<Cow<'a, str>> {
    if let Ok(strings) = serde_json::from_str::<Vec<String>>(cell) {
        return strings.into_iter().map(Cow::Owned).collect();
    }
    let inside = |[open, close]: [char; 2]| {
        let inner = cell.strip_prefix(open)?.strip_suffix(close)?;
        (!inner.contains(close)).then_some(inner)
    };
    let mut rest = inside(['[', ']']).or(inside(['{', '}'])).unwrap_or(cell);
    let mut members = Vec::new();
    while !rest.is_empty() {
        rest = rest.trim_start();
        let (member, after) = quoted_member(rest, marks)
            .or_else(|| rest.split_once(marks))
            .unwrap_or((rest, ""));
        members.extend((!member.trim().is_empty()).then(|| member.trim().into()));
        rest = after;
    }
    members
}

/// A member in quotes at the start of `text`, and what follows its separator.
fn quoted_member<'a>(text: &'a str, marks: &[char]) -> Option<(&'a str, &'a str)> {
    let quote = text.chars().next().filter(|it| matches!(it, '"' | '\''))?;
    let (member, after) = text[1..].split_once(quote)?;
    let after = after.trim_start_matches(|it| it == ' ' && !marks.contains(&it));
    let rest = after.strip_prefix(marks);
    Some((member, rest.or(after.is_empty().then_some(""))?))
}
