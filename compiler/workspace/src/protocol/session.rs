//! Requests that change and question one knowledge base: the protocol of `docs/conformance.md`.

use acec_reasoner::data::Table;
use acec_reasoner::inspect::ProgramFault;
use acec_reasoner::{Answer, Change, Document, Error, KnowledgeBase, Language, Options, Status};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Handler, malformed};
use crate::host::Host;
use crate::reply::Reply;

const PROTOCOL: u64 = 1;

/// Every send and language of the protocol.
const FEATURES: &[&str] = &[
    "load", "add", "retract", "ask", "why", "check", "table", "markdown", "lexicon", "datalog",
    "drs",
];

#[derive(Deserialize)]
#[serde(tag = "send", rename_all = "lowercase", deny_unknown_fields)]
enum Request {
    Start {
        protocol: u64,
        #[serde(default)]
        options: Settings,
    },
    Load {
        text: String,
    },
    Add(Text),
    Retract(Text),
    Table {
        name: String,
        text: String,
        template: String,
    },
    Ask(Asked),
    Why(Asked),
    Check {},
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    strict: bool,
    exact_lexicon: bool,
    deny_warnings: bool,
    today: Option<String>,
    now: Option<String>,
    max_facts: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    text: String,
    name: Option<String>,
    language: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Asked {
    text: String,
    today: Option<String>,
    now: Option<String>,
    #[serde(default)]
    summary: bool,
}

#[derive(Default, Serialize)]
struct Body {
    #[serde(skip_serializing_if = "Option::is_none")]
    features: Option<&'static [&'static str]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(flatten)]
    answer: Map<String, Value>,
}

impl Handler {
    /// Changes and questions one knowledge base, which starts empty.
    pub fn session(host: Host) -> Result<Self, Error> {
        let mut knowledge = KnowledgeBase::new(Settings::default().into_options(&host)?);
        Ok(Self::new(move |json, reply| {
            let request = serde_json::from_value(json).map_err(malformed)?;
            handle(request, &host, &mut knowledge, reply)
        }))
    }
}

fn handle(
    request: Request,
    host: &Host,
    knowledge: &mut KnowledgeBase,
    reply: &mut Reply<Body>,
) -> Result<(), Error> {
    let report = match request {
        Request::Start { protocol, options } => {
            if protocol != PROTOCOL {
                let message = format!("this acec speaks protocol {PROTOCOL}, and not {protocol}");
                return Err(Error::usage(message));
            }
            *knowledge = KnowledgeBase::new(options.into_options(host)?);
            reply.body.features = Some(FEATURES);
            return Ok(());
        }
        Request::Load { text } => knowledge
            .add(Document::new(Language::Compiled, "<program>", &text))
            .inspect_err(|error| reply.body.reason = reason(error, &text))?,
        Request::Add(text) => knowledge.add(text.into_document()?)?,
        Request::Retract(text) => knowledge.retract(text.into_document()?)?,
        Request::Table {
            name,
            text,
            template,
        } => {
            let table = Table::decode(&name, text.into_bytes(), &template)?;
            knowledge.change(Change::new().add_table(table))?
        }
        Request::Ask(asked) => return asked.answer(knowledge, KnowledgeBase::ask, reply),
        Request::Why(asked) => return asked.answer(knowledge, KnowledgeBase::why, reply),
        Request::Check {} => knowledge.check()?,
    };
    reply.note(report.status(), report.diagnostics());
    Ok(())
}

/// Why a program was not loaded, unless an option is to blame.
fn reason(error: &Error, program: &str) -> Option<&'static str> {
    match error.status() {
        Status::Refused => Some("no-meaning"),
        Status::Contradiction => Some("contradiction"),
        _ => ProgramFault::of(program).map(|fault| match fault {
            ProgramFault::Foreign => "foreign",
            ProgramFault::TooNew(_) => "too-new",
            ProgramFault::BadBlock => "bad-block",
            _ => "malformed",
        }),
    }
}

fn tell(answer: &Answer, reply: &mut Reply<Body>) {
    reply.note(Status::Accepted, answer.diagnostics());
    let fields = serde_json::to_value(answer).and_then(serde_json::from_value);
    reply.body.answer = fields.expect("an answer is a JSON object");
    reply.body.answer.remove("diagnostics");
}

impl Asked {
    fn answer(
        self,
        knowledge: &KnowledgeBase,
        ask: fn(&KnowledgeBase, &str) -> Result<Answer, Error>,
        reply: &mut Reply<Body>,
    ) -> Result<(), Error> {
        let then = self
            .now
            .or(self.today)
            .map(|it| knowledge.at(&it))
            .transpose()?;
        let knowledge = then.as_ref().unwrap_or(knowledge);
        tell(&ask(knowledge, &self.text)?, reply);
        if self.summary {
            let summary = knowledge.why(&self.text)?.summary().into();
            reply.body.answer.insert("summary".to_owned(), summary);
        }
        Ok(())
    }
}

impl Settings {
    fn into_options(self, host: &Host) -> Result<Options, Error> {
        let mut options = host
            .options
            .clone()
            .strict(self.strict)
            .exact_lexicon(self.exact_lexicon)
            .deny_warnings(self.deny_warnings);
        if let Some(facts) = self.max_facts {
            options = options.max_facts(facts);
        }
        host.dated(options, self.now.or(self.today).as_deref())
    }
}

impl Text {
    fn into_document(self) -> Result<Document, Error> {
        let language = match self.language.as_deref() {
            None => Language::Ace,
            Some("markdown") => Language::Markdown,
            Some("lexicon") => Language::Lexicon,
            Some("datalog") => Language::Datalog,
            Some("drs") => Language::Drs,
            Some(other) => {
                return Err(malformed(format_args!(
                    "the language `{other}` is none of markdown, lexicon, datalog and drs"
                )));
            }
        };
        let name = self.name.as_deref().unwrap_or("<text>");
        Ok(Document::new(language, name, &self.text))
    }
}
