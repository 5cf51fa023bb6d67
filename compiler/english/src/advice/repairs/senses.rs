//! What a word can be in English, which has more forms than ACE.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use acec_drs::Symbol;
use acec_stdlib::vocabulary::{self, Class, Degree, Inflection, Layer, VerbForm};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lexicon::{Entry, Gender, Kind, Lexicon, WordClass};
use crate::reading::ParseAttempt;
use crate::token::{Keyword, Origin};

/// The past tenses that differ from the participle, as `past:infinitive`.
const IRREGULAR_PASTS: &str = "arose:arise ate:eat became:become began:begin bit:bite blew:blow \
    broke:break came:come chose:choose drank:drink drew:draw drove:drive fell:fall flew:fly \
    forbade:forbid forgave:forgive forgot:forget froze:freeze gave:give grew:grow hid:hide \
    knew:know oversaw:oversee overrode:override ran:run rang:ring rode:ride rose:rise \
    sang:sing sank:sink saw:see shook:shake showed:show spoke:speak stole:steal swam:swim \
    swore:swear threw:throw took:take tore:tear undertook:undertake underwent:undergo went:go \
    withdrew:withdraw woke:wake wore:wear wrote:write";

/// All that one spelling can be. A field that ends in `_of` holds the singular or the infinitive.
#[derive(Clone, Debug, Default)]
pub(super) struct Senses {
    pub is_singular: bool,
    pub is_mass: bool,
    pub plural_of: Option<String>,
    pub is_person: bool,
    pub is_infinitive: bool,
    pub third_person_of: Option<String>,
    pub participle_of: Option<String>,
    pub past_of: Option<String>,
    pub gerund_of: Option<String>,
    pub is_adjective: bool,
    pub is_comparative: bool,
    pub is_adverb: bool,
    pub is_preposition: bool,
    pub is_unit: bool,
}

impl Senses {
    pub fn is_noun(&self) -> bool {
        self.is_singular || self.is_mass || self.plural_of.is_some()
    }

    pub fn is_present(&self) -> bool {
        self.is_infinitive || self.third_person_of.is_some()
    }

    pub fn is_finite(&self) -> bool {
        self.is_present() || self.past_of.is_some()
    }

    /// Whether it can describe a noun, as "late" and "signed" can.
    pub fn describes(&self) -> bool {
        self.is_adjective || self.participle_of.is_some()
    }

    fn is_empty(&self) -> bool {
        let is_verb = self.is_finite() || self.participle_of.is_some() || self.gerund_of.is_some();
        let is_modifier = self.is_adjective || self.is_adverb || self.is_preposition;
        !(self.is_noun() || is_verb || is_modifier || self.is_unit)
    }

    pub fn of_entries(entries: &[Entry], lexicon: &Lexicon) -> Self {
        let mut senses = Self::default();
        for entry in entries {
            let form = |kinds: &[Kind]| {
                let forms = lexicon.by_lemma(&entry.lemma).iter();
                let mut forms = forms.filter(|other| kinds.contains(&other.kind));
                Some(forms.next().map_or(&entry.lemma, |it| &it.form).to_string())
            };
            use Kind::*;
            let infinitives = [TransitivePlural, IntransitivePlural, DitransitivePlural];
            match entry.kind {
                NounSingular => senses.is_singular = true,
                NounMass => senses.is_mass = true,
                NounPlural => senses.plural_of = form(&[NounSingular]),
                TransitivePlural | IntransitivePlural | DitransitivePlural => {
                    senses.is_infinitive = true
                }
                TransitiveSingular | IntransitiveSingular | DitransitiveSingular => {
                    senses.third_person_of = form(&infinitives)
                }
                TransitiveParticiple | DitransitiveParticiple => {
                    senses.participle_of = form(&infinitives)
                }
                Adjective | AdjectiveSuperlative => senses.is_adjective = true,
                TransitiveAdjective | TransitiveAdjectiveSuperlative => senses.is_adjective = true,
                AdjectiveComparative | TransitiveAdjectiveComparative => {
                    (senses.is_adjective, senses.is_comparative) = (true, true)
                }
                Adverb | AdverbComparative | AdverbSuperlative => senses.is_adverb = true,
                Preposition => senses.is_preposition = true,
                UnitSingular | UnitPlural => senses.is_unit = true,
                NameSingular | NamePlural | DefiniteNameSingular | DefiniteNamePlural => {}
            }
            senses.is_person |= entry.kind.class().has_gender()
                && !matches!(entry.gender, Gender::Neuter | Gender::Open);
        }
        senses
    }

    fn add_built_in(&mut self, word: vocabulary::Word) {
        use vocabulary::{Gender, Number};
        match word.class {
            Class::Noun(number, gender) => {
                self.is_person |= !matches!(gender, Gender::Neuter | Gender::Open);
                match number {
                    Number::Singular => self.is_singular = true,
                    Number::Mass => self.is_mass = true,
                    Number::Plural => _ = self.plural_of.get_or_insert(word.lemma),
                }
            }
            Class::Verb(VerbForm::Base, _) => self.is_infinitive = true,
            Class::Verb(VerbForm::ThirdSingular, _) => {
                self.third_person_of.get_or_insert(word.lemma);
            }
            Class::Verb(VerbForm::Participle, _) => {
                self.participle_of.get_or_insert(word.lemma);
            }
            Class::Adjective(degree) | Class::TransitiveAdjective(degree, _) => {
                self.is_adjective = true;
                self.is_comparative |= degree == Degree::Comparative;
            }
            Class::Adverb(_) => self.is_adverb = true,
            Class::Preposition => self.is_preposition = true,
            Class::SingularUnit | Class::PluralUnit => self.is_unit = true,
        }
    }

    /// The senses that a word's ending alone suggests.
    fn guessed(word: &str) -> Self {
        let lemma = |inflection| vocabulary::lemmas(word, inflection).into_iter().next();
        let mut senses = Self {
            plural_of: lemma(Inflection::Plural).filter(|singular| singular != word),
            third_person_of: lemma(Inflection::ThirdSingular),
            participle_of: lemma(Inflection::Participle),
            gerund_of: lemma(Inflection::Gerund),
            is_adverb: word.ends_with("ly"),
            ..Self::default()
        };
        senses.past_of.clone_from(&senses.participle_of);
        if senses.is_empty() {
            (senses.is_singular, senses.is_infinitive) = (true, true);
            senses.is_adjective = true;
        }
        senses
    }
}

/// Looks words up once each. It uses the built-in vocabulary even where the text may not, because
/// it only proposes repairs: the reader that checks them keeps to the text's own words.
pub(super) struct SenseDictionary<'l> {
    pub lexicon: &'l Lexicon,
    attempts: &'l [ParseAttempt],
    known: RefCell<FxHashMap<String, Rc<Senses>>>,
    names: OnceCell<FxHashSet<Symbol>>,
}

impl<'l> SenseDictionary<'l> {
    pub fn new(lexicon: &'l Lexicon, attempts: &'l [ParseAttempt]) -> Self {
        Self {
            lexicon,
            attempts,
            names: OnceCell::new(),
            known: RefCell::default(),
        }
    }

    pub fn senses(&self, word: &str) -> Rc<Senses> {
        if let Some(senses) = self.known.borrow().get(word) {
            return Rc::clone(senses);
        }
        let senses = Rc::new(self.look_up(word));
        let mut known = self.known.borrow_mut();
        known.insert(word.to_owned(), Rc::clone(&senses));
        senses
    }

    /// Whether a lexicon or the vocabulary lists the word, so that it is no guess.
    pub fn lists(&self, word: &str) -> bool {
        !self.lexicon.by_form(word).is_empty() || !built_in(word).is_empty()
    }

    pub fn declares_name(&self, word: &str) -> bool {
        let mut entries = self.lexicon.by_form(word).iter();
        entries.any(|entry| entry.kind.class() == WordClass::Name)
    }

    /// Whether the text has the word as a name: inside a sentence, or before "is".
    pub fn is_used_as_name(&self, word: &str) -> bool {
        let names = self.names.get_or_init(|| {
            let pairs = self
                .attempts
                .iter()
                .flat_map(|it| it.sentence.tokens.windows(2));
            let words = pairs.map(|pair| &pair[usize::from(pair[1].keyword != Some(Keyword::Is))]);
            words
                .filter(|it| it.origin == Origin::Capital)
                .map(|it| it.text.clone())
                .collect()
        });
        names.contains(word)
    }

    fn look_up(&self, word: &str) -> Senses {
        let declared = self.lexicon.by_form(word);
        let mut senses = Senses::of_entries(declared, self.lexicon);
        if (is_grammatical(word) && word != "own") || word.ends_with("n't") {
            senses.is_preposition |= vocabulary::is_preposition(word);
            return senses;
        }
        // A lexicon's noun is most likely meant as one, though English has the verb as well.
        let is_declared_noun = senses.is_noun() && !senses.is_finite();
        if !is_declared_noun && (declared.is_empty() || !senses.is_finite()) {
            let words = built_in(word).into_iter().filter(|it| !it.is_rare);
            words.for_each(|it| senses.add_built_in(it));
        }
        self.add_tenses(word, &mut senses);
        if senses.is_empty() {
            // A compound that no list has is what its last part is.
            senses = match word.rsplit_once('-') {
                Some((_, last)) if self.senses(last).is_noun() => Senses {
                    plural_of: (self.senses(last).plural_of.as_ref())
                        .map(|singular| [&word[..word.len() - last.len()], singular].concat()),
                    is_singular: self.senses(last).is_singular,
                    is_mass: self.senses(last).is_mass,
                    is_person: self.senses(last).is_person,
                    ..Senses::default()
                },
                _ => Senses::guessed(word),
            };
        }
        senses
    }

    fn add_tenses(&self, word: &str, senses: &mut Senses) {
        let verb = |inflection| {
            let mut lemmas = vocabulary::lemmas(word, inflection).into_iter();
            lemmas.find(|lemma| self.is_verb(lemma))
        };
        senses.gerund_of = verb(Inflection::Gerund);
        senses.participle_of = (senses.participle_of.take()).or(verb(Inflection::Participle));
        let irregular = IRREGULAR_PASTS
            .split(' ')
            .filter_map(|it| it.split_once(':'));
        senses.past_of = senses.participle_of.clone();
        for (past, infinitive) in irregular {
            if past == word {
                senses.past_of = Some(infinitive.to_owned());
                senses.is_infinitive &= !self.lexicon.by_form(word).is_empty();
                break;
            } else if senses.past_of.as_deref() == Some(infinitive) {
                senses.past_of = None;
            }
        }
    }

    fn is_verb(&self, infinitive: &str) -> bool {
        Senses::of_entries(self.lexicon.by_lemma(infinitive), self.lexicon).is_present()
            || (built_in(infinitive).iter())
                .any(|word| matches!(word.class, Class::Verb(VerbForm::Base, _)))
    }

    /// A verb's third person singular, as the lexicon spells it if it has one.
    pub fn third_person(&self, infinitive: &str) -> String {
        use Kind::*;
        let kinds = [
            TransitiveSingular,
            IntransitiveSingular,
            DitransitiveSingular,
        ];
        let entries = self.lexicon.by_form(infinitive).iter();
        let mut forms = entries.flat_map(|entry| self.lexicon.by_lemma(&entry.lemma));
        match forms.find(|entry| kinds.contains(&entry.kind)) {
            Some(entry) => entry.form.to_string(),
            None => vocabulary::inflect(infinitive, Inflection::ThirdSingular),
        }
    }
}

fn built_in(word: &str) -> Vec<vocabulary::Word> {
    vocabulary::look_up(word, Layer::WordNet)
}

/// Whether it is a function word of English, be it one of ACE or not.
pub(super) fn is_grammatical(word: &str) -> bool {
    // The scanner makes one word of "he/she" and its like, and of nothing else with a slash.
    vocabulary::is_function_word(word) || vocabulary::is_lacking(word) || word.contains('/')
}
