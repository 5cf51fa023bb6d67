//! Gate W: what a store holds never changes how a text is read.

use acec_gates::ape::{Ape, Expectation};
use acec_reasoner::{Change, Document, KnowledgeBase, Language, Notation, Options, Status, Store};

use crate::nonce::disguise;
use crate::strict::read_strictly;
use crate::tally::{Tally, require};

const DUMP: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../compiler/reasoner/tests/fixtures/wikidata.json"
);
/// Every text is read, and one in so many is also added.
const ADDED_EVERY: usize = 32;

fn read(knowledge: &KnowledgeBase, [lexicon, text]: &[Document; 2]) -> Option<String> {
    let mut reader = knowledge.reader();
    reader.add_lexicon(lexicon).unwrap();
    reader.read(text).ok().map(|reading| reading.drs())
}

/// How adding the text ends, and the DRS that the knowledge base then holds.
fn add(knowledge: &KnowledgeBase, documents: &[Document; 2]) -> Result<String, Status> {
    let mut knowledge = knowledge.clone();
    let change = documents
        .iter()
        .cloned()
        .fold(Change::new(), Change::add_document);
    knowledge.change(change).map_err(|error| error.status())?;
    let program: serde_json::Value =
        serde_json::from_str(&knowledge.emit(Notation::Json).unwrap()).unwrap();
    let mut blocks = program["blocks"].as_array().unwrap().iter();
    Ok(blocks.find(|block| block["file"] == "text").unwrap()["drs"].to_string())
}

#[test]
fn nonce_texts_are_read_alike_with_and_without_wikidata() {
    let Some(ape) = Ape::load() else { return };
    let folder = tempfile::tempdir().unwrap();
    let options = || Options::new().strict(true).threads(1);
    let store = Store::open_or_create(folder.path().join("kb.db"), options()).unwrap();
    store
        .import_wikidata("dump", std::fs::File::open(DUMP).unwrap())
        .unwrap();
    let (empty, (wikidata, _)) = (KnowledgeBase::new(options()), store.load().unwrap());

    let (mut tally, mut accepted) = (Tally::default(), 0);
    for (index, case) in ape.expecting(Expectation::Runnable).enumerate() {
        let disguised = disguise(&read_strictly(&case.text, &ape.lexicon), &case.drs);
        let entries: String = disguised
            .lexicon
            .entries()
            .map(|entry| format!("{entry}\n"))
            .collect();
        let documents = [
            Document::new(Language::Lexicon, "words", &entries),
            Document::ace("text", &disguised.text),
        ];
        let drs = read(&empty, &documents);
        accepted += usize::from(drs.is_some());
        let is_alike = drs == read(&wikidata, &documents)
            && (index % ADDED_EVERY != 0 || add(&empty, &documents) == add(&wikidata, &documents));
        tally.add(
            case,
            require(is_alike, || format!("as {:?}", disguised.text)),
        );
    }
    tally.expect(2682);
    assert!(accepted >= 2500, "{accepted}");
}
