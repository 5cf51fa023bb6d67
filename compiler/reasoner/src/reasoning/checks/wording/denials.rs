//! A denial that leaves a grant standing, because the two are worded differently.

use acec_lower::Problem;
use acec_lower::logic::{Arg, Atom, Form, Modifier, Phrase, Predicate, Stage, VarSupply, Word};
use acec_stdlib::messages::{IDLE_DENIAL, TWO_WORDINGS};

use super::Suspicion;
use super::index::Index;
use super::kinship::{
    alignment, are_synonyms, modifiers_beyond, opposite_spellings, plain_adjective,
};
use super::speech::{indefinite, modifiers, spoken, valued};
use crate::reasoning::usage::claims::{
    Claim, Claims, Expression, Filler, Sense, Source, is_permission, lemma, prohibits,
};

/// Among how many wordings of grants one is sought that an unmet denial may have been meant for.
const MAX_GRANTS: usize = 64;
/// The verbs that authors put for having an attribute.
const HAVING: [&str; 6] = ["earn", "get", "have", "owe", "pay", "receive"];

pub fn suspicions(index: &Index) -> Vec<Suspicion> {
    let is_grant = |it: &Claims| it.sense == Sense::Affirmed && is_permission(&it.predicate);
    let mut grants = index.all_claims(is_grant);
    grants.truncate(MAX_GRANTS);
    let mut found = Vec::new();
    for denials in index.all_claims(|it| it.sense != Sense::Affirmed) {
        let own = &denials.predicate;
        let is_prohibition = prohibits(own, denials.sense);
        let mut targets = index.same_deed(own);
        targets.retain(|it| it.sense == Sense::Affirmed);
        let is_like = |it: &&Claims| match is_prohibition {
            true => is_grant(it),
            false => it.predicate.modals == own.modals,
        };
        if targets.iter().any(is_like) {
            targets.retain(is_like);
        } else {
            // "Must not be approved" against "is approved", or "does not enter" against "can enter".
            let is_default =
                |it: &Claims| it.examples.iter().any(|it| it.source == Source::Default);
            targets.retain(|it| is_default(it) && (is_grant(it) || it.predicate.modals.is_empty()));
        }
        for denial in &denials.examples {
            let differing = |it: &&Claims| unlimited(denials, denial, it, &targets, index);
            found.extend(targets.iter().find_map(differing));
            found.extend(of_an_attribute(denials, denial, index));
            if targets.is_empty() && is_permission(own) && index.test_of(own).is_none() {
                found.extend(
                    grants
                        .iter()
                        .find_map(|it| unmet(denials, denial, it, index)),
                );
            }
        }
    }
    let is_described =
        |it: &Claims| it.sense == Sense::Affirmed && plain_adjective(&it.predicate.word).is_some();
    for claims in index.all_claims(is_described) {
        found.extend(contrary_status(claims, index));
        let length = |it: &Claims| lemma(&it.predicate).map(|it| it.len());
        for opposite in index.opposites(&claims.predicate.word) {
            if length(opposite) > length(claims) {
                found.extend(contrary(claims, opposite, true, index));
            }
        }
        if claims
            .examples
            .iter()
            .any(|it| it.source == Source::Default)
        {
            for antonym in index.antonyms(&claims.predicate.word) {
                found.extend(contrary(claims, antonym, false, index));
            }
        }
    }
    found
}

fn may_meet(denials: &Claims, denial: &Claim, grants: &Claims, grant: &Claim) -> bool {
    let mut pairs =
        (alignment(&denials.predicate, &grants.predicate).into_iter()).zip(&grant.fillers);
    pairs
        .all(|(at, filler)| at.is_none_or(|at| filler.admits(denial.fillers[at].constant.as_ref())))
}

/// A grant of the denied deed with another modal or voice, or without the denial's prepositions.
fn unlimited(
    denials: &Claims,
    denial: &Claim,
    grants: &Claims,
    all: &[&Claims],
    index: &Index,
) -> Option<Suspicion> {
    let (own, other) = (&*denials.predicate, &*grants.predicate);
    let narrowing = modifiers_beyond(own, other);
    let is_reworded = denials.expression() != grants.expression();
    let is_heeded = match is_reworded {
        true => index.is_bridged(&denials.expression(), &grants.expression()),
        false => narrowing.is_empty() || index.test_of(own).is_some(),
    };
    // A policy's prohibition meets a grant in either voice, and in the cases that it names.
    if is_heeded || index.is_policy && is_permission(own) && is_permission(other) {
        return None;
    }
    let is_without = narrowing.contains(&&Modifier::Preposition("without".into()));
    let has_own_grant = !is_reworded
        && all
            .iter()
            .any(|it| modifiers_beyond(own, &it.predicate).is_empty());
    let is_meant = |grant: &&Claim| match grant.source {
        Source::Default => true,
        _ if has_own_grant => false,
        _ if is_permission(other) => {
            is_reworded || grant.source.is_rule() || denial.source.is_rule()
        }
        source => is_without && source.is_rule(),
    };
    let mut meant = grants.examples.iter().filter(is_meant);
    let grant = meant.find(|it| may_meet(denials, denial, grants, it))?;
    let (denied, granted) = (spoken(own, denials.sense), spoken(other, Sense::Affirmed));
    let fitting = spoken(other, Sense::Denied);
    let (denied, help) = match (narrowing.is_empty(), is_without) {
        (true, _) => (
            denied,
            format!("word the denial as the grant is worded, with `{fitting}`"),
        ),
        (false, true) if !index.is_policy => (
            format!("{denied} {}", modifiers(&narrowing)),
            format!("make it a condition: `If … does not provably have … then … {fitting} …`"),
        ),
        (false, _) => (
            format!("{denied} {}", modifiers(&narrowing)),
            format!(
                "make `{}` a condition, and conclude only `{fitting}`",
                modifiers(&narrowing)
            ),
        ),
    };
    let message = format!("`{denied}` takes nothing away from `{granted}`");
    let problem = Problem::new(IDLE_DENIAL, denial.site, message).help(help);
    Some(Suspicion::new(problem, grant.site, "this still holds"))
}

/// A grant of another deed for the same things, where the denied deed is never granted.
fn unmet(denials: &Claims, denial: &Claim, grants: &Claims, index: &Index) -> Option<Suspicion> {
    // It is usual for a policy to forbid one deed and to grant another.
    if index.is_policy && !are_synonyms(lemma(&denials.predicate)?, lemma(&grants.predicate)?) {
        return None;
    }
    let object = |claims: &Claims| usize::from(claims.predicate.word.places() > 1);
    let denied = &denial.fillers[object(denials)];
    let is_same = |granted: &Filler| match (&denied.constant, &granted.constant) {
        (Some(denied), Some(granted)) => denied == granted,
        (None, None) => granted
            .nouns()
            .any(|noun| denied.nouns().any(|it| it == noun)),
        _ if object(denials) == 0 || object(grants) == 0 => false,
        (Some(name), None) => granted.nouns().all(|noun| index.may_be_a(name, noun)),
        (None, Some(name)) => denied.nouns().all(|noun| index.may_be_a(name, noun)),
    };
    // To forbid one deed to the very people who are granted another is no slip.
    let is_other_deed = !are_synonyms(lemma(&denials.predicate)?, lemma(&grants.predicate)?);
    let subject = &denial.fillers[0].descriptions;
    let grant = grants.examples.iter().find(|it| {
        let has_same_subject = !subject.is_empty() && it.fillers[0].descriptions == *subject;
        !(is_other_deed && has_same_subject)
            && (it.source == Source::Default || it.source.is_rule() && denial.source.is_rule())
            && is_same(&it.fillers[object(grants)])
    })?;
    let (own, other) = (&denials.predicate, &grants.predicate);
    let message = format!(
        "no sentence grants `{}`, so this denial takes nothing away",
        spoken(own, Sense::Affirmed)
    );
    let help = format!(
        "if it is to limit that grant, write `{}`",
        spoken(other, Sense::Denied)
    );
    let problem = Problem::new(IDLE_DENIAL, denial.site, message).help(help);
    let label = format!("this grants `{}`", spoken(other, Sense::Affirmed));
    Some(Suspicion::new(problem, grant.site, label))
}

/// "Gets no bonus", where a rule gives "the bonus of" the same thing.
fn of_an_attribute(denials: &Claims, denial: &Claim, index: &Index) -> Option<Suspicion> {
    let own = &denials.predicate;
    let is_having =
        matches!(&own.word, Word::Verb { lemma, places: 2 } if HAVING.contains(&&**lemma));
    if !is_having || index.is_policy || **own != Predicate::plain(own.word.clone()) {
        return None;
    }
    let noun = denial.fillers[1].nouns().next()?;
    let attribute = Predicate::plain(Word::NounOf(Some(noun.clone())));
    let mut groups = index.claims(noun);
    groups.retain(|it| it.sense == Sense::Affirmed && *it.predicate == attribute);
    let mut claims = groups.iter().flat_map(|it| &it.examples);
    let rule = claims.find(|it| it.source.is_rule())?;

    let mut supply = VarSupply::of(Stage::Lookup);
    let [owner, value, thing] = ["owner", "value", "thing"].map(|it| supply.fresh(it));
    let given = Sense::Affirmed.test(Atom::new(attribute, vec![value.arg(), owner.arg()]));
    let kind = Predicate::plain(Word::Noun(noun.clone()));
    let had = [
        Atom::new(kind, vec![thing.arg()]),
        Atom::new(own.clone(), vec![owner.arg(), thing.arg()]),
    ];
    let had = Phrase {
        locals: vec![thing],
        parts: Vec::from(had.map(|it| Sense::Affirmed.test(it))),
    };
    let denied = Form::Not(Vec::new(), had).at(Default::default());
    let message = format!(
        "`{} {}` takes nothing away from `the {noun} of`",
        spoken(own, denials.sense),
        indefinite(noun)
    );
    let help =
        format!("deny the attribute itself, as in `If X is … then there is no {noun} of X.`");
    let problem = Problem::new(IDLE_DENIAL, denial.site, message).help(help);
    let suspicion = Suspicion::new(problem, rule.site, "this still holds");
    Some(suspicion.if_found(vec![given.clone(), denied], ", so", given.into()))
}

/// "Ineligible", where the same thing may be "eligible", or "private" where it is "public".
fn contrary(
    plain: &Claims,
    opposed: &Claims,
    is_prefixed: bool,
    index: &Index,
) -> Option<Suspicion> {
    let (word, opposite) = (lemma(&plain.predicate)?, lemma(&opposed.predicate)?);
    let (own, other) = (plain.expression(), opposed.expression());
    if opposed.sense != Sense::Affirmed
        || plain.predicate.modals != opposed.predicate.modals
        || index.is_bridged(&own, &other)
        || index.is_bridged(&other, &own)
    {
        return None;
    }
    let pairs = opposed.examples.iter().flat_map(|denial| {
        let grants = plain.examples.iter();
        let meeting = grants.filter(move |it| may_meet(opposed, denial, plain, it));
        meeting.map(move |grant| (denial, grant))
    });
    let has_default = |(a, b): &(&Claim, &Claim)| [a.source, b.source].contains(&Source::Default);
    let pair = pairs.min_by_key(|it| !has_default(it))?;
    let message = format!("`{opposite}` is a word of its own, and does not deny `{word}`");
    let help = format!("write `not {word}`, or add `Everything that is {opposite} is not {word}.`");
    let problem = Problem::new(TWO_WORDINGS, pair.0.site, message).help(help);
    let suspicion = Suspicion::new(problem, pair.1.site, format!("this says `{word}`"));
    if is_prefixed && has_default(&pair) {
        return Some(suspicion);
    }
    let thing = VarSupply::of(Stage::Lookup).fresh("thing").arg();
    let said = |word: &Word| {
        let predicate = Predicate::plain(word.clone());
        Sense::Affirmed.test(Atom::new(predicate, vec![thing.clone()]))
    };
    let both = vec![said(&own.0), said(&other.0)];
    Some(suspicion.if_found(both.clone(), ", so", Phrase::of(both)))
}

/// The status `Inactive`, where a thing is active by default.
fn contrary_status(claims: &Claims, index: &Index) -> Option<Suspicion> {
    let default = claims
        .examples
        .iter()
        .find(|it| it.source == Source::Default)?;
    let word = plain_adjective(&claims.predicate.word)?;
    let status = opposite_spellings(word)
        .iter()
        .find_map(|it| index.statuses(it).pop())?;
    let attribute = Expression::of(&status.attribute, Sense::Affirmed);
    if status.attribute.arity() != 2 || index.is_bridged(&attribute, &claims.expression()) {
        return None;
    }
    let value = valued(&status.attribute, &status.value);
    let message = format!("`{value}` gives a value, and does not deny `{word}`");
    let help = format!("add `If {value} then X is not {word}.`");
    let problem = Problem::new(TWO_WORDINGS, status.site, message).help(help);
    let thing = VarSupply::of(Stage::Lookup).fresh("thing").arg();
    let both = [
        Atom::new(
            status.attribute.clone(),
            vec![Arg::Value(status.value.clone()), thing.clone()],
        ),
        Atom::new(Predicate::plain(claims.predicate.word.clone()), vec![thing]),
    ];
    let both = both.map(|it| Sense::Affirmed.test(it));
    let suspicion = Suspicion::new(problem, default.site, format!("this says `{word}`"));
    Some(suspicion.if_found(both.to_vec(), ", so", both[1].clone().into()))
}
