//! Gives a table the columns that its template declares: optional ones, lists, sorts and the row itself.

use std::borrow::Cow;

use acec_drs::{Column, ColumnSort, Diagnostic};
use acec_engine::Workers;
use acec_stdlib::messages;

use super::declared_sorts::Sorts;
use super::grid::lacks;
use super::rows::{Cell, Rows, malformed};
use super::table::Table;
use crate::diagnostics::{Error, whole_file};

/// How many rows the lists of one row may multiply out to.
const MAX_COMBINATIONS: usize = 1_000_000;

/// Pushes the table's rows, with a row for each member of a list.
pub(super) fn provide(table: &Table, columns: &[Column], rows: &mut Rows) -> Result<(), Error> {
    let is_as_given = |it: &Column| {
        matches!(it.sort, None | Some(ColumnSort::Id)) && it.list.is_none() && !it.is_optional
    };
    if columns.iter().all(is_as_given) {
        return table.provider.provide(rows);
    }
    let (mut given, places) = read_present(table, columns, &rows.workers)?;
    let separators = columns.iter().zip(&places).map(|(column, place)| {
        let list = column.list.as_ref().zip(*place);
        list.map(|(list, place)| super::declared_lists::separators(list, &given, place))
            .transpose()
    });
    let separators: Vec<_> = separators.collect::<Result<_, _>>()?;
    let sorts = Sorts::of(&table.template).counting_from_1904(given.counts_from_1904);
    let mut names = RowNames::new(table, &given);
    let mut members: Vec<Vec<Cow<str>>> = vec![Vec::new(); columns.len()];
    for row in 0..given.len() {
        let (line, continues) = (given.lines[row], given.continues_record(row));
        if !continues {
            names.advance(line);
        }
        for (at, column) in columns.iter().enumerate() {
            let own = &mut members[at];
            own.clear();
            match (places[at], &separators[at]) {
                (None, _) if column.sort == Some(ColumnSort::Row) => {
                    own.push(names.current().into())
                }
                (None, _) => {}
                (Some(place), None) => own.push(given.cell(row, place).text().into()),
                (Some(place), Some(marks)) => own.extend(super::declared_lists::members(
                    given.cell(row, place).text(),
                    marks,
                )),
            }
            let Some(place) = places[at] else { continue };
            for member in own {
                let respelt = sorts.respelt(column, member).map_err(|(message, help)| {
                    malformed(given.locate(row, place), message, Some(help))
                })?;
                if let Some(respelt) = respelt {
                    *member = respelt.into();
                }
            }
        }
        let count = (members.iter()).fold(1, |all: usize, it| all.saturating_mul(it.len().max(1)));
        if count > MAX_COMBINATIONS {
            let message = "the lists of this row give over a million combinations";
            let help = "give each list its own template";
            return Err(malformed(given.quote(row, None), message, Some(help)));
        }
        for combination in 0..count {
            let mut rest = combination;
            let cells =
                members
                    .iter()
                    .zip(&places)
                    .zip(columns)
                    .map(|((members, place), column)| {
                        let count = members.len().max(1);
                        let member = members.get(rest % count);
                        rest /= count;
                        match (member, place.map(|it| given.cell(row, it))) {
                            (None, _) => Cell::Empty,
                            (Some(Cow::Borrowed(text)), Some(Cell::Number(_))) => {
                                Cell::Number(text)
                            }
                            (Some(text), Some(Cell::Number(_)))
                                if column.sort == Some(ColumnSort::Percentage) =>
                            {
                                Cell::Number(text)
                            }
                            (Some(text), _) => Cell::Text(text),
                        }
                    });
            rows.push(line, cells)?;
            rows.continue_record_if(continues || combination > 0);
        }
    }
    rows.diagnostics.append(&mut given.diagnostics);
    if table.names_its_rows() {
        rows.diagnostics
            .extend(super::declared_repeats::repeated_element(&given));
    }
    rows.has_semicolons = given.has_semicolons;
    if let Some(locate) = given.locator {
        rows.locator = Some(Box::new(move |line, at| locate(line, places[at]?)));
    }
    Ok(())
}

/// The columns that the table has, and where each of `columns` is among them.
fn read_present(
    table: &Table,
    columns: &[Column],
    workers: &Workers,
) -> Result<(Rows, Vec<Option<usize>>), Error> {
    let is_own = |at: &usize| columns[*at].sort != Some(ColumnSort::Row);
    let mut present = Vec::from_iter((0..columns.len()).filter(is_own));
    let (name, mut notes) = (table.name(), Vec::new());
    if present.is_empty() {
        let message = format!("the template for `{name}` names no column but `{{{{this row}}}}`");
        return Err(Error::usage(message));
    }
    loop {
        let names = present.iter().map(|&at| columns[at].name.clone());
        let mut given = Rows::new(name, names.collect());
        given.workers = workers.clone();
        let Err(error) = table.provider.provide(&mut given) else {
            given.diagnostics.append(&mut notes);
            let place = |at| present.iter().position(|it| *it == at);
            return Ok((given, (0..columns.len()).map(place).collect()));
        };
        let is_lacking = |&at: &usize| columns[at].is_optional && lacks(&error, &columns[at].name);
        let lacking = present.iter().position(is_lacking);
        let Some(lacking) = lacking.filter(|_| present.len() > 1) else {
            return Err(error);
        };
        let column = &columns[present.remove(lacking)].name;
        let message = format!("`{name}` lacks the optional column `{column}`");
        notes.push(Diagnostic::new(messages::EMPTY_CELLS, message).at(whole_file(name)));
    }
}

/// Names each record by its place, as in `pay.csv:2`.
struct RowNames {
    table: String,
    last_line: usize,
    /// How many records of the last line have been named. One line of JSON may hold many.
    on_line: usize,
}

impl RowNames {
    fn new(table: &Table, given: &Rows) -> Self {
        let mut name = table.name().to_owned();
        name.extend(given.part.iter().map(|part| format!("#{part}")));
        name.extend(table.edition.map(|block| format!("({block})")));
        Self {
            table: name,
            last_line: 0,
            on_line: 0,
        }
    }

    fn advance(&mut self, line: usize) {
        let is_same_line = std::mem::replace(&mut self.last_line, line) == line;
        self.on_line = if is_same_line { self.on_line + 1 } else { 1 };
    }

    fn current(&self) -> String {
        let line = self.last_line;
        match self.on_line {
            1 => format!("{}:{line}", self.table),
            count => format!("{}:{line}.{count}", self.table),
        }
    }
}

impl Table {
    /// Whether the template makes a thing of each row.
    pub(crate) fn names_its_rows(&self) -> bool {
        Column::written_in(&self.template).any(|it| Column::parse(it).sort == Some(ColumnSort::Row))
    }
}
