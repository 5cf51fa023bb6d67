//! Definite phrases and variables that cannot reach what they seem to mean.

use std::cell::OnceCell;
use std::ops::Range;

use acec_drs::{Atom, Condition, Diagnostic, NounClass, Place};
use acec_stdlib::messages;
use rustc_hash::FxHashSet;

use super::{Edit, SentenceCheck, WholeText, noun_of, tokens_of};
use crate::syntax::{
    Connective, Determiner, Node, NounForm, NounPhrase, Sentence, SentenceForm, Sentences,
    Utterance,
};
use crate::token::{Keyword, TokenKind};
use crate::verbalise::article;

/// Where a variable introduces a thing of its own.
pub(super) type NewVariables = OnceCell<FxHashSet<Place>>;

impl<'t> SentenceCheck<'_, 't> {
    /// Points at what a definite phrase seems to mean, and returns the rewrites that reach it.
    pub(super) fn new_definite(&self, warning: &mut Diagnostic) -> Vec<String> {
        let start = warning.location.as_ref().map(|at| at.span.start);
        let is_warned = |it: &&NounPhrase| {
            Some(self.sentence.tokens[it.tokens.start].span.start) == start
                && matches!(it.form, NounForm::Common(Determiner::Definite, _))
        };
        let Some((phrase, noun)) = self
            .noun_phrases()
            .find(is_warned)
            .and_then(|it| Some((it, noun_of(it)?)))
        else {
            return Vec::new();
        };
        let mut earlier: Vec<_> = (self.noun_phrases())
            .filter(|it| {
                it.tokens.start < phrase.tokens.start
                    && matches!(
                        it.form,
                        NounForm::Common(
                            Determiner::Indefinite | Determiner::Every | Determiner::No,
                            _
                        )
                    )
            })
            .filter_map(|it| {
                Some((
                    it,
                    noun_of(it)
                        .filter(|it| it.entry.lemma == noun.entry.lemma)?
                        .token,
                ))
            })
            .collect();
        earlier.sort_by_key(|(_, head)| *head);
        let Some(&(first, head)) = earlier.first() else {
            return self.as_new_thing(phrase);
        };
        let NounForm::Common(_, nominal) = &phrase.form else {
            return Vec::new();
        };
        if !nominal.adjectives.is_empty() || !nominal.relatives.is_empty() {
            return Vec::new();
        }
        let location = self
            .sentence
            .locate_tokens(self.repairer.source, first.tokens.start..head + 1);
        let message =
            "this is out of reach: it is inside an `or`, a negation, a modal or an `every`".into();
        warning.labels.push(acec_drs::Label { location, message });
        let is_hoistable = |&(it, head): &(&NounPhrase, usize)| {
            matches!(&it.form, NounForm::Common(Determiner::Indefinite, nominal) if nominal.variable.is_none())
                && self.restriction().is_some_and(|it| it.contains(&head))
        };
        if !earlier.iter().all(is_hoistable) {
            return Vec::new();
        }
        warning.help = Some("introduce it before them".into());
        let lemma = &noun.entry.form;
        // The adjectives and clauses stay where they are: "a thing that is …".
        let edits = earlier.iter().map(|&(it, head)| {
            match head == it.tokens.start + 1 && it.tokens.end == head + 1 {
                true => Some((it.tokens.start..head + 1, format!("the {lemma}"))),
                false => None,
            }
        });
        let (thing, edits) = match edits.collect::<Option<Vec<Edit>>>() {
            Some(edits) => (format!("{} {lemma}", article(lemma)), edits),
            None if earlier.len() == 1 => (
                self.text(first.tokens.clone()),
                vec![(first.tokens.clone(), format!("the {lemma}"))],
            ),
            None => return Vec::new(),
        };
        self.hoisted(&thing, edits).into_iter().collect()
    }

    /// "The tenant must pay" is about every tenant, or about a new one.
    fn as_new_thing(&self, phrase: &NounPhrase) -> Vec<String> {
        let at = phrase.tokens.start;
        let is_singular = matches!(noun_of(phrase), Some(it) if it.entry.kind == crate::lexicon::Kind::NounSingular);
        let is_statement = matches!(self.parse.utterance, Utterance::Statement { .. });
        let a = article(&self.sentence.tokens[at + 1].text);
        let has_modal = matches!(
            self.keyword(phrase.tokens.end),
            Some(Keyword::Must | Keyword::May | Keyword::Can | Keyword::Should)
        );
        match () {
            _ if !is_singular || !is_statement => Vec::new(),
            _ if at == 0 && has_modal => vec![self.with(at..at + 1, "every")],
            _ if self.restriction().is_some_and(|it| it.contains(&at)) => {
                vec![self.with(at..at + 1, a)]
            }
            _ => Vec::new(),
        }
    }

    /// The body of a statement that is one sentence, with no coordination.
    pub(super) fn only_sentence(&self) -> Option<&'t Sentence> {
        match &self.parse.utterance {
            Utterance::Statement { body, .. } if body.len() == 1 => Some(&body[0].1),
            _ => None,
        }
    }

    /// The tokens of the rule's condition: what follows "if", or a universal subject.
    fn restriction(&self) -> Option<Range<usize>> {
        match &self.only_sentence()?.form {
            SentenceForm::Conditional { condition, .. } => Some(tokens_of(condition)),
            SentenceForm::Simple { subject, .. } => matches!(
                subject.form,
                NounForm::Common(Determiner::Every | Determiner::No, _)
            )
            .then(|| subject.tokens.clone()),
            _ => None,
        }
    }

    /// The rule with a thing introduced before all else.
    fn hoisted(&self, thing: &str, mut edits: Vec<Edit>) -> Option<String> {
        let sentence = self.only_sentence()?;
        let start = sentence.tokens.start;
        edits.push(match &sentence.form {
            SentenceForm::Conditional { condition, .. } => {
                let loosest = condition[1..].iter().map(|(joint, _)| *joint).max();
                let and = match loosest {
                    Some(Connective::CommaOr) => return None,
                    Some(Connective::Or | Connective::CommaAnd) => ", and",
                    Some(Connective::And) | None => " and",
                };
                (start + 1..start + 1, format!("there is {thing}{and}"))
            }
            _ => (start..start, format!("if there is {thing} then")),
        });
        Some(self.with_edits(edits))
    }

    /// A variable that is new in a conclusion stands for something unknown.
    pub(super) fn unbound_variables(
        &mut self,
        rule: &Sentence,
        condition: &Sentences,
        conclusion: &Sentences,
        text: &WholeText,
    ) {
        let tokens = &self.sentence.tokens;
        let is_variable = |&at: &usize| tokens[at].kind == TokenKind::Variable;
        let mut variables = tokens_of(conclusion).filter(is_variable).peekable();
        if variables.peek().is_none() {
            return;
        }
        let new = text.new_variables.get_or_init(|| {
            let mut places = FxHashSet::default();
            text.translation.drs.visit(&mut |condition| {
                if let Condition::Atom(Atom::Object(object), place) = condition
                    && object.class == NounClass::Dom
                {
                    places.insert(*place);
                }
            });
            places
        });
        let unbound: Vec<_> = variables
            .filter(|&at| new.contains(&self.place(at)) && !self.is_defined(at, conclusion))
            .collect();
        let Some(&first) = unbound.first() else {
            return;
        };
        let name = &tokens[first].text;
        let uses = |name: &str, within: Range<usize>| {
            within
                .filter(is_variable)
                .filter(|&at| &*tokens[at].text == name)
                .count()
        };
        if uses(name, tokens_of(condition)) == 0 {
            // A variable that the rule uses once is likely the one that was meant.
            let spare = tokens_of(condition)
                .filter(is_variable)
                .map(|at| &tokens[at].text);
            let spare = spare.filter(|it| uses(it, rule.tokens.clone()) == 1);
            let rewrites = spare
                .take(2)
                .map(|it| self.with(first..first + 1, &**it))
                .collect();
            let message =
                format!("the condition does not say what `{name}` is, so it is something unknown");
            let help = "use a variable of the condition, or `something` for an unknown thing";
            return self.report(
                messages::UNBOUND_VARIABLE,
                first..first + 1,
                message,
                help,
                rewrites,
            );
        }
        let things: Vec<_> = unbound
            .iter()
            .map(|&at| format!("something {}", tokens[at].text))
            .collect();
        let is_whole = self
            .only_sentence()
            .is_some_and(|it| it.tokens == rule.tokens);
        let rewrite = is_whole.then(|| {
            self.split(condition)
                .or_else(|| self.hoisted(&things.join(" and there is "), Vec::new()))
        });
        let message = format!(
            "`{name}` is not the `{name}` of the condition, which is inside an `or`, a negation or a modal"
        );
        let help = "give each case a rule of its own, or introduce the variable first";
        self.report(
            messages::UNBOUND_VARIABLE,
            first..first + 1,
            message,
            help,
            rewrite.flatten().into_iter().collect(),
        );
    }

    /// Whether the conclusion itself says what a variable is, by an equation or a rule of its own.
    fn is_defined(&self, variable: usize, conclusion: &Sentences) -> bool {
        let name = &self.sentence.tokens[variable].text;
        let within = tokens_of(conclusion);
        self.parse.nodes().any(|node| match node {
            Node::Sentence(it) if within.contains(&it.tokens.start) => match &it.form {
                SentenceForm::Conditional { condition, .. } => {
                    tokens_of(condition).contains(&variable)
                }
                SentenceForm::ThereIs { phrase, .. } => phrase.tokens.contains(&variable),
                SentenceForm::Formula { .. } => self.sentence.tokens[it.tokens.start].text == *name,
                _ => false,
            },
            Node::Relative(it) => {
                within.contains(&it.tokens.start) && it.tokens.contains(&variable)
            }
            _ => false,
        })
    }

    /// One rule for each disjunct of the condition.
    fn split(&self, condition: &Sentences) -> Option<String> {
        let loosest = condition[1..].iter().map(|(joint, _)| *joint).max()?;
        if !matches!(loosest, Connective::Or | Connective::CommaOr) {
            return None;
        }
        let cases = condition.chunk_by(|_, (joint, _)| *joint != loosest);
        let rules =
            cases.map(|case| self.with(tokens_of(condition), self.text(tokens_of(&case.to_vec()))));
        Some(rules.collect::<Vec<_>>().join(" "))
    }
}
