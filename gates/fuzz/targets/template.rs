//! A template, a line `---`, and a table in CSV or JSON. If the template is a question, it is
//! prepared, and the table's lines are its arguments.

#![no_main]

use acec_fuzz::{check_answer, check_change, explained, options};
use acec_reasoner::data::Table;
use acec_reasoner::{Change, KnowledgeBase};

acec_fuzz::mutate_words!();

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (template, rows) = input.split_once("\n---\n").unwrap_or((input, ""));
    if template.ends_with('?') {
        let (facts, question) = template.rsplit_once('\n').unwrap_or(("", template));
        let knowledge = KnowledgeBase::new(options());
        let prepared = match facts {
            "" => knowledge.prepare(question),
            _ => knowledge.prepare_given(question, facts),
        };
        if let Some(prepared) = explained(prepared) {
            let arguments = rows.lines().cycle().take(prepared.parameters().len());
            check_answer(prepared.answer_with_reasons(&Vec::from_iter(arguments)));
        }
    } else if let Some(table) = explained(Table::decode("rows", rows.into(), template))
        && let Some(knowledge) = check_change(Change::new().add_table(table))
    {
        check_answer(knowledge.why("Who is what?"));
    }
});
