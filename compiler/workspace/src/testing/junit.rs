//! Results in the JUnit XML that CI servers read.

use super::runner::CaseResult;

pub fn report(results: &[CaseResult]) -> String {
    let mut lines = vec![r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned()];
    lines.push(format!("<testsuites {}>", counts(results)));
    for cases in results.chunk_by(|a, b| a.file == b.file) {
        let file = escaped(&cases[0].file);
        lines.push(format!(r#"  <testsuite name="{file}" {}>"#, counts(cases)));
        for case in cases {
            let (name, line) = (escaped(&case.name), case.line);
            let tag =
                format!(r#"testcase name="{name}" classname="{file}" file="{file}" line="{line}""#);
            lines.push(match case.passed {
                true => format!("    <{tag}/>"),
                false => format!("    <{tag}>\n      {}\n    </testcase>", failure(case)),
            });
        }
        lines.push("  </testsuite>".to_owned());
    }
    lines.push("</testsuites>\n".to_owned());
    lines.join("\n")
}

fn counts(cases: &[CaseResult]) -> String {
    let failures = cases.iter().filter(|case| !case.passed).count();
    format!(r#"tests="{}" failures="{failures}""#, cases.len())
}

fn failure(case: &CaseResult) -> String {
    let failures = case.failures.iter().map(ToString::to_string);
    let details = Vec::from_iter(failures.chain(case.diagnostics.iter().map(ToString::to_string)));
    let details = details.join("\n\n");
    let message = escaped(details.lines().next().unwrap_or_default());
    format!(
        r#"<failure message="{message}">{}</failure>"#,
        escaped(&details)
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
