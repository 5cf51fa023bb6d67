//! The thread that reads whole texts and evaluates whole projects.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use acec_reasoner::Language;
use acec_reasoner::tools::{self, Outline};
use gen_lsp_types::Uri;
use lsp_server::{ErrorCode, Request};

use super::Session;
use super::buffer::Buffer;
use super::findings::Finding;
use super::project::{self, Analysis};
use crate::testing::is_test_file;

/// How long typing must pause before everything is checked.
const PAUSE: Duration = Duration::from_millis(150);

pub enum Job {
    /// These are the open buffers now, and files on disk may have changed too.
    Changed(Vec<Arc<Buffer>>),
    Request(Request),
}

pub struct Analyst {
    session: Arc<Session>,
    refreshes_hints: bool,
    refreshes_sent: i32,
    pub buffers: Vec<Arc<Buffer>>,
    outlines: HashMap<Uri, Rc<Outline>>,
    analyses: HashMap<PathBuf, Rc<Analysis>>,
}

impl Analyst {
    pub fn start(session: Arc<Session>, refreshes_hints: bool) -> Sender<Job> {
        let (sender, jobs) = mpsc::channel();
        let work = move || {
            let analyst = Self {
                session,
                refreshes_hints,
                refreshes_sent: 0,
                buffers: Vec::new(),
                outlines: HashMap::new(),
                analyses: HashMap::new(),
            };
            analyst.work(&jobs);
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
                        (self.buffers, is_reviewed) = (buffers, false);
                        self.outlines.clear();
                        self.analyses.clear();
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
        for buffer in self.buffers.clone() {
            let shown = |diagnostics: &[_]| {
                Vec::from_iter(diagnostics.iter().filter_map(|it| Finding::of(&buffer, it)))
            };
            let analysis = self.analysis(&buffer);
            let is_prose = buffer.document.language() == Language::Markdown
                && buffer.document.text().is_empty();
            let findings = match is_test_file(&buffer.path) {
                true => {
                    project::test_findings(&buffer).unwrap_or_else(|it| shown(it.diagnostics()))
                }
                false if is_prose => Vec::new(),
                false => shown(&analysis.diagnostics),
            };
            let reader = match &analysis.knowledge {
                Some(knowledge) => knowledge.reader(),
                None => self.outline(&buffer).reader.clone(),
            };
            if let Some(file) = self.session.files().get_mut(&buffer.uri) {
                file.reader = reader;
                if Arc::ptr_eq(&file.buffer, &buffer) {
                    file.findings = findings;
                    self.session.publish(file);
                }
            }
        }
        // An edit of one file changes the answers in another.
        if self.refreshes_hints && self.buffers.len() > 1 {
            self.refreshes_sent += 1;
            let (id, method) = (self.refreshes_sent.into(), "workspace/inlayHint/refresh");
            self.session.send(Request::new(id, method.to_owned(), ()));
        }
    }

    pub fn english_buffer(&self, uri: &Uri) -> Option<Arc<Buffer>> {
        let buffer = self.buffers.iter().find(|buffer| buffer.uri == *uri);
        buffer.filter(|buffer| buffer.is_english()).cloned()
    }

    pub fn outline(&mut self, buffer: &Buffer) -> Rc<Outline> {
        let outline = self.outlines.entry(buffer.uri.clone()).or_insert_with(|| {
            let reader = project::reader(&project::root(buffer), &self.buffers);
            Rc::new(tools::outline(&reader, &buffer.document))
        });
        Rc::clone(outline)
    }

    pub fn analysis(&mut self, buffer: &Buffer) -> Rc<Analysis> {
        let analysis = self.analyses.entry(project::root(buffer));
        Rc::clone(analysis.or_insert_with_key(|root| Rc::new(Analysis::of(root, &self.buffers))))
    }
}
