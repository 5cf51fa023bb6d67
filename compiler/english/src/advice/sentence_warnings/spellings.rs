//! Dates, ranges, codes and amounts whose spelling is read as something else.

use std::ops::Range;

use acec_drs::{Comparison, Term};
use acec_stdlib::messages;
use jiff::civil::Date;

use super::SentenceCheck;
use crate::syntax::{Core, Value, VerbPhrase};
use crate::token::{Keyword as K, Origin, Token, TokenKind};

const OPERATORS: [K; 5] = [K::Plus, K::Minus, K::Times, K::Slash, K::Caret];

impl SentenceCheck<'_, '_> {
    pub(super) fn misread_spellings(&mut self) {
        let tokens = &self.sentence.tokens;
        let mut at = usize::from(self.parse.is_numbered);
        while at < tokens.len() {
            let run = at..self.end_of_run(at);
            if run.len() > 1 && self.joined_numbers(run.clone()) {
                at = run.end;
                continue;
            }
            match tokens[at].kind {
                TokenKind::Number | TokenKind::NumberOrClause | TokenKind::Money(_) => {
                    self.leading_zero(at);
                    self.point_for_thousands(at);
                }
                TokenKind::Percentage => self.added_percentage(at),
                TokenKind::Word if tokens[at].origin == Origin::Capital => {
                    self.hyphen_for_minus(at)
                }
                _ => {}
            }
            at += 1;
        }
    }

    /// The end of the numbers from `start` on that one sign, `/` or `-`, joins with no spaces, or
    /// that spell a date even with them.
    fn end_of_run(&self, start: usize) -> usize {
        let tokens = &self.sentence.tokens;
        if let Some([first, sign, second, next, third]) = tokens.get(start..start + 5)
            && [sign, next].iter().all(|it| it.keyword == Some(K::Slash))
            && !dates_spelt(&[&first.text, &second.text, &third.text]).is_empty()
        {
            return start + 5;
        }
        let mut end = start + 1;
        while let Some([left, sign, right]) = tokens.get(end - 1..end + 2)
            && matches!(sign.keyword, Some(K::Slash | K::Minus))
            && sign.keyword == tokens[start + 1].keyword
            && is_numeric(left)
            && is_numeric(right)
            && left.span.end + 1 == right.span.start
        {
            end += 2;
        }
        end
    }

    fn is_operator(&self, at: usize) -> bool {
        self.keyword(at).is_some_and(|it| OPERATORS.contains(&it))
    }

    /// Warns of `15/01/2031`, `11-16` and `2030/31`. False if the numbers look like a calculation.
    fn joined_numbers(&mut self, run: Range<usize>) -> bool {
        let tokens = &self.sentence.tokens[run.clone()];
        let parts = Vec::from_iter(tokens.iter().step_by(2).map(|it| &*it.text));
        let is_division = tokens[1].keyword == Some(K::Slash);
        let is_operand = self.is_operator(run.end) || self.is_operator(run.start.saturating_sub(1));
        let is_misread = match parts[..] {
            [first, second] if is_division => is_period(first, second),
            [_, _] => !is_operand,
            _ => true,
        };
        let is_told = |(warning, _): &(acec_drs::Diagnostic, _)| {
            warning.location.as_ref().map(|at| at.span.start) == Some(tokens[0].span.start)
        };
        if !is_misread || self.findings.iter().any(is_told) {
            return is_misread;
        }
        let written = self.text(run.clone());
        let operation = if is_division {
            "division"
        } else {
            "subtraction"
        };
        let dates = dates_spelt(&parts);
        let (help, spellings) = if !dates.is_empty() {
            let quote = if self.repairer.options.strict {
                "\""
            } else {
                ""
            };
            let dates = dates.iter().map(|it| format!("{quote}{it}{quote}"));
            (
                "a date has its year first, then its month and day".into(),
                dates.collect(),
            )
        } else if parts.len() == 2 && !is_division {
            let (low, high) = (
                self.text(run.start..run.start + 1),
                self.text(run.end - 1..run.end),
            );
            let help = format!(
                "a range is tested by `is between {low} and {high}`, a label stands in quotes or \
                 backquotes, and a subtraction has spaces around its sign"
            );
            (help, Vec::new())
        } else {
            let help = format!(
                "a name stands in backquotes, a text in quotes, and a {operation} has spaces around \
                 its sign"
            );
            (help, vec![format!("`{written}`")])
        };
        let message = format!("`{written}` is read as a {operation}");
        self.report_spelling(run, message, &help, spellings);
        true
    }

    /// Warns of `007`, which is 7.
    fn leading_zero(&mut self, at: usize) {
        let token = &self.sentence.tokens[at];
        if token.kind == TokenKind::Number && has_leading_zero(&token.text) {
            let written = &token.text;
            let number = acec_drs::Number::parse(written).expect("the token is a decimal");
            let message = format!("`{written}` is read as the number {}", number.as_str());
            let help = "a code keeps its zeros as a name in backquotes, which is how a table's cell is read";
            let spellings = vec![format!("`{written}`"), number.as_str().into()];
            self.report_spelling(at..at + 1, message, help, spellings);
        }
    }

    /// Warns of `€1.000`, which is one euro.
    fn point_for_thousands(&mut self, at: usize) {
        let tokens = &self.sentence.tokens;
        let Some((whole, decimals)) = tokens[at].text.split_once('.') else {
            return;
        };
        let is_euro = tokens[at].kind == TokenKind::Money("EUR")
            || tokens.get(at + 1).is_some_and(|it| &*it.text == "EUR");
        let is_money = is_euro || matches!(tokens[at].kind, TokenKind::Money(_));
        let is_suspect = is_euro || decimals.ends_with(if is_money { "0" } else { "00" });
        if decimals.len() != 3 || whole.len() > 3 || whole.starts_with('0') || !is_suspect {
            return;
        }
        let written = self.text(at..at + 1);
        let read = written.trim_end_matches('0').trim_end_matches('.');
        let message = format!(
            "the point in `{written}` starts the decimals, so it is less than {}",
            whole.parse::<u32>().map_or(0, |it| it + 1)
        );
        let decimal = if read == written {
            format!("{written}0")
        } else {
            read.into()
        };
        let spellings = vec![written.replace('.', ""), decimal];
        self.report_spelling(at..at + 1, message, "thousands take no point", spellings);
    }

    /// Warns of `P + 20%`, which adds 0.2.
    fn added_percentage(&mut self, at: usize) {
        let tokens = &self.sentence.tokens;
        let Some([base, sign]) = at.checked_sub(2).map(|start| &tokens[start..at]) else {
            return;
        };
        let is_amount = match base.kind {
            TokenKind::Variable | TokenKind::Cell | TokenKind::Money(_) => true,
            // `1 + 20%` is a factor.
            TokenKind::Number => &*base.text != "1",
            _ => base.keyword == Some(K::CloseParenthesis),
        };
        let is_share = matches!(self.keyword(at + 1), Some(K::Of | K::Times | K::Slash));
        if !matches!(sign.keyword, Some(K::Plus | K::Minus)) || !is_amount || is_share {
            return;
        }
        let (written, fraction) = (self.text(at..at + 1), &tokens[at].text);
        let verb = if sign.keyword == Some(K::Plus) {
            "adds"
        } else {
            "subtracts"
        };
        let message = format!(
            "`{} {written}` {verb} the number {fraction}, and no share of what stands before it",
            sign.text
        );
        let is_whole_base =
            base.kind != TokenKind::Symbol && !self.is_operator(at.saturating_sub(3));
        let share = is_whole_base.then(|| format!("{written} of {}", self.text(at - 2..at - 1)));
        let spellings = share.into_iter().chain([fraction.to_string()]).collect();
        let help = format!(
            "a share says what it is of, as in `P {} {written} of P`",
            sign.text
        );
        self.report_spelling(at..at + 1, message, &help, spellings);
    }

    /// Warns of `N-1`, which is a name.
    fn hyphen_for_minus(&mut self, at: usize) {
        let tokens = &self.sentence.tokens;
        let written = &tokens[at].text;
        let Some((left, right)) = written.split_once('-') else {
            return;
        };
        let is_variable = |part: &str| {
            (tokens.iter()).any(|it| it.kind == TokenKind::Variable && &*it.text == part)
        };
        if is_variable(left) && (right.parse::<u64>().is_ok() || is_variable(right)) {
            let message = format!("`{written}` is read as a name, and not as a subtraction");
            let help = "a minus has spaces around it";
            self.report_spelling(at..at + 1, message, help, vec![format!("{left} - {right}")]);
        }
    }

    pub(super) fn ordered_bounds(&mut self, phrase: &VerbPhrase) {
        if let Core::Bounds(_, bounds) = &phrase.core {
            for (comparison, bound) in bounds {
                self.ordered_text(*comparison, bound);
            }
        }
    }

    /// Warns of an order on `"22:00"`, `"15/01/2031"` or `"10"`, which goes letter by letter.
    pub(super) fn ordered_text(&mut self, comparison: Comparison, side: &Value) {
        let Value::Literal(Term::String(text), _) = side else {
            return;
        };
        let digits = text.trim_start_matches(['$', '€', '£', 'v']);
        let starts_with_year = text
            .get(..5)
            .is_some_and(|it| it.strip_suffix('-').is_some_and(is_year));
        if matches!(comparison, Comparison::Equal | Comparison::NotEqual)
            || !digits.starts_with(|it: char| it.is_ascii_digit())
            || starts_with_year
        {
            return;
        }
        let is_text = |it: &Token| it.kind == TokenKind::String && it.text == *text;
        let Some(at) = self.sentence.tokens.iter().position(is_text) else {
            return;
        };
        let (example, help) = if text.contains(':') {
            (
                "\"9:00\" comes after \"22:00\"",
                "write each time as a number, here and in the facts: 2200 for \"22:00\" and 900 for \"9:00\"",
            )
        } else {
            (
                "\"9\" comes after \"10\"",
                "write numbers and dates with no quotes, here and in the facts: 10, or 2031-01-15",
            )
        };
        let message = format!("`\"{text}\"` is text, which is ordered letter by letter: {example}");
        self.report_spelling(at..at + 1, message, help, Vec::new());
    }

    fn report_spelling(
        &mut self,
        tokens: Range<usize>,
        message: String,
        help: &str,
        spellings: Vec<String>,
    ) {
        let rewrites = spellings
            .into_iter()
            .map(|it| self.with(tokens.clone(), it));
        let rewrites = rewrites.collect();
        self.report(messages::MISREAD_SPELLING, tokens, message, help, rewrites);
    }
}

fn is_numeric(token: &Token) -> bool {
    matches!(
        token.kind,
        TokenKind::Number
            | TokenKind::NumberOrClause
            | TokenKind::Percentage
            | TokenKind::Money(_)
            | TokenKind::Cell
    )
}

fn has_leading_zero(number: &str) -> bool {
    matches!(number.as_bytes(), [b'0', b'0'..=b'9', ..])
}

fn is_year(number: &str) -> bool {
    number.len() == 4
        && number
            .parse()
            .is_ok_and(|it: u32| (1900..2200).contains(&it))
}

/// Whether two numbers around a slash look like `2030/31`, `3/2031` or `15/01`, and no fraction.
fn is_period(first: &str, second: &str) -> bool {
    let (Ok(a), Ok(b)) = (first.parse::<u16>(), second.parse::<u16>()) else {
        return false;
    };
    has_leading_zero(first)
        || has_leading_zero(second)
        || (is_year(first) && (b == a + 1 || b == (a + 1) % 100))
        || (is_year(second) && a <= 12 && b % 100 != 0)
}

/// The days that three numbers may mean, with the day or the month first.
fn dates_spelt(parts: &[&str]) -> Vec<Date> {
    let orders = match *parts {
        [year, month, day] if is_year(year) => vec![[year, month, day]],
        [first, second, year] if is_year(year) => {
            vec![[year, second, first], [year, first, second]]
        }
        _ => Vec::new(),
    };
    let date = |[year, month, day]: [&str; 3]| {
        Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
    };
    let mut dates = Vec::from_iter(orders.into_iter().filter_map(date));
    dates.dedup();
    dates
}
