//! APE's corpus, lexicon and recorded verdicts. They are under the LGPL, so they stay outside the
//! project: at `$ACEC_APE_DIR`, or else at `../shared/ape` from its root.

mod corpus;
mod paraphrases;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs, io, thread};

use acec_drs::{Drs, Source, read_drs};
use acec_english::Lexicon;
use serde::Deserialize;

pub use corpus::{Case, Expectation};
pub use paraphrases::Style;

/// APE's regression corpus, with the small lexicon that it is read with.
pub struct Ape {
    /// In order of their ids, which run from 1.
    pub cases: Vec<Case>,
    pub lexicon: Lexicon,
}

impl Ape {
    /// Loads the data once per process. `None` means that the test is skipped, as in [`file()`].
    pub fn load() -> Option<&'static Self> {
        static LOADED: OnceLock<Ape> = OnceLock::new();
        let corpus = find("tests/acetexts.pl")?;
        let entries = find("prolog/lexicon/clex_lexicon.pl")?;
        Some(LOADED.get_or_init(|| {
            let mut lexicon = Lexicon::default();
            let faults = lexicon.load(&Source::new("clex_lexicon.pl", contents(&entries)));
            assert!(faults.is_empty(), "APE's lexicon is malformed: {faults:?}");
            Self {
                cases: corpus::read(&contents(&corpus)),
                lexicon,
            }
        }))
    }

    pub fn expecting(&self, expectation: Expectation) -> impl Iterator<Item = &Case> {
        (self.cases.iter()).filter(move |case| case.expectation == expectation)
    }

    /// The cases whose stored DRS is right and not empty, whatever lexicon they need.
    pub fn accepted(&self) -> impl Iterator<Item = &Case> {
        self.expecting(Expectation::Runnable)
            .chain(self.expecting(Expectation::UnknownWord))
    }
}

/// A text with APE's verdict, from outside its regression corpus.
#[derive(Deserialize)]
pub struct Recorded {
    pub id: String,
    pub text: String,
    /// Entries to load after APE's lexicon.
    #[serde(default)]
    pub lexicon: String,
    drs: Option<String>,
}

impl Recorded {
    /// Reads `recorded.jsonl` or `recorded-written.jsonl`.
    pub fn load(name: &str) -> Option<Vec<Self>> {
        let read = |line| serde_json::from_str(line).expect("each line is a record");
        Some(file(name)?.lines().map(read).collect())
    }

    /// APE's DRS, if it accepted the text.
    pub fn drs(&self) -> Option<Drs> {
        self.drs.as_deref().map(drs)
    }
}

/// The text of one of APE's files. Without it, says that the test is skipped and gives `None`.
///
/// # Panics
/// Instead of skipping, if `CI` is `true`.
pub fn file(name: &str) -> Option<String> {
    find(name).as_deref().map(contents)
}

fn find(name: &str) -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = env::var_os("ACEC_APE_DIR").unwrap_or_else(|| "../shared/ape".into());
    let path = root.join(folder).join(name);
    if path.exists() {
        return Some(path);
    }
    skip(&format!("{} is missing; set ACEC_APE_DIR", path.display()));
    None
}

/// Says that the running test is skipped, or panics if `CI` is `true`.
pub fn skip(reason: &str) {
    assert!(
        !env::var("CI").is_ok_and(|ci| ci == "true"),
        "CI may skip nothing: {reason}"
    );
    // The test harness would swallow what `eprintln!` says in a test that passes.
    let test = thread::current().name().unwrap_or("a test").to_owned();
    writeln!(io::stderr(), "skipped {test}: {reason}").expect("standard error is open");
}

fn contents(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn drs(notation: &str) -> Drs {
    read_drs(&Source::new("APE's DRS", notation))
        .unwrap_or_else(|fault| panic!("{}: {notation}", fault.message))
}
