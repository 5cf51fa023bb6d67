//! Clauses that give way to each other: by label, by "however", and as the wider default.

use acec_reasoner::{Change, Document, KnowledgeBase, Language, Notation, Reader};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{ace, ask, doubts, explained, fixture, knowing, said};

/// A policy, the ids of its errors and warnings, and some questions with their answers.
struct Case {
    name: String,
    text: String,
    doubts: Vec<String>,
    answers: Vec<(String, String)>,
}

/// Each case starts with `=== NAME`. A line with `!` has ids, and one with `?` a question.
fn cases() -> Vec<Case> {
    let all = std::fs::read_to_string(fixture("ranks.txt")).unwrap();
    let case = |block: &str| {
        let (name, rest) = block.split_once('\n').unwrap();
        let marked = |mark| rest.lines().filter_map(move |it| it.strip_prefix(mark));
        let text = Vec::from_iter(rest.lines().filter(|it| !it.starts_with(['?', '!'])));
        let answers = marked("? ").map(|it| it.split_once("? ").unwrap());
        Case {
            name: name.into(),
            text: format!("Policy: A case\n\n{}", text.join("\n")),
            doubts: marked("! ")
                .flat_map(|it| it.split(' '))
                .map(Into::into)
                .collect(),
            answers: answers
                .map(|it| (format!("{}?", it.0), it.1.into()))
                .collect(),
        }
    };
    all.split("=== ").skip(1).map(case).collect()
}

#[track_caller]
fn check_answers(knowledge: &KnowledgeBase, case: &Case) {
    for (question, answer) in &case.answers {
        assert_eq!(
            ask(knowledge, question),
            *answer,
            "{}: {question}",
            case.name
        );
    }
}

#[test]
fn each_case_answers_as_its_reader_does() {
    for case in cases() {
        let mut knowledge = KnowledgeBase::default();
        match knowledge.add(ace(&case.text)) {
            Ok(report) => assert_eq!(doubts(report.diagnostics()), case.doubts, "{}", case.name),
            Err(error) => assert_eq!(doubts(error.diagnostics()), case.doubts, "{error}"),
        }
        check_answers(&knowledge, &case);
    }
}

#[test]
fn a_paraphrase_and_a_compiled_program_keep_the_ranks() {
    for case in cases().iter().filter(|it| !it.answers.is_empty()) {
        let json = knowing(&case.text).emit(Notation::Json).unwrap();
        let mut compiled = KnowledgeBase::default();
        compiled
            .add(Document::new(Language::Compiled, "program.json", &json))
            .unwrap();
        check_answers(&compiled, case);
        let read = Reader::default().read(&ace(&case.text)).unwrap();
        check_answers(&knowing(&read.paraphrase().unwrap()), case);
    }
}

#[cfg(feature = "store")]
#[test]
fn a_store_keeps_the_ranks_of_its_facts() {
    let names = [
        "facts with labels",
        "however after a fact",
        "an exception to an exception",
    ];
    for case in cases().iter().filter(|it| names.contains(&&*it.name)) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kb.db");
        let store = acec_reasoner::Store::open_or_create(path, Default::default()).unwrap();
        store
            .change(Change::new().add_document(ace(&case.text)))
            .unwrap();
        check_answers(&store.load().unwrap().0, case);
    }
}

#[test]
fn a_version_that_only_adds_a_rank_differs_in_that_sentence() {
    let text = |rank| {
        format!(
            "Policy: Vault\n1. Employees must not enter Vault.\n2. {rank}Guards may enter Vault."
        )
    };
    let comparison = knowing(&text("Despite clause 1, ")).compare(&knowing(&text("")));
    assert_eq!((comparison.shared.len(), comparison.own.len()), (1, 1));
}

#[test]
fn a_clause_may_cite_one_in_another_file() {
    let general =
        "Policy: Fees\n1. The fee of Gold is $10.\n2. Members are welcome.\n\nBo is a member.";
    let mut knowledge = knowing(general);
    let special =
        "1A. Notwithstanding clause 1, the fee of Gold is $5.\n1B. Clause 2 does not apply to Bo.";
    let report = knowledge
        .add(Document::ace("special.ace", special))
        .unwrap();
    assert_eq!(ask(&knowledge, "What is the fee of Gold?"), "5 USD");
    assert_eq!(ask(&knowledge, "Who is welcome?"), "");
    knowledge
        .change(Change::new().remove_block(report.blocks()[0]))
        .unwrap();
    assert_eq!(ask(&knowledge, "What is the fee of Gold?"), "10 USD");
    assert_eq!(ask(&knowledge, "Who is welcome?"), "Bo");
}

#[test]
fn a_label_that_two_files_have_means_the_citing_one() {
    let mut knowledge = knowing("Policy: Fees\n1. Students are not eligible.\n\nBo is a student.");
    let own = "1. Students are not welcome.\n2. Despite clause 1, Bo is welcome.";
    knowledge.add(Document::ace("own.ace", own)).unwrap();
    assert_eq!(ask(&knowledge, "Is Bo welcome?"), "yes");
    let error = knowledge
        .add(ace("Clause 1 does not apply to Bo."))
        .unwrap_err();
    assert_eq!(doubts(error.diagnostics()), ["ace/repeated-label"]);
    assert_eq!(error.diagnostics()[0].labels().count(), 2);
}

fn known(name: &str) -> KnowledgeBase {
    knowing(&cases().iter().find(|it| it.name == name).unwrap().text)
}

#[test]
fn reasons_name_each_clause_that_gave_way() {
    let reasons = [
        (
            "three ranks",
            "Is Cy eligible?",
            "Clause 4(b) gives way to clause 4(c).",
        ),
        (
            "three ranks",
            "Is Bo eligible?",
            "Clause 4(a) gives way to clause 4(b).",
        ),
        (
            "three ranks",
            "Is Al eligible?",
            "Clause 4(b) does not apply.",
        ),
        (
            "does not apply",
            "Is Sale1 exempt?",
            "Clause 121(a) gives way to clause 121(b)(3).",
        ),
        (
            "three values",
            "What is the fee of Cy?",
            "Clause 1 gives way to clause 3.",
        ),
        (
            "three values",
            "What is the fee of Cy?",
            "Clause 2 gives way to clause 3.",
        ),
        (
            "three values",
            "Is the fee of Bo $10?",
            "Clause 1 gives way to clause 2.",
        ),
        (
            "a winner that does not apply",
            "Is Cy eligible?",
            "Clause 2 gives way to clause 3.",
        ),
    ];
    for (case, question, step) in reasons {
        let outline = explained(&known(case), question);
        assert!(outline.contains(step), "{question}\n{outline}");
    }
    let outline = explained(&known("three values"), "What is the fee of Di?");
    assert!(!outline.contains("Clause 2 gives way"), "{outline}");
}

#[test]
fn a_tie_names_both_defaults() {
    let case = cases()
        .into_iter()
        .find(|it| it.name == "tied values")
        .unwrap();
    let report = KnowledgeBase::default().add(ace(&case.text)).unwrap();
    let message = said(report.diagnostics());
    assert!(
        message.contains("`The fee of Cy is $5` and `The fee of Cy is $2`"),
        "{message}"
    );
    assert_eq!(report.diagnostics()[0].labels().count(), 1);
}

const MARKS: [&str; 4] = ["young", "foreign", "local", "senior"];

/// A set of marks is a number with a bit for each.
fn member(marks: usize) -> String {
    let own = MARKS.iter().enumerate().filter(|it| marks >> it.0 & 1 == 1);
    String::from_iter(own.map(|it| format!("{} ", it.1))) + "member"
}

/// One member for each set of marks.
fn members() -> String {
    let facts = (0..1 << MARKS.len()).map(|it| format!("Member{it} is a {}.", member(it)));
    Vec::from_iter(facts).join(" ")
}

#[derive(Clone, Debug)]
struct Clause {
    marks: usize,
    affirms: bool,
    /// The earlier clause that it outranks, if this is less than its own index.
    above: usize,
    is_said_by_the_lower: bool,
    /// The marks of those to whom it does not apply.
    exception: Option<usize>,
}

fn clauses() -> impl Strategy<Value = Vec<Clause>> {
    let parts = (
        0..16usize,
        any::<bool>(),
        0..4usize,
        any::<bool>(),
        prop::option::weighted(0.3, 1..16usize),
    );
    let clause =
        parts.prop_map(
            |(marks, affirms, above, is_said_by_the_lower, exception)| Clause {
                // Few marks make many overlaps.
                marks: marks & (marks * 5 + above),
                affirms,
                above,
                is_said_by_the_lower,
                exception,
            },
        );
    prop::collection::vec(clause, 2..7)
}

fn outranks(clauses: &[Clause], higher: usize, lower: usize) -> bool {
    let next = clauses[higher].above;
    next < higher && (next == lower || outranks(clauses, next, lower))
}

/// Each clause says whether a member is eligible, and gives a fee of its own.
fn policy(clauses: &[Clause]) -> String {
    let mut text = String::from("Policy: Ranks\n");
    for (index, clause) in clauses.iter().enumerate() {
        let mut opening = String::new();
        if clause.above < index && !clause.is_said_by_the_lower {
            opening += &format!("Notwithstanding clause {}, ", clause.above + 1);
        }
        for (later, other) in clauses.iter().enumerate().skip(index + 1) {
            if other.above == index && other.is_said_by_the_lower {
                opening += &format!("Subject to § {}, ", later + 1);
            }
        }
        let (label, who) = (index + 1, member(clause.marks));
        let not = if clause.affirms { "" } else { "not " };
        text += &format!("{label}(a) {opening}A {who} is {not}eligible.\n");
        text += &format!("(b) {opening}A {who} pays ${label}.\n");
        if let Some(marks) = clause.exception {
            text += &format!(
                "{label}X. Clause {label} does not apply to a {}.\n",
                member(marks)
            );
        }
    }
    text + "\n" + &members()
}

fn config() -> Config {
    Config {
        cases: 10,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..Config::default()
    }
}

fn amounts(clauses: impl Iterator<Item = usize>) -> String {
    Vec::from_iter(clauses.map(|it| format!("{} USD", it + 1))).join("; ")
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn ranks_equal_a_direct_computation(clauses in clauses()) {
        let knowledge = knowing(&policy(&clauses));
        for marks in 0..16 {
            let applies = |it: &usize| {
                let clause = &clauses[*it];
                clause.marks & !marks == 0 && clause.exception.is_none_or(|it| it & !marks != 0)
            };
            let applying = || (0..clauses.len()).filter(applies);
            let stands = |affirms: bool| {
                let mut own = applying().filter(|it| clauses[*it].affirms == affirms);
                own.any(|own| !applying().any(|it| clauses[it].affirms != affirms && outranks(&clauses, it, own)))
            };
            let verdict = match (stands(true), stands(false)) {
                (true, true) => "contradictory",
                (true, false) => "yes",
                (false, true) => "no",
                (false, false) => "not-provable",
            };
            prop_assert_eq!(ask(&knowledge, &format!("Is Member{marks} eligible?")), verdict);
            let highest = applying().filter(|own| !applying().any(|it| outranks(&clauses, it, *own)));
            prop_assert_eq!(ask(&knowledge, &format!("What does Member{marks} pay?")), amounts(highest));
        }
    }

    #[test]
    fn the_narrowest_default_equals_a_direct_computation(kinds in prop::collection::vec(0..16usize, 2..7)) {
        let rules = kinds.iter().zip(1..).map(|(marks, fee)| format!("By default the fee of a {} is ${fee}.\n", member(*marks)));
        let mut knowledge = KnowledgeBase::default();
        let report = knowledge.add(ace(&format!("Policy: Fees\n{}{}", String::from_iter(rules), members()))).unwrap();
        let mut has_tie = false;
        for marks in 0..16 {
            let applying = || (0..kinds.len()).filter(|it| kinds[*it] & !marks == 0);
            let is_narrower = |a: usize, b: usize| kinds[a] != kinds[b] && kinds[b] & !kinds[a] == 0;
            let narrowest = Vec::from_iter(applying().filter(|own| !applying().any(|it| is_narrower(it, *own))));
            has_tie |= narrowest.len() > 1;
            let fee = amounts(narrowest.iter().copied().filter(|_| narrowest.len() == 1));
            prop_assert_eq!(ask(&knowledge, &format!("What is the fee of Member{marks}?")), fee);
        }
        prop_assert_eq!(doubts(report.diagnostics()).contains(&"ace/contradiction-derived"), has_tie);
    }
}
