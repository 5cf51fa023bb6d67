//! `acec test`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use acec_workspace::Reply;
use acec_workspace::formats::indented;
use acec_workspace::testing::{Coverage, TestPlan, TestResults, junit};

use crate::console::{Console, Ending};
use crate::disk::{protect, write_file};
use crate::flags::{Format, InputFlags};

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
    inputs: InputFlags,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    // Until the inputs are known, only a file that is absent or an old report is safe to write.
    let is_free = |path: &&PathBuf| match path.metadata() {
        Ok(data) => data.is_file() && std::fs::read(path).is_ok_and(|it| junit::is_report(&it)),
        Err(_) => true,
    };
    let mut output = arguments.junit.as_ref().filter(is_free);
    let mut reply = Reply::of(|reply| {
        if let Some(old) = output.filter(|path| path.is_file()) {
            write_file(old, &junit::unfinished())?;
        }
        let plan = TestPlan {
            case: arguments.case.unwrap_or_default(),
            deny_unfired: arguments.deny_unfired,
            ..TestPlan::find(arguments.inputs.inputs(console)?)?
        };
        if let Some(path) = &arguments.junit {
            protect(path, &plan.policy, &plan.files)?;
            output = Some(path);
        }
        plan.run(reply)
    });
    if let Some(Err(error)) = output.map(|path| write_file(path, &junit::report(&reply))) {
        reply.note(error.status(), error.diagnostics());
    }
    console.print(&reply, arguments.format, write_text)
}

fn write_text(body: &TestResults, console: &mut Console) -> io::Result<()> {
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
            writeln!(console, "{}\n", indented(failure, 6))?;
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
    let Some(Coverage { rules, unfired, .. }) = &body.coverage else {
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
