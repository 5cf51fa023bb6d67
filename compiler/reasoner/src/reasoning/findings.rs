//! What a change brings to light: contradictions, warnings and withdrawn conclusions.

use std::sync::Arc;

use acec_drs::Diagnostic;
use acec_engine::{Database, Expression, Function, Literal, Rule, Symbol, Value};
use acec_lower::logic::{Form, Internal, Phrase, Substitution, Word};
use acec_lower::{Clause, Concern, Conclusion, Problem, Risk, Site, Unit, Watch};
use acec_stdlib::messages::{
    CONTRADICTION, CONTRADICTION_DERIVED, IDENTITY_UNMERGED, NO_VALUE, TWO_VALUES,
};

use super::inquiry::{Inquiry, row_values};
use super::{Ending, Outcome, Reason, Theory};

/// Up to so many stated values, each change also runs the checks that only give warnings. Beyond
/// it they would cost more than most questions do, so they wait for a review.
const MAX_SIZE_FOR_WARNINGS: usize = 100_000;

const MAX_CONTRADICTIONS_PER_RULE: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thoroughness {
    ContradictionsOnly,
    Usual,
    Everything,
}

impl Theory {
    pub(super) fn require(&self, relations: &[Symbol]) -> Result<Database, Outcome> {
        let mut database = self.shared();
        database
            .require(relations)
            .map_err(|error| self.engine_failure(error))?;
        Ok(database.clone())
    }

    pub(super) fn is_small(&self) -> bool {
        self.blocks.values().map(|it| it.size).sum::<usize>() <= MAX_SIZE_FOR_WARNINGS
    }

    /// What is new since `before`. `Err` if the change must not be taken.
    pub(super) fn findings(
        &mut self,
        before: &Self,
        thoroughness: Thoroughness,
    ) -> Result<Outcome, Outcome> {
        let mut diagnostics = self.contradictions(before)?;
        let ending = if diagnostics.is_empty() {
            Ending::Accepted
        } else {
            Ending::Conflicting
        };
        if thoroughness == Thoroughness::ContradictionsOnly {
            return Ok(Outcome {
                ending,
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
            let database = self.require(&Vec::from_iter(wanted.chain(watched)))?;
            warnings.extend(
                self.linked()
                    .watches
                    .iter()
                    .filter_map(|it| self.watched(it, &database)),
            );
            warnings.extend(self.without_value(&database, is_relinked || is_review));
        }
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
        diagnostics.extend(self.withdrawn(before)?);
        Ok(Outcome {
            ending,
            diagnostics,
        })
    }

    fn contradictions(&self, before: &Self) -> Result<Vec<Diagnostic>, Outcome> {
        let (database, earlier) = (self.require(&self.checks())?, before.database());
        let (mut derived, mut exact) = (Vec::new(), Vec::new());
        let watches = self.linked().watches.iter();
        for watch in
            watches.filter(|it| matches!(it.concern, Concern::Denied | Concern::FailedCheck))
        {
            let is_new = |row: &Vec<Value>| {
                earlier.count_matching(
                    &watch.relation,
                    &Vec::from_iter(row.iter().cloned().map(Some)),
                ) == 0
            };
            let mut rows: Vec<Vec<Value>> = database.rows(&watch.relation).filter(is_new).collect();
            rows.sort();
            if watch.site.is_none() {
                let stated = rows
                    .iter()
                    .filter(|it| self.is_stated_exactly(watch, it, &database));
                let stated = stated.take(MAX_CONTRADICTIONS_PER_RULE);
                exact.extend(stated.map(|it| self.contradiction(watch, it, &database, true)));
            }
            let shown = rows.iter().take(MAX_CONTRADICTIONS_PER_RULE);
            derived.extend(shown.map(|it| self.contradiction(watch, it, &database, false)));
            if let Some(last) = derived
                .last_mut()
                .filter(|_| rows.len() > MAX_CONTRADICTIONS_PER_RULE)
            {
                last.message += &format!(
                    " (and {} more like it)",
                    rows.len() - MAX_CONTRADICTIONS_PER_RULE
                );
            }
        }
        if exact.is_empty() {
            Ok(derived)
        } else {
            Err(Outcome::failure(exact))
        }
    }

    /// Whether the denied phrase is stated as it stands, by a text or by a row.
    fn is_stated_exactly(&self, watch: &Watch, row: &[Value], database: &Database) -> bool {
        let mut outer = bindings(watch, row);
        outer.retain(|id, _| watch.phrase.locals.iter().all(|it| it.id != *id));
        let Ok(unit) = Unit::stating(watch.phrase.instantiated(&outer), 0) else {
            return false;
        };
        let is_stated = |fact: &acec_lower::Stated| {
            let Some(relation) = self.linked().home(&fact.predicate) else {
                return false;
            };
            let is_from_row = || {
                let proof = acec_engine::prove(database, relation, &fact.values);
                proof.is_some_and(|it| it.steps.len() == 2 && self.is_row(&it.steps[1].relation))
            };
            database.is_stated(relation, &fact.values).is_some() || is_from_row()
        };
        unit.clauses.is_empty() && !unit.facts.is_empty() && unit.facts.iter().all(is_stated)
    }

    fn is_row(&self, relation: &str) -> bool {
        let predicate = self.linked().names.predicate(relation);
        predicate.is_some_and(|it| matches!(it.word, Word::Internal(Internal::Row(_))))
    }

    fn contradiction(
        &self,
        watch: &Watch,
        row: &[Value],
        database: &Database,
        is_exact: bool,
    ) -> Diagnostic {
        let words = self.words(database);
        let said = words.quoted(&watch.phrase.instantiated(&bindings(watch, row)));
        let mut reasons = words.reasons(None, &watch.relation, row);
        let (entry, message) = match (watch.concern, is_exact) {
            (Concern::FailedCheck, _) => (
                CONTRADICTION_DERIVED,
                format!("this sentence concludes {said}, which is false"),
            ),
            (_, true) => (CONTRADICTION, format!("{said} is both stated and denied")),
            (_, false) => (
                CONTRADICTION_DERIVED,
                format!("{said} holds, but this sentence denies it"),
            ),
        };
        let mut diagnostic = Diagnostic::new(entry, message);
        diagnostic.location = match watch.site {
            Some(site) => self.locate_sentence(site),
            // The stated denial is the first condition.
            None => reasons
                .drain(..reasons.len().min(1))
                .next()
                .and_then(|it| it.location),
        };
        reasons.iter().fold(diagnostic, with_source)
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
                let help =
                    "make the rules exclude each other, or start the general one with `By default`";
                Some(Problem::new(TWO_VALUES, site, message).help(help))
            }
        }
    }

    /// An example for each sentence with a condition that had no value. The engine only says where
    /// to look, since whether it meets such a condition depends on its order of joins.
    pub(super) fn without_value(&self, database: &Database, with_names: bool) -> Vec<Problem> {
        let suspects = database.rules_without_value();
        if suspects.is_empty() && !with_names {
            return Vec::new();
        }
        let mut found: Vec<Problem> = Vec::new();
        for clause in self.units().flat_map(|it| &it.clauses) {
            let site = Site::from(clause.site.origin());
            // A denial's conditions are evaluated inside the rules that test it.
            let is_denial = || {
                clause
                    .conclusions
                    .iter()
                    .any(|it| matches!(it, Conclusion::Denial(..)))
            };
            let is_suspect = suspects.binary_search(&site.origin()).is_ok()
                || !suspects.is_empty() && is_denial();
            if self.reported.contains(&(NO_VALUE.id, site))
                || found.last().is_some_and(|it| it.site == site)
            {
                continue;
            }
            let risks = acec_lower::risks(&with_checks(clause)).into_iter();
            let mut risks = risks.filter(|it| is_suspect || with_names && it.orders_variables());
            found.extend(risks.find_map(|it| Inquiry::new(self, clause.site).example(&it, site)));
        }
        found
    }
}

impl Inquiry<'_> {
    pub(super) fn example(&mut self, risk: &Risk, site: Site) -> Option<Problem> {
        let hit = self.first(&risk.example).ok()??;
        let words = self.theory.words(&hit.found.database);
        let part = Phrase::from(risk.part.clone());
        let atoms = risk
            .example
            .parts
            .iter()
            .filter(|it| it.as_atom().is_some());
        let gives_operand =
            |it: &&acec_lower::logic::Part| !it.free_vars().is_disjoint(&part.free_vars());
        let operands =
            Phrase::of(atoms.filter(gives_operand).cloned().collect()).instantiated(&hit.values);
        let mut message = format!(
            "`{}` has no value",
            words.worked(&risk.part, &hit.values).trim_end_matches('.')
        );
        if operands.atoms().any(|it| !it.predicate.is_internal()) {
            message += &format!(" where {}", words.quoted(&operands));
        }
        let help = "the condition does not hold there; check for a zero divisor, a name, or units of different kinds";
        Some(Problem::new(NO_VALUE, site, message).help(help))
    }
}

fn with_checks(clause: &Clause) -> Phrase {
    let checks = clause
        .conclusions
        .iter()
        .filter_map(|conclusion| match conclusion {
            Conclusion::Check(part) if matches!(part.form, Form::Compare(..)) => Some(part.clone()),
            _ => None,
        });
    clause.conditions.clone().and(Phrase::of(checks.collect()))
}

/// Whether a rule may lack a value, or make new ones without end.
fn calculates(rule: &Rule) -> bool {
    let is_count = |it: &Expression| {
        rule.body.iter().any(|literal| matches!(literal, Literal::Aggregate(aggregate) if it.variable() == Some(aggregate.result) && aggregate.target.is_none()))
    };
    let computes = |it: &Expression| {
        !matches!(
            it,
            Expression::Term(_) | Expression::Apply(Function::Unnamed(_), _)
        )
    };
    let mut pending: Vec<&Literal> = rule.body.iter().collect();
    while let Some(literal) = pending.pop() {
        match literal {
            Literal::Aggregate(aggregate) if aggregate.target.is_none() => {
                pending.extend(&aggregate.body)
            }
            Literal::Aggregate(_) => return true,
            Literal::Compare(left, comparison, _)
                if acec_lower::logic::is_ordering(*comparison) && !is_count(left) =>
            {
                return true;
            }
            _ if literal.expressions().any(computes) => return true,
            _ => {}
        }
    }
    false
}

fn bindings(watch: &Watch, row: &[Value]) -> Substitution {
    row_values(&watch.columns, row)
}

/// Points at the sentence behind a step of a proof.
fn with_source(diagnostic: Diagnostic, reason: &Reason) -> Diagnostic {
    match &reason.location {
        Some(location) => diagnostic.label(
            location.clone(),
            format!("this gives: {}", reason.statement),
        ),
        None => reason
            .because
            .iter()
            .take(MAX_CONTRADICTIONS_PER_RULE)
            .fold(diagnostic, with_source),
    }
}
