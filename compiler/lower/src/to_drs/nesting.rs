//! Finds the parts and things that belong inside a modal or a that-clause.

use crate::logic::{Arg, Atom, Form, Part, Phrase, Predicate, Var};

pub(super) fn change(part: &mut Part, change: impl FnOnce(&mut Predicate)) {
    if let Form::Atom(atom) = &mut part.form {
        change(std::sync::Arc::make_mut(&mut atom.predicate));
    }
}

/// Takes out some parts, the that-clauses that they hold, and the things that only they mention.
pub(super) fn take(phrase: &mut Phrase, wanted: impl Fn(&Part) -> bool) -> Phrase {
    let mut taken = Phrase::of(phrase.parts.extract_if(.., |it| wanted(it)).collect());
    let mut mentioned = taken.free_vars();
    loop {
        let is_held = |part: &mut Part| {
            let clause = part.as_atom().and_then(Atom::clause).and_then(Arg::as_var);
            clause.is_some_and(|it| mentioned.contains(it))
        };
        let before = taken.parts.len();
        taken.parts.extend(phrase.parts.extract_if(.., is_held));
        mentioned.extend(taken.parts[before..].iter().flat_map(Part::free_vars));
        if taken.parts.len() == before {
            let is_theirs = |var: &mut Var| {
                var.imagined.0
                    && mentioned.contains(&*var)
                    && !phrase.parts.iter().any(|it| it.mentions(var))
            };
            taken.locals = phrase.locals.extract_if(.., is_theirs).collect();
            return taken;
        }
    }
}

/// Takes out what a that-clause says, unless the variable is no clause or lies in another.
pub(super) fn take_clause(phrase: &mut Phrase, clause: &Var) -> Option<Phrase> {
    let is_in_it = |part: &Part| part.as_atom().and_then(Atom::clause) == Some(&clause.arg());
    let is_nested =
        |it: &Atom| it.predicate.in_clause && it.args[..it.args.len() - 1].contains(&clause.arg());
    if !phrase.parts.iter().any(is_in_it) || phrase.atoms().any(is_nested) {
        return None;
    }
    let mut contents = take(phrase, is_in_it);
    phrase
        .locals
        .extend(contents.locals.extract_if(.., |it| it == clause));
    for part in contents.parts.iter_mut().filter(|it| is_in_it(it)) {
        change(part, |it| it.in_clause = false);
        if let Form::Atom(atom) = &mut part.form {
            atom.args.pop();
        }
    }
    Some(contents)
}
