//! A policy's grants that give less than they seem to: one that a prohibition always beats, and one
//! whose qualifiers a test leaves out.

use acec_engine::Symbol;
use acec_lower::logic::{Arg, Atom, Form, Phrase, Predicate, Stage, VarSupply, Word};
use acec_lower::{Conclusion, Implication, Problem, Site};
use acec_stdlib::messages::{IDLE_GRANT, QUALIFIED_GRANT};
use rustc_hash::FxHashMap;

use super::Suspicion;
use super::index::Index;
use super::kinship::{modifiers_beyond, reworded};
use super::speech::{modifiers, qualified, spoken};
use crate::answers::Verdict;
use crate::reasoning::Theory;
use crate::reasoning::usage::claims::{Claims, Sense, is_permission, lemma};
use crate::reasoning::usage::conditions::{Tested, asks_for_modifier};

/// How many nouns are added to a grant's conditions, because its own entail them.
const MAX_BROADER: usize = 32;
/// How many grants to named things are looked up in the model.
const MAX_LOOKED_UP: usize = 64;

/// The grants of the same deed that have a qualifier which `own` lacks.
fn qualified_grants<'a>(own: &Predicate, index: &Index<'a>) -> Vec<&'a Claims> {
    let word = lemma(own).filter(|_| is_permission(own));
    let mut grants = word.map_or(Vec::new(), |it| index.claims(it));
    grants.retain(|it| {
        let other = &it.predicate;
        (it.sense, &other.word, &other.modals) == (Sense::Affirmed, &own.word, &own.modals)
            && !modifiers_beyond(other, own).is_empty()
    });
    grants
}

fn qualifier_problem(own: &Predicate, granted: &Predicate, site: Site) -> (Problem, String) {
    let limit = modifiers(&modifiers_beyond(granted, own));
    let message = format!(
        "`{}` does not give `{}`",
        qualified(granted),
        qualified(own)
    );
    let help = format!("say `{limit}` here too, or make it a condition of the grant");
    let problem = Problem::new(QUALIFIED_GRANT, site, message).help(help);
    (problem, format!("this grant is limited by `{limit}`"))
}

/// The warning for a permission that nothing grants as it is tested.
pub fn only_qualified(own: &Predicate, site: Site, index: &Index) -> Option<Problem> {
    let grants = *qualified_grants(own, index).first()?;
    let (mut problem, label) = qualifier_problem(own, &grants.predicate, site);
    problem.labels.push((grants.examples[0].site, label));
    Some(problem)
}

/// The same, where others have the permission as it is tested.
pub fn missed_qualifiers(tested: &Tested, index: &Index) -> Vec<Suspicion> {
    let own = &tested.atom.predicate;
    let suspicion = |grants: &Claims| {
        let granted = reworded(tested.atom, grants, &mut VarSupply::of(Stage::Lookup));
        let mut claims = grants.fitting(&granted.args);
        let grant = claims.find(|it| it.site.origin() != tested.site.origin())?;
        if tested.sense != Sense::Affirmed
            || tested.is_beside(|it| it.predicate == granted.predicate || asks_for_modifier(it))
        {
            return None;
        }
        let (problem, label) = qualifier_problem(own, &grants.predicate, tested.site);
        let holds = Sense::Affirmed.test(granted.clone());
        let missed = Form::Unprovable(Sense::Affirmed.test(tested.atom.clone()).into());
        let parts = [
            tested.setting(),
            vec![holds.clone(), missed.at(tested.site.place)],
        ];
        let suspicion = Suspicion::new(problem, grant.site, label);
        let mut suspicion = suspicion.if_found(parts.concat(), "; all that holds is", holds.into());
        suspicion.harmless_at = tested.is_positive.then_some(Verdict::Yes);
        Some(suspicion)
    };
    qualified_grants(own, index)
        .into_iter()
        .filter_map(suspicion)
        .collect()
}

impl Theory {
    /// A suspicion for each grant that a prohibition may beat in every case.
    pub(super) fn beaten_grants(&self, index: &Index) -> Vec<Suspicion> {
        let rules = || self.units().flat_map(|it| &it.implications);
        let mut broader = FxHashMap::<_, Vec<_>>::default();
        for (noun, wider) in rules().flat_map(inclusions) {
            broader.entry(noun).or_default().push(wider);
        }
        let (mut found, mut looked_up) = (Vec::new(), 0);
        for rule in rules().filter(|it| it.is_default) {
            let [Conclusion::Atom(grant)] = &rule.conclusions[..] else {
                continue;
            };
            if !is_permission(&grant.predicate) {
                continue;
            }
            let mut conditions = rule.conditions.clone();
            conditions
                .parts
                .retain(|it| !matches!(it.form, Form::Default(_)));
            let is_named = conditions.parts.is_empty();
            let conditions = with_broader_nouns(conditions, &broader);
            let beaten = |prohibition| {
                let said = spoken(&grant.predicate, Sense::Affirmed);
                let message = format!(
                    "`{said}` never takes effect here, since a prohibition beats any grant"
                );
                let help =
                    "if this is meant as an exception, add it to the prohibition with `unless`";
                let problem = Problem::new(IDLE_GRANT, rule.site, message).help(help);
                Suspicion::new(problem, prohibition, "this forbids it")
            };
            if let Some(prohibition) = self.linked().background.always_denying(grant, &conditions) {
                found.push(beaten(prohibition));
            } else if is_named && looked_up < MAX_LOOKED_UP {
                let mut denials = lemma(&grant.predicate).map_or(Vec::new(), |it| index.claims(it));
                denials.retain(|it| it.sense == Sense::Denied && it.predicate == grant.predicate);
                let denied = Sense::Denied.test(grant.clone());
                let prohibition = denials.iter().find_map(|it| it.fitting(&grant.args).next());
                looked_up += usize::from(prohibition.is_some());
                found.extend(
                    prohibition.map(|it| {
                        beaten(it.site).if_found(vec![denied.clone()], ":", denied.into())
                    }),
                );
            }
        }
        found
    }
}

/// The noun of an atom that says only what kind of thing its argument is.
fn kind(atom: &Atom) -> Option<(&Symbol, &Arg)> {
    match (&atom.predicate.word, &atom.args[..]) {
        (Word::Noun(noun), [thing]) if atom.predicate.modals.is_empty() => Some((noun, thing)),
        _ => None,
    }
}

/// The pairs of nouns of a rule such as "Every trainee is an employee".
fn inclusions(rule: &Implication) -> Vec<(&Symbol, &Symbol)> {
    let narrow = match &rule.conditions.parts[..] {
        [only] => only.as_atom().and_then(kind),
        _ => None,
    };
    let pairs = rule.conclusions.iter().filter_map(|conclusion| {
        let ((noun, thing), Conclusion::Atom(atom)) = (narrow?, conclusion) else {
            return None;
        };
        kind(atom).filter(|it| it.1 == thing).map(|it| (noun, it.0))
    });
    pairs.collect()
}

fn with_broader_nouns(
    mut conditions: Phrase,
    broader: &FxHashMap<&Symbol, Vec<&Symbol>>,
) -> Phrase {
    let (mut next, most) = (0, conditions.parts.len() + MAX_BROADER);
    while let Some(part) = conditions.parts.get(next).cloned() {
        next += 1;
        let Some((noun, thing)) = part.as_atom().and_then(kind) else {
            continue;
        };
        for &wider in broader.get(noun).into_iter().flatten() {
            let atom = Atom::new(
                Predicate::plain(Word::Noun(wider.clone())),
                vec![thing.clone()],
            );
            if conditions.parts.len() < most && conditions.atoms().all(|it| *it != atom) {
                conditions = conditions.with(Form::Atom(atom));
            }
        }
    }
    conditions
}
