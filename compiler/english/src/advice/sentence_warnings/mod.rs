//! Warns where a sentence is ACE but probably does not say what its author meant.
//!
//! Each check looks at the syntax tree and costs little unless it finds something. A finding comes
//! with rewrites, and `repairs` offers those that the reader accepts.

mod attachment;
mod generic;
mod idle_words;
mod owners;
mod reach;
mod scope;
mod spellings;
#[cfg(test)]
mod tests;
mod values;
mod variables;

use std::ops::Range;

use acec_drs::{Diagnostic, Label, Location, Place};
use acec_stdlib::messages::{self, Message};
use rustc_hash::FxHashSet;

use crate::advice::repairs::{Edit, Repairer, join};
use crate::syntax::{Head, Node, NounForm, NounPhrase, Parse, Sentences, Utterance, Word};
use crate::token::{Keyword, SentenceTokens};
use crate::translate::Translation;

/// Adds the warnings of every sentence that has a parse, and repairs for `ace/w-definite-new`.
pub(super) fn warn(
    repairer: &mut Repairer,
    translation: &Translation,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let attempts = repairer.attempts;
    let mut text = WholeText {
        translation,
        mentioned: Default::default(),
        new_variables: Default::default(),
        values: Default::default(),
    };
    for diagnostic in diagnostics
        .iter_mut()
        .filter(|it| it.entry == messages::DEFINITE_NEW)
    {
        let number = diagnostic.location.as_ref().and_then(|at| at.sentence);
        if let Some(attempt) = number.map(|number| &attempts[number as usize - 1])
            && let Ok(parse) = &attempt.result
        {
            let check = SentenceCheck::new(repairer, &attempt.sentence, parse);
            let rewrites = check.new_definite(diagnostic);
            repairer.repair_warning(&attempt.sentence, &rewrites, diagnostic);
        }
    }
    let errors = diagnostics.iter().filter(|it| it.is_error());
    let rejected: FxHashSet<u32> = errors
        .filter_map(|it| it.location.as_ref()?.sentence)
        .collect();
    for attempt in attempts
        .iter()
        .filter(|it| !rejected.contains(&it.sentence.number))
    {
        let Ok(parse) = &attempt.result else { continue };
        let mut check = SentenceCheck::new(repairer, &attempt.sentence, parse);
        check.run(&mut text);
        for (mut warning, rewrites) in check.findings {
            if !attempt
                .sentence
                .allowed
                .iter()
                .any(|id| &**id == warning.entry.id)
            {
                repairer.repair_warning(&attempt.sentence, &rewrites, &mut warning);
                diagnostics.push(warning);
            }
        }
    }
}

/// What the checks know of the whole text. Each set is built when a check first needs it.
struct WholeText<'t> {
    translation: &'t Translation,
    mentioned: generic::Mentioned,
    new_variables: reach::NewVariables,
    values: values::Given,
}

/// The checks of one sentence.
struct SentenceCheck<'c, 't> {
    repairer: &'c Repairer<'t>,
    sentence: &'t SentenceTokens,
    parse: &'t Parse,
    /// Each warning, with the rewrites of the sentence that would end it.
    findings: Vec<(Diagnostic, Vec<String>)>,
}

impl<'c, 't> SentenceCheck<'c, 't> {
    fn new(repairer: &'c Repairer<'t>, sentence: &'t SentenceTokens, parse: &'t Parse) -> Self {
        Self {
            repairer,
            sentence,
            parse,
            findings: Vec::new(),
        }
    }

    fn run(&mut self, text: &mut WholeText) {
        if let Utterance::Statement {
            body, exception, ..
        } = &self.parse.utterance
        {
            self.generic_subject(body, text);
            self.plural_name(body);
            self.second_value(body, text);
            self.frame_scope(body);
            exception.iter().for_each(|it| self.frame_scope(it));
        }
        self.subtracted_date();
        self.misread_word();
        self.misread_spellings();
        let (mut pronouns, mut phrases) = (Vec::new(), Vec::new());
        for node in self.parse.nodes() {
            use crate::syntax::SentenceForm::*;
            match node {
                Node::Sentence(sentence) => match &sentence.form {
                    Simple {
                        subject,
                        predicates,
                        ..
                    } => {
                        self.modifier_of_subject(subject, &predicates[0].1);
                        self.modifier_after_clause(subject, &predicates[0].1);
                        self.clause_with_two_owners(subject, true);
                        self.denied_duty(subject, &predicates[0].1);
                        self.verb_after_relative(predicates);
                        self.auxiliary_scope(predicates);
                        predicates
                            .iter()
                            .for_each(|(_, it)| self.comparison_in_words(subject, it));
                    }
                    Conditional {
                        condition,
                        conclusion,
                    } => {
                        self.frame_scope(condition);
                        self.frame_scope(conclusion);
                        self.unbound_variables(sentence, condition, conclusion, text);
                    }
                    Quantified { body, .. }
                    | ThereIs {
                        such_that: body, ..
                    } => self.frame_scope(body),
                    Formula {
                        left,
                        comparison,
                        right,
                        ..
                    } => [left, right]
                        .into_iter()
                        .for_each(|it| self.ordered_text(*comparison, it)),
                    Framed { .. } => {}
                },
                Node::Relative(relative) => {
                    self.comparison_in_words(&relative.subject, &relative.predicate)
                }
                Node::VerbPhrase(phrase) => {
                    self.modifier_of_object(phrase);
                    self.distant_agent(phrase);
                    self.idle_words(phrase);
                    self.ordered_bounds(phrase);
                }
                Node::NounPhrase(phrase) => {
                    self.relative_on_owner(phrase);
                    self.clause_with_two_owners(phrase, false);
                    phrases.push(phrase);
                    if let NounForm::Pronoun(pronoun) = phrase.form {
                        pronouns.push((phrase.tokens.start, pronoun));
                    }
                }
                Node::Modifier(_) | Node::Value(_) | Node::Word(_) => {}
            }
        }
        self.pronouns_with_two_owners(pronouns, text.translation);
        self.definites_with_two_owners(&phrases, text.translation);
        self.doubtful_variables(text.translation);
        self.confusions(text.translation);
    }

    fn report(
        &mut self,
        entry: &'static Message,
        tokens: Range<usize>,
        message: String,
        help: &str,
        rewrites: Vec<String>,
    ) {
        let location = self.sentence.locate_tokens(self.repairer.source, tokens);
        let warning = Diagnostic::new(entry, message).at(location).help(help);
        self.findings.push((warning, rewrites));
    }

    /// Labels some tokens of the sentence as the other place of the latest warning.
    fn label(&mut self, tokens: Range<usize>, message: &str) {
        let location = self.sentence.locate_tokens(self.repairer.source, tokens);
        self.label_at(location, message);
    }

    /// Labels a word of any sentence as the other place of the latest warning.
    fn label_place(&mut self, place: Place, message: &str) {
        self.label_at(self.locate(place), message);
    }

    fn label_at(&mut self, location: Location, message: &str) {
        let (warning, _) = self.findings.last_mut().expect("a warning was reported");
        let message = message.into();
        warning.labels.push(Label { location, message });
    }

    fn locate(&self, place: Place) -> Location {
        let sentence = &self.repairer.attempts[place.sentence as usize - 1].sentence;
        sentence.locate_token(self.repairer.source, token_at(place))
    }

    /// Those of a text's records that belong to this sentence. They are in the order of sentences.
    fn own<'r, T>(&self, records: &'r [T], place: impl Fn(&T) -> Place) -> &'r [T] {
        let start = records.partition_point(|it| place(it).sentence < self.sentence.number);
        let end = records.partition_point(|it| place(it).sentence <= self.sentence.number);
        &records[start..end]
    }

    fn has_found(&self, entry: &Message) -> bool {
        self.findings
            .iter()
            .any(|(warning, _)| warning.entry == entry)
    }

    fn keyword(&self, token: usize) -> Option<Keyword> {
        self.sentence.tokens.get(token)?.keyword
    }

    fn place(&self, token: usize) -> Place {
        self.sentence.place(token)
    }

    fn text(&self, tokens: Range<usize>) -> String {
        let text = self.repairer.without_comments(self.sentence, tokens).0;
        text.replace(['\n', '\r'], " ")
    }

    /// Some of the tokens with edits made. An edit that overlaps an earlier one is left out.
    fn edited(&self, tokens: Range<usize>, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(tokens, _)| (tokens.start, tokens.end));
        let (mut pieces, mut at) = (Vec::new(), tokens.start);
        for (edited, text) in edits {
            if edited.start >= at && edited.end <= tokens.end {
                pieces.extend([self.text(at..edited.start), text]);
                at = edited.end;
            }
        }
        pieces.push(self.text(at..tokens.end));
        join(&pieces)
    }

    fn with_edits(&self, edits: Vec<Edit>) -> String {
        self.edited(0..self.sentence.tokens.len(), edits)
    }

    fn with(&self, tokens: Range<usize>, text: impl Into<String>) -> String {
        self.with_edits(vec![(tokens, text.into())])
    }

    fn noun_phrases(&self) -> impl Iterator<Item = &'t NounPhrase> + use<'t> {
        self.parse.nodes().filter_map(|node| match node {
            Node::NounPhrase(phrase) => Some(phrase),
            _ => None,
        })
    }
}

/// The index of the token at the place of a word.
fn token_at(place: Place) -> usize {
    place.token.map_or(0, |token| token as usize - 1)
}

/// The tokens of some coordinated sentences.
fn tokens_of(sentences: &Sentences) -> Range<usize> {
    let last = sentences.len() - 1;
    sentences[0].1.tokens.start..sentences[last].1.tokens.end
}

/// The entry of a phrase's noun.
fn noun_of(phrase: &NounPhrase) -> Option<&Word> {
    match &phrase.form {
        NounForm::Common(_, nominal) | NounForm::Owned { owned: nominal, .. } => {
            match &nominal.head {
                Head::Noun(noun) => Some(noun),
                _ => None,
            }
        }
        _ => None,
    }
}
