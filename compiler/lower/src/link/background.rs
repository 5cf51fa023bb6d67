//! What all the blocks together supply and deny, which is all that a rule must know of the others.

use std::sync::Arc;

use acec_drs::Modal;
use rustc_hash::FxHashMap;

use super::denials::Denials;
use super::periods::looks_back;
use crate::logic::{Atom, Modifier, Phrase, Predicate, Word};
use crate::own_units::OwnUnits;
use crate::problem::Site;
use crate::sum_units::SumUnits;
use crate::unit::{Survey, Unit};

#[derive(Debug, Default)]
pub struct Background {
    pub survey: Survey,
    /// `None` if no dimension has two units, so that all attributes have the same.
    pub own_units: Option<OwnUnits>,
    pub(super) sum_units: SumUnits,
    pub(super) denials: Denials,
    /// Whether a rule about one period reads an earlier one.
    pub(super) looks_back: bool,
    /// The supplied predicates, under each word that they entail.
    by_word: FxHashMap<Word, Vec<Arc<Predicate>>>,
}

impl Background {
    pub(super) fn of(units: &[&Unit], expected: &Survey) -> Self {
        let mut survey = Survey::default();
        units.iter().for_each(|unit| survey.merge(&unit.survey));
        survey.merge(expected);
        let mut by_word = FxHashMap::<_, Vec<_>>::default();
        for predicate in &survey.supplied {
            for word in predicate.word.entailed() {
                by_word.entry(word).or_default().push(predicate.clone());
            }
        }
        let own_units = survey.units.are_mixed(survey.has_dates).then(|| {
            let mut own = OwnUnits::new(survey.given_units.clone());
            units.iter().for_each(|unit| unit.trace_units(&mut own));
            own
        });
        Self {
            own_units,
            looks_back: (units.iter().flat_map(|it| &it.implications))
                .any(|it| looks_back(&it.conditions)),
            sum_units: SumUnits::of(units),
            denials: Denials::of(units, &survey),
            survey,
            by_word,
        }
    }

    pub fn denials(&self) -> &[super::Denial] {
        &self.denials.all
    }

    /// A rule that denies an atom wherever some conditions hold, whatever the facts are.
    pub fn always_denying(&self, atom: &Atom, conditions: &Phrase) -> Option<Site> {
        self.denials.always_denying(atom, conditions)
    }

    /// The supplied predicates that entail this one, itself included.
    pub(crate) fn sources<'a>(
        &'a self,
        tested: &'a Predicate,
    ) -> impl Iterator<Item = &'a Arc<Predicate>> {
        let times =
            |of: &Predicate, modifier| of.modifiers.iter().filter(|it| *it == modifier).count();
        let keeps_qualifiers = self.survey.is_policy && tested.modals == [Modal::May];
        let entails = move |source: &&Arc<Predicate>| {
            (&source.modals, source.standing, source.in_clause)
                == (&tested.modals, tested.standing, tested.in_clause)
                && (!keeps_qualifiers || source.modifiers.len() == tested.modifiers.len())
                && tested
                    .modifiers
                    .iter()
                    .all(|it| times(source, it) >= times(tested, it))
        };
        self.by_word
            .get(&tested.word)
            .into_iter()
            .flatten()
            .filter(entails)
    }

    /// Each modifier with which some sentence states or denies this word.
    pub fn modifiers(&self, word: &Word) -> Vec<Modifier> {
        let stated = self.by_word.get(word).into_iter().flatten();
        let denied = self
            .denials
            .all
            .iter()
            .flat_map(|it| it.phrase.atoms())
            .map(|it| &it.predicate);
        let predicates = stated.chain(denied.filter(|it| it.word == *word));
        let mut modifiers: Vec<Modifier> = predicates.flat_map(|it| it.modifiers.clone()).collect();
        modifiers.sort();
        modifiers.dedup();
        modifiers
    }
}
