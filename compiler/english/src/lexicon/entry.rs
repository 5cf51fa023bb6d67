//! One word form, as APE's lexicon format declares it.

use std::fmt;

use acec_drs::Symbol;

/// A word form with its class and its symbol in the DRS.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub kind: Kind,
    /// The word as a text spells it.
    pub form: Symbol,
    pub lemma: Symbol,
    /// `Gender::Open` for all but nouns and names.
    pub gender: Gender,
    /// The dependent preposition of a transitive adjective or a ditransitive verb. A ditransitive
    /// verb without one takes two bare objects.
    pub preposition: Option<Symbol>,
}

impl Entry {
    pub fn new(kind: Kind, form: impl Into<Symbol>, lemma: impl Into<Symbol>) -> Self {
        Self {
            kind,
            form: form.into(),
            lemma: lemma.into(),
            gender: Gender::Open,
            preposition: None,
        }
    }

    pub fn with_gender(self, gender: Gender) -> Self {
        Self { gender, ..self }
    }

    pub(crate) fn with_preposition(self, preposition: impl Into<Symbol>) -> Self {
        Self {
            preposition: Some(preposition.into()),
            ..self
        }
    }
}

/// The entry as a fact of a lexicon file, with its full stop.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (form, lemma) = (Quoted(&self.form), Quoted(&self.lemma));
        write!(f, "{}({form}, {lemma}", self.kind.functor())?;
        if self.kind.class().has_gender() {
            write!(f, ", {}", self.gender.name())?;
        } else if self.kind.class().has_preposition() {
            write!(f, ", {}", Quoted(self.preposition.as_deref().unwrap_or("")))?;
        }
        f.write_str(").")
    }
}

/// A Prolog atom, in quotes if it needs them.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = self.0.starts_with(|c: char| c.is_ascii_lowercase())
            && self
                .0
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_bare {
            f.write_str(self.0)
        } else {
            write!(f, "'{}'", self.0.replace('\\', "\\\\").replace('\'', "\\'"))
        }
    }
}

/// A word class, with a verb's or an adjective's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WordClass {
    Noun,
    Name,
    Unit,
    IntransitiveVerb,
    TransitiveVerb,
    DitransitiveVerb,
    Adjective,
    TransitiveAdjective,
    Adverb,
    Preposition,
}

impl WordClass {
    pub(crate) fn has_gender(self) -> bool {
        matches!(self, Self::Noun | Self::Name)
    }

    pub(crate) fn has_preposition(self) -> bool {
        matches!(self, Self::DitransitiveVerb | Self::TransitiveAdjective)
    }
}

macro_rules! kinds {
    ($($kind:ident $class:ident $functor:literal $description:literal,)*) => {
        /// A word class in one of its forms. Each is one functor of the lexicon format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            $(#[doc = $functor] $kind,)*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub fn class(self) -> WordClass {
                match self {
                    $(Self::$kind => WordClass::$class,)*
                }
            }

            pub fn functor(self) -> &'static str {
                match self {
                    $(Self::$kind => $functor,)*
                }
            }

            /// The kind in a message's words: "a plural noun".
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$kind => $description,)*
                }
            }
        }
    };
}

kinds! {
    NounSingular Noun "noun_sg" "a singular noun",
    NounPlural Noun "noun_pl" "a plural noun",
    NounMass Noun "noun_mass" "a mass noun",
    NameSingular Name "pn_sg" "a name",
    NamePlural Name "pn_pl" "a plural name",
    DefiniteNameSingular Name "pndef_sg" "a name",
    DefiniteNamePlural Name "pndef_pl" "a plural name",
    UnitSingular Unit "mn_sg" "a unit",
    UnitPlural Unit "mn_pl" "a unit",
    IntransitiveSingular IntransitiveVerb "iv_finsg" "a singular verb",
    IntransitivePlural IntransitiveVerb "iv_infpl" "a plural verb or infinitive",
    TransitiveSingular TransitiveVerb "tv_finsg" "a singular verb",
    TransitivePlural TransitiveVerb "tv_infpl" "a plural verb or infinitive",
    TransitiveParticiple TransitiveVerb "tv_pp" "a past participle",
    DitransitiveSingular DitransitiveVerb "dv_finsg" "a singular verb",
    DitransitivePlural DitransitiveVerb "dv_infpl" "a plural verb or infinitive",
    DitransitiveParticiple DitransitiveVerb "dv_pp" "a past participle",
    Adjective Adjective "adj_itr" "an adjective",
    AdjectiveComparative Adjective "adj_itr_comp" "a comparative adjective",
    AdjectiveSuperlative Adjective "adj_itr_sup" "a superlative adjective",
    TransitiveAdjective TransitiveAdjective "adj_tr" "an adjective",
    TransitiveAdjectiveComparative TransitiveAdjective "adj_tr_comp" "a comparative adjective",
    TransitiveAdjectiveSuperlative TransitiveAdjective "adj_tr_sup" "a superlative adjective",
    Adverb Adverb "adv" "an adverb",
    AdverbComparative Adverb "adv_comp" "a comparative adverb",
    AdverbSuperlative Adverb "adv_sup" "a superlative adverb",
    Preposition Preposition "prep" "a preposition",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gender {
    Neuter,
    Masculine,
    Feminine,
    /// Masculine or feminine.
    Human,
    /// Any.
    Open,
}

impl Gender {
    pub const ALL: [Self; 5] = [
        Self::Neuter,
        Self::Masculine,
        Self::Feminine,
        Self::Human,
        Self::Open,
    ];

    /// The gender as the lexicon format spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Neuter => "neutr",
            Self::Masculine => "masc",
            Self::Feminine => "fem",
            Self::Human => "human",
            Self::Open => "undef",
        }
    }

    /// The narrower of two genders, if they agree.
    pub fn meet(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Open, narrow) | (narrow, Self::Open) => Some(narrow),
            (Self::Human, narrow @ (Self::Masculine | Self::Feminine))
            | (narrow @ (Self::Masculine | Self::Feminine), Self::Human) => Some(narrow),
            _ => (self == other).then_some(self),
        }
    }
}
