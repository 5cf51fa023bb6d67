//! The sheets of an OpenDocument spreadsheet.

use jiff::{Span, SpanRelativeTo};
use rustc_hash::FxHashSet;

use super::archive::{Archive, Tag, Token};
use super::content::{Content, Epoch, Stored};
use super::currency::currency;
use super::format::{Format, as_shown};
use super::sheet::{Allowance, Area, Sheet};
use super::{Damage, Wanted};

pub(super) const CONTENT: &str = "content.xml";
const MANIFEST: &str = "META-INF/manifest.xml";

struct Reading<'a> {
    wanted: Wanted<'a>,
    allowance: &'a Allowance,
    sheets: Vec<Sheet>,
    /// A text document has tables too.
    is_spreadsheet: bool,
    counts_from_1904: bool,
    style: String,
    hidden_styles: FxHashSet<String>,
    /// How many elements deep we are in one that holds no cells, such as a comment or a drawing.
    ignored: usize,
    row: u32,
    height: u32,
    column: u32,
    cell: Option<OpenCell>,
}

/// A cell whose text is being read.
#[derive(Default)]
struct OpenCell {
    width: u32,
    kind: Option<String>,
    value: Option<String>,
    currency: Option<String>,
    is_error: bool,
    is_formula: bool,
    /// `None` until its first paragraph.
    shown: Option<String>,
    is_in_paragraph: bool,
}

pub(super) fn read(
    archive: &mut Archive,
    wanted: Wanted,
    allowance: &Allowance,
) -> Result<Vec<Sheet>, Damage> {
    if archive.has(MANIFEST) {
        archive.visit(MANIFEST, |token| match token {
            Token::Open("encryption-data", _) => Err("it is protected by a password".into()),
            _ => Ok(()),
        })?;
    }
    let mut reading = Reading {
        wanted,
        allowance,
        sheets: Vec::new(),
        is_spreadsheet: false,
        counts_from_1904: false,
        style: String::new(),
        hidden_styles: FxHashSet::default(),
        ignored: 0,
        row: 0,
        height: 1,
        column: 0,
        cell: None,
    };
    archive.visit(CONTENT, |token| reading.take(token))?;
    (reading.is_spreadsheet.then_some(reading.sheets)).ok_or("it is no workbook".into())
}

impl Reading<'_> {
    fn take(&mut self, token: Token) -> Result<(), Damage> {
        match token {
            Token::Open(..) if self.ignored > 0 => self.ignored += 1,
            Token::Close(_) if self.ignored > 0 => self.ignored -= 1,
            Token::Text(_) if self.ignored > 0 => {}
            Token::Close("table-cell" | "covered-table-cell") => self.close_cell()?,
            token if self.cell.is_some() => self.take_in_cell(token)?,
            Token::Open("spreadsheet", _) => self.is_spreadsheet = true,
            Token::Open("null-date", tag) => {
                self.counts_from_1904 = tag
                    .get("date-value")?
                    .is_some_and(|it| it.starts_with("1904-01-01"));
            }
            Token::Open("shapes" | "tracked-changes" | "dde-links", _) => self.ignored = 1,
            Token::Open("style", tag) => self.style = tag.get("name")?.unwrap_or_default().into(),
            Token::Open("table-properties", tag)
                if tag.get("display")?.as_deref() == Some("false") =>
            {
                self.allowance
                    .spend(size_of::<Sheet>() + self.style.len())?;
                self.hidden_styles.insert(self.style.clone());
            }
            Token::Open("table", tag) => {
                let title = tag.get("name")?.unwrap_or_default();
                let style = tag.get("style-name")?.unwrap_or_default();
                let is_wanted = (self.wanted)(&title, !self.hidden_styles.contains(&*style));
                self.allowance.spend(size_of::<Sheet>() + title.len())?;
                let mut sheet = Sheet::new(&title);
                sheet.counts_from_1904 = self.counts_from_1904;
                self.sheets.push(sheet);
                (self.row, self.ignored) = (0, usize::from(!is_wanted));
            }
            Token::Open("table-row", tag) => {
                (self.height, self.column) = (count(tag, "number-rows-repeated")?, 0);
            }
            Token::Close("table-row") => self.row = self.row.saturating_add(self.height),
            Token::Open("table-cell" | "covered-table-cell", tag) => self.open_cell(tag)?,
            _ => {}
        }
        Ok(())
    }

    fn area(&self, height: u32, width: u32) -> Area {
        let end = (
            self.row.saturating_add(height - 1),
            self.column.saturating_add(width - 1),
        );
        Area::between((self.row, self.column), end)
    }

    fn open_cell(&mut self, tag: &Tag) -> Result<(), Damage> {
        let owned = |name| Ok::<_, Damage>(tag.get(name)?.map(String::from));
        let kind = owned("value-type")?;
        let value = match kind.as_deref() {
            Some("date") => owned("date-value")?,
            Some("time") => owned("time-value")?,
            Some("boolean") => owned("boolean-value")?,
            Some("string" | "error") => owned("string-value")?,
            _ => owned("value")?,
        };
        self.cell = Some(OpenCell {
            width: count(tag, "number-columns-repeated")?,
            is_error: [&kind, &owned("calcext:value-type")?]
                .iter()
                .any(|it| it.as_deref() == Some("error")),
            is_formula: tag.get("formula")?.is_some(),
            currency: owned("currency")?,
            kind,
            value,
            ..OpenCell::default()
        });
        let rows = count(tag, "number-rows-spanned")?;
        let columns = count(tag, "number-columns-spanned")?;
        let area = self.area(rows.max(self.height), columns);
        match self.sheets.last_mut() {
            Some(sheet) if rows > 1 || columns > 1 => sheet.merge(area, self.allowance),
            _ => Ok(()),
        }
    }

    fn take_in_cell(&mut self, token: Token) -> Result<(), Damage> {
        let cell = self.cell.as_mut().expect("a cell is open");
        let (text, times) = match token {
            Token::Open("p" | "h", _) => {
                cell.is_in_paragraph = true;
                ("\n", u32::from(cell.shown.is_some()))
            }
            Token::Close("p" | "h") => {
                cell.is_in_paragraph = false;
                return Ok(());
            }
            Token::Open(name, _) if name == "annotation" || !cell.is_in_paragraph => {
                self.ignored = 1;
                return Ok(());
            }
            Token::Open("s", tag) => (" ", count(tag, "c")?),
            Token::Open("tab", _) => ("\t", 1),
            Token::Open("line-break", _) => ("\n", 1),
            Token::Text(text) if cell.is_in_paragraph => (text, 1),
            _ => return Ok(()),
        };
        self.allowance.spend(text.len() * times as usize)?;
        (cell.shown.get_or_insert_default()).extend(std::iter::repeat_n(text, times as usize));
        Ok(())
    }

    fn close_cell(&mut self) -> Result<(), Damage> {
        let Some(cell) = self.cell.take() else {
            return Ok(());
        };
        let area = self.area(self.height, cell.width);
        self.column = self.column.saturating_add(cell.width);
        match self.sheets.last_mut() {
            Some(sheet) => sheet.add(area, cell.content()?, self.allowance),
            None => Ok(()),
        }
    }
}

impl OpenCell {
    fn content(&self) -> Result<Content, Damage> {
        let shown = self.shown.as_deref().unwrap_or_default();
        let value = match self.value.as_deref() {
            _ if self.is_error && shown.is_empty() => return Ok(Content::Error("an error".into())),
            _ if self.is_error => return Ok(Content::Error(shown.into())),
            None if self.is_formula && self.shown.is_none() => return Ok(Content::Uncalculated),
            None => return Ok(Content::of_text(shown)),
            Some(value) => value,
        };
        let number = || {
            let parsed = value
                .trim()
                .parse()
                .map_err(|_| format!("`{value}` is no number"));
            let digits = Some(value);
            parsed.map(|value| Stored { value, digits })
        };
        let code = self.currency.as_deref().and_then(|it| currency(it, ""));
        Ok(match (self.kind.as_deref(), code) {
            (Some("date"), _) if hides_time(shown) => Content::of_iso_day(value),
            (Some("string" | "date"), _) => Content::of_text(value),
            (Some("boolean"), _) => Content::of_bool(value.eq_ignore_ascii_case("true")),
            (Some("time"), _) => {
                let days = SpanRelativeTo::days_are_24_hours();
                let time = value.parse::<Span>()?.to_duration(days)?;
                Content::of_seconds(time.as_secs_f64().round() as i64)
            }
            (Some("percentage"), _) => Format::parse("0%").show(number()?, Epoch::Year1900),
            (Some("currency"), Some(code)) => {
                Format::parse(&format!("0[${code}]")).show(number()?, Epoch::Year1900)
            }
            _ => as_shown(number()?, shown),
        })
    }
}

/// Whether the text that a date shows has no time of day. A cell that is too narrow shows no digits.
fn hides_time(shown: &str) -> bool {
    let numbers = shown
        .split(|it: char| !it.is_ascii_digit())
        .filter(|it| !it.is_empty());
    (1..=3).contains(&numbers.count()) && !shown.contains(':')
}

/// An attribute that counts, and is 1 where it is left out.
fn count(tag: &Tag, name: &str) -> Result<u32, Damage> {
    let count = tag.get(name)?.map(|it| it.trim().parse::<u32>());
    let count = count
        .transpose()
        .map_err(|_| format!("its `{name}` is no count"))?;
    Ok(count.unwrap_or(1).max(1))
}
