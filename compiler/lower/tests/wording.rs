//! Phrases turned back into DRSs.

use acec_drs::{Modal, Place};
use acec_engine::Value;
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Predicate, Standing, Word};
use acec_lower::{Units, Wording};

fn possibly(word: Word, standing: Standing, names: &[&str]) -> Part {
    let predicate = Predicate {
        modals: vec![Modal::Can],
        standing,
        ..Predicate::plain(word)
    };
    let args = names.iter().map(|it| Arg::Value(Value::symbol(*it)));
    Form::Atom(Atom::new(predicate, args.collect())).at(Place::default())
}

#[test]
fn the_noun_of_a_name_under_a_modal_is_said_only_if_nothing_else_is() {
    let wording = Wording {
        units: &Units::default(),
        is_mass: &|_| false,
        size: &|_| None,
    };
    let said = |parts: &[&Part]| {
        let phrase = Phrase::of(parts.iter().copied().cloned().collect());
        wording.drs(&phrase).to_string()
    };
    let enter = Word::Verb {
        lemma: "enter".into(),
        places: 2,
    };
    let enters = possibly(enter, Standing::Claimed, &["Ann", "Vault"]);
    let is_room = possibly(Word::Noun("room".into()), Standing::Mentioned, &["Vault"]);
    assert_eq!(said(&[&is_room, &enters]), said(&[&enters]));
    assert!(said(&[&is_room]).contains("room"));
}
