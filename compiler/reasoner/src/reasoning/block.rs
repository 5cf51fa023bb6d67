//! What a theory is made of.

use std::sync::Arc;

use acec_drs::{Cell, Diagnostic, Discourse, Location};
use acec_engine::{Loader, Program, Value};
use acec_english::Entry;

/// The caller's number for a block. It starts at 1, and no two blocks of a theory share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BlockId(pub u32);

/// A file, an entry at the prompt or a table: what is added and retracted as one.
#[derive(Clone)]
pub(crate) enum Block {
    Text(Text),
    /// A template, stated once per row.
    Table(Text, Arc<dyn Rows>),
    /// The origin of each rule and fact is an index into the locations.
    Datalog(Program, Arc<[Location]>),
}

/// A text that has been read.
#[derive(Clone)]
pub(crate) struct Text {
    pub discourse: Arc<Discourse>,
    /// The lexicon entries that it relied on. Answers are worded with them.
    pub entries: Vec<Entry>,
}

/// The rows behind a template.
pub(crate) trait Rows: Send + Sync {
    /// Gives the sink a value for each of `cells`, row after row. Returns notes.
    #[allow(clippy::result_large_err, reason = "it returns once per table")]
    fn load(&self, cells: &[Cell], sink: &mut Sink<'_, '_>) -> Result<Vec<Diagnostic>, Diagnostic>;

    /// The place of the first row that gave these values. `None` stands for an empty cell.
    fn locate(&self, cells: &[Cell], row: &[Option<Value>]) -> Option<Location>;
}

/// Takes the cells of a table straight to the engine.
pub(crate) struct Sink<'a, 'db> {
    pub(super) loader: &'a mut Loader<'db>,
    pub(super) table: acec_lower::TableContents,
}

impl Sink<'_, '_> {
    pub fn name(&mut self, name: &str) {
        self.table.cells += 1;
        self.loader.push_symbol(name);
    }

    /// A number, string or date.
    pub fn value(&mut self, value: &Value) {
        self.table.cells += 1;
        self.loader.push_value(value);
    }

    pub fn quantity(&mut self, amount: &acec_engine::Number, unit: &str) {
        self.unit(unit);
        self.value(&acec_lower::quantity(amount, unit));
    }

    /// Notes a unit that the table uses.
    pub fn unit(&mut self, unit: &str) {
        if !self.table.units.contains(unit) {
            self.table.units.insert(unit.into());
        }
    }

    /// An empty cell. What the template says with it is not stated.
    pub fn empty(&mut self) {
        self.table.has_gaps = true;
        self.value(&acec_lower::gap());
    }
}
