//! `acec test`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use acec_reasoner::tools::Sentence;
use acec_reasoner::{Document, Error, Status};
use serde::Serialize;

use crate::console::{Console, Ending};
use crate::inputs::{Texts, write_file};
use crate::knowledge::Inputs;
use crate::project::Project;
use crate::reply::{Format, Reply};
use crate::testing::{CaseResult, Runner, Suite, is_test_file, junit};

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only the cases whose names contain this
    #[arg(long, value_name = "WORDS")]
    case: Option<String>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Fail if the policy has a rule that no case fires
    #[arg(long, conflicts_with = "case")]
    deny_unfired: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Default, Serialize)]
struct Body {
    cases: Vec<CaseResult>,
    #[serde(flatten)]
    coverage: Option<Coverage>,
}

#[derive(Serialize)]
struct Coverage {
    rules: usize,
    unfired: Vec<Sentence>,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let reply = Reply::<Body>::of(|reply| {
        let (inputs, files) = policy_and_tests(arguments.inputs.clone())?;
        if let Some(output) = &arguments.junit {
            let mut all = inputs.texts.clone();
            all.files.extend_from_slice(&files);
            all.protect(output)?;
        }
        let open = |file| Suite::read(&Document::open(file)?).checked();
        let suites: Vec<Suite> = files.iter().map(open).collect::<Result<_, _>>()?;
        let mut runner = Runner::new(inputs, console.progress(), reply)?;
        let wanted = arguments.case.as_deref().unwrap_or_default();
        for suite in &suites {
            let cases = suite.cases.iter();
            for case in cases.filter(|it| it.name.to_lowercase().contains(&wanted.to_lowercase())) {
                reply.body.cases.push(runner.run(suite, case)?);
            }
        }
        if reply.body.cases.is_empty() {
            return Err(Error::usage(format!("no case has `{wanted}` in its name")));
        }
        let (rules, unfired) = (runner.rule_count, runner.unfired());
        let has_failed = reply.body.cases.iter().any(|case| !case.passed);
        if has_failed || (arguments.deny_unfired && !unfired.is_empty()) {
            reply.note(Status::Rejected, &[]);
        }
        reply.body.coverage = wanted.is_empty().then_some(Coverage { rules, unfired });
        match &arguments.junit {
            Some(output) => write_file(output, &junit::report(&reply.body.cases)),
            None => Ok(()),
        }
    });
    reply.print(arguments.format, console, write_text)
}

/// Where only the one is named, finds the other.
fn policy_and_tests(mut inputs: Inputs) -> Result<(Inputs, Vec<PathBuf>), Error> {
    let mut tests = take_tests(&mut inputs.texts);
    if inputs.texts.files.is_empty() && Project::nearest().is_none() {
        let beside = tests.iter().map(|test| test.with_extension(""));
        let beside = beside.map(|stem| stem.with_extension("ace"));
        inputs.texts.files = beside.filter(|file| file.is_file()).collect();
    }
    let mut inputs = inputs.or_project()?;
    if tests.is_empty() {
        tests = tests_of(&inputs.texts);
    }
    if tests.is_empty() {
        let help = "write them in NAME.test.ace, beside NAME.ace or acec.toml";
        return Err(Error::usage(format!("there are no tests; {help}")));
    }
    let lexicons = tests.iter().map(|test| test.with_extension("ulex"));
    let lexicons = lexicons.filter(|file| file.is_file());
    inputs.texts.language.lexicons.extend(lexicons);
    Ok((inputs, tests))
}

fn take_tests(texts: &mut Texts) -> Vec<PathBuf> {
    let tests = texts.files.extract_if(.., |file| is_test_file(file));
    tests.collect()
}

/// Those beside the policy's files, in the project's folder and in its `tests` folder.
fn tests_of(texts: &Texts) -> Vec<PathBuf> {
    let beside = texts.files.iter();
    let mut tests = Vec::from_iter(beside.map(|file| file.with_extension("test.ace")));
    if let Some(folder) = &texts.project.folder {
        for folder in [folder.clone(), folder.join("tests")] {
            let entries = Path::new(".").join(&folder).read_dir();
            let entries = entries.into_iter().flatten().flatten();
            tests.extend(entries.map(|entry| folder.join(entry.file_name())));
        }
    }
    tests.retain(|file| is_test_file(file) && file.is_file());
    tests.sort();
    tests.dedup();
    tests
}

fn write_text(body: &Body, console: &mut Console) -> io::Result<()> {
    let mut reported = HashSet::new();
    for case in &body.cases {
        if case.passed {
            writeln!(console, "ok    {}", case.name)?;
        } else {
            writeln!(
                console,
                "FAIL  {}  [{}:{}]",
                case.name, case.file, case.line
            )?;
        }
        for failure in &case.failures {
            writeln!(console, "{}\n", crate::render::indented(failure, 6))?;
        }
        // The shared facts are read again for each case.
        let mut new = case.diagnostics.clone();
        new.retain(|diagnostic| reported.insert(diagnostic.to_string()));
        console.report(&new);
    }
    if body.cases.is_empty() {
        return Ok(());
    }
    let passed = body.cases.iter().filter(|case| case.passed).count();
    let failed = body.cases.len() - passed;
    if body
        .cases
        .last()
        .is_some_and(|case| case.failures.is_empty())
    {
        writeln!(console)?;
    }
    write!(console, "{passed} passed, {failed} failed.")?;
    let Some(Coverage { rules, unfired }) = &body.coverage else {
        return writeln!(console);
    };
    writeln!(
        console,
        " Rules fired: {} of {rules}.",
        rules - unfired.len()
    )?;
    if !unfired.is_empty() {
        writeln!(console, "\nNo case fires:")?;
    }
    unfired
        .iter()
        .try_for_each(|it| writeln!(console, "  {it}"))
}
