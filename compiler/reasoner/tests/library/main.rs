//! The library, used as its callers use it.

mod changes;
mod conditions;
mod decisions;
mod declared_columns;
mod duties;
mod inspecting;
mod interview;
mod libraries;
mod long_runs;
mod long_tables;
mod meaning;
mod misreadings;
mod near_meanings;
mod order;
mod own_words;
#[cfg(feature = "parquet")]
mod parquet;
mod policies;
mod policy_checks;
mod policy_order;
mod prepared;
mod printed;
mod ranks;
mod reasons;
mod records;
mod rule_tables;
mod schema;
mod scopes;
mod slips;
mod stopping;
#[cfg(feature = "store")]
mod store;
#[cfg(feature = "store")]
mod store_damage;
#[cfg(feature = "store")]
mod store_packs;
mod summaries;
mod tables;
mod text_tests;
mod time;
mod totals;
mod unknowns;
mod values;
#[cfg(feature = "wikidata")]
mod wikidata;
mod wordings;
mod work;
#[cfg(feature = "xlsx")]
mod workbooks;

use acec_reasoner::{Class, Diagnostic, Document, KnowledgeBase};

fn ace(text: &str) -> Document {
    Document::ace("policy.ace", text)
}

fn knowing(text: &str) -> KnowledgeBase {
    let mut knowledge = KnowledgeBase::default();
    knowledge.add(ace(text)).unwrap();
    knowledge
}

/// An answer in short: the verdict, the count, or the rows of values.
#[track_caller]
fn ask(knowledge: &KnowledgeBase, question: &str) -> String {
    let answer = knowledge
        .ask(question)
        .unwrap_or_else(|error| panic!("{question} {error}"));
    let row = |row: &Vec<Option<String>>| {
        let cells = row.iter().map(|cell| cell.as_deref().unwrap_or("_"));
        cells.collect::<Vec<_>>().join(" ")
    };
    match (answer.verdict(), answer.count()) {
        (Some(verdict), _) => verdict.to_string(),
        (_, Some(count)) => count.to_string(),
        _ => answer
            .values()
            .unwrap()
            .iter()
            .map(row)
            .collect::<Vec<_>>()
            .join("; "),
    }
}

/// The outline of the reasons for an answer.
fn explained(knowledge: &KnowledgeBase, question: &str) -> String {
    let (answer, mut out) = (knowledge.why(question).unwrap(), String::new());
    (answer.reasons().iter()).for_each(|it| reasons::outline(it, 0, &mut out));
    out
}

fn ids(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(Diagnostic::id).collect()
}

/// Everything that the diagnostics say, their labels included.
fn said(diagnostics: &[Diagnostic]) -> String {
    let labels = diagnostics
        .iter()
        .flat_map(Diagnostic::labels)
        .map(|(_, label)| label);
    diagnostics
        .iter()
        .map(Diagnostic::message)
        .chain(labels)
        .collect::<Vec<_>>()
        .join("\n")
}

fn doubts(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.class() != Class::Note)
        .map(Diagnostic::id)
        .collect()
}

fn fixture(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}
