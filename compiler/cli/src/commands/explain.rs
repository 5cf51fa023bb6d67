//! `acec explain`

use std::io::Write;

use acec_reasoner::{Error, Explanation, Status, explain, explanations};
use acec_workspace::formats::wrapped;

use crate::console::{Console, Ending};

const WIDTH: usize = 80;

#[derive(clap::Args)]
pub struct Arguments {
    /// An id such as `ace/syntax` or `naf/unstratified`. Without one, all ids are listed
    id: Option<String>,
}

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let Some(id) = arguments.id else {
        for entry in explanations() {
            writeln!(console, "{:<10}{}", kind(&entry), entry.id)?;
        }
        return Ok(Status::Accepted);
    };
    let entry = explain(&id)
        .ok_or_else(|| Error::usage(format!("`{id}` is no id; `acec explain` lists them all")))?;
    writeln!(console, "{}[{}]\n", kind(&entry), entry.id)?;
    writeln!(console, "{}", wrapped(&entry.text, WIDTH))?;
    for (title, texts) in [("Example", entry.examples), ("Instead", entry.alternatives)] {
        if !texts.is_empty() {
            writeln!(console, "\n{title}:\n")?;
        }
        for line in texts.iter().flat_map(|text| text.lines()) {
            writeln!(console, "    {line}")?;
        }
    }
    Ok(Status::Accepted)
}

fn kind(entry: &Explanation) -> String {
    entry
        .class
        .map_or("construct".to_owned(), |class| class.to_string())
}
