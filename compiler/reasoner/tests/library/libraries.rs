//! The rule libraries.

use acec_reasoner::{Change, KnowledgeBase, Options, library};

use crate::{ace, ask};

/// Libraries must hold with their own words alone, and raise no warning.
#[track_caller]
fn check(names: &[&str], facts: &str, answers: &[(&str, &str)]) {
    let documents = names
        .iter()
        .flat_map(|name| library(name).unwrap())
        .chain([ace(facts)]);
    let mut knowledge = KnowledgeBase::new(Options::new().exact_lexicon(true).deny_warnings(true));
    knowledge
        .change(documents.fold(Change::new(), Change::add_document))
        .unwrap();
    knowledge.check().unwrap();
    for (question, answer) in answers {
        assert_eq!(ask(&knowledge, question), *answer, "{question}");
    }
}

#[test]
fn kinship() {
    let facts =
        "Ada is a mother of Ben. Cleo is a daughter of Ada. Ben is a father of Dov. Dov is a man.
        Eve is a child of Cleo. Eve is a woman. Finn is a husband of Ada.";
    check(
        &["kinship"],
        facts,
        &[
            ("Who is a sister of Ben?", "Cleo"),
            ("Who is a grandmother of Eve?", "Ada"),
            ("Who is an uncle of Eve?", "Ben"),
            ("Who is a nephew of Cleo?", "Dov"),
            ("Who is a cousin of Dov?", "Eve"),
            ("Who is a descendant of Ada?", "Ben; Cleo; Dov; Eve"),
            ("Who is a wife of Finn?", "Ada"),
            ("Is Ben a sibling of Ben?", "not-provable"),
        ],
    );
}

#[test]
fn roles() {
    let facts = "Ann is a member of Audit. Bob is a member of Audit. Cy is a member of Audit. Audit is a member of Finance.
        Finance holds Reviewer. Reviewer includes Reader. Reader grants Read. Reviewer grants Sign.
        Bob holds Intern. Intern denies Sign. Intern excludes Reviewer. Cy is suspended.";
    check(
        &["roles"],
        facts,
        &[
            ("Which permission does Ann have?", "Read; Sign"),
            ("Which permission does Bob have?", "Read"),
            ("Which permission does Cy have?", ""),
            ("Who is conflicted?", "Bob"),
        ],
    );
}

#[test]
fn parts() {
    let facts = "Valve is a part of Pump. Pump is located-in Hall. Hall is a part of Plant. Hall is a part of Zone.
        Plant borders Forest.";
    check(
        &["parts"],
        facts,
        &[
            ("What is Valve located-in?", "Hall; Plant; Zone"),
            ("What does Plant contain?", "Hall; Pump; Valve"),
            ("Does Plant overlap Zone?", "yes"),
            ("What does Forest border?", "Plant"),
        ],
    );
}

#[test]
fn the_libraries_go_together() {
    check(
        &["kinship", "parts", "roles"],
        "Ada is a mother of Ben.",
        &[("Who is a child of Ada?", "Ben")],
    );
    assert!(
        library("cooking")
            .unwrap_err()
            .to_string()
            .contains("kinship, parts, roles")
    );
}
