//! An open input as a question, and its answer as a sentence.

use acec_drs::Keyword;
use acec_engine::Value;
use acec_lower::Maker;
use acec_lower::logic::{Arg, Atom, Form, Modifier, Phrase, Word};
use acec_lower::unknowns::Lack;

use super::doubts::Input;
use crate::reasoning::words::Words;

/// A name that stands in a sentence until the words of a reply take its place.
const PLACEHOLDER: &str = "Qzqzq";

impl Input {
    pub fn is_yes_or_no(&self) -> bool {
        !self.pattern.contains(&None)
    }

    /// The input, with this value in each open place.
    fn atom(&self, open: &Value) -> Atom {
        let args = self.pattern.iter().map(|it| it.as_ref().unwrap_or(open));
        let mut atom = Atom::new(
            self.predicate.clone(),
            args.cloned().map(Arg::Value).collect(),
        );
        atom.is_attribute.0 = self.lack == Lack::Value;
        atom
    }
}

fn spaced(lemma: &str) -> String {
    lemma.replace('-', " ")
}

impl Words<'_> {
    fn thing(&self, value: &Value) -> String {
        let noun = || {
            Maker::of(value)?
                .noun
                .map(|it| format!("the {}", spaced(it)))
        };
        (self.spoken(value).or_else(noun)).unwrap_or_else(|| "something".into())
    }

    /// The arguments from `first` on, each after its preposition. An open one is left out.
    fn complements(&self, input: &Input, first: usize) -> String {
        let places = input.predicate.word.places();
        let said = |it: &Option<Value>| it.as_ref().map(|it| self.thing(it));
        let mut words = Vec::from_iter(input.pattern[first..places].iter().filter_map(said));
        let mut objects = input.pattern[places..].iter();
        for modifier in &input.predicate.modifiers {
            if let Modifier::Preposition(word) | Modifier::Adverb(word, _) = modifier {
                words.push(spaced(word));
            }
            if modifier.has_object() {
                words.extend(objects.next().and_then(said));
            }
        }
        words.iter().map(|it| format!(" {it}")).collect()
    }

    pub(super) fn question_for(&self, input: &Input) -> String {
        let subject = input.pattern[0].as_ref().map(|it| self.thing(it));
        let modal = input.predicate.modals.first().map(|it| it.keyword());
        let question = match (&input.predicate.word, subject) {
            (Word::Noun(noun), None) => format!("what is the {}", spaced(noun)),
            (Word::NounOf(Some(noun)), None) if input.lack == Lack::Value => {
                format!(
                    "what is the {} of{}",
                    spaced(noun),
                    self.complements(input, 1)
                )
            }
            (Word::Verb { lemma, .. }, Some(subject)) => {
                let asked = if input.is_yes_or_no() { "" } else { "what " };
                let rest = self.complements(input, 1);
                match (modal, &**lemma) {
                    (None, "be") => format!("{asked}is {subject}{rest}"),
                    _ => format!(
                        "{asked}{} {subject} {}{rest}",
                        modal.unwrap_or("does"),
                        spaced(lemma)
                    ),
                }
            }
            (_, subject) => {
                let statement = self.statement_for(input, PLACEHOLDER);
                let statement = statement.trim_end_matches('.');
                let after = |subject: &str| statement.strip_prefix(subject)?.strip_prefix(" is ");
                match subject.and_then(|it| Some(format!("is {it} {}", after(&it)?))) {
                    Some(inverted) if input.is_yes_or_no() => inverted,
                    Some(inverted) => {
                        format!("what {}", inverted.replace(&format!(" {PLACEHOLDER}"), ""))
                    }
                    None if input.is_yes_or_no() => {
                        format!("is it true that {}", uncapitalised(statement))
                    }
                    None => match statement.strip_suffix(&format!(" is {PLACEHOLDER}")) {
                        Some(attribute) => format!("what is {}", uncapitalised(attribute)),
                        None => statement.replace(PLACEHOLDER, "who or what"),
                    },
                }
            }
        };
        question[..1].to_uppercase() + &question[1..] + "?"
    }

    /// The sentence that gives an input, with the words of a reply in its open place.
    pub(super) fn statement_for(&self, input: &Input, reply: &str) -> String {
        let attribute = match (&input.predicate.word, input.lack) {
            (Word::Noun(noun), Lack::Value) => spaced(noun),
            (Word::NounOf(Some(noun)), Lack::Value) if input.predicate.modifiers.is_empty() => {
                format!("{} of{}", spaced(noun), self.complements(input, 1))
            }
            _ => return self.sentence(&phrase_of(input)).replace(PLACEHOLDER, reply),
        };
        format!("The {attribute} is {reply}.")
    }

    pub(super) fn denial_of(&self, input: &Input) -> String {
        self.denial(&phrase_of(input))
    }
}

fn phrase_of(input: &Input) -> Phrase {
    let atom = input.atom(&Value::Symbol(PLACEHOLDER.into()));
    Phrase::default().with(Form::Atom(atom))
}

fn uncapitalised(sentence: &str) -> String {
    let mut articles = ["The ", "A ", "An "].into_iter();
    match articles.any(|it| sentence.starts_with(it)) {
        true => sentence[..1].to_lowercase() + &sentence[1..],
        false => sentence.to_owned(),
    }
}
