//! A sheet as CSV or as JSON Lines.

use std::borrow::Cow;
use std::io::{self, Write};

use acec_reasoner::decisions::{Decision, Entry, Outcome};
use acec_reasoner::{Number, Value};

use super::sheet::{self, REASONS, STATUS, Sheet, UNIT, WriteError};
use crate::formats::spreadsheet::inert;

pub(super) fn csv(
    sheet: &Sheet,
    out: &mut dyn Write,
    progress: &dyn Fn(usize),
) -> Result<(), WriteError> {
    // An error keeps its kind, so that a closed pipe can be told from a full disk.
    let cause = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => unreachable!("the rows are text of one width: {other:?}"),
    };
    let mut writer = csv::Writer::from_writer(out);
    let headings = sheet.plain_headings();
    (writer.write_record(headings.iter().map(|it| inert(it).into_owned()))).map_err(cause)?;
    sheet.each_row(sheet.has_reasons, progress, |row| {
        let mut put = |text: &str| writer.write_field(text).map_err(cause);
        put(&inert(&row.thing.text))?;
        for decision in &row.decisions {
            match (&decision.values[..], decision.outcome) {
                ([only], Outcome::Given) if let Some(text) = numeral(only) => put(&text)?,
                _ => put(&inert(&sheet::text(decision)))?,
            }
        }
        let mut reasons = row.decisions.iter().filter_map(sheet::reasons);
        reasons.try_for_each(|it| put(&inert(&it)))?;
        Ok(writer.write_record(None::<&[u8]>).map_err(cause)?)
    })?;
    Ok(writer.flush()?)
}

/// A number or an amount. A spreadsheet would take a fraction such as `1/3` for a date.
fn numeral(entry: &Entry) -> Option<Cow<'_, str>> {
    let (number, unit) = match &entry.value {
        Value::Number(number) => (number, None),
        Value::Quantity { amount, unit } => (amount, Some(unit)),
        _ => return None,
    };
    if !entry.text.contains('/') || !number.to_string().contains('/') {
        return Some(Cow::Borrowed(&entry.text));
    }
    let nearest = Some(number.to_f64()).filter(|it| it.is_normal())?;
    Some(
        unit.map_or_else(|| nearest.to_string(), |unit| format!("{nearest} {unit}"))
            .into(),
    )
}

pub(super) fn json(
    sheet: &Sheet,
    out: &mut dyn Write,
    progress: &dyn Fn(usize),
) -> Result<(), WriteError> {
    let mut line = Vec::new();
    sheet.each_row(sheet.has_reasons, progress, |row| {
        line.clear();
        line.push(b'{');
        string(&mut line, &sheet.kind)?;
        line.push(b':');
        value(&mut line, &row.thing)?;
        for (heading, decision) in sheet.headings.iter().zip(&row.decisions) {
            members(&mut line, heading, decision)?;
        }
        line.extend(b"}\n");
        Ok(out.write_all(&line)?)
    })
}

fn members(line: &mut Vec<u8>, heading: &str, decision: &Decision) -> io::Result<()> {
    let key = |line: &mut Vec<u8>, suffix: &str| {
        line.push(b',');
        string(line, &[heading, suffix].concat()).map(|()| line.push(b':'))
    };
    let mut unit = None;
    key(line, "")?;
    match (&decision.values[..], sheet::truth(decision)) {
        (_, Some(truth)) => write!(line, "{truth}")?,
        ([], None) => line.extend(b"null"),
        ([only], None) => match &only.value {
            Value::Quantity { amount, unit: own } => {
                unit = Some(own.clone());
                number(line, amount)?;
            }
            _ => value(line, only)?,
        },
        (several, None) => {
            for (index, entry) in several.iter().enumerate() {
                line.push(if index == 0 { b'[' } else { b',' });
                value(line, entry)?;
            }
            line.push(b']');
        }
    }
    let status = sheet::status(decision).map(|it| it.to_string());
    for (suffix, text) in [
        (UNIT, unit),
        (STATUS, status),
        (REASONS, sheet::reasons(decision)),
    ] {
        if let Some(text) = text {
            key(line, suffix)?;
            string(line, &text)?;
        }
    }
    Ok(())
}

fn value(line: &mut Vec<u8>, entry: &Entry) -> io::Result<()> {
    match &entry.value {
        Value::Number(own) => number(line, own),
        _ => string(line, &entry.text),
    }
}

/// Every digit of a decimal, or else the floating-point number that is nearest to a fraction.
fn number(line: &mut Vec<u8>, number: &Number) -> io::Result<()> {
    match number.to_string() {
        exact if !exact.contains('/') => line.write_all(exact.as_bytes()),
        _ if number.to_f64().is_finite() => Ok(serde_json::to_writer(line, &number.to_f64())?),
        fraction => string(line, &fraction),
    }
}

fn string(line: &mut Vec<u8>, text: &str) -> io::Result<()> {
    Ok(serde_json::to_writer(line, text)?)
}
