//! What every target checks, whichever parser it feeds. A failed check panics.

use acec_engine::Program;
use acec_engine::syntax::{FaultKind, parse};
use acec_reasoner::{
    Answer, Change, Class, Diagnostic, Document, Error, KnowledgeBase, Language, Notation, Options,
    Place, Reader, Reading,
};

#[path = "../../../compiler/cli/src/render.rs"]
mod render;
pub mod words;

/// Few enough that an endless recursion is refused well within the fuzzer's timeout.
const MAX_FACTS: u64 = 300;

pub fn options() -> Options {
    let options = Options::new().threads(1).max_facts(MAX_FACTS);
    options.today("2031-03-10").unwrap()
}

/// Each diagnostic lies inside its text, and can be shown at a terminal and as JSON.
pub fn check_diagnostics(diagnostics: &[Diagnostic]) {
    let is_inside = |place: Place, range| place.source().get(range).is_some();
    for diagnostic in diagnostics {
        let labels = diagnostic.labels().map(|(place, _)| place);
        for place in labels.chain(diagnostic.place()) {
            assert!(is_inside(place, place.range()), "{diagnostic:?}");
        }
        for (range, _) in diagnostic.repairs() {
            let place = diagnostic.place().expect("a repair has a place");
            assert!(is_inside(place, range), "{diagnostic:?}");
        }
        assert!(render::diagnostic(diagnostic).contains(diagnostic.id()));
        serde_json::to_string(diagnostic).unwrap();
    }
}

/// The value of a success. A failure must say why.
pub fn explained<T>(result: Result<T, Error>) -> Option<T> {
    let check = |error: &Error| {
        check_diagnostics(error.diagnostics());
        let mut classes = error.diagnostics().iter().map(Diagnostic::class);
        assert!(classes.any(|class| class == Class::Error), "{error:?}");
    };
    result.inspect_err(check).ok()
}

pub fn check_answer(answer: Result<Answer, Error>) {
    if let Some(answer) = explained(answer) {
        check_diagnostics(answer.diagnostics());
        serde_json::to_string(&answer).unwrap();
    }
}

/// Makes a change. If it is taken, its questions are answered and what it compiles to reads back.
pub fn check_change(change: Change) -> Option<KnowledgeBase> {
    let mut knowledge = KnowledgeBase::new(options());
    let report = explained(knowledge.change(change))?;
    check_diagnostics(report.diagnostics());
    for &block in report.blocks() {
        for question in knowledge.questions(block) {
            check_answer(knowledge.answer_with_reasons(&question));
        }
    }
    check_diagnostics(explained(knowledge.check())?.diagnostics());
    explained(knowledge.duties());
    check_printers(&knowledge);
    Some(knowledge)
}

pub fn check_document(document: Document) -> Option<KnowledgeBase> {
    check_change(Change::new().add_document(document))
}

fn check_printers(knowledge: &KnowledgeBase) {
    let print = |notation| knowledge.emit(notation).unwrap();
    print(Notation::Asp);

    let datalog = print(Notation::Datalog);
    read_back(&datalog);

    let mut loaded = KnowledgeBase::new(options());
    let compiled = Document::new(Language::Compiled, "a.json", &print(Notation::Json));
    if let Err(error) = loaded.add(compiled) {
        panic!("the compiled program does not load: {error}");
    }
    assert_eq!(loaded.emit(Notation::Datalog).unwrap(), datalog);
}

/// Reads Datalog that acec printed. It may nest deeper than the reader allows, as the manual says.
pub fn read_back(datalog: &str) -> Option<Program> {
    match parse(datalog) {
        Ok(unit) => Some(unit.program),
        Err(faults) if faults.iter().all(|it| it.kind == FaultKind::Limit) => None,
        Err(faults) => panic!("{datalog}\ndoes not read back: {faults:?}"),
    }
}

/// A DRS that acec printed reads back, and then prints the same.
pub fn check_reading(reading: &Reading) {
    check_diagnostics(reading.diagnostics());
    reading.pretty_drs();
    explained(reading.paraphrase());
    let printed = reading.drs();
    match Reader::new(options()).read(&Document::new(Language::Drs, "b.drs", &printed)) {
        Ok(read) => assert_eq!(read.drs(), printed),
        Err(error) => panic!("{printed}\ndoes not read back: {error}"),
    }
}
