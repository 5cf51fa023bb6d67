//! Finds the files of the two versions of a policy.

use std::path::{Path, PathBuf};

use acec_reasoner::Error;

use crate::host::{FileKind, Host};
use crate::project::{Inputs, MANIFEST, Project};

/// The inputs of the old and the new version. Both have the same data and date: those of the new
/// version's project, or else of the old one's.
pub(super) fn inputs_of(
    old: &Path,
    new: &Path,
    mut shared: Inputs,
) -> Result<(Inputs, Inputs), Error> {
    let host = shared.host.clone();
    let is_version =
        |file: &PathBuf| host.files.is_same(file, old) || host.files.is_same(file, new);
    if shared.files.is_empty() {
        shared.files.extend(project_with(&host, is_version)?);
    }
    if !shared.files.is_empty() {
        shared = shared.or_project()?;
    }
    let place = shared.files.iter().position(is_version).unwrap_or(0);
    shared.files.retain(|file| !is_version(file));
    let version = |own: &Path, other: &Path| {
        let mut inputs = shared.clone();
        let file = match host.files.kind(own) == Some(FileKind::Folder) {
            true => own.join(MANIFEST),
            false => own.to_owned(),
        };
        inputs.files.insert(place, file);
        // A copy of a policy is seldom made with its lexicon.
        let lexicon = other.with_extension("ulex");
        if !host.is_file(&own.with_extension("ulex")) && host.is_file(&lexicon) {
            inputs.files.push(lexicon);
        }
        inputs.or_project()
    };
    let (mut old, mut new) = (version(old, new)?, version(new, old)?);
    if new.project.folder.is_some() {
        old.project.data = new.project.data.clone();
        old.project.today = new.project.today.clone();
    } else {
        new.project.data = old.project.data.clone();
        new.project.today = old.project.today.clone();
    }
    Ok((old, new))
}

/// The nearest `acec.toml`, if one of its files is a version.
fn project_with(
    host: &Host,
    is_version: impl Fn(&PathBuf) -> bool,
) -> Result<Option<PathBuf>, Error> {
    let Some(path) = Project::nearest(host) else {
        return Ok(None);
    };
    let has_version = Project::open(host, &path)?.files.iter().any(is_version);
    Ok(has_version.then_some(path))
}
