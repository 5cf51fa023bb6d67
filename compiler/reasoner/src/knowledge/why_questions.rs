//! "Why is R1 not ready?" asks what stands in the way, and not whether anything does.

use super::KnowledgeBase;
use super::asking::{asks_why, only};
use crate::answers::{Answer, Remark, Verdict};
use crate::diagnostics::Error;
use crate::reasoning::Question;

/// A "not" after one of these words is not that of the question itself.
const OPENERS: [&str; 10] = [
    "that", "who", "which", "whose", "if", "when", "and", "or", "but", "unless",
];

/// The words of a question without its own "not", if it has one.
fn affirmed(question: &str) -> Option<String> {
    let mut words = Vec::from_iter(question.split_whitespace());
    let mut own = words
        .iter()
        .take_while(|it| !OPENERS.contains(it))
        .enumerate();
    let (index, plain) = own.find_map(|(index, word)| {
        let stem = word
            .strip_suffix("n't")
            .or_else(|| word.strip_suffix("n’t"));
        let plain = match (*word, stem) {
            ("not", _) => "",
            ("no", _) if words.get(index + 2) != Some(&"than") => "any",
            ("cannot", _) | (_, Some("ca")) => "can",
            (_, Some("wo")) => "will",
            (_, stem) => stem?,
        };
        Some((index, plain))
    })?;
    words[index] = plain;
    Some(words.join(" "))
}

impl KnowledgeBase {
    /// Gives a question with "why" and "not" the sentences and reasons of the same question without
    /// "not". Its verdict stays its own, but is not what the asker wants to hear first.
    pub(super) fn explain_negation(
        &self,
        question: &Question,
        mut answer: Answer,
    ) -> Result<Answer, Error> {
        let is_decided = |it: &Answer| {
            matches!(
                it.verdict,
                Some(Verdict::Yes | Verdict::No | Verdict::NotProvable)
            )
        };
        let words = (is_decided(&answer) && asks_why(question)).then(|| affirmed(question.text()));
        let read = |it: String| self.read_questions(&it).and_then(only).ok();
        if let Some(opposite) = words.flatten().and_then(read) {
            let opposite = self.reply(&opposite, true)?;
            if opposite.verdict.is_some() {
                answer.hides_verdict = is_decided(&opposite);
                if answer.hides_verdict && answer.verdict != Some(Verdict::Yes) {
                    answer.sentences = opposite.sentences;
                }
                answer.why = opposite.why;
                // The grant that gave way would only repeat the prohibition.
                (answer.why).retain(|it| it.remark != Some(Remark::DefaultYields));
            }
        }
        Ok(answer)
    }
}
