//! Answers as CSV.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use acec_reasoner::{Answer, Value};

/// A row for each answer: the question, then a column for each wh-word. If an answer needs a remark,
/// there is a last column for that.
pub fn write_csv(answers: &[(&str, &Answer)], out: &mut dyn Write) -> io::Result<()> {
    let widest = answers.iter().map(|it| width_of(it.1)).max();
    let mut sheet = Sheet {
        width: widest.unwrap_or(0).max(1),
        has_remarks: answers.iter().any(|it| has_remarks(it.1)),
        lines: String::new(),
        out,
    };
    let later = (2..=sheet.width).map(|number| format!("answer {number}").into());
    sheet.write(
        "question",
        std::iter::once("answer".into()).chain(later),
        "remark",
    )?;
    for &(question, answer) in answers {
        let mut first = String::new();
        push_field(&mut first, question);
        sheet.write_answer(&first, answer)?;
    }
    sheet.out.write_all(sheet.lines.as_bytes())
}

/// The verdict or count that is all of an answer.
fn single_cell(answer: &Answer) -> Option<String> {
    let verdict = answer.verdict().map(|verdict| verdict.to_string());
    verdict.or_else(|| answer.count().map(|count| count.to_string()))
}

/// The most cells that a row of the answer has, or 0 if it has no row.
fn width_of(answer: &Answer) -> usize {
    let widest = |rows: &[Vec<_>]| rows.iter().map(Vec::len).max().unwrap_or(0);
    let certain = match answer.listing() {
        _ if single_cell(answer).is_some() => return 1,
        Some(listing) => listing.width() * usize::from(!listing.is_empty()),
        None => widest(answer.values().unwrap_or_default()),
    };
    certain.max(widest(answer.undetermined()))
}

fn has_remarks(answer: &Answer) -> bool {
    let has_marked_rows = !answer.denied().is_empty() || !answer.undetermined().is_empty();
    answer.is_lower_bound() && width_of(answer) > 0
        || has_marked_rows && single_cell(answer).is_none()
}

struct Sheet<'a> {
    /// The number of columns for wh-words.
    width: usize,
    has_remarks: bool,
    /// What is not yet written.
    lines: String,
    out: &'a mut dyn Write,
}

impl Sheet<'_> {
    fn write_answer(&mut self, question: &str, answer: &Answer) -> io::Result<()> {
        let bound = if answer.is_lower_bound() {
            "at least"
        } else {
            ""
        };
        if let Some(cell) = single_cell(answer) {
            return self.write(question, [cell.into()].into_iter(), bound);
        }
        if let Some(listing) = answer.listing() {
            listing.try_for_each(|row| {
                let cells = row
                    .iter()
                    .map(|&(it, is_name)| if is_name { it.into() } else { unquoted(it) });
                self.write(question, cells, bound)
            })?;
        } else {
            // A name may have quotes of its own, so a spelling alone does not tell a string.
            let typed = answer.rows().unwrap_or_default().iter().flatten();
            let names = HashSet::<&str>::from_iter(typed.filter_map(|value| match value {
                Value::Name(name) => Some(name.as_str()),
                _ => None,
            }));
            for values in answer.values().unwrap_or_default() {
                let cells = values
                    .iter()
                    .map(|value| match value.as_deref().unwrap_or_default() {
                        name if names.contains(name) => name.into(),
                        other => unquoted(other),
                    });
                let is_denied = answer.denied().binary_search(values).is_ok();
                self.write(
                    question,
                    cells,
                    if is_denied { "also denied" } else { bound },
                )?;
            }
        }
        answer.undetermined().iter().try_for_each(|values| {
            let cells = values
                .iter()
                .map(|it| it.as_deref().unwrap_or_default().into());
            self.write(question, cells, "undetermined")
        })
    }

    /// `first` is a field already.
    fn write<'c>(
        &mut self,
        first: &str,
        mut cells: impl Iterator<Item = Cow<'c, str>>,
        remark: &str,
    ) -> io::Result<()> {
        const BLOCK_BYTES: usize = 1 << 16;
        self.lines.push_str(first);
        for _ in 0..self.width {
            self.lines.push(',');
            push_field(&mut self.lines, &cells.next().unwrap_or_default());
        }
        if self.has_remarks {
            self.lines.extend([",", remark]);
        }
        self.lines.push('\n');
        if self.lines.len() >= BLOCK_BYTES {
            self.out.write_all(self.lines.as_bytes())?;
            self.lines.clear();
        }
        Ok(())
    }
}

fn push_field(line: &mut String, cell: &str) {
    let cell = match cell
        .as_bytes()
        .first()
        .is_some_and(u8::is_ascii_alphanumeric)
    {
        true => cell.into(),
        false => inert(cell),
    };
    match cell
        .bytes()
        .any(|it| matches!(it, b',' | b'"' | b'\n' | b'\r'))
    {
        true => line.extend(["\"", &cell.replace('"', "\"\""), "\""]),
        false => line.push_str(&cell),
    }
}

/// The content of a string, or else the value itself.
fn unquoted(value: &str) -> Cow<'_, str> {
    let Some(inside) = value
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    else {
        return value.into();
    };
    let mut characters = inside.chars();
    std::iter::from_fn(|| {
        characters.next().and_then(|c| {
            if c == '\\' {
                characters.next()
            } else {
                Some(c)
            }
        })
    })
    .collect()
}

/// An apostrophe keeps a spreadsheet from running a cell as a formula.
pub(crate) fn inert(cell: &str) -> Cow<'_, str> {
    let is_number = cell.strip_prefix('-').is_some_and(|rest| {
        rest.parse::<f64>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit())
    });
    let is_formula = cell.starts_with(['\t', '\r'])
        || cell
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula && !is_number {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}
