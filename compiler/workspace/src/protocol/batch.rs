//! Requests that each bring a text, and know nothing of each other.

use acec_reasoner::{Document, Error, KnowledgeBase, Language, Status};
use serde::Deserialize;
use serde_json::Value;

use super::{Handler, malformed};
use crate::jobs::{Asking, Showing, reader};
use crate::project::{Inputs, Loaded, adding};
use crate::reply::Reply;

struct Request {
    text: Document,
    lexicon: Option<Document>,
    questions: Vec<String>,
    /// The date or instant of which the questions are asked.
    moment: Option<String>,
}

#[derive(Deserialize)]
struct Fields {
    text: Option<String>,
    drs: Option<String>,
    lexicon: Option<String>,
    questions: Option<Vec<String>>,
    today: Option<String>,
    now: Option<String>,
}

impl Handler {
    /// Adds each request's text to a copy of `base`, and answers its questions. Every reply has at
    /// least the status with which `base` was loaded.
    pub fn query(base: KnowledgeBase, base_status: Status, asking: Asking) -> Self {
        Self::new(move |json, reply| {
            let request = request(json)?;
            let mut knowledge = match &request.moment {
                Some(moment) => base.at(moment)?,
                None => base.clone(),
            };
            let documents = request.lexicon.into_iter().chain([request.text]);
            let report = knowledge.change(adding(documents.collect(), Vec::new()))?;
            reply.note(base_status.and(report.status()), report.diagnostics());
            let asking = Asking {
                questions: [&request.questions[..], &asking.questions].concat(),
                ..asking
            };
            let blocks = report.blocks().to_vec();
            asking.answer_all(&mut Loaded { knowledge, blocks }, reply)
        })
    }

    /// Reads each request's text with the options and lexicons of the inputs.
    pub fn read(inputs: &Inputs, showing: Showing) -> Result<Self, Error> {
        let base = reader(inputs, &mut <Reply>::default())?;
        Ok(Self::new(move |json, reply| {
            let (request, mut reader) = (request(json)?, base.clone());
            if let Some(lexicon) = &request.lexicon {
                reply.note(Status::Accepted, &reader.add_lexicon(lexicon)?);
            }
            showing.show(&reader.read(&request.text)?, reply)
        }))
    }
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
        moment: fields.now.or(fields.today),
    })
}
