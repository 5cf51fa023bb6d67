//! A question that ends in a date is asked of that day, unless the policy dates its verb.

use acec_drs::Term;
use acec_stdlib::time::AS_OF;

use super::time::{Timer, preposition, spots, within};
use super::{Context, Interpretation};
use crate::policy::calendar::{Dated, Days};
use crate::policy::glossary::Uses;
use crate::policy::meaning::{Said, WHOLE, Word};
use crate::policy::occasions::Occasion;

pub(super) fn on_its_day(dated: &Dated, context: Context) -> Interpretation {
    let mut read = within(&dated.sentence, &dated.days, context);
    let is_the_verbs = read.meaning.as_mut().map_or(true, |meaning| {
        let timer = Timer {
            spots: spots(meaning),
            meaning,
            glossary: context.glossary,
            words: context.words,
            is_surveying: context.is_surveying,
            warnings: &mut Vec::new(),
            is_dependent: true,
        };
        timer
            .statements(false)
            .iter()
            .any(|it| timer.takes_a_day(&it.1))
    });
    if let Some(whole) = dated.as_the_verbs.as_ref().filter(|_| is_the_verbs) {
        read = within(whole, &Days::default(), context);
    } else if let (Ok(meaning), Some(day)) = (&mut read.meaning, &dated.days.first) {
        let mut said = Said::new(Word::Placed(AS_OF.into()), vec![Term::Today], 0);
        said.modifiers.push(preposition(AS_OF, day.clone()));
        meaning.say(WHOLE, said);
    }
    read.is_dependent = true;
    read
}

impl Timer<'_> {
    /// Whether "on" and a date would say when this statement's event happens.
    fn takes_a_day(&self, said: &Said) -> bool {
        let uses = self.uses(said);
        let has_on = |it: &&Uses| {
            it.given
                .iter()
                .any(|it| it.has("on") && it.modal == said.modal)
        };
        let recurs = self.occasions(said).iter().any(|it| *it != Occasion::Day);
        if uses.iter().any(has_on) && !recurs {
            return true;
        }
        if said.modal.is_some() || uses.iter().any(|it| it.is_dated() || it.is_concluded()) {
            return false;
        }
        match &said.word {
            Word::Verb(_) => true,
            Word::Adjective(_) => said.verb.is_some(),
            // "How many shifts does Ann have on that day?"
            Word::Owned(noun) => {
                let kinds = std::slice::from_ref(noun);
                let is_several = self.glossary.owned(noun).is_relation;
                is_several
                    && self
                        .glossary
                        .attributes(kinds)
                        .iter()
                        .any(|it| &***it == "date")
                    || self
                        .glossary
                        .is_said_of(&Word::Placed("on".into()), 0, kinds)
            }
            Word::Noun(_) | Word::Placed(_) => false,
        }
    }
}
