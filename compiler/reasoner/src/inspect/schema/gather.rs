//! Gives the inferred schema its public form.

use std::collections::{BTreeMap, BTreeSet};

use acec_engine::Value;
use acec_lower::Site;
use acec_lower::logic::{Word, preferred_name};
use acec_lower::schema as inferred;

use super::{Argument, Kind, Line, Relation, Role, Schema, Sort, WordClass};
use crate::diagnostics::Error;
use crate::knowledge::KnowledgeBase;
use crate::reasoning::Theory;
use crate::reasoning::checks::{dimension, yes_or_no};

impl KnowledgeBase {
    /// The kinds, relations and sorts that its sentences, templates and columns show.
    pub fn schema(&self) -> Result<Schema, Error> {
        let theory = &self.in_memory(&[])?.theory;
        let outline = theory.outline();
        let mut relations = Vec::from_iter(outline.iter().filter_map(|it| relation(theory, it)));
        relations.sort_by(|a, b| a.name.cmp(&b.name));
        let mut kinds = BTreeMap::<&str, Kind>::new();
        for relation in &relations {
            let owners = usize::from(relation.class == WordClass::Attribute);
            let nouns = relation.arguments[owners..].iter().flat_map(|it| &it.kinds);
            for noun in BTreeSet::from_iter(nouns) {
                let kind = kinds.entry(noun).or_default();
                kind.name.clone_from(noun);
                match relation.class {
                    WordClass::Noun => {}
                    WordClass::Attribute => kind.attributes.push(relation.name.clone()),
                    WordClass::Adjective | WordClass::Verb => {
                        kind.relations.push(relation.name.clone())
                    }
                }
            }
        }
        let kinds = kinds.into_values().collect();
        Ok(Schema { kinds, relations })
    }
}

fn relation(theory: &Theory, relation: &inferred::Relation) -> Option<Relation> {
    let predicate = &relation.predicate;
    let class = match predicate.word {
        Word::Noun(_) => WordClass::Noun,
        Word::NounOf(_) => WordClass::Attribute,
        Word::Adjective { .. } => WordClass::Adjective,
        Word::Verb { .. } => WordClass::Verb,
        Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => return None,
    };
    let role = match relation.role {
        inferred::Role::Input => Role::Input,
        inferred::Role::Concluded => Role::Concluded,
        inferred::Role::Stated => Role::Unread,
    };
    let variable = |position: usize| match ["X", "Y", "Z"].get(position) {
        Some(letter) => (*letter).to_owned(),
        None => format!("X{}", position + 1),
    };
    let argument = |(position, it): (usize, &inferred::Argument)| {
        let is_listed = it.is_complete && role != Role::Concluded && !it.values.is_empty();
        let written = it.values.iter().map(|it| theory.written(it, None));
        Argument {
            variable: variable(position),
            sorts: sorts(it),
            kinds: it.kinds.iter().map(|it| it.to_string()).collect(),
            values: is_listed.then(|| written.collect()),
        }
    };
    let arguments = Vec::from_iter(relation.arguments.iter().enumerate().map(argument));
    let lines = |sites: &BTreeSet<Site>| {
        let line = |it: acec_drs::Location| Line {
            file: it.source.name().to_owned(),
            line: it.line_and_column().0,
        };
        let located = sites.iter().filter_map(|it| theory.locate_sentence(*it));
        let mut lines = Vec::from_iter(located.map(line));
        lines.dedup();
        lines
    };
    let variables = Vec::from_iter(arguments.iter().map(|it| it.variable.as_str()));
    let name = theory.relation_name(predicate);
    Some(Relation {
        name: name.map_or_else(|| preferred_name(predicate), |it| it.to_string()),
        wording: theory.pattern(predicate, &variables),
        class,
        role,
        supplied: lines(&relation.supplied),
        read: lines(&relation.read),
        arguments,
    })
}

fn sorts(argument: &inferred::Argument) -> Vec<Sort> {
    let sort = |sort: &inferred::Sort| {
        let values = argument.values.iter().filter(|it| it.sort == *sort);
        let are_all = |test: fn(&Value) -> bool| {
            values.clone().next().is_some() && values.clone().all(|it| test(&it.value))
        };
        Some(match sort {
            _ if are_all(|it| yes_or_no(it).is_some()) => Sort::YesNo,
            _ if are_all(is_time) => Sort::Time,
            inferred::Sort::Thing => Sort::Thing,
            inferred::Sort::Text => Sort::Text,
            inferred::Sort::Number | inferred::Sort::Ratio | inferred::Sort::Zero => Sort::Number,
            inferred::Sort::Percentage => Sort::Percentage,
            inferred::Sort::Measure(unit) if is_currency(unit) => Sort::Amount(unit.to_string()),
            inferred::Sort::Measure(unit) => Sort::Quantity(dimension(unit).to_owned()),
            inferred::Sort::Date => Sort::Date,
            inferred::Sort::Collection => Sort::Collection,
            inferred::Sort::Any => return None,
        })
    };
    let mut sorts = Vec::from_iter(argument.sorts.iter().filter_map(sort));
    sorts.dedup();
    if sorts.is_empty() && !argument.kinds.is_empty() {
        sorts.push(Sort::Thing);
    }
    sorts
}

pub(crate) fn is_currency(unit: &str) -> bool {
    unit.len() == 3 && unit.bytes().all(|it| it.is_ascii_uppercase())
}

fn is_time(value: &Value) -> bool {
    let (Value::Symbol(text) | Value::Text(text)) = value else {
        return false;
    };
    let is_read = |format| jiff::civil::Time::strptime(format, &**text).is_ok();
    is_read("%H:%M") || is_read("%H:%M:%S")
}
