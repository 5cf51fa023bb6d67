//! Answers as CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use acec_reasoner::Answer;

/// A row for each answer: the question, then a column for each wh-word.
pub fn write(answers: &[(&str, &Answer)], out: impl Write) -> io::Result<()> {
    let mut rows: Vec<Vec<Cow<str>>> = Vec::new();
    for &(question, answer) in answers {
        let single = answer.verdict().map(|verdict| verdict.to_string());
        match (
            single.or_else(|| answer.count().map(|count| count.to_string())),
            answer.values(),
        ) {
            (Some(cell), _) => rows.push(vec![question.into(), cell.into()]),
            (None, values) => rows.extend(values.unwrap_or_default().iter().map(|values| {
                let cells = values
                    .iter()
                    .map(|value| unquoted(value.as_deref().unwrap_or_default()));
                std::iter::once(question.into()).chain(cells).collect()
            })),
        }
    }
    let width = rows.iter().map(Vec::len).fold(2, usize::max);
    let header = ["question".into(), "answer".into()].into_iter();
    rows.insert(
        0,
        header
            .chain((2..width).map(|number| format!("answer {number}").into()))
            .collect(),
    );
    let mut writer = csv::Writer::from_writer(out);
    for mut row in rows {
        row.resize(width, "".into());
        writer
            .write_record(row.iter().map(|cell| inert(cell).into_owned()))
            .map_err(|cause| match cause.into_kind() {
                csv::ErrorKind::Io(cause) => cause,
                other => unreachable!("the rows have one width: {other:?}"),
            })?;
    }
    writer.flush()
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
fn inert(cell: &str) -> Cow<'_, str> {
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
