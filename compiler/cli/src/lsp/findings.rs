//! Diagnostics and their repairs, in the editor's terms.

use std::collections::HashMap;

use acec_reasoner::{Class, Place};
use gen_lsp_types::{
    Code, CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity,
    Location, Position, Range, TextEdit, WorkspaceEdit,
};

use super::OpenFile;
use super::buffer::{Buffer, Lines};

pub struct Finding {
    pub diagnostic: Diagnostic,
    /// Alternatives with their titles, the likeliest first.
    fixes: Vec<(String, TextEdit)>,
}

impl Finding {
    /// An error about a whole line, counted from 1.
    pub fn on_line(buffer: &Buffer, line: usize, message: String) -> Self {
        let width = buffer.typed.line(line - 1).encode_utf16().count();
        let at = |column: usize| Position::new(line as u32 - 1, column as u32);
        Self {
            diagnostic: Diagnostic {
                range: Range::new(at(0), at(width)),
                severity: Some(DiagnosticSeverity::Error),
                source: Some("acec".into()),
                message: message.into(),
                ..Diagnostic::default()
            },
            fixes: Vec::new(),
        }
    }

    /// An error in another file stops this one's analysis, so it shows on the first line.
    pub fn of(buffer: &Buffer, found: &acec_reasoner::Diagnostic) -> Option<Self> {
        let is_here = |place: &Place| place.file() == buffer.document.name();
        let Some(place) = found.place().filter(is_here) else {
            let is_error = found.class() == Class::Error;
            return is_error.then(|| Self::on_line(buffer, 1, found.to_string()));
        };
        let is_whole = std::ptr::eq(place.source(), buffer.document.text());
        let excerpt = (!is_whole).then(|| Lines::new(place.source()));
        let range = |bytes| buffer.range_in(excerpt.as_ref().unwrap_or(&buffer.read), &bytes);

        let (mut message, mut related) = (found.message().to_owned(), Vec::new());
        for (other, remark) in found.labels() {
            if std::ptr::eq(other.source(), place.source()) {
                related.push(DiagnosticRelatedInformation {
                    location: Location::new(buffer.uri.clone(), range(other.range())),
                    message: remark.to_owned(),
                });
            } else {
                message += &format!("\n{other}: {remark}");
            }
        }
        message.extend(found.help().map(|help| format!("\nhelp: {help}")));
        let fixes = found.repairs().map(|(bytes, new)| {
            let title = title(place.source()[bytes.clone()].trim(), new.trim());
            (title, TextEdit::new(range(bytes), new.to_owned()))
        });
        Some(Self {
            fixes: fixes.collect(),
            diagnostic: Diagnostic {
                range: range(place.range()),
                severity: Some(match found.class() {
                    Class::Error => DiagnosticSeverity::Error,
                    Class::Warning => DiagnosticSeverity::Warning,
                    _ => DiagnosticSeverity::Information,
                }),
                code: Some(Code::String(found.construct().unwrap_or(found.id()).into())),
                source: Some("acec".into()),
                message: message.into(),
                related_information: (!related.is_empty()).then_some(related),
                ..Diagnostic::default()
            },
        })
    }

    /// Follows an edit that added or removed lines before the old line `first_moved`.
    pub fn shift(&mut self, first_moved: usize, lines: isize) {
        let related = self.diagnostic.related_information.iter_mut().flatten();
        let ranges = (related.map(|it| &mut it.location.range))
            .chain(self.fixes.iter_mut().map(|(_, edit)| &mut edit.range))
            .chain([&mut self.diagnostic.range]);
        for position in ranges.flat_map(|range| [&mut range.start, &mut range.end]) {
            if position.line as usize >= first_moved {
                position.line = position.line.saturating_add_signed(lines as i32);
            }
        }
    }
}

fn title(old: &str, new: &str) -> String {
    match (old, new) {
        ("", new) => format!("Insert `{new}`"),
        (old, "") => format!("Remove `{old}`"),
        (_, new) => format!("Write `{new}`"),
    }
}

/// The repairs of the findings on some lines.
pub fn quick_fixes(file: &OpenFile, range: Range) -> Vec<CodeAction> {
    let is_near = |finding: &&Finding| {
        let Range { start, end } = finding.diagnostic.range;
        start.line <= range.end.line && range.start.line <= end.line
    };
    let mut actions = Vec::new();
    for Finding { diagnostic, fixes } in file.findings.iter().filter(is_near) {
        actions.extend(fixes.iter().map(|(title, edit)| CodeAction {
            title: title.clone(),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic.clone()]),
            // An editor may apply a preferred fix unseen, and only the author can choose a meaning.
            is_preferred: Some(fixes.len() == 1),
            edit: Some(WorkspaceEdit {
                changes: Some(HashMap::from([(
                    file.buffer.uri.clone(),
                    vec![edit.clone()],
                )])),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        }));
    }
    actions
}
