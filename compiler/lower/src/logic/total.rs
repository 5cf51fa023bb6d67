//! A total, and the things by which it tells equal values apart.

use acec_drs::TotalKind;
use acec_engine::Comparison;

use super::{Arg, Atom, Form, Phrase, Substitution, Word};

/// `result` totals `of` over the matches of `over`, which declares it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Total {
    pub result: Arg,
    pub kind: TotalKind,
    pub of: Arg,
    pub over: Phrase,
}

impl Total {
    /// The atom that gives the values: their of-phrase, or else a verb, or else their noun.
    pub fn giver(&self) -> Option<&Atom> {
        let has_it = |it: &&Atom| {
            matches!(it.predicate.word, Word::Verb { .. }) && it.args.contains(&self.of)
        };
        let names_it = |it: &&Atom| it.predicate.word.noun().is_some() && it.args[0] == self.of;
        let atoms = || self.over.atoms();
        (self.of_phrase(&self.of))
            .or_else(|| atoms().find(has_it))
            .or_else(|| atoms().find(names_it))
    }

    /// Leaves only the first owner of "the wages of Al and Bea", and gives the others.
    pub(crate) fn take_joined_owners(&mut self) -> Option<Vec<Arg>> {
        let Form::Or(sides) = &self.over.parts.last()?.form else {
            return None;
        };
        let owner = self.over.locals.last()?.clone();
        let named = |side: &Phrase| match (&side.parts[..], &side.parts.first()?.form) {
            ([_], Form::Compare(var, Comparison::Equal, name)) if *var == owner.arg() => {
                Some(name.clone())
            }
            _ => None,
        };
        let mut owners: Vec<Arg> = sides.iter().map(named).collect::<Option<_>>()?;
        let is_described = |it: &Atom| it.args.first() == Some(&owner.arg());
        if self.over.atoms().any(is_described) {
            return None;
        }
        self.over.parts.pop();
        self.over =
            (self.over).instantiated(&Substitution::from_iter([(owner.id, owners.remove(0))]));
        Some(owners)
    }

    /// The atom that gives a thing its owner.
    pub fn of_phrase(&self, owned: &Arg) -> Option<&Atom> {
        let owns =
            |it: &&Atom| matches!(it.predicate.word, Word::NounOf(_)) && it.args[0] == *owned;
        self.over.atoms().find(owns)
    }
}
