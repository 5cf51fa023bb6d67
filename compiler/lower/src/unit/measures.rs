//! The units that a block gives to its attributes.

use acec_engine::Symbol;
use acec_stdlib::units;

use super::{Conclusion, Implication, TableContents, Unit};
use crate::logic::{Arg, Atom};
use crate::own_units::{Origins, OwnUnits, Slot, slots, written_unit};
use crate::problem::Site;
use crate::values::Units;

fn concluded(implication: &Implication) -> impl Iterator<Item = &Atom> {
    implication.conclusions.iter().filter_map(|it| match it {
        Conclusion::Atom(atom) => Some(atom),
        Conclusion::Denial(..) | Conclusion::Check(_) | Conclusion::Witness(_) => None,
    })
}

impl Unit {
    /// The block's units, with each quantity of one sentence kept in the unit that it is written in.
    pub fn units_of_sentence(&self, sentence: u32) -> Units {
        let mut units = self.survey.units.clone();
        for (value, unit) in self.written.get(&sentence).into_iter().flatten() {
            units.pin(value.clone(), unit.clone());
        }
        units
    }

    /// Notes the unit of each quantity that a fact or a conclusion writes.
    pub(super) fn note_written_units(&mut self) {
        let mut given = Vec::new();
        let mut note = |atom: &Atom, site: Site| {
            let written = &self.written[&site.place.sentence];
            for (slot, arg) in slots(atom) {
                let unit = arg.as_value().and_then(|it| written_unit(written, it));
                given.extend(unit.map(|it| (slot, it.clone(), site)));
            }
        };
        let writes = |sentence: u32| self.written.contains_key(&sentence);
        for fact in self.facts.iter().filter(|it| writes(it.sentence)) {
            let args = fact.values.iter().cloned().map(Arg::Value).collect();
            let place = acec_drs::Place {
                sentence: fact.sentence,
                token: None,
            };
            note(&Atom::new(fact.predicate.clone(), args), self.site(place));
        }
        for rule in self
            .implications
            .iter()
            .filter(|it| writes(it.site.place.sentence))
        {
            concluded(rule).for_each(|it| note(it, rule.site));
        }
        self.give_units(given);
    }

    /// Notes the units of a table's cells, for the slots that the template puts them in.
    pub(super) fn note_cell_units(&mut self, contents: &TableContents) {
        let (origins, mut given) = (self.origins(), Vec::new());
        for rule in &self.implications {
            for (slot, arg) in concluded(rule).flat_map(slots) {
                let vars = origins.ingredients(arg).vars;
                let cells = (0..self.cells.len()).filter(|&at| vars.contains(&self.cells[at].1.id));
                let used = cells.flat_map(|at| contents.units_of_cell(at).iter());
                let converting = used.filter(|it| units::find(it).is_some());
                given.extend(converting.map(|it| (slot.clone(), it.clone(), rule.site)));
            }
        }
        self.give_units(given);
    }

    fn give_units(&mut self, given: Vec<(Slot, Symbol, Site)>) {
        for (slot, unit, site) in given {
            let units = self.survey.given_units.entry(slot).or_default();
            units.entry(unit).or_insert(site);
        }
    }

    /// The rules of a block are taken together, since a witness passes its variables from one to the
    /// next.
    fn origins(&self) -> Origins {
        let mut origins = Origins::default();
        (self.implications.iter()).for_each(|it| origins.note(&it.conditions));
        origins
    }

    /// Tells `own` what each of the block's conclusions is calculated from.
    pub(crate) fn trace_units(&self, own: &mut OwnUnits) {
        let origins = self.origins();
        for rule in &self.implications {
            if let Some(written) = self.written.get(&rule.site.place.sentence) {
                own.write(rule.site, written);
            }
            concluded(rule).for_each(|it| own.conclude(it, &origins, rule.site));
        }
    }
}
