//! The cases and scenarios of `corpus/`, the construct table and the message catalogue, through
//! the library.

use std::fs;
use std::path::{Path, PathBuf};

use acec_reasoner::{
    Answer, Change, Diagnostic, Document, KnowledgeBase, Language, Options, Status,
};
use acec_stdlib::constructs::{self, Level};
use acec_stdlib::messages::{self, Example};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde::Deserialize;

use crate::tally::{Tally, require};

#[derive(Clone, Deserialize)]
pub struct Case {
    pub name: String,
    pub text: String,
    #[serde(default)]
    pub lexicon: String,
    pub status: String,
    construct: Option<String>,
    diagnostic: Option<String>,
    pub questions: Vec<Expected>,
}

#[derive(Clone, Deserialize)]
pub struct Expected {
    pub ask: String,
    verdict: Option<String>,
    values: Option<Vec<Vec<Option<String>>>>,
    count: Option<u64>,
}

fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus")
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn cases(name: &str) -> Vec<Case> {
    let lexicon = read(&corpus().join("cases/lexicon.ulex"));
    let case = |line| {
        let case: Case = serde_json::from_str(line).unwrap();
        Case {
            lexicon: format!("{}\n{lexicon}", case.lexicon),
            ..case
        }
    };
    read(&corpus().join(format!("cases/{name}.jsonl")))
        .lines()
        .map(case)
        .collect()
}

pub fn scenarios() -> Vec<Case> {
    let scenario = |folder: PathBuf| Case {
        name: folder.display().to_string(),
        text: read(&folder.join("policy.ace")),
        lexicon: read(&folder.join("policy.ulex")),
        status: "accepted".into(),
        construct: None,
        diagnostic: None,
        questions: serde_json::from_str(&read(&folder.join("questions.json"))).unwrap(),
    };
    fs::read_dir(corpus().join("scenarios"))
        .unwrap()
        .map(|it| scenario(it.unwrap().path()))
        .collect()
}

impl Case {
    pub fn load(&self, options: Options) -> (KnowledgeBase, Status, Vec<Diagnostic>) {
        let mut knowledge = KnowledgeBase::new(options.threads(1));
        let lexicon = Document::new(Language::Lexicon, "words.ulex", &self.lexicon);
        knowledge.add(lexicon).unwrap();
        let (status, diagnostics) = match knowledge
            .change(Change::new().add_document(Document::ace("case.ace", &self.text)))
        {
            Ok(report) => (report.status(), report.diagnostics().to_vec()),
            Err(error) => (error.status(), error.diagnostics().to_vec()),
        };
        (knowledge, status, diagnostics)
    }

    fn check(&self, options: Options) -> Result<(), String> {
        let (knowledge, status, diagnostics) = self.load(options);
        let status = format!("{status:?}").to_lowercase();
        require(status == self.status, || {
            format!("{status}: {diagnostics:?}")
        })?;
        for wanted in [&self.construct, &self.diagnostic].into_iter().flatten() {
            require(diagnostics.iter().any(|it| raises(it, wanted)), || {
                format!("no {wanted}")
            })?;
        }
        self.questions.iter().try_for_each(|expected| {
            // Asking for reasons changes no answer, and they can always be given.
            let answer = knowledge
                .why(&expected.ask)
                .map_err(|error| error.to_string())?;
            require(expected.is_met_by(&answer), || {
                format!("{} gave {:?}", expected.ask, answer.sentences())
            })
        })
    }
}

impl Expected {
    fn is_met_by(&self, answer: &Answer) -> bool {
        let mut values = self.values.clone();
        values.iter_mut().for_each(|rows| rows.sort());
        self.verdict == answer.verdict().map(|it| it.to_string())
            && self.count == answer.count()
            && values.as_deref() == answer.values()
    }
}

fn raises(diagnostic: &Diagnostic, id: &str) -> bool {
    diagnostic.id() == id || diagnostic.construct() == Some(id)
}

fn check_all(cases: Vec<Case>, options: &Options, count: usize) {
    let mut tally = Tally::default();
    cases
        .iter()
        .for_each(|case| tally.add(&case.name, case.check(options.clone())));
    tally.expect(count);
}

#[test]
fn each_case_of_ace_holds() {
    let strict = Options::new().strict(true).exact_lexicon(true);
    check_all([cases("meaning"), cases("reported")].concat(), &strict, 106);
}

#[test]
fn each_case_of_the_extensions_holds() {
    check_all(cases("extensions"), &Options::new(), 13);
}

#[test]
fn the_scenarios_give_their_answers_with_no_false_warning() {
    check_all(scenarios(), &Options::new(), 4);
    let raised = scenarios()
        .into_iter()
        .flat_map(|it| it.load(Options::new()).2);
    // A delegation does give this manager a second ceiling.
    assert_eq!(
        Vec::from_iter(raised.map(|it| it.message().to_owned())),
        [
            "`the` promises one value, but both `The ceiling of Vesna is 1000` and `The ceiling of Vesna is 15000` hold"
        ]
    );
}

#[test]
fn the_order_of_independent_sentences_changes_no_answer() {
    let mut runner = TestRunner::deterministic();
    let mut shuffled = Vec::new();
    for case in scenarios() {
        let lines = Just(Vec::from_iter(case.text.lines().map(String::from))).prop_shuffle();
        for _ in 0..3 {
            let text = lines.new_tree(&mut runner).unwrap().current().join("\n\n");
            shuffled.push(Case {
                text,
                ..case.clone()
            });
        }
    }
    check_all(shuffled, &Options::new(), 12);
}

/// All that a text and its own questions raise.
fn raised_by(text: &str) -> Vec<Diagnostic> {
    let mut knowledge = KnowledgeBase::default();
    let report = match knowledge.add(Document::ace("example.ace", text)) {
        Ok(report) => report,
        Err(error) => return error.diagnostics().to_vec(),
    };
    let mut all = report.diagnostics().to_vec();
    for question in report
        .blocks()
        .iter()
        .flat_map(|it| knowledge.questions(*it))
    {
        all.extend(knowledge.answer(&question).map_or_else(
            |it| it.diagnostics().to_vec(),
            |it| it.diagnostics().to_vec(),
        ));
    }
    all
}

#[test]
fn the_construct_table_says_what_is_refused() {
    let (mut tally, mut count) = (Tally::default(), 0);
    for row in constructs::all() {
        let examples = row.examples.iter().map(|it| (it, !row.supported));
        let repairs = row
            .counter_examples
            .iter()
            .filter(|_| row.level == Level::Context);
        for (text, is_refused) in examples.chain(repairs.map(|it| (it, false))) {
            let raised = raised_by(text);
            let refusal = raised
                .iter()
                .find(|it| it.construct().is_some_and(|id| !is_refused || id == row.id));
            let holds = refusal.is_some_and(|it| it.help().is_some()) == is_refused;
            tally.add(
                format_args!("{} {text:?}", row.id),
                require(holds, || format!("{raised:?}")),
            );
            count += 1;
        }
    }
    assert!(count > 100);
    tally.expect(count);
}

#[test]
fn each_example_in_the_catalogue_raises_its_message() {
    let (mut tally, mut count) = (Tally::default(), 0);
    for message in messages::all() {
        if let Example::Ace(text) = message.example {
            let raised = Vec::from_iter(raised_by(text).iter().map(|it| it.id().to_owned()));
            tally.add(
                message.id,
                require(raised.iter().any(|it| it == message.id), || {
                    format!("{raised:?}")
                }),
            );
            count += 1;
        }
    }
    assert!(count > 20);
    tally.expect(count);
}
