//! The machine's files and clock, as the workspace is given them.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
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
    let tables = inputs.table_files();
    let texts = inputs.files.iter().chain(&inputs.lexicons).chain(others);
    let mut read = texts.map(PathBuf::as_path).chain(tables);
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
    let written = write_whole(path, |file| file.write_all(text.as_bytes()));
    written.map_err(|cause| Error::unwritable(&path.display().to_string(), cause))
}

/// Lets `fill` write a draft, which takes the file's place only if all goes well.
pub fn write_whole<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let write = |file: File| -> Result<(), E> {
        let mut file = BufWriter::new(file);
        fill(&mut file)?;
        Ok(file.flush()?)
    };
    let earlier = path.metadata().ok();
    // A device or a pipe is written through, and so is a link to a file that is yet to be made.
    if earlier
        .as_ref()
        .map_or(path.is_symlink(), |it| !it.is_file())
    {
        return write(File::create(path)?);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = target.with_added_extension(format!("{}.tmp", std::process::id()));
    let replace = || {
        let file = File::create(&draft)?;
        if let Some(earlier) = earlier {
            file.set_permissions(earlier.permissions())?;
        }
        write(file)?;
        Ok(std::fs::rename(&draft, target)?)
    };
    replace().inspect_err(|_| drop(std::fs::remove_file(&draft)))
}
