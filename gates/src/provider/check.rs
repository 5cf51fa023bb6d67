//! The laws of a provider.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use acec_reasoner::data::{Provider, Scan, ScannedCell};

/// No table has this column.
const ABSENT: &str = "no-such-column-0";

type Row = Vec<ScannedCell>;

/// A law that a provider breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProviderFault {
    /// It fails on columns that it is said to have.
    Unreachable {
        columns: Vec<String>,
        reason: String,
    },
    /// Two scans give different rows.
    Unstable,
    /// A scan lacks a row that is known, or that the scan of all columns shows.
    Missing {
        columns: Vec<String>,
        row: Vec<String>,
    },
    /// A scan has a row that the scan of all columns does not show. It would become a fact.
    Invented {
        columns: Vec<String>,
        row: Vec<String>,
    },
    /// A row cites line 0.
    NoLine,
    /// A `Cell::Number` holds no number as JSON spells it.
    NoNumber(String),
    /// It does not refuse a column that it lacks.
    NoRefusal,
    /// It refuses a column, and does not say which.
    NamelessRefusal(String),
}

/// Scans a provider several times, and gives every fault that it shows.
///
/// `columns` are those that it should have. `known` are rows that it must give, with the text of a
/// cell for each column, and `""` for an empty one. It may have other rows too.
#[must_use]
pub fn check_provider(
    provider: &dyn Provider,
    columns: &[&str],
    known: &[&[&str]],
) -> Vec<ProviderFault> {
    let mut faults = Vec::from_iter(check_refusal(provider));
    let whole = match scan(provider, columns) {
        Ok(whole) => whole,
        Err(fault) => return [faults, vec![fault]].concat(),
    };
    faults.extend(check_cells(&whole));
    let given: BTreeSet<_> = whole.rows.iter().map(|(_, row)| texts(row)).collect();
    let lacking = known.iter().map(|row| owned(row));
    faults.extend(lacking.filter(|row| !given.contains(row)).map(|row| {
        let columns = owned(columns);
        ProviderFault::Missing { columns, row }
    }));

    let all: Vec<_> = (0..columns.len()).collect();
    match scan(provider, columns) {
        Ok(again) if project(&again, &all) == project(&whole, &all) => {}
        // Nothing can be compared with a scan that does not repeat.
        _ => return [faults, vec![ProviderFault::Unstable]].concat(),
    }
    let alone = all.iter().map(|&column| vec![column]);
    let twice = all.iter().map(|&column| vec![column, column]);
    let reversed = all.iter().rev().copied().collect();
    for selection in alone.chain(twice).chain([reversed]) {
        faults.extend(check_selection(provider, columns, &whole, &selection));
    }
    faults
}

fn check_refusal(provider: &dyn Provider) -> Option<ProviderFault> {
    match Scan::run(provider, &[ABSENT]).map_err(|error| error.to_string()) {
        Ok(_) => Some(ProviderFault::NoRefusal),
        Err(message) if message.contains(ABSENT) => None,
        Err(message) => Some(ProviderFault::NamelessRefusal(message)),
    }
}

fn check_cells(scan: &Scan) -> Vec<ProviderFault> {
    let lacks_line = scan.rows.iter().any(|&(line, _)| line == 0);
    let mut cells = scan.rows.iter().flat_map(|(_, cells)| cells);
    let no_number = cells.find_map(|cell| match cell {
        ScannedCell::Number(text) if !is_json_number(text) => {
            Some(ProviderFault::NoNumber(text.clone()))
        }
        _ => None,
    });
    let faults = [lacks_line.then_some(ProviderFault::NoLine), no_number];
    faults.into_iter().flatten().collect()
}

/// Of any size, so it is skipped over rather than converted.
/// A unit or `%` may follow it.
fn is_json_number(text: &str) -> bool {
    let is_unit = |it: &str| {
        it.len() == 3 && it.bytes().all(|it| it.is_ascii_uppercase())
            || acec_stdlib::units::find(it).is_some()
    };
    let amount = text.split_once(' ').filter(|it| is_unit(it.1));
    let text = (text.strip_suffix('%').or(amount.map(|it| it.0))).unwrap_or(text);
    text.starts_with(|first: char| first == '-' || first.is_ascii_digit())
        && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// A scan of some columns gives just what the scan of all shows in them.
fn check_selection(
    provider: &dyn Provider,
    columns: &[&str],
    whole: &Scan,
    selection: &[usize],
) -> Vec<ProviderFault> {
    let names: Vec<_> = selection.iter().map(|&at| columns[at]).collect();
    let given = match scan(provider, &names) {
        Ok(scan) => project(&scan, &Vec::from_iter(0..names.len())),
        Err(fault) => return vec![fault],
    };
    let wanted = project(whole, selection);
    let first = |of: &BTreeSet<Row>, not| {
        let row = of.difference(not).next()?;
        Some((owned(&names), texts(row)))
    };
    let faults = [
        first(&wanted, &given).map(|(columns, row)| ProviderFault::Missing { columns, row }),
        first(&given, &wanted).map(|(columns, row)| ProviderFault::Invented { columns, row }),
    ];
    faults.into_iter().flatten().collect()
}

fn scan(provider: &dyn Provider, columns: &[&str]) -> Result<Scan, ProviderFault> {
    Scan::run(provider, columns).map_err(|error| ProviderFault::Unreachable {
        columns: owned(columns),
        reason: error.to_string(),
    })
}

/// Order and repeats do not matter, and a row of empty cells states nothing.
fn project(scan: &Scan, selection: &[usize]) -> BTreeSet<Row> {
    let select = |row: &Row| selection.iter().map(|&at| row[at].clone()).collect();
    let rows = scan.rows.iter().map(|(_, row)| select(row));
    rows.filter(|row: &Row| row.iter().any(|cell| *cell != ScannedCell::Empty))
        .collect()
}

fn texts(row: &[ScannedCell]) -> Vec<String> {
    row.iter().map(|cell| cell.text().to_owned()).collect()
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(ToString::to_string).collect()
}

impl Display for ProviderFault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable { columns, reason } => {
                write!(out, "a scan of {columns:?} fails: {reason}")
            }
            Self::Unstable => write!(out, "two scans differ"),
            Self::Missing { columns, row } => write!(out, "a scan of {columns:?} lacks {row:?}"),
            Self::Invented { columns, row } => write!(out, "a scan of {columns:?} invents {row:?}"),
            Self::NoLine => write!(out, "a row has line 0, and lines start at 1"),
            Self::NoNumber(text) => write!(out, "{text:?} is given as a number"),
            Self::NoRefusal => write!(out, "a column that it lacks is not refused"),
            Self::NamelessRefusal(message) => {
                write!(out, "a refusal does not name its column: {message}")
            }
        }
    }
}

impl std::error::Error for ProviderFault {}
