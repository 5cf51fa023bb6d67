//! Holds acec to what a reader makes of English: to an evaluator of DRSs that shares no code with
//! lowering, and to laws that need no evaluator at all.

mod agreement;
mod calendar;
mod evaluator;
mod laws;
mod order;
mod owners;
mod policies;
mod statutes;

use std::collections::BTreeSet;

use acec_reasoner::{Document, KnowledgeBase, Options};

/// The rows of an answer, with each cell as it prints.
type Rows = BTreeSet<Vec<String>>;

fn knowing(sentences: &[String]) -> KnowledgeBase {
    let options = Options::new().today(&calendar::TODAY.to_string()).unwrap();
    let (mut knowledge, text) = (KnowledgeBase::new(options), sentences.join("\n"));
    let added = knowledge.add(Document::ace("policy.ace", &text));
    added.unwrap_or_else(|error| panic!("{error}\n{text}"));
    knowledge
}

fn rows(knowledge: &KnowledgeBase, question: &str) -> Rows {
    let answer = knowledge.ask(question).unwrap();
    let row = |row: &Vec<Option<String>>| row.iter().map(|it| it.clone().unwrap()).collect();
    answer.values().unwrap().iter().map(row).collect()
}

fn answers(sentences: &[String], questions: &[String]) -> Vec<Rows> {
    let knowledge = knowing(sentences);
    questions.iter().map(|it| rows(&knowledge, it)).collect()
}
