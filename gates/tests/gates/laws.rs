//! Laws over whole corpora: every way to the same meaning gives the same model, an answer adds
//! nothing, and a block that fails changes nothing.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use acec_drs::{Discourse, Source};
use acec_engine::{Database, Program, Settings, Symbol, Value, syntax};
use acec_english::{Lexicon, Options, paraphrase, read};
use acec_gates::ape::{Ape, Expectation, Style, file};
use acec_lower::logic::{Arg, Atom, Predicate, Standing};
use acec_lower::{Expected, Linked, Names, Unit, link};
use acec_reasoner::{Document, KnowledgeBase, Language, Notation, Status, Verdict};

use crate::meaning::{cases, scenarios};
use crate::tally::{Tally, require};

const STRICT: Options = Options {
    strict: true,
    exact_lexicon: true,
    template: false,
};

/// A definite phrase means the noun that it hangs on. acec reads a second thing of which no more is
/// said, so the DRSs are equivalent but the model has one more individual.
const DIVERGENCE: u32 = 3142;

/// Every statement of a model, by what it says and not by the name of its relation.
pub type Model = HashSet<Statement>;
type Statement = (Arc<Predicate>, Vec<Value>);

fn lower(discourse: &Discourse, block: u32) -> Option<Unit> {
    acec_drs::refusals(discourse).is_empty().then_some(())?;
    Unit::of(discourse, block, jiff::civil::date(2031, 3, 10)).ok()
}

pub fn unit(text: &str, lexicon: &Lexicon, options: Options, block: u32) -> Option<Unit> {
    let reading = read(&Source::new("text", text), lexicon, options);
    lower(&reading.discourse, block).filter(|_| reading.is_accepted())
}

pub fn program(linked: &Linked, units: &[&Unit]) -> Program {
    Program {
        rules: linked.rules.iter().map(|it| it.rule.clone()).collect(),
        facts: units.iter().flat_map(|it| linked.facts(it)).collect(),
    }
}

fn evaluate(program: &Program) -> BTreeSet<(Symbol, Vec<Value>)> {
    let mut database = Database::new(Settings {
        threads: 1,
        ..Settings::default()
    });
    database.change(program, &Program::default()).unwrap();
    let heads = program.rules.iter().map(|it| it.head.relation.clone());
    let relations = Vec::from_iter(heads.chain(program.facts.iter().map(|it| it.relation.clone())));
    database.require(&relations).unwrap();
    relations
        .iter()
        .flat_map(|name| database.rows(name).map(|row| (name.clone(), row)))
        .collect()
}

/// A row with the objects of each repeated preposition sorted, since their order means nothing.
fn in_order(predicate: &Predicate, mut row: Vec<Value>) -> Vec<Value> {
    let mut start = predicate.word.places();
    for run in predicate
        .modifiers
        .chunk_by(|a, b| a == b)
        .filter(|it| it[0].has_object())
    {
        row[start..start + run.len()].sort();
        start += run.len();
    }
    row
}

pub fn model(units: &[&Unit]) -> Option<Model> {
    let linked = link(units, &Expected::default(), &Names::default()).ok()?;
    Some(model_of(&linked, &program(&linked, units)))
}

pub fn model_of(linked: &Linked, program: &Program) -> Model {
    let supplied = &linked.background.survey.supplied;
    let said = |(relation, row): (Symbol, _)| {
        let predicate = linked.names.predicate(&relation)?;
        let is_said = supplied.contains(predicate)
            && !predicate.is_internal()
            && predicate.standing != Standing::Firm;
        is_said.then(|| (predicate.clone(), in_order(predicate, row)))
    };
    evaluate(program).into_iter().filter_map(said).collect()
}

/// Facts that meet the conditions of a unit's rules, so that a text of rules alone derives something.
pub fn fuel(unit: &Unit) -> Vec<Unit> {
    let supposed = |(clause, block): (&acec_lower::Implication, u32)| {
        Some(Unit::supposing(&clause.conditions, block).ok()?.0)
    };
    unit.implications
        .iter()
        .zip(2..)
        .filter_map(supposed)
        .collect()
}

pub fn fuelled<'a>(unit: &'a Unit, fuel: &'a [Unit]) -> Vec<&'a Unit> {
    [unit].into_iter().chain(fuel).collect()
}

#[test]
fn a_text_its_drs_its_paraphrases_and_its_datalog_give_one_model() {
    let Some(ape) = Ape::load() else { return };
    let stored =
        [Style::CoreAce, Style::NounPhraseAce].map(|it| ape.paraphrases(it).unwrap_or_default());
    let (mut tally, mut deriving) = (Tally::default(), 0);
    for case in ape.expecting(Expectation::Runnable) {
        let Some(own) = unit(&case.text, &ape.lexicon, STRICT, 1) else {
            continue;
        };
        let fuel = fuel(&own);
        let units = fuelled(&own, &fuel);
        let Some(expected) = model(&units) else {
            continue;
        };
        deriving += usize::from(
            !own.implications.is_empty()
                && expected.len()
                    > units
                        .iter()
                        .flat_map(|it| &it.facts)
                        .filter(|it| !it.predicate.is_internal())
                        .count(),
        );

        let mut ways = vec![(
            "APE's DRS".to_owned(),
            lower(
                &Discourse::bare(Source::new("drs", ""), case.drs.clone()),
                1,
            ),
        )];
        let theirs = stored
            .iter()
            .flatten()
            .filter(|it| it.0.id == case.id)
            .map(|it| it.1.clone());
        for text in theirs.chain(paraphrase(&case.drs, &ape.lexicon, STRICT)) {
            // Gate A′ lists the stored paraphrases that APE itself reads differently.
            let reading = read(&Source::new("text", &text), &ape.lexicon, STRICT);
            if acec_drs::equivalent(&reading.discourse.drs, &case.drs) {
                ways.push((text, lower(&reading.discourse, 1)));
            }
        }
        let same_model = ways.iter().try_for_each(|(way, other)| {
            let found = other.as_ref().and_then(|it| model(&fuelled(it, &fuel)));
            require(found.as_ref() == Some(&expected), || {
                format!(
                    "another model by {way}: {:?}",
                    found.map(|it| Vec::from_iter(
                        it.symmetric_difference(&expected).map(|it| it.1.clone())
                    ))
                )
            })
        });
        let same_model = match case.id {
            DIVERGENCE => require(same_model.is_err(), || "the divergence is gone".into()),
            _ => same_model,
        };
        tally.add(
            format_args!("{} {:?}", case.id, case.text),
            same_model.and_then(|()| reads_back(&units)),
        );
    }
    assert!(deriving >= 390, "only {deriving} texts derive anything");
    tally.expect(2437);
}

fn reads_back(units: &[&Unit]) -> Result<(), String> {
    let program = program(
        &link(units, &Expected::default(), &Names::default()).expect("it has a model"),
        units,
    );
    let facts = program.facts.iter().map(|it| format!("{it}\n"));
    let rules = program.rules.iter().map(|it| format!("{it}\n"));
    let printed = format!(
        "{}{}",
        String::from_iter(facts.chain(rules)),
        syntax::directives(&program)
    );
    let read = syntax::parse(&printed).map_err(|faults| format!("{faults:?}\n{printed}"))?;
    require(evaluate(&read.program) == evaluate(&program), || {
        format!("another model by\n{printed}")
    })
}

/// Whether one statement says the other, with more modifiers or with an owner.
fn entails(stronger: &Statement, weaker: &Statement) -> bool {
    let args = |it: &Statement| Vec::from_iter(it.1.iter().cloned().map(Arg::Value));
    let ways = Atom::new(stronger.0.clone(), args(stronger)).weakened_to(&weaker.0);
    ways.is_some_and(|it| it.contains(&args(weaker)))
}

#[test]
fn an_answer_is_ace_and_adds_nothing() {
    let (mut tally, mut entered) = (Tally::default(), 0);
    for case in [cases("meaning"), cases("extensions"), scenarios()]
        .concat()
        .iter()
        .filter(|it| it.status == "accepted")
    {
        let mut lexicon = Lexicon::default();
        lexicon.load(&Source::new("words", &case.lexicon));
        let text = unit(&case.text, &lexicon, Options::default(), 1).unwrap();
        let (knowledge, before) = (case.load(Default::default()).0, model(&[&text]).unwrap());
        for answer in case
            .questions
            .iter()
            .map(|it| knowledge.ask(&it.ask).unwrap())
        {
            for sentence in answer.sentences() {
                let reading = read(
                    &Source::new("answer", sentence),
                    &lexicon,
                    Options::default(),
                );
                // What is not provable cannot be stated, and an unnamed thing would be a new one.
                let is_statement = |it: &Unit| {
                    !it.survey.has_unnamed && answer.verdict() != Some(Verdict::NotProvable)
                };
                let again = lower(&reading.discourse, 2).filter(is_statement);
                let is_known = |name: &(Value, u32)| text.things.iter().any(|it| it.0 == name.0);
                let again = again.filter(|it| it.things.iter().all(is_known));
                entered += usize::from(again.is_some());
                let is_new = |it: &Statement| {
                    !before.contains(it) && !before.iter().any(|known| entails(known, it))
                };
                let adds = again.is_some_and(|it| {
                    model(&[&text, &it]).is_none_or(|after| after.iter().any(is_new))
                });
                tally.add(
                    format_args!("{} {sentence}", case.name),
                    require(reading.is_accepted() && !adds, || {
                        format!("{:?}", reading.diagnostics)
                    }),
                );
            }
        }
    }
    assert!(entered >= 150, "only {entered} answers were entered again");
    tally.expect(298);
}

#[test]
fn a_block_that_fails_changes_nothing() {
    let Some((ape, words)) = Ape::load().zip(file("prolog/lexicon/clex_lexicon.pl")) else {
        return;
    };
    let mut base = KnowledgeBase::new(
        acec_reasoner::Options::new()
            .strict(true)
            .exact_lexicon(true)
            .threads(1),
    );
    base.add(Document::new(Language::Lexicon, "words", &words))
        .unwrap();
    base.add(Document::ace(
        "base",
        "Every man who does not provably sleep waits. John is a man. Mary does not wait.",
    ))
    .unwrap();
    let state = |knowledge: &KnowledgeBase| {
        (
            knowledge.emit(Notation::Datalog).unwrap(),
            knowledge.ask("Who waits?").unwrap().sentences().to_vec(),
        )
    };
    let (before, mut failures) = (state(&base), Vec::new());
    for case in &ape.cases {
        let mut knowledge = base.clone();
        if let Err(error) = knowledge.add(Document::ace("case", &case.text)) {
            assert_eq!(state(&knowledge), before, "{:?}", case.text);
            failures.push(error.status());
        }
    }
    for (status, least) in [
        (Status::Rejected, 919),
        (Status::Refused, 200),
        (Status::Contradiction, 10),
    ] {
        assert!(
            failures.iter().filter(|it| **it == status).count() >= least,
            "too few are {status:?}"
        );
    }
}
