//! The values of a table, wherever they came from.

use std::hash::{Hash, Hasher};

use acec_drs::{Cell, Location, Source, Span};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use serde::{Deserialize, Serialize};

use super::datum::Datum;
use super::rows::quote_row;
use super::stretch::Stretch;

/// The help for two rows that say the same.
pub(crate) const NAME_EACH_ROW: &str = "if they are two things, make a thing of each row, as in \
    `The amount of {{this row}} is {{amount}}.`; if not, remove one";

/// A value for each cell of a template, row by row.
pub(crate) trait Values: Send + Sync {
    fn position(&self, cell: &Cell) -> usize;

    fn len(&self) -> usize;

    fn datum<'a>(&'a self, row: usize, position: usize, buffer: &'a mut String) -> Datum<'a>;

    /// All rows, in order.
    fn stretches(&self, _position: usize) -> Vec<Stretch<'_>> {
        vec![Stretch::of(0..self.len())]
    }

    /// Whether a number was written with `%`. Saved rows keep only its value.
    fn is_percentage(&self, _row: usize, _position: usize) -> bool {
        false
    }

    /// Whether a row is of the same record as the one before it. Saved rows do not keep this.
    fn continues_record(&self, _row: usize) -> bool {
        false
    }

    /// The file and line of a row.
    fn origin(&self, row: usize) -> (&str, usize);

    /// The row, as a proof cites it.
    fn locate(&self, row: usize) -> Location;
}

impl dyn Values {
    /// The first row that gives `cells` the same values as an earlier one, after that earlier row.
    pub fn first_repeat(&self, cells: &[Cell]) -> Option<(usize, usize)> {
        let positions: Vec<_> = cells.iter().map(|cell| self.position(cell)).collect();
        let (mut buffer, mut other) = (String::new(), String::new());
        let mut by_hash = FxHashMap::with_capacity_and_hasher(self.len(), FxBuildHasher);
        (0..self.len()).find_map(|row| {
            let mut hasher = FxHasher::default();
            for &position in &positions {
                self.datum(row, position, &mut buffer).hash(&mut hasher);
            }
            let earlier = by_hash.insert(hasher.finish(), row)?;
            let is_equal = |&position: &usize| {
                self.datum(earlier, position, &mut other) == self.datum(row, position, &mut buffer)
            };
            positions.iter().all(is_equal).then_some((earlier, row))
        })
    }
}

/// Rows in the spelling of stores and compiled programs.
pub(crate) struct SavedRows {
    cells: Vec<Cell>,
    rows: Vec<SavedRow>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRow {
    pub file: acec_drs::Symbol,
    pub line: usize,
    pub values: Vec<String>,
    /// The sentence that stated it, if it came from a text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sentence: Option<String>,
}

impl SavedRows {
    /// `None` if a row does not hold a value for each cell.
    pub fn new(cells: Vec<Cell>, rows: Vec<SavedRow>) -> Option<Self> {
        let is_sound = |row: &SavedRow| {
            row.values.len() == cells.len()
                && row.values.iter().all(|value| Datum::parse(value).is_some())
        };
        rows.iter().all(is_sound).then_some(Self { cells, rows })
    }
}

impl SavedRow {
    pub fn of(values: &dyn Values, row: usize, positions: &[usize]) -> Self {
        let mut buffer = String::new();
        let spell = |&position| values.datum(row, position, &mut buffer).to_string();
        let (file, line) = values.origin(row);
        Self {
            file: file.into(),
            line,
            values: positions.iter().map(spell).collect(),
            sentence: None,
        }
    }

    pub fn data(&self) -> impl Iterator<Item = Datum<'_>> {
        self.values
            .iter()
            .map(|value| Datum::parse(value).unwrap_or(Datum::Empty))
    }
}

impl Values for SavedRows {
    fn position(&self, cell: &Cell) -> usize {
        self.cells
            .iter()
            .position(|own| own == cell)
            .expect("the cell is the template's")
    }

    fn len(&self) -> usize {
        self.rows.len()
    }

    fn datum<'a>(&'a self, row: usize, position: usize, _: &'a mut String) -> Datum<'a> {
        Datum::parse(&self.rows[row].values[position]).expect("every value was checked")
    }

    fn origin(&self, row: usize) -> (&str, usize) {
        (&self.rows[row].file, self.rows[row].line)
    }

    fn locate(&self, row: usize) -> Location {
        let row = &self.rows[row];
        let Some(sentence) = &row.sentence else {
            let shown: Vec<_> = row.data().map(|datum| datum.shown()).collect();
            return quote_row(&row.file, row.line, shown.iter().map(|text| &**text), None);
        };
        let span = Span {
            start: 0,
            end: sentence.len(),
        };
        Location {
            source: Source::excerpt(&*row.file, sentence, row.line),
            span,
            sentence: None,
        }
    }
}
