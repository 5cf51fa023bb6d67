//! Reads a test file. It is ACE, but for its headings and the answer after each question mark.

use std::ops::Range;
use std::path::Path;

use acec_reasoner::{Document, Error, Options};

const CASE: &str = "Case";
const TODAY: &str = "Today";
const NOW: &str = "Now";
const GIVEN: &str = "Given";
const EXPECT: &str = "Expect";

pub fn is_test_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".test.ace")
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

    /// All the ACE of the file, at its own lines and columns.
    pub fn ace(&self) -> Document {
        Document::ace(&self.file, &self.lines.join("\n"))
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
            (GIVEN, "the data") => self.current().setting.has_data = true,
            (EXPECT, "a contradiction") => self.current().expects_contradiction = true,
            _ => {
                return Err(format!(
                    "the settings are `{GIVEN}: the data`, `{EXPECT}: a contradiction` and \
                     `{TODAY}: YYYY-MM-DD`"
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
        stage.answers.push(answer.to_owned());
        if answer.is_empty() || Scanner::default().question_end(answer).is_some() {
            return Err("each question needs its answer after it, and then a new line".into());
        }
        Ok(())
    }
}

fn heading(line: &str) -> Option<(&'static str, &str)> {
    let (start, value) = line.split_once(':')?;
    let mut keys = [CASE, TODAY, NOW, GIVEN, EXPECT].into_iter();
    let key = keys.find(|key| key.eq_ignore_ascii_case(start.trim()))?;
    Some((key, without_comment(value)))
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
