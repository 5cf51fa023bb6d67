//! The sheets of an xls workbook, from Excel 5 on.

use std::io::{Cursor, Read};

use rustc_hash::FxHashMap;

use super::biff::{Record, Strings};
use super::content::{Content, Epoch};
use super::format::Format;
use super::sheet::{Allowance, Area, Sheet};
use super::{Damage, Wanted};

const FORMULA: u16 = 0x06;
const END: u16 = 0x0A;
const DATE_MODE: u16 = 0x22;
const PASSWORD: u16 = 0x2F;
const CODE_PAGE: u16 = 0x42;
const SHEET: u16 = 0x85;
const SHORT_NUMBERS: u16 = 0xBD;
const STYLED_TEXT: u16 = 0xD6;
const STYLE: u16 = 0xE0;
const MERGES: u16 = 0xE5;
const SHARED_TEXTS: u16 = 0xFC;
const SHARED_TEXT: u16 = 0xFD;
const NUMBER: u16 = 0x203;
const TEXT: u16 = 0x204;
const TRUTH_OR_ERROR: u16 = 0x205;
const FORMULA_TEXT: u16 = 0x207;
const SHORT_NUMBER: u16 = 0x27E;
const FORMAT: u16 = 0x41E;
const START: u16 = 0x809;

const PROTECTED: &str = "it is protected by a password";

/// What the records before the first sheet say.
struct Book {
    strings: Strings,
    epoch: Epoch,
    shared_texts: Vec<String>,
    /// The id of each style's format.
    styles: Vec<u16>,
    formats: FxHashMap<u16, Format>,
    /// Each with its offset, and whether it is visible.
    sheets: Vec<(String, usize, bool)>,
}

pub(super) fn read(
    bytes: &[u8],
    wanted: Wanted,
    allowance: &Allowance,
) -> Result<Vec<Sheet>, Damage> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    if file.is_stream("EncryptedPackage") {
        return Err(PROTECTED.into());
    }
    let part = file
        .open_stream("Workbook")
        .or_else(|_| file.open_stream("Book"));
    let (part, mut stream) = (part.map_err(|_| "it is no workbook")?, Vec::new());
    part.take(bytes.len() as u64).read_to_end(&mut stream)?;
    let book = Book::read(&stream)?;
    let read = |(title, offset, is_visible): &(String, usize, bool)| {
        let mut sheet = Sheet::new(title);
        sheet.counts_from_1904 = book.epoch == Epoch::Year1904;
        if wanted(title, *is_visible) {
            book.fill(
                &mut sheet,
                stream.get(*offset..).unwrap_or_default(),
                allowance,
            )?;
        }
        Ok(sheet)
    };
    book.sheets.iter().map(read).collect()
}

impl Book {
    fn read(mut stream: &[u8]) -> Result<Self, Damage> {
        let mut book = Self {
            strings: Strings::Unicode,
            epoch: Epoch::Year1900,
            shared_texts: Vec::new(),
            styles: Vec::new(),
            formats: FxHashMap::default(),
            sheets: Vec::new(),
        };
        loop {
            let mut record = Record::next_in(&mut stream)?;
            match (record.kind, book.strings) {
                (END, _) => return Ok(book),
                (PASSWORD, _) => return Err(PROTECTED.into()),
                (START, _) if record.u16()? == 0x500 => {
                    book.strings = Strings::Legacy(encoding_rs::WINDOWS_1252);
                }
                (CODE_PAGE, Strings::Legacy(usual)) => {
                    let encoding = codepage::to_encoding(record.u16()?);
                    let encoding = encoding.filter(|it| it.is_ascii_compatible());
                    book.strings = Strings::Legacy(encoding.unwrap_or(usual));
                }
                (DATE_MODE, _) => book.epoch = Epoch::new(record.u16()? == 1),
                (FORMAT, strings) => {
                    let id = record.u16()?;
                    let code = match strings {
                        Strings::Unicode => record.string(strings)?,
                        Strings::Legacy(_) => record.short_string(strings)?,
                    };
                    book.formats.insert(id, Format::parse(&code));
                }
                (STYLE, _) => {
                    record.skip(2)?;
                    let id = record.u16()?;
                    book.formats
                        .entry(id)
                        .or_insert_with(|| Format::with_id(id.into(), None));
                    book.styles.push(id);
                }
                (SHEET, strings) => {
                    let (offset, [hidden, kind]) = (record.u32()? as usize, record.bytes()?);
                    let title = record.short_string(strings)?;
                    // The other kinds are charts and macros.
                    book.sheets
                        .extend((kind == 0).then_some((title, offset, hidden & 3 == 0)));
                }
                (SHARED_TEXTS, strings) => {
                    record.skip(8)?;
                    while !record.is_read() {
                        book.shared_texts.push(record.string(strings)?);
                    }
                }
                _ => {}
            }
        }
    }

    fn fill(
        &self,
        sheet: &mut Sheet,
        mut stream: &[u8],
        allowance: &Allowance,
    ) -> Result<(), Damage> {
        let (mut depth, mut last_formula) = (0, None);
        // A writer that cannot calculate stores an empty text as the result of every formula.
        let (mut blank_formulas, mut has_results) = (Vec::new(), false);
        loop {
            let mut record = Record::next_in(&mut stream)?;
            match record.kind {
                START => depth += 1,
                END if depth <= 1 => break,
                END => depth -= 1,
                // A chart in the sheet has records that look like cells.
                _ if depth > 1 => {}
                MERGES => {
                    for _ in 0..record.u16()? {
                        let mut next = || record.u16().map(u32::from);
                        let (top, bottom, left, right) = (next()?, next()?, next()?, next()?);
                        sheet.merge(Area::between((top, left), (bottom, right)), allowance)?;
                    }
                }
                SHORT_NUMBERS => {
                    let (row, first) = (record.u16()?.into(), u32::from(record.u16()?));
                    for column in (first..).take(record.rest().len() / 6) {
                        let content = self.number(record.u16()?, record.short_number()?);
                        sheet.add(Area::cell(row, column), content, allowance)?;
                    }
                }
                FORMULA_TEXT if let Some(place) = last_formula.take() => {
                    sheet.add(
                        place,
                        Content::of_text(&record.string(self.strings)?),
                        allowance,
                    )?;
                }
                FORMULA | NUMBER | SHORT_NUMBER | TEXT | STYLED_TEXT | SHARED_TEXT
                | TRUTH_OR_ERROR => {
                    let place = Area::cell(record.u16()?.into(), record.u16()?.into());
                    let content = self.content(&mut record)?;
                    if record.kind == FORMULA {
                        last_formula = Some(place);
                        let has_empty_literal = record.rest().windows(2).any(|it| it == [0x17, 0]);
                        has_results |= content.is_some() || has_empty_literal;
                        blank_formulas.extend(content.is_none().then_some(place));
                    }
                    content.map_or(Ok(()), |it| sheet.add(place, it, allowance))?;
                }
                _ => {}
            }
        }
        let mut uncalculated = blank_formulas.into_iter().filter(|_| !has_results);
        uncalculated.try_for_each(|it| sheet.add(it, Content::Uncalculated, allowance))
    }

    /// `None` for a formula whose result is blank.
    fn content(&self, record: &mut Record) -> Result<Option<Content>, Damage> {
        let style = record.u16()?;
        Ok(Some(match record.kind {
            NUMBER => self.number(style, f64::from_le_bytes(record.bytes()?)),
            SHORT_NUMBER => self.number(style, record.short_number()?),
            SHARED_TEXT => {
                let text = self.shared_texts.get(record.u32()? as usize);
                Content::of_text(text.ok_or("it is damaged: a cell's text is missing")?)
            }
            TRUTH_OR_ERROR => match record.bytes()? {
                [truth, 0] => Content::of_bool(truth != 0),
                [code, _] => error(code),
            },
            FORMULA => match record.bytes::<8>()? {
                // The text follows in a record of its own.
                [0, .., 0xFF, 0xFF] => Content::of_text(""),
                [1, _, truth, .., 0xFF, 0xFF] => Content::of_bool(truth != 0),
                [2, _, code, .., 0xFF, 0xFF] => error(code),
                [.., 0xFF, 0xFF] => return Ok(None),
                number => self.number(style, f64::from_le_bytes(number)),
            },
            _ => Content::of_text(&record.string(self.strings)?),
        }))
    }

    fn number(&self, style: u16, value: f64) -> Content {
        let id = self.styles.get(usize::from(style));
        let format = id.and_then(|id| self.formats.get(id));
        (format.unwrap_or(&Format::default())).show(value.into(), self.epoch)
    }
}

fn error(code: u8) -> Content {
    Content::Error(Box::from(match code {
        0x00 => "#NULL!",
        0x07 => "#DIV/0!",
        0x0F => "#VALUE!",
        0x17 => "#REF!",
        0x1D => "#NAME?",
        0x24 => "#NUM!",
        _ => "#N/A",
    }))
}
