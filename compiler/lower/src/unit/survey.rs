//! The predicates and the kinds of value that blocks can give rise to. Linking leaves out the rules
//! and guards for all others.

use std::sync::Arc;

use acec_engine::{Expression, Function, Literal, Program, Symbol, Value};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{Conclusion, Implication, Stated, TableContents};
use crate::logic::{Arg, Form, Phrase, Predicate};
use crate::own_units::GivenUnits;
use crate::problem::Site;
use crate::values::Units;

type Predicates = IndexSet<Arc<Predicate>, FxBuildHasher>;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// What some sentence states or concludes.
    pub supplied: Predicates,
    /// The attributes to which a default gives a value.
    pub(crate) defaulted: Predicates,
    /// The attributes that are given a value with "the", and where that first happens.
    pub(crate) attributes: IndexMap<Arc<Predicate>, Site, FxBuildHasher>,
    /// The relations of Datalog blocks, with their arities.
    pub(crate) foreign: IndexMap<Symbol, usize, FxBuildHasher>,
    pub units: Units,
    pub(crate) given_units: GivenUnits,
    /// Whether there is any fact or table.
    pub has_data: bool,
    pub has_unnamed: bool,
    pub(crate) has_coordinations: bool,
    pub(crate) has_collections: bool,
    pub(crate) has_dates: bool,
    /// Whether a table has an empty cell.
    pub(crate) has_gaps: bool,
    /// Whether a text is a policy, in which a permission keeps its qualifiers.
    pub is_policy: bool,
}

impl Survey {
    /// Whether rules that are linked for this survey also serve with the other block added.
    pub(crate) fn covers(&self, other: &Survey) -> bool {
        let kinds = |it: &Survey| {
            [
                it.has_data,
                it.has_unnamed,
                it.has_coordinations,
                it.has_collections,
                it.has_dates,
                it.has_gaps,
                it.is_policy,
            ]
        };
        kinds(self)
            .into_iter()
            .zip(kinds(other))
            .all(|(own, theirs)| own || !theirs)
            && other.supplied.is_subset(&self.supplied)
            && other
                .attributes
                .keys()
                .all(|it| self.attributes.contains_key(it))
            && other.foreign.keys().all(|it| self.foreign.contains_key(it))
            && self.units.covers(&other.units)
            && (!self.units.are_mixed(self.has_dates) || self.gives_units_of(other))
    }

    fn gives_units_of(&self, other: &Survey) -> bool {
        other.given_units.iter().all(|(slot, units)| {
            let own = self.given_units.get(slot);
            own.is_some_and(|own| units.keys().all(|it| own.contains_key(it)))
        })
    }

    pub(crate) fn merge(&mut self, other: &Survey) {
        self.supplied.extend(other.supplied.iter().cloned());
        self.defaulted.extend(other.defaulted.iter().cloned());
        for (attribute, site) in &other.attributes {
            self.attributes.entry(attribute.clone()).or_insert(*site);
        }
        self.foreign.extend(other.foreign.clone());
        self.units.extend(&other.units);
        for (slot, units) in &other.given_units {
            let own = self.given_units.entry(slot.clone()).or_default();
            for (unit, site) in units {
                own.entry(unit.clone()).or_insert(*site);
            }
        }
        self.has_data |= other.has_data;
        self.has_unnamed |= other.has_unnamed;
        self.has_coordinations |= other.has_coordinations;
        self.has_collections |= other.has_collections;
        self.has_dates |= other.has_dates;
        self.has_gaps |= other.has_gaps;
        self.is_policy |= other.is_policy;
    }

    /// Notes the kinds of value that a text writes, in conditions too: a rule may pass them on.
    pub(super) fn note_values(&mut self, phrase: &Phrase) {
        phrase.visit(&mut |part| {
            // A collection that is only searched never becomes a value of its own.
            let skipped = usize::from(matches!(part.form, Form::Element(..)));
            let args = part.contents().0;
            args[..args.len() - skipped]
                .iter()
                .for_each(|it| self.note_arg(it));
        });
    }

    fn note_arg(&mut self, arg: &Arg) {
        match arg {
            Arg::Var(_) => {}
            Arg::Value(value) if *value == crate::values::gap() => {}
            Arg::Value(value) => self.note_value(value),
            Arg::Apply(function, arguments) => {
                self.note_function(function);
                arguments.iter().for_each(|it| self.note_arg(it));
            }
        }
    }

    fn note_function(&mut self, function: &Function) {
        match function {
            Function::Unnamed(_) => self.has_unnamed = true,
            Function::Group => self.has_coordinations = true,
            Function::List | Function::Set => self.has_collections = true,
            Function::Add
            | Function::Subtract
            | Function::Multiply
            | Function::Divide
            | Function::Quotient
            | Function::Remainder
            | Function::Power
            | Function::Concatenate
            | Function::Round
            | Function::RoundUp
            | Function::Calendar(_)
            | Function::RoundDown => {}
        }
    }

    fn note_value(&mut self, value: &Value) {
        self.has_unnamed |= matches!(value, Value::Unnamed { .. });
        self.has_coordinations |= matches!(value, Value::Group(_));
        self.has_collections |= matches!(value, Value::List(_) | Value::Set(_));
        self.has_dates |= matches!(value, Value::Date(_));
        value.parts().iter().for_each(|it| self.note_value(it));
    }

    pub(super) fn note_unit(&mut self, facts: &[Stated], implications: &[Implication]) {
        self.has_data |= !facts.is_empty();
        for fact in facts {
            self.supplied.insert(fact.predicate.clone());
        }
        for implication in implications {
            for conclusion in &implication.conclusions {
                if let Conclusion::Atom(atom) = conclusion {
                    self.supplied.insert(atom.predicate.clone());
                    if implication.is_default
                        && !atom.predicate.is_internal()
                        && implication.rivals().next().is_some()
                    {
                        self.defaulted.insert(atom.predicate.clone());
                    }
                }
            }
        }
    }

    pub(super) fn note_table(&mut self, contents: &TableContents) {
        self.has_data = true;
        self.has_dates = true;
        self.has_gaps |= contents.has_gaps;
        self.units.extend(&contents.units);
    }

    pub(super) fn note_program(&mut self, program: &Program) {
        self.has_data |= !program.facts.is_empty();
        for fact in &program.facts {
            self.foreign
                .insert(fact.relation.clone(), fact.values.len());
            fact.values.iter().for_each(|it| self.note_value(it));
        }
        for rule in &program.rules {
            for atom in rule
                .body
                .iter()
                .flat_map(Literal::atoms)
                .chain([&rule.head])
            {
                self.foreign
                    .insert(atom.relation.clone(), atom.arguments.len());
                let values = atom.arguments.iter().filter_map(|it| it.value(&[]));
                values.for_each(|it| self.note_value(it));
            }
            let expressions = rule.body.iter().flat_map(Literal::expressions);
            for expression in expressions.flat_map(Expression::subexpressions) {
                match expression {
                    Expression::Apply(function, _) => self.note_function(function),
                    Expression::Term(term) => term
                        .value(&[])
                        .into_iter()
                        .for_each(|it| self.note_value(it)),
                }
            }
        }
    }
}
