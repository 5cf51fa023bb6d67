//! Single rows of an answer, given in an author's words.

use acec_engine::Value;

use crate::answers::Reason;
use crate::diagnostics::Error;
use crate::knowledge::KnowledgeBase;
use crate::reasoning::Question;

impl KnowledgeBase {
    /// A value as [`Answer::values`](crate::Answer::values) would spell it: `$1,250.50` is
    /// `1250.5 USD`. `None` if the text is no value.
    pub fn spelling(&self, text: &str) -> Option<String> {
        self.theory.spelling(&self.read_value(text)?)
    }

    /// Why a row answers a wh-question, or why it does not. There are no reasons for a row that has
    /// the wrong width or an unnamed thing.
    pub fn reasons_for_row(
        &self,
        question: &Question,
        row: &[Option<String>],
    ) -> Result<Vec<Reason>, Error> {
        let values = row.iter().map(|cell| {
            let text = cell.as_deref()?;
            self.read_value(text).or(Some(Value::Symbol(text.into())))
        });
        let values: Option<Vec<Value>> = values.collect();
        match values.and_then(|values| question.about(values)) {
            Some(question) => Ok(self.answer_with_reasons(&question)?.why),
            None => Ok(Vec::new()),
        }
    }

    fn read_value(&self, text: &str) -> Option<Value> {
        let sentence = match self.vocabulary.glossary() {
            // A rare verb, since a policy's own use of a word may add to what it says.
            Some(_) => format!("Probe betokens {text}."),
            None => format!("0 is a n:holder of {text}."),
        };
        let (text, _) = self
            .read_aside("<value>", &sentence, self.options.english)
            .ok()?;
        self.theory.stated_object(&text)
    }
}
