//! What a column's heading and cells show.

use acec_stdlib::units;
use rustc_hash::FxHashSet;

/// A cell with more words is prose, and no name.
const MAX_WORDS_OF_NAME: usize = 5;

const PERCENT_WORDS: [&str; 3] = ["percent", "percentage", "pct"];
const SCALE_WORDS: [&str; 7] = [
    "000",
    "000s",
    "thousands",
    "millions",
    "billions",
    "bn",
    "bps",
];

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
    /// What the heading says of bare numbers that no template can, such as `$000`.
    scale: Option<String>,
    /// Whether the heading says that its numbers are percentages.
    says_percent: bool,
    /// Whether no number is over 1.
    has_only_fractions: bool,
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
    /// Whole numbers that are written as floats, such as `1001.0`.
    WholeFloats,
    /// Such as `20` under `VAT (%)`.
    Percentages,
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
            let has_word =
                |among: &[&str]| words_of(&heading).iter().any(|it| among.contains(&&**it));
            let says_percent = has_header && (heading.contains('%') || has_word(&PERCENT_WORDS));
            let scale = match bracketed {
                Some((_, inside)) if unit.is_none() && !says_percent => {
                    Some(inside.trim().to_owned())
                }
                _ => has_word(&SCALE_WORDS).then(|| heading.clone()),
            };
            Self {
                scale: scale.filter(|_| has_header),
                says_percent,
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

    /// Takes in each cell, with the number of its record.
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
        // A date has dashes inside it.
        let is_bare = |it: &str| {
            !it.trim_matches('-').contains('-')
                && it.contains(|c: char| c.is_ascii_digit())
                && it
                    .chars()
                    .all(|c| c.is_ascii_digit() || ".,-+() ".contains(c))
        };
        let is_percentage = |it: &str| is_bare(it.trim_end_matches('%'));
        self.has_only_fractions = all(&|it| {
            it.replace(',', ".")
                .parse()
                .is_ok_and(|it: f64| it.abs() <= 1.0)
        });
        self.holds = match () {
            () if self.says_percent && all(&is_percentage) && any(&is_bare) => Holds::Percentages,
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
            () if all(&|it| is_digits(it.strip_suffix(".0").unwrap_or(it))) => Holds::WholeFloats,
            () if all(&|it| it.starts_with(char::is_alphabetic)) => Holds::Names,
            () => Holds::Values,
        };
        if self.holds == Holds::Percentages {
            self.unit = None;
        } else if !all(&is_bare) {
            // A cell such as `n/a` keeps the template from carrying what the heading says.
            let is_lost = self.unit.take().is_some() || self.says_percent;
            self.scale = self
                .scale
                .take()
                .or_else(|| is_lost.then(|| self.name.clone()));
        }
        let is_number = |it: &str| is_bare(it.trim_matches(['$', '€', '£']));
        if !any(&is_number) || !any(&is_bare) && self.scale.as_ref() == Some(&self.name) {
            self.scale = None;
        }
    }

    /// What the template may get wrong about the size of its numbers.
    pub fn remark(&self) -> Option<String> {
        let name = &self.name;
        if self.holds == Holds::Percentages && self.has_only_fractions {
            return Some(format!(
                "`{name}` is read so that 0.2 is 0.2%. If it is 20%, remove `as percentage`"
            ));
        }
        let scale = self.scale.as_ref()?;
        Some(format!(
            "`{name}` is read as its cells stand, with no regard to `{scale}`. If that is a scale or a unit, apply it in a rule"
        ))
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
