//! A store with a flipped bit gives an error, or the answers that it gave before.

use std::path::Path;

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Error, Options, Store};

use crate::store::{add, new_store};

fn answers(path: &Path, questions: &[&str]) -> Result<Vec<String>, Error> {
    let (knowledge, _) = Store::open(path, Options::new())?.load()?;
    questions
        .iter()
        .map(|it| Ok(knowledge.ask(it)?.to_string()))
        .collect()
}

/// Flips one bit of each of the bytes in turn. Returns how often that was an error.
fn errors(path: &Path, questions: &[&str], places: impl Fn(&[u8]) -> Vec<usize>) -> usize {
    let (sound, wanted) = (
        std::fs::read(path).unwrap(),
        answers(path, questions).unwrap(),
    );
    let is_error = |at: &usize| {
        let mut bytes = sound.clone();
        bytes[*at] ^= 1 << (at % 7);
        std::fs::write(path, bytes).unwrap();
        let outcome = answers(path, questions);
        match &outcome {
            Ok(found) => assert_eq!(*found, wanted, "byte {at}"),
            Err(error) => assert_eq!(
                error.diagnostics()[0].id(),
                "ace/format",
                "byte {at}: {error}"
            ),
        }
        outcome.is_err()
    };
    places(&sound).into_iter().filter(is_error).count()
}

/// The last byte of each occurrence.
fn ends_of(word: &str, bytes: &[u8]) -> Vec<usize> {
    let starts = bytes
        .windows(word.len())
        .enumerate()
        .filter(|it| it.1 == word.as_bytes());
    starts.map(|it| it.0 + word.len() - 1).collect()
}

#[test]
fn no_flip_in_a_new_store_changes_an_answer() {
    let (folder, store) = new_store();
    add(
        &store,
        "Every clerk whose age is at least 60 is senior. Ann is a clerk. The age of Ann is 61.",
    );
    let rows = String::from_iter((0..1000).map(|n| format!("Al{n},{}\n", n % 90)));
    let table = Table::decode(
        "staff.csv",
        rows.into(),
        "{{1}} is a clerk. The age of {{1}} is {{2}}.",
    );
    store
        .change(Change::new().add_table(table.unwrap()))
        .unwrap();
    let places = |bytes: &[u8]| {
        let each_page = (4000..bytes.len()).step_by(4096);
        let header = (16..100).filter(|it| *it < 32 || it % 4 == 3);
        let words = [
            ends_of(":Ann", bytes),
            ends_of(":Al61", bytes),
            ends_of("60", &bytes[..bytes.len() / 4]),
        ];
        header.chain(each_page).chain(words.concat()).collect()
    };
    let questions = ["Is Ann senior?", "Is Al61 senior?"];
    assert!(errors(&folder.path().join("kb.db"), &questions, places) > 25);
}

#[test]
fn a_released_store_is_checked_against_its_own_index() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shop.db");
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus/released/made/shop.db");
    std::fs::copy(released, &path).unwrap();
    let places = |bytes: &[u8]| ends_of(":Order-1", bytes);
    assert!(
        errors(
            &path,
            &["What is an order?", "Is Order-1 an order?"],
            places
        ) >= 4
    );
}
