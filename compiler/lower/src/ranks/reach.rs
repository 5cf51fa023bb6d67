//! To which things a clause applies: those that meet its conditions, where it gives way to nothing.

use acec_stdlib::messages::{NO_MEANING, NO_SUCH_CLAUSE};

use super::Ranks;
use super::order::{path, sentence};
use crate::logic::{Arg, Atom, Form, Internal, Phrase, Stage, Substitution, VarSupply, Word};
use crate::problem::{Problem, Site};
use crate::unit::{Conclusion, Implication, LimitKind, Unit};

/// What a rule concludes something of.
fn subject(rule: &Implication) -> Option<&Arg> {
    fn of_atom(atom: &Atom) -> Option<&Arg> {
        let is_owned = matches!(atom.predicate.word, Word::NounOf(_));
        atom.args.get(usize::from(is_owned))
    }
    rule.conclusions
        .iter()
        .find_map(|conclusion| match conclusion {
            Conclusion::Atom(atom) => of_atom(atom),
            Conclusion::Witness(witness) => witness.atom.args.first(),
            Conclusion::Denial(_, denied) => denied
                .atoms()
                .max_by_key(|it| it.args.len())
                .and_then(of_atom),
            Conclusion::Check(_) => None,
        })
}

impl Ranks {
    /// The test that a rule of the clause with this label applies to a thing.
    pub fn reach(
        &self,
        units: &[&Unit],
        label: &str,
        thing: &Arg,
        site: Site,
    ) -> Result<Form, Problem> {
        let (mut supply, mut sides) = (VarSupply::of(Stage::Limiting), Vec::new());
        let mut add = |conditions: &Phrase, subject: &Arg| {
            let renaming = conditions.renaming(&mut supply);
            let conditions = conditions.substituted(&renaming).placed_at(site.place);
            sides.push(match subject.substituted(&renaming) {
                Arg::Var(own) => {
                    conditions.instantiated(&Substitution::from_iter([(own.id, thing.clone())]))
                }
                name => conditions.with(Form::equal(thing.clone(), name)),
            });
        };
        for unit in units {
            let is_cited = |rule: &&Implication| {
                let clause = unit.clauses.get(&rule.site.place.sentence);
                let own = clause.and_then(|it| it.ranking.label.as_deref());
                own.is_some_and(|it| path(it).starts_with(&path(label)))
            };
            for rule in self.ranked(unit).implications.iter().filter(is_cited) {
                let is_follower = rule.conditions.atoms().any(|it| {
                    matches!(it.predicate.word, Word::Internal(Internal::Witness { .. }))
                });
                subject(rule)
                    .filter(|_| !is_follower)
                    .into_iter()
                    .for_each(|it| add(&rule.conditions, it));
            }
            for limit in &unit.limits {
                let rule = &unit.implications[limit.rule];
                let stands = self
                    .contests
                    .iter()
                    .all(|it| it.loser != sentence(rule.site));
                let is_whole = |it: &str| path(it) == path(label);
                let own = unit.clauses[&rule.site.place.sentence]
                    .ranking
                    .label
                    .as_deref();
                match limit
                    .topic
                    .as_ref()
                    .or(limit.definites.first().map(|it| it.arg()).as_ref())
                {
                    _ if !own.is_some_and(is_whole) => {}
                    Some(topic) if stands && limit.kind == LimitKind::Excludes => {
                        add(&rule.conditions, topic)
                    }
                    _ => {
                        let message =
                            format!("clause {label} only says where another clause applies");
                        return Err(Problem::new(NO_MEANING, site, message)
                            .help("ask about that other clause"));
                    }
                }
            }
        }
        match sides.is_empty() {
            true => Err(Problem::new(
                NO_SUCH_CLAUSE,
                site,
                format!("no rule has the label {label}"),
            )),
            false => Ok(Form::Or(sides)),
        }
    }
}
