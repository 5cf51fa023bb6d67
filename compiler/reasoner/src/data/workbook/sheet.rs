//! The filled cells of a sheet. Empty ones take no memory, however far apart the others lie.

use std::ops::RangeInclusive;

use super::Damage;
use super::content::Content;
use crate::data::grid::HEADER_DEPTH;

/// As in Excel and LibreOffice.
const MAX_COLUMNS: u32 = 16_384;
/// What a cell takes beside its text, in bytes.
const CELL_SIZE: usize = 64;

/// How many bytes a workbook may still grow by. A small file can repeat a long text without end.
pub(super) struct Allowance {
    whole: usize,
    left: std::cell::Cell<usize>,
}

impl Allowance {
    pub fn for_file(size: usize) -> Self {
        let whole = size.saturating_mul(200).max(256 << 20);
        let left = whole.into();
        Self { whole, left }
    }

    pub fn whole(&self) -> usize {
        self.whole
    }

    pub fn spend(&self, bytes: usize) -> Result<(), Damage> {
        let left = self.left.get().checked_sub(bytes);
        self.left.set(left.ok_or_else(|| self.exceeded())?);
        Ok(())
    }

    pub fn exceeded(&self) -> Damage {
        let most = self.whole >> 20;
        format!("it unpacks to more than {most} MiB; save the table as CSV").into()
    }
}

/// A rectangle of cells, counted from 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

impl Area {
    pub fn cell(row: u32, column: u32) -> Self {
        Self::between((row, column), (row, column))
    }

    pub fn between(start: (u32, u32), end: (u32, u32)) -> Self {
        Self {
            top: start.0.min(end.0),
            left: start.1.min(end.1),
            bottom: start.0.max(end.0),
            right: start.1.max(end.1),
        }
    }

    pub fn rows(self) -> RangeInclusive<u32> {
        self.top..=self.bottom
    }

    pub fn columns(self) -> RangeInclusive<u32> {
        self.left..=self.right
    }
}

/// Cells with one content. Only ods repeats a cell, and every run of a row has the same height.
pub(super) struct Run {
    pub area: Area,
    pub content: Content,
}

#[derive(Default)]
pub(super) struct Sheet {
    pub title: String,
    runs: Vec<Run>,
    /// Each shows the content of its top left cell.
    pub merges: Vec<Area>,
    /// The first column with any content.
    pub left: u32,
    pub counts_from_1904: bool,
}

impl Sheet {
    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            ..Self::default()
        }
    }

    pub fn add(
        &mut self,
        area: Area,
        content: Content,
        allowance: &Allowance,
    ) -> Result<(), Damage> {
        if content.text().is_empty() {
            return Ok(());
        }
        if area.right >= MAX_COLUMNS {
            return Err(format!("`{}` has a cell past the last column", self.title).into());
        }
        allowance.spend(CELL_SIZE + content.text().len())?;
        self.runs.push(Run { area, content });
        Ok(())
    }

    pub fn merge(&mut self, area: Area, allowance: &Allowance) -> Result<(), Damage> {
        self.merges.push(area);
        allowance.spend(CELL_SIZE)
    }

    /// Must come between adding cells and reading them. Of two at one place, the later counts.
    pub fn put_in_order(&mut self) {
        let place = |it: &Run| (it.area.top, it.area.left);
        if !self.runs.is_sorted_by_key(place) {
            self.runs.sort_by_key(place);
        }
        self.merges.sort_by_key(|it| it.top);
        self.left = self.runs.iter().map(|it| it.area.left).min().unwrap_or(0);
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Each row that has content, with its number.
    pub fn rows(&self) -> impl Iterator<Item = (u32, &[Run])> {
        let distinct = self.runs.chunk_by(|a, b| a.area.top == b.area.top);
        distinct.flat_map(|runs| runs[0].area.rows().map(move |row| (row, runs)))
    }

    /// What a merged area shows.
    pub fn shown_in(&self, merge: Area) -> Option<&Content> {
        let end = self.runs.partition_point(|it| it.area.top <= merge.top);
        let start = self.runs[..end].partition_point(|it| it.area.top < merge.top);
        content_in(&self.runs[start..end], merge.left)
    }

    /// The first [`rows`](Self::rows), among which the header is. A heading that is merged with the
    /// cells below it is repeated there. A title that is merged with those beside it is not.
    pub fn sample(&self, allowance: &Allowance) -> Result<Vec<Vec<String>>, Damage> {
        let rows = Vec::from_iter(self.rows().take(HEADER_DEPTH));
        let runs = rows.iter().flat_map(|(_, runs)| *runs);
        let right = runs.map(|it| it.area.right).max().unwrap_or(0);
        let mut sample = Vec::new();
        for (row, runs) in rows {
            let columns = self.left..=right;
            let mut cells = Vec::from_iter(columns.clone().map(|it| content_in(runs, it)));
            for merge in self.merges.iter().take_while(|it| it.top < row) {
                if merge.bottom >= row && columns.contains(&merge.left) {
                    cells[(merge.left - self.left) as usize] = self.shown_in(*merge);
                }
            }
            let texts = cells.iter().map(|it| it.map_or("", Content::text));
            allowance.spend(texts.clone().map(|it| size_of::<String>() + it.len()).sum())?;
            sample.push(texts.map(str::to_owned).collect());
        }
        Ok(sample)
    }
}

/// The content of one column among the runs of a row.
pub(super) fn content_in(row: &[Run], column: u32) -> Option<&Content> {
    let run = row[..row.partition_point(|it| it.area.left <= column)].last()?;
    (run.area.right >= column).then_some(&run.content)
}
