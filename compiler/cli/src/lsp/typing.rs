//! What must keep up with typing. Only the sentences around the cursor are parsed.

use std::ops::Range;
use std::sync::Arc;

use acec_reasoner::{Document, tools};
use gen_lsp_types::{CompletionItem, CompletionItemKind, Position, TextEdit};

use super::OpenFile;
use super::buffer::{Buffer, Lines};
use super::findings::Finding;

/// How far back the antecedents of an edited sentence are looked for, until the analyst has read all.
const CONTEXT_LINES: usize = 12;

/// Reads the edited sentences again, and keeps the findings about the others.
pub fn take_edit(file: &mut OpenFile, edited: Buffer) {
    let old = std::mem::replace(&mut file.buffer, Arc::new(edited));
    let new = &*file.buffer;
    let lines = whole_sentences(&new.read, changed_lines(&old.typed, &new.typed));
    let growth = new.typed.count() as isize - old.typed.count() as isize;
    let old_end = lines.end.saturating_add_signed(-growth);
    file.findings.retain_mut(|finding| {
        let range = finding.diagnostic.range;
        finding.shift(old_end, growth);
        (range.end.line as usize) < lines.start || range.start.line as usize >= old_end
    });

    let start = paragraph_start(&new.read, lines.start);
    if !new.is_english() || is_in_comment(&new.read.text[..new.read.start(start)]) {
        return;
    }
    let excerpt = &new.read.text[new.read.start(start)..new.read.start(lines.end)];
    let excerpt = Document::ace(new.document.name(), &("\n".repeat(start) + excerpt));
    let diagnostics = tools::outline(&file.reader, &excerpt).diagnostics;
    let own = diagnostics.iter();
    let own = own.filter(|it| {
        it.place()
            .is_some_and(|at| lines.contains(&(at.line() - 1)))
    });
    file.findings
        .extend(own.filter_map(|it| Finding::of(new, it)));
}

/// The lines of `new` between those that it shares with `old` at either end.
fn changed_lines(old: &Lines, new: &Lines) -> Range<usize> {
    let shorter = old.count().min(new.count());
    let start = (0..shorter).take_while(|&at| old.line(at) == new.line(at));
    let start = start.count();
    let is_shared = |&back: &usize| old.line(old.count() - back) == new.line(new.count() - back);
    start..new.count() - (1..=shorter - start).take_while(is_shared).count()
}

fn whole_sentences(text: &Lines, mut lines: Range<usize>) -> Range<usize> {
    let is_boundary = |line: usize| {
        let is_blank = |line| text.line(line).trim().is_empty();
        line == 0
            || is_blank(line)
            || is_blank(line - 1)
            || text.line(line - 1).trim_end().ends_with(['.', '?', '!'])
    };
    while !is_boundary(lines.start) {
        lines.start -= 1;
    }
    while !is_boundary(lines.end) {
        lines.end += 1;
    }
    lines
}

fn paragraph_start(text: &Lines, line: usize) -> usize {
    let earlier = (line.saturating_sub(CONTEXT_LINES)..line).rev();
    line - (earlier.take_while(|&at| !text.line(at).trim().is_empty())).count()
}

fn is_in_comment(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    line.contains('#') || before.rfind("/*") > before.rfind("*/")
}

/// The words that the grammar allows at a position, then the classes of words that it allows.
pub fn completions(file: &OpenFile, position: Position) -> Vec<CompletionItem> {
    let buffer = &file.buffer;
    let before = &buffer.read.text[..buffer.offset(position)];
    if !buffer.is_english() || is_in_comment(before) {
        return Vec::new();
    }
    let line = position.line as usize;
    let start = buffer
        .read
        .start(whole_sentences(&buffer.read, line..line).start);
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    let prefix = before[start..].trim_end_matches(is_in_word);
    let typed = start + prefix.len()..before.len();
    let mut range = buffer.range(&typed);
    if typed.is_empty() {
        range = gen_lsp_types::Range::new(position, position);
    }

    let next = file.reader.look_ahead(prefix);
    let mut lines = prefix
        .lines()
        .map(|it| it.split('#').next().unwrap_or(it).trim());
    let last = lines.rfind(|line| !line.is_empty());
    let starts_sentence = last.is_none_or(|line| line.ends_with(['.', '?', '!']));
    let item = |label: String, text: String, kind, rank: u8| CompletionItem {
        sort_text: Some(format!("{rank}{label}")),
        text_edit: Some(TextEdit::new(range, text).into()),
        kind: Some(kind),
        label,
        ..CompletionItem::default()
    };
    let words = next.words.into_iter().map(|mut word| {
        if let Some(initial) = word.get_mut(..1).filter(|_| starts_sentence) {
            initial.make_ascii_uppercase();
        }
        item(word.clone(), word, CompletionItemKind::Keyword, 0)
    });
    // Choosing a class writes nothing. It is there to be read.
    let classes = next.classes.iter().filter(|_| typed.is_empty());
    let classes = classes.map(|it| {
        item(
            format!("<{it}>"),
            String::new(),
            CompletionItemKind::Text,
            1,
        )
    });
    words.chain(classes).collect()
}
