//! A capital letter turns a noun or an adjective into the name of one thing.

use acec_engine::Value;
use acec_lower::logic::Word;
use acec_lower::schema::{Example, Holder, Node, Sort, Source};
use acec_stdlib::messages::NEAR_MISS;
use acec_stdlib::vocabulary::{Inflection, lemmas};

use super::judge::{Judge, Warning};
use super::near_misses::sentence;
use crate::reasoning::name_list::Occurrence;

impl Judge<'_> {
    /// A name that stands for a thing in `place`, and is spelt like a noun or an adjective.
    pub fn name_for_word(&self, place: Node, name: &Example) -> Option<Warning> {
        let Value::Symbol(written) = &name.value else {
            return None;
        };
        let (may_be_adjective, is_kind) = match self.view.holder(place) {
            Holder::Place(predicate, 0) => match predicate.word {
                Word::NounOf(_) => return None,
                Word::Noun(_) => (true, true),
                _ => (false, false),
            },
            Holder::Constant(other) if other.sort == Sort::Thing => (true, false),
            Holder::Constant(_) | Holder::Place(..) | Holder::Calculation => return None,
        };
        let (schema, lower) = (&self.inferred.schema, written.to_lowercase());
        let adjective = Word::Adjective {
            lemma: lower.as_str().into(),
            degree: acec_drs::Degree::Positive,
            places: 1,
            target: None,
        };
        let singulars = lower
            .ends_with('s')
            .then(|| lemmas(&lower, Inflection::Plural));
        let nouns = [lower.clone()]
            .into_iter()
            .chain(singulars.into_iter().flatten());
        let nouns = nouns.map(|it| Word::Noun(it.into()));
        let mut words = nouns.chain(may_be_adjective.then_some(adjective));
        let word = words.find(|it| schema.has_word(it));
        let as_value = || {
            let is_value = |it: &Occurrence| self.is_label(it);
            self.stated(&name.value)
                .find(is_value)
                .filter(|_| self.question.is_none())
        };
        let value = (word.is_none() && is_kind).then(as_value).flatten();
        if word.is_none() && value.is_none()
            || self.is_of_a_kind(&name.value)
            || self.is_stated_elsewhere(&name.value)
        {
            return None;
        }
        let said = format!("`{written}` is read as the name of one thing");
        let (words, label) = match (&word, value) {
            (Some(Word::Noun(noun)), _) => (
                (
                    format!("{said}, and not as the noun `{noun}`"),
                    format!("write `{noun}` in lower case, after a word such as `a` or `every`"),
                ),
                word.as_ref().and_then(|it| self.first_use(it)),
            ),
            (Some(word), _) => (
                (
                    format!("{said}, and not as the adjective `{lower}`"),
                    format!("write `is {lower}`"),
                ),
                self.first_use(word),
            ),
            (None, value) => (
                (
                    format!("{said} of this kind, but it is only the value of an attribute"),
                    format!(
                        "name the attribute, as in `whose status is {}`",
                        self.as_written(&name.value)
                    ),
                ),
                value.map(|it| it.source),
            ),
        };
        let label = label.map(|it| (it, "it is used here".to_owned()));
        Some(self.warning(NEAR_MISS, sentence(name.source), words, label))
    }

    /// A sentence that states, concludes or tests a word.
    fn first_use(&self, word: &Word) -> Option<Source> {
        self.theory.units().find_map(|unit| {
            let fact = unit.facts.iter().find(|it| it.predicate.word == *word);
            let rule = || unit.implications.iter().find(|it| it.uses(word));
            (fact.map(|it| it.source(unit.block))).or_else(|| Some(Source::Sentence(rule()?.site)))
        })
    }
}
