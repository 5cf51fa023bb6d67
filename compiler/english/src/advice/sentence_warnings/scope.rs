//! Negations and modals that cover less than they seem to.

use acec_stdlib::messages;

use super::SentenceCheck;
use crate::syntax::{
    Connective, Core, Determiner, NounForm, NounPhrase, SentenceForm, Sentences, Series, VerbPhrase,
};
use crate::token::Keyword;

impl SentenceCheck<'_, '_> {
    /// "It is not provable that A and B" leaves B outside.
    pub(super) fn frame_scope(&mut self, sentences: &Sentences) {
        for pair in sentences.windows(2) {
            let ((_, first), (joint, next)) = (&pair[0], &pair[1]);
            let SentenceForm::Framed { wrappers, body } = &first.form else {
                continue;
            };
            let is_plain = matches!(
                next.form,
                SentenceForm::Simple { .. } | SentenceForm::Formula { .. }
            );
            // An author who has written "and that" knows the rule.
            if wrappers.is_empty() || body.len() > 1 || !is_plain || *joint > Connective::Or {
                continue;
            }
            let frame = self.text(first.tokens.start..body[0].1.tokens.start);
            let message = format!(
                "`{frame}` does not cover `{}`",
                self.text(next.tokens.clone())
            );
            let at = next.tokens.start;
            let mut rewrites = vec![self.with(at..at, "that")];
            // A comma says the same as before, unless it regroups an "or".
            let is_uniform = sentences[1..].iter().all(|(it, _)| it == joint);
            if is_uniform {
                rewrites.push(self.with(at - 1..at - 1, ","));
            }
            let help =
                "a repeated `that` takes the next sentence in, and a comma shows that it stays out";
            self.report(
                messages::SCOPE,
                next.tokens.clone(),
                message,
                help,
                rewrites,
            );
        }
    }

    /// "No guest must enter" only says that none is obliged to.
    pub(super) fn denied_duty(&mut self, subject: &NounPhrase, predicate: &VerbPhrase) {
        let at = predicate.tokens.start;
        if matches!(subject.form, NounForm::Common(Determiner::No, _))
            && self.keyword(at) == Some(Keyword::Must)
        {
            let message = "`no … must` says that none has to, and forbids nothing".into();
            let help = "`no … may` forbids, and `does not have to` exempts";
            self.report(
                messages::SCOPE,
                subject.tokens.start..at + 1,
                message,
                help,
                vec![self.with(at..at + 1, "may")],
            );
        }
    }

    /// "All users must sign and pay" says that they do pay.
    pub(super) fn auxiliary_scope(&mut self, predicates: &Series<VerbPhrase>) {
        for pair in predicates.windows(2) {
            let ((_, first), (joint, next)) = (&pair[0], &pair[1]);
            let (Core::Verb { verb: governed, .. }, Core::Verb { verb, .. }) =
                (&first.core, &next.core)
            else {
                continue;
            };
            let is_bare = next.wrappers.is_empty()
                && verb.token == next.tokens.start
                && verb.entry.kind.functor().ends_with("infpl");
            if first.wrappers.is_empty()
                || !is_bare
                || *joint > Connective::Or
                || !first.before.is_empty()
            {
                continue;
            }
            let auxiliary = self.text(first.tokens.start..governed.token);
            let message = format!(
                "`{auxiliary}` does not cover `{}`",
                self.text(next.tokens.clone())
            );
            let at = next.tokens.start;
            let is_negated = (first.tokens.start..governed.token)
                .any(|it| self.keyword(it) == Some(Keyword::Not));
            let rewrite = match is_negated {
                true => self.with(at - 1..at, format!("and {auxiliary}")),
                false => self.with(at..at, auxiliary),
            };
            self.report(
                messages::SCOPE,
                next.tokens.clone(),
                message,
                "each verb needs its own auxiliary",
                vec![rewrite],
            );
        }
    }
}
