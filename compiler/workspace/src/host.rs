//! The files and the clock that a front end provides.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use acec_reasoner::data::Table;
use acec_reasoner::{Document, Error, KnowledgeBase, Language, Options, Report};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// Something that can be read only once, such as a pipe.
    Stream,
}

/// A tree of files that can be read.
pub trait Files: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// `None` if there is nothing at the path.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// The names of what a folder holds. The empty path is the current folder.
    fn list(&self, folder: &Path) -> Vec<OsString>;

    /// Whether two paths lead to one file.
    fn is_same(&self, one: &Path, other: &Path) -> bool;

    /// How many folders lie above the current one.
    fn depth(&self) -> usize {
        0
    }

    /// The name that messages give to a file.
    fn name(&self, path: &Path) -> String {
        path.display().to_string()
    }

    /// Whether a file is an SQLite database, which must be opened in place.
    fn is_database(&self, _path: &Path) -> bool {
        false
    }

    /// A database as a table. `part` names one of its tables, or is a query.
    fn open_database(
        &self,
        path: &Path,
        _part: Option<&str>,
        _template: &str,
    ) -> Result<Table, Error> {
        Err(no_databases(&self.name(path)))
    }

    /// A database as a store, with the contradictions that follow from it.
    fn load_store(&self, path: &Path, _options: Options) -> Result<(KnowledgeBase, Report), Error> {
        Err(no_databases(&self.name(path)))
    }
}

fn no_databases(name: &str) -> Error {
    Error::unreadable(name, "databases cannot be opened here")
}

/// All that the workspace knows of the world. It is cheap to clone.
#[derive(Clone)]
pub struct Host {
    pub files: Arc<dyn Files>,
    clock: Arc<dyn Fn() -> String + Send + Sync>,
    /// What every knowledge base starts with, such as a report of progress.
    pub options: Options,
}

impl Host {
    /// `clock` gives the date or instant that "Today" and "Now" stand for where nothing else sets them.
    pub fn new<Moment: ToString>(
        files: impl Files + 'static,
        clock: impl Fn() -> Moment + Send + Sync + 'static,
    ) -> Self {
        Self {
            files: Arc::new(files),
            clock: Arc::new(move || clock().to_string()),
            options: Options::new(),
        }
    }

    /// Reads a file in a language, whatever its extension.
    pub fn open(&self, language: Language, path: &Path) -> Result<Document, Error> {
        let document = Document::decode(language, &self.files.name(path), self.read(path)?)?;
        Ok(self.with_table_files(document, path))
    }

    /// Gives a document the files of its decision tables, whose names start from its own folder.
    pub(crate) fn with_table_files(&self, document: Document, path: &Path) -> Document {
        let beside = |name: &str| path.with_file_name(name);
        document.with_table_files(|name| {
            let parts = name
                .rsplit_once('#')
                .filter(|_| !self.is_file(&beside(name)));
            let (file, sheet) = parts.unzip();
            self.open_table(&beside(file.unwrap_or(name)), sheet, "")
        })
    }

    pub(crate) fn open_table(
        &self,
        path: &Path,
        part: Option<&str>,
        template: &str,
    ) -> Result<Table, Error> {
        if self.files.is_database(path) {
            return self.files.open_database(path, part, template);
        }
        let (name, bytes) = (self.files.name(path), self.read(path)?);
        match part {
            Some(part) => Table::decode_part(&name, bytes, part, template),
            None => Table::decode(&name, bytes, template),
        }
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = self.files.read(path);
        bytes.map_err(|cause| Error::unreadable(&self.files.name(path), cause))
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.files.kind(path) == Some(FileKind::File)
    }

    /// Sets "Today" and "Now" to the date or instant that the user gave, or else to the clock's.
    pub(crate) fn dated(&self, options: Options, today: Option<&str>) -> Result<Options, Error> {
        match today {
            Some(moment) => options.moment(moment),
            None => options.moment(&(self.clock)()),
        }
    }
}

/// Files that are held in memory, as in a browser. A folder exists if a file is in it.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let files = files.into_iter();
        Self(
            files
                .map(|(path, bytes)| (plain(path.as_ref()), bytes.into()))
                .collect(),
        )
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(&plain(path)).cloned();
        bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such file"))
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        match self.0.contains_key(&plain(path)) {
            true => Some(FileKind::File),
            false => (!self.list(path).is_empty()).then_some(FileKind::Folder),
        }
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = plain(folder);
        let inside = self
            .0
            .keys()
            .filter_map(|path| path.strip_prefix(&folder).ok());
        let names = BTreeSet::from_iter(inside.filter_map(|path| path.iter().next()));
        names.into_iter().map(OsString::from).collect()
    }

    fn is_same(&self, one: &Path, other: &Path) -> bool {
        plain(one) == plain(other)
    }
}

/// The path from the top of the tree, with no `.` or `..` in it.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => drop(plain.pop()),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    plain
}
