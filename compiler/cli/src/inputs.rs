//! The options that name files and say how to read them.

use std::io::Read;
use std::path::{Path, PathBuf};

use acec_reasoner::{Document, Error, Language, Options};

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

impl LanguageOptions {
    pub fn options(&self) -> Options {
        Options::new()
            .strict(self.strict)
            .exact_lexicon(self.exact_lexicon)
            .deny_warnings(self.deny_warnings)
    }
}

impl Texts {
    /// The lexicons beside the files, then those that were named, which so take precedence.
    pub fn lexicons(&self) -> Result<Vec<Document>, Error> {
        let is_lexicon = |file: &&PathBuf| Language::of(file) == Language::Lexicon;
        let beside = self.files.iter().filter(|file| !is_standard_input(file));
        let beside = beside
            .map(|file| file.with_extension("ulex"))
            .filter(|file| file.is_file());
        let named = self
            .files
            .iter()
            .filter(is_lexicon)
            .chain(&self.language.lexicons);
        let mut paths: Vec<PathBuf> = Vec::new();
        for path in beside.chain(named.cloned()) {
            paths.retain(|earlier| *earlier != path);
            paths.push(path);
        }
        paths
            .iter()
            .map(|path| open(Language::Lexicon, path))
            .collect()
    }

    /// Every file but the lexicons.
    pub fn documents(&self) -> Result<Vec<Document>, Error> {
        let files = self.files.iter().map(|file| (Language::of(file), file));
        let texts = files.filter(|(language, _)| *language != Language::Lexicon);
        texts.map(|(language, file)| open(language, file)).collect()
    }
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
