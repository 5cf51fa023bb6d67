//! The protocol's places: URIs for paths, and lines with UTF-16 columns for byte offsets.

use std::ops;
use std::path::{Path, PathBuf};

use acec_workspace::editor::Lines;
use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent as Change, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

/// A position beyond its line is the end of the line.
pub fn offset(text: &Lines, position: Position) -> usize {
    let (line, mut units) = (text.line(position.line as usize), 0);
    let within = line.find(|character: char| {
        units += character.len_utf16();
        units > position.character as usize
    });
    text.start(position.line as usize) + within.unwrap_or(line.len())
}

pub fn bytes(text: &Lines, range: Range) -> ops::Range<usize> {
    let start = offset(text, range.start);
    start..offset(text, range.end).max(start)
}

pub fn position(text: &Lines, offset: usize) -> Position {
    let (line, before) = text.locate(offset);
    Position::new(line as u32, before.encode_utf16().count() as u32)
}

pub fn range(text: &Lines, bytes: &ops::Range<usize>) -> Range {
    Range::new(position(text, bytes.start), position(text, bytes.end))
}

/// The text after the editor's changes.
pub fn edited(text: &str, changes: Vec<Change>) -> String {
    changes
        .into_iter()
        .fold(text.to_owned(), |mut text, change| match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
            Change::TextDocumentContentChangePartial(part) => {
                text.replace_range(bytes(&Lines::new(&*text), part.range), &part.text);
                text
            }
        })
}

/// A buffer that is no file goes by its URI.
pub fn path_of(uri: &Uri) -> PathBuf {
    let Some(encoded) = uri.0.strip_prefix("file://") else {
        return PathBuf::from(&uri.0);
    };
    let path = percent_decode_str(encoded).decode_utf8_lossy();
    match path.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => PathBuf::from(with_drive),
        _ => PathBuf::from(&*path),
    }
}

pub fn uri_of(path: &Path) -> Uri {
    let mut path = path.display().to_string();
    if cfg!(windows) {
        path = format!("/{}", path.replace('\\', "/"));
    }
    Uri(format!(
        "file://{}",
        utf8_percent_encode(&path, ESCAPED_IN_PATH)
    ))
}
