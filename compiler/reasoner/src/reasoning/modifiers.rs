//! "Where", "when" and "how" as the modifiers that may answer them.

use acec_drs::QueryWord;
use acec_engine::Value;
use acec_lower::logic::{Arg, Atom, Form, Modifier, Phrase, Substitution, Var, Word};
use acec_stdlib::prepositions::{Kind, is_of_kind};

use super::{Question, Theory};

impl Theory {
    /// The phrases that a question stands for: one per modifier that may answer "where", "when" or
    /// "how". Each comes with the adverbs that are its answers.
    pub(super) fn readings(&self, question: &Question) -> Vec<(Phrase, Substitution)> {
        let (mut pending, mut done) = (
            vec![(question.logic.phrase.clone(), Substitution::default())],
            Vec::new(),
        );
        while let Some((phrase, adverbs)) = pending.pop() {
            let mut open = None;
            phrase
                .visit(&mut |part| open = open.take().or_else(|| asked_modifier(part.as_atom()?)));
            let Some((word, asking, answer)) = open else {
                done.push((phrase, adverbs));
                continue;
            };
            for modifier in self
                .linked()
                .background
                .modifiers(&word)
                .into_iter()
                .filter(|it| answers(it, asking))
            {
                let (mut phrase, mut adverbs) = (phrase.clone(), adverbs.clone());
                if let Modifier::Adverb(adverb, _) = &modifier {
                    adverbs.insert(answer.id, Arg::Value(Value::Symbol(adverb.clone())));
                    phrase.locals.retain(|it| *it != answer);
                }
                fill_modifier(&mut phrase, &answer, &modifier);
                pending.push((phrase, adverbs));
            }
        }
        done
    }
}

/// The word that a "where", "when" or "how" hangs on, which of them it is, and its answer.
fn asked_modifier(atom: &Atom) -> Option<(Word, QueryWord, Var)> {
    if atom.predicate.modifiers.is_empty() {
        return None;
    }
    atom.modifiers()
        .into_iter()
        .find_map(|(modifier, object)| match modifier {
            Modifier::Asked(word) => Some((
                atom.predicate.word.clone(),
                *word,
                object?.as_var()?.clone(),
            )),
            Modifier::Preposition(_) | Modifier::Adverb(..) => None,
        })
}

fn answers(modifier: &Modifier, asking: QueryWord) -> bool {
    let kind = match asking {
        QueryWord::Where => Kind::Place,
        QueryWord::When => Kind::Time,
        _ => Kind::Manner,
    };
    match modifier {
        Modifier::Preposition(preposition) => is_of_kind(preposition, kind),
        Modifier::Adverb(..) => kind == Kind::Manner,
        Modifier::Asked(_) => false,
    }
}

fn fill_modifier(phrase: &mut Phrase, answer: &Var, modifier: &Modifier) {
    for part in &mut phrase.parts {
        part.contents_mut()
            .1
            .into_iter()
            .for_each(|it| fill_modifier(it, answer, modifier));
        if let Form::Atom(atom) = &mut part.form
            && asked_modifier(atom).is_some()
        {
            let filled = atom.modifiers().into_iter().map(|(own, object)| {
                match object == Some(&answer.arg()) {
                    true => (
                        modifier.clone(),
                        object.cloned().filter(|_| modifier.has_object()),
                    ),
                    false => (own.clone(), object.cloned()),
                }
            });
            *atom = atom.with_modifiers(filled.collect());
        }
    }
}
