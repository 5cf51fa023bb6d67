//! Fixes the gender of an undeclared noun for a whole text, where "who", "which" or a pronoun shows
//! it.

use std::collections::hash_map;

use acec_drs::{Place, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{ParseAttempt, Reader, WordFault};
use crate::lexicon::{Entry, Gender};
use crate::translate::{Narrowing, Translation};
use crate::words::Layer;

/// How often genders are fixed, since one that is fixed may let a pronoun fix another. A pronoun
/// that is still in doubt after that is reported as ambiguous.
const MAX_ROUNDS: usize = 4;

/// What the earlier rounds of fixing genders leave for the next.
#[derive(Default)]
pub(super) struct GenderRounds {
    count: usize,
    /// The lemmas that the text uses both for a person and for a thing.
    unfixable: FxHashSet<Symbol>,
}

impl Reader<'_> {
    /// Gives the nouns the genders that a translation shows, and tells whether any has changed.
    pub(super) fn fix_genders(
        &mut self,
        attempts: &mut [ParseAttempt],
        translation: &Translation,
        rounds: &mut GenderRounds,
    ) -> bool {
        let genders = self.shown_genders(translation, &mut rounds.unfixable);
        if genders.is_empty() || rounds.count == MAX_ROUNDS {
            return false;
        }
        rounds.count += 1;
        self.apply_genders(&genders, attempts);
        true
    }

    /// Whether each open noun is a person or a thing, where the text leaves no doubt.
    fn shown_genders(
        &mut self,
        translation: &Translation,
        unfixable: &mut FxHashSet<Symbol>,
    ) -> FxHashMap<Symbol, (Gender, Place)> {
        let doubtful = translation
            .resolutions
            .iter()
            .filter(|it| it.rival.is_some());
        let doubtful: FxHashSet<_> = doubtful.map(|it| it.anaphor).collect();
        let mut genders = FxHashMap::default();
        for Narrowing {
            place,
            entry,
            gender,
        } in &translation.narrowings
        {
            if !self.words.is_open_noun(entry)
                || doubtful.contains(place)
                || unfixable.contains(&entry.lemma)
            {
                continue;
            }
            // One "he" makes a noun a person's, but says nothing of the next such person.
            let gender = if *gender == Gender::Neuter {
                Gender::Neuter
            } else {
                Gender::Human
            };
            match genders.entry(entry.lemma.clone()) {
                hash_map::Entry::Vacant(slot) => drop(slot.insert((gender, *place))),
                hash_map::Entry::Occupied(slot) if slot.get().0 != gender => {
                    let (lemma, (_, there)) = slot.remove_entry();
                    if self.words.dictionary.layer_of(entry) == Layer::Guessed {
                        let (entry, here) = (entry.clone(), *place);
                        self.faults
                            .push(WordFault::TwoGenders { entry, here, there });
                    }
                    unfixable.insert(lemma);
                }
                hash_map::Entry::Occupied(_) => {}
            }
        }
        genders
    }

    fn apply_genders(
        &mut self,
        genders: &FxHashMap<Symbol, (Gender, Place)>,
        attempts: &mut [ParseAttempt],
    ) {
        for attempt in attempts.iter_mut().filter(|it| it.result.is_ok()) {
            let mut is_changed = false;
            for token in &mut attempt.sentence.tokens {
                let fixed = |entry: &Entry| {
                    let (gender, _) = genders.get(&entry.lemma)?;
                    self.words
                        .is_open_noun(entry)
                        .then(|| entry.clone().with_gender(*gender))
                };
                if token.entries.iter().any(|entry| fixed(entry).is_some()) {
                    let entries = token.entries.iter();
                    token.entries = entries
                        .map(|it| fixed(it).unwrap_or_else(|| it.clone()))
                        .collect();
                    is_changed = true;
                }
            }
            if is_changed {
                self.reparse(attempt);
            }
        }
    }
}
