//! A "who" that nothing narrows, so that things of every kind answer it.

use acec_drs::QueryWord;
use acec_lower::logic::{Atom, Form, Predicate, Word};
use acec_lower::{Problem, Site};
use acec_stdlib::messages::UNRESTRICTED;

use super::Suspicion;
use crate::reasoning::usage::claims::Sense;
use crate::reasoning::{Question, Theory};

/// "Who submits at most 1 claim?" is answered by each claim too.
pub fn suspicion(question: &Question, theory: &Theory) -> Option<Suspicion> {
    let (phrase, asked) = (&question.logic.phrase, &question.logic.asked);
    let who = asked.iter().find(|it| it.word == QueryWord::Who)?;
    let var = who.answer.as_var()?;
    let mut object = None;
    for part in phrase.parts.iter().filter(|it| it.mentions(var)) {
        let inner = match &part.form {
            Form::Below(count) => count.matches(),
            Form::Unprovable(inner) => inner.clone(),
            Form::Total(total) => total.over.clone(),
            _ => return None,
        };
        object = object.or_else(|| {
            let nouns = inner.parts.iter().filter_map(|part| {
                let atom = part.as_atom()?;
                let noun = atom
                    .predicate
                    .word
                    .noun()
                    .filter(|it| !theory.is_person(it))?;
                (atom.args[0] != who.answer).then(|| (noun.clone(), part.place()))
            });
            nouns.into_iter().next()
        });
    }
    let (noun, place) = object?;
    let kind = Predicate::plain(Word::Noun(noun));
    let is_one = Sense::Affirmed.test(Atom::new(kind, vec![who.answer.clone()]));
    let site = |place| Site { block: 0, place };
    let message = "nothing narrows `who` here, so things of every kind are among the answers";
    let help = "name the kind that is meant, as in `Which employee …?`";
    let problem = Problem::new(UNRESTRICTED, site(who.place), message).help(help);
    let parts = [phrase.parts.clone(), vec![is_one.clone()]].concat();
    let suspicion = Suspicion::new(problem, site(place), "even these");
    Some(suspicion.if_found(parts, ":", is_one.into()))
}
