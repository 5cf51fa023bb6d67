//! "The sum of the wages of Al and Bea" adds the wages of both, though its DRS joins Bea to Al's sum.

use acec_engine::{Comparison, Function, Value};

use super::Reader;
use crate::logic::{Arg, Form, Part, Phrase, Total, Word};

impl Reader {
    /// Makes the things that are joined to a total further owners of what it ranges over.
    pub(super) fn join_owners(&mut self, phrase: &mut Phrase) {
        if !(phrase.parts.iter()).any(|it| matches!(it.form, Form::Total(_))) {
            return;
        }
        for at in 0..phrase.parts.len() {
            let Form::Compare(group, Comparison::Equal, Arg::Apply(Function::Group, members)) =
                phrase.parts[at].form.clone()
            else {
                continue;
            };
            if !members[1..].iter().all(|it| is_thing(it, phrase)) {
                continue;
            }
            let total = phrase.parts.iter_mut().find_map(|it| match &mut it.form {
                Form::Total(total) if total.result == members[0] => Some(total),
                _ => None,
            });
            if total
                .and_then(|it| self.add_owners(it, &members[1..]))
                .is_some()
            {
                phrase.parts[at].form = Form::equal(group, members[0].clone());
            }
        }
    }

    /// `None` unless the total ends with an owner that it holds fixed.
    fn add_owners(&mut self, total: &mut Total, others: &[Arg]) -> Option<()> {
        let over = &mut total.over;
        let last = over.parts.iter_mut().max_by_key(|it| it.place())?;
        let place = last.place();
        let Form::Atom(atom) = &mut last.form else {
            return None;
        };
        let is_fixed = |owner: &Arg| owner.as_var().is_none_or(|it| !over.locals.contains(it));
        if !matches!(atom.predicate.word, Word::NounOf(_)) || !is_fixed(&atom.args[1]) {
            return None;
        }
        let owner = self.supply.fresh("owner");
        let first = std::mem::replace(&mut atom.args[1], owner.arg());
        let is_owner = |it: &Arg| Form::equal(owner.arg(), it.clone()).at(place).into();
        let sides = [&first].into_iter().chain(others).map(is_owner).collect();
        over.parts.push(Form::Or(sides).at(place));
        over.locals.push(owner);
        Some(())
    }
}

/// Whether a term is a name, or a variable that is no attribute and no result.
fn is_thing(term: &Arg, phrase: &Phrase) -> bool {
    let gives_it = |part: &Part| match &part.form {
        Form::Atom(atom) => matches!(atom.predicate.word, Word::NounOf(_)) && atom.args[0] == *term,
        Form::Total(total) => total.result == *term,
        _ => false,
    };
    match term {
        Arg::Value(value) => matches!(value, Value::Symbol(_)),
        Arg::Var(_) => !phrase.parts.iter().any(gives_it),
        Arg::Apply(..) => false,
    }
}
