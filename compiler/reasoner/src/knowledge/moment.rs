//! Questions about another day or instant.

use super::KnowledgeBase;
use crate::diagnostics::Error;
use crate::reasoning::Question;

impl KnowledgeBase {
    /// The same knowledge with another "Today" and "Now": a date such as `2031-03-10`, or an instant
    /// such as `2031-03-10T09:00:00Z`. It shares all that does not depend on them.
    ///
    /// ```
    /// use acec_reasoner::{Document, KnowledgeBase};
    ///
    /// let mut kb = KnowledgeBase::default();
    /// let text = "Policy: Fees\nFrom 2030-01-01, the fee is $5. From 2031-01-01, the fee is $6.";
    /// kb.add(Document::ace("fees", text))?;
    /// let answer = kb.at("2030-07-01")?.ask("What is the fee?")?;
    /// assert_eq!(answer.sentences(), ["The fee is $5."]);
    /// # Ok::<(), acec_reasoner::Error>(())
    /// ```
    pub fn at(&self, moment: &str) -> Result<Self, Error> {
        let mut then = self.clone();
        then.options = then.options.moment(moment)?;
        then.theory.set_moment(&then.options)?;
        Ok(then)
    }

    /// The knowledge on the day and for the periods that a question names, unless this is it.
    pub(crate) fn at_the_time_of(&self, question: &Question) -> Result<Option<Self>, Error> {
        let day = question.day().filter(|it| Some(*it) != self.options.today);
        let then = day.map(|it| self.at(&it.to_string())).transpose()?;
        let Some(theory) = then.as_ref().unwrap_or(self).theory.guarded_for(question)? else {
            return Ok(then);
        };
        let mut then = then.unwrap_or_else(|| self.clone());
        then.theory = theory;
        Ok(Some(then))
    }
}
