//! The codec check on Datalog, on fact files, and on each form in which knowledge is kept.

use std::collections::BTreeSet;

use acec_engine::testing::Choices;
use acec_engine::{ColumnType, Database, Fact, Number, Origin, Program, Value, syntax};
use acec_gates::{CodecFault, check_codec, datalog, english};
use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document, Error, KnowledgeBase, Language, Notation, Options, Store};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use tempfile::TempDir;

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

type Rows = BTreeSet<Vec<Value>>;

fn check_fact_file(rows: &Rows, columns: &[ColumnType]) -> Result<(), CodecFault> {
    let print = |rows: &Rows| {
        let (mut db, mut text) = (Database::default(), Vec::new());
        let fact = |row: &Vec<Value>| Fact {
            relation: "p".into(),
            values: row.clone(),
            origin: Origin(0),
        };
        let program = Program {
            facts: rows.iter().map(fact).collect(),
            rules: Vec::new(),
        };
        db.change(&program, &Program::default()).unwrap();
        db.write_facts("p", &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    let read = |text: &str| {
        let mut db = Database::default();
        let mut loader = db.loader("p", columns.len(), Origin(0));
        (loader.read_facts(text.as_bytes(), columns)).map_err(|it| format!("{it:?}"))?;
        loader.finish().unwrap();
        Ok::<Rows, String>(db.rows("p").collect())
    };
    check_codec(rows, print, read)
}

#[test]
fn fact_files_read_back() {
    let symbols = [
        "", "a", "Zoë", "a b", " ", "\"a\"", "a\\t", "()", "007", "a\rb", "\0",
    ];
    let cell = |column: &ColumnType, choices: &mut Choices| match column {
        ColumnType::Symbol => Value::symbol(choices.pick(&symbols)),
        ColumnType::Number => {
            // Next to each size at which an integer is kept or read in another way.
            let edge = choices.pick(&[0, 1 << 30, 1 << 31, 10_i128.pow(18), 1 << 63, 1 << 100]);
            let integer = edge + choices.below(5) as i128 - 2;
            Value::Number(Number::from(integer * choices.pick(&[1, -1])))
        }
    };
    for seed in 0..400 {
        let choices = &mut Choices::seeded(seed);
        let kinds = [ColumnType::Number, ColumnType::Symbol];
        let columns = Vec::from_iter((0..seed % 5).map(|_| choices.pick(&kinds)));
        // The first few are longer than the blocks in which a file is read and written.
        let count = if seed < 5 { 6000 } else { choices.below(12) };
        let row = |_| columns.iter().map(|it| cell(it, choices)).collect();
        check_fact_file(&(0..count).map(row).collect(), &columns).unwrap();
    }
}

#[test]
fn a_fact_file_has_no_way_to_write_its_separators() {
    for symbol in ["a\tb", "a\nb", "a\r"] {
        let rows = Rows::from([vec![Value::symbol(symbol)]]);
        assert!(check_fact_file(&rows, &[ColumnType::Symbol]).is_err());
    }
}

fn options() -> Options {
    Options::new().today("2031-03-10").unwrap()
}

/// Equal to another that has the same rules and facts, under the same sentences.
#[derive(Debug)]
struct Knowledge(KnowledgeBase);

impl Knowledge {
    fn of(documents: impl IntoIterator<Item = Document>) -> Result<Self, Error> {
        let mut knowledge = KnowledgeBase::new(options());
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
        if let Some(source) = crate::corpus::theory(&case) {
            Knowledge::of([source]).unwrap().check_compiled();
        }
    }
}

/// A table with a cell of each kind, beside Datalog with values of each kind.
fn data() -> Change {
    let rows = "name,fee,since,share,note\n\
                Ann,$7.50,2031-01-31,0.125,\"a \"\"b\"\", c\"\n\
                Zoë-Ann,$2,,-3,#1\n";
    let template = "{{name}} is a clerk. The fee of {{name}} is {{fee}}. \
                    The start of {{name}} is {{since}}. The share of {{name}} is {{share}}. \
                    The note of {{name}} is \"{{note}}\".";
    let values = samples(datalog::values(), 32).into_iter();
    let facts = String::from_iter(values.map(|it| format!("p({it}).\n")));
    Change::new()
        .add_table(Table::decode("a.csv", rows.into(), template).unwrap())
        .add_document(Document::new(Language::Datalog, "a.dl", &facts))
}

#[test]
fn tables_and_datalog_read_back_from_a_compiled_program_and_from_a_store() {
    let mut knowledge = Knowledge::of([]).unwrap();
    knowledge.0.change(data()).unwrap();
    knowledge.check_compiled();

    // A store keeps a table's rows in relations of its own.
    let contents = |it: &KnowledgeBase| {
        let program = read_datalog(&it.emit(Notation::Datalog).unwrap()).unwrap();
        let facts = program.facts.iter().filter(|it| &*it.relation == "p");
        let cells = ["fee", "start", "share", "note"].map(|noun| {
            let answer = it.ask(&format!("What is the {noun} of who?")).unwrap();
            answer.values().unwrap().to_vec()
        });
        (BTreeSet::from_iter(facts.map(Fact::to_string)), cells)
    };
    let wanted = contents(&knowledge.0);
    assert!(wanted.0.len() > 20);
    assert_eq!(wanted.1.each_ref().map(Vec::len), [2, 1, 2, 2]);
    assert_eq!(contents(&stored(data()).0), wanted);
}

/// What a new store gives back after one change. It is read as questions need it.
fn stored(change: Change) -> (KnowledgeBase, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let written = Store::open_or_create(&path, options()).and_then(|it| it.change(change));
    written.unwrap();
    (
        Store::open(&path, options()).unwrap().load().unwrap().0,
        folder,
    )
}

/// A store and ACE keep the meaning but not the rules, so these are held to the same answers.
#[test]
fn every_construct_reads_back_from_a_store_and_from_ace_with_its_lexicon() {
    let mut asked = 0;
    for case in crate::corpus::playable() {
        let Some(source) = crate::corpus::theory(&case) else {
            continue;
        };
        let steps = case["dialogue"].as_array().unwrap().iter();
        let questions = steps.filter(|it| it["send"] == "ask" || it["send"] == "why");
        let questions = Vec::from_iter(questions.map(|it| it["text"].as_str().unwrap()));
        let answers = |knowledge: &KnowledgeBase| {
            let replies = questions.iter().map(|it| knowledge.ask(it));
            Vec::from_iter(replies.map(|it| it.map(|it| it.to_string()).map_err(|it| it.status())))
        };
        let wanted = answers(&Knowledge::of([source.clone()]).unwrap().0);
        asked += wanted.iter().flatten().count();

        let from_store = stored(Change::new().add_document(source.clone()));
        assert_eq!(answers(&from_store.0), wanted, "{} in a store", case["id"]);

        // After a retraction the author's own words no longer serve, and the rest is said anew.
        let extra = "Zed yawns.";
        let longer = Document::ace("source.ace", &format!("{}\n{extra}", source.text()));
        let Knowledge(mut rest) = Knowledge::of([longer]).unwrap();
        rest.retract(Document::ace("extra.ace", extra)).unwrap();
        let [words, text] = [Notation::Lexicon, Notation::Ace].map(|it| {
            rest.emit(it)
                .unwrap_or_else(|error| panic!("{}: {error}", case["id"]))
        });
        let words = Document::new(Language::Lexicon, "a.ulex", &words);
        let again = Knowledge::of([words, Document::ace("source.ace", &text)]).unwrap();
        assert_eq!(answers(&again.0), wanted, "{} as {text}", case["id"]);
    }
    assert!(asked >= 150, "only {asked} questions were answered");
}
