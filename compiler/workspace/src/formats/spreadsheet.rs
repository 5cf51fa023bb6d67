//! Answers as CSV.

use std::borrow::Cow;
use std::collections::HashSet;

use acec_reasoner::{Answer, Value};

/// A row for each answer: the question, then a column for each wh-word. If an answer needs a remark,
/// there is a last column for that.
pub fn csv(answers: &[(&str, &Answer)]) -> String {
    let mut rows: Vec<(Vec<Cow<str>>, &str)> = Vec::new();
    for &(question, answer) in answers {
        let bound = if answer.is_lower_bound() {
            "at least"
        } else {
            ""
        };
        let single = answer.verdict().map(|verdict| verdict.to_string());
        if let Some(cell) = single.or_else(|| answer.count().map(|count| count.to_string())) {
            rows.push((vec![question.into(), cell.into()], bound));
            continue;
        }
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
            let remark = if is_denied { "also denied" } else { bound };
            rows.push((
                std::iter::once(question.into()).chain(cells).collect(),
                remark,
            ));
        }
        for values in answer.undetermined() {
            let cells = values
                .iter()
                .map(|it| it.as_deref().unwrap_or_default().into());
            rows.push((
                std::iter::once(question.into()).chain(cells).collect(),
                "undetermined",
            ));
        }
    }
    let width = rows
        .iter()
        .map(|(cells, _)| cells.len())
        .fold(2, usize::max);
    let has_remarks = rows.iter().any(|(_, remark)| !remark.is_empty());
    let header = ["question".into(), "answer".into()].into_iter();
    let header = header.chain((2..width).map(|number| format!("answer {number}").into()));
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (mut cells, remark) in [(header.collect(), "remark")].into_iter().chain(rows) {
        cells.resize(width, "".into());
        cells.extend(has_remarks.then_some(remark.into()));
        let cells = cells.iter().map(|cell| inert(cell).into_owned());
        writer.write_record(cells).expect("the rows have one width");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    String::from_utf8(bytes).expect("the cells are text")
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
