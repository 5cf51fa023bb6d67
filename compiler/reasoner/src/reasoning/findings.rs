//! Gathers what a change brings to light, and words the warnings that need the model.

use std::sync::Arc;

use acec_drs::Diagnostic;
use acec_engine::{Database, Symbol, Value};
use acec_lower::logic::{Substitution, Word};
use acec_lower::{Concern, Conclusion, Problem, Watch};
use acec_stdlib::messages::{IDENTITY_UNMERGED, TWO_VALUES};

use super::Theory;
use super::checks::policy_wording;
use super::inquiry::row_values;
use super::no_value::calculates;
use crate::diagnostics::{Error, Status};

/// Up to this many stated values, each change also runs the checks that only give warnings. Beyond
/// that, the checks would cost more than most questions do, so they wait for a
/// review.
pub(crate) const MAX_SIZE_FOR_WARNINGS: usize = 100_000;

/// What there is to say about a change that was taken.
pub(crate) struct Findings {
    /// `Contradiction` if the change lets a contradiction be derived, and otherwise `Accepted`.
    pub status: Status,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thoroughness {
    ContradictionsOnly,
    Usual,
    Everything,
}

impl Theory {
    /// Computes relations in place, which spares a change the copy that a question must make.
    pub(super) fn compute(&mut self, relations: &[Symbol]) -> Result<Database, Error> {
        let computed = self.model.own().require(relations);
        computed.map_err(|error| self.engine_failure(error))?;
        Ok(self.database())
    }

    pub(super) fn is_small(&self) -> bool {
        self.lowered.values().map(|it| it.size).sum::<usize>() <= MAX_SIZE_FOR_WARNINGS
    }

    /// What is new since `before`. `Err` if the change must not be taken.
    pub(super) fn findings(
        &mut self,
        before: &Self,
        thoroughness: Thoroughness,
    ) -> Result<Findings, Error> {
        let mut diagnostics = self.contradictions(before)?;
        // A change tells of the contradictions that it brings. A review also counts those that stand.
        let stands = thoroughness == Thoroughness::Everything && self.has_contradiction();
        let status = if diagnostics.is_empty() && !stands {
            Status::Accepted
        } else {
            Status::Contradiction
        };
        if thoroughness == Thoroughness::ContradictionsOnly {
            self.schema.fall_behind();
            return Ok(Findings {
                status,
                diagnostics,
            });
        }
        let is_relinked = !Arc::ptr_eq(&self.rules, &before.rules);
        let mut warnings = Vec::from_iter(
            self.units_not_in(before)
                .into_iter()
                .flat_map(|it| it.warnings.clone()),
        );
        warnings.extend(
            self.linked()
                .warnings
                .iter()
                .filter(|_| is_relinked)
                .cloned(),
        );
        let is_review = thoroughness == Thoroughness::Everything;
        if is_review || self.is_small() {
            let rules = self.linked().rules.iter().map(|it| &it.rule);
            let wanted = rules
                .filter(|it| is_review || calculates(it))
                .map(|it| it.head.relation.clone());
            let watched = self.linked().watches.iter().map(|it| it.relation.clone());
            let database = self.compute(&Vec::from_iter(wanted.chain(watched)))?;
            warnings.extend(
                self.linked()
                    .watches
                    .iter()
                    .filter_map(|it| self.watched(it, &database)),
            );
            warnings.extend(self.without_value(&database, is_relinked || is_review));
        }
        warnings.extend(self.wording_problems(before, is_relinked || is_review));
        warnings.extend(self.variables_spelt_as_names(before, is_relinked || is_review));
        warnings.sort_by_key(|it| it.site);
        let mut reported = Arc::clone(&self.reported);
        for warning in warnings {
            let key = (warning.diagnostic.entry.id, warning.site);
            if !reported.contains(&key) {
                Arc::make_mut(&mut reported).insert(key);
                diagnostics.push(self.diagnostic(warning));
            }
        }
        self.reported = reported;
        if is_review || is_relinked || self.is_small() {
            diagnostics.extend(self.lost_parts());
        }
        diagnostics.extend(self.schema_warnings(is_review));
        diagnostics.extend(self.withdrawn(before)?);
        diagnostics.retain(|it| !self.silences(it));
        if self.is_policy() {
            let errors = diagnostics.iter().filter(|it| it.is_error()).count();
            diagnostics.iter_mut().for_each(policy_wording::harden);
            diagnostics.iter_mut().for_each(policy_wording::reword);
            if diagnostics.iter().filter(|it| it.is_error()).count() > errors {
                return Err(Error::new(Status::Rejected, diagnostics));
            }
        }
        Ok(Findings {
            status,
            diagnostics,
        })
    }

    fn has_default_for(&self, word: &Word) -> bool {
        let defaults = self
            .units()
            .flat_map(|it| &it.implications)
            .filter(|it| it.is_default);
        let mut conclusions = defaults.flat_map(|it| &it.conclusions);
        conclusions.any(|it| matches!(it, Conclusion::Atom(atom) if atom.predicate.word == *word))
    }

    fn watched(&self, watch: &Watch, database: &Database) -> Option<Problem> {
        let site = watch.site?;
        let example = || {
            let row = database.rows(&watch.relation).min()?;
            Some(watch.phrase.instantiated(&bindings(watch, &row)))
        };
        let words = self.words(database);
        match watch.concern {
            Concern::Denied | Concern::FailedCheck => None,
            Concern::SharedValue => {
                Problem::shared_value(&example()?.atoms().next()?.predicate, site)
            }
            Concern::UnmergedIdentity => {
                let message = format!(
                    "this concludes {}, but things are never merged",
                    words.quoted(&example()?)
                );
                Some(
                    Problem::new(IDENTITY_UNMERGED, site, message)
                        .help("name the thing where it is introduced"),
                )
            }
            Concern::TwoValues => {
                let mut rows: Vec<Vec<Value>> = database.rows(&watch.relation).collect();
                rows.sort_by(|a, b| (&a[1..], &a[0]).cmp(&(&b[1..], &b[0])));
                let said = |row: &Vec<Value>| {
                    words.quoted(&watch.phrase.instantiated(&bindings(watch, row)))
                };
                // A plural ("the hours") counts as two alone, and promises no single value.
                let pair = rows.windows(2).find(|it| it[0][1..] == it[1][1..])?;
                let message = format!(
                    "`the` promises one value, but both {} and {} hold",
                    said(&pair[0]),
                    said(&pair[1])
                );
                let mut attributes = watch.phrase.atoms().map(|it| &it.predicate.word);
                let help = match attributes.any(|word| self.has_default_for(word)) {
                    true => {
                        "make the rules exclude each other with `unless`: a default yields only to a rule or fact that is no default"
                    }
                    false => {
                        "make the rules exclude each other, or start the general one with `By default`"
                    }
                };
                Some(Problem::new(TWO_VALUES, site, message).help(help))
            }
        }
    }
}

pub(super) fn bindings(watch: &Watch, row: &[Value]) -> Substitution {
    row_values(&watch.columns, row)
}
