//! The senses of a word form, from the user's lexicon or the built-in vocabulary, or guessed.

use std::rc::Rc;

use acec_drs::Symbol;
use acec_stdlib::vocabulary::{self, Class, Frame, Inflection, Layer, Number, VerbForm};
use rustc_hash::FxHashMap;

use super::classes::{self, EMPHATIC, HEDGES, PREFIXING_PREPOSITIONS, PRIVATIVE, RESERVED};
use crate::lexicon::{Gender, Kind, Lexicon};
use crate::token::is_currency;

/// One way to take a word, and how unusual that is.
#[derive(Clone, Debug)]
pub(crate) struct Sense {
    pub lemma: Symbol,
    pub cost: u16,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Senses {
    pub singular: Option<Sense>,
    pub plural: Option<Sense>,
    /// `None` where any gender will do.
    pub gender: Option<Gender>,
    pub base: Option<Sense>,
    pub third: Option<Sense>,
    pub participle: Option<Sense>,
    pub past: Option<Sense>,
    pub gerund: Option<Sense>,
    pub is_transitive: bool,
    pub is_intransitive: bool,
    pub adjective: Option<Sense>,
    pub adverb: Option<Sense>,
    pub is_preposition: bool,
    pub unit: Option<Symbol>,
    /// No lexicon has the word.
    pub is_guessed: bool,
    /// It is nouns with hyphens between them, as "purchase-order" is.
    pub is_compound: bool,
    pub is_reserved: bool,
}

/// The senses of the forms that have been looked up.
pub(crate) struct Dictionary<'l> {
    lexicon: &'l Lexicon,
    known: FxHashMap<Symbol, Rc<Senses>>,
}

impl<'l> Dictionary<'l> {
    pub fn new(lexicon: &'l Lexicon) -> Self {
        let known = FxHashMap::default();
        Self { lexicon, known }
    }

    pub fn senses(&mut self, form: &str) -> Rc<Senses> {
        if let Some(senses) = self.known.get(form) {
            return Rc::clone(senses);
        }
        let senses = Rc::new(Senses::of(form, self.lexicon));
        self.known.insert(form.into(), Rc::clone(&senses));
        senses
    }

    pub fn declares_name(&self, form: &str) -> bool {
        let mut entries = self.lexicon.by_form(form).iter();
        entries.any(|it| it.kind.class() == crate::lexicon::WordClass::Name)
    }
}

fn offer(slot: &mut Option<Sense>, lemma: &str, cost: u16) {
    if slot.as_ref().is_none_or(|known| known.cost > cost) {
        let lemma = lemma.into();
        *slot = Some(Sense { lemma, cost });
    }
}

impl Senses {
    fn of(form: &str, lexicon: &Lexicon) -> Self {
        let mut senses = Self::default();
        if RESERVED.has(form) || form == super::ONLY_IF {
            senses.is_reserved = true;
            senses.is_preposition = matches!(form, "since" | "until" | "per");
            return senses;
        }
        senses.add_declared(form, lexicon);
        if senses.is_empty() {
            senses.add_built_in(form, lexicon);
        }
        if senses.is_empty() {
            senses.guess(form, lexicon);
        }
        senses.add_unit(form);
        senses.unify_spellings();
        if senses.is_preposition && !PREFIXING_PREPOSITIONS.has(form) && form != "like" {
            let adverb = senses
                .adverb
                .filter(|_| matches!(form, "inside" | "outside" | "aboard"));
            return Self {
                is_preposition: true,
                adverb,
                ..Self::default()
            };
        }
        if PRIVATIVE.has(form) || PREFIXING_PREPOSITIONS.has(form) {
            offer(
                &mut senses.adjective,
                form,
                u16::from(senses.is_preposition) * 2,
            );
        }
        if EMPHATIC.has(form) || HEDGES.has(form) {
            offer(&mut senses.adverb, form, 0);
        }
        senses
    }

    /// "Enrolled" is a form of "enrol" and of "enroll", so these must be one verb.
    fn unify_spellings(&mut self) {
        let verbs = [
            &mut self.base,
            &mut self.third,
            &mut self.participle,
            &mut self.past,
            &mut self.gerund,
        ];
        for sense in verbs.into_iter().flatten().filter(|it| {
            matches!(
                &*it.lemma,
                "enrol" | "fulfil" | "instal" | "distil" | "instil"
            )
        }) {
            sense.lemma = format!("{}l", sense.lemma).into();
        }
    }

    fn is_empty(&self) -> bool {
        let verbs = [
            &self.base,
            &self.third,
            &self.participle,
            &self.past,
            &self.gerund,
        ];
        let others = [&self.singular, &self.plural, &self.adjective, &self.adverb];
        verbs.into_iter().chain(others).all(Option::is_none) && !self.is_preposition
    }

    pub fn is_noun(&self) -> bool {
        self.singular.is_some() || self.plural.is_some()
    }

    fn add_declared(&mut self, form: &str, lexicon: &Lexicon) {
        for entry in lexicon.by_form(form) {
            use Kind::*;
            let slot = match entry.kind {
                NounSingular | NounMass => &mut self.singular,
                NounPlural => &mut self.plural,
                IntransitiveSingular | TransitiveSingular | DitransitiveSingular => &mut self.third,
                IntransitivePlural | TransitivePlural | DitransitivePlural => &mut self.base,
                TransitiveParticiple | DitransitiveParticiple => &mut self.participle,
                Adjective | TransitiveAdjective => &mut self.adjective,
                Adverb => &mut self.adverb,
                UnitSingular | UnitPlural => {
                    self.unit = Some(entry.lemma.clone());
                    continue;
                }
                kind => {
                    self.is_preposition |= kind == Preposition;
                    continue;
                }
            };
            offer(slot, &entry.lemma, 0);
            (self.is_transitive, self.is_intransitive) = (true, true);
            self.gender = self
                .gender
                .or(Some(entry.gender).filter(|it| *it != Gender::Open));
        }
    }

    fn add_built_in(&mut self, form: &str, lexicon: &Lexicon) {
        let deepest = if lexicon.uses_wordnet() {
            Layer::WordNet
        } else {
            Layer::Core
        };
        let words = vocabulary::look_up(form, deepest);
        // The core lists the usual classes of its words, so one that only WordNet gives is rarer.
        let is_core = words.iter().any(|it| it.layer == Layer::Core);
        for word in &words {
            let cost = u16::from(is_core && word.layer == Layer::WordNet);
            match word.class {
                Class::Noun(number, gender) => {
                    self.gender = self.gender.or(gender_of(gender));
                    match number {
                        Number::Plural => offer(&mut self.plural, &word.lemma, cost),
                        Number::Singular | Number::Mass => {
                            offer(&mut self.singular, &word.lemma, cost)
                        }
                    }
                }
                Class::Verb(VerbForm::Participle, _) => {}
                Class::Verb(form, frame) => {
                    let slot = if form == VerbForm::Base {
                        &mut self.base
                    } else {
                        &mut self.third
                    };
                    offer(slot, &word.lemma, cost);
                    self.note_frame(frame, word.is_rare);
                }
                Class::Adjective(_) => offer(&mut self.adjective, form, cost),
                Class::Adverb(_) => {
                    let is_plain = word.layer == Layer::Core || form.ends_with("ly");
                    offer(&mut self.adverb, form, if is_plain { 0 } else { 2 });
                }
                Class::Preposition => self.is_preposition = true,
                Class::SingularUnit | Class::PluralUnit => {
                    self.unit = Some(word.lemma.as_str().into())
                }
                Class::TransitiveAdjective(..) => offer(&mut self.adjective, form, 0),
            }
        }
        // "Dive" is no plural of "diva".
        if self.base.is_some()
            && !form.ends_with('s')
            && form != "people"
            && let Some(plural) = self.plural.take_if(|it| *it.lemma != *form)
        {
            offer(&mut self.singular, form, plural.cost);
        }
        // "Terms" and "savings" are listed as words of their own, and are plurals all the same.
        if let (Some(singular), Some(plural)) = (&mut self.singular, &self.plural)
            && singular.lemma != plural.lemma
        {
            *singular = Sense {
                lemma: plural.lemma.clone(),
                cost: singular.cost + 1,
            };
        }
        // "Divers" is no adjective.
        let is_plural_of_another = self.plural.as_ref().is_some_and(|it| *it.lemma != *form);
        if is_plural_of_another && form.ends_with("ers") {
            self.adjective = None;
        }
        self.add_verb_forms(form, deepest);
        // English makes a noun of any verb: "a resit", "sign-offs".
        if !self.is_noun() && self.adjective.is_none() {
            let as_noun = |it: &Sense| Sense {
                lemma: it.lemma.clone(),
                cost: 3,
            };
            (self.singular, self.plural) = (
                self.base.as_ref().map(as_noun),
                self.third.as_ref().map(as_noun),
            );
        }
    }

    fn add_verb_forms(&mut self, form: &str, deepest: Layer) {
        let candidates = [Inflection::Participle, Inflection::Gerund]
            .into_iter()
            .flat_map(|it| {
                vocabulary::lemmas(form, it)
                    .into_iter()
                    .map(move |lemma| (Some(it), lemma))
            })
            .chain(classes::verb_of_past_tense(form).map(|lemma| (None, lemma.to_owned())));
        for (inflection, lemma) in candidates {
            for word in vocabulary::look_up(&lemma, deepest) {
                let Class::Verb(VerbForm::Base, frame) = word.class else {
                    continue;
                };
                let slot = match inflection {
                    Some(Inflection::Participle) => &mut self.participle,
                    Some(_) => &mut self.gerund,
                    None => &mut self.past,
                };
                // The cost only ranks the lemmas of one form: "singing" is no form of "singe".
                offer(slot, &lemma, u16::from(word.layer == Layer::WordNet));
                self.note_frame(frame, word.is_rare);
            }
        }
        for sense in [&mut self.participle, &mut self.gerund]
            .into_iter()
            .flatten()
        {
            sense.cost = 0;
        }
    }

    fn note_frame(&mut self, frame: Frame, is_rare: bool) {
        self.is_intransitive |= !is_rare && frame == Frame::Intransitive;
        self.is_transitive |= !is_rare && frame != Frame::Intransitive;
    }

    /// Takes a word with hyphens as its last part, and any other by its ending.
    fn guess(&mut self, form: &str, lexicon: &Lexicon) {
        if let Some((front, last)) = form.rsplit_once('-').filter(|(_, last)| !last.is_empty()) {
            *self = Self::of(last, lexicon);
            let verbs = [
                &mut self.base,
                &mut self.third,
                &mut self.participle,
                &mut self.past,
                &mut self.gerund,
            ];
            for sense in verbs.into_iter().flatten() {
                *sense = Sense {
                    lemma: format!("{front}-{}", sense.lemma).into(),
                    cost: sense.cost + 1,
                };
            }
            for sense in [&mut self.singular, &mut self.plural].into_iter().flatten() {
                sense.lemma = format!("{front}-{}", sense.lemma).into();
            }
            let is_phrasal = self.is_preposition || self.is_reserved;
            (self.is_preposition, self.is_reserved, self.unit) = (false, false, None);
            (self.adjective, self.adverb) = (None, None);
            let is_noun = |part| {
                let senses = Self::of(part, lexicon);
                senses.is_noun() && senses.adjective.is_none_or(|it| it.cost > 0)
            };
            self.is_compound = self.is_noun() && front.split('-').all(is_noun);
            offer(&mut self.adjective, form, 0);
            offer(&mut self.adverb, form, 2);
            if !is_phrasal && (self.is_noun() || self.participle.is_some()) {
                return;
            }
        }
        (self.is_guessed, self.is_transitive, self.is_intransitive) = (true, true, true);
        let lemma = |inflection| {
            vocabulary::lemmas(form, inflection)
                .into_iter()
                .find(|it| it != form)
        };
        if let Some(lemma) = lemma(Inflection::Plural) {
            offer(&mut self.plural, &lemma, 0);
            offer(&mut self.third, &lemma, 1);
            offer(&mut self.singular, form, 2);
        } else if let Some(lemma) = lemma(Inflection::Participle) {
            offer(&mut self.participle, &lemma, 0);
        } else {
            self.gerund = lemma(Inflection::Gerund).map(|it| Sense {
                lemma: it.into(),
                cost: 0,
            });
            offer(&mut self.singular, form, 0);
            offer(&mut self.base, form, 1);
            let is_adjective = [
                "able", "ible", "ous", "ive", "al", "ant", "ent", "less", "ful", "ic",
            ]
            .iter()
            .any(|ending| form.ends_with(ending));
            if is_adjective {
                offer(&mut self.adjective, form, 0);
            } else if form.ends_with("ly") {
                offer(&mut self.adverb, form, 0);
            }
        }
    }

    fn add_unit(&mut self, form: &str) {
        let currency = match form {
            "dollar" | "dollars" => Some("USD"),
            "euro" | "euros" => Some("EUR"),
            code => Some(code).filter(|it| is_currency(it)),
        };
        let singular = self.plural.as_ref().map_or(form, |it| &it.lemma);
        let measure = || {
            Some(singular)
                .filter(|it| acec_stdlib::units::find(it).is_some() || classes::GAUGES.has(it))
        };
        self.unit = (currency.map(Symbol::from))
            .or(self.unit.take())
            .or_else(|| measure().map(Symbol::from));
    }
}

fn gender_of(gender: vocabulary::Gender) -> Option<Gender> {
    match gender {
        vocabulary::Gender::Neuter => Some(Gender::Neuter),
        vocabulary::Gender::Masculine => Some(Gender::Masculine),
        vocabulary::Gender::Feminine => Some(Gender::Feminine),
        vocabulary::Gender::Human => Some(Gender::Human),
        vocabulary::Gender::Open => None,
    }
}
