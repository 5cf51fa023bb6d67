//! The goals that hold where a phrase is refuted.

use std::sync::Arc;

use acec_drs::Modal;
use acec_engine::{Literal, Test};
use acec_stdlib::messages::NEGATION_NEVER_HOLDS;

use super::RuleLinker;
use super::body::{Body, OuterLiterals};
use super::denials::Refutation;
use super::expand::Expanded;
use super::goal::{Conjunction, Goal, GoalKind, are_connected};
use crate::logic::{
    Arg, Atom, Form, HelperKind, Internal, Part, Phrase, Refuted, Repeats, Shape, Substitution,
    Var, Vars, Word,
};
use crate::problem::{Excess, Problem, Site};
use crate::unit::alternatives;

/// Denials whose conditions test negations may chain without end. Past this depth they are no
/// longer looked up in place, and get a relation that can recurse.
const MAX_LOOKUP_DEPTH: usize = 2;

/// How a shape is refuted.
#[derive(Default)]
pub struct Refuters {
    /// The refutations that would be a cross product as a relation, and so are looked up in the
    /// rule that needs them.
    lookups: Vec<Refutation>,
    /// Whether there are other refutations, each of which is a rule of the shape's `Refuted`
    /// relation.
    has_relation: bool,
}

impl RuleLinker<'_, '_> {
    /// The goals that hold where the phrase is refuted. `written` is the negation in the text, if
    /// the author wrote one, and gets a warning if it can never hold.
    pub(super) fn refuted(
        &mut self,
        modals: &[Modal],
        phrase: &Phrase,
        written: Option<&Part>,
    ) -> Expanded {
        let mut phrase = phrase.clone();
        let mut out = self.expand(&outer_definitions(&mut phrase))?;
        let too_many = || Problem::too_complex(self.site, Excess::NegatedAlternatives);
        // A disjunction is refuted where each side is.
        for side in alternatives(phrase).ok_or_else(too_many)? {
            let side = side.with_stated_bounds();
            let mut ways = self.denied(modals, &side)?;
            ways.extend(self.denied_within(modals, &side)?);
            let can_be_denied = !ways.is_empty();
            if modals.is_empty() {
                // "Not every" hangs on a denial of its scope alone.
                let written = written.filter(|_| !can_be_denied && side.parts.len() == 1);
                ways.extend(self.false_parts(&side, written)?);
            }
            if let Some(part) = written.filter(|_| ways.is_empty()) {
                self.never_holds(part);
            }
            let goal = match &mut ways[..] {
                [only] if !can_be_denied => {
                    out = out.and(std::mem::take(only));
                    continue;
                }
                [only]
                    if only.cites.is_none() && only.locals.is_empty() && only.goals.len() == 1 =>
                {
                    only.goals.remove(0)
                }
                [] => self.relation_of_refuted(modals, &side)?.0,
                _ => GoalKind::Any(HelperKind::Refuted, ways).into(),
            };
            out.goals
                .push(goal.showing(&Form::Not(modals.to_vec(), side).at(self.site.place)));
        }
        Ok(out)
    }

    fn never_holds(&mut self, part: &Part) {
        let is_policy = self.survey.is_policy;
        // A policy tests a prohibition in each of its wordings, and a question may find none.
        let negated = part.contents().1[0];
        let too_wide = self.denied_only_of_some(negated);
        let is_expected = is_policy
            && permits(negated)
            && (too_wide.is_none() || self.linker.theory.is_none())
            && (self.linker.theory.is_some()
                || (self.linker.background.denials().iter()).any(|it| permits(&it.phrase)));
        if self.reports_conditions() && !is_expected {
            let site = Site {
                place: part.place(),
                ..self.site
            };
            let mut message: String =
                "this negation never holds: no sentence states or concludes it".into();
            let help: String = if let Some(noun) = too_wide {
                message = format!(
                    "this negation never holds: it speaks of every {noun}, and no sentence denies so much"
                );
                format!(
                    "if one {noun} is enough, ask with `which {noun}`, or bring it in first with `there is`"
                )
            } else if is_policy {
                "state what is forbidden or untrue; to test that nothing grants it, use `unless`"
                    .into()
            } else if negated.has(|it| matches!(it, Form::Every(..))) {
                "to test that some case is not known to hold, write `it is not provable that every …`".into()
            } else {
                "to test that it is not known, write `does not provably` or `is not provably`"
                    .into()
            };
            self.linker
                .problems
                .push(Problem::new(NEGATION_NEVER_HOLDS, site, message).help(help));
        }
    }

    /// The noun of a thing that the phrase brings in, if its verb is denied of particular things.
    fn denied_only_of_some<'p>(&self, phrase: &'p Phrase) -> Option<&'p str> {
        let verb = (phrase.atoms()).find(|it| matches!(it.predicate.word, Word::Verb { .. }))?;
        let mut denials = self.linker.background.denials().iter();
        denials.find(|it| it.phrase.atoms().any(|it| it.predicate == verb.predicate))?;
        let is_object = |it: &&Atom| {
            verb.args.contains(&it.args[0])
                && it.args[0]
                    .as_var()
                    .is_some_and(|it| phrase.locals.contains(it))
        };
        let nouns = phrase
            .atoms()
            .filter(|it| it.predicate.word.noun().is_some());
        Some(nouns.into_iter().find(is_object)?.predicate.word.noun()?)
    }

    /// The ways in which denials refute the phrase.
    pub(super) fn denied(
        &mut self,
        modals: &[Modal],
        phrase: &Phrase,
    ) -> Expanded<Vec<Conjunction>> {
        let (relation, refuters, (shape, args)) = self.relation_of_refuted(modals, phrase)?;
        let mut ways = Vec::from_iter(
            refuters
                .has_relation
                .then(|| Conjunction::of(vec![relation])),
        );
        let actual: Substitution = shape
            .parameters
            .iter()
            .map(|it| it.id)
            .zip(args.clone())
            .collect();
        for lookup in &refuters.lookups {
            let mut remainder = lookup
                .remainder
                .renamed(&mut self.linker.supply)
                .substituted(&actual);
            for (arg, required) in args.iter().zip(&lookup.arguments) {
                let required = required.substituted(&actual);
                if *arg != required {
                    remainder = remainder.with(Form::equal(arg.clone(), required));
                }
            }
            self.lookup_depth += 1;
            let way = self.expand(&remainder);
            self.lookup_depth -= 1;
            ways.push(Conjunction {
                cites: lookup.site,
                ..way?
            });
        }
        Ok(ways)
    }

    #[expect(
        clippy::type_complexity,
        reason = "the last pair is what `Shape::of` gives"
    )]
    fn relation_of_refuted(
        &mut self,
        modals: &[Modal],
        phrase: &Phrase,
    ) -> Expanded<(Goal, Arc<Refuters>, (Arc<Shape>, Vec<Arg>))> {
        let (shape, args) = Shape::of(modals, phrase, Repeats::Shared);
        let key = Refuted {
            shape: shape.clone(),
            is_asked: self.linker.theory.is_some() && self.lookup_depth == 0,
            is_complete: self.lookup_depth >= MAX_LOOKUP_DEPTH,
        };
        let atom = Atom::internal(Internal::Refuted(key.clone()), args.clone());
        if !self.linker.refuters.contains_key(&key) {
            let all = self.linker.background.denials.refute(
                &shape,
                key.is_asked,
                &mut self.linker.supply,
            );
            let all =
                all.ok_or_else(|| Problem::too_complex(self.site, Excess::NegationMatches))?;
            let (ruled, lookups): (Vec<_>, _) = all
                .into_iter()
                .partition(|it| key.is_complete || stands_alone(it));
            let has_relation = !ruled.is_empty();
            self.linker.refuters.insert(
                key.clone(),
                Arc::new(Refuters {
                    lookups,
                    has_relation,
                }),
            );
            if !self.linker.is_linked(&atom.predicate) {
                self.linker
                    .pending_refutations
                    .extend(ruled.into_iter().map(|it| (key.clone(), it)));
            }
        }
        let relation = Literal::Holds(self.tested_atom(&atom)).into();
        Ok((relation, self.linker.refuters[&key].clone(), (shape, args)))
    }

    /// Adds one rule to the relation of a refuted shape.
    pub(super) fn conclude_refuted(
        &mut self,
        key: Refuted,
        refutation: &Refutation,
    ) -> Expanded<()> {
        self.lookup_depth = if key.is_complete { MAX_LOOKUP_DEPTH } else { 1 };
        let head = self.atom(&Atom::internal(
            Internal::Refuted(key),
            refutation.arguments.clone(),
        ));
        self.concluded.extend(head.variables());
        let conjunction = self.expand(&refutation.remainder)?;
        let wanted = Vec::from_iter(head.variables());
        let body = self.build(
            &conjunction,
            &wanted,
            Body::default(),
            &OuterLiterals::default(),
        )?;
        self.push_rule(head, &body, refutation.site);
        Ok(())
    }

    /// The ways in which one part of the phrase is false by its own values.
    fn false_parts(
        &mut self,
        phrase: &Phrase,
        written: Option<&Part>,
    ) -> Expanded<Vec<Conjunction>> {
        let own: Vars = phrase.locals.iter().cloned().collect();
        let mut ways = Vec::new();
        for part in phrase
            .parts
            .iter()
            .filter(|it| it.free_vars().is_disjoint(&own))
        {
            let opposite = match &part.form {
                Form::Compare(left, comparison, right) => {
                    Form::Compare(left.clone(), comparison.negation(), right.clone())
                        .at(part.place())
                        .into()
                }
                Form::Element(element, all) => {
                    ways.push(self.not_listed(element, all, part));
                    continue;
                }
                Form::Atom(atom) => {
                    ways.extend(
                        self.as_membership(atom)
                            .map(|[a, b]| self.not_listed(a, b, part)),
                    );
                    continue;
                }
                Form::Not(modals, inner) if modals.is_empty() => inner.clone(),
                Form::Unprovable(inner) => inner.clone(),
                Form::Every(restriction, scope) => {
                    let refuted = self.refuted(&[], scope, written)?;
                    ways.push(self.expand(restriction)?.and(refuted));
                    continue;
                }
                _ => continue,
            };
            let opposite = opposite.renamed(&mut self.linker.supply);
            ways.push(self.expand(&opposite)?);
        }
        Ok(ways)
    }

    fn not_listed(&mut self, element: &Arg, all: &Arg, part: &Part) -> Conjunction {
        let shown = Form::not(part.clone().into()).at(part.place());
        let absent = self.element(element, true, all).showing(&shown);
        Conjunction::of(vec![
            absent,
            self.test(Test::Named, true, element),
            self.test(Test::Named, true, all),
        ])
    }
}

fn permits(phrase: &Phrase) -> bool {
    phrase.atoms().any(|it| it.predicate.modals == [Modal::May])
}

/// Removes and returns the definitions of the locals that are computed from outer values alone.
/// Such a local has one value, so it belongs outside the negation.
fn outer_definitions(phrase: &mut Phrase) -> Phrase {
    let mut taken = Phrase::default();
    loop {
        let defined = |part: &Part| -> Option<Var> {
            let sides = part.definable();
            let mut own = Vec::new();
            part.visit_args(&mut |arg| {
                own.extend(
                    Some(arg).filter(|it| phrase.locals.iter().any(|var| it.as_var() == Some(var))),
                )
            });
            matches!(own[..], [only] if sides.contains(&only)).then(|| own[0].as_var().cloned())?
        };
        let mut parts = phrase.parts.iter().enumerate();
        let Some((at, var)) = parts.find_map(|(at, it)| Some((at, defined(it)?))) else {
            return taken;
        };
        taken.parts.push(phrase.parts.remove(at));
        phrase.locals.retain(|it| *it != var);
        taken.locals.push(var);
    }
}

/// Whether the atoms left to look up bind every argument, with no cross product.
fn stands_alone(refutation: &Refutation) -> bool {
    let vars =
        |atom: &Atom| Vec::from_iter(atom.args.iter().filter_map(Arg::as_var).map(|it| it.id));
    let atoms: Vec<Vec<u32>> = refutation.remainder.atoms().map(vars).collect();
    let mut needed = refutation.arguments.iter().filter_map(Arg::as_var);
    needed.all(|var| atoms.iter().any(|it| it.contains(&var.id))) && are_connected(atoms)
}
