//! A block's facts and rules, as far as they can be told without the other blocks.

mod checks;
mod clauses;
mod definitions;
mod flatten;
mod measures;
mod negation;
mod overrides;
mod print;
mod shared;
mod survey;
mod unnamed;
mod warnings;

use std::collections::BTreeSet;
use std::sync::Arc;

use acec_drs::{Cell, Discourse, Modal, Place};
use acec_engine::{Program, Symbol, Value};

use crate::domain::Domain;
use crate::from_drs::{self, Question};
use crate::logic::{
    Arg, Atom, Form, Internal, Part, Phrase, Predicate, Stage, Substitution, Var, VarSupply,
};
use crate::own_units::Written;
use crate::problem::{Problem, Site};
use crate::values::Units;

pub(crate) use clauses::{Clause, Limit, LimitKind};
pub use negation::alternatives;
pub use shared::{shared_by_all, shared_by_counted};
pub use survey::Survey;
pub use unnamed::Maker;
pub use warnings::collective;

/// One block, lowered as far as it can be without the other blocks.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub block: u32,
    pub facts: Vec<Stated>,
    /// The names and individuals, each with a sentence that has it.
    pub things: Vec<(Value, u32)>,
    /// The makers of the unnamed groups whose size was given with "at least" or "more than".
    pub open_groups: BTreeSet<Symbol>,
    pub implications: Vec<Implication>,
    pub questions: Vec<Question>,
    /// A template's cells, in the order of its row relation.
    pub cells: Vec<(Cell, Var)>,
    /// What the rows of a table hold in each of those cells.
    pub columns: Vec<Arc<Domain>>,
    /// The rules and facts of a Datalog block.
    pub foreign: Program,
    pub survey: Survey,
    pub warnings: Vec<Problem>,
    /// The sentences with a label or a rank, by number.
    pub(crate) clauses: std::collections::BTreeMap<u32, Clause>,
    pub(crate) limits: Vec<Limit>,
    /// Whether it would be another unit at another moment.
    pub reads_the_clock: bool,
    written: Written,
}

/// A fact.
#[derive(Clone, Debug)]
pub struct Stated {
    pub predicate: Arc<Predicate>,
    pub values: Vec<Value>,
    pub sentence: u32,
}

/// A rule with no rule among its conclusions: wherever the conditions hold, so does each
/// conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Implication {
    pub site: Site,
    pub conditions: Phrase,
    pub conclusions: Vec<Conclusion>,
    pub is_default: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Atom(Atom),
    Denial(Vec<Modal>, Phrase),
    /// A comparison or membership that must not be false.
    Check(Part),
    Witness(Witness),
}

/// The unnamed things that an indefinite in a conclusion brings in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The things that the conclusion is about, then the witnesses.
    pub atom: Atom,
    /// The variable of each witness, and the term that makes its value.
    pub(crate) made: Vec<(Var, Arg)>,
    /// The test that known things already satisfy the conclusion, in which case no witness is made.
    pub(crate) unless: Option<Phrase>,
}

/// What linking must know of the rows of a table, which go straight to the engine.
#[derive(Clone, Debug, Default)]
pub struct TableContents {
    pub cells: usize,
    pub has_gaps: bool,
    pub columns: Vec<Arc<Domain>>,
    pub units: Units,
    /// The units in each cell of the template. Empty if the rows are not at hand.
    pub cell_units: Vec<Units>,
}

impl TableContents {
    fn units_of_cell(&self, cell: usize) -> &Units {
        self.cell_units.get(cell).unwrap_or(&self.units)
    }
}

impl Unit {
    /// Lowers a text or template. `Err` has its refusals, or what is plainly false in it.
    pub fn of(
        discourse: &Discourse,
        block: u32,
        moment: impl Into<from_drs::Moment>,
    ) -> Result<Self, Vec<Problem>> {
        let read = from_drs::read(discourse, block, moment.into());
        if !read.problems.is_empty() {
            return Err(read.problems);
        }
        let mut unit = Self {
            block,
            questions: read.questions,
            cells: read.cells,
            written: read.written,
            clauses: clauses::clauses(discourse),
            reads_the_clock: read.reads_the_clock,
            warnings: read.warnings,
            ..Self::default()
        };
        unit.survey.units = read.units;
        unit.survey.is_policy = discourse.is_policy;
        for (atom, place) in read.attributes {
            let site = unit.site(place);
            (unit.survey.attributes)
                .entry(atom.predicate)
                .or_insert(site);
        }
        unit.state(read.statement, read.supply)
    }

    /// The unit that states a phrase.
    pub fn stating(phrase: Phrase, block: u32) -> Result<Self, Vec<Problem>> {
        let unit = Self {
            block,
            ..Self::default()
        };
        unit.state(phrase, VarSupply::of(Stage::Stating))
    }

    /// A unit that states a condition's atoms of fresh individuals. Also returns the individual
    /// that stands for each of the condition's locals.
    pub fn supposing(condition: &Phrase, block: u32) -> Result<(Self, Substitution), Vec<Problem>> {
        let fresh = |var: &Var| (var.id, Arg::Value(unnamed::supposed(var, condition, block)));
        let individuals: Substitution = condition.locals.iter().map(fresh).collect();
        let mut atoms = condition.instantiated(&individuals);
        atoms.parts.retain(|it| {
            it.as_atom().is_some_and(|it| !it.predicate.is_internal()) && it.free_vars().is_empty()
        });
        for individual in individuals.values() {
            atoms = atoms.with(Form::Atom(Atom::internal(
                Internal::Individual,
                vec![individual.clone()],
            )));
        }
        let mut unit = Self::stating(atoms, block)?;
        let values = individuals.values().filter_map(Arg::as_value);
        unit.things.extend(values.map(|it| (it.clone(), 0)));
        Ok((unit, individuals))
    }

    /// A Datalog block. The origin of each rule and fact becomes its sentence, counted from 1.
    pub fn of_datalog(mut program: Program, block: u32) -> Self {
        let mut unit = Self {
            block,
            ..Self::default()
        };
        let facts = program.facts.iter_mut().map(|it| &mut it.origin);
        for origin in facts.chain(program.rules.iter_mut().map(|it| &mut it.origin)) {
            let sentence = origin.0 as u32 + 1;
            *origin = unit
                .site(Place {
                    sentence,
                    token: None,
                })
                .origin();
        }
        for fact in &program.facts {
            let names = fact
                .values
                .iter()
                .filter(|it| matches!(it, Value::Symbol(_)));
            let sentence = Site::from(fact.origin).place.sentence;
            unit.things.extend(names.map(|it| (it.clone(), sentence)));
        }
        unit.survey.note_program(&program);
        unit.foreign = program;
        unit
    }

    pub fn with_table(mut self, contents: &TableContents) -> Self {
        self.survey.note_table(contents);
        self.note_cell_units(contents);
        self.columns.clone_from(&contents.columns);
        self
    }

    /// The atom that a template's rows make true.
    pub fn row(&self) -> Option<Atom> {
        let cells: Vec<Arg> = self.cells.iter().map(|(_, var)| var.arg()).collect();
        (!cells.is_empty()).then(|| Atom::internal(Internal::Row(self.block), cells))
    }

    pub fn has_rules(&self) -> bool {
        !self.implications.is_empty() || !self.foreign.rules.is_empty()
    }

    pub fn site(&self, place: Place) -> Site {
        Site {
            block: self.block,
            place,
        }
    }

    fn state(mut self, statement: Phrase, supply: VarSupply) -> Result<Self, Vec<Problem>> {
        let mut named = rustc_hash::FxHashSet::default();
        for part in &statement.parts {
            for name in Phrase::from(part.clone()).names() {
                if named.insert(name.clone()) {
                    self.things.push((name.clone(), part.place().sentence));
                }
            }
        }
        self.survey.note_values(&statement);
        (self.warnings).extend(warnings::collective(&statement, self.block));
        (self.warnings).extend(warnings::interchangeable(
            &statement,
            self.block,
            self.survey.is_policy,
        ));
        let (block, is_policy) = (self.block, self.survey.is_policy);
        (self.warnings).extend(shared_by_counted(&statement, &[], block, is_policy));
        (self.warnings).extend(shared::in_rules(&statement, block));
        flatten::flatten(&mut self, statement, supply)?;
        self.take_limits()?;
        self.survey.note_unit(&self.facts, &self.implications);
        self.note_written_units();
        self.warnings.extend(warnings::shared_values(&self));
        Ok(self)
    }
}
