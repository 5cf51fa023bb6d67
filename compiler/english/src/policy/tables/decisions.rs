//! A decision table: each row gives its results where its conditions hold.

use acec_drs::Span;

use super::cells::{Choice, Limit, Operand, Test, Value, is_one_of, opens_formula};
use super::coverage::Row;
use super::draft::Draft;
use super::grid::{Grid, span_in};
use super::headings::{Heading, plain};
use super::{Flaw, TableReader, flaw};

/// The headings that stand for whatever a table gives.
const RESULTS: [&str; 3] = ["result", "value", "amount"];
const NO_RESULT: [&str; 5] = ["-", "–", "—", "n/a", "not applicable"];
const OPERATORS: [&str; 10] = [
    "times", "plus", "minus", "divided", "capped", "rounded", "*", "×", "+", "÷",
];

impl Draft {
    pub(super) fn operand(&mut self, operand: &Operand) -> &mut Self {
        let Operand { words, span, value } = operand;
        match value {
            Value::Formula => self.say("(", *span).quote(words, *span).say(")", *span),
            Value::Amount(_) | Value::Name(_) => self.say(words, *span),
        }
    }

    /// "More than 2 kg but at most 5 kg"
    pub(super) fn limits(&mut self, low: Option<&Limit>, high: Option<&Limit>) -> &mut Self {
        for (limit, words) in [
            (low, ["more than", "at least"]),
            (high, ["less than", "at most"]),
        ] {
            let Some(limit) = limit else { continue };
            let is_second = low.is_some() && words[0] == "less than";
            let link = if is_second { "but " } else { "" };
            let words = format!("{link}{}", words[usize::from(limit.is_included)]);
            self.say(&words, limit.operand.span).operand(&limit.operand);
        }
        self
    }
}

impl<'r> TableReader<'r, '_> {
    pub(super) fn decisions(&mut self, grid: &Grid) -> Result<Vec<Draft>, Flaw> {
        let mut inputs = self.headings(grid)?;
        let outputs = self.take_outputs(&mut inputs, grid)?;
        let rows = self.rows(grid, &inputs);
        let mut results = Vec::new();
        for line in &grid.rows {
            let own = outputs.iter().map(|(_, heading)| {
                let result = self.result(line.cells[heading.column], heading, &inputs);
                self.noting(result).flatten()
            });
            results.push(Vec::from_iter(own));
        }
        let Some(rows) = rows.filter(|_| self.problems.is_empty()) else {
            return Ok(Vec::new());
        };
        let agree = |a: usize, b: usize| {
            results[a].iter().zip(&results[b]).all(|pair| match pair {
                (Some(a), Some(b)) => a.is_same_as(b),
                (a, b) => a.is_none() && b.is_none(),
            })
        };
        self.check_coverage(&inputs, &rows, &agree)?;
        let mut drafts = Vec::new();
        for (row, results) in rows.iter().zip(&results) {
            let conditions = self.conditions(row, &inputs)?;
            for ((attribute, _), result) in outputs.iter().zip(results) {
                let Some(result) = result else { continue };
                let mut draft = self.opening(row.span, *attribute);
                draft.operand(result);
                drafts.push(draft.provided(&conditions));
            }
        }
        Ok(drafts)
    }

    /// Takes the columns of results out of the headings, each with the attribute that it gives.
    fn take_outputs(
        &self,
        headings: &mut Vec<Heading>,
        grid: &Grid,
    ) -> Result<Vec<(Span, Heading)>, Flaw> {
        let (text, lead) = (self.text(), self.lead);
        let is_one = headings.iter().any(|it| it.names(lead.given.of(text)));
        let attributes = match is_one {
            true => &[lead.given][..],
            false => &lead.attributes,
        };
        let mut take = |attribute: &Span| {
            let name = plain(attribute.of(text));
            let is_short_for = |it: &Heading| {
                name.ends_with(&format!(" {}", it.name))
                    || attributes.len() == 1 && RESULTS.contains(&&*it.name)
            };
            let is_last = |it: &usize| it + attributes.len() >= headings.len();
            let position = (headings.iter().position(|it| it.names(&name)))
                .or_else(|| headings.iter().rposition(is_short_for).filter(is_last));
            let position = position.ok_or_else(|| {
                let message = format!("no column has the heading `{name}`");
                flaw(
                    grid.header.span,
                    message,
                    "give that heading to the column of results",
                )
            })?;
            Ok((*attribute, headings.remove(position)))
        };
        attributes.iter().map(&mut take).collect()
    }

    /// The conditions of each row. `None` if a cell has a flaw.
    pub(super) fn rows(&mut self, grid: &Grid, inputs: &[Heading]) -> Option<Vec<Row>> {
        let mut rows = Vec::new();
        for line in &grid.rows {
            let tests = Vec::from_iter(inputs.iter().map(|heading| {
                let test = self.test(line.cells[heading.column], heading);
                self.noting(test)
            }));
            rows.push(Option::from_iter(tests).map(|tests| Row {
                span: line.span,
                cells: line.cells.clone(),
                tests,
            }));
        }
        let mut rows: Vec<Row> = Option::from_iter(rows)?;
        for (column, heading) in inputs.iter().enumerate() {
            let settled = self.settle_column(&mut rows, column, heading);
            self.noting(settled)?;
        }
        Some(rows)
    }

    /// Gives their meaning to the cells that depend on the rest of their column.
    fn settle_column(
        &self,
        rows: &mut [Row],
        column: usize,
        heading: &Heading,
    ) -> Result<(), Flaw> {
        // "No" is a name like any other in a column that is not all "yes" and "no".
        if rows
            .iter()
            .any(|it| !it.tests[column].operands().is_empty())
        {
            for row in rows.iter_mut() {
                if let Test::Holds(_) = row.tests[column] {
                    let name = self.name(row.cells[heading.column].of(self.text()));
                    row.tests[column] = Test::OneOf(Vec::from_iter(name.map(Choice::Is)));
                }
            }
        }
        let mut tests = rows.iter().map(|it| &it.tests[column]);
        let mut operands = tests.clone().flat_map(Test::operands);
        let is_stray = |it: &&Operand| {
            matches!(it.value, Value::Name(_)) && !it.span.of(self.text()).starts_with(['"', '“'])
        };
        if let Some(name) = operands
            .find(is_stray)
            .filter(|_| tests.any(Test::has_range))
        {
            let message = format!("{} is a name, in a column of ranges", name.words);
            return Err(flaw(
                name.span,
                message,
                "write a range, or put it in quotes if it is meant",
            ));
        }
        for index in 0..rows.len() {
            if let Test::Other = rows[index].tests[column] {
                rows[index].tests[column] = self.other_values(rows, index, column, heading)?;
            }
        }
        Ok(())
    }

    /// What "other" stands for: none of the values of the rows that are otherwise alike.
    fn other_values(
        &self,
        rows: &[Row],
        own: usize,
        column: usize,
        heading: &Heading,
    ) -> Result<Test, Flaw> {
        let cell = rows[own].cells[heading.column];
        let is_catch_all = is_one_of(cell.of(self.text()), &["otherwise", "else"]);
        let others = rows.iter().map(|it| &it.tests[column]);
        let is_plain = |it: &&Test| matches!(it, Test::OneOf(_)) && !it.has_range();
        let mut named = Vec::<Operand>::new();
        for operand in others.clone().filter(is_plain).flat_map(Test::operands) {
            if !named.iter().any(|it| it.is_same_as(operand)) {
                named.push(Operand {
                    span: cell,
                    ..operand.clone()
                });
            }
        }
        let has_range = others.clone().any(Test::has_range);
        if named.is_empty() || has_range || is_catch_all && rows[own].tests.len() > 1 {
            return Err(flaw(
                cell,
                "it is not clear which cases are left for this row",
                "say which they are, or give their result in a sentence that starts with `By default`",
            ));
        }
        Ok(Test::NoneOf(named))
    }

    /// `None` for a row that gives nothing.
    fn result(
        &mut self,
        cell: Span,
        heading: &Heading,
        inputs: &[Heading],
    ) -> Result<Option<Operand>, Flaw> {
        let text = cell.of(self.text());
        if text.is_empty() {
            let help = "write the result, or `n/a` if there is none";
            return Err(flaw(cell, "this cell is empty", help));
        }
        if is_one_of(text, &NO_RESULT) {
            return Ok(None);
        }
        if let Some(literal) = self.literal(text, heading) {
            return Ok(Some(literal));
        }
        let text = text.strip_prefix('=').map_or(text, str::trim_start);
        let words = self.with_look_ups(text, inputs);
        let is_formula = opens_formula(text)
            || words != text
                && (text.contains(" / ") || text.contains(" - ") || !text.contains(' '))
            || text.split(' ').any(|it| OPERATORS.contains(&it));
        let is_quoted = text.starts_with(['"', '“']);
        if let Some(name) = self.name(text).filter(|_| is_quoted || !is_formula) {
            return Ok(Some(name));
        }
        if !text.contains(char::is_alphabetic) && !text.contains(['+', '*', '×', '÷', '/']) {
            let help = "write a value as in `$1,250.50`, or put it in quotes if it is a name";
            return Err(flaw(cell, format!("`{text}` is no value or formula"), help));
        }
        let formula = self.formula(text);
        Ok(Some(Operand {
            words: self.with_look_ups(&formula.words, inputs),
            ..formula
        }))
    }

    /// The formula with each bare heading in it looked up: "weight × $2".
    fn with_look_ups(&self, formula: &str, inputs: &[Heading]) -> String {
        let mut words = formula.to_owned();
        for heading in inputs {
            let lowered = words.to_ascii_lowercase();
            let found = Vec::from_iter(lowered.match_indices(&heading.name).map(|it| it.0));
            for start in found.into_iter().rev() {
                let end = start + heading.name.len();
                let (before, after) = (lowered[..start].trim_end(), lowered[end..].trim_start());
                let is_apart = |text: &str, word: Option<&str>| {
                    !text.starts_with(char::is_alphanumeric)
                        || word.is_some_and(|it| {
                            OPERATORS.contains(&it) || ["by", "and"].contains(&it)
                        })
                };
                let last = before.rsplit(' ').next().unwrap_or_default();
                let opens = !before.ends_with(char::is_alphabetic)
                    || last == "of"
                    || is_apart(last, Some(last));
                let is_word = !lowered[end..].starts_with(char::is_alphanumeric);
                if opens && is_word && is_apart(after, after.split(' ').next()) {
                    words.replace_range(start..end, &self.look_up(&heading.name));
                }
            }
        }
        words
    }

    /// The start of a row's sentence, up to its verb.
    pub(super) fn opening(&mut self, row: Span, attribute: Span) -> Draft {
        let (text, lead, mut draft) = (self.text(), self.lead, Draft::new(row));
        let before = &text[lead.subject.start..lead.given.start];
        for words in [
            before,
            attribute.of(text),
            &text[lead.given.end..lead.subject.end],
        ] {
            draft.quote(words, span_in(text, words));
        }
        let verb = match attribute == lead.given {
            true => lead.verb.of(text),
            false if self.is_plural(attribute.of(text)) => "are",
            false => "is",
        };
        draft.say(verb, lead.verb);
        draft
    }

    pub(super) fn conditions(&mut self, row: &Row, inputs: &[Heading]) -> Result<Vec<Draft>, Flaw> {
        let mut conditions = Vec::new();
        for (test, heading) in row.tests.iter().zip(inputs) {
            let cell = row.cells[heading.column];
            // "The papers of the parcel are lost" would be said of each, and so hold if it has none.
            let has_name = (test.operands().iter()).any(|it| matches!(it.value, Value::Name(_)));
            let subject = match self.singular(&heading.name).filter(|_| has_name) {
                Some(name) => format!("{} is", self.look_up(&name)),
                None => format!("{} {}", self.look_up(&heading.name), heading.verb()),
            };
            let mut draft = Draft::new(cell);
            match test {
                Test::Any | Test::Other => continue,
                Test::Holds(holds) => {
                    draft.say(&self.yes_or_no(heading, *holds)?, heading.span);
                }
                Test::NoneOf(excluded) => {
                    conditions.extend(excluded.iter().map(|operand| {
                        let mut draft = draft.clone();
                        draft
                            .say(&subject, heading.span)
                            .say("not", cell)
                            .operand(operand);
                        draft
                    }));
                    continue;
                }
                Test::OneOf(choices) => {
                    for (index, choice) in choices.iter().enumerate() {
                        if index > 0 {
                            draft.say("or", cell);
                        }
                        if index == 0 || test.has_range() {
                            draft.say(&subject, heading.span);
                        }
                        match choice {
                            Choice::Is(operand) => draft.operand(operand),
                            Choice::Within(low, high) => draft.limits(low.as_ref(), high.as_ref()),
                        };
                    }
                }
            }
            conditions.push(draft);
        }
        Ok(conditions)
    }
}
