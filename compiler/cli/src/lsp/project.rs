//! A buffer's project, with the editor's unsaved texts in place of the files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use acec_reasoner::{Answer, Diagnostic, Document, Error, KnowledgeBase, Language, Reader};

use super::buffer::Buffer;
use super::findings::Finding;
use crate::inputs::is_same_file;
use crate::knowledge::{Inputs, adding};
use crate::progress::Progress;
use crate::project::{self, Project};
use crate::reply::Reply;
use crate::testing::{Runner, Suite, is_test_file};

/// All that follows from one project, or from one file that is in none.
#[derive(Default)]
pub struct Analysis {
    /// `None` while a text has an error.
    pub knowledge: Option<KnowledgeBase>,
    pub diagnostics: Vec<Diagnostic>,
    /// With the file and the byte at which each question ends.
    pub answers: Vec<(String, usize, Answer)>,
}

/// The nearest `acec.toml` if it has a use for the buffer, and otherwise the file that stands alone.
pub fn root(buffer: &Buffer) -> PathBuf {
    let path = &buffer.path;
    let has_use = |file: &PathBuf| match Project::open(file) {
        Ok(project) if !is_test_file(path) => {
            let beside = project.files.iter().map(|it| it.with_extension("ulex"));
            let named = project.files.iter().chain(&project.lexicons).cloned();
            named.chain(beside).any(|it| is_same_file(&it, path))
        }
        _ => true,
    };
    let mut nearest = path.ancestors().skip(1).map(|it| it.join(project::FILE));
    let nearest = nearest.find(|file| file.is_absolute() && file.is_file());
    nearest
        .filter(has_use)
        .unwrap_or_else(|| match is_test_file(path) {
            true => path.with_extension("").with_extension("ace"),
            false => path.clone(),
        })
}

fn inputs(root: &Path) -> Result<Inputs, Error> {
    let mut inputs = Inputs::default();
    inputs.texts.files.push(root.to_owned());
    Ok(inputs.or_project()?.allowing_warnings())
}

/// A project's texts and lexicons.
pub fn documents(root: &Path, open: &[Arc<Buffer>]) -> Result<Vec<Document>, Error> {
    let buffer = |path: &Path| open.iter().find(|it| is_same_file(&it.path, path));
    if let Some(unsaved) = buffer(root).filter(|_| !root.exists()) {
        return Ok(vec![unsaved.document.clone()]);
    }
    let current = |saved: Document| match buffer(Path::new(saved.name())) {
        Some(buffer) => buffer.document.clone(),
        None => saved,
    };
    Ok(Vec::from_iter(
        inputs(root)?.documents()?.into_iter().map(current),
    ))
}

/// A reader with a project's options and lexicons. The analysis reports whatever fails here.
pub fn reader(root: &Path, open: &[Arc<Buffer>]) -> Reader {
    let options = inputs(root).map(|inputs| inputs.texts.options());
    let mut reader = Reader::new(options.unwrap_or_default());
    for document in documents(root, open).unwrap_or_default() {
        if document.language() == Language::Lexicon {
            drop(reader.add_lexicon(&document));
        }
    }
    reader
}

/// A knowledge base with one text, read as its project would read it.
pub fn alone(root: &Path, open: &[Arc<Buffer>], text: Document) -> Result<KnowledgeBase, Error> {
    let mut documents = documents(root, open)?;
    documents.retain(|document| document.language() == Language::Lexicon);
    documents.push(text);
    let mut knowledge = KnowledgeBase::new(inputs(root)?.options(&Progress::hidden())?);
    knowledge.change(adding((documents, Vec::new())))?;
    Ok(knowledge)
}

impl Analysis {
    pub fn of(root: &Path, open: &[Arc<Buffer>]) -> Self {
        let mut analysis = Self::default();
        if let Err(error) = analysis.load(root, open) {
            analysis.diagnostics.extend_from_slice(error.diagnostics());
        }
        analysis
    }

    fn load(&mut self, root: &Path, open: &[Arc<Buffer>]) -> Result<(), Error> {
        let (inputs, mut reply) = (inputs(root)?, Reply::<()>::of(|_| Ok(())));
        let mut knowledge = inputs.start(&Progress::hidden(), &mut reply)?;
        let tables = inputs.data.open(&inputs.texts.project.data)?;
        let report = knowledge.change(adding((documents(root, open)?, tables)))?;
        self.diagnostics.extend_from_slice(report.diagnostics());
        let knowledge = self.knowledge.insert(knowledge);
        for question in report
            .blocks()
            .iter()
            .flat_map(|&it| knowledge.questions(it))
        {
            match (knowledge.answer(&question), question.place()) {
                (Ok(answer), Some(at)) => {
                    self.diagnostics.extend_from_slice(answer.diagnostics());
                    self.answers
                        .push((at.file().to_owned(), at.range().end, answer));
                }
                (Ok(_), None) => {}
                (Err(error), _) => self.diagnostics.extend_from_slice(error.diagnostics()),
            }
        }
        self.diagnostics
            .extend_from_slice(knowledge.check()?.diagnostics());
        Ok(())
    }
}

/// What `acec test` would say of a test file, with the policy as it was last saved.
pub fn test_findings(buffer: &Buffer) -> Result<Vec<Finding>, Error> {
    let suite = Suite::read(&Document::ace(buffer.document.name(), &buffer.typed.text));
    let on_line = |line, message| Finding::on_line(buffer, line, message);
    if !suite.faults.is_empty() {
        let faults = suite.faults.into_iter();
        return Ok(faults.map(|(line, fault)| on_line(line, fault)).collect());
    }
    let mut reply = Reply::<()>::of(|_| Ok(()));
    let mut runner = Runner::new(inputs(&root(buffer))?, Progress::hidden(), &mut reply)?;
    let mut findings: Vec<Finding> = Vec::new();
    for case in &suite.cases {
        let result = runner.run(&suite, case)?;
        let failures = result.failures.iter();
        findings
            .extend(failures.map(|it| on_line(it.line, format!("the answer is: {}", it.found))));
        for finding in result
            .diagnostics
            .iter()
            .filter_map(|it| Finding::of(buffer, it))
        {
            if findings
                .iter()
                .all(|it| it.diagnostic != finding.diagnostic)
            {
                findings.push(finding);
            }
        }
    }
    Ok(findings)
}
