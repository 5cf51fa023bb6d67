//! Cells that are read without trouble, and state something else than their row means.

use acec_drs::{CellKind, Diagnostic};
use acec_stdlib::messages::{DROPPED_RULE, MISREAD_SPELLING, Message, NO_THING, SAME_ID};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Spelling;
use super::columns::Skipped;
use super::number::{currency_of, is_digits};
use super::roles::Roles;
use super::rows::{Cell, Rows};
use super::template::{Piece, Slot, Slots};

/// What people and programs write where there is no value.
const NOTHING: [&str; 20] = [
    "-",
    "--",
    "---",
    "–",
    "—",
    "?",
    "n/a",
    "n.a.",
    "#n/a",
    "na",
    "nan",
    "nil",
    "none",
    "null",
    "(none)",
    "(blank)",
    "\\n",
    "tbd",
    "tbc",
    "not applicable",
];
/// Words that may be the value of an attribute, and are never a thing.
const ANSWERS: [&str; 7] = ["yes", "no", "true", "false", "unknown", "missing", "nobody"];
const LONGEST_WORD: usize = "not applicable".len();
/// What follows a comma inside one name.
const SUFFIXES: [&str; 8] = ["inc", "ltd", "llc", "plc", "gmbh", "co", "jr", "sr"];
/// The words of a header which show that its numbers are labels.
const ID_WORDS: [&str; 8] = [
    "id", "code", "version", "clause", "section", "ref", "key", "release",
];

/// The warnings about a table's cells, at most one of each kind for a column.
pub(super) fn warnings(rows: &Rows, slots: &Slots, roles: &Roles) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (at, name) in slots.columns.iter().enumerate() {
        let column = Column { rows, at, name };
        let fills = |cells: &[acec_drs::Cell], test: &dyn Fn(&Slot) -> bool| {
            let mut own = slots
                .slots
                .iter()
                .filter(|it| it.columns().any(|it| it == at));
            own.any(|it| cells.contains(&it.cell) && test(it))
        };
        let is_declared = slots.declared[at].sort.is_some();
        let is_name = |slot: &Slot| slot.cell.kind == CellKind::Value && !is_declared;
        let is_typed = |slot: &Slot| is_name(slot) && slot.typed_column().is_some();
        let is_thing = fills(&roles.things, &is_name);
        if is_thing || fills(&roles.values, &is_name) {
            found.extend(column.no_things(is_thing, slots.declared[at].list.is_some()));
        }
        if fills(&roles.things, &is_typed) || column.has_ids() && fills(&roles.values, &is_typed) {
            found.extend(
                column
                    .equal_numbers()
                    .or_else(|| column.misordered_versions()),
            );
        }
        let mut words = slots.slots.iter().filter(|it| {
            it.cell.kind == CellKind::Value
                && it.pieces.len() > 1
                && it.columns().any(|it| it == at)
        });
        if !is_declared && words.clone().next().is_some() {
            found.extend(column.whole_floats());
        }
        found.extend(words.find_map(|it| column.signed_name(it)));
        if fills(&roles.conditions, &|_| true) {
            found.extend(column.dropped_rule());
        }
    }
    let names = slots
        .slots
        .iter()
        .filter(|it| it.cell.kind == CellKind::Value);
    found.extend(names.filter_map(|it| joined_alike(rows, it)));
    found.extend(super::declared_repeats::repeated_number(rows, slots, roles));
    found
}

struct Column<'a> {
    rows: &'a Rows,
    at: usize,
    name: &'a str,
}

impl Column<'_> {
    fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.rows.len()).map(|row| (row, self.rows.cell(row, self.at).text()))
    }

    /// The first row of each text that is not skipped, and perhaps some later ones.
    fn distinct(&self, skipped: Skipped) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.rows.cells.distinct(self.at, skipped);
        cells.map(|it| (it.row, it.cell().text()))
    }

    fn about(&self, entry: &'static Message, row: usize, problem: &str) -> Diagnostic {
        let (text, name) = (self.rows.cell(row, self.at).text(), self.name);
        Diagnostic::new(entry, format!("`{text}` in column `{name}` {problem}"))
            .at(self.rows.locate(row, self.at))
    }

    fn has_ids(&self) -> bool {
        (self.name.split(|it: char| !it.is_alphabetic())).any(|it| is_among(it, &ID_WORDS))
    }

    /// The first cell that stands for no thing, and the first that stands for several.
    fn no_things(&self, is_thing: bool, is_split: bool) -> Vec<Diagnostic> {
        let (mut nothing, mut lists) = (None, Vec::new());
        for (row, text) in self.distinct(Skipped::PLAIN) {
            // Identifiers, numbers and dates end in a digit, and most cells are such.
            let is_word =
                text.len() <= LONGEST_WORD && !text.ends_with(|it: char| it.is_ascii_digit());
            if is_word && nothing.is_none() && self.is_nothing(text, is_thing) {
                nothing = Some(row);
            }
            if has_separator(text) {
                lists.push((row, text));
            }
        }
        let nothing = nothing.map(|row| {
            let help = match is_among(self.rows.cell(row, self.at).text(), &ANSWERS[..4]) {
                true => format!(
                    "test the cell in the template: `If \"{{{{{}}}}}\" is \"yes\" then …`",
                    self.name
                ),
                false => "leave the cell empty if it stands for nothing".to_owned(),
            };
            self.about(NO_THING, row, "was read as the name of a thing")
                .help(help)
        });
        let list = self.first_list(&lists).filter(|_| !is_split).map(|row| {
            self.about(NO_THING, row, "was read as one name, and not as a list")
                .help(format!(
                    "if it is one, write `{{{{{} as list}}}}` in the template",
                    self.name
                ))
        });
        nothing.into_iter().chain(list).collect()
    }

    fn is_nothing(&self, text: &str, is_thing: bool) -> bool {
        // `NA` and `NO` are also codes of countries, and `Nan` is a name.
        let is_code = |it: &str| it.len() == 2 && it.bytes().all(|it| it.is_ascii_uppercase());
        let stands_among_codes = || {
            let mut others = self.texts().take(100);
            is_code(text) && others.any(|(_, it)| is_code(it) && !["NA", "NO"].contains(&it))
        };
        (is_among(text, &NOTHING) || is_thing && is_among(text, &ANSWERS))
            && text != "Nan"
            && !stands_among_codes()
    }

    /// The first of the cells with a separator that is no name such as `Lee, Ann` or `Acme, Inc.`
    fn first_list(&self, cells: &[(usize, &str)]) -> Option<usize> {
        if cells.is_empty() {
            return None;
        }
        let mut filled = self.distinct(Skipped::NONE).filter(|it| !it.1.is_empty());
        let commas = |text: &str| text.matches(',').count();
        let is_format = filled.all(|it| has_separator(it.1))
            && cells.iter().all(|it| commas(it.1) == commas(cells[0].1));
        let alone: FxHashSet<&str> = self.texts().map(|it| it.1).take(10_000).collect();
        let is_list = |text: &str| {
            let members = Vec::from_iter(text.split([',', ';', '|', '\n']).map(str::trim));
            let is_one_word = |it: &&str| !it.contains(' ');
            let is_short = |it: &&str| !it.is_empty() && it.split(' ').count() <= 3;
            let has_suffix = members
                .iter()
                .any(|it| is_among(it.trim_end_matches('.'), &SUFFIXES));
            let is_plain = text.contains([';', '|'])
                || members.iter().any(|it| alone.contains(it))
                || members.iter().all(is_one_word) && (!is_format || !text.contains(", "));
            is_plain
                && members.iter().all(is_short)
                && !has_suffix
                && matches!(Spelling::of(Cell::Text(text)), Spelling::Name(_))
        };
        cells.iter().find(|it| is_list(it.1)).map(|it| it.0)
    }

    /// `1001.0` as part of a name. A program saves ids so once it has held them as floats.
    fn whole_floats(&self) -> Option<Diagnostic> {
        let decimals = self.distinct(Skipped::IDENTIFIERS);
        let mut decimals =
            decimals.filter_map(|(row, text)| Some((row, without_last_zeros(text)?)));
        let (row, whole) = decimals.next().filter(|it| is_digits(it.1))?;
        // `1.0` beside `1.1` is a version.
        decimals.all(|it| is_digits(it.1)).then(|| {
            let problem = format!("is part of a name, which differs from the one with `{whole}`");
            let name = self.name;
            let help = format!("write `{{{{{name} as number}}}}` for `{whole}`, or `{{{{{name} as id}}}}` to keep the text");
            self.about(MISREAD_SPELLING, row, &problem).help(help)
        })
    }

    /// `{{rate}}%` or `${{price}}`, which look like values.
    fn signed_name(&self, slot: &Slot) -> Option<Diagnostic> {
        let ([Piece::Fixed(sign), Piece::Column(_)] | [Piece::Column(_), Piece::Fixed(sign)]) =
            &slot.pieces[..]
        else {
            return None;
        };
        let name = self.name;
        let better = match sign.as_str() {
            "%" => format!("{{{{{name} as percentage}}}}"),
            sign => format!("{{{{{name}}}}} {}", currency_of(sign)?),
        };
        let mut cells = self.distinct(Skipped::IDENTIFIERS);
        let (row, _) =
            cells.find(|it| matches!(Spelling::of(Cell::Text(it.1)), Spelling::Numeral(_)))?;
        let problem = format!("makes a name with `{sign}`, and no number");
        let help = format!("write `{better}` in the template");
        Some(self.about(MISREAD_SPELLING, row, &problem).help(help))
    }

    /// `1.10` beside `1.1`.
    fn equal_numbers(&self) -> Option<Diagnostic> {
        let mut padded = FxHashMap::default();
        for (row, text) in self
            .distinct(Skipped::IDENTIFIERS)
            .filter(|it| it.1.ends_with('0'))
        {
            if let Some(short) = without_last_zeros(text) {
                padded.entry(short).or_insert((row, text));
            }
        }
        if padded.is_empty() {
            return None;
        }
        self.distinct(Skipped::NONE).find_map(|(other, text)| {
            let &(row, long) = padded.get(without_last_zeros(text).unwrap_or(text))?;
            // `1.000` may be a thousand.
            let has_thousands = long.split_once('.').is_some_and(|it| it.1.len() == 3);
            (long != text && !has_thousands).then(|| {
                let problem = format!("is the same number as `{text}`, so the two are one thing");
                let help = format!(
                    "if they are labels, write `{{{{{} as id}}}}` in the template",
                    self.name
                );
                (self.about(SAME_ID, row, &problem).help(help))
                    .label(self.rows.locate(other, self.at), "the same number")
            })
        })
    }

    /// The version `1.10` beside `1.9`, which as a number is the smaller.
    fn misordered_versions(&self) -> Option<Diagnostic> {
        let mut words = self.name.split(|it: char| !it.is_alphabetic());
        words.find(|it| {
            is_among(
                it,
                &[
                    "version", "ver", "release", "revision", "rev", "build", "firmware",
                ],
            )
        })?;
        let versions = || {
            self.texts().filter_map(|(row, text)| {
                let (major, minor) = text.split_once('.')?;
                (is_digits(major) && is_digits(minor)).then_some((row, text, major, minor))
            })
        };
        let mut highest = FxHashMap::default();
        for (row, text, major, minor) in versions().filter(|it| it.3.len() == 1) {
            let known = highest.entry(major).or_insert((minor, row, text));
            *known = (minor, row, text).max(*known);
        }
        versions().find_map(|(row, _, major, minor)| {
            let &(short, other, text) = highest.get(major)?;
            (minor < short && minor.len() > 1 && !minor.starts_with('0')).then(|| {
                let problem = format!("was read as a number, and so is less than `{text}`");
                let help = "give the parts of a version columns of their own, and compare those";
                (self.about(MISREAD_SPELLING, row, &problem).help(help))
                    .label(self.rows.locate(other, self.at), "an earlier version")
            })
        })
    }

    fn dropped_rule(&self) -> Option<Diagnostic> {
        let (row, _) = self.texts().find(|it| it.1.is_empty())?;
        let message = format!(
            "column `{}` is empty here, so the rule whose condition uses it is left out for this row",
            self.name
        );
        let help =
            "fill the cell, or give such rows a table of their own and a template without it";
        let location = self.rows.locate(row, self.at);
        Some(
            Diagnostic::new(DROPPED_RULE, message)
                .at(location)
                .help(help),
        )
    }
}

/// Whether a cell is what people write where there is no value.
pub(super) fn is_nothing(text: &str) -> bool {
    is_among(text, &NOTHING)
}

fn has_separator(text: &str) -> bool {
    text.bytes()
        .any(|it| matches!(it, b',' | b';' | b'|' | b'\n'))
        && text.contains(char::is_alphabetic)
}

fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// A decimal without the zeros that end it. `None` for any other text.
fn without_last_zeros(text: &str) -> Option<&str> {
    let (whole, fraction) = text.split_once('.')?;
    (is_digits(whole) && is_digits(fraction))
        .then(|| text.trim_end_matches('0').trim_end_matches('.'))
}

/// Two rows with different cells, which a word such as `{{a}}-{{b}}` joins to one name.
fn joined_alike(rows: &Rows, slot: &Slot) -> Option<Diagnostic> {
    let columns = Vec::from_iter(slot.columns());
    let parts = |row| {
        columns
            .iter()
            .map(move |&column| rows.cell(row, column).text())
    };
    let texts = |column| (0..rows.len()).map(move |row| rows.cell(row, column).text());
    // A name splits in one way only if the end of each cell but the last can be told.
    let is_open = |pair: &[Piece]| match pair {
        [Piece::Column(column), Piece::Fixed(mark)] => {
            Some(column) != columns.last() && texts(*column).any(|it| it.contains(mark.as_str()))
        }
        [Piece::Column(column), Piece::Column(_)] => {
            let length = texts(*column).next().map(str::len);
            texts(*column).any(|it| Some(it.len()) != length)
        }
        _ => false,
    };
    if !slot.pieces.windows(2).any(is_open) {
        return None;
    }
    let mut first_rows = FxHashMap::<String, usize>::default();
    (0..rows.len())
        .filter(|&row| parts(row).all(|it| !it.is_empty()))
        .find_map(|row| {
            let name = || {
                String::from_iter(slot.pieces.iter().map(|piece| match piece {
                    Piece::Fixed(text) => text.as_str(),
                    Piece::Column(column) => rows.cell(row, *column).text(),
                }))
            };
            let first = *first_rows.entry(name()).or_insert(row);
            parts(first).ne(parts(row)).then(|| {
                let (pattern, name) = (&slot.cell.pattern, name());
                let message = format!(
                    "`{pattern}` gives `{name}` for two rows that differ, so they are one thing"
                );
                Diagnostic::new(SAME_ID, message)
                    .at(rows.quote(row, None))
                    .label(rows.quote(first, None), "the same name")
                    .help("put a mark between the parts that no cell holds, such as `-` or `--`")
            })
        })
}
