//! Reading entries at the prompt.

use std::io::IsTerminal;
use std::path::PathBuf;

use acec_reasoner::{Document, Error, Reader};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::disk::STANDARD_INPUT;

/// Each command with its argument, and what it does.
pub const COMMANDS: [(&str, &str, &str); 8] = [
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

pub fn split_command(entry: &str) -> (&str, &str) {
    // People type these without the colon, and none of them is a sentence.
    match entry
        .trim_end_matches(['.', '!', '?'])
        .to_lowercase()
        .as_str()
    {
        "help" => return (":help", ""),
        "" if entry == "?" => return (":help", ""),
        "why" | "why not" if entry.ends_with('?') => return (":why", ""),
        "quit" | "exit" => return (":quit", ""),
        _ if !entry.starts_with(':') => return ("", entry),
        _ => {}
    }
    let (command, argument) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
    (command, argument.trim())
}

/// Whether the lines so far end a sentence, or are a heading or a command that takes none.
fn is_complete(entry: &str) -> bool {
    let (command, text) = split_command(entry);
    let is_heading = !entry.contains('\n') && Document::ace("", entry).has_heading();
    if !matches!(command, "" | ":why" | ":retract") || text.is_empty() || is_heading {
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
pub struct Prompt {
    editor: Editor<Completion, FileHistory>,
    history: Option<PathBuf>,
    pub is_interactive: bool,
}

impl Prompt {
    pub fn new() -> Result<Self, Error> {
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
    pub fn read(&mut self, reader: Reader) -> Result<Option<String>, Error> {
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
    use acec_reasoner::KnowledgeBase;

    use super::*;

    #[test]
    fn an_entry_ends_with_its_sentence() {
        for entry in [
            "Ann waits.",
            "Ann waits. # or not",
            "/* a */ Who waits?",
            "Policy: Claims",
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
