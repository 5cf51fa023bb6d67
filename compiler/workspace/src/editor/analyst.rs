//! Reads whole texts and evaluates whole projects, each at most once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use acec_reasoner::inspect::Outline;
use acec_reasoner::{Error, Language, Reader};

use super::buffer::Buffer;
use super::findings::Finding;
use super::project::{Analysis, Sources};
use crate::host::Host;
use crate::reply::Reply;
use crate::testing::{Runner, is_test_file};

/// Answers for one moment of the open buffers and the files. After any change, make a new one.
pub struct Analyst {
    pub(super) host: Host,
    pub(super) open: Vec<Arc<Buffer>>,
    outlines: HashMap<PathBuf, Arc<Outline>>,
    /// By the root of each project.
    analyses: HashMap<PathBuf, Arc<Analysis>>,
}

/// What a buffer's whole project shows of it, for [`OpenFile::take_review`](super::OpenFile::take_review).
pub struct Review {
    pub(super) buffer: Arc<Buffer>,
    pub(super) findings: Vec<Finding>,
    pub(super) reader: Reader,
}

impl Analyst {
    /// The open buffers stand in for their files.
    pub fn new(host: Host, open: Vec<Arc<Buffer>>) -> Self {
        Self {
            host,
            open,
            outlines: HashMap::new(),
            analyses: HashMap::new(),
        }
    }

    pub fn review(&mut self, buffer: &Arc<Buffer>) -> Review {
        let shown = |diagnostics: &[_]| {
            Vec::from_iter(diagnostics.iter().filter_map(|it| Finding::of(buffer, it)))
        };
        let (analysis, document) = (self.analysis(buffer), &buffer.document);
        let is_prose = document.language() == Language::Markdown && document.text().is_empty();
        let findings = match is_test_file(&buffer.path) {
            true => self
                .test_findings(buffer)
                .unwrap_or_else(|it| shown(it.diagnostics())),
            false if is_prose => Vec::new(),
            false => shown(&analysis.diagnostics),
        };
        let reader = match &analysis.knowledge {
            Some(knowledge) => knowledge.reader(),
            None => self.outline(buffer).reader.clone(),
        };
        Review {
            buffer: Arc::clone(buffer),
            findings,
            reader,
        }
    }

    /// What `acec test` would say of a test file, with the policy as it was last saved.
    fn test_findings(&self, buffer: &Buffer) -> Result<Vec<Finding>, Error> {
        let suite = buffer.suite();
        let on_line = |line, message| Finding::on_line(buffer, line, message);
        if !suite.faults.is_empty() {
            let faults = suite.faults.into_iter();
            return Ok(faults.map(|(line, fault)| on_line(line, fault)).collect());
        }
        let mut runner = Runner::new(self.sources(buffer).inputs()?, &mut <Reply>::default())?;
        let mut findings = Vec::new();
        let results = suite.cases.iter().map(|case| runner.run(&suite, case));
        for result in results
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flatten()
        {
            let row = match result.file == suite.file {
                true => String::new(),
                false => format!(" for {}:{}", result.file, result.line),
            };
            let failures = result.failures.iter();
            findings.extend(
                failures.map(|it| on_line(it.line, format!("the answer{row} is: {}", it.found))),
            );
            for finding in result
                .diagnostics
                .iter()
                .filter_map(|it| Finding::of(buffer, it))
            {
                if !findings.contains(&finding) {
                    findings.push(finding);
                }
            }
        }
        Ok(findings)
    }

    pub(super) fn sources(&self, buffer: &Buffer) -> Sources<'_> {
        Sources::of(&self.host, buffer, &self.open)
    }

    pub(super) fn outline(&mut self, buffer: &Buffer) -> Arc<Outline> {
        let outline = self.outlines.entry(buffer.path.clone()).or_insert_with(|| {
            let reader = Sources::of(&self.host, buffer, &self.open).reader();
            Arc::new(reader.outline(&buffer.document))
        });
        Arc::clone(outline)
    }

    pub(super) fn analysis(&mut self, buffer: &Buffer) -> Arc<Analysis> {
        let sources = Sources::of(&self.host, buffer, &self.open);
        let analysis = self.analyses.entry(sources.root.clone());
        Arc::clone(analysis.or_insert_with(|| Arc::new(Analysis::of(&sources))))
    }
}
