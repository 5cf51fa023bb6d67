//! A theory's relations, with the names and wordings under which a schema shows them.

use std::sync::Arc;

use acec_engine::{Symbol, Value};
use acec_lower::logic::{Arg, Aside, Atom, Form, Predicate, Word};
use acec_lower::schema::Relation;

use crate::reasoning::Theory;
use crate::reasoning::inferred::Inferred;

impl Theory {
    pub fn outline(&self) -> Vec<Relation> {
        let inferred = Inferred::of(self, self.schema.inferred.get());
        inferred.schema.outline(&Vec::from_iter(self.units()))
    }

    pub fn relation_name(&self, predicate: &Predicate) -> Option<&Symbol> {
        self.linked().names.find(predicate)
    }

    /// A sentence that says a predicate of some variables, with no full stop.
    pub fn pattern(&self, predicate: &Arc<Predicate>, variables: &[&str]) -> String {
        // A sentence would introduce each variable with "something", so names stand in for them.
        let name = |variable: &str| format!("Placeholder{variable}x");
        let args = variables
            .iter()
            .map(|it| Arg::Value(Value::symbol(name(it))));
        let mut atom = Atom::new(predicate.clone(), args.collect());
        atom.is_attribute = Aside(matches!(predicate.word, Word::NounOf(Some(_))));
        let (database, phrase) = (
            self.database(),
            Form::Atom(atom).at(Default::default()).into(),
        );
        let sentence = self.words(&database).sentence(&phrase);
        let restore = |sentence: String, variable: &&str| {
            let name = name(variable);
            sentence
                .replace(&format!("p:{name}"), variable)
                .replace(&name, variable)
        };
        variables
            .iter()
            .fold(sentence, restore)
            .trim_end_matches('.')
            .to_owned()
    }
}
