//! Questions, with what they ask for brought to the top.

use acec_drs::{Drs, Place, QueryWord};

use super::Reader;
use crate::logic::{Arg, Form, Part, Phrase, Substitution, Var, Vars};

#[derive(Clone, Debug)]
pub struct Question {
    pub phrase: Phrase,
    /// In reading order. A yes/no question has none.
    pub asked: Vec<Asked>,
    /// The day of which it is asked, if it names one.
    pub day: Option<jiff::civil::Date>,
    pub place: Place,
}

/// A wh-word.
#[derive(Clone, Debug)]
pub struct Asked {
    pub answer: Arg,
    pub word: QueryWord,
    pub place: Place,
}

impl Question {
    /// Replaces variables that the question takes from outside.
    pub fn substitute(&mut self, substitution: &Substitution) {
        self.phrase.substitute(substitution);
        for asked in &mut self.asked {
            asked.answer = asked.answer.substituted(substitution);
        }
    }
}

impl Reader {
    pub(super) fn question(&mut self, drs: &Drs, place: Place) {
        let (mut phrase, day) = self.asked_of_its_day(drs);
        let mut asked = std::mem::take(&mut self.asked);
        asked.sort_by_key(|it| it.place);
        let wanted = asked.iter().filter_map(|it| it.answer.as_var());
        let wanted = wanted.cloned().collect();
        raise(&mut phrase, &wanted);
        total_for_each(&mut phrase, &wanted);
        self.questions.push(Question {
            phrase,
            asked,
            day,
            place,
        });
    }
}

/// "What is the number of the members of each team?" asks for one total for each team, and not for
/// one that all teams share.
fn total_for_each(phrase: &mut Phrase, wanted: &Vars) {
    let is_asked = |form: &Form| matches!(form, Form::Total(total) if total.result.as_var().is_some_and(|it| wanted.contains(it)));
    let asks = |part: &Part| matches!(&part.form, Form::Every(_, scope) if scope.has(is_asked));
    while let Some(at) = phrase.parts.iter().position(asks) {
        if let Form::Every(restriction, scope) = phrase.parts.remove(at).form {
            phrase.append(restriction.and(scope));
        }
    }
}

/// A DRS has a fronted wh-phrase at its gap, inside any negation or "every". This takes it out.
fn raise(phrase: &mut Phrase, wanted: &Vars) {
    let mut raised = Phrase::default();
    for part in &mut phrase.parts {
        let counted = match &part.form {
            Form::AtLeast(count) | Form::Below(count) => Some(count.var.clone()),
            _ => None,
        };
        for inner in part.contents_mut().1 {
            raise(inner, wanted);
            for var in wanted {
                if inner.locals.contains(var) {
                    raised.append(noun_phrase(inner, var, counted.as_ref()));
                }
            }
        }
    }
    *phrase = raised.and(std::mem::take(phrase));
}

/// Removes a wh-phrase from the scope of an upper bound, which may or may not declare its variable.
pub(super) fn take_asked(scope: &mut Phrase, asked: &Var, counted: &Var) -> Phrase {
    // The wh-phrase may stand deeper, under a negation or an "every".
    raise(scope, &Vars::from_iter([asked.clone()]));
    let is_outer = !scope.locals.contains(asked);
    scope.locals.extend(is_outer.then(|| asked.clone()));
    let mut taken = noun_phrase(scope, asked, Some(counted));
    taken.locals.retain(|it| !is_outer || it != asked);
    taken
}

/// Removes `var` and what restricts it, which is all that hangs on it but the main verb.
fn noun_phrase(phrase: &mut Phrase, var: &Var, counted: Option<&Var>) -> Phrase {
    let mentioning = || {
        (0..phrase.parts.len())
            .rev()
            .filter(|&at| phrase.parts[at].mentions(var))
    };
    let main = mentioning()
        .find(|&at| !phrase.parts[at].describes())
        .or(mentioning().next());
    let main = main.map(|at| phrase.parts.remove(at));
    let mut stays: Vars = main.iter().flat_map(Part::free_vars).collect();
    stays.extend(counted.cloned());
    stays.swap_remove(var);

    let is_movable = |part: &Part| part.free_vars().is_disjoint(&stays);
    let movable = Phrase {
        locals: phrase
            .locals
            .extract_if(.., |it| !stays.contains(it))
            .collect(),
        parts: phrase.parts.extract_if(.., |it| is_movable(it)).collect(),
    };
    let mut taken = Phrase::default();
    for piece in movable.components() {
        (if piece.locals.contains(var) {
            &mut taken
        } else {
            &mut *phrase
        })
        .append(piece);
    }
    phrase.parts.extend(main);
    taken
}
