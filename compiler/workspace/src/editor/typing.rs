//! What must keep up with typing. Only the sentences around the cursor are parsed.

use std::ops::Range;
use std::sync::Arc;

use acec_reasoner::{Document, Reader};

use super::analyst::Review;
use super::buffer::{Buffer, Lines};
use super::findings::Finding;
use super::project::Sources;
use crate::host::Host;

/// How far back the antecedents of an edited sentence are looked for, until the analyst has read all.
const CONTEXT_LINES: usize = 12;

/// A file that is being edited.
pub struct OpenFile {
    buffer: Arc<Buffer>,
    findings: Vec<Finding>,
    /// It knows the project's lexicons, and the words that its texts use.
    reader: Reader,
}

/// Something that may come next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub kind: CompletionKind,
    pub label: String,
    /// The start of a word that has been typed, which `replacement` takes the place of.
    pub range: Range<usize>,
    pub replacement: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Word,
    /// A class of words, such as "a singular noun". Choosing it writes nothing: it is there to be read.
    Class,
}

impl OpenFile {
    /// It has no findings until it is edited or reviewed.
    pub fn new(host: &Host, buffer: Buffer) -> Self {
        let buffer = Arc::new(buffer);
        let open = [Arc::clone(&buffer)];
        Self {
            reader: Sources::of(host, &buffer, &open).reader(),
            findings: Vec::new(),
            buffer,
        }
    }

    pub fn buffer(&self) -> &Arc<Buffer> {
        &self.buffer
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The findings that touch the lines of a range.
    pub fn findings_near(&self, range: Range<usize>) -> impl Iterator<Item = &Finding> {
        let line = |offset| self.buffer.typed.locate(offset).0;
        let (first, last) = (line(range.start), line(range.end));
        let findings = self.findings.iter();
        findings.filter(move |it| line(it.range.start) <= last && first <= line(it.range.end))
    }

    /// Takes what an analyst found. Returns whether that was about the text as it still is, so that
    /// the findings have been replaced.
    pub fn take_review(&mut self, review: Review) -> bool {
        self.reader = review.reader;
        let is_current = Arc::ptr_eq(&self.buffer, &review.buffer);
        if is_current {
            self.findings = review.findings;
        }
        is_current
    }

    /// Takes the new text. It reads the edited sentences again, and keeps the findings about the others.
    pub fn edit(&mut self, text: impl Into<String>) {
        let edited = Arc::new(Buffer::new(&self.buffer.path, text));
        let old = std::mem::replace(&mut self.buffer, edited);
        let new = &*self.buffer;
        if new.document.has_heading() && !old.document.has_heading() {
            self.reader = self.reader.outline(&new.document).reader;
        }
        let lines = whole_sentences(&new.read, changed_lines(&old.typed, &new.typed));
        let growth = new.typed.count() as isize - old.typed.count() as isize;
        let old_end = lines.end.saturating_add_signed(-growth);
        let old_line = |offset| old.typed.locate(offset).0;
        self.findings.retain(|it| {
            old_line(it.range.end) < lines.start || old_line(it.range.start) >= old_end
        });
        let moved = |offset| {
            let (line, before) = old.typed.locate(offset);
            let line = line.saturating_add_signed(if line >= old_end { growth } else { 0 });
            new.typed.start(line) + new.typed.line(line).floor_char_boundary(before.len())
        };
        self.findings.iter_mut().for_each(|it| it.shift(moved));

        let (start, text) = (paragraph_start(&new.read, lines.start), new.read.text());
        if !new.is_english() || is_in_comment(&text[..new.read.start(start)]) {
            return;
        }
        let excerpt = &text[new.read.start(start)..new.read.start(lines.end)];
        let excerpt = Document::ace(new.document.name(), &("\n".repeat(start) + excerpt));
        let diagnostics = self.reader.outline(&excerpt).diagnostics;
        // An excerpt may have only a part of a table.
        let own = diagnostics
            .iter()
            .filter(|it| !matches!(it.id(), "ace/table" | "ace/w-table-gap"));
        let own = own.filter(|it| {
            it.place()
                .is_some_and(|at| lines.contains(&(at.line() - 1)))
        });
        self.findings
            .extend(own.filter_map(|it| Finding::of(new, it)));
    }

    /// The words that the grammar allows at an offset, then the classes of words that it allows.
    pub fn completions(&self, offset: usize) -> Vec<Completion> {
        let buffer = &self.buffer;
        let before = &buffer.read.text()[..buffer.read_offset(offset)];
        let own_line = before.rsplit('\n').next().unwrap_or_default();
        if !buffer.is_english() || is_in_comment(before) || is_heading(own_line) {
            return Vec::new();
        }
        let (line, _) = buffer.typed.locate(offset);
        let start = buffer
            .read
            .start(whole_sentences(&buffer.read, line..line).start);
        let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let prefix = before[start..].trim_end_matches(is_in_word);
        let begun = start + prefix.len()..before.len();
        let range = match begun.is_empty() {
            true => offset..offset,
            false => buffer.typed_range(&begun),
        };

        let next = self.reader.look_ahead(prefix);
        let mut lines = prefix
            .lines()
            .map(|it| it.split('#').next().unwrap_or(it).trim());
        let last = lines.rfind(|line| !line.is_empty());
        let starts_sentence =
            last.is_none_or(|line| line.ends_with(['.', '?', '!']) || is_heading(line));
        let completion = |kind, label, replacement| Completion {
            kind,
            label,
            range: range.clone(),
            replacement,
        };
        let words = next.words.into_iter().map(|mut word| {
            if let Some(initial) = word.get_mut(..1).filter(|_| starts_sentence) {
                initial.make_ascii_uppercase();
            }
            completion(CompletionKind::Word, word.clone(), word)
        });
        let classes = next.classes.iter().filter(|_| begun.is_empty());
        let classes =
            classes.map(|it| completion(CompletionKind::Class, format!("<{it}>"), String::new()));
        words.chain(classes).collect()
    }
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
            || is_heading(text.line(line - 1))
    };
    while !is_boundary(lines.start) {
        lines.start -= 1;
    }
    while !is_boundary(lines.end) {
        lines.end += 1;
    }
    lines
}

fn is_heading(line: &str) -> bool {
    Document::ace("", line).has_heading()
}

fn paragraph_start(text: &Lines, line: usize) -> usize {
    let earlier = (line.saturating_sub(CONTEXT_LINES)..line).rev();
    line - (earlier.take_while(|&at| !text.line(at).trim().is_empty())).count()
}

fn is_in_comment(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    line.contains('#') || before.rfind("/*") > before.rfind("*/")
}
