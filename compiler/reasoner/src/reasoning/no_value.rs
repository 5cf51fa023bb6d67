//! Conditions that have no value, such as a division by zero, each with an example.

use acec_engine::{Database, Expression, Function, Literal, Rule, Test};
use acec_lower::logic::{Arg, Form, Phrase};
use acec_lower::{Conclusion, Implication, Problem, Risk, Site};
use acec_stdlib::messages::NO_VALUE;

use super::Theory;
use super::inquiry::Inquiry;

impl Theory {
    /// An example for each sentence with a condition that had no value. The engine only says where
    /// to look, since whether it meets such a condition depends on its order of joins.
    pub(super) fn without_value(&self, database: &Database, with_names: bool) -> Vec<Problem> {
        let suspects = database.rules_without_value();
        if suspects.is_empty() && !with_names {
            return Vec::new();
        }
        let mut found: Vec<Problem> = Vec::new();
        for implication in self.units().flat_map(|it| &it.implications) {
            let site = Site::from(implication.site.origin());
            // A denial's conditions are evaluated inside the rules that test it.
            let is_denial = || {
                implication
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
            let risks = acec_lower::risks(&with_checks(implication)).into_iter();
            let may_order_names = |it: &Risk| {
                it.orders_variables() && Inquiry::new(self, implication.site).may_have_a_name(it)
            };
            let mut risks = risks.filter(|it| is_suspect || with_names && may_order_names(it));
            found.extend(
                risks.find_map(|it| Inquiry::new(self, implication.site).example(&it, site)),
            );
        }
        found
    }
}

impl Inquiry<'_> {
    /// Whether a side of a comparison may be a thing that has no order. Each side is looked at alone,
    /// since the search for an example goes through all pairs of the two.
    fn may_have_a_name(&mut self, risk: &Risk) -> bool {
        let sides = risk.part.contents().0;
        sides.into_iter().filter_map(Arg::as_var).any(|side| {
            let parts = risk.example.parts.iter();
            let givers = parts.filter(|it| it.as_atom().is_some() && it.mentions(side));
            let givers = Phrase::of(givers.cloned().collect());
            givers.parts.is_empty() || {
                let mut phrase = givers.with(Form::Is(Test::Ordered, false, side.arg()));
                phrase.locals.extend(phrase.free_vars());
                !matches!(self.first(&phrase), Ok(None))
            }
        })
    }

    pub(super) fn example(&mut self, risk: &Risk, site: Site) -> Option<Problem> {
        let hit = self.first(&risk.example).ok()??;
        let words = self.theory.words(&hit.found.database);
        let words = words.with(self.question).with_units_of(site);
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
        let help = match risk.part.form {
            Form::Compare(_, comparison, _) if comparison.text_test().is_some() => {
                "the condition does not hold there; check that each side is a text, a name or a whole number, and that a pattern, address or network is well formed"
            }
            _ => {
                "the condition does not hold there; check for a zero divisor, a name, or units of different kinds"
            }
        };
        Some(Problem::new(NO_VALUE, site, message).help(help))
    }
}

fn with_checks(implication: &Implication) -> Phrase {
    let checks = implication
        .conclusions
        .iter()
        .filter_map(|conclusion| match conclusion {
            Conclusion::Check(part) if matches!(part.form, Form::Compare(..)) => Some(part.clone()),
            _ => None,
        });
    implication
        .conditions
        .clone()
        .and(Phrase::of(checks.collect()))
}

/// Whether a rule may lack a value, or make new ones without end.
pub(super) fn calculates(rule: &Rule) -> bool {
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
                if acec_lower::logic::is_partial(*comparison) && !is_count(left) =>
            {
                return true;
            }
            _ if literal.expressions().any(computes) => return true,
            _ => {}
        }
    }
    false
}
