//! What a column's heading and cells show.

use acec_stdlib::units;
use rustc_hash::FxHashSet;

/// A cell with more words is prose, and no name.
const MAX_WORDS_OF_NAME: usize = 5;

#[derive(Default)]
pub(super) struct Column {
    /// What names it between braces: its heading, or else its position.
    pub name: String,
    /// Counted from 1.
    pub position: usize,
    /// The words of its heading, in lower case.
    pub words: Vec<String>,
    /// The unit that the heading gives in brackets, if the cells are bare numbers.
    pub unit: Option<String>,
    pub holds: Holds,
    /// Whether each row has a value here, and no two have the same.
    pub is_key: bool,
    /// Whether some row has several values here, as an array of JSON gives.
    pub is_several: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Holds {
    #[default]
    Values,
    Names,
    /// Whole numbers with no sign and no separator.
    Integers,
    /// Such as `007`, beside which `123` is no number either.
    Codes,
    YesOrNo,
    Lists,
    Prose,
}

impl Column {
    /// A first row of which half is numbers or dates is no header.
    pub fn named(headings: &[String]) -> Vec<Self> {
        let is_value =
            |it: &&String| it.starts_with(|c: char| c.is_ascii_digit() || "$€£-".contains(c));
        let has_header = 2 * headings.iter().filter(is_value).count() < headings.len();
        let column = |(position, heading): (usize, &String)| {
            let heading = heading.split_whitespace().collect::<Vec<_>>().join(" ");
            let is_repeated = headings.iter().filter(|it| it.trim() == heading).count() > 1;
            let is_usable =
                has_header && !is_repeated && !heading.is_empty() && !heading.contains(['{', '}']);
            let bracketed = heading
                .strip_suffix([')', ']'])
                .and_then(|it| it.rsplit_once(['(', '[']));
            let (words, unit) =
                bracketed.map_or((&*heading, None), |it| (it.0, unit_of(it.1.trim())));
            Self {
                words: if has_header {
                    words_of(words)
                } else {
                    Vec::new()
                },
                unit,
                name: if is_usable {
                    heading
                } else {
                    position.to_string()
                },
                position,
                ..Self::default()
            }
        };
        // A spreadsheet may have cells to the right of its table.
        let last = headings
            .iter()
            .rposition(|it| !it.trim().is_empty())
            .map_or(0, |it| it + 1);
        (1..).zip(&headings[..last]).map(column).collect()
    }

    /// Takes in each cell, with its line.
    pub fn survey<'a>(&mut self, cells: impl Iterator<Item = (usize, &'a str)>) {
        let mut cells = Vec::from_iter(cells);
        cells.dedup();
        self.is_several = cells.windows(2).any(|it| it[0].0 == it[1].0);
        let distinct =
            FxHashSet::from_iter(cells.iter().map(|it| it.1).filter(|it| !it.is_empty()));
        self.is_key = distinct.len() == cells.len();
        let all = |test: &dyn Fn(&str) -> bool| {
            !distinct.is_empty() && distinct.iter().all(|it| test(it))
        };
        let any = |test: &dyn Fn(&str) -> bool| distinct.iter().any(|it| test(it));
        let is_among =
            |text: &str, words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(text));
        let is_digits = |it: &str| it.bytes().all(|it| it.is_ascii_digit());
        let is_flag = matches!(self.words.first().map(String::as_str), Some("is" | "has"));
        self.holds = match () {
            () if all(&|it| is_among(it, &["yes", "no", "y", "n", "true", "false"])) => {
                Holds::YesOrNo
            }
            () if is_flag && all(&|it| matches!(it, "0" | "1")) => Holds::YesOrNo,
            () if any(&|it| {
                it.split([';', '|'])
                    .any(|it| it.split_whitespace().count() > MAX_WORDS_OF_NAME)
            }) =>
            {
                Holds::Prose
            }
            () if any(&|it| it.contains([';', '|'])) => Holds::Lists,
            () if any(&|it| it.len() > 1 && it.starts_with('0') && is_digits(it)) => Holds::Codes,
            () if all(&is_digits) => Holds::Integers,
            () if all(&|it| it.starts_with(char::is_alphabetic)) => Holds::Names,
            () => Holds::Values,
        };
        if !all(&|it| it.chars().all(|c| c.is_ascii_digit() || ".,- ".contains(c))) {
            self.unit = None;
        }
    }
}

fn unit_of(text: &str) -> Option<String> {
    let unit = match text {
        "$" => "USD",
        "€" => "EUR",
        "£" => "GBP",
        other => other,
    };
    let is_currency = unit.len() == 3 && unit.bytes().all(|it| it.is_ascii_uppercase());
    (is_currency || units::find(unit).is_some()).then(|| unit.to_owned())
}

/// `startDate`, `start_date` and `Start Date` have the same words.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(text.chars()).zip(text.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphanumeric() {
            letter
        } else {
            ' '
        });
    }
    spaced
        .to_lowercase()
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}
