//! The Wikidata import and word senses. The fixture's ids are its own, but for Wikidata's
//! properties P31, P279 and P735 and its classes of pages and given names.

use std::io::Write;

use acec_reasoner::{Change, Document, Language, Store, Verdict};
use tempfile::TempDir;

use crate::store::{add, loaded, new_store};
use crate::{ace, ask, fixture, said};

fn dump() -> Vec<u8> {
    std::fs::read(fixture("wikidata.json")).unwrap()
}

fn wikidata() -> (TempDir, Store) {
    let (folder, store) = new_store();
    store.import_wikidata("dump.json", &dump()[..]).unwrap();
    (folder, store)
}

#[track_caller]
fn check(text: &str, answers: &[(&str, &str)]) {
    let (_folder, store) = wikidata();
    add(&store, text);
    let knowledge = loaded(&store);
    for (question, answer) in answers {
        assert_eq!(ask(&knowledge, question), *answer, "{question}");
    }
}

fn announced(store: &Store, text: &str) -> String {
    let mut notes = add(store, text).diagnostics().to_vec();
    notes.retain(|note| note.id() == "ace/word-senses");
    said(&notes)
}

#[test]
fn a_label_means_its_lowest_carrier_that_is_no_page() {
    check(
        "",
        &[
            ("Is Marlow Quay p:Q931?", "yes"),
            ("Is Marlow-Quay a market-town?", "yes"),
            ("Is p:Q9040 a settlement?", "yes"),
            ("Is p:Q9040 a town?", "not-provable"),
            ("Is Narrows p:Q934?", "yes"),
        ],
    );
    let (_folder, store) = wikidata();
    let senses = store.senses("Marlow Quay").unwrap();
    let rows: Vec<_> = senses
        .iter()
        .map(|sense| (&*sense.id, sense.class.as_deref()))
        .collect();
    assert_eq!(
        rows,
        [
            ("Q931", Some("market town")),
            ("Q932", None),
            ("Q9040", Some("settlement"))
        ]
    );
}

#[test]
fn an_answer_names_an_item_by_its_label_only_if_that_means_it() {
    let (_folder, store) = wikidata();
    let knowledge = loaded(&store);
    assert_eq!(
        ask(&knowledge, "What is a settlement?"),
        "Marlow Quay; Q9040; Q941; Q946; St. Orla, \"Old\" Town"
    );
    for sentence in knowledge.ask("What is a settlement?").unwrap().sentences() {
        assert_eq!(
            ask(
                &knowledge,
                &format!("Is it true that {}?", sentence.trim_end_matches('.'))
            ),
            "yes",
            "{sentence}"
        );
    }
}

#[test]
fn classes_follow_subclasses_for_items_and_for_new_names() {
    check(
        "Hank is a heron. Every animal is alive. Every settlement is old.",
        &[
            ("Is Hank an animal?", "yes"),
            ("Is Hank a bird?", "not-provable"),
            ("Is Hank a n:Q917?", "yes"),
            ("What is alive?", "Hank"),
            ("Is Marlow Quay old?", "yes"),
        ],
    );
}

#[test]
fn a_relational_noun_is_a_property_with_the_claims_of_the_best_rank() {
    check(
        "Ann is a founder of Eastdock.",
        &[
            ("Who is the founder of Marlow Quay?", "Zoë Harkness"),
            ("Who is a founder of something?", "Ann; Zoë Harkness"),
            ("What is a harbour of Marlow Quay?", "Eastdock"),
            ("Who is a n:P901 of p:Q931?", "Zoë Harkness"),
        ],
    );
}

#[test]
fn verbs_and_adjectives_take_ids_but_no_labels() {
    check(
        "",
        &[
            ("What succeeds Marlow Quay?", ""),
            ("What v:P903 p:Q931?", "St. Orla, \"Old\" Town"),
        ],
    );
}

#[test]
fn a_given_name_and_a_declared_name_are_new_individuals() {
    let (_folder, store) = wikidata();
    let lexicon = "pn_sg('Eastdock', 'Eastdock', neutr). pn_sg('Quay', 'Q9040', neutr).";
    store
        .change(Change::new().add_document(Document::new(Language::Lexicon, "words.ulex", lexicon)))
        .unwrap();
    let knowledge = loaded(&store);
    assert_eq!(ask(&knowledge, "Is Ottoline a town?"), "not-provable");
    assert_eq!(ask(&knowledge, "What is a harbour of Marlow Quay?"), "Q933");
    assert_eq!(ask(&knowledge, "Is Quay a settlement?"), "yes");
}

#[test]
fn a_shared_label_and_a_new_word_are_announced_once() {
    let (_folder, store) = wikidata();
    let text = "Marlow Quay is a town. Zed is a clerk. Zed is a juggler.";
    assert!(
        store
            .change(Change::new().add_document(ace(&format!("{text} Zed the."))))
            .is_err()
    );
    let wanted = "`Marlow Quay` is Q931 (2 other entities carry the label); `town` is Q910 (1 other entity carries the label); \
                  `Zed` is a new individual; `juggler` is a new noun, as no item carries the label";
    assert_eq!(announced(&store, text), wanted);
    assert_eq!(announced(&store, text), "");
    assert_eq!(announced(&new_store().1, text), "");
}

#[test]
fn a_later_import_or_lexicon_does_not_move_a_word() {
    let (_folder, store) = wikidata();
    add(&store, "Marlow Quay is quiet.");
    let rival = r#"{"id":"Q7","labels":{"en":{"value":"Marlow Quay"}}}"#;
    store
        .import_wikidata("more.json", rival.as_bytes())
        .unwrap();
    assert_eq!(ask(&loaded(&store), "Is p:Q931 quiet?"), "yes");
}

#[test]
fn each_compression_gives_the_same_store() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&dump()).unwrap();
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    bzip2.write_all(&dump()).unwrap();
    for bytes in [
        dump(),
        gzip.finish().unwrap(),
        bzip2.finish().unwrap(),
        zstd::encode_all(&dump()[..], 0).unwrap(),
    ] {
        let (_folder, store) = new_store();
        for cut in [bytes.len() / 2, bytes.len() - 3] {
            assert!(store.import_wikidata("dump", &bytes[..cut]).is_err());
            assert!(store.blocks().unwrap().is_empty());
        }
        let imported = store.import_wikidata("dump", &bytes[..]).unwrap();
        assert_eq!(
            (imported.entities, imported.claims, imported.other_claims),
            (36, 22, 2)
        );
        assert_eq!(ask(&loaded(&store), "Is Zoë Harkness a human?"), "yes");
        store
            .change(Change::new().remove_block(imported.block))
            .unwrap();
        assert_eq!(ask(&loaded(&store), "Who is a human?"), "");
    }
}

#[test]
fn a_question_about_one_item_reads_no_other_members_of_its_class() {
    let work = |towns: usize| {
        let (_folder, store) = wikidata();
        let claim = r#"{"P31":[{"mainsnak":{"datavalue":{"type":"wikibase-entityid","value":{"entity-type":"item","id":"Q910"}}}}]}"#;
        let lines: String = (0..towns)
            .map(|n| format!("{{\"id\":\"Q{}\",\"claims\":{claim}}}\n", 100_000 + n))
            .collect();
        store
            .import_wikidata("towns.json", lines.as_bytes())
            .unwrap();
        add(&store, "Every town is small.");
        let answer = loaded(&store)
            .ask("Is Marlow Quay a small settlement?")
            .unwrap();
        assert_eq!(answer.verdict(), Some(Verdict::Yes));
        answer.counters()
    };
    assert_eq!(work(3), work(1000));
}

#[test]
fn a_deprecated_claim_is_left_out_and_so_is_any_beside_a_preferred_one() {
    let claim = |rank: &str, item: u32| {
        let value = format!(r#"{{"entity-type":"item","numeric-id":{item}}}"#);
        format!(
            r#"{{"mainsnak":{{"datavalue":{{"type":"wikibase-entityid","value":{value}}}}},"rank":"{rank}"}}"#
        )
    };
    let (wrong, usual) = (claim("deprecated", 2), claim("normal", 3));
    let none = r#"{"mainsnak":{"snaktype":"novalue"},"rank":"preferred"}"#;
    let claims = format!(r#""P1":[{wrong}],"P2":[{wrong},{usual}],"P3":[{usual},{none}]"#);
    let (_folder, store) = new_store();
    let dump = format!(r#"{{"id":"Q1","claims":{{{claims}}}}}"#);
    let imported = store.import_wikidata("dump", dump.as_bytes()).unwrap();
    assert_eq!((imported.claims, imported.outranked_claims), (1, 3));
    assert_eq!(ask(&loaded(&store), "What is a n:P2 of p:Q1?"), "Q3");
}
