//! Words what the translation has found: anaphors that fail, and readings that surprise.

use acec_drs::Diagnostic;
use acec_stdlib::messages;

use super::limits;
use crate::translate::{Finding, FindingKind, Quirk, Unresolved};

pub(crate) fn explain_finding(Finding { location, kind }: &Finding) -> Diagnostic {
    let words = location.text();
    let about = |entry, claim: &str, help: &str| {
        Diagnostic::new(entry, format!("`{words}` {claim}")).help(help)
    };
    let diagnostic = match kind {
        FindingKind::NoAntecedent(reason) => about(
            messages::ANAPHOR,
            "refers to nothing here",
            how_to_resolve(*reason),
        ),
        FindingKind::WrongGender => about(
            messages::ANAPHOR,
            "does not have the gender of what it refers to",
            "`who` is for people, `which` for things, and `that` for both",
        ),
        FindingKind::WrongNumber => about(
            messages::ANAPHOR,
            "does not have the number of what it refers to",
            "a variable is singular or plural as the noun that it names",
        ),
        FindingKind::RelativeOnAddressee => about(
            messages::ANAPHOR,
            "cannot refer to the addressee of a command",
            "write `that`",
        ),
        FindingKind::RepeatedMember => about(
            messages::ANAPHOR,
            "is already in this coordination",
            "name each member once",
        ),
        FindingKind::VariableRedefined(name) => about(
            messages::VARIABLE_REDEFINED,
            "already names something else here",
            &format!("choose another variable, or write `{name}` alone to mean the same thing"),
        ),
        FindingKind::VariableMisdescribed => about(
            messages::VARIABLE_REDEFINED,
            "does not describe what its variable already names",
            "write the variable alone, or choose another one",
        ),
        FindingKind::NewDefinite => about(
            messages::DEFINITE_NEW,
            "refers to nothing earlier, so it is something new",
            "introduce it first with `a` or `some`, where this phrase can reach it",
        ),
        FindingKind::Quirk(quirk) => {
            let (reading, help) = reading_and_help(*quirk);
            let message = format!("ACE reads `{words}` in a surprising way: {reading}");
            Diagnostic::new(messages::QUIRK, message).help(help)
        }
        FindingKind::Limit(limit) => return limits::explain(*limit, location.clone()),
    };
    diagnostic.at(location.clone())
}

fn how_to_resolve(reason: Unresolved) -> &'static str {
    match reason {
        Unresolved::NoAddressee => {
            "`you` is the addressee of a command; elsewhere, name the person"
        }
        Unresolved::Reflexive => {
            "a reflexive, or a possessive with `own`, means the subject of its clause, and must agree with it"
        }
        Unresolved::OwnSubject => {
            "a pronoun never means the subject of its own clause; write `itself`, `his own` or the like"
        }
        Unresolved::AfterRejectedSentence => {
            "introduce what it means in the same paragraph, unless a rejected sentence above does"
        }
        Unresolved::NothingFits => {
            "introduce what it means before it in the same paragraph, outside any negation or other rule"
        }
    }
}

fn reading_and_help(quirk: Quirk) -> (&'static str, &'static str) {
    match quirk {
        Quirk::ReflexiveMeansHead => (
            "it means the noun that the clause describes, not the clause's subject",
            "repeat the noun that you mean, with `the`",
        ),
        Quirk::DefiniteWithOtherOwner => (
            "it means an earlier thing, which has another owner",
            "write `whose`, or `a` for `the`",
        ),
        Quirk::UncomputedTotal => (
            "it is a plain noun with an owner, and nothing is computed",
            "a total ranges over a plural noun, as in `the sum of the prices of the items`",
        ),
        Quirk::WideNegation => (
            "the negation also covers what stands before it",
            "write `it is false that for …`",
        ),
        Quirk::FrontedPreposition => (
            "the preposition before it goes with the noun that the clause describes",
            "put the preposition at the end of the clause",
        ),
        Quirk::CalculatedOwner => (
            "all of it is the owner after `of`",
            "give the value a variable first, and calculate with that",
        ),
        Quirk::SuchThatOutsideNegation => (
            "what follows `such that` stands outside the negation",
            "write a relative clause, or `it is false that there is a …`",
        ),
    }
}
