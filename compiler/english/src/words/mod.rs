//! What a word outside the user's lexicon might be: the built-in vocabulary, guesses from its
//! spelling, units, and names of several words.
//!
//! It offers entries for tokens, as a [`Lattice`], and knows no grammar. `reading` chooses among
//! them.

mod built_in;
mod candidate;
mod dictionary;
mod guess;
mod lattice;
mod names;
mod units;

use acec_drs::{Place, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lexicon::{Entry, Gender, Lexicon};
use dictionary::Dictionary;

pub(crate) use candidate::{Layer, PartOfSpeech, WordFunction, inflection};
pub(crate) use dictionary::INFLECTIONS;
pub(crate) use guess::{is_guessable, looks_inflected};
pub(crate) use lattice::Lattice;
pub(crate) use names::{is_capitalised_name, is_joined_name, is_name};
pub(crate) use units::follows_number;

/// What is known of one text's words, from the lexicons and from the sentences read so far.
pub(crate) struct TextWords<'t> {
    pub dictionary: Dictionary<'t>,
    /// The part of speech of each guessed lemma, with the place of the use that fixed it.
    pub guessed_parts: FxHashMap<Symbol, (PartOfSpeech, Place)>,
    /// The runs of capitalised words that a sentence has shown to be one name.
    pub joined_names: FxHashSet<Symbol>,
    /// Whether the text treats days, hours or the like as quantities.
    pub measures_nouns: bool,
}

impl<'t> TextWords<'t> {
    pub fn new(lexicon: &'t Lexicon) -> Self {
        Self {
            dictionary: Dictionary::new(lexicon),
            guessed_parts: FxHashMap::default(),
            joined_names: FxHashSet::default(),
            measures_nouns: false,
        }
    }

    pub fn lexicon(&self) -> &'t Lexicon {
        self.dictionary.lexicon
    }

    /// Whether the entry is an undeclared noun that may be a person or a thing.
    pub fn is_open_noun(&self, entry: &Entry) -> bool {
        entry.gender == Gender::Open
            && PartOfSpeech::of(entry.kind) == PartOfSpeech::Noun
            && self.dictionary.layer_of(entry) != Layer::Declared
    }
}
