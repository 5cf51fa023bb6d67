//! Rows in and out a column at a time, as codes, with no `Value` for each cell.

use jiff::civil::Date;

use super::Database;
use super::change::check_columns;
use crate::program::Origin;
use crate::settings::Error;
use crate::storage::{Id, Order, Selection, Table, Trie, own_id, sort_by_first, sort_rows};
use crate::value::{Fraction, Small, Unit, Value};
use crate::workers::Workers;

/// A value, as one database and its later clones know it. Equal codes are equal values. Names
/// come after all else, in the order in which they were first seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(Id);

/// What a number counts: a multiple of a base unit, or of 1.
#[derive(Clone, Copy)]
pub struct Scale(Fraction, Unit);

impl Scale {
    pub const ONE: Self = Self(Fraction { above: 1, below: 1 }, Unit::NONE);
}

impl Code {
    pub fn of_date(date: Date) -> Self {
        Self(own_id(Small::Date(date)).expect("a date is its own id"))
    }

    /// The code of a decimal, if no database needs to be told of it.
    #[inline]
    pub fn of_decimal(digits: i64, places: u32, scale: Scale) -> Option<Self> {
        let (above, below) = (digits, 10_i64.checked_pow(places)?);
        let amount = Fraction { above, below }.multiply(scale.0)?;
        own_id(Small::Amount(amount, scale.1)).map(Self)
    }
}

/// A column of a relation, in those rows that lack a value in some others.
pub struct Column<'a> {
    pub relation: &'a str,
    pub column: usize,
    pub unless: Vec<(usize, Value)>,
}

impl Database {
    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    pub fn code(&mut self, value: &Value) -> Code {
        Code(self.model.values.intern(value))
    }

    pub fn codes_of_names(&mut self, names: &[&str]) -> Vec<Code> {
        let values = &mut self.model.values;
        let ids = self
            .workers
            .run(names.len(), || values.intern_symbols(names));
        ids.into_iter().map(Code).collect()
    }

    /// The scale of which `one` is 1, if that fits in a machine word.
    pub fn scale(&mut self, one: &Value) -> Option<Scale> {
        let Code(id) = self.code(one);
        match self.model.values.small(id)? {
            Small::Amount(amount, unit) => Some(Scale(amount.reduced(), unit)),
            Small::Date(_) => None,
        }
    }

    pub fn value_of(&self, code: Code) -> Value {
        self.model.values.value(code.0).into_owned()
    }

    /// The text of a `Value::Symbol`.
    #[inline]
    pub fn name_of(&self, code: Code) -> Option<&str> {
        self.model.values.symbol(code.0)
    }

    /// States rows, as a `Loader` does. There must be a column, and all have one length.
    pub fn load_columns(
        &mut self,
        relation: &str,
        origin: Origin,
        columns: Vec<Vec<Code>>,
    ) -> Result<(), Error> {
        let arity = columns.len();
        check_columns(arity, origin)?;
        self.atomically(|database| {
            database.release(relation, arity);
            let relation = database.declare(&relation.into(), arity, origin)?;
            let ids = |column: Vec<Code>| Vec::from_iter(column.into_iter().map(|it| it.0));
            let mut columns = Vec::from_iter(columns.into_iter().map(ids));
            let lead = database.catalog.relation(relation).lead;
            columns[..=lead].rotate_right(1);
            let rows = (database.workers).run(columns[0].len(), || Trie::of_columns(columns));
            database.restate(relation, |stated| stated.load(origin, &rows))
        })
    }

    /// Has a relation's rows sorted by this column first, which spares an index if most rules come
    /// to them that way. It changes no result, and does nothing once the relation is in use.
    pub fn lead_with(&mut self, relation: &str, arity: usize, column: usize) {
        if column < arity
            && let Ok(relation) = self.declare(&relation.into(), arity, Origin::default())
            && self.catalog.is_unused(relation)
        {
            self.catalog.redeclare(relation, arity, column);
            (self.model.tables).edit(relation, |table| *table = Table::default());
        }
    }

    /// The column by which a relation's rows are sorted first.
    pub fn leading_column(&self, relation: &str) -> usize {
        (self.catalog.find(relation)).map_or(0, |it| self.catalog.relation(it).lead)
    }

    /// The columns of a relation, with the rows in the order of `rows`.
    pub fn columns(&self, relation: &str) -> Vec<Vec<Code>> {
        let Some(id) = self.catalog.find(relation) else {
            return Vec::new();
        };
        let (relation, rows) = (self.catalog.relation(id), self.model.tables[id].rows());
        let Some(last) = relation.arity.checked_sub(1) else {
            return Vec::new();
        };
        let mut columns = Vec::from_iter((0..=last).map(|_| Vec::with_capacity(rows.len())));
        rows.view().for_each_prefix(last, &mut |prefix, set| {
            for (column, &id) in columns.iter_mut().zip(prefix) {
                column.extend(std::iter::repeat_n(Code(id), set.len()));
            }
            set.for_each(|id, _| columns[last].push(Code(id)));
        });
        columns[..=relation.lead].rotate_left(1);
        columns
    }

    /// The distinct codes in ascending order, and the place of each of `codes` among them.
    pub fn distinct_codes(&self, codes: Vec<Code>) -> (Vec<Code>, Vec<u32>) {
        let mut places = vec![0; codes.len()];
        let mut pairs = Vec::from_iter(codes.into_iter().zip(0_u32..));
        let finish = |run: &mut [(Code, u32)]| run.sort_unstable_by_key(|it| it.0);
        (self.workers).run(pairs.len(), || {
            sort_by_first(&mut pairs, |it| it.0.0, &finish)
        });
        let mut distinct = Vec::new();
        for (code, at) in pairs {
            if distinct.last() != Some(&code) {
                distinct.push(code);
            }
            places[at as usize] = distinct.len() as u32 - 1;
        }
        (distinct, places)
    }

    /// Sorts the rows of numbers that lie one after another in `cells`, and drops repeats.
    pub fn sort_rows(&self, cells: &mut Vec<u32>, width: usize) {
        self.workers.run(cells.len(), || match width {
            1 => {
                sort_by_first(cells, |&it| it, &|run| run.sort_unstable());
                cells.dedup();
            }
            _ => sort_rows(cells, width),
        });
    }

    /// The distinct values of a column that none of the `others` has.
    pub fn values_beyond<'a>(
        &'a self,
        column: &Column,
        others: &[Column],
    ) -> impl Iterator<Item = Value> + use<'a> {
        let mut own = self.distinct(column);
        others
            .iter()
            .for_each(|it| own.remove_all(self.distinct(it).view()));
        let mut ids = Vec::new();
        own.view().append_keys(&mut ids);
        ids.into_iter().map(|id| self.value_of(Code(id)))
    }

    fn distinct(&self, column: &Column) -> Trie {
        let Some(id) = self.catalog.find(column.relation) else {
            return Trie::EMPTY;
        };
        let relation = self.catalog.relation(id);
        let unless = (column.unless.iter())
            .filter_map(|(at, it)| Some((relation.place(*at), self.model.values.find(it)?)));
        let selection = Selection {
            columns: Order::from_elem(relation.place(column.column), 1),
            unless: unless.collect(),
        };
        Trie::selection(self.model.tables[id].rows().view(), &selection)
    }
}
