//! A template is stated for each member of a list, and so makes an unnamed thing for each.

use acec_drs::Diagnostic;
use acec_stdlib::messages;
use rustc_hash::FxHashSet;

use super::cells::Spelling;
use super::roles::Roles;
use super::rows::Rows;
use super::template::Slots;

/// Warns if an array gives one record the same row twice, since a sum would count it once.
pub(super) fn repeated_element(rows: &Rows) -> Option<Diagnostic> {
    let cells = |row| Vec::from_iter((0..rows.columns().len()).map(|it| rows.cell(row, it).text()));
    let mut seen = FxHashSet::default();
    let row = rows.continuations.iter().copied().find(|&row| {
        if !rows.continues_record(row - 1) {
            seen = FxHashSet::from_iter([cells(row - 1)]);
        }
        !seen.insert(cells(row))
    })?;
    let message = "an array of this record repeats an element, which counts once, since `{{this row}}` is the whole record";
    let help = "to make a thing of each element, read the array as the table, or name each by a field of its own";
    let warning = Diagnostic::new(messages::CELL_READING, message).at(rows.quote(row, None));
    Some(warning.help(help))
}

/// Warns if a list repeats a number that is said of an unnamed thing, since a sum would too.
pub(super) fn repeated_number(rows: &Rows, slots: &Slots, roles: &Roles) -> Option<Diagnostic> {
    let is_list = |column: &usize| slots.declared[*column].list.is_some();
    let of_unnamed = slots
        .slots
        .iter()
        .filter(|it| roles.of_unnamed.contains(&it.cell));
    let singles = Vec::from_iter(
        of_unnamed
            .filter_map(|it| it.typed_column())
            .filter(|it| !is_list(it)),
    );
    let mut lists = (0..slots.columns.len()).filter(is_list);
    let (row, list, number) = lists.find_map(|list| {
        (1..rows.len()).find_map(|row| {
            let is_same = |column| rows.cell(row - 1, column) == rows.cell(row, column);
            let is_repeated = |&&column: &&usize| {
                is_same(column)
                    && matches!(Spelling::of(rows.cell(row, column)), Spelling::Numeral(_))
            };
            (rows.lines[row - 1] == rows.lines[row] && !is_same(list)).then_some(())?;
            Some((row, list, *singles.iter().find(is_repeated)?))
        })
    })?;
    let message = format!(
        "each member of the list `{}` makes a thing of its own, so a sum counts this `{}` again for each",
        slots.columns[list], slots.columns[number]
    );
    let warning = Diagnostic::new(messages::CELL_READING, message).at(rows.locate(row, number));
    Some(warning.help("if the row is one thing, call it `{{this row}}` in the template"))
}
