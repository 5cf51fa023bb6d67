//! A policy means the same in whatever order its texts come, and wherever they are kept.

use acec_reasoner::data::Table;
use acec_reasoner::inspect::WordKind;
use acec_reasoner::{
    Change, Document, Error, KnowledgeBase, Language, Notation, Options, Reader, Verdict, library,
};

use crate::{ace, ask, doubts, ids, knowing};

const PAYABLE: &str = "Policy: Reports\n\nEvery approved report is payable.";
const APPROVAL: &str = "Report1 is a report. Mia approves Report1.";

fn table(rows: &str, template: &str) -> Table {
    Table::decode("rows.csv", rows.into(), template).unwrap()
}

fn adding(text: &str) -> Change {
    Change::new().add_document(ace(text))
}

pub fn compiled(knowledge: &KnowledgeBase) -> Document {
    let json = knowledge.emit(Notation::Json).unwrap();
    Document::new(Language::Compiled, "program.json", &json)
}

#[track_caller]
fn error_id<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    ids(result.unwrap_err().diagnostics()).join(" ")
}

#[test]
fn an_earlier_rule_meets_a_later_wording() {
    let mut knowledge = knowing(PAYABLE);
    knowledge.add(ace(APPROVAL)).unwrap();
    assert_eq!(ask(&knowledge, "Which reports are payable?"), "Report1");
    assert!(knowledge.fires(&knowing(PAYABLE).rules()[0]).unwrap());
}

#[test]
fn what_was_retracted_stays_retracted_when_its_text_is_read_again() {
    let more = "Every approved report is final. Report2 is an approved report. Report3 is an approved report.";
    let mut knowledge = knowing(&format!("{PAYABLE} {more}"));
    let retracted = "Every approved report is final. Report2 is an approved report.";
    let report = knowledge.retract(ace(retracted)).unwrap();
    assert!(!ids(report.diagnostics()).contains(&"ace/w-not-stated"));
    let mut copy = KnowledgeBase::default();
    copy.add(compiled(&knowledge)).unwrap();
    for mut knowledge in [knowledge, copy] {
        knowledge.add(ace(APPROVAL)).unwrap();
        assert_eq!(
            ask(&knowledge, "Which reports are payable?"),
            "Report1; Report3"
        );
        assert_eq!(ask(&knowledge, "Which reports are final?"), "");
    }
}

#[test]
fn a_rule_that_is_gone_no_longer_settles_a_word() {
    const RULE: &str = "A report is approved if Tom signs it.";
    let mut knowledge = knowing(&format!("{PAYABLE} {APPROVAL}"));
    let block = knowledge.add(ace(RULE)).unwrap().blocks()[0];
    assert_eq!(ask(&knowledge, "Which reports are payable?"), "");
    for change in [
        Change::new().retract(ace(RULE)),
        Change::new().remove_block(block),
    ] {
        let mut knowledge = knowledge.clone();
        knowledge.change(change).unwrap();
        assert_eq!(ask(&knowledge, "Which reports are payable?"), "Report1");
    }
}

#[test]
fn a_text_that_is_read_again_repeats_no_warning() {
    let mut knowledge = KnowledgeBase::default();
    let text = format!("{PAYABLE} A flat that has 2 bedrooms is small.");
    let first = knowledge.add(ace(&text)).unwrap();
    assert!(doubts(first.diagnostics()).contains(&"ace/w-chosen-meaning"));
    let second = knowledge.add(Document::ace("facts.ace", APPROVAL)).unwrap();
    assert!(!doubts(second.diagnostics()).contains(&"ace/w-chosen-meaning"));
    assert_eq!(ask(&knowledge, "Is Report1 payable?"), "yes");
}

#[test]
fn only_a_compiled_policy_takes_the_new_format() {
    let json = |text| knowing(text).emit(Notation::Json).unwrap();
    let plain = json(APPROVAL);
    assert!(
        plain.contains("\"version\":1") && !plain.contains("polic\"") && !plain.contains("passage")
    );
    assert!(json(PAYABLE).contains("\"version\":2"));
    let mut knowledge = KnowledgeBase::default();
    knowledge
        .change(adding(APPROVAL).add_document(compiled(&knowing(PAYABLE))))
        .unwrap();
    assert_eq!(
        ask(&knowledge, "Which approved reports are payable?"),
        "Report1"
    );
}

#[test]
fn a_heading_is_refused_beside_what_was_read_without_one() {
    let mixed = "ace/mixed-headings";
    for earlier in [APPROVAL, "Every report is a document."] {
        assert_eq!(error_id(knowing(earlier).add(ace(PAYABLE))), mixed);
        assert_eq!(
            error_id(knowing(PAYABLE).add(compiled(&knowing(earlier)))),
            mixed
        );
    }
    let drs = Reader::default().read(&ace(APPROVAL)).unwrap().drs();
    assert_eq!(
        error_id(knowing(PAYABLE).add(Document::new(Language::Drs, "a.drs", &drs))),
        mixed
    );
}

#[test]
fn a_heading_stands_first_and_is_no_strict_ace() {
    let late = "Ann is a clerk.\nPolicy: Staff\nEvery clerk waits.";
    for mut knowledge in [KnowledgeBase::default(), knowing(PAYABLE)] {
        let error = knowledge.add(ace(late)).unwrap_err().to_string();
        assert!(
            error.contains(":2:1") && error.contains("must be the first line"),
            "{error}"
        );
    }
    let strict = || Options::new().strict(true);
    let added = KnowledgeBase::new(strict()).add(ace(PAYABLE)).unwrap_err();
    for error in [
        added,
        Reader::new(strict()).read(&ace(PAYABLE)).unwrap_err(),
    ] {
        assert_eq!(ids(error.diagnostics()), ["ace/extension"]);
        assert!(error.to_string().contains("the heading `Policy:`"));
    }
}

#[test]
fn a_sentence_that_only_a_policy_reads_is_told_so_first() {
    let help = |text| {
        let error = KnowledgeBase::default().add(ace(text)).unwrap_err();
        error.diagnostics()[0].help().unwrap_or_default().to_owned()
    };
    assert!(
        help("A purchase order is large if its amount exceeds $5,000.")
            .starts_with("a policy may say this")
    );
    assert!(!help("Every the of clerk.").contains("policy"));
}

#[test]
fn each_library_works_beside_a_policy() {
    let with = |name, text: &str| {
        let documents = library(name).unwrap().into_iter();
        let mut knowledge = KnowledgeBase::default();
        let report = knowledge.change(documents.fold(adding(text), Change::add_document));
        let report = report.unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(doubts(report.diagnostics()), [""; 0], "{name}");
        knowledge
    };
    let family = "Ann is a mother of Bob. Bob is a father of Cy. Di is a daughter of Ann. Ed is a son of Di.";
    let [plain, policy] =
        ["", "Policy: Family\n"].map(|it| with("kinship", &format!("{it}{family}")));
    assert_eq!(plain.conclusions().unwrap(), policy.conclusions().unwrap());

    let parts = with(
        "parts",
        "Policy: Parts\nBolt1 is a part of Car1. Car1 is located in Depot1. Depot1 borders Park1.",
    );
    assert_eq!(ask(&parts, "What is located in Depot1?"), "Bolt1; Car1");
    assert_eq!(ask(&parts, "What does Park1 border?"), "Depot1");

    let roles = with(
        "roles",
        "Policy: Roles\nAnn is a member of Staff. Staff holds Admin. Admin grants Read. Admin grants Write. Admin denies Write.",
    );
    assert_eq!(ask(&roles, "Which permissions does Ann have?"), "Read");
    assert_eq!(ask(&roles, "What is a role?"), "Admin");
    assert_eq!(ask(&roles, "What is a permission?"), "Read; Write");
}

#[test]
fn a_template_alone_lets_a_rule_be_read() {
    const LARGE: &str = "Policy: Claims\n\nA claim over $500 is large.";
    const TEMPLATE: &str = "{{id}} is a claim. The amount of {{id}} is {{amount}} USD.";
    let mut knowledge = KnowledgeBase::default();
    assert_eq!(error_id(knowledge.add(ace(LARGE))), "ace/no-meaning");
    knowledge
        .change(adding(LARGE).add_template("claims", TEMPLATE))
        .unwrap();
    knowledge
        .add(ace("Claim1 is a claim. The amount of Claim1 is $600."))
        .unwrap();
    assert_eq!(ask(&knowledge, "Which claims are large?"), "Claim1");
    assert!(Reader::default().read_together(&[ace(LARGE)], &[TEMPLATE])[0].is_ok());
}

#[test]
fn the_facts_of_a_request_meet_the_rules_in_their_own_wording() {
    let knowledge = knowing(PAYABLE);
    let facts = "{{report}} is a report. {{who}} approves {{report}}.";
    let payable = knowledge
        .prepare_given("Is {{report}} payable?", facts)
        .unwrap();
    assert_eq!(payable.verdict(&["R1", "Mia"]).unwrap(), Verdict::Yes);
    assert_eq!(payable.verdict(&["R1", ""]).unwrap(), Verdict::NotProvable);
}

#[test]
fn a_question_that_starts_with_why_gets_reasons() {
    let mut knowledge = knowing(&format!("{PAYABLE} {APPROVAL}"));
    let has_reasons = |question| !knowledge.ask(question).unwrap().reasons().is_empty();
    assert!(has_reasons("Why is Report1 payable?") && !has_reasons("Is Report1 payable?"));
    let prepared = knowledge.prepare("Why is {{report}} payable?").unwrap();
    assert!(!prepared.answer(&["Report1"]).unwrap().reasons().is_empty());
    let report = knowledge
        .add(ace("Is Report1 payable? Why is Report2 payable?"))
        .unwrap();
    let questions = knowledge.questions(report.blocks()[0]);
    let has_reasons = |it| !knowledge.answer(it).unwrap().reasons().is_empty();
    assert_eq!(
        Vec::from_iter(questions.iter().map(has_reasons)),
        [false, true]
    );
}

#[test]
fn a_cell_is_a_time_of_day_only_in_a_policy() {
    const ROWS: &str = "id,start\nS1,22:00\nS2,9:00\nS3,9:30 PM\nS4,21:00:01\n";
    const LATE: &str = "Policy: Shifts\n\nA shift is late if its start time is after 21:00.";
    for cell in ["{{start}}", "\"{{start}}\""] {
        let template = format!("{{{{id}}}} is a shift. The start time of {{{{id}}}} is {cell}.");
        let mut knowledge = KnowledgeBase::default();
        let report = knowledge
            .change(adding(LATE).add_table(table(ROWS, &template)))
            .unwrap();
        assert_eq!(doubts(report.diagnostics()), [""; 0]);
        assert_eq!(ask(&knowledge, "Which shifts are late?"), "S1; S3; S4");
        assert_eq!(ask(&knowledge, "Is the start time of S2 9:00?"), "yes");
        let at = knowledge
            .prepare("Is the start time of S1 {{time}}?")
            .unwrap();
        assert_eq!(at.verdict(&["22:00"]).unwrap(), Verdict::Yes);
    }
    let mut plain = KnowledgeBase::default();
    plain
        .change(Change::new().add_table(table(ROWS, "The start of {{id}} is {{start}}.")))
        .unwrap();
    assert_eq!(ask(&plain, "Is the start of S1 `22:00`?"), "yes");
}

#[test]
fn a_policy_is_written_out_under_one_heading() {
    let mut knowledge = KnowledgeBase::default();
    knowledge
        .change(adding(APPROVAL).add_document(ace(PAYABLE)))
        .unwrap();
    let written = knowledge.emit(Notation::Ace).unwrap();
    assert_eq!(
        written,
        format!("Policy: Reports\n\n{APPROVAL}\n\nEvery approved report is payable.\n")
    );
}

#[test]
fn an_outline_has_terms_and_antecedents() {
    let text = "Policy: Orders\n\nA purchase order is large if its amount exceeds $5,000 and Ann signs it.\n\
                If a clerk approves a purchase order then the order is valid.";
    let outline = Reader::default().outline(&ace(text));
    assert_eq!(doubts(&outline.diagnostics), [""; 0]);
    let word = |after: &str| {
        let start = text.find(after).unwrap() + after.len();
        outline
            .words
            .iter()
            .find(|it| it.range.start == start)
            .unwrap()
    };
    for part in [word("\nA "), word("\nA purchase ")] {
        assert_eq!(
            (part.kind, part.lemma.as_deref()),
            (WordKind::Noun, Some("purchase-order"))
        );
    }
    let kinds = ["order is ", "exceeds ", "000 and ", "Ann ", "large "].map(|it| word(it).kind);
    use WordKind::{FunctionWord, Modifier, Name, Number, Verb};
    assert_eq!(kinds, [Modifier, Number, Name, Verb, FunctionWord]);
    for (anaphor, antecedent) in [
        ("large if ", "\nA purchase "),
        ("signs ", "\nA purchase "),
        ("then the ", "approves a purchase "),
    ] {
        assert_eq!(
            word(anaphor).antecedent.as_ref(),
            Some(&word(antecedent).range),
            "{anaphor}"
        );
    }
    assert!(
        outline
            .reader
            .look_ahead("Every ")
            .words
            .contains(&"purchase order".to_owned())
    );
}

#[cfg(feature = "store")]
mod stored {
    use super::*;
    use crate::store::{add, loaded, new_store, released_store};

    fn version(folder: &tempfile::TempDir) -> u8 {
        std::fs::read(folder.path().join("kb.db")).unwrap()[63]
    }

    #[test]
    fn a_released_store_has_a_newer_format_while_it_holds_a_policy() {
        let (folder, store) = released_store();
        let plain = add(&store, APPROVAL).blocks()[0];
        assert_eq!(
            error_id(store.change(adding(PAYABLE))),
            "ace/mixed-headings"
        );
        assert_eq!(version(&folder), 1);
        let report = store
            .change(
                adding(PAYABLE)
                    .add_document(ace(APPROVAL))
                    .remove_block(plain),
            )
            .unwrap();
        assert_eq!(
            ask(&loaded(&store), "Which approved reports are payable?"),
            "Report1"
        );
        assert_eq!(version(&folder), 2);
        let blocks = report.blocks().iter().copied();
        store
            .change(blocks.fold(Change::new(), Change::remove_block))
            .unwrap();
        assert_eq!(version(&folder), 1);
    }

    #[test]
    fn stored_rules_meet_later_rows_and_keep_their_retractions() {
        let (_folder, store) = new_store();
        add(
            &store,
            &format!("{PAYABLE} Report2 is an approved report. Report3 is an approved report."),
        );
        store
            .change(Change::new().retract(ace("Report2 is an approved report.")))
            .unwrap();
        let mut copy = KnowledgeBase::default();
        copy.add(compiled(&loaded(&store))).unwrap();
        let rows = || {
            Change::new().add_table(table(
                "id,by\nReport1,Mia\n",
                "{{id}} is a report. {{by}} approves {{id}}.",
            ))
        };
        let mut unsaved = loaded(&store);
        unsaved.change(rows()).unwrap();
        copy.change(rows()).unwrap();
        store.change(rows()).unwrap();
        for knowledge in [loaded(&store), unsaved, copy] {
            assert_eq!(
                ask(&knowledge, "Which reports are payable?"),
                "Report1; Report3"
            );
        }
    }

    #[test]
    fn the_rules_of_a_stored_template_meet_a_later_wording() {
        let (_folder, store) = new_store();
        let rows = table("who\nAnn\n", "{{who}} sees every approved report.");
        store
            .change(adding("Policy: Reports").add_table(rows))
            .unwrap();
        add(&store, APPROVAL);
        assert_eq!(ask(&loaded(&store), "What does Ann see?"), "Report1");
    }
}
