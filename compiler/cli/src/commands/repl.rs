//! `acec repl`

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use acec_reasoner::{Change, Document, Error, KnowledgeBase, Notation, Question, Reader, Status};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::query::write_answer;
use crate::console::{Console, Ending, Failure};
use crate::inputs::{STANDARD_INPUT, Texts, write_file};
use crate::knowledge::{Inputs, adding};
use crate::reply::Reply;

/// Each command with its argument, and what it does.
const COMMANDS: [(&str, &str, &str); 8] = [
    (
        ":why",
        "[QUESTION]",
        "prove the answer, or say why there is none; by default for the last question",
    ),
    (":retract", "SENTENCES", "take back facts and rules"),
    (":undo", "", "take back the last change"),
    (":list", "", "print the facts and rules that stand"),
    (":load", "FILE", "add a file"),
    (
        ":save",
        "FILE",
        "write the facts and rules as ACE, or to FILE.json as a compiled program",
    ),
    (":help", "", "print this"),
    (":quit", "", "leave; so does Ctrl-D"),
];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
}

struct Session {
    knowledge: KnowledgeBase,
    /// The knowledge base before each change.
    earlier: Vec<KnowledgeBase>,
    last_question: Option<Question>,
    entries: usize,
    /// The files that were loaded, which `:save` does not overwrite.
    loaded: Texts,
}

pub fn run(mut arguments: Arguments, console: &mut Console) -> Ending {
    arguments.inputs.texts = arguments.inputs.texts.or_project(false)?;
    let mut start = Reply::<()>::of(|_| Ok(()));
    let loaded = arguments.inputs.load(&console.progress(), &mut start)?;
    console.report(&start.diagnostics);
    let mut session = Session {
        knowledge: loaded.knowledge,
        earlier: Vec::new(),
        last_question: None,
        entries: 0,
        loaded: arguments.inputs.texts,
    };
    let mut prompt = Prompt::new()?;
    if prompt.is_interactive {
        console.remark("Type ACE sentences and questions. Tab shows what may come next, and :help the commands.");
    }
    // A script learns of its failures from the exit code. A person has seen them already.
    let mut status = start.status;
    while let Some(entry) = prompt
        .read(session.knowledge.reader())?
        .filter(|entry| entry != ":quit")
    {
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
                let texts = Texts {
                    files: vec![file.into()],
                    ..Texts::default()
                };
                if !texts.stores().is_empty() {
                    return Err(Error::usage(format!(
                        "a store is opened at the start: `acec repl {file}`"
                    ))
                    .into());
                }
                return self.change(
                    adding(
                        Inputs {
                            texts,
                            ..Inputs::default()
                        }
                        .open()?,
                    ),
                    console,
                );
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
            (":list", "") => write!(console, "{}", self.knowledge.emit(Notation::Ace)?)?,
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
        self.loaded.protect(path)?;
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

fn split_command(entry: &str) -> (&str, &str) {
    if !entry.starts_with(':') {
        return ("", entry);
    }
    let (command, argument) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
    (command, argument.trim())
}

/// Whether the lines so far end a sentence, or are a command that takes none.
fn is_complete(entry: &str) -> bool {
    let (command, text) = split_command(entry);
    if !matches!(command, "" | ":why" | ":retract") || text.is_empty() {
        return true;
    }
    let (mut last, mut closer, mut rest) = ('.', None, text.chars().peekable());
    while let Some(character) = rest.next() {
        match (closer, character) {
            (Some('"' | '`'), '\\') => drop(rest.next()),
            (Some('*'), '*') => closer = closer.filter(|_| rest.next_if_eq(&'/').is_none()),
            (Some(end), _) => closer = closer.filter(|_| character != end),
            (None, '#') => closer = Some('\n'),
            (None, '/') if rest.next_if_eq(&'*').is_some() => closer = Some('*'),
            (None, '"' | '`') => (closer, last) = (Some(character), character),
            (None, _) if character.is_whitespace() => {}
            (None, _) => last = character,
        }
    }
    matches!(closer, None | Some('\n')) && matches!(last, '.' | '?' | '!')
}

/// Reads entries, with editing, history and completion if a person is typing them.
struct Prompt {
    editor: Editor<Completion, FileHistory>,
    history: Option<PathBuf>,
    is_interactive: bool,
}

impl Prompt {
    fn new() -> Result<Self, Error> {
        let is_interactive = std::io::stdin().is_terminal();
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .build();
        let mut editor = Editor::with_config(config)
            .map_err(|cause| Error::unreadable(STANDARD_INPUT, cause))?;
        let history = history_file().filter(|_| is_interactive);
        // The first session has no history to load.
        let _ = history.as_ref().map(|file| editor.load_history(file));
        Ok(Self {
            editor,
            history,
            is_interactive,
        })
    }

    /// The lines up to the end of a sentence, or up to a blank one. `None` at the end of the input.
    fn read(&mut self, reader: Reader) -> Result<Option<String>, Error> {
        let mut entry = String::new();
        loop {
            self.editor.set_helper(Some(Completion {
                reader: reader.clone(),
                before: entry.clone(),
            }));
            let prompt = match (self.is_interactive, entry.is_empty()) {
                (false, _) => "",
                (true, true) => "> ",
                (true, false) => "… ",
            };
            match self.editor.readline(prompt) {
                Ok(line) if line.trim().is_empty() && entry.is_empty() => {}
                Ok(line) => {
                    entry += &line;
                    entry.push('\n');
                    if line.trim().is_empty() || is_complete(entry.trim()) {
                        break;
                    }
                }
                Err(ReadlineError::Interrupted) => entry.clear(),
                Err(ReadlineError::Eof) if entry.is_empty() => return Ok(None),
                Err(ReadlineError::Eof) => break,
                Err(cause) => return Err(Error::unreadable(STANDARD_INPUT, cause)),
            }
        }
        let entry = entry.trim().to_owned();
        // A session goes on even if its history cannot be kept.
        let _ = self.editor.add_history_entry(&entry);
        let _ = self
            .history
            .as_ref()
            .map(|file| self.editor.append_history(file));
        Ok(Some(entry))
    }
}

fn history_file() -> Option<PathBuf> {
    let state = std::env::var_os("XDG_STATE_HOME").map(PathBuf::from);
    let folder = state
        .or_else(|| Some(std::env::home_dir()?.join(".local/state")))?
        .join("acec");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

struct Completion {
    reader: Reader,
    /// The entry's earlier lines.
    before: String,
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let start = typed.trim_end_matches(|c: char| !c.is_whitespace()).len();
        let (context, partial) = (
            format!("{}{}", self.before, &typed[..start]),
            &typed[start..],
        );
        let words = match split_command(&context) {
            ("", "") if partial.starts_with(':') => COMMANDS
                .iter()
                .map(|(name, ..)| (*name).to_owned())
                .collect(),
            ("" | ":why" | ":retract", text) => self.reader.look_ahead(&format!("{text} ")).words,
            _ => Vec::new(),
        };
        Ok((
            start,
            words
                .into_iter()
                .filter(|word| word.starts_with(partial))
                .collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_ends_with_its_sentence() {
        for entry in [
            "Ann waits.",
            "Ann waits. # or not",
            "/* a */ Who waits?",
            ":undo",
            ":why",
            "# a comment",
        ] {
            assert!(is_complete(entry), "{entry}");
        }
        for entry in [
            "If Ann waits",
            "Ann says \"Stop.",
            "Ann # waits.",
            "Ann waits. /* soon.",
            ":retract Ann",
        ] {
            assert!(!is_complete(entry), "{entry}");
        }
    }

    #[test]
    fn completion_offers_what_the_grammar_allows_next() {
        let mut knowledge = KnowledgeBase::default();
        knowledge
            .add(Document::ace("p", "Every clerk approves an order."))
            .unwrap();
        let completion = Completion {
            reader: knowledge.reader(),
            before: "If a clerk\n".to_owned(),
        };
        let history = FileHistory::new();
        let complete = |line: &str| {
            completion
                .complete(line, line.len(), &Context::new(&history))
                .unwrap()
        };
        assert_eq!(complete("appr"), (0, vec!["approves".to_owned()]));
        assert!(
            complete("approves an order th")
                .1
                .contains(&"then".to_owned())
        );
        assert!(!complete("th").1.contains(&"then".to_owned()));
    }
}
