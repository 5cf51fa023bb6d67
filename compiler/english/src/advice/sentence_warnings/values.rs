//! Numbers, dates and comparisons that are not what they look like.

use acec_drs::{Place, Term};
use acec_stdlib::messages;
use rustc_hash::FxHashMap;

use super::{SentenceCheck, WholeText, noun_of};
use crate::lexicon::Gender;
use crate::syntax::{
    Complement, Core, Determiner, Modifier, NounForm, NounPhrase, SentenceForm, Sentences, Value,
    VerbPhrase,
};
use crate::token::{Keyword, TokenKind};
use crate::verbalise::article;

/// The value that a statement has given to each attribute, by the place of its noun.
#[derive(Default)]
pub(super) struct Given {
    values: FxHashMap<Place, (Term, acec_drs::Location)>,
    /// How many of the text's resolutions belong to earlier sentences.
    passed: usize,
}

const COMPARING: [&str; 15] = [
    "after", "above", "below", "between", "equal", "exceed", "over", "under", "great", "high",
    "large", "big", "low", "small", "before",
];

impl SentenceCheck<'_, '_> {
    /// Warns of a second value for one attribute.
    ///
    /// "The age of John is 30. The age of John is 40." says that 30 is 40.
    pub(super) fn second_value(&mut self, body: &Sentences, text: &mut WholeText) {
        let resolutions = &text.translation.resolutions[text.values.passed..];
        let earlier = resolutions
            .iter()
            .take_while(|it| it.anaphor.sentence < self.sentence.number)
            .count();
        text.values.passed += earlier;
        let own = resolutions[earlier..]
            .iter()
            .take_while(|it| it.anaphor.sentence == self.sentence.number);
        let conclusions = body.iter().flat_map(|stated| match &stated.1.form {
            SentenceForm::Conditional { conclusion, .. } => &conclusion[..],
            _ => std::slice::from_ref(stated),
        });
        for (_, sentence) in conclusions {
            let SentenceForm::Simple {
                subject,
                predicates,
                ..
            } = &sentence.form
            else {
                continue;
            };
            let predicate = &predicates[0].1;
            let Core::Copula(_, Complement::Phrase(complement)) = &predicate.core else {
                continue;
            };
            let (Some(noun), Some(value), true) = (
                noun_of(subject),
                literal(complement),
                predicate.wrappers.is_empty(),
            ) else {
                continue;
            };
            let place = self.place(noun.token);
            let antecedent = own
                .clone()
                .find(|it| it.anaphor == place)
                .and_then(|it| it.antecedent.as_ref());
            let location = self
                .sentence
                .locate_tokens(self.repairer.source, complement.tokens.clone());
            let given = text
                .values
                .values
                .entry(antecedent.map_or(place, |it| it.place));
            let (first, first_location) = given.or_insert_with(|| (value.clone(), location));
            let has_unit = complement.tokens.len() > 1;
            if first == value
                || has_unit
                || !matches!(subject.form, NounForm::Common(Determiner::Definite, _))
            {
                continue;
            }
            let (words, at) = (self.text(subject.tokens.clone()), subject.tokens.start);
            let message = format!(
                "`{words}` is the one that is already {}, so this says that {0} is {}",
                first_location.text(),
                self.text(complement.tokens.clone())
            );
            let rewrite = self.with(at..at + 1, article(&self.sentence.tokens[at + 1].text));
            let help = "remove one of the values, or else give it both";
            self.report(
                messages::SECOND_VALUE,
                sentence.tokens.clone(),
                message,
                help,
                vec![rewrite],
            );
            self.label_at(first_location.clone(), "the first value");
        }
    }

    /// "Is over 18" and "exceeds 500" are relations like any other, which nothing computes.
    pub(super) fn comparison_in_words(&mut self, subject: &NounPhrase, phrase: &VerbPhrase) {
        let is_person = noun_of(subject)
            .is_some_and(|it| !matches!(it.entry.gender, Gender::Neuter | Gender::Open));
        if is_person && matches!(phrase.core, Core::Bounds(..)) {
            let message = format!(
                "`{}` is no number, so this never holds",
                self.text(subject.tokens.clone())
            );
            let help = "compare an attribute";
            return self.report(
                messages::COMPARISON,
                phrase.tokens.clone(),
                message,
                help,
                vec![self.with_edits(Vec::new())],
            );
        }
        let (word, object) = match (&phrase.core, phrase.after.first()) {
            (Core::Verb { verb, objects, .. }, _) if objects.len() == 1 => (verb, &objects[0].1),
            (Core::Copula(_, Complement::None), Some(Modifier::Phrase(preposition, object))) => {
                (preposition, object)
            }
            (
                Core::Copula(_, Complement::Adjectives(adjectives)),
                Some(Modifier::Phrase(_, object)),
            ) => (&adjectives[0].word, object),
            (
                Core::Copula(
                    _,
                    Complement::Adjective {
                        adjective,
                        standard: Some((_, standard)),
                        ..
                    },
                ),
                _,
            ) => (&adjective.word, standard),
            _ => return,
        };
        let is_literal = |it: &NounPhrase| {
            matches!(
                literal(it),
                Some(Term::Number(..) | Term::Date(_) | Term::Today | Term::String(_))
            )
        };
        let is_attribute = |it: &NounPhrase| match &it.form {
            NounForm::Common(Determiner::Definite, nominal) => nominal.of.is_some(),
            form => matches!(form, NounForm::Owned { .. }),
        };
        let is_value = match &object.form {
            NounForm::Group(members) => members.iter().all(|it| is_literal(it)),
            NounForm::Variable => is_attribute(subject),
            _ => is_literal(object) || (is_attribute(subject) && is_attribute(object)),
        };
        let lemma = &*word.entry.lemma;
        let has_standard = matches!(&phrase.core, Core::Copula(_, Complement::Adjective { .. }));
        let is_plain_adjective = matches!(&phrase.core, Core::Copula(_, Complement::Adjectives(_)));
        let compares = match () {
            _ if is_plain_adjective => lemma == "equal",
            _ => COMPARING.contains(&lemma) || (has_standard && is_literal(object)),
        };
        if !is_value || !compares || self.has_found(messages::COMPARISON) {
            return;
        }
        let message = format!(
            "`{}` compares nothing: it holds only where a sentence states it",
            self.text(word.token..object.tokens.end)
        );
        let help =
            "compare values with `is more than`, `is at most` and the like, or with `>` and `=<`";
        self.report(
            messages::COMPARISON,
            word.token..object.tokens.end,
            message,
            help,
            vec![self.with_edits(Vec::new())],
        );
    }

    /// ACE 6.7 reads 2031-03-10 as a subtraction.
    pub(super) fn subtracted_date(&mut self) {
        if !self.repairer.options.strict {
            return;
        }
        let is_date = |tokens: &[crate::token::Token]| {
            tokens[1].keyword == Some(Keyword::Minus)
                && tokens[3].keyword == Some(Keyword::Minus)
                && tokens
                    .iter()
                    .step_by(2)
                    .all(|it| it.kind == TokenKind::Number)
                && tokens[0].text.len() == 4
                && tokens[4].span.end - tokens[0].span.start == "2031-03-10".len()
        };
        if let Some(at) = self.sentence.tokens.windows(5).position(is_date) {
            let message = format!("ACE 6.7 reads `{}` as a subtraction", self.text(at..at + 5));
            let help = "a date is a string, unless `--strict` is off";
            self.report(
                messages::SUBTRACTED_DATE,
                at..at + 5,
                message,
                help,
                vec![self.with_edits(Vec::new())],
            );
        }
    }
}

pub(super) fn literal(phrase: &NounPhrase) -> Option<&Term> {
    match &phrase.form {
        NounForm::Value(value) => match &**value {
            Value::Literal(term, _) => Some(term),
            _ => None,
        },
        _ => None,
    }
}
