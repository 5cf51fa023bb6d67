//! Finds a policy's test files, and runs them.

use std::path::PathBuf;

use acec_reasoner::inspect::Sentence;
use acec_reasoner::{Error, Language, Status};
use serde::Serialize;

use super::runner::{CaseResult, Runner};
use super::suite::{Suite, is_test_file};
use crate::project::{Inputs, Project};
use crate::reply::Reply;

/// A policy, and the files that test it.
pub struct TestPlan {
    pub policy: Inputs,
    pub files: Vec<PathBuf>,
    /// Only the cases whose names contain this are run.
    pub case: String,
    /// Whether a rule that no case fires is a failure.
    pub deny_unfired: bool,
}

#[derive(Default, Serialize)]
pub struct TestResults {
    pub cases: Vec<CaseResult>,
    /// `None` if only some cases were run.
    #[serde(flatten)]
    pub coverage: Option<Coverage>,
}

#[derive(Serialize)]
pub struct Coverage {
    pub rules: usize,
    pub unfired: Vec<Sentence>,
    /// Whether the unfired rules fail the run.
    #[serde(skip)]
    pub is_lacking: bool,
}

impl TestPlan {
    /// If the inputs name only the policy or only its tests, this finds the other.
    pub fn find(mut inputs: Inputs) -> Result<Self, Error> {
        let host = inputs.host.clone();
        let mut files = Vec::from_iter(inputs.files.extract_if(.., |file| is_test_file(file)));
        if inputs.files.is_empty() && Project::nearest(&host).is_none() {
            let beside = files.iter().map(|test| test.with_extension(""));
            let beside = beside.map(|stem| stem.with_extension("ace"));
            inputs.files = beside.filter(|file| host.is_file(file)).collect();
        }
        let mut policy = inputs.or_project()?;
        if files.is_empty() {
            files = tests_of(&policy);
        }
        if files.is_empty() {
            let help = "write them in NAME.test.ace, beside NAME.ace or acec.toml";
            return Err(Error::usage(format!("there are no tests; {help}")));
        }
        let lexicons = files.iter().map(|test| test.with_extension("ulex"));
        policy
            .lexicons
            .extend(lexicons.filter(|file| host.is_file(file)));
        Ok(Self {
            policy,
            files,
            case: String::new(),
            deny_unfired: false,
        })
    }

    /// A case that fails makes the reply's status `Rejected`.
    pub fn run(&self, reply: &mut Reply<TestResults>) -> Result<(), Error> {
        let host = &self.policy.host;
        let open = |file: &PathBuf| Suite::read(&host.open(Language::Ace, file)?).checked();
        let suites: Vec<Suite> = self.files.iter().map(open).collect::<Result<_, _>>()?;
        let mut runner = Runner::new(self.policy.clone(), reply)?;
        let wanted = &self.case;
        for suite in &suites {
            let is_wanted = |name: &str| name.to_lowercase().contains(&wanted.to_lowercase());
            // The names of a table's cases come from its rows.
            for case in suite
                .cases
                .iter()
                .filter(|it| it.rows.is_some() || is_wanted(&it.name))
            {
                let results = runner.run(suite, case)?.into_iter();
                reply
                    .body
                    .cases
                    .extend(results.filter(|it| is_wanted(&it.name)));
            }
        }
        if reply.body.cases.is_empty() {
            return Err(Error::usage(format!("no case has `{wanted}` in its name")));
        }
        let (rules, unfired) = (runner.rule_count, runner.unfired());
        let has_failed = reply.body.cases.iter().any(|case| !case.passed);
        let is_lacking = self.deny_unfired && !unfired.is_empty();
        if has_failed || is_lacking {
            reply.note(Status::Rejected, &[]);
        }
        reply.body.coverage = wanted.is_empty().then_some(Coverage {
            rules,
            unfired,
            is_lacking,
        });
        Ok(())
    }
}

/// The test files beside the policy's files, in the project's folder and in its `tests` folder.
fn tests_of(policy: &Inputs) -> Vec<PathBuf> {
    let beside = policy.files.iter();
    let mut tests = Vec::from_iter(beside.map(|file| file.with_extension("test.ace")));
    if let Some(folder) = &policy.project.folder {
        for folder in [folder.clone(), folder.join("tests")] {
            let names = policy.host.files.list(&folder).into_iter();
            tests.extend(names.map(|name| folder.join(name)));
        }
    }
    tests.retain(|file| is_test_file(file) && policy.host.is_file(file));
    tests.sort();
    tests.dedup();
    tests
}
