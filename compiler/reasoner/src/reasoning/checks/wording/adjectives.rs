//! An adjective that its author tied to one noun, and that holds of the thing whatever the noun.

use acec_engine::Comparison;
use acec_lower::Problem;
use acec_lower::logic::{Arg, Atom, Form, Part, Phrase, Stage, VarSupply};
use acec_stdlib::messages::LOOSE_ADJECTIVE;

use super::Suspicion;
use super::index::Index;
use super::speech::indefinite;
use crate::answers::Verdict;
use crate::reasoning::usage::claims::Sense;
use crate::reasoning::usage::conditions::Tested;
use crate::reasoning::usage::roles::{Role, role_adjective};

/// How many roles are looked up in the model for one tested noun.
const MAX_TRIED: usize = 32;
/// Among how many roles those are sought.
const MAX_ROLES: usize = 4096;

pub fn suspicions(tested: &Tested, index: &Index) -> Vec<Suspicion> {
    let own = tested.atom;
    let (Some(noun), Sense::Affirmed) = (own.predicate.word.noun(), tested.sense) else {
        return Vec::new();
    };
    let adjectives = tested.neighbours().filter_map(Part::as_atom);
    let adjectives =
        adjectives.filter_map(|it| role_adjective(it).filter(|_| it.args[0] == own.args[0]));
    let adjectives = Vec::from_iter(adjectives);
    let all = || index.usages.iter().flat_map(|it| &it.roles).take(MAX_ROLES);
    let is_leaked = |role: &Role| {
        adjectives.contains(&role.adjective) && role.noun.is_some() && !always_gives(role, own)
    };
    let is_undone = |role: &Role| {
        role.is_undone()
            && role.noun.is_some()
            && paired(role, own).is_some()
            && !tested.is_beside(|it| role_adjective(it) == Some(role.adjective))
    };
    let doubted =
        all().filter(|it| may_be(&it.thing, &own.args[0]) && (is_leaked(it) || is_undone(it)));
    let suspicion = |role: &Role| {
        let (adjective, mut supply) = (role.adjective, VarSupply::of(Stage::Lookup));
        let shown = Sense::Affirmed.test(own.clone());
        let mut parts = [tested.setting(), vec![shown.clone()]].concat();
        let joined = format!("{adjective}-{noun}");
        let (message, lead) = if is_leaked(role) {
            parts.extend(holding(role, vec![(&role.thing, &own.args[0])], &mut supply).parts);
            let is_like = |it: &&Role| it.adjective == adjective && may_be(&it.thing, &role.thing);
            for other in all().filter(is_like).take(MAX_TRIED) {
                let given = paired(other, own).map(|it| holding(other, it, &mut supply));
                parts.extend(given.map(|it| Form::Unprovable(it).at(tested.site.place)));
            }
            let message =
                format!("`{adjective}` is said of the thing, and not of one of its roles");
            (message, ", so it also counts where")
        } else {
            parts.extend(holding(role, paired(role, own)?, &mut supply).parts);
            let both = indefinite(&format!("{adjective} {noun}"));
            (format!("{both} is still {}", indefinite(noun)), ", so")
        };
        let help = format!("make one noun of the two words wherever they stand, as in `{joined}`");
        let problem = Problem::new(LOOSE_ADJECTIVE, tested.site, message).help(help);
        let label = format!("this says `{adjective}`");
        let mut suspicion =
            Suspicion::new(problem, role.site, label).if_found(parts, lead, shown.into());
        suspicion.harmless_at = tested.is_positive.then_some(Verdict::NotProvable);
        Some(suspicion)
    };
    doubted.take(MAX_TRIED).filter_map(suspicion).collect()
}

fn may_be(a: &Arg, b: &Arg) -> bool {
    (a.as_value().zip(b.as_value())).is_none_or(|(a, b)| a == b)
}

/// The arguments that must be equal for the role to be the tested one. `None` if it never is.
fn paired<'a>(role: &'a Role, tested: &'a Atom) -> Option<Vec<(&'a Arg, &'a Arg)>> {
    let Some(noun) = &role.noun else {
        return Some(vec![(&role.thing, &tested.args[0])]);
    };
    let places = noun
        .predicate
        .word
        .places()
        .min(tested.predicate.word.places());
    let pairs = Vec::from_iter(noun.args.iter().zip(&tested.args).take(places));
    let is_same = noun.predicate.word.noun() == tested.predicate.word.noun();
    (is_same && pairs.iter().all(|(a, b)| may_be(a, b))).then_some(pairs)
}

/// Whether the role is the tested one, whoever has it.
fn always_gives(role: &Role, tested: &Atom) -> bool {
    paired(role, tested).is_some_and(|it| it[1..].iter().all(|(a, b)| a == b))
}

/// The phrase that the role is given, with each of its arguments equal to its partner.
fn holding(role: &Role, pairs: Vec<(&Arg, &Arg)>, supply: &mut VarSupply) -> Phrase {
    let renaming = role.conditions.renaming(supply);
    let equal = |(own, other): (&Arg, &Arg)| {
        Form::Compare(other.clone(), Comparison::Equal, own.substituted(&renaming))
    };
    pairs
        .into_iter()
        .map(equal)
        .fold(role.conditions.substituted(&renaming), Phrase::with)
}
