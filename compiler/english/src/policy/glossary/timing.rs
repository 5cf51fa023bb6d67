//! The periods, rates and dates with which a policy gives a word.

use std::collections::BTreeSet;

use acec_drs::{Modal, Symbol, Term};
use acec_stdlib::time::{self, AGE, DATES_OF_BIRTH};
use serde::{Deserialize, Serialize};

use super::{Form, Glossary, Usage, Uses};
use crate::policy::calendar::{Grain, unit_counted_by};
use crate::policy::meaning::{Meaning, Modifier, Said, Sort, Style, Word};
use crate::policy::occasions::{Occasion, loose_time};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Timing {
    /// The objects of "per". A cell's is empty.
    pub per: BTreeSet<Symbol>,
    /// The periods after "in".
    pub grains: BTreeSet<Grain>,
    /// Those for which it is a permission or a duty.
    pub grains_under_modals: BTreeSet<Grain>,
    /// The times that are written out where it is given or denied under a modal.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub occasions: BTreeSet<(Modal, Occasion)>,
    /// The nouns of such times, where the calendar does not tell their days.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub loose_times: BTreeSet<(Modal, Symbol)>,
    /// Whether it is given an amount for a period, and whether it is also given one for none.
    has_value_in_period: bool,
    has_value_in_no_period: bool,
    /// The unit of which its values are plain counts.
    pub counts: Option<Symbol>,
    /// Whether a rule concludes it from what is dated, so that it is known for the day asked alone.
    pub follows_dates: bool,
}

impl Timing {
    /// Notes a statement that is given or denied.
    pub(super) fn note_occasions(&mut self, said: &Said, meaning: &Meaning) {
        for modifier in &said.modifiers {
            (self.occasions).extend(said.modal.zip(Occasion::of(modifier, meaning)));
            (self.loose_times).extend(
                said.modal
                    .and_then(|it| Some((it, loose_time(modifier, meaning)?))),
            );
        }
    }

    /// Whether each of its values belongs to a year or a month.
    pub fn is_per_period(&self) -> bool {
        self.has_value_in_period && !self.has_value_in_no_period
    }
}

impl Uses {
    /// Whether it is given with the days on which it holds.
    pub fn is_dated(&self) -> bool {
        let is_dated = |form: &Form| form.modifiers.iter().any(|it| time::dates(it));
        self.given.iter().any(is_dated)
    }
}

impl Glossary {
    pub(crate) fn dates_anything(&self) -> bool {
        self.usage.words.values().any(Uses::is_dated)
    }

    /// The attribute that holds dates of birth.
    pub(crate) fn date_of_birth(&self) -> Option<Symbol> {
        let mut nouns = DATES_OF_BIRTH.into_iter().map(Symbol::from);
        nouns.find(|it| self.owned(it).is_given())
    }
}

impl Usage {
    /// Notes a statement that is given, of a thing of these kinds.
    pub(super) fn note_timing(&mut self, said: &Said, meaning: &Meaning, kinds: &[Symbol]) {
        let timing = &mut self.words.entry(said.word.clone()).or_default().timing;
        if said.modal.is_some() {
            let objects = said
                .modifiers
                .iter()
                .filter(|it| it.word().is_some_and(|it| &**it == "in"));
            let periods = objects.filter_map(Modifier::object);
            return timing
                .grains_under_modals
                .extend(periods.filter_map(|it| Grain::of(it, meaning)));
        }
        let mut grain = None;
        for modifier in &said.modifiers {
            match modifier {
                Modifier::Preposition(word, Term::Named(period)) if &**word == "per" => {
                    timing.per.insert(period.clone());
                }
                Modifier::Preposition(word, _) if &**word == "per" => {
                    timing.per.insert("".into());
                }
                Modifier::Preposition(word, period) if &**word == "in" => {
                    grain = grain.or(Grain::of(period, meaning));
                }
                _ => {}
            }
        }
        timing.grains.extend(grain);
        let value = meaning.resolved(&said.arguments[0]);
        let is_written = matches!(value, Term::Number(..) | Term::Named(_) | Term::Cell(_));
        if said.style == Style::Attribute || said.sort.is_some() {
            timing.has_value_in_period |= grain.is_some();
            timing.has_value_in_no_period |= grain.is_none() && is_written;
            timing.counts = timing.counts.take().or_else(|| unit_counted_by(value));
        }
        let gives_birth = match &said.word {
            Word::Owned(noun) => DATES_OF_BIRTH.contains(&&**noun),
            Word::Adjective(word) => {
                matches!(&**word, "born" | "borne") && Form::of(said, false).has("on")
            }
            _ => false,
        };
        if gives_birth {
            self.note_ages(kinds);
        }
    }

    /// Marks what the sentences conclude from dated words. Each statement comes with its sentence, and
    /// with whether it is tested there.
    pub(super) fn note_what_follows_dates(&mut self, uses: &[(&Meaning, &Said, bool)]) {
        let changes = |usage: &Self, said: &Said| {
            let lemma = said.word.lemma();
            let kin = [Word::Noun, Word::Owned, Word::Adjective].map(|it| it(lemma.clone()));
            let mut uses = kin
                .iter()
                .chain([&said.word])
                .filter_map(|it| usage.words.get(it));
            let has_a_day = said
                .modifiers
                .iter()
                .filter_map(Modifier::word)
                .any(|it| time::spoken(it) != &**it && **it != *time::BY);
            !has_a_day && uses.any(|it| it.is_dated() || it.timing.follows_dates)
        };
        let mut open = Vec::from_iter(uses.chunk_by(|a, b| std::ptr::eq(a.0, b.0)));
        loop {
            let reads_dates = |it: &mut &[(&Meaning, &Said, bool)]| {
                it.iter().any(|it| it.2 && changes(self, it.1))
            };
            let rules = Vec::from_iter(open.extract_if(.., reads_dates));
            if rules.is_empty() {
                return;
            }
            for (_, said, _) in rules
                .into_iter()
                .flatten()
                .filter(|it| !it.2 && it.1.modal.is_none())
            {
                self.words
                    .entry(said.word.clone())
                    .or_default()
                    .timing
                    .follows_dates = true;
            }
        }
    }

    /// Things of these kinds have an age, which is a plain number of years.
    fn note_ages(&mut self, kinds: &[Symbol]) {
        let ages = self.words.entry(Word::Owned(AGE.into())).or_default();
        ages.given.insert(Form {
            arity: 2,
            modal: None,
            modifiers: Vec::new(),
            is_by_rule: true,
        });
        ages.sorts.insert(Sort::Number);
        ages.bearers[0].extend(kinds.iter().cloned());
        for kind in kinds {
            self.attributes
                .entry(kind.clone())
                .or_default()
                .insert(AGE.into());
        }
    }
}
