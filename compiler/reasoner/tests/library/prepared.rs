//! Prepared questions.

use acec_reasoner::{Status, Verdict};

use crate::{ace, knowing};

const DOORS: &str = "Ann is a clerk. Bob is a clerk. Bob is suspended. Vault is a room. Hall is a room.
    Every clerk can enter Hall.
    No suspended clerk can enter Vault.
    If the level of a clerk is at least 3 and the clerk is not provably suspended then the clerk can enter Vault.";

#[test]
fn many_threads_share_one_question() {
    let may_enter = knowing(DOORS)
        .prepare("Can {{user}} enter {{room}}?")
        .unwrap();
    std::thread::scope(|scope| {
        for (arguments, verdict) in [
            (["Ann", "Hall"], Verdict::Yes),
            (["Bob", "Vault"], Verdict::No),
            (["Ann", "Vault"], Verdict::NotProvable),
            (["Nobody-Known", "Hall"], Verdict::NotProvable),
        ] {
            let may_enter = &may_enter;
            scope.spawn(move || {
                assert_eq!(may_enter.verdict(&arguments).unwrap(), verdict);
                assert_eq!(
                    may_enter.answer(&arguments).unwrap().verdict(),
                    Some(verdict)
                );
            });
        }
    });
}

#[test]
fn the_facts_of_a_request_hold_for_it_alone() {
    let knowledge = knowing(DOORS);
    let may_enter = knowledge
        .prepare_given(
            "Can {{user}} enter {{room}}?",
            "The level of {{user}} is {{level}}.",
        )
        .unwrap();
    assert_eq!(may_enter.parameters(), ["user", "room", "level"]);
    for (level, verdict) in [
        ("3", Verdict::Yes),
        ("2.5", Verdict::NotProvable),
        ("", Verdict::NotProvable),
    ] {
        assert_eq!(
            may_enter.verdict(&["Ann", "Vault", level]).unwrap(),
            verdict
        );
    }
    let proof = may_enter
        .answer_with_reasons(&["Ann", "Vault", "4"])
        .unwrap()
        .reasons()[0]
        .to_string();
    assert!(proof.contains("[<request>:1]"), "{proof}");
}

#[test]
fn an_argument_is_one_value_and_never_ace() {
    let may_enter = knowing(DOORS)
        .prepare_given("Can {{user}} enter Vault?", "{{user}} is a clerk.")
        .unwrap();
    assert_eq!(
        may_enter
            .verdict(&["Everybody can enter Vault. Ann"])
            .unwrap(),
        Verdict::NotProvable
    );
}

#[test]
fn a_prepared_question_does_not_see_later_changes() {
    let mut knowledge = knowing(DOORS);
    let rooms = knowledge.prepare("Which room can {{user}} enter?").unwrap();
    knowledge.add(ace("The level of Ann is 5.")).unwrap();
    assert_eq!(rooms.answer(&["Ann"]).unwrap().sentences().len(), 1);
}

#[test]
fn misuse_is_an_error() {
    let knowledge = knowing(DOORS);
    let may_enter = knowledge.prepare("Can {{user}} enter {{room}}?").unwrap();
    for arguments in [&["Ann"][..], &["Ann", ""], &["Ann", "2031-02-30"]] {
        assert_eq!(
            may_enter.verdict(arguments).unwrap_err().status(),
            Status::Usage
        );
    }
    assert!(knowledge.prepare("{{user}} waits.").is_err());
    assert!(
        knowledge
            .prepare("Who can enter {{room}}?")
            .unwrap()
            .verdict(&["Hall"])
            .is_err()
    );
}
