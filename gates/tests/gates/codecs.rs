//! The codec check on Datalog and on compiled programs.

use acec_engine::{Program, syntax};
use acec_gates::{check_codec, datalog, english};
use acec_reasoner::{Change, Document, Error, KnowledgeBase, Language, Notation, Options};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    let trees = (0..count).map(|_| strategy.new_tree(&mut runner).unwrap());
    trees.map(|tree| tree.current()).collect()
}

fn read_datalog(text: &str) -> Result<Program, String> {
    let unit = syntax::parse(text).map_err(|faults| format!("{faults:?}"))?;
    Ok(unit.program)
}

#[test]
fn datalog_reads_back_as_text_and_as_json() {
    let facts = samples(datalog::atoms(), 64).into_iter().map(|it| it + ".");
    for text in facts.chain(samples(datalog::programs(), 48)) {
        let program = read_datalog(&text).unwrap();
        check_codec(&program, Program::to_string, read_datalog).unwrap();
        let print = |program: &Program| serde_json::to_string(program).unwrap();
        check_codec(&program, print, |json| serde_json::from_str(json)).unwrap();
    }
}

/// Equal to another that has the same rules and facts, under the same sentences.
#[derive(Debug)]
struct Knowledge(KnowledgeBase);

impl Knowledge {
    fn of(documents: impl IntoIterator<Item = Document>) -> Result<Self, Error> {
        let mut knowledge = KnowledgeBase::new(Options::new().today("2031-03-10")?);
        knowledge.change((documents.into_iter()).fold(Change::new(), Change::add_document))?;
        Ok(Self(knowledge))
    }

    fn check_compiled(&self) {
        let print = |it: &Self| it.0.emit(Notation::Json).unwrap();
        let read = |json: &str| Self::of([Document::new(Language::Compiled, "a.json", json)]);
        check_codec(self, print, read).unwrap();
    }
}

impl PartialEq for Knowledge {
    fn eq(&self, other: &Self) -> bool {
        let rules = |it: &Self| it.0.emit(Notation::Datalog).unwrap();
        rules(self) == rules(other)
    }
}

#[test]
fn compiled_programs_of_generated_texts_read_back() {
    let taken = samples(english::ace_texts(), 96)
        .into_iter()
        .filter_map(|it| {
            let lexicon = Document::new(Language::Lexicon, "a.ulex", &it.lexicon);
            Knowledge::of([lexicon, Document::ace("a.ace", &it.text)]).ok()
        });
    let checked = taken.inspect(Knowledge::check_compiled).count();
    assert!(checked >= 16, "only {checked} texts have a meaning");
}

#[test]
fn compiled_programs_of_every_construct_read_back() {
    for case in crate::corpus::playable() {
        if let Some(source) = crate::corpus::source(&case) {
            Knowledge::of([source]).unwrap().check_compiled();
        }
    }
}
