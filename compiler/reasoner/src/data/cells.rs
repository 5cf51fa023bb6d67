//! What a cell's spelling means.

use acec_drs::CellKind;
use acec_engine::{Calendar, Function, Number, Value};
use acec_stdlib::units::CLOCK;

use super::conventions::{Conventions, DateOrder, DecimalMark};
use super::date::{Order, Written};
use super::datum::Datum;
use super::number::{Marks, Numeral, is_digits, is_unit};
use super::rows::Cell;
use super::template::{Piece, Slot};

pub(super) enum Spelling<'a> {
    Empty,
    Name(&'a str),
    Numeral(Numeral<'a>),
    Date(Written),
}

/// Why a cell has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    AmbiguousMark,
    AmbiguousOrder,
    NoSuchDay,
    NoNumber,
    NeitherYesNorNo,
}

impl<'a> Spelling<'a> {
    pub fn of(cell: Cell<'a>) -> Self {
        let text = match cell {
            Cell::Empty | Cell::Text("") => return Self::Empty,
            Cell::Number(text) => {
                return Numeral::typed(text).map_or(Self::Name(text), Self::Numeral);
            }
            Cell::Text(text) => text,
        };
        if is_plain_name(text) {
            return Self::Name(text);
        }
        let numeral = Numeral::scan(text).filter(|numeral| numeral.unit.is_none_or(is_unit));
        let value = numeral
            .map(Self::Numeral)
            .or_else(|| Written::scan(text).map(Self::Date));
        value.unwrap_or(Self::Name(text))
    }
}

/// Whether a cell is one word that can only be a name. The values that start with a letter are
/// such as `US$3`, `EUR 3` and `Mar-14-2031`.
pub(super) fn is_plain_name(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
        && text
            .bytes()
            .all(|byte| byte.is_ascii_graphic() && byte != b'$')
        && !super::date::starts_with_month(text)
}

/// The seconds since midnight of `9:00`, `22:00:30` or `9:30 pm`, or those of a duration such as `-6:00`.
pub(super) fn time_of_day(text: &str) -> Option<i64> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |it| (-1, it));
    // A duration may have more hours than a day, as in `120:00:00`.
    let (hours, rest) = text
        .split_once(':')
        .filter(|it| it.0.len() <= 2 || it.0.len() <= 4 && it.1.len() == 5)?;
    let (rest, half) = rest.split_at(rest.find([' ', 'a', 'p', 'A', 'P']).unwrap_or(rest.len()));
    let number = |digits: &str| digits.parse::<u32>().ok().filter(|_| is_digits(digits));
    let sixtieths = |digits: &str| number(digits).filter(|it| digits.len() == 2 && *it < 60);
    let hours = match (
        number(hours)?,
        &*half.trim().to_lowercase().replace('.', ""),
    ) {
        (hours, "") => hours,
        (hours @ 1..=12, "am") => hours % 12,
        (hours @ 1..=12, "pm") => hours % 12 + 12,
        _ => return None,
    };
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "00"));
    Some(sign * i64::from(hours * 3600 + sixtieths(minutes)? * 60 + sixtieths(seconds)?))
}

/// The seconds since 1970 of `2031-03-10T09:00:00Z`. With no zone it is in UTC, and at midnight it is
/// only a date, since that is how many programs write one.
pub(super) fn instant(text: &str) -> Option<i64> {
    if text.as_bytes().get(13) != Some(&b':') {
        return None;
    }
    let civil = || {
        let civil: jiff::civil::DateTime = text.parse().ok()?;
        let since = civil.duration_since(jiff::civil::date(1970, 1, 1).into());
        (civil.time() != jiff::civil::Time::midnight()).then_some(since.as_secs())
    };
    let zoned = text.parse::<jiff::Timestamp>().ok();
    zoned.map(|it| it.as_second()).or_else(civil)
}

/// `March 2031` for `2031-03` or `Mar 2031`, in a column whose name says that it holds months.
fn month(text: &str, column: &str) -> Option<acec_engine::Symbol> {
    let has_months = || {
        ["month", "period"]
            .iter()
            .any(|it| column.to_lowercase().contains(it))
    };
    (matches!(text.len(), 7 | 8) && text.contains(['-', ' ']) && has_months()).then_some(())?;
    let arguments = [text, "month and year"].map(Value::symbol);
    match Function::Calendar(Calendar::Name).apply(&arguments) {
        Ok(Value::Symbol(name)) => Some(name),
        _ => None,
    }
}

/// What a cell of a yes/no column says.
pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 4]| words.iter().any(|it| it.eq_ignore_ascii_case(text.trim()));
    let is_yes = is_among(["yes", "y", "true", "1"]);
    (is_yes || is_among(["no", "n", "false", "0"])).then_some(is_yes)
}

impl Slot {
    /// The slot's value in a row. `buffer` holds the text of a value that no one cell spells.
    pub fn fill<'a>(
        &'a self,
        row: impl Fn(usize) -> Cell<'a>,
        conventions: impl Fn(usize) -> Conventions,
        buffer: &'a mut String,
    ) -> Result<Datum<'a>, Fault> {
        if self.is_exact {
            let is_in_policy = self.columns().any(|it| conventions(it).has_times);
            return Ok(match self.join(row, conventions, buffer)? {
                // A policy has no way to write the name `1001` apart from the number.
                Datum::Name(id) if is_in_policy => as_quoted(id),
                id => id,
            });
        }
        if let ([Piece::Column(column)], CellKind::Value | CellKind::Quoted) =
            (&self.pieces[..], &self.cell.kind)
            && conventions(*column).has_times
            && let Some(seconds) = time_of_day(row(*column).text())
        {
            return Ok(Datum::Amount(seconds.into(), CLOCK));
        }
        if let ([Piece::Column(column)], CellKind::Value) = (&self.pieces[..], &self.cell.kind)
            && conventions(*column).has_times
            && let Some(seconds) = instant(row(*column).text())
        {
            return Ok(Datum::Amount(seconds.into(), acec_engine::INSTANT));
        }
        if let ([Piece::Column(column)], CellKind::Value) = (&self.pieces[..], &self.cell.kind)
            && conventions(*column).has_times
            && let Some(month) = month(row(*column).text(), &self.cell.pattern)
        {
            buffer.clear();
            buffer.push_str(&month);
            return Ok(Datum::Name(buffer));
        }
        if let ([Piece::Column(column)], CellKind::YesOrNo) = (&self.pieces[..], &self.cell.kind) {
            return match (row(*column).text(), yes_or_no(row(*column).text())) {
                ("", _) => Ok(Datum::Empty),
                (_, Some(true)) => Ok(Datum::Name(acec_drs::Cell::YES)),
                (_, Some(false)) => Ok(Datum::Name(acec_drs::Cell::NO)),
                (_, None) => Err(Fault::NeitherYesNorNo),
            };
        }
        let Some(column) = self.typed_column() else {
            return self.join(row, conventions, buffer);
        };
        let conventions = conventions(column);
        let unit = match &self.cell.kind {
            CellKind::Measured(unit) => Some(&**unit),
            CellKind::Value | CellKind::String | CellKind::Quoted | CellKind::YesOrNo => None,
        };
        match (Spelling::of(row(column)), unit) {
            (Spelling::Empty, _) => Ok(Datum::Empty),
            (Spelling::Name(name), None) => Ok(Datum::Name(as_name(name, buffer))),
            (Spelling::Date(date), None) => {
                let order = match (date.order, conventions.date_order) {
                    (Order::Ambiguous, None) => return Err(Fault::AmbiguousOrder),
                    (_, order) => order.unwrap_or(DateOrder::DayFirst),
                };
                date.value(order).map(Datum::Date).ok_or(Fault::NoSuchDay)
            }
            (Spelling::Numeral(numeral), unit) => {
                let number = value_of(&numeral, conventions)?;
                // A cell's own unit holds: `$3` under `{{price}} EUR` is never three euros.
                Ok(match numeral.unit.or(unit) {
                    Some(unit) => Datum::Amount(number, unit),
                    None => Datum::Number(number),
                })
            }
            (Spelling::Name(_) | Spelling::Date(_), Some(_)) => Err(Fault::NoNumber),
        }
    }

    /// A string, or a name such as `Order-{{id}}`.
    fn join<'a>(
        &'a self,
        row: impl Fn(usize) -> Cell<'a>,
        conventions: impl Fn(usize) -> Conventions,
        buffer: &'a mut String,
    ) -> Result<Datum<'a>, Fault> {
        buffer.clear();
        for piece in &self.pieces {
            if let Piece::Column(column) = *piece
                && self.numbers.contains(&column)
                && let Spelling::Numeral(numeral) = Spelling::of(row(column))
                && numeral.unit.is_none()
                && !row(column).text().contains('%')
            {
                let number = value_of(&numeral, conventions(column))?;
                buffer.push_str(&Value::Number(number).to_string());
                continue;
            }
            buffer.push_str(match piece {
                Piece::Fixed(text) => text,
                Piece::Column(column) if row(*column).text().is_empty() => return Ok(Datum::Empty),
                Piece::Column(column) => row(*column).text(),
            });
        }
        match self.cell.kind {
            CellKind::String => Ok(Datum::String(buffer)),
            CellKind::Value | CellKind::Quoted if self.is_exact => Ok(Datum::Name(buffer)),
            CellKind::Quoted => Ok(as_quoted(buffer)),
            CellKind::Measured(_) => Err(Fault::NoNumber),
            CellKind::YesOrNo => Err(Fault::NeitherYesNorNo),
            CellKind::Value => {
                if buffer.contains(char::is_whitespace) {
                    as_name(&std::mem::take(buffer), buffer);
                }
                Ok(Datum::Name(buffer))
            }
        }
    }
}

fn value_of(numeral: &Numeral, conventions: Conventions) -> Result<Number, Fault> {
    match (numeral.marks, conventions.decimal_mark) {
        (Marks::Ambiguous(_), None) => Err(Fault::AmbiguousMark),
        (_, mark) => Ok(numeral.value(mark.unwrap_or(DecimalMark::Point))),
    }
}

/// What this text in quotes stands for in a policy. No two texts give one value.
fn as_quoted(text: &str) -> Datum<'_> {
    match acec_drs::Term::quoted(text) {
        acec_drs::Term::Number(number, _) => Datum::Number(acec_lower::number(&number)),
        _ => Datum::Name(text),
    }
}

/// The name that a text would mean by these words: `Ann  Lee` is `Ann Lee`.
pub(crate) fn as_name<'a>(text: &'a str, buffer: &'a mut String) -> &'a str {
    if !text.bytes().any(|byte| byte.is_ascii_whitespace()) {
        return text;
    }
    buffer.clear();
    for word in text.split_whitespace() {
        if !buffer.is_empty() {
            buffer.push(' ');
        }
        buffer.push_str(word);
    }
    buffer
}

impl Fault {
    pub fn describe(self, text: &str, column: &str) -> (String, &'static str) {
        let (problem, help) = match self {
            Self::AmbiguousMark => (
                "may have a decimal mark or a thousands separator",
                "say which with `--decimal-mark point` or `--decimal-mark comma`",
            ),
            Self::AmbiguousOrder => (
                "may have the day or the month first",
                "say which with `--date-order dmy` or `--date-order mdy`",
            ),
            Self::NoSuchDay => (
                "is no day of the calendar",
                "correct it, or put the column in quotes to keep it as a string",
            ),
            Self::NeitherYesNorNo => (
                "is neither yes nor no",
                "write yes, Y, TRUE or 1, or no, N, FALSE or 0, or leave it empty if it is not known",
            ),
            Self::NoNumber => (
                "is no number, but the template gives it a unit",
                "correct it, or leave it empty",
            ),
        };
        (format!("`{text}` in column `{column}` {problem}"), help)
    }
}
