//! From a form to all that the core and WordNet say of it.

use super::curated::{self, Closed};
use super::{
    Class, Degree, Frame, Gender, Inflection, Layer, Noun, Number, Traits, Verb, VerbForm, Word,
    is_irregular_plural, lemmas, wordnet,
};

/// Every reading of a form in the layers up to `deepest`, the core's first.
///
/// ```
/// use acec_stdlib::vocabulary::{Class, Gender, Layer, Number, look_up};
///
/// let [women] = &look_up("women", Layer::WordNet)[..] else { panic!() };
/// assert_eq!(women.lemma, "woman");
/// assert_eq!(women.class, Class::Noun(Number::Plural, Gender::Feminine));
/// ```
pub fn look_up(form: &str, deepest: Layer) -> Vec<Word> {
    let is_closed = curated::find(form).closed.is_some();
    let mut search = Search {
        form,
        deepest: if is_closed { Layer::Core } else { deepest },
        found: Vec::new(),
    };
    search.nouns();
    search.verbs();
    search.modifiers();
    search.transitive_adjectives();
    search.closed_classes();
    search.found.sort_by_key(|word| word.layer);
    search.found
}

struct Search<'a> {
    form: &'a str,
    deepest: Layer,
    found: Vec<Word>,
}

impl Search<'_> {
    /// One class of a lemma, from the first layer that gives it that class.
    fn find<T>(&self, lemma: &str, class: impl Fn(Traits) -> Option<T>) -> Option<(T, Layer)> {
        let listing = curated::find(lemma);
        if let Some(found) = class(listing.traits) {
            return Some((found, Layer::Core));
        }
        let goes_deeper = self.deepest == Layer::WordNet && listing.closed.is_none();
        let found = goes_deeper.then(|| class(wordnet::find(lemma)))??;
        Some((found, Layer::WordNet))
    }

    fn add(&mut self, lemma: &str, class: Class, layer: Layer, is_rare: bool) {
        self.found.push(Word {
            lemma: lemma.to_owned(),
            class,
            layer,
            is_rare,
        });
    }

    fn nouns(&mut self) {
        for lemma in lemmas(self.form, Inflection::Plural) {
            if let Some((noun, layer)) = self.find(&lemma, |traits| traits.noun) {
                let class = Class::Noun(Number::Plural, noun.gender);
                self.add(&lemma, class, layer, false);
            }
        }
        let own = self.find(self.form, |traits| traits.noun);
        if let Some((noun, layer)) = own {
            if layer == Layer::Core {
                // "data" and "means" are no plurals of "datum" and "mean".
                self.found.retain(|plural| plural.lemma == self.form);
            }
            // WordNet lists "rights" and "terms", but a form that can be a plural is one.
            let is_plural = layer == Layer::WordNet && !self.found.is_empty();
            if !(is_plural && is_irregular_plural(self.form)) {
                self.uninflected_noun(noun, layer, is_plural);
            }
        }
    }

    fn uninflected_noun(&mut self, noun: Noun, layer: Layer, is_rare: bool) {
        let Noun {
            gender,
            count,
            mass,
        } = noun;
        let class = |number| Class::Noun(number, gender);
        self.add(self.form, class(Number::Singular), layer, is_rare || !count);
        if mass || gender == Gender::Neuter {
            self.add(self.form, class(Number::Mass), layer, is_rare || !mass);
        }
    }

    fn verbs(&mut self) {
        let inflected = |inflection| lemmas(self.form, inflection);
        let forms = [
            (VerbForm::Base, vec![self.form.to_owned()]),
            (
                VerbForm::ThirdSingular,
                inflected(Inflection::ThirdSingular),
            ),
            (VerbForm::Participle, inflected(Inflection::Participle)),
        ];
        for (form, lemmas) in forms {
            for lemma in lemmas {
                let Some((verb, layer)) = self.find(&lemma, |traits| traits.verb) else {
                    continue;
                };
                for (frame, is_rare) in frames(verb) {
                    let is_rare = match (form, frame) {
                        (VerbForm::Participle, Frame::Intransitive) => continue,
                        // The participle is also an adjective, which must not displace the passive.
                        (VerbForm::Participle, Frame::Transitive) => false,
                        _ => is_rare,
                    };
                    self.add(&lemma, Class::Verb(form, frame), layer, is_rare);
                }
            }
        }
    }

    fn modifiers(&mut self) {
        for (lemma, degree, layer) in self.adjectives(self.form) {
            // "modest" is no superlative of "mod".
            let is_rare = layer == Layer::WordNet
                && degree != Degree::Positive
                && wordnet::find(self.form).adjective;
            self.add(&lemma, Class::Adjective(degree), layer, is_rare);
        }
        for (lemma, degree, layer) in self.degrees(self.form, |traits| traits.adverb) {
            self.add(&lemma, Class::Adverb(degree), layer, false);
        }
    }

    /// The adjectives of a form. A past participle is one, with itself as the lemma.
    fn adjectives(&self, form: &str) -> Vec<(String, Degree, Layer)> {
        let mut found = self.degrees(form, |traits| traits.adjective);
        let verbs = lemmas(form, Inflection::Participle).into_iter();
        let verbs = verbs.filter_map(|lemma| self.find(&lemma, |traits| traits.verb));
        if let Some(layer) = verbs.map(|(_, layer)| layer).min() {
            match found.iter_mut().find(|(lemma, ..)| lemma == form) {
                Some((_, _, listed)) => *listed = layer.min(*listed),
                None => found.push((form.to_owned(), Degree::Positive, layer)),
            }
        }
        found
    }

    fn degrees(&self, form: &str, is_listed: fn(Traits) -> bool) -> Vec<(String, Degree, Layer)> {
        let inflected = |inflection| lemmas(form, inflection);
        let degrees = [
            (Degree::Positive, vec![form.to_owned()]),
            (Degree::Comparative, inflected(Inflection::Comparative)),
            (Degree::Superlative, inflected(Inflection::Superlative)),
        ];
        let mut found = Vec::new();
        for (degree, lemmas) in degrees {
            found.extend(lemmas.into_iter().filter_map(|lemma| {
                let ((), layer) = self.find(&lemma, |traits| is_listed(traits).then_some(()))?;
                Some((lemma, degree, layer))
            }));
        }
        // WordNet lists "older" as a word of its own.
        if found.iter().any(|(.., layer)| *layer == Layer::Core) {
            found.retain(|(.., layer)| *layer == Layer::Core);
        }
        found
    }

    fn transitive_adjectives(&mut self) {
        let Some((adjective, last)) = self.form.rsplit_once('-') else {
            return;
        };
        let Some(preposition) = curated::preposition(last) else {
            return;
        };
        for (lemma, degree, layer) in self.adjectives(adjective) {
            let class = Class::TransitiveAdjective(degree, preposition);
            self.add(&format!("{lemma}-{last}"), class, layer, false);
        }
    }

    fn closed_classes(&mut self) {
        let form = self.form;
        let listing = curated::find(form);
        let mut add = |lemma: &str, class, is_rare| self.add(lemma, class, Layer::Core, is_rare);
        match listing.closed {
            Some(Closed::Preposition) => add(form, Class::Preposition, false),
            Some(Closed::RarePreposition) => add(form, Class::Preposition, true),
            Some(Closed::FunctionWord | Closed::Lacking) | None => {}
        }
        if listing.unit || listing.unit_symbol {
            add(form, Class::SingularUnit, false);
        }
        if listing.unit_symbol {
            add(form, Class::PluralUnit, false);
        }
        for lemma in lemmas(form, Inflection::Plural) {
            if curated::find(&lemma).unit {
                add(&lemma, Class::PluralUnit, false);
            }
        }
    }
}

/// The frames of a verb, each with whether it is rare. Any verb can gain or lose an object.
fn frames(verb: Verb) -> impl Iterator<Item = (Frame, bool)> {
    let takes_two_objects = verb.ditransitive || verb.rarely_ditransitive;
    [
        Some((Frame::Intransitive, !verb.intransitive)),
        Some((Frame::Transitive, !verb.transitive)),
        takes_two_objects.then_some((Frame::Ditransitive, !verb.ditransitive)),
        verb.preposition
            .map(|word| (Frame::Prepositional(word), false)),
    ]
    .into_iter()
    .flatten()
}
