//! Runs a program on fact files, as Soufflé does.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use acec_drs::{Location, Source, Span};
use acec_engine::syntax::Input;
use acec_engine::{Database, FactsError, Origin, Program};
use acec_stdlib::messages;

use super::{DatalogText, locate, read_program};
use crate::counters::{Cost, Counters};
use crate::diagnostics::{Diagnostic, publish};
use crate::diagnostics::{Error, Status};
use crate::options::Options;
use crate::reading::Document;

/// The origin of every row of a fact file. No clause has it.
const FROM_FILE: Origin = Origin(u64::MAX);

/// A plain Datalog program that has been run.
///
/// ```
/// use acec_reasoner::{DatalogRun, Document, Language, Options};
///
/// let text = "edge(1, 2). edge(2, 3). hop(x, z) :- edge(x, y), edge(y, z). .printsize hop";
/// let program = Document::new(Language::Datalog, "hops.dl", text);
/// let run = DatalogRun::new(&program, ".", &Options::new())?;
/// assert_eq!(Vec::from_iter(run.sizes()), [("hop", 1)]);
/// # Ok::<(), acec_reasoner::Error>(())
/// ```
pub struct DatalogRun {
    text: DatalogText,
    database: Database,
    diagnostics: Vec<Diagnostic>,
}

impl DatalogRun {
    /// Reads each `.input` from the directory `facts`, and computes what `.output` and
    /// `.printsize` name.
    pub fn new(
        program: &Document,
        facts: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut text = read_program(&program.source)?;
        let mut database = Database::new(options.engine_settings());
        let rules = std::mem::take(&mut text.unit.program);
        (database.change(&rules, &Program::default())).map_err(|it| text.failure(it))?;
        let inputs = text.unit.inputs.iter();
        let faults = inputs.filter_map(|it| text.load(it, facts.as_ref(), &mut database).err());
        if let Some(error) = faults.reduce(|mut first, next| {
            first.diagnostics.extend(next.diagnostics);
            first
        }) {
            return Err(error);
        }
        let wanted = [&text.unit.outputs[..], &text.unit.sizes].concat();
        database.require(&wanted).map_err(|it| text.failure(it))?;

        let no_value = |origin| {
            let message = "for some rows, an expression or comparison here has no value";
            acec_drs::Diagnostic::new(messages::DATALOG_NO_VALUE, message).at(text.location(origin))
        };
        let mut remarks = program.notes.clone();
        remarks.extend(database.rules_without_value().into_iter().map(no_value));
        Ok(Self {
            diagnostics: publish(options.admit(remarks)?),
            text,
            database,
        })
    }

    /// The warnings and notes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Each relation of `.printsize` with its number of rows, in the order of the text.
    pub fn sizes(&self) -> impl Iterator<Item = (&str, usize)> {
        let relations = self.text.unit.sizes.iter();
        relations.map(|relation| (&**relation, self.database.len(relation)))
    }

    /// Writes each relation of `.output` to `NAME.csv` in a directory, which is made if need be.
    pub fn write_files(&self, directory: impl AsRef<Path>) -> Result<(), Error> {
        for relation in &self.text.unit.outputs {
            let path = file_of(relation, directory.as_ref(), "csv");
            std::fs::create_dir_all(&directory)
                .and_then(|()| {
                    self.database
                        .write_facts(relation, &mut File::create(&path)?)
                })
                .map_err(|cause| Error::unwritable(&path.display().to_string(), cause))?;
        }
        Ok(())
    }

    /// Writes each relation of `.output` under its name, between rules.
    pub fn write_tables(&self, mut out: impl Write) -> io::Result<()> {
        for relation in &self.text.unit.outputs {
            writeln!(out, "---------------\n{relation}\n===============")?;
            self.database.write_facts(relation, &mut out)?;
            writeln!(out, "===============")?;
        }
        Ok(())
    }

    /// The work that evaluation took.
    pub fn counters(&self) -> Counters {
        Counters::of(self.database.counters())
    }

    /// The work of each clause, the costliest first.
    pub fn costs(&self) -> Vec<Cost> {
        let costs = self.database.costs().into_iter();
        (costs.map(|(origin, work)| Cost::of(&self.text.location(origin), work))).collect()
    }
}

impl fmt::Debug for DatalogRun {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.text.source.name();
        (out.debug_struct("DatalogRun").field("program", &name)).finish_non_exhaustive()
    }
}

/// A backquoted name may hold anything, but its file stays in the directory.
fn file_of(relation: &str, directory: &Path, extension: &str) -> PathBuf {
    let mut name = String::new();
    for c in relation.chars() {
        match c.is_control() || "/\\:%".contains(c) {
            true => name += &format!("%{:02X}", u32::from(c)),
            false => name.push(c),
        }
    }
    directory.join(format!("{name}.{extension}"))
}

impl DatalogText {
    fn load(&self, input: &Input, directory: &Path, database: &mut Database) -> Result<(), Error> {
        let path = file_of(&input.relation, directory, "facts");
        let mut loader = database.loader(&input.relation, input.columns.len(), FROM_FILE);
        let file = File::open(&path).map_err(FactsError::Io);
        let diagnostic = match file.and_then(|file| loader.read_facts(file, &input.columns)) {
            Ok(()) => return loader.finish().map_err(|it| self.failure(it)),
            Err(FactsError::Io(cause)) => {
                let message = format!("cannot read `{}`: {cause}", path.display());
                acec_drs::Diagnostic::new(messages::IO, message)
                    .at(locate(&self.source, &input.span))
                    .help("`-F` names the directory of the fact files")
            }
            Err(FactsError::Malformed {
                line,
                column,
                problem,
            }) => acec_drs::Diagnostic::new(messages::DATALOG_FACTS, problem.to_string())
                .at(place_in_file(&path, line, column)),
        };
        Err(Error::single(Status::Usage, diagnostic))
    }

    /// Reading has ruled out every error but a limit.
    fn failure(&self, error: acec_engine::Error) -> Error {
        let diagnostic = match error {
            acec_engine::Error::Limit { origin, limit } if origin != FROM_FILE => {
                acec_drs::Diagnostic::new(messages::LIMIT, format!("this rule {limit}"))
                    .at(self.location(origin))
            }
            other => acec_drs::Diagnostic::new(messages::LIMIT, other.to_string()),
        };
        Error::single(Status::Limit, diagnostic)
    }
}

/// Reads the line again, since loading keeps no text.
fn place_in_file(path: &Path, line: usize, column: usize) -> Location {
    let lines = File::open(path).map(|file| BufReader::new(file).split(b'\n'));
    let bytes = lines.ok().and_then(|mut lines| lines.nth(line - 1)?.ok());
    let text = bytes.map_or_else(
        || " ".repeat(column),
        |it| String::from_utf8_lossy(&it).into(),
    );
    let text = text.trim_end_matches('\r');
    let start = (text.char_indices().nth(column - 1)).map_or(text.len(), |(at, _)| at);
    let end = text[start..].find('\t').map_or(text.len(), |at| start + at);
    Location {
        source: Source::excerpt(path.display().to_string(), text, line),
        span: Span { start, end },
        sentence: None,
    }
}
