//! An interview as a test case.

use acec_reasoner::interview::Interview;
use acec_reasoner::{Document, Error, KnowledgeBase};

use super::expected::written_answer;

/// A test file with the replies of an interview, and the answer that they give as facts.
/// `knowledge` is what the interview started from.
pub fn case_of_interview(
    interview: &Interview,
    knowledge: &KnowledgeBase,
    has_data: bool,
) -> Result<String, Error> {
    let (question, facts) = (interview.question().trim(), interview.facts());
    let mut knowledge = knowledge.clone();
    knowledge.add(Document::ace("answers", &facts))?;
    let answer = written_answer(&knowledge.ask(question)?);
    let data = if has_data { "Given: the data\n" } else { "" };
    let name = question.trim_end_matches('?');
    Ok(format!("Case: {name}\n{data}{facts}{question} {answer}\n"))
}
