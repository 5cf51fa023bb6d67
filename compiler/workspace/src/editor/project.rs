//! A buffer's project, with the editor's unsaved texts in place of the files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use acec_reasoner::{Answer, Diagnostic, Document, Error, KnowledgeBase, Language, Reader};

use super::buffer::Buffer;
use crate::host::Host;
use crate::project::{Inputs, MANIFEST, Project, adding};
use crate::reply::Reply;
use crate::testing::is_test_file;

/// The files that are read together with a buffer.
pub(super) struct Sources<'a> {
    host: &'a Host,
    /// The project's `acec.toml`, or the file that stands alone.
    pub root: PathBuf,
    open: &'a [Arc<Buffer>],
}

/// All that follows from one project, or from one file that is in none.
#[derive(Default)]
pub(super) struct Analysis {
    /// `None` while a text has an error.
    pub knowledge: Option<KnowledgeBase>,
    pub diagnostics: Vec<Diagnostic>,
    /// Each with the file and the byte at which its question ends.
    pub answers: Vec<(String, usize, Answer)>,
}

impl<'a> Sources<'a> {
    /// The nearest project if it has a use for the buffer, and otherwise the buffer alone. For a
    /// test file, that is the policy beside it.
    pub fn of(host: &'a Host, buffer: &Buffer, open: &'a [Arc<Buffer>]) -> Self {
        let path = &buffer.path;
        let has_use = |file: &PathBuf| match Project::open(host, file) {
            Ok(project) if !is_test_file(path) => {
                let beside = project.files.iter().map(|it| it.with_extension("ulex"));
                let named = project.files.iter().chain(&project.lexicons).cloned();
                named.chain(beside).any(|it| host.files.is_same(&it, path))
            }
            _ => true,
        };
        // A buffer that is no file has no root in its path, and so is in no folder.
        let mut nearest = path.ancestors().skip(1).map(|it| it.join(MANIFEST));
        let nearest = nearest.find(|file| file.has_root() && host.is_file(file));
        let root = nearest
            .filter(has_use)
            .unwrap_or_else(|| match is_test_file(path) {
                true => path.with_extension("").with_extension("ace"),
                false => path.clone(),
            });
        Self { host, root, open }
    }

    pub fn inputs(&self) -> Result<Inputs, Error> {
        let inputs = Inputs::of_file(self.host.clone(), &self.root);
        Ok(inputs.or_project()?.allowing_warnings())
    }

    /// The texts and lexicons.
    pub fn documents(&self) -> Result<Vec<Document>, Error> {
        let files = &self.host.files;
        let buffer = |path: &Path| self.open.iter().find(|it| files.is_same(&it.path, path));
        let whole = |it: &Buffer| self.host.with_table_files(it.document.clone(), &it.path);
        if let Some(unsaved) = buffer(&self.root).filter(|_| files.kind(&self.root).is_none()) {
            return Ok(vec![whole(unsaved)]);
        }
        let current = |saved: Document| match buffer(Path::new(saved.name())) {
            Some(buffer) => whole(buffer),
            None => saved,
        };
        Ok(self
            .inputs()?
            .open_documents()?
            .into_iter()
            .map(current)
            .collect())
    }

    /// A reader with the project's options and lexicons, and with the words of its policy if it
    /// is one. The analysis reports whatever fails here.
    pub fn reader(&self) -> Reader {
        let options = self.inputs().map(|inputs| inputs.reading_options());
        let mut reader = Reader::new(options.unwrap_or_default());
        let documents = self.documents().unwrap_or_default().into_iter();
        let (lexicons, texts): (Vec<_>, Vec<_>) =
            documents.partition(|it| it.language() == Language::Lexicon);
        for lexicon in lexicons {
            drop(reader.add_lexicon(&lexicon));
        }
        if texts.iter().any(Document::has_heading) {
            let inputs = self.inputs();
            reader.read_together(
                &texts,
                &inputs.as_ref().map_or(Vec::new(), Inputs::templates),
            );
        }
        reader
    }

    /// A knowledge base with one text, read as the project would read it.
    pub fn alone(&self, text: Document) -> Result<KnowledgeBase, Error> {
        let (mut documents, inputs) = (self.documents()?, self.inputs()?);
        let is_policy = documents.iter().any(Document::has_heading);
        documents.retain(|document| document.language() == Language::Lexicon);
        documents.extend(is_policy.then(|| Document::ace("<heading>", "Policy:")));
        documents.push(text);
        let (change, templates) = (
            adding(documents, Vec::new()),
            inputs.templates().into_iter(),
        );
        let mut knowledge = KnowledgeBase::new(inputs.options()?);
        knowledge
            .change(templates.fold(change, |change, it| change.add_template("a table", it)))?;
        Ok(knowledge)
    }
}

impl Analysis {
    pub fn of(sources: &Sources) -> Self {
        let mut analysis = Self::default();
        if let Err(error) = analysis.load(sources) {
            analysis.diagnostics.extend_from_slice(error.diagnostics());
        }
        analysis
    }

    fn load(&mut self, sources: &Sources) -> Result<(), Error> {
        let inputs = sources.inputs()?;
        let mut knowledge = inputs.start(&mut <Reply>::default())?;
        let tables = inputs.open_tables()?;
        let report = knowledge.change(adding(sources.documents()?, tables))?;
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
