//! Answers as a test file writes them.

use std::collections::BTreeSet;

use acec_reasoner::{Answer, KnowledgeBase, Verdict};

use super::suite::Scanner;

const NO_ROW: [&str; 5] = ["nobody", "nothing", "none", "nowhere", "no one"];
const AT_LEAST: &str = "At least ";
const UNDETERMINED: &str = " Undetermined: ";
const UNNAMED: [&str; 3] = ["something", "somebody", "someone"];

type Row = Vec<Option<String>>;

/// How an answer differs from the expected one.
pub struct Mismatch {
    /// The expected rows that it lacks.
    pub missing: Vec<Row>,
    /// The rows that were not expected.
    pub extra: Vec<Row>,
}

pub fn mismatch(expected: &str, answer: &Answer, knowledge: &KnowledgeBase) -> Option<Mismatch> {
    let expected = expected.strip_suffix('.').unwrap_or(expected);
    if let Some((certain, doubted)) = expected.split_once(UNDETERMINED) {
        let found = answer.undetermined();
        let is_met = rows(doubted, found, knowledge) == found.iter().cloned().collect();
        let (missing, extra) = (Vec::new(), Vec::new());
        return mismatch(certain, answer, knowledge)
            .or((!is_met).then_some(Mismatch { missing, extra }));
    }
    let (mut missing, mut extra) = (Vec::new(), Vec::new());
    let is_met = match (answer.verdict(), answer.count()) {
        (Some(verdict), _) => verdict_words(verdict).eq_ignore_ascii_case(expected),
        (_, Some(count)) => {
            let bare = expected
                .strip_prefix(AT_LEAST)
                .or(expected.strip_prefix("at least "));
            let expected = bare.filter(|_| answer.is_lower_bound()).unwrap_or(expected);
            expected.parse() == Ok(count) || (count == 0 && is_one_of(expected, &NO_ROW))
        }
        (None, None) => {
            let found = answer.values().unwrap_or_default();
            let wanted = rows(expected, found, knowledge);
            let present = BTreeSet::from_iter(found.iter().cloned());
            missing.extend(wanted.difference(&present).cloned());
            extra.extend(present.difference(&wanted).cloned());
            wanted == present
        }
    };
    (!is_met).then_some(Mismatch { missing, extra })
}

/// An answer as a test file would give it.
pub fn written_answer(answer: &Answer) -> String {
    match (answer.verdict(), answer.count()) {
        (Some(verdict), _) => format!("{}.", verdict_words(verdict)),
        (_, Some(count)) if answer.is_lower_bound() => format!("{AT_LEAST}{count}."),
        (_, Some(count)) => format!("{count}."),
        (None, None) if !answer.undetermined().is_empty() => {
            let certain = written(answer.values().unwrap_or_default());
            format!("{certain}{UNDETERMINED}{}", written(answer.undetermined()))
        }
        (None, None) => written(answer.values().unwrap_or_default()),
    }
}

fn verdict_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Yes => "Yes",
        Verdict::No => "No",
        Verdict::Contradictory => "Contradictory",
        Verdict::Undetermined => "Undetermined",
        _ => "Not provable",
    }
}

pub fn written<'a>(rows: impl IntoIterator<Item = &'a Row>) -> String {
    let row = |row: &Row| {
        let cells = Vec::from_iter(row.iter().map(|it| it.as_deref().unwrap_or(UNNAMED[0])));
        match cells[..] {
            [only] => only.to_owned(),
            _ => format!("({})", cells.join(", ")),
        }
    };
    match Vec::from_iter(rows.into_iter().map(row)) {
        rows if rows.is_empty() => "None.".to_owned(),
        rows => format!("{}.", rows.join(", ")),
    }
}

fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// "Ann and Bob" is one row if the answer has that group, and otherwise two.
fn rows(text: &str, found: &[Row], knowledge: &KnowledgeBase) -> BTreeSet<Row> {
    if is_one_of(text, &NO_ROW) {
        return BTreeSet::new();
    }
    let present: BTreeSet<&str> = found.iter().flatten().flatten().map(|it| &**it).collect();
    let cell = |text: &str| match text {
        _ if present.contains(text) => Some(text.to_owned()),
        _ if is_one_of(text, &UNNAMED) => None,
        _ => Some(match knowledge.spelling(text) {
            Some(spelt) => in_unit_of_answer(spelt, &present, knowledge),
            None => text.to_owned(),
        }),
    };
    let row = |item: &str| -> Row {
        match item.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
            Some(cells) => split(cells, ", ").into_iter().map(cell).collect(),
            None => vec![cell(item)],
        }
    };
    let mut rows = BTreeSet::new();
    for item in split(text, ", ") {
        let item = item.strip_prefix("and ").unwrap_or(item);
        match split(item, " and ") {
            members if members.len() > 1 && !found.contains(&vec![cell(item)]) => {
                rows.extend(members.into_iter().map(row));
            }
            _ => rows.extend([row(item)]),
        }
    }
    rows
}

/// An answer gives a quantity in its attribute's unit, and a test may expect it in any other.
fn in_unit_of_answer(spelt: String, present: &BTreeSet<&str>, knowledge: &KnowledgeBase) -> String {
    let is_quantity = |text: &str| {
        text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) && text.contains(' ')
    };
    // An empty sum has a unit only if the data shows one, and either zero is right for it.
    let adds_unit = |plain: &str, other: &str| plain == "0" && other.starts_with("0 ");
    let zero = (present.iter()).find(|it| adds_unit(&spelt, it) || adds_unit(it, &spelt));
    if let Some(zero) = zero.filter(|_| !present.contains(&*spelt)) {
        return (*zero).to_owned();
    }
    if !is_quantity(&spelt) || present.contains(&*spelt) {
        return spelt;
    }
    let mut quantities = present.iter().filter(|it| is_quantity(it));
    let equal = quantities.find(|it| knowledge.spelling(it).as_ref() == Some(&spelt));
    equal.map_or(spelt, |it| (*it).to_owned())
}

/// Splits at each separator that is in no quotes and no brackets.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, sign) in Scanner::default().signs(text) {
        match sign {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && at >= start && text[at..].starts_with(separator) => {
                items.push(text[start..at].trim());
                start = at + separator.len();
            }
            _ => {}
        }
    }
    items.push(text[start..].trim());
    items
}
