//! `acec lsp`: the language server.
//!
//! This thread takes each message as it comes, and does only what costs as much as a paragraph:
//! reading the edited sentences, completion and quick fixes. All that needs the whole text or the
//! whole project goes to the [`analyst`], so typing never waits for it.

mod analyst;
mod buffer;
mod findings;
mod navigation;
mod project;
mod typing;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

use acec_reasoner::{Error, Reader};
use gen_lsp_types::{
    CodeActionParams, CompletionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, PublishDiagnosticsParams, Uri,
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, json};

use crate::console::Ending;
use analyst::{Analyst, Job};
use buffer::Buffer;
use findings::Finding;

#[derive(clap::Args)]
pub struct Arguments {
    /// Talk on standard input and output, as it does anyway. Some editors pass this
    #[arg(long)]
    stdio: bool,
}

/// What the two threads share.
struct Session {
    connection: Connection,
    files: Mutex<HashMap<Uri, OpenFile>>,
}

struct OpenFile {
    buffer: Arc<Buffer>,
    findings: Vec<Finding>,
    /// With the project's lexicons and the words that its texts use.
    reader: Reader,
}

pub fn run(_: Arguments) -> Ending {
    let (connection, _threads) = Connection::stdio();
    let is_orderly = serve(connection).unwrap_or_else(|cause| {
        eprintln!("{}", Error::unreadable("the editor's messages", cause));
        false
    });
    // The thread that writes holds standard output, and an evaluation may still be under way.
    std::process::exit(i32::from(!is_orderly))
}

/// Returns whether the editor asked for a shutdown before it left.
fn serve(connection: Connection) -> Result<bool, lsp_server::ProtocolError> {
    let (id, client) = connection.initialize_start()?;
    let server = json!({"name": "acec", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(
        id,
        json!({"capabilities": capabilities(), "serverInfo": server}),
    )?;
    let refreshes_hints =
        client["capabilities"]["workspace"]["inlayHint"]["refreshSupport"] == true;
    let session = Arc::new(Session {
        connection,
        files: Mutex::default(),
    });
    let jobs = Analyst::start(Arc::clone(&session), refreshes_hints);
    for message in &session.connection.receiver {
        match message {
            Message::Request(request) if session.connection.handle_shutdown(&request)? => {
                return Ok(true);
            }
            Message::Request(request) => session.take_request(request, &jobs),
            Message::Notification(notification) if notification.method == "exit" => break,
            Message::Notification(notification) => session.take_notification(notification, &jobs),
            Message::Response(_) => {}
        }
    }
    Ok(false)
}

fn capabilities() -> serde_json::Value {
    const INCREMENTAL: u8 = 2;
    let token_types = navigation::TOKEN_TYPES.map(|(_, name)| name);
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": INCREMENTAL, "save": true},
        "completionProvider": {"triggerCharacters": [" "]},
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "inlayHintProvider": true,
        "semanticTokensProvider": {
            "legend": {"tokenTypes": token_types, "tokenModifiers": []},
            "full": true,
        },
    })
}

impl Session {
    fn files(&self) -> MutexGuard<'_, HashMap<Uri, OpenFile>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_request(&self, request: Request, jobs: &mpsc::Sender<Job>) {
        match request.method.as_str() {
            "textDocument/completion" => self.respond(request, |params: CompletionParams| {
                let at = params.text_document_position_params;
                let files = self.files();
                Some(typing::completions(
                    files.get(&at.text_document.uri)?,
                    at.position,
                ))
            }),
            "textDocument/codeAction" => self.respond(request, |params: CodeActionParams| {
                let files = self.files();
                Some(findings::quick_fixes(
                    files.get(&params.text_document.uri)?,
                    params.range,
                ))
            }),
            _ => {
                if let Err(mpsc::SendError(Job::Request(request))) =
                    jobs.send(Job::Request(request))
                {
                    self.refuse(
                        request,
                        ErrorCode::InternalError,
                        "the analysis has stopped; restart the server",
                    );
                }
            }
        }
    }

    fn take_notification(&self, notification: Notification, jobs: &mpsc::Sender<Job>) {
        let Notification { method, params } = notification;
        let taken = match method.as_str() {
            "textDocument/didOpen" => from_value(params).map(|params| self.open(params)),
            "textDocument/didChange" => from_value(params).map(|params| self.change(params)),
            "textDocument/didClose" => from_value(params).map(|params| self.close(params)),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => Ok(()),
            _ => return,
        };
        if let Err(cause) = taken {
            return eprintln!("a malformed `{method}` was ignored: {cause}");
        }
        let buffers = Vec::from_iter(self.files().values().map(|it| Arc::clone(&it.buffer)));
        drop(jobs.send(Job::Changed(buffers)));
    }

    fn open(&self, params: DidOpenTextDocumentParams) {
        let item = params.text_document;
        let buffer = Arc::new(Buffer::new(item.uri.clone(), item.version, &item.text));
        let file = OpenFile {
            reader: project::reader(&project::root(&buffer), &[Arc::clone(&buffer)]),
            findings: Vec::new(),
            buffer,
        };
        self.files().insert(item.uri, file);
    }

    fn change(&self, params: DidChangeTextDocumentParams) {
        let (id, changes) = (params.text_document, params.content_changes);
        if let Some(file) = self.files().get_mut(&id.text_document_identifier.uri) {
            let edited = file.buffer.edited(id.version, changes);
            typing::take_edit(file, edited);
            self.publish(file);
        }
    }

    fn close(&self, params: DidCloseTextDocumentParams) {
        if let Some(mut file) = self.files().remove(&params.text_document.uri) {
            file.findings.clear();
            self.publish(&file);
        }
    }

    /// The caller holds the lock on the files, so no older version's findings can follow these.
    fn publish(&self, file: &OpenFile) {
        let params = PublishDiagnosticsParams {
            uri: file.buffer.uri.clone(),
            version: Some(file.buffer.version),
            diagnostics: Vec::from_iter(file.findings.iter().map(|it| it.diagnostic.clone())),
        };
        self.send(Notification::new(
            "textDocument/publishDiagnostics".into(),
            params,
        ));
    }

    fn respond<P: DeserializeOwned, R: Serialize>(
        &self,
        request: Request,
        work: impl FnOnce(P) -> R,
    ) {
        match P::deserialize(&request.params) {
            Ok(params) => self.send(Response::new_ok(request.id, work(params))),
            Err(cause) => self.refuse(request, ErrorCode::InvalidParams, &cause.to_string()),
        }
    }

    fn refuse(&self, request: Request, code: ErrorCode, reason: &str) {
        let message = format!("`{}`: {reason}", request.method);
        self.send(Response::new_err(request.id, code as i32, message));
    }

    /// If the editor has gone, the end of its messages ends the server.
    fn send(&self, message: impl Into<Message>) {
        drop(self.connection.sender.send(message.into()));
    }
}
