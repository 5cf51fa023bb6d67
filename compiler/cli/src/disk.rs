//! The machine's files and clock, as the workspace is given them.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use acec_reasoner::Error;
use acec_reasoner::data::Table;
use acec_workspace::project::Inputs;
use acec_workspace::{FileKind, Files, Host};

/// The name that messages give to standard input.
pub const STANDARD_INPUT: &str = "<stdin>";

pub fn host() -> Host {
    Host::new(Disk, || {
        jiff::ZonedDateTime::now()
            .strftime("%Y-%m-%dT%H:%M:%S%:z")
            .to_string()
    })
}

/// The file system, in which `-` is standard input.
struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if !is_standard_input(path) {
            return std::fs::read(path);
        }
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        Some(match path.metadata().ok()? {
            data if data.is_file() => FileKind::File,
            data if data.is_dir() => FileKind::Folder,
            _ => FileKind::Stream,
        })
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = Path::new(".").join(folder).read_dir();
        let entries = entries.into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }

    fn is_same(&self, one: &Path, other: &Path) -> bool {
        one == other
            || matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
    }

    fn depth(&self) -> usize {
        std::env::current_dir().map_or(0, |folder| folder.ancestors().count() - 1)
    }

    fn name(&self, path: &Path) -> String {
        match is_standard_input(path) {
            true => STANDARD_INPUT.to_owned(),
            false => path.display().to_string(),
        }
    }

    fn is_database(&self, path: &Path) -> bool {
        acec_reasoner::data::is_database(path)
    }

    fn open_database(
        &self,
        path: &Path,
        part: Option<&str>,
        template: &str,
    ) -> Result<Table, Error> {
        match part {
            Some(part) => Table::open_part(path, part, template),
            None => Table::open(path, template),
        }
    }

    #[cfg(feature = "store")]
    fn load_store(
        &self,
        path: &Path,
        options: acec_reasoner::Options,
    ) -> Result<(acec_reasoner::KnowledgeBase, acec_reasoner::Report), Error> {
        acec_reasoner::Store::open(path, options)?.load()
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Fails if writing to `output` would destroy a store, one of the inputs, or one of `others`.
pub fn protect(output: &Path, inputs: &Inputs, others: &[PathBuf]) -> Result<(), Error> {
    let mut read = inputs.files.iter().chain(&inputs.lexicons).chain(others);
    let is_input = output.exists() && read.any(|input| Disk.is_same(input, output));
    if is_input || Disk.is_database(output) {
        return Err(Error::usage(format!(
            "`{}` is an input or a store, so it is not overwritten",
            output.display()
        )));
    }
    Ok(())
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
