//! Results in the JUnit XML that CI servers read.

use std::collections::HashMap;

use acec_reasoner::{Class, Status};

use super::plan::TestResults;
use super::runner::CaseResult;
use crate::reply::Reply;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
/// The suite of what fails outside every case.
const POLICY: &str = "policy";

struct TestCase {
    name: String,
    file: String,
    line: Option<usize>,
    failure: Option<String>,
}

/// The report on a run. Unless the run succeeded, the report has a failure.
pub fn report(reply: &Reply<TestResults>) -> String {
    let mut uses = HashMap::<_, usize>::new();
    for case in &reply.body.cases {
        *uses.entry((&case.file, &case.name)).or_default() += 1;
    }
    let cases = reply.body.cases.iter().map(|case| TestCase {
        // CI servers keep one result for each name, so a pass could hide a failure.
        name: match uses[&(&case.file, &case.name)] {
            1 => case.name.clone(),
            _ => format!("{} (line {})", case.name, case.line),
        },
        file: case.file.clone(),
        line: Some(case.line),
        failure: (!case.passed).then(|| details(case)),
    });
    let mut cases = Vec::from_iter(cases);
    if let Some(coverage) = reply.body.coverage.as_ref().filter(|it| it.is_lacking) {
        let unfired = coverage
            .unfired
            .iter()
            .map(|it| format!("No case fires {it}"));
        cases.push(of_policy(
            "every rule fires",
            Vec::from_iter(unfired).join("\n"),
        ));
    }
    let has_error = reply
        .diagnostics
        .iter()
        .any(|it| it.class() == Class::Error);
    let is_unexplained =
        reply.status != Status::Accepted && cases.iter().all(|it| it.failure.is_none());
    if has_error || is_unexplained {
        let mut diagnostics = Vec::from_iter(
            reply
                .diagnostics
                .iter()
                .filter(|it| it.class() != Class::Note),
        );
        diagnostics.sort_by_key(|it| it.class() != Class::Error);
        let lines = Vec::from_iter(diagnostics.iter().map(ToString::to_string));
        cases.push(of_policy("the policy and its tests load", lines.join("\n")));
    }
    document(&cases)
}

/// The report to leave in place while a run is under way, in case it is killed.
pub fn unfinished() -> String {
    document(&[of_policy(
        "the tests finish",
        "The run did not finish.".to_owned(),
    )])
}

/// Whether a file is a report, and so holds nothing that a user would miss.
pub fn is_report(bytes: &[u8]) -> bool {
    bytes.starts_with(format!("{DECLARATION}\n<testsuites ").as_bytes())
}

fn of_policy(name: &str, failure: String) -> TestCase {
    TestCase {
        name: name.to_owned(),
        file: POLICY.to_owned(),
        line: None,
        failure: Some(failure),
    }
}

fn details(case: &CaseResult) -> String {
    let failures = case.failures.iter().map(ToString::to_string);
    let details = failures.chain(case.diagnostics.iter().map(ToString::to_string));
    Vec::from_iter(details).join("\n\n")
}

fn document(all: &[TestCase]) -> String {
    let mut lines = vec![
        DECLARATION.to_owned(),
        format!("<testsuites {}>", counts(all)),
    ];
    for cases in all.chunk_by(|a, b| a.file == b.file) {
        let file = escaped(&cases[0].file);
        lines.push(format!(r#"  <testsuite name="{file}" {}>"#, counts(cases)));
        for case in cases {
            let mut tag = format!(
                r#"testcase name="{}" classname="{file}""#,
                escaped(&case.name)
            );
            tag.extend(
                case.line
                    .map(|line| format!(r#" file="{file}" line="{line}""#)),
            );
            lines.push(match &case.failure {
                None => format!("    <{tag}/>"),
                Some(details) => {
                    format!("    <{tag}>\n      {}\n    </testcase>", failure(details))
                }
            });
        }
        lines.push("  </testsuite>".to_owned());
    }
    lines.push("</testsuites>\n".to_owned());
    lines.join("\n")
}

fn counts(cases: &[TestCase]) -> String {
    let failures = cases.iter().filter(|case| case.failure.is_some()).count();
    format!(r#"tests="{}" failures="{failures}""#, cases.len())
}

fn failure(details: &str) -> String {
    let message = escaped(details.lines().next().unwrap_or_default());
    format!(
        r#"<failure message="{message}">{}</failure>"#,
        escaped(details)
    )
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' => escaped.push(character),
            // XML cannot hold these at all.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
