//! Rules that ACE reads as facts about one thing.

use std::cell::OnceCell;

use acec_stdlib::{messages, vocabulary};
use rustc_hash::FxHashSet;

use super::{SentenceCheck, WholeText};
use crate::syntax::{
    Complement, Core, Determiner, NounForm, NounPhrase, Relative, SentenceForm, Sentences,
    Utterance, Wrapper,
};
use crate::token::{Keyword, Origin, Token};

/// Names that are spelt like a word that ACE lacks.
const NAMES_TOO: [&str; 2] = ["Will", "US"];

/// The sentences that a later one points back into.
pub(super) type Mentioned = OnceCell<FxHashSet<u32>>;

impl SentenceCheck<'_, '_> {
    /// Warns of "A manager is an employee.", which ACE reads as a fact about one manager.
    pub(super) fn generic_subject(&mut self, body: &Sentences, text: &WholeText) {
        let [(_, sentence)] = &body[..] else { return };
        let SentenceForm::Simple {
            subject,
            predicates,
            ..
        } = &sentence.form
        else {
            return;
        };
        let NounForm::Common(Determiner::Indefinite, nominal) = &subject.form else {
            return;
        };
        let article = subject.tokens.start;
        let is_particular = |phrase: &NounPhrase| {
            matches!(
                phrase.form,
                NounForm::Name(..) | NounForm::Variable | NounForm::Common(Determiner::Definite, _)
            )
        };
        if !matches!(self.keyword(article), Some(Keyword::A | Keyword::An))
            || nominal.variable.is_some()
            || nominal.of.as_deref().is_some_and(is_particular)
        {
            return;
        }
        let predicate = &predicates[0].1;
        let is_restricted = !nominal.relatives.is_empty() || nominal.of.is_some();
        let is_qualified = matches!(&self.parse.utterance, Utterance::Statement { by_default, exception, .. } if *by_default || exception.is_some());
        let is_rule = match &predicate.core {
            _ if is_qualified
                || nominal.relatives.iter().any(|(_, it)| is_test(it))
                || predicate
                    .wrappers
                    .iter()
                    .any(|it| matches!(it, Wrapper::Modal(_))) =>
            {
                true
            }
            Core::Copula(_, Complement::Phrase(kind)) => {
                matches!(&kind.form, NounForm::Common(Determiner::Indefinite, kind) if !kind.of.as_deref().is_some_and(is_particular))
            }
            Core::Copula(_, Complement::Adjectives(_)) => is_restricted,
            _ => false,
        };
        let mentioned = || {
            let resolutions = text.translation.resolutions.iter();
            let pairs =
                resolutions.filter_map(|it| Some((it.anaphor, it.antecedent.as_ref()?.place)));
            pairs
                .filter(|(anaphor, thing)| anaphor.sentence > thing.sentence)
                .map(|(_, thing)| thing.sentence)
                .collect()
        };
        if !is_rule
            || text
                .mentioned
                .get_or_init(mentioned)
                .contains(&self.sentence.number)
        {
            return;
        }
        let tokens = article..nominal.head.token() + 1;
        let message = format!(
            "`{}` speaks of one unnamed thing, so this sentence is no rule for all",
            self.text(tokens.clone())
        );
        let rewrite = self.with(article..article + 1, "every");
        self.report(
            messages::GENERIC,
            tokens,
            message,
            "a rule starts with `every`",
            vec![rewrite],
        );
    }

    /// Warns of "Anyone" read as a name, and "no longer active" as a kind of active.
    pub(super) fn misread_word(&mut self) {
        let tokens = &self.sentence.tokens;
        let first = usize::from(self.parse.is_numbered);
        let is_no_longer =
            |pair: &[Token]| pair[0].keyword == Some(Keyword::No) && &*pair[1].text == "longer";
        let is_lacking =
            |word: &str| !NAMES_TOO.contains(&word) && vocabulary::is_lacking(&word.to_lowercase());
        let (words, reading) = if let Some(at) = tokens.windows(2).position(is_no_longer) {
            (at..at + 2, "`no` and an adjective")
        } else if tokens[first].origin == Origin::Capital && is_lacking(&tokens[first].text) {
            (first..first + 1, "a name, because of its capital")
        } else {
            return;
        };
        let message = format!("`{}` is read as {reading}", self.text(words.clone()));
        let help = "ACE does not have it in its English sense";
        self.report(
            messages::MISREAD_WORD,
            words,
            message,
            help,
            vec![self.with_edits(Vec::new())],
        );
    }

    /// Warns of a noun read as a name: "Managers can approve every order", and "Staff must sign a
    /// form."
    pub(super) fn plural_name(&mut self, body: &Sentences) {
        let SentenceForm::Simple {
            subject,
            predicates,
            ..
        } = &body[0].1.form
        else {
            return;
        };
        let token = &self.sentence.tokens[subject.tokens.start];
        // Any other verb shows the number, and a plural one gets the sentence rejected.
        let hides_number = predicates[0]
            .1
            .wrappers
            .iter()
            .any(|it| matches!(it, Wrapper::Modal(_)));
        if !hides_number
            || token.origin != Origin::Capital
            || !matches!(subject.form, NounForm::Name(..))
        {
            return;
        }
        let tokens = subject.tokens.start..subject.tokens.start + 1;
        let is_first = tokens.start == usize::from(self.parse.is_numbered);
        let rewrite = match self.repairer.as_common_phrase(&token.text) {
            Some(phrase) if is_first => self.with(tokens.clone(), phrase),
            _ if self.repairer.opens_with_plural(self.sentence) => self.with_edits(Vec::new()),
            _ => return,
        };
        let message = format!(
            "`{}` is read as the name of one thing, because of its capital",
            token.text
        );
        let help = "a rule starts with `every`, and a lexicon can declare a name";
        self.report(messages::PLURAL_NAME, tokens, message, help, vec![rewrite]);
    }
}

/// Whether a relative clause reads as a condition: "whose total is …", "who does not …".
fn is_test(relative: &Relative) -> bool {
    let has_whose = matches!(relative.subject.form, NounForm::Owned { .. })
        && matches!(relative.predicate.core, Core::Copula(..));
    has_whose
        || !relative.predicate.wrappers.is_empty()
        || matches!(relative.predicate.core, Core::Bounds(..))
}
