//! Reads a test file. It is ACE, but for its headings and the answer after each question mark.

use std::ops::Range;
use std::path::Path;

use acec_reasoner::{Document, Error, Options};

use super::sheet::Expectation;

const CASE: &str = "Case";
const TODAY: &str = "Today";
const NOW: &str = "Now";
const GIVEN: &str = "Given";
const EXPECT: &str = "Expect";
const ROWS: &str = "Rows";

pub fn is_test_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.to_ascii_lowercase().ends_with(".test.ace")
}

pub struct Suite {
    pub file: String,
    /// The file's lines, with all that is not ACE left out.
    lines: Vec<String>,
    /// What stands before the first case, and holds for all.
    shared: Case,
    pub cases: Vec<Case>,
    /// What is wrong with the headings and answers, by line.
    pub faults: Vec<(usize, String)>,
}

#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    /// Counted from 0. A case starts at its heading.
    pub lines: Range<usize>,
    pub setting: Setting,
    pub expects_contradiction: bool,
    pub stages: Vec<Stage>,
    /// The table for each of whose rows it is run.
    pub rows: Option<String>,
}

/// What a case runs against, beside the policy.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    pub has_data: bool,
    pub today: Option<String>,
}

/// Questions with no statement between them. They see what stands above them.
#[derive(Clone, Default)]
pub struct Stage {
    /// The line after its last question.
    pub end: usize,
    /// What is expected of each question.
    pub answers: Vec<String>,
    /// The line on which each question ends, counted from 0.
    lines: Vec<usize>,
}

impl Suite {
    pub fn read(document: &Document) -> Self {
        let mut suite = Self {
            file: document.name().to_owned(),
            lines: Vec::new(),
            shared: Case::default(),
            cases: Vec::new(),
            faults: Vec::new(),
        };
        let mut scanner = Scanner::default();
        for line in document.text().lines() {
            let (ace, taken) = match heading(line).filter(|_| scanner.closer.is_none()) {
                Some((key, value)) => ("", suite.take_heading(key, value)),
                None => match scanner.question_end(line) {
                    Some(end) => {
                        let is_new_stage = std::mem::take(&mut scanner.has_stated);
                        (&line[..end], suite.take_answer(&line[end..], is_new_stage))
                    }
                    None => (line, Ok(())),
                },
            };
            suite.lines.push(ace.to_owned());
            let number = suite.lines.len();
            suite.faults.extend(taken.err().map(|it| (number, it)));
            suite.current().lines.end = number;
        }
        let is_idle = |case: &&Case| case.stages.is_empty() && !case.expects_contradiction;
        let idle = suite.cases.iter().filter(is_idle);
        let fault = |case: &Case| (case.lines.start + 1, "this case asks nothing".to_owned());
        suite.faults.extend(idle.map(fault));
        let with_rows = suite.cases.iter().filter(|it| it.rows.is_some());
        let faults = Vec::from_iter(with_rows.filter_map(|it| suite.fault_with_rows(it)));
        suite.faults.extend(faults);
        if suite.cases.is_empty() {
            let fault = format!("there is no case; start one with a line `{CASE}: its name`");
            suite.faults.push((1, fault));
        }
        suite
    }

    /// The suite, unless it has a fault.
    pub fn checked(self) -> Result<Self, Error> {
        match self.faults.first() {
            Some((line, fault)) => Err(Error::usage(format!("{}:{line}: {fault}", self.file))),
            None => Ok(self),
        }
    }

    /// All the ACE of the file but its templates, at its own lines and columns.
    pub fn ace(&self) -> Document {
        let mut lines = self.lines.clone();
        for case in self.cases.iter().filter(|it| it.rows.is_some()) {
            lines[case.lines.clone()].fill(String::new());
        }
        Document::ace(&self.file, &lines.join("\n"))
    }

    fn fault_with_rows(&self, case: &Case) -> Option<(usize, String)> {
        let (template, questions) = self.template_and_questions(case);
        let mut asked = questions.iter().flat_map(|it| [it.question, it.answer]);
        let fault = match () {
            () if case.stages.len() > 1 || self.has_tail(case) => {
                "its facts before all its questions"
            }
            () if !template.contains("{{") => {
                "a fact with a `{{column}}`, on a line before its questions"
            }
            () if !asked.any(|it| it.contains("{{")) => "an answer with a `{{column}}`",
            () => return None,
        };
        Some((
            case.lines.start + 1,
            format!("a case with `{ROWS}:` needs {fault}"),
        ))
    }

    /// The facts of a case with rows, at their own lines, and its questions.
    pub(super) fn template_and_questions<'a>(
        &'a self,
        case: &'a Case,
    ) -> (String, Vec<Expectation<'a>>) {
        let asked = case
            .stages
            .iter()
            .flat_map(|it| it.lines.iter().zip(&it.answers));
        let questions = Vec::from_iter(asked.map(|(line, answer)| Expectation {
            line: line + 1,
            question: self.lines[*line].trim(),
            answer,
        }));
        let end = questions.first().map_or(case.lines.end, |it| it.line - 1);
        let template =
            "\n".repeat(case.lines.start) + &self.lines[case.lines.start..end].join("\n");
        (template, questions)
    }

    /// The shared facts, and a case up to a line, at their own lines and columns.
    pub fn ace_of(&self, case: &Case, end: usize) -> Document {
        let shared = &self.lines[self.shared.lines.clone()];
        let gap = "\n".repeat(case.lines.start - shared.len() + usize::from(!shared.is_empty()));
        let own = &self.lines[case.lines.start..end];
        let text = [shared.join("\n"), gap, own.join("\n")].concat();
        Document::ace(&self.file, &text)
    }

    /// Whether anything but comments follows a case's last question.
    pub fn has_tail(&self, case: &Case) -> bool {
        let start = case
            .stages
            .last()
            .map_or(case.lines.start, |stage| stage.end);
        self.lines[start..case.lines.end]
            .iter()
            .any(|line| !without_comment(line).is_empty())
    }

    fn current(&mut self) -> &mut Case {
        self.cases.last_mut().unwrap_or(&mut self.shared)
    }

    fn take_heading(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (key, value.trim_end_matches('.')) {
            (CASE, "") => return Err("this case has no name".into()),
            (CASE, name) => self.cases.push(Case {
                name: name.to_owned(),
                lines: self.lines.len()..self.lines.len(),
                ..self.shared.clone()
            }),
            (TODAY, date) => {
                let checked = Options::new().today(date);
                checked.map_err(|_| format!("`{date}` is no date such as 2031-03-10"))?;
                self.current().setting.today = Some(date.to_owned());
            }
            (NOW, instant) => {
                let checked = Options::new().now(instant);
                checked.map_err(|_| {
                    format!("`{instant}` is no instant such as 2031-03-10T09:00:00Z")
                })?;
                self.current().setting.today = Some(instant.to_owned());
            }
            (ROWS, file) if !file.is_empty() => self.current().rows = Some(file.to_owned()),
            (GIVEN, "the data") => self.current().setting.has_data = true,
            (EXPECT, "a contradiction") => self.current().expects_contradiction = true,
            _ => {
                return Err(format!(
                    "the settings are `{GIVEN}: the data`, `{EXPECT}: a contradiction`, \
                     `{ROWS}: FILE` and `{TODAY}: YYYY-MM-DD`"
                ));
            }
        }
        Ok(())
    }

    fn take_answer(&mut self, rest: &str, is_new_stage: bool) -> Result<(), String> {
        let end = self.lines.len() + 1;
        let Some(Case { stages, .. }) = self.cases.last_mut() else {
            return Err(format!(
                "a question belongs under a line `{CASE}: its name`"
            ));
        };
        if is_new_stage || stages.is_empty() {
            stages.push(Stage::default());
        }
        let answer = without_comment(rest);
        let stage = stages.last_mut().expect("there is a stage by now");
        stage.end = end;
        stage.lines.push(end - 1);
        stage.answers.push(answer.to_owned());
        if answer.is_empty() || Scanner::default().question_end(answer).is_some() {
            return Err("each question needs its answer after it, and then a new line".into());
        }
        Ok(())
    }
}

fn heading(line: &str) -> Option<(&'static str, &str)> {
    let (start, value) = line.split_once(':')?;
    let mut keys = [CASE, TODAY, NOW, GIVEN, EXPECT, ROWS].into_iter();
    let key = keys.find(|key| key.eq_ignore_ascii_case(start.trim()))?;
    // The `#` of `book.xlsx#Sheet` starts no comment.
    let file = value.split(" #").next().filter(|_| key == ROWS);
    Some((key, file.map_or_else(|| without_comment(value), str::trim)))
}

fn without_comment(text: &str) -> &str {
    let mut scanner = Scanner::default();
    let comment = scanner.signs(text).find(|&(_, sign)| sign == '#');
    text[..comment.map_or(text.len(), |(at, _)| at)].trim()
}

/// Follows ACE's quotes and comments from line to line.
#[derive(Default)]
pub(super) struct Scanner {
    /// What ends the string or comment that is open.
    closer: Option<&'static str>,
    has_stated: bool,
}

impl Scanner {
    /// The characters of a line that are in no quotes and no comment, and the `#` of a comment.
    pub fn signs<'a>(&'a mut self, line: &'a str) -> impl Iterator<Item = (usize, char)> {
        let mut next = 0;
        line.char_indices().filter(move |&(at, sign)| {
            let rest = &line[at..];
            match (self.closer, sign) {
                _ if at < next => {}
                (Some(closer), _) if rest.starts_with(closer) => {
                    (self.closer, next) = (None, at + closer.len());
                }
                (Some(closer), '\\') if closer != "*/" => next = at + 2,
                (Some(_), _) => {}
                (None, '"') => self.closer = Some("\""),
                (None, '“') => self.closer = Some("”"),
                (None, '`') => self.closer = Some("`"),
                (None, '/') if rest.starts_with("/*") => (self.closer, next) = (Some("*/"), at + 2),
                (None, '{') if rest.starts_with("{{") && rest.contains("}}") => {
                    self.closer = Some("}}")
                }
                (None, '#') => {
                    next = line.len();
                    return true;
                }
                (None, _) => return true,
            }
            false
        })
    }

    /// The place after the line's first question mark.
    fn question_end(&mut self, line: &str) -> Option<usize> {
        let (mut end, mut has_stated) = (None, false);
        for (at, sign) in self.signs(line) {
            let is_in_number = || line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
            match sign {
                '?' => {
                    end = Some(at + 1);
                    break;
                }
                '.' | '!' if !is_in_number() => has_stated = true,
                _ => {}
            }
        }
        self.has_stated |= has_stated;
        end
    }
}
