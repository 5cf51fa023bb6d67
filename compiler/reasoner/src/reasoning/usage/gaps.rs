//! The atoms of a condition or question that nothing supplies, each with how much hangs on it.

use acec_drs::{Place, with_stack};
use acec_lower::Linked;
use acec_lower::logic::{Form, Modifier, Phrase, Predicate, Standing};

use super::claims::lemma;

pub struct Gap {
    pub predicate: Predicate,
    pub place: Place,
    pub setting: Setting,
}

#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// Under a total or a count.
    pub is_tallied: bool,
    /// Under "every", whose things a question may only suppose.
    pub is_general: bool,
}

pub fn gaps(phrase: &Phrase, linked: &Linked) -> Vec<Gap> {
    let mut found = Vec::new();
    collect(phrase, Setting::default(), linked, &mut found);
    found
}

fn collect(phrase: &Phrase, setting: Setting, linked: &Linked, found: &mut Vec<Gap>) {
    for part in &phrase.parts {
        let mut setting = setting;
        match &part.form {
            Form::Atom(atom) if !is_supplied(&atom.predicate, linked) => found.push(Gap {
                predicate: atom.predicate.unmentioned(),
                place: part.place(),
                setting,
            }),
            // A denial is looked up among denials, and a default repeats its conclusion.
            Form::Not(..) | Form::Default(_) => continue,
            Form::Total(_) | Form::AtLeast(_) | Form::Below(_) => setting.is_tallied = true,
            Form::Every(..) => setting.is_general = true,
            _ => {}
        }
        for inner in part.contents().1 {
            with_stack(|| collect(inner, setting, linked, found));
        }
    }
}

fn is_supplied(predicate: &Predicate, linked: &Linked) -> bool {
    let is_asked = |it: &Modifier| matches!(it, Modifier::Asked(_));
    let claim = predicate.unmentioned();
    lemma(&claim).is_none()
        || predicate.modifiers.iter().any(is_asked) && {
            let mut supplied = linked.background.survey.supplied.iter();
            supplied.any(|it| lemma(it) == lemma(&claim) && it.modals == claim.modals)
        }
        || linked.supplies(&claim)
        || predicate.standing == Standing::Mentioned && linked.supplies(predicate)
}
