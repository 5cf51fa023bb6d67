//! The words of a condition or question that nothing supplies, each with how much hangs on it.

use acec_drs::{Place, with_stack};
use acec_lower::Linked;
use acec_lower::logic::{Atom, Form, Modifier, Phrase, Predicate, Standing, Word};

use super::claims::lemma;

pub struct Gap {
    /// As a claim, also where a modal only mentions it.
    pub predicate: Predicate,
    pub place: Place,
    pub setting: Setting,
    /// Whether it is an attribute whose value is tested.
    pub is_valued: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// Under a total or a count.
    pub is_tallied: bool,
    /// Under "every", whose things a question may only suppose.
    pub is_general: bool,
    /// Under "unless", "not provably" or a policy's "not".
    pub is_absent: bool,
    /// In an "or" that another side can meet.
    pub has_other_side: bool,
}

pub fn gaps(phrase: &Phrase, linked: &Linked) -> Vec<Gap> {
    let mut found = Vec::new();
    collect(phrase, Setting::default(), linked, &mut found);
    found
}

/// Tells whether the phrase can be met in spite of its gaps.
fn collect(phrase: &Phrase, setting: Setting, linked: &Linked, found: &mut Vec<Gap>) -> bool {
    let mut can_be_met = true;
    for part in &phrase.parts {
        let (mut setting, first) = (setting, found.len());
        match &part.form {
            Form::Atom(atom) if !is_supplied(&atom.predicate, linked) => {
                can_be_met = false;
                found.push(Gap {
                    predicate: atom.predicate.unmentioned(),
                    place: part.place(),
                    setting,
                    is_valued: is_valued(atom, phrase),
                });
            }
            // A denial is looked up among denials, and a default repeats its conclusion.
            Form::Not(..) | Form::Default(_) => continue,
            Form::Total(_) | Form::AtLeast(_) | Form::Below(_) => setting.is_tallied = true,
            Form::Every(..) => setting.is_general = true,
            Form::Unprovable(_) => setting.is_absent = true,
            _ => {}
        }
        let mut is_one_met = false;
        for inner in part.contents().1 {
            is_one_met |= with_stack(|| collect(inner, setting, linked, found));
        }
        match part.form {
            Form::Or(_) if is_one_met => {
                (found[first..].iter_mut()).for_each(|it| it.setting.has_other_side = true);
            }
            Form::Or(_) | Form::AtLeast(_) => can_be_met &= is_one_met,
            _ => {}
        }
    }
    can_be_met
}

fn is_valued(atom: &Atom, phrase: &Phrase) -> bool {
    let is_compared = |var| {
        let mut parts = phrase.parts.iter();
        parts.any(|it| it.as_atom().is_none() && it.mentions(var))
    };
    matches!(atom.predicate.word, Word::NounOf(_)) && atom.args[0].as_var().is_none_or(is_compared)
}

fn is_supplied(predicate: &Predicate, linked: &Linked) -> bool {
    let is_asked = |it: &Modifier| matches!(it, Modifier::Asked(_));
    let claim = predicate.unmentioned();
    let has_word = || {
        let mut supplied = linked.background.survey.supplied.iter();
        supplied.any(|it| lemma(it) == lemma(&claim) && it.modals == claim.modals)
    };
    lemma(&claim).is_none()
        || linked.supplies(&claim)
        || predicate.standing == Standing::Mentioned && linked.supplies(predicate)
        || predicate.modifiers.iter().any(is_asked) && has_word()
}
