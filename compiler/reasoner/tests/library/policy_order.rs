//! The plain cases, added piece by piece, answer as they do when they are added at once.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document, Error, KnowledgeBase, Language, Notation, Options};
use serde_json::Value;

/// Every how many cases one is put in a store too.
#[cfg(feature = "store")]
const STORED: usize = 5;

/// The text, the facts and each table of a case, in an order that the seed decides.
fn pieces(case: &Value, seed: u64) -> Vec<Box<dyn Fn(Change) -> Change + '_>> {
    let mut pieces: Vec<Box<dyn Fn(Change) -> Change>> = Vec::new();
    for field in ["text", "facts"] {
        let text = case[field].as_str().unwrap_or_default();
        let document = Document::ace(field, &format!("Policy: A case\n\n{text}"));
        pieces.push(Box::new(move |it| it.add_document(document.clone())));
    }
    let tables = case["tables"].as_array().into_iter().flatten();
    for table in tables.filter(|it| it["content"].is_string()) {
        let [file, rows, template] =
            ["file", "content", "as"].map(|it| table[it].as_str().unwrap());
        pieces.push(Box::new(move |it| {
            let heading = Document::ace("heading", "Policy: A case");
            let table = Table::decode(file, rows.into(), template).unwrap();
            it.add_document(heading).add_table(table)
        }));
    }
    let turn = seed as usize % pieces.len();
    pieces.rotate_left(turn);
    pieces
}

fn answers(knowledge: &KnowledgeBase, case: &Value) -> Vec<String> {
    let questions = case["questions"].as_array().unwrap().iter();
    let answer = |question: &Value| match knowledge.ask(question["ask"].as_str().unwrap()) {
        Ok(it) => format!("{:?} {:?} {:?}", it.verdict(), it.values(), it.count()),
        Err(error) => error.to_string(),
    };
    questions.map(answer).collect()
}

#[test]
fn two_changes_answer_as_one() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../corpus/cases/plain.jsonl"
    );
    let (mut compared, mut differences) = (0, Vec::new());
    for (index, line) in std::fs::read_to_string(path).unwrap().lines().enumerate() {
        let case: Value = serde_json::from_str(line).unwrap();
        let today = case["today"].as_str().unwrap_or("2031-03-10");
        let options = Options::new().today(today).unwrap();
        // A policy that comes first is the harder order, so every case has that one.
        for seed in 0..=u64::from(index % 4 == 1) {
            let pieces = pieces(&case, seed);
            let change = |part: &[Box<dyn Fn(Change) -> Change + '_>]| {
                part.iter().fold(Change::new(), |change, add| add(change))
            };
            let (first, rest) = (|| change(&pieces[..1]), || change(&pieces[1..]));
            let [mut whole, mut stepwise, mut compiled] =
                [(); 3].map(|()| KnowledgeBase::new(options.clone()));
            // A rule that needs its data cannot come before it.
            if whole.change(change(&pieces)).is_err() || stepwise.change(first()).is_err() {
                continue;
            }
            let wanted = answers(&whole, &case);
            let mut check = |way: &str, result: Result<KnowledgeBase, Error>| {
                let found = result
                    .map(|it| answers(&it, &case))
                    .map_err(|it| it.to_string());
                if found.as_ref() != Ok(&wanted) {
                    differences.push(format!(
                        "{} {way}, seed {seed}: {found:?}, not {wanted:?}",
                        case["name"]
                    ));
                }
            };
            let program = Document::new(
                Language::Compiled,
                "first.json",
                &stepwise.emit(Notation::Json).unwrap(),
            );
            check(
                "compiled",
                compiled
                    .change(rest().add_document(program))
                    .map(|_| compiled),
            );
            check("in memory", stepwise.change(rest()).map(|_| stepwise));
            #[cfg(feature = "store")]
            if index % STORED == 0 {
                let folder = tempfile::tempdir().unwrap();
                let store = acec_reasoner::Store::open_or_create(
                    folder.path().join("kb.db"),
                    options.clone(),
                )
                .unwrap();
                let changed = store.change(first()).and_then(|_| store.change(rest()));
                check("stored", changed.and_then(|_| store.load()).map(|it| it.0));
            }
            compared += 1;
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(compared >= 280, "only {compared} orders could be compared");
}
