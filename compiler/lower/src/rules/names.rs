//! The Datalog name of each predicate.

use std::sync::Arc;

use acec_engine::Symbol;
use rustc_hash::FxHashMap;

use crate::logic::{Predicate, Word, preferred_name};
use crate::unit::Survey;

/// The relation name of each predicate. A name, once given, never changes.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// The names of the theory, where these are the further names of one question.
    below: Option<Arc<Names>>,
    names: FxHashMap<Arc<Predicate>, Symbol>,
    predicates: FxHashMap<Symbol, Arc<Predicate>>,
    /// The last number added to each preferred name, so that many predicates with one preferred
    /// name cost no search.
    numbers: FxHashMap<String, usize>,
}

impl Names {
    pub(crate) fn over(below: Arc<Names>) -> Self {
        Self {
            below: Some(below),
            ..Self::default()
        }
    }

    pub fn find(&self, predicate: &Predicate) -> Option<&Symbol> {
        (self.names.get(predicate)).or_else(|| self.below.as_ref()?.find(predicate))
    }

    pub fn predicate(&self, name: &str) -> Option<&Arc<Predicate>> {
        (self.predicates.get(name)).or_else(|| self.below.as_ref()?.predicate(name))
    }

    /// The name of a predicate. A new one gets the plainest name that is free, and a word shares
    /// its name with a Datalog relation of its arity.
    pub fn name(&mut self, predicate: &Arc<Predicate>, survey: &Survey) -> Symbol {
        if let Some(name) = self.find(predicate) {
            return name.clone();
        }
        let is_free = |names: &Self, name: &str| {
            let shares = |arity: &usize| !predicate.is_internal() && *arity == predicate.arity();
            names.predicate(name).is_none() && survey.foreign.get(name).is_none_or(shares)
        };
        let preferred = preferred_name(predicate);
        let mut name = preferred.clone();
        if let Some(class) = word_class(&predicate.word).filter(|_| !is_free(self, &name)) {
            name = format!("{preferred}_{class}");
        }
        while !is_free(self, &name) {
            let number = self.numbers.entry(preferred.clone()).or_insert(1);
            *number += 1;
            name = format!("{preferred}_{number}");
        }
        let name = Symbol::from(name);
        self.names.insert(predicate.clone(), name.clone());
        self.predicates.insert(name.clone(), predicate.clone());
        name
    }
}

fn word_class(word: &Word) -> Option<&'static str> {
    match word {
        Word::Noun(_) | Word::NounOf(_) => Some("noun"),
        Word::Adjective { .. } => Some("adjective"),
        Word::Verb { .. } => Some("verb"),
        Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => None,
    }
}
