//! Says a draft's phrases, verbs and clauses in other forms.

use std::ops::Range;

use super::draft::{Draft, Edit, join};
use super::tagging::DraftPhrase;
use super::words::SentencePart;
use crate::verbalise::article;

impl Draft<'_> {
    /// A phrase's noun in the singular.
    pub fn noun(&self, phrase: &DraftPhrase) -> &str {
        let head = &self.words[phrase.head];
        let singular = head.senses.plural_of.as_ref().filter(|_| phrase.is_plural);
        singular.unwrap_or(&head.text)
    }

    /// A phrase in the singular, after another determiner. "A" becomes "an" or "some" as needed.
    pub fn with_determiner(&self, determiner: &str, phrase: &DraftPhrase) -> String {
        if !self.is_common(phrase) {
            return self.text(phrase.words.clone());
        }
        let noun = (phrase.head..phrase.head + 1, self.noun(phrase).to_owned());
        let rest = self.edited(phrase.content..phrase.words.end, vec![noun]);
        let senses = &self.words[phrase.head].senses;
        let is_mass = senses.is_mass && !senses.is_singular && !phrase.is_plural;
        let determiner = match determiner {
            "a" if is_mass => "some",
            "every" if is_mass => "all",
            "a" => article(&rest),
            other => other,
        };
        format!("{determiner} {rest}")
    }

    /// The shortest way to mention a phrase again.
    pub fn mention(&self, phrase: &DraftPhrase) -> String {
        match () {
            _ if !self.is_common(phrase) => self.text(phrase.words.clone()),
            _ if phrase.words.end > phrase.head + 1 => self.text(phrase.head + 1..phrase.words.end),
            _ => {
                let mut nouns = (phrase.content..phrase.head).rev();
                let other = nouns.find(|&at| self.words[at].part != SentencePart::Noun);
                let modifiers = self.text(other.map_or(phrase.content, |at| at + 1)..phrase.head);
                join(&["the", &modifiers, self.noun(phrase)])
            }
        }
    }

    /// Replaces a phrase by a singular one, and makes its verbs agree.
    pub fn made_singular(&self, phrase: &DraftPhrase, text: String) -> Vec<Edit> {
        let mut edits = vec![(phrase.words.clone(), text)];
        if phrase.is_plural && !self.is(phrase.words.end, "'s|'|and") {
            edits.extend(self.singular_verbs(phrase.words.start));
        } else if self.is(phrase.words.end, "'") {
            edits.push((phrase.words.end..phrase.words.end + 1, "'s".into()));
        }
        edits
    }

    /// Puts the verbs of the subject that starts at a word in the singular.
    pub fn singular_verbs(&self, subject: usize) -> impl Iterator<Item = Edit> {
        let verbs = self.verbs_of(subject);
        verbs.map(|(at, _)| (at..at + 1, self.agreeing(at, false)))
    }

    pub fn infinitive(&self, at: usize) -> &str {
        let word = &self.words[at];
        let senses = &word.senses;
        match word.part {
            SentencePart::Copula => "be",
            _ if word.is("does|did") => "do",
            _ if senses.is_infinitive => &word.text,
            _ => {
                let forms = [
                    &senses.third_person_of,
                    &senses.past_of,
                    &senses.participle_of,
                    &senses.gerund_of,
                ];
                forms.into_iter().flatten().next().unwrap_or(&word.text)
            }
        }
    }

    /// The simple present of a verb. A modal, or a sign, has no other form.
    pub fn agreeing(&self, at: usize, is_plural: bool) -> String {
        let word = &self.words[at];
        if word.is_content() || word.part == SentencePart::Copula || word.is("do|does") {
            self.conjugated(self.infinitive(at), is_plural)
        } else {
            word.text.clone()
        }
    }

    pub fn conjugated(&self, infinitive: &str, is_plural: bool) -> String {
        match (infinitive, is_plural) {
            ("be", true) => "are".into(),
            ("be", false) => "is".into(),
            (_, true) => infinitive.into(),
            (_, false) => self.dictionary.third_person(infinitive),
        }
    }

    /// Turns a finite verb into its negation, or the reverse.
    pub fn negation(&self, verb: usize, is_plural: bool) -> Edit {
        let word = &self.words[verb];
        let (own, auxiliary) = (
            self.agreeing(verb, is_plural),
            self.conjugated("do", is_plural),
        );
        if self.is(verb + 1, "not") {
            return match word.is("do|does") && verb + 2 < self.len() {
                true => (verb..verb + 3, self.agreeing(verb + 2, is_plural)),
                false if word.is("must") => (verb..verb + 2, "may".into()),
                false => (verb..verb + 2, own),
            };
        }
        let text = match word.part {
            _ if word.is("must") => format!("{auxiliary} not have to"),
            SentencePart::Auxiliary | SentencePart::Copula if !word.is("has|have") => {
                format!("{own} not")
            }
            _ => format!("{auxiliary} not {}", self.infinitive(verb)),
        };
        (verb..verb + 1, text)
    }

    /// The words after which a further clause starts: each "and" and "or" between sentences.
    pub fn joints(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        range.filter(|&at| self.is(at, "and|or") && self.starts_clause(at + 1))
    }

    /// The edits that keep all of some clauses under one "it is … that".
    pub fn under_that(&self, range: Range<usize>) -> Vec<Edit> {
        let joints = self.joints(range);
        joints.map(|at| (at + 1..at + 1, "that".into())).collect()
    }

    /// The "and" that joins a further condition to all of `condition`, and not to its last
    /// disjunct.
    pub fn and_beside(&self, condition: Range<usize>) -> &'static str {
        let mut joints = self.joints(condition);
        if joints.any(|at| self.is(at, "or")) {
            ", and"
        } else {
            "and"
        }
    }
}
