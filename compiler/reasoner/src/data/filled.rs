//! A template's rows, checked and ready for the engine.
//!
//! Invariant: once `Filled::read` has succeeded, every slot of every row has a value.

use acec_drs::{CellKind, Diagnostic, Location};
use acec_engine::Workers;
use acec_stdlib::messages::{self, Message};

use super::cells::{Fault, Spelling, time_of_day};
use super::columns::Skipped;
use super::conventions::{Conventions, DateOrder, DecimalMark};
use super::date::Order;
use super::datum::Datum;
use super::misleading;
use super::number::{Marks, is_digits};
use super::plain::Plain;
use super::roles::Roles;
use super::rows::{Cell, Rows, record_of};
use super::stretch::Stretch;
use super::table::Table;
use super::template::{Slot, Slots};
use super::values::Values;
use crate::diagnostics::whole_file;
use crate::diagnostics::{Error, Status};

/// From 1941 to 2091, counted from the end of 1899.
const DAY_NUMBERS: std::ops::Range<u32> = 15_000..70_000;

pub(crate) struct Filled {
    rows: Rows,
    slots: Slots,
    /// For each column.
    conventions: Vec<Conventions>,
}

/// What the cells of a column show. Each `usize` is the first row that shows it.
#[derive(Default)]
struct Survey {
    marks: Seen<DecimalMark>,
    orders: Seen<DateOrder>,
    /// A cell such as `1,250`, with no `$` or `£` to suggest what its comma is.
    doubtful_comma: Option<usize>,
    /// A cell such as `1.250 €`. Those who write euros so mostly mean a thousand.
    doubtful_point: Option<usize>,
    short_year: Option<usize>,
    time: Option<usize>,
    first_name: Option<usize>,
    /// The cells that are whole numbers by which a spreadsheet counts recent days.
    day_numbers: usize,
    first_value: Option<usize>,
    names: usize,
    values: usize,
    /// Whether some cell may turn out to have no value.
    needs_check: bool,
}

#[derive(Clone, Copy, Default)]
enum Seen<T> {
    #[default]
    Nothing,
    Only(T),
    Both,
}

impl<T: Copy + PartialEq> Seen<T> {
    fn add(&mut self, new: T) {
        *self = match *self {
            Self::Nothing => Self::Only(new),
            Self::Only(old) if old == new => Self::Only(new),
            Self::Only(_) | Self::Both => Self::Both,
        };
    }

    fn only(self) -> Option<T> {
        match self {
            Self::Only(only) => Some(only),
            Self::Nothing | Self::Both => None,
        }
    }
}

impl Filled {
    /// Reads a table's rows. The diagnostics are notes and warnings.
    pub fn read(
        table: &Table,
        slots: Slots,
        has_times: bool,
        workers: &Workers,
    ) -> Result<(Self, Vec<Diagnostic>), Error> {
        let mut rows = Rows::new(table.provider.name(), slots.columns.clone());
        rows.workers = workers.clone();
        super::declared::provide(table, &slots.declared, &mut rows)?;
        rows.cells.close();
        let mut notes = std::mem::take(&mut rows.diagnostics);
        let conventions = vec![
            Conventions {
                has_times,
                ..table.conventions
            };
            slots.columns.len()
        ];
        let mut filled = Self {
            rows,
            slots,
            conventions,
        };
        let columns = 0..filled.slots.columns.len();
        let surveys = workers.map(columns, filled.rows.len(), |column| filled.survey(column));
        let mut table_marks = Seen::Nothing;
        surveys
            .iter()
            .filter_map(|survey| survey.marks.only())
            .for_each(|mark| table_marks.add(mark));
        for (column, survey) in surveys.iter().enumerate() {
            notes.extend(filled.choose_conventions(column, survey, table_marks.only()));
            notes.extend(filled.doubts(column, survey));
        }
        filled.check(&surveys)?;
        notes.extend(filled.empty_cells());
        Ok((filled, notes))
    }

    /// The warnings about cells that do not suit their place in the template, less those about a
    /// cell that `given` has a warning for.
    ///
    /// No later message points into the file, so this lets go of its text.
    pub fn misleading(&mut self, roles: &Roles, given: &[Diagnostic]) -> Vec<Diagnostic> {
        let place = |it: &Diagnostic| it.location.as_ref().map(Location::line_and_column);
        let mixed = given.iter().filter(|it| it.entry == messages::MIXED_COLUMN);
        let mixed = Vec::from_iter(mixed.map(place));
        let mut warnings = misleading::warnings(&self.rows, &self.slots, roles);
        warnings.retain(|it| !mixed.contains(&place(it)));
        self.rows.locator = None;
        warnings
    }

    fn survey(&self, column: usize) -> Survey {
        let mut survey = Survey::default();
        if !self
            .slots
            .slots
            .iter()
            .any(|slot| slot.typed_column() == Some(column) || slot.numbers.contains(&column))
        {
            return survey;
        }
        for (alike, count) in self.rows.cells.counted(column, Skipped::IDENTIFIERS) {
            let (row, cell) = (alike.row, alike.cell());
            let mark =
                |first: &mut Option<usize>, holds: bool| *first = first.or(holds.then_some(row));
            if let Some(plain) = alike.is_plain().then(|| alike.plain()).flatten() {
                survey.values += count;
                if let Plain::Decimal { digits, places } = plain {
                    mark(&mut survey.first_value, true);
                    let is_day = u32::try_from(digits).is_ok_and(|it| DAY_NUMBERS.contains(&it));
                    match places {
                        0 => survey.day_numbers += count * usize::from(is_day),
                        _ => survey.marks.add(DecimalMark::Point),
                    }
                }
                continue;
            }
            match alike
                .plain_name()
                .map_or_else(|| Spelling::of(cell), Spelling::Name)
            {
                Spelling::Empty => {}
                // `007` and `A12` are no strangers among `123` and `124`.
                Spelling::Name(name) if is_identifier(name) => {}
                Spelling::Name(name)
                    if self.conventions[column].has_times && time_of_day(name).is_some() =>
                {
                    survey.values += count;
                }
                Spelling::Name(_) => {
                    survey.names += count;
                    mark(&mut survey.first_name, true);
                }
                Spelling::Numeral(numeral) => {
                    survey.values += count;
                    survey.day_numbers += count
                        * usize::from(
                            cell.text()
                                .parse()
                                .is_ok_and(|number| DAY_NUMBERS.contains(&number)),
                        );
                    mark(&mut survey.first_value, true);
                    match numeral.marks {
                        Marks::Show(shown) if matches!(cell, Cell::Text(_)) => {
                            survey.marks.add(shown)
                        }
                        Marks::None | Marks::Show(_) => {}
                        Marks::Ambiguous(character) => {
                            let is_english = matches!(numeral.unit, Some("USD" | "GBP"));
                            mark(
                                &mut survey.doubtful_comma,
                                character == DecimalMark::Comma && !is_english,
                            );
                            mark(
                                &mut survey.doubtful_point,
                                character == DecimalMark::Point && cell.text().contains('€'),
                            );
                            survey.needs_check = true;
                        }
                    }
                }
                Spelling::Date(date) => {
                    survey.values += count;
                    survey.needs_check = true;
                    if let Order::Shows(order) = date.order {
                        survey.orders.add(order);
                    }
                    mark(&mut survey.short_year, date.has_short_year);
                    let is_instant = self.conventions[column].has_times
                        && super::cells::instant(cell.text()).is_some();
                    mark(&mut survey.time, date.has_time && !is_instant);
                }
            }
        }
        survey
    }

    /// Chooses a column's conventions: by the caller's word, by the column's other cells, by the
    /// table's other columns, and last by what is usual.
    fn choose_conventions(
        &mut self,
        column: usize,
        survey: &Survey,
        table_mark: Option<DecimalMark>,
    ) -> Option<Diagnostic> {
        let conventions = &mut self.conventions[column];
        conventions.date_order = conventions.date_order.or(survey.orders.only());
        let is_open = matches!(survey.marks, Seen::Nothing);
        let shown = if is_open {
            table_mark
        } else {
            survey.marks.only()
        };
        conventions.decimal_mark = conventions.decimal_mark.or(shown);
        if conventions.decimal_mark.is_some() || !is_open || self.rows.has_semicolons {
            return None;
        }
        let (mark, row, problem) = match (survey.doubtful_comma, survey.doubtful_point) {
            (None, row @ Some(_)) => (
                DecimalMark::Comma,
                row,
                "was read with its point as a thousands separator",
            ),
            (row, _) => (
                DecimalMark::Point,
                row,
                "was read with its comma as a thousands separator",
            ),
        };
        conventions.decimal_mark = Some(mark);
        let help = "say which mark is meant with `--decimal-mark point` or `--decimal-mark comma`";
        Some(self.about(messages::CELL_READING, row?, column, problem, help))
    }

    fn doubts(&self, column: usize, survey: &Survey) -> impl Iterator<Item = Diagnostic> {
        let stranger = survey.first_name.filter(|&row| {
            let is_gap = || misleading::is_nothing(self.rows.cell(row, column).text());
            survey.values >= survey.names || survey.values > 0 && is_gap()
        });
        let quotes = "put the column in quotes in the template to keep each cell as a string";
        let is_dated =
            survey.day_numbers == survey.values && names_a_date(&self.slots.columns[column]);
        let doubts = [
            (
                survey.first_value.filter(|_| is_dated),
                messages::CELL_READING,
                "was read as a number, but may be a spreadsheet's count of days",
                "if it is a date, give the column a date format and save the file again",
            ),
            (
                survey.short_year,
                messages::CELL_READING,
                "has a two-digit year, read as one from 1969 to 2068",
                "write the years in full",
            ),
            (
                survey.time,
                messages::CELL_READING,
                "was read as a date, without its time",
                quotes,
            ),
            (
                stranger,
                messages::MIXED_COLUMN,
                "was read as a name, but the column holds numbers or dates",
                "correct it, or leave it empty if it stands for no value",
            ),
        ];
        doubts
            .into_iter()
            .filter_map(move |(row, entry, problem, help)| {
                Some(self.about(entry, row?, column, problem, help))
            })
    }

    fn about(
        &self,
        entry: &'static Message,
        row: usize,
        column: usize,
        problem: &str,
        help: &str,
    ) -> Diagnostic {
        let (text, name) = (
            self.rows.cell(row, column).text(),
            &self.slots.columns[column],
        );
        let message = format!("`{text}` in column `{name}` {problem}");
        Diagnostic::new(entry, message)
            .at(self.rows.locate(row, column))
            .help(help)
    }

    /// Reports the first cell with no value in each slot.
    fn check(&self, surveys: &[Survey]) -> Result<(), Error> {
        let (mut errors, mut buffer) = (Vec::new(), String::new());
        for slot in &self.slots.slots {
            let is_typed = matches!(slot.cell.kind, CellKind::Measured(_) | CellKind::YesOrNo);
            let Some(column) = slot
                .columns()
                .find(|&column| is_typed || surveys[column].needs_check)
            else {
                continue;
            };
            if self.fills_all(slot, column) {
                continue;
            }
            let mut faults = (0..self.rows.len())
                .filter_map(|row| Some((row, self.fill(slot, row, &mut buffer).err()?)));
            if let Some((row, fault)) = faults.next() {
                let (mut message, help) = fault.describe(
                    self.rows.cell(row, column).text(),
                    &self.slots.columns[column],
                );
                if let more @ 1.. = faults.count() {
                    message += &format!(" (and so for {more} more)");
                }
                let entry = match fault {
                    Fault::AmbiguousMark | Fault::AmbiguousOrder => messages::AMBIGUOUS_CELL,
                    Fault::NoSuchDay | Fault::NoNumber | Fault::NeitherYesNorNo => {
                        messages::MALFORMED_TABLE
                    }
                };
                errors.push(
                    Diagnostic::new(entry, message)
                        .at(self.rows.locate(row, column))
                        .help(help),
                );
            }
        }
        if errors.is_empty() {
            Ok(())
        } else {
            Err(Error::new(Status::Usage, errors))
        }
    }

    /// Whether every row gives a slot a value, as the distinct cells of its only column show.
    fn fills_all(&self, slot: &Slot, column: usize) -> bool {
        let skipped = match (slot.typed_column(), &slot.cell.kind) {
            (Some(_), CellKind::Value) => Skipped::PLAIN,
            (Some(_), _) => Skipped::DECIMALS,
            (None, _) => Skipped::NONE,
        };
        let (mut cells, mut buffer) = (self.rows.cells.distinct(column, skipped), String::new());
        slot.columns().count() == 1 && cells.all(|it| self.fill(slot, it.row, &mut buffer).is_ok())
    }

    fn empty_cells(&self) -> Option<Diagnostic> {
        let name = &self.rows.name;
        let has_lists = self.slots.declared.iter().any(|it| it.list.is_some());
        let count = |column| {
            // A row is repeated for each member of a list, and its cells count once.
            if has_lists {
                let empty =
                    (0..self.rows.len()).filter(|&it| self.rows.cell(it, column) == Cell::Empty);
                let mut records =
                    Vec::from_iter(empty.map(|it| record_of(&self.rows.continuations, it)));
                records.dedup();
                return records.len();
            }
            let counted = self.rows.cells.counted(column, Skipped::PLAIN);
            let empty = counted.filter(|it| it.0.cell() == Cell::Empty);
            empty.map(|it| it.1).sum::<usize>()
        };
        let counts = self
            .slots
            .columns
            .iter()
            .enumerate()
            .map(|(column, name)| (count(column), name));
        let counts: Vec<_> = counts.filter(|(count, _)| *count > 0).collect();
        let columns: Vec<_> = counts
            .iter()
            .map(|(count, name)| format!("{count} in column `{name}`"))
            .collect();
        let message = match counts.iter().map(|(count, _)| count).sum::<usize>() {
            0 if self.rows.len() == 0 => format!("`{name}` has no rows, so it states nothing"),
            0 => return None,
            1 => format!("1 empty cell of `{name}` states nothing: {}", columns[0]),
            all => format!(
                "{all} empty cells of `{name}` state nothing: {}",
                columns.join(", ")
            ),
        };
        Some(Diagnostic::new(messages::EMPTY_CELLS, message).at(whole_file(name)))
    }

    fn fill<'a>(
        &'a self,
        slot: &'a Slot,
        row: usize,
        buffer: &'a mut String,
    ) -> Result<Datum<'a>, Fault> {
        slot.fill(
            |column| self.rows.cell(row, column),
            |column| self.conventions[column],
            buffer,
        )
    }
}

fn is_identifier(name: &str) -> bool {
    name.ends_with(|c: char| c.is_ascii_digit())
        && (is_digits(name) || (name.starts_with(char::is_alphabetic) && !name.contains(' ')))
}

fn names_a_date(column: &str) -> bool {
    const WORDS: [&str; 14] = [
        "due", "deadline", "day", "born", "birthday", "dob", "start", "end", "since", "until",
        "expiry", "expires", "created", "hired",
    ];
    let column = column.to_lowercase();
    let mut words = column.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.starts_with("date") || word.ends_with("date") || WORDS.contains(&word))
}

impl Values for Filled {
    fn position(&self, cell: &acec_drs::Cell) -> usize {
        self.slots.position(cell)
    }

    fn len(&self) -> usize {
        self.rows.len()
    }

    fn datum<'a>(&'a self, row: usize, position: usize, buffer: &'a mut String) -> Datum<'a> {
        let slot = &self.slots.slots[position];
        let column = slot.typed_column();
        // A name under a unit did not pass the check.
        if let Some(name) = column.and_then(|column| self.rows.plain_name(row, column)) {
            return Datum::Name(name);
        }
        self.fill(slot, row, buffer)
            .expect("every cell was checked")
    }

    fn stretches(&self, position: usize) -> Vec<Stretch<'_>> {
        let slot = &self.slots.slots[position];
        let (is_as_spelt, unit) = match &slot.cell.kind {
            CellKind::Value => (slot.typed_column().is_some(), None),
            CellKind::Measured(unit) => (slot.typed_column().is_some(), Some(&**unit)),
            _ => (false, None),
        };
        let blocks = self.rows.cells.blocks(slot.columns().next().unwrap_or(0));
        let stretch = |(rows, column)| Stretch {
            rows,
            column: Some(column).filter(|_| slot.columns().count() == 1),
            is_as_spelt,
            unit,
        };
        blocks.map(stretch).collect()
    }

    fn is_percentage(&self, row: usize, position: usize) -> bool {
        let column = self.slots.slots[position].typed_column();
        column.is_some_and(|it| self.rows.cell(row, it).text().ends_with('%'))
    }

    fn continues_record(&self, row: usize) -> bool {
        self.rows.continues_record(row)
    }

    fn origin(&self, row: usize) -> (&str, usize) {
        (&self.rows.name, self.rows.lines[row])
    }

    fn locate(&self, row: usize) -> Location {
        self.rows.quote(row, None)
    }
}
