//! Things that escape an exception only because they lack the value that it tests.

use acec_engine::{Symbol, Test, Value};
use acec_lower::logic::{Atom, Form, Phrase, Predicate, Stage, VarSupply};
use acec_lower::schema::{Exception, Node, Source};
use acec_stdlib::messages::MISSING_VALUE;
use rustc_hash::FxHashMap;

use super::judge::{Judge, Warning};
use crate::blocks::{Content, PartId};
use crate::reasoning::Theory;
use crate::reasoning::inferred::News;
use crate::reasoning::inquiry::Inquiry;

/// Up to this many things are looked up one by one. For more, the engine joins the two relations.
const MAX_LOOKED_UP: usize = 2000;

impl Theory {
    pub fn has_stored_tables(&self) -> bool {
        (self.parts.values()).any(|it| matches!(it.content, Content::StoredTable(..)))
    }
}

impl Judge<'_> {
    pub fn missing_values(&self, news: &News, is_review: bool) -> impl Iterator<Item = Warning> {
        let schema = &self.inferred.schema;
        // A store's rows are all in memory only for a review.
        let is_whole = is_review || !self.theory.has_stored_tables();
        // In a policy a missing value grants nothing.
        let exceptions = if is_whole && !self.theory.is_policy() {
            self.inferred.exceptions()
        } else {
            &[]
        };
        let is_open = move |it: &&Exception| {
            let [value, owner] = [0, 1].map(|position| schema.place(&it.attribute, position));
            let key = (MISSING_VALUE.id, Source::Sentence(it.site));
            // Where nothing at all supplies the attribute, another warning says so.
            value.is_some_and(|it| !self.view.sorts(it).is_empty())
                && owner.is_some_and(|it| news.touches(schema, it))
                && !self.theory.schema.reported.contains(&key)
        };
        let mut gaps = FxHashMap::default();
        let may_have_gap = move |it: &&Exception| {
            it.kind.as_ref().is_none_or(|kind| {
                let key = (kind.clone(), it.attribute.clone());
                *gaps
                    .entry(key)
                    .or_insert_with(|| self.has_gap(kind, it, news))
            })
        };
        let suspects = exceptions.iter().filter(is_open).filter(may_have_gap);
        suspects.filter_map(|it| self.missing_value(it))
    }

    /// Whether some thing of a kind may lack the attribute.
    fn has_gap(&self, kind: &Predicate, exception: &Exception, news: &News) -> bool {
        let (attribute, names) = (&exception.attribute, &self.theory.linked().names);
        if self.is_filled_by_each_row(kind, attribute) {
            return false;
        }
        let (Some(things), Some(values)) = (names.find(kind), names.find(attribute)) else {
            return true;
        };
        let relations: [Symbol; 2] = [things.clone(), values.clone()];
        let Ok(database) = self.theory.require(&relations) else {
            return false;
        };
        let lacks = |thing: &Value| {
            let mut pattern = vec![None; attribute.arity()];
            pattern[1] = Some(thing.clone());
            database.count_matching(values, &pattern) == 0
        };
        if database.len(things) <= MAX_LOOKED_UP {
            return database.rows(things).any(|row| lacks(&row[0]));
        }
        if news.circles.is_some() {
            let mut new = news.parts.iter().flat_map(|it| &it.lowered.unit.things);
            let is_of_kind = |it: &Value| database.count_matching(things, &[Some(it.clone())]) > 0;
            return new.any(|(thing, _)| is_of_kind(thing) && lacks(thing));
        }
        let mut supply = VarSupply::of(Stage::Lookup);
        let vars = Vec::from_iter((0..attribute.arity()).map(|_| supply.fresh("X")));
        let (owner, place) = (vars[1].clone(), exception.site.place);
        let atom = Atom::new(attribute.clone(), vars.iter().map(|it| it.arg()).collect());
        let has_value = Phrase {
            locals: vars.into_iter().filter(|it| *it != owner).collect(),
            parts: vec![Form::Atom(atom).at(place)],
        };
        let is_of_kind = Form::Atom(Atom::new(kind.clone(), vec![owner.arg()]));
        let lacking = Phrase {
            locals: vec![owner],
            parts: vec![is_of_kind.at(place), Form::Unprovable(has_value).at(place)],
        };
        let found = Inquiry::new(self.theory, exception.site).find(&lacking, &[]);
        found.is_ok_and(|it| !it.rows().is_empty())
    }

    /// Whether all things of a kind come from tables that have no empty cell, and whose templates
    /// give each of them the attribute.
    fn is_filled_by_each_row(&self, kind: &Predicate, attribute: &Predicate) -> bool {
        let schema = &self.inferred.schema;
        let (Some(things), Some(owners)) = (schema.place(kind, 0), schema.place(attribute, 1))
        else {
            return false;
        };
        let is_filled = |column: &Node| {
            let first = schema.stated(*column).and_then(|it| it.few.first());
            let Some(Source::Cell { block, .. }) = first.map(|it| it.source) else {
                return false;
            };
            let unit = self.theory.unit(PartId(block));
            self.view.inputs(owners).contains(column)
                && unit.is_some_and(|it| it.states_of_every_row(attribute))
        };
        schema.stated(things).is_none() && self.view.inputs(things).iter().all(is_filled)
    }

    fn missing_value(&self, exception: &Exception) -> Option<Warning> {
        let mut inquiry = Inquiry::new(self.theory, exception.site);
        let owner = std::slice::from_ref(&exception.owner);
        let found = inquiry.find(&exception.lacking, owner).ok()?;
        let (database, relation) = (&found.database, &found.query.goal.rule.head.relation);
        let some = database.rows(relation).take(MAX_LOOKED_UP).flatten();
        let thing = some.min_by_key(|it| (!Test::Named.holds(it), it.clone()))?;
        let (name, noun) = (self.quoted(&thing), exception.attribute.word.noun()?);
        let others = match database.len(relation) - 1 {
            0 => String::new(),
            more => format!(" (and so for {more} more)"),
        };
        let message =
            format!("no `{noun}` is known of {name}, so this exception cannot apply to it{others}");
        let help = format!(
            "state the {noun}, give a default (`By default the {noun} of every … is …`), or make the test a condition of the rule itself (`whose {noun} is …`)"
        );
        let label = self
            .first_mention(&thing)
            .map(|it| (it, format!("{name} has no `{noun}`")));
        let source = Source::Sentence(exception.site);
        Some(self.warning(MISSING_VALUE, source, (message, help), label))
    }

    pub fn first_mention(&self, thing: &Value) -> Option<Source> {
        self.theory.units().find_map(|unit| {
            let stated = unit.things.iter().find(|it| it.0 == *thing);
            let in_row = || {
                let rows = self.theory.content(unit.block)?.rows_at_hand()?;
                let positions = Vec::from_iter(unit.cells.iter().map(|it| rows.position(&it.0)));
                let mut buffer = String::new();
                let row = (0..rows.len()).find(|&row| {
                    let mut values = positions
                        .iter()
                        .map(|&it| rows.datum(row, it, &mut buffer).value());
                    values.any(|it| it.as_ref() == Some(thing))
                })?;
                let (block, row, column) = (unit.block, row as u32, 0);
                Some(Source::Cell { block, row, column })
            };
            stated
                .map(|it| Source::sentence(unit.block, it.1))
                .or_else(in_row)
        })
    }
}
