//! The inputs that rules are linked for before those inputs arrive.
//!
//! Linking leaves out what the facts at hand cannot need. A condition on "works" gets a rule that
//! reads "works in" only if something supplies "works in", a negation looks up only the shapes that
//! are denied, and the guards for groups, lists, unnamed things and empty cells are there only if
//! such values are. No rule depends on a fact's values beyond their kinds, so one sample of an
//! input is enough to link for all inputs like it.

use std::sync::Arc;

use crate::unit::{Survey, TableContents, Unit};

/// The inputs to link for, beyond the blocks at hand. [`Linked::serves`](super::Linked::serves)
/// tells whether an input that arrives is among them.
///
/// An expected input states nothing. It does count as a supplier for the warnings about conditions
/// that match nothing, and its units of measure count among those in which quantities print and
/// round.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    survey: Survey,
    templates: Vec<Arc<Unit>>,
}

impl Expected {
    /// Expects more inputs. A text stands for any facts and denials with its words and its kinds of
    /// value. A template stands for its own block with any rows, empty cells included; to expect
    /// quantities in them, give it their units with [`Unit::with_table`].
    ///
    /// The rules of a template are linked, since they conclude nothing until it has rows. The rules
    /// of a text are not, so a text that brings rules is never served.
    pub fn add(&mut self, sample: Unit) {
        if sample.row().is_none() {
            return self.survey.merge(&sample.survey);
        }
        let any_rows = TableContents {
            has_gaps: true,
            ..TableContents::default()
        };
        let template = sample.with_table(&any_rows);
        self.survey.merge(&template.survey);
        self.templates.retain(|it| it.block != template.block);
        self.templates.push(Arc::new(template));
    }

    pub(super) fn survey(&self) -> &Survey {
        &self.survey
    }

    /// The expected templates whose blocks are not among `units`.
    pub(super) fn templates_beyond(&self, units: &[&Unit]) -> Vec<Arc<Unit>> {
        let is_to_come = |it: &&Arc<Unit>| units.iter().all(|unit| unit.block != it.block);
        self.templates.iter().filter(is_to_come).cloned().collect()
    }
}
