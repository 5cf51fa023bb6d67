//! What a number means under its cell's format, such as `"$"#,##0.00`, `00000` or `[h]:mm`.
//!
//! A format never rounds here: the number keeps the digits that the sheet calculates with.

use super::content::{Content, Epoch, Stored};
use super::currency::currency;
use crate::data::float::decimal;
use crate::data::number::{is_currency_code, is_digits, is_known_currency};

/// Under a format that shows no year, a smaller count of days is a duration and no date of 1900.
const LONGEST_DURATION: f64 = 366.0;
/// Excel's own limit.
const MAX_LENGTH: usize = 255;

/// A format's sections, which semicolons separate.
#[derive(Default)]
pub(super) struct Format(Vec<Section>);

#[derive(Default)]
struct Section {
    /// As in `[<=9999999]`: the bound, and the signs before it.
    condition: Option<(f64, String)>,
    pieces: Vec<Piece>,
    /// What follows a currency symbol in brackets, if there is one.
    locale: Option<String>,
    is_elapsed: bool,
    meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    /// A place for a digit, and whether it shows a zero when there is none.
    Digit(bool),
    /// A character that was neither quoted nor escaped.
    Bare(char),
    Literal(char),
}

#[derive(Default, PartialEq)]
enum Meaning {
    #[default]
    Number,
    Percentage,
    /// A number, and what follows it in a table: ` USD`, ` kg` or `%`.
    Suffixed(String),
    /// Digits in a pattern, such as a postcode or a telephone number.
    Code,
    Moment {
        has_year: bool,
        has_time: bool,
    },
    /// No digits, and only this text.
    Word(String),
}

impl Format {
    /// The format with this id, which is built in unless the workbook gives its code.
    pub fn with_id(id: u32, code: Option<&str>) -> Self {
        Self::parse(code.unwrap_or(match id {
            5..=8 | 42 | 44 => "$0",
            9 | 10 => "0%",
            14..=17 | 27..=31 | 36 | 50..=54 | 57 | 58 => "yyyy-mm-dd",
            18..=21 | 32..=35 | 45 | 47 | 55 | 56 => "h:mm",
            22 => "yyyy-mm-dd h:mm",
            46 => "[h]:mm",
            _ => "General",
        }))
    }

    pub fn parse(code: &str) -> Self {
        let code = code.replace("General", "#").replace("GENERAL", "#");
        let mut characters = code.chars().take(MAX_LENGTH);
        let mut sections = vec![Section::default()];
        while let Some(character) = characters.next() {
            let section = sections.last_mut().expect("there is a section");
            let mut until =
                |end| String::from_iter(characters.by_ref().take_while(|it| *it != end));
            match character {
                ';' => sections.push(Section::default()),
                '"' => section
                    .pieces
                    .extend(until('"').chars().map(Piece::Literal)),
                '[' => section.add_bracket(&until(']')),
                '\\' => section.pieces.extend(characters.next().map(Piece::Literal)),
                // The next character only pads the cell.
                '_' | '*' => drop(characters.next()),
                '0' | '#' | '?' | '@' => section.pieces.push(Piece::Digit(character == '0')),
                other => section.pieces.push(Piece::Bare(other)),
            }
        }
        // The fourth is for text.
        sections.truncate(3);
        sections
            .iter_mut()
            .for_each(|it| it.meaning = it.find_meaning());
        Self(sections)
    }

    pub fn show(&self, number: Stored, epoch: Epoch) -> Content {
        let value = number.value;
        if !value.is_finite() {
            return Content::Error("#NUM!".into());
        }
        let plain = || Content::Number(number.spelt().into());
        let Some(own) = self.section_for(value) else {
            return plain();
        };
        // A dash for zero stands for an amount like the others.
        let is_word = |it: &Section| matches!(it.meaning, Meaning::Word(_));
        let first = self.0.iter().find(|it| !is_word(it));
        let is_chosen = self.0[0].condition.is_some() && !is_word(own);
        let section = first.filter(|_| !is_chosen).unwrap_or(own);
        match &section.meaning {
            Meaning::Word(word) if !word.is_empty() => Content::of_text(word),
            Meaning::Number | Meaning::Word(_) => plain(),
            Meaning::Percentage => Content::Number(format!("{}%", decimal(value * 100.0)).into()),
            Meaning::Suffixed(unit) => Content::Number((number.spelt() + unit).into()),
            Meaning::Code => section.code(&number.spelt()).unwrap_or_else(plain),
            Meaning::Moment { .. } if section.is_elapsed => Content::of_time(value),
            Meaning::Moment { has_year, has_time } => {
                let is_in_day_zero = epoch == Epoch::Year1900 && (0.0..1.0).contains(&value);
                let is_short = !has_year && value.abs() < LONGEST_DURATION;
                if *has_time && is_short || is_in_day_zero && value > 0.0 {
                    Content::of_time(value)
                } else if is_in_day_zero && is_word(own) {
                    Content::of_text("")
                } else if *has_time {
                    Content::of_date(value, epoch)
                } else {
                    Content::of_day(value, epoch)
                }
            }
        }
    }

    /// Whether it shows a date, and no time of day.
    pub fn hides_time(&self) -> bool {
        let is_day = |it: &Section| {
            matches!(
                it.meaning,
                Meaning::Moment {
                    has_time: false,
                    ..
                }
            ) && !it.is_elapsed
        };
        self.0.first().is_some_and(is_day)
    }

    fn section_for(&self, value: f64) -> Option<&Section> {
        if self.0.first()?.condition.is_some() {
            return self.0.iter().find(|it| it.admits(value));
        }
        let index = usize::from(value < 0.0) + 2 * usize::from(value == 0.0);
        self.0.get(index).or(self.0.first())
    }
}

/// The number of an ods cell, whose file has the text that the sheet shows in place of a format.
pub(super) fn as_shown(number: Stored, shown: &str) -> Content {
    let spelt = number.spelt();
    let digits = String::from_iter(shown.chars().filter(char::is_ascii_digit));
    let whole = spelt.trim_start_matches('-').split('.').next();
    // `1.2 m` for 1200000 has no metres.
    let is_scaled = whole.is_some_and(|it| digits.len() < it.len());
    let is_padded = digits.len() > 1 && digits.starts_with('0');
    // An accounting format shows `$ -` for zero.
    let shown = &match digits.is_empty() && number.value == 0.0 {
        true => shown.replace('-', "0"),
        false => shown.to_owned(),
    };
    let piece = |character| match character {
        '0'..='9' => Piece::Digit(is_padded),
        '.' | ',' => Piece::Bare('.'),
        other => Piece::Literal(other),
    };
    let mut section = Section::default();
    section
        .pieces
        .extend(shown.chars().take(MAX_LENGTH).map(piece));
    section.pieces.extend(is_scaled.then_some(Piece::Bare(',')));
    section.meaning = section.find_meaning();
    match section.meaning {
        // A cell that is too narrow shows `###`.
        Meaning::Word(_) if !shown.contains(char::is_alphabetic) => {
            section.meaning = Meaning::Number
        }
        Meaning::Code if digits.trim_start_matches('0') != spelt.trim_start_matches('0') => {
            section.meaning = Meaning::Number;
        }
        _ => {}
    }
    Format(vec![section]).show(number, Epoch::Year1900)
}

impl Section {
    fn add_bracket(&mut self, inside: &str) {
        let bound = inside.trim_start_matches(['<', '>', '=']);
        if let Some(money) = inside.strip_prefix('$') {
            let (symbol, locale) = money.split_once('-').unwrap_or((money, ""));
            self.pieces.extend(symbol.chars().map(Piece::Literal));
            if !symbol.is_empty() {
                self.locale = Some(locale.to_owned());
            }
        } else if let Some(number) = bound.trim().parse().ok().filter(|_| bound != inside) {
            self.condition = Some((number, inside[..inside.len() - bound.len()].to_owned()));
        } else if !inside.is_empty() && inside.chars().all(|it| "hmsHMS".contains(it)) {
            self.is_elapsed = true;
        }
    }

    fn admits(&self, value: f64) -> bool {
        self.condition.as_ref().is_none_or(|(bound, signs)| {
            [
                ('<', value < *bound),
                ('=', value == *bound),
                ('>', value > *bound),
            ]
            .iter()
            .any(|(sign, holds)| *holds && signs.contains(*sign))
        })
    }

    fn has_bare(&self, characters: &str) -> bool {
        let is_among = |it: &Piece| matches!(it, Piece::Bare(it) if characters.contains(*it));
        self.pieces.iter().any(is_among)
    }

    fn find_meaning(&self) -> Meaning {
        let is_digit = |it: &Piece| matches!(it, Piece::Digit(_));
        let first = self.pieces.iter().position(is_digit);
        // The only digits of a time are fractions of a second, as in `mm:ss.0`.
        let is_fraction = |at| matches!(self.pieces[..at], [.., Piece::Bare('s' | 'S'), _]);
        if self.is_elapsed || self.has_bare("dmyhsDMYHS") && first.is_none_or(is_fraction) {
            return Meaning::Moment {
                has_year: self.has_bare("yY"),
                has_time: self.has_bare("hsHS"),
            };
        }
        let (Some(first), Some(last)) = (first, self.pieces.iter().rposition(is_digit)) else {
            return Meaning::Word(text(&self.pieces).trim().to_owned());
        };
        if self.has_bare("%") {
            return Meaning::Percentage;
        }
        let (before, after) = (text(&self.pieces[..first]), text(&self.pieces[last + 1..]));
        let is_scaled = self.pieces[last..].contains(&Piece::Bare(','));
        if let Some(suffix) = self.suffix(&before, &after, is_scaled) {
            return Meaning::Suffixed(suffix);
        }
        let is_padded = self.pieces[first..last].contains(&Piece::Digit(true));
        let is_broken_up = text(&self.pieces[first..last]).contains(['-', '/', ')', ':']);
        let is_prefixed = before.starts_with(char::is_alphabetic) && before.ends_with('-')
            || is_currency_code(before.trim());
        let is_fraction = self.has_bare("/") && !is_padded;
        match (is_padded || is_broken_up || is_prefixed) && !self.has_bare(".,Ee") && !is_fraction {
            true => Meaning::Code,
            false => Meaning::Number,
        }
    }

    /// The unit that stands before or after the digits.
    fn suffix(&self, before: &str, after: &str, is_scaled: bool) -> Option<String> {
        let is_padding = |it: char| it.is_whitespace() || "-−+(),".contains(it);
        let (before, after) = (
            before.trim_matches(is_padding),
            after.trim_matches(is_padding),
        );
        // `INV-0007` and `ISO 9001` are no amounts.
        let may_lead =
            self.locale.is_some() || !is_currency_code(before) || is_known_currency(before);
        let mut labels = [after].into_iter().chain(may_lead.then_some(before));
        let measure = (!is_scaled && acec_stdlib::units::find(after).is_some()).then_some(after);
        let locale = self.locale.as_deref().unwrap_or_default();
        match labels.find_map(|it| currency(it, locale)).or(measure) {
            Some(unit) => Some(format!(" {unit}")),
            None => (after == "%").then(|| after.to_owned()),
        }
    }

    /// The digits of a whole number in this pattern, unless it adds nothing to them.
    fn code(&self, number: &str) -> Option<Content> {
        is_digits(number).then_some(())?;
        let first = self
            .pieces
            .iter()
            .position(|it| matches!(it, Piece::Digit(_)))?;
        let (mut digits, mut backwards) = (number.chars().rev(), Vec::new());
        for (at, piece) in self.pieces.iter().enumerate().rev() {
            match *piece {
                Piece::Digit(pads) => backwards.extend(digits.next().or(pads.then_some('0'))),
                Piece::Bare(character) | Piece::Literal(character) => backwards.push(character),
            }
            if at == first {
                backwards.extend(&mut digits);
            }
        }
        let code = String::from_iter(backwards.iter().rev());
        (code.trim() != number).then(|| Content::Code(code.trim().into()))
    }
}

/// The characters that stand for themselves.
fn text(pieces: &[Piece]) -> String {
    let character = |piece: &Piece| match *piece {
        Piece::Bare('.') | Piece::Digit(_) => None,
        Piece::Bare(character) | Piece::Literal(character) => Some(character),
    };
    pieces.iter().filter_map(character).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(content: &Content, wanted: &str, case: &str) {
        let shown = match content {
            Content::Number(number) => number.to_string(),
            Content::Text(text) | Content::Code(text) => format!("'{text}'"),
            other => format!("{other:?}"),
        };
        assert_eq!(shown, wanted, "{case}");
    }

    #[test]
    fn a_number_means_what_its_format_shows() {
        let accounting = r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#;
        let telephone = r"[<=9999999]###\-####;\(###\)\ ###\-####";
        for (code, value, wanted) in [
            ("General", 1.5, "1.5"),
            ("@", 7.0, "7"),
            ("0.00", 3.125, "3.125"),
            ("#,##0;[Red]-#,##0", -1250.0, "-1250"),
            (r"#\ ###\ ##0", 1_250_000.0, "1250000"),
            ("0.00E+00", 1200.0, "1200"),
            ("# ?/?", 2.0, "2"),
            (";;;", 2.0, "2"),
            (accounting, 0.0, "0 USD"),
            (accounting, -2.5, "-2.5 USD"),
            (r#"#,##0.00\ "€";\-#,##0.00\ "€";"–""#, 0.0, "0 EUR"),
            (r"[$£-809]#,##0.00", 1.125, "1.125 GBP"),
            (r"[$$-1009]#,##0", 3.0, "3 CAD"),
            (r"[$$-en-AU]#,##0", 3.0, "3 AUD"),
            (r"[$$-2009]#,##0", 3.0, "3"),
            (r"#,##0\ [$kr.-406]", 3.0, "3 DKK"),
            (r"[$CHF]\ #,##0.00", 3.0, "3 CHF"),
            ("0.00 CHF", 3.0, "3 CHF"),
            (r#"0.0" kg""#, 2.5, "2.5 kg"),
            (r#"General" days""#, 2.0, "2 days"),
            (r#"0.0,,"m""#, 1_200_000.0, "1200000"),
            (r#""$"0.0,,"m""#, 1_200_000.0, "1200000 USD"),
            ("0.0%", 0.07, "7%"),
            (r#"0"%""#, 7.0, "7%"),
            ("00000", 2134.0, "'02134'"),
            ("00000", 90210.0, "90210"),
            ("0#########", 41_234_567.0, "'041234567'"),
            ("000", 2.5, "2.5"),
            ("000-00-0000", 12_345_678.0, "'012-34-5678'"),
            (r#""INV-"0000"#, 7.0, "'INV-0007'"),
            (r#""INV"0000"#, 12_345.0, "'INV12345'"),
            (telephone, 5_551_234.0, "'555-1234'"),
            (telephone, 2_125_551_234.0, "'(212) 555-1234'"),
            (r#""Yes";"Yes";"No""#, 0.0, "'No'"),
            ("[h]:mm", 1.5, "'36:00:00'"),
            ("[h]:mm", -0.25, "'-06:00:00'"),
            ("h:mm AM/PM", 0.375, "'09:00:00'"),
            ("h:mm", 0.0, "'00:00:00'"),
            ("mm:ss.0", 90.0 / 86_400.0, "'00:01:30'"),
            ("[$-409]d-mmm-yy;@", 47_917.0, "'2031-03-10'"),
            ("d.m.yyyy h:mm", 47_917.999_999_999, "'2031-03-11'"),
            ("d.m.yyyy h:mm", 47_917.375, "'2031-03-10 09:00:00'"),
            ("yyyy-mm-dd", 47_917.625, "'2031-03-10'"),
            ("yyyy-mm-dd", 47_917.999_999_999, "'2031-03-11'"),
            ("yyyy-mm-dd", -3530.0, "'1890-05-01'"),
            ("yyyy-mm-dd", 59.0, "'1900-02-28'"),
            ("yyyy-mm-dd", 61.0, "'1900-03-01'"),
            ("yyyy-mm-dd;;", 0.0, "''"),
            ("yyyy-mm-dd", 0.0, "NoDay(\"0\")"),
            ("yyyy-mm-dd", 20_310_310.0, "NoDay(\"20310310\")"),
        ] {
            let content = Format::parse(code).show(value.into(), Epoch::Year1900);
            check(&content, wanted, code);
        }
        let content = Format::with_id(14, None).show(0.0.into(), Epoch::Year1904);
        check(&content, "'1904-01-01'", "the later epoch");
    }

    #[test]
    fn a_number_means_what_its_shown_text_does() {
        for (shown, value, wanted) in [
            ("42", 42.0, "42"),
            ("-42", -42.0, "-42"),
            ("0.50", 0.5, "0.5"),
            ("0.00", 0.0, "0"),
            ("0,05", 0.05, "0.05"),
            ("1.250", 1250.0, "1250"),
            ("1 250", 1250.0, "1250"),
            ("3", 3.25, "3.25"),
            ("1.2E+03", 1200.0, "1200"),
            ("###", 5.0, "5"),
            ("", 5.0, "5"),
            ("80,00 €", 80.0, "80 EUR"),
            ("($2.50)", -2.5, "-2.5 USD"),
            ("$ -", 0.0, "0 USD"),
            ("2.5 kg", 2.5, "2.5 kg"),
            ("1.2 m", 1_200_000.0, "1200000"),
            ("02134", 2134.0, "'02134'"),
            ("INV-0007", 7.0, "'INV-0007'"),
            ("(212) 555-1234", 2_125_551_234.0, "'(212) 555-1234'"),
        ] {
            check(&as_shown(value.into(), shown), wanted, shown);
        }
    }
}
