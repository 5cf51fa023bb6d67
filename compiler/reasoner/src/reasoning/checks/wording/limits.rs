//! A condition or question that leaves out the words which limit a permission, state or value.

use acec_engine::{Number, Test, Value};
use acec_lower::Problem;
use acec_lower::logic::{Form, Modifier, Predicate, Stage, VarSupply, Word};
use acec_stdlib::messages::DROPPED_LIMIT;
use jiff::civil::Date;

use super::Suspicion;
use super::index::Index;
use super::kinship::{modifiers_beyond, plain_adjective, reworded};
use super::speech::{modifiers, spoken};
use crate::reasoning::usage::claims::{Claim, Claims, Filler, Sense, Source, is_permission, lemma};
use crate::reasoning::usage::conditions::Tested;

/// The prepositions that narrow a permission, whoever has it.
const CONDITIONS: [&str; 10] = [
    "after", "before", "between", "during", "per", "till", "until", "with", "within", "without",
];

/// The adverbs with which a deed is not, or not yet, done.
const HEDGES: [&str; 12] = [
    "allegedly",
    "almost",
    "conditionally",
    "incompletely",
    "nearly",
    "partially",
    "partly",
    "provisionally",
    "reportedly",
    "supposedly",
    "tentatively",
    "unsuccessfully",
];

const RATES: [&str; 7] = [
    "annually",
    "daily",
    "hourly",
    "monthly",
    "quarterly",
    "weekly",
    "yearly",
];
const CALENDAR: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February \
    March April May June July August September October November December";

pub fn suspicions(tested: &Tested, index: &Index) -> Vec<Suspicion> {
    let own = &*tested.atom.predicate;
    let (Some(word), Sense::Affirmed) = (lemma(own), tested.sense) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for claims in index.claims(word) {
        found.extend(ceiling(tested, claims));
        let other = &*claims.predicate;
        let is_entailed = other.word == own.word
            || matches!((&own.word, &other.word), (Word::Noun(_), Word::NounOf(_)));
        if other.modifiers.len() <= own.modifiers.len()
            || !is_entailed
            || other.is_dated()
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
            let mut limits = limits(other, claim, tested, index.today);
            limits.retain(|it| !is_heeded(it.modifier));
            let is_elsewhere = claim.site.origin() != tested.site.origin();
            (is_elsewhere && !limits.is_empty()).then_some((claim, limits))
        });
        let Some((claim, limits)) = dropped else {
            continue;
        };
        let limit = modifiers(&Vec::from_iter(limits.iter().map(|it| it.modifier)));
        let said = match &own.word {
            Word::NounOf(_) if own.modals.is_empty() => format!("the {word} of"),
            _ => spoken(own, Sense::Affirmed),
        };
        let message = format!("`{said}` is tested without `{limit}`, so that limit is ignored");
        let help = match is_permission(own) {
            _ if HEDGES.contains(&&*limit) => match index.is_policy {
                true => {
                    format!("if that does not count, give the `{limit}` case a word of its own")
                }
                false => format!(
                    "if that does not count, make one word of the two where it is stated, as in \
                     `{limit}-{}`",
                    said.rsplit(' ').next().unwrap_or_default()
                ),
            },
            true => format!("say `{limit}` here too, or make it a condition of the grant"),
            false => format!("say `{limit}` here too, with a value or a variable to compare"),
        };
        let problem = Problem::new(DROPPED_LIMIT, tested.site, message).help(help);
        let suspicion = Suspicion::new(problem, claim.site, format!("this has `{limit}`"));
        let is_certain = claim.source.is_rule()
            || claim.source == Source::StoredRow
            || tested.setting().is_empty();
        let doubts: Option<Vec<usize>> = limits.iter().map(|it| it.unless_a_name).collect();
        if is_certain && doubts.is_none() && !tested.is_asked() {
            found.push(suspicion);
        } else {
            let is_no_name = |at: usize| {
                Form::Is(Test::Ordered, true, limited.args[at].clone()).at(tested.site.place)
            };
            let guards = Vec::from_iter(doubts.into_iter().flatten().map(is_no_name));
            let part = Sense::Affirmed.test(limited);
            let parts = [tested.setting(), vec![part.clone()], guards].concat();
            found.push(suspicion.if_found(parts, " in", part.into()));
        }
    }
    found
}

/// "May spend up to $500", which ACE reads as an adverb and a preposition, and not as a range.
fn ceiling(tested: &Tested, claims: &Claims) -> Option<Suspicion> {
    let (own, other) = (&*tested.atom.predicate, &*claims.predicate);
    let has_ceiling = |it: &Predicate| {
        let is_up = |it: &Modifier| matches!(it, Modifier::Adverb(word, _) if &**word == "up");
        it.modifiers.iter().any(is_up) && it.modifiers.contains(&Modifier::Preposition("to".into()))
    };
    if !has_ceiling(other)
        || has_ceiling(own)
        || claims.sense != Sense::Affirmed
        || !(is_permission(own) && is_permission(other))
    {
        return None;
    }
    let claim = claims.fitting(&tested.atom.args[..1]).next()?;
    let said = spoken(other, Sense::Affirmed);
    let message = format!("`{said} up to …` sets no range, so no amount is compared with it");
    let help = "state the limit as an attribute, and compare the amount with it in a condition";
    let problem = Problem::new(DROPPED_LIMIT, tested.site, message).help(help);
    Some(Suspicion::new(problem, claim.site, "this has `up to`"))
}

/// A modifier without which a claim says more than its author did.
struct Limit<'a> {
    modifier: &'a Modifier,
    /// The argument that must be a date or a measure, where only a store knows whether it is one.
    unless_a_name: Option<usize>,
}

/// That John sleeps in Paris shows that he sleeps, but that he is a manager until 2020 does not
/// show that he is one.
fn limits<'a>(
    predicate: &'a Predicate,
    claim: &Claim,
    tested: &Tested,
    today: Date,
) -> Vec<Limit<'a>> {
    let (places, is_rule) = (predicate.word.places(), claim.source.is_rule());
    let is_stored = claim.source == Source::StoredRow;
    let is_measure = |it: &Filler| match &it.sample {
        Some(sample) => matches!(sample, Value::Number(_) | Value::Quantity { .. }),
        None => !it.is_unnamed && it.descriptions.iter().all(|it| *it == predicate.word),
    };
    let is_value = matches!(predicate.word, Word::NounOf(_)) && is_measure(&claim.fillers[0]);
    let is_state = match &predicate.word {
        Word::Noun(_) | Word::NounOf(_) => true,
        // "Submitted before Monday" tells of an event.
        Word::Adjective { lemma, .. } => !lemma.ends_with("ed") && !lemma.ends_with("paid"),
        Word::Verb { .. } | Word::Comparison(_) | Word::Opaque(_) | Word::Internal(_) => false,
    };
    let has_start = (predicate.modifiers).contains(&Modifier::Preposition("from".into()));
    let mut objects = places..;
    let limit = |modifier: &'a Modifier| {
        let at = modifier.has_object().then(|| objects.next()).flatten();
        let sample = at.and_then(|at| claim.fillers[at].sample.as_ref());
        let is_time = sample.is_some_and(is_time);
        let is_future = matches!(sample, Some(Value::Date(date)) if *date > today);
        let word = match modifier {
            Modifier::Preposition(word) | Modifier::Adverb(word, _) => &**word,
            Modifier::Asked(_) => "",
        };
        let sure = |is_limit: bool| is_limit.then_some(None);
        let if_time = |is_limit: bool| match is_time {
            true => sure(is_limit),
            false => (is_limit && is_stored).then_some(at),
        };
        let unless_a_name = match word {
            _ if HEDGES.contains(&word) => sure(true),
            _ if is_permission(predicate) => {
                sure(is_rule || CONDITIONS.contains(&word)).or(if_time(true))
            }
            _ if !predicate.modals.is_empty() => None,
            "per" => sure(true),
            _ if RATES.contains(&word)
                && claim.fillers[1.min(places - 1)..places]
                    .iter()
                    .any(is_measure) =>
            {
                sure(places > 1)
            }
            // A total takes in each period's value on purpose.
            _ if is_value && !is_stored => sure(!tested.is_in_total),
            "until" | "till" => sure(is_state || claim.source != Source::Fact).or(if_time(true)),
            "after" | "since" if is_future => sure(true),
            "from" | "to" => if_time(is_state || has_start),
            "after" | "before" | "between" | "during" => if_time(is_state || is_rule),
            "with" | "without" => sure(is_rule && plain_adjective(&predicate.word).is_some()),
            _ if is_value => (!tested.is_in_total).then_some(Some(0)),
            "in" => if_time(predicate.word.noun().is_some()),
            _ => None,
        }?;
        Some(Limit {
            modifier,
            unless_a_name,
        })
    };
    predicate.modifiers.iter().filter_map(limit).collect()
}

fn is_time(value: &Value) -> bool {
    match value {
        Value::Date(_) => true,
        Value::Number(year) => (Number::from(1900)..Number::from(2200)).contains(year),
        Value::Text(text) => text.starts_with(|it: char| it.is_ascii_digit()),
        Value::Symbol(name) => CALENDAR.split(' ').any(|it| it == &**name),
        Value::Quantity { .. }
        | Value::List(_)
        | Value::Set(_)
        | Value::Group(_)
        | Value::Unnamed { .. } => false,
    }
}
