//! Rewrites the words of a DRS and keeps its boxes.

use acec_drs::{Atom, Condition, Drs, NounClass, Quantifier, Source, Symbol, read_drs};
use acec_english::{Lexicon, Reading, WordClass};

/// The structure alone: no lemmas, a mass noun as one portion, a third argument as a modifier.
pub fn skeleton(drs: &Drs) -> Drs {
    rewrite(drs, &|mut atom| {
        let mut modifier = None;
        if let Some(lemma) = lemma_of(&mut atom) {
            *lemma.1 = "_".into();
        }
        match &mut atom {
            Atom::Object(object) if object.class == NounClass::Mass && object.unit.is_none() => {
                object.class = NounClass::Countable;
                object.quantity = Some((Quantifier::Equal, 1.into()));
            }
            Atom::Predicate {
                event, arguments, ..
            } if arguments.len() == 3 => {
                modifier = arguments.pop().map(|object| Atom::Preposition {
                    event: *event,
                    preposition: "_".into(),
                    object,
                });
            }
            _ => {}
        }
        [atom].into_iter().chain(modifier).collect()
    })
}

/// Gives each name the symbol that a lexicon has for it. An abbreviation's is beyond guessing.
pub fn with_symbols_of(lexicon: &Lexicon, reading: &Reading) -> Drs {
    let mut notation = reading.discourse.drs.to_string();
    for used in &reading.entries {
        let mut declared = lexicon.by_form(&used.form).iter();
        if let Some(entry) = declared.find(|it| it.kind.class() == WordClass::Name) {
            let [old, new] = [used, entry].map(|it| format!("named('{}')", it.lemma));
            notation = notation.replace(&old, &new);
        }
    }
    read_drs(&Source::new("renamed", notation)).expect("a printed DRS reads back")
}

/// The word of a simple condition, with a class of its part of speech.
pub fn lemma_of(atom: &mut Atom) -> Option<(WordClass, &mut Symbol)> {
    match atom {
        Atom::Object(object) => Some((WordClass::Noun, &mut object.noun)),
        Atom::Property(property) => Some((WordClass::Adjective, &mut property.adjective)),
        Atom::Predicate { verb, .. } => Some((WordClass::TransitiveVerb, verb)),
        Atom::Adverb { adverb, .. } => Some((WordClass::Adverb, adverb)),
        Atom::Preposition { preposition, .. } => Some((WordClass::Preposition, preposition)),
        Atom::Of { .. } | Atom::HasPart { .. } | Atom::Query { .. } | Atom::Formula { .. } => None,
    }
}

/// Replaces each simple condition by any number of them.
pub fn rewrite(drs: &Drs, change: &impl Fn(Atom) -> Vec<Atom>) -> Drs {
    Drs {
        referents: drs.referents.clone(),
        conditions: conditions(&drs.conditions, change),
    }
}

fn conditions(old: &[Condition], change: &impl Fn(Atom) -> Vec<Atom>) -> Vec<Condition> {
    use Condition::*;
    let inner = |drs| rewrite(drs, change);
    let mut new = Vec::new();
    for condition in old {
        new.push(match condition {
            Atom(atom, place) => {
                new.extend(change(atom.clone()).into_iter().map(|it| Atom(it, *place)));
                continue;
            }
            Not(drs) => Not(inner(drs)),
            NotProvable(drs) => NotProvable(inner(drs)),
            Implies {
                antecedent,
                consequent,
            } => Implies {
                antecedent: inner(antecedent),
                consequent: inner(consequent),
            },
            Or(one, other) => Or(inner(one), inner(other)),
            Modal(modal, drs) => Modal(*modal, inner(drs)),
            Question(drs) => Question(inner(drs)),
            Command(drs) => Command(inner(drs)),
            Clause(referent, drs) => Clause(*referent, inner(drs)),
            List(list) => List(conditions(list, change)),
            Default(_) | Total(_) => unreachable!("APE's corpus has no extension"),
        });
    }
    new
}
