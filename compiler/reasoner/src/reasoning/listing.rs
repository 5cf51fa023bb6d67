//! Lists the rows of a relation as an answer, with no step for each row that needs a `Value`.

use acec_engine::syntax::decimal;
use acec_engine::{Code, INSTANT, Number, SECOND, Symbol, Test, Value};
use acec_lower::Units;
use rustc_hash::FxHashMap;

use super::words::Words;
use crate::answers::{ListedColumn, Listing};

impl Words<'_> {
    /// `None` if a row needs more care: it has an unnamed thing or a group, or is spelt as another.
    pub fn listing(&self, relation: &str) -> Option<Listing> {
        let columns = self.database.columns(relation).into_iter().enumerate();
        let columns = columns.map(|(at, codes)| self.listed(codes, self.units_of_column(at)));
        let columns = columns
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())?;
        Listing::new(columns, self.database)
    }

    /// The distinct values of a column, and the place of each row's value among them.
    fn listed(&self, codes: Vec<Code>, units: &Units) -> Option<(ListedColumn, Vec<u32>)> {
        let (distinct, places) = self.database.distinct_codes(codes);
        let mut column = ListedColumn::default();
        column.units = units.clone();
        let mut measures = FxHashMap::default();
        for code in distinct {
            if let Some(name) = self.database.name_of(code) {
                column.push(name);
                continue;
            }
            let value = self.database.value_of(code);
            if !Test::Named.holds(&value) || matches!(value, Value::Group(_)) {
                return None;
            }
            let usual = self.usual_spelling(&value, units, &mut measures);
            column.push(&usual.or_else(|| self.value_in(&value, units))?);
            column.values.push(value);
        }
        Some((column, places))
    }

    /// What `value_in` gives for most numbers and amounts. `measures` keeps, for each base unit, the
    /// size and the plural of the unit in which it prints.
    fn usual_spelling(
        &self,
        value: &Value,
        units: &Units,
        measures: &mut FxHashMap<Symbol, (Number, String)>,
    ) -> Option<String> {
        let (amount, base) = match value {
            Value::Number(number) => return decimal(number),
            Value::Quantity { amount, unit } if ![SECOND, INSTANT].contains(&&**unit) => {
                (amount, unit)
            }
            _ => return None,
        };
        let (size, plural) = measures.entry(base.clone()).or_insert_with(|| {
            let (unit, size) = units.smallest(base);
            (size, self.unit(unit, false))
        });
        let mut spelling = match size.is_one() {
            true => decimal(amount)?,
            false => decimal(&(amount / &*size))?,
        };
        (spelling != "1" && !units.is_pinned(value)).then(|| {
            spelling.extend([" ", plural]);
            spelling
        })
    }
}
