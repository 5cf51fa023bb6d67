//! What the workspace finds, in the protocol's types.

use std::collections::HashMap;
use std::ops;

use acec_reasoner::Class;
use acec_reasoner::inspect::{Meaning, WordKind};
use acec_workspace::editor::{Completion, CompletionKind, Finding, Hint, Lines};
use gen_lsp_types::{
    Code, CodeAction, CodeActionKind, CompletionItem, CompletionItemKind, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, Hover, InlayHint, Location, MarkupContent,
    MarkupKind, Position, Range, SemanticToken, SemanticTokens, TextEdit, Uri, WorkspaceEdit,
};

use super::places::{position, range};

/// Each kind of word takes the colour of a standard token type, which every theme has.
pub const TOKEN_TYPES: [(WordKind, &str); 8] = [
    (WordKind::FunctionWord, "keyword"),
    (WordKind::Noun, "type"),
    (WordKind::Name, "enumMember"),
    (WordKind::Verb, "function"),
    (WordKind::Modifier, "property"),
    (WordKind::Variable, "variable"),
    (WordKind::Number, "number"),
    (WordKind::String, "string"),
];

pub fn diagnostic(uri: &Uri, text: &Lines, finding: &Finding) -> Diagnostic {
    let related = finding
        .related
        .iter()
        .map(|(bytes, remark)| DiagnosticRelatedInformation {
            location: Location::new(uri.clone(), range(text, bytes)),
            message: remark.clone(),
        });
    Diagnostic {
        range: range(text, &finding.range),
        severity: Some(match finding.class {
            Class::Error => DiagnosticSeverity::Error,
            Class::Warning => DiagnosticSeverity::Warning,
            _ => DiagnosticSeverity::Information,
        }),
        code: finding.code.clone().map(Code::String),
        source: Some("acec".into()),
        message: finding.message.clone().into(),
        related_information: (!finding.related.is_empty()).then(|| related.collect()),
        ..Diagnostic::default()
    }
}

pub fn quick_fixes(uri: &Uri, text: &Lines, finding: &Finding) -> Vec<CodeAction> {
    let actions = finding.fixes.iter().map(|fix| {
        let edit = TextEdit::new(range(text, &fix.range), fix.replacement.clone());
        CodeAction {
            title: fix.title.clone(),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(uri, text, finding)]),
            // An editor may apply a preferred fix unseen, and only the author can choose a meaning.
            is_preferred: Some(finding.fixes.len() == 1),
            edit: Some(WorkspaceEdit {
                changes: Some(HashMap::from([(uri.clone(), vec![edit])])),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        }
    });
    actions.collect()
}

pub fn completion(text: &Lines, completion: Completion) -> CompletionItem {
    let (kind, rank) = match completion.kind {
        CompletionKind::Word => (CompletionItemKind::Keyword, 0),
        CompletionKind::Class => (CompletionItemKind::Text, 1),
    };
    let edit = TextEdit::new(range(text, &completion.range), completion.replacement);
    CompletionItem {
        sort_text: Some(format!("{rank}{}", completion.label)),
        text_edit: Some(edit.into()),
        kind: Some(kind),
        label: completion.label,
        ..CompletionItem::default()
    }
}

pub fn hover(text: &Lines, (sentence, meaning): (ops::Range<usize>, Meaning)) -> Hover {
    let Meaning {
        paraphrase,
        datalog,
        ..
    } = meaning;
    let paraphrase = paraphrase.map(|it| format!("```ace\n{}\n```", it.trim_end()));
    let rules = (!datalog.is_empty()).then(|| format!("```prolog\n{}\n```", datalog.join("\n")));
    let value = Vec::from_iter(paraphrase.into_iter().chain(rules)).join("\n\n");
    Hover {
        contents: MarkupContent::new(MarkupKind::Markdown, value).into(),
        range: Some(range(text, &sentence)),
    }
}

pub fn semantic_tokens(text: &Lines, words: Vec<(ops::Range<usize>, WordKind)>) -> SemanticTokens {
    let (mut data, mut previous) = (Vec::new(), Position::default());
    for (bytes, kind) in words {
        let Range { start, end } = range(text, &bytes);
        let token_type = TOKEN_TYPES.iter().position(|it| it.0 == kind);
        // A token cannot span lines, though a string can.
        let Some(token_type) = token_type.filter(|_| start.line == end.line) else {
            continue;
        };
        if start.line != previous.line {
            previous.character = 0;
        }
        data.push(SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - previous.character,
            length: end.character - start.character,
            token_type: token_type as u32,
            token_modifiers_bitset: 0,
        });
        previous = start;
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}

pub fn inlay_hint(text: &Lines, hint: Hint) -> InlayHint {
    InlayHint {
        position: position(text, hint.offset),
        label: hint.label.into(),
        tooltip: Some(hint.tooltip.into()),
        padding_left: Some(true),
        kind: None,
        text_edits: None,
        padding_right: None,
        data: None,
    }
}
