//! `acec.toml`, which names a project's files once and for all.

use std::path::{Path, PathBuf};

use acec_reasoner::{Error, Language};
use serde::Deserialize;

use super::tables::TableSource;
use crate::host::Host;

pub const MANIFEST: &str = "acec.toml";
const VERSION: u32 = 1;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Project {
    #[serde(rename = "version")]
    _version: u32,
    /// `None` if there is no project.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    pub files: Vec<PathBuf>,
    pub lexicons: Vec<PathBuf>,
    #[serde(rename = "use")]
    pub libraries: Vec<String>,
    pub data: Vec<TableSource>,
    pub strict: bool,
    pub exact_lexicon: bool,
    pub deny_warnings: bool,
    pub today: Option<String>,
    pub max_facts: Option<u64>,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

impl Project {
    /// The `acec.toml` of this folder or the nearest one above it, by a relative path.
    pub fn nearest(host: &Host) -> Option<PathBuf> {
        let path = |up| {
            std::iter::repeat_n("..", up)
                .chain([MANIFEST])
                .collect::<PathBuf>()
        };
        (0..=host.files.depth())
            .map(path)
            .find(|path| host.is_file(path))
    }

    /// Reads a project. Its paths are relative to its own folder.
    pub fn open(host: &Host, path: &Path) -> Result<Self, Error> {
        let document = host.open(Language::Datalog, path)?;
        let (name, text) = (document.name(), document.text());
        let malformed = |cause: toml::de::Error| {
            let before = &text[..cause.span().map_or(0, |span| span.start)];
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            let line = before.matches('\n').count() + 1;
            Error::usage(format!("{name}:{line}:{column}: {}", cause.message()))
        };
        if let Some(version) = toml::from_str::<Versioned>(text)
            .map_err(malformed)?
            .version
            .filter(|&v| v > VERSION)
        {
            return Err(Error::usage(format!(
                "`{name}` has version {version}, and this acec knows only {VERSION}"
            )));
        }
        let mut project: Self = toml::from_str(text).map_err(malformed)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let data = project.data.iter_mut().map(|data| &mut data.file);
        for file in project
            .files
            .iter_mut()
            .chain(&mut project.lexicons)
            .chain(data)
        {
            *file = folder.join(&*file);
        }
        project.folder = Some(folder.to_owned());
        Ok(project)
    }
}
