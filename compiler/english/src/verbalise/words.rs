//! The spelling of a lemma in the form that a phrase needs.

use acec_drs::{Degree, Number};
use acec_stdlib::vocabulary::{self, Inflection, inflect};

use crate::lexicon::{Entry, Gender, Kind, Lexicon, WordClass};
use crate::options::Options;
use crate::token::{Keyword, is_illegal_word};

/// Which content words get a prefix such as `n:`, which fixes their class and spelling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefixes {
    /// A lemma with no entry is inflected by rule.
    None,
    /// Lemmas with no entry.
    Unlisted,
    All,
}

#[derive(Clone, Copy)]
pub struct Words<'a> {
    lexicon: &'a Lexicon,
    pub options: Options,
    pub prefixes: Prefixes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NounForm {
    Singular,
    Plural,
    Mass,
}

#[derive(Clone, Copy)]
pub enum VerbForm {
    Singular,
    Base,
}

#[derive(Clone, Copy)]
pub enum Frame<'a> {
    Intransitive,
    Transitive,
    /// With the preposition before the third argument, or else with two bare objects.
    Ditransitive(Option<&'a str>),
}

/// A noun or name as it is written.
pub struct Nominal {
    pub form: String,
    pub gender: Gender,
    pub is_plural: bool,
    /// A name such as "the Board".
    pub has_article: bool,
}

impl<'a> Words<'a> {
    pub fn new(lexicon: &'a Lexicon, options: Options) -> Self {
        let prefixes = if options.exact_lexicon {
            Prefixes::Unlisted
        } else {
            Prefixes::None
        };
        Self {
            lexicon,
            options,
            prefixes,
        }
    }

    pub fn with(self, prefixes: Prefixes) -> Self {
        Self { prefixes, ..self }
    }

    /// The entries of a kind whose forms read back as the lemma. A synonym comes after the lemma's
    /// own forms.
    fn entries(&self, lemma: &str, kind: Kind) -> Vec<&'a Entry> {
        let reads_back = |entry: &&Entry| {
            let mut rivals = self.lexicon.by_form(&entry.form).iter();
            entry.kind == kind
                && rivals
                    .find(|it| it.kind == kind)
                    .is_some_and(|it| it.lemma == entry.lemma)
        };
        let mut entries = Vec::from_iter(self.lexicon.by_lemma(lemma).iter().filter(reads_back));
        entries.sort_by_key(|entry| entry.form.chars().next() != lemma.chars().next());
        entries
    }

    /// The entry to use for a word that could have a prefix instead.
    fn entry(&self, lemma: &str, kind: Kind) -> Option<&'a Entry> {
        self.entries(lemma, kind)
            .first()
            .copied()
            .filter(|_| self.prefixes != Prefixes::All)
    }

    fn spell(
        &self,
        entry: Option<&Entry>,
        prefix: &str,
        lemma: &str,
        inflection: Option<Inflection>,
    ) -> String {
        match (entry, self.prefixes, inflection) {
            (Some(entry), ..) => as_one_word(&entry.form),
            (None, Prefixes::None, Some(inflection)) if is_word(lemma) => {
                inflect(lemma, inflection)
            }
            (None, Prefixes::None, None) if is_word(lemma) => lemma.to_owned(),
            (None, ..) => format!("{prefix}:{}", as_one_word(lemma)),
        }
    }

    pub fn noun(&self, lemma: &str, form: NounForm) -> Nominal {
        let (kind, inflection) = match form {
            NounForm::Singular => (Kind::NounSingular, None),
            NounForm::Plural => (Kind::NounPlural, Some(Inflection::Plural)),
            NounForm::Mass => (Kind::NounMass, None),
        };
        let entry = self.entry(lemma, kind);
        let unlisted = if self.prefixes == Prefixes::None {
            Gender::Open
        } else {
            Gender::Neuter
        };
        Nominal {
            form: self.spell(entry, "n", lemma, inflection),
            gender: entry.map_or(unlisted, |entry| entry.gender),
            is_plural: form == NounForm::Plural,
            has_article: false,
        }
    }

    pub fn is_only_mass(&self, lemma: &str) -> bool {
        self.entry(lemma, Kind::NounMass).is_some_and(|entry| {
            let mut readings = self.lexicon.by_form(&entry.form).iter();
            readings.all(|it| !matches!(it.kind, Kind::NounSingular | Kind::NounPlural))
        })
    }

    pub fn verb(&self, lemma: &str, frame: Frame, form: VerbForm) -> String {
        let (kinds, preposition) = match frame {
            Frame::Intransitive => ([Kind::IntransitiveSingular, Kind::IntransitivePlural], None),
            Frame::Transitive => ([Kind::TransitiveSingular, Kind::TransitivePlural], None),
            Frame::Ditransitive(mark) => {
                ([Kind::DitransitiveSingular, Kind::DitransitivePlural], mark)
            }
        };
        let (kind, inflection) = match form {
            VerbForm::Singular => (kinds[0], Some(Inflection::ThirdSingular)),
            VerbForm::Base => (kinds[1], None),
        };
        let fits = |it: &&Entry| {
            it.preposition.as_deref() == preposition && self.prefixes != Prefixes::All
        };
        self.spell(
            self.entries(lemma, kind).into_iter().find(fits),
            "v",
            lemma,
            inflection,
        )
    }

    /// The past participle, unless it would need a prefix.
    pub fn participle(&self, lemma: &str) -> Option<String> {
        let entry = self.entry(lemma, Kind::TransitiveParticiple);
        (entry.is_some() || self.prefixes == Prefixes::None)
            .then(|| self.spell(entry, "v", lemma, Some(Inflection::Participle)))
    }

    /// Whether the active would need a prefix, and the passive none.
    pub fn has_only_participle(&self, lemma: &str) -> bool {
        let has = |kind| self.entry(lemma, kind).is_some();
        self.prefixes == Prefixes::Unlisted
            && has(Kind::TransitiveParticiple)
            && !has(Kind::TransitiveSingular)
            && !has(Kind::TransitivePlural)
    }

    fn listed_marks(&self, lemma: &str) -> Vec<Option<&'a str>> {
        let entries = self.lexicon.by_lemma(lemma).iter();
        let entries = entries.filter(|it| it.kind.class() == WordClass::DitransitiveVerb);
        let mut marks = Vec::from_iter(entries.map(|entry| entry.preposition.as_deref()));
        marks.sort_unstable_by(|a, b| b.cmp(a));
        marks.dedup();
        marks
    }

    /// How a verb may mark its third argument: by a preposition, or by order alone.
    pub fn third_argument_marks(&self, lemma: &str) -> Vec<Option<&'a str>> {
        let listed = self.listed_marks(lemma);
        match self.prefixes {
            Prefixes::None | Prefixes::Unlisted if !listed.is_empty() => listed,
            Prefixes::None => vec![built_in_mark(lemma)],
            Prefixes::Unlisted | Prefixes::All => vec![Some("to"), None],
        }
    }

    /// Whether a phrase with this preposition, after the verb's object, would be its third
    /// argument.
    pub fn marks_third_argument(&self, lemma: &str, preposition: &str) -> bool {
        let is_listed = self
            .entry(lemma, Kind::TransitiveSingular)
            .or(self.entry(lemma, Kind::TransitivePlural));
        is_listed.is_none() && self.prefixes != Prefixes::None
            || self.listed_marks(lemma).contains(&Some(preposition))
            || is_listed.is_none() && built_in_mark(lemma) == Some(preposition)
    }

    pub fn adjective(&self, lemma: &str, degree: Degree, is_transitive: bool) -> String {
        use Kind::*;
        let kinds = if is_transitive {
            [
                TransitiveAdjective,
                TransitiveAdjectiveComparative,
                TransitiveAdjectiveSuperlative,
            ]
        } else {
            [Adjective, AdjectiveComparative, AdjectiveSuperlative]
        };
        self.graded(lemma, degree, kinds)
    }

    pub fn adverb(&self, lemma: &str, degree: Degree) -> String {
        self.graded(
            lemma,
            degree,
            [
                Kind::Adverb,
                Kind::AdverbComparative,
                Kind::AdverbSuperlative,
            ],
        )
    }

    fn graded(
        &self,
        lemma: &str,
        degree: Degree,
        [positive, comparative, superlative]: [Kind; 3],
    ) -> String {
        let plain = self.entry(lemma, positive);
        let (kind, inflection, word) = match degree {
            Degree::Positive | Degree::AsMuchAs => return self.spell(plain, "a", lemma, None),
            Degree::Comparative | Degree::MoreThan => {
                (comparative, Inflection::Comparative, "more")
            }
            Degree::Superlative => (superlative, Inflection::Superlative, "most"),
        };
        let entry = self.entry(lemma, kind);
        let is_by_rule = plain.is_none() && self.prefixes == Prefixes::None;
        if entry.is_some() || is_by_rule && vocabulary::has_synthetic_degrees(lemma) {
            return self.spell(entry, "a", lemma, Some(inflection));
        }
        format!("{word} {}", self.spell(plain, "a", lemma, None))
    }

    pub fn preposition_of_adjective(&self, lemma: &str) -> String {
        let listed = self
            .lexicon
            .by_lemma(lemma)
            .iter()
            .find_map(|it| it.preposition.as_deref());
        listed
            .or(lemma.rsplit_once('-').map(|(_, last)| last))
            .unwrap_or("of")
            .to_owned()
    }

    pub fn preposition(&self, lemma: &str) -> String {
        as_one_word(
            self.entries(lemma, Kind::Preposition)
                .first()
                .map_or(lemma, |it| &it.form),
        )
    }

    pub fn unit(&self, lemma: &str, is_plural: bool) -> String {
        let kind = if is_plural {
            Kind::UnitPlural
        } else {
            Kind::UnitSingular
        };
        if let Some(entry) = self.entries(lemma, kind).first() {
            return as_one_word(&entry.form);
        }
        let plural = inflect(lemma, Inflection::Plural);
        let is_unit =
            |it: &vocabulary::Word| it.class == vocabulary::Class::PluralUnit && it.lemma == lemma;
        if is_plural
            && vocabulary::look_up(&plural, vocabulary::Layer::Core)
                .iter()
                .any(is_unit)
        {
            return plural;
        }
        as_one_word(lemma)
    }

    /// A number with its unit, if it has one.
    pub fn amount(&self, number: &Number, unit: Option<&str>) -> String {
        match unit {
            Some(unit) => format!(
                "{} {}",
                number.as_str(),
                self.unit(unit, number.as_str() != "1")
            ),
            None => number.as_str().to_owned(),
        }
    }

    /// As `amount`, but money has its sign.
    pub fn value(&self, number: &Number, unit: Option<&str>) -> String {
        let sign = match unit {
            _ if self.options.strict || number.as_str().starts_with('-') => None,
            Some("USD") => Some('$'),
            Some("EUR") => Some('€'),
            Some("GBP") => Some('£'),
            _ => None,
        };
        let has_one_place = number.as_str().bytes().rev().nth(1) == Some(b'.');
        let padding = if has_one_place { "0" } else { "" };
        sign.map_or_else(
            || self.amount(number, unit),
            |sign| format!("{sign}{}{padding}", number.as_str()),
        )
    }

    pub fn name(&self, name: &str) -> Nominal {
        use Kind::*;
        let kinds = [
            NameSingular,
            DefiniteNameSingular,
            NamePlural,
            DefiniteNamePlural,
        ];
        if let Some(entry) = kinds
            .into_iter()
            .find_map(|kind| self.entries(name, kind).first().copied())
        {
            let is_plain = entry.form.starts_with(char::is_uppercase) && !is_reserved(&entry.form);
            return Nominal {
                form: if is_plain {
                    as_one_word(&entry.form)
                } else {
                    quoted(&entry.form, '`')
                },
                has_article: matches!(entry.kind, DefiniteNameSingular | DefiniteNamePlural),
                gender: entry.gender,
                is_plural: matches!(entry.kind, NamePlural | DefiniteNamePlural),
            };
        }
        let is_capitalised = name.starts_with(char::is_uppercase);
        let is_taken = !self.lexicon.by_form(name).is_empty() || is_reserved(name);
        let form = if is_capitalised && !is_taken {
            as_one_word(name)
        } else if is_taken || self.prefixes != Prefixes::None {
            format!("p:{}", as_one_word(name))
        } else {
            quoted(name, '`')
        };
        Nominal {
            form,
            gender: Gender::Open,
            is_plural: false,
            has_article: false,
        }
    }
}

/// The preposition of a built-in verb's third argument.
fn built_in_mark(lemma: &str) -> Option<&'static str> {
    let mut readings = vocabulary::look_up(lemma, vocabulary::Layer::Core).into_iter();
    readings.find_map(|word| match word.class {
        vocabulary::Class::Verb(_, vocabulary::Frame::Prepositional(mark)) => Some(mark),
        _ => None,
    })
}

/// Whether a word would be read as a variable, a function word or a preposition, not as a name.
fn is_reserved(word: &str) -> bool {
    let is_variable = word.starts_with(|it: char| it.is_ascii_uppercase())
        && word[1..].bytes().all(|it| it.is_ascii_digit());
    let small = word.to_lowercase();
    is_variable
        || word == "Today"
        || Keyword::spelt(&small).is_some_and(Keyword::is_function_word)
        || is_illegal_word(&small)
        || vocabulary::is_preposition(&small)
}

/// Whether the text is one token as it stands.
fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && (text.chars())
            .all(|it| it.is_alphabetic() || it.is_ascii_digit() || matches!(it, '-' | '_'))
}

fn as_one_word(text: &str) -> String {
    if is_word(text) {
        text.to_owned()
    } else {
        quoted(text, '`')
    }
}

pub fn quoted(text: &str, mark: char) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace(mark, &format!("\\{mark}"));
    format!("{mark}{escaped}{mark}")
}

/// "A" or "an", by the sound that a word most likely starts with.
pub fn article(word: &str) -> &'static str {
    let word = word
        .split_once(':')
        .map_or(word, |(_, rest)| rest)
        .to_lowercase();
    let starts = |starts: &[&str]| starts.iter().any(|it| word.starts_with(it));
    let is_consonant =
        starts(&["eu", "one-", "uni", "use", "usu", "usa", "uti"]) && !starts(&["unin", "unim"]);
    let is_vowel = starts(&[
        "a", "e", "i", "o", "u", "hour", "honest", "honor", "honour", "heir",
    ]);
    if is_vowel && !is_consonant { "an" } else { "a" }
}
