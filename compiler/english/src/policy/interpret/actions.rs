//! Questions that ask for the verb.

use super::arguments::Role;
use super::{Done, Interpreter, Mood, Site, fault};
use crate::policy::meaning::{Item, Modifier, Purpose, Said, ScopeId, Word};
use crate::policy::syntax::{Joiner, Simple};
use acec_drs::{Comparison, Modal, Term};

impl Interpreter<'_> {
    /// "What may Ann do with Ledger?" has a side for each verb that the policy has under that modal.
    pub(super) fn asked_action(
        &mut self,
        subject: &Term,
        simple: &Simple,
        scope: ScopeId,
        mood: Mood,
    ) -> Done {
        self.meaning[scope]
            .items
            .retain(|it| !matches!(it, Item::Denied(_)));
        let action = self.argument(&simple.objects[0], &mut Site::new(scope), Role::Agent)?;
        let object = simple
            .objects
            .get(1)
            .map(|it| self.argument(it, &mut Site::new(scope), Role::Agent))
            .transpose()?;
        let mut forms = Vec::new();
        for (word, uses) in self
            .glossary()
            .words_under(mood.modal.unwrap_or(Modal::May))
        {
            let Word::Verb(verb) = word else { continue };
            let given = uses
                .given
                .iter()
                .filter(|it| it.modal == mood.modal && it.modifiers.len() <= 1);
            forms.extend(given.map(|it| (verb, it.arity, it.modifiers.first())));
            forms.extend(
                uses.is_denied(mood.modal)
                    .then_some((verb, 2, None))
                    .filter(|_| mood.is_denied),
            );
        }
        forms.retain(|(_, arity, preposition)| {
            object.is_none() || arity + usize::from(preposition.is_some()) == 2
        });
        forms.sort();
        forms.dedup();
        if forms.is_empty() {
            return fault(
                simple.token,
                "the policy says of no action that anybody may or must do it",
                "ask about one verb, as in `May Ann read Ledger?`",
            );
        }
        self.each(
            Joiner::Or,
            &forms,
            scope,
            |it, &(verb, arity, preposition), side| {
                let other = |it: &mut Self| {
                    object
                        .clone()
                        .unwrap_or_else(|| Term::Referent(it.meaning.introduce(side, simple.token)))
                };
                let mut said = Said::new(
                    Word::Verb(verb.clone()),
                    vec![subject.clone()],
                    simple.token,
                );
                said.arguments.extend((1..arity).map(|_| other(it)));
                said.modifiers
                    .extend(preposition.map(|word| Modifier::Preposition(word.clone(), other(it))));
                let inner = if mood.is_denied {
                    it.meaning.enter(side, Purpose::Test, Item::Denied)
                } else {
                    side
                };
                it.meaning.say(
                    inner,
                    Said {
                        modal: mood.modal,
                        ..said
                    },
                );
                it.meaning.compare(
                    side,
                    action.clone(),
                    Comparison::Equal,
                    Term::Named(verb.clone()),
                    simple.token,
                );
                Ok(())
            },
        )
    }
}
