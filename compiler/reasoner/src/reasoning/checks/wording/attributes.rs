//! A test of an attribute that misses how its values are given: several at once, or by a default
//! that names no period.

use acec_engine::Comparison;
use acec_lower::Problem;
use acec_lower::logic::{Arg, Form, Part, Phrase, Stage, Substitution, VarSupply, Word};
use acec_stdlib::messages::{SEVERAL_VALUES, TWO_WORDINGS};

use super::Suspicion;
use super::index::Index;
use super::speech::{indefinite, modifiers};
use crate::reasoning::usage::claims::{Claims, Sense, Source};
use crate::reasoning::usage::conditions::Tested;

/// "Whose role is not Admin", where somebody has that role and another. `sentence` is the text that
/// has the condition, and `used` what it concludes or asks of.
pub fn one_of_several(tested: &Tested, sentence: &str, used: &[Arg]) -> Option<Suspicion> {
    let own = tested.atom;
    let (Word::NounOf(Some(noun)), Arg::Var(value)) = (&own.predicate.word, own.args.first()?)
    else {
        return None;
    };
    if tested.sense != Sense::Affirmed || used.contains(&value.arg()) {
        return None;
    }
    let (negation, excluded) = tested
        .neighbours()
        .filter(|it| it.mentions(value))
        .find_map(|it| Some((it, excluded(it)?)))?;
    // "A role of the user is not Admin" allows for others.
    let (sentence, words) = (
        sentence.to_lowercase().replace('-', " "),
        noun.replace('-', " "),
    );
    let is_definite = |it: &&str| sentence.contains(&format!("{it} {words}"));
    ["whose", "the", "'s", "its", "their"]
        .into_iter()
        .find(is_definite)?;
    let claims = Sense::Affirmed.test(own.clone());
    let other = VarSupply::of(Stage::Lookup).fresh(noun.clone()).arg();
    let other = Substitution::from_iter([(value.id, other)]);
    let shown = claims.substituted(&other);
    let mut parts = vec![
        claims,
        negation.clone(),
        shown.clone(),
        excluded.substituted(&other),
    ];
    parts.extend(
        tested
            .neighbours()
            .filter(|it| it.as_atom().is_some())
            .cloned(),
    );
    let message = format!("one other `{noun}` is enough for this condition");
    let help = format!(
        "to ask that there is no such {noun}, write `unless … is {} of …`",
        indefinite(noun)
    );
    let problem = Problem::new(SEVERAL_VALUES, tested.site, message).help(help);
    let site = acec_lower::Site {
        place: negation.place(),
        ..tested.site
    };
    let suspicion = Suspicion::new(problem, site, "this is tested of each in turn");
    Some(suspicion.if_found(parts, ", so it holds although", shown.into()))
}

/// The identity or membership that a part denies.
fn excluded(part: &Part) -> Option<Part> {
    match &part.form {
        Form::Compare(left, Comparison::NotEqual, right) => {
            Some(Form::equal(left.clone(), right.clone()).at(part.place()))
        }
        Form::Not(modals, Phrase { locals, parts }) if modals.is_empty() && locals.is_empty() => {
            let [only] = &parts[..] else { return None };
            matches!(
                only.form,
                Form::Compare(_, Comparison::Equal, _) | Form::Element(..)
            )
            .then(|| only.clone())
        }
        _ => None,
    }
}

/// "The allowance of Ann in 2031", which `By default the allowance of every employee is 25.` does
/// not give.
pub fn default_without_period(tested: &Tested, index: &Index) -> Option<Suspicion> {
    let own = tested.atom;
    let Word::NounOf(Some(noun)) = &own.predicate.word else {
        return None;
    };
    let periods = own.args.get(2..).filter(|it| !it.is_empty())?;
    if tested.sense != Sense::Affirmed || periods.iter().any(|it| it.as_value().is_none()) {
        return None;
    }
    let bare = own.with_modifiers(Vec::new());
    let is_bare = |it: &&Claims| it.sense == Sense::Affirmed && it.predicate == bare.predicate;
    let groups = index.claims(noun);
    let mut claims = groups
        .iter()
        .copied()
        .filter(is_bare)
        .flat_map(|it| &it.examples);
    let default = claims.find(|it| it.source == Source::Default)?;
    let mut supply = VarSupply::of(Stage::Lookup);
    let [(_, has_one), (value, lacked)] = [bare, own.clone()].map(|mut atom| {
        let value = supply.fresh(noun.clone());
        atom.args[0] = value.arg();
        (value, Sense::Affirmed.test(atom))
    });
    let lacked = Phrase {
        locals: vec![value],
        parts: vec![lacked],
    };
    let mut parts = tested.setting();
    parts.retain(|it| own.args[0].as_var().is_none_or(|value| !it.mentions(value)));
    parts.extend([
        has_one,
        Form::Unprovable(lacked.clone()).at(tested.site.place),
    ]);
    let limit = modifiers(&Vec::from_iter(&own.predicate.modifiers));
    let message = format!("the default for `{noun}` has no `{limit}`");
    let help = format!("say `{limit}` in the default too, after its value");
    let problem = Problem::new(TWO_WORDINGS, tested.site, message).help(help);
    let suspicion = Suspicion::new(problem, default.site, format!("this has no `{limit}`"));
    Some(suspicion.if_found(parts, ", so it does not show that", lacked))
}
