//! Parsing and paraphrasing texts, with no reasoning.

use acec_reasoner::{Document, Error, Language, Reader, Reading, Status};
use serde::Serialize;

use crate::project::Inputs;
use crate::reply::Reply;

/// How to show what a text says.
#[derive(Clone, Copy)]
pub enum Showing {
    /// Its DRS in APE's notation, on one line.
    Drs,
    /// Its DRS with a condition on each line.
    PrettyDrs,
    Paraphrase,
}

/// Each field has a part for each text.
#[derive(Default, Serialize)]
pub struct Readings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drs: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paraphrase: Option<String>,
}

impl Showing {
    /// Reads each text, by itself unless they are a policy. One that fails leaves the others to be read.
    pub fn read_all(self, inputs: &Inputs, reply: &mut Reply<Readings>) -> Result<(), Error> {
        let mut reader = reader(inputs, reply)?;
        if let [store, ..] = inputs.stores()[..] {
            let name = store.display();
            return Err(Error::usage(format!("`{name}` is a store, and no text")));
        }
        let mut texts = inputs.open_texts()?;
        let shown = texts.len();
        if texts.iter().any(Document::has_heading) {
            for name in inputs.project.libraries.iter().chain(&inputs.libraries) {
                for document in acec_reasoner::library(name)? {
                    match document.language() {
                        Language::Lexicon => drop(reader.add_lexicon(&document)?),
                        _ => texts.push(document),
                    }
                }
            }
        }
        let readings = reader.read_together(&texts, &inputs.templates());
        for reading in readings.into_iter().take(shown) {
            if let Err(error) = reading.and_then(|it| self.show(&it, reply)) {
                reply.note(error.status(), error.diagnostics());
            }
        }
        Ok(())
    }

    pub(crate) fn show(self, reading: &Reading, reply: &mut Reply<Readings>) -> Result<(), Error> {
        reply.note(reading.status(), reading.diagnostics());
        let Readings { drs, paraphrase } = &mut reply.body;
        let (field, separator, part) = match self {
            Self::Drs => (drs, "\n", reading.drs()),
            Self::PrettyDrs => (drs, "\n\n", reading.pretty_drs()),
            Self::Paraphrase => (paraphrase, "\n\n", reading.paraphrase()?),
        };
        let before = field.take().map(|before| before + separator);
        *field = Some(before.unwrap_or_default() + part.trim_end());
        Ok(())
    }
}

/// A reader with the options and lexicons of the inputs.
pub(crate) fn reader<B>(inputs: &Inputs, reply: &mut Reply<B>) -> Result<Reader, Error> {
    let mut reader = Reader::new(inputs.reading_options());
    for lexicon in inputs.open_lexicons()? {
        reply.note(Status::Accepted, &reader.add_lexicon(&lexicon)?);
    }
    Ok(reader)
}
