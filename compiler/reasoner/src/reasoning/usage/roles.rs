//! The nouns before which a block puts an adjective that holds only in that role, or that undoes it.

use acec_lower::logic::{Arg, Atom, Form, Phrase, Word};
use acec_lower::{Conclusion, Site, Unit};

/// Whoever is one of these in one role need not be so in another.
const RELATIVE: [&str; 30] = [
    "acting",
    "active",
    "assistant",
    "associate",
    "authorised",
    "authorized",
    "certified",
    "chief",
    "deputy",
    "experienced",
    "head",
    "interim",
    "joint",
    "junior",
    "lead",
    "legal",
    "licensed",
    "main",
    "new",
    "permanent",
    "primary",
    "principal",
    "qualified",
    "registered",
    "secondary",
    "senior",
    "sole",
    "substitute",
    "temporary",
    "trainee",
];

/// A thing that is one of these is not what its noun says.
const UNDOING: [&str; 12] = [
    "alleged",
    "aspiring",
    "counterfeit",
    "fake",
    "forged",
    "former",
    "future",
    "past",
    "potential",
    "previous",
    "prospective",
    "would-be",
];

/// "Ann is a primary owner of Api."
pub struct Role {
    pub adjective: &'static str,
    /// `None` where the sentence gives the thing no noun.
    pub noun: Option<Atom>,
    pub thing: Arg,
    /// Those of the rule or template that gives the role.
    pub conditions: Phrase,
    pub site: Site,
}

impl Role {
    pub fn is_undone(&self) -> bool {
        UNDOING.contains(&self.adjective)
    }
}

/// The adjective of an atom, if it depends on a noun.
pub fn role_adjective(atom: &Atom) -> Option<&'static str> {
    dependent(&atom.predicate.word).filter(|_| atom.predicate.unmentioned().modals.is_empty())
}

fn dependent(word: &Word) -> Option<&'static str> {
    let Word::Adjective {
        lemma, places: 1, ..
    } = word
    else {
        return None;
    };
    RELATIVE
        .into_iter()
        .chain(UNDOING)
        .find(|it| *it == &**lemma)
}

pub fn roles(unit: &Unit) -> Vec<Role> {
    let mut roles = Vec::new();
    for facts in unit.facts.chunk_by(|a, b| a.sentence == b.sentence) {
        if facts
            .iter()
            .any(|it| dependent(&it.predicate.word).is_some())
        {
            let place = acec_drs::Place {
                sentence: facts[0].sentence,
                token: None,
            };
            let atoms = facts.iter().map(|fact| {
                let args = fact.values.iter().cloned().map(Arg::Value);
                Atom::new(fact.predicate.clone(), args.collect())
            });
            let atoms = Vec::from_iter(atoms);
            let said = Vec::from_iter(atoms.iter().map(|it| (it, None)));
            roles.extend(of_sentence(&said, unit.site(place)));
        }
    }
    for rules in (unit.implications).chunk_by(|a, b| a.site.origin() == b.site.origin()) {
        let said = rules.iter().flat_map(|rule| {
            rule.conclusions.iter().filter_map(move |it| match it {
                Conclusion::Atom(atom) => Some((atom, Some(&rule.conditions))),
                Conclusion::Denial(..) | Conclusion::Check(_) | Conclusion::Witness(_) => None,
            })
        });
        roles.extend(of_sentence(&Vec::from_iter(said), rules[0].site));
    }
    roles
}

/// `said` has each atom of a sentence, with the conditions under which it holds.
fn of_sentence(said: &[(&Atom, Option<&Phrase>)], site: Site) -> Vec<Role> {
    let mut roles = Vec::new();
    for &(described, own_conditions) in said {
        let Some(adjective) = role_adjective(described) else {
            continue;
        };
        let thing = &described.args[0];
        let role = |noun: Option<&Atom>, conditions: Option<&Phrase>| {
            let mut conditions = conditions.cloned().unwrap_or_default();
            conditions
                .parts
                .retain(|it| !matches!(it.form, Form::Default(_)));
            Role {
                adjective,
                noun: noun.cloned(),
                thing: thing.clone(),
                conditions,
                site,
            }
        };
        let nouns = said.iter().filter(|(it, _)| {
            it.predicate.word.noun().is_some()
                && it.predicate.modals.is_empty()
                && it.args[0] == *thing
        });
        let before = roles.len();
        roles.extend(nouns.map(|&(noun, conditions)| role(Some(noun), conditions)));
        if roles.len() == before {
            roles.push(role(None, own_conditions));
        }
    }
    roles
}
