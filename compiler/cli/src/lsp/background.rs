//! The thread that reads whole texts and evaluates whole projects.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use acec_workspace::editor::{Analyst, Buffer};
use gen_lsp_types::{
    DefinitionParams, Hover, HoverParams, InlayHint, InlayHintParams, Location, ReferenceParams,
    SemanticTokens, SemanticTokensParams, TextDocumentPositionParams, Uri,
};
use lsp_server::{ErrorCode, Request};

use super::{Session, messages, places};

/// How long typing must pause before everything is checked.
const PAUSE: Duration = Duration::from_millis(150);

pub enum Job {
    /// These are the open buffers now, and files on disk may have changed too.
    Changed(Vec<(Uri, Arc<Buffer>)>),
    Request(Request),
}

pub struct Background {
    session: Arc<Session>,
    refreshes_hints: bool,
    refreshes_sent: i32,
    buffers: Vec<(Uri, Arc<Buffer>)>,
    analyst: Analyst,
}

impl Background {
    pub fn start(session: Arc<Session>, refreshes_hints: bool) -> Sender<Job> {
        let (sender, jobs) = mpsc::channel();
        let work = move || {
            let background = Self {
                analyst: Analyst::new(session.host.clone(), Vec::new()),
                session,
                refreshes_hints,
                refreshes_sent: 0,
                buffers: Vec::new(),
            };
            background.work(&jobs);
        };
        // As much stack as the other commands have on the main thread.
        let thread = std::thread::Builder::new().stack_size(8 << 20);
        thread.spawn(work).expect("a thread can be started");
        sender
    }

    fn work(mut self, jobs: &Receiver<Job>) {
        let mut is_reviewed = true;
        loop {
            let first = match jobs.recv_timeout(if is_reviewed { Duration::MAX } else { PAUSE }) {
                Ok(job) => job,
                Err(RecvTimeoutError::Timeout) => {
                    self.review();
                    is_reviewed = true;
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let mut requests = Vec::new();
            for job in std::iter::once(first).chain(jobs.try_iter()) {
                match job {
                    Job::Request(request) => requests.push(request),
                    Job::Changed(buffers) => {
                        for stale in requests.drain(..) {
                            let code = ErrorCode::ContentModified;
                            self.session.refuse(stale, code, "the text has changed");
                        }
                        let open = buffers.iter().map(|it| Arc::clone(&it.1)).collect();
                        self.analyst = Analyst::new(self.session.host.clone(), open);
                        (self.buffers, is_reviewed) = (buffers, false);
                    }
                }
            }
            requests.into_iter().for_each(|it| self.answer(it));
        }
    }

    fn answer(&mut self, request: Request) {
        let session = Arc::clone(&self.session);
        match request.method.as_str() {
            "textDocument/hover" => session.respond(request, |it| self.hover(it)),
            "textDocument/definition" => session.respond(request, |it| self.antecedent(it)),
            "textDocument/references" => session.respond(request, |it| self.references(it)),
            "textDocument/semanticTokens/full" => session.respond(request, |it| self.colours(it)),
            "textDocument/inlayHint" => session.respond(request, |it| self.answers(it)),
            _ => session.refuse(request, ErrorCode::MethodNotFound, "not supported"),
        }
    }

    /// Replaces the findings of each open buffer with those of its whole project.
    fn review(&mut self) {
        for (uri, buffer) in &self.buffers {
            let review = self.analyst.review(buffer);
            if let Some((version, file)) = self.session.files().get_mut(uri)
                && file.take_review(review)
            {
                self.session.publish(uri, *version, file, file.findings());
            }
        }
        // An edit of one file changes the answers in another.
        if self.refreshes_hints && self.buffers.len() > 1 {
            self.refreshes_sent += 1;
            let (id, method) = (self.refreshes_sent.into(), "workspace/inlayHint/refresh");
            self.session.send(Request::new(id, method.to_owned(), ()));
        }
    }

    fn buffer(&self, uri: &Uri) -> Option<Arc<Buffer>> {
        Some(Arc::clone(&self.buffers.iter().find(|it| it.0 == *uri)?.1))
    }

    fn place(&self, at: &TextDocumentPositionParams) -> Option<(Arc<Buffer>, usize)> {
        let buffer = self.buffer(&at.text_document.uri)?;
        let offset = places::offset(&buffer.typed, at.position);
        Some((buffer, offset))
    }

    fn location(&self, buffer: &Arc<Buffer>, bytes: &std::ops::Range<usize>) -> Location {
        let open = self.buffers.iter().find(|it| Arc::ptr_eq(&it.1, buffer));
        let uri = open.map_or_else(|| places::uri_of(&buffer.path), |it| it.0.clone());
        Location::new(uri, places::range(&buffer.typed, bytes))
    }

    fn hover(&mut self, params: HoverParams) -> Option<Hover> {
        let (buffer, offset) = self.place(&params.text_document_position_params)?;
        let meaning = self.analyst.meaning(&buffer, offset)?;
        Some(messages::hover(&buffer.typed, meaning))
    }

    fn antecedent(&mut self, params: DefinitionParams) -> Option<Location> {
        let (buffer, offset) = self.place(&params.text_document_position_params)?;
        let bytes = self.analyst.antecedent(&buffer, offset)?;
        Some(self.location(&buffer, &bytes))
    }

    fn references(&mut self, params: ReferenceParams) -> Option<Vec<Location>> {
        let (buffer, offset) = self.place(&params.text_document_position_params)?;
        let found = self.analyst.references(&buffer, offset)?;
        Some(
            found
                .iter()
                .map(|(buffer, bytes)| self.location(buffer, bytes))
                .collect(),
        )
    }

    fn colours(&mut self, params: SemanticTokensParams) -> Option<SemanticTokens> {
        let buffer = self.buffer(&params.text_document.uri)?;
        let words = self.analyst.words(&buffer)?;
        Some(messages::semantic_tokens(&buffer.typed, words))
    }

    fn answers(&mut self, params: InlayHintParams) -> Option<Vec<InlayHint>> {
        let buffer = self.buffer(&params.text_document.uri)?;
        let hints = self.analyst.hints(&buffer)?.into_iter();
        let hints = hints.map(|it| messages::inlay_hint(&buffer.typed, it));
        let wanted = params.range.start..=params.range.end;
        Some(hints.filter(|it| wanted.contains(&it.position)).collect())
    }
}
