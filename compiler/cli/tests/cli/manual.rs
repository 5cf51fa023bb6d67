//! Runs the examples of the README and the manual, each page in a folder of its own.
//!
//! - A block after a paragraph that ends with "`name.ext`:" is saved as that file.
//! - In a `console` block, each `$ command` runs in `sh`, and must print the lines below it. A line
//!   `...` stands for any lines.
//! - Any other `ace` block must be a policy with its heading, or ACE.
//!
//! With `UPDATE_DOCS=1`, the outputs that differ are written into the pages. `ACEC` names another
//! binary to run the commands with, such as an installed one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Folder;

const FENCE: &str = "```";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

#[test]
#[cfg_attr(
    not(all(feature = "store", feature = "xlsx")),
    ignore = "needs the default features"
)]
fn every_example_prints_what_its_page_says() {
    let mut pages = entries(&root().join("docs"));
    pages.push(root().join("README.md"));
    pages.retain(|page| page.is_file() && page.extension().is_some_and(|it| it == "md"));
    let (mut failures, mut commands) = (Vec::new(), 0);
    for page in pages {
        let mut session = Session::new();
        let (text, name) = (
            fs::read_to_string(&page).unwrap(),
            page.file_name().unwrap(),
        );
        let updated = session.run_page(&text);
        if env::var_os("UPDATE_DOCS").is_some() && updated != text {
            fs::write(&page, updated).unwrap();
        }
        failures.extend(
            session
                .failures
                .iter()
                .map(|it| format!("{}: {it}", name.display())),
        );
        commands += session.commands;
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn a_wrong_example_is_caught() {
    let page = "In `a.ace`:\n\n```ace\nAnn waits.\n```\n\n```ace\nAnn the.\n```\n\n\
                ```console\n$ acec query a.ace -q 'Who waits?'\nBob waits.\n$ echo $?\n0\n```\n";
    let mut session = Session::new();
    assert_eq!(session.run_page(page), page.replace("Bob", "Ann"));
    assert_eq!(session.failures.len(), 2, "{:?}", session.failures);
}

#[test]
fn every_example_policy_is_clean_and_passes_its_tests() {
    let mut projects = entries(&root().join("corpus/examples"));
    projects.retain(|folder| folder.join("acec.toml").is_file());
    assert!(projects.len() >= 4);
    for folder in projects {
        let project = folder.join("acec.toml");
        let project = project.to_str().unwrap();
        let scratch = Folder::with(&[]);
        scratch.output(&["check", "--deny-warnings", project]);
        let run = scratch.run(&["test", "--deny-unfired", project]);
        assert_eq!(run.code, 0, "{project}\n{}{}", run.out, run.err);
    }
}

/// The spans of code in a page's prose that are whole sentences.
fn quoted_sentences(page: &str) -> Vec<String> {
    let prose = page.split(FENCE).step_by(2);
    let spans = prose.flat_map(|it| it.split('`').skip(1).step_by(2));
    let sentences =
        spans.filter(|it| it.starts_with(char::is_uppercase) && it.ends_with(['.', '?']));
    sentences.map(|it| it.replace('\n', " ")).collect()
}

#[test]
fn every_sentence_of_the_phrasebook_has_a_case_that_passes() {
    let cases = root().join("corpus/phrasebook/phrasebook.test.ace");
    let text = fs::read_to_string(&cases).unwrap();
    let is_tested = |sentence: &str| {
        let starts_a_sentence =
            |at: usize| text[..at].ends_with('\n') || text[..at].ends_with(". ");
        text.match_indices(sentence)
            .any(|it| starts_a_sentence(it.0))
    };
    for (page, least) in [("phrasebook.md", 40), ("policies.md", 20)] {
        let mut sentences =
            quoted_sentences(&fs::read_to_string(root().join("docs").join(page)).unwrap());
        assert!(sentences.len() >= least, "{page}: {sentences:?}");
        sentences.retain(|it| !is_tested(it));
        assert!(
            sentences.is_empty(),
            "{page} has no case for {sentences:#?}"
        );
    }
    let run = Folder::with(&[]).run(&["test", cases.to_str().unwrap()]);
    assert_eq!(run.code, 0, "{}{}", run.out, run.err);
}

/// A shell that keeps its folder and its last exit code from one command to the next.
struct Session {
    home: Folder,
    folder: PathBuf,
    code: i32,
    commands: usize,
    failures: Vec<String>,
}

impl Session {
    fn new() -> Self {
        let home = Folder::with(&[]);
        let folder = home.0.path().join("work");
        copy(
            &root().join("corpus/examples"),
            &folder.join("corpus/examples"),
        );
        Self {
            home,
            folder,
            code: 0,
            commands: 0,
            failures: Vec::new(),
        }
    }

    /// Returns the page with the outputs that its commands really give.
    fn run_page(&mut self, page: &str) -> String {
        let (mut lines, mut updated, mut prose) = (page.lines(), String::new(), "");
        while let Some(line) = lines.next() {
            updated += &format!("{line}\n");
            let Some(language) = line.strip_prefix(FENCE) else {
                prose = if line.is_empty() { prose } else { line };
                continue;
            };
            let fence = &line[..line.len() - language.trim_start_matches('`').len()];
            let block = lines.by_ref().take_while(|line| *line != fence);
            let mut block: String = block.map(|line| format!("{line}\n")).collect();
            match (language, file_named(std::mem::take(&mut prose))) {
                ("console", _) => block = self.run_transcript(&block),
                ("sh", _) => {}
                (_, Some(name)) => {
                    let path = self.folder.join(name);
                    fs::create_dir_all(path.parent().unwrap()).unwrap();
                    fs::write(path, &block).unwrap();
                }
                ("ace", None) => {
                    let run = self.home.feed(&["parse", "-"], &block);
                    self.failures.extend((run.code == 1).then_some(run.err));
                }
                (_, None) => {}
            }
            updated += &format!("{block}{fence}\n");
        }
        updated
    }

    fn run_transcript(&mut self, transcript: &str) -> String {
        let (mut lines, mut updated) = (transcript.lines().peekable(), String::new());
        while let Some(first) = lines.next() {
            let mut command = first.to_owned();
            while command.ends_with('\\') {
                command += &format!("\n{}", lines.next().unwrap_or_default());
            }
            let output = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("$ ")));
            let mut shown = Vec::from_iter(output);
            let printed = self.run(
                command
                    .strip_prefix("$ ")
                    .expect("a block starts with `$ `"),
            );
            let printed = Vec::from_iter(printed.trim_end().lines().map(str::trim_end));
            let end = shown
                .iter()
                .rposition(|line| !line.is_empty())
                .map_or(0, |at| at + 1);
            if !fits(&shown[..end], &printed) {
                let failure = format!("{command}\nprinted instead:\n{}", printed.join("\n"));
                self.failures.push(failure);
                shown.splice(..end, printed);
            }
            let lines = [command.as_str()].into_iter().chain(shown);
            updated.extend(lines.map(|line| format!("{line}\n")));
        }
        updated
    }

    fn run(&mut self, command: &str) -> String {
        let binary = env::var_os("ACEC").unwrap_or_else(|| env!("CARGO_BIN_EXE_acec").into());
        let binary = std::path::absolute(binary).unwrap();
        let script = format!(
            "exec 2>&1; trap 'pwd >\"$HOME/folder\"' EXIT; PATH=\"$0:$PATH\"; (exit {}); {command}",
            self.code
        );
        let output = Command::new("sh")
            .args(["-c", &script])
            .arg(binary.parent().unwrap())
            .current_dir(&self.folder)
            .env("HOME", self.home.0.path())
            .env("NO_COLOR", "1")
            .env_remove("XDG_STATE_HOME")
            .output()
            .unwrap();
        self.folder = String::from_utf8(self.home.read("folder"))
            .unwrap()
            .trim_end()
            .into();
        self.code = output.status.code().unwrap();
        self.commands += 1;
        String::from_utf8(output.stdout).unwrap()
    }
}

fn file_named(prose: &str) -> Option<&str> {
    let (_, name) = prose.strip_suffix("`:")?.rsplit_once('`')?;
    (Path::new(name).extension().is_some() && !name.contains(' ')).then_some(name)
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line.trim() == "..." => {
            (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for path in entries(from) {
        let target = to.join(path.file_name().unwrap());
        match path.is_dir() {
            true => copy(&path, &target),
            false => drop(fs::copy(&path, target).unwrap()),
        }
    }
}
