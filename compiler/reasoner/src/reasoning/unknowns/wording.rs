//! An open input as a question, and its answer as a sentence.

use acec_drs::Keyword;
use acec_engine::{Function, Symbol, Value};
use acec_lower::logic::{Arg, Atom, Form, Internal, Modifier, Phrase, Word};
use acec_lower::unknowns::Lack;
use acec_lower::{Conclusion, Maker, gap};
use acec_stdlib::time;

use super::doubts::Input;
use crate::reasoning::words::Words;

/// A name that stands in a sentence until the words of a reply take its place.
const PLACEHOLDER: &str = "Qzqzq";

impl Input {
    pub fn is_yes_or_no(&self) -> bool {
        self.lack == Lack::Cell || !self.pattern.contains(&None)
    }

    /// What makes the unnamed things, if an empty cell would bring some in: "has refused an offer".
    fn maker(&self) -> Option<&Symbol> {
        match &self.predicate.word {
            Word::Internal(Internal::Witness { maker, .. }) => Some(maker),
            _ => None,
        }
    }

    /// The row that a yes adds.
    pub fn row(&self) -> Option<Vec<Value>> {
        let known = Vec::from_iter(self.pattern.iter().flatten().cloned());
        let made = || match self.maker() {
            Some(maker) => Function::Unnamed(maker.clone()).apply(&known).ok(),
            None => (self.lack == Lack::Cell).then(gap),
        };
        (self.pattern.iter().map(|it| it.clone().or_else(made))).collect()
    }

    /// The prepositions whose objects a reply must add to its value, as in "$500 in March 2031".
    pub fn further_prepositions(&self) -> Vec<&Modifier> {
        let modifiers = self.predicate.modifiers.iter().filter(|it| it.has_object());
        let places = modifiers.zip(self.predicate.word.places()..);
        let first = self.pattern.iter().position(Option::is_none);
        let open = places.filter(|(_, at)| self.pattern[*at].is_none() && Some(*at) != first);
        open.map(|it| it.0).collect()
    }

    /// The input, with this value in each open place.
    fn atom(&self, open: &Value) -> Atom {
        let args = self.pattern.iter().map(|it| it.as_ref().unwrap_or(open));
        let mut atom = Atom::new(
            self.predicate.clone(),
            args.cloned().map(Arg::Value).collect(),
        );
        atom.is_attribute.0 = self.lack == Lack::Value;
        let further = self.further_prepositions();
        let kept = atom
            .modifiers()
            .into_iter()
            .filter(|it| !further.contains(&it.0));
        match further.is_empty() {
            true => atom,
            false => atom.with_modifiers(kept.map(|it| (it.0.clone(), it.1.cloned())).collect()),
        }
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

    /// The word's own arguments after the first. An open one is left out.
    fn objects(&self, input: &Input) -> String {
        let own = input.pattern[1..input.predicate.word.places()]
            .iter()
            .flatten();
        own.map(|it| format!(" {}", self.thing(it))).collect()
    }

    /// The modifiers with their objects. `start` is the word for the day on which a value starts.
    fn modifiers(&self, input: &Input, start: &str) -> String {
        let (further, mut words) = (input.further_prepositions(), Vec::new());
        let mut objects = input.pattern[input.predicate.word.places()..].iter();
        for modifier in &input.predicate.modifiers {
            let object = modifier.has_object().then(|| objects.next()?.as_ref());
            let (Modifier::Preposition(word) | Modifier::Adverb(word, _)) = modifier else {
                continue;
            };
            if further.contains(&modifier) {
                continue;
            }
            words.push(match &**word {
                time::VALUE_FROM => start.to_owned(),
                word => spaced(time::spoken(word)),
            });
            words.extend(object.flatten().map(|it| match it {
                Value::Symbol(period) if &**word == "per" => spaced(period),
                _ => self.thing(it),
            }));
        }
        words.iter().map(|it| format!(" {it}")).collect()
    }

    /// "Rent of Ann", if the input is the value of an attribute.
    fn attribute(&self, input: &Input) -> Option<String> {
        match &input.predicate.word {
            _ if input.pattern.first() != Some(&None) => None,
            Word::Noun(noun) if input.lack == Lack::Value => Some(spaced(noun)),
            Word::NounOf(Some(noun))
                if input.lack == Lack::Value || !input.predicate.modifiers.is_empty() =>
            {
                Some(format!("{} of{}", spaced(noun), self.objects(input)))
            }
            _ => None,
        }
    }

    /// What the input says, with a placeholder in its open place.
    fn phrase_of(&self, input: &Input) -> Phrase {
        let mut said = Phrase::default();
        if !input.predicate.is_internal() {
            return said.with(Form::Atom(input.atom(&Value::Symbol(PLACEHOLDER.into()))));
        }
        for rule in self.theory.units().flat_map(|it| &it.implications) {
            let Some(made) = rule
                .conditions
                .atoms()
                .find(|it| it.predicate == input.predicate)
            else {
                continue;
            };
            let places = made.args.iter().zip(&input.pattern);
            let known =
                places.filter_map(|(arg, it)| Some((arg.as_var()?.id, Arg::Value(it.clone()?))));
            let known = known.collect();
            let mut open = made
                .args
                .iter()
                .zip(&input.pattern)
                .filter(|it| it.1.is_none());
            let tests = |cell: &Arg| {
                rule.conditions
                    .has(|it| matches!(it, Form::Compare(own, ..) if own == cell))
            };
            if input.maker().is_none() && !open.any(|it| tests(it.0)) {
                continue;
            }
            for conclusion in &rule.conclusions {
                let form = match conclusion {
                    Conclusion::Atom(atom) if input.maker().is_some() => Form::Atom(atom.clone()),
                    Conclusion::Denial(modals, denied) => Form::Not(modals.clone(), denied.clone()),
                    _ => continue,
                };
                said.append(Phrase::default().with(form).substituted(&known));
            }
        }
        crate::reasoning::conditions::closed(said)
    }

    pub(super) fn question_for(&self, input: &Input) -> String {
        let subject = input
            .pattern
            .first()
            .and_then(|it| Some(self.thing(it.as_ref()?)));
        let modal = input.predicate.modals.first().map(|it| it.keyword());
        let question = match (&input.predicate.word, subject) {
            _ if let Some(attribute) = self.attribute(input) => {
                let article = if input.lack == Lack::Value {
                    "the"
                } else {
                    "a"
                };
                format!(
                    "what is {article} {attribute}{}",
                    self.modifiers(input, "on")
                )
            }
            (Word::Noun(noun), None) => format!("what is the {}", spaced(noun)),
            (Word::Verb { lemma, .. }, Some(subject)) => {
                let asked = if input.is_yes_or_no() { "" } else { "what " };
                let rest = self.objects(input) + &self.modifiers(input, "on");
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
        let further = input
            .further_prepositions()
            .into_iter()
            .filter_map(|it| match it {
                Modifier::Preposition(word) => Some(format!(", and {} what", time::spoken(word))),
                _ => None,
            });
        let mut letters = question.chars();
        let first = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase));
        format!("{first}{}{}?", letters.as_str(), String::from_iter(further))
    }

    /// The sentence that gives an input, with the words of a reply in its open place.
    pub(super) fn statement_for(&self, input: &Input, reply: &str) -> String {
        match self.attribute(input) {
            Some(attribute) => format!(
                "The {attribute} is {reply}{}.",
                self.modifiers(input, "from")
            ),
            None => (self.sentence(&self.phrase_of(input))).replace(PLACEHOLDER, reply),
        }
    }

    pub(super) fn denial_of(&self, input: &Input) -> String {
        self.denial(&self.phrase_of(input))
    }
}

fn uncapitalised(sentence: &str) -> String {
    let mut articles = ["The ", "A ", "An "].into_iter();
    match articles.any(|it| sentence.starts_with(it)) {
        true => sentence[..1].to_lowercase() + &sentence[1..],
        false => sentence.to_owned(),
    }
}
