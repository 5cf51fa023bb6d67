//! Comparing versions. The workspace's tests cover what editors and test runners call.

use acec_reasoner::Notation;
use acec_reasoner::inspect::ProgramFault;

use crate::{ask, knowing};

#[test]
fn statements_of_two_versions_can_be_mixed() {
    let old = knowing("Every clerk waits. Ann is a clerk.");
    let new = knowing("If there is a clerk then the clerk waits.\nBob is a clerk.");
    let (of_old, of_new) = (old.compare(&new), new.compare(&old));
    let [(sentence, added)] = &of_new.own[..] else {
        panic!("one sentence is new");
    };
    assert_eq!(sentence.to_string(), "policy.ace:2: Bob is a clerk.");

    let statements = of_new.shared.iter().chain(added).chain(&of_old.own[0].1);
    let mixed = new.restated(statements).unwrap();
    assert_eq!(ask(&mixed, "Who waits?"), "Ann; Bob");
    let known = new.conclusions().unwrap();
    let mut gained = mixed.conclusions().unwrap();
    gained.retain(|it| !known.contains(it));
    let mut said = Vec::from_iter(gained.iter().map(|it| mixed.say(it)));
    said.sort();
    assert_eq!(said, ["Ann is a clerk.", "Ann waits."]);
}

#[test]
fn a_program_is_told_from_other_json() {
    let program = knowing("Ann waits.").emit(Notation::Json).unwrap();
    assert_eq!(ProgramFault::of(&program), None);
    assert_eq!(ProgramFault::of("{}"), Some(ProgramFault::Foreign));
    let later = program.replacen("\"version\":1", "\"version\":99", 1);
    assert_eq!(ProgramFault::of(&later), Some(ProgramFault::TooNew(99)));
}
