//! Reading the corpus. A case of either half becomes a dialogue.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::expectation::{Expectation, Refusal};
use super::play::{Case, Implementation, Step};
use super::report::Report;

const VERSION: u64 = 1;

/// The cases of a corpus's `readable/` and `playable/` folders.
#[derive(Debug)]
pub struct Corpus {
    cases: Vec<Case>,
}

/// A fault of the corpus itself. It names the file, and the case if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CorpusError {
    file: PathBuf,
    problem: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cases<C> {
    version: u64,
    cases: Vec<C>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Readable {
    id: String,
    program: String,
    edit: Option<Edit>,
    refuse: Option<Refusal>,
    #[serde(default)]
    dialogue: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    replace: String,
    with: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Playable {
    id: String,
    #[serde(default)]
    options: Map<String, Value>,
    source: Option<Vec<String>>,
    dialogue: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Compiled {
    id: String,
    program: Value,
}

impl Corpus {
    /// Reads the corpus whose `readable/` and `playable/` are in `folder`.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, CorpusError> {
        let folder = folder.as_ref();
        let mut cases = readable(&folder.join("readable"))?;
        cases.extend(playable(&folder.join("playable"))?);
        let mut names = BTreeSet::new();
        if let Some(case) = cases.iter().find(|case| !names.insert(&case.name)) {
            return Err(fault(folder, format!("`{}` occurs twice", case.name)));
        }
        if cases.is_empty() {
            return Err(fault(folder, "it has no case"));
        }
        Ok(Self { cases })
    }

    /// Plays every case, each from a new `start`.
    pub fn play(&self, implementation: &mut dyn Implementation) -> Report {
        let play = |case: &Case| (case.name.clone(), case.play(implementation));
        Report(self.cases.iter().map(play).collect())
    }
}

fn readable(folder: &Path) -> Result<Vec<Case>, CorpusError> {
    let file = folder.join("cases.json");
    let cases: Vec<Readable> = cases_in(&file)?;
    let unedited = cases.iter().filter(|case| case.edit.is_none());
    let accepted: BTreeSet<_> = unedited
        .filter(|case| case.refuse.is_none())
        .map(|case| case.program.clone())
        .collect();
    let prepare = |case: Readable| {
        let wrong = |problem| fault(&file, format!("`{}` {problem}", case.id));
        if !accepted.contains(&case.program) {
            return Err(wrong("has a program that no case accepts as it is"));
        }
        let mut text = read(&folder.join(&case.program))?;
        match &case.edit {
            Some(edit) if text.matches(&edit.replace).count() == 1 => {
                text = text.replace(&edit.replace, &edit.with);
            }
            Some(_) => return Err(wrong("has an edit that does not fit exactly one place")),
            None if case.refuse.is_some() => return Err(wrong("is refused, but has no edit")),
            None => {}
        }
        let expect = case.refuse.map(Expectation::refusal).unwrap_or_default();
        let load = [Step::load(text, expect)].into_iter();
        Ok(Case {
            name: format!("readable/{}", case.id),
            options: Map::new(),
            steps: load.chain(case.dialogue).collect(),
        })
    };
    cases.into_iter().map(prepare).collect()
}

fn playable(folder: &Path) -> Result<Vec<Case>, CorpusError> {
    let programs = programs_in(&folder.join("programs.jsonl"))?;
    let entries = fs::read_dir(folder).and_then(|entries| {
        let paths = entries.map(|entry| Ok(entry?.path()));
        paths.collect::<Result<BTreeSet<_>, _>>()
    });
    let files = entries.map_err(|cause| fault(folder, cause))?;
    let mut cases = Vec::new();
    for file in files
        .iter()
        .filter(|it| it.extension() == Some("json".as_ref()))
    {
        for case in cases_in::<Playable>(file)? {
            let wrong = |problem| fault(file, format!("`{}` {problem}", case.id));
            if case.dialogue.is_empty() {
                return Err(wrong("has no dialogue"));
            }
            let load = match (&case.source, programs.get(&case.id)) {
                (Some(_), Some(text)) => Some(Step::load(text.clone(), Expectation::default())),
                (Some(_), None) => return Err(wrong("has a source, but no compiled program")),
                (None, Some(_)) => return Err(wrong("has a compiled program, but no source")),
                (None, None) => None,
            };
            cases.push(Case {
                name: format!("playable/{}", case.id),
                options: case.options,
                steps: load.into_iter().chain(case.dialogue).collect(),
            });
        }
    }
    Ok(cases)
}

fn programs_in(file: &Path) -> Result<BTreeMap<String, String>, CorpusError> {
    let text = read(file)?;
    let programs = serde_json::Deserializer::from_str(&text).into_iter::<Compiled>();
    let pairs = programs.map(|it| it.map(|it| (it.id, it.program.to_string())));
    let programs: Result<_, _> = pairs.collect();
    programs.map_err(|cause| fault(file, cause))
}

fn cases_in<C: DeserializeOwned>(file: &Path) -> Result<Vec<C>, CorpusError> {
    let parsed = serde_json::from_str::<Cases<C>>(&read(file)?);
    match parsed.map_err(|cause| fault(file, cause))? {
        Cases {
            version: VERSION,
            cases,
        } => Ok(cases),
        Cases { version, .. } => Err(fault(
            file,
            format!("it has version {version}, and this harness knows only {VERSION}"),
        )),
    }
}

fn read(file: &Path) -> Result<String, CorpusError> {
    fs::read_to_string(file).map_err(|cause| fault(file, cause))
}

fn fault(file: &Path, problem: impl Display) -> CorpusError {
    CorpusError {
        file: file.to_owned(),
        problem: problem.to_string(),
    }
}

impl Display for CorpusError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.file.display(), self.problem)
    }
}

impl std::error::Error for CorpusError {}
