//! Compiles implications to Datalog. What a condition needs depends on what all the blocks supply.

mod background;
mod body;
mod conclusions;
mod counts;
mod denials;
mod expand;
mod expected;
mod goal;
mod kinds;
mod linked;
mod linker;
mod matching;
mod periods;
mod projections;
mod query;
mod reads;
mod refute;
mod rounding;
mod rule;
mod spans;
mod summands;
mod theory;
mod unsupplied;
mod within;
mod zeros;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::order::{self, Unstratifiable};
use crate::problem::{Problem, Untestable};
use crate::rules::Names;
use crate::unit::Unit;

use linker::Linker;
use rule::RuleLinker;

pub use background::Background;
pub use denials::Denial;
pub use expected::Expected;
pub use linked::{Concern, Homes, Linked, Watch};
pub use query::Query;
pub(crate) use rule::visit_literal;

/// Links blocks, so that the rules serve for their facts and for the `expected` inputs.
/// Predicates keep the names that `names` has for them.
pub fn link(units: &[&Unit], expected: &Expected, names: &Names) -> Result<Linked, Vec<Problem>> {
    let templates = expected.templates_beyond(units);
    let units = Vec::from_iter(
        units
            .iter()
            .copied()
            .chain(templates.iter().map(|it| &**it)),
    );
    let mut ranks = crate::ranks::rank(&units)?;
    let (mut forced, mut warnings) = (FxHashSet::default(), ranks.warnings.clone());
    loop {
        let ranked = Vec::from_iter(units.iter().map(|it| ranks.ranked(it)));
        let background = Background::of(&ranked, expected.survey());
        let mut linker = Linker::new(&background, names.clone(), None);
        linker.forced = forced.clone();
        let mut domain_rules = linker.theory(&ranked, &ranks)?;
        let has_domain = linker.tests_domain();
        if has_domain {
            linker.rules.append(&mut domain_rules);
        }
        let mut moved = linker.firm_homes();
        let Linker {
            mut rules,
            mut names,
            watches,
            problems,
            tested,
            ..
        } = linker;
        match order::stratify(&mut rules, &mut names, &background.survey) {
            Ok(split) => {
                // A fact must stay among the firm ones, or no default would yield to it.
                for (relation, home) in split {
                    moved.entry(relation).or_insert(home);
                }
                warnings.extend(problems);
                let displaced = ranks.displaced.clone();
                let (names, homes) = (
                    Arc::new(names),
                    Homes {
                        moved,
                        displaced,
                        has_domain,
                    },
                );
                return Ok(Linked {
                    rules,
                    watches,
                    warnings,
                    names,
                    background,
                    homes,
                    ranks: Arc::new(ranks),
                    domain_rules,
                    tested,
                    expected_templates: templates,
                });
            }
            Err(Unstratifiable::Refused(problems)) => return Err(problems),
            Err(Unstratifiable::CyclicRivalTests(defaults)) => {
                for site in defaults {
                    let unit = units.iter().find(|it| it.block == site.block);
                    ranks.stop_yielding(unit.expect("a rule has a unit"), site.place.sentence);
                    warnings.push(Problem::unyielding_default(site));
                }
            }
            Err(Unstratifiable::CyclicWitnessTests(tests)) => {
                warnings.extend(
                    tests
                        .iter()
                        .map(|(_, site)| Problem::forced_witness(*site, Untestable::Cyclic)),
                );
                forced.extend(tests.into_iter().map(|(maker, _)| maker));
            }
        }
    }
}
