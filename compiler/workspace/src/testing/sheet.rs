//! A case that is run once for each row of a table.

use std::path::Path;

use acec_reasoner::data::Scan;
use acec_reasoner::{Answer, Error, KnowledgeBase, Status, Verdict};

use super::expected;
use super::runner::{CaseResult, Failure, Runner};
use super::suite::{Case, Suite};
use crate::project::TableSource;

/// The cells that a case's name, questions and answers draw on, for one row.
struct Row<'a> {
    line: usize,
    columns: &'a [&'a str],
    cells: Vec<&'a str>,
}

impl Runner {
    /// Fails if the policy, the table or the facts cannot be read. Any other error fails one row.
    pub(super) fn run_rows(
        &mut self,
        suite: &Suite,
        case: &Case,
        file: &str,
    ) -> Result<Vec<CaseResult>, Error> {
        let (template, questions) = suite.template_and_questions(case);
        let source = TableSource {
            file: Path::new(&suite.file).with_file_name(file),
            template,
            ..TableSource::default()
        };
        let asked = questions.iter().flat_map(|it| [it.question, it.answer]);
        let mut columns = Vec::from_iter(asked.chain([&*case.name]).flat_map(columns_in));
        columns.sort_unstable();
        columns.dedup();
        let table = self.open_table(&source)?;
        let name = table.name().to_owned();
        let scan = Scan::run(&*table.into_provider(), &columns)?;
        if let Some(pair) = scan.rows.windows(2).find(|it| it[0].0 == it[1].0) {
            return Err(Error::usage(format!(
                "{name}:{}: this line has several rows, and each case needs a line of its own",
                pair[0].0
            )));
        }
        if scan.rows.is_empty() {
            return Err(Error::usage(format!(
                "`{name}` has no rows, so nothing was tested"
            )));
        }

        let mut knowledge = self.policy(&case.setting)?;
        let shared = knowledge.add(suite.ace_of(case, case.lines.start))?;
        let (rows, of_cells) = knowledge.row_by_row(self.open_table(&source)?)?;
        let mut results = Vec::new();
        for (line, cells) in &scan.rows {
            let row = Row {
                line: *line,
                columns: &columns,
                cells: cells.iter().map(|it| it.text()).collect(),
            };
            let title = match case.name.contains("{{") {
                true => row.filled(&case.name),
                false => format!("{}, row {line}", case.name),
            };
            let mut result = CaseResult::new(title, &name, row.line);
            result.note(shared.diagnostics());
            if results.is_empty() {
                result.note(of_cells.diagnostics());
            }
            let outcome = rows.with_line(row.line).and_then(|(knowledge, report)| {
                match case.expects_contradiction {
                    true => result.expect_contradiction(report.status() == Status::Contradiction),
                    false => result.note(report.diagnostics()),
                }
                let mut asked = questions
                    .iter()
                    .filter(|it| row.has_all(it.answer))
                    .peekable();
                if asked.peek().is_none() {
                    return Err(Error::usage(format!(
                        "{name}:{line}: this row expects no answer"
                    )));
                }
                asked.try_for_each(|it| row.check(&knowledge, it, &mut result))?;
                self.note_fired(&knowledge);
                Ok(())
            });
            results.push(result.ended(outcome));
        }
        Ok(results)
    }
}

/// A question and its expected answer, each of which may name columns.
pub(super) struct Expectation<'a> {
    /// Counted from 1.
    pub line: usize,
    pub question: &'a str,
    pub answer: &'a str,
}

impl Row<'_> {
    fn cell(&self, column: &str) -> &str {
        let column = name_of(column);
        self.columns
            .binary_search(&column)
            .map_or("", |at| self.cells[at])
    }

    fn has_all(&self, text: &str) -> bool {
        columns_in(text).all(|it| !self.cell(it).is_empty())
    }

    /// The text with each `{{column}}` replaced by its cell.
    fn filled(&self, text: &str) -> String {
        let mut pieces = text.split("{{");
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |filled, piece| match piece.split_once("}}") {
            Some((column, rest)) => filled + self.cell(column) + rest,
            None => filled + "{{" + piece,
        })
    }

    fn check(
        &self,
        knowledge: &KnowledgeBase,
        wanted: &Expectation,
        result: &mut CaseResult,
    ) -> Result<(), Error> {
        let prepared = knowledge.prepare(wanted.question)?;
        result.note(prepared.diagnostics());
        let arguments = Vec::from_iter(prepared.parameters().iter().map(|it| self.cell(it)));
        let answer = prepared.answer(&arguments)?;
        result.note(answer.diagnostics());
        let expected = self.filled(wanted.answer);
        let is_met = |text: &str| expected::mismatch(text, &answer, knowledge).is_none();
        let is_cell = wanted.answer.contains("{{");
        if !(is_met(&expected) || is_cell && is_met(&as_in_tests(&expected, &answer))) {
            result.failures.push(Failure {
                question: self.filled(wanted.question),
                line: wanted.line,
                expected,
                found: expected::written_answer(&answer),
                missing: None,
                why: prepared.answer_with_reasons(&arguments)?.reasons().to_vec(),
            });
        }
        Ok(())
    }
}

/// What a cell says in a test file's words. As in a sheet of decisions, "no" is also what does not
/// follow, and a semicolon stands between values.
fn as_in_tests(cell: &str, answer: &Answer) -> String {
    let cell = cell.trim_end_matches('.');
    match (answer.verdict(), &*cell.to_lowercase()) {
        (Some(_), "y" | "true" | "1") => "Yes".to_owned(),
        (Some(Verdict::NotProvable), "no" | "n" | "false" | "0") => "Not provable".to_owned(),
        (Some(_), "n" | "false" | "0") => "No".to_owned(),
        _ => cell.replace("; ", ", "),
    }
}

fn columns_in(text: &str) -> impl Iterator<Item = &str> {
    let opened = text.split("{{").skip(1);
    opened.filter_map(|it| Some(name_of(it.split_once("}}")?.0)))
}

/// A column's name, less what is declared of it.
fn name_of(written: &str) -> &str {
    let name = acec_drs::Column::parse(written).name;
    &written.trim()[..name.len()]
}
