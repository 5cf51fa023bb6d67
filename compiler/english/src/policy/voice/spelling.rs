//! Terms and names as a policy's owner spells them.

use acec_stdlib::vocabulary::{Class, Inflection, Layer, Number, VerbForm, inflect, look_up};

use super::Voice;
use crate::lexicon::{Gender, Kind, WordClass};
use crate::policy::words::classes::head;
use crate::verbalise::quoted;

/// Whether English has no "a" for a noun, as for "data".
pub(super) fn is_uncountable(noun: &str) -> bool {
    let senses = look_up(head(noun), Layer::Core);
    let has = |wanted| {
        senses
            .iter()
            .any(|it| matches!(it.class, Class::Noun(number, _) if number == wanted))
    };
    has(Number::Mass) && !has(Number::Singular)
}

/// The name of a policy's author, who writes "we" and "us".
pub(super) const AUTHOR: &str = "We";

pub(super) fn is_participle(word: &str) -> bool {
    let senses = look_up(word, Layer::WordNet);
    (senses.iter()).any(|it| matches!(it.class, Class::Verb(VerbForm::Participle, _)))
}

impl Voice<'_> {
    /// The words of a lemma. A hyphen stays only where the owner writes one.
    fn words(self, lemma: &str) -> Vec<String> {
        let (mut words, mut before) = (Vec::<String>::new(), "");
        for part in lemma.split('-') {
            let is_joined =
                self.habits.is_hyphenated(before, part) || part.is_empty() || before == "non";
            match words.last_mut().filter(|_| is_joined) {
                Some(word) => word.extend(["-", part]),
                None => words.push(part.into()),
            }
            before = part;
        }
        words
    }

    pub(super) fn term(self, lemma: &str) -> String {
        self.words(lemma).join(" ")
    }

    /// The form of one word: as a lexicon has it, or else by rule.
    fn inflected(self, word: &str, kinds: &[Kind], inflection: Inflection) -> String {
        if (word, inflection) == ("person", Inflection::Plural) {
            return "people".into();
        }
        let mut entries = self.lexicon.by_lemma(word).iter();
        let entry = entries.find(|it| kinds.contains(&it.kind));
        entry.map_or_else(|| inflect(word, inflection), |it| it.form.to_string())
    }

    pub(super) fn noun(self, lemma: &str, is_plural: bool) -> String {
        let mut words = self.words(lemma);
        if is_plural {
            let link = (1..words.len()).find(|it| matches!(&*words[*it], "of" | "to"));
            let head = link.unwrap_or(words.len()) - 1;
            words[head] = self.inflected(
                &words[head],
                &[Kind::NounPlural, Kind::UnitPlural],
                Inflection::Plural,
            );
        }
        words.join(" ")
    }

    pub(super) fn verb(self, lemma: &str, inflection: Option<Inflection>) -> String {
        let mut words = self.words(lemma);
        let kinds: &[_] = match inflection {
            Some(Inflection::ThirdSingular) => &[
                Kind::IntransitiveSingular,
                Kind::TransitiveSingular,
                Kind::DitransitiveSingular,
            ],
            _ => &[Kind::TransitiveParticiple],
        };
        if let Some(inflection) = inflection {
            words[0] = self.inflected(&words[0], kinds, inflection);
        }
        words.join(" ")
    }

    pub(super) fn is_person(self, noun: &str) -> bool {
        let mut genders = self.lexicon.by_lemma(noun).iter().map(|it| it.gender);
        genders.any(|it| matches!(it, Gender::Human | Gender::Masculine | Gender::Feminine))
    }

    /// Whether a name, out of quotes, could be taken for one of the policy's nouns.
    pub(super) fn is_spelt_as_a_noun(self, name: &str) -> bool {
        let noun = name.to_lowercase();
        let mut entries = self.lexicon.by_lemma(&noun).iter();
        noun != name && entries.any(|it| it.kind.class() == WordClass::Noun)
    }

    /// `Ann`, `the Ledger`, `the library`, `"meal"`.
    pub(super) fn name(self, name: &str) -> String {
        let mut kinds = self.lexicon.by_lemma(name).iter().map(|it| it.kind);
        let has_article =
            kinds.any(|it| matches!(it, Kind::DefiniteNameSingular | Kind::DefiniteNamePlural));
        let is_plain = name
            .chars()
            .all(|it| it.is_alphanumeric() || matches!(it, ' ' | '-' | '_'));
        let has_capitals = name.starts_with(char::is_uppercase)
            && name
                .split(' ')
                .all(|it| !it.is_empty() && !it.starts_with(char::is_lowercase));
        match (is_plain, has_capitals, has_article) {
            (true, true, false) => name.to_owned(),
            (true, true, true) => format!("the {name}"),
            (true, false, true) => format!("the {}", self.term(name)),
            _ => quoted(name, '"'),
        }
    }
}
