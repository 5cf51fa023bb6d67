//! A condition or question that leaves out the words which limit a permission, state or value.

use acec_engine::Value;
use acec_lower::Problem;
use acec_lower::logic::{Modifier, Predicate, Stage, VarSupply, Word};
use acec_stdlib::messages::DROPPED_LIMIT;

use super::Suspicion;
use super::claims::{Claim, Sense, Source, is_permission, lemma};
use super::conditions::Tested;
use super::index::Index;
use super::kinship::{modifiers_beyond, reworded};
use super::speech::{modifiers, spoken};

/// The prepositions that narrow a permission, whoever has it.
const CONDITIONS: [&str; 10] = [
    "after", "before", "between", "during", "per", "till", "until", "with", "within", "without",
];

pub fn suspicions(tested: &Tested, index: &Index) -> Vec<Suspicion> {
    let own = &*tested.atom.predicate;
    let (Some(word), Sense::Affirmed) = (lemma(own), tested.sense) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for claims in index.claims(word) {
        let other = &*claims.predicate;
        let is_entailed = other.word == own.word
            || matches!((&own.word, &other.word), (Word::Noun(_), Word::NounOf(_)));
        if other.modifiers.len() <= own.modifiers.len()
            || !is_entailed
            || (claims.sense, &other.modals) != (Sense::Affirmed, &own.modals)
            || !modifiers_beyond(own, other).is_empty()
        {
            continue;
        }
        let limited = reworded(tested.atom, claims, &mut VarSupply::of(Stage::Lookup));
        let is_heeded = |modifier: &Modifier| {
            own.modifiers.contains(modifier)
                || tested.is_beside(|it| {
                    lemma(&it.predicate) == Some(word) && it.predicate.modifiers.contains(modifier)
                })
        };
        let dropped = claims.fitting(&limited.args).find_map(|claim| {
            let mut limits = limits(other, claim, tested.is_in_total);
            limits.retain(|it| !is_heeded(it));
            let is_elsewhere = claim.site.origin() != tested.site.origin();
            (is_elsewhere && !limits.is_empty()).then_some((claim, limits))
        });
        let Some((claim, limits)) = dropped else {
            continue;
        };
        let (said, limit) = (spoken(own, Sense::Affirmed), modifiers(&limits));
        let said = match &own.word {
            Word::NounOf(_) if own.modals.is_empty() => format!("the {word} of"),
            _ => said,
        };
        let message = format!("`{said}` is tested without `{limit}`, so that limit is ignored");
        let help = match is_permission(own) {
            true => format!("say `{limit}` here too, or make it a condition of the grant"),
            false => format!("say `{limit}` here too, with a value or a variable to compare"),
        };
        let problem = Problem::new(DROPPED_LIMIT, tested.site, message).help(help);
        let suspicion = Suspicion::new(problem, claim.site, format!("this has `{limit}`"));
        let is_certain = claim.source.is_rule()
            || claim.source == Source::StoredRow
            || tested.setting().is_empty();
        if is_certain && !tested.is_asked() {
            found.push(suspicion);
        } else {
            let part = Sense::Affirmed.test(limited);
            let parts = [tested.setting(), vec![part.clone()]].concat();
            found.push(suspicion.if_found(parts, " in", part.into()));
        }
    }
    found
}

/// The modifiers without which a claim says more than its author did. That John sleeps in Paris
/// shows that he sleeps, but that he is a manager until 2020 does not show that he is one.
fn limits<'a>(predicate: &'a Predicate, claim: &Claim, is_in_total: bool) -> Vec<&'a Modifier> {
    let is_measure = |it: &Value| matches!(it, Value::Number(_) | Value::Quantity { .. });
    let first = &claim.fillers[0];
    let is_value = matches!(predicate.word, Word::NounOf(_))
        && first.sample.as_ref().map_or(!first.is_unnamed, is_measure);
    let is_state = match &predicate.word {
        Word::Noun(_) | Word::NounOf(_) => true,
        // "Submitted before Monday" tells of an event.
        Word::Adjective { lemma, .. } => !lemma.ends_with("ed") && !lemma.ends_with("paid"),
        Word::Verb { .. } | Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => false,
    };
    let mut objects = claim.fillers[predicate.word.places()..].iter();
    let is_limit = |modifier: &&Modifier| {
        let object = modifier.has_object().then(|| objects.next()).flatten();
        let sample = object.and_then(|it| it.sample.as_ref());
        let is_date = match sample {
            Some(Value::Date(_)) => true,
            Some(Value::Number(year)) => (1900..2200).any(|it| *year == it.into()),
            Some(Value::Text(text)) => text.starts_with(|it: char| it.is_ascii_digit()),
            _ => false,
        };
        // A store keeps its dates out of sight.
        let may_be_date = is_date || claim.source == Source::StoredRow && is_state;
        let preposition = match modifier {
            Modifier::Preposition(preposition) => &**preposition,
            Modifier::Adverb(..) | Modifier::Asked(_) => "",
        };
        match preposition {
            _ if is_permission(predicate) => {
                claim.source.is_rule() || is_date || CONDITIONS.contains(&preposition)
            }
            _ if !predicate.modals.is_empty() => false,
            "per" => true,
            // A total takes in each period's value on purpose.
            _ if is_value => !is_in_total,
            "until" | "till" => is_state || is_date || claim.source != Source::Fact,
            "from" | "to" => may_be_date && (is_state || has_start(predicate)),
            "after" | "before" | "between" | "during" => is_state && may_be_date,
            "in" => is_date && predicate.word.noun().is_some(),
            _ => false,
        }
    };
    predicate.modifiers.iter().filter(is_limit).collect()
}

fn has_start(predicate: &Predicate) -> bool {
    (predicate.modifiers).contains(&Modifier::Preposition("from".into()))
}
