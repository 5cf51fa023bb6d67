//! "No penalty is payable", where the policy gives penalties as amounts.

use super::time::spots;
use super::{Done, Interpreter, fault, spoken};
use crate::policy::meaning::{Item, Sort, Word};

impl Interpreter<'_> {
    /// Refuses a denial that would leave the amount standing.
    pub(super) fn refuse_idle_waiver(&self) -> Done {
        let meaning = &self.meaning;
        for spot in spots(meaning)
            .iter()
            .filter(|it| it.is_denied && it.condition.is_some())
        {
            let Item::Said(said) = &meaning[spot.scope].items[spot.index] else {
                continue;
            };
            let is_owed = matches!(&said.word, Word::Adjective(it) if matches!(&**it, "payable" | "due" | "chargeable" | "charged" | "owed"));
            let thing = said.arguments[0].as_referent().filter(|_| is_owed);
            let Some(noun) = thing.and_then(|it| meaning[it].kinds.first()) else {
                continue;
            };
            let (glossary, uses) = (self.glossary(), self.glossary().uses(&said.word));
            let is_amount = glossary.owned(noun).given.iter().any(|it| it.is_by_rule)
                && glossary
                    .owned(noun)
                    .sorts
                    .iter()
                    .any(|it| *it != Sort::Thing);
            if is_amount && !uses.is_given() && !uses.is_tested && !self.is_surveying() {
                let [noun, word] = [noun, said.word.lemma()].map(|it| spoken(it));
                return fault(
                    said.token,
                    format!(
                        "nothing makes the {noun} {word}, so this would leave its amount as it is"
                    ),
                    format!(
                        "say of its owner that it `has no {noun}`, or that its {noun} `is nil`"
                    ),
                );
            }
        }
        Ok(())
    }
}
