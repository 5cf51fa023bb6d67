//! The manual's page of messages.

use super::{Class, Example, Message, all};

const INTRODUCTION: &str = "\
# Messages

An error stops a command, a warning points to a likely mistake, and a note only informs. Each message
has an id, which `acec explain ID` looks up. A later release may reword a message, but keeps its id.

A comment such as `# allow ace/w-collective` [silences a warning](cli.md#warnings) for one sentence.
What `ace/unsupported` refuses is listed under [Constructs](constructs.md#refused).

This page is generated from the catalogue in `stdlib/src/messages`. To write it again, run
`UPDATE_DOCS=1 cargo test -p acec-gates manual`.
";

/// The text of `docs/messages.md`.
pub fn manual_page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (class, title) in [
        (Class::Error, "Errors"),
        (Class::Warning, "Warnings"),
        (Class::Note, "Notes"),
    ] {
        page += &format!("\n## {title}\n");
        let mut messages = Vec::from_iter(all().filter(|message| message.class == class));
        messages.sort_by_key(|message| message.id);
        page.extend(messages.into_iter().map(section));
    }
    page
}

fn section(message: &Message) -> String {
    let example = match message.example {
        Example::Ace(text) | Example::Datalog(text) => {
            format!("\n\n```text\n{}\n```", text.trim_end())
        }
        Example::Described(command) if command.starts_with("acec ") => format!(" `{command}`"),
        Example::Described(situation) => format!(" {situation}."),
    };
    let (id, explanation) = (message.id, message.explanation);
    format!("\n### `{id}`\n\n{explanation}\n\nRaised by:{example}\n")
}
