//! Datalog as text: a subset of Soufflé's language, with `@` extensions for what ACE needs.
//!
//! `parse` goes from text to a tree (`items`, `clauses`), from the tree to rules (`flatten`), and
//! checks them against the declarations (`schema`). `Display` prints what `parse` reads back.

mod alternatives;
mod clauses;
mod fault;
mod flatten;
mod items;
mod nesting;
mod print;
mod schema;
mod spelling;
mod tree;

use std::ops::Range;

pub use fault::{Fault, FaultKind};
pub use print::directives;
pub(crate) use print::joined;
pub use spelling::{Name, decimal, read_number};

use crate::ColumnType;
use crate::program::{Origin, Program};
use crate::value::Symbol;
use tree::{Direction, Item};

/// A range of bytes in the text.
pub type Span = Range<usize>;

/// How deeply brackets may nest.
pub const MAX_NESTING: usize = 100;
/// How many operators may stand above one operand.
pub const MAX_EXPRESSION_DEPTH: usize = 500;
/// How many rules the `;` of one clause may multiply out to.
pub const MAX_ALTERNATIVES: usize = 4096;
/// How long a number may be written. It holds any computed one, and reading is quadratic.
const MAX_DIGITS: usize = 200_000;
/// Reading stops after this many faults.
const MAX_FAULTS: usize = 50;

/// A text that was read. Its rules are safe, and each relation has one arity.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    /// An origin is an index into `clauses`.
    pub program: Program,
    pub clauses: Vec<Span>,
    pub inputs: Vec<Input>,
    /// The relations of `.output`, each once, in the order of the text.
    pub outputs: Vec<Symbol>,
    /// Likewise those of `.printsize`.
    pub sizes: Vec<Symbol>,
}

/// A relation that `.input` names.
#[derive(Clone, Debug)]
pub struct Input {
    pub relation: Symbol,
    pub columns: Vec<ColumnType>,
    pub span: Span,
}

/// Reads a whole program, or gives its faults in the order of the text.
pub fn parse(text: &str) -> Result<Unit, Vec<Fault>> {
    let items = items::read(text)?;
    let mut faults = Vec::new();
    let schema = schema::Schema::new(&items, &mut faults);
    let mut unit = Unit::default();
    for item in &items {
        let outcome = match item {
            Item::Clause(clause) => {
                let origin = Origin(unit.clauses.len() as u64);
                unit.clauses.push(clause.span.clone());
                flatten::add_clause(clause, origin, &schema, &mut unit.program)
            }
            Item::Transfer(direction, name) => match direction {
                Direction::Input => (schema.input(name)).map(|input| unit.inputs.push(input)),
                Direction::Output => (schema.defined(name)).map(|it| unit.outputs.push(it)),
                Direction::Size => (schema.defined(name)).map(|it| unit.sizes.push(it)),
            },
            Item::Relation { .. } | Item::Type { .. } => Ok(()),
        };
        faults.extend(outcome.err());
        if faults.len() >= MAX_FAULTS {
            break;
        }
    }
    if !faults.is_empty() {
        faults.sort_by_key(|fault| fault.span.start);
        return Err(faults);
    }
    keep_first(&mut unit.inputs, |input| &input.relation);
    keep_first(&mut unit.outputs, |name| name);
    keep_first(&mut unit.sizes, |name| name);
    Ok(unit)
}

fn keep_first<T>(items: &mut Vec<T>, name: impl Fn(&T) -> &Symbol) {
    let mut seen = rustc_hash::FxHashSet::default();
    items.retain(|item| seen.insert(name(item).clone()));
}
