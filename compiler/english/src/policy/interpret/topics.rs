//! What a rule or a question is about, where its words leave that unsaid.

use super::{Done, Interpreter, fault, spoken};
use crate::policy::meaning::{Item, Modifier, Said, WHOLE, Word};
use crate::policy::syntax::Joiner;
use acec_drs::{Comparison, QueryWord, Referent, Symbol, Term};

impl Interpreter<'_> {
    /// The thing that a rule is about, if no words lead from it to `thing`, which is only tested.
    pub(super) fn untied_topic(&self, thing: Referent) -> Option<Referent> {
        let topic = self
            .topic()
            .filter(|it| *it != thing && !self.meaning.is_question)?;
        let mut links = Vec::new();
        let mut is_claimed = false;
        self.meaning.visit(WHOLE, &mut |item| match item {
            Item::Said(said) => links.push(Vec::from_iter(
                said.arguments
                    .iter()
                    .chain(said.modifiers.iter().filter_map(Modifier::object))
                    .filter_map(|it| self.meaning.resolved(it).as_referent()),
            )),
            Item::Compare(it) if it.comparison == Comparison::Equal => links.push(Vec::from_iter(
                [&it.left, &it.right]
                    .into_iter()
                    .filter_map(Term::as_referent),
            )),
            Item::Rule { conclusion, .. } if self.is_claim(*conclusion) => {
                is_claimed |= self.meaning[*conclusion]
                    .items
                    .iter()
                    .any(|it| matches!(it, Item::Said(_) | Item::Denied(_)))
                    && self.meaning.referents_in(*conclusion).contains(&thing)
            }
            _ => {}
        });
        let mut tied = vec![thing];
        while let Some(position) = links
            .iter()
            .position(|link| link.iter().any(|it| tied.contains(it)))
        {
            tied.extend(links.swap_remove(position));
        }
        (!is_claimed && !tied.contains(&topic)).then_some(topic)
    }

    /// "The member" is the one whose lump sum the rule is about.
    pub(super) fn tie(&mut self, thing: Referent, kind: &Symbol, topic: Referent) -> Done {
        let (glossary, token, description) = (
            self.glossary(),
            self.meaning[thing].token,
            self.meaning[thing].description,
        );
        let owned = Word::Owned(self.meaning[topic].kinds[0].clone());
        if !glossary.uses(&owned).is_given()
            || !glossary.is_said_of(&owned, 0, std::slice::from_ref(kind))
        {
            let [words, about] = [kind, owned.lemma()].map(|it| spoken(it));
            return fault(
                token,
                format!("nothing says which {words} goes with the {about}"),
                format!(
                    "say how they are linked, as in `the {words} of the {about}` or `the {words} who …`"
                ),
            );
        }
        let topic = self.refer_to(topic, description);
        self.meaning.say(
            description,
            Said::new(owned, vec![topic, Term::Referent(thing)], token),
        );
        Ok(())
    }

    /// "Who is not eligible?" asks among the kinds of things that the policy calls eligible.
    pub(super) fn narrow_negative_question(&mut self) {
        let is_negative = |item: &Item| match item {
            Item::Count { limits, .. } => limits
                .iter()
                .all(|it| matches!(it.0, Comparison::Less | Comparison::AtMost)),
            other => matches!(other, Item::Not(_) | Item::Unprovable(_) | Item::Denied(_)),
        };
        let [Item::Thing(asked), ref others @ ..] = self.meaning[WHOLE].items[..] else {
            return;
        };
        let description = self.meaning[asked].description;
        let Some(word) = self.meaning[asked].asked.filter(|_| {
            others.iter().all(is_negative) && self.meaning[description].items.is_empty()
        }) else {
            return;
        };
        let mut first = None;
        self.meaning.visit(WHOLE, &mut |item| {
            if let Item::Said(said) = item
                && said.bearers().next() == Some(&Term::Referent(asked))
            {
                first.get_or_insert(said);
            }
        });
        let Some(said) = first else {
            return;
        };
        let (kinds, token) = (
            self.glossary()
                .kinds_that_bear(&said.word, word == QueryWord::Who),
            said.token,
        );
        let is_one = |it: &mut Self, kind: &Symbol, side| {
            it.meaning.say(
                side,
                Said::new(Word::Noun(kind.clone()), vec![Term::Referent(asked)], token),
            );
            Ok(())
        };
        let joiner = if kinds.len() > 1 {
            Joiner::Or
        } else {
            Joiner::And
        };
        self.each(joiner, &kinds, description, is_one)
            .expect("a noun is always said");
    }
}
