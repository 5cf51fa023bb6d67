//! Everything that goes into a knowledge base.

use std::path::PathBuf;

use acec_reasoner::data::Table;
use acec_reasoner::{BlockId, Change, Document, Error, KnowledgeBase, Language, Options, Status};

use super::manifest::{MANIFEST, Project};
use super::tables::{DateOrder, DecimalMark, TableSource};
use crate::host::Host;
use crate::reply::Reply;

/// The files and settings that a user named, and the project that adds its own to them.
#[derive(Clone)]
pub struct Inputs {
    pub host: Host,
    /// Texts, lexicons, programs, a store or an `acec.toml`.
    pub files: Vec<PathBuf>,
    pub lexicons: Vec<PathBuf>,
    pub libraries: Vec<String>,
    pub tables: Vec<TableSource>,
    /// The tables whose rows are left out. A policy is still read with their templates.
    pub unread_tables: Vec<TableSource>,
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    pub strict: bool,
    pub exact_lexicon: bool,
    pub deny_warnings: bool,
    pub today: Option<String>,
    pub max_facts: Option<u64>,
    /// Its files and lexicons are among those above. All else of it is read from here.
    pub project: Project,
}

/// A knowledge base, and the blocks that the inputs became.
pub struct Loaded {
    pub knowledge: KnowledgeBase,
    pub blocks: Vec<BlockId>,
}

/// The change that adds these documents and tables.
pub fn adding(documents: Vec<Document>, tables: Vec<Table>) -> Change {
    let change = documents
        .into_iter()
        .fold(Change::new(), Change::add_document);
    tables.into_iter().fold(change, Change::add_table)
}

impl Inputs {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            files: Vec::new(),
            lexicons: Vec::new(),
            libraries: Vec::new(),
            tables: Vec::new(),
            unread_tables: Vec::new(),
            decimal_mark: None,
            date_order: None,
            strict: false,
            exact_lexicon: false,
            deny_warnings: false,
            today: None,
            max_facts: None,
            project: Project::default(),
        }
    }

    /// One file, which may be an `acec.toml`.
    pub fn of_file(host: Host, file: impl Into<PathBuf>) -> Self {
        Self {
            files: vec![file.into()],
            ..Self::new(host)
        }
    }

    /// Takes in the project that is among the files, or the nearest one if there are no files.
    pub fn with_any_project(mut self) -> Result<Self, Error> {
        let is_manifest = |file: &PathBuf| {
            file.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("toml"))
        };
        let path = match self.files.iter().position(is_manifest) {
            Some(named) => Some(self.files.remove(named)),
            None if self.files.is_empty() => Project::nearest(&self.host),
            None => None,
        };
        if let Some(path) = path {
            self.project = Project::open(&self.host, &path)?;
            self.files.splice(..0, self.project.files.iter().cloned());
            self.lexicons
                .splice(..0, self.project.lexicons.iter().cloned());
        }
        Ok(self)
    }

    /// As [`with_any_project`](Self::with_any_project), but there must be something to load.
    pub fn or_project(self) -> Result<Self, Error> {
        let inputs = self.with_any_project()?;
        let is_named =
            !(inputs.files.is_empty() && inputs.tables.is_empty() && inputs.libraries.is_empty());
        if !is_named && inputs.project.folder.is_none() {
            let message = "name a FILE, or `-` for standard input; there is no acec.toml here";
            return Err(Error::usage(message));
        }
        Ok(inputs)
    }

    pub fn denies_warnings(&self) -> bool {
        self.deny_warnings || self.project.deny_warnings
    }

    pub fn allowing_warnings(mut self) -> Self {
        (self.deny_warnings, self.project.deny_warnings) = (false, false);
        self
    }

    /// The options that bear on reading a text.
    pub fn reading_options(&self) -> Options {
        let options = self.host.options.clone();
        options
            .strict(self.strict || self.project.strict)
            .exact_lexicon(self.exact_lexicon || self.project.exact_lexicon)
            .deny_warnings(self.denies_warnings())
    }

    pub fn options(&self) -> Result<Options, Error> {
        let mut options = self.reading_options();
        if let Some(most) = self.max_facts.or(self.project.max_facts) {
            options = options.max_facts(most);
        }
        let today = self.today.as_ref().or(self.project.today.as_ref());
        self.host.dated(options, today.map(String::as_str))
    }

    /// The lexicons beside the files, then those that were named, which so take precedence.
    pub fn open_lexicons(&self) -> Result<Vec<Document>, Error> {
        let is_english = |file: &&PathBuf| {
            let language = Language::of(file);
            matches!(language, Language::Ace | Language::Markdown | Language::Drs)
        };
        let texts = self.files.iter().filter(is_english);
        let beside = texts
            .filter(|file| !self.is_store(file))
            .map(|file| file.with_extension("ulex"))
            .filter(|file| self.host.is_file(file));
        let named = self
            .files
            .iter()
            .filter(|file| Language::of(file) == Language::Lexicon);
        let mut paths: Vec<PathBuf> = Vec::new();
        for path in beside.chain(named.chain(&self.lexicons).cloned()) {
            paths.retain(|earlier| *earlier != path);
            paths.push(path);
        }
        let open = |path: &PathBuf| self.host.open(Language::Lexicon, path);
        paths.iter().map(open).collect()
    }

    /// Every file but the lexicons and stores.
    pub fn open_texts(&self) -> Result<Vec<Document>, Error> {
        let files = self.files.iter().filter(|file| !self.is_store(file));
        files
            .map(|file| (Language::of(file), file))
            .filter(|(language, _)| *language != Language::Lexicon)
            .map(|(language, file)| self.host.open(language, file))
            .collect()
    }

    /// The libraries, lexicons and texts.
    pub fn open_documents(&self) -> Result<Vec<Document>, Error> {
        let mut documents = Vec::new();
        for name in self.project.libraries.iter().chain(&self.libraries) {
            documents.extend(acec_reasoner::library(name)?);
        }
        documents.extend(self.open_lexicons()?);
        documents.extend(self.open_texts()?);
        Ok(documents)
    }

    /// The project's tables, then those that were named.
    pub fn open_tables(&self) -> Result<Vec<Table>, Error> {
        let sources = self.project.data.iter().chain(&self.tables);
        sources.map(|it| self.open_table(it)).collect()
    }

    pub(crate) fn open_table(&self, source: &TableSource) -> Result<Table, Error> {
        source.open(&self.host, self.decimal_mark, self.date_order)
    }

    /// The file of each table, with no `#PART`.
    pub fn table_files(&self) -> impl Iterator<Item = &std::path::Path> {
        let sources = self.project.data.iter().chain(&self.tables);
        sources.map(|it| it.file_and_part(&self.host).0)
    }

    /// The change that adds every input but a store.
    pub fn change(&self) -> Result<Change, Error> {
        let change = adding(self.open_documents()?, self.open_tables()?);
        Ok(self.unread_tables.iter().fold(change, |change, table| {
            change.add_template(&table.file.display().to_string(), &table.template)
        }))
    }

    /// The template of every table.
    pub(crate) fn templates(&self) -> Vec<&str> {
        let tables = self.project.data.iter().chain(&self.tables);
        tables.map(|it| it.template.as_str()).collect()
    }

    pub fn stores(&self) -> Vec<&PathBuf> {
        self.files
            .iter()
            .filter(|file| self.is_store(file))
            .collect()
    }

    fn is_store(&self, file: &std::path::Path) -> bool {
        self.host.files.is_database(file)
    }

    /// What the store holds, if one is named, and otherwise an empty knowledge base.
    pub(crate) fn start<B>(&self, reply: &mut Reply<B>) -> Result<KnowledgeBase, Error> {
        let options = self.options()?;
        match self.stores()[..] {
            [] => Ok(KnowledgeBase::new(options)),
            [path] => {
                let (knowledge, report) = self.host.files.load_store(path, options)?;
                reply.note(report.status(), report.diagnostics());
                Ok(knowledge)
            }
            _ => Err(Error::usage("only one FILE may be a store")),
        }
    }

    /// A project with tables and no text has its templates read as ACE, which may be all that is wrong.
    fn note_missing_policy<B>(&self, error: &Error, reply: &mut Reply<B>) {
        let has_only_tables = self.files.is_empty() && !self.project.data.is_empty();
        if has_only_tables && error.status() == Status::Rejected {
            let cause = Error::usage(format!(
                "no policy was loaded, so each template was read as ACE; name the policy in \
                 {MANIFEST}, as in `files = [\"policy.ace\"]`"
            ));
            reply.note(error.status(), cause.diagnostics());
        }
    }

    /// Takes the inputs together or not at all, and notes in `reply` what there is to say.
    pub fn load<B>(&self, reply: &mut Reply<B>) -> Result<Loaded, Error> {
        let mut knowledge = self.start(reply)?;
        let report = knowledge.change(self.change()?);
        let report = report.inspect_err(|error| self.note_missing_policy(error, reply))?;
        reply.note(report.status(), report.diagnostics());
        Ok(Loaded {
            knowledge,
            blocks: report.blocks().to_vec(),
        })
    }
}
