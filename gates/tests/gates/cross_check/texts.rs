//! ACE texts, as the programs that `acec compile` prints for them.

use std::path::{Path, PathBuf};

use acec_engine::{Fact, Literal, Origin, Program, Rule, Term, Value, syntax};
use acec_gates::ape::{self, Ape, Expectation};
use acec_reasoner::{Document, KnowledgeBase, Language, Notation, Options, Status};

use super::section::{Case, Evaluated, Limit};

fn knowledge_base(options: Options, lexicon: Option<Document>) -> KnowledgeBase {
    let mut base = KnowledgeBase::new(options.threads(1).today("2031-03-10").unwrap());
    if let Some(lexicon) = lexicon {
        base.add(lexicon).unwrap();
    }
    base
}

fn case(mut base: KnowledgeBase, text: Document) -> Case {
    let name = text.name().to_owned();
    let program = match base.add(text).map_err(|error| error.status()) {
        Ok(_) => Ok(base.emit(Notation::Datalog).unwrap()),
        Err(Status::Rejected) => Err(Limit::Rejected),
        Err(Status::Refused) => Err(Limit::Refused),
        Err(Status::Contradiction) => Err(Limit::Contradiction),
        Err(Status::Limit) => Err(Limit::TooLarge),
        Err(status) => panic!("{name} ends with {status:?}"),
    };
    let read = |text: String| match syntax::parse(&text) {
        Ok(unit) => with_facts(unit.program),
        Err(faults) => panic!("{name} does not read back: {faults:?}\n{text}"),
    };
    let program = program.map(read);
    Case { name, program }
}

/// Gives a program that derives nothing two instances of the positive atoms of each rule: one on
/// things of its own, and one on a few numbers that all rules share.
fn with_facts(mut program: Program) -> Program {
    if Evaluated::new(String::new(), program.clone(), 1).is_ok_and(|it| it.derived() == 0) {
        for (number, rule) in program.rules.iter().enumerate() {
            let own = |at: usize| Value::symbol(format!("Thing-{number}-{at}"));
            program.facts.extend(instance(rule, own));
            program
                .facts
                .extend(instance(rule, |at| Value::from(at as i64 % 3 + 1)));
        }
    }
    program
}

fn instance(rule: &Rule, value_at: impl Fn(usize) -> Value) -> Vec<Fact> {
    let counted = rule.body.iter().flat_map(|literal| match literal {
        Literal::Aggregate(aggregate) => &aggregate.body[..],
        _ => std::slice::from_ref(literal),
    });
    let value = |term: &Term| match term {
        Term::Variable(variable) => value_at(variable.index()),
        Term::Constant(constant) => constant.clone(),
        Term::Wildcard => value_at(rule.variables.len()),
    };
    let fact = |literal: &Literal| match literal {
        Literal::Holds(atom) => Some(Fact {
            relation: atom.relation.clone(),
            values: atom.arguments.iter().map(value).collect(),
            origin: Origin::default(),
        }),
        _ => None,
    };
    counted.filter_map(fact).collect()
}

/// One in `step` of the runnable texts of APE's corpus. `None` means that the test is skipped.
pub fn foreign(step: usize) -> Option<impl Iterator<Item = Case>> {
    let lexicon = ape::file("prolog/lexicon/clex_lexicon.pl")?;
    let lexicon = Document::new(Language::Lexicon, "clex_lexicon.pl", &lexicon);
    let base = knowledge_base(
        Options::new().strict(true).exact_lexicon(true),
        Some(lexicon),
    );
    let cases = Ape::load()?.expecting(Expectation::Runnable).step_by(step);
    let text = |it: &ape::Case| Document::ace(&format!("APE's text {}", it.id), &it.text);
    Some(cases.map(move |it| case(base.clone(), text(it))))
}

/// The example policies.
pub fn examples() -> impl Iterator<Item = Case> {
    let mut files = Vec::new();
    add_texts(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus/scenarios"),
        &mut files,
    );
    files.sort();
    files.into_iter().map(|file| {
        let lexicon = Some(file.with_extension("ulex")).filter(|it| it.exists());
        let base = knowledge_base(
            Options::new(),
            lexicon.map(|it| Document::open(it).unwrap()),
        );
        case(base, Document::open(file).unwrap())
    })
}

fn add_texts(directory: &Path, files: &mut Vec<PathBuf>) {
    for path in directory.read_dir().unwrap().map(|it| it.unwrap().path()) {
        if path.is_dir() {
            add_texts(&path, files);
        } else if path.extension().is_some_and(|it| it == "ace") {
            files.push(path);
        }
    }
}
