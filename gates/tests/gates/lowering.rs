//! Corners of lowering that no case of the corpus reaches: limits, proofs, wording and Datalog blocks.

mod expected;
mod forms;
mod labels;

use acec_english::{Lexicon, Options};
use acec_lower::{Expected, Linked, Names, Unit, link};
use acec_reasoner::{Change, Document, Error, KnowledgeBase, Language, Reason};

/// The unit of a text, which is a template if it has a cell.
#[track_caller]
fn lowered(text: &str, block: u32) -> Unit {
    let options = Options {
        template: text.contains("{{"),
        ..Options::default()
    };
    crate::laws::unit(text, &Lexicon::default(), options, block).expect(text)
}

#[track_caller]
fn linked_text(text: &str) -> Linked {
    link(
        &[&lowered(text, 1)],
        &Expected::default(),
        &Names::default(),
    )
    .unwrap()
}

fn with_datalog(text: &str, datalog: &str) -> Result<KnowledgeBase, Error> {
    let mut knowledge = KnowledgeBase::default();
    let change = Change::new()
        .add_document(Document::ace("a.ace", text))
        .add_document(Document::new(Language::Datalog, "b.dl", datalog));
    knowledge.change(change)?;
    Ok(knowledge)
}

#[track_caller]
fn knowing(text: &str) -> KnowledgeBase {
    with_datalog(text, "").unwrap()
}

#[track_caller]
fn says(knowledge: &KnowledgeBase, question: &str, sentences: &[&str]) {
    assert_eq!(knowledge.ask(question).unwrap().sentences(), sentences);
}

#[track_caller]
fn verdict(knowledge: &KnowledgeBase, question: &str) -> String {
    let answer = knowledge.ask(question).unwrap();
    answer.verdict().unwrap().to_string()
}

/// Each step of the proof, with the line that it cites.
#[track_caller]
fn proves(knowledge: &KnowledgeBase, question: &str, steps: &[&str]) {
    let answer = knowledge.why(question).unwrap();
    let mut open: Vec<&Reason> = answer.reasons().iter().rev().collect();
    let mut found = Vec::new();
    while let Some(step) = open.pop() {
        let line = step.place().map(|it| format!(" [{}]", it.line()));
        found.push(format!("{}{}", step.statement(), line.unwrap_or_default()));
        open.extend(step.because().iter().rev());
    }
    assert_eq!(found, steps);
}

/// The construct or id of the first error, and its message.
#[track_caller]
fn refusal(text: &str, datalog: &str) -> String {
    let error = with_datalog(text, datalog).unwrap_err();
    let first = &error.diagnostics()[0];
    let id = first.construct().unwrap_or(first.id());
    format!("{id} {}", first.message())
}

#[test]
fn only_an_element_of_a_list_is_looked_up_in_it() {
    let knowledge = knowing("Ann is an owner of [1, 2].");
    assert_eq!(verdict(&knowledge, "Is Ann an owner of [1, 2]?"), "yes");
    assert_eq!(
        verdict(&knowledge, "Is 1 an owner of [1, 2]?"),
        "not-provable"
    );
    assert_eq!(verdict(&knowledge, "Is 1 an element of [1, 2]?"), "yes");
}

#[test]
fn a_count_after_the_copula_is_still_a_count() {
    let knowledge = knowing("Ann and Tom are 2 managers.");
    for (question, wanted) in [
        ("Are Ann and Tom 2 managers?", "yes"),
        ("Are Ann and Tom at least 3 managers?", "not-provable"),
        ("Is Ann 2 managers?", "not-provable"),
    ] {
        assert_eq!(verdict(&knowledge, question), wanted, "{question}");
    }
}

#[test]
fn a_repeated_preposition_has_no_order_inside_a_negation() {
    let knowledge = knowing("Tom believes that Ann does not work in Paris in Summer.");
    for (places, wanted) in [
        ("Summer in Paris", "yes"),
        ("Summer in Rome", "not-provable"),
    ] {
        let question = format!("Does Tom believe that Ann does not work in {places}?");
        assert_eq!(verdict(&knowledge, &question), wanted);
    }
}

#[test]
fn what_an_equality_defines_is_computed_and_the_rest_ranges_over_things() {
    let knowledge = knowing("If X = [Y] then the box of Y is X. Ann waits.");
    says(
        &knowledge,
        "What is the box of Ann?",
        &["The box of Ann is [Ann]."],
    );
    assert!(refusal("If X = Y + 1 then X is large.", "").starts_with("rule/unsafe `Y`"));
}

#[test]
fn a_duty_may_bound_a_new_thing_by_a_known_value() {
    let knowledge = knowing(
        "If the limit of a pilot is L then the pilot must have a score that is at least L. \
         Tom is a pilot. The limit of Tom is 5.",
    );
    assert_eq!(verdict(&knowledge, "Must Tom have a score?"), "yes");
}

#[test]
fn a_witness_passes_through_an_equality_but_not_through_a_difference() {
    let endless = "If X is a clerk and L = [X] and Y is an element of L then Y knows a clerk.";
    assert!(refusal(endless, "").starts_with("rule/endless-generation"));
    let knowledge = knowing(
        "If X is a clerk and Y is a guest and X \\= Y then Y knows a clerk. Ann is a clerk. Bob is a guest.",
    );
    assert_eq!(verdict(&knowledge, "Does Bob know a clerk?"), "yes");
}

#[test]
fn a_constant_that_an_equality_gives_breaks_a_cycle() {
    let text = "Tom is a clerk. Every clerk who Sue does not provably like waits.";
    let rule = |equality| format!(".decl wait(x: symbol) like(x, y) :- {equality}, wait(y).");
    for equality in ["x = \"Ann\"", "\"Ann\" = x"] {
        let knowledge = with_datalog(text, &rule(equality)).unwrap();
        says(&knowledge, "Who likes who?", &["Ann likes Tom."]);
    }
    assert!(refusal(text, &rule("x = \"Sue\"")).starts_with("naf/unstratified"));
}

#[test]
fn rules_know_each_kind_of_value_that_only_a_datalog_block_has() {
    for (rule, facts, wanted) in [
        (
            "If X owns Y and X owns Z and Y \\= Z then X waits.",
            r#"own("Tom", @unnamed("a")). own("Tom", @unnamed("b")). own("Ann", 1). own("Ann", 2)."#,
            "Ann waits.",
        ),
        (
            "If X keeps L and 2 is an element of L then X waits.",
            r#"keep("Ann", @list(1, 2)). keep("Tom", @set(3))."#,
            "Ann waits.",
        ),
        (
            "Everything that is signed by at least 2 clerks waits. Ann is a clerk. Tom is a clerk.",
            r#"sign(@group("Ann", "Tom"), "Deed"). sign("Ann", "Form")."#,
            "Deed waits.",
        ),
    ] {
        says(
            &with_datalog(rule, facts).unwrap(),
            "What waits?",
            &[wanted],
        );
    }
}

#[test]
fn a_proof_goes_through_the_rules_of_a_datalog_block() {
    let rule = ".decl clerk(x: symbol)\nwait(x) :- clerk(x).";
    let knowledge = with_datalog("Ann is a clerk. Tom waits.", rule).unwrap();
    proves(
        &knowledge,
        "Does Ann wait?",
        &["Ann waits. [2]", "Ann is a clerk. [1]"],
    );
}

#[test]
fn a_denial_that_is_looked_up_in_place_is_cited() {
    proves(
        &knowing("No clerk owns a car.\nAnn is a clerk.\nHerbie is a car."),
        "Does Ann own Herbie?",
        &[
            "Ann does not own Herbie. [1]",
            "Herbie is a car. [3]",
            "Ann is a clerk. [2]",
        ],
    );
}

#[test]
fn an_absent_disjunction_is_one_step_of_a_proof() {
    let text = "Ann is a clerk.\n\
        If there is a clerk X and it is not provable that X waits or that X sleeps then X is busy.";
    proves(
        &knowing(text),
        "Is Ann busy?",
        &[
            "Ann is busy. [2]",
            "Ann is a clerk. [1]",
            "It is not provable that Ann waits or sleeps.",
        ],
    );
}

#[test]
fn an_answer_keeps_its_sizes_and_modals() {
    let knowledge = knowing(
        "Ann owns 2 cars. Tom buys 3 kg of rice. Sue owns at most 2 dogs. \
         Bob owns exactly 2 cats. Ann can enter Vault. Vault is a room.",
    );
    for (question, sentence) in [
        ("What does Ann own?", "Ann owns 2 cars."),
        ("What does Tom buy?", "Tom buys 3 kg of rice."),
        ("Does Sue own at most 3 dogs?", "Sue owns at most 3 dogs."),
        ("Does Bob own exactly 2 cats?", "Bob owns exactly 2 cats."),
        ("Who can enter a room?", "Ann can enter Vault."),
    ] {
        says(&knowledge, question, &[sentence]);
    }
}

#[test]
fn a_comparison_with_no_value_is_found_inside_a_count() {
    let text = "If a clerk owns at most 1 car whose price is more than 5 then the clerk waits. \
                Ann is a clerk. Ann owns Car1. Car1 is a car. The price of Car1 is 3 kg.";
    let report = KnowledgeBase::default()
        .add(Document::ace("a.ace", text))
        .unwrap();
    assert_eq!(
        Vec::from_iter(report.diagnostics().iter().map(|it| it.message())),
        ["`3 kg > 5` has no value where `The price of Car1 is 3 kg`"]
    );
}

#[test]
fn each_of_meets_its_limit_by_nesting_and_not_by_the_length_of_the_text() {
    let long = "Each of Ann and Bob and Sue waits.\n\n".repeat(3_500);
    assert_eq!(verdict(&knowing(&long), "Does Sue wait?"), "yes");
    let nested = "each of Ann and Bob and Sue believes that ".repeat(10);
    let refusal = refusal(&format!("It is true that {nested}Tom waits."), "");
    assert!(refusal.ends_with("nested uses of `each of`"), "{refusal}");
}

#[test]
fn a_deep_question_fits_a_small_stack() {
    let question = format!(
        "Is it true that {}Ann waits?",
        "it is not provable that ".repeat(60)
    );
    let ask = move || verdict(&knowing("Ann waits."), &question);
    let thread = std::thread::Builder::new().stack_size(384 << 10).spawn(ask);
    assert_eq!(thread.unwrap().join().unwrap(), "yes");
}
