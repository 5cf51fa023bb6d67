//! From a command's options to a knowledge base.

use acec_reasoner::data::Table;
use acec_reasoner::{BlockId, Change, Document, Error, KnowledgeBase, Options};
use serde::Serialize;

use crate::inputs::Texts;
use crate::progress::Progress;
use crate::reply::Reply;
use crate::tables::DataOptions;

/// Everything that goes into a knowledge base.
#[derive(clap::Args, Clone, Default)]
pub struct Inputs {
    #[command(flatten)]
    pub texts: Texts,
    /// Add one of acec's rule libraries: kinship, parts, roles
    #[arg(long = "use", value_name = "NAME", help_heading = "Data")]
    pub libraries: Vec<String>,
    #[command(flatten)]
    pub data: DataOptions,
    #[command(flatten)]
    pub evaluation: Evaluation,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Evaluation")]
pub struct Evaluation {
    /// The date that "Today" stands for [default: the system's]
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub today: Option<String>,
    /// Evaluate on this many threads [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Stop beyond this many derived facts
    #[arg(long, value_name = "N")]
    max_facts: Option<u64>,
}

/// A knowledge base, and the blocks that the command's own files became.
pub struct Loaded {
    pub knowledge: KnowledgeBase,
    pub blocks: Vec<BlockId>,
}

pub fn adding((documents, tables): (Vec<Document>, Vec<Table>)) -> Change {
    let change = documents
        .into_iter()
        .fold(Change::new(), Change::add_document);
    tables.into_iter().fold(change, Change::add_table)
}

impl Inputs {
    /// With no FILE, these inputs and those of the nearest project, which there must be.
    pub fn or_project(mut self) -> Result<Self, Error> {
        let has_other = !self.data.is_empty() || !self.libraries.is_empty();
        self.texts = self.texts.or_project(!has_other)?;
        Ok(self)
    }

    pub fn allowing_warnings(mut self) -> Self {
        self.texts.language.deny_warnings = false;
        std::sync::Arc::make_mut(&mut self.texts.project).deny_warnings = false;
        self
    }

    pub fn options(&self, progress: &Progress) -> Result<Options, Error> {
        let (evaluation, project) = (&self.evaluation, &self.texts.project);
        let mut options = progress.watch(
            self.texts
                .options()
                .threads(evaluation.threads.unwrap_or(0)),
        );
        if let Some(most) = evaluation.max_facts.or(project.max_facts) {
            options = options.max_facts(most);
        }
        match evaluation.today.as_ref().or(project.today.as_ref()) {
            Some(date) => options.today(date),
            None => Ok(options),
        }
    }

    /// Opens every input but a store.
    pub fn open(&self) -> Result<(Vec<Document>, Vec<Table>), Error> {
        Ok((self.documents()?, self.data.open(&self.texts.project.data)?))
    }

    /// The libraries, lexicons and texts.
    pub fn documents(&self) -> Result<Vec<Document>, Error> {
        let mut documents = Vec::new();
        for name in self.texts.project.libraries.iter().chain(&self.libraries) {
            documents.extend(acec_reasoner::library(name)?);
        }
        documents.extend(self.texts.lexicons()?);
        documents.extend(self.texts.documents()?);
        Ok(documents)
    }

    /// What the store holds, if one is named, and otherwise nothing.
    #[cfg_attr(not(feature = "store"), expect(unused_variables))]
    pub fn start<B: Default + Serialize>(
        &self,
        progress: &Progress,
        reply: &mut Reply<B>,
    ) -> Result<KnowledgeBase, Error> {
        let options = self.options(progress)?;
        Ok(match self.texts.stores()[..] {
            [] => KnowledgeBase::new(options),
            #[cfg(feature = "store")]
            [path] => {
                let (knowledge, report) = acec_reasoner::Store::open(path, options)?.load()?;
                reply.note(report.status(), report.diagnostics());
                knowledge
            }
            _ => return Err(Error::usage("only one FILE may be a store")),
        })
    }

    /// Takes the inputs together or not at all, and notes in `reply` what there is to say.
    pub fn load<B: Default + Serialize>(
        &self,
        progress: &Progress,
        reply: &mut Reply<B>,
    ) -> Result<Loaded, Error> {
        let mut knowledge = self.start(progress, reply)?;
        let report = knowledge.change(adding(self.open()?))?;
        reply.note(report.status(), report.diagnostics());
        Ok(Loaded {
            knowledge,
            blocks: report.blocks().to_vec(),
        })
    }
}
