//! `acec parse` and `acec paraphrase`

use std::io::Write;

use acec_reasoner::{Document, Error, Reader, Reading, Status};
use serde::Serialize;

use crate::batch;
use crate::console::{Console, Ending};
use crate::inputs::Texts;
use crate::reply::{Format, Reply};

#[derive(clap::Args)]
pub struct Arguments {
    /// How to print the DRS
    #[arg(long, value_enum, default_value_t)]
    format: Notation,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
pub struct ParaphraseArguments {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
struct Input {
    /// Reply to each line of JSON on standard input with a line of JSON
    #[arg(long, conflicts_with = "files")]
    batch: bool,
    #[command(flatten)]
    texts: Texts,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Notation {
    /// APE's notation
    #[default]
    #[value(alias = "text")]
    Drs,
    /// A condition on each line
    Pretty,
    /// APE's notation and the diagnostics, in one object
    Json,
}

/// Each field has a part for each file.
#[derive(Default, Serialize)]
struct Body {
    #[serde(skip_serializing_if = "Option::is_none")]
    drs: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paraphrase: Option<String>,
}

type Show = fn(&Reading, &mut Body) -> Result<(), Error>;

pub fn run(arguments: Arguments, console: &mut Console) -> Ending {
    let one_line: Show = |reading, body| append(&mut body.drs, "\n", reading.drs());
    let pretty: Show = |reading, body| append(&mut body.drs, "\n\n", reading.pretty_drs());
    let (format, show) = match (arguments.format, arguments.input.batch) {
        (Notation::Json, _) | (_, true) => (Format::Json, one_line),
        (Notation::Drs, false) => (Format::Text, one_line),
        (Notation::Pretty, false) => (Format::Text, pretty),
    };
    read_all(arguments.input, format, show, console)
}

pub fn paraphrase(arguments: ParaphraseArguments, console: &mut Console) -> Ending {
    let show: Show = |reading, body| append(&mut body.paraphrase, "\n\n", reading.paraphrase()?);
    read_all(arguments.input, arguments.format, show, console)
}

fn read_all(input: Input, format: Format, show: Show, console: &mut Console) -> Ending {
    if input.batch {
        let reader = reader(&input.texts, &mut Reply::of(|_| Ok(())))?;
        return batch::serve(console, |request, reply| {
            let mut reader = reader.clone();
            if let Some(lexicon) = &request.lexicon {
                reply.note(Status::Accepted, &reader.add_lexicon(lexicon)?);
            }
            read(&reader, &request.text, show, reply)
        });
    }
    let reply = Reply::of(|reply| {
        let texts = input.texts.or_project(true)?;
        let reader = reader(&texts, reply)?;
        if let [store, ..] = texts.stores()[..] {
            return Err(Error::usage(format!(
                "`{}` is a store, and no text",
                store.display()
            )));
        }
        for document in texts.documents()? {
            if let Err(error) = read(&reader, &document, show, reply) {
                reply.note(error.status(), error.diagnostics());
            }
        }
        Ok(())
    });
    reply.print(format, console, |body, console| {
        let mut parts = body.drs.iter().chain(&body.paraphrase);
        parts.try_for_each(|part| writeln!(console, "{part}"))
    })
}

fn reader(texts: &Texts, reply: &mut Reply<Body>) -> Result<Reader, Error> {
    let mut reader = Reader::new(texts.options());
    for lexicon in texts.lexicons()? {
        reply.note(Status::Accepted, &reader.add_lexicon(&lexicon)?);
    }
    Ok(reader)
}

fn read(
    reader: &Reader,
    document: &Document,
    show: Show,
    reply: &mut Reply<Body>,
) -> Result<(), Error> {
    let reading = reader.read(document)?;
    reply.note(reading.status(), reading.diagnostics());
    show(&reading, &mut reply.body)
}

fn append(field: &mut Option<String>, separator: &str, part: String) -> Result<(), Error> {
    let part = part.trim_end();
    *field = Some(match field.take() {
        Some(before) => format!("{before}{separator}{part}"),
        None => part.to_owned(),
    });
    Ok(())
}
