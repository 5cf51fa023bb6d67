//! A text as it was typed, and the way between its offsets and those of the text as read.
//!
//! acec reads a text with its accents composed and its invisible characters dropped, and of
//! Markdown or a test file it reads only the ACE. Only the lines are the same in both.

use std::ops::Range;
use std::path::PathBuf;

use acec_reasoner::{Document, Language};

use crate::testing::{Suite, is_test_file};

pub struct Buffer {
    pub path: PathBuf,
    pub typed: Lines,
    /// The text as acec reads it. Of a test file, only its ACE.
    pub(super) document: Document,
    pub(super) read: Lines,
}

/// A text, and where its lines start. A line ends in LF, CRLF or CR.
pub struct Lines {
    text: String,
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let after_breaks = text.match_indices(['\n', '\r']).map(|(at, _)| at + 1);
        let later = after_breaks.filter(|&at| !text[at - 1..].starts_with("\r\n"));
        Self {
            starts: std::iter::once(0).chain(later).collect(),
            text,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn count(&self) -> usize {
        self.starts.len()
    }

    /// The offset of a line, counted from 0. It is the end of the text for any line beyond it.
    pub fn start(&self, line: usize) -> usize {
        self.starts.get(line).copied().unwrap_or(self.text.len())
    }

    /// A line without its line break.
    pub fn line(&self, line: usize) -> &str {
        self.text[self.start(line)..self.start(line + 1)].trim_end_matches(['\n', '\r'])
    }

    /// The line that an offset is on, and what stands on that line before it. An offset inside a
    /// character or a line break counts as its start.
    pub fn locate(&self, offset: usize) -> (usize, &str) {
        let number = self.starts.partition_point(|&start| start <= offset) - 1;
        let line = self.line(number);
        (
            number,
            &line[..line.floor_char_boundary(offset - self.start(number))],
        )
    }
}

impl Buffer {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let (path, typed) = (path.into(), Lines::new(text));
        let mut document = typed_document(&path, &typed);
        if is_test_file(&path) {
            document = Suite::read(&document).ace();
        }
        Self {
            read: Lines::new(document.text()),
            path,
            typed,
            document,
        }
    }

    /// The whole of a test file, with its headings and answers.
    pub(super) fn suite(&self) -> Suite {
        Suite::read(&typed_document(&self.path, &self.typed))
    }

    pub(super) fn is_english(&self) -> bool {
        matches!(self.document.language(), Language::Ace | Language::Markdown)
    }

    /// The offset in the text as read of an offset in the text as typed.
    pub(super) fn read_offset(&self, typed: usize) -> usize {
        let (line, before) = self.typed.locate(typed);
        let text = self.read.line(line);
        let within = text.char_indices().nth(columns(before)).map(|(at, _)| at);
        self.read.start(line) + within.unwrap_or(text.len())
    }

    /// The range in the text as typed of some bytes of the text as read.
    pub(super) fn typed_range(&self, bytes: &Range<usize>) -> Range<usize> {
        self.typed_range_in(&self.read, bytes)
    }

    /// The range in the text as typed of some bytes of a text that was read at this one's lines
    /// and columns.
    pub(super) fn typed_range_in(&self, read: &Lines, bytes: &Range<usize>) -> Range<usize> {
        self.typed_offset(read, bytes.start)..self.typed_offset(read, bytes.end)
    }

    fn typed_offset(&self, read: &Lines, offset: usize) -> usize {
        let (line, before) = read.locate(offset);
        let typed = self.typed.line(line);
        let within = if typed.starts_with(read.line(line)) {
            before.len()
        } else {
            let column = before.chars().count();
            let ends = typed.char_indices().map(|(at, _)| at).chain([typed.len()]);
            let ends = Vec::from_iter(ends);
            ends[ends.partition_point(|&end| columns(&typed[..end]) <= column) - 1]
        };
        self.typed.start(line) + within
    }
}

fn typed_document(path: &std::path::Path, typed: &Lines) -> Document {
    // A document takes CR CR LF as one line break, where an editor shows two.
    let text = typed.text.replace("\r\n", "\n");
    let text = text.replace('\r', "\n");
    Document::new(Language::of(path), &path.display().to_string(), &text)
}

/// How many characters acec reads for the start of a line.
fn columns(typed: &str) -> usize {
    Document::ace("", typed).text().chars().count()
}
