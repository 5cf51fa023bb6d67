//! CSV, TSV and `.facts` files.

use std::ops::Range;
use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source, Span};
use csv::{Reader, ReaderBuilder, StringRecord};

use super::grid::{HEADER_DEPTH, Layout, is_total, total_row};
use super::rows::malformed;
use super::rows::{Cell, Provider, Rows};
use super::simple_rows::{self, Shape};
use crate::diagnostics::Error;
use crate::reading::decode::Decoded;

pub(super) struct Lines {
    source: Arc<Source>,
    note: Option<Diagnostic>,
    /// Those that the file may have, the likeliest first.
    dialects: Vec<Dialect>,
}

#[derive(Clone, Copy)]
struct Dialect {
    delimiter: u8,
    quoting: bool,
    /// The offset of the first row.
    start: usize,
}

/// A pass over the rows of a file.
struct Cursor<'a> {
    source: &'a Arc<Source>,
    dialect: Dialect,
    reader: Reader<&'a [u8]>,
    fields: StringRecord,
    span: Span,
    line: usize,
}

impl Lines {
    pub fn new(name: &str, decoded: Decoded, extension: &str) -> Self {
        // Excel's own way to name the delimiter: a first line such as `sep=;`.
        let (delimiters, start) = match (decoded.text.as_bytes(), extension) {
            (_, "facts") => (vec![b'\t'], 0),
            ([b's', b'e', b'p', b'=', delimiter, b'\n', ..], _) => (vec![*delimiter], 6),
            (_, "tsv" | "tab") => (b"\t,;|".to_vec(), 0),
            _ => (b",\t;|".to_vec(), 0),
        };
        let quoting = extension != "facts";
        let dialect = |delimiter| Dialect {
            delimiter,
            quoting,
            start,
        };
        Self {
            source: Source::new(name, decoded.text),
            note: decoded.note,
            dialects: delimiters.into_iter().map(dialect).collect(),
        }
    }

    /// The first rows as one dialect reads them, and the layout that they show.
    fn sample(&self, dialect: Dialect, columns: &[String]) -> Sample {
        let mut cursor = Cursor::new(&self.source, dialect);
        let (mut rows, mut spans) = (Vec::new(), Vec::new());
        while rows.len() < HEADER_DEPTH && cursor.advance() {
            rows.push(cursor.fields.iter().map(str::to_owned).collect::<Vec<_>>());
            spans.push(cursor.span);
        }
        let locate = |row: usize| cursor.at(spans.get(row).copied().unwrap_or_default());
        let layout = Layout::find(columns, &rows, locate);
        Sample {
            dialect,
            rows,
            layout,
        }
    }
}

struct Sample {
    dialect: Dialect,
    rows: Vec<Vec<String>>,
    layout: Result<Layout, Error>,
}

impl Sample {
    /// The header, or else the first row, and all after it.
    fn table(&self) -> &[Vec<String>] {
        let header = self.layout.as_ref().ok().and_then(|layout| layout.header);
        &self.rows[header.unwrap_or(0).min(self.rows.len())..]
    }

    /// Greater for a likelier dialect.
    fn fit(&self) -> impl Ord + use<> {
        let width = self.table().first().map_or(0, Vec::len);
        let has_columns = |layout: &Layout| layout.positions.iter().all(|&at| at < width);
        let regular = self.table().iter().filter(|row| row.len() == width).count();
        // A row of `1,5;2,5` splits evenly at commas too, but a semicolon is rarely in a cell.
        let is_rare = width > 1 && self.dialect.delimiter == b';';
        (
            self.layout.as_ref().is_ok_and(has_columns),
            width > 1,
            regular,
            is_rare,
        )
    }
}

impl Provider for Lines {
    fn name(&self) -> &str {
        self.source.name()
    }

    fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        let samples = self
            .dialects
            .iter()
            .map(|&dialect| self.sample(dialect, rows.columns()));
        let sample = samples
            .rev()
            .max_by_key(Sample::fit)
            .expect("a file has a dialect");
        let top = sample.table().first().cloned().unwrap_or_default();
        let (dialect, layout) = (sample.dialect, sample.layout?);
        let is_filled = |field: &String| !field.trim().is_empty();
        let named = top.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let needed = layout
            .positions
            .iter()
            .fold(named, |most, &at| most.max(at + 1));

        rows.widen(layout.positions.len());
        let mut awaits_header = layout.header == Some(layout.first_row());
        let mut cursor = Cursor::new(&self.source, dialect);
        for _ in 0..layout.first_row() {
            cursor.advance();
        }
        let shape = Shape {
            delimiter: dialect.delimiter,
            quoting: dialect.quoting,
            width: top.len().max(needed),
            positions: &layout.positions,
        };
        // The loop below has something to do for a blank row, a repeated header and a total.
        let need_care = |fields: &[&str]| match fields.iter().find(|it| !it.is_empty()) {
            Some(first) => first.trim().is_empty() || is_total(first) || *fields == top[..],
            None => true,
        };
        let mut simple_from = 0;
        loop {
            if !awaits_header && cursor.position() >= simple_from {
                simple_from = cursor.take_simple_rows(&shape, need_care, rows);
            }
            if !cursor.advance() {
                break;
            }
            cursor.check_quotes()?;
            cursor.check_width(needed, top.len().max(needed))?;
            if !std::mem::take(&mut awaits_header) && layout.header.is_some() {
                // Files that were joined end to end repeat their header.
                if top.len() > 1 && cursor.fields.iter().eq(&top) {
                    continue;
                }
                if cursor
                    .fields
                    .iter()
                    .find(|field| !field.is_empty())
                    .is_some_and(is_total)
                {
                    rows.diagnostics.push(total_row(cursor.at(cursor.span)));
                }
            }
            let cells = layout.positions.iter().map(|&at| cursor.cell(at));
            rows.push(cursor.line, cells)?;
        }
        rows.diagnostics.extend(self.note.clone());
        rows.diagnostics.extend(layout.skipped.clone());
        rows.has_semicolons = dialect.delimiter == b';' && top.len() > 1;
        let source = Arc::clone(&self.source);
        rows.locator = Some(Box::new(move |line, column| {
            let before = source.text().split_inclusive('\n').take(line - 1);
            let start = before.map(str::len).sum();
            let mut cursor = Cursor::new(&source, Dialect { start, ..dialect });
            cursor.advance();
            Some(cursor.at(*cursor.field_spans().get(layout.positions[column])?))
        }));
        Ok(())
    }
}

impl<'a> Cursor<'a> {
    fn new(source: &'a Arc<Source>, dialect: Dialect) -> Self {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(dialect.delimiter)
            .quoting(dialect.quoting)
            .from_reader(&source.text().as_bytes()[dialect.start..]);
        let (fields, span) = (StringRecord::new(), Span::default());
        Self {
            source,
            dialect,
            reader,
            fields,
            span,
            line: 1,
        }
    }

    /// The offset up to which it has read.
    fn position(&self) -> usize {
        self.dialect.start + self.reader.position().byte() as usize
    }

    /// Gives `rows` the simple rows that come next, and moves past them. Returns the offset from
    /// which that is worth trying again.
    fn take_simple_rows(
        &mut self,
        shape: &Shape,
        need_care: impl Fn(&[&str]) -> bool + Sync,
        rows: &mut Rows,
    ) -> usize {
        /// A file with many other rows must not be cut into many small blocks.
        const RESPITE_BYTES: usize = 1 << 22;
        let (text, from) = (self.source.text(), self.position());
        if !shape.delimiter.is_ascii() || matches!(shape.delimiter, b'"' | b'\n') {
            return usize::MAX;
        }
        let passed = text.as_bytes()[self.span.start..from].iter();
        let (mut line, mut start) = (self.line + passed.filter(|&&it| it == b'\n').count(), from);
        let (pieces, workers) = (simple_rows::pieces(text, from), rows.workers.clone());
        // Each round takes twice as many pieces, so that little is read in vain.
        let (mut rest, mut count) = (&pieces[..], 2);
        'rounds: while let Some(round @ [first, ..]) = rest.split_off(..rest.len().min(count)) {
            let read = |it: &Range<usize>| shape.read(&text[it.clone()], &need_care);
            for (piece, simple) in
                round
                    .iter()
                    .zip(workers.map(round, first.len() / 64 * (round.len() - 1), read))
            {
                rows.lines.extend(line..line + simple.columns.len());
                (line, start) = (line + simple.columns.len(), start + simple.bytes);
                rows.cells.append(simple.columns);
                if start < piece.end {
                    break 'rounds;
                }
            }
            count *= 2;
        }
        *self = Self {
            span: Span { start, end: start },
            line,
            ..Self::new(
                self.source,
                Dialect {
                    start,
                    ..self.dialect
                },
            )
        };
        start
            + if start - from < RESPITE_BYTES {
                RESPITE_BYTES
            } else {
                1
            }
    }

    /// Moves to the next row that is not blank.
    fn advance(&mut self) -> bool {
        let text = self.source.text();
        loop {
            let from = self.position();
            let read = self.reader.read_record(&mut self.fields);
            if !read.expect("text split at ASCII delimiters stays UTF-8") {
                return false;
            }
            let to = self.position();
            let raw = text[from..to].trim_start_matches('\n');
            let start = to - raw.len();
            let passed = &text.as_bytes()[self.span.start..start];
            self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
            self.span = Span {
                start,
                end: start + raw.trim_end_matches('\n').len(),
            };
            if !self.fields.as_slice().trim().is_empty() {
                return true;
            }
        }
    }

    fn cell(&self, position: usize) -> Cell<'_> {
        let field = &self.fields[position];
        // The reader leaves the quotes of `a, "b"`, and of Excel's `="007"`.
        let quoted = field
            .strip_prefix([' ', '='])
            .filter(|_| self.dialect.quoting);
        let inner = quoted.and_then(|rest| rest.trim().strip_prefix('"')?.strip_suffix('"'));
        Cell::Text(inner.unwrap_or(field))
    }

    fn at(&self, span: Span) -> Location {
        Location {
            source: Arc::clone(self.source),
            span,
            sentence: None,
        }
    }

    /// Where each field of the row stands, quotes included.
    fn field_spans(&self) -> Vec<Span> {
        let text = &self.source.text()[..self.span.end];
        let (mut spans, mut start) = (Vec::new(), self.span.start);
        while start <= text.len() {
            let rest = &text[start..];
            let is_quoted = self.dialect.quoting && rest.starts_with('"');
            let quoted = if is_quoted {
                quoted_length(rest).unwrap_or(rest.len())
            } else {
                0
            };
            let after = rest[quoted..].find(char::from(self.dialect.delimiter));
            let end = after.map_or(text.len(), |length| start + quoted + length);
            spans.push(Span { start, end });
            start = end + 1;
        }
        spans
    }

    /// The reader lets a stray quote swallow the rows after it.
    fn check_quotes(&self) -> Result<(), Error> {
        let text = self.source.text();
        if !self.dialect.quoting || !self.span.of(text).contains('"') {
            return Ok(());
        }
        let is_sound = |field: &str| {
            !field.starts_with('"') || quoted_length(field) == Some(field.trim_end().len())
        };
        match self
            .field_spans()
            .iter()
            .find(|span| !is_sound(span.of(text)))
        {
            None => Ok(()),
            Some(&Span { start, .. }) => Err(malformed(
                self.at(Span {
                    start,
                    end: start + 1,
                }),
                "this quote is not closed at the end of its field",
                Some("put the whole field in quotes, and double each quote inside it"),
            )),
        }
    }

    fn check_width(&self, least: usize, most: usize) -> Result<(), Error> {
        let width = self.fields.len();
        let is_filled = |&at: &usize| !self.fields[at].trim().is_empty();
        let (span, wanted, help) = if width < least {
            let end = Span {
                start: self.span.end,
                ..self.span
            };
            (end, least, "add the missing fields, even if they are empty")
        } else if let Some(extra) = (most..width).find(is_filled) {
            let span = self.field_spans().get(extra).copied().unwrap_or(self.span);
            (
                span,
                most,
                "put quotes around a field that holds the delimiter",
            )
        } else {
            return Ok(());
        };
        let fields = if width == 1 { "field" } else { "fields" };
        let message = format!("this row has {width} {fields}, and should have {wanted}");
        Err(malformed(self.at(span), message, Some(help)))
    }
}

/// The length of the quoted text at the start of `text`, if its quote is closed.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    // A doubled quote closes one piece and opens the next.
    while text[length..].starts_with('"') {
        length += text[length + 1..].find('"')? + 2;
    }
    Some(length)
}
