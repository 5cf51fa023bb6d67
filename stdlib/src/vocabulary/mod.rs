//! The built-in vocabulary: a curated core over WordNet 3.0, with English inflection.
//!
//! The data lists lemmas. A form is looked up by undoing each inflection that could have made it.

mod curated;
mod inflection;
mod irregular;
mod lookup;
#[cfg(test)]
mod tests;
mod wordnet;

pub use curated::{is_core_lemma, is_function_word, is_lacking, is_preposition};
pub use inflection::{Inflection, has_synthetic_degrees, inflect, is_likely_lemma, lemmas};
pub use irregular::is_irregular_plural;
pub use lookup::look_up;

/// One way to read a word form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub lemma: String,
    pub class: Class,
    pub layer: Layer,
    /// English allows the reading, but it counts only where a sentence has no other.
    pub is_rare: bool,
}

/// Where a word is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Core,
    WordNet,
}

/// A word class with its inflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Noun(Number, Gender),
    Verb(VerbForm, Frame),
    Adjective(Degree),
    /// An adjective with the preposition that ends it, as in `fond-of`.
    TransitiveAdjective(Degree, &'static str),
    Adverb(Degree),
    Preposition,
    SingularUnit,
    PluralUnit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Singular,
    Plural,
    Mass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gender {
    Neuter,
    Masculine,
    Feminine,
    Human,
    #[default]
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerbForm {
    /// The infinitive, which is also the plural.
    Base,
    ThirdSingular,
    Participle,
}

/// What follows a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    Intransitive,
    Transitive,
    /// Two bare objects.
    Ditransitive,
    /// An object, then a third argument after this preposition.
    Prepositional(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Degree {
    Positive,
    Comparative,
    Superlative,
}

/// What one layer says of a lemma.
#[derive(Clone, Copy, Debug, Default)]
struct Traits {
    noun: Option<Noun>,
    verb: Option<Verb>,
    adjective: bool,
    adverb: bool,
}

#[derive(Clone, Copy, Debug)]
struct Noun {
    gender: Gender,
    count: bool,
    mass: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Verb {
    intransitive: bool,
    transitive: bool,
    ditransitive: bool,
    rarely_ditransitive: bool,
    preposition: Option<&'static str>,
}

/// The sections of a data file: each heading with the words under it.
fn sections(file: &'static str) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    file.split("\n[").skip(1).map(|section| {
        let (heading, body) = section.split_once(']').expect("a heading is closed");
        let lines = body.lines().filter(|line| !line.starts_with('#'));
        (
            heading,
            lines.flat_map(str::split_ascii_whitespace).collect(),
        )
    })
}
