//! The options that name files and say how to read them.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use acec_reasoner::{Document, Error, Language, Options};

use crate::project::Project;

/// The name that messages give to standard input.
pub const STANDARD_INPUT: &str = "<stdin>";

/// Texts, and the words and language that they are read with.
#[derive(clap::Args, Clone, Default)]
pub struct Texts {
    /// ACE, Markdown, Datalog (.dl), a DRS (.drs), a compiled program (.json) or a store; `-` is
    /// standard input. With none, the nearest acec.toml names the files
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub language: LanguageOptions,
    #[arg(skip)]
    pub project: Arc<Project>,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Language")]
pub struct LanguageOptions {
    /// Add a lexicon in APE's format. NAME.ulex beside NAME.ace is loaded unasked
    #[arg(long = "lexicon", value_name = "FILE")]
    pub lexicons: Vec<PathBuf>,
    /// Know no built-in content words, and guess none
    #[arg(long)]
    pub exact_lexicon: bool,
    /// Read ACE 6.7, with none of acec's extensions
    #[arg(long)]
    pub strict: bool,
    /// Fail on any warning
    #[arg(long)]
    pub deny_warnings: bool,
}

impl Texts {
    /// Takes the files from a project, if one is named, or if no FILE is and there is one.
    pub fn or_project(mut self, is_required: bool) -> Result<Self, Error> {
        let is_project = |file: &PathBuf| {
            file.extension()
                .is_some_and(|extension| extension == "toml")
        };
        let path = match self.files.iter().position(is_project) {
            Some(named) => Some(self.files.remove(named)),
            None if self.files.is_empty() => Project::nearest(),
            None => None,
        };
        match path {
            Some(path) => {
                let project = Project::open(&path)?;
                self.files.splice(..0, project.files.iter().cloned());
                self.language
                    .lexicons
                    .splice(..0, project.lexicons.iter().cloned());
                self.project = Arc::new(project);
            }
            None if is_required && self.files.is_empty() => {
                return Err(Error::usage(
                    "name a FILE, or `-` for standard input; there is no acec.toml here",
                ));
            }
            None => {}
        }
        Ok(self)
    }

    pub fn options(&self) -> Options {
        let (language, project) = (&self.language, &self.project);
        Options::new()
            .strict(language.strict || project.strict)
            .exact_lexicon(language.exact_lexicon || project.exact_lexicon)
            .deny_warnings(language.deny_warnings || project.deny_warnings)
    }

    /// The lexicons beside the files, then those that were named, which so take precedence.
    pub fn lexicons(&self) -> Result<Vec<Document>, Error> {
        let is_english = |file: &&PathBuf| {
            matches!(
                Language::of(file),
                Language::Ace | Language::Markdown | Language::Drs
            )
        };
        let beside = self
            .files
            .iter()
            .filter(is_english)
            .filter(|file| !is_store(file));
        let beside = beside
            .map(|file| file.with_extension("ulex"))
            .filter(|file| file.is_file());
        let named = self
            .files
            .iter()
            .filter(|file| Language::of(file) == Language::Lexicon);
        let mut paths: Vec<PathBuf> = Vec::new();
        for path in beside.chain(named.chain(&self.language.lexicons).cloned()) {
            paths.retain(|earlier| *earlier != path);
            paths.push(path);
        }
        paths
            .iter()
            .map(|path| open(Language::Lexicon, path))
            .collect()
    }

    /// Every file but the lexicons and stores.
    pub fn documents(&self) -> Result<Vec<Document>, Error> {
        let files = self.files.iter().filter(|file| !is_store(file));
        let texts = files
            .map(|file| (Language::of(file), file))
            .filter(|(language, _)| *language != Language::Lexicon);
        texts.map(|(language, file)| open(language, file)).collect()
    }

    pub fn stores(&self) -> Vec<&PathBuf> {
        self.files.iter().filter(|file| is_store(file)).collect()
    }

    /// Fails if writing to `output` would destroy one of the inputs.
    pub fn protect(&self, output: &Path) -> Result<(), Error> {
        let Ok(target) = output.canonicalize() else {
            return Ok(());
        };
        let mut inputs = self.files.iter().chain(&self.language.lexicons);
        if is_store(output)
            || inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target))
        {
            return Err(Error::usage(format!(
                "`{}` is an input or a store, so it is not overwritten",
                output.display()
            )));
        }
        Ok(())
    }
}

#[cfg(feature = "store")]
fn is_store(path: &Path) -> bool {
    acec_reasoner::Store::is_store(path)
}

#[cfg(not(feature = "store"))]
fn is_store(_: &Path) -> bool {
    false
}

/// Writes a file whole, or leaves what was there.
pub fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    let replace = || {
        // A device, a pipe or a link is written through.
        if path.symlink_metadata().is_ok_and(|data| !data.is_file()) {
            return std::fs::write(path, text);
        }
        let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
        let written = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, path));
        written.inspect_err(|_| drop(std::fs::remove_file(&draft)))
    };
    replace().map_err(|cause| Error::unwritable(&path.display().to_string(), cause))
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other
        || matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read_standard_input() -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = std::io::stdin().read_to_end(&mut bytes);
    read.map_err(|cause| Error::unreadable(STANDARD_INPUT, cause))?;
    Ok(bytes)
}

pub fn open(language: Language, path: &Path) -> Result<Document, Error> {
    if is_standard_input(path) {
        return Document::decode(language, STANDARD_INPUT, read_standard_input()?);
    }
    Document::open_as(language, path)
}
