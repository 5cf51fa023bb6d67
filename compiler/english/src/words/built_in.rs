//! The built-in vocabulary, as lexicon entries.

use acec_drs::Symbol;
use acec_stdlib::vocabulary::{self, Class, Degree, Frame, Number, VerbForm};

use super::candidate::{Candidate, Layer};
use crate::lexicon::{Entry, Gender, Kind};

pub(super) fn candidates(form: &Symbol, deepest: vocabulary::Layer) -> Vec<Candidate> {
    let words = vocabulary::look_up(form, deepest).into_iter();
    let candidates = words.map(|word| {
        let mut entry = Entry::new(kind(word.class), form.clone(), word.lemma);
        match word.class {
            Class::Noun(_, listed) => entry.gender = gender(listed),
            Class::Verb(_, Frame::Prepositional(preposition))
            | Class::TransitiveAdjective(_, preposition) => {
                entry.preposition = Some(preposition.into());
            }
            _ => {}
        }
        Candidate {
            entry,
            layer: match word.layer {
                vocabulary::Layer::Core => Layer::Core,
                vocabulary::Layer::WordNet => Layer::WordNet,
            },
            is_rare: word.is_rare,
        }
    });
    candidates.collect()
}

fn kind(class: Class) -> Kind {
    use Kind::*;
    let by_degree = |degree, [positive, comparative, superlative]: [Kind; 3]| match degree {
        Degree::Positive => positive,
        Degree::Comparative => comparative,
        Degree::Superlative => superlative,
    };
    match class {
        Class::Noun(Number::Singular, _) => NounSingular,
        Class::Noun(Number::Plural, _) => NounPlural,
        Class::Noun(Number::Mass, _) => NounMass,
        Class::Verb(form, frame) => verb(form, frame),
        Class::Adjective(degree) => by_degree(
            degree,
            [Adjective, AdjectiveComparative, AdjectiveSuperlative],
        ),
        Class::TransitiveAdjective(degree, _) => by_degree(
            degree,
            [
                TransitiveAdjective,
                TransitiveAdjectiveComparative,
                TransitiveAdjectiveSuperlative,
            ],
        ),
        Class::Adverb(degree) => by_degree(degree, [Adverb, AdverbComparative, AdverbSuperlative]),
        Class::Preposition => Preposition,
        Class::SingularUnit => UnitSingular,
        Class::PluralUnit => UnitPlural,
    }
}

fn verb(form: VerbForm, frame: Frame) -> Kind {
    use {Frame::*, Kind::*};
    match (form, frame) {
        (VerbForm::Base, Intransitive) => IntransitivePlural,
        (VerbForm::Base, Transitive) => TransitivePlural,
        (VerbForm::Base, Ditransitive | Prepositional(_)) => DitransitivePlural,
        (VerbForm::ThirdSingular, Intransitive) => IntransitiveSingular,
        (VerbForm::ThirdSingular, Transitive) => TransitiveSingular,
        (VerbForm::ThirdSingular, Ditransitive | Prepositional(_)) => DitransitiveSingular,
        (VerbForm::Participle, Intransitive | Transitive) => TransitiveParticiple,
        (VerbForm::Participle, Ditransitive | Prepositional(_)) => DitransitiveParticiple,
    }
}

fn gender(gender: vocabulary::Gender) -> Gender {
    match gender {
        vocabulary::Gender::Neuter => Gender::Neuter,
        vocabulary::Gender::Masculine => Gender::Masculine,
        vocabulary::Gender::Feminine => Gender::Feminine,
        vocabulary::Gender::Human => Gender::Human,
        vocabulary::Gender::Open => Gender::Open,
    }
}
