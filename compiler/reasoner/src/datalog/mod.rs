//! Plain Datalog: reading it into a knowledge base, and running it alone.

mod run;

use std::sync::Arc;

use acec_drs::{Diagnostic, Location, Source, Span};
use acec_engine::syntax::{self, Fault, FaultKind, Unit};
use acec_engine::{NegativeCycle, Origin, Program, stratify};
use acec_stdlib::messages;

pub use run::DatalogRun;

use crate::diagnostics::{Error, Status};

/// A longer cycle is shown by its first rules.
const MAX_SHOWN_STEPS: usize = 12;

/// A program that is safe and stratified, with its text.
struct DatalogText {
    source: Arc<Source>,
    unit: Unit,
}

/// The facts and rules of a file in a knowledge base.
pub(crate) struct DatalogFile {
    pub source: Arc<Source>,
    pub program: Program,
    /// The origin of each fact and rule is an index into this.
    pub clauses: Vec<Location>,
}

pub(crate) fn read_file(source: &Arc<Source>) -> Result<DatalogFile, Error> {
    let Unit {
        program,
        clauses,
        inputs,
        ..
    } = read_program(source)?.unit;
    if let Some(input) = inputs.first() {
        let message = "only `acec run` reads the files of `.input`";
        let refusal = Diagnostic::new(messages::DATALOG_UNSUPPORTED, message)
            .at(locate(source, &input.span))
            .help("load the rows with `--data FILE --as TEMPLATE`");
        return Err(Error::single(Status::Refused, refusal));
    }
    Ok(DatalogFile {
        source: Arc::clone(source),
        program,
        clauses: clauses.iter().map(|span| locate(source, span)).collect(),
    })
}

fn read_program(source: &Arc<Source>) -> Result<DatalogText, Error> {
    let unit = syntax::parse(source.text()).map_err(|faults| {
        let status = faults
            .iter()
            .map(status)
            .fold(Status::Accepted, Status::and);
        let diagnostics = faults.into_iter().map(|fault| diagnostic(fault, source));
        Error::new(status, diagnostics.collect())
    })?;
    let source = Arc::clone(source);
    let text = DatalogText { source, unit };
    match stratify(&text.unit.program.rules) {
        Ok(_) => Ok(text),
        Err(cycle) => Err(Error::single(Status::Refused, text.refusal(&cycle))),
    }
}

impl DatalogText {
    /// The clause that a fact or rule comes from.
    fn location(&self, origin: Origin) -> Location {
        locate(&self.source, &self.unit.clauses[origin.0 as usize])
    }

    fn refusal(&self, cycle: &NegativeCycle) -> Diagnostic {
        let first = &cycle.steps[0];
        let message = format!(
            "`{}` depends on itself through a negation or an aggregate",
            first.derives
        );
        let refusal = Diagnostic::new(messages::DATALOG_UNSTRATIFIED, message)
            .at(self.location(first.origin))
            .help("only a `count` that is just tested against a lower bound may recurse");
        let shown = cycle.steps.iter().take(MAX_SHOWN_STEPS);
        shown.fold(refusal, |refusal, step| {
            let needs = if step.strict { "needs all of" } else { "reads" };
            let remark = format!("`{}` {needs} `{}`", step.derives, step.reads);
            refusal.label(self.location(step.origin), remark)
        })
    }
}

fn locate(source: &Arc<Source>, span: &syntax::Span) -> Location {
    let (start, end) = (span.start, span.end);
    Location {
        source: Arc::clone(source),
        span: Span { start, end },
        sentence: None,
    }
}

fn status(fault: &Fault) -> Status {
    use FaultKind::*;
    match fault.kind {
        Syntax | Undefined | Mismatch | Unsafe => Status::Rejected,
        Unsupported => Status::Refused,
        Limit => Status::Limit,
    }
}

fn diagnostic(fault: Fault, source: &Arc<Source>) -> Diagnostic {
    let entry = match fault.kind {
        FaultKind::Syntax => messages::DATALOG_SYNTAX,
        FaultKind::Undefined => messages::DATALOG_UNDEFINED,
        FaultKind::Mismatch => messages::DATALOG_MISMATCH,
        FaultKind::Unsafe => messages::DATALOG_UNSAFE,
        FaultKind::Unsupported => messages::DATALOG_UNSUPPORTED,
        FaultKind::Limit => messages::LIMIT,
    };
    let mut diagnostic = Diagnostic::new(entry, fault.message).at(locate(source, &fault.span));
    diagnostic.help = fault.help;
    diagnostic
}
