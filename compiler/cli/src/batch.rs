//! `--batch`: a request on each line of standard input, and a reply to each on standard output.

use std::io::{BufRead, Write};

use acec_reasoner::{Document, Error, Language, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::console::{Console, Ending};
use crate::inputs::STANDARD_INPUT;
use crate::reply::Reply;

pub struct Request {
    pub text: Document,
    pub lexicon: Option<Document>,
    pub questions: Vec<String>,
}

#[derive(Deserialize)]
struct Fields {
    text: Option<String>,
    drs: Option<String>,
    lexicon: Option<String>,
    questions: Option<Vec<String>>,
}

pub fn serve<B: Default + Serialize>(
    console: &mut Console,
    mut handle: impl FnMut(Request, &mut Reply<B>) -> Result<(), Error>,
) -> Ending {
    serve_json(console, |json, reply| handle(request(json)?, reply))
}

/// Replies to each line that is a JSON object, and refuses every other.
pub fn serve_json<B: Default + Serialize>(
    console: &mut Console,
    mut handle: impl FnMut(Value, &mut Reply<B>) -> Result<(), Error>,
) -> Ending {
    for line in std::io::stdin().lock().split(b'\n') {
        let line = line.map_err(|cause| Error::unreadable(STANDARD_INPUT, cause))?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let reply = Reply::of(|reply| {
            reply.id = Some(Value::Null);
            let json: Value = serde_json::from_slice(line).map_err(malformed)?;
            reply.id = Some(json.get("id").cloned().unwrap_or_default());
            if !json.is_object() {
                return Err(malformed("it is not an object"));
            }
            handle(json, reply)
        });
        reply.write_json(console)?;
        console.flush()?;
    }
    Ok(Status::Accepted)
}

fn request(json: Value) -> Result<Request, Error> {
    let fields: Fields = serde_json::from_value(json).map_err(malformed)?;
    let text = match (fields.text, fields.drs) {
        (Some(text), _) => Document::ace("<text>", &text),
        (None, Some(drs)) => Document::new(Language::Drs, "<drs>", &drs),
        (None, None) => return Err(malformed("it has neither a \"text\" nor a \"drs\"")),
    };
    let lexicon = fields.lexicon.filter(|lexicon| !lexicon.is_empty());
    Ok(Request {
        text,
        lexicon: lexicon.map(|lexicon| Document::new(Language::Lexicon, "<lexicon>", &lexicon)),
        questions: fields.questions.unwrap_or_default(),
    })
}

pub fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::usage(format!("the line is no request: {cause}"))
}
