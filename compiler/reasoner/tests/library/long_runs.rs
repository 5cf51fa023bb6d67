//! Many rounds of adding, asking and retracting.

use acec_reasoner::{Change, KnowledgeBase, Notation};

use crate::{ace, ask, knowing};

const ACE: &str =
    "Every clerk whose age is at least 60 is senior. Ann is a clerk. The age of Ann is 70.";
const POLICY: &str = "Policy: Staff\nA clerk is senior if their age is at least 60. Ann is a clerk. The age of Ann is 70.";

fn round(knowledge: &mut KnowledgeBase, number: usize) {
    let facts = ace(&format!(
        "Kim{number} is a clerk. The age of Kim{number} is {}.",
        60 + number
    ));
    knowledge.add(facts.clone()).unwrap();
    assert_eq!(
        ask(knowledge, "Who is senior?"),
        format!("Ann; Kim{number}")
    );
    knowledge.retract(facts).unwrap();
}

#[test]
fn what_is_kept_does_not_grow_with_the_rounds() {
    for rules in [ACE, POLICY] {
        let (mut knowledge, mut kept) = (knowing(rules), Vec::new());
        for number in 0..64 {
            let work = knowledge.counters().probes;
            round(&mut knowledge, number);
            assert!(knowledge.counters().probes > work);
            if number % 32 == 31 {
                let program = knowledge.emit(Notation::Json).unwrap();
                let known = format!("{:?}", knowledge.reader().look_ahead(""));
                kept.push([program, known].map(|it| it.matches("Kim").count()));
            }
        }
        assert!(kept[0] == kept[1] && kept[0][0] < 32, "{kept:?}");
        assert_eq!(ask(&knowledge, "Who is senior?"), "Ann");
    }
}

#[test]
fn tidying_keeps_blocks_words_and_retractions() {
    let mut knowledge = knowing(&format!("{POLICY} Bob is a clerk. The age of Bob is 80."));
    let gone = knowledge.add(ace("Cy is a clerk.")).unwrap().blocks()[0];
    knowledge.add(ace("Di is a guest.")).unwrap();
    knowledge
        .retract(ace("Cy is a clerk. Di is a guest. Bob is a clerk."))
        .unwrap();
    (0..32).for_each(|it| round(&mut knowledge, it));
    // Removing a block that has a text makes every other text be read again.
    let other = knowledge.add(ace("Ed is a guest.")).unwrap().blocks()[0];
    knowledge
        .change(Change::new().remove_block(gone).remove_block(other))
        .unwrap();
    assert!(knowledge.change(Change::new().remove_block(gone)).is_err());
    assert_eq!(ask(&knowledge, "Who is senior?"), "Ann");
    assert_eq!(ask(&knowledge, "Who is a guest?"), "");
}
