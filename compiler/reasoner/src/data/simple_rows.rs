//! The fastest way through a delimited file: rows of one line each, in which a quote only encloses a
//! whole field. Threads can share those, since each line feed ends a row.

use std::ops::Range;

use super::columns::{BATCH_ROWS, Columns, MAX_BYTES};

/// Large enough that most cells which repeat do so within one piece.
const PIECE_BYTES: usize = 3 << 20;

/// Divides a text from `start` on, after line feeds.
pub(super) fn pieces(text: &str, mut start: usize) -> Vec<Range<usize>> {
    let size = (text.len() - start).div_ceil((text.len() - start).div_ceil(PIECE_BYTES).max(1));
    let mut pieces = Vec::new();
    while start < text.len() {
        let rest = text.as_bytes().get(start + size..).unwrap_or_default();
        let length = rest.iter().position(|&it| it == b'\n');
        let end = length.map_or(text.len(), |it| start + size + it + 1);
        pieces.push(std::mem::replace(&mut start, end)..end);
    }
    pieces
}

/// What each row of a file is like.
pub(super) struct Shape<'a> {
    pub delimiter: u8,
    pub quoting: bool,
    /// How many fields it has.
    pub width: usize,
    /// The fields that are wanted.
    pub positions: &'a [usize],
}

/// The simple rows with which a text starts.
#[derive(Default)]
pub(super) struct SimpleRows {
    pub columns: Columns,
    /// How much of the text they take.
    pub bytes: usize,
}

impl Shape<'_> {
    /// Reads rows, up to the first that is not simple or whose fields `need_care`.
    pub fn read(&self, text: &str, need_care: impl Fn(&[&str]) -> bool) -> SimpleRows {
        let (mut rows, mut fields) = (SimpleRows::default(), Vec::new());
        let mut marks = Marks::new(text.as_bytes(), self.delimiter, self.quoting);
        let mut count = BATCH_ROWS;
        while count == BATCH_ROWS {
            let start = rows.bytes;
            fields.clear();
            count = 0;
            while count < BATCH_ROWS
                && rows.bytes < text.len()
                && let Some(end) = self.split(text, rows.bytes, &mut marks, &mut fields)
                && fields.len() == (count + 1) * self.width
                && end - start <= MAX_BYTES
                && !need_care(&fields[count * self.width..])
            {
                (count, rows.bytes) = (count + 1, text.len().min(end + 1));
            }
            fields.truncate(count * self.width);
            (rows.columns).push_batch(
                &fields,
                self.width.max(1),
                self.positions,
                rows.bytes - start,
            );
        }
        rows.columns.close();
        rows
    }

    /// Appends the fields of the row at `start`, and tells where it ends. `None` if it is not simple.
    #[inline]
    fn split<'t>(
        &self,
        text: &'t str,
        mut start: usize,
        marks: &mut Marks,
        fields: &mut Vec<&'t str>,
    ) -> Option<usize> {
        let mark = |at: usize| text.as_bytes().get(at).copied().unwrap_or(b'\n');
        loop {
            let mut end = marks.next();
            let mut field = start..end;
            if mark(end) == b'"' {
                let mut close = marks.next();
                while mark(close) == self.delimiter {
                    close = marks.next();
                }
                (field, end) = (start + 1..close, marks.next());
                let is_whole = mark(start) == b'"' && mark(close) == b'"' && end == close + 1;
                (is_whole && mark(end) != b'"').then_some(())?;
            }
            fields.push(&text[field]);
            if mark(end) == b'\n' {
                return Some(end);
            }
            start = end + 1;
        }
    }
}

/// Finds the delimiters, line feeds and quotes of a text, 64 bytes at a time.
struct Marks<'a> {
    bytes: &'a [u8],
    wanted: [u8; 3],
    /// Where the bytes of `found` start.
    start: usize,
    /// A bit for each mark that is still to be given.
    found: u64,
}

impl<'a> Marks<'a> {
    fn new(bytes: &'a [u8], delimiter: u8, quoting: bool) -> Self {
        let mut marks = Self {
            bytes,
            wanted: [delimiter, b'\n', if quoting { b'"' } else { b'\n' }],
            start: 0,
            found: 0,
        };
        marks.search();
        marks
    }

    fn search(&mut self) {
        let rest = &self.bytes[self.start..];
        let block = rest.first_chunk().copied().unwrap_or_else(|| {
            // The text ends as if with line feeds.
            std::array::from_fn::<u8, 64, _>(|at| rest.get(at).copied().unwrap_or(b'\n'))
        });
        let [a, b, c] = self.wanted;
        let mut flags = [0_u8; 64];
        for (flag, byte) in flags.iter_mut().zip(block) {
            *flag = u8::from((byte == a) | (byte == b) | (byte == c));
        }
        // The product gathers the low bits of eight bytes in its highest byte.
        let gather =
            |word: &[u8; 8]| u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let words = flags.as_chunks().0.iter().rev();
        self.found = words.fold(0, |found, word| found << 8 | gather(word));
    }

    /// The place of the next mark, or else the end of the text.
    #[inline]
    fn next(&mut self) -> usize {
        while self.found == 0 {
            self.start = self.bytes.len().min(self.start + 64);
            self.search();
        }
        let at = self.start + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        at.min(self.bytes.len())
    }
}
