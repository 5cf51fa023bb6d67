//! The entries that a word's spelling allows, when nothing else is known of it.

use acec_drs::Symbol;
use acec_stdlib::vocabulary::{
    Inflection, has_synthetic_degrees, is_function_word, is_irregular_plural, is_lacking,
    is_preposition, lemmas,
};

use super::candidate::{Candidate, Layer};
use crate::lexicon::Kind::{self, *};
use crate::lexicon::{Entry, WordClass};

/// Whether the form is spelt like a content word. A single letter is a variable in the wrong case.
pub(crate) fn is_guessable(form: &str) -> bool {
    form.starts_with(char::is_lowercase)
        && form.chars().nth(1).is_some()
        && !(is_function_word(form) || is_lacking(form) || is_preposition(form))
}

/// Every guess, with each lemma that the form could have.
pub(super) fn candidates(form: &Symbol) -> Vec<Candidate> {
    let mut guesses = Guesses {
        form,
        found: Vec::new(),
    };
    let is_plural = guesses.inflected(Inflection::Plural, &[NounPlural]);
    if is_irregular_plural(form) {
        return guesses.found;
    }
    let singular_verbs = [
        IntransitiveSingular,
        TransitiveSingular,
        DitransitiveSingular,
    ];
    let is_finite = guesses.inflected(Inflection::ThirdSingular, &singular_verbs);
    let participles = [TransitiveParticiple, DitransitiveParticiple];
    let is_participle = guesses.inflected(Inflection::Participle, &participles);
    guesses.degree(
        Inflection::Comparative,
        AdjectiveComparative,
        AdverbComparative,
    );
    guesses.degree(
        Inflection::Superlative,
        AdjectiveSuperlative,
        AdverbSuperlative,
    );

    let is_adverb = form.ends_with("ly") && !form.contains('-');
    if form.ends_with("ly") {
        guesses.plain(&[Adverb], false);
    }
    let is_marked = is_plural && !lemmas(form, Inflection::Plural).contains(&form.to_string());
    guesses.plain(&[NounSingular, NounMass], is_marked || is_adverb);
    guesses.plain(
        &[Adjective],
        (is_marked && !form.ends_with("ous")) || is_adverb,
    );
    if stems(form, Inflection::Gerund).is_empty() {
        let infinitives = [IntransitivePlural, TransitivePlural, DitransitivePlural];
        guesses.plain(&infinitives, is_finite || is_participle || is_adverb);
    }
    // "Depends-on" has used up its place for a second object.
    if form
        .rsplit_once('-')
        .is_some_and(|(_, last)| is_preposition(last))
    {
        for guess in &mut guesses.found {
            guess.is_rare |= guess.entry.kind.class() == WordClass::DitransitiveVerb;
        }
    }
    guesses.found
}

/// Whether a guess takes an inflected form as its own lemma, as in "a blickets" or "to zorps".
pub(crate) fn looks_inflected(entry: &Entry) -> bool {
    let looks = |inflection| {
        let stems = stems(&entry.form, inflection);
        stems.iter().any(|stem| **stem != *entry.form)
    };
    match entry.kind {
        NounSingular | NounMass => looks(Inflection::Plural),
        IntransitivePlural | TransitivePlural | DitransitivePlural => {
            looks(Inflection::ThirdSingular) || looks(Inflection::Participle)
        }
        _ => false,
    }
}

/// The possible lemmas of a form. "Shred" is not made from "shr".
fn stems(form: &str, inflection: Inflection) -> Vec<String> {
    let mut stems = lemmas(form, inflection);
    if !matches!(inflection, Inflection::Plural | Inflection::ThirdSingular) {
        let has_vowel = |stem: &str| stem.contains(['a', 'e', 'i', 'o', 'u', 'y']);
        stems.retain(|stem| has_vowel(stem.strip_suffix('e').unwrap_or(stem)));
    }
    stems
}

struct Guesses<'a> {
    form: &'a Symbol,
    found: Vec<Candidate>,
}

impl Guesses<'_> {
    fn add(&mut self, kinds: &[Kind], lemma: &Symbol, is_rare: bool) {
        self.found.extend(kinds.iter().map(|&kind| Candidate {
            entry: Entry::new(kind, self.form.clone(), lemma.clone()),
            layer: Layer::Guessed,
            is_rare,
        }));
    }

    fn plain(&mut self, kinds: &[Kind], is_rare: bool) {
        self.add(kinds, self.form, is_rare);
    }

    /// Adds the readings of an inflected form, and tells whether it can be one.
    fn inflected(&mut self, inflection: Inflection, kinds: &[Kind]) -> bool {
        let stems = stems(self.form, inflection);
        for stem in &stems {
            self.add(kinds, &stem.as_str().into(), false);
        }
        !stems.is_empty()
    }

    fn degree(&mut self, inflection: Inflection, adjective: Kind, adverb: Kind) {
        for stem in stems(self.form, inflection) {
            if stem.ends_with("ly") {
                self.add(&[adverb], &stem.into(), false);
            } else if has_synthetic_degrees(&stem) {
                self.add(&[adjective], &stem.into(), false);
            }
        }
    }
}
