//! Finding the template's columns in a table that a person laid out.

use acec_drs::{Diagnostic, Location};
use acec_stdlib::messages;

use super::rows::malformed;
use crate::diagnostics::{Error, Status, whole_file};
use crate::reading::decode::normalise;

/// How many rows may stand above the header.
pub(super) const HEADER_DEPTH: usize = 50;
/// A greater number, such as `{{2031}}`, is the name of a column.
const LAST_POSITION: usize = 999;

/// Where a template's columns are.
pub(super) struct Layout {
    /// The index of the header among the rows, unless there is none.
    pub header: Option<usize>,
    /// The position of each column in a row.
    pub positions: Vec<usize>,
    /// Whether all columns are wanted, with their headings.
    is_whole: bool,
    /// Tells of the rows above the header, which are left out.
    pub skipped: Option<Diagnostic>,
}

impl Layout {
    /// Finds the header among the first rows of a table. `locate` shows a row.
    pub fn find(
        columns: &[String],
        rows: &[Vec<String>],
        locate: impl Fn(usize) -> Location,
    ) -> Result<Self, Error> {
        if columns.is_empty() {
            return Ok(Self::whole(rows));
        }
        if let Some(positions) = columns.iter().map(|column| position(column)).collect() {
            return Ok(Self {
                header: None,
                positions,
                is_whole: false,
                skipped: None,
            });
        }
        let found = |row: &[String]| {
            let is_found = |column: &&String| !matching(column, row).is_empty();
            columns.iter().filter(is_found).count()
        };
        let filled = |row: &[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
        let best = rows.iter().map(|row| found(row)).max().unwrap_or(0);
        let mut candidates = (0..rows.len()).filter(|&index| found(&rows[index]) == best);
        // A title is one cell, and may be the very name of a column.
        let header = candidates.clone().find(|&index| filled(&rows[index]) > 1);
        let header = header.or_else(|| candidates.next()).unwrap_or(0);
        let names = rows.get(header).map_or(&[][..], Vec::as_slice);
        let positions = positions_in(columns, names, || locate(header))?;
        Ok(Self {
            header: Some(header),
            skipped: rows_above(rows, header, &positions, locate),
            positions,
            is_whole: false,
        })
    }

    /// Every column. A title above the header has one cell, or fewer than the header.
    fn whole(rows: &[Vec<String>]) -> Self {
        let is_filled = |cell: &String| !cell.trim().is_empty();
        let filled = |row: &usize| rows[*row].iter().filter(|it| is_filled(it)).count();
        let first = (0..rows.len()).find(|it| filled(it) > 1);
        let is_title = |row: &usize| {
            let next = (row + 1..rows.len()).find(|it| filled(it) > 0);
            let has_digit = |it: &String| it.contains(|it: char| it.is_ascii_digit());
            next.is_some_and(|it| filled(&it) > filled(row) && !rows[it].iter().any(has_digit))
        };
        let header =
            first.and_then(|first| (first..rows.len()).find(|it| filled(it) > 1 && !is_title(it)));
        let ends = rows.iter().skip(header.unwrap_or(0));
        let width = ends.filter_map(|it| it.iter().rposition(is_filled)).max();
        let named = header.map_or(0, |it| rows[it].len());
        Self {
            header,
            positions: Vec::from_iter(0..width.map_or(0, |it| it + 1).min(named)),
            is_whole: true,
            skipped: None,
        }
    }

    pub fn first_row(&self) -> usize {
        (self.header).map_or(0, |header| header + usize::from(!self.is_whole))
    }
}

/// A note on the titles above a header, or a warning if a row there could be one of the table's.
fn rows_above(
    rows: &[Vec<String>],
    header: usize,
    positions: &[usize],
    locate: impl Fn(usize) -> Location,
) -> Option<Diagnostic> {
    let filled = |row: usize| rows[row].iter().filter(|it| !it.trim().is_empty()).count();
    let above = Vec::from_iter((0..header).filter(|&row| filled(row) > 0));
    let has = |row: usize, at: usize| rows[row].get(at).is_some_and(|it| !it.trim().is_empty());
    let is_like_data = |&&row: &&usize| {
        let named = Vec::from_iter((0..rows[header].len()).filter(|&at| has(header, at)));
        let in_columns = named.iter().filter(|&&at| has(row, at)).count();
        // The upper row of a header of two may repeat a heading.
        let is_heading = |&at: &usize| rows[row].get(at) == rows[header].get(at);
        in_columns >= named.len().min(2)
            && (2 * in_columns > named.len() || positions.iter().all(|&at| has(row, at)))
            && positions.iter().any(|&at| has(row, at))
            && !named.iter().any(is_heading)
    };
    let left_out = match above.len() {
        0 => return None,
        1 => "1 row above the header was left out".to_owned(),
        count => format!("{count} rows above the header were left out"),
    };
    Some(match above.iter().find(is_like_data) {
        Some(&row) => {
            let message = format!("{left_out}, and this one looks like data");
            let warning = Diagnostic::new(messages::DATA_ABOVE_HEADER, message).at(locate(row));
            (warning.label(locate(header), "the header"))
                .help("move the header above every row of data, as it was before any sorting")
        }
        None => Diagnostic::new(messages::TITLE_ROWS, left_out)
            .at(whole_file(locate(header).source.name())),
    })
}

/// The position of each column among these names.
pub(super) fn positions_in(
    columns: &[String],
    names: &[String],
    locate: impl Fn() -> Location,
) -> Result<Vec<usize>, Error> {
    let find = |column: &String| match matching(column, names)[..] {
        [only] => Ok(only),
        [] => position(column)
            .filter(|&position| position < names.len())
            .ok_or_else(|| no_column(column, names, locate())),
        [first, second, ..] => {
            let (first, second) = (first + 1, second + 1);
            let message = format!("columns {first} and {second} are both named `{column}`");
            Err(malformed(locate(), message, Some("rename one of them")))
        }
    };
    columns.iter().map(find).collect()
}

/// `{{1}}` is the first column.
pub(super) fn position(column: &str) -> Option<usize> {
    let number: usize = column.parse().ok()?;
    (1..=LAST_POSITION).contains(&number).then(|| number - 1)
}

/// The names that are spelt as the column is, or else those that differ in case and spacing alone.
pub(super) fn matching(column: &str, names: &[impl AsRef<str>]) -> Vec<usize> {
    let those = |is_match: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len())
            .filter(|&index| is_match(names[index].as_ref()))
            .collect()
    };
    let exact = those(&|name| name.trim() == column);
    if exact.is_empty() {
        let column = folded(column);
        return those(&|name| folded(name) == column);
    }
    exact
}

fn folded(name: &str) -> String {
    let is_kept = |c: &char| !c.is_whitespace() && !matches!(c, '_' | '-' | '"');
    normalise(name)
        .chars()
        .filter(is_kept)
        .flat_map(char::to_lowercase)
        .collect()
}

pub(super) fn no_column(column: &str, names: &[impl AsRef<str>], location: Location) -> Error {
    let message = format!("`{}` has no column `{column}`", location.source.name());
    let names = names
        .iter()
        .map(|name| name.as_ref().trim())
        .filter(|name| !name.is_empty());
    let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
    let help = if column.contains(" as ") && !names.is_empty() {
        let sorts = "`id`, `yes/no`, `number`, `date`, `list` or `optional`";
        format!(
            "its columns are {}; after `as` may come {sorts}",
            names.join(", ")
        )
    } else if names.is_empty() {
        "it is empty, and has no header either".to_owned()
    } else {
        let names = names.join(", ");
        format!("its columns are {names}; with no header, use `{{{{1}}}}`, `{{{{2}}}}` and so on")
    };
    let problem = Diagnostic::new(messages::NO_COLUMN, message)
        .at(location)
        .help(help);
    Error::single(Status::Usage, problem)
}

/// Whether the error is that of [`no_column`] for this column.
pub(super) fn lacks(error: &Error, column: &str) -> bool {
    error.diagnostics().iter().any(|it| {
        it.0.entry == messages::NO_COLUMN && it.message().ends_with(&format!(" `{column}`"))
    })
}

/// Whether a row's first filled cell marks it as the sum of other rows.
pub(super) fn is_total(label: &str) -> bool {
    let label = label.trim().trim_end_matches(':');
    let labels = ["total", "totals", "subtotal", "grand total", "sum"];
    labels.iter().any(|total| label.eq_ignore_ascii_case(total))
}

pub(super) fn total_row(location: Location) -> Diagnostic {
    Diagnostic::new(
        messages::TOTAL_ROW,
        "this row looks like a total, and was read as data",
    )
    .at(location)
    .help("remove the row if it only adds up the others")
}
