//! Single rows of an answer, given in an author's words.

use acec_engine::Value;

use crate::answer::Question;
use crate::error::Error;
use crate::knowledge::KnowledgeBase;
use crate::reason::Reason;

/// A value as [`Answer::values`](crate::Answer::values) would spell it: `$1,250.50` is
/// `1250.5 USD`. `None` if the text is no value.
pub fn spelling(knowledge: &KnowledgeBase, text: &str) -> Option<String> {
    knowledge.theory.spelling(&value(knowledge, text)?)
}

/// Why a row answers a wh-question, or why it does not. There are no reasons for a row that has
/// the wrong width or an unnamed thing.
pub fn reasons_for_row(
    knowledge: &KnowledgeBase,
    question: &Question,
    row: &[Option<String>],
) -> Result<Vec<Reason>, Error> {
    let values = row.iter().map(|cell| {
        let text = cell.as_deref()?;
        value(knowledge, text).or(Some(Value::Symbol(text.into())))
    });
    let values: Option<Vec<Value>> = values.collect();
    let Some(inner) = values.and_then(|values| question.inner.about(values)) else {
        return Ok(Vec::new());
    };
    let question = Question {
        inner,
        ..question.clone()
    };
    Ok(knowledge.answer_with_reasons(&question)?.reasons().to_vec())
}

fn value(knowledge: &KnowledgeBase, text: &str) -> Option<Value> {
    let (sentence, options) = (
        format!("0 is a n:holder of {text}."),
        knowledge.reader.options.english,
    );
    let (text, _) = knowledge.read_aside("<value>", &sentence, options).ok()?;
    knowledge.theory.stated_object(&text)
}
