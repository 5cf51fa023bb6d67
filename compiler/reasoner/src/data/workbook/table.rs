//! The rows under a sheet's header.

use acec_drs::{Diagnostic, Location};
use acec_stdlib::messages;

use super::content::{Content, is_long};
use super::sheet::{Allowance, Area, Run, Sheet, content_in};
use crate::data::float::DIGITS;
use crate::data::grid::{Layout, is_total, total_row};
use crate::data::rows::{Cell, Rows, malformed, quote_row};
use crate::diagnostics::Error;

/// How many characters of a cell a message shows.
const QUOTED_LENGTH: usize = 80;
/// What [`Rows`] takes for a cell beside its text, in bytes.
const PUSHED_SIZE: usize = 16;

/// A sheet in which the template's columns were found.
pub(super) struct SheetTable<'a> {
    name: &'a str,
    sheet: &'a Sheet,
    layout: Layout,
    /// The sheet's columns that have a heading.
    headed: Vec<u32>,
    allowance: &'a Allowance,
}

/// A column that the template uses.
struct Column {
    number: u32,
    /// Those that cross it, from the top down.
    merges: Vec<Area>,
    /// The first number that may have lost its last digits.
    cut_short: Option<Location>,
    /// Whether some number shows that the file keeps more digits than a spreadsheet does.
    keeps_digits: bool,
}

impl Column {
    fn merge_at(&self, row: u32) -> Option<Area> {
        let above = &self.merges[..self.merges.partition_point(|it| it.top <= row)];
        above.last().copied().filter(|it| it.bottom >= row)
    }

    fn watch_digits(&mut self, number: &str, locate: impl FnOnce() -> Location) {
        if number.len() <= DIGITS {
            return;
        }
        let number = number.replace([' ', '-'], "");
        let number = number.trim_start_matches('0');
        if !is_long(number) {
            return;
        }
        // A round number such as 5000000000000000 is no id.
        match number.trim_end_matches('0').len() {
            12..=DIGITS => drop(self.cut_short.get_or_insert_with(locate)),
            kept => self.keeps_digits |= kept > DIGITS,
        }
    }

    fn lost_digits(self) -> Option<Diagnostic> {
        let place = self.cut_short.filter(|_| !self.keeps_digits)?;
        let message =
            format!("this number may have lost digits, since a sheet keeps only {DIGITS}");
        let help = "if it is an id, format the column as text, and enter the ids again";
        Some((Diagnostic::new(messages::CELL_READING, message).at(place)).help(help))
    }
}

impl<'a> SheetTable<'a> {
    pub fn find(
        name: &'a str,
        sheet: &'a Sheet,
        sample: &[Vec<String>],
        columns: &[String],
        allowance: &'a Allowance,
    ) -> Result<Self, Error> {
        let locate = |index| {
            let (row, runs) = sheet.rows().nth(index).unwrap_or_default();
            quote(name, row, runs, None)
        };
        let layout = Layout::find(columns, sample, locate)?;
        let headings = layout.header.iter().flat_map(|it| &sample[*it]);
        let headed = (sheet.left..).zip(headings).filter(|it| !it.1.is_empty());
        Ok(Self {
            name,
            sheet,
            headed: headed.map(|it| it.0).collect(),
            layout,
            allowance,
        })
    }

    pub fn title(&self) -> &'a str {
        &self.sheet.title
    }

    pub fn provide(&self, rows: &mut Rows) -> Result<(), Error> {
        let is_whole = rows.columns().is_empty();
        rows.diagnostics.extend(self.layout.skipped.clone());
        rows.counts_from_1904 = self.sheet.counts_from_1904;
        rows.widen(self.layout.positions.len());
        let mut columns = self.columns()?;
        let header = self.layout.header.and_then(|it| self.sheet.rows().nth(it));
        let header = header.map(|(row, _)| row);
        let header_end = header.map(|row| {
            let merges = columns.iter().filter_map(|it| it.merge_at(row));
            merges.fold(row, |end, it| end.max(it.bottom))
        });
        let used = self.headed.iter().copied();
        let last = used.chain(columns.iter().map(|it| it.number)).max();
        let (mut cells, mut banners) = (Vec::new(), Vec::new());
        for (row, runs) in self.sheet.rows().skip(self.layout.first_row()) {
            let is_header = Some(row) == header;
            if !is_header && (Some(row) <= header_end || Some(runs[0].area.left) > last) {
                continue;
            }
            if !is_whole && self.is_banner(row, runs, &columns) {
                banners.push((row, runs));
                continue;
            }
            let locate = |column| quote(self.name, row, runs, column);
            if header.is_some() && row == runs[0].area.top && is_total(runs[0].content.text()) {
                rows.diagnostics.push(total_row(locate(None)));
            }
            cells.clear();
            for column in &mut columns {
                let number = column.number;
                let content = match column.merge_at(row) {
                    Some(merge) if !is_header || merge.left == number => self.sheet.shown_in(merge),
                    _ => content_in(runs, number),
                };
                let cell = content.map_or(Ok(Cell::Empty), Content::cell);
                let cell =
                    cell.map_err(|(why, help)| malformed(locate(Some(number)), why, help))?;
                if let Some(Content::Number(digits) | Content::Code(digits)) = content {
                    column.watch_digits(digits, || locate(Some(number)));
                }
                self.spend(PUSHED_SIZE + cell.text().len())?;
                cells.push(cell);
            }
            rows.push((row as usize).saturating_add(1), cells.iter().copied())?;
        }
        rows.diagnostics.extend(self.left_out(&banners));
        (rows.diagnostics).extend(columns.into_iter().filter_map(Column::lost_digits));
        Ok(())
    }

    fn columns(&self) -> Result<Vec<Column>, Error> {
        let column = |position: &usize| {
            let number = self.sheet.left + *position as u32;
            let crosses = |it: &&Area| it.columns().contains(&number);
            let merges = Vec::from_iter(self.sheet.merges.iter().filter(crosses).copied());
            self.spend(size_of_val(&merges[..]))?;
            Ok(Column {
                number,
                merges,
                cut_short: None,
                keeps_digits: false,
            })
        };
        self.layout.positions.iter().map(column).collect()
    }

    /// Whether a row is one cell that is merged across columns, as a subheading or a footnote is.
    fn is_banner(&self, row: u32, runs: &[Run], columns: &[Column]) -> bool {
        let [only] = runs else { return false };
        let mut merges = columns.iter().filter_map(|it| it.merge_at(row)).peekable();
        let is_across = |merge: Area| {
            let covered = self.headed.iter().filter(|it| merge.columns().contains(it));
            (merge.top, merge.left) == (row, only.area.left) && covered.count() > 1
        };
        merges.peek().is_some() && merges.all(is_across)
    }

    fn left_out(&self, banners: &[(u32, &[Run])]) -> Option<Diagnostic> {
        let (&(row, runs), others) = banners.split_first()?;
        let mut message = "this row is one merged cell, and was left out as a heading".to_owned();
        if !others.is_empty() {
            message += &format!(" (and so for {} more)", others.len());
        }
        let warning = Diagnostic::new(messages::CELL_READING, message);
        let help = "if it says something of the rows below it, say that in a column of its own";
        Some(warning.at(quote(self.name, row, runs, None)).help(help))
    }

    fn spend(&self, bytes: usize) -> Result<(), Error> {
        (self.allowance.spend(bytes)).map_err(|cause| Error::unreadable(self.name, cause))
    }
}

/// Shows the filled cells of a row, with one column marked, or else all.
fn quote(name: &str, row: u32, runs: &[Run], column: Option<u32>) -> Location {
    let texts = runs.iter().map(|it| it.content.text());
    let texts = texts.map(|it| &it[..it.floor_char_boundary(QUOTED_LENGTH)]);
    let marked = column.and_then(|at| runs.iter().position(|it| it.area.columns().contains(&at)));
    quote_row(name, (row as usize).saturating_add(1), texts, marked)
}
