//! ACE texts, as the programs that `acec compile` prints for them.

use acec_engine::{Fact, Literal, Origin, Program, Rule, Term, Value, syntax};
use acec_gates::ape::{self, Ape, Expectation};
use acec_reasoner::{Document, KnowledgeBase, Language, Notation, Options, Status};

use super::case::{Case, Limit};
use super::section::Section;
use crate::{corpus, meaning};

/// The runnable texts of APE's corpus. `None` means that the test is skipped.
pub fn foreign() -> Option<Section> {
    let lexicon = ape::file("prolog/lexicon/clex_lexicon.pl")?;
    let base = knowing(&lexicon, Options::new().strict(true).exact_lexicon(true));
    let texts = Ape::load()?.expecting(Expectation::Runnable);
    Some(Section::of(texts, |it| {
        let name = format!("APE's text {}", it.id);
        case(name, base.clone(), Document::ace("case.ace", &it.text))
    }))
}

/// Cases or scenarios of `corpus/`, less those that are meant to have no model.
pub fn labelled(texts: Vec<meaning::Case>) -> Section {
    let accepted = texts.into_iter().filter(|it| it.status == "accepted");
    Section::of(accepted, |it| {
        let base = knowing(&it.lexicon, Options::new());
        case(it.name, base, Document::ace("case.ace", &it.text))
    })
}

/// The source of each playable case that has one.
pub fn playable() -> Section {
    let cases = corpus::playable().into_iter();
    let sources = cases.filter_map(|it| Some((it["id"].to_string(), corpus::source(&it)?)));
    Section::of(sources, |(name, text)| {
        case(name, knowing("", Options::new()), text)
    })
}

fn knowing(lexicon: &str, options: Options) -> KnowledgeBase {
    let mut base = KnowledgeBase::new(options.threads(1).today("2031-03-10").unwrap());
    (base.add(Document::new(Language::Lexicon, "words.ulex", lexicon))).unwrap();
    base
}

fn case(name: String, mut base: KnowledgeBase, text: Document) -> Result<Case, Limit> {
    base.add(text).map_err(|error| match error.status() {
        Status::Rejected => Limit::Rejected,
        Status::Refused => Limit::Refused,
        Status::Contradiction => Limit::Contradiction,
        Status::Limit => Limit::TooLarge,
        status => panic!("{name} ends with {status:?}"),
    })?;
    let printed = base.emit(Notation::Datalog).unwrap();
    let read = syntax::parse(&printed)
        .unwrap_or_else(|faults| panic!("{name} does not read back: {faults:?}\n{printed}"));
    let case = Case::new(name, read.program, 1)?;
    match case.derived {
        0 => Case::new(case.name, with_facts(case.program), 1),
        _ => Ok(case),
    }
}

/// Adds two instances of the positive atoms of each rule: one on things of its own, and one on a
/// few numbers that all rules share.
fn with_facts(mut program: Program) -> Program {
    for (number, rule) in program.rules.iter().enumerate() {
        let own = |at: usize| Value::symbol(format!("Thing-{number}-{at}"));
        let shared = |at: usize| Value::from(at as i64 % 3 + 1);
        program.facts.extend(instance(rule, own));
        program.facts.extend(instance(rule, shared));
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
