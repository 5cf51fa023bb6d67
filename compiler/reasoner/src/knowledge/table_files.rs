//! Gives a document the files from which it takes decision tables and scales.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use acec_drs::Location;

use crate::data::Table;
use crate::diagnostics::Error;
use crate::reading::{Document, Language};

impl Document {
    /// Reads a file in the language that its extension names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_as(Language::of(&path), path)
    }

    /// Reads a file, whatever its extension. The files of its decision tables are read with it.
    pub fn open_as(language: Language, path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|cause| Error::unreadable(&name, cause))?;
        let open = |written: &str| {
            let beside = |name: &str| -> PathBuf { path.with_file_name(name) };
            match written
                .rsplit_once('#')
                .filter(|_| !beside(written).exists())
            {
                Some((file, sheet)) => Table::open_part(beside(file), sheet, ""),
                None => Table::open(beside(written), ""),
            }
        };
        Ok(Self::decode(language, &name, bytes)?.with_table_files(open))
    }

    /// Takes in each file that a sentence names, as `… is given by the table in "fees.csv"` does.
    /// `open` gets the name as it is written, and the template of its table is not used.
    ///
    /// If a file cannot be read, that is an error once the text is read as a policy.
    pub fn with_table_files(mut self, mut open: impl FnMut(&str) -> Result<Table, Error>) -> Self {
        if !self.is_english() {
            return self;
        }
        let (mut attached, mut errors) = (String::new(), Vec::new());
        for (name, span) in acec_english::table_files(&self.source) {
            let read = |table: Table| {
                Ok(acec_drs::attachment(
                    &name,
                    table.name(),
                    &table.as_lines()?,
                ))
            };
            match open(&name).and_then(read) {
                Ok(attachment) => attached.push_str(&attachment),
                Err(error) => errors.extend(error.diagnostics.into_iter().map(|mut it| {
                    if it.place().is_none() {
                        it.0.location = Some(Location {
                            source: Arc::clone(&self.source),
                            span,
                            sentence: None,
                        });
                    }
                    it.0
                })),
            }
        }
        (self.attached, self.unattached) = (attached.into(), errors);
        self
    }
}
