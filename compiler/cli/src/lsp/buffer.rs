//! A text as the editor has it, and the way between its positions and acec's.
//!
//! The editor counts UTF-16 units of the text as typed. acec counts bytes of the text as read, with
//! its accents composed and its invisible characters dropped. Only the lines are the same in both.

use std::ops;
use std::path::{Path, PathBuf};

use acec_reasoner::{Document, Language};
use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent as Change, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::testing::{Suite, is_test_file};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub path: PathBuf,
    pub typed: Lines,
    /// The text as acec reads it. Of a test file, only its ACE.
    pub document: Document,
    pub read: Lines,
}

/// A text with line feeds, and where its lines start.
pub struct Lines {
    pub text: String,
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            starts: std::iter::once(0).chain(later).collect(),
            text,
        }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The end of the text for any line beyond it.
    pub fn start(&self, line: usize) -> usize {
        self.starts.get(line).copied().unwrap_or(self.text.len())
    }

    pub fn line(&self, line: usize) -> &str {
        self.text[self.start(line)..self.start(line + 1)].trim_end_matches('\n')
    }

    /// What stands on a position's line before it.
    pub fn before(&self, position: Position) -> &str {
        let (line, mut units) = (self.line(position.line as usize), 0);
        let end = line.find(|character: char| {
            units += character.len_utf16();
            units > position.character as usize
        });
        &line[..end.unwrap_or(line.len())]
    }

    fn offset(&self, position: Position) -> usize {
        self.start(position.line as usize) + self.before(position).len()
    }
}

impl Buffer {
    pub fn new(uri: Uri, version: i32, text: &str) -> Self {
        let (path, typed) = (path_of(&uri), Lines::new(text));
        let name = path.display().to_string();
        let mut document = Document::new(Language::of(&path), &name, &typed.text);
        if is_test_file(&path) {
            document = Suite::read(&document).ace();
        }
        Self {
            read: Lines::new(document.text()),
            uri,
            version,
            path,
            typed,
            document,
        }
    }

    /// A file that the editor has not opened.
    pub fn closed(document: &Document) -> Self {
        let path = Path::new(document.name());
        let text = std::fs::read_to_string(path).unwrap_or_else(|_| document.text().to_owned());
        Self::new(uri_of(path), 0, text.trim_start_matches('\u{feff}'))
    }

    pub fn is_english(&self) -> bool {
        matches!(self.document.language(), Language::Ace | Language::Markdown)
    }

    pub fn edited(&self, version: i32, changes: Vec<Change>) -> Self {
        let mut text = self.typed.text.clone();
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let lines = Lines::new(&text);
                    let (start, end) =
                        (lines.offset(part.range.start), lines.offset(part.range.end));
                    text = lines.text;
                    text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
        Self::new(self.uri.clone(), version, &text)
    }

    /// The byte of the text as read.
    pub fn offset(&self, position: Position) -> usize {
        let line = position.line as usize;
        let (text, column) = (self.read.line(line), columns(self.typed.before(position)));
        let within = text.char_indices().nth(column).map(|(at, _)| at);
        self.read.start(line) + within.unwrap_or(text.len())
    }

    pub fn range(&self, bytes: &ops::Range<usize>) -> Range {
        self.range_in(&self.read, bytes)
    }

    /// The range of some bytes of a text that was read at this one's lines and columns.
    pub fn range_in(&self, read: &Lines, bytes: &ops::Range<usize>) -> Range {
        Range::new(
            self.position(read, bytes.start),
            self.position(read, bytes.end),
        )
    }

    fn position(&self, read: &Lines, offset: usize) -> Position {
        let line = read.starts.partition_point(|&start| start <= offset) - 1;
        let (before, typed) = (&read.text[read.start(line)..offset], self.typed.line(line));
        let before = if typed.starts_with(read.line(line)) {
            before
        } else {
            let column = before.chars().count();
            let ends = typed.char_indices().map(|(at, _)| at).chain([typed.len()]);
            let ends = Vec::from_iter(ends);
            &typed[..ends[ends.partition_point(|&end| columns(&typed[..end]) <= column) - 1]]
        };
        Position::new(line as u32, before.encode_utf16().count() as u32)
    }
}

/// How many characters acec reads for the start of a line.
fn columns(typed: &str) -> usize {
    Document::ace("", typed).text().chars().count()
}

/// A buffer that is no file goes by its URI.
fn path_of(uri: &Uri) -> PathBuf {
    let Some(encoded) = uri.0.strip_prefix("file://") else {
        return PathBuf::from(&uri.0);
    };
    let path = percent_decode_str(encoded).decode_utf8_lossy();
    match path.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => PathBuf::from(with_drive),
        _ => PathBuf::from(&*path),
    }
}

fn uri_of(path: &Path) -> Uri {
    let mut path = path.display().to_string();
    if cfg!(windows) {
        path = format!("/{}", path.replace('\\', "/"));
    }
    Uri(format!(
        "file://{}",
        utf8_percent_encode(&path, ESCAPED_IN_PATH)
    ))
}
