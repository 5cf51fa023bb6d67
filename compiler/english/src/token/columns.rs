//! A template declares a column once, and the declaration holds wherever it names the column.

use acec_drs::Column;

use super::{SentenceTokens, Token, TokenKind};

/// Spells each bare `{{code}}` as the template's `{{code as id}}`, so that the two are one cell.
pub(super) fn spread_declarations(sentences: &mut [SentenceTokens]) {
    let is_cell = |it: &Token| matches!(it.kind, TokenKind::Cell | TokenKind::StringCell);
    let cells = sentences.iter().flat_map(|it| &it.tokens);
    let written = cells
        .filter(|it| is_cell(it))
        .flat_map(|it| Column::written_in(&it.text));
    let declared = written.filter_map(|written| {
        let column = Column::parse(written);
        (column.is_declared()).then(|| (folded(&column.name), format!("{{{{{written}}}}}")))
    });
    let declared = Vec::from_iter(declared);
    if declared.is_empty() {
        return;
    }
    let tokens = sentences.iter_mut().flat_map(|it| &mut it.tokens);
    for token in tokens.filter(|it| is_cell(it)) {
        let mut text = token.text.to_string();
        for written in Column::written_in(&token.text) {
            if let Some((_, full)) = declared.iter().find(|it| it.0 == folded(written)) {
                text = text.replace(&format!("{{{{{written}}}}}"), full);
            }
        }
        token.text = text.into();
    }
}

fn folded(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
}
