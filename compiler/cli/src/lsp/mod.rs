//! `acec lsp`: the language server.
//!
//! This thread takes each message as it comes, and does only what costs as much as a paragraph:
//! reading the edited sentences, completion and quick fixes. All that needs the whole text or the
//! whole project goes to the [`background`] thread, so typing never waits for it.

mod background;
mod messages;
mod places;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

use acec_reasoner::Error;
use acec_workspace::Host;
use acec_workspace::editor::{Buffer, Finding, OpenFile};
use gen_lsp_types::{
    CodeActionParams, CompletionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, PublishDiagnosticsParams, Uri,
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, json};

use crate::console::Ending;
use background::{Background, Job};

#[derive(clap::Args)]
pub struct Arguments {
    /// Talk on standard input and output, as it does anyway. Some editors pass this
    #[arg(long)]
    stdio: bool,
}

/// What the two threads share.
struct Session {
    connection: Connection,
    host: Host,
    files: Mutex<OpenFiles>,
}

/// Each with the number that the editor gave to its version.
type OpenFiles = HashMap<Uri, (i32, OpenFile)>;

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
        host: crate::disk::host(),
        files: Mutex::default(),
    });
    let jobs = Background::start(Arc::clone(&session), refreshes_hints);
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
    let token_types = messages::TOKEN_TYPES.map(|(_, name)| name);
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
    fn files(&self) -> MutexGuard<'_, OpenFiles> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_request(&self, request: Request, jobs: &mpsc::Sender<Job>) {
        match request.method.as_str() {
            "textDocument/completion" => self.respond(request, |params: CompletionParams| {
                let at = params.text_document_position_params;
                let files = self.files();
                let (_, file) = files.get(&at.text_document.uri)?;
                let text = &file.buffer().typed;
                let completions = file.completions(places::offset(text, at.position));
                Some(Vec::from_iter(
                    completions
                        .into_iter()
                        .map(|it| messages::completion(text, it)),
                ))
            }),
            "textDocument/codeAction" => self.respond(request, |params: CodeActionParams| {
                let (files, uri) = (self.files(), &params.text_document.uri);
                let (_, file) = files.get(uri)?;
                let text = &file.buffer().typed;
                let near = file.findings_near(places::bytes(text, params.range));
                Some(Vec::from_iter(
                    near.flat_map(|it| messages::quick_fixes(uri, text, it)),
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
        let files = self.files();
        let buffers = files
            .iter()
            .map(|(uri, (_, file))| (uri.clone(), Arc::clone(file.buffer())));
        drop(jobs.send(Job::Changed(buffers.collect())));
    }

    fn open(&self, params: DidOpenTextDocumentParams) {
        let item = params.text_document;
        let file = OpenFile::new(
            &self.host,
            Buffer::new(places::path_of(&item.uri), item.text),
        );
        self.files().insert(item.uri, (item.version, file));
    }

    fn change(&self, params: DidChangeTextDocumentParams) {
        let (id, changes) = (params.text_document, params.content_changes);
        let uri = &id.text_document_identifier.uri;
        if let Some((version, file)) = self.files().get_mut(uri) {
            *version = id.version;
            file.edit(places::edited(file.buffer().typed.text(), changes));
            self.publish(uri, *version, file, file.findings());
        }
    }

    fn close(&self, params: DidCloseTextDocumentParams) {
        let uri = &params.text_document.uri;
        if let Some((version, file)) = self.files().remove(uri) {
            self.publish(uri, version, &file, &[]);
        }
    }

    /// The caller holds the lock on the files, so no older version's findings can follow these.
    fn publish(&self, uri: &Uri, version: i32, file: &OpenFile, findings: &[Finding]) {
        let text = &file.buffer().typed;
        let params = PublishDiagnosticsParams {
            uri: uri.clone(),
            version: Some(version),
            diagnostics: Vec::from_iter(
                findings
                    .iter()
                    .map(|it| messages::diagnostic(uri, text, it)),
            ),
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
