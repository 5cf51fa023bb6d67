//! Diagnostics and their repairs, placed in a buffer.

use std::ops::Range;

use acec_reasoner::{Class, Diagnostic, Place};

use super::buffer::{Buffer, Lines};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub range: Range<usize>,
    pub class: Class,
    /// The id that `acec explain` knows.
    pub code: Option<String>,
    /// With the help, and with what it says of other files.
    pub message: String,
    /// Further places in the same buffer, each with a remark.
    pub related: Vec<(Range<usize>, String)>,
    /// Alternatives, the likeliest first.
    pub fixes: Vec<Fix>,
}

/// One way to mend a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub range: Range<usize>,
    pub replacement: String,
}

impl Finding {
    /// An error about a whole line, counted from 1.
    pub(super) fn on_line(buffer: &Buffer, line: usize, message: String) -> Self {
        let start = buffer.typed.start(line - 1);
        Self {
            range: start..start + buffer.typed.line(line - 1).len(),
            class: Class::Error,
            code: None,
            message,
            related: Vec::new(),
            fixes: Vec::new(),
        }
    }

    /// An error in another file stops this one's analysis, so it shows on the first line.
    pub(super) fn of(buffer: &Buffer, found: &Diagnostic) -> Option<Self> {
        let is_here = |place: &Place| place.file() == buffer.document.name();
        let Some(place) = found.place().filter(is_here) else {
            let is_error = found.class() == Class::Error;
            return is_error.then(|| Self::on_line(buffer, 1, found.to_string()));
        };
        let is_whole = std::ptr::eq(place.source(), buffer.document.text());
        let excerpt = (!is_whole).then(|| Lines::new(place.source()));
        let range = |bytes| buffer.typed_range_in(excerpt.as_ref().unwrap_or(&buffer.read), &bytes);

        let (mut message, mut related) = (found.message().to_owned(), Vec::new());
        for (other, remark) in found.labels() {
            if std::ptr::eq(other.source(), place.source()) {
                related.push((range(other.range()), remark.to_owned()));
            } else {
                message += &format!("\n{other}: {remark}");
            }
        }
        message.extend(found.help().map(|help| format!("\nhelp: {help}")));
        let fixes = found.repairs().map(|(bytes, new)| Fix {
            title: title(place.source()[bytes.clone()].trim(), new.trim()),
            range: range(bytes),
            replacement: new.to_owned(),
        });
        Some(Self {
            fixes: fixes.collect(),
            range: range(place.range()),
            class: found.class(),
            code: Some(found.construct().unwrap_or(found.id()).to_owned()),
            message,
            related,
        })
    }

    /// Moves each of its offsets, to follow an edit.
    pub(super) fn shift(&mut self, moved: impl Fn(usize) -> usize) {
        let ranges = (self.related.iter_mut().map(|(range, _)| range))
            .chain(self.fixes.iter_mut().map(|fix| &mut fix.range))
            .chain([&mut self.range]);
        for range in ranges {
            *range = moved(range.start)..moved(range.end);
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
