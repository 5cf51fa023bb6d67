//! `acec repl`

use std::io::Write;
use std::path::Path;

use acec_reasoner::{
    Cancellation, Change, Document, Error, KnowledgeBase, Notation, Question, Status,
};
use acec_workspace::Reply;
use acec_workspace::project::Inputs;

use super::query::write_answer;
use crate::console::{Console, Ending, Failure};
use crate::disk::{protect, write_file};
use crate::flags::InputFlags;
use crate::prompt::{COMMANDS, Prompt, split_command};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputFlags,
}

struct Session {
    knowledge: KnowledgeBase,
    /// The knowledge base before each change.
    earlier: Vec<KnowledgeBase>,
    last_question: Option<Question>,
    entries: usize,
    /// The files that were loaded, which `:save` does not overwrite.
    loaded: Inputs,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let mut inputs = arguments.inputs.inputs(console)?.with_any_project()?;
    let stop = Cancellation::new();
    inputs.host.options = inputs.host.options.cancellation(&stop);
    let mut start = <Reply>::default();
    let loaded = inputs.load(&mut start)?;
    console.report(&start.diagnostics);
    let mut session = Session {
        knowledge: loaded.knowledge,
        earlier: Vec::new(),
        last_question: None,
        entries: 0,
        loaded: inputs,
    };
    let mut prompt = Prompt::new()?;
    if prompt.is_interactive {
        let switch = stop.clone();
        // Without the handler, Ctrl-C ends the process as it does in a script.
        let _ = ctrlc::set_handler(move || switch.cancel());
        console.remark("Type ACE sentences and questions. Tab shows what may come next, and :help the commands.");
    }
    // A script learns of its failures from the exit code. A person has seen them already.
    let mut status = start.status;
    while let Some(entry) = prompt
        .read(session.knowledge.reader())?
        .filter(|entry| split_command(entry) != (":quit", ""))
    {
        stop.reset();
        status = status.and(match session.enter(&entry, console) {
            Err(Failure::Input(error)) => console.fail(&error),
            ending => ending?,
        });
        console.flush()?;
    }
    Ok(if prompt.is_interactive {
        Status::Accepted
    } else {
        status
    })
}

impl Session {
    fn enter(&mut self, entry: &str, console: &mut Console) -> Ending {
        self.entries += 1;
        let name = format!("<entry {}>", self.entries);
        let (command, argument) = split_command(entry);
        match (command, argument) {
            ("", text) => {
                return self.change(
                    Change::new().add_document(Document::ace(&name, text)),
                    console,
                );
            }
            (":retract", text) if !text.is_empty() => {
                return self.change(Change::new().retract(Document::ace(&name, text)), console);
            }
            (":load", file) if !file.is_empty() => {
                let inputs = Inputs::of_file(console.host(), file);
                if !inputs.stores().is_empty() {
                    return Err(Error::usage(format!(
                        "a store is opened at the start: `acec repl {file}`"
                    ))
                    .into());
                }
                return self.change(inputs.change()?, console);
            }
            (":why", "") => {
                let question = self
                    .last_question
                    .clone()
                    .ok_or_else(|| Error::usage("no question has been asked yet"))?;
                self.ask(question, true, console)?;
            }
            (":why", text) => {
                for question in self.knowledge.read_questions(text)? {
                    self.ask(question, true, console)?;
                }
            }
            (":undo", "") => {
                self.knowledge = self
                    .earlier
                    .pop()
                    .ok_or_else(|| Error::usage("there is nothing to undo"))?
            }
            (":list", "") => write!(
                console.verbatim(),
                "{}",
                self.knowledge.emit(Notation::Ace)?
            )?,
            (":save", file) if !file.is_empty() => self.save(Path::new(file))?,
            (":help", "") => {
                for (command, argument, help) in COMMANDS {
                    writeln!(console, "{:<20}{help}", format!("{command} {argument}"))?;
                }
            }
            _ => {
                let known = COMMANDS.iter().find(|(name, ..)| *name == command);
                let usage = known.map(|(name, argument, _)| {
                    format!("write `{}`", format!("{name} {argument}").trim())
                });
                return Err(Error::usage(
                    usage.unwrap_or_else(|| {
                        format!("`{command}` is no command; `:help` lists them")
                    }),
                )
                .into());
            }
        }
        Ok(Status::Accepted)
    }

    fn change(&mut self, change: Change, console: &mut Console) -> Ending {
        let before = self.knowledge.clone();
        let report = self.knowledge.change(change)?;
        console.report(report.diagnostics());
        let questions: Vec<_> = report
            .blocks()
            .iter()
            .flat_map(|&block| self.knowledge.questions(block))
            .collect();
        let asks_only = |question: &Question| {
            question
                .place()
                .is_some_and(|place| before.read_questions(place.source()).is_ok())
        };
        if questions.first().is_some_and(asks_only) {
            self.knowledge = before;
        } else {
            self.earlier.push(before);
        }
        for question in questions {
            self.ask(question, false, console)?;
        }
        Ok(report.status())
    }

    fn ask(&mut self, question: Question, why: bool, console: &mut Console) -> Result<(), Failure> {
        let answer = if why {
            self.knowledge.answer_with_reasons(&question)
        } else {
            self.knowledge.answer(&question)
        }?;
        write_answer(&answer, console)?;
        console.report(answer.diagnostics());
        self.last_question = Some(question);
        Ok(())
    }

    fn save(&self, path: &Path) -> Result<(), Error> {
        protect(path, &self.loaded, &[])?;
        let is_json = path
            .extension()
            .is_some_and(|extension| extension == "json");
        write_file(
            path,
            &self.knowledge.emit(if is_json {
                Notation::Json
            } else {
                Notation::Ace
            })?,
        )
    }
}
