//! What the rules say of every thing of a kind, such as "Forklifts are machines".

use rustc_hash::FxHashMap;

use crate::logic::{Arg, Atom, Form, Part, Phrase, Predicate, Word};
use crate::unit::{Conclusion, Unit, alternatives};

/// A rule that is about one thing, and has only its nouns and adjectives.
#[derive(Debug)]
struct Definition {
    conditions: Vec<Predicate>,
    conclusion: Predicate,
}

/// Each definition, under the word of each of its conditions.
#[derive(Debug, Default)]
pub struct WiderKinds(FxHashMap<Word, Vec<Definition>>);

/// The noun or adjective that a part gives this thing.
fn description(part: &Part, thing: &Arg) -> Option<Predicate> {
    let atom = part.as_atom().filter(|it| it.predicate.describes())?;
    (atom.args == std::slice::from_ref(thing)).then(|| atom.predicate.unmentioned())
}

impl WiderKinds {
    pub fn of(units: &[&Unit]) -> Self {
        let mut kinds = Self::default();
        let rules = units.iter().flat_map(|it| &it.implications);
        for rule in rules.filter(|it| !it.is_default) {
            for conclusion in &rule.conclusions {
                if let Conclusion::Atom(atom) = conclusion {
                    kinds.add(&rule.conditions, atom);
                }
            }
        }
        kinds
    }

    fn add(&mut self, conditions: &Phrase, concluded: &Atom) {
        let ([thing], true) = (&concluded.args[..], concluded.predicate.describes()) else {
            return;
        };
        for side in alternatives(conditions.clone()).unwrap_or_default() {
            let words = side.parts.iter().map(|it| description(it, thing));
            let conditions: Vec<Predicate> = words.collect::<Option<_>>().unwrap_or_default();
            for condition in &conditions {
                let definitions = self.0.entry(condition.word.clone()).or_default();
                definitions.push(Definition {
                    conditions: conditions.clone(),
                    conclusion: (*concluded.predicate).clone(),
                });
            }
        }
    }

    /// The phrase, with all that follows from the kinds of the things that it brings in. The model
    /// knows nothing of those things, and so cannot say that a forklift is a machine.
    pub fn widened(&self, phrase: &Phrase) -> Phrase {
        let mut widened = phrase.clone();
        for thing in phrase.locals.iter().map(|it| it.arg()) {
            let mut known =
                Vec::from_iter(phrase.parts.iter().filter_map(|it| description(it, &thing)));
            let mut next = 0;
            while let Some(word) = known.get(next).map(|it| it.word.clone()) {
                next += 1;
                for Definition {
                    conditions,
                    conclusion,
                } in self.0.get(&word).into_iter().flatten()
                {
                    if !known.contains(conclusion) && conditions.iter().all(|it| known.contains(it))
                    {
                        known.push(conclusion.clone());
                        let atom = Atom::new(conclusion.clone(), vec![thing.clone()]);
                        widened = widened.with(Form::Atom(atom));
                    }
                }
            }
        }
        widened
    }
}
