//! Adding, retracting, and writing a knowledge base out.

use acec_reasoner::data::Table;
use acec_reasoner::{Change, Document, KnowledgeBase, Language, Notation, Options, Status};

use crate::{ace, ask, doubts, ids, knowing, said};

const OFFICE: &str = "Every clerk is an employee.\nAnn is a clerk. Bob is a clerk.";

#[test]
fn a_retraction_withdraws_and_names_what_rested_on_it() {
    let mut knowledge = knowing(OFFICE);
    let report = knowledge.retract(ace("Ann is a clerk.")).unwrap();
    assert!(
        said(report.diagnostics()).contains("Ann is an employee"),
        "{report:?}"
    );
    assert_eq!(ask(&knowledge, "Who is an employee?"), "Bob");
}

#[test]
fn a_rule_is_retracted_in_equivalent_words() {
    let mut knowledge = knowing(OFFICE);
    knowledge
        .retract(ace("If there is a clerk X then X is an employee."))
        .unwrap();
    assert_eq!(ask(&knowledge, "Who is an employee?"), "");
    assert_eq!(ask(&knowledge, "Who is a clerk?"), "Ann; Bob");
}

#[test]
fn a_fact_is_retracted_from_every_block_that_states_it() {
    let mut knowledge = knowing(OFFICE);
    knowledge
        .add(ace("Ann is a clerk and Ann waits in Bern."))
        .unwrap();
    knowledge.retract(ace("Ann is a clerk.")).unwrap();
    assert_eq!(ask(&knowledge, "Is Ann a clerk?"), "not-provable");
    assert_eq!(ask(&knowledge, "Does Ann wait?"), "yes");
}

#[test]
fn what_no_text_states_is_left_alone_with_a_warning() {
    let mut knowledge = knowing(&format!("{OFFICE} Ann waits in Bern."));
    for sentence in ["Ann is an employee.", "Ann waits.", "Cy is a clerk."] {
        let report = knowledge.retract(ace(sentence)).unwrap();
        assert_eq!(ids(report.diagnostics()), ["ace/w-not-stated"]);
    }
    assert_eq!(ask(&knowledge, "Which employee waits?"), "Ann");
}

#[test]
fn a_block_is_removed_as_one_even_after_a_retraction_from_it() {
    let mut knowledge = knowing("Every clerk is an employee.");
    let block = knowledge
        .add(ace("Ann is a clerk. Bob is a clerk."))
        .unwrap()
        .blocks()[0];
    knowledge.retract(ace("Ann is a clerk.")).unwrap();
    knowledge.change(Change::new().remove_block(block)).unwrap();
    assert_eq!(ask(&knowledge, "Who is an employee?"), "");
    assert_eq!(
        knowledge
            .change(Change::new().remove_block(block))
            .unwrap_err()
            .status(),
        Status::Usage
    );
}

#[test]
fn a_change_that_fails_changes_nothing() {
    for (text, status) in [
        ("Cy clerk a is.", Status::Rejected),
        ("Every clerk waits or sleeps.", Status::Refused),
        ("Dee waits. Dee does not wait.", Status::Contradiction),
    ] {
        let mut knowledge = knowing(OFFICE);
        let change = Change::new()
            .add_document(ace("Cy is a clerk."))
            .add_document(ace(text));
        assert_eq!(
            knowledge
                .change(change.retract(ace("Ann is a clerk.")))
                .unwrap_err()
                .status(),
            status
        );
        assert_eq!(ask(&knowledge, "Who is an employee?"), "Ann; Bob");
    }
}

#[test]
fn a_clone_goes_its_own_way() {
    let original = knowing(OFFICE);
    let mut trial = original.clone();
    trial.add(ace("Cy is a clerk.")).unwrap();
    assert_eq!(ask(&trial, "How many employees are there?"), "3");
    assert_eq!(ask(&original, "How many employees are there?"), "2");
}

#[test]
fn a_comment_silences_a_warning_for_its_sentence_alone() {
    let text = "# allow ace/w-collective\nAnn and Bob wait.\nCy and Dee wait.";
    let report = KnowledgeBase::default().add(ace(text)).unwrap();
    let lines: Vec<_> = report
        .diagnostics()
        .iter()
        .map(|d| (d.id(), d.place().unwrap().line()))
        .collect();
    assert_eq!(lines, [("ace/w-collective", 3)]);
}

#[test]
fn a_denied_warning_rejects_the_block() {
    let mut knowledge = KnowledgeBase::new(Options::new().deny_warnings(true));
    knowledge.add(ace(OFFICE)).unwrap();
    let error = knowledge
        .add(ace("Cy is a clerk. Ann and Bob wait."))
        .unwrap_err();
    assert_eq!(
        doubts(error.diagnostics()),
        ["ace/w-collective", "ace/warnings-denied"]
    );
    assert_eq!(ask(&knowledge, "Who is a clerk?"), "Ann; Bob");
}

const CHAIN: &str = ".decl manage(x: symbol, y: symbol)
    oversee(x, y) :- manage(x, y).
    oversee(x, z) :- oversee(x, y), manage(y, z).";

#[test]
fn ace_and_datalog_see_each_other() {
    let mut knowledge =
        knowing("Ann manages Bob. Bob manages Cy. Everybody who oversees Cy is senior.");
    knowledge
        .add(Document::new(Language::Datalog, "chain.dl", CHAIN))
        .unwrap();
    assert_eq!(ask(&knowledge, "Who is senior?"), "Ann; Bob");
}

#[test]
fn a_compiled_program_needs_no_vocabulary_to_give_the_same_answers() {
    let mut original =
        knowing("Every clerk whose fee is at least $5 is senior.\nNo clerk is a robot.");
    let rows = b"name,fee\nAnn,$7.50\nBob,$2\nCy,\n".to_vec();
    let table = Table::decode(
        "fees.csv",
        rows,
        "{{name}} is a clerk. The fee of {{name}} is {{fee}}.",
    )
    .unwrap();
    original
        .change(Change::new().add_table(table).add_document(Document::new(
            Language::Datalog,
            "chain.dl",
            CHAIN,
        )))
        .unwrap();
    let lexicon = Document::new(
        Language::Lexicon,
        "words.ulex",
        &original.emit(Notation::Lexicon).unwrap(),
    );
    let compiled = Document::new(
        Language::Compiled,
        "p.json",
        &original.emit(Notation::Json).unwrap(),
    );

    let mut loaded = KnowledgeBase::new(Options::new().exact_lexicon(true));
    loaded
        .change(Change::new().add_document(compiled).add_document(lexicon))
        .unwrap();
    assert_eq!(loaded.counters().parser_steps, 0);
    assert_eq!(ask(&loaded, "Who is senior?"), "Ann");
    assert_eq!(ask(&loaded, "Is Cy a robot?"), "no");
    let proof = loaded.why("Is Ann senior?").unwrap().reasons()[0].to_string();
    assert!(
        proof.contains("[policy.ace:1]") && proof.contains("[fees.csv:2]"),
        "{proof}"
    );
}

#[test]
fn a_damaged_or_newer_compiled_program_is_an_error() {
    let json = knowing(OFFICE).emit(Notation::Json).unwrap();
    for (text, cause) in [
        (
            json.replacen("\"version\":1", "\"version\":3", 1),
            "format version 3",
        ),
        (json[..json.len() / 2].to_owned(), "is damaged"),
        (
            json.replacen("\"span\":[0,", "\"span\":[9999,", 1),
            "is damaged",
        ),
        (json.replacen("drs([", "drs(", 1), "is damaged"),
        (
            "[{\"name\": \"Ann\"}]".to_owned(),
            "not a program that acec compiled",
        ),
    ] {
        let error = KnowledgeBase::default()
            .add(Document::new(Language::Compiled, "p.json", &text))
            .unwrap_err();
        assert_eq!(ids(error.diagnostics()), ["ace/format"]);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn what_stands_after_a_retraction_is_written_as_ace() {
    let mut knowledge = knowing(OFFICE);
    assert_eq!(
        knowledge.emit(Notation::Ace).unwrap(),
        format!("{OFFICE}\n")
    );
    knowledge.retract(ace("Ann is a clerk.")).unwrap();
    assert_eq!(
        ask(
            &knowing(&knowledge.emit(Notation::Ace).unwrap()),
            "Who is an employee?"
        ),
        "Bob"
    );
}

#[test]
fn markdown_is_cited_by_its_true_lines() {
    let markdown = "# Office\n\nProse is ignored.\n\n```ace\nAnn is a clerk.\n```\n\n```ace\nBob a clerk is.\n```\n";
    let error = KnowledgeBase::default()
        .add(Document::new(Language::Markdown, "office.md", markdown))
        .unwrap_err();
    assert_eq!(error.diagnostics()[0].place().unwrap().line(), 10);
}

#[test]
fn a_counted_referent_with_a_second_noun_is_an_error() {
    let drs = "drs([A,B,C],[[object(A,clerk,countable,na,exactly,1)-1/1,predicate(B,wait,A)-1/2],\
        object(A,guest,countable,na,eq,1)-2/1,predicate(C,be,named('Sue'),A)-2/2])";
    let document = Document::new(Language::Drs, "a.drs", drs);
    let error = KnowledgeBase::default().add(document).unwrap_err();
    assert_eq!(error.diagnostics()[0].id(), "ace/bad-drs");
}
