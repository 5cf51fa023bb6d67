//! One entry that a word might have, and the ways in which entries are told apart.

use acec_stdlib::vocabulary::Inflection;

use crate::lexicon::{Entry, Kind, WordClass};

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub entry: Entry,
    pub layer: Layer,
    /// A rare candidate is tried only where the sentence has no reading without it.
    pub is_rare: bool,
}

/// Where an entry comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Declared,
    Core,
    WordNet,
    Guessed,
}

/// A word class, whatever its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PartOfSpeech {
    Noun,
    Name,
    Unit,
    Verb,
    Adjective,
    Adverb,
    Preposition,
}

impl PartOfSpeech {
    pub fn of(kind: Kind) -> Self {
        use WordClass::*;
        match kind.class() {
            Noun => Self::Noun,
            Name => Self::Name,
            Unit => Self::Unit,
            IntransitiveVerb | TransitiveVerb | DitransitiveVerb => Self::Verb,
            Adjective | TransitiveAdjective => Self::Adjective,
            Adverb => Self::Adverb,
            Preposition => Self::Preposition,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Noun => "a noun",
            Self::Name => "a name",
            Self::Unit => "a unit",
            Self::Verb => "a verb",
            Self::Adjective => "an adjective",
            Self::Adverb => "an adverb",
            Self::Preposition => "a preposition",
        }
    }
}

/// What a word does in its sentence. Two entries with one function count as one reading.
///
/// ACE itself puts a passive before an adjective, a third argument before a modifier, and a count
/// noun before a mass noun, so those pairs have one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WordFunction {
    class: WordClass,
    degree: Option<Inflection>,
}

impl WordFunction {
    pub fn of(entry: &Entry) -> Self {
        let inflection = inflection(entry.kind);
        let class = match entry.kind.class() {
            WordClass::DitransitiveVerb if entry.preposition.is_some() => WordClass::TransitiveVerb,
            class => class,
        };
        match (class, inflection) {
            (WordClass::TransitiveVerb, Some(Inflection::Participle)) => Self {
                class: WordClass::Adjective,
                degree: None,
            },
            (_, degree @ Some(Inflection::Comparative | Inflection::Superlative)) => {
                Self { class, degree }
            }
            _ => Self {
                class,
                degree: None,
            },
        }
    }
}

/// How a form of this kind is made from its lemma.
pub(crate) fn inflection(kind: Kind) -> Option<Inflection> {
    use Kind::*;
    Some(match kind {
        NounPlural | UnitPlural => Inflection::Plural,
        IntransitiveSingular | TransitiveSingular | DitransitiveSingular => {
            Inflection::ThirdSingular
        }
        TransitiveParticiple | DitransitiveParticiple => Inflection::Participle,
        AdjectiveComparative | TransitiveAdjectiveComparative | AdverbComparative => {
            Inflection::Comparative
        }
        AdjectiveSuperlative | TransitiveAdjectiveSuperlative | AdverbSuperlative => {
            Inflection::Superlative
        }
        NounSingular | NounMass | NameSingular | NamePlural | DefiniteNameSingular
        | DefiniteNamePlural | UnitSingular | IntransitivePlural | TransitivePlural
        | DitransitivePlural | Adjective | TransitiveAdjective | Adverb | Preposition => {
            return None;
        }
    })
}
